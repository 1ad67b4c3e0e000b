"""Who may take part on this planet, and what it does to them."""

from collections.abc import Sequence

from msgspec.structs import replace

from service.rules.battle.state import Side, Unit
from service.rules.chat import listed
from service.rules.planet.hazards import Exposure, Gravity
from service.rules.planet.world import World

_ADMITTED = {
    "suited": "units in full suits",
    "cybernetic": "cybernetic bodies",
    "enclosed": "enclosed vehicles",
    "infantry": "infantry",
    "vehicle": "vehicles",
    "bunker": "bunkers",
}


def is_open(kind: str, open_topped: bool) -> bool:
    """Such a vehicle is not `enclosed`, whatever its player says.

    The flag is cleared before `enrolled`, which must go on judging release 0.1's logs as it did.
    """
    return kind == "vehicle" and open_topped


def enrolled(world: World, sides: Sequence[Side], unit: Unit) -> Unit:
    if unit.faction is None:
        unit = replace(unit, faction=next((s.faction for s in sides if s.id == unit.side), None))
    exposures = [(t, h) for t, h in world.hazards(Exposure) if not _exempt(unit, h)]
    bans = [
        f"{trait.name}: {admission(hazard)}."
        for trait, hazard in exposures
        if not _protections(unit).intersection(hazard.admits)
    ]
    gravities = world.by_trait(Gravity).values()
    return replace(
        unit,
        reason=" ".join(bans) or None,
        wound_multiplier=max((hazard.wound_multiplier for _, hazard in exposures), default=1),
        move_modifier=sum(g.move_modifier for g in gravities if unit.kind in g.unit_kinds),
    )


def admission(hazard: Exposure) -> str:
    admitted = listed([words for key, words in _ADMITTED.items() if key in hazard.admits])
    return f"only {admitted} may take part" if admitted else "nothing may take part"


def _protections(unit: Unit) -> set[str]:
    flags = {
        unit.kind: True,
        "suited": unit.suited,
        "cybernetic": unit.cybernetic,
        "enclosed": unit.enclosed and unit.kind == "vehicle",
    }
    return {name for name, held in flags.items() if held}


def _exempt(unit: Unit, hazard: Exposure) -> bool:
    """`Ork` and `orks` are one faction."""
    exempt = {faction.removesuffix("s") for faction in hazard.exempt_factions}
    return unit.faction is not None and unit.faction.strip().lower().removesuffix("s") in exempt
