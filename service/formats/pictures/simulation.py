"""A simulation: bars for each world, and a map of where its units died."""

from collections.abc import Iterator, Sequence
from math import ceil, sqrt
from statistics import median

from service.formats.pictures import svg
from service.formats.pictures.board.grid import RADIUS, Grid
from service.formats.pictures.board.ground import ground
from service.formats.pictures.board.looks import chart_looks
from service.formats.pictures.board.pieces import Mark, MarkKind, pieces, side_color, side_places
from service.formats.pictures.page import EM, Block, footnotes, page, subtitle, tiled
from service.formats.pictures.svg import FAINT_INK, INK, WHITE, element, path, placed, rect, text
from service.rules.chat import counted
from service.rules.simulation.tally import Lineup, Tally
from service.rules.simulation.wording import players_text, verdict
from service.rules.terrain import Chart, HexMap

# It is laid out at one of two widths. A world's measures are beside its wins, or else under them.
_WIDE, _NARROW, _NARROW_BELOW = 1200, 580, 800
_NAME_WIDTH, _PERCENT_WIDTH, _MOST_SIDE_WIDTH = 226, 66, 110
_MEASURES, _BAR, _GAP = 532, 16, 18
_TRACK, _GRAY, _DEATH = "#e9e5da", "#7b8190", "#8a1010"


def simulation_svg(
    map: HexMap,
    lineup: Lineup,
    tallies: Sequence[Tally],
    width: int | None,
    charts: Sequence[Chart],
) -> str:
    played = sum(tally.games for tally in tallies)
    games = counted(lineup.games, "game") + " on each world" * (len(tallies) > 1)
    games = games if played == lineup.total else f"{played} of {lineup.total} games so far"
    wide = _NARROW if width and width < _NARROW_BELOW else _WIDE
    room, high = wide - 2 * EM, (_BAR + 3) * len(lineup.forces) + 20
    x, y = (0, high + 10) if wide == _NARROW else (room - _MEASURES, high / 2)  # of the measures
    longest = max(tally.distances / (tally.shots or 1) for tally in tallies)
    blocks = [subtitle("Wins, with 95% intervals")]
    for world, tally in zip(lineup.worlds, tallies, strict=True):
        name = svg.named(0, high / 2 - 4, world.name, verdict(lineup, tally), 15, _NAME_WIDTH - 8)
        rule, wins = path(f"M0 0H{room}", stroke="#d8d3c4"), _wins(lineup, tally, x or room)
        measures = placed(_measures(lineup, tally, longest), x, y)
        blocks.append(([rule, name, wins, measures], max(high, y + 29)))
    blocks += [subtitle("Where units died"), *_maps(map, charts, lineup, tallies, room)]
    return page(lineup.name, f"{games}: {players_text(lineup)}", blocks, wide, width)


def _bar(x: float, y: float, length: float, share: float, color: str, label: str) -> str:
    bar = rect(x, y, length, _BAR, _TRACK) + rect(x, y, length * share, _BAR, color)
    return bar + text(x + length + 6, y + 13, label, 14)


def _wins(lineup: Lineup, tally: Tally, end: int) -> Iterator[str]:
    names = min(max(svg.text_width(force.name, 13) for force in lineup.forces), _MOST_SIDE_WIDTH)
    left = _NAME_WIDTH + names + 10
    length = end - _PERCENT_WIDTH - left
    places = side_places([force.side for force in lineup.forces])
    for index, force in enumerate(lineup.forces):
        share, y = tally.won_by(force), 11 + index * (_BAR + 3)
        low, high = left + length * share.low, left + length * share.high
        yield text(_NAME_WIDTH, y + 13, force.name, 13, names)
        color = side_color(places[force.side])
        yield _bar(left, y, length, share.value, color, f"{share.value:.0%}")
        yield svg.cased(f"M{low:.1f} {y + 4}v8m0-4H{high:.1f}m0-4v8", INK, 1.6, 4)


def _measures(lineup: Lineup, tally: Tally, longest: float) -> Iterator[str]:
    turns, shots = median(tally.turns or [0]), tally.shots or 1
    lost, units = sum(map(tally.lost_by, lineup.forces)), sum(map(tally.fielded_by, lineup.forces))
    distance, chance = tally.distances / shots, tally.chances / shots / 100
    measures = [
        ("Median turns", turns / lineup.turn_limit, f"{turns:g}"),
        ("Units lost", lost / (units or 1), f"{lost:.1f}"),
        ("Shot, in hexes", distance / (longest or 1), f"{distance:.1f}" if tally.shots else "none"),
        ("Chance to hit", chance / 100, f"{chance:.0f}%" if tally.shots else "none"),
    ]
    for index, (name, share, label) in enumerate(measures):
        x = index * _MEASURES / len(measures)
        yield text(x, -5, name, 13, fill=FAINT_INK) + _bar(x, 1, 70, share, _GRAY, label)


def _maps(
    map: HexMap, charts: Sequence[Chart], lineup: Lineup, tallies: Sequence[Tally], room: int
) -> Iterator[Block]:
    """Circles are on one scale for all the worlds, so that they can be compared."""
    grid = Grid(map)
    across = min(len(tallies), 2 if len(tallies) == 4 or room < _NARROW else 3)
    rows, wide = ceil(len(tallies) / across), (room + _GAP) / across - _GAP
    scale = min(wide / grid.width, min(640, 1300 / rows) / grid.height)
    size = max(1, 0.2 / scale)  # on a large map, signs are larger than hexes
    veil = rect(0, 0, grid.width, grid.height, svg.PAPER, opacity=0.3)
    goals = [*pieces(grid, (), [Mark(MarkKind.OBJECTIVE, lineup.objectives)], size, scale)]
    most = max((n / tally.games for tally in tallies for n in tally.deaths.values()), default=0)
    lost = round(100 * most, 0 if most > 0.01 else 2)
    note = f"The largest circle is {lost:g} lost in 100 games." if most else "No unit died."
    yield footnotes([note + " Stars are objectives." * bool(lineup.objectives)], room, 14)
    tiles = []
    for world, chart, tally in zip(lineup.worlds, charts, tallies, strict=True):
        circles = (
            element("circle", cx=x, cy=y, r=size * RADIUS * sqrt(n / tally.games / most))
            for (x, y), n in ((grid.center(hex), n) for hex, n in tally.places_of_death())
        )
        deaths = element("g", circles, fill=_DEATH, fill_opacity=0.85, stroke=WHITE, stroke_width=2)
        terrain = ground(grid, chart_looks(chart), scale)
        drawn = placed([terrain, veil, goals, deaths], 0, 32, scale)
        tiles.append(text(0, 24, world.name, 15, wide, bold=True) + drawn)
    yield tiled(tiles, across, wide + _GAP, grid.height * scale + 38)
