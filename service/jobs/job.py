"""What a kind of background work declares."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from service.operations.service import Service
from service.storage.queues import Queue


@dataclass(frozen=True)
class Job:
    queue: Queue
    run: Callable[[Service, str], None]
    """Does a short piece of one id's work, and nudges if more is left. Safe to run twice."""
    due: Callable[[Service], Iterable[str]]
    """The ids with work that can be done now, by our tables. Asked every second."""
    threads: int = 1
    """How many ids a worker runs at once. It gives an id to one thread at a time."""
    heavy: bool = False
    """Run in the low-priority processes instead, where several may have the same id."""
    poll_s: float = 0.1
    """How often an idle worker looks for a nudge."""
