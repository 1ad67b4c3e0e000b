"""huey's queues: in PostgreSQL, or in a file beside a SQLite database.

Our own tables say what is due. A task is only a nudge, so losing one loses no work.
"""

import logging
import threading
import time
from collections.abc import Callable, Mapping
from contextlib import suppress
from datetime import UTC, datetime
from typing import Any, Literal

import msgspec
from huey import Huey, crontab
from huey.consumer import Consumer
from huey.registry import Message
from huey.serializer import Serializer
from huey.storage import PostgresStorage, SqliteStorage

from service.errors import CannotStart
from service.formats.times import SECOND
from service.storage.database import Database

__all__ = ["LOOK_AHEAD", "Consumer", "Due", "Queue", "Queues"]

_log = logging.getLogger("gravline")

Queue = Literal["turns", "computer_games", "timeouts", "simulations", "guests"]
"""`turns` are the computer's against people. In `computer_games` it plays every side."""
Due = Mapping[str, int]
"""Ids, each with the time from which it has work to do."""

LOOK_AHEAD = 90 * SECOND
"""Work that is due later than this needs no nudge yet: a sweep comes every minute."""
_LOCKED_S = 1
_FAILED_PAUSE_S = 1
_TRIES_TO_OPEN = 5


class Queues:
    def __init__(self, database: Database, now: Callable[[], int]) -> None:
        self._database, self._now = database, now
        self._hueys: dict[Queue, _Huey] = {}
        self._opening = threading.Lock()

    def nudge(self, queue: Queue, id: str, at: int = 0) -> None:
        """Call it after the commit that made this work due. It never raises."""
        self.nudge_all(queue, {id: at})

    def nudge_all(self, queue: Queue, due: Due) -> None:
        """An id that is already queued keeps its one place."""
        now = self._now()
        if not (soon := {id: at for id, at in due.items() if at <= now + LOOK_AHEAD}):
            return
        try:
            huey = self._open(queue)
            queued = set(huey.storage.enqueued_items())
            for id, at in soon.items():
                task = huey.work.s(id)
                if at > now:
                    task.eta = datetime.fromtimestamp(at / SECOND, UTC).replace(tzinfo=None)
                    huey.add_schedule(task)
                elif huey.serialize_task(task) not in queued:
                    huey.enqueue(task)
        except Exception as error:
            _log.warning("The queue of %s failed, so its work starts late: %s", queue, error)

    def waiting(self, queue: Queue) -> list[str]:
        """In their order. A queue that fails reads as empty."""
        with suppress(Exception):
            return [id for task in self._open(queue).pending() for id in task.args]
        return []

    def consumer(
        self, queue: Queue, run: Callable[[str], None], sweep: Callable[[], None], **options: Any
    ) -> Consumer:
        """With huey's `options`. It sweeps as it starts, every minute, and after an outage."""
        for _ in range(_TRIES_TO_OPEN):  # workers that start together race to make huey's tables
            with suppress(Exception):
                self._open(queue)
        try:
            huey = self._open(queue)
        except Exception as error:
            remedy = f" If {self._file} is damaged, stop the service and delete it."
            remedy = remedy if self._database.is_sqlite else ""
            raise CannotStart(f"Cannot open the queue of {queue}: {error}.{remedy}") from None
        huey.on_work, huey.on_sweep = run, sweep
        consumer = Consumer if options.get("worker_type") == "process" else _Threads
        return consumer(huey, **options)

    def close(self) -> None:
        """A later use opens them again."""
        with self._opening:
            while self._hueys:
                self._hueys.popitem()[1].storage.close()

    @property
    def _file(self) -> str:
        return f"{self._database}.queue"

    def _open(self, queue: Queue) -> "_Huey":
        with self._opening:
            if queue not in self._hueys:
                if self._database.is_sqlite:
                    huey = _Huey(queue, SqliteStorage, filename=self._file, timeout=_LOCKED_S)
                    huey.storage.sql("PRAGMA synchronous = NORMAL")  # a nudge may be lost
                else:  # blocking would LISTEN, which does not work through PgBouncer
                    huey = _Huey(queue, PostgresStorage, connection=self._connect, blocking=False)
                self._hueys[queue] = huey
            return self._hueys[queue]

    def _connect(self) -> Any:
        """huey keeps its connection, so it leaves the pool, with the pool's settings."""
        pooled = self._database.engine.raw_connection()
        connection = pooled.driver_connection
        pooled.detach()
        return connection


class _Huey(Huey):  # type: ignore[misc]
    """One queue with its two tasks. An outage is logged once, not at every poll."""

    on_work: Callable[[str], None]
    on_sweep: Callable[[], None]

    def __init__(self, queue: Queue, storage: type, **options: Any) -> None:
        name = f"gravline.{queue}"
        super().__init__(name, results=False, serializer=_Json(), storage_class=storage, **options)
        self.work = self.task(name="work")(lambda id: self.on_work(id))
        self.periodic_task(crontab(), name="sweep")(lambda: self.on_sweep())
        self._failing = False

    def dequeue(self) -> Any:
        try:
            return super().dequeue()
        except Exception as error:
            self._wait_out(error)
            return None

    def read_schedule(self, timestamp: datetime | None = None) -> Any:
        try:
            tasks = super().read_schedule(timestamp)
        except Exception as error:
            self._wait_out(error)
            return []
        if self._failing:  # this read also writes, so nudges can be stored again
            self._failing = False
            self.on_sweep()
        return tasks

    def _wait_out(self, error: Exception) -> None:
        if not self._failing:
            _log.warning("Cannot read the queue %s: %s", self.name, error)
        self._failing = True
        time.sleep(_FAILED_PAUSE_S)


class _Json(Serializer):  # type: ignore[misc]
    """Unlike a pickle, it cannot run code, and two nudges for one id are the same bytes."""

    def serialize(self, message: Message) -> bytes:
        return msgspec.json.encode([message.name.rpartition(".")[2], message.args])

    def deserialize(self, data: bytes) -> Message:
        name, args = msgspec.json.decode(data, type=tuple[str, tuple[str, ...]])
        return Message(name=f"{__name__}.{name}", args=args)


class _Threads(Consumer):  # type: ignore[misc]
    def _set_signal_handlers(self) -> None:
        """Several consumers share a process, which stops them all itself."""
