"""Commands. The events, the snapshot and the idempotency record commit together or not at all."""

from typing import Any

import msgspec

from service.errors import Forbidden, NotNow
from service.formats.exports import Entry
from service.formats.schema import load
from service.formats.times import SECOND
from service.json_values import Json, as_json
from service.operations.logs.kind import Kind
from service.operations.logs.recording import Recording
from service.operations.logs.seats import Seat, Ticket, take_seat
from service.operations.runtime import quotas
from service.operations.runtime.retries import Retry, once
from service.operations.service import Service
from service.rules.dice import streams
from service.rules.log import FINISHED, REFEREE, SPECTATOR, Order, State, Timeout, fold
from service.storage import logs
from service.storage.database import Connection


def play(service: Service, ticket: Ticket[State], sent: Any, retry: Retry | None) -> Json:
    def work() -> Json:
        loaded = load(ticket.kind.command, sent)
        command, expected = ticket.kind.command.build(loaded), loaded.get("expected_version")
        if expected not in (None, seat.version):
            raise NotNow(
                f"The {seat.log.kind} is at version {seat.version}, not {expected}."
                " Read the events since then, and decide again.",
                code="stale_version",
            )
        shown = _apply(service, connection, seat, command, sent, service.now())
        events = [msgspec.Raw(each.body) for each in shown if each.audience == seat.audience]
        return {
            "version": seat.version,
            "events": events,
            **seat.rules.receipt(seat.state, seat.actor),
        }

    while True:
        with service.database.write() as connection:
            seat = take_seat(connection, ticket, lock=True)
            if seat.actor == SPECTATOR:
                raise Forbidden("A spectator gives no commands.")
            if not seat.overdue(service.now()):
                answer = once(service, connection, retry, work)
                break
        # In a transaction of its own, so that it stands even if the command is then refused.
        time_out(service, ticket.kind, ticket.id)
    announce(service, seat.log)
    return answer


def time_out(service: Service, kind: Kind[State], id: str) -> None:
    """No timer runs: whoever next looks at an overdue log, or is waiting on it, moves it on."""
    with service.database.write() as connection:
        log = logs.find(connection, id, lock=True)
        if log is None:
            return
        seat = Seat(connection, kind, log, REFEREE)
        if seat.overdue(now := service.now()):
            try:
                _apply(service, connection, seat, Timeout(), as_json(Timeout()), now)
            except NotNow:  # the log is full; stop asking, so that it can still be read and ended
                log = logs.find(connection, id) or log
                log.deadline = None
                logs.save(connection, log)
    announce(service, log)


def _apply(
    service: Service, connection: Connection, seat: Seat[State], command: Any, sent: Json, now: int
) -> list[logs.Shown]:
    order = Order(command, seat.actor, now // SECOND)
    events = seat.rules.decide(seat.state, order, streams(seat.log.seed))
    if not events and command != Timeout():
        return []
    seat.state = fold(seat.rules, seat.state, events)
    log, recording, state_before = seat.log, Recording(seat.log), len(seat.log.state)
    recording.add(Entry.of(order, sent, events))
    recording.settle(seat.rules, seat.state, now)
    recording.store(connection)
    grown = recording.weight + len(log.state) - state_before
    log.stored_bytes += grown
    always = command == Timeout() or log.status == FINISHED
    quotas.charge_play(service, connection, log.key_id, grown, always=always)
    logs.save(connection, log)
    return recording.shown


def announce(service: Service, log: logs.Log) -> None:
    """Wake those who wait on this log, and on its key's changes."""
    service.waiting_room.announce(log.id, log.change)
    service.waiting_room.announce(log.key_id, log.change)
