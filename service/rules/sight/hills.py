"""Totals where height matters, for many lines at once.

What a hex or an edge adds depends only on how high the line passes, rounded up to a whole level.
So each has a row of values, one for each height, and a line is a sum of look-ups.
"""

from collections.abc import Hashable, Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from service.rules.sight.detection import GROUND, Hexside
from service.rules.sight.line_table import MIRRORS, WEDGES, line_table
from service.rules.sight.offsets import NO_OFFSET, Indices, Sums, keys
from service.rules.sight.runs import PITCH
from service.rules.terrain import MURK, Board, Terrain

Ints = NDArray[np.int32]

LINES_AT_ONCE = 65_536  # bounds a call's working memory
HEXES_AT_ONCE = 65_536  # so that a block's arrays stay in the processor's cache
SIDES_AT_ONCE = 16_384  # the few that may have an edge are gathered over several blocks

# Heights along a line are in fixed point. Rounded down, one errs by under 300 / 2**20, and a mean
# of two that is not whole is at least 1 / 600 above a whole number. So rounding up is exact.
_BITS = 20
_ROUND_UP = (1 << _BITS) - 1
_EDGED = 128  # marks the values of a hex that has an edge which hides


class Hills:
    """Threads share it: only `kept` changes. Levels are counted from the map's lowest.

    The rows of values are row 0 for a missing hex or edge, then the cells, then the edges.
    """

    def __init__(self, board: Board) -> None:
        map = board.map
        terrains = [terrain for row in board.rows for terrain in row]
        self.holes = np.array([terrain is None for terrain in terrains]).reshape(map.height, -1)
        self.kept: dict[Hashable, bytes] = {}
        self.ends = np.array([board.as_target(x) if x else 0 for x in terrains], np.int32)
        self._steps = board.chart.sight.line == "steps"
        levels = map.cell_levels()
        self._levels = (levels - levels.min()).astype(np.int32)

        ends = map.cells([hex for side in board.edges for hex in side]).reshape(-1, 2).T
        self._edges = list(board.edges.values())
        grounds = np.concatenate([[0], self._levels, self._levels[ends].max(axis=0)])
        values = _values([None, *terrains, *self._edges], grounds)
        cells = values[1 : 1 + len(terrains)]
        cells[(np.arange(values.shape[1]) <= self._levels[:, None])] = GROUND
        hiding = np.array([edge.detect > 0 for edge in self._edges], np.bool_)
        cells[ends[:, hiding].ravel()] |= _EDGED
        self._edges_hide = bool(hiding.any())
        self._values, self._heights = values.ravel(), values.shape[1]

        # Neighbors' cells differ by 1 or by about a row. Any other difference finds no edge.
        self._slot = np.zeros(len(terrains) + map.width + 2, np.intp)
        self._slot[[1, map.width - 1, map.width, map.width + 1]] = 1, 2, 3, 4
        self._edge_rows = np.zeros(5 * (len(terrains) + 1), np.int32)
        self._edge_rows[self._side(*(ends + 1))] = np.arange(len(hiding)) + 1 + len(terrains)

        q, r = map.axials()
        self._keys = keys(q, (1, 0), r, (0, 1))
        self._table = line_table(int(max(np.ptp(q), np.ptp(r), np.ptp(q + r))))
        places, size = [], 0
        for (uq, ur), (wq, wr) in WEDGES:
            place = ((q * wr - r * wq) + (r * uq - q * ur) * PITCH) * (uq * wr - ur * wq)
            places.append(place - place.min() + size + 2 * PITCH)
            size = int(places[-1].max()) + 2 * PITCH
        self._places = np.stack(places, axis=1).astype(np.int32)
        self._rows = np.zeros(size, np.int32)
        """By place, where its row of values begins."""
        rows = np.arange(1, len(terrains) + 1) * ~self.holes.ravel()
        self._rows[self._places] = rows[:, None] * self._heights

    @property
    def nbytes(self) -> int:
        return sum(x.nbytes for x in vars(self).values() if isinstance(x, np.ndarray))

    def between(
        self, firers: Indices, heights: Ints, targets: Indices, their_heights: Ints, side: Hexside
    ) -> Ints:
        """The total from each firer's cell to each target's."""
        totals = np.empty((len(firers), len(targets)), np.int32)
        choose = np.maximum if side is Hexside.DEFENDER else np.minimum
        for rows, lines in self._batches(firers, heights, targets, their_heights):
            found, split = self._totals(lines), self._split(lines)
            if split.size:
                found[split] = choose(*self._both_totals(lines[:, split]))
            own_hex = firers[rows, None] == targets
            totals[rows] = found.reshape(own_hex.shape) + self.ends[targets] * ~own_hex
        return totals

    def covers(
        self,
        firers: Indices,
        heights: Ints,
        targets: Indices,
        their_heights: Ints,
        side: Hexside,
        target_class: str,
    ) -> Ints:
        """What the last side crossed adds to each target's cover."""
        by_row = np.zeros(1 + self.holes.size + len(self._edges), np.int32)
        by_row[1 + self.holes.size :] = [edge.cover(target_class) for edge in self._edges]
        covers = np.empty((len(firers), len(targets)), np.int32)
        choose = np.maximum if side is Hexside.DEFENDER else np.minimum
        for rows, lines in self._batches(firers, heights, targets, their_heights):
            found, split = by_row[self._last_edges(lines)], self._split(lines)
            other = by_row[self._last_edges(_mirrored(lines[:, split]))]
            differ = found[split] != other
            if (split := split[differ]).size:
                left, right = self._both_totals(lines[:, split]) * GROUND
                found[split] = choose(left + found[split], right + other[differ]) % GROUND
            covers[rows] = found.reshape(-1, len(targets))
        return covers

    def _batches(
        self, firers: Indices, heights: Ints, targets: Indices, their_heights: Ints
    ) -> Iterator[tuple[slice, Ints]]:
        """Some firers' lines. A column is a line's number, wedge, firer's cell and two eyes."""
        eyes, their_eyes = self._levels[firers] + heights, self._levels[targets] + their_heights
        count = LINES_AT_ONCE // max(len(targets), 1) or 1
        for start in range(0, len(firers) if len(targets) else 0, count):
            rows = slice(start, start + count)
            offsets = self._keys[targets] - (self._keys[firers[rows], None] - NO_OFFSET)
            lines = np.empty((5, *offsets.shape), np.int32)
            lines[0], lines[1] = self._table.line.take(offsets), self._table.wedge.take(offsets)
            lines[2], lines[3], lines[4] = firers[rows, None], eyes[rows, None], their_eyes
            yield rows, lines.reshape(5, -1)

    def _split(self, lines: Ints) -> Indices:
        return np.flatnonzero(self._table.along_sides.take(lines[0]))

    def _both_totals(self, lines: Ints) -> Ints:
        return self._totals(np.hstack([lines, _mirrored(lines)]), split=True).reshape(2, -1)

    def _totals(self, lines: Ints, *, split: bool = False) -> Ints:
        """Without either end. Lines of about one length go together, as the rows of a block."""
        table = self._table
        order = table.count.take(lines[0]).argsort(kind="stable")
        line, wedge, firer, start, end = lines.take(order, axis=1)
        counts, first = table.count.take(line), table.first.take(line)
        origin = self._places.take(firer * len(WEDGES) + wedge)
        tall = lines[3:].max() >= self._heights
        start, end = (start << _BITS) + _ROUND_UP, (end << _BITS) + _ROUND_UP
        slope = (end - start) // np.maximum(table.distance.take(line), 1)

        sums, stop = np.zeros(len(line), np.int32), len(line)
        sides: list[tuple[NDArray[Any], ...]] = []
        while stop:
            width = max(int(counts[stop - 1]), 2)
            block = slice(max(stop - HEXES_AT_ONCE // width, 0), stop)
            # A line's columns past its count hold other lines' hexes, and are left out.
            places = table.places[first[block], :width].astype(np.int32)
            places += origin[block, None]
            rows = self._rows.take(places, mode="clip")
            if split:
                rows[:, 1::2] = self._standing_in(places[:, 1::2])
            if self._steps:
                heights = _stepped(start[block], end[block], counts[block], width)
            else:
                heights = table.rings[first[block], :width].astype(np.int32)
                heights *= slope[block, None]
                heights += start[block, None]
            at = np.right_shift(heights, _BITS, out=places)
            if tall:
                np.minimum(at, self._heights - 1, out=at)
            at += rows
            values = self._values.take(at.ravel(), mode="clip")
            if self._edges_hide:
                (left,) = ((values[:-1] & values[1:]) >= _EDGED).nonzero()
                own, column = np.divmod(left, width)
                right = left + 1
                height = heights.take(left) + heights.take(right)
                sides.append((own + block.start, column, rows.take(left), rows.take(right), height))
                values &= _EDGED - 1
            sums[block], stop = _between_ends(values, counts[block], width), block.start
            if sides and (not stop or sum(len(x[0]) for x in sides) > SIDES_AT_ONCE):
                sums += self._edge_sums(counts, *map(np.concatenate, zip(*sides, strict=True)))
                sides.clear()
        totals = np.empty_like(sums)
        totals[order] = sums
        return totals

    def _edge_sums(self, counts: NDArray[np.uint16], *sides: NDArray[Any]) -> Ints:
        """By line, given each side at which it may cross an edge."""
        line, column, left, right, heights = sides
        rows = self._edge_rows.take(self._side(left // self._heights, right // self._heights))
        at = rows * self._heights + np.minimum(heights >> _BITS + 1, self._heights - 1)
        values = self._values.take(at, mode="clip") * (column + 1 < counts.take(line))
        return np.bincount(line, values, len(counts)).astype(np.int32)

    def _standing_in(self, places: Ints) -> Ints:
        """Beside a line along hexsides, a missing hex's partner takes its place."""
        rows = self._rows.take(places, mode="clip")
        return np.where(rows, rows, self._rows.take(places + (PITCH - 1), mode="clip"))

    def _side(self, one: NDArray[Any], other: NDArray[Any]) -> Indices:
        """Where `_edge_rows` has the edge between the hexes with these rows of values."""
        side: Indices = 5 * np.minimum(one, other) + self._slot.take(abs(one - other))
        return side

    def _last_edges(self, lines: Ints) -> Ints:
        """The row of the edge on each line's last side."""
        table, (line, wedge, firer, _, _) = self._table, lines
        origin, first = self._places[firer, wedge], table.first.take(line)
        last = first + table.count.take(line) - 1
        before = table.places[np.maximum(last - 1, first), 0] + origin
        beside = np.where(table.along_sides[line], self._standing_in(before), self._rows[before])
        target = self._rows[table.places[last, 0] + origin]
        rows: Ints = self._edge_rows[self._side(beside // self._heights, target // self._heights)]
        return rows


def _mirrored(lines: Ints) -> Ints:
    other = lines.copy()
    other[1] = MIRRORS[lines[1]]
    return other


def _between_ends(values: NDArray[np.uint8], counts: NDArray[np.uint16], width: int) -> Sums:
    spans = np.arange(1, len(values), width).repeat(2)
    spans[1::2] += np.maximum(counts, 2) - 2
    sums: Sums = np.add.reduceat(values, spans, dtype=np.uint16)[::2] * (counts > 2)
    return sums


def _stepped(start: Ints, end: Ints, counts: NDArray[np.uint16], width: int) -> Ints:
    heights = np.maximum(start, end).repeat(width).reshape(-1, width)
    lines, last = np.arange(len(counts)), counts.astype(np.intp) - 1
    heights[:, 1] = start
    heights[lines, last - 1] = np.minimum(heights[lines, last - 1], end)
    heights[:, 0], heights[lines, last] = start, end
    return heights


def _values(terrains: list[Terrain | None], grounds: NDArray[Any]) -> NDArray[np.uint8]:
    """What each adds at each height of a line, up to the first that only murk reaches."""
    kinds: dict[tuple[tuple[int, int], ...], int] = {}
    kind = np.array([kinds.setdefault(x.screens if x else (), len(kinds)) for x in terrains])
    tallest = max((height for x in kinds for height, _ in x if height < MURK), default=0)
    by_clearance = np.zeros((len(kinds), tallest + 2), np.uint8)
    for row, screens in zip(by_clearance, kinds, strict=True):
        for height, detect in reversed(screens):
            row[: height + 1] = detect
    values = np.empty((len(terrains), grounds.max() + tallest + 2), np.uint8)
    for height, column in enumerate(values.T):
        column[:] = by_clearance[kind, (height - grounds).clip(0, tallest + 1)]
    return values
