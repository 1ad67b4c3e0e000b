"""The one picture of a hex map, for maps, sight checks and games alike, with its legend."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import chain
from math import ceil
from statistics import mode

from service.formats.pictures import svg
from service.formats.pictures.board import pieces, sight
from service.formats.pictures.board.grid import Grid, labels, rulers
from service.formats.pictures.board.ground import SWATCH, at_level, edge_swatch, ground, swatch
from service.formats.pictures.board.looks import BARE, Look, chart_looks, looks
from service.formats.pictures.board.pieces import Counter, Mark, MarkKind
from service.formats.pictures.page import Entry, footnotes, legend, page
from service.formats.pictures.svg import MAX_SIDE, SHAPES, path, placed, symbol
from service.rules.hexes import Hex
from service.rules.sight.detection import Detection
from service.rules.terrain import Board, Chart, Going, HexMap, Terrain

MOST_ENTRIES = 24
_MOST_SWATCHES = 4

Sides = Sequence[tuple[int, str, int | None]]
"""For the legend: each side's place, its name and its team, as its counters have them."""


def map_svg(
    board: Board | HexMap,
    *,
    title: str | None = None,
    caption: str | None = None,
    shading: Collection[Hex] | None = None,
    line: Detection | None = None,
    counters: Sequence[Counter] = (),
    marks: Sequence[Mark] = (),
    sides: Sides = (),
    weather: Sequence[str] = (),
    notes: Sequence[str] = (),
    width: int | None = None,
) -> str:
    """Draw a board, or a map with no chart, whose legend then only names its terrain keys.

    `shading` holds the hexes that are seen; the rest are hatched. `caption` defaults to the line's
    verdict. The picture is `width` pixels wide, and the map shrinks so that it is not too high.
    """
    map, chart = (board.map, board.chart) if isinstance(board, Board) else (board, None)
    grid = Grid(map)
    width = width or _natural_width(grid)
    keys = {*chain(*map.palette, *map.edges.values())}
    key_looks = chart_looks(chart) if chart else looks(sorted(keys))
    if not pieces.has_room_for_values(0.9 * width / grid.width):
        counters = [replace(counter, values="") for counter in counters]
    meanings = [*_terrain(map, key_looks, chart), *_heights(grid, key_looks, chart)]
    skies = {name: SHAPES["weather"].get(name.lower(), "storm") for name in weather}
    signs = [*_counters(counters, sides), *_marks(marks, sides), *_sight(shading, line)]
    signs += [Entry([swatch(BARE) + _weather(SWATCH, x, 0.42)], name) for name, x in skies.items()]
    # Words grow with the picture, so that they can still be read in a chat's preview of it,
    # but a long legend must leave room for the map.
    em = max(11, min(width / 58, 0.6 * MAX_SIDE / (12 + 1.3 * len(meanings + signs))))
    room = width - 2 * em
    title = title or (f"{map.name} · {chart.name}" if chart else map.name)
    caption = caption or (sight.verdict(line) if line else "")
    feet = [legend(entries, room, em) for entries in (meanings, signs)]
    feet += [footnotes(lines, room, 0.85 * em) for lines in (notes, pieces.notes(counters))]
    if line and line.line and isinstance(board, Board) and (board.uneven or max(line.eyes) > 1):
        feet.insert(0, sight.side_view(board, line, key_looks, room, min(em, MAX_SIDE / 80)))
    # The title, the caption, the ruler and the margins take the rest.
    spare = MAX_SIDE - sum(height for _, height in feet) - 7 * em
    gutter = 0.4 * em + max(svg.text_width(str(n), 0.8 * em) for n in (grid.rows[0], grid.rows[-1]))
    tallest = min(spare, max(1.1 * width, 0.75 * grid.height))
    scale = grid.snapped(min((room - gutter) / grid.width, tallest / grid.height, em / 7))
    left = round(gutter + (room - gutter - scale * grid.width) / 2)
    size = max(1, 0.028 * em / scale)  # on a large map, pieces are larger than hexes

    terrain = [*ground(grid, key_looks, scale)]
    if shading is not None:
        terrain.append(sight.shade(grid, shading, scale))
    whole = grid.area(grid.hexes)
    terrain += [_weather(whole, sky, max(1, 0.6 / scale)) for sky in dict.fromkeys(skies.values())]
    terrain.append(path(whole, "none", svg.COLORS["border"], svg.HAIRLINE / scale))
    above = [*pieces.pieces(grid, counters, marks, size, scale)]
    if line is not None:
        occupied = {counter.hex for counter in counters}
        firer = placed(symbol("viewer"), *grid.center(line.firer), size)
        above[:0] = [*sight.sight_line(grid, line, size), "" if line.firer in occupied else firer]
        above += sight.totals(grid, line, size, occupied)
    layers = placed(terrain, 0, 0, scale), labels(grid, scale), placed(above, 0, 0, scale)
    drawn = placed([rulers(grid, scale, 0.8 * em), layers], left, round(1.5 * em))
    return page(title, caption, [(drawn, scale * grid.height + 2.2 * em), *feet], width, width, em)


def _natural_width(grid: Grid) -> int:
    """Wide enough for a label in each hex, unless the file would be too large for a chat."""
    roomy = min(1.4, max(0.56, 1070 / grid.width))
    scale = min(roomy, 2100 / max(grid.width, grid.height))
    return max(800, 20 * ceil(grid.width * scale * 1.08 / 20))


def _weather(outline: str, sky: str, size: float) -> str:
    id, tile = f"{sky}-{size:.2f}", placed(symbol(sky), 0, 0, size)
    return svg.pattern(id, tile, SHAPES["weather_tile"] * size) + path(outline, f"url(#{id})")


def _terrain(map: HexMap, looks: Mapping[str, Look], chart: Chart | None) -> list[Entry]:
    """The chart's rows that the map uses, then the keys that have no meaning."""
    entries = []
    for cells, on_side in (map.palette, False), (map.edges.values(), True):
        keys, draw = set(chain(*cells)), edge_swatch if on_side else swatch
        meanings = (chart.fair or chart) if chart and on_side else chart
        for row in meanings.terrain if meanings else ():
            if used := [looks[key] for key in row.keys if key in keys][:_MOST_SWATCHES]:
                entries.append(Entry([draw(x) for x in used], row.name, _values(row, on_side)))
        for key in sorted(keys & chart.ignore if chart else keys):
            entries.append(Entry([draw(looks[key])], key, "no effect" if chart else ""))
    if len(entries) > MOST_ENTRIES:
        entries[MOST_ENTRIES - 1 :] = [Entry([], f"and {len(entries) - MOST_ENTRIES + 1} more")]
    return entries


def _values(row: Terrain, on_side: bool) -> str:
    going, more = row.going[0] if row.going else Going(row.move), "+" * on_side
    if on_side and going.road:
        return f"move {going.move}"
    covers = [f"{name} {more}{cover}" for name, cover in row.defense_by_class.items()]
    defense = f"{more}{row.defense}" + f" ({', '.join(covers)})" * bool(covers)
    return f"detect {more}{row.detect} · defense {defense} · {_moving(going, more)}"


def _moving(going: Going, more: str) -> str:
    if going.impassable:
        return "impassable"
    tolls = {name: going.toll(name) for name in [*going.move_by_class, *going.impassable_to]}
    cases = [f"no {name}" if n is None else f"{name} {more}{n}" for name, n in tolls.items()]
    words = f"road, move {going.move}" if going.road else f"move {more}{going.move}"
    return f"{words} ({', '.join(cases)})" if cases else words


def _heights(grid: Grid, looks: Mapping[str, Look], chart: Chart | None) -> Iterator[Entry]:
    low, high = grid.levels
    if low < high:
        firsts = (looks[keys[0]] for _, keys in grid.map.hexes())
        usual = mode([look for look in firsts if look.form == "ground"] or [BARE])
        levels = dict.fromkeys([low, (low + high) // 2, high])
        signs = [swatch(at_level(grid, usual._replace(pattern=""), level)) for level in levels]
        climb = f"move +{chart.climb.up} for each level up" if chart else ""
        yield Entry(signs, f"levels {low} to {high}", climb)


def _counters(counters: Sequence[Counter], sides: Sides) -> Iterator[Entry]:
    for side, name, team in sides:
        yield Entry([pieces.counter(side) + ("" if team is None else pieces.plate("", team))], name)
    for badge in dict.fromkeys(badge for counter in counters for badge in counter.badges):
        yield Entry([placed(symbol(badge), 0, 0, 2.4)], badge)
    if values := next((counter.values for counter in counters if counter.values), ""):
        yield Entry([svg.centered(values, 19, svg.INK, 58)], "attack-defense-move")
    if any(counter.steps for counter in counters):
        yield Entry([placed(pieces.pips(3, 0), 0, 56, 2.6)], "steps left")
    if any(counter.lost_steps for counter in counters):
        yield Entry([placed(pieces.pips(0, 1), 0, 56, 2.6)], "steps lost")
    if ghosts := [counter for counter in counters if counter.ghost]:
        yield Entry([pieces.counter(ghosts[0].side, ghost=True)], "last seen")


def _marks(marks: Sequence[Mark], sides: Sides) -> Iterator[Entry]:
    for kind in dict.fromkeys(mark.kind for mark in marks if mark.hexes):
        yield Entry([placed(pieces.sign(kind), 0, 0, 0.8)], kind)
    for side, name, _ in sides:
        if any(mark.kind == MarkKind.OBJECTIVE and mark.side == side for mark in marks):
            held = pieces.sign(MarkKind.OBJECTIVE, side)
            yield Entry([placed(held, 0, 0, 0.8)], f"held by {name}")
    if any(mark.points is not None for mark in marks):
        yield Entry([placed(pieces.points_badge("n"), 0, 0, 2)], "points")


def _sight(shading: Collection[Hex] | None, line: Detection | None) -> Iterator[Entry]:
    if shading is not None:
        fog = sight.fog(SWATCH, "M0 0" + SHAPES["hatch"]["pointy"]["fine"], 2)
        yield Entry([swatch(BARE) + fog], "not seen")
    if line is None:
        return
    yield Entry([placed(sight.total("n"), 0, 0, 1.2)], "running total")
    if any(step.blocks and step.hex == line.blocked_at for step in line.line):
        yield Entry([symbol("blocked") + symbol("hill")], "blocked by the ground")
    elif not line.detected:
        yield Entry([sight.total("n", stops=True)], "blocked here")
