"""A spreadsheet with a cell for each hex."""

from bisect import bisect
from collections.abc import Set
from itertools import pairwise

from service import limits
from service.errors import quoted
from service.formats.documents.maps import HOLE
from service.formats.map_files.map_file import MapFile
from service.formats.map_files.sketch import Sketch, ambiguous, require_few_words, too_wide
from service.formats.map_files.spreadsheets import lists, margins
from service.formats.map_files.spreadsheets.cells import (
    SPACES,
    Row,
    find_separator,
    number_in,
    rows_of,
    terrain_in,
)
from service.formats.map_files.spreadsheets.hex_numbers import PRINTED
from service.formats.map_files.words import Words

MARGIN = 30  # rows or columns for titles and headers

_FEWEST_STAGGERED = 8
_NOTES = {"note", "notes", "remark", "remarks", "comment", "comments"}


def read(file: MapFile) -> Sketch:
    sketch, separator = Sketch("grid"), find_separator(file.lines)
    spaced = separator == SPACES
    rows, empty_lines = _load(sketch, file, separator)
    if not rows:
        return sketch
    if file.format != "grid":
        lists.refuse_partial_header(rows, spaced=spaced)
    if not file.is_cropped:
        rows = _without_notes(sketch, rows, file.known)
        rows = margins.without_titles(sketch, rows, file.known, spaced=spaced)
        _refuse_staggered_cells(rows)
    block, body = rows, rows[1:]
    if len(body) > 1 and body[-1].filled == rows[0].filled:  # printed maps repeat their header
        body.pop()
    if columns := margins.column_numbers(rows[0], body, file, spaced=spaced):
        rows = body
    side = margins.label_column(rows, columns, file)
    start = 0 if side is None else side + 1
    if not columns:
        _refuse_list(rows, start, file)
    if not file.is_cropped and not (columns and start):
        margins.refuse_odd_lines(rows, start, file.known, block)
    if side is not None:
        numbers = margins.row_numbers(rows, side)
    elif file.is_cropped:
        holes = [line for line in empty_lines if not columns or line > block[0].line]
        numbers = [index + bisect(holes, row.line) for index, row in enumerate(rows)]
    else:
        _refuse_gaps(sketch, rows, empty_lines, file.lines, block)
        numbers = list(range(len(rows)))
    _refuse_alignment(rows, file.lines, separator)
    _fill(sketch, dict(zip(numbers, rows, strict=True)), start, columns)
    return sketch


def _load(sketch: Sketch, file: MapFile, separator: str) -> tuple[list[Row], list[int]]:
    """The rows with text, and the lines that have only separators."""
    most, spellings = limits.MAP_SIDE + MARGIN, set[str]()
    rows, empty_lines = list[Row](), list[int]()
    for row in rows_of(file.lines, separator):
        if not row.cells:
            empty_lines.append(row.line)
        elif row.is_comment(file.lines, file.known):
            sketch.warn(f"Line {row.line}: {row.quote()} was skipped as a comment.")
        elif max(len(row.cells), len(rows) + 1) > most:
            raise too_wide(f"By line {row.line} the grid has more than {most} rows or columns")
        else:
            rows.append(row)
            spellings.update(row.cells)
            require_few_words(len(spellings))
    return rows, empty_lines


def _without_notes(sketch: Sketch, rows: list[Row], known: Set[str]) -> list[Row]:
    """Less a last column whose heading says that it is not terrain."""
    top = max(rows, key=lambda row: len(row.cells))  # the first of the longest
    last = len(top.cells) - 1
    if top.indent == last or top.cells[last].lower() not in _NOTES - known:
        return rows
    sketch.warn(f"Line {top.line}: the column {quoted(top.cells[last])} was skipped.")
    cut = (Row.of(row.line, row.cells[:last], row.fields) for row in rows)
    return [row for row in cut if row.cells]


def _refuse_staggered_cells(rows: list[Row]) -> None:
    """Merged cells, laid like bricks to look like hexes, are saved with every other one empty."""
    for skip in 0, 1:  # a header and a column of labels
        filled = [
            (col, number)
            for number, row in enumerate(rows[skip:])
            for col, cell in enumerate(row.cells[skip:])
            if cell
        ]
        is_checkered = len({(col + number) % 2 for col, number in filled}) == 1
        if is_checkered and len(filled) >= max(_FEWEST_STAGGERED, 2 * len(rows)) and rows[1:]:
            raise ambiguous(
                rows[0].line,
                "every other cell is empty, as when merged cells are staggered to look like hexes."
                " Give each hex one cell and say which are shifted in `layout`, or write `.` for a"
                " hole.",
            )


def _refuse_list(rows: list[Row], start: int, file: MapFile) -> None:
    """A column of numbers beside a column of words is how a list gives its hexes."""
    listed = [r for r in rows if PRINTED.fullmatch(r.cells[0]) and not r.cell(1)[:1].isdigit()]
    if 2 * len(listed) > len(rows) and any(r.cell(1) for r in listed) and file.format != "grid":
        raise ambiguous(
            listed[0].line, f"{listed[0].cells[0]} may be a row or a hex. {lists.NEEDS}."
        )
    columns = list(zip(*(row.cells[start:] for row in rows), strict=False))
    has_words = any(all(len(c) > 2 and c[0].isalpha() for c in column) for column in columns)
    for column in columns if has_words and len(rows) > 1 and not file.is_cropped else ():
        if all(number_in(cell) is not None and cell not in file.known for cell in column):
            cause = f"{quoted(' '.join(column[:30]))} may number hexes. {lists.NEEDS}"
            raise margins.unsettled(rows[0].line, cause, rows)


def _refuse_gaps(
    sketch: Sketch, rows: list[Row], empty_lines: list[int], lines: list[str], block: list[Row]
) -> None:
    """With no row numbers, a gap inside the grid may be spacing, or holes that move the rest."""
    top, bottom = rows[0].line, rows[-1].line
    if gap := next((line for line in empty_lines if top < line < bottom), None):
        raise margins.unsettled(gap, "an empty row inside the grid may be spacing or holes", block)
    used = {index for row in rows for index, cell in enumerate(row.cells) if cell}
    if len(rows) > 1 and len(used) <= max(used) - min(used):
        raise margins.unsettled(top, "an empty column inside the grid may be a gap or holes", block)
    if min(used):
        sketch.warn("The first column is empty, and was read as column 0 of the map.")
    usual = min((below.line - row.line for row, below in pairwise(rows)), default=1)
    for row, below in pairwise(rows):
        if below.line - row.line > usual and not lines[row.line].strip():
            if row.fields != below.fields:
                raise margins.unsettled(row.line + 1, "a blank line may end the grid", block)
            sketch.warn(f"Line {row.line + 1} is blank, and the rows round it were joined.")


def _refuse_alignment(rows: list[Row], lines: list[str], separator: str) -> None:
    """Typists line up columns with spaces or tabs, where a wide gap may or may not be a hole."""
    width = max(len(row.cells) for row in rows)
    # A spreadsheet saves as many tabs on every line.
    typed = len({row.fields for row in rows}) > 1 and len({len(row.filled) for row in rows}) == 1
    for row in rows:
        if separator == SPACES:
            is_unclear = len(row.cells) < width and "  " in lines[row.line - 1].strip()
        else:
            is_unclear = separator == "\t" and typed and "" in row.cells[row.indent :]
        if is_unclear:
            raise ambiguous(row.line, "a gap may be an empty cell. Write `.` for each hole.")


def _fill(sketch: Sketch, rows: dict[int, Row], start: int, columns: dict[int, int]) -> None:
    read: dict[str, Words] = {}
    for number, row in rows.items():
        for col in (min(columns.values()), max(columns.values())) if columns else (0,):
            sketch.reach(col, number, row.line)
        for index, cell in enumerate(row.cells[start:], start):
            if not cell:
                continue
            if not columns or index in columns:
                words = read.get(cell) or read.setdefault(cell, terrain_in(cell, row.line))
                sketch.put(columns.get(index, index - start), number, words, row.line)
            elif cell != HOLE and not (start and cell == row.cells[start - 1]):  # repeated label
                cause = f"{quoted(cell)} is in a column with no number. Leave it out with `range`."
                raise ambiguous(row.line, cause)
