"""Which commands a caller may give now. Refusals and the `commands` lists share these tests."""

from typing import get_args

from msgspec import Struct

from service.rules.game import commands as c
from service.rules.game.pieces import IN_PLAY, Unit
from service.rules.game.view.views import View
from service.rules.log import FINISHED

Kind = type[c.Command]


class Objection(Struct, frozen=True, gc=False):
    """Why a command cannot be given now. `wording.explained` fills in the names."""

    code: str
    words: str


_AT_ANY_TIME, _BEFORE_PLAY = {c.Concede, c.SetReaction}, {c.Deploy, c.Ready, c.Buy, c.Sell}
_ANSWERS, _ACTIONS = {c.React, c.Pass}, {c.Move, c.Fire}
GAME_OVER = Objection("game_over", "The game is over, and a finished game never reopens.")
_PAUSED = Objection("move_pending", "A move is waiting for {asked} to react or pass.")


def allowed(view: View) -> list[Kind]:
    if view.actor.role == "spectator" or view.status == FINISHED:
        return []
    sides = [view.actor.side] if view.actor.side else list(view.sides)
    kinds: list[Kind] = []
    for kind in get_args(c.UnitCommand):
        able = {side for side in sides if not against_side(view, side, kind)}
        if any(u.side in able and not _against(view, u, kind) for u in view.own.values()):
            kinds.append(kind)
    for kind in get_args(c.SideCommand):
        if not all(against_side(view, side, kind) for side in sides):
            kinds.append(kind)
    if not against_undo(view):
        kinds.append(c.Undo)
    if view.actor.side:
        return kinds
    kinds += [c.Extend] * (view.deadline is not None) + [c.StartClock] * view.clock_held
    return [*kinds, *get_args(c.Correction)]


def against_unit(view: View, unit: Unit, kind: Kind) -> Objection | None:
    return against_side(view, unit.side, kind) or _against(view, unit, kind)


def against_side(view: View, side: str, kind: Kind) -> Objection | None:
    """A command that is not named here is for the side's own turn."""
    if view.status == FINISHED:
        return GAME_OVER
    if view.sides[side].out:
        return Objection("side_out", "{side} is out of the game.")
    if kind is c.SetReaction and not view.settings.reactions:
        return Objection("no_reactions", "Under these rules, nobody fires on a moving unit.")
    if kind in _AT_ANY_TIME:
        return None
    if kind in _BEFORE_PLAY:
        return _against_deploying(view, side, kind)
    if view.status == "deploying":
        return Objection("deploying", "Play starts once every side has deployed and is ready.")
    if kind in _ANSWERS:
        asked = view.pending and view.pending.side == side
        return None if asked else Objection("not_asked", "No move is waiting for your answer.")
    if view.active_side not in (None, side):
        return Objection("not_your_turn", "It is {active}'s turn.")
    return _PAUSED if view.pending else None


def against_undo(view: View) -> Objection | None:
    if view.actor.role == "referee":
        return (
            None if view.has_undo else Objection("nothing_to_undo", "No command is left to undo.")
        )
    if not view.settings.allow_undo:
        return Objection("undo_not_allowed", "This game does not let sides undo. Ask the referee.")
    if not view.has_undo:
        return Objection(
            "nothing_to_undo",
            "You can undo only your last move, if it drew no fire, showed nothing new and"
            " nothing has happened since. Ask the referee.",
        )
    return _PAUSED if view.pending else None


def _against_deploying(view: View, side: str, kind: Kind) -> Objection | None:
    if view.status != "deploying":
        return Objection("not_deploying", "Deployment is over.")
    if view.sides[side].ready:
        return Objection("already_ready", "{side} is ready already.")
    if kind is c.Ready and view.undeployed(side):
        return Objection("not_deployed", "First deploy {undeployed}.")
    has_budget = view.sides[side].budget is not None
    if kind is c.Ready and has_budget and not view.has_fielded(side):
        return Objection("no_units", "First `buy` a unit: a side must field at least one.")
    if kind in (c.Buy, c.Sell) and not has_budget:
        return Objection("no_budget", "{side} has no budget.")
    if kind is c.Buy and len(view.units_of(side)) >= view.settings.most_units_of_a_buyer:
        return Objection("too_many_units", "{side} has as many units as it may. Sell one first.")
    if kind is c.Buy and not view.for_sale(side):
        return Objection("over_budget", "{side} has too little left for any unit. Sell one first.")
    return None


def _against(view: View, unit: Unit, kind: Kind) -> Objection | None:
    if unit.status == "reserve":
        waiting = Objection("not_arrived", "{unit} has not arrived yet.")
        return None if kind is c.SetReaction else waiting
    if unit.status not in IN_PLAY:
        return Objection("unit_lost", "{unit} is {status}.")
    if kind is c.Deploy and not unit.deploys:
        return Objection("fixed_start", "{unit} starts where the game's setup put it.")
    if kind is c.Sell and unit.paid is None:
        return Objection("not_bought", "{unit} was not bought, so it cannot be sold.")
    if kind is c.React and not (view.pending and unit.id in (view.pending.offered or ())):
        return Objection("not_asked", "{unit} is not among the units that may react now.")
    if kind not in _ACTIONS or not view.settings.strict:
        return None
    if unit.status == "disrupted":
        return Objection("disrupted", "{unit} is disrupted, so it can neither move nor fire.")
    if unit.troubles and (unit.cannot_fire if kind is c.Fire else unit.cannot_move):
        return Objection("malfunction", "{unit} cannot do that: {troubles}.")
    if kind is c.Fire:
        spent = "{unit} has fired. It reloads when its side's next turn starts."
        return None if unit.loaded else Objection("shot_spent", spent)
    if not unit.profile.move:
        return Objection("immobile", "{unit} cannot move: its move is 0.")
    return Objection("already_moved", "{unit} has moved this turn.") if unit.moved else None
