"""Commands. The events, the snapshot and the idempotency record commit together or not at all.

A command is worked out before the database is locked, since on SQLite that lock is everyone's.
If another worker has moved the log on meanwhile, it is worked out again.
"""

import sys
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any

import msgspec

from service.errors import Forbidden, Invalid, NotFound, NotNow, Unavailable
from service.formats.exports import Entry
from service.formats.schema import load
from service.formats.times import SECOND
from service.json_values import Json, as_json
from service.operations.accounts.access import new_token
from service.operations.documents.library import Library
from service.operations.logs import fights, seating, snapshots
from service.operations.logs.kind import Kind
from service.operations.logs.recording import Recording
from service.operations.logs.seats import Seat, Ticket, take_seat
from service.operations.runtime import costs, quotas
from service.operations.runtime.retries import Retry, once, recall
from service.operations.service import Service
from service.rules.campaign.factions import AddFaction
from service.rules.campaign.fights import EndFight, FightCommand, StartFight
from service.rules.dice import streams
from service.rules.log import FINISHED, REFEREE, SPECTATOR, Order, State, Timeout, fold
from service.storage import changes, due, keys, logs, players, tables
from service.storage.database import Connection
from service.storage.rows import Rows


def play(service: Service, ticket: Ticket[State], sent: Any, retry: Retry | None) -> Json:
    costs.release_slot()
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
    if seat.log.overdue(service.now()):
        time_out(service, ticket.kind, ticket.id)  # it stands even if the command is then refused
        return None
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
    fights.prepare(service, seat, command)
    command, sent = fights.with_allies(service, seat, command, sent)
    _seat_a_newcomer(service, ticket, seat, command)
    recording = decide(service, seat, command, sent)
    stopped, rerated = _call_off(service, seat, command), fights.rerated(service, seat, command)
    fight = stopped.log if stopped else rerated
    events = [msgspec.Raw(each.body) for each in recording.shown if each.audience == seat.audience]
    receipt = seat.rules.receipt(seat.state, seat.actor) | _reseat(seat, recording)
    costs.release_slot()

    def keep() -> Json:
        store(service, connection, recording, always=seat.log.status == FINISHED)
        if stopped:
            store(service, connection, stopped, always=True)
        if rerated:
            logs.save(connection, rerated)
        return {"version": seat.version, "events": events, **receipt}

    with service.database.write() as connection:
        if fight and not logs.lock_unchanged(connection, fight):  # a fight is locked first
            return None
        if not logs.lock_unchanged(connection, seat.log):
            return None
        answer = once(service, connection, retry, keep)
    if fight:
        announce(service, fight)
    announce(service, seat.log)
    wake_computer(service, seat.log)
    return answer


def _call_off(service: Service, campaign: Seat[State], command: Any) -> Recording | None:
    """The end of the fight that this command calls off, if it does."""
    if found := fights.called_off(service, campaign, command):
        fight, sent = found
        return decide(service, fight, fight.kind.read_command(sent), sent)
    return None


def time_out(service: Service, kind: Kind[State], id: str) -> None:
    """Move an overdue log on. The worker does, unless someone looks at it first."""
    log = logs.find(service.database, id)
    if log is None or not log.overdue(service.now()):
        return
    seat = Seat(service.database, kind, log, REFEREE)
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
    now, size_before = service.now(), seat.log.size
    order = Order(command, seat.actor, now // SECOND)
    events = seat.rules.decide(state, order, streams(seat.log.seed))
    if events or command == Timeout():
        seat.state = fold(seat.rules, state, events)
        recording.add(Entry.of(order, sent, events))
        if (pause_s := seat.rules.computer_pause(order)) is not None:
            seat.log.computer_at = now + pause_s * SECOND
        recording.settle(seat.rules, seat.state, now)
        if seat.kind.has_replays:
            recording.keep_a_moment(size_before)
        snapshots.remember(seat.log, seat.state)
        recording.weight += len(seat.log.state) - bytes_before
        if seat.log.campaign_id and seat.log.status == FINISHED:
            ending = fights.ending(seat.log, seat.rules, seat.state)
            recording.also.append(for_the_campaign(service, seat.kind, seat.log, ending))
    return recording


def store(service: Service, connection: Connection, recording: Recording, *, always: bool) -> None:
    if recording.entries:
        log = recording.log
        for work in recording.also:
            work(connection)
        logs.append(connection, log.id, recording.rows())
        log.stored_bytes += recording.weight
        quotas.charge_play(service, connection, log.key_id, recording.weight, always=always)
        logs.save(connection, log)
        seating.keep_up(connection, log)


def wake_computer(service: Service, log: logs.Log) -> None:
    if log.computer_queue:
        with suppress(Unavailable):  # the command stands, and a sweep will find it
            with service.database.read() as connection:
                caller = due.caller_of(connection, log.key_id)
            service.queues.nudge(log.computer_queue, caller, log.computer_at or 0)


def _seat_a_newcomer(
    service: Service, ticket: Ticket[State], seat: Seat[State], command: Any
) -> None:
    if isinstance(command, AddFaction) and (player := command.faction.player):
        outline, side = seat.log.outline, {"id": command.faction.id, "player": player}
        seated = seating.requested(service, ticket.caller, [("/faction", side)])
        if outline.side_played_by(player):
            detail = "That player already has a faction here."
            raise Invalid(detail, code="listed_twice", pointer="/faction/player")
        outline.players |= seated


def _reseat(seat: Seat[State], recording: Recording) -> Json:
    """A side that has just been added gets a token, and one that is taken back loses its own."""
    log, before, sides = seat.log, seat.log.outline.sides, tuple(seat.rules.sides(seat.state))
    if sides == before:
        return {}
    log.outline.sides = sides
    recording.also.append(partial(logs.save_outline, log=log))
    if len(sides) < len(before):
        gone = {"log_id": log.id, "side": before[-1]}
        recording.also.append(lambda connection: Rows(connection, tables.tokens, **gone).remove())
        if player := log.outline.players.pop(before[-1], None):
            recording.also.append(partial(changes.lock, key_id=log.key_id))
            recording.also.append(
                lambda to: players.unseat(to, log.key_id, player, log.id, before[-1])
            )
        return {}
    secret, row = new_token(log.key_id, "side", log.updated_at, log_id=log.id, side=sides[-1])
    recording.also.append(partial(keys.add_tokens, rows=[row]))
    return {"token": secret}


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
            campaign = log and Seat(service.database, kind.fought_in, log, REFEREE)

    def work(connection: Connection) -> None:
        if campaign and (latest := logs.find(connection, campaign.log.id, lock=True)):
            campaign.catch_up(latest)
            recording = decide(service, campaign, command, as_json(command))
            store(service, connection, recording, always=isinstance(command, EndFight))
        elif isinstance(command, StartFight):
            raise Invalid("It has just been deleted.", code="unknown_name", pointer="/campaign")

    return work


def announce(service: Service, log: logs.Log) -> None:
    """Wake all who wait: for its deadline, this log, its key, its campaign or an inbox."""
    if log.deadline:
        service.queues.nudge("timeouts", log.id, log.deadline)
    if log.campaign_id and (log.commands == 1 or log.status == FINISHED):
        service.waiting_room.announce(log.campaign_id, log.change)
    service.waiting_room.announce(log.id, log.change)
    service.waiting_room.announce(log.key_id, log.change)
    for player in log.outline.players.values():  # each poll sees for itself if it has news
        service.waiting_room.announce(players.id_of(log.key_id, player), sys.maxsize)
