"""What a hex can see, and one sight line with its running total: on the map, and from the side."""

from collections.abc import Collection, Iterator, Mapping
from itertools import groupby
from math import ceil, dist

import numpy as np
from numpy.typing import NDArray

from service.formats.pictures import svg
from service.formats.pictures.board.grid import Grid
from service.formats.pictures.board.looks import BARE, Look
from service.formats.pictures.page import Block
from service.formats.pictures.svg import COLORS, INK, SHAPES, WHITE, cased, path, placed, symbol
from service.rules.hexes import Hex
from service.rules.sight.detection import CrossedHex, Detection
from service.rules.sight.sight import Sight
from service.rules.terrain import MURK, Board, Terrain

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
    spacing = "fine" if scale > 0.8 else "coarse" if scale > 0.2 else "single"
    strokes = grid.stamped(SHAPES["hatch"][grid.tops][spacing], unseen)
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
        yield cased(beyond, _STOP, 7 * size, 11 * size, stroke_dasharray=f"0.1 {14 * size:.1f}")
    yield cased("M{} {}L{:.1f} {:.1f}".format(*start, *stop), INK, 6 * size, 11 * size)


def totals(grid: Grid, line: Detection, size: float, occupied: Collection[Hex]) -> Iterator[str]:
    """Badges with the running total, where it grows and at the target. They avoid counters."""
    # On a large map they would overlap. Those at the block and the target always show.
    shown = [step for step in line.line if step.hex in (line.blocked_at, line.target)]
    for step in line.line:
        at, grows = grid.center(step.hex), step.value + step.edge_value and step.total <= line.ew
        if grows and all(dist(at, grid.center(other.hex)) >= 36 * size for other in shown):
            shown.append(step)
    for step in reversed(shown):
        sign = _badge(line, step)
        if step.hex in occupied:
            sign = placed(sign, 26, -32, 0.9)
        elif step.hex == line.target:
            sign = symbol("target") + sign
        yield placed(sign, *grid.center(step.hex), size)


def _badge(line: Detection, step: CrossedHex) -> str:
    """From where the ground blocks, the total is no number that a player would count."""
    if step.hex == line.blocked_at and step.blocks:
        return symbol("blocked") + symbol("hill")
    if any(each.blocks and each.total <= step.total for each in line.line):
        return ""
    return total(step.total, over=step.total > line.ew, stops=step.hex == line.blocked_at)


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


def side_view(
    board: Board, line: Detection, looks: Mapping[str, Look], width: float, em: float
) -> Block:
    view = _SideView(board, line, width, em)
    title = svg.text(0, 1.2 * em, "From the side", em, bold=True)
    parts = view.sky(), view.numbers(), view.cover(looks), view.earth(looks), view.sight()
    return [title, *map(svg.joined, parts)], view.top + view.tall + 1.9 * em


class _SideView:
    """A place is a distance from the firer. `x` and `y` turn places and heights into pixels."""

    def __init__(self, board: Board, line: Detection, width: float, em: float) -> None:
        self.board, self.line, self.em = board, line, em
        self.hexes = [line.firer, *(step.hex for step in line.line)]
        self.levels = [board.map.level(line.firer), *(step.level for step in line.line)]
        self.hills = [step.hex for step in line.line if step.blocks]
        self.distances = [board.layout.distance(line.firer, hex) for hex in self.hexes]
        # Each hex's middle and width. Those at one distance share its room.
        shares = [(distance, len([*alike])) for distance, alike in groupby(self.distances)]
        self.spans = [(at - 0.5 + (i + 0.5) / n, 1 / n) for at, n in shares for i in range(n)]
        tops = [foot + row.height for _, _, foot, row, _ in self.standing() if row.height < MURK]
        self.low, self.high = min(self.levels) - 0.5, max(*self.levels, *tops, *line.eyes) + 0.5
        self.left, self.top, self.right = 1.8 * em, 1.9 * em, width
        self.step = (width - self.left) / (line.distance + 1)
        self.tall = min(11 * em, 2 * em * (self.high - self.low))

    def x(self, place: float) -> float:
        return round(self.left + (place + 0.5) * self.step, 1)

    def y(self, height: float) -> float:
        share = (self.high - min(height, self.high)) / (self.high - self.low)
        return round(self.top + share * self.tall, 1)

    def column(self, place: float, wide: float, foot: float, head: float) -> str:
        left, right = self.x(place - wide / 2), self.x(place + wide / 2)
        return f"M{left} {self.y(foot)}V{self.y(head)}H{right}V{self.y(foot)}z"

    def standing(self) -> Iterator[tuple[float, float, int, Terrain, bool]]:
        """Each row that hides: its place, its width, the level under it, and whether it counted."""
        by_key, levels = self.board.chart.by_key, self.levels
        for n, step in enumerate(self.line.line):
            place, room = self.spans[n + 1]
            on_side = place - room / 2, 0.16, max(levels[n : n + 2]), step.edge, step.edge_value
            in_hex = place, 0.8 * room, step.level, step.terrain, step.value and not step.blocks
            for at, wide, foot, terrain, counted in in_hex, on_side:
                rows = [by_key[key] for key in terrain.keys if key in by_key] if terrain else []
                rows.sort(key=lambda row: -row.height)
                yield from ((at, wide, foot, row, bool(counted)) for row in rows if row.detect)

    def sky(self) -> Iterator[str]:
        yield svg.rect(self.left, self.top, self.right - self.left, self.tall, COLORS["sky"])
        size = 0.75 * self.em
        every = ceil(1.3 * size * (self.high - self.low) / self.tall)
        for level in range(ceil(self.low / every) * every, ceil(self.high), every):
            y = self.y(level)
            yield path(f"M{self.left} {y}H{self.right:.1f}", "none", COLORS["hexside"], 0.6)
            yield svg.text(self.left - 4, y + size / 3, str(level), size, text_anchor="end")

    def numbers(self) -> Iterator[str]:
        """Of the hexes, as many as there is room for: first those that decide the line."""
        line, size = self.line, 0.75 * self.em
        spans = dict(zip(self.hexes, self.spans, strict=True))
        apart = 1.2 * max(svg.text_width(str(hex), size) for hex in spans)
        deciding = filter(None, [*self.hills[:1], line.blocked_at, line.firer, line.target])
        y, taken = self.y(self.low) + 1.3 * size, list[float]()
        for hex in *deciding, *(step.hex for step in line.line if step.value), *spans:
            x = min(self.x(spans[hex][0]), round(self.right, 1) - apart / 3)
            if all(abs(x - other) >= apart for other in taken):
                taken.append(x)
                yield svg.text(x, y, str(hex), size, text_anchor="middle", fill=svg.FAINT_INK)

    def cover(self, looks: Mapping[str, Look]) -> Iterator[str]:
        for place, wide, foot, row, counted in self.standing():
            look, head = looks[row.keys[0]], foot + row.height
            outline = self.column(place, wide, foot, head)
            if row.height >= MURK:
                yield path(outline, look.color, opacity=0.3)
                continue
            yield path(outline, look.color, INK, opacity=1 if counted else 0.45)
            size = min(wide * self.step / 36, (self.y(foot) - self.y(head)) / 30, self.em / 16)
            if look.form == "ground" and look.pattern and size > 0.3:
                pattern = path(f"M0-7{look.pattern}", "none", COLORS["pattern"], 2.4)
                yield placed(pattern, self.x(place), self.y((foot + head) / 2), size)

    def earth(self, looks: Mapping[str, Look]) -> Iterator[str]:
        for hex, level, span in zip(self.hexes, self.levels, self.spans, strict=True):
            if keys := self.board.map.keys_at(hex):
                top = next((looks[key] for key in keys if looks[key].form == "ground"), BARE)
                earth = COLORS["contour" if hex in self.hills else "earth"]
                yield path(self.column(*span, self.low, level), earth, earth, 0.6)
                yield path(self.column(*span, level - 0.16, level), top.color, INK, 0.6)

    def sight(self) -> Iterator[str]:
        """Solid as far as the firer sees, with the running total as on the map."""
        line, size = self.line, self.em / 30
        heights = [line.eyes[0], *(step.line_height for step in line.line)]
        points = [(self.x(d), self.y(h)) for d, h in zip(self.distances, heights, strict=True)]
        corners = [f"{x} {y}" for x, y in points]
        stop = self.hexes.index(line.blocked_at) if line.blocked_at else len(points)
        if stop < len(points) - 1:
            beyond, dots = "M" + " ".join(corners[stop:]), f"0.1 {12 * size:.1f}"
            yield cased(beyond, _STOP, 6 * size, 9 * size, stroke_dasharray=dots)
        yield cased("M" + " ".join(corners[: stop + 1]), INK, 5 * size, 9 * size)
        for end in 0, -1:
            yield cased(f"M{corners[end]}V{self.y(self.levels[end])}", INK, 4 * size, 7 * size)
        yield placed(symbol("viewer"), *points[0], size)
        yield placed(symbol("target"), *points[-1], size)
        shown = -self.em
        for place, step in enumerate(line.line, 1):
            grows = step.value + step.edge_value and points[place][0] - shown > 40 * size
            if place == stop or (grows and place < stop):
                shown = points[place][0]
                yield placed(_badge(line, step), *points[place], size)
