"""Long polls. Waiters hold a thread but no connection: one watcher reads for all of them."""

import threading
import time
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from contextvars import ContextVar
from typing import NamedTuple

from service.errors import Unavailable
from service.json_values import Json
from service.storage import changes
from service.storage.database import Database

_LOOK_EVERY_S = 0.2
_COME_BACK = {"retry_after_s": 2}

waiter: ContextVar[str | None] = ContextVar("waiter", default=None)
"""The id of the credential whose poll this thread is serving."""


class Poll(NamedTuple):
    """What a poll finds at one moment."""

    answer: Json
    news: bool
    seen: int  # the topic's change number
    due_in_s: float | None  # until something happens by the clock alone


class WaitingRoom:
    """A topic is the id of a log or of a key. Each has a change number that only rises."""

    def __init__(self, database: Database, seats: int) -> None:
        self._database = database
        self._seats, self.seated = seats, 0
        self._most_for_one = seats - seats // 4
        self._taken: Counter[str | None] = Counter()
        self._lock = threading.Lock()
        self._waiters: dict[str, dict[threading.Event, int]] = {}
        self._watching = False
        self._closed = threading.Event()

    @property
    def closed(self) -> bool:
        return self._closed.is_set()

    def poll(self, topic: str, read: Callable[[bool], Poll], seconds: int) -> Json:
        """Answer once there is news or time is up. `read` is told whether it has waited."""
        found, give_up = read(False), time.monotonic() + seconds
        if found.news or not seconds:
            return found.answer
        if not self._sit(who := waiter.get()):  # the other threads are kept for other work
            return found.answer | _COME_BACK
        try:
            while not found.news and (left := give_up - time.monotonic()) > 0:
                if found.due_in_s is not None:
                    left = min(left, max(found.due_in_s, 0.01))
                if not self._wait(topic, found.seen, left):
                    return found.answer | _COME_BACK
                found = read(True)
        finally:
            self._stand(who)
        return found.answer

    def _sit(self, who: str | None) -> bool:
        with self._lock:
            if self.seated >= self._seats or self._taken[who] >= self._most_for_one:
                return False
            self.seated += 1
            self._taken[who] += 1
            return True

    def _stand(self, who: str | None) -> None:
        with self._lock:
            self.seated -= 1
            self._taken[who] -= 1
            if not self._taken[who]:
                del self._taken[who]

    def _wait(self, topic: str, seen: int, seconds: float) -> bool:
        """Sleep until the topic's number passes `seen` or time is up. False once closed."""
        bell = threading.Event()
        with self._lock:
            if self._closed.is_set():
                return False
            self._waiters.setdefault(topic, {})[bell] = seen
            if not self._watching:
                self._watching = True
                threading.Thread(target=self._watch, name="watcher", daemon=True).start()
        bell.wait(seconds)
        with self._lock:
            del self._waiters[topic][bell]
            if not self._waiters[topic]:
                del self._waiters[topic]
        return not self._closed.is_set()

    def announce(self, topic: str, number: int) -> None:
        with self._lock:
            for bell, seen in self._waiters.get(topic, {}).items():
                if number > seen:
                    bell.set()

    def close(self) -> None:
        """Send every waiter home, so that a worker can stop promptly."""
        with self._lock:
            self._closed.set()
            for waiters in self._waiters.values():
                for bell in waiters:
                    bell.set()

    def _watch(self) -> None:
        """Notice what other workers and nodes have committed."""
        while not self._closed.wait(_LOOK_EVERY_S):
            with self._lock:
                topics = list(self._waiters)
                if not topics:
                    self._watching = False
                    return
            with suppress(Unavailable), self._database.read() as connection:
                for topic, number in changes.numbers(connection, topics):
                    self.announce(topic, number)
