"""A simulation: a row of bars for each world, and a map of where its units died."""

import math
from collections.abc import Sequence
from statistics import median

from service.formats.pictures import ground
from service.formats.pictures.counters import side_color
from service.formats.pictures.frame import RADIUS, Grid
from service.formats.pictures.looks import looks
from service.formats.pictures.marks import Mark, MarkKind, marks
from service.formats.pictures.svg import (
    FAINT_INK,
    INK,
    PAPER,
    WHITE,
    element,
    heading,
    line_of,
    path,
    placed,
    scaled_document,
    text,
    text_width,
)
from service.rules.chat import counted
from service.rules.simulation.tally import Lineup, Tally
from service.rules.simulation.wording import verdict
from service.rules.terrain import HexMap

# It is laid out at one of two widths, and then scaled. The narrow one stacks a world's row.
_WIDE, _NARROW, _NARROW_BELOW = 1200, 580, 800
_MARGIN, _GAP = 24, 18
_NAME_WIDTH, _MEASURE_WIDTH = 226, 133
_PERCENT_WIDTH, _MOST_SIDE_WIDTH = 80, 160
_BAR = 16
_TRACK, _GRAY, _DEATH = "#e9e5da", "#7b8190", "#8a1010"


def simulation_svg(map: HexMap, lineup: Lineup, tallies: Sequence[Tally], width: int | None) -> str:
    played = sum(tally.games for tally in tallies)
    games = counted(lineup.games, "game") + " on each world" * (len(tallies) > 1)
    games = games if played == lineup.total else f"{played} of {lineup.total} games so far"
    players = " against ".join(f"{force.name} ({force.level})" for force in lineup.forces)
    wide = _NARROW if width and width < _NARROW_BELOW else _WIDE
    room = wide - 2 * _MARGIN
    table, top = _table(lineup, tallies, 98, wide)
    maps, height = _maps(map, lineup, tallies, top + 34, wide)
    title = heading(_MARGIN, 40, lineup.name, 26, room)
    parts = [title, line_of(_MARGIN, 66, f"{games}: {players}", 16, room), table, maps]
    return scaled_document(wide, height, parts, title=lineup.name, width=width)


def _caption(x: float, y: float, words: str) -> str:
    return text(x, y, words, font_size=14, font_weight="bold", fill=FAINT_INK)


def _bar(x: float, y: float, length: float, share: float, color: str) -> str:
    return "".join(
        element("rect", x=x, y=y, width=size, height=_BAR, fill=fill)
        for size, fill in ((length, _TRACK), (length * share, color))
    )


def _measures(tally: Tally) -> dict[str, tuple[float, str]]:
    """By column heading, a bar's value and the words beside it."""
    turns, shots = median(tally.turns or [0]), tally.shots or 1
    lost = sum(tally.losses.values()) / (tally.games or 1)
    distance, chance = tally.distances / shots, tally.chances / shots / 100
    return {
        "Median turns": (turns, f"{turns:g}"),
        "Units lost": (lost, f"{lost:.1f}"),
        "Shot, in hexes": (distance, f"{distance:.1f}" if tally.shots else "none"),
        "Chance to hit": (chance, f"{chance:.0f}%" if tally.shots else "none"),
    }


def _table(lineup: Lineup, tallies: Sequence[Tally], top: float, wide: int) -> tuple[str, float]:
    measures, stacked = [_measures(tally) for tally in tallies], wide == _NARROW
    longest = max(each["Shot, in hexes"][0] for each in measures)
    full = lineup.turn_limit, sum(len(force.units) for force in lineup.forces), longest, 100
    columns = [wide - _MARGIN - n * _MEASURE_WIDTH for n in range(len(full), 0, -1)]
    wins_left = _MARGIN if stacked else _MARGIN + _NAME_WIDTH
    wins_right = wide - _MARGIN if stacked else columns[0]

    def headings(y: float) -> list[str]:
        return [_caption(x, y, name) for x, name in zip(columns, measures[0], strict=True)]

    parts = [_caption(wins_left, top, "Wins, with 95% intervals")]
    parts += [] if stacked else headings(top)
    y, bars = top + 10, (_BAR + 3) * len(lineup.forces) + 17
    room = wide - 2 * _MARGIN if stacked else _NAME_WIDTH - 8
    for world, tally, measured in zip(lineup.worlds, tallies, measures, strict=True):
        named, wins, middle = (
            (y + 25, y + 42, y + bars + 70) if stacked else (y + bars / 2, y, y + bars / 2)
        )
        parts += [
            path(f"M{_MARGIN} {y}H{wide - _MARGIN}", stroke="#d8d3c4"),
            heading(_MARGIN, named - 3, world.name, 15, room),
            line_of(_MARGIN, named + 15, verdict(lineup, tally), 13, room, FAINT_INK),
            _wins(lineup, tally, wins + 10, wins_left, wins_right),
            *(headings(middle - 16) if stacked else ()),
        ]
        for x, (value, label), most in zip(columns, measured.values(), full, strict=True):
            parts.append(_bar(x, middle - _BAR / 2, 70, value / (most or 1), _GRAY))
            parts.append(text(x + 76, middle + 5, label, font_size=15))
        y = middle + 22 if stacked else y + bars
    return "".join(parts), y


def _wins(lineup: Lineup, tally: Tally, top: float, start: float, end: float) -> str:
    names = min(max(text_width(force.name, 13) for force in lineup.forces), _MOST_SIDE_WIDTH)
    parts, left = [], start + names + 10
    length = end - _PERCENT_WIDTH - left
    for index, force in enumerate(lineup.forces):
        share, y = tally.won_by(force), top + index * (_BAR + 3)
        low, high, middle = left + length * share.low, left + length * share.high, y + _BAR / 2
        whisker = f"M{low:.1f} {middle - 4}v8m0-4H{high:.1f}m0-4v8"
        parts += [
            line_of(start, y + 13, force.name, 13, names),
            _bar(left, y, length, share.value, side_color(index)),
            path(whisker, stroke=WHITE, width=4) + path(whisker, stroke=INK, width=1.6),
            text(left + length + 6, y + 13, f"{share.value:.0%}", font_size=14),
        ]
    return "".join(parts)


def _maps(
    map: HexMap, lineup: Lineup, tallies: Sequence[Tally], top: float, wide: int
) -> tuple[str, float]:
    """Circles are on one scale for all the worlds, so that they can be compared."""
    grid, across = Grid(map), min(len(tallies), 2 if len(tallies) == 4 or wide == _NARROW else 3)
    rows, room = math.ceil(len(tallies) / across), (wide - 2 * _MARGIN + _GAP) / across - _GAP
    scale = min(room / grid.width, min(640, 1300 / rows) / grid.height)
    size = max(1, 0.2 / scale)  # on a large map, signs are larger than hexes
    keys = looks(sorted({key for keys in map.palette for key in keys}))
    veil = element("rect", width=grid.width, height=grid.height, fill=PAPER, opacity=0.45)
    goals = marks(grid, [Mark(MarkKind.OBJECTIVE, lineup.objectives)], size)
    terrain = element("g", ground.ground(grid, keys, scale) + veil + goals, id="terrain")
    most = max((n / tally.games for tally in tallies for n in tally.deaths.values()), default=0)
    largest = (
        f"The largest circle is {round(100 * most, 0 if most > 0.01 else 2):g} lost in 100 games."
    )
    notes = [largest if most else "No unit died."]
    notes += ["Rings are objectives."] * bool(lineup.objectives)
    parts = [
        element("defs", terrain),
        _caption(_MARGIN, top, "Where units died"),
        text(_MARGIN, top + 19, " ".join(notes), font_size=14, fill=FAINT_INK),
    ]
    top += 19
    for index, (world, tally) in enumerate(zip(lineup.worlds, tallies, strict=True)):
        circles = "".join(
            element("circle", cx=x, cy=y, r=size * RADIUS * math.sqrt(n / tally.games / most))
            for (x, y), n in ((grid.center(hex), n) for hex, n in tally.places_of_death())
        )
        deaths = element("g", circles, fill=_DEATH, fill_opacity=0.85, stroke=WHITE, stroke_width=2)
        line, column = divmod(index, across)
        x, y = _MARGIN + column * (room + _GAP), top + 28 + line * (grid.height * scale + 38)
        parts += [
            heading(x, y, world.name, 15, room),
            placed(element("use", href="#terrain") + deaths, x, y + 8, scale),
        ]
    return "".join(parts), top + 16 + rows * (grid.height * scale + 38)
