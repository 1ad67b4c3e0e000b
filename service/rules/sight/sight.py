"""What a line totals: the one place to ask, which picks the fastest method."""

from collections.abc import Sequence
from threading import Lock
from weakref import WeakKeyDictionary

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from service.rules.hexes import Hex
from service.rules.sight.detection import Detection, Hexside, detect
from service.rules.sight.offsets import NO_OFFSET
from service.rules.sight.running_totals import RunningTotals
from service.rules.sight.runs import runs
from service.rules.sight.sweep import sweep
from service.rules.terrain import Board

Totals = NDArray[np.int32]

HOLE = -1
_MOST_HEXES_KEPT = 1000

_by_board: WeakKeyDictionary[Board, RunningTotals] = WeakKeyDictionary()
_building = Lock()


class Sight(Struct, frozen=True):
    """Every hex that it is asked about must be on the map."""

    board: Board
    hexside: Hexside

    def line(self, firer: Hex, target: Hex, ew: int) -> Detection:
        """One line, hex by hex. The other methods are faster ways to the same totals."""
        return detect(self.board, firer, target, ew, self.hexside)

    def totals(self, firers: Sequence[Hex], targets: Sequence[Hex]) -> Totals:
        """`[i, j]` is the total from `firers[i]` to `targets[j]`."""
        sums, cells = _running_totals(self.board), self.board.map.cells
        return sums.between(cells(firers), cells(targets), self.hexside).astype(np.int32)

    def capped_totals(self, firers: Sequence[Hex], targets: Sequence[Hex]) -> list[list[int]]:
        """As `totals`, for the few lines that a game asks about at each step.

        A total that no EW can reach may read lower than it is, but is still out of reach.
        """
        if not firers or not targets:
            return [[] for _ in firers]
        sums = _running_totals(self.board)
        if len(sums.values) > _MOST_HEXES_KEPT:
            found: list[list[int]] = self.totals(firers, targets).tolist()
            return found
        # NumPy's overhead for one call is that of a whole viewshed of a small map, so keep those.
        kept, (col, row), width = sums.viewsheds[self.hexside], self.board.map.origin, sums.shape[1]
        for firer in firers:
            if firer not in kept:
                kept[firer] = self.totals_from(firer).clip(0, 255).astype(np.uint8).tobytes()
        cells = [(hex[1] - row) * width + hex[0] - col for hex in targets]
        return [[viewshed[cell] for cell in cells] for viewshed in map(kept.__getitem__, firers)]

    def totals_from(self, firer: Hex) -> Totals:
        """The total from one hex to every other, by map row and column; -1 for a hole."""
        sums = _running_totals(self.board)
        cell = self.board.map.cells([firer])
        lines = sums.keys - (sums.keys[cell] - NO_OFFSET)
        swept = sweep().totals(lines, sums.values)
        (split,) = sweep().left_out.take(lines).nonzero()
        swept[split] = sums.between(cell, split, self.hexside)[0]
        totals = swept.astype(np.int32).reshape(sums.shape)
        totals[sums.holes] = HOLE
        return totals

    def totals_to(self, target: Hex) -> Totals:
        """The total to one hex from every other, by map row and column; -1 for a hole."""
        sums = _running_totals(self.board)
        # Both ways cross the same hexes. They differ only in which end is counted.
        totals = self.totals_from(target)
        totals += self.board[target].detect
        totals -= sums.values.reshape(sums.shape)
        totals[sums.holes] = HOLE
        return totals


def bytes_kept(board: Board) -> int:
    """The most that the engine keeps for a board. A thin map costs more than its hexes suggest."""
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
