"""A finished game, played again. The first to ask makes the rematch, and asking accepts it."""

from collections.abc import Sequence
from contextlib import suppress

import msgspec

from service.errors import Forbidden, Invalid, NotNow
from service.formats.exports import Entry
from service.formats.schema import load
from service.json_values import Json
from service.operations.accounts.access import Role, new_token, require_current
from service.operations.logs import starting
from service.operations.logs.playing import Overtaken, announce, hold, store
from service.operations.logs.reading import look
from service.operations.logs.recording import Recording, decide
from service.operations.logs.seats import Seat, Ticket
from service.operations.play.games import GAME
from service.operations.runtime import costs, prices
from service.operations.runtime.retries import Retry, once, recall
from service.operations.service import Service
from service.rules.editions import LATEST
from service.rules.game.state.state import State
from service.rules.log import FINISHED, SPECTATOR
from service.storage import logs, players, tables
from service.storage.database import Connection
from service.storage.rows import Rows

_OF_A_PERSON = ("player", "computer", "meta")  # the fields of a side that a swap moves
_START_THE_CLOCK = {"type": "start_clock"}


def rematch(
    service: Service, ticket: Ticket[State], swap: bool | None, retry: Retry | None
) -> Json:
    while True:
        old = look(service, ticket)
        if old.actor == SPECTATOR:
            raise Forbidden("Only a side or the referee may ask for a rematch.")
        if old.log.status != FINISHED:
            raise NotNow("A rematch comes after the end of the game.", code="not_finished")
        if first := recall(service, retry):
            return first
        id = old.log.outline.rematch
        with suppress(Overtaken):
            if id and (new := logs.find(service.database, id)):
                return _accept(service, ticket, old.actor.side, new, retry)
            _start(service, old, swap)


def _start(service: Service, old: Seat[State], swap: bool | None) -> None:
    moved = _moves(old.rules.standing(old.state).teams, swap)
    recorded = _setup(service, old.log, moved)
    labels = {"external_id": old.log.external_id, "meta": old.log.outline.meta}
    setup: Json = load(GAME.setup, recorded | labels) | {"edition": LATEST}
    costs.charge(prices.starting(len(setup["units"])))
    seat = starting.new_seat(service, old.log.key_id, GAME, old.documents, setup)
    recording = starting.begin(seat, recorded | {"edition": LATEST}, setup)
    log, outline = seat.log, seat.log.outline
    outline.rematch_of, outline.moved = old.log.id, moved
    outline.players = {side["id"]: side["player"] for side in setup["sides"] if "player" in side}
    outline.invited = tuple(side["id"] for side in setup["sides"] if "computer" not in side)
    outline.scenario, log.ladder = old.log.outline.scenario, old.log.ladder
    old.log.outline.rematch = log.id

    def name_it(connection: Connection) -> None:
        hold(connection, old.log)
        logs.save_outline(connection, old.log)
        logs.save(connection, old.log)

    recording.also.append(name_it)
    starting.launch(recording, None)


def _moves(teams: Sequence[Sequence[str]], swap: bool | None) -> dict[str, str]:
    """The side of the rematch for each old side's player."""
    equal = len({len(team) for team in teams}) == 1
    if swap and not equal:
        raise Invalid("Teams of different sizes cannot swap.", pointer="/swap")
    following = [*teams[1:], teams[0]] if equal and swap is not False else teams
    pairs = zip(teams, following, strict=True)
    return {old: new for team, next in pairs for old, new in zip(team, next, strict=True)}


def _setup(service: Service, old: logs.Log, moved: dict[str, str]) -> Json:
    (first,) = service.read(logs.some_entries, old.id, 0, 1)
    given = msgspec.json.decode(first, type=Entry).command
    setup: Json = {"holding": "move"} | given  # only release 0.1 left it out
    ids = [side["id"] for side in GAME.read_setup(given)["sides"]]
    for name in "campaign", "stakes", "edition":
        setup.pop(name, None)
    if sorted(ids) != sorted(moved):
        raise Invalid("This imported game's set-up does not fit its sides.")
    sides = dict(zip(ids, setup["sides"], strict=True))
    people = {
        moved[id]: {x: side.get(x) for x in _OF_A_PERSON} | {"player": old.outline.players.get(id)}
        for id, side in sides.items()
    }
    seated = (side | people[id] | {"faction_id": None} for id, side in sides.items())
    setup["sides"] = [{k: v for k, v in side.items() if v is not None} for side in seated]
    if any(old_side != new for old_side, new in moved.items()):  # it was for another's eyes
        units = setup.get("units", ())
        setup["units"] = [{k: v for k, v in unit.items() if k != "meta"} for unit in units]
    if setup.get("clock"):
        setup["clock"] |= {"held": True}
    return setup


def _accept(
    service: Service, ticket: Ticket[State], was: str | None, log: logs.Log, retry: Retry | None
) -> Json:
    """The referee accepts for everyone."""
    outline, side = log.outline, None if was is None else log.outline.moved[was]
    invited, seat = outline.invited, Seat(service, GAME, log)
    outline.invited = tuple(each for each in invited if side not in (None, each))
    recording = Recording(seat)
    if invited and not outline.invited and seat.state.game.settings.clock:
        with suppress(NotNow):  # its referee has started it, or it is over
            recording = decide(seat, GAME.read_command(_START_THE_CLOCK), _START_THE_CLOCK)
    role: Role = "referee" if side is None else "side"
    place = {"log_id": log.id, "side": side, "player": outline.players.get(side or "")}

    def keep(connection: Connection) -> Json:
        hold(connection, log)
        require_current(connection, ticket.caller)
        Rows(connection, tables.tokens, log_id=log.id, role=role, side=side).remove()
        token = new_token(connection, log.key_id, role, service.now(), **place)
        logs.save_outline(connection, log)
        store(connection, recording, always=True)
        for player in outline.players.values() if outline.invited != invited else ():
            players.count_change(connection, log.key_id, player)  # its inbox says who has accepted
        return {"id": log.id, "side": side, "token": token}

    answer = once(service, retry, keep)
    announce(service, log)
    return answer
