"""What a line totals: the one place to ask, which picks the fastest method."""

from collections.abc import Hashable, Sequence
from itertools import filterfalse
from operator import itemgetter
from threading import Lock
from weakref import WeakKeyDictionary, ref

import numpy as np
from cachetools import LRUCache, cached
from numpy.typing import NDArray

from service.rules.hexes import Hex
from service.rules.sight.detection import Hexside, Tracer
from service.rules.sight.hills import Hills
from service.rules.sight.offsets import NO_OFFSET
from service.rules.sight.running_totals import RunningTotals
from service.rules.sight.runs import runs
from service.rules.sight.sweep import sweep
from service.rules.terrain import Board

Totals = NDArray[np.int32]
Heights = int | Sequence[int]
"""Of units: one for them all, or one for each."""

HOLE = -1
_SLOWED_BY_EDGES = 12  # times, where every hex has an edge that hides
_MOST_HEXES_KEPT = 1000
_HILLS_BYTES = 48 * 2**20  # for all boards together
_VIEWSHEDS_A_HEX = 3  # kept over hills, where each pair of heights has its own

_by_board: WeakKeyDictionary[Board, RunningTotals] = WeakKeyDictionary()
_building = Lock()


class Sight(Tracer, frozen=True):
    """Faster ways to the totals of `line`. Every hex that it is asked about must be on the map."""

    def totals(
        self,
        firers: Sequence[Hex],
        targets: Sequence[Hex],
        firer_heights: Heights = 1,
        target_heights: Heights = 1,
    ) -> Totals:
        """`[i, j]` is the total from `firers[i]` to `targets[j]`."""
        starts, ends = self.board.map.cells(firers), self.board.map.cells(targets)
        if not self._is_flat(firer_heights, target_heights):
            ours, theirs = _array(firer_heights), _array(target_heights)
            return _hills(self.board).between(starts, ours, ends, theirs, self.hexside)
        sums = _running_totals(self.board)
        totals = sums.between(starts, ends, self.hexside).astype(np.int32)
        if not self.board.chart.sight.counts_target:
            totals -= sums.values[ends] * (starts[:, None] != ends)
        return totals

    def edge_covers(
        self,
        firers: Sequence[Hex],
        targets: Sequence[Hex],
        firer_heights: Heights,
        target_heights: Heights,
        target_class: str,
    ) -> Totals:
        """`[i, j]` is what the last side of that line adds to the target's cover."""
        covers = np.zeros((len(firers), len(targets)), np.int32)
        edged = [n for n, target in enumerate(targets) if target in self.board.edged]
        if not edged or not firers:
            return covers
        hills, starts = _hills(self.board), self.board.map.cells(firers)
        ends = self.board.map.cells([targets[n] for n in edged])
        theirs = _array(_each(target_heights, targets))[edged]
        heights = set(_each(firer_heights, firers))
        if hills.holes.size > _MOST_HEXES_KEPT or len(heights) > 1:
            ours = _array(firer_heights)
            covers[:, edged] = hills.covers(starts, ours, ends, theirs, self.hexside, target_class)
            return covers
        (height,) = heights
        columns = b"".join(
            self._kept_covers(hills, end, height, their_height, target_class)
            for end, their_height in zip(ends.tolist(), theirs.tolist(), strict=True)
        )
        covers[:, edged] = np.frombuffer(columns, np.uint8).reshape(len(edged), -1)[:, starts].T
        return covers

    def capped_totals(
        self,
        firers: Sequence[Hex],
        targets: Sequence[Hex],
        firer_heights: Heights = 1,
        target_heights: Heights = 1,
    ) -> list[list[int]]:
        """As `totals`, for the few lines that a game asks about at each step.

        A total that no EW can reach may read lower than it is, but is still out of reach.
        """
        if not firers or not targets:
            return [[] for _ in firers]
        board = self.board
        (col, row), width = board.map.origin, len(board.rows[0])
        if width * len(board.rows) <= _MOST_HEXES_KEPT:
            # NumPy's overhead for one call is near a whole viewshed of a small map, so keep those.
            cells = [(hex[1] - row) * width + hex[0] - col for hex in targets]
            if self._is_flat(firer_heights, target_heights):
                kept = _running_totals(board).viewsheds[self.hexside]
                for firer in filterfalse(kept.__contains__, firers):
                    kept[firer] = _capped(self.totals_from(firer))
                rows = map(itemgetter(*cells), map(kept.__getitem__, firers))
                return list(map(list, rows if len(cells) > 1 else zip(rows)))
            theirs = _each(target_heights, targets)
            if len(heights := set(theirs)) <= _VIEWSHEDS_A_HEX:
                hills, lines = _hills(board), []
                for firer, own in zip(firers, _each(firer_heights, firers), strict=True):
                    by_height = {each: self._kept(hills, firer, own, each) for each in heights}
                    lines.append([by_height[h][n] for h, n in zip(theirs, cells, strict=True)])
                return lines
        found: list[list[int]] = self.totals(
            firers, targets, firer_heights, target_heights
        ).tolist()
        return found

    def totals_from(self, firer: Hex, height: int = 1, target_height: int = 1) -> Totals:
        """The total from one hex to every other, by map row and column; -1 for a hole."""
        cell = self.board.map.cells([firer])
        if not self._is_flat(height, target_height):
            hills = _hills(self.board)
            every, ours, theirs = np.arange(hills.holes.size), _array(height), _array(target_height)
            return _grid(hills.between(cell, ours, every, theirs, self.hexside), hills.holes)
        sums = _running_totals(self.board)
        totals = self._swept(sums, cell)
        if not self.board.chart.sight.counts_target:
            totals -= sums.values
            totals[cell] = 0
        return _grid(totals, sums.holes)

    def totals_to(self, target: Hex, height: int = 1, firer_height: int = 1) -> Totals:
        """The total to one hex from every other, by map row and column; -1 for a hole."""
        # Both ways cross the same hexes at the same heights. Only the end that counts differs.
        totals = self.totals_from(target, height, firer_height)
        if self.board.chart.sight.counts_target:
            flat = self._is_flat(height, firer_height)
            ends = _running_totals(self.board).values if flat else _hills(self.board).ends
            own = self.board[target].detect - ends.astype(np.int32).reshape(totals.shape)
            totals += own * (totals != HOLE)
        return totals

    def _is_flat(self, ours: Heights, theirs: Heights) -> bool:
        most = self.board.flat_up_to
        return _tallest(ours) <= most and _tallest(theirs) <= most

    def _swept(self, sums: RunningTotals, cell: NDArray[np.intp]) -> Totals:
        lines = sums.keys - (sums.keys[cell] - NO_OFFSET)
        swept = sweep().totals(lines, sums.values)
        (split,) = sweep().left_out.take(lines).nonzero()
        swept[split] = sums.between(cell, split, self.hexside)[0]
        return swept.astype(np.int32)

    def _kept(self, hills: Hills, firer: Hex, height: int, target_height: int) -> bytes:
        key = firer, height, target_height, self.hexside
        return hills.kept.get(key) or _keep(
            hills, key, self.totals_from(firer, height, target_height)
        )

    def _kept_covers(
        self, hills: Hills, cell: int, ours: int, theirs: int, unit_class: str
    ) -> bytes:
        """For a target in this cell, from every cell."""
        key = cell, ours, theirs, self.hexside, unit_class
        if found := hills.kept.get(key):
            return found
        firers = np.arange(hills.holes.size), _array(ours)
        target = np.array([cell]), _array(theirs)
        return _keep(hills, key, hills.covers(*firers, *target, self.hexside, unit_class))


def _keep(hills: Hills, key: Hashable, by_cell: Totals) -> bytes:
    if len(hills.kept) >= _VIEWSHEDS_A_HEX * hills.holes.size:
        hills.kept.clear()
    found = hills.kept[key] = _capped(by_cell)
    return found


def _tallest(heights: Heights) -> int:
    return heights if isinstance(heights, int) else max(heights or (1,))


def _array(heights: Heights) -> NDArray[np.int32]:
    return np.array(heights, np.int32)


def _each(heights: Heights, hexes: Sequence[Hex]) -> Sequence[int]:
    return [heights] * len(hexes) if isinstance(heights, int) else heights


def _grid(totals: Totals, holes: NDArray[np.bool_]) -> Totals:
    totals = totals.reshape(holes.shape)
    totals[holes] = HOLE
    return totals


def _capped(totals: Totals) -> bytes:
    return totals.clip(0, 255).astype(np.uint8).tobytes()


def _bytes_of(hills: Hills) -> int:
    hexes = hills.holes.size
    viewsheds = _VIEWSHEDS_A_HEX * hexes * (hexes + 250) if hexes <= _MOST_HEXES_KEPT else 0
    return hills.nbytes + viewsheds


# A tall unit needs this on any board, but few boards ever meet one. So it has a bound of its own.
@cached(LRUCache(_HILLS_BYTES, _bytes_of), key=ref, lock=Lock())
def _hills(board: Board) -> Hills:
    with _building:  # a crowd of first requests builds the table of lines only once
        return Hills(board)


def work_over_hills(board: Board, lines: int) -> int:
    """About how many hexes are read for so many lines, where height matters."""
    map, hexes = board.map, board.map.width * board.map.height
    hidden = min(2 * sum(edge.detect > 0 for edge in board.edges.values()), hexes)
    return lines * (map.width + map.height) * (hexes + _SLOWED_BY_EDGES * hidden) // hexes


def bytes_kept(board: Board) -> int:
    """The most that the engine keeps for flat sight. A thin map costs more than its hexes do."""
    width, height = board.map.width, board.map.height
    hexes = width * height
    viewsheds = len(Hexside) * hexes * (hexes + 150) if hexes <= _MOST_HEXES_KEPT else 0
    return 16_000 + 2_600 * (width + height) + 32 * hexes + viewsheds


def _running_totals(board: Board) -> RunningTotals:
    """Kept for as long as the board is."""
    found = _by_board.get(board)
    if found is None:
        with _building:
            runs(), sweep()  # built here, so that a crowd of first requests builds them only once
            found = _by_board[board] = _by_board.get(board) or RunningTotals(board)
    return found
