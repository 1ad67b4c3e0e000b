"""A key's players. Each has one token for all its games, battles and campaigns."""

from service.errors import Forbidden, Invalid, NotFound, NotNow, quoted
from service.formats.times import iso
from service.json_values import Json
from service.operations.accounts.access import Caller, new_token, require_current
from service.operations.runtime import quotas
from service.operations.runtime.retries import Retry, once
from service.operations.service import Service
from service.storage import players, tables
from service.storage.database import Connection
from service.storage.keys import Usage
from service.storage.rows import Record, Rows


def create(service: Service, caller: Caller, request: Json, retry: Retry | None) -> Json:
    key_id, id, now = caller.require_key(), request["id"], service.now()

    def store(connection: Connection) -> Json:
        require_current(connection, caller)
        if players.find(connection, key_id, id):
            detail = f"This key already has a player {quoted(id)}."
            raise NotNow(detail, code="already_exists", pointer="/id")
        quotas.charge(service, connection, key_id, Usage(players=1))
        row = _row(connection, key_id, id)
        row.add(key_id=key_id, player=id, created_at=now, changes=0, **_details(request))
        return _with_a_new_token(connection, key_id, id, now)

    return once(service, retry, store)


def listed(service: Service, caller: Caller, cursor: str | None, limit: int) -> Json:
    with service.database.read() as connection:
        own = Rows(connection, tables.players, key_id=caller.require_key())
        return own.page(cursor, limit).json(_shown)


def get(service: Service, caller: Caller, id: str) -> Json:
    key_id = str(caller.key_id) if caller.player == id else caller.require_key()
    return _shown(service.read(_existing, key_id, id))


def replace(service: Service, caller: Caller, id: str, request: Json) -> Json:
    key_id = caller.require_key()
    with service.database.write() as connection:
        _existing(connection, key_id, id)
        if request.get("id", id) != id:
            raise Invalid("A player's id cannot be changed.", pointer="/id")
        _row(connection, key_id, id).change(**_details(request))
        return _shown(_existing(connection, key_id, id))


def replace_token(service: Service, caller: Caller, id: str, retry: Retry | None) -> Json:
    """Replace a player's token; the old one stops at once"""
    key_id = caller.require_key()

    def store(connection: Connection) -> Json:
        require_current(connection, caller)
        return _with_a_new_token(connection, key_id, id, service.now())

    return once(service, retry, store)


def delete(service: Service, caller: Caller, id: str) -> None:
    """Delete a player, with its token and webhooks

    Its games and results stay. A new player with the same id has them again.
    """
    key_id = caller.require_key()
    with service.database.write() as connection:
        require_current(connection, caller)
        _existing(connection, key_id, id)
        _row(connection, key_id, id).remove()
        for table in tables.webhooks, tables.tokens:
            Rows(connection, table, key_id=key_id, player=id).remove()
        Rows(connection, tables.seats, key_id=key_id, player=id).change(notice=None, noticed=None)
        quotas.refund(connection, key_id, Usage(players=1))


def acting_as(caller: Caller, named: str | None) -> str | None:
    """The player that a request speaks for: the token's own, or the one that a key names."""
    if named not in (None, caller.player) and caller.role != "key":
        raise Forbidden("Only the API key may name a `player`.")
    return named or caller.player


def require_player(connection: Connection, key_id: str, id: str, pointer: str) -> Record:
    if row := players.find(connection, key_id, id):
        return row
    detail = f"This key has no player {quoted(id)}. Add it with POST /v1/players."
    raise Invalid(detail, code="unknown_name", pointer=pointer)


def _existing(connection: Connection, key_id: str, id: str) -> Record:
    if row := players.find(connection, key_id, id):
        return row
    raise NotFound("This key has no player with that id.")


def _with_a_new_token(connection: Connection, key_id: str, id: str, now: int) -> Json:
    shown = _shown(_existing(connection, key_id, id))
    # With it go its webhooks, and the tokens of its rematches.
    Rows(connection, tables.tokens, key_id=key_id, player=id).remove()
    return shown | {"token": new_token(connection, key_id, "player", now, player=id)}


def _row(connection: Connection, key_id: str, id: str) -> Rows:
    return Rows(connection, tables.players, id=players.id_of(key_id, id))


def _details(request: Json) -> Json:
    return {"name": request.get("name"), "discord_id": request.get("discord_id")}


def _shown(row: Record) -> Json:
    details = {"name": row.name, "discord_id": row.discord_id, "created_at": iso(row.created_at)}
    return {"id": row.player, **details}
