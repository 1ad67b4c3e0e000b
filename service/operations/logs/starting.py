"""Creating and deleting a log, and its tokens."""

import secrets
from collections.abc import Sequence
from typing import Any

from service.errors import Forbidden, Invalid, require_known
from service.formats.exports import Entry
from service.formats.times import SECOND
from service.json_values import Json
from service.operations.accounts.access import Caller, Role, new_token, require_current
from service.operations.documents.library import Library, split_reference
from service.operations.logs import fights, seating
from service.operations.logs.kind import Documents, Kind
from service.operations.logs.playing import announce, for_the_campaign, wake_computer
from service.operations.logs.reading import look, view_of
from service.operations.logs.recording import Recording
from service.operations.logs.seats import Ticket, find_log
from service.operations.logs.steps import stored_ahead, sweep_log
from service.operations.runtime import costs, prices, quotas
from service.operations.runtime.retries import Retry, once, recall
from service.operations.service import Service, new_id
from service.rules.campaign.fights import EndFight
from service.rules.campaign.state import Stakes
from service.rules.dice import streams
from service.rules.log import FINISHED, REFEREE, Order, Rules, State, fold
from service.storage import keys, logs, tables
from service.storage.keys import Usage
from service.storage.rows import Rows, weight


def create(
    service: Service, caller: Caller, kind: Kind[State], sent: Any, retry: Retry | None
) -> Json:
    """The referee's view, with the tokens."""
    key_id = _owning_key(caller, kind, sent)
    if first := recall(service, retry):
        return first
    recorded, setup, documents = kind.prepare(Library(service, caller), sent)
    costs.charge(prices.starting(len(setup.get("units", ()))))
    recording, rules, state = begin(service, key_id, kind, recorded, setup, documents)
    log = recording.log
    sides = ((f"/{kind.seats}/{i}", side) for i, side in enumerate(setup[kind.seats]))
    log.outline.players = seating.requested(service, caller, sides)
    if isinstance(scenario := sent.get("scenario"), str):
        log.outline.scenario = split_reference(scenario)[0]
    if stakes := _stakes(service, caller, kind, setup, rules.sides(state)):
        told = fights.enlist(log, setup, stakes, rules, state)
        recording.also += [for_the_campaign(service, kind, log, command) for command in told]
        seating.inherit(service, log, rules.sides(state))
    seating.join_ladder(caller, log, setup.get("ladder"))
    return launch(service, recording, rules, state, documents, retry)


def begin(
    service: Service,
    key_id: str,
    kind: Kind[State],
    recorded: Json,
    setup: Json,
    documents: Documents,
) -> tuple[Recording, Rules[State], State]:
    """A new log with its first events, in memory."""
    rules, log = kind.rules(documents), new_log(service, key_id, kind, documents, setup)
    recording, at = Recording(log), log.created_at // SECOND
    events = rules.begin(kind.for_rules(setup) | {"at": at}, streams(log.seed))
    recording.add(Entry.of(Order(setup, REFEREE, at), recorded, events))
    return recording, rules, fold(rules, None, events)


def _stakes(
    service: Service, caller: Caller, kind: Kind[Any], setup: Json, sides: Sequence[str]
) -> Stakes | None:
    """None if it is no fight. One between a running campaign's factions is, if only for nothing."""
    if not (kind.fought_in and "campaign" in setup):
        return None
    names_factions = any("faction_id" in side for side in setup["sides"])
    if "stakes" in setup or names_factions or caller.campaign_id:  # a token starts only fights
        return Stakes(**setup.get("stakes", {}))
    campaign = look(service, Ticket(kind.fought_in, setup["campaign"], caller)).log
    between_factions = set(sides) <= set(campaign.outline.sides)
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


def new_log(
    service: Service, key_id: str, kind: Kind[Any], documents: Documents, setup: Json
) -> logs.Log:
    """An empty log, with the set-up's `seed`, `external_id` and `meta`."""
    pins = {
        slot: logs.Pin(kind.slots[slot].name, document.hash, document.id, document.revision)
        for slot, document in documents.items()
    }
    return logs.Log(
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


def launch(
    service: Service,
    recording: Recording,
    rules: Rules[State],
    state: State,
    documents: Documents,
    retry: Retry | None,
) -> Json:
    """Store a new or imported log, and issue its tokens."""
    log = recording.log
    log.outline.sides, log.outline.referee = tuple(rules.sides(state)), rules.audience(REFEREE)
    recording.settle(rules, state, log.created_at)
    rows: list[Json] = []

    def issue(role: Role, side: str | None = None) -> str:
        secret, row = new_token(log.key_id, role, log.created_at, log_id=log.id, side=side)
        rows.append(row)
        return secret

    tokens = {
        "referee": issue("referee"),
        "spectator": issue("spectator"),
        "sides": {side: issue("side", side) for side in log.outline.sides},
    }
    answer: Json = view_of(log, rules, state, REFEREE) | {"tokens": tokens}
    log.outline.name = answer.get("name")
    log.outline.teams = {x["id"]: x["team"] for x in answer.get("sides", ()) if x.get("team")}

    bodies = {slot: document.body for slot, document in documents.items()}
    log.stored_bytes = weight([log.state, *bodies.values()]) + recording.weight
    more = Usage(logs=1, stored_bytes=log.stored_bytes)

    def store() -> Json:
        for work in recording.also:
            work(connection)
        quotas.charge(service, connection, log.key_id, more)
        logs.add(connection, log, bodies)
        logs.append(connection, log.id, rest)
        keys.add_tokens(connection, rows)
        seating.keep_up(connection, log)
        return answer

    with stored_ahead(service, recording, more) as (connection, rest):
        first = once(service, connection, retry, store)
    announce(service, log)
    wake_computer(service, log)
    return first


def replace_token(
    service: Service, ticket: Ticket[Any], request: Json, retry: Retry | None
) -> Json:
    """The old token stops at once."""
    role, side = request["role"], request.get("side")

    def store() -> Json:
        require_current(connection, ticket.caller)
        if (role == "side") != (side is not None):
            raise Invalid("Give `side` for a side's token, and only then.", pointer="/side")
        if side is not None:
            require_known("side", side, log.outline.sides, "/side")
        secret, row = new_token(log.key_id, role, service.now(), log_id=log.id, side=side)
        Rows(connection, tables.tokens, log_id=log.id, role=role, side=side).remove()
        keys.add_tokens(connection, [row])
        return {"role": role, "side": side, "token": secret}

    with service.database.write() as connection:
        log, actor = find_log(connection, ticket, lock=True)
        if actor != REFEREE:
            raise Forbidden("Only the referee may replace a token.")
        return once(service, connection, retry, store)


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
