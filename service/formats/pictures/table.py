"""A battle's table, drawn so that players can set it out with a tape measure."""

from collections.abc import Iterator
from math import atan2, degrees

from service.formats.pictures import svg
from service.formats.pictures.board.looks import LOOKS
from service.formats.pictures.page import EM, Entry, footnotes, legend, page
from service.formats.pictures.svg import INK, WHITE, element, haloed, path, placed, rect, text_width
from service.json_values import Json

_WIDTH, _LEFT, _TOP = 1200, 36, 34  # the rulers take the left and the top
_WIDEST, _DEEPEST = 1116, 1100  # pixels of table
_RULED_EVERY = 6  # inches
_NOTE = (
    "Inches: x runs from the left edge and y from the top. An oval touches its four limits."
    " 12 o'clock is toward the top."
)
_ZONE, _ZONE_EDGE = "#e3e7f1", "#3b4f8f"
_SWATCH = -25, -22, 50, 44

Frame = tuple[int, int, int, int]  # left, top, width and depth


def table_svg(view: Json, width: int | None = None) -> str:
    """From a battle's view: the table to scale, and under it where each thing goes."""
    setup, planet, size = view["setup"], view["planet"], view["setup"]["table_size"]
    title = f"{planet['name']}: {planet['type'].replace('-', ' ')}"
    title += f", turn {view['turn']}" if view["turn"] else ""
    facts = [f"{size['width']} x {size['depth']} inches", f"{setup['coverage_percent']:g}% scenery"]
    facts += ["colonized"] * planet["colonized"] + [trait["name"] for trait in planet["traits"]]
    inch = min(_WIDEST // size["width"], _DEEPEST // size["depth"])
    # A band, such as a river, winds along its outline. A block is a rectangle or an oval.
    bands = [piece for piece in setup["terrain"] if piece["outline"]]
    blocks = [piece for piece in setup["terrain"] if not piece["outline"]]
    table = [*_table(setup, bands, blocks, inch)]
    entries = [*map(_entry, blocks)]
    for sign, tag, name, spot in _markers(view):
        above = (size["depth"] - spot["y"]) * inch < 30
        label = haloed(0, -15 if above else 24, tag, 13, bold=True)
        table.append(placed([svg.symbol(sign), label], spot["x"] * inch, spot["y"] * inch))
        where = f"x {spot['x']:g}, y {spot['y']:g}"
        entries.append(Entry([placed(svg.symbol(sign), 0, 0, 2)], f"{tag} {name}", where))
    if deep := size["deployment_depth"]:
        entries.append(Entry([_zone(_SWATCH, _ZONE)], "deployment", f"{deep} inches deep"))
    left, room = _LEFT + (_WIDEST - size["width"] * inch) // 2, _WIDTH - 2 * EM
    parts = [
        (placed(table, left, _TOP), _TOP + size["depth"] * inch + EM),
        legend(entries, room, 16, widest=room // 4),
        legend([*map(_entry, bands)], room, 16, widest=room),
        footnotes([_NOTE], room, 15),
    ]
    return page(title, " · ".join(facts), parts, _WIDTH, width)


def _table(setup: Json, bands: list[Json], blocks: list[Json], inch: int) -> Iterator[str]:
    size, zones = setup["table_size"], [_frame(zone, inch) for zone in setup["deployment_zones"]]
    width, depth = size["width"] * inch, size["depth"] * inch
    for name, look in LOOKS["table"].items():
        strokes = path(look["pattern"], "none", INK, 1.1, opacity=0.4)
        yield svg.pattern(name, rect(0, 0, 16, 16, look["color"]) + strokes, 16)
    yield rect(0, 0, width, depth, WHITE)
    yield from (rect(*zone, _ZONE) for zone in zones)
    for step, color in (1, "#d9dbe0"), (_RULED_EVERY, "#9fa4b0"):
        lines = [f"M{x} 0v{depth}" for x in range(0, width, step * inch)]
        lines += [f"M0 {y}h{width}" for y in range(0, depth, step * inch)]
        yield path("".join(lines), stroke=color, shape_rendering="crispEdges")
    for band in bands:
        corners = "L".join(f"{at['x'] * inch} {at['y'] * inch}" for at in band["outline"])
        yield path(f"M{corners}z", f"url(#{band['look']})", INK, 1.5)
    yield from (_shape(block, _frame(block, inch)) for block in blocks)
    yield from (_zone(zone, "none") for zone in zones)
    yield rect(0, 0, width, depth, "none", stroke=INK, stroke_width=2.5)
    across = {x: x * inch for x in range(0, size["width"] + 1, _RULED_EVERY)}
    down = {y: y * inch for y in range(0, size["depth"] + 1, _RULED_EVERY)}
    yield from svg.rulers(across, down, 15)
    yield from (_band_label(band, inch) for band in bands)
    yield from (_block_label(block, inch) for block in blocks)


def _frame(area: Json, inch: int) -> Frame:
    return area["left"] * inch, area["top"] * inch, area["width"] * inch, area["depth"] * inch


def _zone(frame: Frame, fill: str) -> str:
    return rect(*frame, fill, stroke=_ZONE_EDGE, stroke_width=2.5, stroke_dasharray="9 8")


def _shape(piece: Json, frame: Frame) -> str:
    """A rectangle whose corners are rounded by half its sides is an oval."""
    rx, ry = (side / 2 if piece["shape"] == "oval" else 0 for side in frame[2:])
    return rect(*frame, f"url(#{piece['look']})", rx=rx, ry=ry, stroke=INK, stroke_width=1.5)


def _band_label(piece: Json, inch: int) -> str:
    """It is turned to follow a stretch near the band's middle."""
    outline = piece["outline"]
    n = (len(outline) // 2 - 1) // 2
    start, end, opposite = outline[n], outline[n + 1], outline[-n - 2]
    angle = degrees(atan2(end["y"] - start["y"], end["x"] - start["x"]))
    label = _along(piece, inch, angle - 180 if angle > 45 else angle)
    return placed(label, *((start[axis] + opposite[axis]) * inch / 2 for axis in "xy"))


def _block_label(piece: Json, inch: int) -> str:
    """A block's name goes under its number if it fits there."""
    (x, y, width, depth), name = _frame(piece, inch), piece["name"]
    words = name.split(" ", 1) if text_width(name, 13) > width - 4 else [name]
    if max(text_width(word, 13) for word in words) <= width and depth >= 20 + 14 * len(words):
        top = 6 - 7 * len(words)
        label = haloed(0, top, str(piece["id"]), 16, bold=True)
        label += "".join(haloed(0, top + 14 * n, word, 13) for n, word in enumerate(words, 1))
    else:
        label = _along(piece, inch, -90 if depth > width else 0)
    return placed(label, x + width / 2, y + depth / 2)


def _along(piece: Json, inch: int, angle: float) -> str:
    """A piece's number and name along its length, or only its number if it is too short."""
    words = f"{piece['id']} {piece['name']}"
    if text_width(words, 13) > max(piece["width"], piece["depth"]) * inch:
        return haloed(0, 5, str(piece["id"]), 14, bold=True)
    return element("g", haloed(0, 4.5, words, 13), transform=f"rotate({angle:.1f})")


def _markers(view: Json) -> Iterator[tuple[str, str, str, Json]]:
    """The symbol, tag, name and place of each geyser, predator and meteor."""
    for geyser in view["setup"]["geysers"]:
        yield "table-geyser", geyser["id"], "geyser", geyser
    for predator in view["predators"]:
        if predator["x"] is not None:
            yield "predator", "P" + predator["id"].removeprefix("predator-"), "predator", predator
    for n, impact in enumerate(view["impacts"], 1):
        yield "meteor", f"M{n}", "meteor, this turn", impact


def _entry(piece: Json) -> Entry:
    if outline := piece["outline"]:
        across, down = (outline[-1][axis] - outline[0][axis] for axis in "xy")
        bends = " ".join(f"({bend['x']}, {bend['y']})" for bend in outline[: len(outline) // 2])
        where = f"{across + down} wide, with its {'left' if across else 'top'} side through {bends}"
    else:
        left, top, width, depth = _frame(piece, 1)
        where = f"{width}x{depth}: x {left}-{left + width}, y {top}-{top + depth}"
    sign = _shape(piece, _SWATCH) + haloed(0, 9, str(piece["id"]), 26, bold=True)
    return Entry([sign], piece["name"], where)
