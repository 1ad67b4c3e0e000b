"""The map itself: terrain, lines and cities."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import chain

from service.formats.pictures.frame import RADIUS, Grid, Point
from service.formats.pictures.looks import BARE, Form, Look, darker
from service.formats.pictures.shapes import COLORS, SHAPES
from service.formats.pictures.svg import HAIRLINE, INK, PAPER, element, path, placed
from service.rules.hexes import Hex
from service.rules.terrain import Keys

# Past these counts, lines and symbols are drawn as plain blocks, to bound the drawing time.
MOST_LINE_HEXES = 4000
MOST_SYMBOLS = 1000

_GROUND = SHAPES["ground"]
SWATCH: str = _GROUND["swatch"]
# A hex with several kinds of ground shows all but the first as small hexes inside it.
_INSETS: list[Point] = _GROUND["insets"]
_INSET_SIZE: float = _GROUND["inset_size"]


def ground(grid: Grid, looks: Mapping[str, Look], scale: float) -> str:
    """`scale` is pixels for each drawing unit. What would be a blur at that size is left out."""
    by_keys: dict[Keys, list[Hex]] = defaultdict(list)
    for hex, keys in grid.map.hexes():
        by_keys[keys].append(hex)
    layers = _Layers()
    for keys, hexes in by_keys.items():
        layers.add([looks[key] for key in keys], hexes)

    parts = [path(grid.area(hexes), look.color) for look, hexes in layers.fills.items()]
    if scale * RADIUS >= 5:
        parts += [
            _pattern(grid.stamped(look.pattern, hexes), look, scale)
            for look, hexes in layers.patterns.items()
        ]
    if scale * RADIUS >= 6.5:
        # Each hex draws half of its sides, and its neighbors draw the rest.
        sides = grid.stamped(grid.half_hexagon, chain.from_iterable(by_keys.values()))
        parts.append(path(sides, "none", COLORS["hexside"], HAIRLINE / scale))
    return "".join([*parts, *_markers(grid, layers, scale)])


def border(grid: Grid, scale: float) -> str:
    outline = grid.area(hex for hex, _ in grid.map.hexes())
    return path(outline, "none", COLORS["border"], HAIRLINE / scale)


def _markers(grid: Grid, layers: "_Layers", scale: float) -> Iterator[str]:
    """Lines, insets and cities. Where there are thousands of a kind, each is a plain block."""
    bold = min(2.4, max(1, 0.42 / scale))  # in small hexes, lines and cities are enlarged

    def blocks(hexes: Sequence[Hex], look: Look, width: int, height: int) -> str:
        outline = grid.stamped(f"m-{width // 2}-{height // 2}h{width}v{height}h-{width}z", hexes)
        return element("path", d=outline, fill=look.color, shape_rendering="crispEdges")

    many = sum(map(len, layers.lines.values())) > MOST_LINE_HEXES
    for index, (look, hexes) in enumerate(layers.lines.items()):
        line = blocks(hexes, look, 44, 10) if many else _line(_course(grid, hexes), look, bold)
        yield placed(line, 6 * index, 6 * index)
    many = sum(map(len, layers.insets.values())) > MOST_SYMBOLS
    for (place, look), hexes in layers.insets.items():
        if many:
            yield placed(blocks(hexes, look, 16, 16), *_INSETS[place])
        else:
            insets = _insets(grid, _centers(grid, hexes, _INSET_SIZE), look)
            yield placed(insets, *_INSETS[place], _INSET_SIZE)
    for look, hexes in layers.buildings.items():
        if len(hexes) > MOST_SYMBOLS:
            yield blocks(hexes, look, 24, 24)
        else:
            yield placed(_buildings(_centers(grid, hexes, bold), look), 0, 0, bold)


class _Layers:
    """Hexes sorted by what is drawn in them, so that each look takes one path."""

    def __init__(self) -> None:
        self.fills: dict[Look, list[Hex]] = defaultdict(list)
        self.patterns: dict[Look, list[Hex]] = defaultdict(list)
        self.lines: dict[Look, list[Hex]] = defaultdict(list)
        self.buildings: dict[Look, list[Hex]] = defaultdict(list)
        self.insets: dict[tuple[int, Look], list[Hex]] = defaultdict(list)

    def add(self, looks: Sequence[Look], hexes: list[Hex]) -> None:
        first, *others = [look for look in looks if look.form is Form.GROUND] or [BARE]
        self.fills[first] += hexes
        if all(look.form is not Form.BUILDINGS for look in looks):
            self.patterns[first] += hexes
        for inset in enumerate(others[: len(_INSETS)]):
            self.insets[inset] += hexes
        for look in dict.fromkeys(looks):
            if look.form is not Form.GROUND:
                (self.lines if look.form is Form.LINE else self.buildings)[look] += hexes


def swatch(look: Look) -> str:
    """One hex around 0,0, for the legend."""
    fill = look.color if look.form is Form.GROUND else BARE.color
    hexagon = path(SWATCH, fill, "#6b6555", 1.5)
    if look.form is Form.LINE:
        return hexagon + _line(_GROUND["sample_line"], look)
    if look.form is Form.BUILDINGS:
        return hexagon + _buildings(["M0-6"], look)
    return hexagon + _pattern(look.pattern and "M0-7" + look.pattern, look, 1)


def _centers(grid: Grid, hexes: Sequence[Hex], size: float) -> list[str]:
    """A move to each hex, for shapes that will be drawn at `size`."""
    return [f"M{x / size:.0f} {y / size:.0f}" for x, y in map(grid.center, hexes)]


def _insets(grid: Grid, centers: Sequence[str], look: Look) -> str:
    hexagons = path("".join(at + grid.hexagon for at in centers), look.color, INK, 2.5)
    return hexagons + _pattern("".join(f"{at}m0-7{look.pattern}" for at in centers), look, 1)


def _pattern(outline: str, look: Look, scale: float) -> str:
    return path(outline, "none", darker(look.color, 0.56), max(2.6, 0.8 / scale))


def _line(course: str, look: Look, bold: float = 1) -> str:
    line = path(course, "none", look.color, 7 * bold)
    if look.pattern:
        line = element("g", line, stroke_dasharray=look.pattern, stroke_linecap="butt")
    return path(course, "none", COLORS["verge"], 11 * bold) + line


def _buildings(centers: Sequence[str], look: Look) -> str:
    skyline = "".join(at + _GROUND["skyline"] for at in centers)
    windows = "".join(at + _GROUND["windows"] for at in centers)
    return (
        path(skyline, PAPER, PAPER, 5) + path(skyline, look.color) + path(windows, "none", PAPER, 3)
    )


def _course(grid: Grid, hexes: Sequence[Hex]) -> str:
    """Curves from hexside to hexside, through the hexes that hold a line."""
    links = _links(grid, hexes)
    parts = []
    for hex, others in links.items():
        x, y = grid.center(hex)
        sides = [f"{(x + ox) / 2:g} {(y + oy) / 2:g}" for ox, oy in map(grid.center, others)]
        if len(sides) == 2:
            parts.append(f"M{sides[0]}Q{x} {y} {sides[1]}")
        elif len(sides) == 1:  # an end reaches well into its hex
            ox, oy = grid.center(others[0])
            parts.append(f"M{sides[0]}L{x + (x - ox) / 4:g} {y + (y - oy) / 4:g}")
        else:
            parts += [f"M{x} {y}L{side}" for side in sides] or [f"M{x} {y}{_GROUND['lone_line']}"]
    return "".join(parts)


def _links(grid: Grid, hexes: Sequence[Hex]) -> dict[Hex, list[Hex]]:
    """Link neighbors, unless three links or fewer join them: forks would show small loops."""
    links: dict[Hex, list[Hex]] = {hex: [] for hex in sorted(hexes)}
    for hex, joined in links.items():
        for other in sorted(grid.layout.neighbors(hex)):
            if other < hex or other not in links:
                continue
            near = {*joined, *(far for next_hex in joined for far in links[next_hex])}
            if near.isdisjoint(links[other]):
                joined.append(other)
                links[other].append(hex)
    return links
