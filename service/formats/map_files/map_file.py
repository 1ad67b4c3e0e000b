"""An uploaded file, as bytes, text or lines.

Decoding it refuses, by name, the formats that are known and would otherwise be misread as text.
"""

from collections.abc import Callable, Sequence, Set
from dataclasses import dataclass
from functools import cached_property

from service.formats.map_files import unread
from service.formats.map_files.text import decode, lines_of, refuse_controls

Unpacking = Callable[[int], None]
"""Told how many XML elements, cells or tiles are about to be read. A small file can hold many."""


def unmetered(pieces: int) -> None:
    pass


@dataclass
class MapFile:
    raw: bytes
    format: str | None  # as the caller named it
    layers: Sequence[str]
    known: Set[str]  # the words that are surely terrain: the built-in charts' and the legend's
    unpacking: Unpacking = unmetered
    range: str | None = None  # the cells to read, such as B3:Z40
    is_cropped: bool = False  # it holds only such cells, so none of them is a title
    encoding: str | None = None  # set once its text has been asked for

    @cached_property
    def text(self) -> str:
        unread.refuse_binary(self.raw)
        text, self.encoding = decode(self.raw)
        if self.format in (None, "json", "tiled", "tmj", "tmx") and not self.range:
            unread.refuse_text(text)
        return text

    @cached_property
    def unchecked_lines(self) -> list[str]:
        """Control characters are not refused here, since a list's notes may hold them."""
        return lines_of(self.text)

    @cached_property
    def lines(self) -> list[str]:
        refuse_controls(self.text)
        if self.format is None:
            unread.refuse_traveller(self.unchecked_lines)
        return self.unchecked_lines
