"""Long polls. Waiters hold a thread but no connection: one watcher reads for all of them."""

import threading
import time
from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

from service.errors import Unavailable
from service.formats.times import SECOND
from service.json_values import Json
from service.operations.runtime import costs
from service.storage import changes
from service.storage.database import Database

LOOK_EVERY_S = 0.2
_HURRY_EVERY_S, HURRY_FOR_S = 0.005, 0.5
_ASK_AGAIN = {"retry_after_s": 2}


class Poll(NamedTuple):
    """What a poll finds at one moment."""

    answer: Json
    news: bool
    seen: int = 0  # the topic's change number
    deadline: int | None = None  # the next, at which to look again
    soon: bool = False  # another process is about to change it


class WaitingRoom:
    """A topic is the id of a log or of a key. Each has a change number that only rises."""

    def __init__(self, database: Database, most: int, now: Callable[[], int]) -> None:
        self._database, self._now = database, now
        self._most, self._most_for_one = most, most - most // 4
        self.callers: list[str] = []  # who is waiting, once for each poll
        self._lock = threading.Lock()
        self._waiters: dict[str, dict[threading.Event, int]] = {}
        self._watching = False
        self._hurried: dict[str, float] = {}  # topics to look at often, and until when
        self._hurry_asked = threading.Event()
        self.closed = threading.Event()

    def poll(
        self, topic: str, read: Callable[[], Poll], seconds: int, admit: Callable[[], object]
    ) -> Json:
        """Answer once there is news or time is up. After each wait, `admit` may refuse."""
        found, give_up = read(), time.monotonic() + seconds
        if found.news or not seconds:
            return found.answer
        who = costs.who().caller
        with self._lock:
            if len(self.callers) >= self._most or self.callers.count(who) >= self._most_for_one:
                return found.answer | _ASK_AGAIN  # polls must not take every thread
            self.callers.append(who)
        try:
            while not found.news and (left := give_up - time.monotonic()) > 0:
                if found.deadline is not None:
                    left = min(left, max((found.deadline - self._now()) / SECOND, 0.01))
                costs.release_slot()
                if not self._wait(topic, found, left):
                    return found.answer | _ASK_AGAIN
                admit()
                found = read()
        finally:
            with self._lock:
                self.callers.remove(who)
        return found.answer

    def _wait(self, topic: str, found: Poll, seconds: float) -> bool:
        """Sleep until the topic's number passes what was seen or time is up. False once closed."""
        wake = threading.Event()
        with self._lock:
            if self.closed.is_set():
                return False
            self._waiters.setdefault(topic, {})[wake] = found.seen
            if found.soon:
                self._hurried[topic] = time.monotonic() + HURRY_FOR_S
                self._hurry_asked.set()
            if not self._watching:
                self._watching = True
                threading.Thread(target=self._watch, name="watcher", daemon=True).start()
        wake.wait(seconds)
        with self._lock:
            del self._waiters[topic][wake]
            if not self._waiters[topic]:
                del self._waiters[topic]
                self._hurried.pop(topic, None)
        return not self.closed.is_set()

    def announce(self, topic: str, number: int) -> None:
        with self._lock:
            for wake, seen in self._waiters.get(topic, {}).items():
                if number > seen:
                    wake.set()

    def close(self) -> None:
        """Answer every poll now, so that a worker can stop promptly."""
        with self._lock:
            self.closed.set()
            for waiters in self._waiters.values():
                for wake in waiters:
                    wake.set()

    def _watch(self) -> None:
        """Notice what other workers and nodes have committed."""
        look_at_all = time.monotonic() + LOOK_EVERY_S
        while not self.closed.wait(_HURRY_EVERY_S):
            with self._lock:
                if not self._waiters:
                    self._watching = False
                    return
                now = time.monotonic()
                topics = [topic for topic, until in self._hurried.items() if until > now]
                if now >= look_at_all:
                    topics, look_at_all = list(self._waiters), now + LOOK_EVERY_S
                self._hurry_asked.clear()
            if not topics:
                self._hurry_asked.wait(look_at_all - now)
                continue
            with suppress(Unavailable), self._database.read() as connection:
                for topic, number in changes.numbers(connection, topics):
                    self.announce(topic, number)
