"""A map from The Battle for Wesnoth: rows of terrain codes, inside a border that is not played."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import cache
from itertools import islice

from service import limits
from service.errors import Invalid, quoted
from service.formats.documents.maps import HOLE
from service.formats.map_files.map_file import MapFile
from service.formats.map_files.sketch import Sketch, ambiguous, too_wide
from service.formats.map_files.words import Words, words_of
from service.rules.hexes import Layout

_WIDEST = limits.MAP_SIDE + 2  # with the border
_SETTING = re.compile(r"\s*+(border_size|usage)\s*+=\s*+(\w{1,9})\s*+")
_CODE = r"[A-Z_][a-z/|\\]{1,3}"
_SIGN = re.compile(rf"(?:\d{{1,2}} )?{_CODE}\^{_CODE}|\d{{1,2}} {_CODE}")
_PLAIN = re.compile(_CODE)
# Once the file is known to be a map: add-ons bend the rules for codes, and a start may be named.
_CELL = re.compile(r"(?:\w++ ++)*([A-Za-z_][^\s^+]{0,3})(?:\^([^\s^+]{1,4}))?")
_PADDING = ' \t"'


def owns(file: MapFile) -> bool:
    """Only the header, an overlay or a start position tells a map from a grid of codes."""
    rows = list(islice(_rows(file), _WIDEST))
    if any(_SETTING.fullmatch(cells[0]) for _, cells in rows[:10]):
        return True
    counts = Counter(cell for _, cells in rows if len(cells) > 2 for cell in cells)
    if any(map(str.isdecimal, counts)):
        return False  # numbers are a spreadsheet's headers
    codes = sum(n for cell, n in counts.items() if _SIGN.fullmatch(cell) or _PLAIN.fullmatch(cell))
    if codes < max(0.8 * counts.total(), 9):
        return False
    if any(map(_SIGN.fullmatch, counts)):
        return True
    if 2 * sum(n for cell, n in counts.items() if len(cell) == 2) > codes:  # `Gg`, and not `Sea`
        raise ambiguous(
            rows[0][0],
            "these codes may be Wesnoth's, whose maps have a border that is not played. Give"
            " `format=wesnoth` or `format=grid`.",
        )
    return False


def read(file: MapFile) -> Sketch:
    sketch = Sketch("wesnoth", Layout.EVEN_Q)
    border, rows = 1, list[tuple[int, list[str]]]()
    for number, cells in _rows(file):
        if setting := _SETTING.fullmatch(cells[0]):
            border = 0 if setting.groups() == ("border_size", "0") else border
        elif cells[0].startswith("#") or (len(cells) == 1 and not rows):
            sketch.warn(f"Line {number}: {quoted(cells[0])} is no row of hexes, and was skipped.")
        elif max(len(cells), len(rows) + 1) - 2 * border > limits.MAP_SIDE:
            raise too_wide(f"By line {number} the map is too large, even less its border")
        else:
            rows.append((number, cells))
    words_in = cache(_words)
    for row, (number, cells) in enumerate(rows, 1 - border):
        if len(cells) != len(rows[0][1]) or not all(map(words_in, cells)):
            raise Invalid(
                f"Line {number} is not {len(rows[0][1])} codes such as `Gs^Fp`. The file was taken"
                " for a Wesnoth map. If it is not one, give `format=grid`."
            )
        for col, cell in enumerate(cells, 1 - border):
            if 0 < col <= len(cells) - 2 * border and 0 < row <= len(rows) - 2 * border:
                sketch.put(col, row, words_in(cell), number)
    return sketch


def _rows(file: MapFile) -> Iterator[tuple[int, list[str]]]:
    """Between commas, unless the map has been through a spreadsheet."""
    separator = max(",;\t", key=file.text.count)
    for number, line in enumerate(file.lines, 1):
        if line := line.replace("\xa0", " ").rstrip(_PADDING + separator):
            yield number, [cell.strip(_PADDING) for cell in line.split(separator, _WIDEST)]


def _words(cell: str) -> Words:
    """The base and then any overlay, or nothing if the cell is malformed."""
    if not (codes := _CELL.fullmatch(cell)):
        return ()
    return (HOLE,) if codes[1] == "_off" else words_of("+".join(filter(None, codes.groups())))
