"""Where each hex goes in a picture, and its numbers: inside it, and along the map's edges."""

from collections.abc import Iterable, Iterator
from itertools import pairwise, product

from service.formats.pictures import svg
from service.formats.pictures.svg import INK, SHAPES, Markup, path, placed, round_step, text_width
from service.rules.hexes import Hex
from service.rules.terrain import HexMap

MOST_LABELS = 5000
_LANDMARK_SIZE = 12
_RULERS_REACH = 40  # up to this many hexes across, a map needs no landmarks

# The map is drawn in units in which a hex's corners are 30 from its center and its sides 26.
# That is regular to a part in a thousand, and keeps every coordinate a short integer.
RADIUS = 30
Point = tuple[int, int]


class Grid:
    """A map's hexes in drawing units. The box around them runs from 0,0 to `width`,`height`."""

    def __init__(self, map: HexMap) -> None:
        self.map, self.layout = map, map.layout
        self.hexes = [hex for hex, _ in map.hexes()]
        levels = {map.level(hex) for hex in self.hexes} if map.levels else {0}
        self.levels = min(levels), max(levels)
        self.tops = "pointy" if map.layout.pointy else "flat"
        self.corners: list[Point] = [(x, y) for x, y in SHAPES["corners"][self.tops]]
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


def figures(number: str) -> Iterator[tuple[float, str]]:
    """A number in straight pen strokes, which when small are sharper than text, and quicker.

    Each figure is a relative path 6 high, with how far from the number's middle it begins.
    """
    shapes = [SHAPES["figures"][figure] for figure in number]
    left = 0.5 - sum(advance for _, advance in shapes) / 2
    for strokes, advance in shapes:
        yield left, strokes
        left += advance


def labels(grid: Grid, scale: float) -> Markup:
    """In pixels: `col,row` in every hex, or at round numbers if the hexes are too small."""
    (col, row), last = grid.map.origin, grid.map.last
    longest = max((str(Hex(c, r)) for c in (col, last.col) for r in (row, last.row)), key=len)
    size = min(scale * 44 / (5 * len(longest) - 2), max(1, 1.3 * scale))
    if size < 1 or scale < 0.4 or len(grid.hexes) > MOST_LABELS:
        if max(grid.map.width, grid.map.height) <= _RULERS_REACH:
            return ""
        step = max(5, round_step(45 * scale, 2.5 * text_width(longest, _LANDMARK_SIZE)))
        round_hexes = (h for h in grid.hexes if h.col % step == h.row % step == 0)
        # The rulers serve the first row and column, and labels there would run into them.
        return [_landmark(grid, h, scale) for h in round_hexes if h.col > col and h.row > row + 1]
    # The smallest lie on whole pixels.
    size, pen, digits = (1, svg.HAIRLINE, 0) if size < 1.4 else (size, 0.75, 1)
    parts, zoom = [], scale / size
    for hex in grid.hexes:
        (x, y), written = grid.center(hex), [*figures(str(hex))]
        first = written[0][0]
        start, top = round(x * zoom + first, digits), round((y - 15) * zoom - 3.5, digits)
        parts += [f"M{start + left - first:g} {top:g}{strokes}" for left, strokes in written]
    return placed(path("".join(parts), "none", "#2a261fb8", pen), 0.5, 0.5, size)


def _landmark(grid: Grid, hex: Hex, scale: float) -> str:
    x, y = (round(part * scale) for part in grid.center(hex))
    return svg.cased(f"M{x} {y}h.1", INK, 4, 6) + svg.haloed(x, y - 6, str(hex), _LANDMARK_SIZE)


def rulers(grid: Grid, scale: float, size: float) -> Markup:
    """Column numbers along the top and row numbers down the left, in pixels."""
    first, last = grid.map.origin, grid.map.last
    across, down = (52, 45) if grid.layout.pointy else (45, 52)
    widest = max(text_width(str(end.col), size) for end in (first, last))
    col_step = round_step(across * scale, 1.4 * widest)
    row_step = round_step(down * scale, 1.25 * size)
    xs = {n: grid.center(Hex(n, first.row))[0] * scale for n in grid.cols if n % col_step == 0}
    ys = {n: grid.center(Hex(first.col, n))[1] * scale for n in grid.rows if n % row_step == 0}
    return svg.rulers(xs, ys, size)
