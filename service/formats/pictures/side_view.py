"""A sight line from the side: the ground, what stands on it, and the line between the eyes."""

from collections.abc import Iterator, Mapping
from itertools import groupby
from math import ceil

from service.formats.pictures import sight
from service.formats.pictures.looks import BARE, Look
from service.formats.pictures.page import Block
from service.formats.pictures.shapes import COLORS
from service.formats.pictures.svg import (
    FAINT_INK,
    INK,
    cased,
    path,
    placed,
    rect,
    symbol,
    text,
    text_width,
)
from service.rules.hexes import Hex
from service.rules.sight.detection import Detection
from service.rules.terrain import MURK, Board, Terrain


class _Frame:
    """Where a distance from the firer and a height go, in pixels."""

    def __init__(self, places: int, low: float, high: float, width: float, em: float) -> None:
        self.left, self.top, self.em = 1.8 * em, 1.9 * em, em
        self.low, self.high = low - 0.5, high + 0.5
        self.step = (width - self.left) / places
        self.tall = min(11 * em, 2 * em * (self.high - self.low))

    def x(self, place: float) -> float:
        return round(self.left + (place + 0.5) * self.step, 1)

    def y(self, height: float) -> float:
        share = (self.high - min(height, self.high)) / (self.high - self.low)
        return round(self.top + share * self.tall, 1)

    def column(self, place: float, wide: float, foot: float, head: float) -> str:
        left, right = self.x(place - wide / 2), self.x(place + wide / 2)
        return f"M{left} {self.y(foot)}V{self.y(head)}H{right}V{self.y(foot)}z"


def side_view(
    board: Board, line: Detection, looks: Mapping[str, Look], width: float, em: float
) -> Block:
    hexes = [line.firer, *(step.hex for step in line.line)]
    levels = [board.map.level(line.firer), *(step.level for step in line.line)]
    distances = [board.layout.distance(line.firer, hex) for hex in hexes]
    spans = _spans(distances)
    standing = [*_standing(board, line, levels, spans)]
    tops = [foot + row.height for _, _, foot, row, _ in standing if row.height < MURK]
    frame = _Frame(line.distance + 1, min(levels), max(*levels, *tops, *line.eyes), width, em)
    parts = [
        text(0, 1.2 * em, "From the side", em, bold=True),
        rect(frame.left, frame.top, width - frame.left, frame.tall, COLORS["sky"]),
        *_levels(frame, line.distance),
        *_hexes(frame, line, {hex: span[0] for hex, span in zip(hexes, spans, strict=True)}),
    ]
    for place, wide, foot, row, counted in standing:
        look = looks[next(key for key in row.keys if key in looks)]
        outline = frame.column(place, wide, foot, foot + row.height)
        rim = None if row.height >= MURK else INK
        strength = 0.3 if not rim else 1 if counted else 0.45
        parts.append(path(outline, look.color, rim, 1, opacity=strength))
        size = min(
            wide * frame.step / 36, (frame.y(foot) - frame.y(foot + row.height)) / 30, em / 16
        )
        if look.form == "ground" and look.pattern and rim and size > 0.3:
            pattern = path(f"M0-7{look.pattern}", "none", COLORS["pattern"], 2.4)
            parts.append(placed(pattern, frame.x(place), frame.y(foot + row.height / 2), size))
    hills = {step.hex for step in line.line if step.blocks}
    for hex, level, span in zip(hexes, levels, spans, strict=True):
        if keys := board.map.keys_at(hex):
            top = next((looks[key] for key in keys if looks[key].form == "ground"), BARE)
            earth = COLORS["contour" if hex in hills else "earth"]
            parts.append(path(frame.column(*span, frame.low, level), earth, earth, 0.6))
            parts.append(path(frame.column(*span, level - 0.16, level), top.color, INK, 0.6))
    return [*parts, *_line(frame, line, distances, levels)], frame.top + frame.tall + 1.9 * em


def _spans(distances: list[int]) -> list[tuple[float, float]]:
    """Each hex's middle and width. Those at one distance share its room."""
    spans = []
    for distance, alike in groupby(distances):
        count = len([*alike])
        spans += [(distance - 0.5 + (n + 0.5) / count, 1 / count) for n in range(count)]
    return spans


def _standing(
    board: Board, line: Detection, levels: list[int], spans: list[tuple[float, float]]
) -> Iterator[tuple[float, float, int, Terrain, bool]]:
    """Each row that hides: its place, its width, the level under it, and whether it counted."""
    by_key = board.chart.by_key
    for n, step in enumerate(line.line):
        place, room = spans[n + 1]
        on_side = place - room / 2, 0.16, max(levels[n : n + 2]), step.edge, step.edge_value
        in_hex = place, 0.8 * room, step.level, step.terrain, step.value and not step.blocks
        for at, wide, foot, terrain, counted in in_hex, on_side:
            rows = [by_key[key] for key in terrain.keys if key in by_key] if terrain else []
            for row in sorted(rows, key=lambda row: -row.height):
                if row.detect:
                    yield at, wide, foot, row, bool(counted)


def _levels(frame: _Frame, distance: int) -> Iterator[str]:
    size, right = 0.75 * frame.em, frame.x(distance + 0.5)
    every = ceil(1.3 * size * (frame.high - frame.low) / frame.tall)
    for level in range(ceil(frame.low / every) * every, ceil(frame.high), every):
        y = frame.y(level)
        yield path(f"M{frame.left} {y}H{right}", "none", COLORS["hexside"], 0.6)
        yield text(frame.left - 4, y + size / 3, str(level), size, text_anchor="end")


def _hexes(frame: _Frame, line: Detection, places: Mapping[Hex, float]) -> Iterator[str]:
    """Along the foot, as many as there is room for: first those that decide the line."""
    size = 0.75 * frame.em
    apart = 1.2 * max(text_width(str(hex), size) for hex in places)
    hills = [step.hex for step in line.line if step.blocks]
    adding = [step.hex for step in line.line if step.value]
    y, taken = frame.y(frame.low) + 1.3 * size, list[float]()
    for hex in filter(
        None, [*hills[:1], line.blocked_at, line.firer, line.target, *adding, *places]
    ):
        x = min(frame.x(places[hex]), frame.x(line.distance + 0.5) - apart / 3)
        if all(abs(x - other) >= apart for other in taken):
            taken.append(x)
            yield text(x, y, str(hex), size, text_anchor="middle", fill=FAINT_INK)


def _line(frame: _Frame, line: Detection, distances: list[int], levels: list[int]) -> Iterator[str]:
    """Solid as far as the firer sees, with the running total as on the map."""
    heights = [line.eyes[0], *(step.line_height for step in line.line)]
    points = [(frame.x(d), frame.y(height)) for d, height in zip(distances, heights, strict=True)]
    stop = next((n for n, x in enumerate(line.line, 1) if x.hex == line.blocked_at), len(points))
    seen, beyond = (
        "M" + " ".join(f"{x} {y}" for x, y in part) for part in (points[: stop + 1], points[stop:])
    )
    size = frame.em / 30
    if stop < len(points) - 1:
        dots = f"0.1 {12 * size:.1f}"
        yield cased(beyond, COLORS["stop"], 6 * size, 9 * size, stroke_dasharray=dots)
    yield cased(seen, INK, 5 * size, 9 * size)
    for end in 0, -1:
        yield cased("M{} {}V{}".format(*points[end], frame.y(levels[end])), INK, 4 * size, 7 * size)
    yield placed(symbol("viewer"), *points[0], size)
    yield placed(symbol("target"), *points[-1], size)
    shown = -frame.em
    for place, step in enumerate(line.line, 1):
        grows = step.value + step.edge_value and points[place][0] - shown > 40 * size
        if place == stop or (grows and place < stop):
            shown = points[place][0]
            yield placed(sight.badge(line, step), *points[place], size)
