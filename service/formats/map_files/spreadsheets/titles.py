"""The one rule for what stands round a grid: a title is skipped, and an odd line is refused."""

import re
from collections import Counter
from collections.abc import Set

from service.errors import Invalid, quoted
from service.formats.documents.maps import HOLE
from service.formats.map_files.sketch import Sketch, ambiguous
from service.formats.map_files.spreadsheets.cells import Row, number_in
from service.formats.map_files.spreadsheets.ranges import holding
from service.formats.map_files.words import TERRAIN_WORDS, words_of

_LONGEST_CODE = 2  # letters in a code for terrain, such as `g`
_COMMON = {
    word + plural
    for words in TERRAIN_WORDS["words"].values()
    for word in words.split()
    for plural in ("", "s")
}
_KEY = re.compile(r"\S{1,2}\t(?:[-=:]\t)?[^\W\d]{3,}")  # `g = forest`, its cells joined by tabs


def without_titles(sketch: Sketch, rows: list[Row], known: Set[str], *, spaced: bool) -> list[Row]:
    wide = [index for index, row in enumerate(rows) if len(row.filled) > 1]
    if not wide:
        return rows
    top, bottom = wide[0], wide[-1]
    if spaced:
        top = max(top, _lines_set_apart(rows, known))
    grid = rows[top : bottom + 1]
    left = min((row.indent for row in grid), default=0)
    cells = {cell for row in grid for cell in row.cells}
    terrain = known | {word for cell in cells for word in words_of(cell)}

    def is_title(row: Row) -> bool:
        text = " ".join(row.filled)
        is_word = len(text) <= _LONGEST_CODE or (text.islower() and " " not in text)
        is_hex = is_word or number_in(text) is not None or not terrain.isdisjoint(words_of(text))
        return row.indent <= left and not is_hex

    start = next((i for i in range(top) if not is_title(rows[i])), top)
    end = next((i for i in range(len(rows) - 1, bottom, -1) if not is_title(rows[i])), bottom)
    # Above `Forest, Hills`, a lone `Swamp` is as likely a hex as a title.
    is_capitalized = all(row.cell(0)[:1].isupper() for row in grid)
    for row in rows[:start] + rows[end + 1 :]:
        if row.filled[0].lower() in _COMMON and len(row.filled) == 1 and is_capitalized:
            raise unsettled(row.line, f"{row.quote()} may be a title or a hex", holding(rows))
        sketch.warn(f"Line {row.line}: {row.quote()} was skipped as a title.")
    return rows[start : end + 1]


def refuse_odd_lines(rows: list[Row], start: int, known: Set[str], block: str) -> None:
    """`start` is the position of each row's first hex."""
    strange = _strange(rows, known)
    across = [row.cells[start:] for row in rows]
    width = max(map(len, across))
    odd = _odd(across, strange) + _with_the_only_capitals(across)
    odd += [i for i, cells in enumerate(across) if width > 2 and _is_key(cells, rows)]
    if row := next((rows[i] for i in sorted(odd) if HOLE not in across[i]), None):
        raise unsettled(row.line, f"{row.quote()} may be a title, a note or a row of hexes", block)
    down = [[row.cell(start + index) for row in rows] for index in range(width)]
    for index in _odd(down, strange):
        if len(cells := [cell for cell in down[index] if cell]) > 2:
            shown = quoted(" ".join(cells[:30]))
            raise unsettled(
                rows[0].line, f"the column {shown} may be labels, notes or hexes", block
            )


def unsettled(line: int, cause: str, block: str) -> Invalid:
    """`block` is the range that holds the whole grid."""
    return ambiguous(
        line,
        f"{cause}. Begin a line that is not hexes with `# `, or name the grid's cells in `range`."
        f" To read them all, give {block}.",
    )


def _lines_set_apart(rows: list[Row], known: Set[str]) -> int:
    """Spaces cut a title into cells, so it takes a blank line and words unlike the grid's."""
    gap = next((i for i in range(1, len(rows)) if rows[i].line > rows[i - 1].line + 1), 0)
    below = {cell for row in rows[gap:] for cell in row.cells}
    if below == _strange(rows[gap:], known):
        return 0
    terrain = known | _COMMON | {HOLE} | {word for cell in below for word in words_of(cell)}
    for row in rows[:gap]:
        if 2 * sum(terrain.isdisjoint(words_of(cell)) for cell in row.cells) <= len(row.cells):
            return 0
    return gap


def _strange(rows: list[Row], known: Set[str]) -> set[str]:
    """The cells with no word that is known, is common for terrain, or stands in another cell."""
    lines = {tuple(row.filled) for row in rows}  # a title that is repeated counts once
    counts = Counter(cell for line in lines for cell in line)
    words = {cell: words_of(cell) for cell in counts}
    uses = Counter(word for cell in counts for word in words[cell])
    terrain = known | _COMMON | {HOLE} | {word for word, count in uses.items() if count > 1}
    return {cell for cell in counts if counts[cell] == 1 and terrain.isdisjoint(words[cell])}


def _odd(lines: list[list[str]], strange: Set[str]) -> list[int]:
    """The lines of mostly strange cells, unless all lines are so."""
    odd = [
        index
        for index, line in enumerate(lines)
        if 2 * sum(cell in strange for cell in line) > sum(map(bool, line))
    ]
    return odd if len(odd) < sum(map(any, lines)) else []


def _with_the_only_capitals(lines: list[list[str]]) -> list[int]:
    """The first or the last line, if it alone begins as a sentence does."""
    starts = (next(filter(None, line), "") for line in lines)
    found = [i for i, cell in enumerate(starts) if len(cell) > _LONGEST_CODE and cell[0].isupper()]
    return found if len(lines) > 1 and found in ([0], [len(lines) - 1]) else []


def _is_key(cells: list[str], rows: list[Row]) -> bool:
    """A code and then a word, beside a map that is otherwise written in codes."""
    if not _KEY.fullmatch("\t".join(cells)):
        return False
    return all(len(cell) <= _LONGEST_CODE for row in rows for cell in row.cells[:-1])
