"""Units, and the objectives that they stand on. Each side has a shape as well as a color."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from string import digits

import numpy as np

from service.formats.pictures.frame import Grid
from service.formats.pictures.shapes import COLORS, SHAPES
from service.formats.pictures.svg import INK, WHITE, centered, path, placed, symbol
from service.rules.hexes import Hex

_SIDES: list[dict[str, str]] = SHAPES["sides"]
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
    side: int = 0  # its side's place in the game's list
    disrupted: bool = False
    ghost: bool = False  # where an enemy was last seen
    troubles: tuple[str, ...] = ()  # such as "stalled"
    id: str | None = None  # if its label is a name
    unit_class: str | None = None  # without one, it shows only its label
    values: str = ""
    steps: int = 0  # those left, in a game that has them
    moved: bool = False
    fired: bool = False
    team: int | None = None  # its team's place among those that have allies

    @property
    def badges(self) -> list[str]:
        marked = self.moved, self.fired, self.disrupted, self.troubles
        names = "moved", "fired", "disrupted", "malfunction"
        return [name for name, has in zip(names, marked, strict=True) if has]


def side_color(side: int) -> str:
    return _SIDES[side % len(_SIDES)]["color"]


def counter(side: int, *, ghost: bool = False) -> str:
    """A side's blank counter around 0,0, about 50 across."""
    return symbol("ghost" if ghost else "counter", **_SIDES[side % len(_SIDES)])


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
    ink = side_color(unit.side) if unit.ghost else WHITE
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
    return "".join([*parts, pips(unit.steps)])


def has_room_for_values(scale: float) -> bool:
    return bool(scale * _COUNTER["fit"] >= _ROOM_FOR_VALUES)


def pips(steps: int) -> str:
    """Along a counter's top edge."""
    if steps > _COUNTER["most_pips"]:
        return placed(symbol("steps") + centered(str(steps), 10, INK), 0, -21)
    return "".join(placed(symbol("step"), 6.5 * (n - (steps - 1) / 2), -21) for n in range(steps))


def counters(
    grid: Grid, units: Iterable[Counter], objectives: Collection[Hex], size: float, scale: float
) -> Iterator[str]:
    """None covers another. On an objective they shrink, and leave a corner for its star."""
    by_hex, aside = stacks(units), _COUNTER["beside_objective"]
    sizes = room_at(grid, [*by_hex, *objectives], size)
    for hex, stack in by_hex.items():
        layout = SHAPES["stacks"][min(len(stack), len(SHAPES["stacks"])) - 1]
        fit, shift = (aside["size"], aside["place"]) if hex in objectives else (1, (0, 0))
        grown = sizes[hex] * _COUNTER["fit"]
        pixels = scale * grown * fit * layout["size"]
        shown = [face(unit, pixels) for unit in stack[: len(layout["places"])]]
        if len(stack) > len(shown):
            shown[-1] = symbol("more") + centered(f"+{len(stack) - len(shown) + 1}", 22, INK)
        places = zip(shown, layout["places"], strict=True)
        group = (placed(one, x, y, layout["size"]) for one, (x, y) in places)
        yield placed(placed(group, shift[0], shift[1], fit), *grid.center(hex), grown)


def room_at(grid: Grid, hexes: Iterable[Hex], size: float) -> dict[Hex, float]:
    """On a large map pieces grow to `size`, but only until they would touch the nearest."""
    sizes = dict.fromkeys(hexes, size)
    if size > 1 and len(sizes) > 1:
        centers = np.array([grid.center(hex) for hex in sizes])
        for hex, center in zip(sizes, centers, strict=True):
            nearest = np.partition(abs(centers - center).max(axis=1), 1)[1]
            sizes[hex] = min(size, float(nearest) / 45)
    return sizes


def stacks(units: Iterable[Counter]) -> dict[Hex, list[Counter]]:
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
        for hex, stack in stacks(units).items()
        if len(stack) > 1 or stack[0].id or stack[0].troubles or len(stack[0].label) > 3
    ]


def _in_full(unit: Counter) -> str:
    remarks = ", ".join(filter(None, [unit.id, "last seen" * unit.ghost, *unit.troubles]))
    return f"{unit.label} ({remarks})" if remarks else unit.label
