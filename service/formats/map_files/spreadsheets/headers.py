"""The numbers or letters along the top and the left side of a grid."""

import re
from collections.abc import Set
from itertools import pairwise

from service.errors import quoted
from service.formats.map_files.sketch import Sketch, ambiguous
from service.formats.map_files.spreadsheets.cells import Row, letters_in, number_in

_NAMED = re.compile(r"(?:col|column|row|[cxry])[ _]?(-?[0-9]{1,6})", re.IGNORECASE)
_NUMBER_BOTH = "Number both the rows and the columns, and leave the corner cell empty."


def label(cell: str) -> int | None:
    """`3`, `Col 3` and `D` are all 3."""
    if named := _NAMED.fullmatch(cell):
        return int(named[1])
    return letters_in(cell) if cell.isalpha() else number_in(cell)


def column_numbers(row: Row, body: list[Row], *, spaced: bool) -> dict[int, int] | None:
    """If `row` reads as a header: the number that it gives the cells at each position."""
    at = [index for index, cell in enumerate(row.cells) if cell]
    if not _is_series(row.filled):
        at = at[1:]  # the corner may say anything
        if not _is_series(row.filled[1:]):
            return None
        if len(at) == 1 and not has_row_labels(body, at[0] - 1):
            return None
    # With no corner cell, the labels stand one place to the left of their columns.
    short = spaced or len(row.cells) < max(len(other.cells) for other in body)
    shift = int(at[0] == 0 and short and has_row_labels(body, 0))
    return {index + shift: label(row.cells[index]) or 0 for index in at}


def has_row_labels(body: list[Row], index: int) -> bool:
    return _is_series([row.cell(index) for row in body])


def row_numbers(body: list[Row], index: int) -> list[int]:
    first: dict[int, int] = {}
    for row in body:
        number = label(row.cell(index))
        if number is None:
            raise ambiguous(
                row.line, f"{quoted(row.cell(index))} stands where a row number should."
            )
        if first.setdefault(number, row.line) != row.line:
            raise ambiguous(row.line, f"row {number} is also on line {first[number]}.")
    return list(first)


def are_labels(
    sketch: Sketch, line: int, series: list[str], inside: Set[str], known: Set[str]
) -> bool:
    """Whether a series along one edge labels the grid, whose other cells are `inside`.

    It does, unless the grid spells its terrain in numbers or letters too.
    """
    lowered = {cell.lower() for cell in inside}
    alike = {cell for cell in lowered | known if _kind(cell) == _kind(series[0])}
    if not alike:
        return True
    if not counts_up(series) or label(series[0]) not in (0, 1) or len(series) < 2:
        return False
    if series[0].isupper() and not any(cell.isupper() for cell in inside):
        return True
    not_terrain = sum(cell.lower() not in alike for cell in series)
    shown = quoted(" ".join(series))
    if 0 < 2 * not_terrain <= len(series):
        raise ambiguous(line, f"{shown} may be a header or terrain. {_NUMBER_BOTH}")
    if len(series) > 2 or not_terrain:
        reading = "a header, not as terrain" if not_terrain else "terrain, not as a header"
        sketch.warn(f"Line {line}: {shown} was read as {reading}. If that is wrong: {_NUMBER_BOTH}")
    return not_terrain > 0


def are_plain_labels(series: list[str], inside: Set[str]) -> bool:
    """They count up from cell to cell, or nothing inside the grid resembles them."""
    kinds = {_kind(cell) for cell in series} - {None}  # ignore a mistyped label
    return counts_up(series) or kinds.isdisjoint(map(_kind, inside))


def mostly_numbers(cells: list[str]) -> bool:
    return 2 * sum(number_in(cell) is not None for cell in cells) > len(cells)


def _kind(cell: str) -> str | None:
    if label(cell) is None:
        return None
    return "letters" if cell.isalpha() else "named" if cell[0].isalpha() else "number"


def counts_up(series: list[str]) -> bool:
    return all(b == a + 1 for a, b in pairwise(label(cell) or 0 for cell in series))


def _is_series(cells: list[str]) -> bool:
    """Numbers in any order, or letters or names such as `Col 3` that count up."""
    kinds = {_kind(cell) for cell in cells}
    if kinds == {"letters"} and len(cells) == 1:
        return cells[0].isupper()  # one small letter is far more often a code for terrain
    return kinds == {"number"} or (kinds in ({"letters"}, {"named"}) and counts_up(cells))
