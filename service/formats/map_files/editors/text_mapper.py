"""Text Mapper's plain text: a line for each hex, and paths by their waypoints."""

import math
import re
from collections.abc import Callable, Iterator, Sequence
from functools import cache, partial
from itertools import islice, pairwise

from service.errors import Invalid, TooLarge, quoted, unknown
from service.formats.map_files.map_file import MapFile
from service.formats.map_files.sketch import MOST_WORDS_IN_HEX, Sketch
from service.formats.map_files.words import TERRAIN_WORDS, Words, words_of
from service.rules.hexes import Hex, Layout

MOST_PATH_STEPS = 50_000
LONGEST_LINE = 20_000

_LAYOUT = Layout.EVEN_Q
_ROADS = TERRAIN_WORDS["words"]["road"].split()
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
    r"(?:\b[a-z]{1,20}=)?[\"“„][^\"“”]*+[\"“”](?:\s*+\d++\b)?(?:\s*+[a-z]{1,20}\([^()]*+\))*"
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
    sketch, wanted, levels = Sketch("textmapper", _LAYOUT), _level(file.layer), set[int]()
    paths: list[tuple[int, list[Hex], Words]] = []
    seen: dict[str, Words] = {}  # the types in each different end of a line
    steps, words_in = 0, cache(words_of)
    for number, line in _statements(file.lines):
        head, *tail = line.split(None, 1)
        if len(line) > LONGEST_LINE or not (points := _points(head)):
            _skip(sketch, number, line)
            continue
        hexes, level, rest = [hex for hex, _ in points], points[0][1], "".join(tail)
        words = seen.get(rest) or seen.setdefault(rest, _types(number, rest, words_in))
        if len(hexes) == 1:
            levels.add(level)
            if level == wanted:
                _add(sketch, hexes[0], words or ("empty",), number)
            continue
        if not words:
            raise Invalid(f"Line {number}: give the path a type, as in `0101-0305 river`.")
        steps += sum(1 + _LAYOUT.distance(a, b) for a, b in pairwise(hexes))
        if steps > MOST_PATH_STEPS:
            raise TooLarge(f"Line {number}: the paths cross more than {MOST_PATH_STEPS:,} hexes.")
        if level == wanted:
            paths.append((number, hexes, words[:1]))
    for number, waypoints, words in paths:
        _add_path(sketch, list(_walk(waypoints)), words, number)
    if levels and wanted not in levels:
        detail = unknown("level", f"{wanted:02}", (f"{n:02}" for n in levels))
        raise Invalid(detail, code="unknown_name", pointer="/layer")
    if len(levels) > 1 and not file.layer:
        sketch.warn("Only level 00 was read. Name another in `layer`, as in layer=01.")
    return sketch


def _level(wanted: Sequence[str]) -> int:
    if len(wanted) > 1 or not all(re.fullmatch(r"[0-9]{1,6}", name) for name in wanted):
        raise Invalid("For a Text Mapper file, `layer` is one level, such as 01.", pointer="/layer")
    return int(wanted[0]) if wanted else 0


def _statements(lines: list[str]) -> Iterator[tuple[int, str]]:
    for number, line in enumerate(lines, 1):
        if (statement := line.strip()) and not statement.startswith("#"):
            yield number, statement


def _skip(sketch: Sketch, number: int, line: str) -> None:
    if line.lower().startswith("include"):
        sketch.warn(f"Line {number}: {quoted(line)} was skipped: no other file is read.")
    elif _STYLE.match(line):
        return
    elif len(line) > LONGEST_LINE:
        raise TooLarge(f"Line {number} has more than {LONGEST_LINE:,} characters.")
    elif re.match(r"\W?\d", line):
        raise Invalid(
            f"Line {number}: {quoted(line)} does not begin with a hex. Write the column and the"
            " row with two digits each and then a space, as in `0305 green` or `103.05 green`."
        )
    else:
        sketch.warn(f"Line {number}: {quoted(line)} is no hex or path, and was skipped.")


def _types(number: int, rest: str, words_in: Callable[[str], Words]) -> Words:
    rest = re.split(r"(?:^|\s)#", _LABEL.sub(" ", rest), maxsplit=1)[0]
    if re.search(r"[\"“”„]", rest):
        raise Invalid(f"Line {number}: a label's quotation mark is not closed.")
    parts = rest.replace("+", " ").replace(",", " ").split()
    if len(parts) > MOST_WORDS_IN_HEX:
        raise Invalid(f"Line {number} has more than {MOST_WORDS_IN_HEX} types.")
    return tuple([word for part in parts for word in words_in(part)])


def _add(sketch: Sketch, hex: Hex, words: Words, number: int) -> None:
    """A hex that is listed again is drawn over, so it has the words of both lines."""
    words = tuple(dict.fromkeys(sketch.hexes.get(hex, ()) + words))
    if len(words) > MOST_WORDS_IN_HEX:
        raise Invalid(f"Line {number}: hex {hex} has more than {MOST_WORDS_IN_HEX} types.")
    sketch.put(hex.col, hex.row, words, number)


def _add_path(sketch: Sketch, path: list[Hex], words: Words, number: int) -> None:
    """A road joins its hexes. Any other path, a river too, lies inside them."""
    if words[0] not in _ROADS:
        for hex in filter(sketch.hexes.__contains__, path):
            _add(sketch, hex, words, number)
        return
    steps = [step for step in pairwise(path) if all(hex in sketch.hexes for hex in step)]
    for one, other in steps:
        sketch.put_edge(one, other, words)
    if not steps:
        sketch.warn(f"Line {number}: the {words[0]} joins no hexes of the map, and was left out.")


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


def _walk(waypoints: list[Hex]) -> Iterator[Hex]:
    """The hexes that Text Mapper draws a path through, which are not those of a sight line.

    Each step goes to the neighbor whose column and row numbers are nearest to the end's.
    """
    yield waypoints[0]
    for hex, end in pairwise(waypoints):
        while hex != end:
            across, down = end.col - hex.col, end.row - hex.row
            x, y = min(_STEPS[hex.col % 2], key=partial(math.dist, (across, down)))
            hex = Hex(hex.col + x, hex.row + y)
            yield hex
