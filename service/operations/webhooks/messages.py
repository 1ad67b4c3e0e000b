"""The next message for a webhook, from what its audience was shown."""

from collections.abc import Callable, Sequence
from itertools import accumulate
from typing import Any, NamedTuple

import msgspec

from service import limits
from service.formats.times import iso
from service.json_values import Json
from service.operations.accounts.access import Caller
from service.operations.logs.reading import summary_of
from service.operations.logs.seats import Ticket
from service.operations.pictures import Picture
from service.operations.play import battles, games
from service.operations.play.kinds import KINDS
from service.operations.service import Service
from service.storage import changes, logs
from service.storage.pages import Record

_PICTURES: dict[str, Callable[[Service, Ticket[Any], int], Picture]] = {
    "game": games.picture,
    "battle": battles.picture,
}
_PICTURE_WIDTH = 1200
_ITEMS_BYTES = 19_800  # so that a whole body is under the 20 kB that Standard Webhooks suggests


class Message(NamedTuple):
    id: str  # the same on every retry
    last: int  # the webhook's cursor, once the receiver has this
    body: Json | None  # None if there is nothing to send after all
    picture: Picture | None = None


def next_message(service: Service, hook: Record) -> Message:
    if hook.test_asked_at is not None:
        body = _standard("test", iso(hook.test_asked_at), {"id": hook.id})
        if hook.format == "discord":
            body = _for_discord("This is a test: Gravline can post here.")
        return Message(f"{hook.id}-test-{hook.test_asked_at}", hook.delivered, body)
    if hook.log_id is None:
        return _changes(service, hook)
    with service.database.read() as connection:
        last = min(hook.through, hook.delivered + limits.PAGE)
        events = logs.shown(connection, hook.log_id, hook.audience, hook.delivered, last)
    if not events:  # the log was just deleted
        return _message(hook, last, None)
    return _chat(service, hook, events) if hook.format == "discord" else _events(hook, events)


def _changes(service: Service, hook: Record) -> Message:
    with service.database.read() as connection:
        rows = changes.since(connection, hook.key_id, hook.delivered, limits.PAGE)
    # A log that has changed again comes in a later message, so a retry never holds anything new.
    if not (rows := [row for row in rows if row.change <= hook.through]):
        return _message(hook, hook.through, None)
    items = _first_of([msgspec.json.encode(summary_of(row)) for row in rows])
    last = rows[len(items) - 1]
    return _message(hook, last.change, _standard("changes", iso(last.updated_at), {"items": items}))


def _events(hook: Record, waiting: list[bytes]) -> Message:
    events = _first_of(waiting)
    last = hook.delivered + len(events)
    data = {"kind": _kind(hook), "id": hook.log_id, "version": last, "events": events}
    return _message(hook, last, _standard("events", msgspec.json.decode(events[-1])["at"], data))


def _chat(service: Service, hook: Record, waiting: list[bytes]) -> Message:
    events = [msgspec.json.decode(body) for body in waiting]
    # Discord counts UTF-16 units.
    lengths = [len(event["text"].encode("utf-16-le")) // 2 for event in events]
    events = events[: _how_many_fit(lengths, limits.TEXT_LENGTH)]
    body = _for_discord("\n".join(event["text"] for event in events))
    message, draw = _message(hook, events[-1]["seq"], body), _PICTURES.get(_kind(hook))
    if draw is None or not any(event["type"] == "turn_started" for event in events):
        return message
    key = Caller("", "key", hook.key_id, hook.key_id)
    ticket = Ticket(KINDS[_kind(hook)], hook.log_id, key, hook.side, hook.role == "spectator")
    return message._replace(picture=draw(service, ticket, _PICTURE_WIDTH))


def _standard(type: str, happened_at: str, data: Json) -> Json:
    return {"type": type, "timestamp": happened_at, "data": data}


def _for_discord(text: str) -> Json:
    return {"content": text, "allowed_mentions": {"parse": []}}


def _message(hook: Record, last: int, body: Json | None) -> Message:
    return Message(f"{hook.id}-{hook.delivered}-{last}", last, body)


def _kind(hook: Record) -> str:
    return str(hook.log_id).partition("-")[0]


def _first_of(items: list[bytes]) -> list[msgspec.Raw]:
    fitting = _how_many_fit([len(item) for item in items], _ITEMS_BYTES)
    return [msgspec.Raw(item) for item in items[:fitting]]


def _how_many_fit(lengths: Sequence[int], room: int) -> int:
    """With a separator between each two. The first is sent whatever its length."""
    ends = accumulate(length + 1 for length in lengths)
    return max(1, sum(end <= room + 1 for end in ends))
