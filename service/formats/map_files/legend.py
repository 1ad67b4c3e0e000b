"""The caller's legend: which terrain each of a file's words or tiles stands for."""

from collections.abc import Mapping
from typing import Any

from marshmallow import ValidationError

from service.errors import Invalid, quoted
from service.formats.documents.maps import HOLE, read_cell
from service.formats.map_files.sketch import MOST_WORDS
from service.formats.map_files.words import Words, words_of
from service.rules.terrain import Keys

OTHERS = "*"


class Legend:
    """Remembers which of its entries were used, so make one for each file."""

    def __init__(self, entries: Mapping[str, Any]) -> None:
        if len(entries) > MOST_WORDS:
            raise Invalid(f"A legend has at most {MOST_WORDS:,} entries.", pointer="/legend")
        self.meanings: dict[str, Keys] = {}
        self.used: set[str] = set()
        for word, terrain in entries.items():
            try:
                keys = _keys(terrain)
                if self.meanings.setdefault("+".join(words_of(word)), keys) != keys:
                    raise ValidationError("It is listed twice: the legend ignores case.")
            except ValidationError as error:
                detail = f"The legend's entry {quoted(word)}: {error.messages[0]}"
                raise Invalid(detail, pointer="/legend") from None

    def read(self, words: Words, classes: Mapping[str, str]) -> Keys:
        """The terrain of a hex. An entry for all its words together comes before their own."""
        whole = self._entry("+".join(words))
        if whole is not None:
            return whole
        return tuple(dict.fromkeys(key for word in words for key in self.word(word, classes)))

    def read_edge(self, words: Words) -> Keys:
        """Without `*`, which is meant for hexes and would make a field of every road."""
        entries = ((word,) if (keys := self._entry(word)) is None else keys for word in words)
        return tuple(dict.fromkeys(key for keys in entries for key in keys))

    def word(self, word: str, classes: Mapping[str, str]) -> Keys:
        """By its own entry, else its tile's class, else `*`; else it stays as it is."""
        if (keys := self._entry(word)) is not None:
            return keys
        if word == HOLE:
            return ()
        if word in classes and (named := words_of(classes[word])):
            return self.read(named, {})
        others = self._entry(OTHERS)
        return (word,) if others is None else others

    def _entry(self, word: str) -> Keys | None:
        if word in self.meanings:
            self.used.add(word)
        return self.meanings.get(word)


def _keys(terrain: Any) -> Keys:
    if not isinstance(terrain, str):
        raise ValidationError('Give terrain as a string, such as "green+city", or "." for none.')
    if "+" not in terrain and len(terrain.split()) > 1:
        raise ValidationError(
            f"A terrain key is one word, not {quoted(terrain)}. Join keys with `+`,"
            " which a URL must spell %2B."
        )
    return read_cell(terrain.strip() or HOLE)
