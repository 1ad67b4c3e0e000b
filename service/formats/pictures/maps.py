"""The one picture of a hex map, for maps, sight checks and games alike."""

from collections.abc import Collection, Iterator, Sequence

from service.formats.pictures import counters as units
from service.formats.pictures import ground, legend, sight
from service.formats.pictures import marks as places
from service.formats.pictures.counters import Counter
from service.formats.pictures.frame import Grid, natural_width
from service.formats.pictures.labels import labels, rulers
from service.formats.pictures.legend import Entry
from service.formats.pictures.looks import BARE, chart_looks, looks
from service.formats.pictures.marks import Mark, MarkKind
from service.formats.pictures.page import page
from service.formats.pictures.shapes import COLORS
from service.formats.pictures.svg import HAIRLINE, MAX_SIDE, path, placed, symbol, text_width
from service.rules.hexes import Hex
from service.rules.sight.detection import Detection
from service.rules.terrain import Board, HexMap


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
    width = natural_width(grid) if width is None else width
    key_looks = chart_looks(chart) if chart else looks(sorted(grid.keys))
    meanings = legend.terrain_entries(grid.keys, key_looks, chart)
    signs = [Entry([sign], name) for sign, name in _signs(shading, line, counters, marks, sides)]
    # Words grow with the picture, so that they can still be read in a chat's preview of it,
    # but a long legend must leave room for the map.
    em = max(11, min(width / 58, 0.6 * MAX_SIDE / (12 + 1.3 * len(meanings + signs))))
    room = width - 2 * em
    title = title or (f"{map.name} · {chart.name}" if chart else map.name)
    caption = caption or (sight.verdict(line) if line else "")
    feet = [
        legend.table(meanings, room, em),
        legend.table(signs, room, em),
        legend.footnotes(notes, room, 0.85 * em),
        legend.footnotes(units.notes(counters), room, 0.85 * em),
    ]
    # The title, the caption, the ruler and the margins take the rest.
    spare = MAX_SIDE - sum(height for _, height in feet) - 7 * em
    gutter = max(text_width(str(end.row), 0.8 * em) for end in (map.origin, map.last)) + 0.4 * em
    tallest = min(spare, max(1.1 * width, 0.75 * grid.height))
    scale = grid.snapped(min((room - gutter) / grid.width, tallest / grid.height, em / 7))
    left = round(gutter + (room - gutter - scale * grid.width) / 2)
    size = max(1, 0.028 * em / scale)  # on a large map, pieces are larger than hexes

    terrain = [*ground.ground(grid, key_looks, scale)]
    if shading is not None:
        terrain.append(sight.shade(grid, shading, scale))
    terrain.append(path(grid.area(grid.hexes), "none", COLORS["border"], HAIRLINE / scale))
    pieces = [places.marks(grid, marks, size), units.counters(grid, counters, size)]
    if line is not None:
        occupied = {counter.hex for counter in counters}
        firer = places.marks(grid, [Mark(MarkKind.VIEWER, {line.firer} - occupied)], size)
        totals = sight.totals(grid, line, size, occupied)
        pieces = [sight.sight_line(grid, line, size), firer, *pieces, totals]
    layers = [
        rulers(grid, scale, 0.8 * em),
        placed(terrain, 0, 0, scale),
        labels(grid, scale, shading),
        placed(pieces, 0, 0, scale),
    ]
    drawn = placed(layers, left, round(1.5 * em)), scale * grid.height + 2.2 * em
    return page(title, caption, [drawn, *feet], width, width, em)


def _signs(
    shading: Collection[Hex] | None,
    line: Detection | None,
    counters: Sequence[Counter],
    marks: Sequence[Mark],
    sides: Sequence[str],
) -> Iterator[tuple[str, str]]:
    """The sign and the name of whatever is drawn over the terrain."""
    for index, name in enumerate(sides):
        yield units.counter(index), name
    if any(counter.disrupted for counter in counters):
        yield placed(symbol("disrupted"), 0, 0, 1.5), "disrupted"
    if any(counter.troubles for counter in counters):
        yield placed(symbol("malfunction"), 0, 0, 1.5), "malfunction"
    if ghosts := [counter for counter in counters if counter.ghost]:
        yield units.counter(ghosts[0].side, ghost=True), "last seen"
    for kind in dict.fromkeys(mark.kind for mark in marks if mark.hexes):
        yield placed(places.sign(kind), 0, 0, 0.8), kind
    for index, name in enumerate(sides):
        if any(mark.kind == MarkKind.OBJECTIVE and mark.side == index for mark in marks):
            yield placed(places.sign(MarkKind.OBJECTIVE, index), 0, 0, 0.7), f"held by {name}"
    if any(mark.points is not None for mark in marks):
        yield placed(places.points_badge("n"), 0, 0, 1.5), "points"
    if shading is not None:
        yield ground.swatch(BARE) + path(ground.SWATCH, COLORS["shade"]), "not seen"
    if line is not None:
        yield placed(sight.total("n"), 0, 0, 1.2), "running total"
    if line is not None and not line.detected:
        yield sight.total("n", stops=True), "blocked here"
