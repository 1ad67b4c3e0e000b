"""The logs that wait for the worker."""

from sqlalchemy import ColumnElement, func, select

from service.storage.database import Connection
from service.storage.logs import Log
from service.storage.queues import Due, Queue
from service.storage.rows import Rows
from service.storage.tables import KEPT, LIVE, keys, logs

CALLER = func.coalesce(keys.c.guest_address, keys.c.id)
"""Who has one place in a queue: a key, or all the guests from one address."""


def caller_of(connection: Connection, key_id: str) -> str:
    return connection.scalar(select(CALLER).where(keys.c.id == key_id)) or key_id


def timeouts(connection: Connection, by: int) -> Due:
    statement = select(logs.c.id, logs.c.deadline).where(logs.c.deadline <= by, KEPT)
    return dict(connection.execute(statement.order_by(logs.c.deadline)).all())


def computer_turns(connection: Connection, queue: Queue) -> Due:
    """By caller, the one that has waited longest first."""
    since = func.min(logs.c.computer_at)
    statement = select(CALLER, since).where(_waits_in(queue)).group_by(CALLER).order_by(since)
    return dict(connection.execute(statement).all())


def next_games(connection: Connection, queue: Queue, caller: str) -> Due:
    """The caller's two games that have waited longest for the computer."""
    statement = select(logs.c.id, logs.c.computer_at).where(_waits_in(queue), CALLER.in_([caller]))
    return dict(connection.execute(statement.order_by(logs.c.computer_at).limit(2)).all())


def longest_waits(connection: Connection, now: int) -> dict[str, int]:
    """By queue, how long its oldest work has been due."""
    oldest = {"timeouts": select(func.min(logs.c.deadline)).where(logs.c.deadline <= now, KEPT)}
    for queue in "turns", "computer_games":
        oldest[queue] = select(func.min(logs.c.computer_at)).where(_waits_in(queue))
    return {
        queue: max(now - (connection.scalar(since) or now), 0) for queue, since in oldest.items()
    }


def put_off_computer(connection: Connection, log: Log, until: int | None) -> None:
    """Unless the log has changed. With None, it waits until the log does."""
    values = {"computer_at": until} | ({} if until else {"computer_queue": None})
    Rows(connection, logs, id=log.id, change=log.change).change(**values)


def _waits_in(queue: str) -> ColumnElement[bool]:
    return (logs.c.computer_queue == queue) & (keys.c.id == logs.c.key_id) & LIVE
