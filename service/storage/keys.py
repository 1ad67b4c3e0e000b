"""Keys: their credentials, stored only as hashes; totals of what each stores; and guests' ends."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from sqlalchemy import bindparam, delete, func, insert, literal_column, select, update

from service.errors import NotFound, Unauthorized
from service.storage import documents, logs, tables
from service.storage.database import STEP_ROWS, Connection, Database, Prepared, take_turns
from service.storage.rows import Record, Rows
from service.storage.tables import GOING, LIVE, keys, tokens


class Usage(NamedTuple):
    """Each key keeps these as running totals, so that a quota costs one row to check."""

    documents: int = 0
    logs: int = 0
    read_tokens: int = 0
    stored_bytes: int = 0
    answer_bytes: int = 0
    players: int = 0


_UNKNOWN = "This key or token is unknown, or has been revoked or replaced."
_GUEST = keys.c.guest_address, keys.c.guest_until
_NOT_GOING = keys.c.guest_until.is_distinct_from(GOING)
_KEY = Prepared(
    select(
        literal_column("'key'"), keys.c.id, keys.c.id.label("key_id"), keys.c.name, *_GUEST
    ).where(keys.c.hash == bindparam("hash"), LIVE)
)
_TOKEN = Prepared(
    select(*tokens.c["role", "id", "key_id", "name"], *_GUEST)
    .add_columns(*tokens.c["log_id", "side", "player"])
    .join_from(tokens, keys)
    .where(tokens.c.hash == bindparam("hash"), LIVE)
)
_MORE = [f"more_{name}" for name in Usage._fields]
_ADD = Prepared(
    update(keys)
    .where(keys.c.id == bindparam("key_id"))
    .values({name: keys.c[name] + bindparam(f"more_{name}") for name in Usage._fields})
    .returning(*(keys.c[name] for name in Usage._fields), keys.c.guest_until)
)
_STAYING = keys.c.guest_until > GOING
_ADMITTING_LOCK = 0x67756573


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
    statement = select(keys.c.hash, keys.c.changes).where(keys.c.id == key_id, LIVE)
    key = connection.execute(statement.with_for_update(key_share=True)).first()
    if key is None or (key.hash != hash and not _TOKEN.row(connection, {"hash": hash})):
        raise Unauthorized(_UNKNOWN)
    return int(key.changes)


def add_usage(connection: Connection, key_id: str, more: Usage) -> Usage:
    """The new totals. This locks the key's row: do it after any other lock, never before."""
    return add_for_quota(connection, key_id, more)[0]


def add_for_quota(connection: Connection, key_id: str, more: Usage) -> tuple[Usage, bool]:
    """As `add_usage`, and whether the key is a guest's."""
    *totals, guest_until = _ADD.row(connection, dict(zip(_MORE, more, strict=True), key_id=key_id))
    return Usage(*totals), guest_until is not None


def lock_admissions(connection: Connection) -> None:
    """Admit one at a time, so that two nodes cannot both give away the last place."""
    take_turns(connection, _ADMITTING_LOCK)


def census(connection: Connection, **matching: str) -> Record:
    """How many guests hold a place, and when the first of them expires."""
    statement = select(func.count(), func.min(keys.c.guest_until)).filter_by(**matching)
    return connection.execute(statement.where(_STAYING, LIVE)).one()


def renew_guest(connection: Connection, id: str, until: int) -> None:
    statement = update(keys).where(keys.c.id == id, _STAYING, keys.c.guest_until < until)
    connection.execute(statement.values(guest_until=until))


def expired_guests(connection: Connection, now: int) -> Sequence[str]:
    statement = select(keys.c.id).where(keys.c.guest_until <= now).order_by(keys.c.guest_until)
    return connection.scalars(statement.limit(STEP_ROWS)).all()


def begin_deleting(connection: Connection, id: str, now: int) -> bool:
    """Stop the key for good. False if it has been used or kept since it was found expired."""
    statement = update(keys).where(keys.c.id == id, keys.c.guest_until <= now)
    return bool(connection.execute(statement.values(guest_until=GOING, revoked_at=now)).rowcount)


def delete_step(connection: Connection, id: str, now: int) -> bool:
    """Delete one step's worth of the key's data, and at last the key. False once it is gone."""
    ours = select(tables.logs.c.id).filter_by(key_id=id).limit(1)
    if log_id := connection.scalar(ours.where(tables.HIDDEN, tables.logs.c.deadline.is_not(None))):
        logs.sweep(connection, log_id, logs.ANY_TIME)
        return True
    if log_id := connection.scalar(ours.where(tables.KEPT)):
        if log := logs.find(connection, log_id, lock=True):
            logs.remove(connection, log, now)
        return True
    if row := Rows(connection, tables.documents, key_id=id).first("kind", "id"):
        documents.remove_step(connection, *row)
        return True
    for table, most in (
        (tables.simulations, 1),  # each holds its own copy of its documents
        (tables.answers, 50),
        (tables.webhooks, STEP_ROWS),
        (tables.tokens, STEP_ROWS),
        (tables.players, STEP_ROWS),
        (tables.logs, STEP_ROWS),
    ):
        (name,) = table.primary_key
        some = select(name).filter_by(key_id=id).limit(most).correlate(None)
        if connection.execute(delete(table).where(name.in_(some))).rowcount:
            return True
    Rows(connection, keys, id=id).remove()
    return False
