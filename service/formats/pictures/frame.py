"""Where each hex goes in a picture, and how large the picture is."""

from collections.abc import Iterable, Iterator
from itertools import count, pairwise, product
from math import ceil

from service.formats.pictures.shapes import SHAPES
from service.rules.hexes import Hex
from service.rules.terrain import HexMap

MIN_WIDTH = 320

# The map is drawn in units in which a hex's corners are 30 from its center and its sides 26.
# That is regular to a part in a thousand, and keeps every coordinate a short integer.
RADIUS = 30
Point = tuple[int, int]


class Grid:
    """A map's hexes in drawing units. The box around them runs from 0,0 to `width`,`height`."""

    def __init__(self, map: HexMap) -> None:
        self.map, self.layout = map, map.layout
        self.hexes = [hex for hex, _ in map.hexes()]
        self.keys = {key for keys in map.palette for key in keys}
        self.edge_keys = {key for keys in map.edges.values() for key in keys}
        levels = {map.level(hex) for hex in self.hexes} if map.levels else {0}
        self.levels = min(levels), max(levels)
        corners = SHAPES["corners"]["pointy" if map.layout.pointy else "flat"]
        self.corners: list[Point] = [(x, y) for x, y in corners]
        self.sides = list(pairwise([*self.corners, self.corners[0]]))
        # Relative paths from a hex's center: all round it, and along its first three sides.
        steps = [f"{x1 - x0} {y1 - y0}" for (x0, y0), (x1, y1) in pairwise([(0, 0), *self.corners])]
        self.hexagon = f"m{'l'.join(steps)}z"
        self.half_hexagon = f"m{'l'.join(steps[:4])}"

        self.cols = range(map.origin.col, map.last.col + 1)
        self.rows = range(map.origin.row, map.last.row + 1)
        # Every other row or column is shifted, so the first two and the last reach farthest.
        outermost = product([*self.cols[:2], self.cols[-1]], [*self.rows[:2], self.rows[-1]])
        self._left = self._top = 0
        xs, ys = zip(*(self.center(Hex(col, row)) for col, row in outermost), strict=True)
        reach_x, reach_y = (26, 30) if map.layout.pointy else (30, 26)
        self._left, self._top = min(xs) - reach_x, min(ys) - reach_y
        self.width, self.height = max(xs) + reach_x - self._left, max(ys) + reach_y - self._top

    def center(self, hex: Hex) -> Point:
        q, r = self.layout.axial(hex)
        if self.layout.pointy:
            return 26 * (2 * q + r) - self._left, 45 * r - self._top
        return 45 * q - self._left, 26 * (2 * r + q) - self._top

    def snapped(self, scale: float) -> float:
        """Round a scale down so that hexes repeat on whole pixels, which PNG compresses faster."""
        period = 52 if self.layout.pointy else 90
        return int(scale * period) / period if scale * period >= 20 else scale

    def stamped(self, shape: str, hexes: Iterable[Hex], size: float = 1) -> str:
        """One path with a relative shape in each hex, to be drawn at `size`."""
        centers = map(self.center, hexes if shape else ())
        return "".join(f"M{round(x / size)} {round(y / size)}{shape}" for x, y in centers)

    def area(self, hexes: Iterable[Hex]) -> str:
        """The outline of some hexes as closed loops, without the sides that they share."""
        centers = dict.fromkeys(map(self.center, hexes))
        onward = {  # from corner to corner, along each side that has none of the hexes beyond it
            (x + x0, y + y0): (x + x1, y + y1)
            for x, y in centers
            for (x0, y0), (x1, y1) in self.sides
            if (x + x0 + x1, y + y0 + y1) not in centers
        }
        loops = []
        while onward:
            start, corner = onward.popitem()
            loops.append("M{} {}".format(*start))
            while corner != start:
                loops.append(" {} {}".format(*corner))
                corner = onward.pop(corner)
            loops.append("z")
        return "".join(loops)


def natural_width(grid: Grid) -> int:
    """Wide enough for a label in each hex, unless the file would be too large for a chat."""
    roomy = min(1.4, max(0.56, 1070 / grid.width))
    scale = min(roomy, 2100 / max(grid.width, grid.height))
    return max(800, 20 * ceil(grid.width * scale * 1.08 / 20))


def round_step(spacing: float, needed: float) -> int:
    """The least step of 1, 2, 5, 10, 20... for which `step * spacing` is at least `needed`."""
    steps: Iterator[int] = (digit * 10**power for power in count() for digit in (1, 2, 5))
    return next(step for step in steps if step * spacing >= needed)
