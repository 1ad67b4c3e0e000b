"""A battle's table, drawn so that players can set it out with a tape measure."""

from collections.abc import Iterator
from math import atan2, ceil, degrees

from service.formats.pictures.looks import LOOKS
from service.formats.pictures.svg import (
    FAINT_INK,
    INK,
    WHITE,
    element,
    heading,
    line_of,
    path,
    placed,
    scaled_document,
    symbol,
    text,
    text_width,
)
from service.json_values import Json

_WIDTH, _LEFT, _RIGHT, _TOP = 1200, 56, 28, 112
_DEEPEST = 1100  # pixels of table
_COLUMNS, _ROW = 3, 27
_RULED_EVERY = 6  # inches
_COLUMN, _GUTTER = 392, 15
_NOTE = (
    "Inches: x runs from the left edge and y from the top. An oval touches its four limits."
    " 12 o'clock is toward the top."
)
_ZONE, _ZONE_EDGE = "#e3e7f1", "#3b4f8f"


def table_svg(view: Json, width: int | None = None) -> str:
    """From a battle's view: the table to scale, and under it where each thing goes."""
    setup, planet, size = view["setup"], view["planet"], view["setup"]["table_size"]
    room = _WIDTH - _LEFT - _RIGHT
    inch = min(room // size["width"], _DEEPEST // size["depth"])
    markers = list(_markers(view))
    # A band, such as a river, winds along its outline. A block is a rectangle or an oval.
    bands = [piece for piece in setup["terrain"] if piece["outline"]]
    blocks = [piece for piece in setup["terrain"] if not piece["outline"]]
    table = [
        *_surface(setup, inch),
        *(_band(piece, inch) for piece in bands),
        *(_shape(piece, *_frame(piece, inch)) for piece in blocks),
        *_rulers(size, inch),
        *(_band_label(piece, inch) for piece in bands),
        *(_block_label(piece, inch) for piece in blocks),
        *(_marker(sign, tag, spot, inch, size) for sign, tag, _, spot in markers),
    ]
    entries = [*map(_block_entry, blocks), *(_marker_entry(*m) for m in markers)]
    key_top, rows = _TOP + size["depth"] * inch + 78, ceil(len(entries) / _COLUMNS)
    title = f"{planet['name']}: {planet['type'].replace('-', ' ')}"
    title += f", turn {view['turn']}" if view["turn"] else ""
    parts = [
        element("defs", "".join(map(_pattern, LOOKS["table"]))),
        heading(_LEFT, 40, title, 26, room),
        line_of(_LEFT, 68, _subtitle(view), 16, room, FAINT_INK),
        placed("".join(table), _LEFT + (room - size["width"] * inch) // 2, _TOP),
        text(_LEFT, key_top - 32, _NOTE, font_size=14, fill=FAINT_INK),
        *(
            placed(entry, 22 + n // rows * _COLUMN, key_top + n % rows * _ROW)
            for n, entry in enumerate(entries)
        ),
        *(placed(_band_entry(band), 22, key_top + n * _ROW) for n, band in enumerate(bands, rows)),
    ]
    height = key_top + (rows + len(bands)) * _ROW
    return scaled_document(_WIDTH, height, parts, title=title, width=width)


def _subtitle(view: Json) -> str:
    setup, planet, size = view["setup"], view["planet"], view["setup"]["table_size"]
    facts = [f"{size['width']} x {size['depth']} inches", f"{setup['coverage_percent']:g}% scenery"]
    facts += ["colonized"] * planet["colonized"] + [trait["name"] for trait in planet["traits"]]
    return " · ".join(facts)


def _pattern(name: str) -> str:
    look = LOOKS["table"][name]
    tile = element("rect", width=16, height=16, fill=look["color"])
    tile += element("g", path(look["pattern"], stroke=INK, width=1.1), opacity=0.4)
    return element("pattern", tile, id=name, width=16, height=16, patternUnits="userSpaceOnUse")


def _frame(area: Json, inch: int) -> tuple[int, int, int, int]:
    return area["left"] * inch, area["top"] * inch, area["width"] * inch, area["depth"] * inch


def _surface(setup: Json, inch: int) -> Iterator[str]:
    size = setup["table_size"]
    width, depth = size["width"] * inch, size["depth"] * inch
    yield element("rect", width=width, height=depth, fill=WHITE)
    for zone in setup["deployment_zones"]:
        x, y, across, down = _frame(zone, inch)
        yield element("rect", x=x, y=y, width=across, height=down, fill=_ZONE)
    for step, color in (1, "#d9dbe0"), (_RULED_EVERY, "#9fa4b0"):
        lines = [f"M{x} 0v{depth}" for x in range(0, width, step * inch)]
        lines += [f"M0 {y}h{width}" for y in range(0, depth, step * inch)]
        yield element("path", d="".join(lines), stroke=color, shape_rendering="crispEdges")


def _rulers(size: Json, inch: int) -> Iterator[str]:
    """The border, its numbers, and the deployment zones' limits, drawn on top of the scenery."""
    width, depth, deep = (size[name] * inch for name in ("width", "depth", "deployment_depth"))
    yield element("rect", width=width, height=depth, fill="none", stroke=INK, stroke_width=2)
    for x in range(0, size["width"] + 1, _RULED_EVERY):
        yield text(x * inch, -9, str(x), font_size=14, text_anchor="middle")
    for y in range(0, size["depth"] + 1, _RULED_EVERY):
        yield text(-8, y * inch + 5, str(y), font_size=14, text_anchor="end")
    if not deep:
        return
    if width >= depth:
        limits = f"M0 {deep}h{width}M0 {depth - deep}h{width}"
        captions = [f"{width + 8} {y})rotate(90" for y in (deep // 2, depth - deep // 2)]
    else:
        limits = f"M{deep} 0v{depth}M{width - deep} 0v{depth}"
        captions = [f"{x} {depth + 17}" for x in (deep // 2, width - deep // 2)]
    yield element("path", d=limits, stroke=_ZONE_EDGE, stroke_width=2.5, stroke_dasharray="9 8")
    words = f"{'deployment, ' * (deep > 130)}{size['deployment_depth']} in"
    for place in captions:
        style = {"text_anchor": "middle", "fill": _ZONE_EDGE, "transform": f"translate({place})"}
        yield text(0, 0, words, font_size=13, **style)


def _shape(piece: Json, x: float, y: float, width: float, depth: float) -> str:
    """A rectangle whose corners are rounded by half its sides is an oval."""
    oval = piece["shape"] == "oval"
    return element(
        "rect",
        x=x,
        y=y,
        width=width,
        height=depth,
        rx=width / 2 if oval else None,
        ry=depth / 2 if oval else None,
        fill=f"url(#{piece['look']})",
        stroke=INK,
        stroke_width=1.5,
    )


def _band(piece: Json, inch: int) -> str:
    corners = "L".join(f"{corner['x'] * inch} {corner['y'] * inch}" for corner in piece["outline"])
    return path(f"M{corners}z", f"url(#{piece['look']})", INK, 1.5)


def _band_label(piece: Json, inch: int) -> str:
    """A band's number and name, turned to follow a stretch near its middle."""
    outline = piece["outline"]
    n = (len(outline) // 2 - 1) // 2
    start, end, opposite = outline[n], outline[n + 1], outline[-n - 2]
    angle = degrees(atan2(end["y"] - start["y"], end["x"] - start["x"]))
    words = f"{piece['id']} {piece['name']}"
    if text_width(words, 13) > max(piece["width"], piece["depth"]) * inch:
        words = str(piece["id"])
    upright = angle - 180 if angle > 45 else angle
    label = element("g", _haloed(4.5, words, 13), transform=f"rotate({upright:.1f})")
    return placed(label, *((start[axis] + opposite[axis]) * inch / 2 for axis in "xy"))


def _haloed(y: float, words: str, size: int, weight: str | None = None) -> str:
    style = {"text_anchor": "middle", "font_weight": weight, "paint_order": "stroke"}
    return text(0, y, words, font_size=size, stroke=WHITE, stroke_width=3.5, **style)


def _block_label(piece: Json, inch: int) -> str:
    """A block's number, and its name if that fits under the number or along the block."""
    x, y, width, depth = _frame(piece, inch)
    number, name = str(piece["id"]), piece["name"]
    words = name.split(" ", 1) if text_width(name, 13) > width - 4 else [name]
    if max(text_width(word, 13) for word in words) <= width and depth >= 20 + 14 * len(words):
        top = 6 - 7 * len(words)
        label = _haloed(top, number, 16, "bold")
        label += "".join(_haloed(top + 14 * n, word, 13) for n, word in enumerate(words, 1))
    elif text_width(f"{number} {name}", 13) <= max(width, depth):
        turned = "rotate(-90)" if depth > width else None
        label = element("g", _haloed(4.5, f"{number} {name}", 13), transform=turned)
    else:
        label = _haloed(5, number, 14, "bold")
    return placed(label, x + width / 2, y + depth / 2)


def _markers(view: Json) -> Iterator[tuple[str, str, str, Json]]:
    """The symbol, tag, name and place of each geyser, predator and meteor."""
    for geyser in view["setup"]["geysers"]:
        yield symbol("table-geyser"), geyser["id"], "geyser", geyser
    for predator in view["predators"]:
        if predator["x"] is not None:
            tag = "P" + predator["id"].removeprefix("predator-")
            yield symbol("predator"), tag, "predator", predator
    for n, impact in enumerate(view["impacts"], 1):
        yield symbol("meteor"), f"M{n}", "meteor, this turn", impact


def _marker(sign: str, tag: str, spot: Json, inch: int, size: Json) -> str:
    above = (size["depth"] - spot["y"]) * inch < 30
    label = _haloed(-15 if above else 24, tag, 13, "bold")
    return placed(sign + label, spot["x"] * inch, spot["y"] * inch)


def _entry(sign: str, tag: str, name: str, where: str, columns: int = 1) -> str:
    width = columns * _COLUMN - _GUTTER
    room = width - 77 - text_width(where, 13)
    return (
        element("rect", x=-3, y=-17, width=width, height=_ROW - 3, rx=4, fill="#eeebe3")
        + sign
        + text(58, 0, tag, font_size=14, font_weight="bold", text_anchor="end")
        + line_of(65, 0, name, 14, room)
        + text(width - 9, 0, where, font_size=13, text_anchor="end")
    )


def _block_entry(piece: Json) -> str:
    left, top, width, depth = _frame(piece, 1)
    where = f"{width}x{depth}: x {left}-{left + width}, y {top}-{top + depth}"
    return _entry(_shape(piece, 0, -15, 26, 20), str(piece["id"]), piece["name"], where)


def _band_entry(piece: Json) -> str:
    outline = piece["outline"]
    across, down = (outline[-1][axis] - outline[0][axis] for axis in "xy")
    bends = " ".join(f"({bend['x']}, {bend['y']})" for bend in outline[: len(outline) // 2])
    where = f"{across + down} wide, with its {'left' if across else 'top'} side through {bends}"
    return _entry(_shape(piece, 0, -15, 26, 20), str(piece["id"]), piece["name"], where, _COLUMNS)


def _marker_entry(sign: str, tag: str, name: str, spot: Json) -> str:
    return _entry(placed(sign, 13, -5), tag, name, f"x {spot['x']:g}, y {spot['y']:g}")
