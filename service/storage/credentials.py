"""API keys and tokens. Only their hashes are stored."""

from collections.abc import Sequence
from typing import Any

from sqlalchemy import bindparam, insert, literal_column, select, update

from service.errors import NotFound, Unauthorized
from service.storage.database import Connection, Database, Prepared
from service.storage.pages import Record
from service.storage.tables import GOING, keys, tokens
from service.storage.usage import Usage

_UNKNOWN = "This key or token is unknown, or has been revoked or replaced."
_LIVE = keys.c.revoked_at.is_(None)
_GUEST = keys.c.guest_address, keys.c.guest_until
_NOT_GOING = keys.c.guest_until.is_distinct_from(GOING)
_KEY = Prepared(
    select(
        literal_column("'key'"), keys.c.id, keys.c.id.label("key_id"), keys.c.name, *_GUEST
    ).where(keys.c.hash == bindparam("hash"), _LIVE)
)
_TOKEN = Prepared(
    select(
        *tokens.c["role", "id", "key_id", "name"], *_GUEST, *tokens.c["log_id", "side", "player"]
    )
    .join_from(tokens, keys)
    .where(tokens.c.hash == bindparam("hash"), _LIVE)
)


def add_key(connection: Connection, **values: object) -> None:
    connection.execute(insert(keys), values | {"changes": 0} | Usage()._asdict())


def all_keys(connection: Connection) -> Sequence[Record]:
    guest = keys.c.guest_until.is_not(None).label("guest")
    statement = select(*keys.c["id", "name", "created_at", "revoked_at"], guest).where(_NOT_GOING)
    return connection.execute(statement.order_by(keys.c.created_at)).all()


def change_key(connection: Connection, id: str, **values: object) -> None:
    if not connection.execute(update(keys).where(keys.c.id == id, _NOT_GOING), values).rowcount:
        raise NotFound(f"{id} has just expired, and is being deleted.")


def find(database: Database, hash: str, is_key: bool) -> Sequence[Any]:
    """The fields of a `Caller`, after its secret. A token stops with its key."""
    row: Sequence[Any] | None = database.look_up(_KEY if is_key else _TOKEN, {"hash": hash})
    if row is None:
        raise Unauthorized(_UNKNOWN)
    return row


def lock_current(connection: Connection, key_id: str, hash: str) -> int:
    """Lock the key, refuse a credential of its that has ended, and give its last change number."""
    statement = select(keys.c.hash, keys.c.changes).where(keys.c.id == key_id, _LIVE)
    key = connection.execute(statement.with_for_update(key_share=True)).first()
    if key is None or (key.hash != hash and not _TOKEN.row(connection, {"hash": hash})):
        raise Unauthorized(_UNKNOWN)
    return int(key.changes)


def add_tokens(connection: Connection, rows: list[dict[str, Any]]) -> None:
    connection.execute(insert(tokens), rows)
