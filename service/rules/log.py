"""What games, battles and campaigns have in common: commands decide events, events make state."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Generic, Literal, Protocol, TypeVar

from msgspec import Struct

from service.json_values import Json
from service.rules.chat import clipped
from service.rules.declarations import Typed
from service.rules.dice import Streams

State = TypeVar("State")
Command = TypeVar("Command", covariant=True)

FINISHED = "finished"
STATUSES = ("deploying", "playing", FINISHED)
GIVEN = "dice_given"
"""The fact that marks an event whose dice were rolled at a real table."""
EVERYONE = "everyone"
"""The one audience of a log that has no fog."""


class Actor(Struct, frozen=True, gc=False):
    """Who gives a command or looks at the state."""

    role: Literal["referee", "side", "spectator"]
    side: str | None = None

    def __str__(self) -> str:
        return self.role if self.side is None else f"side:{self.side}"

    def acts_for(self, side: str) -> bool:
        return self.role == "referee" or self.side == side


REFEREE = Actor("referee")
SPECTATOR = Actor("spectator")


class Timeout(Typed, frozen=True):
    """The command that the service gives, as the referee, once a state's deadline has passed."""


class Order(Struct, Generic[Command], frozen=True):
    command: Command
    actor: Actor  # never a spectator
    at: int  # seconds since 1970: the rules' only clock


class Event(Struct, frozen=True):
    """One thing that happened. It is stored for good, so both parts are plain JSON.

    `facts` holds the outcome, which is all that `evolve` may use; an event that rolled lists
    its dice under "dice". `shown` fixes what each audience reads of it: an object with `type`
    and `text`, to which the log adds `seq`. An audience that is left out never learns of it.
    """

    type: str
    facts: Json
    shown: Mapping[str, Json]


def public_event(facts: Json, text: str, shown: Json) -> Event:
    """For a log with no fog. The event's `type` is taken out of `facts`."""
    type = facts.pop("type")
    return Event(type, facts, {EVERYONE: {"type": type, "text": clipped(text), **shown}})


class ComputerTurn(Struct, frozen=True):
    """Play waits for a side that the computer plays."""

    side: str
    alone: bool  # it plays every side that is still in the game


class Standing(Struct, frozen=True):
    """Where play stands, in the terms that every kind shares."""

    sides: tuple[str, ...]
    status: str  # one of STATUSES. Every audience may know it
    turn: int
    winners: Sequence[str] = ()
    called_off: bool = False  # it was finished with no result
    teams: Sequence[Sequence[str]] = ()  # the sides that win together, in turn order
    waiting_for: Sequence[str] = ()  # whose move it is, as far as the actor may know
    deadline: int | None = None  # when the Timeout command falls due, if the actor may know
    time_allowed: int | None = None  # the seconds of the whole wait that ends at the deadline
    computer_turn: ComputerTurn | None = None
    spectators_see_more: bool = False  # than a side does


class Rules(Protocol[State]):
    """One kind of play, bound to the documents that it pinned. Refusals are raised."""

    state_type: type[State]  # msgspec must save it as JSON and read it back equal

    def begin(self, setup: Json, dice: Streams) -> Sequence[Event]:
        """The first events, from the loaded request. Its `at` is the time, as an order's is."""

    def decide(self, state: State, order: Order[Any], dice: Streams) -> Sequence[Event]: ...

    def evolve(self, state: State | None, event: Event) -> State:
        """Apply an outcome without running a rule or a die. The first event meets None."""

    def conclude(self, before: State, after: State, happened: Sequence[Event]) -> State:
        """The state once all of one command's events have been applied."""
        return after

    def check(self, state: State) -> None:
        """Refuse a state that play cannot go on from: an imported file may hold anything."""

    def standing(self, state: State, actor: Actor = REFEREE) -> Standing: ...

    def computer_pause(self, order: Order[Any]) -> int | None:
        """The seconds that the computer waits after this order. None leaves any wait as it is."""
        return None

    def events_to_come(self, state: State) -> int:
        """How many events the log must keep room for, since it will not be able to refuse them."""
        return 0

    def on_import(self, state: State, now: int) -> Sequence[Any]:
        """The commands that the service gives an imported copy, as the referee."""
        return ()

    def audience(self, actor: Actor) -> str:
        """Which entry of an event's `shown` this actor reads: with fog, `str(actor)`."""
        return EVERYONE

    def view(self, state: State, actor: Actor) -> Json:
        """All that this actor may know. It changes only with an event shown to its audience."""

    def receipt(self, state: State, actor: Actor) -> Json:
        """What a command's answer holds besides `version` and `events`."""
        return {}


def with_own_meta(fields: Json, side: str, actor: Actor) -> Json:
    """A side's `meta`, or its unit's, is left out for all but that side and the referee."""
    meta = fields.pop("meta")
    return fields | {"meta": meta} if meta is not None and actor.acts_for(side) else fields


def fold(rules: Rules[State], state: State | None, events: Iterable[Event]) -> State:
    """Give it the events of one command."""
    before, happened = state, list(events)
    for event in happened:
        state = rules.evolve(state, event)
    if state is None:
        raise ValueError("a log begins with at least one event")
    return state if before is None else rules.conclude(before, state, happened)
