"""Guests' keys: counting them, putting off their end, and deleting all that one stored."""

from collections.abc import Sequence

from sqlalchemy import delete, func, select, update

from service.storage import documents, leftovers, logs, tables
from service.storage.database import STEP_ROWS, Connection
from service.storage.pages import Record
from service.storage.tables import GOING, keys

_ADMITTING_LOCK = 0x67756573
_HIDDEN = tables.logs.c.status == tables.DELETED
_STAYING = keys.c.guest_until > GOING


def lock(connection: Connection) -> None:
    """Admit one at a time, so that two nodes cannot both give away the last place."""
    if connection.dialect.name == "postgresql":
        connection.execute(select(func.pg_advisory_xact_lock(_ADMITTING_LOCK)))


def census(connection: Connection, **matching: str) -> Record:
    """How many hold a place, and when the first of them expires."""
    statement = select(func.count(), func.min(keys.c.guest_until)).filter_by(**matching)
    return connection.execute(statement.where(_STAYING, keys.c.revoked_at.is_(None))).one()


def renew(connection: Connection, id: str, until: int) -> None:
    statement = update(keys).where(keys.c.id == id, _STAYING, keys.c.guest_until < until)
    connection.execute(statement.values(guest_until=until))


def expired(connection: Connection, now: int) -> Sequence[str]:
    statement = select(keys.c.id).where(keys.c.guest_until <= now).order_by(keys.c.guest_until)
    return connection.scalars(statement.limit(STEP_ROWS)).all()


def begin_deleting(connection: Connection, id: str, now: int) -> bool:
    """Stop the key for good. False if it has been used or kept since it was found expired."""
    statement = update(keys).where(keys.c.id == id, keys.c.guest_until <= now)
    return bool(connection.execute(statement.values(guest_until=GOING, revoked_at=now)).rowcount)


def delete_step(connection: Connection, id: str, now: int) -> bool:
    """Delete one step's worth of the key's data, and at last the key. False once it is gone."""
    ours = select(tables.logs.c.id).filter_by(key_id=id).limit(1)
    if log_id := connection.scalar(ours.where(_HIDDEN, tables.logs.c.deadline.is_not(None))):
        leftovers.sweep(connection, log_id, leftovers.ANY_TIME)
        return True
    if log_id := connection.scalar(ours.where(tables.KEPT)):
        if log := logs.find(connection, log_id, lock=True):
            logs.remove(connection, log, now)
        return True
    document = select(*tables.documents.c["kind", "id"]).filter_by(key_id=id).limit(1)
    if row := connection.execute(document).first():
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
    connection.execute(delete(keys).filter_by(id=id))
    return False
