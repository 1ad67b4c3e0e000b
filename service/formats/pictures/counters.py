"""Units. Each side has a shape as well as a color."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from service.formats.pictures.frame import Grid
from service.formats.pictures.shapes import SHAPES
from service.formats.pictures.svg import INK, WHITE, centered, placed, symbol
from service.rules.hexes import Hex

LABEL_LENGTH = 4
_SIDES: list[dict[str, str]] = SHAPES["sides"]


@dataclass(frozen=True)
class Counter:
    hex: Hex
    label: str
    side: int = 0  # its side's place in the game's list
    disrupted: bool = False
    ghost: bool = False  # where an enemy was last seen
    troubles: tuple[str, ...] = ()  # such as "stalled"


def side_color(side: int) -> str:
    return _SIDES[side % len(_SIDES)]["color"]


def counter(side: int, label: str = "", *, ghost: bool = False) -> str:
    """One counter around 0,0, about 50 across."""
    shape = symbol("ghost" if ghost else "counter", **_SIDES[side % len(_SIDES)])
    return shape + (centered(label, 25, side_color(side) if ghost else WHITE, 37) if label else "")


def counters(grid: Grid, units: Iterable[Counter], size: float) -> Iterator[str]:
    for hex, stack in stacks(units).items():
        shown = [
            counter(unit.side, short(unit.label), ghost=unit.ghost)
            + (placed(symbol("disrupted"), 21, -24) if unit.disrupted else "")
            + (placed(symbol("malfunction"), -21, -23) if unit.troubles else "")
            for unit in stack[: len(SHAPES["stacks"])]
        ]
        if len(stack) > len(shown):
            shown[-1] = symbol("more") + centered(f"+{len(stack) - len(shown) + 1}", 22, INK)
        layout = SHAPES["stacks"][len(shown) - 1]
        places = zip(shown, layout["places"], strict=True)
        group = (placed(one, x, y, layout["size"]) for one, (x, y) in places)
        yield placed(group, *grid.center(hex), size)


def stacks(units: Iterable[Counter]) -> dict[Hex, list[Counter]]:
    """By hex, with the units that are really there before the ghosts."""
    by_hex: dict[Hex, list[Counter]] = defaultdict(list)
    for unit in sorted(units, key=lambda unit: unit.ghost):
        by_hex[unit.hex].append(unit)
    return by_hex


def short(label: str) -> str:
    """What fits on a counter: `red-tank-12` is `rt12`, and `scout` is `sco`."""
    if len(label) <= LABEL_LENGTH:
        return label
    words = re.findall(r"[^\W\d_]+", label)
    digits = "".join(re.findall(r"\d+", label)[-1:])[-3:]
    letters = "".join(word[0] for word in words) if len(words) > 1 else "".join(words)
    room = LABEL_LENGTH - len(digits) if len(words) > 1 else max(1, 3 - len(digits))
    return letters[:room] + digits or label[:3]


def notes(units: Sequence[Counter]) -> list[str]:
    """Footnotes for what a counter has no room to show: stacks, troubles and long labels."""
    return [
        f"{hex}: " + ", ".join(map(_in_full, stack))
        for hex, stack in stacks(units).items()
        if len(stack) > 1 or stack[0].troubles or short(stack[0].label) != stack[0].label
    ]


def _in_full(unit: Counter) -> str:
    remarks = ", ".join(["last seen"] if unit.ghost else unit.troubles)
    return f"{unit.label} ({remarks})" if remarks else unit.label
