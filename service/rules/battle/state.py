"""What a battle remembers. Positions are inches from the table's top left corner."""

import math
from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import Annotated, Any, TypeVar

from msgspec import Struct, field
from msgspec.structs import replace

from service import limits
from service.errors import require_known
from service.rules.declarations import About, Id, Label, Meta, SideId
from service.rules.editions import FIRST
from service.rules.planet.hazards import MOST_MARKERS, UnitKind
from service.rules.planet.table import PieceKind, PredatorPlacement, TableSize

BAND = "band"  # the shape of whatever crosses the table
CALLED_OFF = "called off"  # the reason of a battle that ends with no result
MOST_UNDO = 10
MOST_PIECES = 150

_Modifier = Annotated[int, About(least=-9999, most=9999)]
_FromLeft = Annotated[int, About("Inches from the left edge.")]
_FromTop = Annotated[int, About("Inches from the top edge.")]


class Box(Struct, frozen=True):
    left: Annotated[int, About("Inches from the table's left edge to its own.")]
    top: Annotated[int, About("Inches from the table's top edge to its own.")]
    width: Annotated[int, About("From left to right.")]
    depth: Annotated[int, About("From top to bottom.")]

    @property
    def right(self) -> int:
        return self.left + self.width

    @property
    def bottom(self) -> int:
        return self.top + self.depth


class Point(Struct, frozen=True):
    x: _FromLeft
    y: _FromTop


def bounds(points: Sequence[Point]) -> Box:
    left, top = min(p.x for p in points), min(p.y for p in points)
    return Box(left, top, max(p.x for p in points) - left, max(p.y for p in points) - top)


class Piece(Box, frozen=True):
    """A rectangle that fills its box, the oval that touches its four sides, or a band in it."""

    id: Annotated[int, About("Its number in the picture.", 1, MOST_PIECES)]
    feature: Annotated[str, About(example="low hills")]
    name: Annotated[Id, About(example="low hill")]
    shape: Annotated[
        str, About("`rectangle`, the `oval` that touches its sides, or a `band` within them.")
    ]
    look: Annotated[str, About("A hint for drawing it, such as `woods`.")]
    outline: Annotated[
        tuple[Point, ...],
        About("A band's corners: along one side, and back along the other. Else empty."),
    ] = ()

    @property
    def stretches(self) -> list[tuple[Point, ...]]:
        """A band's parallelograms, from one bend to the next."""
        o = self.outline
        return [(o[n], o[n + 1], o[-n - 2], o[-n - 1]) for n in range(len(o) // 2 - 1)]

    @property
    def area(self) -> float:
        if self.shape == BAND:
            return abs(sum(_signed_areas(self.outline, 0, 0))) / 2
        return area_of(self.shape, self.width, self.depth)

    def holds(self, x: float, y: float) -> bool:
        if self.shape == BAND:
            areas = (_signed_areas(stretch, x, y) for stretch in self.stretches)
            return any(min(each) >= 0 or max(each) <= 0 for each in areas)
        across = (2 * (x - self.left) - self.width) / self.width
        down = (2 * (y - self.top) - self.depth) / self.depth
        if self.shape == "oval":
            return across * across + down * down <= 1
        return max(abs(across), abs(down)) <= 1

    def flipped(self) -> "Piece":
        """With x and y exchanged."""
        outline = tuple(Point(corner.y, corner.x) for corner in self.outline)
        return replace(
            self, left=self.top, top=self.left, width=self.depth, depth=self.width, outline=outline
        )

    @staticmethod
    def of(box: Box, feature: str, kind: PieceKind, outline: tuple[Point, ...] = ()) -> "Piece":
        """Its id is 0 until the finished layout numbers it."""
        place, shape = (box.left, box.top, box.width, box.depth), BAND if outline else kind.shape
        return Piece(*place, 0, feature, kind.name, shape, kind.look, outline)


def _signed_areas(corners: Sequence[Point], x: float, y: float) -> list[float]:
    """For each edge of a polygon, twice the signed area of its triangle with a point."""
    edges = pairwise([*corners, corners[0]])
    return [(a.x - x) * (b.y - y) - (b.x - x) * (a.y - y) for a, b in edges]


def area_of(shape: str, width: int, depth: int) -> float:
    return width * depth * (math.pi / 4 if shape == "oval" else 1)


class Geyser(Struct, frozen=True):
    id: Annotated[str, About(example="G1")]
    x: _FromLeft
    y: _FromTop


class Layout(Struct, frozen=True):
    table_size: TableSize
    terrain: Annotated[tuple[Piece, ...], About(most=MOST_PIECES)]
    geysers: Annotated[tuple[Geyser, ...], About(most=MOST_MARKERS)]

    @property
    def coverage_percent(self) -> float:
        table = self.table_size.width * self.table_size.depth
        return round(100 * math.fsum(piece.area for piece in self.terrain) / table, 1)

    def lairs(self, placement: PredatorPlacement) -> list[Piece]:
        """The terrain that predators lurk in. If the table lacks it, they are placed on an edge."""
        lurked_in = self.terrain if placement.where == "terrain" else ()
        return [p for p in lurked_in if p.feature in (placement.features or [p.feature])]


def deployment_zones(size: TableSize) -> list[Box]:
    deep = size.deployment_depth
    if not deep:
        return []
    if size.width >= size.depth:
        return [Box(0, top, size.width, deep) for top in (0, size.depth - deep)]
    return [Box(left, 0, deep, size.depth) for left in (0, size.width - deep)]


def open_ground(size: TableSize) -> Box:
    """The ground between the deployment zones."""
    deep = size.deployment_depth
    if size.width >= size.depth:
        return Box(0, deep, size.width, size.depth - 2 * deep)
    return Box(deep, 0, size.width - 2 * deep, size.depth)


class Side(Struct, frozen=True):
    id: Id
    name: str | None = None
    meta: dict[str, Any] | None = None
    faction: str | None = None  # that of its units that name none

    @property
    def label(self) -> str:
        return self.name or self.id


class BattleUnit(Struct, frozen=True):
    """A unit as its player lists it."""

    id: Annotated[Id, About(example="rhino")]
    side: Annotated[Id, About(example="red")]
    kind: UnitKind
    name: Annotated[Label | None, About("How chat text calls it. Default: the id.")] = None
    faction: Annotated[
        Label | None,
        About("Some factions escape some hazards. Default: its side's.", example="orks"),
    ] = None
    suited: Annotated[bool, About("It wears full suits.")] = False
    cybernetic: Annotated[bool, About("It has cybernetic bodies.")] = False
    enclosed: Annotated[
        bool | None, About("A sealed vehicle, as is the default. An open-topped one never is.")
    ] = None
    organic: Annotated[
        bool | None,
        About("A living vehicle, which radiation spares. Default: by its `organic_factions`."),
    ] = None
    open_topped: Annotated[bool, About("A vehicle whose malfunctions are worse.")] = False
    meta: Meta | None = None

    @property
    def label(self) -> str:
        return self.name or self.id


class Unit(BattleUnit, frozen=True):
    """With what this planet does to it."""

    enclosed: Annotated[bool, About("A sealed vehicle.")] = False
    organic: Annotated[bool, About("A living vehicle, which radiation spares.")] = False
    reason: Annotated[str | None, About("Why it may not take part.")] = None
    wound_multiplier: Annotated[_Modifier, About("What each unsaved wound counts as.")] = 1
    move_modifier: Annotated[_Modifier, About("Inches, from gravity.")] = 0


class Predator(Struct, frozen=True):
    id: Id
    trait: str
    side: SideId  # the one that places it
    placed: bool = False
    at: tuple[float, float] | None = None  # None if the players gave no position


T = TypeVar("T", Side, Unit, Geyser, Predator)


def find(what: str, id: str, among: Iterable[T], pointer: str) -> T:
    by_id = {each.id: each for each in among}
    require_known(what, id, by_id, pointer)
    return by_id[id]


def with_one(among: Iterable[T], new: T) -> tuple[T, ...]:
    """In place of the one with its id, or else last."""
    return tuple(({each.id: each for each in among} | {new.id: new}).values())


class Play(Struct):
    """What changes from turn to turn, and an undo restores. `evolve` alone writes, to a copy."""

    turn: Annotated[int, About(least=0, most=limits.EVENTS)] = 0
    player_turns: tuple[SideId, ...] = ()
    raining: tuple[str, ...] = ()  # weather goes by its trait's id
    storms: tuple[str, ...] = ()
    storms_due: tuple[str, ...] = ()
    showers: tuple[str, ...] = ()
    tremors: bool = False
    strikes: tuple[Annotated[str, About(least=1)], ...] = ()  # this turn's, in words
    impacts: tuple[tuple[int, int], ...] = ()  # of this turn's meteors
    stalled: tuple[str, ...] = ()
    malfunctions: tuple[tuple[str, str], ...] = ()  # this turn's, as unit and result
    immobilized: tuple[str, ...] = ()
    wrecked: tuple[str, ...] = ()
    removed: tuple[str, ...] = ()
    predators: tuple[Predator, ...] = ()
    predators_seen: int = 0
    sight_rolls: int = 0
    moved: tuple[str, ...] = ()  # the units marked as having moved this turn
    engaged: tuple[str, ...] = ()  # the predators marked as being in an assault


class UndoPoint(Struct, frozen=True):
    """A command that can be taken back."""

    event: str
    subject: str  # the id of its unit, predator, geyser or side, or the number of its turn
    by: str
    before: Play
    rolled: bool = False
    unit: Unit | None = None  # before it was edited
    geyser: Geyser | None = None  # before it was placed


class Result(Struct, frozen=True):
    winners: tuple[SideId, ...]
    reason: str


class Battle(Struct, frozen=True):
    sides: Annotated[tuple[Side, ...], About(least=1, most=limits.SIDES)]
    units: Annotated[tuple[Unit, ...], About(most=limits.UNITS)]
    layout: Layout
    play: Play = field(default_factory=Play)
    steps: Annotated[tuple[UndoPoint, ...], About(most=MOST_UNDO)] = ()  # oldest first
    result: Result | None = None
    edition: int = FIRST

    def side(self, id: str, pointer: str = "") -> Side:
        return find("side", id, self.sides, pointer)

    def unit(self, id: str) -> Unit:
        return find("unit", id, self.units, "/unit")

    def geyser(self, id: str) -> Geyser:
        return find("geyser", id, self.layout.geysers, "/geyser")

    def with_one(self, new: Unit | Geyser) -> "Battle":
        if isinstance(new, Unit):
            return replace(self, units=with_one(self.units, new))
        geysers = with_one(self.layout.geysers, new)
        return replace(self, layout=replace(self.layout, geysers=geysers))

    def undone(self) -> "Battle":
        """As it was before the last command."""
        step = self.steps[-1]
        battle = replace(self, play=step.before, steps=self.steps[:-1])
        if step.event == "unit_added":
            return replace(battle, units=self.units[:-1])
        return battle.with_one(was) if (was := step.unit or step.geyser) else battle

    def statuses(self) -> dict[str, str]:
        barred = {unit.id: "active" if unit.reason is None else "barred" for unit in self.units}
        gone = dict.fromkeys(self.play.removed, "removed")
        return barred | gone | dict.fromkeys(self.play.wrecked, "wrecked")

    def active_units(self) -> list[Unit]:
        statuses = self.statuses()
        return [unit for unit in self.units if statuses[unit.id] == "active"]
