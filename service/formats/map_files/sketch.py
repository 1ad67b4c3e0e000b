"""What every format's reader makes: the file's own words at the file's own coordinates."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field

from service import limits
from service.errors import Invalid, TooLarge
from service.formats.documents.maps import HOLE, MOST_EDGES
from service.formats.map_files.words import Words
from service.json_values import Json
from service.rules.hexes import Hex, Layout
from service.rules.terrain import Between, between

MOST_WORDS = 5000
MOST_WORDS_IN_HEX = 32
MOST_WARNINGS = 50

_HEIGHT = re.compile(r"[+-]?[0-9]{1,9}(?:\.[0-9]{0,20})?(?:[eE][+-]?0?[0-9])?")

Place = tuple[int, int]
"""A hex as a plain pair, which is quicker to make."""


@dataclass
class Sketch:
    format: str
    layout: Layout | None = None
    about: Json = field(default_factory=dict)  # the name and description, if the file has them
    hexes: dict[Place, Words] = field(default_factory=dict)
    lines: dict[Words, int | None] = field(default_factory=dict)  # where each first appears
    classes: dict[str, str] = field(default_factory=dict)  # what a tileset calls each gid
    layers: list[Json] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    obstacle: Invalid | None = None  # why these layers make no map; a dry run still lists them
    cols: range = range(0)
    rows: range = range(0)
    words: set[str] = field(default_factory=set)  # the different ones so far, to limit them
    needs_layout: bool = False  # the file gives none, and odd-r would usually be wrong
    elevations: dict[Place, float] = field(default_factory=dict)
    needs_scale: bool = False  # its elevations are measures, and not levels
    edges: dict[Between, Words] = field(default_factory=dict)

    def put(self, col: int, row: int, words: Words, line: int | None = None) -> None:
        self.reach(col, row, line)
        self.hexes[col, row] = words
        if words not in self.lines:
            self.lines[words] = line
            self.words.update(words)
            require_few_words(len(self.words))

    def put_edge(self, one: Hex, other: Hex, words: Words) -> None:
        """Add words to the side between two hexes."""
        side = between(one, other)
        self.edges[side] = tuple(dict.fromkeys(self.edges.get(side, ()) + words))
        self.words.update(words)
        require_few_words(len(self.words))
        if len(self.edges) > MOST_EDGES:
            raise Invalid(
                f"The file has roads or other terrain on more than {MOST_EDGES:,} hexsides.",
                code="map_too_large",
            )

    def reach(self, col: int, row: int, line: int | None = None) -> None:
        """Stretch the map to hold a hex, even one that stays a hole."""
        if col in self.cols and row in self.rows:
            return
        self.cols, self.rows = _holding(self.cols, col), _holding(self.rows, row)
        where = f"Line {line}: hex {Hex(col, row)}" if line else f"Hex {Hex(col, row)}"
        if max(abs(col), abs(row)) > limits.COORDINATE:
            raise Invalid(f"{where} is more than {limits.COORDINATE:,} from 0.")
        if max(len(self.cols), len(self.rows)) > limits.MAP_SIDE:
            raise too_wide(f"{where} makes the map {len(self.cols)} x {len(self.rows)}")

    def laid_out(self, cells: Mapping[Place, str]) -> list[str]:
        """As a map document's `rows` or `levels`."""
        return [" ".join([cells.get((col, row), HOLE) for col in self.cols]) for row in self.rows]

    def where(self, words: Words) -> str:
        if line := self.lines[words]:
            return f"on line {line}"
        return f"at {next(Hex(*hex) for hex, found in self.hexes.items() if found == words)}"

    def warn(self, warning: str) -> None:
        if len(self.warnings) < MOST_WARNINGS:
            self.warnings.append(warning)
        elif len(self.warnings) == MOST_WARNINGS:
            self.warnings.append("There is more to warn of than is listed here.")


def _holding(span: range, number: int) -> range:
    ends = (span[0], span[-1], number) if span else (number,)
    return range(min(ends), max(ends) + 1)


def height_in(text: str) -> float | None:
    return float(text) if _HEIGHT.fullmatch(text) else None


def too_wide(cause: str) -> Invalid:
    side = limits.MAP_SIDE
    return Invalid(f"{cause}. A map is at most {side} x {side} hexes.", code="map_too_large")


def require_few_words(count: int) -> None:
    if count > MOST_WORDS:
        raise TooLarge(f"The file has more than {MOST_WORDS:,} different words or tiles.")


def ambiguous(line: int, cause: str) -> Invalid:
    return Invalid(f"Line {line}: {cause}", code="ambiguous_file")
