"""How far behind the background work is."""

from typing import NamedTuple, get_args

from service.errors import Unavailable
from service.formats.times import SECOND
from service.operations.service import Service
from service.storage import due
from service.storage.queues import Queue


class Backlog(NamedTuple):
    """Both by queue."""

    nudges: dict[str, float]
    overdue_s: dict[str, float]


def backlog(service: Service) -> Backlog:
    """Empty while the database is down."""
    try:
        with service.database.read() as connection:
            waits = due.longest_waits(connection, service.now())
    except Unavailable:
        return Backlog({}, {})
    return Backlog(
        {queue: len(service.queues.waiting(queue)) for queue in get_args(Queue)},
        {queue: wait / SECOND for queue, wait in waits.items()},
    )
