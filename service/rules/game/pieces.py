"""What a hex game is made of, and what views show of it.

Field names and defaults are stored, in snapshots and in events. Add fields; never change one.
"""

from collections.abc import Container, Iterable
from itertools import product, starmap
from typing import Annotated, Literal, TypeVar

from msgspec import Struct, field
from msgspec.structs import replace

from service import limits
from service.rules.chat import plain
from service.rules.combat.shot import Combatant
from service.rules.combat.units import Profile
from service.rules.declarations import About, Count, Id, Label, SideId, Unshown
from service.rules.editions import FIRST, LATEST
from service.rules.hexes import Hex
from service.rules.planet.hazards import MOST_MARKERS, Amount
from service.rules.planet.table import MOST_TRAITS
from service.rules.sight.detection import Hexside
from service.rules.terrain import Board

Status = Literal["active", "disrupted", "destroyed", "withdrawn", "reserve"]
Reaction = Literal["auto", "hold", "ask"]
Level = Literal["recruit", "veteran", "commander"]
Ending = Literal["last_side_standing", "concession", "turn_limit", "referee", "called_off"]
Measure = Literal["objectives", "units", "cost"]
Known = Literal["detected", "exposed"]
"""Why a side sees an enemy. One that it ran into stays `exposed` until the turn ends."""
MetaText = Annotated[str, "meta_text"]
"""A client's `meta`, as JSON text."""
_Limit = Annotated[Count, About(least=1)]
_Corner = Annotated[Hex, "may be off the map"]

IN_PLAY = ("active", "disrupted")
SURVIVING = (*IN_PLAY, "reserve")
_MOST_BLASTS = 2 * MOST_MARKERS * MOST_TRAITS


class Value(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True, gc=False):
    """Values form no cycles, so the garbage collector need not track them."""


class Counter(Value, frozen=True):
    """What anyone who sees a unit knows of it."""

    id: Id
    side: SideId
    profile: Profile
    name: Label | None = None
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

    @property
    def place(self) -> tuple[Hex, int]:
        """Its hex and its height, which is all that a line to it depends on."""
        assert self.hex is not None
        return self.hex, self.profile.height

    def combatant(self) -> Combatant:
        return Combatant(self.at, self.profile)

    def sighting(self, turn: int) -> "Sighting":
        kind = self.profile.unit_class, self.profile.type
        return Sighting(self.side, self.at, turn, *kind, self.name)

    def counter(self) -> "Counter":
        return Counter(self.id, self.side, self.profile, self.name, self.hex, self.status)


AnyUnit = TypeVar("AnyUnit", bound=Counter)


def on_the_map(units: Iterable[AnyUnit], sides: Container[str]) -> list[AnyUnit]:
    """Of these sides. Each move asks this of every unit, so `on_map` is written out."""
    return [unit for unit in units if unit.side in sides and unit.status in IN_PLAY and unit.hex]


class StatedUnit(Counter, frozen=True):
    """A unit as an open set-up gives it."""

    arrives: Count | None = None


class LeftOut(Value, frozen=True):
    """A unit of the set-up that the planet bars."""

    id: Id
    name: Label | None
    reason: str


class Trouble(Value, frozen=True):
    """A stall or a malfunction."""

    name: Id
    stops_move: bool = False
    stops_fire: bool = False
    lasts: bool = False  # beyond this game turn


class Unit(Counter, frozen=True):
    """What its own side knows, too."""

    # Through a factory, so that it is always stored: kept exports have it when a set-up gave it.
    reaction: Reaction = field(default_factory=lambda: "auto")
    min_percent: Annotated[int, About(least=0, most=100)] = 0
    loaded: bool = True
    moved: bool = False
    recovers_in: Annotated[Count, About(most=2)] = 0  # how many of its side's turns must end first
    deploys: bool = False  # its side chooses where it starts
    meta: MetaText | None = None
    arrives: Count | None = None  # until its side's turn of this number, it is in `reserve`
    troubles: tuple[Trouble, ...] = ()
    usual_move: Amount | None = None  # while gravity or weather changes its profile's
    seen_firing: tuple[SideId, ...] = ()  # the sides that saw it spend its shot
    paid: Count | None = None  # if its side bought it

    def as_allies_know_it(self) -> "Unit":
        return self if self.meta is None else replace(self, meta=None)

    @property
    def cannot_move(self) -> str | None:
        return next((trouble.name for trouble in self.troubles if trouble.stops_move), None)

    @property
    def cannot_fire(self) -> str | None:
        return next((trouble.name for trouble in self.troubles if trouble.stops_fire), None)


class Area(Value, frozen=True):
    """Where a side deploys: a rectangle, single hexes, or both. Neither is the whole map."""

    corners: tuple[_Corner, _Corner] | None = None  # the lowest column and row, then the highest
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
        inside = list(filter(board.at, starmap(Hex, product(cols, rows))))
        return sorted({*inside, *self.hexes}) if self.hexes else inside


class Side(Value, frozen=True):
    id: Id
    name: Label | None = None
    area: Area | None = None
    meta: MetaText | None = None
    ready: bool = False
    fielded: bool = False  # it has had units, so it can run out of them
    out: Literal["conceded", "eliminated"] | None = None
    computer: Level | None = None
    left_out: Annotated[tuple[LeftOut, ...], About(most=limits.UNITS)] = ()
    budget: Count | None = None
    prices: dict[str, int] = field(default_factory=dict)  # of the unit types that it may buy
    timeouts: Count = 0  # in a row
    late: bool = False  # its time for this turn or deployment has run out
    answer_s: Count | None = None  # left for pauses in this enemy turn. None until it uses any

    @property
    def label(self) -> str:
        return plain(self.name or "") or plain(self.id)


class Objective(Value, frozen=True):
    hex: Hex
    name: Label | None = None
    points: Count = 1


LONGEST_WAIT_S = 30 * 24 * 3600


class Clock(Value, frozen=True):
    """A time limit, in a strict game."""

    turn_s: Annotated[
        int, About("The time for a deployment, or for one side's turn.", 1, LONGEST_WAIT_S, 86400)
    ]
    on_timeout: Annotated[
        Literal["computer", "end_turn", "concede"],
        About("With `computer` (default), a veteran finishes the turn."),
    ] = "computer"
    strikes: Annotated[
        int, About("After so many timeouts in a row, the side concedes. Default: 3.", 1, 1000)
    ] = 3
    held: Annotated[bool, About("It stands still until the referee's `start_clock`.")] = False


class Settings(Value, frozen=True):
    """Fixed at the start, and known to everyone."""

    order: Annotated[tuple[Id, ...], About("The sides, as they take turns.", 2, limits.SIDES)]
    mode: Literal["strict", "free"]
    hexside: Hexside
    spectators: Literal["public", "all"]
    allow_undo: bool
    name: Label | None = None
    turn_limit: _Limit | None = None
    reaction_timeout_s: _Limit | None = None
    objectives: tuple[Objective, ...] = ()
    occupy: bool = False  # a unit also takes the objective that it starts or arrives on
    description: Annotated[str | None, About(most=limits.TEXT_LENGTH)] = None
    edition: Annotated[int, About(least=FIRST, most=LATEST)] = FIRST
    stated: Annotated[tuple[StatedUnit, ...], About(most=limits.UNITS)] = ()  # in an open set-up
    teams: tuple[Id | None, ...] = ()  # each side's, if any side has one
    clock: Clock | None = None
    fog: bool = True
    reactions: bool = True  # the ruleset's, since it decides which commands a view offers
    budgets: Literal["secret", "open"] | None = None  # if any side has one

    @property
    def strict(self) -> bool:
        return self.mode == "strict"

    @property
    def has_points(self) -> bool:
        return any(objective.points != 1 for objective in self.objectives)

    @property
    def open(self) -> bool:
        return bool(self.stated) or self.budgets == "open"

    @property
    def most_units_of_a_buyer(self) -> int:
        """An even share, since a limit on the whole game would tell how many the enemy has."""
        return limits.UNITS // len(self.order)

    def team_of(self, side: str) -> str | None:
        return self.teams[self.order.index(side)] if self.teams else None

    def hostile(self, side: str, other: str) -> bool:
        return side != other and (
            (team := self.team_of(side)) is None or team != self.team_of(other)
        )

    def friends_of(self, side: str) -> tuple[str, ...]:
        """The side and its allies, in turn order."""
        if not self.teams:
            return (side,)
        return tuple(other for other in self.order if not self.hostile(side, other))

    def alliances(self) -> tuple[tuple[str, ...], ...]:
        """The sides of each team. One with no `team` is a team of one."""
        return tuple(dict.fromkeys(map(self.friends_of, self.order)))

    def rivals_of(self, side: str) -> list[str]:
        """The first side of each other team, which stands for it where allies share."""
        enemies = self.enemies_of(side)
        return [x for x in enemies if self.friends_of(x)[0] == x] if self.teams else enemies

    def enemies_of(self, side: str) -> list[str]:
        """In turn order."""
        enemies = list(self.order)
        for friend in self.friends_of(side):
            enemies.remove(friend)
        return enemies

    def objective_at(self, hex: Hex | None) -> Objective | None:
        for each in self.objectives:
            if each.hex == hex:
                return each
        return None


def waiting_for(sides: Iterable[Side], status: str, to_play: str | None) -> list[str]:
    """The sides whose move it is. `to_play` is the one that is asked, or else the active one."""
    if status == "deploying":
        return [side.id for side in sides if not (side.ready or side.out)]
    return [to_play] if to_play else []


class Sighting(Value, frozen=True):
    """An enemy as it was when a side last saw it."""

    side: SideId
    hex: Hex
    turn: Count
    unit_class: str
    type: str | None = None
    name: Label | None = None


class Conditions(Value, frozen=True):
    """What some weather does to every hex and unit."""

    weather: Annotated[tuple[Id, ...], About("Such as `mist`, `rain` or `blizzard`.")] = ()
    least_detect: Annotated[Amount, About("No hex has a `detect` below this.")] = 0
    cover: Annotated[Amount, About("Added to every hex's `defense`.")] = 0
    cost: Annotated[Amount, About("Added to the cost of every step.")] = 0
    move: Annotated[int, About("Added to every unit's `move`, which a view gives with it.")] = 0


class Sky(Value, frozen=True):
    """All that is public of a planet's doings. Weather is kept by its trait, as in a battle."""

    now: Conditions = Conditions()
    forecast: Annotated[Conditions, About("Next turn's, if nothing new comes.")] = Conditions()
    raining: Unshown[tuple[str, ...]] = ()
    storms: Unshown[tuple[str, ...]] = ()
    storms_due: Unshown[tuple[str, ...]] = ()
    showers: Unshown[tuple[str, ...]] = ()
    tremors: Unshown[bool] = False
    geysers: Annotated[tuple[Hex, ...], About(most=MOST_MARKERS)] = ()
    blasts: Annotated[
        tuple[Hex, ...],
        About("Where geysers erupted and meteors landed as this turn started.", 0, _MOST_BLASTS),
    ] = ()


class Score(Value, frozen=True):
    side: SideId
    objectives: int
    units: Annotated[int, About("How many survive.")]
    points: int | None = None  # None where every objective is worth 1
    cost: int | None = None  # of the survivors, in a game with budgets

    @property
    def total(self) -> int:
        return self.objectives if self.points is None else self.points


class Result(Value, frozen=True):
    winners: Annotated[tuple[SideId, ...], About("Empty for a draw.")]
    reason: Ending
    decided_by: Annotated[Measure | None, About("If it was won on points.")]
    scores: tuple[Score, ...]
    note: Annotated[str | None, About("The referee's.")] = None
