"""Low-priority processes for heavy work. They start when first needed."""

import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable
from concurrent.futures.process import BrokenProcessPool, ProcessPoolExecutor
from functools import cache

from service.jobs.job import Job
from service.operations.service import Service
from service.settings import Settings

_NICENESS = 10  # at 19, a busy machine could keep one waiting while it holds the database's lock


class Processes:
    def __init__(self, settings: Settings, most: int, set_up: Callable[[], None]) -> None:
        self._settings, self._most, self._set_up = settings, most, set_up
        self._lock = threading.Lock()
        self._pool: ProcessPoolExecutor | None = None

    def run(self, job: Job, id: str) -> None:
        with self._lock:
            pool = self._pool = self._pool or ProcessPoolExecutor(
                self._most, multiprocessing.get_context("spawn"), _begin, (self._set_up,)
            )
        try:
            pool.submit(_run, self._settings, job.run, id).result()
        except BrokenProcessPool:  # one was killed, and the pool has ended the others
            with self._lock:
                if self._pool is pool:
                    self._pool = None
            raise

    def close(self) -> None:
        for process in multiprocessing.active_children():
            process.terminate()
        if self._pool:
            self._pool.shutdown()


def _begin(set_up: Callable[[], None]) -> None:
    if sys.platform != "win32":
        os.nice(_NICENESS)
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C reaches the worker too, which stops us
    threading.Thread(target=_end_with_the_worker, daemon=True).start()
    set_up()


def _end_with_the_worker() -> None:
    if worker := multiprocessing.parent_process():
        worker.join()
        os._exit(1)


_service = cache(Service)


def _run(settings: Settings, run: Callable[[Service, str], None], id: str) -> None:
    run(_service(settings), id)
