"""A map holds colors, a chart says what they mean, and a board is one read under the other."""

import dataclasses
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain
from typing import Any, Literal

import numpy as np
from msgspec import Struct, field
from msgspec.structs import replace
from numpy.typing import NDArray

from service.errors import Invalid, unknown
from service.rules.hexes import DIRECTIONS, Hex, Layout

Keys = tuple[str, ...]
"""The terrain keys of one hex, such as ("green", "city"). A hole has none."""
Between = tuple[Hex, Hex]
"""The side between two neighboring hexes, as `between` orders them."""
GRID_HEXES_KEPT = 2000
MURK = 999  # a height above every line


def between(one: Hex, other: Hex) -> Between:
    return (one, other) if one < other else (other, one)


@dataclass(frozen=True)
class HexMap:
    name: str
    layout: Layout
    origin: Hex
    rows: tuple[tuple[Keys, ...], ...]  # all of one width
    levels: tuple[tuple[int, ...], ...] = ()  # shaped like `rows`, 0 at a hole; none if all are 0
    edges: Mapping[Between, Keys] = dataclasses.field(default_factory=dict, hash=False)

    @property
    def width(self) -> int:
        return len(self.rows[0])

    @property
    def height(self) -> int:
        return len(self.rows)

    @property
    def last(self) -> Hex:
        """The corner opposite the origin."""
        return Hex(self.origin.col + self.width - 1, self.origin.row + self.height - 1)

    @cached_property
    def palette(self) -> tuple[Keys, ...]:
        """Each different hex, in order of first appearance."""
        return tuple(dict.fromkeys(keys for row in self.rows for keys in row if keys))

    def keys_at(self, hex: Hex) -> Keys:
        x, y = hex.col - self.origin.col, hex.row - self.origin.row
        return self.rows[y][x] if 0 <= y < len(self.rows) and 0 <= x < len(self.rows[0]) else ()

    def level(self, hex: Hex) -> int:
        """Of a hex that is within the map's rows and columns."""
        return self.levels[hex[1] - self.origin[1]][hex[0] - self.origin[0]] if self.levels else 0

    def cell_levels(self) -> NDArray[np.intp]:
        return np.array(self.levels or [0] * self.width * self.height, np.intp).ravel()

    def hexes(self) -> Iterator[tuple[Hex, Keys]]:
        for row, cells in enumerate(self.rows, self.origin.row):
            for col, keys in enumerate(cells, self.origin.col):
                if keys:
                    yield Hex(col, row), keys

    def cells(self, hexes: Sequence[Hex]) -> NDArray[np.intp]:
        """A hex's *cell* is its number in reading order."""
        (col, row), width = self.origin, self.width
        return np.array([(hex[1] - row) * width + hex[0] - col for hex in hexes], np.intp)

    def axials(self) -> NDArray[np.intp]:
        """Each cell's axial q, and its r."""
        rows, cols = np.indices((self.height, self.width)).reshape(2, -1)
        every: Any = cols + self.origin.col, rows + self.origin.row  # as one hex of arrays
        return np.array(list(self.layout.axial(every)))

    def neighbor_cells(self) -> NDArray[np.intp]:
        """`[cell, n]` is the next cell in `DIRECTIONS[n]`, or -1 off the map."""
        axials = self.axials()
        q, r = axials - axials.min(axis=1, keepdims=True) + 1
        bordered = np.full((q.max() + 2, r.max() + 2), -1, np.intp)
        bordered[q, r] = np.arange(len(q))
        return np.stack([bordered[q + dq, r + dr] for dq, dr in DIRECTIONS], axis=1)

    def require(self, hex: Hex, pointer: str) -> None:
        """Refuse a hex that is off the map or a hole."""
        if self.keys_at(hex):
            return
        (col, row), last = self.origin, self.last
        if col <= hex.col <= last.col and row <= hex.row <= last.row:
            detail = f"The map has a hole at {hex}. Choose a hex that has terrain."
        else:
            detail = f"Hex {hex} is off the map, which runs from {self.origin} to {last}."
        raise Invalid(detail, code="off_map", pointer=pointer)


class Going(Struct, frozen=True):
    """What one row of a chart says about moving."""

    move: int
    impassable: bool = False
    impassable_to: tuple[str, ...] = ()
    move_by_class: dict[str, int] = field(default_factory=dict)
    road: bool = False

    def toll(self, unit_class: str) -> int | None:
        """To cross it on a hexside. None if this class cannot."""
        barred = self.impassable or unit_class in self.impassable_to
        return None if barred else self.move_by_class.get(unit_class, self.move)

    def cost(self, unit_class: str) -> int | None:
        """To enter a hex of it, which is never free."""
        toll = self.toll(unit_class)
        return 1 if toll == 0 else toll


class Terrain(Struct, frozen=True):
    """What some keys mean: a row of a chart, or a whole hex or edge read under it."""

    keys: Keys
    name: str
    detect: int
    defense: int
    move: int  # off the road, for a class with no cost of its own
    going: tuple[Going, ...] = ()  # of each row; empty where `move` says it all
    height: int = 2  # of the tallest row that gives `detect`; MURK for murk
    taller: tuple[tuple[int, int], ...] = ()  # rows above that which hide less: height, detect
    defense_by_class: dict[str, int] = field(default_factory=dict)

    @property
    def screens(self) -> tuple[tuple[int, int], ...]:
        """The height and `detect` of each row that can matter, from the lowest up."""
        return (self.height, self.detect), *self.taller

    def hides(self, clearance: int) -> int:
        """What it adds to a line that passes this far above its ground."""
        if clearance <= self.height:
            return self.detect
        for height, detect in self.taller:
            if clearance <= height:
                return detect
        return 0

    def cover(self, unit_class: str) -> int:
        return self.defense_by_class.get(unit_class, self.defense)


class SightRules(Struct, frozen=True):
    line: Literal["slope", "steps"] = "slope"
    counts_target: bool = True


class Climb(Struct, frozen=True):
    up: int = 1
    down: int = 0
    most: int | None = None

    def cost(self, rise: int) -> int | None:
        """What a step costs more for going up so many levels, or down. None if it is too steep."""
        if self.most is not None and abs(rise) > self.most:
            return None
        return self.up * rise if rise > 0 else self.down * -rise


@dataclass(frozen=True)
class Chart:
    name: str
    terrain: tuple[Terrain, ...]
    ignore: frozenset[str]
    sight: SightRules = dataclasses.field(default_factory=SightRules)
    climb: Climb = dataclasses.field(default_factory=Climb)
    weather: str = ""  # that its rows have been changed for
    weather_cover: int = 0  # the part of each row's `defense` that is the weather's
    weather_cost: int = 0  # the same for `move`
    fair: "Chart | None" = None  # as it was before the weather, which leaves edges alone

    @cached_property
    def by_key(self) -> Mapping[str, Terrain]:
        return {key: row for row in self.terrain for key in row.keys}

    @cached_property
    def classes(self) -> frozenset[str]:
        """Those for which some row has a rule of movement."""
        ways = (going for row in self.terrain for going in row.going)
        return frozenset(name for x in ways for name in (*x.impassable_to, *x.move_by_class))

    def read(self, keys: Keys) -> Terrain:
        """A hex takes the highest of each value among its keys, and is named for their rows."""
        rows = [self.by_key[key] for key in keys if key not in self.ignore] or [self.terrain[0]]
        ground = [row for row in rows if not _is_road(row)] or [self._open_ground]
        going = [
            row.going[0] if row.going else Going(row.move)
            for row in (*ground, *filter(_is_road, rows))
        ]
        special = tuple(going) if any(row.going for row in (*ground, *rows)) else ()
        move = max(row.move for row in ground)
        return _together(keys, rows, max(move, 1), special)

    def read_edge(self, keys: Keys) -> Terrain | None:
        """The same for a hexside, where a road only carries. None if all its keys are ignored."""
        rows = [(self.fair or self).by_key[key] for key in keys if key not in self.ignore]
        if not rows:
            return None
        going = tuple(row.going[0] if row.going else Going(row.move) for row in rows)
        standing = [row for row in rows if not _is_road(row)] or [
            Terrain((), rows[0].name, 0, 0, 0)
        ]
        return _together(keys, standing, max(row.move for row in standing), going)

    @cached_property
    def _open_ground(self) -> Terrain:
        """What lies beside a road that has a hex to itself."""
        return next(row for row in self.terrain if not _is_road(row))


def _together(keys: Keys, rows: list[Terrain], move: int, going: tuple[Going, ...]) -> Terrain:
    if len(rows) == 1:
        return replace(rows[0], keys=keys, move=move, going=going)
    hiding = max(rows, key=lambda row: (row.detect, row.defense, row.move))
    cover = max(rows, key=lambda row: (row.defense, row.detect, row.move))
    name = hiding.name if hiding is cover else f"{hiding.name} with {cover.name}"
    screens: list[tuple[int, int]] = []
    for height, detect in sorted({x for row in rows for x in row.screens}, reverse=True):
        if not screens or detect > screens[0][1]:
            screens.insert(0, (height, detect))
    (height, detect), *taller = screens
    classes = {each for row in rows for each in row.defense_by_class}
    by_class = {each: max(row.cover(each) for row in rows) for each in classes}
    return Terrain(keys, name, detect, cover.defense, move, going, height, tuple(taller), by_class)


def _is_road(row: Terrain) -> bool:
    return any(going.road for going in row.going)


class Board:
    """A map read under a chart. Immutable, and compared by identity so that it can key a cache."""

    def __init__(self, map: HexMap, chart: Chart, fair: "Board | None" = None) -> None:
        """In weather, `fair` is the board without it, whose edges this one shares."""
        _require_known_keys(map, chart)
        self.map = map
        self.chart = chart
        self.layout = map.layout
        (self._left, self._top), self._width, self._height = map.origin, map.width, map.height
        meanings = self.meanings = {keys: chart.read(keys) for keys in map.palette}
        self.rows = [[meanings.get(keys) for keys in row] for row in map.rows]
        self.edges: Mapping[Between, Terrain] = fair.edges if fair else _read_edges(map, chart)
        self.edged: frozenset[Hex] = fair.edged if fair else frozenset(chain(*self.edges))
        self.uneven = bool(map.levels or self.edges)
        hidden = map.levels or any(edge.detect for edge in self.edges.values())
        lowest = min((x.height for x in meanings.values() if x.detect), default=MURK)
        self.flat_up_to = 0 if hidden else lowest
        """Between units no taller than this, every hex on a line adds its `detect`."""

    def edge(self, one: Hex, other: Hex) -> Terrain | None:
        """What lies on the side between two hexes."""
        return self.edges.get((one, other) if one < other else (other, one))

    def as_target(self, terrain: Terrain) -> int:
        """What a hex adds to a line that ends in it."""
        return terrain.detect if self.chart.sight.counts_target else 0

    @cached_property
    def grid(self) -> "Grid":
        return Grid(self)

    def at(self, hex: Hex) -> Terrain | None:
        """The terrain of a hex, or None for a hole or a hex off the map."""
        x, y = hex[0] - self._left, hex[1] - self._top
        return self.rows[y][x] if 0 <= y < self._height and 0 <= x < self._width else None

    def __getitem__(self, hex: Hex) -> Terrain:
        """The terrain of a hex that is known to be on the map."""
        terrain = self.rows[hex[1] - self._top][hex[0] - self._left]
        assert terrain
        return terrain


class Grid(dict[int, tuple[Hex, int, int, list[int]]]):
    """A board's hexes by number, for searches that visit many. Numbers sort as their hexes do.

    A number gives its hex, that hex's axial q and r, and what to add for each neighbor's number.
    A border of holes goes round the board, so that every hex has six neighbors.
    """

    def __init__(self, board: Board) -> None:
        self._corner = Hex(board.map.origin.col - 1, board.map.origin.row - 1)
        self._height, self._layout = board.map.height + 2, board.layout
        columns = [(None, *column, None) for column in zip(*board.rows, strict=True)]
        edge = [None] * self._height
        self.terrain: list[Terrain | None] = [*edge, *chain.from_iterable(columns), *edge]
        self.edged = set(map(self.cell, board.edged))
        self.levels: list[int] = []
        if board.uneven:
            levels = board.map.cell_levels().reshape(board.map.height, -1)
            self.levels = np.pad(levels, 1).T.ravel().tolist()
        self._steps = [
            [self.cell(next) - self.cell(hex) for next in board.layout.neighbors(hex)]
            for hex in (Hex(0, 0), Hex(1, 1))
        ]

    def cell(self, hex: Hex) -> int:
        return (hex[0] - self._corner[0]) * self._height + hex[1] - self._corner[1]

    def __missing__(self, cell: int) -> tuple[Hex, int, int, list[int]]:
        x, y = divmod(cell, self._height)
        hex = Hex(x + self._corner[0], y + self._corner[1])
        found = hex, *self._layout.axial(hex), self._steps[hex[self._layout.pointy] & 1]
        if len(self) < GRID_HEXES_KEPT:
            self[cell] = found
        return found


def _read_edges(map: HexMap, chart: Chart) -> dict[Between, Terrain]:
    read = {keys: chart.read_edge(keys) for keys in set(map.edges.values())}
    return {side: edge for side, keys in map.edges.items() if (edge := read[keys])}


def _require_known_keys(map: HexMap, chart: Chart) -> None:
    known = chart.by_key.keys() | chart.ignore
    if all(key in known for keys in (*map.palette, *map.edges.values()) for key in keys):
        return
    places = chain(
        ((f"at {hex}", keys) for hex, keys in map.hexes()),
        ((f"between {one} and {other}", keys) for (one, other), keys in map.edges.items()),
    )
    where, key = next((where, key) for where, keys in places for key in keys if key not in known)
    raise Invalid(
        f"The chart has no row for the terrain {where}. {unknown('terrain', key, known)}"
        " To keep it, add it to a chart's `terrain` or `ignore`.",
        code="unknown_terrain",
        pointer="/map",
    )
