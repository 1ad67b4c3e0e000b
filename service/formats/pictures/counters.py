"""Units. Each side has a shape as well as a color."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from service.formats.pictures.frame import Grid
from service.formats.pictures.svg import (
    INK,
    WHITE,
    centered,
    element,
    path,
    placed,
    text,
    text_width,
)
from service.rules.hexes import Hex

LABEL_LENGTH = 4


@dataclass(frozen=True)
class Counter:
    hex: Hex
    label: str
    side: int = 0  # its side's place in the game's list
    disrupted: bool = False
    ghost: bool = False  # where an enemy was last seen
    troubles: tuple[str, ...] = ()  # such as "stalled"


_SIDES = (
    ("#c62828", "M-20-20h40v40h-40z"),
    ("#1558c0", "M-23 0a23 23 0 1 0 46 0a23 23 0 1 0-46 0z"),
    ("#00705a", "M0-28L28 0L0 28L-28 0z"),
    ("#7b2fa3", "M-22-20h44v24L0 27L-22 4z"),
    ("#a85400", "M0-27L22-7v27h-44v-27z"),
    ("#30343f", "M-14-20h28L27 20h-54z"),
    ("#b0186e", "M-11-24h22v13h14v22h-14v13h-22v-13h-14v-22h14z"),
    ("#0b6f8a", "M-25-21h50L19 0L25 21h-50L-19 0z"),
)
# For each size of stack: how large its counters are, and where they stand.
_STACKS = {
    1: (1.0, [(0, 0)]),
    2: (0.76, [(-13, -15), (13, 15)]),
    3: (0.72, [(0, -18), (-18, 15), (18, 15)]),
    4: (0.68, [(-17, -17), (17, -17), (-17, 17), (17, 17)]),
}


def side_color(side: int) -> str:
    return _SIDES[side % len(_SIDES)][0]


def counter(side: int, label: str = "", *, disrupted: bool = False, ghost: bool = False) -> str:
    """One counter around 0,0, about 50 across."""
    color, shape = _SIDES[side % len(_SIDES)]
    if ghost:
        dashes = {"stroke": color, "stroke_width": 3.5, "stroke_dasharray": "5 6.5"}
        parts = [element("path", "", d=shape, fill="#ffffffd8", **dashes)]  # type: ignore[arg-type]
    else:
        parts = [path(shape, INK, INK, 7), path(shape, color, WHITE, 3)]
    if label:
        size = min(25, 37 / max(1, text_width(label, 1, bold=True)))
        parts.append(centered(label, size, color if ghost else WHITE))
    if disrupted:
        parts.append(placed(disruption(), 21, -24))
    return "".join(parts)


def disruption() -> str:
    return path("M4-16L-10 3h8L-5 16L10-4h-8z", "#ffd83b", INK, 2.5)


def trouble() -> str:
    return path("M0-15L15 12h-30z", "#ff9d2e", INK, 2.5) + path(
        "M0-5v7M0 7.5v.1", stroke=INK, width=3.5
    )


def counters(grid: Grid, units: Iterable[Counter], size: float) -> str:
    parts = []
    for hex, stack in stacks(units).items():
        shown = [
            counter(unit.side, short(unit.label), disrupted=unit.disrupted, ghost=unit.ghost)
            + (placed(trouble(), -21, -23) if unit.troubles else "")
            for unit in stack[: len(_STACKS)]
        ]
        if len(stack) > len(shown):
            shown[-1] = _more(len(stack) - len(shown) + 1)
        scale, places = _STACKS[len(shown)]
        group = "".join(placed(one, *at, scale) for one, at in zip(shown, places, strict=True))
        parts.append(placed(group, *grid.center(hex), size))
    return "".join(parts)


def stacks(units: Iterable[Counter]) -> dict[Hex, list[Counter]]:
    """By hex, with the units that are really there before the ghosts."""
    by_hex: dict[Hex, list[Counter]] = defaultdict(list)
    for unit in sorted(units, key=lambda unit: unit.ghost):
        by_hex[unit.hex].append(unit)
    return by_hex


def _more(count: int) -> str:
    words = text(0, 8, f"+{count}", font_size=22, font_weight="bold", text_anchor="middle")
    return element("circle", r=23, fill=WHITE, stroke=INK, stroke_width=3) + words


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
    """In full size, what the counters are too small to say: stacks, troubles and long labels."""
    return [
        f"{hex}: " + ", ".join(map(_in_full, stack))
        for hex, stack in stacks(units).items()
        if len(stack) > 1 or stack[0].troubles or short(stack[0].label) != stack[0].label
    ]


def _in_full(unit: Counter) -> str:
    remarks = ", ".join(["last seen"] if unit.ghost else unit.troubles)
    return f"{unit.label} ({remarks})" if remarks else unit.label
