"""A board as arrays, for weighing many hexes at once."""

from collections.abc import Hashable, Sequence
from functools import lru_cache, partial
from itertools import cycle, product
from statistics import fmean
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from service.rules.combat.units import Profile
from service.rules.computer.work import Work
from service.rules.game.pieces import Area
from service.rules.hexes import DIRECTIONS, Hex
from service.rules.movement import may_stand
from service.rules.sight.sight import Heights, Sight
from service.rules.terrain import Board, Terrain

Numbers = NDArray[np.float64]
Counts = NDArray[np.intp]
Flags = NDArray[np.bool_]

HOLE = -1  # in place of a kind of terrain
_LANDMARKS = 150
_PLACES_KEPT = 256
_FAR = 1000  # a total that no EW can reach, from either end
SMALL = 700  # hexes. Up to this, the lines from a hex are kept once they are known
TABLES_KEPT = 8  # of those lines: totals and covers, for each pair of heights


def step_ticks(terrain: Terrain) -> int:
    """The work of finding what a step into it costs."""
    return 3 + 2 * len(terrain.going) if terrain.going else 1


def _ring(board: Board, center: Hex, radius: int) -> list[Hex]:
    """The corners that are on the map."""
    q, r = board.layout.axial(center)
    ring = (board.layout.hex(q + radius * dq, r + radius * dr) for dq, dr in DIRECTIONS)
    return [hex for hex in ring if board.at(hex)]


class Places:
    """Some hexes, with what is known of each as arrays.

    `units` are those that stand there: one for each hex, or one for them all.
    """

    def __init__(
        self, survey: "Survey", hexes: Sequence[Hex], units: Sequence[Profile] = ()
    ) -> None:
        self.hexes, self.units, self.cells = hexes, units, survey.board.map.cells(hexes)
        facts = survey.facts.take(self.cells, axis=1)
        self.cube, self.detect, self.defense, self.level = facts[:3], facts[3], facts[4], facts[5]
        heights = [unit.height for unit in units] or [1]
        self.tall = set(heights)
        self.heights: Heights = heights[0] if len(self.tall) == 1 else heights
        if survey.cover_by_class and units:
            standing = zip(hexes, cycle(units))
            self.defense = np.array(
                [survey.board[x].cover(unit.unit_class) for x, unit in standing]
            )

    def distances(self, others: "Places") -> Counts:
        found: Counts = np.maximum.reduce(abs(self.cube[:, :, None] - others.cube[:, None]))
        return found

    def see_through(self, totals: Counts) -> Flags:
        """Whether each row's unit sees through these totals."""
        return totals <= np.array([unit.ew or 0 for unit in self.units])[:, None]

    def middle(self) -> Numbers:
        found: Numbers = np.add.reduce(self.cube, axis=1) / len(self.hexes)
        return found

    def away_from(self, point: Numbers) -> Numbers:
        found: Numbers = np.maximum.reduce(abs(self.cube - point[:, None]))
        return found


class Lines(NamedTuple):
    """The totals and distances from each of some hexes to each of others."""

    survey: "Survey"
    starts: Places
    ends: Places
    totals: Counts
    distances: Counts
    detected: Flags

    def back(self) -> "Lines":
        """A line crosses the same hexes at the same heights either way. Only its end differs."""
        starts, ends = self.ends, self.starts
        totals = (self.totals - starts.detect).T + ends.detect
        return Lines(
            self.survey, starts, ends, totals, self.distances.T, starts.see_through(totals)
        )

    def edge_covers(self, work: Work) -> Counts:
        """What the last side of each line adds to the cover of the unit at its end."""
        survey, starts, ends = self.survey, self.starts, self.ends
        found = np.zeros(self.totals.shape, np.intp)
        classes = np.resize(
            [x.unit_class * survey.edges_by_class for x in ends.units], len(ends.hexes)
        )
        for unit_class in sorted(set(classes.tolist())):
            work.add(survey.ticks(self.distances))
            found += survey.along(starts, ends, unit_class) * (classes == unit_class)
        return found


class Survey:
    """Nothing here depends on a position."""

    def __init__(self, sight: Sight) -> None:
        self.sight = sight
        board = self.board = sight.board
        self.terrains = list(board.meanings.values())
        numbers = {keys: n for n, keys in enumerate(board.meanings)}
        self.kinds = np.array([numbers.get(keys, HOLE) for row in board.map.rows for keys in row])
        """By cell, its place in `terrains`."""
        kinds = np.array([(board.as_target(x), x.defense, x.detect) for x in self.terrains])
        *values, detect = kinds[self.kinds].T
        q, r = board.map.axials()
        self.facts = np.vstack([q, r, -q - r, *values, board.map.cell_levels()])
        self.place = lru_cache(_PLACES_KEPT)(lambda *hexes: Places(self, hexes))
        """For the few hexes that are asked about again and again: objectives, and units'."""
        self.ring = lru_cache(_PLACES_KEPT)(partial(_ring, board))
        self.cover_by_class = any(x.defense_by_class for x in self.terrains)
        edges = board.edges.values()
        self.edges_by_class = any(x.defense_by_class for x in edges)
        self.edges_cover = self.edges_by_class or any(x.defense for x in edges)
        self._tables = lru_cache(TABLES_KEPT)(self._empty_table)
        self.terrain_ticks = sum(map(step_ticks, self.terrains))
        self.most_step_ticks = max(map(step_ticks, self.terrains)) + 2 * board.uneven

        (cells,) = (self.kinds != HOLE).nonzero()
        # A prime stride spreads them over rows and columns alike, on maps of most widths.
        stride = next(n for n in (1, 3, 7, 13, 29, 61, 131, 271) if len(cells) <= n * _LANDMARKS)
        self.landmarks = Places(self, self.hexes(cells[::stride]))
        self.spots = Places(self, self.hexes(cells)) if len(cells) <= SMALL else self.landmarks
        self.murk = float((detect[cells[::stride]] > 0).mean())  # the share of hexes that hide
        self.mean_detect = float(detect[cells].mean())
        self.mean_move = fmean(board[hex].move for hex in self.landmarks.hexes)

    def hexes(self, cells: Counts) -> list[Hex]:
        (col, row), width = self.board.map.origin, self.board.map.width
        return [Hex(col + cell % width, row + cell // width) for cell in cells.tolist()]

    def lines(self, starts: Places, ends: Places, work: Work) -> Lines:
        distances = starts.distances(ends)
        work.add(self.ticks(distances, max(*starts.tall, *ends.tall)))
        totals = self.along(starts, ends)
        return Lines(self, starts, ends, totals, distances, starts.see_through(totals))

    def along(self, starts: Places, ends: Places, cover_for: str | None = None) -> Counts:
        """Each line's total; or, given a class, the cover that its last edge gives."""
        if len(self.kinds) > SMALL or len(starts.tall) * len(ends.tall) > TABLES_KEPT // 2:
            return self._measured(starts.hexes, ends.hexes, starts.heights, ends.heights, cover_for)
        found = None
        for ours, theirs in product(starts.tall, ends.tall):
            table, filled = self._tables(ours, theirs, cover_for)
            if np.count_nonzero(filled[starts.cells]) < len(starts.cells):
                new = np.unique(starts.cells[~filled[starts.cells]])
                (every,) = (self.kinds != HOLE).nonzero()
                rows = self._measured(self.hexes(new), self.hexes(every), ours, theirs, cover_for)
                table[new[:, None], every], filled[new] = rows.clip(max=_FAR), True
            part = table.take(starts.cells, axis=0).take(ends.cells, axis=1).astype(np.intp)
            if found is not None:
                fits = np.equal(starts.heights, ours).reshape(-1, 1) & np.equal(
                    ends.heights, theirs
                )
                part = np.where(fits, part, found)
            found = part
        assert found is not None
        return found

    def _measured(
        self,
        starts: Sequence[Hex],
        ends: Sequence[Hex],
        ours: Heights,
        theirs: Heights,
        cover_for: str | None,
    ) -> Counts:
        if cover_for is None:
            return self.sight.totals(starts, ends, ours, theirs).astype(np.intp)
        return self.sight.edge_covers(starts, ends, ours, theirs, cover_for).astype(np.intp)

    def ticks(self, distances: Counts, tallest: int = 1) -> int:
        """The work of totalling lines of these lengths."""
        hexes_a_tick = 700 if tallest <= self.board.flat_up_to else 40
        return 100 + distances.size // 12 + int(np.add.reduce(distances, None)) // hexes_a_tick

    def _empty_table(self, *key: Hashable) -> tuple[NDArray[np.int16], Flags]:
        return np.empty((len(self.kinds),) * 2, np.int16), np.zeros(len(self.kinds), np.bool_)

    def open_cells(self, area: Area, closed: Sequence[Hex], work: Work) -> Counts:
        """Those of a deployment area that are not `closed`, in the order of their hexes."""
        map = self.board.map
        inside = np.zeros((map.height, map.width), np.bool_)
        if area.corners or not area.hexes:
            low, high = area.corners or (map.origin, map.last)
            rows, cols = np.indices(inside.shape)
            rows, cols = rows + map.origin.row, cols + map.origin.col
            inside = (low.row <= rows) & (rows <= high.row) & (low.col <= cols) & (cols <= high.col)
        inside.flat[map.cells(area.hexes)] = True
        inside.flat[map.cells(closed)] = False
        cols, rows = inside.T.nonzero()
        cells = rows * map.width + cols
        work.add(100 + inside.size // 40)
        return np.extract(self.kinds[cells] != HOLE, cells)

    def passable(self, cells: Counts, unit_class: str, work: Work) -> Counts:
        """Those of `cells` in which a unit of this class may stand."""
        work.add(self.terrain_ticks + len(cells) // 100)
        allowed = np.array([may_stand(terrain, unit_class) for terrain in self.terrains])
        return np.extract(allowed[self.kinds[cells]], cells)
