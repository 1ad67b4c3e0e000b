"""Idempotency records. Each key's `answer_bytes` follows what is added and dropped here."""

from collections import Counter

from sqlalchemy import ColumnElement, delete, func, select
from sqlalchemy.dialects import postgresql, sqlite

from service.storage.database import Connection
from service.storage.keys import Usage, add_usage
from service.storage.rows import ROW_BYTES, Rows, weight
from service.storage.tables import answers

_BATCH = 500
_WEIGHT = func.length(answers.c.sealed) + ROW_BYTES


def claim(connection: Connection, key_id: str, scope: str, fingerprint: str, now: int) -> bool:
    """False if the scope is taken. A repeat waits here until the first request ends."""
    values = {"scope": scope, "fingerprint": fingerprint, "created_at": now, "sealed": b""}
    insert = sqlite.insert if connection.dialect.name == "sqlite" else postgresql.insert
    statement = insert(answers).on_conflict_do_nothing().returning(answers.c.scope)
    return connection.execute(statement, values | {"key_id": key_id}).first() is not None


def fill(connection: Connection, key_id: str, scope: str, sealed: bytes, most_bytes: int) -> None:
    """Store the answer. Past `most_bytes` the key's oldest are dropped, and nothing is refused."""
    Rows(connection, answers, scope=scope).change(sealed=sealed)
    total = add_usage(connection, key_id, Usage(answer_bytes=weight([sealed]))).answer_bytes
    others = answers.c.key_id == key_id, answers.c.scope != scope
    while total > most_bytes and (freed := _drop(connection, 4, *others)):
        total -= freed


def forget(connection: Connection, scope: str, before: int) -> None:
    """Drop one record, if it is that old."""
    _drop(connection, 1, answers.c.scope == scope, answers.c.created_at < before)


def expire(connection: Connection, before: int) -> bool:
    """Drop a batch of old records. False once there are none."""
    return _drop(connection, _BATCH, answers.c.created_at < before) > 0


def _drop(connection: Connection, most: int, *matching: ColumnElement[bool]) -> int:
    """Oldest first; returns their weight. Locked rows are left to whoever is dropping them."""
    oldest = select(answers.c.scope).where(*matching).order_by(answers.c.created_at).limit(most)
    scopes = connection.scalars(oldest.with_for_update(skip_locked=True)).all()
    dropping = delete(answers).where(answers.c.scope.in_(scopes))
    freed: Counter[str] = Counter()
    for key_id, size in connection.execute(dropping.returning(answers.c.key_id, _WEIGHT)).all():
        freed[key_id] += size
    for key_id in sorted(freed):  # in one order everywhere, against deadlock
        add_usage(connection, key_id, Usage(answer_bytes=-freed[key_id]))
    return freed.total()
