"""The key under a picture: what each color and sign means."""

from collections.abc import Mapping, Sequence, Set
from math import ceil
from typing import NamedTuple

from service.formats.pictures.ground import swatch
from service.formats.pictures.looks import Look
from service.formats.pictures.page import Block
from service.formats.pictures.svg import FAINT_INK, placed, text, text_width
from service.rules.terrain import Chart, Going, Terrain

MOST_ENTRIES = 24
MOST_NOTE_LINES = 4
_MOST_SWATCHES = 4


class Entry(NamedTuple):
    signs: Sequence[str]  # each drawn around 0,0, about the size of a hex
    name: str
    detail: str = ""


def terrain_entries(keys: Set[str], looks: Mapping[str, Look], chart: Chart | None) -> list[Entry]:
    """The chart's rows that the map uses, then the keys that have no meaning."""
    entries = []
    for row in chart.terrain if chart else ():
        if used := [key for key in row.keys if key in keys][:_MOST_SWATCHES]:
            values = f"detect {row.detect} · defense {row.defense} · {_moving(row)}"
            entries.append(Entry([swatch(looks[key]) for key in used], row.name, values))
    for key in sorted(keys):
        if chart is None or key in chart.ignore:
            entries.append(Entry([swatch(looks[key])], key, "no effect" if chart else ""))
    if len(entries) > MOST_ENTRIES:
        entries[MOST_ENTRIES - 1 :] = [Entry([], f"and {len(entries) - MOST_ENTRIES + 1} more")]
    return entries


def _moving(row: Terrain) -> str:
    going = row.going[0] if row.going else Going(row.move)
    if going.impassable:
        return "impassable"
    classes = dict.fromkeys([*going.move_by_class, *going.impassable_to])
    cases = [f"{name} {cost}" if (cost := going.cost(name)) else f"no {name}" for name in classes]
    words = f"road, move {going.move}" if going.road else f"move {going.move}"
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
