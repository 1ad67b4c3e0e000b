"""What every picture is: a title and a caption, and under them blocks, such as a legend."""

from collections.abc import Sequence
from math import ceil
from typing import NamedTuple

from service.formats.pictures import svg
from service.formats.pictures.svg import FAINT_INK, MAX_SIDE, Markup, placed, text, text_width

Block = tuple[Markup, float]
"""Something drawn from its top left at 0,0, and its height."""
EM = 20
"""A page's margins are this wide, and its title and caption are sized by it."""
MOST_NOTE_LINES = 4


class Entry(NamedTuple):
    """Of a legend."""

    signs: Sequence[str]  # each drawn around 0,0, about the size of a hex
    name: str
    detail: str = ""


def page(
    title: str, caption: str, blocks: Sequence[Block], wide: int, width: int | None, em: float = EM
) -> str:
    """Laid out `wide`, then scaled to `width`, or less if it is too tall."""
    room = wide - 2 * em
    parts, y = [text(em, 1.9 * em, title, 1.3 * em, room, bold=True)], 2.4 * em
    if caption:
        size = max(0.7 * em, min(em, 0.99 * room / text_width(caption, 1)))
        parts.append(text(em, 3.4 * em, caption, size, room))
        y += 1.5 * em
    for block, height in blocks:
        parts.append(placed(block, round(em), round(y)))
        y += height
    high = ceil(y + 0.7 * em)
    scale = min((width or wide) / wide, MAX_SIDE / high)
    return svg.document(round(wide * scale), round(high * scale), placed(parts, 0, 0, scale), title)


def subtitle(words: str) -> Block:
    return text(0, 30, words, 17, bold=True), 40


def tiled(tiles: Sequence[Markup], across: int, wide: float, high: float) -> Block:
    """Tiles of one size, in rows."""
    drawn = [placed(tile, n % across * wide, n // across * high) for n, tile in enumerate(tiles)]
    return drawn, ceil(len(tiles) / across) * high


def legend(entries: Sequence[Entry], width: float, em: float, widest: float = 0) -> Block:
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
