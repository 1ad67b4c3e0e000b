"""Every kind of background work. Each has its own queue, so that none holds up another."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from service.operations.accounts import guests
from service.operations.play import computer_turns, timeouts
from service.operations.service import Service
from service.operations.simulations import batches
from service.storage.queues import Due, Queue


@dataclass(frozen=True)
class Job:
    queue: Queue
    run: Callable[[Service, str], None]
    """Does a short piece of one id's work, and nudges if more is left. Safe to run twice."""
    due: Callable[[Service], Due]
    """What our tables say is due now or soon. A sweep asks every minute."""
    threads: int = 1
    """How many ids a worker runs at once. It gives an id to one thread at a time."""
    heavy: bool = False
    """Run in the low-priority processes instead, where several may have the same id."""
    poll_s: float = 0.1
    """How often an idle thread looks for a nudge."""


def _computer(queue: Queue, threads: int, poll_s: float) -> Job:
    play, due = partial(computer_turns.play, queue=queue), partial(computer_turns.due, queue=queue)
    return Job(queue, play, due, threads, poll_s=poll_s)


JOBS = (
    _computer("turns", threads=4, poll_s=0.03),
    _computer("computer_games", threads=1, poll_s=0.1),
    Job("timeouts", timeouts.fire, timeouts.due),
    Job("simulations", batches.play, batches.due, heavy=True),
    Job("guests", guests.delete, lambda service: dict.fromkeys(guests.due(service), 0), poll_s=1),
)


def run_due(service: Service) -> None:
    """Work in this thread until nothing is due, as a test does. A job's fault is raised."""
    while due := [
        (job, id) for job in JOBS for id, at in job.due(service).items() if at <= service.now()
    ]:
        for job, id in due:
            job.run(service, id)
