"""Commands. The events, the snapshot and the idempotency record commit together or not at all.

A command is worked out before the database is locked, since on SQLite that lock is everyone's.
If another worker has moved the log on meanwhile, it is worked out again.
"""

import time
from typing import Any

import msgspec

from service.errors import Forbidden, NotNow, Unavailable
from service.formats.exports import Entry
from service.formats.schema import load
from service.formats.times import SECOND
from service.json_values import Json, as_json
from service.operations.logs.kind import Kind
from service.operations.logs.recording import Recording
from service.operations.logs.seats import Seat, Ticket, take_seat
from service.operations.runtime import costs, quotas
from service.operations.runtime.retries import Retry, once, recall
from service.operations.service import Service
from service.rules.dice import streams
from service.rules.log import FINISHED, REFEREE, SPECTATOR, Order, State, Timeout, fold
from service.storage import logs
from service.storage.database import Connection


def play(service: Service, ticket: Ticket[State], sent: Any, retry: Retry | None) -> Json:
    costs.end_turn()
    with service.gates.log.holding(costs.who(), about=ticket.id):
        give_up = time.monotonic() + service.settings.database_timeout_s
        while (answer := _attempt(service, ticket, sent, retry)) is None:
            if time.monotonic() > give_up:
                detail = f"Other commands keep changing this {ticket.kind.name}. Send this again."
                raise Unavailable(detail, code="busy", retry_after_s=2)
    return answer


def _attempt(
    service: Service, ticket: Ticket[State], sent: Any, retry: Retry | None
) -> Json | None:
    """None if the log has moved on."""
    seat = take_seat(service.database, ticket)
    if seat.actor == SPECTATOR:
        raise Forbidden("A spectator gives no commands.")
    if seat.overdue(service.now()):
        time_out(service, ticket.kind, ticket.id)  # it stands even if the command is then refused
        return None
    if first := recall(service, retry):  # after reading the log, which a twin may have changed
        return first
    loaded = load(ticket.kind.command, sent)
    command, expected = ticket.kind.command.build(loaded), loaded.get("expected_version")
    if expected not in (None, seat.version):
        raise NotNow(
            f"The {seat.log.kind} is at version {seat.version}, not {expected}."
            " Read the events since then, and decide again.",
            code="stale_version",
        )
    recording = decide(service, seat, command, sent)
    events = [msgspec.Raw(each.body) for each in recording.shown if each.audience == seat.audience]
    receipt = seat.rules.receipt(seat.state, seat.actor)
    costs.end_turn()

    def keep() -> Json:
        store(service, connection, recording, always=seat.log.status == FINISHED)
        return {"version": seat.version, "events": events, **receipt}

    with service.database.write() as connection:
        if not logs.lock_unchanged(connection, seat.log):
            return None
        answer = once(service, connection, retry, keep)
    announce(service, seat.log)
    wake_computer(service, seat.log)
    return answer


def time_out(service: Service, kind: Kind[State], id: str) -> None:
    """Move an overdue log on. The worker does, unless someone looks at it first."""
    with service.database.read() as connection:
        log = logs.find(connection, id)
    if log is None or not (seat := Seat(service.database, kind, log, REFEREE)).overdue(
        service.now()
    ):
        return
    try:
        recording = decide(service, seat, Timeout(), as_json(Timeout()))
    except NotNow:
        recording = None
    with service.database.write() as connection:
        if not logs.lock_unchanged(connection, log):
            return
        if recording:
            store(service, connection, recording, always=True)
        else:  # the log is full; stop asking, so that it can still be read and ended
            log = logs.find(connection, id) or log
            log.deadline = None
            logs.save(connection, log)
    announce(service, log)
    wake_computer(service, log)


def decide(service: Service, seat: Seat[State], command: Any, sent: Json) -> Recording:
    """Advance the seat, in memory."""
    state, recording, bytes_before = seat.state, Recording(seat.log), len(seat.log.state)
    now = service.now()
    order = Order(command, seat.actor, now // SECOND)
    events = seat.rules.decide(state, order, streams(seat.log.seed))
    if events or command == Timeout():
        seat.state = fold(seat.rules, state, events)
        recording.add(Entry.of(order, sent, events))
        if (pause_s := seat.rules.computer_pause(order)) is not None:
            seat.log.computer_at = now + pause_s * SECOND
        recording.settle(seat.rules, seat.state, now)
        recording.weight += len(seat.log.state) - bytes_before
    return recording


def store(service: Service, connection: Connection, recording: Recording, *, always: bool) -> None:
    if recording.entries:
        log = recording.log
        logs.append(connection, log.id, recording.rows())
        log.stored_bytes += recording.weight
        quotas.charge_play(service, connection, log.key_id, recording.weight, always=always)
        logs.save(connection, log)


def wake_computer(service: Service, log: logs.Log) -> None:
    if log.computer_queue:
        service.queues.nudge(log.computer_queue, log.id)


def announce(service: Service, log: logs.Log) -> None:
    """Wake those who wait on this log, and on its key's changes."""
    service.waiting_room.announce(log.id, log.change)
    service.waiting_room.announce(log.key_id, log.change)
