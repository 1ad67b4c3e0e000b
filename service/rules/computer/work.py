"""The work of one decision. It is counted and never timed, so that a seeded game repeats.

Work is counted in ticks of about a microsecond, as if nothing were kept from earlier decisions.
Otherwise the choice would depend on the worker, and its price would tell a side what its enemy
had been thinking of.
"""

from collections.abc import Callable, Hashable
from typing import Any, TypeVar

T = TypeVar("T")

POINT = 3000
"""In ticks."""
MOST_WORK = 500
"""The points that one decision takes at most: a step that has begun is finished, but each step
has a bound of its own."""


class Work:
    def __init__(self) -> None:
        self.ticks = 0
        self._found: dict[Hashable, Any] = {}

    @property
    def points(self) -> int:
        return 1 + self.ticks // POINT

    def add(self, ticks: int) -> None:
        self.ticks += ticks

    def count_once(self, key: Hashable, ticks: int) -> None:
        if key not in self._found:
            self.ticks += ticks
            self._found[key] = None

    def once(self, key: Hashable, ticks: int, find: Callable[[], T]) -> T:
        """What `find` gives. It is called and counted once in the decision for each `key`."""
        if key not in self._found:
            self.ticks += ticks
            self._found[key] = find()
        found: T = self._found[key]
        return found
