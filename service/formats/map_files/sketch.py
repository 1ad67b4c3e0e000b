"""What every format's reader makes: the file's own words at the file's own coordinates."""

import re
from dataclasses import dataclass, field

from service import limits
from service.errors import Invalid, TooLarge
from service.formats.documents.maps import MOST_EDGES
from service.formats.map_files.words import Words
from service.json_values import Json
from service.rules.hexes import Hex, Layout
from service.rules.terrain import Between, between

MOST_WORDS = 5000
MOST_WORDS_IN_HEX = 32
MOST_WARNINGS = 50

_HEIGHT = re.compile(r"[+-]?[0-9]{1,9}(?:\.[0-9]{0,20})?(?:[eE][+-]?0?[0-9])?")


@dataclass
class Sketch:
    format: str
    layout: Layout | None = None
    about: Json = field(default_factory=dict)  # the name and description, if the file has them
    hexes: dict[tuple[int, int], Words] = field(default_factory=dict)
    lines: dict[Words, int | None] = field(default_factory=dict)  # where each first appears
    classes: dict[str, str] = field(default_factory=dict)  # what a tileset calls each gid
    layers: list[Json] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    obstacle: Invalid | None = None  # why these layers make no map; a dry run still lists them
    box: tuple[int, int, int, int] | None = None  # left, top, right, bottom
    words: set[str] = field(default_factory=set)  # the different ones so far, to limit them
    needs_layout: bool = False  # the file gives none, and odd-r would usually be wrong
    elevations: dict[tuple[int, int], float] = field(default_factory=dict)
    needs_scale: bool = False  # its elevations are measures, and not levels
    scale: float | None = None  # the elevation of one level, if the caller gave it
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
        left, top, right, bottom = self.box or (col, row, col, row)
        if self.box and left <= col <= right and top <= row <= bottom:
            return
        left, top, right, bottom = min(left, col), min(top, row), max(right, col), max(bottom, row)
        where = f"Line {line}: hex {Hex(col, row)}" if line else f"Hex {Hex(col, row)}"
        if max(abs(col), abs(row)) > limits.COORDINATE:
            raise Invalid(f"{where} is more than {limits.COORDINATE:,} from 0.")
        if max(right - left, bottom - top) >= limits.MAP_SIDE:
            raise too_wide(f"{where} makes the map {right - left + 1} x {bottom - top + 1}")
        self.box = left, top, right, bottom

    def warn(self, warning: str) -> None:
        if len(self.warnings) < MOST_WARNINGS:
            self.warnings.append(warning)
        elif len(self.warnings) == MOST_WARNINGS:
            self.warnings.append("There is more to warn of than is listed here.")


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
