"""The hexes of every line in one wedge (see `offsets.wedge`), listed end to end."""

from functools import cache

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from service.rules.hexes import DIRECTIONS
from service.rules.sight.offsets import LONGEST, NO_OFFSET, OFFSETS, keys, wedge
from service.rules.sight.runs import PITCH

WEDGES = [(DIRECTIONS[n], DIRECTIONS[(n + turn) % 6]) for turn in (1, -1) for n in range(6)]
"""Directions u and w. Within a wedge, hex i*u + j*w has the place i + j*PITCH."""
MIRRORS = np.array([WEDGES.index((w, u)) for u, w in WEDGES])
"""A line along hexsides has one of its paths in each of two wedges."""

_RADII = 64, LONGEST // 2, LONGEST  # so that small maps do not wait for the whole table


class LineTable:
    """Line 0 has no length. At most 22 MB, and never changed."""

    def __init__(self, radius: int) -> None:
        a, b = (np.concatenate([[0], part]) for part in wedge())
        a, b = a[a + b <= radius], b[a + b <= radius]
        self.distance = (a + b).astype(np.int32)
        self.along_sides = (a == b) & (a > 0)

        self.line = np.zeros(OFFSETS, np.uint16)
        """By the number of an offset, its line in its `wedge`."""
        self.wedge = np.zeros(OFFSETS, np.uint8)
        for number, (u, w) in enumerate(WEDGES):
            offsets = NO_OFFSET + keys(a, u, b, w)
            self.line[offsets], self.wedge[offsets] = np.arange(len(a)), number

        places, rings, counts = zip(*map(_lines_of_length, range(radius + 1)), strict=True)
        self.count = np.concatenate(counts)
        """Of each line's hexes, with both ends."""
        self.first = self.count.cumsum(dtype=np.intp) - self.count
        longest = int(self.count.max())
        spare = np.zeros(longest, np.uint16)
        self.places = sliding_window_view(np.concatenate([*places, spare]), longest)
        """Row `first[line]` starts with the places of that line's hexes, from the firer's."""
        self.rings = sliding_window_view(np.concatenate([*rings, spare]), longest)
        """The same for their distances from the firer."""


def _lines_of_length(length: int) -> tuple[NDArray[np.uint16], ...]:
    """As `lines.line_to` finds them: in each ring, two hexes may be near enough."""
    b = np.arange(length // 2 + 1).reshape(-1, 1)
    rings = np.arange(length + 1).repeat(2)
    lower = np.tile([False, True], length + 1)
    j = b * rings // max(length, 1) + ~lower
    crossed = np.where(2 * b == length, lower, 3 * abs(length * j - b * rings) < 2 * length - b)
    places, rings = rings + j * (PITCH - 1), np.broadcast_to(rings, j.shape)
    return tuple(x.astype(np.uint16) for x in (places[crossed], rings[crossed], crossed.sum(1)))


_table = cache(LineTable)


def line_table(distance: int) -> LineTable:
    """One that reaches this far."""
    return _table(next(radius for radius in _RADII if radius >= distance))
