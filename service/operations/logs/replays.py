"""A game as it was. Its outcomes are applied again, from the nearest moment that was kept.

Play keeps a moment now and then. An imported game, or an older release's, gets its moments when
it is first replayed.
"""

from bisect import bisect_left
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from typing import Any

import msgspec
from msgspec import Struct

from service.errors import Invalid, NotFound, Unavailable
from service.json_values import Json
from service.operations.logs.seats import Seat
from service.operations.runtime import costs, prices
from service.operations.service import Service
from service.rules.log import Event, State, fold
from service.storage import logs
from service.storage.database import STEP_BYTES

_LEAST_STRIDE = 32 * 1024
_STRIDES_WORTH_KEEPING = 3  # fewer can lie between two moments that play has kept


class _Telling(Struct, gc=False):
    to: list[str]


class _Event(Struct, gc=False):
    type: str
    facts: Json
    shown: list[_Telling]


class _Entry(Struct, gc=False):
    """A stored command, without the words that a replay does not need."""

    events: list[_Event]


_read_entry = msgspec.json.Decoder(_Entry).decode


def stride(state: bytes) -> int:
    """The bytes of commands between two moments. Moments then add at most half to them."""
    return max(_LEAST_STRIDE, 1 << (2 * len(state)).bit_length())


def rewind(service: Service, seat: Seat[State], seq: int) -> None:
    """Take the seat back to the end of the command that caused its event `seq`."""
    log, rules = seat.log, seat.rules
    if seq > seat.version:
        raise Invalid(f"You have been shown events 1 to {seat.version}.", pointer="/at")
    start, stop, versions, state = _nearest(service, seat, seq)
    costs.charge(prices.replaying(seq - versions.get(seat.audience, 0)))
    passed, since, every = list[logs.Moment](), 0, stride(log.state)
    for count, entry in enumerate(_entries(service, log.id, start, stop), start + 1):
        events = _read_entry(entry).events
        state = fold(rules, state, [Event(each.type, each.facts, {}) for each in events])
        for audience in (to for each in events for told in each.shown for to in told.to):
            versions[audience] = versions.get(audience, 0) + 1
        if versions.get(seat.audience, 0) >= seq:
            break
        if (since := since + len(entry)) >= every:
            kept = logs.Moment(count, msgspec.json.encode(versions), msgspec.json.encode(state))
            passed.append(kept)
            since, every = 0, stride(kept.state)
    if len(passed) >= _STRIDES_WORTH_KEEPING:
        _keep(service, log.id, passed)
    if log.outline.imported:  # only its last state was checked
        rules.check(state)
    status, outline = rules.status(state), log.outline
    if status != log.status:
        outline = msgspec.structs.replace(outline, rematch=None)
    seat.log, seat.state = replace(log, versions=versions, status=status, outline=outline), state


def _nearest(service: Service, seat: Seat[Any], seq: int) -> tuple[int, int, dict[str, int], Any]:
    """The range of commands that holds the event, and the versions and state at its start."""
    log = seat.log
    with service.database.read() as connection:
        marks = logs.marks(connection, log.id)
        n = bisect_left(marks, seq, key=lambda x: logs.read_versions(x[1]).get(seat.audience, 0))
        stop = marks[n].commands if n < len(marks) else log.commands
        if n and (kept := logs.state_after(connection, log.id, marks[n - 1].commands)):
            state = msgspec.json.decode(kept, type=seat.rules.state_type)
            return marks[n - 1].commands, stop, logs.read_versions(marks[n - 1].versions), state
    return 0, stop, {}, None


def _entries(service: Service, log_id: str, start: int, stop: int) -> Iterator[bytes]:
    while start < stop:
        with service.database.read() as connection:
            batch = logs.some_entries(connection, log_id, start, stop)
        if not batch:
            raise NotFound("It has just been deleted.")
        yield from batch
        start += len(batch)


def _keep(service: Service, log_id: str, moments: list[logs.Moment]) -> None:
    """In short steps. If the database cannot be written, the replay is answered all the same."""
    each_step = max(1, STEP_BYTES // max(len(moment.state) for moment in moments))
    with suppress(Unavailable):
        for first in range(0, len(moments), each_step):
            with service.database.step() as connection:
                if not logs.find(connection, log_id, lock=True):
                    return
                there = {mark.commands for mark in logs.marks(connection, log_id)}
                some = moments[first : first + each_step]
                logs.append(connection, log_id, [x for x in some if x.commands not in there])
