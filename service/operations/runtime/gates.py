"""A worker has hundreds of threads, for long polls. Only a few may do heavy work at once."""

import math
import sys
import threading
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import NamedTuple

from service.errors import Unavailable

QUEUE = 256
LARGE_BYTES = 64 * 1024
_COSTLY_AT_ONCE = 2
_BYTES_AT_ONCE = 64 * 2**20
TIMEOUT_S = 20
_THINKING_AT_ONCE = 2
_SHARED_S = 2  # a worker counts as shared for this long after a change of caller
# After each read of a socket or the database, a request waits this long for a busy thread to
# give the interpreter back. A short interval slows all work, so it is used only beside heavy work.
_BUSY_SWITCH_S, _USUAL_SWITCH_S = 0.00005, sys.getswitchinterval()

_Holder = tuple[str, str]  # a caller, and the subject of its share


class Who(NamedTuple):
    """Waiting callers are served in rotation, and so are the credentials of one caller."""

    caller: str  # a key with all its tokens, or an address
    credential: str


@dataclass(eq=False)
class _Waiter:
    gate: "Gate"
    who: Who
    holder: _Holder
    amount: int
    admitted: bool = False
    answered: threading.Event = field(default_factory=threading.Event)


class Gates:
    """Enter them in this order. Only `bytes` is held while a client is slow to send or read."""

    def __init__(self) -> None:
        self.lock = threading.Lock()
        self.queue: list[_Waiter] = []
        self.bytes = Gate(self, _BYTES_AT_ONCE, share=_BYTES_AT_ONCE // 2)
        self.log = Gate(self, math.inf)  # one command at a time for each caller and log
        # A request is in at most one of these four.
        self.light = Gate(self, math.inf)
        self.costly = Gate(self, _COSTLY_AT_ONCE)
        self.bulky = Gate(self, 1)
        self.thinking = Gate(self, _THINKING_AT_ONCE)
        self._last_caller: str | None = None
        self._shared_until = 0.0

    def greet(self, caller: str) -> None:
        """Note who is calling. Light work gives way only while several callers are about."""
        if caller != self._last_caller:
            with self.lock:
                self._last_caller, self._shared_until = caller, time.monotonic() + _SHARED_S
                self.set_pace()

    def set_pace(self) -> None:
        shared = time.monotonic() < self._shared_until
        heavy = self.costly.held or self.bulky.held or self.thinking.held
        busy = heavy or (shared and self.light.held)
        sys.setswitchinterval(_BUSY_SWITCH_S if busy else _USUAL_SWITCH_S)

    def join(self, waiter: _Waiter) -> None:
        """If the queue is full, refuse the latest request of the caller with most in it."""
        self.queue.append(waiter)
        if len(self.queue) > QUEUE:
            callers = Counter(each.who.caller for each in self.queue)
            credentials = Counter(each.who for each in self.queue)
            last = max(
                reversed(self.queue),
                key=lambda each: (callers[each.who.caller], credentials[each.who]),
            )
            self.queue.remove(last)
            last.answered.set()


class Gate:
    """A semaphore with weights, of whose `room` one caller gets at most its `share`.

    A request of any size is admitted if the gate and the caller's share each have some room.
    """

    def __init__(self, gates: Gates, room: float, share: int = 1) -> None:
        self._gates, self._room, self._share = gates, room, share
        self.held: dict[_Holder, int] = {}

    @contextmanager
    def holding(
        self, who: Who, amount: int = 1, *, about: str = "", wait: bool = True
    ) -> Iterator[None]:
        """With `about`, such as a log's id, the caller has a separate share for each value."""
        holder, waiter = (who.caller, about), None
        with self._gates.lock:
            if not wait or self._fits(holder, amount):
                self._add(holder, amount)
            else:
                self._gates.join(waiter := _Waiter(self, who, holder, amount))
        if waiter:
            self._wait(waiter)
        try:
            yield
        finally:
            with self._gates.lock:
                self._add(holder, -amount)
                self._admit_after(who)

    def _fits(self, holder: _Holder, amount: int) -> bool:
        # For a request that fits in one share, nobody counts as holding more than a share.
        counted = self._share if amount <= self._share else math.inf
        used = sum(min(held, counted) for held in self.held.values())
        return used < self._room and self.held.get(holder, 0) < self._share

    def _add(self, holder: _Holder, amount: int) -> None:
        if held := self.held.pop(holder, 0) + amount:
            self.held[holder] = held
        self._gates.set_pace()

    def _wait(self, waiter: _Waiter) -> None:
        waiter.answered.wait(TIMEOUT_S)
        with self._gates.lock:
            if waiter.admitted:
                return
            if waiter in self._gates.queue:
                self._gates.queue.remove(waiter)
        detail = "The service is busy with other large requests. Send this one again."
        raise Unavailable(detail, code="busy", retry_after_s=2)

    def _admit_after(self, served: Who) -> None:
        """Whoever has just been served goes to the back."""

        def place(each: _Waiter) -> int:
            return each.gate is self and (each.who.caller == served.caller) + (each.who == served)

        queue = self._gates.queue
        queue.sort(key=place)
        for waiter in [each for each in queue if each.gate is self]:
            if self._fits(waiter.holder, waiter.amount):
                self._add(waiter.holder, waiter.amount)
                queue.remove(waiter)
                waiter.admitted = True
                waiter.answered.set()
