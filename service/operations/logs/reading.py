"""Views, lists and events. Each caller reads only what its own audience was shown."""

from collections.abc import Mapping
from typing import Any

import msgspec

from service.errors import Forbidden
from service.formats.times import SECOND, iso
from service.json_values import Json
from service.operations.accounts.access import Caller, identify
from service.operations.logs.kind import Kind
from service.operations.logs.playing import time_out
from service.operations.logs.seats import Seat, Ticket, take_seat
from service.operations.runtime.waiting import Poll
from service.operations.service import Service
from service.rules.campaign.state import Campaign
from service.rules.dice import commitment
from service.rules.log import EVERYONE, FINISHED, REFEREE, Actor, Rules, State
from service.storage import changes, logs
from service.storage.database import Connection
from service.storage.pages import Record, number_cursor


def look(service: Service, ticket: Ticket[State]) -> Seat[State]:
    """The log as it stands now, for a route that shows something of it."""
    while True:
        seat = take_seat(service.database, ticket)
        if not seat.log.overdue(service.now()):
            return seat
        time_out(service, ticket.kind, ticket.id)


def view(service: Service, ticket: Ticket[State]) -> Json:
    seat = look(service, ticket)
    return view_of(seat.log, seat.rules, seat.state, seat.actor)


def view_of(log: logs.Log, rules: Rules[State], state: State, actor: Actor) -> Json:
    answer: Json = {
        "id": log.id,
        "version": log.versions.get(rules.audience(actor), 0),
        "status": log.status,
        "role": actor.role,
        "side": actor.side,
        "created_at": iso(log.created_at),
        "seeded": log.seeded,
        "dice_commitment": commitment(log.salt, log.seed),
    }
    if log.status == FINISHED:
        answer["revealed_dice"] = {"seed": log.seed, "salt": log.salt}
    if log.campaign_id:
        answer |= {"campaign": log.campaign_id, "stakes": log.outline.stakes}
    if actor == REFEREE and log.external_id is not None:
        answer["external_id"] = log.external_id
    if actor == REFEREE and log.outline.meta is not None:
        answer["meta"] = log.outline.meta
    return answer | rules.view(state, actor)


def documents(service: Service, ticket: Ticket[Any]) -> Json:
    return {slot: document.json() for slot, document in look(service, ticket).documents.items()}


def events(service: Service, ticket: Ticket[Any], after: int, limit: int, wait_s: int) -> Json:
    """A change that this caller cannot see does not end its wait."""

    def read(again: bool) -> Poll:
        if again:  # the token may have been replaced meanwhile
            identify(service, ticket.caller.secret)
        seat = look(service, ticket)
        bodies = []
        if after < seat.version:
            with service.database.read() as connection:
                last = min(seat.version, after + limit)
                bodies = logs.shown(connection, ticket.id, seat.audience, after, last)
        answer = {"version": seat.version, "events": [msgspec.Raw(body) for body in bodies]}
        due_in_s, soon = _seconds_to(service, seat.log.deadline), seat.log.computer_queue == "turns"
        return Poll(answer, bool(bodies), seat.log.change, due_in_s, soon)

    return service.waiting_room.poll(ticket.id, read, wait_s)


def latest_events(connection: Connection, log: logs.Log, audience: str, most: int) -> list[Json]:
    last = log.versions.get(audience, 0)
    bodies = logs.shown(connection, log.id, audience, last - most, last)
    return [msgspec.json.decode(body) for body in bodies]


def listed(service: Service, caller: Caller, kind: Kind[Any], query: Json) -> Json:
    """The newest first. A campaign's token lists the fights that it reaches."""
    matching: Json = {name: query[name] for name in ("external_id", "status") if name in query}
    actor, among, campaign = REFEREE, None, query.get("campaign")
    if kind.fought_in and caller.campaign_id:
        if campaign not in (None, caller.campaign_id):
            raise Forbidden("This token lists only the fights of its own campaign.")
        if "external_id" in query:
            raise Forbidden("Only the API key may search by `external_id`.")
        seat: Seat[Campaign] = look(service, Ticket(kind.fought_in, caller.campaign_id, caller))
        actor, campaign = seat.actor, seat.log.id
        if actor.side:
            among = [fight.id for fight in seat.state.fights.values() if actor.side in fight.sides]
    else:
        caller.require_key()
    matching |= {"key_id": caller.key_id, "kind": kind.name}
    if campaign:
        matching["campaign_id"] = campaign
    with service.database.read() as connection:
        rows, next = logs.listed(connection, query.get("cursor"), query["limit"], among, **matching)
    return {"items": [summary_of(row, actor) for row in rows], "next": next}


def changed(service: Service, caller: Caller, kinds: Mapping[str, Kind[Any]], query: Json) -> Json:
    """Each of the key's logs that has changed since the cursor, once, as it is now."""
    key_id, cursor = caller.require_key(), number_cursor(query.get("cursor"))

    def read(again: bool) -> Poll:
        if again:
            identify(service, caller.secret)
        with service.database.read() as connection:
            timed = changes.deadlines(connection, key_id)
        for log in timed:
            if log.deadline <= service.now():
                time_out(service, kinds[log.kind], log.id)
        with service.database.read() as connection:
            rows = changes.since(connection, key_id, cursor, query["limit"])
        answer = {
            "items": [summary_of(row) for row in rows],
            "next": str(rows[-1].change if rows else cursor),
        }
        due_in_s = _seconds_to(service, timed[0].deadline) if timed else None
        return Poll(answer, bool(rows), cursor, due_in_s)

    return service.waiting_room.poll(key_id, read, query["wait"])


def _seconds_to(service: Service, deadline: int | None) -> float | None:
    return None if deadline is None else (deadline - service.now()) / SECOND


def summary_of(row: Record, actor: Actor = REFEREE) -> Json:
    """Anyone but the referee gets its own version, and no time that could betray a hidden move."""
    outline, versions = logs.read_outline(row.outline), logs.read_versions(row.versions)
    summary = {
        "id": row.id,
        "kind": row.kind,
        "external_id": row.external_id,
        "status": row.status,
        "version": versions.get(outline.referee, 0),
        "created_at": iso(row.created_at),
        "updated_at": iso(row.updated_at),
    }
    labels = {"name": outline.name, "meta": outline.meta, "campaign": row.campaign_id}
    if actor != REFEREE:
        version = versions.get(str(actor), versions.get(EVERYONE, 0))
        summary |= {"external_id": None, "version": version, "updated_at": summary["created_at"]}
        labels["meta"] = None
    return summary | {name: label for name, label in labels.items() if label is not None}
