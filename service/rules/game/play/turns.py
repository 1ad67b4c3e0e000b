"""Deployment, standing orders, and the order of play."""

from service.errors import NotNow
from service.rules.game import events
from service.rules.game.commands import SetReaction
from service.rules.game.pieces import Unit
from service.rules.game.planet.hazards import PlanetsTurn
from service.rules.game.play import clocks, victory
from service.rules.game.play.contacts import look, look_after, look_around
from service.rules.game.play.moves import resume
from service.rules.game.play.objectives import occupy
from service.rules.game.state.draft import Draft, audience
from service.rules.game.view.paths import Paths
from service.rules.game.view.views import View
from service.rules.hexes import Hex
from service.rules.movement import closed_hexes


def deploy(draft: Draft, view: View, unit: Unit, hex: Hex) -> None:
    """Enemies are no obstacle, as a refusal would show them: two sides may start in one hex."""
    paths = Paths(draft.board, draft.ruleset, view, unit)
    paths.require_open(hex, "/hex")
    if hex not in paths.area:
        detail = f"Hex {hex} is outside your deployment area. The unit's `options` list its hexes."
        raise NotNow(detail, code="outside_area", pointer="/hex")
    deployed = events.Deployed(draft.set_unit(unit.id, hex=hex), hex)
    draft.tell([*draft.overseers, audience(unit.side)], deployed, unit=unit.id)


def set_reaction(draft: Draft, command: SetReaction) -> None:
    given = {"reaction": command.reaction, "min_percent": command.min_percent}
    unit = draft.set_unit(command.unit, **{k: v for k, v in given.items() if v is not None})
    draft.tell_owner(unit, events.ReactionSet(unit, unit.reaction, unit.min_percent))


def ready(draft: Draft, side: str) -> None:
    draft.set_side(side, ready=True)
    draft.tell_all(events.SideReady(draft.game.sides[side]))
    start_if_ready(draft)


def start_if_ready(draft: Draft) -> None:
    sides = list(draft.game.remaining())
    if all(side.ready for side in sides):
        draft.set(status="playing")
        for side in sides:
            for unit in sorted(draft.game.force(side.id), key=lambda unit: unit.id):
                if unit.side == side.id:
                    occupy(draft, unit)
        _begin_turn(draft, 1, sides[0].id if draft.settings.strict else None)
        for id in draft.settings.order:  # without fog, one that is out sees the map too
            look_around(draft, id)


def end_turn(draft: Draft) -> None:
    """A free game has no active side, so there this ends the turn for everyone."""
    active, order = draft.game.active_side, draft.settings.order
    for unit in list(draft.game.units.values()):
        if unit.status == "disrupted" and active in (None, unit.side):
            left = unit.recovers_in - 1
            draft.set_unit(unit.id, recovers_in=left, status="disrupted" if left > 0 else "active")
    victory.eliminate(draft, order)  # those that the referee's corrections left with nothing
    if draft.game.result:
        return
    remaining = [side.id for side in draft.game.remaining()]
    later = [id for id in remaining if active and order.index(id) > order.index(active)]
    if not later and draft.game.turn == draft.settings.turn_limit:
        victory.finish(draft, "turn_limit")
        return
    _begin_turn(draft, draft.game.turn + (not later), active and (later or remaining)[0])
    for side in order:
        if "exposed" in (known := draft.game.contacts[side]).values():
            exposed = [draft.game.units[id] for id, how in known.items() if how == "exposed"]
            known.update({unit.id: "detected" for unit in exposed})
            look(draft, side, [unit for unit in exposed if unit.on_map])


def time_out(draft: Draft) -> None:
    clock, deadline = draft.settings.clock, draft.game.deadline
    if clock is None or deadline is None or draft.now < deadline:
        raise NotNow("Nobody's time has run out.", code="not_asked")
    deploying, conceding = draft.game.status == "deploying", []
    for id in clocks.on_the_clock(draft.game):
        timeouts = draft.game.sides[id].timeouts + 1
        draft.set_side(id, timeouts=timeouts, late=True)
        then: str = "computer" if deploying else clock.on_timeout
        if clock.on_timeout == "concede" or timeouts >= clock.strikes:
            then = "concede"
            conceding.append(id)
        draft.tell_all(events.TimedOut(draft.game.sides[id], then), side=id)
    if conceding:
        concede(draft, *conceding)
    elif clock.on_timeout == "end_turn" and not deploying:
        end_turn(draft)


def concede(draft: Draft, *sides: str) -> None:
    """Sides that leave together do so at once, so that none outlasts another."""
    for side in sides:
        victory.put_out(draft, side, "conceded")
    victory.end_if_decided(draft, "concession")
    if draft.game.result:
        return
    for side in sides:
        victory.withdraw(draft, side)
    pending = draft.game.pending
    if draft.game.status == "deploying":
        start_if_ready(draft)
    elif pending and pending.side in sides:
        resume(draft, "pass")
    elif draft.game.active_side in sides:
        draft.set(pending=None)


def settle(draft: Draft) -> None:
    """After a command: put out any side that it wiped out. An active side that is out passes."""
    while draft.game.status == "playing":
        if draft.sides_fired_on:
            victory.eliminate(draft, draft.sides_fired_on)
        if not ((active := draft.game.active_side) and draft.game.sides[active].out):
            return
        end_turn(draft)  # which may start a game turn, whose hazards wipe out another


def _begin_turn(draft: Draft, turn: int, side: str | None) -> None:
    sky, world, planet = draft.game.sky, draft.world, None
    if sky and world and turn != draft.game.turn:
        planet = PlanetsTurn(draft, world, sky)
    draft.set(turn=turn, active_side=side)
    for unit in list(draft.game.units.values()):
        if side in (None, unit.side) and (unit.moved or unit.seen_firing or not unit.loaded):
            draft.set_unit(unit.id, moved=False, loaded=True, seen_firing=())
    active, limit = draft.game.sides[side] if side else None, draft.settings.turn_limit
    draft.tell_all(events.TurnStarted(turn, active, limit), turn=turn, side=side)
    if planet:
        planet.play()
    waiting = [unit for unit in draft.game.units.values() if unit.status == "reserve"]
    for unit in sorted(waiting, key=lambda unit: unit.id):
        if side in (None, unit.side) and (unit.arrives or 0) <= turn:
            _arrive(draft, unit)


def _arrive(draft: Draft, waiting: Unit) -> None:
    limit = draft.ruleset.stacking_limit
    friends = [unit.at for unit in draft.game.force(waiting.side)]
    enemies = [unit.at for unit in draft.game.enemies(waiting.side)]
    if draft.settings.strict and waiting.at in closed_hexes(friends, enemies, limit):
        draft.tell_owner(waiting, events.UnitDelayed(waiting, waiting.at))
        return
    unit = draft.set_unit(waiting.id, status="active")
    draft.tell_owner(unit, events.UnitArrived(unit), events.UnitArrived(unit.counter()))
    occupy(draft, unit)
    look_after(draft, None, unit)
