"""Telling a title or a note from a row of hexes, at the top or the bottom of a grid.

A wrong call at the top would renumber every hex, so what is skipped is always reported, and a
line that could be either is refused.
"""

import re
from collections import Counter
from collections.abc import Set
from enum import Enum, auto

from service.formats.documents.maps import HOLE
from service.formats.map_files.spreadsheets.cells import Row
from service.formats.map_files.words import words_of


class Verdict(Enum):
    HEXES = auto()
    TITLE = auto()
    EITHER = auto()


def is_comment(row: Row, known: Set[str], *, spaced: bool) -> bool:
    """`# Exported today`, but not a row that has `#` for mountains."""
    if not spaced:
        return row.cells[0].startswith("# ")
    return row.cells[0] == "#" and "#" not in known and any(len(c) > 2 for c in row.cells)


def judge(row: Row, body: list[Row], known: Set[str], *, spaced: bool) -> Verdict:
    """`body` is the rest of the grid, nearest row first. `known` is terrain wherever it stands."""
    cells = row.filled
    if HOLE in cells:
        return Verdict.HEXES
    spellings = {cell for other in body for cell in other.cells if cell}
    terrain = known | {word for cell in spellings for word in words_of(cell)}
    repeats = Counter(cells)
    unfamiliar = [c for c in cells if repeats[c] == 1 and terrain.isdisjoint(words_of(c))]
    # `My` alone could be a code for terrain, but not with a strange word after it.
    phrase = spaced and len(cells) > 1 and len(cells[1]) > 2 and unfamiliar[:2] == cells[:2]
    capitalized = _oddly_capitalized(" ".join(cells[: 1 + phrase]), spellings)
    width = max(len(other.cells) for other in body)
    if not unfamiliar:
        short = len(row.cells) < min(len(other.cells) for other in body)
        return Verdict.EITHER if short and (capitalized or _set_apart(row, body)) else Verdict.HEXES
    if 2 * len(unfamiliar) < len(cells):
        overlong = spaced and capitalized and len(cells) != width
        return Verdict.EITHER if overlong else Verdict.HEXES
    all_unfamiliar = len(unfamiliar) == len(cells)
    like_text = capitalized or _is_prose(cells, spellings)
    if len(cells) == width:  # as long as a row of hexes, so it takes more to call it a title
        if like_text and all_unfamiliar and spaced:
            return Verdict.TITLE
        return Verdict.EITHER if like_text and (all_unfamiliar or spaced) else Verdict.HEXES
    if like_text or _set_apart(row, body):
        return Verdict.TITLE if all_unfamiliar or spaced else Verdict.EITHER
    # All other lines are of one length, and this one is not.
    misfit = len(body) > 1 and len({r.fields for r in body}) == 1 and row.fields != body[0].fields
    if misfit and all_unfamiliar and len(cells[0]) > 2:
        return Verdict.TITLE
    lone = len(row.cells) == 1 and len(cells[0]) > 2
    return Verdict.EITHER if lone or (misfit and spaced) else Verdict.HEXES


def _oddly_capitalized(cell: str, spellings: Set[str]) -> bool:
    """It has capitals in a way that few of the grid's words do."""
    if len(cell) < 3 or cell == cell.lower() or cell in spellings:
        return False
    alike = sum(s != s.lower() and s.isupper() == cell.isupper() for s in spellings)
    return 2 * alike < len(spellings)


def _is_prose(cells: list[str], spellings: Set[str]) -> bool:
    def phrase(cell: str) -> bool:
        return bool(re.search(r"[^\s+] [^\s+]", cell))

    if any(len(cell) > 1 and (":" in cell or "=" in cell) for cell in cells):
        return True
    return any(map(phrase, cells)) and 4 * sum(map(phrase, spellings)) <= len(spellings)


def _set_apart(row: Row, body: list[Row]) -> bool:
    """A blank line lies between it and the grid, which is not itself double-spaced."""
    lines = [other.line for other in (row, *body[:2])]
    return abs(lines[1] - lines[0]) > 1 and (len(lines) < 3 or abs(lines[2] - lines[1]) == 1)
