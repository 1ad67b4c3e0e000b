"""Who may take part on this planet, and what it does to them."""

from collections.abc import Iterable
from typing import TypeVar

from msgspec.structs import asdict, replace

from service.json_values import Json
from service.rules.battle.state import Battle, BattleUnit, Unit
from service.rules.chat import listed
from service.rules.editions import SECOND
from service.rules.planet.hazards import Exposure, Gravity, Radiation
from service.rules.planet.world import World

U = TypeVar("U", bound=BattleUnit)

_ADMITTED = {
    "suited": "units in full suits",
    "cybernetic": "cybernetic bodies",
    "enclosed": "enclosed vehicles",
    "infantry": "infantry",
    "vehicle": "vehicles",
    "bunker": "bunkers",
}


def enrolled(world: World, battle: Battle, unit: BattleUnit) -> Unit:
    """The unit with its defaults filled in, as the planet judges it."""
    if unit.faction is None:
        faction = next((side.faction for side in battle.sides if side.id == unit.side), None)
        unit = replace(unit, faction=faction)
    given = {name: value for name, value in asdict(unit).items() if value is not None}
    return _judged(world, Unit(**_default_flags(world, battle, unit) | given))


def edited(world: World, battle: Battle, before: Unit, changes: Json) -> Unit:
    """A flag that was at its default follows the default, unless the edit sets it."""
    was, unit = _default_flags(world, battle, before), replace(before, **changes)
    following = {
        flag: value
        for flag, value in _default_flags(world, battle, unit).items()
        if flag not in changes and getattr(before, flag) == was[flag]
    }
    return _judged(world, unsealed(replace(unit, **following)))


def unsealed(unit: U) -> U:
    """An open-topped vehicle is not `enclosed`, whatever its player says."""
    return replace(unit, enclosed=False) if unit.kind == "vehicle" and unit.open_topped else unit


def _default_flags(world: World, battle: Battle, unit: BattleUnit) -> Json:
    vehicle = unit.kind == "vehicle"
    organic = [name for _, hazard in world.hazards(Radiation) for name in hazard.organic_factions]
    return {
        "enclosed": vehicle and not unit.open_topped and battle.edition >= SECOND,
        "organic": vehicle and _belongs_to(unit, organic),
    }


def _judged(world: World, unit: Unit) -> Unit:
    exposures = [
        (t, h) for t, h in world.hazards(Exposure) if not _belongs_to(unit, h.exempt_factions)
    ]
    bans = [f"{trait.name}: {_admission(h)}." for trait, h in exposures if not _admits(h, unit)]
    gravities = world.by_trait(Gravity).values()
    return replace(
        unit,
        reason=" ".join(bans) or None,
        wound_multiplier=max((hazard.wound_multiplier for _, hazard in exposures), default=1),
        move_modifier=sum(g.move_modifier for g in gravities if unit.kind in g.unit_kinds),
    )


def _admission(hazard: Exposure) -> str:
    admitted = listed([words for key, words in _ADMITTED.items() if key in hazard.admits])
    return f"only {admitted} may take part" if admitted else "nothing may take part"


def _admits(hazard: Exposure, unit: Unit) -> bool:
    sealed = unit.enclosed and unit.kind == "vehicle"
    flags = {"suited": unit.suited, "cybernetic": unit.cybernetic, "enclosed": sealed}
    return any(word == unit.kind or flags.get(word) for word in hazard.admits)


def _belongs_to(unit: BattleUnit, factions: Iterable[str]) -> bool:
    """`Ork` and `orks` are one faction."""
    stems = {faction.removesuffix("s") for faction in factions}
    return unit.faction is not None and unit.faction.strip().lower().removesuffix("s") in stems
