"""A block of a spreadsheet's cells, such as B3:Z40. Its rows are the lines of the file."""

import re

from service.errors import Invalid, quoted
from service.formats.map_files.map_file import MapFile
from service.formats.map_files.spreadsheets.cells import Row, find_separator, rows_of
from service.formats.map_files.spreadsheets.sheet import address, csv_field, place_of


def holding(rows: list[Row]) -> str:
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
    return MapFile(text, file.format or "csv", file.layers, file.known, is_cropped=True)
