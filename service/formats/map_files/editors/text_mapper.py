"""Text Mapper's plain text: a line for each hex, and paths by their waypoints."""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import islice, pairwise

from service.errors import Invalid, TooLarge, quoted, unknown
from service.formats.map_files.map_file import MapFile
from service.formats.map_files.sketch import MOST_WORDS_IN_HEX, Sketch
from service.formats.map_files.words import Words, words_of
from service.rules.hexes import Hex, Layout

MOST_PATH_STEPS = 50_000
LONGEST_LINE = 20_000

_LAYOUT = Layout.EVEN_Q
_POINT = re.compile(
    r"(-?\d{2,6})\.(-?\d{2,6})(?:\.(\d{2,6}))?(?:-|$)|(-?\d\d)(-?\d\d)(\d\d)?(?:-|$)", re.ASCII
)
_PLACED = re.compile(r"-?\d\d[-.\d]{2,}+(\s++)(?:[^\W\d]|[\"“„])")
_STYLE = re.compile(
    r"<|(?:text|glow|label|license|other|url|option|include)\s|\S++\s++(?:attributes|path|lib|xml)\s",
    re.IGNORECASE,
)
# A label may have a tag before it, and a font size and SVG transforms after it.
_LABEL = re.compile(
    r"(?:\b[a-z]{1,20}=)?[\"“„][^\"“”]*+[\"“”](?:\s*+\d++\b)?(?:\s*+[a-z]{1,20}\([^()]*+\))*+"
)
# The steps from an even and from an odd column, clockwise from the upper left.
_STEPS = (
    ((-1, 0), (0, -1), (1, 0), (1, 1), (0, 1), (-1, 1)),
    ((-1, -1), (0, -1), (1, -1), (1, 0), (0, 1), (-1, 0)),
)


def owns(file: MapFile) -> bool:
    sample = [line for _, line in islice(_statements(file.lines), 2000)]
    gaps = [match[1] for line in sample if (match := _PLACED.match(line))]
    styles = sum(1 for line in sample if _STYLE.match(line))
    if gaps and styles:
        return 4 * (len(gaps) + styles) > len(sample)
    # A tab after every number is a spreadsheet's doing.
    return 2 * len(gaps) > len(sample) and any("\t" not in gap for gap in gaps)


def read(file: MapFile) -> Sketch:
    reader = _Reader(_level(file.layers))
    for number, line in _statements(file.lines):
        reader.read(number, line)
    reader.draw_paths()
    if reader.level not in reader.levels and reader.levels:
        detail = unknown("level", f"{reader.level:02}", (f"{n:02}" for n in reader.levels))
        raise Invalid(detail, code="unknown_name", pointer="/layer")
    if len(reader.levels) > 1 and not file.layers:
        reader.sketch.warn("Only level 00 was read. Name another in `layer`, as in layer=01.")
    return reader.sketch


def _level(wanted: Sequence[str]) -> int:
    if len(wanted) > 1 or not all(re.fullmatch(r"[0-9]{1,6}", name) for name in wanted):
        raise Invalid("For a Text Mapper file, `layer` is one level, such as 01.", pointer="/layer")
    return int(wanted[0]) if wanted else 0


def _statements(lines: list[str]) -> Iterator[tuple[int, str]]:
    for number, line in enumerate(lines, 1):
        if (statement := line.strip()) and not statement.startswith("#"):
            yield number, statement


class _Reader:
    def __init__(self, level: int) -> None:
        self.sketch = Sketch("textmapper", _LAYOUT)
        self.level = level
        self.levels: set[int] = set()
        self.paths: list[tuple[int, list[Hex], Words]] = []
        self.steps = 0
        self.seen: dict[str, Words] = {}  # the types in each different end of a line
        self.words_of = cache(words_of)

    def read(self, number: int, line: str) -> None:
        head, *tail = line.split(None, 1)
        points = _points(head) if len(line) <= LONGEST_LINE else []
        if not points:
            self.skip(number, line)
            return
        rest = "".join(tail)
        words = self.seen.get(rest) or self.seen.setdefault(rest, self.types(number, rest))
        level = points[0][1]
        if len(points) == 1:
            self.levels.add(level)
            if level == self.level:
                self.add(points[0][0], words or ("empty",), number)
        elif not words:
            raise Invalid(f"Line {number}: give the path a type, as in `0101-0305 river`.")
        else:
            self.keep_path(number, [hex for hex, _ in points], words[:1], level)

    def skip(self, number: int, line: str) -> None:
        if line.lower().startswith("include"):
            self.sketch.warn(f"Line {number}: {quoted(line)} was skipped: no other file is read.")
        elif _STYLE.match(line):
            return
        elif len(line) > LONGEST_LINE:
            raise TooLarge(f"Line {number} has more than {LONGEST_LINE:,} characters.")
        elif re.match(r"\W?\d", line):
            raise Invalid(
                f"Line {number}: {quoted(line)} does not begin with a hex. Write the column and"
                " the row with two digits each and then a space, as in `0305 green` or"
                " `103.05 green`."
            )
        else:
            self.sketch.warn(f"Line {number}: {quoted(line)} is no hex or path, and was skipped.")

    def types(self, number: int, rest: str) -> Words:
        rest = re.split(r"(?:^|\s)#", _LABEL.sub(" ", rest), maxsplit=1)[0]
        if re.search(r"[\"“”„]", rest):
            raise Invalid(f"Line {number}: a label's quotation mark is not closed.")
        parts = rest.replace("+", " ").replace(",", " ").split()
        if len(parts) > MOST_WORDS_IN_HEX:
            raise Invalid(f"Line {number} has more than {MOST_WORDS_IN_HEX} types.")
        return tuple([word for part in parts for word in self.words_of(part)])

    def add(self, hex: Hex, words: Words, number: int) -> None:
        """A hex that is listed again is drawn over, so it has the words of both lines."""
        words = tuple(dict.fromkeys(self.sketch.hexes.get(hex, ()) + words))
        if len(words) > MOST_WORDS_IN_HEX:
            raise Invalid(f"Line {number}: hex {hex} has more than {MOST_WORDS_IN_HEX} types.")
        self.sketch.put(hex.col, hex.row, words, number)

    def keep_path(self, number: int, waypoints: list[Hex], words: Words, level: int) -> None:
        self.steps += sum(1 + _LAYOUT.distance(a, b) for a, b in pairwise(waypoints))
        if self.steps > MOST_PATH_STEPS:
            raise TooLarge(f"Line {number}: the paths cross more than {MOST_PATH_STEPS:,} hexes.")
        if level == self.level:
            self.paths.append((number, waypoints, words))

    def draw_paths(self) -> None:
        for number, waypoints, words in self.paths:
            for start, end in pairwise(waypoints):
                for hex in _walk(start, end):
                    if hex in self.sketch.hexes:
                        self.add(hex, words, number)


def _points(text: str) -> list[tuple[Hex, int]]:
    """The hexes of `0101-0305`, each with its level. Empty if any is malformed."""
    points, at = [], 0
    while at < len(text):
        if not (match := _POINT.match(text, at)):
            return []
        col, row, level = match.group(1, 2, 3) if match[1] else match.group(4, 5, 6)
        points.append((Hex(int(col), int(row)), int(level or 0)))
        at = match.end()
    return points


def _walk(hex: Hex, end: Hex) -> Iterator[Hex]:
    """The hexes that Text Mapper draws a path through, which are not those of a sight line.

    Each step goes to the neighbor whose column and row numbers are nearest to the end's.
    """
    yield hex
    while hex != end:
        across, down = end.col - hex.col, end.row - hex.row
        steps = _STEPS[hex.col % 2]
        misses = [(across - x) ** 2 + (down - y) ** 2 for x, y in steps]
        x, y = steps[misses.index(min(misses))]
        hex = Hex(hex.col + x, hex.row + y)
        yield hex
