"""A spreadsheet with a line for each hex: `hex, terrain` or `col, row, terrain`."""

import re
from collections.abc import Set
from contextlib import suppress
from itertools import islice, pairwise
from typing import NamedTuple

from service.errors import Invalid, Refusal, Unreadable, quoted
from service.formats.map_files.map_file import MapFile
from service.formats.map_files.sketch import Sketch, ambiguous
from service.formats.map_files.spreadsheets.cells import (
    SEPARATORS,
    SPACES,
    Row,
    find_separator,
    number_in,
    rows_of,
    terrain_in,
)
from service.formats.map_files.spreadsheets.hex_numbers import (
    check_lost_zeros,
    hex_in,
    refuse_thousands,
)
from service.formats.map_files.text import OTHER_BREAK, lines_of, refuse_controls
from service.formats.map_files.words import Words, words_of

HEADER_WITHIN = 30
LONGEST_HEADER = 4000
NEEDS = "A list needs a header line with the columns `hex, terrain` or `col, row, terrain`."

_HEADER_LINES = 5
_WIDEST = 30  # columns that are searched for terrain
_NAMES = {  # the best name first
    "hex": (
        *("hex", "hexid", "hexnumber", "hexno", "coordinates", "coordinate", "coords", "coord"),
        "hexkey",
    ),
    "col": ("col", "column", "x"),
    "row": ("row", "y"),
    "xindex": ("xindex",),
    "yindex": ("yindex",),
    "terrain": ("terrain", "terraintype", "type", "color", "colour"),
}
_PLACES = (("col", "row"), ("hex",), ("xindex", "yindex"))  # the best first
_BETWEEN_TERRAINS = re.compile(r"[,;\n]")


class Columns(NamedTuple):
    separator: str
    start: int  # how many lines come before the hexes
    place: tuple[int, ...]  # the column of `hex`, or those of `col` and `row`
    terrain: int
    header: Row | None


def has_header(file: MapFile) -> bool:
    return bool(_find_columns(file.unchecked_lines))


def has_no_header(file: MapFile) -> bool:
    return bool(_guess_columns(file.lines))


def read(file: MapFile) -> Sketch:
    try:
        return _read(file.unchecked_lines, file.known)
    except Refusal:
        if OTHER_BREAK.search(file.text):  # perhaps inside a note, where a NUL does no harm
            with suppress(Refusal):
                return _read(lines_of(OTHER_BREAK.sub("\0", file.text)), file.known)
        raise


def _find_columns(lines: list[str]) -> Columns | None:
    for index, line in enumerate(lines[:HEADER_WITHIN]):
        # A whole sheet's empty columns may follow the headings.
        headings = line.rstrip(" \t,;")
        if len(headings) <= LONGEST_HEADER and re.search("terrain|type|colou?r", headings, re.I):
            for separator in (*SEPARATORS, SPACES):
                if columns := _under_header(lines, index, separator):
                    return columns
    return None


def _guess_columns(lines: list[str]) -> Columns | None:
    """A list with no header that is understood: most lines are a hex's number and one word."""
    separator = find_separator(lines)
    rows = list(islice((row for row in rows_of(lines, separator) if row.cells), HEADER_WITHIN))
    headers = [(row, below) for row, below in pairwise(rows) if not _may_head_a_grid(row)]
    for row, below in headers:
        if _is_partial_header(row, separator) and any(hex_in(cell) for cell in below.cells):
            raise _lacking(row)
    for place in ((0,), (0, 1)):
        fitting = [row for row in rows if _is_hex_and_word(row, place)]
        if 2 * len(fitting) > len(rows):
            above = rows[: rows.index(fitting[0])]
            if not any(number_in(row.cells[-1]) is not None for row in above):  # a grid's header
                order = _order(above[-1]) if above and len(place) == 2 else place
                return Columns(separator, fitting[0].line - 1, order, len(place), None)
    for row, below in headers:
        if _heads_hexes(row, below):
            raise _lacking(row)
    return None


def _order(header: Row) -> tuple[int, ...]:
    """Where `col` and `row` are, under a header whose name for the terrain is not known."""
    names = [cell.lower() for cell in header.cells[:2]]
    if sorted(names) == ["q", "r"]:
        raise _lacking(header)
    return (1, 0) if names[0] in (*_NAMES["row"], "r") else (0, 1)


def _lacking(header: Row) -> Invalid:
    if {"q", "r"} <= {cell.lower() for cell in header.cells}:
        return Invalid(
            f"Line {header.line}: `q` and `r` may be axial or offset coordinates. If offset, rename"
            " them `col` and `row`, and give `layout`. If axial, give `col` as q + floor(r / 2) and"
            " `row` as r, with the layout odd-r."
        )
    found = _roles(header)
    col, row = "col" in found or "xindex" in found, "row" in found or "yindex" in found
    missing = ["`terrain`"] * ("terrain" not in found)
    if not _place_roles(found):
        missing.insert(0, "`hex`" if col == row else "`row`" if col else "`col`")
    lacks = f"has no column {' or '.join(missing)}" if missing else "cannot be used as it stands"
    return Invalid(f"Line {header.line}: the header {header.quote()} {lacks}. {NEEDS}")


def _read(lines: list[str], known: Set[str]) -> Sketch:
    if not (columns := _find_columns(lines) or _guess_columns(lines)):
        raise Invalid(NEEDS)
    sketch = Sketch("list")
    if not columns.header:
        place = {(0,): "hex", (0, 1): "col, row", (1, 0): "row, col"}[columns.place]
        sketch.warn(
            f"With no known header, line {columns.start + 1} on was read as `{place}, terrain`."
        )
    rows = [
        row for row in rows_of(lines, columns.separator, columns.start) if _is_hex(row, columns)
    ]
    _fill(sketch, rows, columns)
    labels = _roles(columns.header).get("hex", columns.place) if columns.header else columns.place
    if rows and re.fullmatch(r"[0-9]{3,4}|[0-9]{2}\.[0-9]{2}", rows[0].cell(labels[0])):
        sketch.layout_hint = "Maps that number their hexes as 0101 are often even-q."
    if len(columns.place) == 1:
        refuse_thousands(rows, columns.place[0])
        check_lost_zeros(sketch, rows, columns.place[0])
    if columns.header:
        _warn_of_skipped_columns(sketch, rows, columns, columns.header, known)
    return sketch


def _is_hex(row: Row, columns: Columns) -> bool:
    """Not a comment, the header again, or a line that only has more notes."""
    if not row.cells or row.cells[0].startswith("# "):
        return False
    if not (header := columns.header):
        return True
    filled = any(map(row.cell, (*columns.place, columns.terrain)))
    return row.cells != header.cells and (filled or len(row.cells) > header.fields)


def _fill(sketch: Sketch, rows: list[Row], columns: Columns) -> None:
    """A hex may have several lines, with its terrain repeated or blank."""
    first: dict[tuple[int, int], int] = {}
    blank: dict[tuple[int, int], int] = {}
    read: dict[str, Words] = {}
    for row in rows:
        hex, cell = _place(row, columns), _terrain(row, columns)
        words = read.get(cell) or read.setdefault(cell, _words(cell, row.line, columns))
        if not words:
            blank.setdefault(hex, row.line)
        elif first.setdefault(hex, row.line) == row.line:
            sketch.put(*hex, words, row.line)
        elif set(sketch.hexes[hex]) != set(words):
            raise ambiguous(
                row.line,
                f"hex {hex[0]},{hex[1]} has other terrain on line {first[hex]}. Keep one line,"
                " and join the terrain of one hex with `+`.",
            )
    for hex, line in blank.items():
        if hex not in first:
            sketch.warn(f"Line {line} gives hex {hex[0]},{hex[1]} no terrain, and was skipped.")


def _words(cell: str, line: int, columns: Columns) -> Words:
    refuse_controls(cell, line)
    # Under its own heading, a cell cannot be several hexes.
    if columns.header and columns.separator != SPACES and len(cell) > 1:
        cell = _BETWEEN_TERRAINS.sub("+", cell)
    return terrain_in(cell, line)


def _warn_of_skipped_columns(
    sketch: Sketch, rows: list[Row], columns: Columns, header: Row, known: Set[str]
) -> None:
    """Other columns are skipped silently, unless they hold terrain or different coordinates."""
    for index in range(min(max((len(row.cells) for row in rows), default=0), _WIDEST)):
        if index == columns.terrain or index in columns.place or columns.separator == SPACES:
            continue
        name, filled = header.cell(index), [row for row in rows if row.cell(index)]
        cells = {row.cell(index) for row in filled}
        terrain = sum(not known.isdisjoint(words_of(c)) for c in cells if number_in(c) is None)
        if filled and (name.lower() in known or 2 * terrain >= len(cells)):
            sketch.warn(
                f"Line {filled[0].line}: column {index + 1}, {quoted(name)}, seems to hold terrain"
                " but was skipped. Join it to the terrain with `+`, as in `green+city`."
            )
    if len(columns.place) == 2 and (labels := _roles(header).get("hex")):
        differs = (r for r in rows if hex_in(r.cell(labels[0])) not in (None, _place(r, columns)))
        if row := next(differs, None):
            names = " and ".join(quoted(header.cell(index)) for index in columns.place)
            sketch.warn(
                f"Line {row.line}: {names} do not match hex {quoted(row.cell(labels[0]))}. They"
                " were used, and it was skipped: delete them to use it."
            )


def _under_header(lines: list[str], index: int, separator: str) -> Columns | None:
    header, start = _header_at(lines, index, separator)
    found = _roles(header) if header else {}
    if not header or "terrain" not in found or not (place := _place_roles(found)):
        return None
    at = tuple(found[role][0] for role in place)
    columns = Columns(separator, start, at, found["terrain"][0], header)
    if separator == SPACES:  # it may be a title, such as "Hex terrain map"
        below = next(rows_of(lines[: index + HEADER_WITHIN], SPACES, index + 1), None)
        if below and (len(below.cells) < 2 or not _coordinates(below, at)):
            return None
    for role in ("terrain", *place):
        if len(found[role]) > 1:
            raise ambiguous(index + 1, f"two columns are headed `{role}`. Rename or delete one.")
    return columns


def _header_at(lines: list[str], index: int, separator: str) -> tuple[Row | None, int]:
    """And the index of the next line, since a quoted heading may hold line breaks."""
    for end in range(index + 1, index + _HEADER_LINES + 1):
        with suppress(Unreadable):  # its quotation marks are still open, or suit another separator
            text = [lines[index].lstrip("# "), *lines[index + 1 : end]]
            return next(rows_of(text, separator), None), end
    return None, index + 1


def _roles(header: Row) -> dict[str, list[int]]:
    """For each role, the columns that bear its best name."""
    names = ["".join(filter(str.isalnum, cell[:60].lower())) for cell in header.cells[:1000]]
    best = {role: next((n for n in known if n in names), None) for role, known in _NAMES.items()}
    return {
        role: [index for index, name in enumerate(names) if name == chosen]
        for role, chosen in best.items()
        if chosen
    }


def _place_roles(found: dict[str, list[int]]) -> tuple[str, ...]:
    return next((roles for roles in _PLACES if found.keys() >= set(roles)), ())


def _is_partial_header(row: Row, separator: str) -> bool:
    """Some of a list's column names, and not a title."""
    names = [cell.lower() for cell in row.filled]
    if separator == SPACES or len(names) == 1:
        return names in (["hex"], ["col", "row"])
    return "hex" in names or "terrain" in names or {"col", "row"} <= set(names)


def _heads_hexes(row: Row, below: Row) -> bool:
    """It names the columns of the hex below it."""
    found = _roles(row)
    at = tuple(found[role][0] for role in _place_roles(found))
    if not at or not _coordinates(below, at):
        return False
    return len(at) == 2 or re.fullmatch("[0-9]{3,4}", below.cell(at[0])) is not None


def _may_head_a_grid(row: Row) -> bool:
    """Numbers or letters, after a corner that may say anything."""
    numbered = any(number_in(cell) is not None or cell in ("a", "A") for cell in row.cells)
    return numbered or all(len(cell) < 2 for cell in row.cells)


def _is_hex_and_word(row: Row, place: tuple[int, ...]) -> bool:
    if len(row.cells) != len(place) + 1 or not _coordinates(row, place):
        return False
    if len(place) == 2:
        return number_in(row.cells[-1]) is None
    return len(row.cells[0]) >= 3 and not row.cells[0][0].isalpha()  # not a grid's row number


def _place(row: Row, columns: Columns) -> tuple[int, int]:
    if hex := _coordinates(row, columns.place):
        return hex
    given = " and ".join(quoted(row.cell(index)) for index in columns.place)
    if len(columns.place) == 2:
        raise Invalid(f"Line {row.line}: col and row must be whole numbers, not {given}.")
    raise Invalid(
        f"Line {row.line}: {given} does not say which hex it is. Write 0305 or 3,5 for column 3"
        " and row 5; past 99, only the second will do."
    )


def _terrain(row: Row, columns: Columns) -> str:
    header = columns.header
    if columns.separator == SPACES and columns.terrain == (header.fields - 1 if header else 1):
        return " ".join(row.cells[columns.terrain :])
    # A column with no heading may hold notes, if the spreadsheet saved an empty heading for it.
    if len(row.cells) > (header.fields if header else columns.terrain + 1):
        raise ambiguous(
            row.line,
            f"{row.quote()} has more cells than the list has columns. Put a hex such as"
            ' "3,5" in quotation marks, and join the terrain of one hex with `+`.',
        )
    return row.cell(columns.terrain)


def _coordinates(row: Row, place: tuple[int, ...]) -> tuple[int, int] | None:
    if len(place) == 1:
        return hex_in(row.cell(place[0]))
    across, down = number_in(row.cell(place[0])), number_in(row.cell(place[1]))
    return None if across is None or down is None else (across, down)
