"""Commands and events that no one can see: those of a deleted log, or of an import under way.

Their log's row has the status `deleted`, and its `deadline` says when they may be swept away.
An import's row has the change number 0, so that no feed of changes tells of it.
"""

from collections.abc import Sequence

from sqlalchemy import Column, delete, func, insert, select, tuple_, update

from service.storage.database import STEP_BYTES, STEP_ROWS, Connection
from service.storage.logs import Log, hidden, row_of
from service.storage.tables import DELETED, commands, events, keys, logs, moments
from service.storage.usage import ROW_BYTES

_HIDDEN = logs.c.status == DELETED
ANY_TIME = 2**62  # later than every deadline
_SWEEPING = 0  # a deadline that has passed by every node's clock


def reserve(connection: Connection, log: Log, until: int) -> None:
    """A hidden row for a new log, so that its commands and events can be stored ahead of it."""
    connection.execute(insert(logs), row_of(log) | hidden(log) | {"change": 0, "deadline": until})


def renew(connection: Connection, id: str, until: int) -> bool:
    """Put the deadline off, and lock the row. False if a sweep has begun."""
    statement = update(logs).where(logs.c.id == id, _HIDDEN, logs.c.deadline != _SWEEPING)
    return bool(connection.execute(statement.values(deadline=until)).rowcount)


def due(connection: Connection, now: int) -> Sequence[str]:
    by_index = logs.c.key_id.in_(select(keys.c.id))
    statement = select(logs.c.id).where(by_index, logs.c.deadline <= now, _HIDDEN)
    return connection.scalars(statement).all()


def sweep(connection: Connection, id: str, due_by: int) -> bool:
    """Delete one step's worth, if the log is hidden and due. False once no more is to be done."""
    this = logs.c.id == id
    claim = update(logs).where(this, _HIDDEN, logs.c.deadline <= due_by)
    if not connection.execute(claim.values(deadline=_SWEEPING)).rowcount:
        return False
    for body in events.c.body, commands.c.entry, moments.c.state:
        if not remove_some(connection, body, log_id=id)[1]:
            return True
    connection.execute(delete(logs).where(this, logs.c.change == 0))
    connection.execute(update(logs).where(this).values(deadline=None))
    return False


def remove_some(connection: Connection, body: Column[bytes], **matching: str) -> tuple[int, bool]:
    """Delete one step's worth of rows, in order. Their weight, and whether they were the last."""
    order = [column for column in body.table.primary_key if column.name not in matching]
    sizes = select(func.length(body) + ROW_BYTES, *order).filter_by(**matching).order_by(*order)
    ours, freed = delete(body.table).filter_by(**matching), 0
    for count, (weight, *key) in enumerate(connection.execute(sizes.limit(STEP_ROWS + 1)).all()):
        if count == STEP_ROWS or freed >= STEP_BYTES:
            connection.execute(ours.where(tuple_(*order) < tuple(key)))
            return freed, False
        freed += weight
    connection.execute(ours)
    return freed, True
