"""The host's API keys, and the read tokens that a key issues for browsers."""

from collections.abc import Iterator
from contextlib import contextmanager

from service import limits
from service.errors import Invalid, NotFound, unknown
from service.formats.times import iso
from service.json_values import Json
from service.operations.accounts import access
from service.operations.accounts.access import KEY_PREFIX, Caller
from service.operations.runtime import quotas
from service.operations.runtime.retries import Retry, once
from service.operations.service import Service, new_id
from service.storage import keys, tables
from service.storage.database import Connection
from service.storage.keys import Usage
from service.storage.rows import Record, Rows

_KEY_REPLACED = (
    "Its key was replaced, perhaps after a leak. Resume it only if you know it is yours."
)


def create_key(service: Service, name: str) -> str:
    with service.database.write() as connection:
        return access.new_key(connection, new_id("key"), _valid_name(name), service.now())


def list_keys(service: Service) -> list[Json]:
    return [row._asdict() for row in service.read(keys.all_keys)]


def revoke_key(service: Service, id_or_name: str) -> str:
    """Its tokens stop with it. What it stored is kept. Returns its id."""
    with _changing(service, id_or_name) as (connection, key):
        keys.change_key(connection, key.id, revoked_at=key.revoked_at or service.now())
        return str(key.id)


def replace_key(
    service: Service, id_or_name: str, *, keep_tokens: bool = False
) -> tuple[str, int, int]:
    """The key's new secret, and how many tokens were ended and webhooks suspended."""
    secret = access.new_secret(KEY_PREFIX)
    with _changing(service, id_or_name) as (connection, key):
        keys.change_key(connection, key.id, hash=access.digest(secret), revoked_at=None)
        if keep_tokens:
            return secret, 0, 0
        # Those that tokens made become the key's own, so that they outlast those tokens.
        hooks = Rows(connection, tables.webhooks, key_id=key.id)
        suspended = hooks.change(suspended=_KEY_REPLACED, token_id=None, test_asked_at=None)
        reading = Rows(connection, tables.tokens, key_id=key.id, role="read").remove()
        quotas.refund(connection, key.id, Usage(read_tokens=reading))
        return secret, reading + Rows(connection, tables.tokens, key_id=key.id).remove(), suspended


def keep_key(service: Service, id_or_name: str, new_name: str | None = None) -> str:
    """A guest's key becomes like any other, with the same secret and data. Returns its id."""
    with _changing(service, id_or_name) as (connection, key):
        if not key.guest:
            raise Invalid(f"{key.id} is not a guest's key.")
        name = key.name if new_name is None else _valid_name(new_name)
        keys.change_key(connection, key.id, name=name, guest_until=None, guest_address=None)
        return str(key.id)


def issue_read_token(
    service: Service, caller: Caller, name: str | None, retry: Retry | None
) -> Json:
    key_id, id, now = caller.require_key(), new_id("token"), service.now()

    def store(connection: Connection) -> Json:
        access.require_current(connection, caller)
        quotas.charge(service, connection, key_id, Usage(read_tokens=1))
        secret = access.new_token(connection, key_id, "read", now, id=id, name=name)
        return _read_token(id, name, now) | {"token": secret}

    return once(service, retry, store)


def list_read_tokens(service: Service, caller: Caller, cursor: str | None, limit: int) -> Json:
    with service.database.read() as connection:
        own = Rows(connection, tables.tokens, key_id=caller.require_key(), role="read")
        return own.page(cursor, limit).json(lambda x: _read_token(x.id, x.name, x.created_at))


def revoke_read_token(service: Service, caller: Caller, id: str) -> None:
    """Revoke a read token, everywhere within 5 seconds"""
    key_id = caller.require_key()
    with service.database.write() as connection:
        if not Rows(connection, tables.tokens, id=id, key_id=key_id, role="read").remove():
            raise NotFound("This key has no read token with that id.")
        quotas.refund(connection, key_id, Usage(read_tokens=1))
    service.recent_credential.cache_clear()


def _read_token(id: str, name: str | None, created_at: int) -> Json:
    return {"id": id, "name": name, "created_at": iso(created_at)}


def _valid_name(name: str) -> str:
    name = name.strip()
    if not (0 < len(name) <= limits.NAME_LENGTH and name.isprintable()):
        raise Invalid(f"A key's name is one line of 1 to {limits.NAME_LENGTH} characters.")
    return name


@contextmanager
def _changing(service: Service, id_or_name: str) -> Iterator[tuple[Connection, Record]]:
    with service.database.write() as connection:
        rows = keys.all_keys(connection)
        named = [row for row in rows if id_or_name in (row.id, row.name)]
        named = [row for row in named if row.revoked_at is None] or named
        if not named:
            # Someone may paste the secret itself here, so that is not repeated.
            shown = "..." if id_or_name.startswith(KEY_PREFIX) else id_or_name
            raise NotFound(unknown("key id or name", shown, [row.name for row in rows]))
        if len(named) > 1:
            ids = ", ".join(row.id for row in named)
            raise Invalid(f"Several keys have that name. Give an id: {ids}")
        yield connection, named[0]
    service.recent_credential.cache_clear()
