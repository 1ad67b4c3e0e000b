"""The numbers or letters along the top and the left side of a grid."""

import re
from collections.abc import Set
from itertools import pairwise
from statistics import mode

from service.errors import quoted
from service.formats.map_files.map_file import MapFile
from service.formats.map_files.sketch import ambiguous
from service.formats.map_files.spreadsheets.cells import Row, letters_in, number_in
from service.formats.map_files.spreadsheets.ranges import holding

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
    elif _are_labels(row.cells[row.indent :], inside | _kinds(set(down)), [row, *body], file):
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


def _kinds(cells: Set[str]) -> set[str]:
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
    kinds = _kinds(set(cells))
    return kinds == {"#"} or (len(kinds) == 1 and "" not in kinds and _counts_up(cells))
