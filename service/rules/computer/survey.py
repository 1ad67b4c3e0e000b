"""A board as arrays, for weighing many hexes at once."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from service.rules.computer.work import Work
from service.rules.game.pieces import Area
from service.rules.hexes import Hex
from service.rules.movement import may_stand
from service.rules.sight.sight import Sight
from service.rules.terrain import Board, Terrain

Numbers = NDArray[np.float64]
Counts = NDArray[np.intp]

HOLE = -1  # in place of a kind of terrain
_LANDMARKS = 150


def step_ticks(terrain: Terrain) -> int:
    """The work of finding what a step into it costs."""
    return 3 + 2 * len(terrain.going) if terrain.going else 1


class Places:
    """Some hexes, with what is known of each as arrays."""

    def __init__(self, survey: "Survey", hexes: Sequence[Hex]) -> None:
        self.hexes, self.cells = hexes, survey.board.map.cells(hexes)
        self.q, self.r, self.detect, self.defense = survey.facts[:, self.cells]

    def distances(self, others: "Places") -> Counts:
        q, r = self.q[:, None] - others.q, self.r[:, None] - others.r
        found: Counts = (abs(q) + abs(r) + abs(q + r)) // 2
        return found


class Lines(NamedTuple):
    """The totals and distances from each of some hexes to each of others."""

    board: Board
    starts: Places
    ends: Places
    totals: Counts
    distances: Counts

    def back(self) -> "Lines":
        """A line crosses the same hexes either way. Only the end that counts differs."""
        totals = self.totals - self.ends.detect + self.starts.detect[:, None]
        return Lines(self.board, self.ends, self.starts, totals.T, self.distances.T)


class Survey:
    """Nothing here depends on a position."""

    def __init__(self, sight: Sight) -> None:
        self.sight = sight
        board = self.board = sight.board
        self.terrains = list(board.meanings.values())
        numbers = {keys: n for n, keys in enumerate(board.meanings)}
        self.kinds = np.array([numbers.get(keys, HOLE) for row in board.map.rows for keys in row])
        """By cell, its place in `terrains`."""
        values = np.array([(each.detect, each.defense) for each in self.terrains])
        self.facts = np.vstack([board.map.axials(), values[self.kinds].T])
        self.terrain_ticks = sum(map(step_ticks, self.terrains))
        self.most_step_ticks = max(map(step_ticks, self.terrains))

        (cells,) = (self.kinds != HOLE).nonzero()
        # A prime stride spreads them over rows and columns alike, on maps of most widths.
        stride = next(n for n in (1, 3, 7, 13, 29, 61, 131, 271) if len(cells) <= n * _LANDMARKS)
        self.landmarks = Places(self, self.hexes(cells[::stride]))
        self.murk = float((self.landmarks.detect > 0).mean())  # the share of hexes that hide

    def hexes(self, cells: Counts) -> list[Hex]:
        (col, row), width = self.board.map.origin, self.board.map.width
        return [Hex(col + cell % width, row + cell // width) for cell in cells.tolist()]

    def lines(self, starts: Places, ends: Places, work: Work) -> Lines:
        totals = self.sight.totals(starts.hexes, ends.hexes)
        distances = starts.distances(ends)
        work.add(100 + distances.size // 12 + int(distances.sum()) // 700)
        return Lines(self.board, starts, ends, totals.astype(np.intp), distances)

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
