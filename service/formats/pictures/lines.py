"""Roads, rivers, walls and cliffs: through hexes, and on the sides between them."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

from service.formats.pictures.frame import Grid
from service.formats.pictures.looks import Look
from service.formats.pictures.shapes import COLORS, SHAPES
from service.formats.pictures.svg import HAIRLINE, path
from service.rules.hexes import Hex
from service.rules.terrain import Between

MOST_EDGES = 4000  # past this many, each is a plain stroke, to bound the drawing time
Links = dict[Hex, list[Hex]]
_STYLES = list(SHAPES["lines"])
_LONE = SHAPES["ground"]["lone_line"]
_BRIDGE = Look("line", "", edge="bridge")


def stroked(course: str, look: Look, bold: float = 1) -> str:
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


def edges(grid: Grid, looks: Mapping[str, Look], scale: float, bold: float) -> Iterator[str]:
    """A road joins its two hexes, over whatever lies along their side."""
    by_look: dict[Look, list[Between]] = defaultdict(list)
    for side, keys in grid.map.edges.items():
        styles = {looks[key].edge for key in keys}
        for look in dict.fromkeys(looks[key] for key in keys):
            by_look[look].append(side)
        if styles >= {"road", "river"}:
            by_look[_BRIDGE].append(side)
    for look in sorted(by_look, key=lambda look: _STYLES.index(look.edge)):
        sides = by_look[look]
        if look.edge == "road":
            outline = course(grid, _joined(sides))
        else:
            outline = "".join(_side(grid, side, look.edge) for side in sides)
        if len(grid.map.edges) <= MOST_EDGES:
            yield stroked(outline, look, bold)
        elif look is not _BRIDGE:
            color = look.color if look.edge in ("river", "band") else COLORS["contour"]
            yield path(outline, "none", color, HAIRLINE / scale)


def _side(grid: Grid, side: Between, style: str) -> str:
    (x0, y0), (x1, y1) = map(grid.center, sorted(side, key=grid.map.level, reverse=True))
    return along((x0 + x1) / 2, (y0 + y1) / 2, x1 - x0, y1 - y0, style)


def along(x: float, y: float, dx: float, dy: float, style: str) -> str:
    """The hexside whose middle is at x,y. `dx` and `dy` lead from the higher hex to the lower."""

    def point(aside: float, out: float) -> str:
        return f"{x + (out * dx - aside * dy) / 52:.0f} {y + (out * dy + aside * dx) / 52:.0f}"

    strokes = SHAPES["hexsides"].get(style, SHAPES["hexsides"]["band"])
    return "".join(f"M{point(*start)} {point(*end)}" for start, end in strokes)


def _joined(sides: Sequence[Between]) -> Links:
    links: Links = defaultdict(list)
    for one, other in sides:
        links[one].append(other)
        links[other].append(one)
    return links


def course(grid: Grid, links: Links) -> str:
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
            parts += [f"M{x} {y}L{side}" for side in sides] or [f"M{x} {y}{_LONE}"]
    return "".join(parts)


def linked(grid: Grid, hexes: Sequence[Hex]) -> Links:
    """Link neighbors, unless three links or fewer join them: forks would show small loops."""
    links: Links = {hex: [] for hex in sorted(hexes)}
    for hex, joined in links.items():
        for other in sorted(grid.layout.neighbors(hex)):
            if other < hex or other not in links:
                continue
            near = {*joined, *(far for next_hex in joined for far in links[next_hex])}
            if near.isdisjoint(links[other]):
                joined.append(other)
                links[other].append(hex)
    return links
