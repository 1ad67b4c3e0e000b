"""The map itself: terrain, hills, lines and cities."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

from service.formats.pictures import lines, relief
from service.formats.pictures.frame import RADIUS, Grid, Point
from service.formats.pictures.looks import BARE, Look
from service.formats.pictures.shapes import COLORS, SHAPES
from service.formats.pictures.svg import HAIRLINE, INK, PAPER, path, placed
from service.rules.hexes import Hex
from service.rules.terrain import Keys

# Past these counts, lines and symbols are drawn as plain blocks, to bound the drawing time.
MOST_LINE_HEXES = 4000
MOST_SYMBOLS = 1000

_GROUND = SHAPES["ground"]
SWATCH: str = _GROUND["swatch"]
_CITY = _GROUND["skyline"], _GROUND["windows"]
# A hex with several kinds of ground shows all but the first as small hexes inside it.
_INSETS: list[Point] = _GROUND["insets"]
_INSET_SIZE: float = _GROUND["inset_size"]

_Layers = dict[str | int, dict[Look, list[Hex]]]
"""Hexes by layer and look, so that each look takes one path. An inset's layer is its place."""


def ground(grid: Grid, looks: Mapping[str, Look], scale: float) -> Iterator[str]:
    """`scale` is pixels for each drawing unit. What would be a blur at that size is left out."""
    layers = _layers(grid, looks)
    for look, hexes in layers["fill"].items():
        by_tint: dict[float, list[Hex]] = defaultdict(list)
        for hex in hexes if grid.map.levels else ():
            by_tint[relief.tint(grid, grid.map.level(hex))].append(hex)
        for tint, alike in (by_tint or {0: hexes}).items():
            yield path(grid.area(alike), relief.deepened(look.color, tint))
    if scale * RADIUS >= 5:
        for look, hexes in layers["pattern"].items():
            yield _pattern(grid.stamped(look.pattern, hexes), scale)
    if scale * RADIUS >= 6.5:
        # Each hex draws half of its sides, and its neighbors draw the rest.
        sides = grid.stamped(grid.half_hexagon, grid.hexes)
        yield path(sides, "none", COLORS["hexside"], HAIRLINE / scale)
    if grid.map.levels:
        yield from relief.relief(grid, scale)
    bold = min(2.4, max(1, 0.42 / scale))  # in small hexes, lines and cities are enlarged
    yield from lines.edges(grid, looks, scale, bold)
    yield from _markers(grid, layers, bold)
    if grid.map.levels:
        yield relief.figures(grid, scale)


def _layers(grid: Grid, looks: Mapping[str, Look]) -> _Layers:
    by_keys: dict[Keys, list[Hex]] = defaultdict(list)
    for hex, keys in grid.map.hexes():
        by_keys[keys].append(hex)
    layers: _Layers = defaultdict(lambda: defaultdict(list))
    for keys, hexes in by_keys.items():
        shown = [looks[key] for key in keys]
        first, *others = [look for look in shown if look.form == "ground"] or [BARE]
        layers["fill"][first] += hexes
        if all(look.form != "buildings" for look in shown):
            layers["pattern"][first] += hexes
        for place, look in enumerate(others[: len(_INSETS)]):
            layers[place][look] += hexes
        for look in dict.fromkeys(shown):
            layers[look.form][look] += hexes
    return layers


def _markers(grid: Grid, layers: _Layers, bold: float) -> Iterator[str]:
    """Lines, insets and cities. Where there are thousands of a kind, each is a plain block."""

    def blocks(hexes: Sequence[Hex], look: Look, width: int, height: int) -> str:
        outline = grid.stamped(f"m-{width // 2}-{height // 2}h{width}v{height}h-{width}z", hexes)
        return path(outline, look.color, shape_rendering="crispEdges")

    many = sum(map(len, layers["line"].values())) > MOST_LINE_HEXES
    for index, (look, hexes) in enumerate(layers["line"].items()):
        if many:
            line = blocks(hexes, look, 44, 10)
        else:
            line = lines.stroked(lines.course(grid, lines.linked(grid, hexes)), look, bold)
        yield placed(line, 6 * index, 6 * index)
    insets = [(at, *each) for place, at in enumerate(_INSETS) for each in layers[place].items()]
    many = sum(len(hexes) for *_, hexes in insets) > MOST_SYMBOLS
    for at, look, hexes in insets:
        if many:
            yield placed(blocks(hexes, look, 16, 16), *at)
        else:
            hexagons = path(grid.stamped(grid.hexagon, hexes, _INSET_SIZE), look.color, INK, 2.5)
            patterns = _pattern(grid.stamped(f"m0-7{look.pattern}", hexes, _INSET_SIZE))
            yield placed(hexagons + patterns, *at, _INSET_SIZE)
    for look, hexes in layers["buildings"].items():
        if len(hexes) > MOST_SYMBOLS:
            yield blocks(hexes, look, 24, 24)
        else:
            skyline, windows = (grid.stamped(part, hexes, bold) for part in _CITY)
            yield placed(_buildings(skyline, windows, look), 0, 0, bold)


def swatch(look: Look) -> str:
    """One hex around 0,0, for the legend."""
    fill = look.color if look.form == "ground" else BARE.color
    hexagon = path(SWATCH, fill, "#6b6555", 1.5)
    if look.form == "line":
        return hexagon + lines.stroked(_GROUND["sample_line"], look)
    if look.form == "buildings":
        skyline, windows = (f"M0-6{part}" for part in _CITY)
        return hexagon + _buildings(skyline, windows, look)
    return hexagon + _pattern(look.pattern and "M0-7" + look.pattern)


def edge_swatch(look: Look) -> str:
    """A hexside, for the legend."""
    if look.edge == "road":
        return swatch(BARE) + lines.stroked(_GROUND["sample_road"], look)
    sides = "".join(lines.along(x, y, 2 * x, 2 * y, look.edge) for x, y in _GROUND["sample_sides"])
    return swatch(BARE) + lines.stroked(sides, look)


def _pattern(outline: str, scale: float = 1) -> str:
    return path(outline, "none", COLORS["pattern"], max(2.6, 0.8 / scale))


def _buildings(skyline: str, windows: str, look: Look) -> str:
    walls = path(skyline, PAPER, PAPER, 5) + path(skyline, look.color)
    return walls + path(windows, "none", PAPER, 3)
