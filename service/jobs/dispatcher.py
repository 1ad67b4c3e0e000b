"""One job's ids, handed to threads as they are nudged or found due.

huey's own consumer polls from every thread, sweeps once a minute at most, and needs fork.
"""

import logging
import threading
import time
from collections import Counter, deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from service.errors import Unavailable
from service.jobs.job import Job
from service.operations.service import Service

_log = logging.getLogger("gravline")

SWEEP_EVERY_S = 1


class Dispatcher:
    def __init__(self, service: Service, job: Job, run: Callable[[str], None], most: int) -> None:
        self._service, self._job, self._run, self._most = service, job, run, most
        self._changed = threading.Condition()
        self._running: Counter[str] = Counter()
        self._again: set[str] = set()  # nudged while running, perhaps too late to be noticed
        self._missed: deque[str] = deque()
        self._next_sweep = 0.0

    def dispatch(self, stopping: threading.Event) -> None:
        """Until told to stop, and the running work has ended."""
        while not stopping.is_set():
            with self._changed:
                self._changed.wait_for(lambda: self._running.total() < self._most)
            id = None if stopping.is_set() else self._next()
            with self._changed:
                if id is None:
                    self._changed.wait(self._job.poll_s)
                elif id in self._running and not self._job.heavy:
                    self._again.add(id)
                else:
                    self._running[id] += 1
                    threading.Thread(target=self._work, args=[id], daemon=True).start()
        with self._changed:
            self._changed.wait_for(lambda: not self._running)

    def _next(self) -> str | None:
        if time.monotonic() >= self._next_sweep:
            self._sweep()
        return (
            self._missed.popleft() if self._missed else self._service.queues.take(self._job.queue)
        )

    def _sweep(self) -> None:
        """Find the work that no nudge will bring: it was lost, or its time has only now come."""
        self._next_sweep = time.monotonic() + SWEEP_EVERY_S
        with self._logged("the sweep"):
            if due := list(self._job.due(self._service)):
                coming = set(self._service.queues.waiting(self._job.queue))
                if not self._job.heavy:
                    with self._changed:
                        coming.update(self._running)
                self._missed = deque(id for id in due if id not in coming)

    def _work(self, id: str) -> None:
        with self._logged(id):
            self._run(id)
        with self._changed:
            if id in self._again:
                self._again.remove(id)
                self._service.queues.nudge(self._job.queue, id)
            self._running -= Counter([id])
            self._changed.notify()

    @contextmanager
    def _logged(self, what: str) -> Iterator[None]:
        """The work stays due, so the next sweep tries it again."""
        try:
            yield
        except Unavailable as outage:
            _log.warning("%s: %s must wait: %s", self._job.queue, what, outage.__cause__ or outage)
        except Exception:
            _log.exception("%s: %s failed", self._job.queue, what)
