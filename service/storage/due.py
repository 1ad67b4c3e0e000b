"""The logs that wait for the worker, those that have waited longest first."""

from sqlalchemy import ColumnElement, func, select, update

from service.storage.database import Connection
from service.storage.logs import Log
from service.storage.queues import Queue
from service.storage.tables import KEPT, keys, logs

_MOST = 1000
_KEY_IS_LIVE = (
    select(keys.c.revoked_at).where(keys.c.id == logs.c.key_id).scalar_subquery().is_(None)
)


def timeouts(connection: Connection, now: int) -> list[str]:
    statement = select(logs.c.id).where(logs.c.deadline <= now, KEPT).order_by(logs.c.deadline)
    return list(connection.scalars(statement.limit(_MOST)))


def computer_turns(connection: Connection, queue: Queue, now: int) -> list[str]:
    statement = select(logs.c.id).where(_computer_is_due(queue, now)).order_by(logs.c.computer_at)
    return list(connection.scalars(statement.limit(_MOST)))


def longest_waits(connection: Connection, now: int) -> dict[str, int]:
    """By queue, how long its oldest work has been due."""
    oldest = {"timeouts": select(func.min(logs.c.deadline)).where(logs.c.deadline <= now, KEPT)}
    for queue in "turns", "computer_games":
        oldest[queue] = select(func.min(logs.c.computer_at)).where(_computer_is_due(queue, now))
    return {queue: now - (connection.scalar(since) or now) for queue, since in oldest.items()}


def put_off_computer(connection: Connection, log: Log, until: int | None) -> None:
    """Unless the log has changed. With None, it waits until the log does."""
    values = {"computer_at": until} | ({} if until else {"computer_queue": None})
    connection.execute(update(logs).filter_by(id=log.id, change=log.change).values(values))


def _computer_is_due(queue: str, now: int) -> ColumnElement[bool]:
    return (logs.c.computer_queue == queue) & (logs.c.computer_at <= now) & _KEY_IS_LIVE
