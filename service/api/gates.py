"""A worker has hundreds of threads, for long polls. Only a few may be using much memory."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

from service.errors import Unavailable

COSTLY_FROM = 5  # points of the rate limit
WHOLE_LOG_FROM = 20  # exports and their imports
LARGE_BYTES = 64 * 1024
QUEUE = 64
_COSTLY_AT_ONCE = 2
_BYTES_AT_ONCE = 64 * 2**20
_TIMEOUT_S = 20


class Gate:
    """A semaphore with weights. It admits while any `room` is left, so no request is too large."""

    def __init__(self, room: int, queue: threading.Semaphore) -> None:
        self._room, self._queue = room, queue
        self._changed = threading.Condition()

    @contextmanager
    def holding(self, amount: int = 1, *, wait: bool = True) -> Iterator[None]:
        with self._changed:
            if wait and self._room <= 0 and not self._wait():
                detail = "The service is busy with other large requests. Send this one again."
                raise Unavailable(detail, code="busy", retry_after_s=2)
            self._room -= amount
        try:
            yield
        finally:
            with self._changed:
                self._room += amount
                self._changed.notify_all()

    def _wait(self) -> bool:
        if not self._queue.acquire(blocking=False):  # the other threads are kept for light work
            return False
        try:
            return self._changed.wait_for(lambda: self._room > 0, _TIMEOUT_S)
        finally:
            self._queue.release()


class Gates:
    """Enter them in this order. Only `bytes` is held while a client is slow to send or read."""

    def __init__(self) -> None:
        queue = threading.Semaphore(QUEUE)
        self.bytes = Gate(_BYTES_AT_ONCE, queue)
        self.whole_logs = Gate(1, queue)
        self.work = Gate(_COSTLY_AT_ONCE, queue)
