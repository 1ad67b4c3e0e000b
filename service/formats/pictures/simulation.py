"""A simulation: a row of bars for each world, and a map of where its units died."""

import math
from collections.abc import Sequence
from statistics import median

from service.formats.pictures import ground
from service.formats.pictures.counters import side_color
from service.formats.pictures.frame import MAX_SIDE, RADIUS, Grid
from service.formats.pictures.looks import looks
from service.formats.pictures.marks import Mark, MarkKind, marks
from service.formats.pictures.svg import (
    FAINT_INK,
    INK,
    PAPER,
    WHITE,
    document,
    element,
    fitted,
    path,
    placed,
    text,
)
from service.rules.chat import counted
from service.rules.simulation.tally import Lineup, Tally
from service.rules.simulation.wording import verdict
from service.rules.terrain import HexMap

# It is laid out at this width, and then scaled.
_WIDTH, _MARGIN, _GAP = 1200, 24, 18
_WINS_LEFT, _WINS_WIDTH = 250, 330
_MEASURES_LEFT, _MEASURE_WIDTH = 660, 133
_BAR = 16
_TRACK, _GRAY, _DEATH = "#e9e5da", "#7b8190", "#8a1010"


def simulation_svg(map: HexMap, lineup: Lineup, tallies: Sequence[Tally], width: int | None) -> str:
    played = sum(tally.games for tally in tallies)
    games = counted(lineup.games, "game") + " on each world" * (len(tallies) > 1)
    games = games if played == lineup.total else f"{played} of {lineup.total} games so far"
    players = " against ".join(f"{force.name} ({force.level})" for force in lineup.forces)
    room = _WIDTH - 2 * _MARGIN
    table, top = _table(lineup, tallies, 98)
    maps, height = _maps(map, lineup, tallies, top + 34)
    parts = [
        text(
            _MARGIN, 40, fitted(lineup.name, 26, room, bold=True), font_size=26, font_weight="bold"
        ),
        text(_MARGIN, 66, fitted(f"{games}: {players}", 16, room), font_size=16),
        table,
        maps,
    ]
    scale = min((width or _WIDTH) / _WIDTH, MAX_SIDE / height)
    whole = placed("".join(parts), 0, 0, scale)
    return document(width or _WIDTH, int(height * scale), [whole], title=lineup.name)


def _heading(x: float, y: float, words: str) -> str:
    return text(x, y, words, font_size=14, font_weight="bold", fill=FAINT_INK)


def _bar(x: float, y: float, length: float, share: float, color: str) -> str:
    return "".join(
        element("rect", x=x, y=y, width=size, height=_BAR, fill=fill)
        for size, fill in ((length, _TRACK), (length * share, color))
    )


def _measures(tally: Tally) -> dict[str, tuple[float, str]]:
    """Each is a value and its label."""
    turns, shots = median(tally.turns or [0]), tally.shots or 1
    lost = sum(tally.losses.values()) / (tally.games or 1)
    distance, chance = tally.distances / shots, tally.chances / shots / 100
    return {
        "Median turns": (turns, f"{turns:g}"),
        "Units lost": (lost, f"{lost:.1f}"),
        "Shot, in hexes": (distance, f"{distance:.1f}" if tally.shots else "none"),
        "Chance to hit": (chance, f"{chance:.0f}%" if tally.shots else "none"),
    }


def _table(lineup: Lineup, tallies: Sequence[Tally], top: float) -> tuple[str, float]:
    measures = [_measures(tally) for tally in tallies]
    longest = max(each["Shot, in hexes"][0] for each in measures)
    full = lineup.turn_limit, sum(len(force.units) for force in lineup.forces), longest, 100
    parts = [_heading(_WINS_LEFT, top, "Wins, with 95% intervals")]
    parts += [
        _heading(_MEASURES_LEFT + n * _MEASURE_WIDTH, top, name)
        for n, name in enumerate(measures[0])
    ]
    y, row = top + 10, (_BAR + 3) * len(lineup.forces) + 17
    for world, tally, measured in zip(lineup.worlds, tallies, measures, strict=True):
        middle, room = y + row / 2, _WINS_LEFT - _MARGIN - 8
        name, judged = fitted(world.name, 15, room, bold=True), verdict(lineup, tally)
        parts += [
            path(f"M{_MARGIN} {y}H{_WIDTH - _MARGIN}", stroke="#d8d3c4"),
            text(_MARGIN, middle - 3, name, font_size=15, font_weight="bold"),
            text(_MARGIN, middle + 15, fitted(judged, 13, room), font_size=13, fill=FAINT_INK),
            _wins(lineup, tally, y + 10),
        ]
        for n, ((value, label), most) in enumerate(zip(measured.values(), full, strict=True)):
            x = _MEASURES_LEFT + n * _MEASURE_WIDTH
            parts.append(_bar(x, middle - _BAR / 2, 70, value / (most or 1), _GRAY))
            parts.append(text(x + 76, middle + 5, label, font_size=15))
        y += row
    return "".join(parts), y


def _wins(lineup: Lineup, tally: Tally, top: float) -> str:
    parts, left, length = [], _WINS_LEFT + 64, _WINS_WIDTH - 64
    for index, force in enumerate(lineup.forces):
        share, y = tally.won_by(force), top + index * (_BAR + 3)
        low, high, middle = left + length * share.low, left + length * share.high, y + _BAR / 2
        whisker = f"M{low:.1f} {middle - 4}v8m0-4H{high:.1f}m0-4v8"
        parts += [
            text(_WINS_LEFT, y + 13, fitted(force.name, 13, 60), font_size=13),
            _bar(left, y, length, share.value, side_color(index)),
            path(whisker, stroke=WHITE, width=4) + path(whisker, stroke=INK, width=1.6),
            text(left + length + 6, y + 13, f"{share.value:.0%}", font_size=14),
        ]
    return "".join(parts)


def _maps(map: HexMap, lineup: Lineup, tallies: Sequence[Tally], top: float) -> tuple[str, float]:
    """Circles are on one scale for all the worlds, so that they can be compared."""
    grid, across = Grid(map), min(len(tallies), 3 if len(tallies) != 4 else 2)
    rows, room = math.ceil(len(tallies) / across), (_WIDTH - 2 * _MARGIN + _GAP) / across - _GAP
    scale = min(room / grid.width, min(640, 1300 / rows) / grid.height)
    size = max(1, 0.2 / scale)  # on a large map, signs outgrow their hexes
    keys = looks(sorted({key for keys in map.palette for key in keys}))
    veil = element("rect", width=grid.width, height=grid.height, fill=PAPER, opacity=0.45)
    goals = marks(grid, [Mark(MarkKind.OBJECTIVE, lineup.objectives)], size)
    terrain = element("g", ground.ground(grid, keys, scale) + veil + goals, id="terrain")
    most = max((n / tally.games for tally in tallies for n in tally.deaths.values()), default=0)
    note = f"Where units died. The largest circle stands for {100 * most:.0f} in 100 games."
    note = (note if most else "No unit died.") + " Rings are objectives." * bool(lineup.objectives)
    parts = [element("defs", terrain), _heading(_MARGIN, top, note)]
    for index, (world, tally) in enumerate(zip(lineup.worlds, tallies, strict=True)):
        circles = "".join(
            element("circle", cx=x, cy=y, r=size * RADIUS * math.sqrt(n / tally.games / most))
            for (x, y), n in ((grid.center(hex), n) for hex, n in tally.places_of_death())
        )
        deaths = element("g", circles, fill=_DEATH, fill_opacity=0.85, stroke=WHITE, stroke_width=2)
        line, column = divmod(index, across)
        x, y = _MARGIN + column * (room + _GAP), top + 28 + line * (grid.height * scale + 38)
        parts += [
            text(x, y, fitted(world.name, 15, room, bold=True), font_size=15, font_weight="bold"),
            placed(element("use", href="#terrain") + deaths, x, y + 8, scale),
        ]
    return "".join(parts), top + 16 + rows * (grid.height * scale + 38)
