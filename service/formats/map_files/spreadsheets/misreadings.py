"""Ways of drawing a grid that would read as a valid map, but not as the one that was meant."""

import re
from collections import Counter
from collections.abc import Set
from itertools import pairwise

from service.errors import quoted
from service.formats.documents.maps import HOLE
from service.formats.map_files.legend import OTHERS
from service.formats.map_files.sketch import Sketch, ambiguous
from service.formats.map_files.spreadsheets.cells import Row
from service.formats.map_files.spreadsheets.lists import NEEDS
from service.formats.map_files.words import words_of

_LONGEST_CODE = 2  # letters in a code for terrain, such as `g`
_KEY_ENTRY = re.compile(
    r"""(?:^|\t\t) ([^\t]{1,2}?)                       # cells are joined by tabs
    (?: [\t\ ]?[=:][\t\ ]? | \t(?:-\t)? )
    [^\W\d]{3}[^\t]* (?:\t[^\W\d]{3,}){0,2} $          # spaces may have cut `old dense woods`
    """,
    re.VERBOSE,
)
_FEWEST_STAGGERED = 8


def refuse_key(rows: list[Row]) -> None:
    """`g, forest` above, below or beside a map that is written in such codes."""
    cells = [cell for row in rows for cell in row.cells if cell]
    if 2 * sum(len(cell) <= _LONGEST_CODE for cell in cells) <= len(cells):
        return
    ends = ((row, _KEY_ENTRY.search("\t".join(c[:40] for c in row.cells[-8:]))) for row in rows)
    entries = {row.line: (row, m) for row, m in ends if m and (m.start() or len(row.cells) <= 8)}
    kept = (row.cells[:-2] if row.line in entries else row.cells for row in rows)
    drawn = {cell for cells in kept for cell in cells} - {HOLE}
    codes = [match[1] for _, match in entries.values()]
    explained = len(set(codes)) == len(codes) and len(drawn.intersection(codes)) > 1
    if explained and all(row.cells[-1] not in drawn for row, _ in entries.values()):
        row, match = next(iter(entries.values()))
        raise ambiguous(
            row.line,
            f"{quoted(' '.join(match[0].split()))} may be hexes or a key to the map's words."
            " Move a key from the file to `legend`, or end a row of hexes with a `.` cell.",
        )


def refuse_stray_labels(rows: list[Row], known: Set[str]) -> None:
    """An edge whose cells each hold a different number, when no other cell has a digit."""
    words = {cell for row in rows for cell in row.cells if cell}
    numbered = {word for word in words if re.search("[0-9]", word) and word.lower() not in known}
    if len(numbered) < 3 or numbered == words:
        return
    uses = sum(cell in numbered for row in rows for cell in row.cells)
    for edge, line in _edges(rows):
        if len(edge) == len(numbered) == uses and set(edge) == numbered:
            raise ambiguous(
                line,
                f"{quoted(' '.join(edge[:30]))} may be labels or terrain. Number a grid along its"
                f" top and its left side, and name terrain in `legend`. {NEEDS}",
            )


def warn_of_strange_edges(sketch: Sketch, rows: list[Row], known: Set[str]) -> None:
    """An edge of unknown words may be labels, a title or a note, which the legend's `*` hides."""
    if OTHERS not in known or sum(bool(row.cells) for row in rows) < 2:
        return
    uses = Counter(cell for row in rows for cell in row.cells if cell and cell != HOLE)
    unknown = {cell for cell in uses if known.isdisjoint(words_of(cell))}
    lone = {cell for cell in unknown if uses[cell] == 1}
    edges = [(edge, line) for edge, line in _edges(rows) if lone.issuperset(filter(None, edge))]
    edges += [(row.cells, row.line) for row in (rows[0], rows[-1]) if _misfit(row, rows, unknown)]
    for said, line in dict.fromkeys((" ".join(filter(None, e[:30])), line) for e, line in edges):
        if said:
            sketch.warn(
                f"Line {line}: {quoted(said)} was read as hexes, by the legend's `*`. If it is"
                " labels, a title or a note, delete it."
            )


def _misfit(row: Row, rows: list[Row], unknown: Set[str]) -> bool:
    """It is not as long as the middle row, or only its copies have its words."""
    if HOLE in row.cells or unknown.isdisjoint(row.cells):
        return False
    if row.fields != rows[len(rows) // 2].fields:
        return True
    elsewhere = {cell for other in rows if other.cell(0) != row.cell(0) for cell in other.cells}
    return bool(elsewhere) and set(row.filled) <= unknown - elsewhere


def _edges(rows: list[Row]) -> list[tuple[list[str], int]]:
    """The cells along each side, and the line on which they start."""
    grid = [row.cells for row in rows if row.cells]
    left, right = [cells[0] for cells in grid], [cells[-1] for cells in grid]
    top, bottom = rows[0].line, rows[-1].line
    return [(left, top), (right, top), (grid[0], top), (grid[-1], bottom)]


def warn_of_blank_lines(sketch: Sketch, lines: list[str], rows: list[Row]) -> None:
    """Even spacing is only a way of saving the file. A wider gap may divide two maps."""
    gaps = [
        [line for line in range(above.line + 1, below.line) if not lines[line - 1].strip()]
        for above, below in pairwise(rows)
    ]
    usual = min(map(len, gaps), default=0)
    if gap := next((gap for gap in gaps if len(gap) > usual), None):
        sketch.warn(
            f"Line {gap[0]} is blank, and the rows above and below it were joined. Give each map"
            " a file of its own, and write `.` for a row with no hexes."
        )


def refuse_staggered_cells(sketch: Sketch, line: int) -> None:
    """Merged cells, laid like bricks to look like hexes, are saved with every other one empty."""
    if len(sketch.hexes) < _FEWEST_STAGGERED or len({(c + r) & 1 for c, r in sketch.hexes}) > 1:
        return
    cols, rows = zip(*sketch.hexes, strict=True)
    width, height = max(cols) - min(cols) + 1, max(rows) - min(rows) + 1
    if min(width, height) > 1 and 3 * len(sketch.hexes) > width * height:
        raise ambiguous(
            line,
            "every other cell is empty, as when merged cells are staggered to look like hexes."
            " Give each hex one cell and say which are shifted in `layout`, or write `.` for a"
            " hole.",
        )


def warn_of_aligning_tabs(sketch: Sketch, rows: list[Row]) -> None:
    """A spreadsheet saves as many tabs on every line. A typist adds them to line up the words."""
    if len({row.fields for row in rows}) == 1 or len({len(row.filled) for row in rows}) > 1:
        return
    gapped = (row for row in rows if any(a and not b for a, b in pairwise(row.cells)))
    if row := next(gapped, None):
        sketch.warn(
            f"Line {row.line}: two tabs were read as a hole between them. If they only line up"
            " the columns, use spaces."
        )


def indents_even_rows(lines: list[str], rows: list[Row]) -> bool:
    """Whether the text itself is staggered as `even-r` is."""
    texts = [lines[row.line - 1] for row in rows]
    indents = [len(text) - len(text.lstrip()) for text in texts]
    return len(indents) > 2 and min(indents[::2]) > max(indents[1::2])
