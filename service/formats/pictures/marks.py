"""Places that matter: objectives, deployment areas, hazards and a sight check's viewer."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from enum import StrEnum

from service.formats.pictures.counters import side_color
from service.formats.pictures.frame import Grid
from service.formats.pictures.svg import INK, WHITE, centered, path, placed, symbol
from service.rules.hexes import Hex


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


def marks(grid: Grid, places: Iterable[Mark], size: float) -> Iterator[str]:
    for mark in sorted(places, key=lambda mark: mark.kind != MarkKind.DEPLOYMENT):
        if mark.kind == MarkKind.DEPLOYMENT:
            yield _area(grid.area(mark.hexes), mark.side, size)
        else:
            drawn = sign(mark.kind, mark.side)
            if mark.points is not None:
                drawn += placed(points_badge(str(mark.points)), 27, 25)
            yield from (placed(drawn, *grid.center(hex), size) for hex in sorted(mark.hexes))


def sign(kind: MarkKind, side: int | None = None) -> str:
    """A mark around 0,0, about the size of a hex."""
    if kind == MarkKind.DEPLOYMENT:
        return _area("M-24-20h48v40h-48z", side, 1)
    return symbol(kind.name.lower()) + ("" if side is None else symbol("held", side_color(side)))


def points_badge(words: str) -> str:
    return symbol("points") + centered(words, 20 if len(words) == 1 else 15, INK)


def _area(outline: str, side: int | None, size: float) -> str:
    color = INK if side is None else side_color(side)
    dashes = f"{12 * size:.0f} {11 * size:.0f}"
    dashed = path(outline, "none", color, 6 * size, stroke_dasharray=dashes)
    return path(outline, "none", WHITE, 9 * size) + dashed
