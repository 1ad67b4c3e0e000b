"""From a file to a map document: read it, apply the legend, and validate the result."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from difflib import get_close_matches
from functools import cache
from typing import Any

from marshmallow import ValidationError

from service import limits
from service.errors import Invalid, TooLarge, quoted
from service.formats.documents.document import Document
from service.formats.documents.maps import HOLE, MAP, read_cell, spell, terrain_key
from service.formats.map_files import relief
from service.formats.map_files.detection import read_sketch
from service.formats.map_files.legend import OTHERS, Legend
from service.formats.map_files.map_file import MapFile, Unpacking, unmetered
from service.formats.map_files.sketch import Sketch
from service.formats.map_files.suggestions import suggest_legend
from service.formats.map_files.words import Words, built_in_keys
from service.json_values import Json
from service.rules.hexes import Hex, Layout
from service.rules.terrain import HexMap, Keys

MOST_UNKNOWN_WORDS = 30  # that get a warning each

_ASSUMED = "The layout odd-r was assumed, and it changes every distance. Give `layout` to choose."
_NO_LAYOUT = (
    "The file does not say which hexes are shifted, and that changes every distance. Maps numbered"
    " as 0101 are usually even-q, with 0201 lower than 0101. Give `layout` to choose."
)


@dataclass(frozen=True)
class ImportOptions:
    format: str | None = None  # one of detection.FORMATS
    layout: str | None = None
    layer: Sequence[str] = ()
    legend: Mapping[str, Any] = field(default_factory=dict)
    name: str | None = None
    range: str | None = None
    elevation_per_level: float | None = None


def read_map_file(
    raw: bytes, options: ImportOptions, unpacking: Unpacking = unmetered
) -> tuple[Document[HexMap], list[str]]:
    """The map in a file, and the warnings to show with it."""
    sketch, legend = _read(raw, options, unpacking)
    assembled = _assemble(sketch, legend)
    if sketch.needs_layout:
        raise Invalid(_NO_LAYOUT, code="ambiguous_file", pointer="/layout")
    return assembled


def survey_map_file(raw: bytes, options: ImportOptions, unpacking: Unpacking = unmetered) -> Json:
    """What a file holds, even where it needs a legend or another layer to make a map."""
    sketch, legend = _read(raw, options, unpacking)
    try:
        document, warnings = _assemble(sketch, legend)
        lacking = _NO_LAYOUT if sketch.needs_layout else None
        outcome: Json = {"map": document.json(), "obstacle": lacking, "warnings": warnings}
    except Invalid as obstacle:
        outcome = {"map": None, "obstacle": obstacle.detail, "warnings": sketch.warnings}
    counts = Counter(word for words in sketch.hexes.values() for word in words if word != HOLE)
    on_edges = Counter(word for words in sketch.edges.values() for word in words)
    meanings = {word: legend.read_edge((word,)) for word in on_edges}
    meanings |= {word: legend.word(word, sketch.classes) for word in counts}
    counted = (counts + on_edges).most_common()
    suggested, unrecognized = suggest_legend(sketch, legend)
    return {
        "format": sketch.format,
        "layout": str(sketch.layout),
        "hexes": sum(words != (HOLE,) for words in sketch.hexes.values()),
        "layers": sketch.layers,
        "words": [_describe(word, count, sketch, meanings[word]) for word, count in counted],
        "suggested_legend": suggested,
        "unrecognized_words": unrecognized,
    } | outcome


def _describe(word: str, count: int, sketch: Sketch, keys: Keys) -> Json:
    return {
        "word": word,
        "count": count,
        "tile_class": sketch.classes.get(word),
        "terrain": spell(keys),
        "built_in": built_in_keys().issuperset(keys),
    }


def _read(raw: bytes, options: ImportOptions, unpacking: Unpacking) -> tuple[Sketch, Legend]:
    legend = Legend(options.legend)
    if len(raw) > limits.BODY_BYTES:
        raise TooLarge(f"A map file has at most {limits.BODY_BYTES:,} bytes.")
    known = built_in_keys().union(legend.meanings)
    sketch = read_sketch(
        MapFile(raw, options.format, options.layer, known, unpacking, options.range)
    )
    if sketch.layout and options.layout not in (None, sketch.layout):
        said = f"The file's layout is {sketch.layout}. It was read as {options.layout}."
        sketch.warnings.append(said)
    sketch.needs_layout &= not options.layout
    if sketch.hexes and not (sketch.layout or options.layout or sketch.needs_layout):
        sketch.warnings.append(_ASSUMED)
    likely = Layout.EVEN_Q if sketch.needs_layout else Layout.ODD_R
    sketch.layout = Layout(options.layout or sketch.layout or likely)
    sketch.scale = options.elevation_per_level
    if options.name:
        sketch.about["name"] = options.name
    return sketch, legend


def _assemble(sketch: Sketch, legend: Legend) -> tuple[Document[HexMap], list[str]]:
    if sketch.obstacle:
        raise sketch.obstacle
    counts = Counter(sketch.hexes.values())
    cells = _spell_out(sketch, legend, counts)
    if not sketch.box or all(cell == HOLE for cell in cells.values()):
        cause = "legend leaves" if cells and legend.used else "file has"
        said = [f"The {cause} no hexes. It was read as `{sketch.format}`.", *sketch.warnings[:1]]
        raise Invalid(" ".join(said))
    left, top, right, bottom = sketch.box
    hexes, cols = sketch.hexes, range(left, right + 1)
    rows = [
        " ".join([cells.get(hexes.get((col, row), ()), HOLE) for col in cols])
        for row in range(top, bottom + 1)
    ]
    shape = {"layout": str(sketch.layout), "origin": Hex(left, top).json(), "rows": rows}
    kept = {hex for hex, words in hexes.items() if cells[words] != HOLE}
    warnings = list(sketch.warnings)
    shape |= relief.levels(sketch, kept, warnings) | relief.edges(sketch, legend, kept, warnings)
    document = MAP.read(sketch.about | shape)
    return document, [*warnings, *_word_warnings(sketch, legend, counts, cells)]


def _spell_out(sketch: Sketch, legend: Legend, counts: Counter[Words]) -> dict[Words, str]:
    """Each different hex as a cell of the map, checked here so that a message can say where."""
    cells, size, key_of = dict[Words, str](), 0, cache(terrain_key)
    for words, count in counts.items():
        cells[words] = cell = spell(legend.read(words, sketch.classes))
        try:
            read_cell(cell, key_of)
        except ValidationError as error:
            raise Invalid(
                f"The terrain {quoted(cell)} {_where(sketch, words)} cannot be kept."
                f" {error.messages[0]} Change it in the file or with `legend`."
            ) from None
        size += count * len(cell)
        if size > limits.MAP_TEXT_BYTES:
            raise Invalid(
                f"Spelled out, the map passes {limits.MAP_TEXT_BYTES:,} bytes."
                " Give its words shorter terrain keys in `legend`."
            )
    return cells


def _where(sketch: Sketch, words: Words) -> str:
    if line := sketch.lines[words]:
        return f"on line {line}"
    return f"at {next(Hex(*hex) for hex, found in sketch.hexes.items() if found == words)}"


def _word_warnings(
    sketch: Sketch, legend: Legend, counts: Counter[Words], cells: dict[Words, str]
) -> Iterator[str]:
    unknown_keys: dict[str, list[Words]] = {}
    for words, cell in cells.items():
        for key in cell.split("+"):
            if key != HOLE and key not in built_in_keys():
                unknown_keys.setdefault(key, []).append(words)
    for key, places in list(unknown_keys.items())[:MOST_UNKNOWN_WORDS]:
        count = sum(counts[words] for words in places)
        yield (
            f"No built-in chart knows {quoted(key)} ({count:,} {'hex' if count == 1 else 'hexes'},"
            f" first {_where(sketch, places[0])}). {_advice(key)}"
        )
    if (more := len(unknown_keys) - MOST_UNKNOWN_WORDS) > 0:
        yield f"No built-in chart knows {more:,} more of the map's words. `dry_run` lists them."
    # A misspelled entry would otherwise go unnoticed, since `*` takes the word it was meant for.
    if OTHERS in legend.used and (unused := sorted(legend.meanings.keys() - legend.used)):
        yield f"The file has nothing for these entries of the legend: {quoted(', '.join(unused))}."


def _advice(key: str) -> str:
    advice = "It was kept: give it terrain with `legend`, or use a chart that lists it."
    if "-" in key and built_in_keys().issuperset(key.split("-")):
        return f"Did you mean {quoted(key.replace('-', '+'))}? {advice}"
    if nearest := get_close_matches(key, built_in_keys(), n=1, cutoff=0.75):
        return f"Did you mean {quoted(nearest[0])}? {advice}"
    return advice
