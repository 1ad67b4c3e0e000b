"""The one picture of a hex map, for maps, sight checks and games alike."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from itertools import zip_longest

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
from service.formats.pictures.shapes import COLORS, SHAPES
from service.formats.pictures.side_view import side_view
from service.formats.pictures.svg import (
    HAIRLINE,
    INK,
    MAX_SIDE,
    centered,
    covered,
    path,
    placed,
    symbol,
    text_width,
)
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
    teams: Sequence[int | None] = (),
    weather: Sequence[str] = (),
    notes: Sequence[str] = (),
    width: int | None = None,
) -> str:
    """Draw a board, or a map with no chart, whose legend then only names its terrain keys.

    `shading` holds the hexes that are seen; the rest are hatched. `sides` names the counters'
    sides for the legend, and `teams` gives each one's team, as a counter has it.
    `caption` defaults to the line's verdict. The picture is `width` pixels
    wide, from MIN_WIDTH to MAX_SIDE, and the map shrinks so that it is at most MAX_SIDE high.
    """
    map, chart = (board.map, board.chart) if isinstance(board, Board) else (board, None)
    grid = Grid(map)
    width = natural_width(grid) if width is None else width
    key_looks = chart_looks(chart) if chart else looks(sorted(grid.keys | grid.edge_keys))
    if not units.has_room_for_values(0.9 * width / grid.width):
        counters = [replace(counter, values="") for counter in counters]
    meanings = legend.terrain_entries(grid, key_looks, chart)
    meanings += legend.height_entries(grid, key_looks, chart)
    named = [
        *_pieces(counters, sides, teams),
        *_places(marks, sides),
        *_sight(shading, line),
        *((_sample(sky), name) for sky, name in zip(_skies(weather), weather, strict=True)),
    ]
    signs = [Entry([sign], name) for sign, name in named]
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
    if line and line.line and isinstance(board, Board) and (board.uneven or max(line.eyes) > 1):
        feet.insert(0, side_view(board, line, key_looks, room, min(em, MAX_SIDE / 80)))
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
    whole = grid.area(grid.hexes)
    terrain += [covered(whole, sky, max(1, 0.6 / scale)) for sky in dict.fromkeys(_skies(weather))]
    terrain.append(path(whole, "none", COLORS["border"], HAIRLINE / scale))
    occupied = {counter.hex for counter in counters}
    pieces = [
        places.marks(grid, marks, size, occupied),
        units.counters(grid, counters, set(places.objectives(marks)), size, scale),
        places.stars_aside(grid, marks, size, occupied),
    ]
    if line is not None:
        firer = places.marks(grid, [Mark(MarkKind.VIEWER, {line.firer} - occupied)], size)
        totals = sight.totals(grid, line, size, occupied)
        pieces = [sight.sight_line(grid, line, size), firer, *pieces, totals]
    layers = [
        rulers(grid, scale, 0.8 * em),
        placed(terrain, 0, 0, scale),
        labels(grid, scale),
        placed(pieces, 0, 0, scale),
    ]
    drawn = placed(layers, left, round(1.5 * em)), scale * grid.height + 2.2 * em
    return page(title, caption, [drawn, *feet], width, width, em)


def _skies(weather: Sequence[str]) -> list[str]:
    return [SHAPES["weather"].get(name.lower(), "storm") for name in weather]


def _sample(sky: str) -> str:
    return ground.swatch(BARE) + covered(ground.SWATCH, sky, 0.42)


def _pieces(
    counters: Sequence[Counter], sides: Sequence[str], teams: Sequence[int | None]
) -> Iterator[tuple[str, str]]:
    """The sign and the name of each side, and of what its counters show."""
    for index, (name, team) in enumerate(zip_longest(sides, teams)):
        yield units.counter(index) + ("" if team is None else units.plate("", team)), name
    for badge in dict.fromkeys(badge for counter in counters for badge in counter.badges):
        yield placed(symbol(badge), 0, 0, 2.4), badge
    if values := next((counter.values for counter in counters if counter.values), ""):
        yield centered(values, 19, INK, 58), "attack-defense-move"
    if any(counter.steps for counter in counters):
        yield placed(units.pips(3), 0, 56, 2.6), "steps left"
    if ghosts := [counter for counter in counters if counter.ghost]:
        yield units.counter(ghosts[0].side, ghost=True), "last seen"


def _places(marks: Sequence[Mark], sides: Sequence[str]) -> Iterator[tuple[str, str]]:
    for kind in dict.fromkeys(mark.kind for mark in marks if mark.hexes):
        yield placed(places.sign(kind), 0, 0, 0.8), kind
    for index, name in enumerate(sides):
        if any(mark.kind == MarkKind.OBJECTIVE and mark.side == index for mark in marks):
            yield placed(places.sign(MarkKind.OBJECTIVE, index), 0, 0, 0.8), f"held by {name}"
    if any(mark.points is not None for mark in marks):
        yield placed(places.points_badge("n"), 0, 0, 2), "points"


def _sight(shading: Collection[Hex] | None, line: Detection | None) -> Iterator[tuple[str, str]]:
    if shading is not None:
        fog = sight.fog(ground.SWATCH, "M0 0" + SHAPES["hatch"]["pointy"]["fine"], 2)
        yield ground.swatch(BARE) + fog, "not seen"
    if line is None:
        return
    yield placed(sight.total("n"), 0, 0, 1.2), "running total"
    if any(step.blocks and step.hex == line.blocked_at for step in line.line):
        yield symbol("blocked") + symbol("hill"), "blocked by the ground"
    elif not line.detected:
        yield sight.total("n", stops=True), "blocked here"
