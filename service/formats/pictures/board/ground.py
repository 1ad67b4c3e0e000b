"""The map itself: terrain, hills, cities, and lines through hexes and along their sides."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

from service.formats.pictures.board.grid import RADIUS, Grid, Point, figures
from service.formats.pictures.board.looks import BARE, Look
from service.formats.pictures.svg import COLORS, HAIRLINE, INK, PAPER, SHAPES, path, placed
from service.rules.hexes import Hex
from service.rules.terrain import Between, Keys

# Past these counts, things are drawn more plainly or left out, to bound the drawing time.
MOST_LINE_HEXES = MOST_EDGES = 4000
MOST_SYMBOLS = 1000
MOST_SLOPES = 6000
MOST_FIGURES = 3000

_GROUND, _RELIEF = SHAPES["ground"], SHAPES["relief"]
SWATCH: str = _GROUND["swatch"]
_CITY = _GROUND["skyline"], _GROUND["windows"]
# A hex with several kinds of ground shows all but the first as small hexes inside it.
_INSETS: list[Point] = _GROUND["insets"]
_INSET_SIZE: float = _GROUND["inset_size"]
_FIGURE_SIZE = 1.25
_BRIDGE = Look("line", "", edge="bridge")

_Links = dict[Hex, list[Hex]]
_Layers = dict[str | int, dict[Look, list[Hex]]]
"""Hexes by layer and look, so that each look takes one path. An inset's layer is its place."""


def ground(grid: Grid, looks: Mapping[str, Look], scale: float) -> Iterator[str]:
    """`scale` is pixels for each drawing unit. What would be a blur at that size is left out."""
    layers = _layers(grid, looks)
    for look, hexes in layers["fill"].items():
        yield path(grid.area(hexes), look.color)
    if scale * RADIUS >= 5:
        for look, hexes in layers["pattern"].items():
            yield _pattern(grid.stamped(look.pattern, hexes), scale)
    if scale * RADIUS >= 6.5:
        # Each hex draws half of its sides, and its neighbors draw the rest.
        sides = grid.stamped(grid.half_hexagon, grid.hexes)
        yield path(sides, "none", COLORS["hexside"], HAIRLINE / scale)
    if grid.map.levels:
        yield from _slopes(grid, scale)
    bold = min(2.4, max(1, 0.42 / scale))  # in small hexes, lines and cities are enlarged
    yield from _edges(grid, looks, scale, bold)
    yield from _markers(grid, layers, bold)
    if scale >= 0.6:
        yield _levels(grid)


def _layers(grid: Grid, looks: Mapping[str, Look]) -> _Layers:
    alike: dict[tuple[Keys, int], list[Hex]] = defaultdict(list)
    for hex, keys in grid.map.hexes():
        alike[keys, grid.map.level(hex)].append(hex)
    layers: _Layers = defaultdict(lambda: defaultdict(list))
    for (keys, level), hexes in alike.items():
        shown = [looks[key] for key in keys]
        first, *others = [look for look in shown if look.form == "ground"] or [BARE]
        layers["fill"][at_level(grid, first, level)] += hexes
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
            line = _stroked(_course(grid, _linked(grid, hexes)), look, bold)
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
        return hexagon + _stroked(_GROUND["sample_line"], look)
    if look.form == "buildings":
        skyline, windows = (f"M0-6{part}" for part in _CITY)
        return hexagon + _buildings(skyline, windows, look)
    return hexagon + _pattern(look.pattern and "M0-7" + look.pattern)


def edge_swatch(look: Look) -> str:
    """A hexside, for the legend."""
    if look.edge == "road":
        return swatch(BARE) + _stroked(_GROUND["sample_road"], look)
    sides = "".join(_along(x, y, 2 * x, 2 * y, look.edge) for x, y in _GROUND["sample_sides"])
    return swatch(BARE) + _stroked(sides, look)


def _pattern(outline: str, scale: float = 1) -> str:
    return path(outline, "none", COLORS["pattern"], max(2.6, 0.8 / scale))


def _buildings(skyline: str, windows: str, look: Look) -> str:
    walls = path(skyline, PAPER, PAPER, 5) + path(skyline, look.color)
    return walls + path(windows, "none", PAPER, 3)


def at_level(grid: Grid, look: Look, level: int) -> Look:
    """Higher ground is darker and richer in a few steps, but a hill of ice is not brown."""
    (low, high), steps = grid.levels, _RELIEF["tints"]
    tint = (level - low) * steps // max(high - low, 3) / steps
    channels = bytes.fromhex(look.color[1:])
    deeper = (max(0, int(c - tint * (20 + 0.8 * min(255 - c, 55)))) for c in channels)
    return look._replace(color=f"#{bytes(deeper).hex()}")


def _slopes(grid: Grid, scale: float) -> Iterator[str]:
    """Each step has a slope inside the lower hex, lit from the top left, and a contour."""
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


def _levels(grid: Grid) -> str:
    """Each hex's level, unless it is 0, at the hex's foot."""
    raised = [(hex, level) for hex in grid.hexes if (level := grid.map.level(hex))]
    strokes = "".join(
        grid.stamped(f"m{left:g} 12.5{figure}", [hex], _FIGURE_SIZE)
        for hex, level in (raised if len(raised) <= MOST_FIGURES else ())
        for left, figure in figures(f"^{level}" if level > 0 else str(level))
    )
    both = path(strokes, "none", "#ffffffb0", 3) + path(strokes, "none", COLORS["contour"], 1.1)
    return placed(both, 0, 0, _FIGURE_SIZE)


def _stroked(course: str, look: Look, bold: float = 1) -> str:
    """A line in its look's style."""
    parts = []
    for layer in SHAPES["lines"][look.edge]:
        own = layer["stroke"] == "own"
        color = look.color if own else COLORS.get(layer["stroke"], layer["stroke"])
        dashes = layer.get("dashes") or (look.pattern if own and look.form == "line" else "")
        cap = "butt" if dashes or look is _BRIDGE else None
        more = {"stroke_dasharray": dashes or None, "stroke_linecap": cap}
        parts.append(path(course, "none", color, layer["width"] * bold, **more))
    return "".join(parts)


def _edges(grid: Grid, looks: Mapping[str, Look], scale: float, bold: float) -> Iterator[str]:
    """A road joins its two hexes, over whatever lies along their side."""
    by_look: dict[Look, list[Between]] = defaultdict(list)
    for side, keys in grid.map.edges.items():
        shown = [looks[key] for key in keys]
        is_bridged = {look.edge for look in shown} >= {"road", "river"}
        for look in dict.fromkeys(shown + [_BRIDGE] * is_bridged):
            by_look[look].append(side)
    for look in sorted(by_look, key=lambda look: [*SHAPES["lines"]].index(look.edge)):
        sides = by_look[look]
        if look.edge == "road":
            outline = _course(grid, _joined(sides))
        else:
            outline = "".join(_side(grid, side, look.edge) for side in sides)
        if len(grid.map.edges) <= MOST_EDGES:
            yield _stroked(outline, look, bold)
        elif look is not _BRIDGE:
            color = look.color if look.edge in ("river", "band") else COLORS["contour"]
            yield path(outline, "none", color, HAIRLINE / scale)


def _side(grid: Grid, side: Between, style: str) -> str:
    (x0, y0), (x1, y1) = map(grid.center, sorted(side, key=grid.map.level, reverse=True))
    return _along((x0 + x1) / 2, (y0 + y1) / 2, x1 - x0, y1 - y0, style)


def _along(x: float, y: float, dx: float, dy: float, style: str) -> str:
    """The hexside whose middle is at x,y. `dx` and `dy` lead from the higher hex to the lower."""

    def point(aside: float, out: float) -> str:
        return f"{x + (out * dx - aside * dy) / 52:.0f} {y + (out * dy + aside * dx) / 52:.0f}"

    strokes = SHAPES["hexsides"].get(style, SHAPES["hexsides"]["band"])
    return "".join(f"M{point(*start)} {point(*end)}" for start, end in strokes)


def _joined(sides: Sequence[Between]) -> _Links:
    links: _Links = defaultdict(list)
    for one, other in sides:
        links[one].append(other)
        links[other].append(one)
    return links


def _course(grid: Grid, links: _Links) -> str:
    """Curves from hexside to hexside, through the hexes that hold a line."""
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
            parts += [f"M{x} {y}L{side}" for side in sides] or [f"M{x} {y}" + _GROUND["lone_line"]]
    return "".join(parts)


def _linked(grid: Grid, hexes: Sequence[Hex]) -> _Links:
    """Link neighbors, unless three links or fewer join them: forks would show small loops."""
    links: _Links = {hex: [] for hex in sorted(hexes)}
    for hex, joined in links.items():
        for other in sorted(grid.layout.neighbors(hex)):
            if other < hex or other not in links:
                continue
            near = {*joined, *(far for next_hex in joined for far in links[next_hex])}
            if near.isdisjoint(links[other]):
                joined.append(other)
                links[other].append(hex)
    return links
