"""The whole truth of a hex game. Only the referee sees it; everyone else gets a `views.View`.

Field names and defaults are stored, in snapshots and in events. Add fields; never change one.
"""

from collections.abc import Iterator
from functools import cached_property
from typing import Literal

from msgspec import Struct, field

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
    waiting_for,
)
from service.rules.game.view.views import View
from service.rules.hexes import Hex
from service.rules.log import Actor


class Walk(Value, frozen=True):
    """A move under way."""

    unit: str
    ahead: tuple[Hex, ...]
    passed: tuple[str, ...] = ()  # units that declined to fire at the hex that it is in
    absent: tuple[str, ...] = ()  # sides that ran out of time, and are not asked again


class Pending(Value, frozen=True):
    """A move that waits for one side to say whether it fires."""

    move: Walk
    side: str
    offered: tuple[str, ...]
    deadline: int | None = None


class Takeback(Value, frozen=True):
    """A side's last move, for as long as the side may undo it."""

    unit: str
    origin: Hex
    sightings: dict[str, Sighting]  # what the other sides remembered of the unit before
    witnesses: tuple[str, ...] = ()
    took_objective: bool = False
    former_holder: str | None = None
    claimants: tuple[str, ...] = ()  # the sides that claimed that objective before


class Game(Value, frozen=True):
    """The order of a dict here means nothing: sort wherever order could show."""

    settings: Settings
    sides: dict[str, Side]
    units: dict[str, Unit]
    contacts: dict[str, dict[str, Known]]  # side -> the enemies that it sees, or saw fall
    last_seen: dict[str, dict[str, Sighting]]
    holders: dict[str, str]  # an objective's hex, as text -> side
    takebacks: dict[str, Takeback]
    status: Literal["deploying", "playing", "finished"] = "deploying"
    turn: int = 0
    active_side: str | None = None
    pending: Pending | None = None
    result: Result | None = None
    sky: Sky | None = None  # None unless the planet acts
    claims: dict[str, tuple[Hex, ...]] = field(default_factory=dict)
    """The objectives that each side holds as far as it knows. Games of release 0.1 keep none."""

    def force(self, side: str) -> list[Unit]:
        """A side's units on the map."""
        return [unit for unit in self.units.values() if unit.side == side and unit.on_map]

    def enemies(self, side: str) -> list[Unit]:
        hostile = self.settings.enemies_of(side)
        return [unit for unit in self.units.values() if unit.side in hostile and unit.on_map]

    def remaining(self) -> Iterator[Side]:
        """The sides still in the game, in turn order."""
        return (self.sides[id] for id in self.settings.order if not self.sides[id].out)

    def waiting_for(self) -> list[str]:
        to_play = self.pending.side if self.pending else self.active_side
        return waiting_for(self.remaining(), self.status, to_play)

    def sees(self, side: str, unit: Counter) -> bool:
        return unit.id in self.contacts[side] or not self.settings.hostile(side, unit.side)


class UndoPoint(Value, frozen=True):
    """A command that the referee can still undo."""

    command: str
    witnesses: tuple[str, ...]  # the audiences that were shown any of it
    reverse: str  # the changes that take it back, as JSON text, since they are seldom read


class State(Struct, frozen=True, dict=True):
    game: Game
    history: tuple[UndoPoint, ...]
    shots: dict[str, int]  # rolls made by each unit id. Outside `game`, so no undo rewinds dice

    @cached_property
    def views(self) -> dict[Actor, View]:
        """Those that `fog.view_of` has made of it so far."""
        return {}
