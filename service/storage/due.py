"""The logs that wait for the worker, those that have waited longest first."""

from sqlalchemy import select

from service.storage.database import Connection
from service.storage.tables import KEPT, logs

_MOST = 1000


def timeouts(connection: Connection, now: int) -> list[str]:
    statement = select(logs.c.id).where(logs.c.deadline <= now, KEPT).order_by(logs.c.deadline)
    return list(connection.scalars(statement.limit(_MOST)))
