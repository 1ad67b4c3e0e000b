"""The whole truth of a hex game. Only the referee sees it; everyone else gets a `views.View`.

Field names and defaults are stored, in snapshots and in events. Add fields; never change one.
"""

from collections.abc import Iterator
from itertools import product, starmap
from typing import Annotated, Literal

from msgspec import Struct, field

from service.rules.chat import plain
from service.rules.combat.shot import Combatant
from service.rules.combat.units import Profile
from service.rules.declarations import About
from service.rules.hexes import Hex
from service.rules.sight.detection import Hexside
from service.rules.terrain import Board

Status = Literal["active", "disrupted", "destroyed", "withdrawn", "reserve"]
Reaction = Literal["auto", "hold", "ask"]
Known = Literal["detected", "exposed"]
"""Why a side sees an enemy. One that it ran into stays `exposed` until the turn ends."""

IN_PLAY = ("active", "disrupted")
SURVIVING = (*IN_PLAY, "reserve")


class Value(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    pass


class Counter(Value, frozen=True):
    """What anyone who sees a unit knows of it."""

    id: str
    side: str
    profile: Profile
    name: str | None = None
    hex: Hex | None = None  # None until it is deployed
    status: Status = "active"

    @property
    def label(self) -> str:
        return plain(self.name or "") or plain(self.id)

    @property
    def on_map(self) -> bool:
        return self.hex is not None and self.status in IN_PLAY

    @property
    def at(self) -> Hex:
        """The hex of a unit that is known to have one."""
        assert self.hex is not None
        return self.hex

    @property
    def ew(self) -> int:
        return self.profile.ew or 0

    def combatant(self) -> Combatant:
        return Combatant(self.at, self.profile)

    def counter(self) -> "Counter":
        return Counter(self.id, self.side, self.profile, self.name, self.hex, self.status)


class Unit(Counter, frozen=True):
    """What its own side knows, too."""

    # Through a factory, so that it is always stored: kept exports have it when a set-up gave it.
    reaction: Reaction = field(default_factory=lambda: "auto")
    min_percent: int = 0
    loaded: bool = True
    moved: bool = False
    recovers_in: int = 0  # how many of its side's turns must end first
    deploys: bool = False  # its side chooses where it starts
    meta: str | None = None  # as JSON text
    arrives: int | None = None  # until its side's turn of this number, it is in `reserve`


class Area(Value, frozen=True):
    """Where a side deploys: a rectangle, single hexes, or both. Neither is the whole map."""

    corners: tuple[Hex, Hex] | None = None  # the lowest column and row, then the highest
    hexes: tuple[Hex, ...] = ()

    def __contains__(self, hex: Hex) -> bool:
        if self.corners is None:
            return not self.hexes or hex in self.hexes
        low, high = self.corners
        inside = low.col <= hex.col <= high.col and low.row <= hex.row <= high.row
        return inside or hex in self.hexes

    def on(self, board: Board) -> list[Hex]:
        if self.corners is None and self.hexes:
            return sorted(set(self.hexes))
        map = board.map
        low, high = self.corners or (map.origin, map.last)
        cols = range(max(low.col, map.origin.col), min(high.col, map.last.col) + 1)
        rows = range(max(low.row, map.origin.row), min(high.row, map.last.row) + 1)
        return sorted({*filter(board.at, starmap(Hex, product(cols, rows))), *self.hexes})


class Side(Value, frozen=True):
    id: str
    name: str | None = None
    area: Area | None = None
    meta: str | None = None  # as JSON text
    ready: bool = False
    fielded: bool = False  # it has had units, so it can run out of them
    out: Literal["conceded", "eliminated"] | None = None

    @property
    def label(self) -> str:
        return plain(self.name or "") or plain(self.id)


class Objective(Value, frozen=True):
    hex: Hex
    name: str | None = None
    points: int = 1


class Settings(Value, frozen=True):
    """Fixed at the start, and known to everyone."""

    order: tuple[str, ...]  # the sides, as they take turns
    mode: Literal["strict", "free"]
    hexside: Hexside
    spectators: Literal["public", "all"]
    allow_undo: bool
    name: str | None = None
    turn_limit: int | None = None
    reaction_timeout_s: int | None = None
    objectives: tuple[Objective, ...] = ()
    occupy: bool = False  # a unit also takes the objective that it starts or arrives on
    description: str | None = None

    @property
    def strict(self) -> bool:
        return self.mode == "strict"

    @property
    def has_points(self) -> bool:
        return any(objective.points != 1 for objective in self.objectives)

    def objective_at(self, hex: Hex | None) -> Objective | None:
        return next((each for each in self.objectives if each.hex == hex), None)


class Sighting(Value, frozen=True):
    """An enemy as it was when a side last saw it."""

    side: str
    hex: Hex
    turn: int
    unit_class: str
    type: str | None = None
    name: str | None = None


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


class Score(Value, frozen=True):
    side: str
    objectives: int
    units: Annotated[int, About("How many survive.")]
    points: int | None = None  # None where every objective is worth 1


class Result(Value, frozen=True):
    winners: tuple[str, ...]
    reason: str
    decided_by: str | None
    scores: tuple[Score, ...]
    note: str | None = None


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
    claims: dict[str, tuple[Hex, ...]] = field(default_factory=dict)
    """The objectives that each side holds as far as it knows. Games of release 0.1 keep none."""

    def force(self, side: str) -> list[Unit]:
        """A side's units on the map."""
        return [unit for unit in self.units.values() if unit.side == side and unit.on_map]

    def enemies(self, side: str) -> list[Unit]:
        return [unit for unit in self.units.values() if unit.side != side and unit.on_map]

    def remaining(self) -> Iterator[Side]:
        """The sides still in the game, in turn order."""
        return (self.sides[id] for id in self.settings.order if not self.sides[id].out)

    def sees(self, side: str, unit: Counter) -> bool:
        return unit.side == side or unit.id in self.contacts[side]


class UndoPoint(Value, frozen=True):
    """A command that the referee can still undo."""

    command: str
    witnesses: tuple[str, ...]  # the audiences that were shown any of it
    reverse: str  # the changes that take it back, as JSON text, since they are seldom read


class State(Struct, frozen=True):
    game: Game
    history: tuple[UndoPoint, ...]
    shots: dict[str, int]  # rolls made by each unit id. Outside `game`, so no undo rewinds dice
