"""Terrain totals for many lines at once, equal to those of `detection.detect`."""

from collections.abc import Sequence
from threading import Lock
from weakref import WeakKeyDictionary

import numpy as np
from numpy.typing import NDArray

from service.rules.hexes import Hex
from service.rules.sight.detection import Hexside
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


def totals_between(
    board: Board, firers: Sequence[Hex], targets: Sequence[Hex], hexside: Hexside
) -> Totals:
    """`[i, j]` is the total from `firers[i]` to `targets[j]`. All must be on the map."""
    sums = _running_totals(board)
    return sums.between(sums.cells(firers), sums.cells(targets), hexside).astype(np.int32)


def capped_totals(
    board: Board, firers: Sequence[Hex], targets: Sequence[Hex], hexside: Hexside
) -> list[list[int]]:
    """As `totals_between`, for the few lines that a game asks about at each step.

    A total that no EW can reach may read lower than it is, but is still out of reach.
    """
    if not firers or not targets:
        return [[] for _ in firers]
    sums = _running_totals(board)
    if len(sums.values) > _MOST_HEXES_KEPT:
        found: list[list[int]] = totals_between(board, firers, targets, hexside).tolist()
        return found
    # NumPy's overhead for one call is that of a whole viewshed of a small map, so keep those.
    kept, (col, row), width = sums.viewsheds[hexside], board.map.origin, sums.shape[1]
    for firer in firers:
        if firer not in kept:
            kept[firer] = totals_from(board, firer, hexside).clip(0, 255).astype(np.uint8).tobytes()
    cells = [(hex[1] - row) * width + hex[0] - col for hex in targets]
    return [[viewshed[cell] for cell in cells] for viewshed in map(kept.__getitem__, firers)]


def totals_from(board: Board, firer: Hex, hexside: Hexside) -> Totals:
    """The total from one hex to every other, by map row and column; -1 for a hole."""
    sums = _running_totals(board)
    cell = sums.cells([firer])
    lines = sums.keys - (sums.keys[cell] - NO_OFFSET)
    swept = sweep().totals(lines, sums.values)
    (split,) = sweep().left_out.take(lines).nonzero()
    swept[split] = sums.between(cell, split, hexside)[0]
    totals = swept.astype(np.int32).reshape(sums.shape)
    totals[sums.holes] = HOLE
    return totals


def totals_to(board: Board, target: Hex, hexside: Hexside) -> Totals:
    """The total to one hex from every other, by map row and column; -1 for a hole."""
    sums = _running_totals(board)
    # Both ways cross the same hexes. They differ only in which end is counted.
    totals = totals_from(board, target, hexside)
    totals += board[target].detect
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
