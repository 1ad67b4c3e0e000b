"""A battle's commands, and the events that each leads to. Docstrings go into OpenAPI."""

from collections.abc import Sequence
from typing import Annotated, assert_never

from service import limits
from service.errors import Forbidden, Invalid, NotNow, require_distinct
from service.rules.battle import events, predators, updates
from service.rules.battle.changes import MOST_UNDO
from service.rules.battle.events import BattleEvent
from service.rules.battle.state import Battle
from service.rules.battle.turns import start_turn
from service.rules.battle.updates import AddUnit, EditUnit, Inches, Mark, PlaceGeyser, PredatorId
from service.rules.declarations import About, Id, Label, Typed
from service.rules.dice import Streams
from service.rules.log import Actor, Order, Timeout
from service.rules.planet.table import TABLE_SIDES
from service.rules.planet.weather import conditions
from service.rules.planet.world import World


class StartTurn(Typed, frozen=True):
    """Begin the next game turn, and roll for all that the planet calls for."""

    moved: Annotated[
        tuple[Id, ...],
        About(
            "Vehicles that moved last turn, besides those marked. The others may stall.",
            most=limits.UNITS,
        ),
    ] = ()
    turn: Annotated[
        int | None,
        About("The turn that you mean. Any but the next is refused.", 1, 2**31 - 1),
    ] = None


class StartPlayerTurn(Typed, frozen=True):
    """Begin one side's part of the turn. Predators wander."""

    side: Annotated[
        Id | None, About("Default: your own; for the referee, the next that has not played.")
    ] = None
    engaged: Annotated[
        tuple[Id, ...],
        About(
            "Predators that stay put in an assault, besides those marked.",
            most=predators.MOST_PREDATORS,
        ),
    ] = ()


class PlacePredator(Typed, frozen=True):
    """Put a new predator on the table, or say where one now stands."""

    predator: Annotated[PredatorId | None, About("Default: the one that is waiting.")] = None
    x: Annotated[
        Inches | None, About("Inches from the left edge. Without it, no position is kept.")
    ] = None
    y: Annotated[Inches | None, About("Inches from the top edge.")] = None


class RemovePredator(Typed, frozen=True):
    """Take a predator off the table, or decline to place it."""

    predator: PredatorId


class RemoveUnit(Typed, frozen=True):
    """Take a unit out of the battle, so that it rolls no more."""

    unit: Id


class RollNightSight(Typed, frozen=True, tag="night_sight"):
    """Roll how far a unit sees, against the distance to its target."""

    unit: Id
    distance: Annotated[float, About("In inches.", 0, 2 * TABLE_SIDES[1], example=20)]


class Undo(Typed, frozen=True):
    """Take back the last command. If it rolled dice, only the referee may."""


class EndBattle(Typed, frozen=True):
    """For the referee. A finished battle never reopens."""

    winners: Annotated[tuple[Id, ...], About(most=limits.SIDES)] = ()
    reason: Label = "ended by the referee"


BattleCommand = (
    StartTurn
    | StartPlayerTurn
    | PlacePredator
    | RemovePredator
    | RemoveUnit
    | AddUnit
    | EditUnit
    | Mark
    | PlaceGeyser
    | RollNightSight
    | Undo
    | EndBattle
)


def decide(
    world: World, battle: Battle, order: Order[BattleCommand | Timeout], streams: Streams
) -> Sequence[BattleEvent]:
    if battle.result:
        raise NotNow("The battle is over.", code="finished")
    command, actor = order.command, order.actor
    match command:
        case StartTurn():
            _require_next(battle, command.turn)
            return start_turn(world, battle, command.moved, streams)
        case StartPlayerTurn():
            return _start_player_turn(world, battle, actor, command, streams)
        case PlacePredator(x=x, y=y):
            return [predators.place(world, battle, actor, command.predator, (x, y), streams)]
        case RemovePredator():
            return [predators.remove(battle, actor, command.predator)]
        case RemoveUnit():
            unit = updates.own_active_unit(battle, actor, command.unit)
            return [events.UnitRemoved(unit.id, dice=[])]
        case AddUnit() | EditUnit() | Mark() | PlaceGeyser():
            return updates.decide(world, battle, actor, command)
        case RollNightSight():
            return [_night_sight(world, battle, actor, command, streams)]
        case Undo():
            return [_undo(battle, actor)]
        case EndBattle():
            return [_end(battle, actor, command)]
        case Timeout():  # a battle has no deadline, but a file being verified may claim one
            raise Invalid("A battle has no command 'timeout'.", pointer="/type")
    assert_never(command)


def _require_next(battle: Battle, meant: int | None) -> None:
    due = battle.play.turn + 1
    if meant is not None and meant != due:
        why = "has already been rolled" if meant < due else f"must wait for turn {due}"
        raise NotNow(f"Turn {meant} {why}.", code="wrong_turn")


def _start_player_turn(
    world: World, battle: Battle, actor: Actor, command: StartPlayerTurn, streams: Streams
) -> list[BattleEvent]:
    play, own = battle.play, actor.side
    if not play.turn:
        raise NotNow("No turn has begun. Start the first turn.", code="no_turn")
    waiting = [side for side in battle.sides if side.id not in play.player_turns]
    side = battle.side(command.side or own or (waiting or battle.sides)[0].id, "/side")
    if own not in (None, side.id):
        raise Forbidden("A side starts only its own turn. The referee may start anyone's.")
    if side not in waiting:
        detail = f"{side.label} has had its part of turn {play.turn}."
        raise NotNow(f"{detail} Start the next turn first.", code="already_played")
    moves = predators.wander(
        world, battle, command.engaged, lambda id: streams(f"wander/{play.turn}/{side.id}/{id}")
    )
    return [events.PlayerTurnStarted(play.turn, side.id, dice=[]), *moves]


def _night_sight(
    world: World, battle: Battle, actor: Actor, command: RollNightSight, streams: Streams
) -> BattleEvent:
    unit = updates.own_active_unit(battle, actor, command.unit)
    now, rule = conditions(world, battle.play), world.table.night_sight
    faces, sight, result, save = [], None, "seen", None
    if now.night:
        faces = streams(f"sight/{battle.play.sight_rolls + 1}").roll(rule.sight_dice)
        sight = sum(faces) * rule.times
        if command.distance > sight:
            save = now.cover_save
            result = "not_seen" if save is None else "cover_save"
    return events.NightSightRolled(unit.id, command.distance, sight, result, save, dice=faces)


def may_undo(battle: Battle, actor: Actor) -> bool:
    if not battle.steps or actor.role == "spectator":
        return False
    last = battle.steps[-1]
    return actor.side is None or (last.by == str(actor) and not last.rolled)


def _undo(battle: Battle, actor: Actor) -> BattleEvent:
    """Dice streams are named by counters that an undo restores, so the same dice come again."""
    if not battle.steps:
        detail = f"There is nothing to take back. An undo goes back at most {MOST_UNDO} commands."
        raise NotNow(detail, code="nothing_to_undo")
    step = battle.steps[-1]
    if not may_undo(battle, actor):
        if step.rolled:
            detail = "There is nothing to take back. Dice stand, unless the referee undoes them."
            raise NotNow(detail, code="nothing_to_undo")
        raise Forbidden("The last command was not yours. Its giver or the referee can undo it.")
    return events.Undone(step.event, dice=[])


def _end(battle: Battle, actor: Actor, command: EndBattle) -> BattleEvent:
    if actor.side is not None:
        raise Forbidden("Only the referee can end the battle.")
    winners = [(f"/winners/{i}", id) for i, id in enumerate(command.winners)]
    for pointer, id in winners:
        battle.side(id, pointer)
    require_distinct("side", winners)
    return events.BattleEnded(command.winners, command.reason, dice=[])
