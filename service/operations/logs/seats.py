"""A game, battle or campaign, opened for one caller."""

from copy import copy
from dataclasses import replace
from typing import Generic, Literal, Self

from msgspec import Struct

from service.errors import Forbidden, Invalid, NotFound, quoted, require_known
from service.operations.accounts.access import Caller
from service.operations.documents.library import pinned
from service.operations.logs.kind import Documents, Kind
from service.operations.runtime import costs
from service.operations.runtime.caches import state_of
from service.operations.service import Service
from service.rules.log import FINISHED, REFEREE, SPECTATOR, Actor, Rules, State
from service.storage import logs
from service.storage.database import Connection, Database


class Ticket(Struct, Generic[State], frozen=True):
    """Who asks for which log, and as which side."""

    kind: Kind[State]
    id: str
    caller: Caller
    side: str | None = None
    role: Literal["referee", "spectator"] | None = None
    player: str | None = None
    must_say: bool = False  # where players are seated, the key is not taken for the referee
    at: int | None = None  # the `seq` of a past moment
    fog: bool = True


class Seat(Generic[State]):
    """A log with its rules and its actor. `state` has no fog: show it only through the rules."""

    def __init__(
        self, service: Service, kind: Kind[State], log: logs.Log, documents: Documents | None = None
    ) -> None:
        """The referee's. Only a log that is not stored yet needs its `documents`."""
        self.service, self.kind, self.log, self.actor = service, kind, log, REFEREE
        self.documents: Documents = documents or {
            slot: pinned(service.database, log.id, slot, pin, kind.slots[slot])
            for slot, pin in log.outline.pins.items()
        }
        self.rules: Rules[State] = kind.rules(self.documents)
        self.unveiled_for: Actor | None = None  # who has lifted the fog, and reads as the referee
        self._state: State | None = None

    @property
    def state(self) -> State:
        """Reading it waits for a slot and costs no points: a price would reveal hidden units."""
        if self._state is None:
            costs.take_slot()
            self._state = state_of(self.log, self.rules.state_type)
        return self._state

    @state.setter
    def state(self, state: State) -> None:
        self._state = state

    def catch_up(self, log: logs.Log) -> None:
        """Go on from a later snapshot. It never waits, so may be called in a transaction."""
        self.log, self._state = log, state_of(log, self.rules.state_type)

    def fork(self, actor: Actor) -> Self:
        """For trying a command, which may leave its seat half advanced if it is refused."""
        other = copy(self)
        other.log, other.actor = replace(self.log, versions=dict(self.log.versions)), actor
        return other

    @property
    def audience(self) -> str:
        return self.rules.audience(self.actor)

    @property
    def version(self) -> int:
        return self.log.versions.get(self.audience, 0)


def take_seat(service: Service, ticket: Ticket[State]) -> Seat[State]:
    log, actor = find_log(service.database, ticket)
    seat = Seat(service, ticket.kind, log)  # compiling its documents may take a while
    peeks = ticket.caller.role in ("side", "player") and ticket.role == "spectator"
    if peeks and seat.rules.standing(seat.state).spectators_see_more:
        raise Forbidden("Spectators of this game see every unit, so a side may not look as one.")
    if not ticket.fog:
        if log.status != FINISHED:
            raise Forbidden(f"The fog lifts only when the {log.kind} is finished.")
        seat.unveiled_for = actor
    else:
        seat.actor = actor
    return seat


def find_log(
    source: Connection | Database, ticket: Ticket[State], *, lock: bool = False
) -> tuple[logs.Log, Actor]:
    """Another key's log is a 404, as if it did not exist."""
    caller, kind = ticket.caller, ticket.kind
    caller.require_credential()
    if caller.role == "read":
        raise Forbidden(f"A read token reaches only documents. Use the {kind.name}'s own tokens.")
    log = logs.find(source, ticket.id, lock=lock)
    if log is None or log.kind != kind.name or not _reaches(caller, log):
        raise NotFound(f"This credential has no {kind.name} with that id.")
    return log, _actor(ticket, log)


def _reaches(caller: Caller, log: logs.Log) -> bool:
    """A campaign's tokens have the same roles in its fights. A faction's reaches only its own."""
    if log.key_id != caller.key_id:
        return False
    if caller.player:
        return caller.player in log.outline.players.values()
    if caller.log_id in (None, log.id):
        return True
    takes_part = caller.side is None or log.outline.side_of(caller.side) is not None
    return caller.log_id == log.campaign_id and takes_part


def _actor(ticket: Ticket[State], log: logs.Log) -> Actor:
    caller, side, outline = ticket.caller, ticket.side, log.outline
    said = [name for name in ("side", "player", "role") if getattr(ticket, name) is not None]
    if len(said) > 1:
        raise Invalid(f"Give `{said[0]}` or `{said[1]}`, not both.", pointer=f"/{said[1]}")
    if ticket.role == "spectator":  # anyone at the table may choose to see less
        return SPECTATOR
    if ticket.player is not None and (side := outline.side_played_by(ticket.player)) is None:
        raise NotFound(f"No player {quoted(ticket.player)} is seated in this {log.kind}.")
    if caller.role in ("key", "referee"):
        if side is not None:
            require_known("side", side, outline.sides, "/side")
            return Actor("side", side)
        if ticket.must_say and caller.role == "key" and outline.players and not said:
            detail = "Players sit here, so say who you are: `side`, `player` or `role=referee`."
            raise Invalid(detail, code="say_who", pointer="/player")
        return REFEREE
    own = outline.side_played_by(caller.player) if caller.player else caller.side
    if own and caller.log_id and caller.log_id == log.campaign_id:
        own = outline.side_of(own)
    if ticket.role == "referee" or side not in (None, own):
        raise Forbidden("Only the referee may choose a side, a player or the referee's role.")
    return SPECTATOR if own is None else Actor("side", own)
