"""Commands that tell the service what stands on the real table. Docstrings go into OpenAPI."""

from typing import Annotated, assert_never

from msgspec.structs import asdict

from service import limits
from service.errors import Forbidden, Invalid, NotNow, quoted
from service.rules.battle import checks, events, predators, roster
from service.rules.battle.events import BattleEvent
from service.rules.battle.state import Battle, BattleUnit, Geyser, Unit
from service.rules.declarations import About, Id, Label, Meta, Typed
from service.rules.log import Actor
from service.rules.planet.hazards import UnitKind
from service.rules.planet.table import TABLE_SIDES
from service.rules.planet.world import World

Inches = Annotated[float, About(least=0, most=TABLE_SIDES[1])]
PredatorId = Annotated[Id, About(example="predator-1")]


class AddUnit(Typed, frozen=True):
    """Bring in a unit of your own side."""

    unit: BattleUnit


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


class Mark(Typed, frozen=True):
    """A mark that everyone sees. Give `unit` and `moved`, or `predator` and `engaged`."""

    unit: Id | None = None
    moved: Annotated[bool | None, About("It moved this turn. Default: true.")] = None
    predator: PredatorId | None = None
    engaged: Annotated[bool | None, About("It is in an assault. Default: true.")] = None


class PlaceGeyser(Typed, frozen=True):
    """Say where a geyser really stands. It is kept to the nearest inch."""

    geyser: Annotated[Id, About(example="G1")]
    x: Annotated[Inches, About("Inches from the left edge.")]
    y: Annotated[Inches, About("Inches from the top edge.")]


def decide(
    world: World, battle: Battle, actor: Actor, command: AddUnit | EditUnit | Mark | PlaceGeyser
) -> list[BattleEvent]:
    match command:
        case AddUnit():
            return [_add_unit(world, battle, actor, command.unit)]
        case EditUnit():
            return _edit_unit(world, battle, actor, command)
        case Mark():
            return _mark(battle, command)
        case PlaceGeyser():
            return [_place_geyser(battle, command)]
    assert_never(command)


def own_active_unit(battle: Battle, actor: Actor, id: str) -> Unit:
    _require_own(actor, battle.unit(id, "/unit"))
    return _active_unit(battle, id)


def _require_own(actor: Actor, unit: BattleUnit) -> None:
    if actor.side not in (None, unit.side):
        detail = f"{unit.name or unit.id} is another side's. Its side or the referee can do this."
        raise Forbidden(detail)


def _active_unit(battle: Battle, id: str) -> Unit:
    unit = battle.unit(id, "/unit")
    if (status := battle.statuses()[id]) != "active":
        raise NotNow(f"{unit.label} is {status}, and takes no part.", code="unit_out_of_play")
    return unit


def _add_unit(world: World, battle: Battle, actor: Actor, new: BattleUnit) -> BattleEvent:
    battle.side(new.side, "/unit/side")
    _require_own(actor, new)
    if any(unit.id == new.id for unit in battle.units):
        detail = f"The battle already has a unit {quoted(new.id)}."
        raise Invalid(detail, code="listed_twice", pointer="/unit/id")
    if len(battle.units) >= limits.UNITS:
        raise NotNow(f"A battle has at most {limits.UNITS} units.", code="too_many_units")
    unit = roster.enrolled(world, battle, roster.unsealed(new))
    checks.require_few_rolls(world, battle.with_unit(unit).units, "/unit")
    return events.UnitAdded(unit.id, unit.side, unit.reason, unit, dice=[])


def _edit_unit(world: World, battle: Battle, actor: Actor, command: EditUnit) -> list[BattleEvent]:
    before = battle.unit(command.unit, "/unit")
    _require_own(actor, before)
    given = {name: value for name, value in asdict(command).items() if value is not None}
    del given["unit"]
    unit = roster.edited(world, battle, before, given)
    checks.require_few_rolls(world, battle.with_unit(unit).units, "/unit")
    edited = events.UnitEdited(unit.id, unit.side, unit.reason, unit, dice=[])
    return [] if unit == before else [edited]


def _mark(battle: Battle, command: Mark) -> list[BattleEvent]:
    """Two phones may set the same mark, and then the second changes nothing."""
    match command:
        case Mark(unit=str(id), predator=None, engaged=None):
            _active_unit(battle, id)
            moved = command.moved is not False
            same = moved == (id in battle.play.moved)
            return [] if same else [events.UnitMarked(id, moved, dice=[])]
        case Mark(predator=str(id), unit=None, moved=None):
            if not predators.named(battle, id).placed:
                raise NotNow(f"{id} is not on the table yet. Place it first.", code="no_predator")
            engaged = command.engaged is not False
            same = engaged == (id in battle.play.engaged)
            return [] if same else [events.PredatorMarked(id, engaged, dice=[])]
    raise Invalid("Give `unit` and `moved`, or `predator` and `engaged`.", pointer="")


def _place_geyser(battle: Battle, command: PlaceGeyser) -> BattleEvent:
    if not battle.layout.geysers:
        raise NotNow("This table has no geysers.", code="no_geyser")
    id = battle.geyser(command.geyser).id
    predators.require_on_table(battle.layout, command.x, command.y)
    return events.GeyserPlaced(Geyser(id, round(command.x), round(command.y)), dice=[])
