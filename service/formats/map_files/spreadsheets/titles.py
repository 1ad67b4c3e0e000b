"""The one rule for what stands round a grid: a title is skipped, and an odd line is refused."""

from collections import Counter
from collections.abc import Set

from service.errors import Invalid, quoted
from service.formats.documents.maps import HOLE
from service.formats.map_files.sketch import Sketch, ambiguous
from service.formats.map_files.spreadsheets.cells import Row, number_in
from service.formats.map_files.spreadsheets.ranges import holding
from service.formats.map_files.words import TERRAIN_WORDS, words_of

_LONGEST_CODE = 2  # letters in a code for terrain, such as `g`
_WORDS = " ".join(TERRAIN_WORDS["words"].values()).split()
_COMMON = {HOLE, *_WORDS, *(f"{word}s" for word in _WORDS)}


def without_titles(sketch: Sketch, rows: list[Row], known: Set[str], *, spaced: bool) -> list[Row]:
    if spaced and _starts_with_a_spaced_title(rows, known):
        sketch.warn(f"Line {rows[0].line}: {rows[0].quote()} was skipped as a title.")
        rows = rows[1:]
    if not (wide := [row for row in rows if len(row.filled) > 1]):
        return rows
    grid = [row for row in rows if wide[0].line <= row.line <= wide[-1].line]
    left = min(row.indent for row in grid)
    terrain = known | set().union(*map(words_of, {cell for row in grid for cell in row.cells}))

    def is_hexes(row: Row) -> bool:
        text = row.cells[-1]
        is_word = len(text) <= _LONGEST_CODE or (text.islower() and " " not in text)
        is_hex = is_word or number_in(text) is not None or not terrain.isdisjoint(words_of(text))
        return is_hex or len(row.filled) > 1 or row.indent > left

    hexes = [index for index, row in enumerate(rows) if is_hexes(row)]
    for row in rows[: hexes[0]] + rows[hexes[-1] + 1 :]:
        # Above `Forest, Hills`, a lone `Swamp` is as likely a hex as a title.
        if row.cells[-1].lower() in _COMMON and all(r.cell(0)[:1].isupper() for r in grid):
            raise unsettled(row.line, f"{row.quote()} may be a title or a hex", rows)
        sketch.warn(f"Line {row.line}: {row.quote()} was skipped as a title.")
    return rows[hexes[0] : hexes[-1] + 1]


def refuse_odd_lines(rows: list[Row], start: int, known: Set[str], block: list[Row]) -> None:
    """`start` is the position of each row's first hex."""
    strange = _strange(rows, known)
    across = [row.cells[start:] for row in rows]
    for index in sorted(_odd(across, strange) + _written_differently(across)):
        if HOLE not in across[index]:
            cause = f"{rows[index].quote()} may be a title, a note or a row of hexes"
            raise unsettled(rows[index].line, cause, block)
    down = [[row.cell(start + index) for row in rows] for index in range(max(map(len, across)))]
    for index in _odd(down, strange):
        if len(cells := [cell for cell in down[index] if cell]) > 2:
            cause = f"the column {quoted(' '.join(cells[:30]))} may be labels, notes or hexes"
            raise unsettled(rows[0].line, cause, block)


def unsettled(line: int, cause: str, block: list[Row]) -> Invalid:
    """`block` is the whole grid, with its header."""
    return ambiguous(
        line,
        f"{cause}. Begin a line that is not hexes with `# `, or name the grid's cells in `range`."
        f" To read them all, give {holding(block)}.",
    )


def _starts_with_a_spaced_title(rows: list[Row], known: Set[str]) -> bool:
    """Spaces cut a title into cells, so it takes a blank line and words unlike the grid's."""
    first, *grid = rows
    cells = {cell for row in grid for cell in row.cells}
    if not grid or grid[0].line == first.line + 1 or cells == _strange(grid, known):
        return False
    terrain = _COMMON.union(known, *map(words_of, cells))
    return 2 * sum(terrain.isdisjoint(words_of(cell)) for cell in first.cells) > len(first.cells)


def _strange(rows: list[Row], known: Set[str]) -> set[str]:
    """The cells with no word that is known, is common for terrain, or stands in another cell."""
    lines = {tuple(row.filled) for row in rows}  # a title that is repeated counts once
    counts = Counter(cell for line in lines for cell in line)
    uses = Counter(word for cell in counts for word in words_of(cell))
    terrain = known | _COMMON | {word for word, count in uses.items() if count > 1}
    return {cell for cell in counts if counts[cell] == 1 and terrain.isdisjoint(words_of(cell))}


def _odd(lines: list[list[str]], strange: Set[str]) -> list[int]:
    """The lines of mostly strange cells, unless all lines are so."""
    odd = [
        index
        for index, line in enumerate(lines)
        if 2 * sum(cell in strange for cell in line) > sum(map(bool, line))
    ]
    return odd if len(odd) < sum(map(any, lines)) else []


def _written_differently(lines: list[list[str]]) -> list[int]:
    """An outer line with the only capital, or a key such as `g = forest` beside a map in codes."""
    starts = (next(filter(None, line), "") for line in lines)
    found = [i for i, cell in enumerate(starts) if len(cell) > _LONGEST_CODE and cell[0].isupper()]
    if len(lines) > 1 and found in ([0], [len(lines) - 1]):
        return found
    if max(map(len, lines)) < 3 or any(len(c) > _LONGEST_CODE for x in lines for c in x[:-1]):
        return []
    keys = (i for i, x in enumerate(lines) if x[1:] and x[1:-1] in ([], ["-"], ["="], [":"]))
    return [i for i in keys if len(lines[i][-1]) > _LONGEST_CODE]
