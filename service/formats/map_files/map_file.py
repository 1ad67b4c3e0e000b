"""A file as the readers ask for it: its bytes, its text or its lines.

Asking for more than the bytes refuses the formats that would be mistaken for such text or lines.
"""

import re
from collections.abc import Callable, Sequence, Set
from dataclasses import dataclass, field
from functools import cached_property

from service.errors import quoted
from service.formats.map_files import unread
from service.formats.map_files.text import decode, encoding_of, lines_of, refuse_controls

XML = re.compile(r"\s*+<(?:\?xml|!|map\b|tileset\b|svg\b)", re.IGNORECASE)
JSON = re.compile(r"(?:\s*+//.*+)*+\s*+(?:\{|/\*|\[\s*+[\[\]{\"0-9])")
_TITLED = re.compile(r'(?:.{0,200}+\n){1,10}?(?=[ \t]*+(?:<\?xml|<map\b|\{\s*+"\w++"\s*+:))')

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
    warnings: list[str] = field(default_factory=list)  # from turning it into text

    @cached_property
    def encoding(self) -> str | None:
        return encoding_of(self.raw)

    @cached_property
    def text(self) -> str:
        """Less any title above JSON or XML, which would be read as a spreadsheet with it."""
        unread.refuse_binary(self.raw)
        text, self.warnings = decode(self.raw, self.encoding)
        if self.format not in (None, "json", "tiled", "tmj", "tmx"):
            return text
        unread.refuse_text(text)
        if XML.match(text) or JSON.match(text) or not text.rstrip().endswith(("}", "</map>")):
            return text
        if not (title := _TITLED.match(text)):
            return text
        self.warnings.append(f"Line 1: {quoted(title[0].strip())} was skipped as a title.")
        # The title's line breaks stay, so that errors name the file's own lines.
        return "\n" * title[0].count("\n") + text[title.end() :]

    @cached_property
    def unchecked_lines(self) -> list[str]:
        """For a reader that skips some of the text, and minds control characters in the rest."""
        return lines_of(self.text)

    @cached_property
    def lines(self) -> list[str]:
        refuse_controls(self.text)
        if self.format is None:
            unread.refuse_traveller(self.unchecked_lines)
        return self.unchecked_lines
