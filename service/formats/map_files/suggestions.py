"""A legend that would make a map playable on the built-in charts, from data/terrain-words.json."""

import re
from collections.abc import Mapping

from service.formats.documents.maps import HOLE, read_cell, spell
from service.formats.map_files.legend import OTHERS, Legend
from service.formats.map_files.sketch import Sketch
from service.formats.map_files.words import TERRAIN_WORDS, built_in_keys, words_of
from service.rules.terrain import Keys

_OPEN = read_cell(TERRAIN_WORDS["open_ground"])
_PART = re.compile(r"[^\W\d_]+")


def _by_word(table: Mapping[str, str]) -> dict[str, Keys]:
    return {word: read_cell(terrain) for terrain, words in table.items() for word in words.split()}


_WORDS, _BASES, _OVERLAYS = (
    _by_word(TERRAIN_WORDS[table]) for table in ("words", "wesnoth_bases", "wesnoth_overlays")
)


def suggest_legend(sketch: Sketch, legend: Legend) -> tuple[dict[str, str], list[str]]:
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
    meanings = [_meaning(part) for part in _PART.findall(word)]
    if all(meaning is None for meaning in meanings):
        return None
    keys = tuple(dict.fromkeys(key for meaning in meanings for key in meaning or ()))
    return tuple(key for key in keys if key not in _OPEN) or keys


def _meaning(part: str) -> Keys | None:
    forms = part, part.removesuffix("s"), part.removesuffix("es")
    return next((_WORDS[form] for form in forms if form in _WORDS), None)
