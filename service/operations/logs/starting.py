"""Creating and deleting a log, and its tokens."""

import secrets
from functools import partial
from typing import Any

from service.errors import Forbidden, Invalid, require_known
from service.formats.exports import Entry
from service.formats.times import SECOND
from service.json_values import Json
from service.operations.accounts.access import Caller, new_token, require_current
from service.operations.documents.library import Library, split_reference
from service.operations.logs import fights, seating
from service.operations.logs.kind import Documents, Kind
from service.operations.logs.playing import announce, for_the_campaign
from service.operations.logs.reading import look, view
from service.operations.logs.recording import Recording
from service.operations.logs.seats import Seat, Ticket, find_log
from service.operations.logs.steps import stored_ahead, sweep_log
from service.operations.runtime import costs, prices, quotas
from service.operations.runtime.retries import Retry, once, recall
from service.operations.service import Service, new_id
from service.rules.campaign.fights import EndFight
from service.rules.campaign.state import Stakes
from service.rules.dice import streams
from service.rules.log import FINISHED, REFEREE, Order, State, fold
from service.storage import logs, tables
from service.storage.database import Connection
from service.storage.keys import Usage
from service.storage.rows import Rows


def create(
    service: Service, caller: Caller, kind: Kind[State], sent: Any, retry: Retry | None
) -> Json:
    """The referee's view, with the tokens."""
    key_id = _owning_key(caller, kind, sent)
    if first := recall(service, retry):
        return first
    recorded, setup, documents = kind.prepare(Library(service, caller), sent)
    costs.charge(prices.starting(len(setup.get("units", ()))))
    recording = begin(new_seat(service, key_id, kind, documents, setup), recorded, setup)
    seat, log = recording.seat, recording.seat.log
    sides = ((f"/{kind.seats}/{i}", side) for i, side in enumerate(setup[kind.seats]))
    log.outline.players = seating.requested(service, caller, sides)
    if isinstance(scenario := sent.get("scenario"), str):
        log.outline.scenario = split_reference(scenario)[0]
    if stakes := _stakes(seat, caller, setup):
        told = fights.enlist(seat, setup, stakes)
        recording.also += [for_the_campaign(service, kind, log, command) for command in told]
        seating.inherit(service, log)
    seating.join_ladder(caller, log, setup.get("ladder"))
    return launch(recording, retry)


def begin(seat: Seat[Any], recorded: Json, setup: Json) -> Recording:
    """A new log's first events, in memory."""
    recording, at = Recording(seat), seat.log.created_at // SECOND
    events = seat.rules.begin(seat.kind.for_rules(setup) | {"at": at}, streams(seat.log.seed))
    recording.add(Entry.of(Order(setup, REFEREE, at), recorded, events))
    seat.state = fold(seat.rules, None, events)
    seat.log.outline.sides = seat.rules.standing(seat.state).sides
    return recording


def _stakes(seat: Seat[Any], caller: Caller, setup: Json) -> Stakes | None:
    """None if it is no fight. One between a running campaign's factions is, if only for nothing."""
    if not (seat.kind.fought_in and "campaign" in setup):
        return None
    names_factions = any("faction_id" in side for side in setup["sides"])
    if "stakes" in setup or names_factions or caller.campaign_id:  # a token starts only fights
        return Stakes(**setup.get("stakes", {}))
    campaign = look(seat.service, Ticket(seat.kind.fought_in, setup["campaign"], caller)).log
    between_factions = set(seat.log.outline.sides) <= set(campaign.outline.sides)
    return Stakes() if between_factions and campaign.status != FINISHED else None


def _owning_key(caller: Caller, kind: Kind[Any], sent: Any) -> str:
    """Only a key starts a log, except that a campaign's referee may start a fight in it."""
    if not (kind.fought_in and caller.campaign_id and caller.key_id):
        return caller.require_key()
    if caller.role != "referee":
        raise Forbidden("A fight is started by the campaign's referee, or with its API key.")
    given = sent if isinstance(sent, dict) else {}
    if given.get("campaign") != caller.campaign_id:
        raise Forbidden("This token starts only fights: give its own `campaign`.")
    if given.get("external_id") is not None:  # the key's program finds its own logs by these
        raise Forbidden("Only the API key may give an `external_id`.")
    return caller.key_id


def new_seat(
    service: Service, key_id: str, kind: Kind[State], documents: Documents, setup: Json
) -> Seat[State]:
    """At an empty log, with the set-up's `seed`, `external_id` and `meta`."""
    pins = {
        slot: logs.Pin(kind.slots[slot].name, document.hash, document.id, document.revision)
        for slot, document in documents.items()
    }
    log = logs.Log(
        id=new_id(kind.name),
        kind=kind.name,
        key_id=key_id,
        external_id=setup.get("external_id"),
        created_at=service.now(),
        seed=setup.get("seed") or secrets.token_hex(16),
        salt=secrets.token_hex(16),
        seeded="seed" in setup,
        outline=logs.Outline(pins=pins, meta=setup.get("meta")),
    )
    return Seat(service, kind, log, documents)


def launch(recording: Recording, retry: Retry | None) -> Json:
    """Store a new or imported log, and issue its tokens."""
    seat, log = recording.seat, recording.seat.log
    log.outline.referee = seat.audience
    recording.settle(log.created_at)
    answer = view(seat)
    log.outline.name = answer.get("name")
    log.outline.teams = {x["id"]: x["team"] for x in answer.get("sides", ()) if x.get("team")}

    def store(connection: Connection) -> Json:
        add_log(connection)
        seating.keep_up(connection, log)
        issue = partial(new_token, connection, log.key_id, now=log.created_at, log_id=log.id)
        sides = {side: issue("side", side=side) for side in log.outline.sides}
        tokens = {"referee": issue("referee"), "spectator": issue("spectator"), "sides": sides}
        return answer | {"tokens": tokens}

    with stored_ahead(recording) as add_log:
        first = once(seat.service, retry, store)
    announce(seat.service, log)
    return first


def replace_token(
    service: Service, ticket: Ticket[Any], request: Json, retry: Retry | None
) -> Json:
    """The old token stops at once."""
    role, side = request["role"], request.get("side")

    def store(connection: Connection) -> Json:
        log, actor = find_log(connection, ticket, lock=True)
        if actor != REFEREE:
            raise Forbidden("Only the referee may replace a token.")
        require_current(connection, ticket.caller)
        if (role == "side") != (side is not None):
            raise Invalid("Give `side` for a side's token, and only then.", pointer="/side")
        if side is not None:
            require_known("side", side, log.outline.sides, "/side")
        Rows(connection, tables.tokens, log_id=log.id, role=role, side=side).remove()
        token = new_token(connection, log.key_id, role, service.now(), log_id=log.id, side=side)
        return {"role": role, "side": side, "token": token}

    return once(service, retry, store)


def delete(service: Service, ticket: Ticket[Any]) -> None:
    log, _ = find_log(service.database, ticket)
    ticket.caller.require_key()
    costs.charge(prices.deleting(log.events))
    refund = for_the_campaign(service, ticket.kind, log, EndFight(log.id, "deleted"))
    with service.database.write() as connection:
        log, _ = find_log(connection, ticket, lock=True)
        refund(connection)
        logs.remove(connection, log, service.now())
        quotas.refund(connection, log.key_id, Usage(logs=1, stored_bytes=log.stored_bytes))
    announce(service, log)
    sweep_log(service, log.id)
