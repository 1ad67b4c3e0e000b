"""The next message for a webhook, from what its audience was shown."""

from collections.abc import Callable, Sequence
from datetime import datetime
from itertools import accumulate
from typing import NamedTuple

import msgspec

from service import limits
from service.formats.times import iso
from service.json_values import Json
from service.operations.accounts.access import Caller
from service.operations.logs.progress import summary_of
from service.operations.logs.reading import look
from service.operations.logs.seating import Notice
from service.operations.logs.seats import Ticket
from service.operations.pictures import Picture
from service.operations.play import battles, games
from service.operations.play.kinds import KINDS
from service.operations.service import Service
from service.rules.chat import listed, plain
from service.storage import changes, logs, players
from service.storage.rows import Record

_PICTURES: dict[str, Callable[..., Picture]] = {"game": games.picture, "battle": battles.picture}
_PICTURE_WIDTH = 1200
_ITEMS_BYTES = 19_800  # so that a whole body is under the 20 kB that Standard Webhooks suggests


class Message(NamedTuple):
    last: int  # the webhook's cursor, once the receiver has this
    body: Json | None = None  # None if there is nothing to send after all
    picture: Picture | None = None


def next_message(service: Service, hook: Record) -> Message:
    if hook.test_asked_at is None and hook.player:
        return _notice(service, hook)
    if hook.test_asked_at is None:
        return _news(service, hook) if hook.log_id else _changes(service, hook)
    if hook.format == "discord":
        return Message(hook.delivered, _for_discord("This is a test: Gravline can post here."))
    return Message(hook.delivered, _standard("test", iso(hook.test_asked_at), {"id": hook.id}))


def _changes(service: Service, hook: Record) -> Message:
    rows = service.read(changes.since, hook.key_id, hook.delivered, limits.PAGE)
    # A log that has changed again comes in a later message, so a retry never holds anything new.
    if not (rows := [row for row in rows if row.change <= hook.through]):
        return Message(hook.through)
    items = _first_of([msgspec.json.encode(summary_of(row)) for row in rows])
    last = rows[len(items) - 1]
    return Message(last.change, _standard("changes", iso(last.updated_at), {"items": items}))


def _notice(service: Service, hook: Record) -> Message:
    row = service.read(players.next_notice, hook.key_id, hook.player, hook.delivered, hook.through)
    player = service.read(players.find, hook.key_id, hook.player)
    if row is None or player is None:  # it no longer holds
        return Message(max(hook.through, hook.delivered))
    notice, name = msgspec.json.decode(row.notice, type=Notice), plain(player.name or hook.player)
    if hook.format != "discord":
        data = notice.item | {"player": hook.player, "text": _words(notice, name)}
        return Message(row.noticed, _standard(notice.type, notice.at, data))
    if notice.secret:  # other sides may read the channel
        return Message(row.noticed)
    text = _words(notice, f"<@{player.discord_id}>" if player.discord_id else name, discord=True)
    return Message(row.noticed, _for_discord(text, player.discord_id))


def _words(notice: Notice, to: str, *, discord: bool = False) -> str:
    """A Discord channel shows a time in each reader's zone, and gets no secret deadline."""
    item = notice.item
    where = f"{plain(item['name'])} ({item['id']})" if item.get("name") else item["id"]
    if notice.type == "result":
        return f"{to}, {where} is over{_result(item)}."
    until = ""
    if item["deadline"] and not (discord and notice.secret_deadline):
        at = datetime.fromisoformat(item["deadline"])
        when = f"<t:{at.timestamp():.0f}:R>" if discord else f"on {at:%Y-%m-%d at %H:%M:%S} UTC"
        until = f" Your time runs out {when}."
    if notice.type == "reminder":
        return f"{to}, a quarter of your time is left in {where}.{until}"
    what = "your turn to deploy" if item["status"] == "deploying" else "your turn"
    return f"{to}, it is {what} in {where}.{until}"


def _result(item: Json) -> str:
    if item["side"] in item["winners"]:
        return ": you won"
    if winners := [plain(side) for side in item["winners"]]:
        return f": {listed(winners)} won"
    return "" if item["kind"] == "campaign" else ", with no winner"


def _news(service: Service, hook: Record) -> Message:
    kind, last = hook.log_id.partition("-")[0], min(hook.through, hook.delivered + limits.PAGE)
    waiting = service.read(logs.shown, hook.log_id, hook.audience, hook.delivered, last)
    if not waiting:  # the log was just deleted
        return Message(last)
    if hook.format == "discord":
        return _chat(service, hook, kind, [msgspec.json.decode(body) for body in waiting])
    events = _first_of(waiting)
    newest = msgspec.json.decode(events[-1])
    data = {"kind": kind, "id": hook.log_id, "version": newest["seq"], "events": events}
    return Message(newest["seq"], _standard("events", newest["at"], data))


def _chat(service: Service, hook: Record, kind: str, events: list[Json]) -> Message:
    # Discord counts UTF-16 units.
    lengths = [len(event["text"].encode("utf-16-le")) // 2 for event in events]
    events, picture = events[: _how_many_fit(lengths, limits.TEXT_LENGTH)], None
    if kind in _PICTURES and any(event["type"] == "turn_started" for event in events):
        key = Caller("", "key", hook.key_id, hook.key_id)
        ticket = Ticket(KINDS[kind], hook.log_id, key, hook.side, None if hook.side else hook.role)
        picture = _PICTURES[kind](look(service, ticket), _PICTURE_WIDTH)
    body = _for_discord("\n".join(event["text"] for event in events))
    return Message(events[-1]["seq"], body, picture)


def _standard(type: str, happened_at: str, data: Json) -> Json:
    return {"type": type, "timestamp": happened_at, "data": data}


def _for_discord(text: str, ping: str | None = None) -> Json:
    users = {"users": [ping]} if ping else {}
    return {"content": text, "allowed_mentions": {"parse": [], **users}}


def _first_of(items: list[bytes]) -> list[msgspec.Raw]:
    fitting = _how_many_fit([len(item) for item in items], _ITEMS_BYTES)
    return [msgspec.Raw(item) for item in items[:fitting]]


def _how_many_fit(lengths: Sequence[int], room: int) -> int:
    """With a separator between each two. The first is sent whatever its length."""
    ends = accumulate(length + 1 for length in lengths)
    return max(1, sum(end <= room + 1 for end in ends))
