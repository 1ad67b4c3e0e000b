"""The one sheet that is read of a workbook, gathered cell by cell and written as CSV."""

import re

from service import limits
from service.errors import TooLarge
from service.formats.map_files.map_file import MOST_LINES
from service.formats.map_files.words import LONGEST_CELL, plain

MOST_CELLS = 1_000_000  # from A1 to the last row and the last column with text
NO_VALUE = "#N/A"  # stands for an error, or for a formula that was never calculated

_ADDRESS = re.compile(r"([A-Z]{1,3})([1-9][0-9]{0,6})")
_NEEDS_QUOTES = re.compile(r'[",;|\t\n]')


class Sheet:
    """`wanted` is its name. Without one, it is the first that is not hidden."""

    def __init__(self, wanted: str | None) -> None:
        self.wanted = wanted
        self.name: str | None = None
        self.others: dict[str, bool] = {}  # whether each is shown
        self.rows: dict[int, list[str]] = {}
        self.width = self.height = self.size = self.covered = 0
        self.merged: str | None = None  # the first such cell

    def is_next(self, name: str, shown: bool) -> bool:
        """To be asked of each sheet of the workbook in turn."""
        fits = shown if self.wanted is None else plain(name).lower() == plain(self.wanted).lower()
        if fits and self.name is None:
            self.name = name
            return True
        self.others[name[:100]] = shown
        return False

    def put(self, col: int, row: int, text: str, across: int = 1, down: int = 1) -> None:
        """Counting from 0. The text fills a block of cells, which is measured first."""
        # A row stays one line, so that messages name the sheet's own rows.
        if not (text := "; ".join(text[: LONGEST_CELL + 1].strip().splitlines())):
            return
        self.width, self.height = max(self.width, col + across), max(self.height, row + down)
        if self.height > MOST_LINES or self.width * self.height > MOST_CELLS:
            raise TooLarge(
                f"The sheet reaches {address(self.width - 1, self.height - 1)}, which is more than"
                f" {MOST_CELLS:,} cells or more than {MOST_LINES:,} rows. Clear those not in use."
            )
        self.size += len(text) * across * down
        if self.size > limits.BODY_BYTES:
            raise TooLarge(
                f"The sheet holds more than {limits.BODY_BYTES:,} characters. Delete its notes."
            )
        for number in range(row, row + down):
            cells = self.rows.setdefault(number, [])
            cells += [""] * (col - len(cells))
            cells[col : col + across] = [text] * across

    def merge(self, first: tuple[int, int], last: tuple[int, int]) -> None:
        """Drop any text that the block's first cell hides. Call it once the cells are put."""
        self.merged = self.merged or address(*first)
        (left, top), (right, bottom) = first, last
        for number in range(top, min(bottom + 1, self.height)):
            cells = self.rows.get(number, [])
            hidden = range(left + (number == top), min(right + 1, len(cells)))
            self.covered += max(len(hidden), 1)
            if self.covered > MOST_CELLS:
                raise TooLarge(f"The sheet has more than {MOST_CELLS:,} merged cells.")
            cells[hidden.start : hidden.stop] = [""] * len(hidden)

    def csv(self) -> str:
        # A lone column may hold whole lines of CSV that the spreadsheet did not divide.
        field = csv_field if self.width > 1 else str
        rows = (self.rows.get(number, [""]) for number in range(self.height))
        return "".join(
            ",".join(map(field, cells)) + "," * (self.width - len(cells)) + "\n" for cells in rows
        )


def csv_field(text: str) -> str:
    return '"' + text.replace('"', '""') + '"' if _NEEDS_QUOTES.search(text) else text


def place_of(name: str) -> tuple[int, int] | None:
    """A1 is 0, 0."""
    if not (match := _ADDRESS.fullmatch(name)):
        return None
    col = 0
    for letter in match[1]:
        col = 26 * col + ord(letter) - ord("A") + 1
    return col - 1, int(match[2]) - 1


def address(col: int, row: int) -> str:
    """0, 0 is A1."""
    letters = ""
    while col >= 0:
        letters, col = chr(ord("A") + col % 26) + letters, col // 26 - 1
    return f"{letters}{row + 1}"
