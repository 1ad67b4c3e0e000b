"""Making, showing and ending webhooks. A key reaches all of its own; a token, those it made."""

import base64
import secrets
from typing import Any

import msgspec
from yarl import URL

from service.errors import Forbidden, Invalid, NotFound, NotNow
from service.formats.times import iso
from service.json_values import Json
from service.operations.accounts.access import Caller, require_current
from service.operations.accounts.players import acting_as, require_player
from service.operations.logs.seats import Ticket, find_log, take_seat
from service.operations.play.kinds import KINDS
from service.operations.runtime.retries import Retry, once
from service.operations.service import Service, new_id
from service.operations.webhooks.addresses import destination, is_discord, read_url
from service.storage import tables, webhooks
from service.storage.database import Connection
from service.storage.rows import Record, Rows

MOST_FOR_A_KEY = 200
MOST_FOR_A_TOKEN = 5
_HEALTHY = {"suspended": None, "failures": 0, "failing_since": None, "not_before": 0}
_MISSING = "This credential has no webhook with that id."


def create(service: Service, caller: Caller, request: Json, retry: Retry | None) -> Json:
    _require_may_send(service, caller)
    url, now = request["url"].strip(), service.now()
    if is_discord(read_url(url, only_public=service.settings.webhooks == "public")):
        request = request | {"format": "discord"}
    secret = "whsec_" + base64.b64encode(secrets.token_bytes(32)).decode()
    owner, ticket = _owner(caller), _ticket(caller, request)
    hook: Json = {"url": url, "secret": secret, "format": request["format"], **owner}
    player = None if ticket else acting_as(caller, request.get("player"))
    hook |= _followed(service, ticket) if ticket else {"player": player}

    def store(connection: Connection) -> Json:
        log = find_log(connection, ticket, lock=True)[0] if ticket else None
        change = require_current(connection, caller)
        if player:
            change = require_player(connection, hook["key_id"], player, "/player").changes
        if twin := _twin(connection, hook):
            row = _made_again(connection, twin, caller, secret)
        else:
            _make_room(connection, **owner)
            start = log.versions.get(hook["audience"], 0) if log else change
            row = webhooks.add(connection, start, id=new_id("webhook"), created_at=now, **hook)
        return _shown(row) | {"secret": row.secret}

    return once(service, retry, store)


def listed(service: Service, caller: Caller, query: Json) -> Json:
    matching, cursor, limit = _owner(caller), query.get("cursor"), query["limit"]
    if log := _named_log(query):
        matching["log_id"] = log[1]
    if query.get("all") and caller.role != "key":
        if caller.role != "referee":
            raise Forbidden("Only the key and the referee may list the webhooks that others made.")
        table = _ticket(caller, query)
        assert table  # a referee's token has a log of its own
        matching = {"log_id": find_log(service.database, table)[0].id}
    if "player" in query:
        matching["player"] = query["player"]
    with service.database.read() as connection:
        return Rows(connection, tables.webhooks, **matching).page(cursor, limit).json(_shown)


def get(service: Service, caller: Caller, id: str) -> Json:
    with service.database.read() as connection:
        return _shown(Rows(connection, tables.webhooks, id=id, **_owner(caller)).first())


def delete(service: Service, caller: Caller, id: str) -> None:
    with service.database.write() as connection:
        if not Rows(connection, tables.webhooks, id=id, **_owner(caller)).remove():
            raise NotFound(_MISSING)


def ask_for_test(service: Service, caller: Caller, id: str) -> Json:
    """Send a test message, once

    It is sent even while the webhook is suspended. Once `testing` is false, see `last_attempt`.
    """
    return _change(service, caller, id, {"test_asked_at": service.now()})


def resume(service: Service, caller: Caller, id: str) -> Json:
    """Try again now, from the first message that was not delivered"""
    return _change(service, caller, id, _HEALTHY)


def _require_may_send(service: Service, caller: Caller) -> None:
    """The one check of who may make this service call out."""
    if service.settings.webhooks == "off":
        raise Forbidden("This service's host has turned webhooks off.", code="webhooks_off")
    _owner(caller)
    if caller.is_guest:
        raise Forbidden(
            "A guest's key and its tokens cannot have webhooks. The host can make the key"
            " permanent, with `gravline keys keep`.",
            code="guest",
        )


def _owner(caller: Caller) -> dict[str, str]:
    """The columns that mark a webhook as this caller's."""
    if caller.role not in ("key", "player", "referee", "side"):
        raise Forbidden(
            f"A {caller.role} token has no webhooks. Use the key, or one that gives commands."
        )
    key = {"key_id": str(caller.key_id)}
    return key if caller.role == "key" else key | {"token_id": str(caller.id)}


def _change(service: Service, caller: Caller, id: str, values: Json) -> Json:
    _require_may_send(service, caller)
    with service.database.write() as connection:
        require_current(connection, caller)
        return _shown(webhooks.change(connection, values, id=id, **_owner(caller)))


def _twin(connection: Connection, hook: Json) -> Record | None:
    """The webhook that already sends the same news to the same place."""
    news = {name: hook.get(name) for name in ("key_id", "format", "log_id", "audience", "player")}
    place, rows = destination(URL(hook["url"]), hook["format"]), webhooks.every(connection, **news)
    return next((row for row in rows if destination(URL(row.url), row.format) == place), None)


def _made_again(connection: Connection, twin: Record, caller: Caller, new_secret: str) -> Any:
    values: Json = _HEALTHY if twin.suspended else {}
    if twin.token_id != _owner(caller).get("token_id"):
        if caller.role != "key":
            detail = "Someone else at this table already has this news sent to that URL."
            raise NotNow(detail, code="already_followed")
        # The token's holder must not be able to end the key's webhook, or forge its messages.
        values = values | {"token_id": None, "secret": new_secret}
    return webhooks.change(connection, values, id=twin.id) if values else twin


def _named_log(given: Json) -> tuple[str, str] | None:
    """Its kind and id."""
    named = [(kind, given[kind]) for kind in KINDS if kind in given]
    if len(named) > 1:
        detail = "Give only one of `game`, `battle` and `campaign`."
        raise Invalid(detail, pointer=f"/{named[1][0]}")
    return named[0] if named else None


def _ticket(caller: Caller, request: Json) -> Ticket[Any] | None:
    """The log to follow, and as whom. None, for a player or the key's changes."""
    own = (caller.log_id.partition("-")[0], caller.log_id) if caller.log_id else None
    if not (log := _named_log(request) or own):
        for name in "side", "role":
            if name in request:
                detail = "This needs a `game`, `battle` or `campaign` to follow."
                raise Invalid(detail, pointer=f"/{name}")
        if request["format"] == "discord" and not (caller.player or "player" in request):
            detail = "A Discord channel needs a `game`, `battle`, `campaign` or `player` to follow."
            raise Invalid(detail, pointer="/format")
        return None
    if "player" in request:
        detail = "A webhook follows a player, or one game, battle or campaign, but not both."
        raise Invalid(detail, pointer="/player")
    kind, id = log
    side, role = _audience(caller, request)
    return Ticket(KINDS[kind], id, caller, side, role)


def _followed(service: Service, ticket: Ticket[Any]) -> Json:
    try:
        seat = take_seat(service, ticket)
    except NotFound as missing:
        raise Invalid(missing.detail, code="unknown_name", pointer=f"/{ticket.kind.name}") from None
    actor = seat.actor
    return {"log_id": ticket.id, "role": actor.role, "side": actor.side, "audience": seat.audience}


def _audience(caller: Caller, request: Json) -> tuple[str | None, Any]:
    """A side or a role."""
    side, role = request.get("side"), request.get("role")
    if side is not None and role is not None:
        raise Invalid("Give `side` or `role`, not both.", pointer="/role")
    if caller.role not in ("side", "player"):
        return side, role or (None if side is not None else "spectator")
    if role is not None:
        raise Forbidden("This token makes webhooks only for its own side.")
    if side is None and request["format"] == "discord":
        detail = "The channel would see your side's secrets. If you mean that, give your `side`."
        raise Invalid(detail, pointer="/side")
    return side, None


def _make_room(connection: Connection, key_id: str, token_id: str | None = None) -> None:
    makers = [row.token_id for row in webhooks.every(connection, key_id=key_id)]
    refusal = "A {} may have {} webhooks. Delete one first."
    if token_id and makers.count(token_id) >= MOST_FOR_A_TOKEN:
        raise NotNow(refusal.format("token", MOST_FOR_A_TOKEN), code="over_quota")
    if len(makers) >= MOST_FOR_A_KEY and not webhooks.remove_spent(connection, key_id):
        raise NotNow(refusal.format("key", MOST_FOR_A_KEY), code="over_quota")


def _shown(row: Record | None) -> Json:
    if row is None:
        raise NotFound(_MISSING)
    status = "suspended" if row.suspended else "retrying" if row.failures else "active"
    followed = {row.log_id.partition("-")[0]: row.log_id} if row.log_id else {}
    return {
        "id": row.id,
        "host": URL(row.url).host,
        "format": row.format,
        **followed,
        **({"player": row.player} if row.player else {}),
        "role": row.role,
        "side": row.side,
        "created_at": iso(row.created_at),
        "status": status,
        "reason": row.suspended,
        "cursor": row.delivered,
        "failing_since": row.failing_since and iso(row.failing_since),
        "retry_at": iso(row.not_before) if status == "retrying" else None,
        "testing": row.test_asked_at is not None,
        "last_attempt": row.last_attempt and msgspec.json.decode(row.last_attempt),
    }
