"""Height: higher ground is a deeper shade of its color, with a slope and a contour at each step."""

from collections import defaultdict
from collections.abc import Iterator

from service.formats.pictures.frame import RADIUS, Grid, Point
from service.formats.pictures.shapes import COLORS, SHAPES
from service.formats.pictures.svg import HAIRLINE, path, placed
from service.rules.hexes import Hex

MOST_SLOPES = 6000  # past this many steps there are only contours, to bound the drawing time
MOST_FIGURES = 3000
_RELIEF = SHAPES["relief"]
_FIGURE_SIZE = 1.25


def tint(grid: Grid, level: int) -> float:
    """From 0 for the map's lowest ground to 1 for its highest, in a few steps."""
    low, high = grid.levels
    steps: int = _RELIEF["tints"]
    return (level - low) * steps // max(high - low, 3) / steps


def deepened(color: str, tint: float) -> str:
    """Darker and richer, but the same hue: a hill of ice is not brown."""
    channels = bytes.fromhex(color[1:])
    deeper = (max(0, int(c - tint * (20 + 0.8 * min(255 - c, 55)))) for c in channels)
    return f"#{bytes(deeper).hex()}"


def relief(grid: Grid, scale: float) -> Iterator[str]:
    """Each step is drawn inside the lower hex, and lit from the top left."""
    feet = _feet(grid)
    if sum(map(len, feet.values())) <= MOST_SLOPES and scale * RADIUS >= 5:
        for slope in _RELIEF["slopes"]:
            faces: dict[str, str] = defaultdict(str)
            for (one, other, _), hexes in feet.items():
                shaded = sum(one) + sum(other) < 0
                face = _face(one, other, slope["depth"])
                faces[slope["shaded" if shaded else "lit"]] += grid.stamped(face, hexes)
            yield from (path(outline, color) for color, outline in faces.items())
    for steep, width in enumerate(_RELIEF["contours"]):
        sides = "".join(
            grid.stamped(f"m{x0} {y0}l{x1 - x0} {y1 - y0}", hexes)
            for ((x0, y0), (x1, y1), is_steep), hexes in feet.items()
            if is_steep == steep
        )
        yield path(sides, "none", COLORS["contour"], width if scale > 0.25 else HAIRLINE / scale)


def _feet(grid: Grid) -> dict[tuple[Point, Point, bool], list[Hex]]:
    """The hexes below a step, by the corners of that side and whether it is of several levels."""
    levels = {grid.center(hex): grid.map.level(hex) for hex in grid.hexes}
    feet = defaultdict(list)
    for hex, ((x, y), level) in zip(grid.hexes, levels.items(), strict=True):
        for one, other in grid.sides:
            rise = levels.get((x + one[0] + other[0], y + one[1] + other[1]), level) - level
            if rise > 0:
                feet[one, other, rise > 1].append(hex)
    return feet


def _face(one: Point, other: Point, depth: float) -> str:
    (x0, y0), (x1, y1) = one, other
    inward, back = f"{-depth * x1:g} {-depth * y1:g}", 1 - depth
    return f"m{x0} {y0}l{x1 - x0} {y1 - y0} {inward} {back * (x0 - x1):g} {back * (y0 - y1):g}z"


def figures(grid: Grid, scale: float) -> str:
    """Each hex's level, unless it is 0, at the hex's foot."""
    by_level = defaultdict(list)
    for hex in grid.hexes:
        if level := grid.map.level(hex):
            by_level[level].append(hex)
    if scale < 0.6 or sum(map(len, by_level.values())) > MOST_FIGURES:
        return ""
    strokes = ""
    for level, hexes in by_level.items():
        written = [SHAPES["figures"][figure] for figure in f"^{level}".replace("^-", "-")]
        left = 0.5 - sum(advance for _, advance in written) / 2
        for figure, advance in written:
            strokes += grid.stamped(f"m{left:g} 12.5{figure}", hexes, _FIGURE_SIZE)
            left += advance
    both = path(strokes, "none", "#ffffffb0", 3) + path(strokes, "none", COLORS["contour"], 1.1)
    return placed(both, 0, 0, _FIGURE_SIZE)
