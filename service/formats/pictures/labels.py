"""The numbers of the hexes: inside them, and along the map's edges."""

from collections.abc import Iterable

from service.formats.pictures import svg
from service.formats.pictures.frame import Grid, round_step
from service.formats.pictures.shapes import SHAPES
from service.formats.pictures.svg import INK, Markup, path, placed, text_width
from service.rules.hexes import Hex

MOST_LABELS = 5000
_LANDMARK_SIZE = 12
_RULERS_REACH = 40  # up to this many hexes across, a map needs no landmarks

# Labels are straight pen strokes on whole pixels: at this size that is sharper than text, and
# quicker to draw. Each figure is a path 6 high from its top left, and the room it takes.
_FIGURES = SHAPES["figures"]


def labels(grid: Grid, scale: float) -> Markup:
    """In pixels: `col,row` in every hex, or at round numbers if the hexes are too small."""
    map, hexes = grid.map, grid.hexes
    (col, row), last = map.origin, map.last
    longest = max((str(Hex(c, r)) for c in (col, last.col) for r in (row, last.row)), key=len)
    fits = scale * 44 / (5 * len(longest) - 2)
    size = min(fits, max(1, 1.3 * scale)) if scale >= 0.4 else 0
    if size < 1 or len(hexes) > MOST_LABELS:
        if max(map.width, map.height) <= _RULERS_REACH:
            return ""
        step = max(5, round_step(45 * scale, 2.5 * text_width(longest, _LANDMARK_SIZE)))
        round_hexes = (h for h in hexes if h.col % step == h.row % step == 0)
        # The rulers serve the first row and column, and labels there would run into them.
        return [_landmark(grid, h, scale) for h in round_hexes if h.col > col and h.row > row + 1]
    size, pen = (1, svg.HAIRLINE) if size < 1.4 else (size, 0.75)
    written = _written(grid, hexes, scale / size, size > 1)
    return placed(path(written, "none", "#2a261fb8", pen), 0.5, 0.5, size)


def _written(grid: Grid, hexes: Iterable[Hex], scale: float, enlarged: bool) -> str:
    parts, digits = [], int(enlarged)
    for hex in hexes:
        figures = [_FIGURES[figure] for figure in str(hex)]
        x, y = grid.center(hex)
        left = round(x * scale + 0.5 - sum(advance for _, advance in figures) / 2, digits)
        top = round((y - 15) * scale - 3.5, digits)
        for strokes, advance in figures:
            parts.append(f"M{left:g} {top:g}{strokes}")
            left += advance
    return "".join(parts)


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
