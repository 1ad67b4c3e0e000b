"""Comparing what clients were told with what the service kept."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from itertools import zip_longest

import msgspec
from sqlalchemy import select

from service.errors import Refusal
from service.formats.exports import Entry
from service.json_values import Json
from service.operations.logs.seats import Seat
from service.operations.logs.verifying import verify
from service.operations.play.games import GAME
from service.operations.play.kinds import KINDS
from service.rules.log import fold
from service.storage import logs, tables
from soak.nodes import Request, opened, send
from soak.players import FUNDS, STAKE, Game, Players
from tests.support.servers import Server


def lost_or_repeated(node: Server, game: Game) -> Iterator[str]:
    listed = send(node, game.key, Request(f"/v1/games?external_id={game.external_id}")).json
    if (ids := [item["id"] for item in listed["items"]]) != [game.id]:
        yield f"{game.external_id} was acknowledged as {game.id!r}, but is stored as {ids}."
        return
    export = send(node, game.key, Request(f"/v1/games/{game.id}/export"))
    kept = [entry["command"] for entry in export.json["commands"][1:]]
    told = [given.command for given in game.acknowledged if given.events]  # else it changed nothing
    for number, (ours, theirs) in enumerate(zip_longest(told, kept), 1):
        if ours != theirs:
            yield f"{game.id}: command {number} was acknowledged as {ours}, but kept as {theirs}."
            return
    for side in game.tokens:
        yield from _changed_events(node, game, side)
    if export.json["status"] != "finished":
        yield f"{game.id} did not finish."
    elif difference := verify(export.body, {"game": GAME})[1].difference:
        yield f"{game.id}: {difference}"


def all_events(node: Server, game: Game, side: str) -> list[Json]:
    events, page = [], None
    while page is None or page["events"]:
        path = f"/v1/games/{game.id}/events?after={len(events)}"
        page = send(node, game.tokens[side], Request(path)).json
        events += page["events"]
    return events


def _changed_events(node: Server, game: Game, side: str) -> Iterator[str]:
    events = all_events(node, game, side)
    version = send(node, game.tokens[side], Request(f"/v1/games/{game.id}")).json["version"]
    if [event["seq"] for event in events] != list(range(1, version + 1)):
        yield f"{game.id}: {side}'s events are not numbered 1 to {version}."
        return
    told = [event for given in game.acknowledged if given.side == side for event in given.events]
    if changed := [e["seq"] for e in told if events[e["seq"] - 1 : e["seq"]] != [e]]:
        yield f"{game.id}: {side}'s events {changed} are not as they were acknowledged."


def unsettled(node: Server, players: Players) -> Iterator[str]:
    """The balances are worked out from the games' own results, and held against the books."""
    for key, id in players.campaigns.items():
        due, games = Counter(red=FUNDS, blue=FUNDS), [g for g in players.games if g.key == key]
        for game in games:
            result = send(node, key, Request(f"/v1/games/{game.id}")).json.get("result")
            if result and len(result["winners"]) == 1:
                due.update({side: STAKE if side in result["winners"] else -STAKE for side in due})
        view = send(node, key, Request(f"/v1/campaigns/{id}")).json
        summed, cursor = Counter(), ""
        while cursor is not None:
            page = send(node, key, Request(f"/v1/campaigns/{id}/ledger?cursor={cursor}")).json
            for entry in page["items"]:
                summed[entry["faction"]] += entry["amount"]
            cursor = page["next"]
        balances = {faction["id"]: faction["balance"] for faction in view["factions"]}
        if not due == summed == balances:
            yield f"{id}: the results give {due}, the ledger {summed}, and the view {balances}."
        fights = {fight["id"]: fight["status"] for fight in view["fights"]}
        if fights != {game.id: "finished" for game in games}:
            yield f"{id}: its fights are {fights}, not its {len(games)} finished games."


def unfolded(database_url: str) -> Iterator[str]:
    """Read straight from the database, since no route shows a whole snapshot."""
    with opened(database_url) as service, service.database.read() as connection:
        ids = connection.scalars(select(tables.logs.c.id)).all()
        if not ids:
            yield "It holds no games."
        for id in ids:
            log = logs.find(connection, id)
            seat, state = Seat(service, KINDS[log.kind], log), None
            entries = select(tables.commands.c.entry).filter_by(log_id=id).order_by("number")
            with suppress(Refusal):  # an event that does not fit leaves `state` short
                for entry in connection.scalars(entries).all():
                    events = msgspec.json.decode(entry, type=Entry).events
                    state = fold(seat.rules, state, (event.event() for event in events))
            if state != seat.state:
                yield f"{id}: its commands do not fold to its snapshot."
