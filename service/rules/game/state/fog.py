"""Makes each caller's view from the state."""

from msgspec.structs import replace

from service.rules.chat import moment
from service.rules.game.pieces import Settings, Side
from service.rules.game.state.state import Game, State
from service.rules.game.view.views import Pause, View
from service.rules.log import FINISHED, REFEREE, Actor


def view_of(state: State, actor: Actor) -> View:
    views: dict[Actor, View] = state.__dict__.setdefault("views", {})
    if (view := views.get(actor)) is None:
        view = views[actor] = _view(state, actor)
    return view


def _view(state: State, actor: Actor) -> View:
    game, side, settings = state.game, actor.side, state.game.settings
    referee, over = actor.role == "referee", game.status == FINISHED
    sees_all = over or (actor.role == "spectator" and settings.spectators == "all")
    unfogged = not settings.fog and game.status != "deploying"
    sees_the_map = unfogged and side is None
    contacts, friends = (game.contacts[side], settings.friends_of(side)) if side else ({}, ())
    own, allies, others, spent = {}, {}, {}, []
    for id, unit in game.units.items():
        if referee or unit.side == side:
            own[id] = unit
        elif unit.side in friends:
            allies[id] = unit.as_allies_know_it()
        elif sees_all or id in contacts or (sees_the_map and unit.status != "reserve"):
            others[id] = unit.counter()
            if side in unit.seen_firing and id in contacts:
                spent.append(id)
    sides = {}
    for id in settings.order:
        each = sides[id] = game.sides[id]
        if not (referee or id == side):
            sides[id] = replace(each, meta=None) if id in friends else _in_public(settings, each)
    return View(
        actor=actor,
        settings=settings,
        status=game.status,
        turn=game.turn,
        active_side=game.active_side,
        sides=sides,
        own=own,
        others=others,
        spent=frozenset(spent),
        last_seen=game.last_seen[side] if side and not over else {},
        detections={id: sorted(seen) for id, seen in game.contacts.items()} if referee else {},
        holders=game.holders if referee or over or unfogged else None,
        claimed=game.claims[side] if side and game.claims else None,
        sky=game.sky,
        pending=pause_of(game, actor) if game.pending else None,
        result=game.result,
        has_undo=bool(state.history) if referee else side in game.takebacks,
        allies=allies,
        deadline=game.deadline_for(actor),
        clock_held=game.clock_held,
    )


def _in_public(settings: Settings, side: Side) -> Side:
    known = Side(
        side.id,
        side.name,
        ready=side.ready,
        out=side.out,
        computer=side.computer,
        timeouts=side.timeouts,
        late=side.late,
    )
    is_open = settings.budgets == "open"
    return replace(known, budget=side.budget, prices=side.prices) if is_open else known


def pause_of(game: Game, actor: Actor) -> Pause | None:
    if (pending := game.pending_for(actor)) is None:
        return None
    mover = game.units[pending.move.unit]
    friends = game.settings.friends_of(actor.side) if actor.side else ()
    moves, asked = (actor == REFEREE or side in friends for side in (mover.side, pending.side))
    ahead, offered = pending.move.ahead if moves else None, pending.offered if asked else None
    expires_at = None if pending.deadline is None else moment(pending.deadline)
    return Pause(mover.id, mover.at, pending.side, expires_at, ahead, offered)
