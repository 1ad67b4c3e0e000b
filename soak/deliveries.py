"""Each game's red side has a webhook, whose receiver fails a third of the time."""

import json
import random
import time
from collections.abc import Iterator

from service.json_values import Json
from soak.audit import all_events
from soak.nodes import Request, send
from soak.players import Game, Players
from tests.support.receivers import Received, Receiver
from tests.support.servers import Server, eventually

_PATIENCE_S = 180  # a killed worker's leases last 30 seconds


def unreliable(_: Received) -> int:
    return 500 if random.random() < 1 / 3 else 204


def wait_for_a_worker(node: Server, key: str, receiver: Receiver) -> None:
    """Or a short run could be over before there is one to kill."""
    id = send(node, key, Request("/v1/webhooks", {"url": receiver.url()})).json["id"]
    send(node, key, Request(f"/v1/webhooks/{id}/test", {}))
    eventually(lambda: receiver.received).clear()


def missing_or_out_of_order(players: Players) -> Iterator[str]:
    node, give_up = players.nodes[0], time.monotonic() + _PATIENCE_S
    for game in players.games:
        shown = all_events(node, game, "red")[game.webhook["cursor"] :]
        path = f"/v1/webhooks/{game.webhook['id']}"
        while send(node, game.key, Request(path)).json["cursor"] < shown[-1]["seq"]:
            if time.monotonic() > give_up:
                break
            send(node, game.key, Request(f"{path}/resume", {}))  # a long backoff takes minutes
            time.sleep(0.2)
        taken = _taken(game, players.receiver)
        if taken != shown:
            yield f"{game.id}: {_seqs(taken)} were delivered of {_seqs(shown)}, or they differ."


def _taken(game: Game, receiver: Receiver) -> list[Json]:
    """The events of its messages, less each message that only repeats the one before."""
    events, last_id = [], None
    for received in receiver.taken(f"/{game.external_id}"):
        if (id := received.headers["webhook-id"]) != last_id:
            events += json.loads(received.body)["data"]["events"]
        last_id = id
    return events


def _seqs(events: list[Json]) -> list[int]:
    return [event["seq"] for event in events]
