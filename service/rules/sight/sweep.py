"""Every line from one hex at once, by sweeping a ray round it.

Within a wedge (see `offsets.wedge`), each hex lies across the rays of one range of slopes. So a
band of rings can be totaled for every slope in one pass: add a hex's value where the ray enters
it, and subtract it where the ray leaves. The rings out to any distance split into bands by the
binary digits of that distance, so a line is at most nine look-ups, however long it is.

The twelve wedges have one shape, so they are swept together: each is a 16-bit lane of a record.
"""

from functools import cache
from typing import NamedTuple

import numpy as np

from service.rules.hexes import DIRECTIONS
from service.rules.sight.offsets import LONGEST, NO_OFFSET, OFFSETS, Indices, Sums, keys, wedge

LANES = 16  # twelve are used; NumPy moves records of 32 bytes faster than those of 24
RECORD = np.dtype((np.void, 2 * LANES))
WORDS = 3  # the used lanes, as 64-bit words. No total overflows, so one addition serves four


class Bands(NamedTuple):
    """The bands of one width: every other stretch of 2**n rings, starting with the first."""

    events: Indices  # by band, then slope: 2 * record to enter a hex, and 1 more to leave it
    needed: list[int]  # for each radius, how many events belong to the bands within it
    last_event: Indices  # for each record, the last event before the line to it in its band


class Sweep:
    """The order of the sweep, for any map. 7 MB, and never changed."""

    def __init__(self) -> None:
        a, b = wedge()
        # Record 0 is the firer's hex. It is left empty, since it does not count.
        self._rings = np.concatenate([[0], a + b])
        self._bands = [_bands(a, b, level) for level in range(LONGEST.bit_length())]

        wedges = [(DIRECTIONS[n], DIRECTIONS[(n + turn) % 6]) for n in range(6) for turn in (1, -1)]
        lines = NO_OFFSET + np.stack([keys(a, u, b, w) for u, w in wedges], axis=1).ravel()
        slots = (np.arange(1, len(a) + 1)[:, None] * LANES + np.arange(len(wedges))).ravel()
        self._slots = np.full(OFFSETS, len(wedges), np.intp)  # the firer's goes in an unused lane
        self._slots[lines] = slots
        # A hex on the border of two wedges has its slot in one, and a copy in the other.
        copied = self._slots[lines] != slots
        self._copies, self._originals = slots[copied], self._slots[lines[copied]]

        self.left_out = np.ones(OFFSETS, np.bool_)
        """The lines that a sweep cannot total: those along hexsides, and the one of no length."""
        self.left_out[lines] = np.repeat(a == b, len(wedges))

    def totals(self, lines: Indices, values: Sums) -> Sums:
        """The total to each hex, given the number of the line to it and its own value.

        Hexes not given count 0. The totals of the lines `left_out` are not to be used.
        """
        slots = self._slots.take(lines)
        radius = int(self._rings[slots.max() // LANES])
        count = int(self._rings.searchsorted(radius, side="right"))

        lanes = np.zeros(count * LANES, np.uint16)
        lanes[slots] = values
        copied = slice(self._copies.searchsorted(len(lanes)))
        lanes[self._copies[copied]] = lanes[self._originals[copied]]

        words = lanes.view(np.uint64)
        changes = np.empty(2 * count, RECORD)
        changes[::2], changes[1::2] = words.view(RECORD), (-words).view(RECORD)
        totals = np.zeros_like(words)
        for events, needed, last_event in self._bands[: radius.bit_length()]:
            swept = changes.take(events[: needed[radius]])
            used = swept.view(np.uint64).reshape(len(swept), -1)[:, :WORDS]
            np.add.accumulate(used, out=used)
            totals += swept.take(last_event[:count]).view(np.uint64)
        return totals.view(np.uint16).take(slots)


def _bands(a: Indices, b: Indices, level: int) -> Bands:
    rings, radii = a + b, np.arange(LONGEST + 1)
    (inside,) = np.nonzero(((rings - 1) >> level) % 2 == 0)
    band, i, j = (rings[inside] - 1) >> level, a[inside], b[inside]

    # The test in `lines`, solved for the slope b / a: it lies strictly between these. Slopes run
    # from -1 to 3, so adding 8 for each band sorts by band first. Floats order them exactly: equal
    # fractions round alike, and unequal ones differ by over a millionth.
    enters = np.nextafter(8 * band + (3 * j - 2) / (3 * i + 1), np.inf)
    leaves = 8 * band + (3 * j + 2) / (3 * i - 1)
    when = np.concatenate([[-np.inf], enters, leaves])
    events = np.concatenate([[0], 2 * (inside + 1), 2 * (inside + 1) + 1])
    order = when.argsort()
    when = when[order]

    # Each band's events cancel out, so a line with no band of this width reads 0 between two.
    last_event = when.searchsorted(8 * ((rings >> level) - 1) + b / a, side="right") - 1
    needed = when.searchsorted(8 * (radii >> level) - 2)
    return Bands(events[order], needed.tolist(), np.concatenate([[0], last_event]))


@cache
def sweep() -> Sweep:
    return Sweep()
