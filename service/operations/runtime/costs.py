"""Charging by the size of the work. A point is a few milliseconds of a worker's time."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from contextvars import ContextVar
from enum import IntEnum

from service import limits
from service.errors import TooFast
from service.operations.runtime.gates import Gate, Gates, Who
from service.operations.runtime.rates import Bucket, Rates

COSTLY_FROM = 5  # points
_NOBODY = Who("", "")

_current: ContextVar["Meter | None"] = ContextVar("meter", default=None)


class Slot(IntEnum):
    NONE = 0
    LIGHT = 1  # one for each caller
    COSTLY = 2  # two in a worker
    BULKY = 3  # one in a worker
    THINKING = 4  # two in a worker, for the computer


def charge(points: int, *, bulky: bool = False) -> None:
    """Pay for work that is about to be done, on top of what the request has paid so far.

    It may refuse with a 429 or a 503, and may wait for a slot. So call it before changing
    anything, and never with a database connection in hand. `bulky` work holds over 2 MB of a log.
    Outside a request it does nothing.
    """
    if (points or bulky) and (meter := _current.get()):
        meter.pay(points)
        meter.take_slot(Slot.BULKY if bulky else Slot.NONE)


def take_slot() -> None:
    """For work whose price would tell a secret. A caller does one such piece at a time."""
    if meter := _current.get():
        meter.take_slot(Slot.LIGHT)


def owe(points: int) -> None:
    """Pay for work whose size is known only once it is done. It never refuses."""
    if meter := _current.get():
        with suppress(TooFast):
            meter.pay(points)


@contextmanager
def thinking() -> Iterator[None]:
    """The computer thinks in slots of its own, so that it keeps nobody from other costly work."""
    if meter := _current.get():
        meter.take_slot(Slot.THINKING)
    try:
        yield
    finally:
        release_slot()


def release_slot() -> None:
    """Before waiting for something else. A later charge takes a new slot."""
    if meter := _current.get():
        meter.release_slot()


def who() -> Who:
    """Whose request this thread is serving."""
    return meter.who if (meter := _current.get()) else _NOBODY


class Meter:
    """What one request has paid, and what it holds. It is its thread's until it is closed."""

    def __init__(self, rates: Rates, gates: Gates, who: Who, bucket: Bucket) -> None:
        self._rates, self._gates, self.who, self._bucket = rates, gates, who, bucket
        self._paid = 0
        self._body: ExitStack | None = None
        self._held: ExitStack | None = None
        self._slot = Slot.NONE
        _current.set(self)
        gates.greet(who.caller)

    def pay(self, points: int) -> None:
        self._rates.spend_for(self._bucket, self.who, points, self._paid)
        self._paid += points

    def make_room(self, body_bytes: int) -> None:
        self._body = _entered(self._gates.bytes, self.who, body_bytes)

    def take_slot(self, least: Slot = Slot.NONE) -> None:
        """Wait for a slot, if the request has come to need a greater one than it holds."""
        slot = max(least, Slot.COSTLY) if self._paid >= COSTLY_FROM else least
        if slot > self._slot:
            self.release_slot()
            gates = self._gates
            if slot is Slot.BULKY and not self._body:  # until earlier huge transfers are over
                _entered(gates.bytes, self.who, limits.EXPORT_BYTES).close()
            gate = (gates.light, gates.costly, gates.bulky, gates.thinking)[slot - Slot.LIGHT]
            self._held, self._slot = _entered(gate, self.who), slot

    def release_slot(self) -> None:
        if self._held:
            self._held.close()
        self._held, self._slot = None, Slot.NONE

    def close(self) -> None:
        _current.set(None)
        self.release_slot()
        if self._body:
            self._body.close()


def _entered(gate: Gate, who: Who, amount: int = 1) -> ExitStack:
    held = ExitStack()
    held.enter_context(gate.holding(who, amount))
    return held
