"""Commands and events that no one can see: those of a deleted log, or of an import under way.

Their log's row has the status `deleted`, and its `deadline` says when they may be swept away.
An import's row has the change number 0, so that no feed of changes tells of it.
"""

from collections.abc import Sequence

from sqlalchemy import delete, func, insert, select, tuple_, update

from service.storage.database import STEP_BYTES, STEP_ROWS, Connection
from service.storage.logs import Log, hidden, row_of
from service.storage.tables import DELETED, commands, events, keys, logs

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
    for table, body in (events, events.c.body), (commands, commands.c.entry):
        ours, (_, *order) = table.c.log_id == id, table.primary_key
        statement = select(func.length(body), *order).where(ours).order_by(*order)
        size = 0
        for count, (length, *last) in enumerate(
            connection.execute(statement.limit(STEP_ROWS)).all(), 1
        ):
            if (size := size + length) >= STEP_BYTES or count == STEP_ROWS:
                connection.execute(delete(table).where(ours, tuple_(*order) <= tuple(last)))
                return True
        connection.execute(delete(table).where(ours))
    connection.execute(delete(logs).where(this, logs.c.change == 0))
    connection.execute(update(logs).where(this).values(deadline=None))
    return False
