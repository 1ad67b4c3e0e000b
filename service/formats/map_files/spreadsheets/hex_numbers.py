"""A hex in one cell of a list, which a spreadsheet may damage by taking it for a number."""

import re
from collections.abc import Iterator

from service.errors import quoted
from service.formats.map_files.sketch import ambiguous
from service.formats.map_files.spreadsheets.cells import letters_in, number_in

PRINTED = re.compile(r"['=\"]*+(?:[0-9]{3,4}(?:\.0)?|[0-9]{2}\.[0-9]{2})\"?")  # as 0101

_PAIR = re.compile(r"\(?(-?[0-9]{1,9}) *[,;] *(-?[0-9]{1,9})\)?")
# A spreadsheet takes 03.10 for a number and saves 3.1, and may show 305 as 305.00.
_DOTTED = re.compile(r"(?![0-9]{3,}\.00$)(-?[0-9]{2,6})\.(-?[0-9]{2,6})")
_DECIMAL = re.compile(r"-?[0-9]{1,6}[,.]([0-9]{1,3})")
_THOUSANDS = re.compile(r"[1-9],[0-9]{3}")
_SCIENTIFIC = re.compile(r"[0-9](?:\.([0-9]*))?[eE]\+?([0-9]+)")
_LETTERED = re.compile(r"([A-Za-z]{1,2})([0-9]{1,3})")


def hex_in(cell: str) -> tuple[int, int] | None:
    cell = cell.strip("'=\"")  # the ways to make a spreadsheet keep a leading zero
    if pair := _PAIR.fullmatch(cell) or _DOTTED.fullmatch(cell):
        return int(pair[1]), int(pair[2])
    if lettered := _LETTERED.fullmatch(cell):
        return letters_in(lettered[1]) or 0, int(lettered[2])
    if (short := _SCIENTIFIC.fullmatch(cell)) and len(short[1] or "") < int(short[2][:3]):
        return None  # 1.01E+03 has lost its last digit
    number = number_in(cell)
    if number is None or not 0 <= number <= 9999 or re.match(r"[0-9]{5}|[0-9]+\.00", cell):
        return None
    return divmod(number, 100)


def refuse_damage(cells: dict[int, str]) -> None:
    """`cells` has the hex of each line."""
    if line := next(_damaged(cells), None):
        raise ambiguous(
            line,
            f"{quoted(cells[line])} may be another hex that a spreadsheet saved as a decimal, or"
            " with a thousands separator. Write the hexes as 0310, or use the columns `col, row`.",
        )


def _damaged(cells: dict[int, str]) -> Iterator[int]:
    # Hex 1005 may be shown as 1,005, which is also how to write column 1, row 5.
    has_numbers = any(map(str.isdigit, cells.values()))
    for line, cell in cells.items():
        if _THOUSANDS.fullmatch(cell) and (has_numbers or cell[2] == "0"):
            yield line
    # Where the comma is a decimal point, 3,10 is saved as 3,1 and 3,0 as 3.
    tails = {line: m[1] for line, cell in cells.items() if (m := _DECIMAL.fullmatch(cell))}
    if not tails or any(tail.endswith("0") for tail in tails.values()):
        return
    yield from (line for line, cell in cells.items() if re.fullmatch("[1-9][0-9]?", cell))
    padded = any(tail.startswith("0") for tail in tails.values())
    used, seen = {int(tail) for tail in tails.values()}, set[str]()
    for line, tail in tails.items():
        cell, row = cells[line], int(tail)
        is_astray = cell in seen or used.isdisjoint((row - 1, row + 1))
        would_fit = not used.isdisjoint((10 * row - 1, 10 * row + 1))
        if (padded and len(tail) == 1) or (is_astray and would_fit):
            yield line
        seen.add(cell)
