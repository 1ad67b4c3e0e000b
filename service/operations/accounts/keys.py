"""The host's API keys, and the read tokens that a key issues for browsers."""

from service import limits
from service.errors import Invalid, NotFound, unknown
from service.formats.times import iso
from service.json_values import Json
from service.operations.accounts.access import (
    KEY_PREFIX,
    Caller,
    digest,
    new_secret,
    new_token,
    require_current,
)
from service.operations.runtime import quotas
from service.operations.runtime.retries import Retry, once
from service.operations.service import Service, new_id
from service.storage import credentials, guests, webhooks
from service.storage.database import Connection
from service.storage.usage import Usage

_KEY_REPLACED = (
    "Its key was replaced, perhaps after a leak. Resume it only if you know it is yours."
)


def create_key(service: Service, name: str) -> str:
    """The key itself, which is never available again."""
    name, secret = _valid_name(name), new_secret(KEY_PREFIX)
    with service.database.write() as connection:
        credentials.add_key(connection, new_id("key"), digest(secret), name, service.now())
    return secret


def list_keys(service: Service) -> list[Json]:
    with service.database.read() as connection:
        rows = credentials.all_keys(connection)
    return [
        {
            "id": row.id,
            "name": row.name,
            "created_at": iso(row.created_at),
            "revoked_at": row.revoked_at and iso(row.revoked_at),
            "guest": row.guest_until is not None,
        }
        for row in rows
    ]


def revoke_key(service: Service, id_or_name: str) -> str:
    """Its tokens stop with it. What it stored is kept. Returns its id."""
    with service.database.write() as connection:
        id = _key_named(connection, id_or_name)
        credentials.revoke_key(connection, id, service.now())
    service.recent_credential.cache_clear()
    return id


def replace_key(
    service: Service, id_or_name: str, *, keep_tokens: bool = False
) -> tuple[str, int, int]:
    """The key's new secret, and how many tokens were ended and webhooks suspended."""
    secret, ended, suspended = new_secret(KEY_PREFIX), 0, 0
    with service.database.write() as connection:
        id = _key_named(connection, id_or_name)
        credentials.replace_key(connection, id, digest(secret))
        if not keep_tokens:
            suspended = webhooks.suspend_all(connection, id, _KEY_REPLACED)
            reading = credentials.delete_tokens(connection, key_id=id, role="read")
            quotas.refund(connection, id, Usage(read_tokens=reading))
            ended = reading + credentials.delete_tokens(connection, key_id=id)
    service.recent_credential.cache_clear()
    return secret, ended, suspended


def keep_key(service: Service, id_or_name: str, new_name: str | None = None) -> str:
    """A guest's key becomes like any other, with the same secret and data. Returns its id."""
    renamed = {} if new_name is None else {"name": _valid_name(new_name)}
    with service.database.write() as connection:
        id = _key_named(connection, id_or_name)
        if not guests.keep(connection, id, **renamed):
            raise Invalid(f"{id} is not a guest's key.")
    service.recent_credential.cache_clear()
    return id


def issue_read_token(
    service: Service, caller: Caller, name: str | None, retry: Retry | None
) -> Json:
    secret, row = new_token(caller.require_key(), "read", service.now(), name=name)

    def store() -> Json:
        require_current(connection, caller)
        quotas.charge(service, connection, row["key_id"], Usage(read_tokens=1))
        credentials.add_tokens(connection, [row])
        return _read_token(row["id"], name, row["created_at"]) | {"token": secret}

    with service.database.write() as connection:
        return once(service, connection, retry, store)


def list_read_tokens(service: Service, caller: Caller, cursor: str | None, limit: int) -> Json:
    with service.database.read() as connection:
        rows, next = credentials.read_tokens(connection, caller.require_key(), cursor, limit)
    return {"items": [_read_token(row.id, row.name, row.created_at) for row in rows], "next": next}


def revoke_read_token(service: Service, caller: Caller, id: str) -> None:
    key_id = caller.require_key()
    with service.database.write() as connection:
        if not credentials.delete_tokens(connection, id=id, key_id=key_id, role="read"):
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


def _key_named(connection: Connection, id_or_name: str) -> str:
    rows = credentials.all_keys(connection)
    named = [row for row in rows if id_or_name in (row.id, row.name)]
    ids: list[str] = [row.id for row in named if row.revoked_at is None] or [r.id for r in named]
    if not ids:
        # Someone may paste the secret itself here, so that is not repeated.
        shown = "..." if id_or_name.startswith(KEY_PREFIX) else id_or_name
        raise NotFound(unknown("key id or name", shown, [row.name for row in rows]))
    if len(ids) > 1:
        raise Invalid(f"Several keys have that name. Give an id: {', '.join(ids)}")
    return ids[0]
