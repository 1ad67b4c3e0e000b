"""A spreadsheet with a cell for each hex."""

from collections.abc import Set

from service import limits
from service.errors import Invalid, quoted
from service.formats.documents.maps import HOLE
from service.formats.map_files.editors import wesnoth
from service.formats.map_files.map_file import MapFile
from service.formats.map_files.sketch import Sketch, ambiguous, require_few_words, too_wide
from service.formats.map_files.spreadsheets import headers, margins, misreadings
from service.formats.map_files.spreadsheets.cells import (
    SPACES,
    Row,
    find_separator,
    number_in,
    rows_of,
    terrain_in,
)
from service.formats.map_files.spreadsheets.lists import NEEDS
from service.formats.map_files.spreadsheets.titles import Verdict, is_comment, judge
from service.formats.map_files.words import Words, words_of

MOST_TITLES = 10  # above the grid, and again below it
MARGIN = 30  # rows or columns for titles, headers and notes

_REMARKS = {"note", "notes", "remark", "remarks", "comment", "comments"}


def read(file: MapFile) -> Sketch:
    return _Grid(file.lines, file.known).read()


def _too_many(row: Row, what: str) -> Invalid:
    return Invalid(
        f"Line {row.line}: there are more than {MOST_TITLES} lines of {what}. Delete some."
    )


class _Grid:
    def __init__(self, lines: list[str], known: Set[str]) -> None:
        self.lines, self.known = lines, known
        self.sketch = Sketch("grid")
        self.separator = find_separator(lines)
        self.spaced = self.separator == SPACES
        self.rows: list[Row] = []
        self.empty_lines: list[int] = []  # those that have only separators
        self.skipped_any = False

    def read(self) -> Sketch:
        self.load()
        self.drop_remarks()
        self.tidy_margins()
        columns, with_notes = self.take_header(), len(self.rows)
        self.take_notes()
        if columns is None and len(self.rows) < with_notes:  # without the notes, a header may fit
            columns = self.take_header()
        if self.rows:
            side = self.label_column(columns)
            start = 0 if side is None else side + 1
            numbers = self.number_rows(side, columns is not None)
            if self.spaced:
                self.check_gaps()
                if side is None and misreadings.indents_even_rows(self.lines, self.rows):
                    self.sketch.layout_hint = "The rows are indented as in even-r."
            elif self.separator == "\t":
                misreadings.warn_of_aligning_tabs(self.sketch, self.rows)
            unlabeled = [row._replace(cells=row.cells[start:]) for row in self.rows]
            misreadings.refuse_key(unlabeled)
            misreadings.refuse_stray_labels(unlabeled, self.known)
            misreadings.warn_of_strange_edges(self.sketch, unlabeled, self.known)
            if not (start or columns or any(row.cell(0) for row in self.rows)):
                self.sketch.warn("The first column is empty, and was read as column 0 of the map.")
            if wesnoth.may_be_codes({cell for row in self.rows for cell in row.cells}):
                self.sketch.layout_hint = "If this is a Wesnoth map, give `format=wesnoth`."
            self.fill(numbers, start, columns)
            misreadings.refuse_staggered_cells(self.sketch, self.rows[0].line)
        return self.sketch

    def load(self) -> None:
        most, spellings = limits.MAP_SIDE + MARGIN, set[str]()
        for row in rows_of(self.lines, self.separator):
            if not row.cells:
                self.empty_lines.append(row.line)
            elif is_comment(row, self.known, spaced=self.spaced):
                self.skip(row, "a comment")
            elif len(row.cells) > most:
                raise too_wide(f"Line {row.line} has {len(row.cells):,} cells")
            elif len(self.rows) == most:
                raise too_wide(f"By line {row.line} the grid has more than {most} rows")
            else:
                self.rows.append(row)
                spellings.update(row.cells)
                require_few_words(len(spellings))

    def skip(self, row: Row, what: str) -> None:
        self.skipped_any = True
        self.sketch.warn(f"Line {row.line}: {row.quote()} was skipped as {what}.")

    def drop_remarks(self) -> None:
        """Remove a last column whose heading says that it is not terrain."""
        last = max((len(row.cells) for row in self.rows), default=0) - 1
        top = next((row for row in self.rows if len(row.cells) > last), None)
        if top and last > 0 and top.cells[last].lower() in _REMARKS - self.known:
            self.sketch.warn(f"Line {top.line}: the column {quoted(top.cells[last])} was skipped.")
            cut = (Row.of(row.line, row.cells[:last], row.fields) for row in self.rows)
            self.rows = [row for row in cut if row.cells]

    def tidy_margins(self) -> None:
        rows = margins.without_rules(
            self.sketch, self.rows, self.known, barred=self.separator == "|"
        )
        self.rows = margins.with_plain_labels(
            self.sketch, margins.without_repeats(rows), self.known
        )

    def take_header(self) -> dict[int, int] | None:
        """Remove the titles and the header, and give the header's numbers."""
        for _ in range(MOST_TITLES + 1):
            if len(self.rows) < 2:
                return None
            row, *body = self.rows
            if columns := self.header(row, body):
                self.rows = body
                return columns
            verdict = judge(row, body, self.known, spaced=self.spaced)
            if verdict is Verdict.TITLE or self.header_follows(row, body):
                self.skip(self.rows.pop(0), "a title")
            elif verdict is Verdict.HEXES:
                return None
            else:
                raise ambiguous(
                    row.line,
                    f"{row.quote()} may be a title or a row of hexes. Begin a title with `# `,"
                    " or end a row of hexes with a `.` cell.",
                )
        raise _too_many(row, "titles")

    def header_follows(self, row: Row, body: list[Row]) -> bool:
        """Whether one of the next rows numbers the columns, which makes this row a title."""
        for index, below in enumerate(body[:-1][:3]):
            rest = body[index + 1 :]
            if len(below.filled) > 1 and headers.column_numbers(below, rest, spaced=self.spaced):
                inside = {cell for other in (row, *rest) for cell in other.cells[1:]}
                return all(headers.label(cell) is None for cell in inside)
        return False

    def header(self, row: Row, body: list[Row]) -> dict[int, int] | None:
        """The columns' numbers by position, if `row` is a header and not terrain in numbers."""
        columns = headers.column_numbers(row, body, spaced=self.spaced)
        if not columns:
            return None
        first, series = min(columns), row.filled[-len(columns) :]
        inside = {cell for other in body for cell in other.cells[max(first, 1) :]}
        down = [other.cell(first - 1) for other in body] if first else []
        cornered = first and (
            headers.has_row_labels(body, first - 1) or headers.mostly_numbers(down)
        )
        if cornered and self.known.isdisjoint(words_of(" ".join(row.filled[: -len(columns)]))):
            is_header = all(headers.are_plain_labels(edge, inside) for edge in (series, down))
        elif len(series) < len(row.filled) or (len(series) == 1 and inside):
            is_header = False
        else:
            if not headers.has_row_labels(body, 0) or not inside:
                inside |= {other.cells[0] for other in body}
            is_header = headers.are_labels(self.sketch, row.line, series, inside, self.known)
        if is_header and len(set(columns.values())) < len(columns):
            raise ambiguous(row.line, f"{row.quote()} numbers two columns alike.")
        return columns if is_header else None

    def take_notes(self) -> None:
        for _ in range(MOST_TITLES + 1):
            if len(self.rows) < 2 or headers.label(self.rows[-1].filled[0]) is not None:
                return
            row, body = self.rows[-1], self.rows[-2::-1]
            # A lone word right under the grid is kept as a hex: at the bottom, that moves no other.
            if len(" ".join(row.filled).split()) == 1 and row.line == body[0].line + 1:
                return
            if judge(row, body, self.known, spaced=self.spaced) is not Verdict.TITLE:
                return
            self.skip(self.rows.pop(), "a note")
        raise _too_many(row, "notes")

    def label_column(self, columns: dict[int, int] | None) -> int | None:
        """The position of the cells that label the rows, if there are any."""
        index = min(next(i for i, cell in enumerate(row.cells) if cell) for row in self.rows)
        if columns and index < min(columns):
            return index
        series = [row.cell(index) for row in self.rows]
        inside = {cell for row in self.rows for cell in row.cells[index + 1 :]}
        if not inside or (columns and len(series) == 1):
            return None
        line = self.rows[0].line
        if headers.has_row_labels(self.rows, index):
            labeled = headers.are_labels(self.sketch, line, series, inside, self.known)
        else:  # perhaps with a mistyped number, which `row_numbers` will refuse
            labeled = headers.mostly_numbers(series) and all(
                number_in(cell) is None for cell in inside | self.known
            )
        return index if labeled else None

    def number_rows(self, side: int | None, headed: bool) -> list[int]:
        top, bottom = self.rows[0].line, self.rows[-1].line
        if side is not None:
            numbers = headers.row_numbers(self.rows, side)
            if not headed and numbers[0] >= 100:
                raise ambiguous(top, f"{numbers[0]} may number a row or a hex. {NEEDS}")
            return numbers
        if gap := next((line for line in self.empty_lines if top < line < bottom), None):
            raise ambiguous(
                gap,
                "an empty row inside the grid may be spacing or a row with no hexes. Delete it,"
                " or put `.` in its first cell to keep it.",
            )
        if self.empty_lines and self.empty_lines[0] < top and not self.skipped_any:
            self.sketch.warn(f"Line {self.empty_lines[0]} is empty, so row 0 is line {top}.")
        misreadings.warn_of_blank_lines(self.sketch, self.lines, self.rows)
        return list(range(len(self.rows)))

    def check_gaps(self) -> None:
        """Where spaces divide the cells, an empty cell leaves no more than a wider gap."""
        width = max(len(row.cells) for row in self.rows)
        for row in self.rows:
            text = self.lines[row.line - 1]
            if len(row.cells) == width or not (text.startswith(" ") or "  " in text.strip()):
                continue
            cause = "the row is short, and a gap in it may be an empty cell. Write `.` for no hex."
            if "  " in text.strip() and len(text.split(" ")) == width:
                raise ambiguous(row.line, cause)
            self.sketch.warn(f"Line {row.line}: {cause}")

    def fill(self, numbers: list[int], start: int, columns: dict[int, int] | None) -> None:
        sketch, read = self.sketch, dict[str, Words]()
        for number, row in zip(numbers, self.rows, strict=True):
            sketch.reach(min(columns.values()) if columns else 0, number, row.line)
            for index, cell in enumerate(row.cells[start:], start):
                if not cell:
                    continue
                col = columns.get(index) if columns else index - start
                if col is None and cell == HOLE:
                    continue
                if col is None:
                    raise ambiguous(row.line, f"{quoted(cell)} is in a column with no number.")
                words = read.get(cell) or read.setdefault(cell, terrain_in(cell, row.line))
                sketch.put(col, number, words, row.line)
        if columns:
            sketch.reach(max(columns.values()), numbers[0], self.rows[0].line)
