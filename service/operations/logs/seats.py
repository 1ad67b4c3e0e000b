"""A game, battle or campaign, opened for one caller."""

from dataclasses import dataclass
from typing import Generic

from service.errors import Forbidden, Invalid, NotFound, require_known
from service.operations.accounts.access import Caller
from service.operations.documents.library import pinned
from service.operations.logs.kind import Documents, Kind
from service.operations.logs.snapshots import state_of
from service.operations.runtime import costs
from service.rules.log import REFEREE, SPECTATOR, Actor, Rules, State
from service.storage import logs
from service.storage.database import Connection, Database


@dataclass(frozen=True)
class Ticket(Generic[State]):
    """Who asks for which log, and as which side."""

    kind: Kind[State]
    id: str
    caller: Caller
    side: str | None = None
    as_spectator: bool = False


class Seat(Generic[State]):
    """A log with its rules and its actor. `state` has no fog: show it only through the rules."""

    def __init__(self, database: Database, kind: Kind[State], log: logs.Log, actor: Actor) -> None:
        self.kind, self.log, self.actor = kind, log, actor
        self.documents: Documents = {
            slot: pinned(database, log.id, slot, pin, kind.slots[slot])
            for slot, pin in log.outline.pins.items()
        }
        self.rules: Rules[State] = kind.rules(self.documents)
        self.audience = self.rules.audience(actor)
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

    @property
    def version(self) -> int:
        return self.log.versions.get(self.audience, 0)


def take_seat(database: Database, ticket: Ticket[State]) -> Seat[State]:
    log, actor = find_log(database, ticket)
    seat = Seat(database, ticket.kind, log, actor)  # compiling its documents may take a while
    peeks = ticket.caller.side and ticket.as_spectator
    if peeks and seat.rules.spectators_see_more(seat.state):
        raise Forbidden("Spectators of this game see every unit, so a side may not look as one.")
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
    if caller.log_id in (None, log.id):
        return True
    return caller.log_id == log.campaign_id and caller.side in (None, *log.outline.sides)


def _actor(ticket: Ticket[State], log: logs.Log) -> Actor:
    caller, side = ticket.caller, ticket.side
    if ticket.as_spectator:  # anyone at the table may choose to see less
        if side is not None:
            raise Invalid("Give `side` or `role`, not both.", pointer="/role")
        return SPECTATOR
    if caller.role in ("key", "referee"):
        if side is None:
            return REFEREE
        require_known("side", side, log.outline.sides, "/side")
        return Actor("side", side)
    if side not in (None, caller.side):
        raise Forbidden("Only the referee may choose a side with `?side=`.")
    return SPECTATOR if caller.side is None else Actor("side", caller.side)
