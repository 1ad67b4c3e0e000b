"""Views, lists and events. Each caller reads only what its own audience was shown."""

from collections.abc import Mapping
from typing import Any

import msgspec

from service.errors import Forbidden, Invalid
from service.formats.times import SECOND, iso
from service.formats.withholding import drop_meta
from service.json_values import Json
from service.operations.accounts.access import Caller, identify
from service.operations.accounts.players import acting_as, require_player
from service.operations.logs.kind import Kind
from service.operations.logs.playing import time_out
from service.operations.logs.progress import Wait, origins, summary_of
from service.operations.logs.replays import rewind
from service.operations.logs.seats import Seat, Ticket, take_seat
from service.operations.runtime.waiting import Poll
from service.operations.service import Service
from service.rules.campaign.state import Campaign
from service.rules.dice import commitment
from service.rules.log import FINISHED, REFEREE, Actor, Rules, State
from service.storage import changes, logs, players
from service.storage.database import Connection
from service.storage.rows import number_cursor

_SHOWN = "events/*/shown/*/event/"  # the place of an event in a stored command


def look(service: Service, ticket: Ticket[State]) -> Seat[State]:
    """The log as it stands now, or at the ticket's moment, for a route that shows it."""
    while True:
        seat = take_seat(service.database, ticket)
        if not seat.log.overdue(service.now()):
            break
        time_out(service, ticket.kind, ticket.id)
    if ticket.at is not None:
        rewind(service, seat, ticket.at)
    return seat


def view(service: Service, ticket: Ticket[State]) -> Json:
    seat = look(service, ticket)
    answer = view_of(seat.log, seat.rules, seat.state, seat.actor)
    if not ticket.fog:
        answer.pop("external_id", None)
        answer |= {
            "role": seat.asked_as.role,
            "side": seat.asked_as.side,
            "commands": [],
            "undoes": None,
        }
        drop_meta(answer, ["", "sides/*", "units/*"])
    return answer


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
    answer |= Wait.of(rules, state, actor).json() | origins(log.outline, log.ladder)
    answer |= {"winners": list(rules.winners(state))} | rules.view(state, actor)
    if seated := log.outline.players:
        for side in answer.get("sides") or answer["factions"]:
            side |= {"player": seated[side["id"]]} if side["id"] in seated else {}
    if log.campaign_id:
        faction_of = log.outline.faction_of
        answer["sides"] = [x | {"faction_id": faction_of(x["id"])} for x in answer["sides"]]
    return answer


def documents(service: Service, ticket: Ticket[Any]) -> Json:
    return {slot: document.json() for slot, document in look(service, ticket).documents.items()}


def events(service: Service, ticket: Ticket[Any], after: int, limit: int, wait: int) -> Json:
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
        if not ticket.fog:
            bodies = [_unveiled(ticket.kind, body) for body in bodies]
        answer = {"version": seat.version, "events": [msgspec.Raw(body) for body in bodies]}
        due_in_s, soon = _seconds_to(service, seat.log.deadline), seat.log.computer_queue == "turns"
        return Poll(answer, bool(bodies), seat.log.change, due_in_s, soon)

    return service.waiting_room.poll(ticket.id, read, wait)


def _unveiled(kind: Kind[Any], body: bytes) -> bytes:
    event = msgspec.json.decode(body)
    shown = [path for path in kind.meta_holders if path.startswith(_SHOWN)]
    drop_meta(event, [path.removeprefix(_SHOWN) for path in shown])
    return msgspec.json.encode(event)


def latest_events(connection: Connection, log: logs.Log, audience: str, most: int) -> list[Json]:
    last = log.versions.get(audience, 0)
    bodies = logs.shown(connection, log.id, audience, last - most, last)
    return [msgspec.json.decode(body) for body in bodies]


def listed(service: Service, caller: Caller, kind: Kind[Any], query: Json) -> Json:
    """The newest first. A player lists its own, and a campaign's token the fights it reaches."""
    matching: Json = {x: query[x] for x in ("external_id", "status", "ladder") if x in query}
    if player := acting_as(caller, query.get("player")):
        matching["player"] = player
    actor, among, campaign = REFEREE, None, query.get("campaign")
    if kind.fought_in and caller.campaign_id:
        if campaign not in (None, caller.campaign_id):
            raise Forbidden("This token lists only the fights of its own campaign.")
        seat: Seat[Campaign] = look(service, Ticket(kind.fought_in, caller.campaign_id, caller))
        actor, campaign = seat.actor, seat.log.id
        if actor.side:
            among = [fight.id for fight in seat.state.fights.values() if actor.side in fight.sides]
    elif not caller.player:
        caller.require_key()
    if "external_id" in query and caller.role != "key":
        raise Forbidden("Only the API key may search by `external_id`.")
    matching |= {"key_id": caller.key_id, "kind": kind.name}
    if campaign:
        matching["campaign_id"] = campaign
    with service.database.read() as connection:
        rows, next = logs.listed(connection, query.get("cursor"), query["limit"], among, **matching)
    items = [summary_of(row, actor, player=player, for_key=caller.role == "key") for row in rows]
    return {"items": items, "next": next}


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


def inbox(service: Service, caller: Caller, kinds: Mapping[str, Kind[Any]], query: Json) -> Json:
    """All that is open for a player. The cursor only says when to stop waiting."""
    player, key_id = acting_as(caller, query.get("player")), str(caller.key_id)
    if player is None:
        caller.require_key()
        raise Invalid("Say whose inbox, or use a player's token.", pointer="/player")
    cursor = number_cursor(query["cursor"]) if "cursor" in query else None

    def read(again: bool) -> Poll:
        if again:
            identify(service, caller.secret)
        with service.database.read() as connection:
            number = require_player(connection, key_id, player, "/player").changes
            rows = players.inbox(connection, key_id, player, query["limit"])
        first = min((row for row in rows if row.deadline), key=lambda x: x.deadline, default=None)
        if first and first.deadline <= service.now():
            time_out(service, kinds[first.kind], first.id)
            return read(False)
        items = [summary_of(row, player=player, for_key=caller.role == "key") for row in rows]
        answer = {"items": items, "next": str(number)}
        due_in_s = _seconds_to(service, first.deadline) if first else None
        return Poll(answer, number != cursor, number, due_in_s)

    return service.waiting_room.poll(players.id_of(key_id, player), read, query["wait"])


def _seconds_to(service: Service, deadline: int | None) -> float | None:
    return None if deadline is None else (deadline - service.now()) / SECOND
