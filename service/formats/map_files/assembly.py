"""From a file to a map document: read it, apply the legend, and validate the result."""

import math
from collections import Counter
from collections.abc import Iterator, Set
from difflib import get_close_matches
from functools import cache

from marshmallow import ValidationError

from service import limits
from service.errors import Invalid, TooLarge, quoted
from service.formats.documents.document import Document
from service.formats.documents.maps import HOLE, MAP, read_cell, spell, terrain_key
from service.formats.map_files.detection import read_sketch
from service.formats.map_files.legend import OTHERS, Legend
from service.formats.map_files.map_file import ImportOptions, MapFile, Unpacking, unmetered
from service.formats.map_files.sketch import Place
from service.formats.map_files.words import Words, built_in_keys
from service.json_values import Json
from service.rules.hexes import Hex, Layout
from service.rules.terrain import HexMap

MOST_UNKNOWN_WORDS = 30  # that get a warning each
NO_LAYOUT = (
    "The file does not say which hexes are shifted, and that changes every distance. Maps numbered"
    " as 0101 are usually even-q, with 0201 lower than 0101. Give `layout` to choose."
)
_ASSUMED = "The layout odd-r was assumed, and it changes every distance. Give `layout` to choose."


def read_map_file(
    raw: bytes, options: ImportOptions, unpacking: Unpacking = unmetered
) -> tuple[Document[HexMap], list[str]]:
    """The map in a file, and the warnings to show with it."""
    assembly = Assembly(raw, options, unpacking)
    document = assembly.document()
    if assembly.lacks_layout:
        raise Invalid(NO_LAYOUT, code="ambiguous_file", pointer="/layout")
    return document, assembly.warnings


class Assembly:
    """A file that has been read into a sketch. Making its `document` adds to the `warnings`."""

    def __init__(self, raw: bytes, options: ImportOptions, unpacking: Unpacking) -> None:
        self.options, self.legend = options, Legend(options.legend)
        if len(raw) > limits.BODY_BYTES:
            raise TooLarge(f"A map file has at most {limits.BODY_BYTES:,} bytes.")
        known = built_in_keys().union(self.legend.meanings)
        sketch = read_sketch(MapFile(raw=raw, known=known, unpacking=unpacking, **vars(options)))
        self.sketch, self.warnings, said = sketch, sketch.warnings, options.layout or sketch.layout
        self.lacks_layout = sketch.needs_layout and not said
        self.layout = Layout(said or (Layout.EVEN_Q if self.lacks_layout else Layout.ODD_R))
        if sketch.layout and sketch.layout != said:
            self.warnings.append(f"The file's layout is {sketch.layout}. It was read as {said}.")
        if sketch.hexes and not (said or self.lacks_layout):
            self.warnings.append(_ASSUMED)

    def document(self) -> Document[HexMap]:
        if (sketch := self.sketch).obstacle:
            raise sketch.obstacle
        counts = Counter(sketch.hexes.values())
        cells = self._spelled(counts)
        kept = {hex: cells[words] for hex, words in sketch.hexes.items() if cells[words] != HOLE}
        if not kept:
            cause = "legend leaves" if cells and self.legend.used else "file has"
            said = [f"The {cause} no hexes. It was read as `{sketch.format}`.", *self.warnings[:1]]
            raise Invalid(" ".join(said))
        levels = self._levels(kept.keys())
        map = {
            "name": self.options.name or sketch.about.get("name"),
            "layout": str(self.layout),
            "origin": Hex(sketch.cols[0], sketch.rows[0]).json(),
            "rows": sketch.laid_out(kept),
            "levels": sketch.laid_out(levels) if levels else None,
            "edges": self._edges(kept.keys()),
        }
        document = MAP.read(sketch.about | map)
        self.warnings += self._word_warnings(counts, cells)
        return document

    def _spelled(self, counts: Counter[Words]) -> dict[Words, str]:
        """Each different hex as a cell of the map, checked here so that a message can say where."""
        cells, size, key_of = dict[Words, str](), 0, cache(terrain_key)
        for words, count in counts.items():
            cells[words] = cell = spell(self.legend.read(words, self.sketch.classes))
            try:
                read_cell(cell, key_of)
            except ValidationError as error:
                raise Invalid(
                    f"The terrain {quoted(cell)} {self.sketch.where(words)} cannot be kept."
                    f" {error.messages[0]} Change it in the file or with `legend`."
                ) from None
            size += count * len(cell)
            if size > limits.MAP_TEXT_BYTES:
                raise Invalid(
                    f"Spelled out, the map passes {limits.MAP_TEXT_BYTES:,} bytes."
                    " Give its words shorter terrain keys in `legend`."
                )
        return cells

    def _levels(self, kept: Set[Place]) -> dict[Place, str]:
        """`kept` are the hexes that the legend leaves. A flat map has no levels."""
        scale, given = self.options.elevation_per_level, self.sketch.elevations
        if not any(heights := {given.get(hex, 0) for hex in kept}):
            if scale:
                unused = "The file gives no heights, so `elevation_per_level` was not used."
                self.warnings.append(unused)
            return {}
        are_levels = all(x == int(x) and abs(x) <= limits.VALUE for x in heights)
        if not scale and (self.sketch.needs_scale or not are_levels):
            if len(heights) > 1:
                self.warnings.append(
                    f"The elevations, from {min(heights):g} to {max(heights):g}, were left out."
                    " Give `elevation_per_level` to make levels of them."
                )
            return {}
        found = {hex: math.floor(given.get(hex, 0) / (scale or 1) + 0.5) for hex in kept}
        if far := next((hex for hex, level in found.items() if abs(level) > limits.VALUE), None):
            raise Invalid(
                f"Hex {Hex(*far)} would be at level {found[far]:,}, and levels run from"
                f" -{limits.VALUE} to {limits.VALUE}. Give a larger `elevation_per_level`.",
                pointer="/elevation_per_level",
            )
        return {hex: str(level) for hex, level in found.items()}

    def _edges(self, kept: Set[Place]) -> list[Json]:
        found, lost, keys_of = [], [], cache(self.legend.read_edge)
        strange: dict[str, str] = {}
        for (one, other), words in self.sketch.edges.items():
            keys, where = keys_of(words), f"between {one} and {other}"
            if keys and one in kept and other in kept and self.layout.distance(one, other) == 1:
                found.append({"between": [str(one), str(other)], "terrain": spell(keys)})
                for key in set(keys) - built_in_keys():
                    strange.setdefault(key, where)
            elif keys:
                lost.append(where)
        if lost:
            self.warnings.append(
                f"Terrain on {len(lost):,} of the hexsides, as {lost[0]}, was left out: under this"
                " legend and layout their hexes are not neighbors."
            )
        if strange:
            self.warnings.append(
                f"No built-in chart knows {quoted(', '.join(sorted(strange)))} on hexsides (first"
                f" {next(iter(strange.values()))}). Give it terrain with `legend`, or use a chart"
                " that lists it."
            )
        return found

    def _word_warnings(self, counts: Counter[Words], cells: dict[Words, str]) -> Iterator[str]:
        unknown: dict[str, list[Words]] = {}
        for words, cell in cells.items():
            for key in cell.split("+"):
                if key != HOLE and key not in built_in_keys():
                    unknown.setdefault(key, []).append(words)
        for key, places in list(unknown.items())[:MOST_UNKNOWN_WORDS]:
            count = sum(counts[words] for words in places)
            yield (
                f"No built-in chart knows {quoted(key)} ({count:,} hex{'es' * (count > 1)}, first"
                f" {self.sketch.where(places[0])}). {_guess(key)}It was kept: give it terrain with"
                " `legend`, or use a chart that lists it."
            )
        if (more := len(unknown) - MOST_UNKNOWN_WORDS) > 0:
            yield f"No built-in chart knows {more:,} more of the map's words. `dry_run` lists them."
        # A misspelled entry would go unnoticed, since `*` takes the word that it was meant for.
        unused = ", ".join(sorted(self.legend.meanings.keys() - self.legend.used))
        if OTHERS in self.legend.used and unused:
            yield f"The file has nothing for these entries of the legend: {quoted(unused)}."


def _guess(key: str) -> str:
    if "-" in key and built_in_keys().issuperset(key.split("-")):
        return f"Did you mean {quoted(key.replace('-', '+'))}? "
    nearest = get_close_matches(key, built_in_keys(), n=1, cutoff=0.75)
    return f"Did you mean {quoted(nearest[0])}? " if nearest else ""
