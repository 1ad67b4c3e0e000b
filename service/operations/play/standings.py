"""A ladder's table, worked out from its games' results in the order in which they ended."""

from collections import Counter, defaultdict
from threading import Lock

from cachetools import LRUCache, cached
from openskill.models import PlackettLuce, PlackettLuceRating

from service.json_values import Json
from service.operations.accounts.access import Caller
from service.operations.logs import progress
from service.operations.logs.progress import Outcome
from service.operations.runtime import costs, prices
from service.operations.service import Service
from service.rules.chat import clipped, plain
from service.storage import logs, players, tables
from service.storage.rows import Rows

_MODEL = PlackettLuce()
_RANKS: dict[Outcome, float] = {"win": 1, "draw": 2, "loss": 3}
_LINES = 20  # of `text`


def standings(service: Service, caller: Caller, ladder: str) -> Json:
    key_id = str(caller.key_id) if caller.player else caller.require_key()
    with service.database.read() as connection:
        games, change = players.ladder_size(connection, key_id, ladder)
        own = Rows(connection, tables.players, key_id=key_id)
        names = {row.player: row.name for row in own.all("player", "name")} if games else {}
    costs.charge(prices.ledger(games + len(names)))
    table = _table(service, key_id, ladder, games, change)
    items = [row | {"name": names.get(row["player"])} for row in table]
    return {"items": items, "text": _text(ladder, items)}


@cached(LRUCache(50_000, lambda table: len(table) + 1), key=lambda _, *rest: rest, lock=Lock())
def _table(service: Service, key_id: str, ladder: str, games: int, change: object) -> list[Json]:
    """A new result alters `games` or `change`. A side without a player counts as a newcomer."""
    costs.charge(prices.rating(games))
    ratings: dict[str, PlackettLuceRating] = {}
    records = defaultdict[str, Counter[Outcome]](Counter)
    for row in service.read(players.results, key_id, ladder):
        outline, outcomes = logs.read_outline(row.outline), progress.read(row.progress).outcomes
        teams = defaultdict[tuple[object, Outcome], list[str | None]](list)
        for side, outcome in outcomes.items():  # one who concedes parts from the rest of the team
            teams[outline.teams.get(side, (side,)), outcome].append(outline.players.get(side))
        if len(teams) < 2:
            continue
        before = [[ratings.get(x or "") or _MODEL.rating() for x in t] for t in teams.values()]
        after = _MODEL.rate(before, ranks=[_RANKS[outcome] for _, outcome in teams])
        for ((_, outcome), team), rated in zip(teams.items(), after, strict=True):
            for player, rating in zip(team, rated, strict=True):
                if player:
                    ratings[player] = rating
                    records[player][outcome] += 1
    return [
        {"player": player, "played": records[player].total()}
        | {"wins": records[player]["win"], "draws": records[player]["draw"]}
        | {"losses": records[player]["loss"], "rating": round(ratings[player].ordinal(), 2)}
        for player in sorted(ratings, key=lambda player: (-ratings[player].ordinal(), player))
    ]


def _text(ladder: str, items: list[Json]) -> str:
    if not items:
        return f"No game of {plain(ladder)} has counted yet."
    lines = [
        f"{place}. {plain(row['name'] or row['player'])}: {row['rating']:.1f}"
        f" (won {row['wins']}, drew {row['draws']}, lost {row['losses']})"
        for place, row in enumerate(items[:_LINES], 1)
    ]
    more = [f"And {len(items) - _LINES} more."] if len(items) > _LINES else []
    return clipped("\n".join([f"Standings of {plain(ladder)}:", *lines, *more]))
