"""A worker: every job's dispatcher, in one process."""

import threading
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import partial

from service.jobs.dispatcher import Dispatcher
from service.jobs.job import Job
from service.jobs.processes import Processes
from service.operations.service import Service

STOP_S = 5
"""How long running work gets to end. What is cut off stays due."""


@contextmanager
def working(
    service: Service, jobs: Iterable[Job], processes: int, set_up: Callable[[], None]
) -> Iterator[None]:
    """With no `processes`, heavy work is left to other workers. Each of them calls `set_up`."""
    pool, stopping = Processes(service.settings, processes, set_up), threading.Event()
    threads = []
    for job in jobs:
        run = partial(pool.run, job) if job.heavy else partial(job.run, service)
        if most := processes if job.heavy else job.threads:
            dispatch = Dispatcher(service, job, run, most).dispatch
            threads.append(threading.Thread(target=dispatch, args=[stopping], daemon=True))
            threads[-1].start()
    try:
        yield
    finally:
        stopping.set()
        give_up = time.monotonic() + STOP_S
        for thread in threads:
            thread.join(max(give_up - time.monotonic(), 0))
        pool.close()
