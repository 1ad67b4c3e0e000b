"""The numbers of the hexes: inside them, and along the map's edges."""

from collections.abc import Collection, Iterable

from service.formats.pictures import svg
from service.formats.pictures.frame import Grid, round_step
from service.formats.pictures.svg import INK, PAPER, element, path, placed, text, text_width
from service.rules.hexes import Hex

MOST_LABELS = 5000
_LANDMARK_SIZE = 12
_RULERS_REACH = 40  # up to this many hexes across, a map needs no landmarks

# Labels are straight pen strokes on whole pixels: at this size that is sharper than text, and
# quicker to draw. Each figure is a path 6 high from its top left, and the room it takes.
_FIGURES = {
    "0": ("m1 0h1l1 1v4l-1 1h-1l-1-1v-4z", 5),
    "1": ("m0 1l1-1v6m-1 0h2", 4),
    "2": ("m0 1l1-1h1l1 1v1l-3 3v1h3", 5),
    "3": ("m0 0h2l1 1v1l-1 1h-1h1l1 1v1l-1 1h-2", 5),
    "4": ("m3 6v-6l-3 3v1h3", 5),
    "5": ("m3 0h-3v2h2l1 1v2l-1 1h-2", 5),
    "6": ("m2 0h-1l-1 1v4l1 1h1l1-1v-1l-1-1h-2", 5),
    "7": ("m0 0h3v1l-2 4v1", 5),
    "8": ("m1 3l-1-1v-1l1-1h1l1 1v1l-1 1h-1l-1 1v1l1 1h1l1-1v-1l-1-1", 5),
    "9": ("m1 6h1l1-1v-4l-1-1h-1l-1 1v1l1 1h2", 5),
    ",": ("m1 6l-1 1.5", 3),
    "-": ("m0 3h2", 4),
}


def labels(grid: Grid, scale: float, seen: Collection[Hex] | None) -> str:
    """In pixels: `col,row` in every hex, or at round numbers if the hexes are too small."""
    map = grid.map
    hexes = [hex for hex, _ in map.hexes()]
    (col, row), last = map.origin, map.last
    longest = max((str(Hex(c, r)) for c in (col, last.col) for r in (row, last.row)), key=len)
    fits = scale * 44 / (5 * len(longest) - 2)
    size = min(fits, max(1, 1.7 * scale)) if scale >= 0.4 else 0
    if size < 1 or len(hexes) > MOST_LABELS:
        if max(map.width, map.height) <= _RULERS_REACH:
            return ""
        step = max(5, round_step(45 * scale, 2.5 * text_width(longest, _LANDMARK_SIZE)))
        round_hexes = (h for h in hexes if h.col % step == h.row % step == 0)
        # The rulers serve the first row and column, and labels there would run into them.
        return _landmarks(grid, [h for h in round_hexes if h.col > col and h.row > row + 1], scale)
    size, pen = (1, svg.HAIRLINE) if size < 1.4 else (size, 0.75)
    shaded = set() if seen is None else set(hexes).difference(seen)
    dark = _written(grid, (hex for hex in hexes if hex not in shaded), scale / size, size > 1)
    light = _written(grid, (hex for hex in hexes if hex in shaded), scale / size, size > 1)
    both = path(dark, "none", "#4a463f", pen) + path(light, "none", "#b9bfd1", pen)
    return placed(both, 0.5, 0.5, size)


def _written(grid: Grid, hexes: Iterable[Hex], scale: float, enlarged: bool) -> str:
    parts, digits = [], int(enlarged)
    for hex in hexes:
        figures = [_FIGURES[figure] for figure in str(hex)]
        x, y = grid.center(hex)
        left = round(x * scale + 0.5 - sum(advance for _, advance in figures) / 2, digits)
        top = round((y - 14) * scale - 3.5, digits)
        for strokes, advance in figures:
            parts.append(f"M{left:g} {top:g}{strokes}")
            left += advance
    return "".join(parts)


def _landmarks(grid: Grid, hexes: Collection[Hex], scale: float) -> str:
    """A dot and a label at each of these hexes."""
    points = {hex: [round(part * scale) for part in grid.center(hex)] for hex in hexes}
    dots = "".join(f"M{x} {y}h.1" for x, y in points.values())
    names = element(
        "g",
        "".join(text(x, y - 6, str(hex)) for hex, (x, y) in points.items()),
        font_size=_LANDMARK_SIZE,
        text_anchor="middle",
        stroke=PAPER,
        stroke_width=3,
        paint_order="stroke",
    )
    return path(dots, "none", PAPER, 6) + path(dots, "none", INK, 4) + names


def rulers(grid: Grid, scale: float, size: float) -> str:
    """Column numbers along the top and row numbers down the left, in pixels."""
    first, last = grid.map.origin, grid.map.last
    across, down = (52, 45) if grid.layout.pointy else (45, 52)
    widest = max(text_width(str(end.col), size) for end in (first, last))
    col_step = round_step(across * scale, 1.4 * widest)
    row_step = round_step(down * scale, 1.25 * size)
    numbers = []
    for col in grid.cols:
        if col % col_step == 0:
            x = grid.center(Hex(col, first.row))[0] * scale
            numbers.append(text(x, -0.4 * size, str(col), text_anchor="middle"))
    for row in grid.rows:
        if row % row_step == 0:
            y = grid.center(Hex(first.col, row))[1] * scale + 0.36 * size
            numbers.append(text(-0.4 * size, y, str(row), text_anchor="end"))
    return element("g", "".join(numbers), font_size=size, fill=svg.FAINT_INK)
