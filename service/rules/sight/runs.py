"""Sight lines as runs: the hexes that a line crosses in one row of the grid lie side by side.

A line of a*u + b*w, with a >= b, follows the grid's axis u and breaks b times into a new row. By
the test in `lines`, its run in row j ends at the last i for which 3 * (b*i - a*j) < 2*a + b. That
is linear in j, so a few numbers describe a line of any length. A line is the same from either
end, so the runs' starts mirror their ends, and three axes serve for six directions.
"""

from functools import cache
from itertools import pairwise

import numpy as np

from service import limits
from service.rules.hexes import DIRECTIONS
from service.rules.sight.offsets import NO_OFFSET, OFFSETS, Indices, keys, wedge

AXES = tuple(pairwise(DIRECTIONS[:4]))
"""Each axis u, and the next direction v. Along an axis, hex x*u + y*v has the place x + y*PITCH."""

PITCH = limits.MAP_SIDE + 8  # so that no hex just off a map shares a place with one on it

# Rounded up, a run's end errs by under (j + 1) / 2**20, and a quotient by 3*b that is not whole
# falls at least 1 / (3*b) short of it. So the floor is exact while b is under 590.
FRACTION_BITS = 20


class Runs:
    """Every line that fits on a map, by the number of its offset. 6 MB, and never changed."""

    def __init__(self) -> None:
        self.axis = np.zeros(OFFSETS, np.uint8)
        self.breaks = np.zeros(OFFSETS, np.uint8)
        self.places = np.zeros((OFFSETS, 4), np.int32)
        """For each line, counting places from the firer's:

        - its first run's end, less its start, in fixed point;
        - the step from one run's end to the next, in fixed point; 0 along hexsides;
        - its start: the end that comes first along the axis;
        - its other end.
        """
        a, b = wedge()
        for axis, (u, v) in enumerate(AXES):
            # A line along hexsides lies between two axes, and belongs to the one with w = v.
            sides = (v, PITCH, a >= b), ((u[0] - v[0], u[1] - v[1]), 1 - PITCH, a > b)
            for w, w_place, own in sides:
                self._add(axis, keys(a[own], u, b[own], w), a[own], b[own], w_place)

    def _add(self, axis: int, offsets: Indices, a: Indices, b: Indices, w_place: int) -> None:
        divisor = 3 * np.maximum(b, 1)
        first = _fixed_point(2 * a + b - 1, divisor)
        step = (_fixed_point(3 * a, divisor) + (w_place << FRACTION_BITS)) * (a > b)
        span = a + b * w_place
        for sign, start in ((1, np.zeros_like(span)), (-1, -span)):
            lines = NO_OFFSET + sign * offsets
            self.axis[lines] = axis
            self.breaks[lines] = b * (a > b)
            self.places[lines] = np.stack([first, step, start, start + span], axis=1)


def _fixed_point(dividend: Indices, divisor: Indices) -> Indices:
    return -((-dividend << FRACTION_BITS) // divisor)


@cache
def runs() -> Runs:
    return Runs()
