"""A spreadsheet with a line for each hex: `hex, terrain` or `col, row, terrain`."""

import re
from collections.abc import Set
from contextlib import suppress
from itertools import islice, pairwise, product
from typing import NamedTuple

from service.errors import Invalid, Unreadable, quoted
from service.formats.map_files.map_file import MapFile, refuse_controls
from service.formats.map_files.sketch import Place, Sketch, ambiguous, height_in
from service.formats.map_files.spreadsheets.cells import (
    SEPARATORS,
    SPACES,
    Row,
    number_in,
    rows_of,
    terrain_in,
)
from service.formats.map_files.spreadsheets.hex_numbers import PRINTED, hex_in, refuse_damage
from service.formats.map_files.words import Words, words_of

HEADER_WITHIN = 30
LONGEST_HEADER = 4000
NEEDS = "A list needs a header line with the columns `hex, terrain` or `col, row, terrain`"

_HEADER_LINES = 5  # a quoted heading may hold line breaks
_WIDEST = 30  # columns that are searched for terrain
_NAMES = {  # the best name first
    "hex": "hex hexid hexnumber hexno coordinates coordinate coords coord hexkey",
    "col": "col column x",
    "row": "row y",
    "xindex": "xindex",
    "yindex": "yindex",
    "terrain": "terrain terraintype type color colour",
    "level": "level elevation height",
    "measure": "elevationm elevationft heightm heightft altitude",
}
_THOUSANDS = re.compile(r"-?[1-9][0-9]{0,2}([.,])[0-9]{3}")
_PLACES = (("col", "row"), ("hex",), ("xindex", "yindex"))  # the best first


class Columns(NamedTuple):
    separator: str
    header: Row
    place: list[int]  # the column of `hex`, or those of `col` and `row`
    terrain: int

    def hex_of(self, row: Row) -> Place | None:
        if len(self.place) == 1:
            return hex_in(row.cell(self.place[0]))
        across, down = number_in(row.cell(self.place[0])), number_in(row.cell(self.place[1]))
        return None if across is None or down is None else (across, down)

    def lists_a_hex(self, row: Row) -> bool:
        """Not a comment, the header again, or a line that only has more notes."""
        if row.cell(0).startswith("# ") or row.cells == self.header.cells:
            return False
        filled = any(map(row.cell, (*self.place, self.terrain)))
        return filled or len(row.cells) > self.header.fields

    def terrain_of(self, row: Row) -> str:
        if self.separator == SPACES and self.terrain == self.header.fields - 1:
            return " ".join(row.cells[self.terrain :])
        if len(row.cells) > self.header.fields:
            raise ambiguous(
                row.line,
                f"{row.quote()} has more cells than the list has columns. Put a hex such as"
                ' "3,5" in quotation marks, and join the terrain of one hex with `+`.',
            )
        cell = row.cell(self.terrain)
        # Under its own heading, a cell cannot be several hexes.
        return cell if self.separator == SPACES or len(cell) < 2 else re.sub("[,;\n]", "+", cell)


def owns(file: MapFile) -> bool:
    return bool(_find_columns(file.unchecked_lines))


def read(file: MapFile) -> Sketch:
    if not (columns := _find_columns(file.unchecked_lines)):
        raise Invalid(f"{NEEDS}.")
    _, *below = rows_of(file.unchecked_lines, columns.separator, columns.header.line - 1)
    sketch, rows = Sketch("list"), list(filter(columns.lists_a_hex, below))
    _fill(sketch, rows, columns)
    _read_heights(sketch, rows, columns)
    label = _roles(columns.header).get("hex", columns.place)[0]
    sketch.needs_layout = any(PRINTED.fullmatch(row.cell(label)) for row in rows)
    if len(columns.place) == 1:
        refuse_damage({row.line: row.cell(label) for row in rows})
    elif label not in columns.place:
        differing = (r for r in rows if hex_in(r.cell(label)) not in (None, columns.hex_of(r)))
        if row := next(differing, None):
            names = " and ".join(quoted(columns.header.cell(index)) for index in columns.place)
            sketch.warn(
                f"Line {row.line}: {names} do not match hex {quoted(row.cell(label))}. They"
                " were used, and it was skipped: delete them to use it."
            )
    if columns.separator != SPACES:
        _warn_of_skipped_terrain(sketch, rows, columns, file.known)
    return sketch


def refuse_partial_header(rows: list[Row], *, spaced: bool) -> None:
    for row, below in pairwise(rows[:HEADER_WITHIN]):
        if _is_partial_header(row, spaced=spaced) and any(map(hex_in, below.cells)):
            raise Invalid(
                f"Line {row.line}: the header {row.quote()} lacks a column. {NEEDS}, in offset"
                " coordinates and not axial ones."
            )


def _is_partial_header(row: Row, *, spaced: bool) -> bool:
    """Some of a list's column names, and neither a title nor the corner of a grid's header."""
    names = [cell.lower() for cell in row.filled]
    if spaced or len(names) == 1:
        return names in (["hex"], ["col", "row"])
    if any(number_in(name) is not None or name == "a" for name in names):
        return False
    return bool(_place_roles(_roles(row))) or "terrain" in names or {"q", "r"} <= set(names[:2])


def _find_columns(lines: list[str]) -> Columns | None:
    # A whole sheet's empty columns may follow the headings.
    used = ((index, line.rstrip(" \t,;")) for index, line in enumerate(lines) if line)
    for (index, line), separator in product(islice(used, HEADER_WITHIN), (*SEPARATORS, SPACES)):
        if len(line) <= LONGEST_HEADER and re.search("terrain|type|colou?r", line, re.I):
            with suppress(Unreadable):  # its quotation marks suit another separator
                if columns := _under_header(lines, index, separator):
                    return columns
    return None


def _under_header(lines: list[str], index: int, separator: str) -> Columns | None:
    text = [lines[index].lstrip("# "), *lines[index + 1 : index + _HEADER_LINES]]
    rows = rows_of(text, separator)
    header = next(rows)._replace(line=index + 1)
    found = _roles(header)
    if "terrain" not in found or not (place := _place_roles(found)):
        return None
    columns = Columns(separator, header, [found[role][0] for role in place], found["terrain"][0])
    below = next(rows, None) if separator == SPACES else None
    if below and (len(below.cells) < 2 or not columns.hex_of(below)):
        return None  # it is a title, such as "Hex terrain map"
    for role in ("terrain", *place):
        if len(found[role]) > 1:
            raise ambiguous(header.line, f"two columns are headed `{role}`. Rename or delete one.")
    return columns


def _roles(header: Row) -> dict[str, list[int]]:
    """For each role, the columns that bear its best name."""
    names = ["".join(filter(str.isalnum, cell[:60].lower())) for cell in header.cells[:1000]]
    return {
        role: [index for index, name in enumerate(names) if name == best]
        for role, known in _NAMES.items()
        if (best := next((name for name in known.split() if name in names), None))
    }


def _place_roles(found: dict[str, list[int]]) -> tuple[str, ...]:
    return next((roles for roles in _PLACES if found.keys() >= set(roles)), ())


def _fill(sketch: Sketch, rows: list[Row], columns: Columns) -> None:
    """A hex may have several lines, with its terrain repeated or blank."""
    first: dict[Place, int] = {}
    blank: dict[Place, int] = {}
    read: dict[str, Words] = {}
    for row in rows:
        if not (hex := columns.hex_of(row)):
            given = " and ".join(quoted(row.cell(index)) for index in columns.place)
            raise Invalid(
                f"Line {row.line}: {given} does not say which hex it is. Write 0305 or 3,5 under"
                " `hex`, or whole numbers under `col, row`."
            )
        if (cell := columns.terrain_of(row)) not in read:
            refuse_controls(cell, row.line)
            read[cell] = terrain_in(cell, row.line)
        if not (words := read[cell]):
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


def _read_heights(sketch: Sketch, rows: list[Row], columns: Columns) -> None:
    roles = _roles(columns.header)
    if not (found := roles.get("level") or roles.get("measure")):
        return
    sketch.needs_scale, name = "level" not in roles, quoted(columns.header.cell(found[0]))
    if len(found) > 1:
        raise ambiguous(columns.header.line, f"two columns are headed {name}. Delete one.")
    cells = [(row, cell) for row in rows if (cell := row.cell(found[0]))]
    if cells and not any(re.match(r"[+-]?[0-9]", cell) for _, cell in cells):
        sketch.warn(f"Line {cells[0][0].line}: column {name} has no numbers, and was skipped.")
        return
    for row, cell in cells:
        height, hex = height_in(cell.replace(",", ".")), columns.hex_of(row)
        if height is None or hex is None:
            raise Invalid(
                f"Line {row.line}: {quoted(cell)} under {name} is not a number. Mend it, or"
                " rename the column to skip it."
            )
        # Where semicolons divide the cells, a point may group thousands.
        if (mark := _THOUSANDS.fullmatch(cell)) and (mark[1] == "," or columns.separator == ";"):
            raise ambiguous(row.line, f"{quoted(cell)} may be thousands. Write only its digits.")
        if sketch.elevations.setdefault(hex, height) != height:
            raise ambiguous(row.line, f"hex {hex[0]},{hex[1]} has another {name} above. Keep one.")


def _warn_of_skipped_terrain(
    sketch: Sketch, rows: list[Row], columns: Columns, known: Set[str]
) -> None:
    for index in range(min(columns.header.fields, _WIDEST)):
        if index == columns.terrain or index in columns.place:
            continue
        name, filled = columns.header.cell(index), [row for row in rows if row.cell(index)]
        cells = {row.cell(index) for row in filled}
        terrain = sum(not known.isdisjoint(words_of(c)) for c in cells if number_in(c) is None)
        if filled and (name.lower() in known or 2 * terrain >= len(cells)):
            sketch.warn(
                f"Line {filled[0].line}: column {index + 1}, {quoted(name)}, seems to hold terrain"
                " but was skipped. Join it to the terrain with `+`, as in `green+city`."
            )
