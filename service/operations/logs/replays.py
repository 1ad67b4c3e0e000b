"""A game as it was. Its outcomes are applied again, from the nearest moment that was kept.

Play keeps a moment now and then. An imported game, or an older release's, gets its moments when
it is first replayed.
"""

from bisect import bisect_left
from collections import deque
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from typing import Any, NamedTuple

import msgspec
from msgspec import Struct

from service.errors import Invalid, NotFound, Unavailable
from service.json_values import Json
from service.operations.logs.seats import Seat
from service.operations.runtime import costs, prices
from service.operations.service import Service
from service.rules.log import Event, State, fold
from service.storage import logs, tables
from service.storage.database import STEP_BYTES
from service.storage.rows import Rows

_LEAST_STRIDE = 32 * 1024
_WIDEST_GAP = 3  # strides. Play never leaves so many before its first moment


class _Telling(Struct, gc=False):
    to: list[str]


class _Event(Struct, gc=False):
    type: str
    facts: Json
    shown: list[_Telling]


class _Entry(Struct, gc=False):
    """A stored command, without the words that a replay does not need."""

    events: list[_Event]


class _Step(NamedTuple):
    """Where a replay has come to."""

    commands: int
    versions: dict[str, int]
    state: Any
    size: int = 0  # of the last command


_read_entry = msgspec.json.Decoder(_Entry).decode
_START = _Step(0, {}, None)


def stride(state: bytes) -> int:
    """The bytes of commands between two moments. Moments then add at most half to them."""
    return max(_LEAST_STRIDE, 1 << (2 * len(state)).bit_length())


def rewind(seat: Seat[State], seq: int) -> None:
    """Take the seat back to the end of the command that caused its event `seq`."""
    log, rules = seat.log, seat.rules
    if seq > seat.version:
        raise Invalid(f"You have been shown events 1 to {seat.version}.", pointer="/at")
    start, stop = _between(seat, seq)
    if start.commands == 0 and _lacks_moments(seat, stop):
        costs.charge(prices.replaying(seat.version))
        _keep(seat.service, log.id, _moments(_replayed(seat, start, stop)))
        start, stop = _between(seat, seq)
    steps = _replayed(seat, start, stop)
    then = next(step for step in steps if step.versions.get(seat.audience, 0) >= seq)
    if log.outline.imported:  # only its last state was checked
        rules.check(then.state)
    status, outline = rules.standing(then.state).status, log.outline
    if status != log.status:
        outline = msgspec.structs.replace(outline, rematch=None)
    seat.log = replace(log, versions=then.versions, status=status, outline=outline)
    seat.state = then.state


def from_the_start(seat: Seat[State]) -> None:
    """Work the seat's state out from all its events, instead of reading its snapshot."""
    seat.state = deque(_replayed(seat, _START, seat.log.commands), maxlen=1).pop().state


def _between(seat: Seat[Any], seq: int) -> tuple[_Step, int]:
    """The last moment before the event, and the number of commands at the next."""
    log = seat.log
    with seat.service.database.read() as connection:
        marks = logs.marks(connection, log.id)
        n = bisect_left(marks, seq, key=lambda x: logs.read_versions(x[1]).get(seat.audience, 0))
        stop = marks[n].commands if n < len(marks) else log.commands
        count, versions = marks[n - 1] if n else (0, b"")  # no moment comes before any command
        if kept := Rows(connection, tables.moments, log_id=log.id, commands=count).value("state"):
            state = msgspec.json.decode(kept, type=seat.rules.state_type)
            return _Step(count, logs.read_versions(versions), state), stop
    return _START, stop


def _lacks_moments(seat: Seat[Any], first_kept: int) -> bool:
    gap = seat.service.read(logs.size_before, seat.log.id, first_kept - 1)
    return gap > _WIDEST_GAP * stride(seat.log.state)


def _replayed(seat: Seat[Any], start: _Step, stop: int) -> Iterator[_Step]:
    count, versions, state, _ = start
    while count < stop:
        if not (batch := seat.service.read(logs.some_entries, seat.log.id, count, stop)):
            raise NotFound("It has just been deleted.")
        for entry in batch:
            count, versions, events = count + 1, dict(versions), _read_entry(entry).events
            state = fold(seat.rules, state, [Event(each.type, each.facts, {}) for each in events])
            for audience in (to for each in events for told in each.shown for to in told.to):
                versions[audience] = versions.get(audience, 0) + 1
            yield _Step(count, versions, state, len(entry))


def _moments(steps: Iterator[_Step]) -> Iterator[logs.Moment]:
    """One of them for each stride."""
    encode, left = msgspec.json.encode, _LEAST_STRIDE
    for step in steps:
        if (left := left - step.size) <= 0:
            moment = logs.Moment(step.commands, encode(step.versions), encode(step.state))
            left = stride(moment.state)
            yield moment


def _keep(service: Service, log_id: str, found: Iterator[logs.Moment]) -> None:
    """In short steps. If the database cannot be written, the replay is answered all the same."""
    moments = list(found)[::-1]  # the latest first, so that a stop leaves a gap only at the start
    each_step = max(1, STEP_BYTES // max((len(moment.state) for moment in moments), default=1))
    with suppress(Unavailable):
        for first in range(0, len(moments), each_step):
            with service.database.step() as connection:
                if not logs.find(connection, log_id, lock=True):
                    return
                there = {mark.commands for mark in logs.marks(connection, log_id)}
                some = moments[first : first + each_step]
                logs.append(connection, log_id, [x for x in some if x.commands not in there])
