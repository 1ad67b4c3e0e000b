"""The whole truth of a hex game. Only the referee sees it; everyone else gets a `views.View`.

Field names and defaults are stored, in snapshots and in events. Add fields; never change one.
"""

from collections.abc import Iterator
from typing import Annotated, Literal

from msgspec import Struct, field

from service import limits
from service.rules.declarations import About, Count, Id, SideId
from service.rules.game.pieces import (
    Counter,
    Known,
    Result,
    Settings,
    Side,
    Sighting,
    Sky,
    Unit,
    Value,
    on_the_map,
    waiting_for,
)
from service.rules.hexes import Hex
from service.rules.log import REFEREE, Actor

_Path = Annotated[tuple[Hex, ...], About(most=limits.VALUE)]
_Second = Annotated[int, About(least=0, most=253_402_300_799)]  # up to the year 9999


class Walk(Value, frozen=True):
    """A move under way."""

    unit: str
    ahead: _Path
    passed: tuple[str, ...] = ()  # units that declined to fire at the hex that it is in
    absent: tuple[str, ...] = ()  # sides that ran out of time, and are not asked again
    way_back: _Path = ()  # while it crosses a full hex: to the last one with room


class Pending(Value, frozen=True):
    """A move that waits for one side to say whether it fires."""

    move: Walk
    side: SideId
    offered: tuple[str, ...]
    deadline: _Second | None = None


class Takeback(Value, frozen=True):
    """A side's last move, for as long as the side may undo it."""

    unit: str
    origin: Hex
    sightings: dict[SideId, Sighting]  # what the other sides remembered of the unit before
    witnesses: tuple[SideId, ...] = ()
    took_objective: bool = False
    former_holder: SideId | None = None
    claimants: tuple[SideId, ...] = ()  # the sides that claimed that objective before


class Game(Value, frozen=True):
    """The order of a dict here means nothing: sort wherever order could show."""

    settings: Settings
    sides: dict[str, Side]
    units: Annotated[dict[str, Unit], About(most=limits.UNITS)]
    contacts: dict[str, dict[str, Known]]  # side -> the enemies that its team sees, or saw fall
    last_seen: dict[str, dict[Id, Sighting]]
    holders: dict[str, SideId]  # by an objective's hex, as text
    takebacks: dict[str, Takeback]
    status: Literal["deploying", "playing", "finished"] = "deploying"
    turn: Count = 0
    active_side: str | None = None
    pending: Pending | None = None
    result: Result | None = None
    sky: Sky | None = None  # None unless the planet acts
    claims: dict[str, tuple[Hex, ...]] = field(default_factory=dict)
    """The objectives that each side holds as far as it knows. Games of release 0.1 keep none."""
    deadline: _Second | None = None  # of this turn or deployment, while the clock runs
    time_left_s: Count | None = None  # while a pause has stopped the clock
    clock_held: bool = False

    def force(self, side: str) -> list[Unit]:
        """The units that a side and its allies have on the map."""
        return on_the_map(self.units.values(), self.settings.friends_of(side))

    def enemies(self, side: str) -> list[Unit]:
        return on_the_map(self.units.values(), self.settings.enemies_of(side))

    def remaining(self) -> Iterator[Side]:
        """The sides still in the game, in turn order."""
        return (self.sides[id] for id in self.settings.order if not self.sides[id].out)

    def teams_left(self) -> list[tuple[str, ...]]:
        return list(dict.fromkeys(self.settings.friends_of(side.id) for side in self.remaining()))

    def waiting_for(self, actor: Actor = REFEREE) -> list[str]:
        pending = self.pending_for(actor)
        to_play = pending.side if pending else self.active_side
        return waiting_for(self.remaining(), self.status, to_play)

    def pending_for(self, actor: Actor) -> Pending | None:
        """A team that neither moves nor is asked does not learn of a pause."""
        pending, settings = self.pending, self.settings
        if pending is None or actor == REFEREE:
            return pending
        if actor.side is None:
            return pending if settings.spectators == "all" or not settings.fog else None
        involved = pending.side, self.units[pending.move.unit].side
        return None if all(settings.hostile(actor.side, x) for x in involved) else pending

    def deadline_for(self, actor: Actor) -> int | None:
        """A deadline moves with each pause, so with a third team not everyone is shown it."""
        deadline = self.pending.deadline if self.pending else self.deadline
        if deadline is None or actor == REFEREE:
            return deadline
        if len(self.settings.alliances()) > 2:
            involved = [*self.waiting_for(), self.active_side]
            return deadline if actor.side and actor.side in involved else None
        return deadline if self.settings.clock or self.pending_for(actor) else None

    def sees(self, side: str, unit: Counter) -> bool:
        return unit.id in self.contacts[side] or not self.settings.hostile(side, unit.side)


class UndoPoint(Value, frozen=True):
    """A command that the referee can still undo."""

    command: str
    witnesses: tuple[str, ...]  # the audiences that were shown any of it
    reverse: str  # the changes that take it back, as JSON text, since they are seldom read


class State(Struct, frozen=True, dict=True):
    """`fog.view_of` keeps the views that it has made in the instance's own dict."""

    game: Game
    history: tuple[UndoPoint, ...]
    shots: dict[str, Annotated[Count, About(least=1)]]
    """The rolls made by each unit id. They are outside `game`, so no undo rewinds dice."""
