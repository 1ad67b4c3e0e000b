"""What stands round a grid and is not hexes: ruled lines, and worded or repeated labels."""

import re
from collections import Counter
from collections.abc import Set

from service.errors import quoted
from service.formats.map_files.sketch import Sketch
from service.formats.map_files.spreadsheets import headers
from service.formats.map_files.spreadsheets.cells import Row, number_in

_RULE = re.compile(r"[-=_+:]{2,}")
_NUMBERED = re.compile(r"([^0-9]{0,20}?)(-?[0-9]{1,6})([^0-9]{0,5})")
_HEADER_WITHIN = 10


def without_rules(sketch: Sketch, rows: list[Row], known: Set[str], *, barred: bool) -> list[Row]:
    """A line such as `+----+----+` goes, unless the map writes hexes in such signs too."""
    shortest = 2 if barred else 3  # a Markdown table's may be `|--|:-|`
    rules = {
        row.line
        for row in rows
        if all(len(c) >= shortest and _RULE.fullmatch(c) and c not in known for c in row.filled)
    }
    rest = [row for row in rows if row.line not in rules]
    if not rules or not rest or any(_RULE.fullmatch(cell) for row in rest for cell in row.cells):
        return rows
    sketch.warn(f"Line {min(rules)}: this rule, and any like it, was skipped.")
    return rest


def with_plain_labels(sketch: Sketch, rows: list[Row], known: Set[str]) -> list[Row]:
    """Headers such as `V1 V2`, `Zeile 1` or `01xx`, as the numbers in them."""
    if len(rows) < 2 or all(len(row.cells) < 2 for row in rows):
        return rows
    top = next(filter(None, (_form_of(row.cells[1:]) for row in rows[:_HEADER_WITHIN])), None)
    forms = [form for form in (top, _form_of([row.cell(0) for row in rows])) if form]
    if not forms:
        return rows
    parts = {cell: _split(cell) for cell in {cell for row in rows for cell in row.cells}}
    inside = {cell for row in rows[len(rows) // 2 :] for cell in row.cells[1:] if parts[cell]}
    if any(number_in(cell) is None for cell in inside):
        return rows  # the terrain itself has names such as `hill2`
    for form in forms:
        numbers = {cell: found[1] for cell, found in parts.items() if found and found[0] == form}
        places = [(row, i) for row in rows for i, cell in enumerate(row.cells) if cell in numbers]
        lines = {row.line for row, _ in places}
        on_edge = not any(i for _, i in places) or (len(lines) == 1 and rows[-1].line not in lines)
        series = [numbers[row.cells[i]] for row, i in places]
        unknown = known.isdisjoint(map(str.lower, numbers))
        if places and on_edge and unknown and headers.counts_up(series):
            row, index = places[0]
            said = f"{quoted(row.cells[index])} and those like it were read as numbers of a header."
            sketch.warn(f"Line {row.line}: {said}")
            rows = [r._replace(cells=[numbers.get(cell, cell) for cell in r.cells]) for r in rows]
    return rows


def without_repeats(rows: list[Row]) -> list[Row]:
    """Printed maps repeat their labels at the bottom and on the right."""
    if len(rows) > 2 and _run_of_labels(foot := rows[-1].filled):
        head = next((n for n, row in enumerate(rows[:-1]) if row.filled == foot), None)
        if head is not None and _not_in(foot, [row.cells[1:-1] for row in rows[head + 1 : -1]]):
            rows = rows[:-1]
    twice = {row.line: row.cells for row in rows if row.cells[2:] and row.cells[0] == row.cells[-1]}
    if 2 * len(twice) > len(rows):
        side = [cells[0] for cells in twice.values()]
        if _run_of_labels(side) and _not_in(side, [cells[1:-1] for cells in twice.values()]):
            rows = [Row.of(r.line, r.cells[:-1], r.fields) if r.line in twice else r for r in rows]
    return rows


def _run_of_labels(cells: list[str]) -> bool:
    labeled = all(headers.label(cell) is not None for cell in cells)
    return len(cells) > 1 and labeled and headers.counts_up(cells)


def _not_in(labels: list[str], inside: list[list[str]]) -> bool:
    """If the grid uses these numbers or letters too, they are terrain and not labels."""
    cells = {cell for row in inside for cell in row if cell}
    return bool(cells) and cells.isdisjoint(labels)


def _form_of(cells: list[str]) -> tuple[str, str] | None:
    """The text before and after the number in most of these cells: `V` and nothing, in `V1`."""
    odd = (_split(cell) for cell in cells if headers.label(cell) is None)
    for form, count in Counter(found[0] for found in odd if found).most_common(1):
        if count > 1 and 2 * count > len(cells):
            return form
    return None


def _split(cell: str) -> tuple[tuple[str, str], str] | None:
    match = _NUMBERED.fullmatch(cell)
    return ((match[1], match[3]), match[2]) if match else None
