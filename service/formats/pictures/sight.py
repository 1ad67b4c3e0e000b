"""What a hex can see, and one sight line with its running total."""

from collections.abc import Collection, Iterator
from math import dist

import numpy as np
from numpy.typing import NDArray

from service.formats.pictures import svg
from service.formats.pictures.frame import Grid
from service.formats.pictures.shapes import COLORS, SHAPES
from service.formats.pictures.svg import INK, WHITE, path, placed, symbol
from service.rules.hexes import Hex
from service.rules.sight.detection import CrossedHex, Detection
from service.rules.sight.sight import Sight
from service.rules.terrain import Board

_STOP = COLORS["stop"]


def seen_from(
    sight: Sight, viewer: Hex, ew: int, height: int = 1, target_height: int = 1
) -> set[Hex]:
    """The hexes in which this viewer would detect a unit: a `shading` for `map_svg`."""
    totals = sight.totals_from(viewer, height, target_height)
    return hexes_where(sight.board, (totals >= 0) & (totals <= ew))


def hexes_where(board: Board, mask: NDArray[np.bool_]) -> set[Hex]:
    col, row = board.map.origin
    return {Hex(col + x, row + y) for y, x in np.argwhere(mask).tolist()}


def shade(grid: Grid, seen: Collection[Hex], scale: float) -> str:
    """Hatch what is not seen. Its colors still show, and no terrain is hatched."""
    unseen = [hex for hex in grid.hexes if hex not in seen]
    hatch = SHAPES["hatch"]["pointy" if grid.layout.pointy else "flat"]
    spacing = "fine" if scale > 0.8 else "coarse" if scale > 0.2 else "single"
    strokes = grid.stamped(hatch[spacing], unseen)
    rim = path(grid.area(sorted(seen)), "none", WHITE, max(2.5, 1 / scale))
    return fog(grid.area(unseen), strokes, max(1.2, svg.HAIRLINE / scale)) + rim


def fog(area: str, strokes: str, pen: float) -> str:
    return path(area, COLORS["fog"]) + path(strokes, "none", COLORS["hatch"], pen)


def sight_line(grid: Grid, line: Detection, size: float) -> Iterator[str]:
    """Solid as far as the firer sees and dotted beyond, over the hexes that were counted."""
    start, end = grid.center(line.firer), grid.center(line.target)
    counted = grid.stamped(grid.hexagon, (step.hex for step in line.line))
    yield path(counted, "#ffffff30", INK, 1.5, stroke_dasharray="2 4")
    stop: tuple[float, float] = end
    if line.blocked_at is not None:
        (x0, y0), (x1, y1), (x, y) = start, end, grid.center(line.blocked_at)
        share = ((x - x0) * (x1 - x0) + (y - y0) * (y1 - y0)) / dist(start, end) ** 2
        stop = x0 + share * (x1 - x0), y0 + share * (y1 - y0)
        beyond = "M{:.1f} {:.1f}L{} {}".format(*stop, *end)
        yield svg.cased(beyond, _STOP, 7 * size, 11 * size, stroke_dasharray=f"0.1 {14 * size:.1f}")
    yield svg.cased("M{} {}L{:.1f} {:.1f}".format(*start, *stop), INK, 6 * size, 11 * size)


def totals(grid: Grid, line: Detection, size: float, occupied: Collection[Hex]) -> Iterator[str]:
    """Badges with the running total, where it grows and at the target. They avoid counters."""
    for step in reversed(_worth_showing(grid, line, 36 * size)):
        sign = badge(line, step)
        if step.hex in occupied:
            sign = placed(sign, 26, -32, 0.9)
        elif step.hex == line.target:
            sign = symbol("target") + sign
        yield placed(sign, *grid.center(step.hex), size)


def badge(line: Detection, step: CrossedHex) -> str:
    """From where the ground blocks, the total is no number that a player would count."""
    if step.hex == line.blocked_at and step.blocks:
        return symbol("blocked") + symbol("hill")
    if any(each.blocks and each.total <= step.total for each in line.line):
        return ""
    return total(step.total, over=step.total > line.ew, stops=step.hex == line.blocked_at)


def _worth_showing(grid: Grid, line: Detection, apart: float) -> list[CrossedHex]:
    """On a large map the totals would overlap. Those at the block and the target always show."""
    ends = (line.blocked_at, line.target)
    shown = [step for step in line.line if step.hex in ends]
    for step in line.line:
        at = grid.center(step.hex)
        grows = step.value + step.edge_value and step.total <= line.ew
        if grows and all(dist(at, grid.center(other.hex)) >= apart for other in shown):
            shown.append(step)
    return shown


def total(value: int | str, *, over: bool = False, stops: bool = False) -> str:
    """A running total around 0,0. The one that passes the firer's EW is a stop sign."""
    ink = _STOP if over else INK
    back = symbol("blocked" if stops else "total", ink)
    return back + svg.centered(str(value), 27, WHITE if stops else ink, 31)


def verdict(line: Detection) -> str:
    if hill := next((step.hex for step in line.line if step.blocks), None):
        return f"From {line.firer} to {line.target}: blocked by the ground at {hill}."
    sums = f"From {line.firer} to {line.target}: total {line.total} against EW {line.ew}."
    return f"{sums} Detected." if line.detected else f"{sums} Blocked at {line.blocked_at}."
