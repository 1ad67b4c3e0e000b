"""What stands on the map: units, objectives, deployment areas and hazards."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum
from string import digits

import numpy as np

from service.formats.pictures.board.grid import Grid
from service.formats.pictures.svg import COLORS, INK, SHAPES, WHITE, centered, path, placed, symbol
from service.rules.hexes import Hex

SIDES = SHAPES["sides"]  # each has a shape as well as a color
_COUNTER = SHAPES["counter"]
_SILHOUETTES: dict[str, str] = {
    word: row["d"] for row in SHAPES["silhouettes"] for word in row["classes"]
}
# In pixels for each drawing unit: what a counter needs for its name, and for its values too.
_ROOM_FOR_NAME, _ROOM_FOR_VALUES = 0.5, 0.75


@dataclass(frozen=True)
class Counter:
    hex: Hex
    label: str
    side: int = 0  # as `side_places` gives it
    badges: Sequence[str] = ()  # symbols: "moved", "fired", "disrupted", "malfunction"
    ghost: bool = False  # where an enemy was last seen
    troubles: tuple[str, ...] = ()  # such as "stalled"
    id: str | None = None  # if its label is a name
    unit_class: str | None = None  # without one, it shows only its label
    values: str = ""
    steps: int = 0  # those left, in a game that has them
    lost_steps: int = 0
    team: int | None = None  # its team's place among those that have allies


class MarkKind(StrEnum):
    """A kind's name is its symbol's, and its value is what the legend calls it."""

    OBJECTIVE = "objective"
    DEPLOYMENT = "deployment area"
    VIEWER = "viewer"
    GEYSER = "geyser"
    BLAST = "blast this turn"


@dataclass(frozen=True)
class Mark:
    kind: MarkKind
    hexes: Collection[Hex]
    side: int | None = None  # whose area it is, or who holds the objective
    points: int | None = None  # what an objective is worth, in a game with points


def side_places(ids: Collection[str]) -> dict[str, int]:
    """Each side's place in SIDES: that of the color which its id names, or else the first free."""
    places = {}
    for place, side in enumerate(SIDES):
        if named := next((id for id in ids if id.lower() in side["names"]), None):
            places[named] = place
    free = (place for place in range(len(ids)) if place not in places.values())
    return {id: places[id] if id in places else next(free) for id in ids}


def side_color(side: int) -> str:
    """For lines and signs, so it is never as pale as the paper."""
    return str(SIDES[side % len(SIDES)]["color"])


def counter(side: int, *, ghost: bool = False) -> str:
    """A side's blank counter around 0,0, about 50 across."""
    own = SIDES[side % len(SIDES)]
    color = own["color"] if ghost else own.get("face", own["color"])
    return symbol("ghost" if ghost else "counter", color, own["outline"])


def plate(name: str, team: int | None, *, ghost: bool = False) -> str:
    """The strip at a counter's foot. Allies share its color."""
    teams = SHAPES["teams"]
    own = {"plate": "white", "letters": "ink"} if team is None else teams[team % len(teams)]
    back, letters = (COLORS.get(own[part], own[part]) for part in ("plate", "letters"))
    strip = path(_COUNTER["plate"], back, INK, 1.2, opacity=0.7 if ghost else None)
    return strip + placed(centered(name, 13, letters, 50), 0, 17)


def silhouette(unit_class: str) -> str:
    """By the class's whole name, or else its last word that is known: `heavy-tank` is a tank."""
    words = [unit_class, *reversed(re.split(r"[-_ ]", unit_class))]
    known = (_SILHOUETTES[word] for word in words if word in _SILHOUETTES)
    return next(known, str(SHAPES["unknown_silhouette"]))


def face(unit: Counter, pixels: float) -> str:
    """As much as can be read at this many pixels for each drawing unit."""
    own = SIDES[unit.side % len(SIDES)]
    ink = own["color"] if unit.ghost else own.get("letters", WHITE)
    parts = [counter(unit.side, ghost=unit.ghost)]
    if unit.unit_class is None or pixels < _ROOM_FOR_NAME:
        parts.append(placed(centered(short(unit.label, 3), 24, ink, 40), 0, 2))
    else:
        figure = path(silhouette(unit.unit_class), ink)
        if unit.values and pixels >= _ROOM_FOR_VALUES:
            parts += [placed(figure, 0, -9.5, 0.8), placed(centered(unit.values, 9, ink, 34), 0, 4)]
        else:
            parts.append(placed(figure, 0, -4, 1.05))
        name = short(unit.label, _COUNTER["name_letters"])
        parts.append(plate(name, unit.team, ghost=unit.ghost))
    parts += [placed(symbol(name), *_COUNTER["badges"][name]) for name in unit.badges]
    return "".join([*parts, pips(unit.steps, unit.lost_steps)])


def has_room_for_values(scale: float) -> bool:
    return bool(scale * _COUNTER["fit"] >= _ROOM_FOR_VALUES)


def pips(left: int, lost: int) -> str:
    """A unit's steps, along its counter's top edge."""
    if left + lost > _COUNTER["most_pips"]:
        number = f"{left}/{left + lost}" if lost else str(left)
        return placed(symbol("steps") + centered(number, 10, INK, 17), 0, -21)
    row = [symbol("step")] * left + [symbol("lost-step")] * lost
    return "".join(placed(pip, 6.5 * (n - (len(row) - 1) / 2), -21) for n, pip in enumerate(row))


def pieces(
    grid: Grid, units: Iterable[Counter], marks: Sequence[Mark], size: float, scale: float
) -> Iterator[str]:
    """No counter covers another. On an objective they shrink, and leave a corner for its star."""
    by_hex, aside = _stacks(units), _COUNTER["beside_objective"]
    goals = {hex: mark for mark in marks if mark.kind == MarkKind.OBJECTIVE for hex in mark.hexes}
    sizes = _room_at(grid, [*by_hex, *goals], size)

    def at(hex: Hex, drawn: str) -> str:
        return placed(drawn, *grid.center(hex), sizes.get(hex, size))

    areas = (mark for mark in marks if mark.kind == MarkKind.DEPLOYMENT)
    yield from (_area(grid.area(area.hexes), area.side, size) for area in areas)
    for hex, goal in goals.items():
        star = "" if hex in by_hex else placed(_star(goal.side, goal.points), 0, -12)
        yield at(hex, _ring(goal.side, f"M0 0{grid.hexagon}") + star)
    for mark in marks:
        if mark.kind not in (MarkKind.OBJECTIVE, MarkKind.DEPLOYMENT):
            yield from (at(hex, sign(mark.kind)) for hex in sorted(mark.hexes))
    for hex, stack in by_hex.items():
        fit, (x, y) = (aside["size"], aside["place"]) if hex in goals else (1, (0, 0))
        drawn = _stacked(stack, scale * sizes[hex] * _COUNTER["fit"] * fit)
        yield at(hex, placed(placed(drawn, x, y, fit), 0, 0, _COUNTER["fit"]))
    for hex, goal in goals.items():
        if hex in by_hex:
            small = placed(_star(goal.side), 0, 0, 0.75)
            badge = small if goal.points is None else points_badge(str(goal.points))
            yield at(hex, placed(badge, *aside["star"]))


def _stacked(stack: Sequence[Counter], pixels: float) -> list[str]:
    layout = SHAPES["stacks"][min(len(stack), len(SHAPES["stacks"])) - 1]
    size, places = layout["size"], layout["places"]
    shown = [face(unit, pixels * size) for unit in stack[: len(places)]]
    if len(stack) > len(shown):
        shown[-1] = symbol("more") + centered(f"+{len(stack) - len(shown) + 1}", 22, INK)
    return [placed(one, x, y, size) for one, (x, y) in zip(shown, places, strict=True)]


def _room_at(grid: Grid, hexes: Iterable[Hex], size: float) -> dict[Hex, float]:
    """On a large map pieces grow to `size`, but only until they would touch the nearest."""
    sizes = dict.fromkeys(hexes, size)
    if size > 1 and len(sizes) > 1:
        centers = np.array([grid.center(hex) for hex in sizes])
        for hex, center in zip(sizes, centers, strict=True):
            nearest = np.partition(abs(centers - center).max(axis=1), 1)[1]
            sizes[hex] = min(size, float(nearest) / 45)
    return sizes


def _stacks(units: Iterable[Counter]) -> dict[Hex, list[Counter]]:
    """By hex, with the units that are really there before the ghosts."""
    by_hex: dict[Hex, list[Counter]] = defaultdict(list)
    for unit in sorted(units, key=lambda unit: unit.ghost):
        by_hex[unit.hex].append(unit)
    return by_hex


def short(label: str, room: int) -> str:
    """In so many letters, keeping its number: `red-tank-12` is `red-ta…12` in 9, and `r12` in 3."""
    if len(label) <= room:
        return label
    number = label[len(label.rstrip(digits)) :][-2:]
    return label[: room - len(number) - (room > 3)].rstrip() + "…" * (room > 3) + number


def notes(units: Sequence[Counter]) -> list[str]:
    """Footnotes for what a counter has no room to show: stacks, ids, troubles and long labels."""
    return [
        f"{hex}: " + ", ".join(map(_in_full, stack))
        for hex, stack in _stacks(units).items()
        if len(stack) > 1 or stack[0].id or stack[0].troubles or len(stack[0].label) > 3
    ]


def _in_full(unit: Counter) -> str:
    remarks = ", ".join(filter(None, [unit.id, "last seen" * unit.ghost, *unit.troubles]))
    return f"{unit.label} ({remarks})" if remarks else unit.label


def sign(kind: MarkKind, side: int | None = None) -> str:
    """A mark around 0,0, about the size of a hex."""
    if kind == MarkKind.DEPLOYMENT:
        return _area("M-24-20h48v40h-48z", side, 1)
    if kind == MarkKind.OBJECTIVE:
        return _ring(side, SHAPES["ground"]["swatch"]) + placed(_star(side), 0, 0, 1.3)
    return symbol(kind.name.lower())


def _ring(side: int | None, hexagon: str) -> str:
    """Round an objective's hex, so that it shows whatever stands there."""
    held = "" if side is None else symbol("held", side_color(side), hexagon)
    return placed(symbol("ring", outline=hexagon) + held, 0, 0, 0.88)


def _star(side: int | None, points: int | None = None) -> str:
    color = COLORS["gold"] if side is None else side_color(side)
    drawn = placed(symbol("objective", color), 0, 0, 0.6)
    return drawn + ("" if points is None else placed(points_badge(str(points)), 17, 3, 0.9))


def points_badge(words: str) -> str:
    return symbol("points") + centered(words, 14, INK, 17)


def _area(outline: str, side: int | None, size: float) -> str:
    color = INK if side is None else side_color(side)
    dashes = f"{12 * size:.0f} {11 * size:.0f}"
    dashed = path(outline, "none", color, 6 * size, stroke_dasharray=dashes)
    return path(outline, "none", WHITE, 9 * size) + dashed
