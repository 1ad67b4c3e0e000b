"""How sides drop out, and how a game ends."""

from collections import Counter
from collections.abc import Iterable, Sequence

from service.rules.game import events
from service.rules.game.pieces import SURVIVING, Result, Score
from service.rules.game.play.contacts import look_around
from service.rules.game.state.draft import Draft


def eliminate(draft: Draft, sides: Iterable[str]) -> None:
    """Put out those of these sides that have lost every unit."""
    standing = {unit.side for unit in draft.game.units.values() if unit.status in SURVIVING}
    fallen = set(sides) - standing
    for side in [side for side in draft.game.remaining() if side.fielded and side.id in fallen]:
        put_out(draft, side.id, "eliminated")
    end_if_decided(draft, "last_side_standing")


def put_out(draft: Draft, side: str, reason: str) -> None:
    """Everyone is told, since the order of turns would show it anyway."""
    draft.set_side(side, out=reason)
    draft.tell_all(events.SideOut(draft.game.sides[side], reason), side=side)


def withdraw(draft: Draft, side: str) -> None:
    """Take a side's units off the map, so that the others can play on."""
    for unit in list(draft.game.units.values()):
        if unit.side == side and unit.status in SURVIVING:
            draft.set_unit(unit.id, status="withdrawn", recovers_in=0)
    if draft.game.status == "playing":
        look_around(draft, side)


def end_if_decided(draft: Draft, reason: str) -> None:
    remaining = [side.id for side in draft.game.remaining()]
    if len(remaining) < 2:
        finish(draft, reason, remaining)


def finish(
    draft: Draft, reason: str, winners: Sequence[str] | None = None, note: str | None = None
) -> None:
    """Without `winners`, the most points of objectives win, then the most surviving units."""
    game, decided_by = draft.game, None
    held = Counter(game.holders.values())
    alive = Counter(unit.side for unit in game.units.values() if unit.status in SURVIVING)
    points = Counter[str | None]()
    for objective in draft.settings.objectives:
        points[game.holders.get(str(objective.hex))] += objective.points
    scores = tuple(
        Score(side, held[side], alive[side], points[side] if draft.settings.has_points else None)
        for side in draft.settings.order
    )
    if winners is None:
        ranks = [(points[side.id], alive[side.id], side.id) for side in game.remaining()]
        first, second = sorted(ranks, reverse=True)[:2]
        winners = [] if first[:2] == second[:2] else [first[2]]
        if winners:
            decided_by = "objectives" if first[0] > second[0] else "units"
    result = Result(tuple(winners), reason, decided_by, scores, note)
    draft.set(status="finished", result=result, active_side=None, pending=None)
    draft.tell_all(events.GameEnded(result, game.sides), winners=list(winners), reason=reason)
