"""Deployment, standing orders, and the order of play."""

from service.errors import NotNow
from service.json_values import Json
from service.rules.game import victory
from service.rules.game.contacts import look, look_around
from service.rules.game.draft import Draft, audience, news
from service.rules.game.movement import resume
from service.rules.game.paths import Ground
from service.rules.game.state import Unit
from service.rules.game.views import View
from service.rules.game.wording import turn_text


def deploy(draft: Draft, view: View, unit: Unit, command: Json) -> None:
    """Enemies are no obstacle, as a refusal would show them: two sides may start in one hex."""
    hex, ground = command["hex"], Ground(draft.board, draft.ruleset, view, unit)
    ground.require_open(hex, "/hex")
    if hex not in ground.area:
        detail = f"Hex {hex} is outside your deployment area. The unit's `options` list its hexes."
        raise NotNow(detail, code="outside_area", pointer="/hex")
    draft.set_unit(unit.id, hex=hex)
    story = news("deployed", f"{unit.label} deploys at {hex}.", unit=unit.id, hex=hex.json())
    draft.tell([*draft.overseers, audience(unit.side)], story, unit=unit.id)


def set_reaction(draft: Draft, view: View, unit: Unit, command: Json) -> None:
    given = {name: command[name] for name in ("reaction", "min_percent") if name in command}
    unit = draft.set_unit(unit.id, **given)
    text = {
        "auto": f"will fire on a moving enemy if its chance to hit is at least {unit.min_percent}%",
        "hold": "will hold its fire when an enemy moves",
        "ask": "will ask before firing on a moving enemy, unless asking would give it away",
    }[unit.reaction]
    orders = {"unit": unit.id, "reaction": unit.reaction, "min_percent": unit.min_percent}
    story = news("reaction_set", f"{unit.label} {text}.", **orders)
    draft.tell(["referee", audience(unit.side)], story, unit=unit.id)


def ready(draft: Draft, side: str) -> None:
    draft.set_side(side, ready=True)
    draft.tell_all(news("side_ready", f"{draft.game.sides[side].label} is ready.", side=side))
    start_if_ready(draft)


def start_if_ready(draft: Draft) -> None:
    sides = list(draft.game.remaining())
    if all(side.ready for side in sides):
        draft.set(status="playing")
        _begin_turn(draft, 1, sides[0].id if draft.settings.strict else None)
        for side in sides:
            look_around(draft, side.id)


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
        known = draft.game.contacts[side]
        exposed = [draft.game.units[id] for id, how in known.items() if how == "exposed"]
        known.update({unit.id: "detected" for unit in exposed})
        look(draft, side, [unit for unit in exposed if unit.on_map])


def concede(draft: Draft, side: str) -> None:
    victory.put_out(draft, side, "conceded", f"{draft.game.sides[side].label} concedes.")
    victory.end_if_decided(draft, "concession")
    if draft.game.result:
        return
    victory.withdraw(draft, side)
    pending = draft.game.pending
    if draft.game.status == "deploying":
        start_if_ready(draft)
    elif pending and pending.side == side:
        resume(draft, "pass")
    elif side == draft.game.active_side:
        draft.set(pending=None)


def settle(draft: Draft) -> None:
    """After any command: put out sides that its shots wiped out, and skip the turn of one out."""
    if draft.game.status != "playing":
        return
    shots = [event.facts for event in draft.events if event.type == "fired"]
    if shots:
        victory.eliminate(draft, {draft.game.units[shot["target"]].side for shot in shots})
    if (active := draft.game.active_side) and draft.game.sides[active].out:
        end_turn(draft)


def _begin_turn(draft: Draft, turn: int, side: str | None) -> None:
    draft.set(turn=turn, active_side=side)
    for unit in list(draft.game.units.values()):
        if side in (None, unit.side) and (unit.moved or not unit.loaded):
            draft.set_unit(unit.id, moved=False, loaded=True)
    text = turn_text(turn, draft.settings.turn_limit, draft.game.sides[side] if side else None)
    draft.tell_all(news("turn_started", text, turn=turn, active_side=side), turn=turn, side=side)
