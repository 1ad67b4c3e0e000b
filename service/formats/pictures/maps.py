"""The one picture of a hex map, for maps, sight checks and games alike."""

from collections.abc import Collection, Sequence
from math import ceil

from service.formats.pictures import counters as units
from service.formats.pictures import ground, legend, sight, svg
from service.formats.pictures import marks as places
from service.formats.pictures.counters import Counter
from service.formats.pictures.frame import MIN_WIDTH, Grid, natural_width
from service.formats.pictures.labels import labels, rulers
from service.formats.pictures.legend import Entry
from service.formats.pictures.looks import BARE, chart_looks, looks
from service.formats.pictures.marks import Mark, MarkKind
from service.formats.pictures.shapes import COLORS
from service.formats.pictures.svg import MAX_SIDE, document, path, placed, symbol, text_width
from service.rules.hexes import Hex
from service.rules.sight.detection import Detection
from service.rules.terrain import Board, HexMap

_MARK_NAMES = {
    MarkKind.OBJECTIVE: "objective",
    MarkKind.DEPLOYMENT: "deployment area",
    MarkKind.GEYSER: "geyser",
    MarkKind.BLAST: "blast this turn",
}


def map_svg(
    board: Board | HexMap,
    *,
    title: str | None = None,
    caption: str | None = None,
    shading: Collection[Hex] | None = None,
    line: Detection | None = None,
    counters: Sequence[Counter] = (),
    marks: Sequence[Mark] = (),
    sides: Sequence[str] = (),
    notes: Sequence[str] = (),
    width: int | None = None,
) -> str:
    """Draw a board, or a map with no chart, whose legend then only names its terrain keys.

    `shading` holds the hexes that are seen; the rest are darkened. `sides` names the counters'
    sides for the legend. `caption` defaults to the line's verdict. The picture is `width` pixels
    wide, from MIN_WIDTH to MAX_SIDE, and the map shrinks so that it is at most MAX_SIDE high.
    """
    map, chart = (board.map, board.chart) if isinstance(board, Board) else (board, None)
    grid = Grid(map)
    shading = None if shading is None else frozenset(shading)
    width = natural_width(grid) if width is None else width
    if not MIN_WIDTH <= width <= MAX_SIDE:
        raise ValueError(f"A picture is {MIN_WIDTH} to {MAX_SIDE} pixels wide, not {width}.")
    used = {key for keys in map.palette for key in keys}
    key_looks = chart_looks(chart) if chart else looks(sorted(used))
    meanings = legend.terrain_entries(used, key_looks, chart)
    signs = _signs(shading, line, counters, marks, sides)
    # Words grow with the picture, so that they can still be read in a chat's preview of it,
    # but a long legend must leave room for the map.
    em = max(11, min(width / 58, 0.6 * MAX_SIDE / (12 + 1.3 * len(meanings + signs))))
    room = width - 2 * em
    title = title or (f"{map.name} · {chart.name}" if chart else map.name)
    caption = caption or (sight.verdict(line) if line else None)
    head, head_height = _heading(title, caption, room, em)
    feet = [
        legend.table(meanings, room, em),
        legend.table(signs, room, em),
        legend.footnotes(notes, room, 0.85 * em),
        legend.footnotes(units.notes(counters), room, 0.85 * em),
    ]
    foot_height = sum(height for _, height in feet) + 1.4 * em

    gutter = max(text_width(str(end.row), 0.8 * em) for end in (map.origin, map.last)) + 0.4 * em
    top = round(head_height + 1.5 * em)
    tallest = min(MAX_SIDE - 1 - top - foot_height, max(1.1 * width, 0.75 * grid.height))
    scale = grid.snapped(min((room - gutter) / grid.width, tallest / grid.height, em / 7))
    left = round(em + gutter + (room - gutter - scale * grid.width) / 2)
    size = max(1, 0.028 * em / scale)  # on a large map, pieces are larger than hexes

    terrain = ground.ground(grid, key_looks, scale)
    if shading is not None:
        terrain += sight.shade(grid, shading, scale)
    layers = [
        rulers(grid, scale, 0.8 * em),
        placed(terrain + ground.border(grid, scale), 0, 0, scale),
        labels(grid, scale, shading),
        placed(_pieces(grid, line, counters, marks, size), 0, 0, scale),
    ]
    parts = [placed(head, em, 0), placed("".join(layers), left, top)]
    y = top + scale * grid.height + 0.7 * em
    for foot, height in feet:
        parts.append(placed(foot, em, y))
        y += height
    return document(width, ceil(y + 0.7 * em), parts, title=title)


def _heading(title: str, caption: str | None, room: float, em: float) -> tuple[str, float]:
    head = svg.heading(0, 1.9 * em, title, 1.3 * em, room)
    if not caption:
        return head, 2.4 * em
    size = max(0.8 * em, min(1.05 * em, 0.99 * room / text_width(caption, 1)))
    return head + svg.line_of(0, 3.4 * em, caption, size, room), 3.9 * em


def _pieces(
    grid: Grid,
    line: Detection | None,
    counters: Sequence[Counter],
    marks: Sequence[Mark],
    size: float,
) -> str:
    standing = units.counters(grid, counters, size)
    if line is None:
        return places.marks(grid, marks, size) + standing
    occupied = {counter.hex for counter in counters}
    firer = Mark(MarkKind.VIEWER, {line.firer} - occupied)
    return (
        sight.sight_line(grid, line, size)
        + places.marks(grid, [*marks, firer], size)
        + standing
        + sight.totals(grid, line, size, occupied)
    )


def _signs(
    shading: Collection[Hex] | None,
    line: Detection | None,
    counters: Sequence[Counter],
    marks: Sequence[Mark],
    sides: Sequence[str],
) -> list[Entry]:
    """The legend for whatever is drawn over the terrain."""
    entries = [Entry([units.counter(index)], name) for index, name in enumerate(sides)]
    if any(counter.disrupted for counter in counters):
        entries.append(Entry([placed(symbol("disrupted"), 0, 0, 1.5)], "disrupted"))
    if any(counter.troubles for counter in counters):
        entries.append(Entry([placed(symbol("malfunction"), 0, 0, 1.5)], "malfunction"))
    if ghosts := [counter for counter in counters if counter.ghost]:
        entries.append(Entry([units.counter(ghosts[0].side, ghost=True)], "last seen"))
    entries += [
        Entry([placed(places.sign(kind), 0, 0, 0.8)], name)
        for kind, name in _MARK_NAMES.items()
        if any(mark.kind == kind for mark in marks)
    ]
    holders = {mark.side for mark in marks if mark.kind == MarkKind.OBJECTIVE}
    entries += [
        Entry([placed(places.sign(MarkKind.OBJECTIVE, index), 0, 0, 0.7)], f"held by {name}")
        for index, name in enumerate(sides)
        if index in holders
    ]
    if any(mark.points is not None for mark in marks):
        entries.append(Entry([placed(places.points_badge("n"), 0, 0, 1.5)], "points"))
    if shading is not None:
        dark = ground.swatch(BARE) + path(ground.SWATCH, COLORS["shade"])
        entries.append(Entry([dark], "not seen"))
    if line is not None:
        entries.append(Entry([placed(sight.total("n"), 0, 0, 1.2)], "running total"))
    if line is not None and not line.detected:
        entries.append(Entry([sight.total("n", stops=True)], "blocked here"))
    return entries
