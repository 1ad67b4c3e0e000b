"""Places that matter: objectives, deployment areas, hazards and a sight check's viewer."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum

from service.formats.pictures.counters import room_at, side_color
from service.formats.pictures.frame import Grid
from service.formats.pictures.shapes import COLORS, SHAPES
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


def marks(
    grid: Grid, places: Sequence[Mark], size: float, occupied: Collection[Hex] = ()
) -> Iterator[str]:
    sizes = room_at(grid, [*occupied, *objectives(places)], size)
    for mark in sorted(places, key=lambda mark: mark.kind != MarkKind.DEPLOYMENT):
        if mark.kind == MarkKind.DEPLOYMENT:
            yield _area(grid.area(mark.hexes), mark.side, size)
            continue
        for hex in sorted(mark.hexes):
            drawn = sign(mark.kind)
            if mark.kind == MarkKind.OBJECTIVE:
                drawn = ring(mark.side, f"M0 0{grid.hexagon}")
                drawn += "" if hex in occupied else placed(star(mark.side, mark.points), 0, -12)
            yield placed(drawn, *grid.center(hex), sizes.get(hex, size))


def stars_aside(
    grid: Grid, places: Sequence[Mark], size: float, occupied: Collection[Hex]
) -> Iterator[str]:
    """Of the objectives that counters stand on: in the corner that those leave free."""
    sizes = room_at(grid, [*occupied, *objectives(places)], size)
    x, y = SHAPES["counter"]["beside_objective"]["star"]
    for mark in places:
        for hex in set(objectives([mark])).intersection(occupied):
            small = placed(star(mark.side), 0, 0, 0.75)
            drawn = small if mark.points is None else points_badge(str(mark.points))
            yield placed(placed(drawn, x, y), *grid.center(hex), sizes[hex])


def objectives(places: Iterable[Mark]) -> list[Hex]:
    return [hex for mark in places if mark.kind == MarkKind.OBJECTIVE for hex in mark.hexes]


def sign(kind: MarkKind, side: int | None = None) -> str:
    """A mark around 0,0, about the size of a hex."""
    if kind == MarkKind.DEPLOYMENT:
        return _area("M-24-20h48v40h-48z", side, 1)
    if kind == MarkKind.OBJECTIVE:
        return ring(side, SHAPES["ground"]["swatch"]) + placed(star(side), 0, 0, 1.3)
    return symbol(kind.name.lower())


def ring(side: int | None, hexagon: str) -> str:
    """Round an objective's hex, so that it shows whatever stands there."""
    held = "" if side is None else symbol("held", side_color(side), hexagon)
    return placed(symbol("ring", outline=hexagon) + held, 0, 0, 0.88)


def star(side: int | None, points: int | None = None) -> str:
    drawn = placed(
        symbol("objective", COLORS["gold"] if side is None else side_color(side)), 0, 0, 0.6
    )
    return drawn + ("" if points is None else placed(points_badge(str(points)), 17, 3, 0.9))


def points_badge(words: str) -> str:
    return symbol("points") + centered(words, 14, INK, 17)


def _area(outline: str, side: int | None, size: float) -> str:
    color = INK if side is None else side_color(side)
    dashes = f"{12 * size:.0f} {11 * size:.0f}"
    dashed = path(outline, "none", color, 6 * size, stroke_dasharray=dashes)
    return path(outline, "none", WHITE, 9 * size) + dashed
