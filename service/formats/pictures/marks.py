"""Places that matter: objectives, deployment areas, hazards and a sight check's viewer."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from enum import StrEnum

from service.formats.pictures.counters import side_color
from service.formats.pictures.frame import Grid
from service.formats.pictures.svg import INK, WHITE, centered, element, path, placed
from service.rules.hexes import Hex

_STAR = "M0-21L6-8L20-6.5L9.5 3L12.5 17L0 10L-12.5 17L-9.5 3L-20-6.5L-6-8z"
_BURST = (
    "M0-36L9-23L25-25L23-9L36 0L23 9L25 25L9 23L0 36L-9 23L-25 25L-23 9L-36 0L-23-9L-25-25L-9-23z"
)
_GEYSER = "M-30 0a30 30 0 1 0 60 0a30 30 0 1 0-60 0M0 19V-7M0 14Q-2-3-12-1M0 14Q2-3 12-1M-9 19h18"
_GOLD = "#ffd83b"


class MarkKind(StrEnum):
    OBJECTIVE = "objective"
    DEPLOYMENT = "deployment"
    VIEWER = "viewer"
    GEYSER = "geyser"
    BLAST = "blast"


@dataclass(frozen=True)
class Mark:
    kind: MarkKind
    hexes: Collection[Hex]
    side: int | None = None  # whose area it is, or who holds the objective
    points: int | None = None  # an objective's, where they differ


def marks(grid: Grid, places: Iterable[Mark], size: float) -> str:
    parts = []
    for mark in sorted(places, key=lambda mark: mark.kind != MarkKind.DEPLOYMENT):
        if mark.kind == MarkKind.DEPLOYMENT:
            parts.append(_area(grid.area(mark.hexes), mark.side, size))
        else:
            sign = symbol(mark.kind, mark.side)
            if mark.points is not None:
                sign += placed(points_badge(str(mark.points)), 27, 25)
            parts += [placed(sign, *grid.center(hex), size) for hex in sorted(mark.hexes)]
    return "".join(parts)


def symbol(kind: MarkKind, side: int | None = None) -> str:
    """A mark around 0,0, about the size of a hex."""
    if kind == MarkKind.DEPLOYMENT:
        return _area("M-24-20h48v40h-48z", side, 1)
    if kind == MarkKind.VIEWER:
        return (
            element("circle", r=25, fill=INK, stroke=WHITE, stroke_width=3)
            + path("M-18 0Q0-20 18 0Q0 20-18 0z", WHITE)
            + element("circle", r=6.5, fill=INK)
        )
    if kind == MarkKind.GEYSER:  # hollow, and wider than a counter that stands on it
        return path(_GEYSER, "none", WHITE, 8) + path(_GEYSER, "none", "#0b6f8a", 4.5)
    if kind == MarkKind.BLAST:  # hollow, so that what it fell on still shows
        return path(_BURST, "none", WHITE, 8) + path(_BURST, "none", "#d4380d", 4)
    # The rings still show when a counter stands on the star.
    color = _GOLD if side is None else side_color(side)
    return (
        element("circle", r=31, fill="none", stroke=INK, stroke_width=8)
        + element("circle", r=31, fill="none", stroke=_GOLD, stroke_width=4.5)
        + element("circle", r=37, fill="none", stroke=color, stroke_width=5) * (side is not None)
        + path(_STAR, color, INK, 2.5)
    )


def points_badge(words: str) -> str:
    disc = element("circle", r=13, fill=_GOLD, stroke=INK, stroke_width=2.5)
    return disc + centered(words, 20 if len(words) == 1 else 15, INK)


def _area(outline: str, side: int | None, size: float) -> str:
    color = INK if side is None else side_color(side)
    dashes = f"{12 * size:.0f} {11 * size:.0f}"
    return path(outline, "none", WHITE, 9 * size) + element(
        "path", d=outline, fill="none", stroke=color, stroke_width=6 * size, stroke_dasharray=dashes
    )
