"""Views, lists and events. Each caller reads only what its own audience was shown."""

from collections.abc import Mapping
from functools import partial
from typing import Any

import msgspec

from service.errors import Forbidden, Invalid
from service.formats.times import iso
from service.formats.withholding import drop_meta
from service.json_values import Json
from service.operations.accounts.access import Caller, poll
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
from service.rules.log import FINISHED, REFEREE, State
from service.storage import changes, logs, players
from service.storage.rows import number_cursor

_SHOWN = "events/*/shown/*/event/"  # the place of an event in a stored command


def look(service: Service, ticket: Ticket[State]) -> Seat[State]:
    """The log as it stands now, or at the ticket's moment, for a route that shows it."""
    while (seat := take_seat(service, ticket)).log.overdue(service.now()):
        time_out(service, ticket.kind, ticket.id)
    if ticket.at is not None:
        rewind(seat, ticket.at)
    return seat


def view(seat: Seat[Any]) -> Json:
    log, rules, state, actor = seat.log, seat.rules, seat.state, seat.actor
    answer: Json = {
        "id": log.id,
        "version": seat.version,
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
    answer |= Wait.of(seat, actor).json() | origins(log.outline, log.ladder)
    answer |= {"winners": list(rules.standing(state).winners)} | rules.view(state, actor)
    if seated := log.outline.players:
        for side in answer.get("sides") or answer["factions"]:
            side |= {"player": seated[side["id"]]} if side["id"] in seated else {}
    if log.campaign_id:
        faction_of = log.outline.faction_of
        answer["sides"] = [x | {"faction_id": faction_of(x["id"])} for x in answer["sides"]]
    if asker := seat.unveiled_for:
        answer.pop("external_id", None)
        answer |= {"role": asker.role, "side": asker.side, "commands": [], "undoes": None}
        drop_meta(answer, ["", "sides/*", "units/*"])
    return answer


def documents(seat: Seat[Any]) -> Json:
    return {slot: document.json() for slot, document in seat.documents.items()}


def events(service: Service, ticket: Ticket[Any], after: int, limit: int, wait: int) -> Json:
    """A change that this caller cannot see does not end its wait."""

    def read() -> Poll:
        seat = look(service, ticket)
        log, last = seat.log, min(seat.version, after + limit)
        bodies = []
        if after < last:
            bodies = service.read(logs.shown, log.id, seat.audience, after, last)
        if not ticket.fog:
            bodies = [_unveiled(ticket.kind, body) for body in bodies]
        answer = {"version": seat.version, "events": [msgspec.Raw(body) for body in bodies]}
        return Poll(answer, bool(bodies), log.change, log.deadline, log.computer_queue == "turns")

    return poll(service, ticket.caller, ticket.id, read, wait)


def _unveiled(kind: Kind[Any], body: bytes) -> bytes:
    event = msgspec.json.decode(body)
    shown = [path for path in kind.meta_holders if path.startswith(_SHOWN)]
    drop_meta(event, [path.removeprefix(_SHOWN) for path in shown])
    return msgspec.json.encode(event)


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
    page = service.read(logs.listed, query.get("cursor"), query["limit"], among, **matching)
    return page.json(partial(summary_of, actor=actor, player=player, for_key=caller.role == "key"))


def changed(service: Service, caller: Caller, kinds: Mapping[str, Kind[Any]], query: Json) -> Json:
    """Each of the key's logs that has changed since the cursor, once, as it is now."""
    key_id, cursor = caller.require_key(), number_cursor(query.get("cursor"))

    def read() -> Poll:
        for log in (timed := service.read(changes.deadlines, key_id)):
            if log.deadline <= service.now():
                time_out(service, kinds[log.kind], log.id)
        rows = service.read(changes.since, key_id, cursor, query["limit"])
        next = str(rows[-1].change if rows else cursor)
        answer = {"items": [summary_of(row) for row in rows], "next": next}
        return Poll(answer, bool(rows), cursor, timed[0].deadline if timed else None)

    return poll(service, caller, key_id, read, query["wait"])


def inbox(service: Service, caller: Caller, kinds: Mapping[str, Kind[Any]], query: Json) -> Json:
    """All that is open for a player. The cursor only says when to stop waiting."""
    player, key_id = acting_as(caller, query.get("player")), str(caller.key_id)
    if player is None:
        caller.require_key()
        raise Invalid("Say whose inbox, or use a player's token.", pointer="/player")
    cursor = number_cursor(query["cursor"]) if "cursor" in query else None

    def read() -> Poll:
        with service.database.read() as connection:
            number = require_player(connection, key_id, player, "/player").changes
            rows = players.inbox(connection, key_id, player, query["limit"])
        first = min((row for row in rows if row.deadline), key=lambda x: x.deadline, default=None)
        if first and first.deadline <= service.now():
            time_out(service, kinds[first.kind], first.id)
            return read()
        items = [summary_of(row, player=player, for_key=caller.role == "key") for row in rows]
        answer = {"items": items, "next": str(number)}
        return Poll(answer, number != cursor, number, first.deadline if first else None)

    return poll(service, caller, players.id_of(key_id, player), read, query["wait"])
