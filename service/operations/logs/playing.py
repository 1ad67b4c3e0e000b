"""Commands. The events, the snapshot and the idempotency record commit together or not at all.

A command is worked out before the database is locked, since on SQLite that lock is everyone's.
If another worker has moved the log on meanwhile, it is worked out again.
"""

import sys
import time
from collections.abc import Callable
from contextlib import AbstractContextManager, suppress
from typing import Any

import msgspec

from service.errors import Forbidden, Invalid, NotFound, NotNow, Unavailable
from service.formats.schema import load
from service.json_values import Json, as_json
from service.operations.documents.library import Library
from service.operations.logs import fights, seating
from service.operations.logs.kind import Kind
from service.operations.logs.recording import Recording, decide
from service.operations.logs.seats import Seat, Ticket, take_seat
from service.operations.runtime import costs, quotas
from service.operations.runtime.retries import Retry, once, recall
from service.operations.service import Service
from service.rules.campaign.fights import EndFight, FightCommand, StartFight
from service.rules.log import FINISHED, REFEREE, SPECTATOR, State, Timeout
from service.storage import due, logs, players
from service.storage.database import Connection

Transaction = Callable[[], AbstractContextManager[Connection]]


class Overtaken(Exception):
    """Someone else has changed the log since it was read."""


def play(service: Service, ticket: Ticket[State], sent: Any, retry: Retry | None) -> Json:
    costs.release_slot()
    with service.gates.log.holding(costs.who(), about=ticket.id):
        give_up = time.monotonic() + service.settings.database_timeout_s
        while time.monotonic() <= give_up:
            with suppress(Overtaken):
                return _attempt(service, ticket, sent, retry)
    detail = f"Other commands keep changing this {ticket.kind.name}. Send this again."
    raise Unavailable(detail, code="busy", retry_after_s=2)


def _attempt(service: Service, ticket: Ticket[State], sent: Any, retry: Retry | None) -> Json:
    seat = take_seat(service, ticket)
    if seat.actor == SPECTATOR:
        raise Forbidden("A spectator gives no commands.")
    if seat.log.overdue(service.now()):
        time_out(service, ticket.kind, ticket.id)  # it stands even if the command is then refused
        raise Overtaken
    if first := recall(service, retry):  # after reading the log, which a twin may have changed
        return first
    if isinstance(sent, dict):
        sent = ticket.kind.expand_command(Library(service, ticket.caller), sent)
    loaded = load(ticket.kind.command, sent)
    command, expected = ticket.kind.command.build(loaded), loaded.get("expected_version")
    if expected not in (None, seat.version):
        raise NotNow(
            f"The {seat.log.kind} is at version {seat.version}, not {expected}."
            " Read the events since then, and decide again.",
            code="stale_version",
        )
    fights.prepare(seat, command)
    command, sent = fights.with_allies(seat, command, sent)
    seating.welcome(seat, ticket.caller, command)
    before, recording = seat.state, decide(seat, command, sent)
    affected = fights.affected(seat, before, command)
    events = [msgspec.Raw(each.body) for each in recording.shown if each.audience == seat.audience]
    answer = {"version": seat.version, "events": events}
    answer |= seat.rules.receipt(seat.state, seat.actor)
    _settle_fight(recording)
    costs.release_slot()

    def keep(connection: Connection) -> Json:
        for each in *affected, recording:  # fights are locked before their campaign
            hold(connection, each.seat.log)
        if recording.entries:
            for each in recording, *affected:
                store(connection, each)
        return answer | seating.reseat(connection, seat)

    first = once(service, retry, keep)
    for each in *affected, recording:
        announce(service, each.seat.log)
    return first


def time_out(service: Service, kind: Kind[State], id: str) -> None:
    """Move an overdue log on. The worker does, unless someone looks at it first."""
    log = logs.find(service.database, id)
    if log is None or not log.overdue(service.now()):
        return
    seat = Seat(service, kind, log)
    try:
        recording = decide(seat.fork(REFEREE), Timeout(), as_json(Timeout()))
    except NotNow:  # the log is full; stop asking, so that it can still be read and ended
        log.deadline, recording = None, Recording(seat)
    with suppress(Overtaken):
        commit(recording, service.database.write, always=True)
        announce(service, recording.seat.log)


def commit(recording: Recording, writing: Transaction, *, always: bool = False) -> None:
    _settle_fight(recording)
    with writing() as connection:
        hold(connection, recording.seat.log)
        store(connection, recording, always=always)


def hold(connection: Connection, log: logs.Log) -> None:
    """Lock the log's row, which must be as it was read."""
    if not logs.lock_unchanged(connection, log):
        raise Overtaken


def store(connection: Connection, recording: Recording, *, always: bool = False) -> None:
    """Into a log that is held. Its ending is stored `always`, whatever the quota."""
    service, log = recording.seat.service, recording.seat.log
    for work in recording.also:
        work(connection)
    logs.append(connection, log.id, recording.rows())
    log.stored_bytes += recording.weight
    always = always or log.status == FINISHED
    quotas.charge_play(service, connection, log.key_id, recording.weight, always=always)
    logs.save(connection, log)
    seating.keep_up(connection, log)


def _settle_fight(recording: Recording) -> None:
    """If the recording ends a fight, its campaign is told in the same transaction."""
    seat = recording.seat
    if seat.log.campaign_id and seat.log.status == FINISHED:
        recording.also.append(
            for_the_campaign(seat.service, seat.kind, seat.log, fights.ending(seat))
        )


def wake_computer(service: Service, log: logs.Log) -> None:
    if log.computer_queue:
        with suppress(Unavailable):  # the command stands, and a sweep will find it
            caller = service.read(due.caller_of, log.key_id)
            service.queues.nudge(log.computer_queue, caller, log.computer_at or 0)


def for_the_campaign(
    service: Service, kind: Kind[State], fight: logs.Log, command: FightCommand
) -> Callable[[Connection], None]:
    """Work for the transaction that starts, ends or deletes a fight, so both happen or neither.

    Rows are locked in one order: the fight, its campaign, their key.
    """
    id, campaign = fight.campaign_id, None
    if id and kind.fought_in:
        log = logs.find(service.database, id)
        with suppress(NotFound):  # deleted a moment ago
            campaign = log and Seat(service, kind.fought_in, log)

    def work(connection: Connection) -> None:
        if campaign and (latest := logs.find(connection, campaign.log.id, lock=True)):
            campaign.catch_up(latest)
            if (recording := decide(campaign, command, as_json(command))).entries:
                store(connection, recording, always=isinstance(command, EndFight))
        elif isinstance(command, StartFight):
            raise Invalid("It has just been deleted.", code="unknown_name", pointer="/campaign")

    return work


def announce(service: Service, log: logs.Log, *, to_computer: bool = True) -> None:
    """Wake all who wait: for its deadline, this log, its key, its campaign or an inbox."""
    if log.deadline:
        service.queues.nudge("timeouts", log.id, log.deadline)
    if log.campaign_id and (log.commands == 1 or log.status == FINISHED):
        service.waiting_room.announce(log.campaign_id, log.change)
    service.waiting_room.announce(log.id, log.change)
    service.waiting_room.announce(log.key_id, log.change)
    for player in log.outline.players.values():  # each poll sees for itself if it has news
        service.waiting_room.announce(players.id_of(log.key_id, player), sys.maxsize)
    if to_computer:
        wake_computer(service, log)
