"""What stands round a grid: its numbers or letters, titles to skip, and odd lines to refuse."""

import re
from collections import Counter
from collections.abc import Iterable, Set
from itertools import pairwise
from statistics import mode

from service.errors import Invalid, quoted
from service.formats.documents.maps import HOLE
from service.formats.map_files.map_file import MapFile
from service.formats.map_files.sketch import Sketch, ambiguous
from service.formats.map_files.spreadsheets.cells import Row, holding, letters_in, number_in
from service.formats.map_files.words import TERRAIN_WORDS, words_of

_LONGEST_CODE = 2  # letters in a code for terrain, such as `g`
_WORDS = " ".join(TERRAIN_WORDS["words"].values()).split()
_COMMON = {HOLE, *_WORDS, *(f"{word}s" for word in _WORDS)}
_WORDED = re.compile(r"([^0-9]{0,20}?)(-?[0-9]{1,6})([^0-9]{0,5})")  # V3, Zeile 1, 04xx
_PLAIN_KINDS = re.compile(r"(?:col|column|row|[cxry])?[ _]?#:?|a|A")


def column_numbers(row: Row, body: list[Row], file: MapFile, *, spaced: bool) -> dict[int, int]:
    """If `row` is a header: the number that it gives the cells at each position."""
    if not body:
        return {}
    side = min(other.indent for other in body)
    down = [other.cell(side) for other in body]
    is_labeled = _is_series(down)
    # With no corner cell, the labels stand one place to the left of their columns.
    short = spaced or len(row.cells) < max(len(other.cells) for other in body)
    shift = int(short and row.indent == side and _is_series(row.filled) and is_labeled)
    cells = [""] * shift + row.cells
    corner, across = "".join(cells[side : side + 1]), cells[side + 1 :]
    inside = _kinds({cell for other in body for cell in other.cells[side + 1 :]})
    has_corner = not any(cells[:side]) and _is_series(across) and not _is_series([corner, *across])
    # Labels are certain if no hex is written like them, or if both edges count up from a corner.
    is_unlike = has_corner and _kind(across[0]) not in inside and corner.lower() not in file.known
    is_framed = has_corner and not corner and is_labeled and _counts_up(across) and _counts_up(down)
    has_two = len(across) > 1 and len(down) > 1
    if (is_unlike and (across[1:] or is_labeled)) or (is_framed and (has_two or not shift)):
        first = side + 1
    elif _are_labels(row.cells[row.indent :], inside | _kinds(down), [row, *body], file):
        cells, first = row.cells, row.indent
    else:
        return {}
    columns = {index: _label(cells[index]) for index in range(first, len(cells))}
    if len(set(columns.values())) < len(columns):
        raise ambiguous(row.line, f"{row.quote()} numbers two columns alike.")
    return columns


def label_column(rows: list[Row], columns: dict[int, int], file: MapFile) -> int | None:
    """The position of the cells that number the rows, if there are any."""
    side = min(row.indent for row in rows)
    if columns:
        return side if side < min(columns) else None
    inside = {cell for row in rows for cell in row.cells[side + 1 :]}
    down = [row.cell(side) for row in rows]
    return side if inside and _are_labels(down, _kinds(inside), rows, file) else None


def row_numbers(rows: list[Row], index: int) -> list[int]:
    first: dict[int, int] = {}
    usual = mode(_kind(row.cell(index)) for row in rows)
    for row in rows:
        if not usual or _kind(row.cell(index)) != usual:
            raise ambiguous(
                row.line,
                f"{quoted(row.cell(index))} stands where a row number should. Mend it, begin a"
                " note with `# `, or name the grid's cells in `range`.",
            )
        if first.setdefault(number := _label(row.cell(index)), row.line) != row.line:
            raise ambiguous(row.line, f"row {number} is also on line {first[number]}.")
    return list(first)


def _are_labels(edge: list[str], inside: Set[str], rows: list[Row], file: MapFile) -> bool:
    """Whether the top row alone, or the left column alone, numbers the grid."""
    if len(edge) < 2 or not _is_series(edge) or not _PLAIN_KINDS.fullmatch(_kind(edge[0])):
        return False
    if _kind(edge[0]) not in inside and file.known.isdisjoint(map(str.lower, edge)):
        return len(set(edge)) == len(edge)
    if len(edge) > 2 and _counts_up(edge) and _label(edge[0]) < 2 and not file.is_cropped:
        raise ambiguous(
            rows[0].line,
            f"{quoted(' '.join(edge[:30]))} may be a header or terrain. Number both the rows and"
            " the columns and leave the corner cell empty, or read it as terrain with the `range`"
            f" {holding(rows)}.",
        )
    return False


def _kind(cell: str) -> str:
    """What labels of one series share: `#` for 3, `col #` for `Col 3`, `A` for D. Else empty."""
    if number_in(cell) is not None:
        return "#"
    if letters_in(cell) is not None:
        return "A" if cell.isupper() else "a" if cell.islower() else ""
    worded = _WORDED.fullmatch(cell)
    return f"{worded[1]}#{worded[3]}".lower() if worded else ""


def _kinds(cells: Iterable[str]) -> set[str]:
    return set(map(_kind, cells))


def _label(cell: str) -> int:
    """`3`, `Col 3` and `D` are all 3."""
    if (number := number_in(cell)) is not None:
        return number
    worded = _WORDED.fullmatch(cell)
    return int(worded[2]) if worded else letters_in(cell) or 0


def _counts_up(series: list[str]) -> bool:
    return all(b == a + 1 for a, b in pairwise(map(_label, series)))


def _is_series(cells: list[str]) -> bool:
    """Numbers in any order, or other labels of one kind that count up."""
    kinds = _kinds(cells)
    return kinds == {"#"} or (len(kinds) == 1 and "" not in kinds and _counts_up(cells))


def without_titles(sketch: Sketch, rows: list[Row], known: Set[str], *, spaced: bool) -> list[Row]:
    if spaced and _starts_with_a_spaced_title(rows, known):
        sketch.warn(f"Line {rows[0].line}: {rows[0].quote()} was skipped as a title.")
        rows = rows[1:]
    if not (wide := [row for row in rows if len(row.filled) > 1]):
        return rows
    grid = [row for row in rows if wide[0].line <= row.line <= wide[-1].line]
    left = min(row.indent for row in grid)
    terrain = known | set().union(*map(words_of, {cell for row in grid for cell in row.cells}))

    def is_hexes(row: Row) -> bool:
        text = row.cells[-1]
        is_word = len(text) <= _LONGEST_CODE or (text.islower() and " " not in text)
        is_hex = is_word or number_in(text) is not None or not terrain.isdisjoint(words_of(text))
        return is_hex or len(row.filled) > 1 or row.indent > left

    hexes = [index for index, row in enumerate(rows) if is_hexes(row)]
    for row in rows[: hexes[0]] + rows[hexes[-1] + 1 :]:
        # Above `Forest, Hills`, a lone `Swamp` is as likely a hex as a title.
        if row.cells[-1].lower() in _COMMON and all(r.cell(0)[:1].isupper() for r in grid):
            raise unsettled(row.line, f"{row.quote()} may be a title or a hex", rows)
        sketch.warn(f"Line {row.line}: {row.quote()} was skipped as a title.")
    return rows[hexes[0] : hexes[-1] + 1]


def refuse_odd_lines(rows: list[Row], start: int, known: Set[str], block: list[Row]) -> None:
    """`start` is the position of each row's first hex."""
    strange = _strange(rows, known)
    across = [row.cells[start:] for row in rows]
    for index in sorted(_odd(across, strange) + _written_differently(across)):
        if HOLE not in across[index]:
            cause = f"{rows[index].quote()} may be a title, a note or a row of hexes"
            raise unsettled(rows[index].line, cause, block)
    down = [[row.cell(start + index) for row in rows] for index in range(max(map(len, across)))]
    for index in _odd(down, strange):
        if len(cells := [cell for cell in down[index] if cell]) > 2:
            cause = f"the column {quoted(' '.join(cells[:30]))} may be labels, notes or hexes"
            raise unsettled(rows[0].line, cause, block)


def unsettled(line: int, cause: str, block: list[Row]) -> Invalid:
    """`block` is the whole grid, with its header."""
    return ambiguous(
        line,
        f"{cause}. Begin a line that is not hexes with `# `, or name the grid's cells in `range`."
        f" To read them all, give {holding(block)}.",
    )


def _starts_with_a_spaced_title(rows: list[Row], known: Set[str]) -> bool:
    """Spaces cut a title into cells, so it takes a blank line and words unlike the grid's."""
    first, *grid = rows
    cells = {cell for row in grid for cell in row.cells}
    if not grid or grid[0].line == first.line + 1 or cells == _strange(grid, known):
        return False
    terrain = _COMMON.union(known, *map(words_of, cells))
    return 2 * sum(terrain.isdisjoint(words_of(cell)) for cell in first.cells) > len(first.cells)


def _strange(rows: list[Row], known: Set[str]) -> set[str]:
    """The cells with no word that is known, is common for terrain, or stands in another cell."""
    lines = {tuple(row.filled) for row in rows}  # a title that is repeated counts once
    counts = Counter(cell for line in lines for cell in line)
    uses = Counter(word for cell in counts for word in words_of(cell))
    terrain = known | _COMMON | {word for word, count in uses.items() if count > 1}
    return {cell for cell in counts if counts[cell] == 1 and terrain.isdisjoint(words_of(cell))}


def _odd(lines: list[list[str]], strange: Set[str]) -> list[int]:
    """The lines of mostly strange cells, unless all lines are so."""
    odd = [
        index
        for index, line in enumerate(lines)
        if 2 * sum(cell in strange for cell in line) > sum(map(bool, line))
    ]
    return odd if len(odd) < sum(map(any, lines)) else []


def _written_differently(lines: list[list[str]]) -> list[int]:
    """An outer line with the only capital, or a key such as `g = forest` beside a map in codes."""
    starts = (next(filter(None, line), "") for line in lines)
    found = [i for i, cell in enumerate(starts) if len(cell) > _LONGEST_CODE and cell[0].isupper()]
    if len(lines) > 1 and found in ([0], [len(lines) - 1]):
        return found
    if max(map(len, lines)) < 3 or any(len(c) > _LONGEST_CODE for x in lines for c in x[:-1]):
        return []
    keys = (i for i, x in enumerate(lines) if x[1:] and x[1:-1] in ([], ["-"], ["="], [":"]))
    return [i for i in keys if len(lines[i][-1]) > _LONGEST_CODE]
