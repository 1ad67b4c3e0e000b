"""A worker: a huey consumer for each job, with threads or, for a heavy job, processes."""

import asyncio
import logging
import multiprocessing
import os
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import partial
from typing import Any

from service.errors import Unavailable
from service.formats.times import SECOND
from service.jobs.kinds import Job
from service.operations.service import Service
from service.storage.queues import Consumer

_log = logging.getLogger("gravline")

STOP_S = 5
"""How long running work gets to end. What is cut off stays due."""
_RETRY_S = 2
_NICENESS = 10  # at 19, a busy machine could keep one waiting while it holds the database's lock


@contextmanager
def working(service: Service, jobs: Sequence[Job], processes: int) -> Iterator[Callable[[], bool]]:
    """Yields a test of its health. With no `processes`, heavy work is left to other workers."""
    forked = [job for job in jobs if job.heavy and processes and hasattr(os, "fork")]
    threaded = [job for job in jobs if job not in forked and (processes or not job.heavy)]
    service.queues.close()  # no connection or thread may exist at a fork
    service.database.close()
    children = [
        multiprocessing.get_context("fork").Process(
            target=_apart, args=(service, job, processes, os.getpid())
        )
        for job in forked
    ]
    consumers: list[Consumer] = []
    try:
        for child in children:
            child.start()
        for job in threaded:
            (consumer := _Tasks(service, job).consumer(workers=job.threads)).start()
            consumers.append(consumer)
        yield lambda: all(child.is_alive() for child in children)
    finally:
        give_up = time.monotonic() + STOP_S
        for child in children:
            child.terminate()
        for consumer in consumers:
            consumer.stop_flag.set()
        for consumer in consumers:
            consumer.shutdown_timeout = max(give_up - time.monotonic(), 0)
            consumer.stop(graceful=True)
        for child in children:
            child.join(max(give_up - time.monotonic(), 0))
            child.kill()


@contextmanager
def delivering(service: Service) -> Iterator[None]:
    """Webhooks are no `Job`: their courier needs one thread, and no queue."""
    stopping = threading.Event()

    async def deliver() -> None:
        if service.settings.webhooks != "off":
            # Imported here, so that only a worker loads aiohttp.
            from service.operations.webhooks.courier import Courier

            await Courier(service).run(stopping.is_set)

    thread = threading.Thread(target=asyncio.run, args=[deliver()], daemon=True)
    thread.start()
    try:
        yield
    finally:
        stopping.set()
        thread.join(STOP_S)


def _apart(service: Service, job: Job, processes: int, parent: int) -> None:
    """huey forks again whenever a process dies, which is not safe beside busy threads."""
    with suppress(KeyboardInterrupt):  # stopped while it starts
        os.nice(_NICENESS)
        _end_with(parent)
        os.register_at_fork(after_in_child=partial(_end_with, os.getpid()))
        options = {"worker_type": "process", "graceful_signal": "TERM", "health_check_interval": 1}
        _Tasks(service, job).consumer(workers=processes, **options).run()


def _end_with(parent: int) -> None:
    def watch() -> None:
        while os.getppid() == parent:
            time.sleep(0.2)
        os._exit(1)

    threading.Thread(target=watch, daemon=True).start()


class _Tasks:
    def __init__(self, service: Service, job: Job) -> None:
        self._service, self._job = service, job
        self._lock = threading.Lock()
        self._running: dict[str, bool] = {}  # whether each id was nudged again meanwhile

    def consumer(self, **options: Any) -> Consumer:
        job = self._job
        options |= {"initial_delay": job.poll_s / 10, "max_delay": job.poll_s}
        return self._service.queues.consumer(job.queue, self._run, self._sweep, **options)

    def _sweep(self) -> None:
        """Find the work whose nudge was lost, or whose time is only now drawing near."""
        with self._logged("the sweep"):
            self._service.queues.nudge_all(self._job.queue, self._job.due(self._service))

    def _run(self, id: str) -> None:
        with self._lock:
            busy = self._running[id] = id in self._running
        if busy:
            return
        try:
            with self._logged(id, retry=True):
                self._job.run(self._service, id)
        finally:
            with self._lock:
                again = self._running.pop(id)
        if again:
            self._service.queues.nudge(self._job.queue, id)

    @contextmanager
    def _logged(self, what: str, retry: bool = False) -> Iterator[None]:
        """The work stays due, so the next sweep tries it again."""
        try:
            yield
        except Unavailable as outage:
            _log.warning("%s: %s must wait: %s", self._job.queue, what, outage.__cause__ or outage)
            if retry:
                at = self._service.now() + _RETRY_S * SECOND
                self._service.queues.nudge(self._job.queue, what, at)
        except Exception:
            _log.exception("%s: %s failed", self._job.queue, what)
