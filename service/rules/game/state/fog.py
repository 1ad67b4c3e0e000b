"""Makes each caller's view from the state."""

from service.rules.game.pieces import Side
from service.rules.game.state.state import Game, State
from service.rules.game.view.views import Pause, View
from service.rules.log import FINISHED, Actor


def view_of(state: State, actor: Actor) -> View:
    if (view := state.views.get(actor)) is None:
        view = state.views[actor] = _view(state, actor)
    return view


def _view(state: State, actor: Actor) -> View:
    game, side = state.game, actor.side
    referee, over = actor.role == "referee", game.status == FINISHED
    sees_all = over or (actor.role == "spectator" and game.settings.spectators == "all")
    contacts = game.contacts[side] if side else {}
    own, others = {}, {}
    for id, unit in game.units.items():
        if referee or unit.side == side:
            own[id] = unit
        elif sees_all or id in contacts:
            others[id] = unit.counter()
    sides = {id: game.sides[id] for id in game.settings.order}
    for id, each in sides.items():
        if not (referee or id == side):
            sides[id] = Side(id, each.name, ready=each.ready, out=each.out, computer=each.computer)
    return View(
        actor=actor,
        settings=game.settings,
        status=game.status,
        turn=game.turn,
        active_side=game.active_side,
        sides=sides,
        own=own,
        others=others,
        spent=frozenset(id for id in contacts if side in game.units[id].seen_firing),
        last_seen=game.last_seen[side] if side and not over else {},
        detections={id: sorted(seen) for id, seen in game.contacts.items()} if referee else {},
        holders=game.holders if referee or over else None,
        claimed=game.claims[side] if side and game.claims else None,
        sky=game.sky,
        pending=pause_of(game, actor),
        result=game.result,
        has_undo=bool(state.history) if referee else side in game.takebacks,
    )


def pause_of(game: Game, actor: Actor) -> Pause | None:
    """Sides that neither move nor are asked do not learn of it."""
    if (pending := game.pending) is None:
        return None
    mover = game.units[pending.move.unit]
    moves = actor.role == "referee" or actor.side == mover.side
    asked = actor.role == "referee" or actor.side == pending.side
    if not (moves or asked or (actor.role == "spectator" and game.settings.spectators == "all")):
        return None
    ahead, offered = pending.move.ahead if moves else None, pending.offered if asked else None
    return Pause(mover.id, mover.at, pending.side, pending.deadline, ahead, offered)
