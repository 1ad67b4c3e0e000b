"""The key under a picture: what each color and sign means."""

from collections import Counter
from collections.abc import Mapping, Sequence
from math import ceil
from operator import itemgetter
from typing import NamedTuple

from service.formats.pictures.frame import Grid
from service.formats.pictures.ground import edge_swatch, swatch
from service.formats.pictures.looks import BARE, Look
from service.formats.pictures.page import Block
from service.formats.pictures.relief import deepened, tint
from service.formats.pictures.svg import FAINT_INK, placed, text, text_width
from service.rules.terrain import Chart, Going, Terrain

MOST_ENTRIES = 24
MOST_NOTE_LINES = 4
_MOST_SWATCHES = 4


class Entry(NamedTuple):
    signs: Sequence[str]  # each drawn around 0,0, about the size of a hex
    name: str
    detail: str = ""


def terrain_entries(grid: Grid, looks: Mapping[str, Look], chart: Chart | None) -> list[Entry]:
    """The chart's rows that the map uses, then the keys that have no meaning."""
    entries = []
    for keys, draw, on_side in (grid.keys, swatch, False), (grid.edge_keys, edge_swatch, True):
        meanings = (chart.fair or chart) if chart and on_side else chart
        for row in meanings.terrain if meanings else ():
            if used := [key for key in row.keys if key in keys][:_MOST_SWATCHES]:
                entries.append(
                    Entry([draw(looks[key]) for key in used], row.name, _values(row, on_side))
                )
        for key in sorted(keys):
            if chart is None or key in chart.ignore:
                entries.append(Entry([draw(looks[key])], key, "no effect" if chart else ""))
    if len(entries) > MOST_ENTRIES:
        entries[MOST_ENTRIES - 1 :] = [Entry([], f"and {len(entries) - MOST_ENTRIES + 1} more")]
    return entries


def height_entries(grid: Grid, looks: Mapping[str, Look], chart: Chart | None) -> list[Entry]:
    low, high = grid.levels
    if low == high:
        return []
    ground = (looks[keys[0]] for _, keys in grid.map.hexes() if looks[keys[0]].form == "ground")
    color = max(Counter(ground).items(), key=itemgetter(1), default=(BARE, 0))[0].color
    levels = dict.fromkeys([low, (low + high) // 2, high])
    signs = [swatch(Look("ground", deepened(color, tint(grid, level)))) for level in levels]
    climb = f"move +{chart.climb.up} for each level up" if chart else ""
    return [Entry(signs, f"levels {low} to {high}", climb)]


def _values(row: Terrain, on_side: bool) -> str:
    going, more = row.going[0] if row.going else Going(row.move), "+" * on_side
    if on_side and going.road:
        return f"move {going.move}"
    covers = [f"{name} {more}{cover}" for name, cover in row.defense_by_class.items()]
    defense = f"{more}{row.defense}" + f" ({', '.join(covers)})" * bool(covers)
    return f"detect {more}{row.detect} · defense {defense} · {_moving(going, more)}"


def _moving(going: Going, more: str) -> str:
    if going.impassable:
        return "impassable"
    tolls = {name: going.toll(name) for name in [*going.move_by_class, *going.impassable_to]}
    cases = [f"no {name}" if n is None else f"{name} {more}{n}" for name, n in tolls.items()]
    words = f"road, move {going.move}" if going.road else f"move {more}{going.move}"
    return f"{words} ({', '.join(cases)})" if cases else words


def table(entries: Sequence[Entry], width: float, em: float, widest: float = 0) -> Block:
    """Entries in columns, of up to `widest` or half the width. `em` is the size of their names."""
    if not entries:
        return "", 0
    pitch, small = 1.75 * em, 0.8 * em
    needs = [
        len(entry.signs) * pitch
        + max(text_width(entry.name, em), text_width(entry.detail, small))
        + em
        for entry in entries
    ]
    columns = _columns(
        [min(need, widest or max(width / 2, 22 * em), width) for need in needs], width
    )
    step = (2.65 if any(entry.detail for entry in entries) else 2.2) * em
    parts = []
    for index, (signs, name, detail) in enumerate(entries):
        line, column = divmod(index, len(columns))
        x, y = sum(columns[:column]), (line + 0.5) * step
        parts += [placed(s, x + (n + 0.5) * pitch, y, em / 31) for n, s in enumerate(signs)]
        indent = len(signs) * pitch + 0.4 * em
        room = columns[column] - indent - 0.3 * em
        parts.append(text(x + indent, y + (-0.12 if detail else 0.36) * em, name, em, room))
        if detail:
            parts.append(text(x + indent, y + 0.92 * em, detail, small, room, fill=FAINT_INK))
    return parts, ceil(len(entries) / len(columns)) * step


def _columns(needs: Sequence[float], width: float) -> list[float]:
    """The widths of as many columns as will fit."""
    for count in range(len(needs), 0, -1):
        columns = [max(needs[start::count]) for start in range(count)]
        if sum(columns) <= width:
            break
    spare = (width - sum(columns)) / count
    return [
        column + (spare if count < len(needs) else min(spare, width / 40)) for column in columns
    ]


def footnotes(notes: Sequence[str], width: float, em: float) -> Block:
    """Notes in a few lines. A note is split only if it must be."""
    lines: list[str] = []
    for note in notes:
        pieces = [note] if text_width(note, em) <= width else note.split(" ")
        for index, piece in enumerate(pieces):
            longer = f"{lines[-1]}{' ' if index else ' · '}{piece}" if lines else piece
            if len(lines) < MOST_NOTE_LINES and (not lines or text_width(longer, em) > width):
                lines.append(piece)
            else:
                lines[-1] = longer
    parts = [text(0, (n + 0.8) * 1.4 * em, line, em, width) for n, line in enumerate(lines)]
    return parts, len(lines) * 1.4 * em
