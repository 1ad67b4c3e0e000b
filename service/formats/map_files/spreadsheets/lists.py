"""A spreadsheet with a line for each hex: `hex, terrain` or `col, row, terrain`."""

import re
from collections.abc import Set
from contextlib import suppress
from itertools import dropwhile, islice, pairwise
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
    hex_in,
    refuse_lost_zeros,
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
_PRINTED = re.compile(r"['=\"]*+(?:[0-9]{3,4}(?:\.0)?|[0-9]{2}\.[0-9]{2})\"?")  # 0101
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
    return bool(_columns_without_header(file.lines))


def read(file: MapFile) -> Sketch:
    try:
        return _read(file.unchecked_lines, file.known)
    except Refusal:
        if OTHER_BREAK.search(file.text):  # perhaps inside a note, where a NUL does no harm
            with suppress(Refusal):
                return _read(lines_of(OTHER_BREAK.sub("\0", file.text)), file.known)
        raise


def _find_columns(lines: list[str]) -> Columns | None:
    used = ((index, line) for index, line in enumerate(lines) if line)
    for index, line in islice(used, HEADER_WITHIN):
        # A whole sheet's empty columns may follow the headings.
        headings = line.rstrip(" \t,;")
        if len(headings) <= LONGEST_HEADER and re.search("terrain|type|colou?r", headings, re.I):
            for separator in (*SEPARATORS, SPACES):
                if columns := _under_header(lines, index, separator):
                    return columns
    return None


def _columns_without_header(lines: list[str]) -> Columns | None:
    """Hex numbers, each beside one cell, can mean only one thing. Other lists need their header."""
    separator = find_separator(lines)
    rows = list(islice((row for row in rows_of(lines, separator) if row.cells), HEADER_WITHIN))
    for row, below in pairwise(rows):
        if _is_partial_header(row, separator) and any(map(hex_in, below.cells)):
            raise _lacking(row)
    listed = list(dropwhile(lambda row: not any(map(hex_in, row.cells)), rows))
    if 2 * len(listed) > len(rows) and all(map(_is_hex_and_word, listed)) and listed[0].cell(1):
        return Columns(separator, listed[0].line - 1, (0,), 1, None)
    return None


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
    if not (columns := _find_columns(lines) or _columns_without_header(lines)):
        raise Invalid(NEEDS)
    sketch = Sketch("list")
    if not columns.header:
        sketch.warn(f"With no known header, line {columns.start + 1} on was read as hex, terrain.")
    rows = [
        row for row in rows_of(lines, columns.separator, columns.start) if _is_hex(row, columns)
    ]
    _fill(sketch, rows, columns)
    labels = _roles(columns.header).get("hex", columns.place) if columns.header else columns.place
    sketch.needs_layout = any(_PRINTED.fullmatch(row.cell(labels[0])) for row in rows)
    if len(columns.place) == 1:
        refuse_thousands(rows, columns.place[0])
        refuse_lost_zeros(rows, columns.place[0])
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
    """Some of a list's column names, and neither a title nor the corner of a grid's header."""
    names = [cell.lower() for cell in row.filled]
    if separator == SPACES or len(names) == 1:
        return names in (["hex"], ["col", "row"])
    if any(number_in(name) is not None or name == "a" for name in names):
        return False
    roles = _roles(row)
    return bool(_place_roles(roles)) or "terrain" in names or {"q", "r"} <= set(names[:2])


def _is_hex_and_word(row: Row) -> bool:
    number = row.cells[0]  # a grid's row number is shorter, or is a letter
    return len(row.cells) <= 2 and len(number) > 2 and number[0].isdigit() and bool(hex_in(number))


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
