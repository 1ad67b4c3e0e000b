"""Turning what happened into rows."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from itertools import chain
from typing import Any

import msgspec

from service import limits
from service.errors import NotNow
from service.formats.exports import Entry
from service.formats.times import SECOND, iso
from service.json_values import Json
from service.operations.logs import progress
from service.operations.logs.replays import stride
from service.operations.logs.seats import Seat
from service.operations.runtime.caches import remember
from service.rules.dice import streams
from service.rules.log import FINISHED, Order, Timeout, fold
from service.storage import logs
from service.storage.database import Connection
from service.storage.rows import weight

_BYTES_OF_AN_EVENT_TO_COME = 4096  # enough for the longest names


@dataclass
class Recording:
    """Advances a seat in memory, and collects the rows that go with the advance."""

    seat: Seat[Any]
    whole: bool = False  # an import, whose `shown` would fill memory: `rows` makes them again
    entries: list[tuple[int, bytes]] = field(default_factory=list)
    shown: list[logs.Shown] = field(default_factory=list)
    moments: list[logs.Moment] = field(default_factory=list)
    weight: int = 0  # of the rows, for the quota
    # What else must commit with them. It runs before the key's row is locked.
    also: list[Callable[[Connection], object]] = field(default_factory=list)

    def give(self, order: Order[Any], sent: Json) -> None:
        """A command that changes nothing is not recorded, unless it is a timeout."""
        seat = self.seat
        events = seat.rules.decide(seat.state, order, streams(seat.log.seed))
        if events or order.command == Timeout():
            seat.state = fold(seat.rules, seat.state, events)
            self.add(Entry.of(order, sent, events))

    def add(self, entry: Entry) -> None:
        log, encoded = self.seat.log, msgspec.json.encode(entry)
        if len(encoded) > limits.ENTRY_BYTES:
            detail = "One command cannot cause this much. Do it in smaller steps."
            raise NotNow(detail, code="too_many_events")
        self.entries.append((log.commands, encoded))
        log.commands += 1
        log.events += len(entry.events)
        log.size += len(encoded) + 1
        shown = list(_shown(entry, log.versions))
        self.weight += weight([encoded, *(each.told for each in shown)])
        if not self.whole:
            self.shown += shown

    def settle(self, now: int) -> None:
        """Take the snapshot. A full log still takes the command that finishes it."""
        log, rules, state = self.seat.log, self.seat.rules, self.seat.state
        deadline = (standing := rules.standing(state)).deadline
        log.status, log.updated_at = standing.status, now
        log.deadline = None if deadline is None else _precise_deadline(deadline, log.deadline, now)
        if turn := standing.computer_turn:
            log.computer_at = max(log.computer_at or 0, now)
            log.computer_queue = "computer_games" if turn.alone else "turns"
        else:
            log.computer_at = log.computer_queue = None
        log.state = msgspec.json.encode(state)
        log.progress = progress.noted(self.seat)
        to_come = rules.events_to_come(state)
        events, size = log.events + to_come, log.size + to_come * _BYTES_OF_AN_EVENT_TO_COME
        if log.status != FINISHED and (events > limits.EVENTS or size > limits.LOG_BYTES):
            raise NotNow(
                f"This {log.kind} has reached its limit of {limits.EVENTS:,} events or"
                f" {limits.LOG_BYTES // 2**20} MB. The referee can still end it.",
                code="log_full",
            )

    def rows(self) -> Iterator[logs.Row]:
        if not self.whole:
            yield from chain(self.entries, self.shown, self.moments)
            return
        versions: dict[str, int] = {}
        for number, encoded in self.entries:
            yield number, encoded
            yield from _shown(msgspec.json.decode(encoded, type=Entry), versions)


def decide(seat: Seat[Any], command: Any, sent: Json) -> Recording:
    """Advance the seat by one command, in memory."""
    log, recording, now = seat.log, Recording(seat), seat.service.now()
    size_before, state_before = log.size, log.state
    recording.give(order := Order(command, seat.actor, now // SECOND), sent)
    if recording.entries:
        if (pause_s := seat.rules.computer_pause(order)) is not None:
            log.computer_at = now + pause_s * SECOND
        recording.settle(now)
        recording.weight += len(log.state) - len(state_before)
        remember(log, seat.state)
        every = stride(log.state)  # for replays, keep a moment as the log grows past each
        if seat.kind.has_replays and log.size // every > size_before // every:
            versions = msgspec.json.encode(log.versions)
            recording.moments.append(logs.Moment(log.commands, versions, log.state))
    return recording


def _shown(entry: Entry, versions: dict[str, int]) -> Iterator[logs.Shown]:
    """Advances `versions` as it goes."""
    at = iso(int(entry.at.timestamp()) * SECOND)
    for event in entry.events:
        for telling in event.shown:
            told = msgspec.json.encode(telling.event | {"at": at})
            for audience in telling.to:
                seq = versions[audience] = versions.get(audience, 0) + 1
                yield logs.Shown(audience, seq, told)


def _precise_deadline(deadline: int, before: int | None, now: int) -> int:
    """The rules count whole seconds. Add the present fraction, so that no wait is cut short."""
    moment = deadline * SECOND + now % SECOND
    return max(moment, before) if before and before // SECOND == deadline else moment
