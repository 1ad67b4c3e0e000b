"""Who may take part on this planet, what it does to them, and the commands that list them."""

from collections.abc import Iterable
from typing import TypeVar

from msgspec.structs import asdict, replace

from service import limits
from service.errors import Invalid, NotNow, quoted, require_distinct, require_known
from service.json_values import Json
from service.rules.battle import events
from service.rules.battle.draft import Draft
from service.rules.battle.state import Battle, BattleUnit, Unit
from service.rules.battle.wording import KINDS
from service.rules.chat import listed, plain
from service.rules.declarations import Id, Label, Meta, Typed
from service.rules.editions import SECOND
from service.rules.planet.hazards import Cold, Exposure, Gravity, Radiation, UnitKind
from service.rules.planet.world import World

U = TypeVar("U", bound=BattleUnit)

MOST_VEHICLE_ROLLS = 2 * limits.UNITS  # in one turn
_ADMITTED = {
    "suited": "units in full suits",
    "cybernetic": "cybernetic bodies",
    "enclosed": "enclosed vehicles",
    **KINDS,
}


class AddUnit(Typed, frozen=True):
    """Bring in a unit of your own side."""

    unit: BattleUnit

    def carry_out(self, draft: Draft) -> None:
        world, battle = draft.world, draft.battle
        side = battle.side(self.unit.side, "/unit/side")
        draft.require_own(self.unit)
        if any(unit.id == self.unit.id for unit in battle.units):
            detail = f"The battle already has a unit {quoted(self.unit.id)}."
            raise Invalid(detail, code="listed_twice", pointer="/unit/id")
        if len(battle.units) >= limits.UNITS:
            raise NotNow(f"A battle has at most {limits.UNITS} units.", code="too_many_units")
        unit = enrolled(world, battle, unsealed(self.unit))
        _require_few_rolls(world, battle.with_one(unit), "/unit")
        text = f"Joining the battle for {plain(side.label)}: {plain(unit.label)}.{_ban(unit)}"
        draft.tell(events.UnitAdded(unit.id, unit.side, unit.reason, unit, dice=[]), text)


class EditUnit(Typed, frozen=True):
    """Change the given fields of one of your units. The planet judges it afresh."""

    unit: Id
    kind: UnitKind | None = None
    name: Label | None = None
    faction: Label | None = None
    suited: bool | None = None
    cybernetic: bool | None = None
    enclosed: bool | None = None
    organic: bool | None = None
    open_topped: bool | None = None
    meta: Meta | None = None

    def carry_out(self, draft: Draft) -> None:
        """A flag that was at its default follows the default, unless the edit sets it."""
        world, battle = draft.world, draft.battle
        draft.require_own(before := battle.unit(self.unit))
        given = {name: x for name, x in asdict(self).items() if x is not None and name != "unit"}
        was, unit = _default_flags(world, battle, before), replace(before, **given)
        for flag, default in _default_flags(world, battle, unit).items():
            if flag not in given and getattr(before, flag) == was[flag]:
                unit = replace(unit, **{flag: default})
        unit = _judged(world, unsealed(unit))
        _require_few_rolls(world, battle.with_one(unit), "/unit")
        if unit != before:
            edited = events.UnitEdited(unit.id, unit.side, unit.reason, unit, dice=[])
            draft.tell(edited, _edit_text(before, unit))


class RemoveUnit(Typed, frozen=True):
    """Take a unit out of the battle, so that it rolls no more."""

    unit: Id

    def carry_out(self, draft: Draft) -> None:
        text = f"Removed from the battle: {plain(draft.active_unit(self.unit).label)}."
        draft.tell(events.UnitRemoved(self.unit, dice=[]), text)


def check_roster(world: World, battle: Battle) -> None:
    require_distinct("side", ((f"/sides/{i}/id", x.id) for i, x in enumerate(battle.sides)))
    require_distinct("unit", ((f"/units/{i}/id", x.id) for i, x in enumerate(battle.units)))
    sides = {side.id for side in battle.sides}
    for i, unit in enumerate(battle.units):
        require_known("side", unit.side, sides, f"/units/{i}/side")
    _require_few_rolls(world, battle, "/units")


def _require_few_rolls(world: World, battle: Battle, pointer: str) -> None:
    vehicles = sum(unit.kind == "vehicle" for unit in battle.units)
    rolls = vehicles * (len(world.hazards(Radiation)) + len(world.hazards(Cold)))
    if rolls > MOST_VEHICLE_ROLLS:
        raise Invalid(
            f"These vehicles would roll {rolls:,} times a turn on this planet, and the most is"
            f" {MOST_VEHICLE_ROLLS:,}. List fewer of them.",
            pointer=pointer,
        )


def enrolled(world: World, battle: Battle, unit: BattleUnit) -> Unit:
    """The unit with its defaults filled in, as the planet judges it."""
    if unit.faction is None:
        faction = next((side.faction for side in battle.sides if side.id == unit.side), None)
        unit = replace(unit, faction=faction)
    given = {name: value for name, value in asdict(unit).items() if value is not None}
    return _judged(world, Unit(**_default_flags(world, battle, unit) | given))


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


def _ban(unit: Unit) -> str:
    return f" It takes no part. {plain(unit.reason)}" if unit.reason else ""


def _edit_text(before: Unit, unit: Unit) -> str:
    """An edit may dodge a hazard, so the other sides are told all of it but its `meta`."""
    changes = []
    for name in BattleUnit.__struct_fields__:
        value = getattr(unit, name)
        if name != "meta" and value != getattr(before, name):
            flag = ("" if value else "not ") + name.replace("_", "-")
            lead = "called" if name == "name" else f"of {name}"
            changes.append(flag if isinstance(value, bool) else f"{lead} {plain(value)}")
    what = f", now {listed(changes)}" if changes else ""
    admitted = " It may take part." if before.reason and not unit.reason else ""
    return f"Edited: {plain(before.label)}{what}.{_ban(unit)}{admitted}"
