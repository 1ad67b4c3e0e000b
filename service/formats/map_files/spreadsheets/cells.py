"""A spreadsheet's text, cut into rows of cells, or to a range such as B3:Z40."""

import csv
import re
from collections.abc import Iterator, Set
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

from service.errors import Invalid, TooLarge, Unreadable, quoted
from service.formats.map_files.map_file import MapFile
from service.formats.map_files.sketch import ambiguous
from service.formats.map_files.spreadsheets.sheet import address, csv_field, place_of
from service.formats.map_files.words import Words, plain, words_of

SPACES = " "
SEPARATORS = ("\t", ";", ",", "|")  # in a tie, the one least likely to be part of a cell
LONGEST_LINE = 120_000

_QUOTED = re.compile(r'"[^"]*"')
_SPACED_CELL = re.compile(r'"([^"]*)"|((?:[^\s+]|\+\s*+|\s(?=\+))+)')
_SPACE_BETWEEN_CELLS = re.compile(r"[^\s,;|+] ++[^\s,;|+]")
_RULE = re.compile(r"(?=.*--)[-+|: ]++")  # of a table drawn in bars: |---|:-:| or +---+---+
_ERROR = re.compile(r"#(?:N/A|REF!|DIV/0!|VALUE!|NAME\?|NUM!|NULL!|SPILL!)|Err:[0-9]{3}")
_WHOLE = re.compile(r"(-?[0-9]{1,9})\.0+")
_NUMBER = re.compile(r"[+-]?[0-9]{1,9}(?:\.0*|(?:\.[0-9]{1,15})?[eE]\+?0?[0-9])?")


class Row(NamedTuple):
    line: int
    cells: list[str]  # trimmed, and without the empty ones at the end
    fields: int  # how many cells the line has, counting the empty ones at the end

    @classmethod
    def of(cls, line: int, cells: list[str], fields: int) -> "Row":
        while cells and not cells[-1]:
            cells.pop()
        return cls(line, cells, fields)

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]

    @property
    def indent(self) -> int:
        """The position of its first text."""
        return next(index for index, cell in enumerate(self.cells) if cell)

    def is_comment(self, lines: list[str], known: Set[str]) -> bool:
        """`# Exported today`, but not a row that has `#` for mountains."""
        if self.cell(0) == "#" and ("#" in known or all(len(cell) <= 2 for cell in self.cells)):
            return False
        return self.cell(0).startswith("# ") or lines[self.line - 1].lstrip().startswith("# ")

    def cell(self, index: int) -> str:
        return self.cells[index] if index < len(self.cells) else ""

    def quote(self) -> str:
        return quoted(" ".join(self.filled[:30]))


def find_separator(lines: list[str]) -> str:
    """The separator that most lines have. A title or a note may hold any of the others."""
    used = (line for line in lines if line.strip() and not line.startswith("# "))
    sample = [_QUOTED.sub("q", line[:2000]) for line in islice(used, 100)]
    spaced = [line for line in sample if _SPACE_BETWEEN_CELLS.search(line)]
    # Beside cells that spaces divide, a tab at either end of the line only indents.
    sample = [line.strip() if line in spaced else line for line in sample]
    counts = {mark: sum(mark in line for line in sample) for mark in SEPARATORS}
    best = max(SEPARATORS, key=counts.__getitem__)
    if counts[best] and (2 * counts[best] > len(sample) or counts[best] >= len(spaced)):
        return best
    return SPACES


def rows_of(lines: list[str], separator: str, start: int = 0) -> Iterator[Row]:
    """The rows from index `start` on. Blank lines are left out, but not rows of empty cells."""
    if number := next((n for n, line in enumerate(lines, 1) if len(line) > LONGEST_LINE), None):
        raise TooLarge(f"Line {number} has more than {LONGEST_LINE:,} characters.")
    spaced = enumerate(map(_spaced, islice(lines, start, None)), start + 1)
    for number, raw in spaced if separator == SPACES else _separated(lines, start, separator):
        cells = [cell and plain(cell) for cell in raw] if any(raw) else []
        if (row := Row.of(number, cells, len(raw))).cells or row.fields > 1:
            yield row


def _spaced(line: str) -> list[str]:
    if '"' in line or "+" in line:
        return [a or b for a, b in _SPACED_CELL.findall(" ".join(line.split()))]
    return line.split()


def _separated(lines: list[str], start: int, separator: str) -> Iterator[tuple[int, list[str]]]:
    padding = re.compile(rf'" ++(?={re.escape(separator)}|$)')

    def tidy(line: str) -> str:
        if separator == "|":
            line = "" if _RULE.fullmatch(line.strip()) else line.strip().removeprefix("|")
        return (padding.sub('"', line) if '" ' in line else line) + "\n"

    text = map(tidy, islice(lines, start, None))
    reader = csv.reader(text, delimiter=separator, skipinitialspace=True, strict=True)
    number = start + 1
    try:
        for cells in reader:
            yield number, cells
            number = start + reader.line_num + 1
    except csv.Error:
        raise Unreadable(
            f"Line {number}: a quotation mark opens a cell and does not close at the cell's end."
        ) from None


def holding(rows: list[Row]) -> str:
    """The range of these rows, which are numbered as the file's lines."""
    left, right = min(row.indent for row in rows), max(len(row.cells) for row in rows) - 1
    return f"{address(left, rows[0].line - 1)}:{address(right, rows[-1].line - 1)}"


def cropped(file: MapFile, block: str) -> MapFile:
    """Those cells as CSV, each row on the line where the file has it."""
    corners = [place_of(name) for name in re.sub(r"[$\s]", "", block.upper()).split(":")]
    if len(corners) != 2 or not (corners[0] and corners[1]):
        detail = f"`range` is two opposite corners, as in B3:Z40, not {quoted(block)}."
        raise Invalid(detail, pointer="/range")
    (left, right), (top, bottom) = map(sorted, zip(corners[0], corners[1], strict=True))
    lines = ["" if n < top else line for n, line in enumerate(file.unchecked_lines[: bottom + 1])]
    kept = [""] * len(lines)
    for row in rows_of(lines, find_separator(lines)):
        if not row.is_comment(lines, file.known):
            cells = ",".join(map(csv_field, row.cells[left : right + 1]))
            kept[row.line - 1] = cells.replace("\n", "; ") + ","
    if not any(line.strip(",") for line in kept):
        raise Invalid(f"The file has no text in {quoted(block)}.", pointer="/range")
    text = "\n".join([*kept, ""]).encode("utf-8-sig")
    return replace(file, raw=text, format=file.format or "csv", range=None, is_cropped=True)


def number_in(cell: str) -> int | None:
    """A whole number as spreadsheets write them: 12, 12.0 or 1.2E+01."""
    if _NUMBER.fullmatch(cell) and float(cell).is_integer():
        return int(float(cell))
    return None


def letters_in(cell: str) -> int | None:
    """A spreadsheet's column: A is 0, and AA is 26."""
    place = place_of(f"{cell.upper()}1") if re.fullmatch(r"[A-Za-z]{1,2}", cell) else None
    return place[0] if place else None


def terrain_in(cell: str, line: int) -> Words:
    if _ERROR.fullmatch(cell):
        raise Invalid(
            f"Line {line}: a cell holds the error {cell}, or a formula that was never calculated."
            " Mend it in a spreadsheet, and save the file again."
        )
    if len(cell) > 1 and (mark := re.search(r"[,;\t\n]", cell)):
        raise ambiguous(
            line,
            f"the cell {quoted(cell)} holds {mark[0]!r}, so it may be one hex or several. Use one"
            " separator all through the file, and join the terrain of one hex with `+`.",
        )
    # A column of tile numbers with an empty cell in it may be saved as 1.0, 2.0.
    return words_of(whole[1] if (whole := _WHOLE.fullmatch(cell)) else cell)
