"""Who may give a command, and which rule then takes it.

The referee may give any side's command. It is then judged by that side's view, so that the
side learns no more from the outcome than if it had given the command itself.
"""

from collections.abc import Callable

from service.errors import Forbidden, Invalid, NotNow, require_known
from service.json_values import Json
from service.rules.game import corrections, movement, permits, shots, turns, undo
from service.rules.game.draft import Draft
from service.rules.game.state import State, Unit
from service.rules.game.views import View, view_of
from service.rules.log import TIMEOUT, Actor

_FOR_A_UNIT: dict[str, Callable[[Draft, View, Unit, Json], None]] = {
    "deploy": turns.deploy,
    "move": movement.move,
    "fire": shots.fire,
    "react": movement.react,
    "set_reaction": turns.set_reaction,
}
_FOR_A_SIDE: dict[str, Callable[[Draft, str], None]] = {
    "ready": turns.ready,
    "pass": lambda draft, side: movement.resume(draft, "pass"),
    "end_turn": lambda draft, side: turns.end_turn(draft),
    "concede": turns.concede,
}
_FOR_THE_REFEREE: dict[str, Callable[[Draft, Json], None]] = {
    "add_unit": corrections.add_unit,
    "edit_unit": corrections.edit_unit,
    "remove_unit": corrections.remove_unit,
    "edit_side": corrections.edit_side,
    "set_objective": corrections.set_objective,
    "end_game": corrections.end_game,
}


def carry_out(draft: Draft, state: State, actor: Actor, command: Json) -> None:
    type = command["type"]
    if actor.role != "referee" and (type in _FOR_THE_REFEREE or command == TIMEOUT):
        raise Forbidden(f"Only the referee may give `{type}`.", code="referee_only")
    if state.game.result:
        permits.require(permits.GAME_OVER)
    if type in _FOR_THE_REFEREE:
        _FOR_THE_REFEREE[type](draft, command)
    elif type in _FOR_A_UNIT:
        view, unit = commander(state, actor, command["unit"])
        permits.require(permits.unit_bar(view, unit, type))
        _FOR_A_UNIT[type](draft, view, unit, command)
    elif type in _FOR_A_SIDE:
        view = view_of(state, actor)
        side = _side(view, command)
        permits.require(permits.side_bar(view, side, type))
        _FOR_A_SIDE[type](draft, side)
    elif command == TIMEOUT:
        if not state.game.pending:
            raise NotNow("No move is waiting for an answer.", code="not_asked")
        movement.resume(draft, "timeout")
    else:
        permits.require(permits.undo_bar(view_of(state, actor)))
        if actor.side is None:
            undo.undo_command(draft, state.history[-1])
        else:
            undo.undo_move(draft, actor.side)
    turns.settle(draft)


def commander(state: State, actor: Actor, id: str) -> tuple[View, Unit]:
    """A unit that the actor commands, with its side's view."""
    view = view_of(state, actor)
    if id in view.others:
        raise Forbidden(f"{view.others[id].label} is not yours to command.", code="not_your_unit")
    require_known("unit", id, view.own, "/unit")
    unit = view.own[id]
    return view if actor.side else view_of(state, Actor("side", unit.side)), unit


def _side(view: View, command: Json) -> str:
    """The side that a command is for. The referee names it, unless only one could be meant."""
    if "side" in command:
        side: str = command["side"]
        require_known("side", side, view.sides, "/side")
        if view.actor.side not in (None, side):
            raise Forbidden("Only the referee may act for another side.", code="referee_only")
        return side
    if view.actor.side:
        return view.actor.side
    if command["type"] in ("ready", "concede"):
        raise Invalid(f"Say which side: {', '.join(view.sides)}.", pointer="/side")
    if command["type"] == "pass" and view.pending:
        return view.pending.waiting_for
    return view.active_side or next(side.id for side in view.sides.values() if not side.out)
