"""A board's detection values, totaled along each axis, so that any run is one subtraction."""

import numpy as np
from numpy.typing import NDArray

from service.rules.hexes import Hex
from service.rules.sight.detection import Hexside
from service.rules.sight.offsets import LONGEST, NO_OFFSET, Indices, Sums, keys
from service.rules.sight.runs import AXES, FRACTION_BITS, PITCH, runs
from service.rules.terrain import Board

DIAGONAL = PITCH + 1  # the places in a step of u + v, which passes along a hexside
MARGIN = 2 * DIAGONAL  # a line may stray one hex off the map, and its run begins one before that
LINES_AT_ONCE = 16_384  # bounds a call's working memory, to about 2 MB
BREAKS_AT_ONCE = 2 * LINES_AT_ONCE  # so that a block's arrays stay in the processor's cache

_ROWS = np.arange(LONGEST // 2).reshape(-1, 1)
_ROWS_AS_BYTES = _ROWS.astype(np.uint8)


class RunningTotals:
    """A *place* is where a hex lies along one axis.

    Threads share it: only `viewsheds` grows. See `sight.bytes_kept` for its size.
    """

    def __init__(self, board: Board) -> None:
        values = np.array([[hex.detect if hex else -1 for hex in row] for row in board.rows])
        self.shape = values.shape
        self.values: Sums = values.clip(0).astype(np.uint16).ravel()
        self.holes = values < 0
        self.viewsheds: dict[Hexside, dict[Hex, bytes]] = {hexside: {} for hexside in Hexside}

        q, r = board.map.axials()
        self.keys = keys(q, (1, 0), r, (0, 1))

        places, size = [], 0
        for (uq, ur), (vq, vr) in AXES:
            place = (q * vr - r * vq) + (r * uq - q * ur) * PITCH
            places.append(place - place.min() + size + MARGIN)
            size = int(places[-1].max()) + MARGIN
        self._places = np.stack(places, axis=1).astype(np.int32)

        laid_out = np.full(size + -size % DIAGONAL, -1, np.int16)
        laid_out[self._places] = values.reshape(-1, 1)
        self._along_axes: Sums = laid_out.clip(0).cumsum(dtype=np.uint16)
        self._along_hexsides = _along_hexsides(laid_out)

    def between(self, firers: Indices, targets: Indices, hexside: Hexside) -> Sums:
        """The total from each firer's cell to each target's."""
        count = len(firers) * len(targets)
        if count > LINES_AT_ONCE:
            if len(firers) > 1:
                halves = [self.between(half, targets, hexside) for half in _halves(firers)]
                return np.vstack(halves)
            return np.hstack([self.between(firers, half, hexside) for half in _halves(targets)])

        firers = firers[:, None]
        lines = self.keys[targets] - (self.keys[firers] - NO_OFFSET)
        at = self._places.take(len(AXES) * firers + runs().axis.take(lines))
        whole = self._whole(lines.ravel(), at.ravel(), hexside)
        totals: Sums = whole.reshape(lines.shape) - self.values[firers]
        return totals

    def _whole(self, lines: Indices, at: NDArray[np.int32], hexside: Hexside) -> Sums:
        """The total of each line from a firer's place, with both of its ends."""
        along, breaks = self._along_axes, runs().breaks.take(lines)
        places = runs().places.take(lines, 0).T.astype(np.intp, order="C")
        places[2:] += at
        first, step, start, end = places[0], places[1], places[2], places[3]
        first += start << FRACTION_BITS
        before = start - 1
        totals: Sums = along.take(end) - along.take(before)

        (split,) = np.logical_not(step).nonzero()
        if split.size:
            start, paths = start[split], self._along_hexsides
            pair = paths.take(end[split], 0) - paths.take(start, 0)
            choose = np.maximum if hexside is Hexside.DEFENDER else np.minimum
            totals[split] = choose(pair[:, 0], pair[:, 1]) + (along[start] - along[before[split]])
        if split.size < lines.size:
            totals += _at_breaks(along, first, step, before + end, breaks)
        return totals


def _along_hexsides(laid_out: NDArray[np.int16]) -> Sums:
    """For each place, the running totals of the two paths that reach it by steps of u + v."""
    pair = np.roll(laid_out, 1), np.roll(laid_out, PITCH)
    paths = []
    for beside, partner in (pair, pair[::-1]):
        steps = np.where(beside < 0, partner, beside).clip(0) + laid_out.clip(0)
        paths.append(steps.reshape(-1, DIAGONAL).cumsum(axis=0, dtype=np.uint16).ravel())
    return np.stack(paths, axis=1)


def _halves(cells: Indices) -> list[Indices]:
    return np.array_split(cells, 2)


def _at_breaks(
    along: Sums, first: Indices, step: Indices, mirror: Indices, breaks: NDArray[np.uint8]
) -> Sums:
    """Where a line changes row, add the running total it leaves and subtract the one it joins."""

    def block(rows: slice, lines: slice) -> Sums:
        places = _ROWS[rows] * step[lines]
        places += first[lines]
        places >>= FRACTION_BITS
        changes = along.take(places, mode="clip")
        changes -= along.take(np.subtract(mirror[lines], places, out=places), mode="clip")
        changes *= _ROWS_AS_BYTES[rows] < breaks[lines]
        sums: Sums = np.add.reduce(changes, axis=0, dtype=np.uint16)
        return sums

    most = int(breaks[breaks.argmax()])
    if most * len(breaks) <= BREAKS_AT_ONCE:
        return block(slice(most), slice(None))

    # Fewest breaks first, so that each block of rows leaves out the lines that have ended.
    order = breaks.argsort(kind="stable")
    first, step, mirror, breaks = first[order], step[order], mirror[order], breaks.take(order)
    ended = breaks.searchsorted(_ROWS_AS_BYTES[:most, 0], side="right").tolist()
    totals, row = np.zeros(len(breaks), np.uint16), 0
    while row < most:
        stop = min(most, row + BREAKS_AT_ONCE // (len(breaks) - ended[row]))
        totals[ended[row] :] += block(slice(row, stop), slice(ended[row], None))
        row = stop
    unsorted = np.empty_like(totals)
    unsorted[order] = totals
    return unsorted
