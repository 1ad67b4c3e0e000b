"""A line's hexes depend only on the offset between its ends, so lines are numbered by offset."""

import numpy as np
from numpy.typing import NDArray

from service import limits
from service.rules.hexes import Axial

Indices = NDArray[np.intp]
Sums = NDArray[np.uint16]
"""These may wrap round. A line's total is exact, as none reaches 2**16: at most 400 hexes of 99."""

LONGEST = limits.MAP_SIDE * 3 // 2  # steps from corner to corner
_PITCH = 2 * LONGEST + 1
OFFSETS = _PITCH * _PITCH
NO_OFFSET = OFFSETS // 2
"""The line from one hex to another is number NO_OFFSET + the target's key - the firer's key."""


def keys(a: Indices, u: Axial, b: Indices, w: Axial) -> Indices:
    """The keys of the hexes a*u + b*w."""
    return a * (u[1] * _PITCH + u[0]) + b * (w[1] * _PITCH + w[0])


def wedge() -> tuple[Indices, Indices]:
    """A twelfth of all offsets: each a*u + b*w with a >= b, for neighboring directions u and w.

    They come in order of distance, a + b, without the offset 0.
    """
    distance, b = np.tril_indices(LONGEST + 1)
    inside = (distance > 0) & (2 * b <= distance)
    return (distance - b)[inside], b[inside]
