"""How sides drop out, and how a game ends."""

from collections.abc import Iterable, Sequence

from service.rules.game import events
from service.rules.game.pieces import SURVIVING, Ending, Measure, Result, Score
from service.rules.game.play.contacts import look_around
from service.rules.game.state.draft import Draft


def eliminate(draft: Draft, sides: Iterable[str]) -> None:
    """Put out those of these sides that have lost every unit."""
    standing = {unit.side for unit in draft.game.units.values() if unit.status in SURVIVING}
    if fallen := set(sides) - standing:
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


def winning_with(draft: Draft, side: str) -> list[str]:
    """A side that is out still wins with its team, unless it conceded."""
    return [id for id in draft.settings.friends_of(side) if draft.game.sides[id].out != "conceded"]


def end_if_decided(draft: Draft, reason: Ending) -> None:
    teams = draft.game.teams_left()
    if len(teams) < 2:
        finish(draft, reason, winning_with(draft, teams[0][0]) if teams else [])


def finish(
    draft: Draft, reason: Ending, winners: Sequence[str] | None = None, note: str | None = None
) -> None:
    """Without `winners`, the team with the most points wins, then the one with the most left."""
    scores = {side: _score(draft, side) for side in draft.settings.order}
    decided_by: Measure | None = None
    if winners is None:
        ranks = [(_rank([scores[id] for id in team]), team) for team in draft.game.teams_left()]
        (first, team), (second, _) = sorted(ranks, reverse=True)[:2]
        winners = [] if first == second else winning_with(draft, team[0])
        if winners:
            tie_break: Measure = "cost" if draft.settings.budgets else "units"
            decided_by = "objectives" if first[0] > second[0] else tie_break
    result = Result(tuple(winners), reason, decided_by, tuple(scores.values()), note)
    draft.set(status="finished", result=result, active_side=None, pending=None)
    ended = events.GameEnded(result, draft.game.sides)
    draft.tell_all(ended, winners=list(winners), reason=reason)


def _score(draft: Draft, side: str) -> Score:
    game, settings, costs = draft.game, draft.settings, draft.ruleset.costs
    held = [each.points for each in settings.objectives if game.holders.get(str(each.hex)) == side]
    alive = [unit for unit in game.units.values() if unit.side == side and unit.status in SURVIVING]
    cost = (
        sum(costs.get(unit.profile.type or "", 0) for unit in alive) if settings.budgets else None
    )
    return Score(side, len(held), len(alive), sum(held) if settings.has_points else None, cost)


def _rank(team: Sequence[Score]) -> tuple[int, int]:
    points = sum(each.total for each in team)
    return points, sum(each.units if each.cost is None else each.cost for each in team)
