"""Who may give a command, and which rule then takes it.

The referee may give any side's command. It is then judged by that side's view, so that the
side learns no more from the outcome than if it had given the command itself.
"""

from typing import assert_never

from service.errors import Forbidden, Invalid, NotNow, require_distinct, require_known
from service.rules.declarations import type_of
from service.rules.game import commands as c
from service.rules.game.pieces import Unit
from service.rules.game.play import (
    clocks,
    corrections,
    moves,
    objectives,
    purchases,
    shots,
    turns,
    undo,
)
from service.rules.game.state.draft import Draft
from service.rules.game.state.fog import view_of
from service.rules.game.state.state import State
from service.rules.game.view import permits
from service.rules.game.view.views import View
from service.rules.game.words.wording import explained
from service.rules.log import Actor, Timeout

_OfOneUnit = c.Deploy | c.Move | c.React | c.SetReaction | c.Sell
_FOR_THE_REFEREE = c.Ruling | Timeout


def carry_out(draft: Draft, actor: Actor, command: c.Command | Timeout) -> None:
    state = draft.before
    if actor.role != "referee" and isinstance(command, _FOR_THE_REFEREE):
        detail = f"Only the referee may give `{type_of(type(command))}`."
        raise Forbidden(detail, code="referee_only")
    if state.game.result:
        raise NotNow(permits.GAME_OVER.words, code=permits.GAME_OVER.code)
    if isinstance(command, _OfOneUnit):
        _for_a_unit(draft, *commander(state, actor, command.unit), command)
    elif isinstance(command, c.Fire):
        _fire(draft, actor, command)
    elif isinstance(command, c.SideCommand):
        _for_a_side(draft, view_of(state, actor), command)
    elif isinstance(command, c.Undo):
        view = view_of(state, actor)
        _refuse(permits.against_undo(view), view)
        if actor.side is None:
            undo.undo_command(draft, state.history[-1])
        else:
            undo.undo_move(draft, actor.side)
    else:
        _for_the_referee(draft, command)
    turns.settle(draft)
    if not (isinstance(command, c.Undo) and actor.side is None):
        clocks.settle(draft)
    clocks.announce(draft)
    objectives.give_up_claims(draft)


def commander(state: State, actor: Actor, id: str, pointer: str = "/unit") -> tuple[View, Unit]:
    """A unit that the actor commands, with its side's view."""
    view = view_of(state, actor)
    if id not in view.own:
        if other := view.others.get(id) or view.allies.get(id):
            raise Forbidden(f"{other.label} is not yours to command.", code="not_your_unit")
        require_known("unit", id, view.own, pointer)
    unit = view.own[id]
    return view if actor.side else view_of(state, Actor("side", unit.side)), unit


def _fire(draft: Draft, actor: Actor, command: c.Fire) -> None:
    if actor.side and draft.settings.strict and (command.dice or command.modifiers):
        field = "dice" if command.dice else "modifiers"
        detail = f"In a strict game, only the referee may give `{field}`."
        raise Forbidden(detail, code="referee_only", pointer=f"/{field}")
    named = [(f"/units/{i}", id) for i, id in enumerate(command.units or ())]
    require_distinct("unit", named)
    if len(named) > 1 and not draft.ruleset.combined_fire:
        detail = "Under these rules, each unit fires alone."
        raise NotNow(detail, code="no_combined_fire", pointer="/units")
    firers = []
    for pointer, id in named or [("/unit", command.unit or "")]:
        view, unit = commander(draft.before, actor, id, pointer)
        _refuse(permits.against_unit(view, unit, c.Fire), view, unit.side, unit)
        firers.append(unit)
        if unit.side != firers[0].side:
            raise Invalid("The units of one shot must be of one side.", pointer=pointer)
    shots.fire(draft, view, firers, command)


def _for_a_unit(draft: Draft, view: View, unit: Unit, command: _OfOneUnit) -> None:
    _refuse(permits.against_unit(view, unit, type(command)), view, unit.side, unit)
    match command:
        case c.Deploy():
            turns.deploy(draft, view, unit, command.hex)
        case c.Move():
            moves.move(draft, view, unit, command)
        case c.React():
            moves.react(draft, unit)
        case c.SetReaction():
            turns.set_reaction(draft, command)
        case c.Sell():
            purchases.sell(draft, view, unit)
        case _:
            assert_never(command)


def _for_a_side(draft: Draft, view: View, command: c.SideCommand) -> None:
    side = _side(view, command)
    _refuse(permits.against_side(view, side, type(command)), view, side)
    match command:
        case c.Buy():
            purchases.buy(draft, view_of(draft.before, Actor("side", side)), side, command)
        case c.Ready():
            turns.ready(draft, side)
        case c.Pass():
            moves.resume(draft, "pass")
        case c.EndTurn():
            turns.end_turn(draft)
        case c.Concede():
            turns.concede(draft, side)
        case _:
            assert_never(command)


def _for_the_referee(draft: Draft, command: c.Ruling | Timeout) -> None:
    match command:
        case c.AddUnit():
            corrections.add_unit(draft, command.unit)
        case c.EditUnit():
            corrections.edit_unit(draft, command)
        case c.RemoveUnit():
            corrections.remove_unit(draft, command.unit)
        case c.EditSide():
            corrections.edit_side(draft, command)
        case c.SetObjective():
            corrections.set_objective(draft, command.hex, command.side)
        case c.EndGame():
            corrections.end_game(draft, command)
        case c.Extend():
            clocks.extend(draft, command.seconds)
        case c.StartClock():
            clocks.start(draft)
        case Timeout() if draft.game.pending:
            moves.resume(draft, "timeout")
        case Timeout():
            turns.time_out(draft)
        case _:
            assert_never(command)


def _refuse(
    objection: permits.Objection | None, view: View, side: str = "", unit: Unit | None = None
) -> None:
    if objection:
        raise NotNow(explained(objection, view, side, unit), code=objection.code)


def _side(view: View, command: c.SideCommand) -> str:
    """The side that a command is for. The referee names it, unless only one could be meant."""
    if command.side is not None:
        require_known("side", command.side, view.sides, "/side")
        if view.actor.side not in (None, command.side):
            raise Forbidden("Only the referee may act for another side.", code="referee_only")
        return command.side
    if view.actor.side:
        return view.actor.side
    if isinstance(command, c.Buy | c.Ready | c.Concede):
        raise Invalid(f"Say which side: {', '.join(view.sides)}.", pointer="/side")
    if isinstance(command, c.Pass) and view.pending:
        return view.pending.side
    return view.active_side or next(side.id for side in view.sides.values() if not side.out)
