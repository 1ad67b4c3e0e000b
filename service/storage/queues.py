"""Queues of ids for the worker, kept by huey: in PostgreSQL, or in a file beside a SQLite database.

Our own tables say what is due. A queue only says so sooner, so losing it loses no work.
"""

import logging
import threading
from collections.abc import Callable
from typing import Any, Literal, TypeVar

import msgspec
from huey.storage import PostgresStorage, SqliteStorage

from service.storage.database import Database

_log = logging.getLogger("gravline")

T = TypeVar("T")
Queue = Literal["turns", "computer_games", "timeouts", "simulations", "guests"]
"""`turns` are the computer's against people. In `computer_games` it plays every side."""

_LOCKED_S = 1


class Queues:
    """No method raises: a queue that fails is logged, and reads as empty."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._storages: dict[Queue, Any] = {}
        self._opening = threading.Lock()
        self._failing: set[Queue] = set()

    def nudge(self, queue: Queue, id: str) -> None:
        """Call it after the commit that made this work due."""
        self._use(queue, lambda storage: storage.enqueue(msgspec.json.encode(id)), None)

    def take(self, queue: Queue) -> str | None:
        return self._use(queue, lambda storage: (item := storage.dequeue()) and _id(item), None)

    def waiting(self, queue: Queue) -> list[str]:
        return self._use(queue, lambda storage: [*map(_id, storage.enqueued_items())], [])

    def size(self, queue: Queue) -> int:
        return self._use(queue, lambda storage: int(storage.queue_size()), 0)

    def close(self) -> None:
        with self._opening:
            while self._storages:
                self._storages.popitem()[1].close()

    def _use(self, queue: Queue, action: Callable[[Any], T], otherwise: T) -> T:
        try:
            with self._opening:
                if queue not in self._storages:
                    self._storages[queue] = self._open(queue)
                storage = self._storages[queue]
            result = action(storage)
        except Exception as error:
            self._storages.pop(queue, None)
            if queue not in self._failing:
                self._failing.add(queue)
                _log.warning("The queue of %s failed, so its work starts late: %s", queue, error)
            return otherwise
        self._failing.discard(queue)
        return result

    def _open(self, queue: Queue) -> Any:
        if self._database.is_sqlite:
            storage = SqliteStorage(queue, f"{self._database}.queue", timeout=_LOCKED_S)
            storage.sql("PRAGMA synchronous = NORMAL")  # a nudge need not survive power loss
            return storage
        # Not blocking, which would LISTEN: that does not work through PgBouncer.
        return PostgresStorage(queue, connection=self._connect, blocking=False)

    def _connect(self) -> Any:
        """huey keeps its connection, so it leaves the pool, with the pool's settings."""
        pooled = self._database.engine.raw_connection()
        connection = pooled.driver_connection
        pooled.detach()
        return connection


def _id(item: bytes) -> str:
    return msgspec.json.decode(item, type=str)
