"""A dry run: what a file holds, and a legend that would make it playable on the built-in charts."""

import re
from collections import Counter
from collections.abc import Mapping

from service.errors import Invalid
from service.formats.documents.maps import HOLE, read_cell, spell
from service.formats.map_files.assembly import NO_LAYOUT, Assembly
from service.formats.map_files.legend import OTHERS, Legend
from service.formats.map_files.map_file import ImportOptions, Unpacking, unmetered
from service.formats.map_files.sketch import Sketch
from service.formats.map_files.words import TERRAIN_WORDS, built_in_keys, words_of
from service.json_values import Json
from service.rules.terrain import Keys

_OPEN = read_cell(TERRAIN_WORDS["open_ground"])
_PART = re.compile(r"[^\W\d_]+")


def _by_word(table: Mapping[str, str]) -> dict[str, Keys]:
    return {word: read_cell(terrain) for terrain, words in table.items() for word in words.split()}


_WORDS, _BASES, _OVERLAYS = (
    _by_word(TERRAIN_WORDS[table]) for table in ("words", "wesnoth_bases", "wesnoth_overlays")
)


def survey_map_file(raw: bytes, options: ImportOptions, unpacking: Unpacking = unmetered) -> Json:
    """Even where the file needs a legend or another layer to make a map."""
    assembly = Assembly(raw, options, unpacking)
    try:
        map, obstacle = assembly.document().json(), NO_LAYOUT if assembly.lacks_layout else None
    except Invalid as refusal:
        map, obstacle = None, refusal.detail
    sketch, legend = assembly.sketch, assembly.legend
    counts = Counter(word for words in sketch.hexes.values() for word in words if word != HOLE)
    on_edges = Counter(word for words in sketch.edges.values() for word in words)
    meanings = {word: legend.read_edge((word,)) for word in on_edges}
    meanings |= {word: legend.word(word, sketch.classes) for word in counts}
    suggested, unrecognized = _suggested(sketch, legend)
    return {
        "format": sketch.format,
        "layout": str(assembly.layout),
        "hexes": sum(words != (HOLE,) for words in sketch.hexes.values()),
        "layers": sketch.layers,
        "words": [
            {
                "word": word,
                "count": count,
                "tile_class": sketch.classes.get(word),
                "terrain": spell(meanings[word]),
                "built_in": built_in_keys().issuperset(meanings[word]),
            }
            for word, count in (counts + on_edges).most_common()
        ],
        "suggested_legend": suggested,
        "unrecognized_words": unrecognized,
        "map": map,
        "obstacle": obstacle,
        "warnings": assembly.warnings,
    }


def _suggested(sketch: Sketch, legend: Legend) -> tuple[dict[str, str], list[str]]:
    """The caller's legend with an entry for each word left over, and the words not recognized.

    Such a word is dropped where it stands beside other terrain, and is otherwise open ground.
    """
    hexes = [words for words in sketch.lines if "+".join(words) not in legend.meanings]
    firsts = {words[0] for words in hexes}
    settled: dict[str, Keys] = {}
    found: dict[str, Keys | None] = {}
    for word in dict.fromkeys(word for words in hexes for word in words):
        keys = legend.word(word, sketch.classes)
        named = "+".join(words_of(sketch.classes.get(word, word)))
        if legend.meanings.keys() & {word, named} or built_in_keys().issuperset(keys):
            settled[word] = keys
        elif sketch.format == "wesnoth":
            found[word] = _by_start(word, _BASES if word in firsts else _OVERLAYS)
        else:
            found[word] = _by_parts(named)
    for word in dict.fromkeys(word for words in sketch.edges.values() for word in words):
        if word not in legend.meanings and word not in built_in_keys():
            found.setdefault(word, _by_parts(word))
    added = {word: keys or () for word, keys in found.items()}
    for words in hexes:  # no hex may become a hole by a suggestion
        if not any(settled.get(word) or added.get(word) for word in words):
            added |= dict.fromkeys([word for word in words if word in added][:1], _OPEN)
    if OTHERS in added:  # a file's own `*` would stand for all other words too
        added = {word: keys for word, keys in settled.items() if word != HOLE} | added
    entries = {word: spell(keys) for word, keys in (added | legend.meanings).items()}
    return entries, [word for word, keys in found.items() if keys is None]


def _by_start(code: str, table: Mapping[str, Keys]) -> Keys | None:
    return table.get(code[:2], table.get(code[:1]))


def _by_parts(word: str) -> Keys | None:
    """`forested-hills` is what `forested` and `hill` are together."""
    if word in _WORDS:
        return _WORDS[word]
    forms = ((x, x.removesuffix("s"), x.removesuffix("es")) for x in _PART.findall(word))
    known = [first for each in forms if (first := next(filter(_WORDS.__contains__, each), None))]
    keys = tuple(dict.fromkeys(key for part in known for key in _WORDS[part]))
    return (tuple(key for key in keys if key not in _OPEN) or keys) if known else None
