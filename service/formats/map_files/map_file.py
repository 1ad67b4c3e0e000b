"""An uploaded file with the caller's options: as bytes, text or lines, whatever saved it."""

import re
from codecs import BOM_UTF8
from collections.abc import Callable, Mapping, Sequence, Set
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from charset_normalizer import from_bytes

from service import limits
from service.errors import TooLarge, Unreadable
from service.formats.map_files import unread

MOST_LINES = 100_000
MOST_FILLED_LINES = 45_000  # one for each hex of the largest map, and some to spare
WINDOWS = "cp1252"

_ENCODINGS = ["utf_8", "utf_16", "utf_32", WINDOWS]
_LINE_END = re.compile(r"\r\r?\n|\r")  # Windows doubles the CR of CSV written in text mode
# Word processors end a line or a page with these.
_OTHER_BREAK = re.compile(r"[\x0b\x0c\x85\u2028\u2029](?<!\n.)(?!\n)")
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x1f\x7f]")

Unpacking = Callable[[int], None]
"""Told how many XML elements, cells or tiles are about to be read. A small file can hold many."""


def unmetered(pieces: int) -> None:
    pass


@dataclass
class ImportOptions:
    format: str | None = None  # one of detection.FORMATS
    layout: str | None = None
    layer: Sequence[str] = ()
    legend: Mapping[str, Any] = field(default_factory=dict)
    name: str | None = None
    range: str | None = None  # the cells to read, such as B3:Z40
    elevation_per_level: float | None = None


@dataclass(kw_only=True)
class MapFile(ImportOptions):
    raw: bytes
    known: Set[str]  # the words that are surely terrain: the built-in charts' and the legend's
    unpacking: Unpacking
    is_cropped: bool = False  # it holds only a range's cells, so none of them is a title
    encoding: str | None = None  # set once its text has been asked for

    @cached_property
    def text(self) -> str:
        """With each line where the file has it, and ending in LF."""
        unread.refuse_binary(self.raw)
        # A map is not prose, and the library misjudges it by a sample. Given none, it takes the
        # first of these encodings in which the file is valid.
        best = from_bytes(
            self.raw, cp_isolation=_ENCODINGS, steps=1, chunk_size=0, preemptive_behaviour=False
        ).best()
        if best is None or (best.encoding == WINDOWS and self.raw.startswith(BOM_UTF8)):
            raise Unreadable(
                "The file is not UTF-8, UTF-16 or Windows-1252. Save it again as UTF-8."
            )
        self.encoding = best.encoding
        text = _LINE_END.sub("\n", str(best)).lstrip("\ufeff").rstrip("\x00\x1a")  # DOS pads it
        if not text or text.isspace():
            raise Unreadable(
                "The file is empty. Send it as the body, or as the multipart part `file`."
            )
        if self.format in (None, "json", "tiled", "tmj", "tmx") and not self.range:
            unread.refuse_text(text)
        return text

    @cached_property
    def unchecked_lines(self) -> list[str]:
        """Control characters are not refused here, since a list's notes may hold them."""
        text = _OTHER_BREAK.sub("\n", self.text)
        if text.count("\n") > MOST_LINES:
            raise TooLarge(f"The file has more than {MOST_LINES:,} lines. Remove those not in use.")
        lines = text.split("\n")
        if sum(1 for line in lines if line.strip(" \t,;")) > MOST_FILLED_LINES:
            raise TooLarge(
                f"The file has more than {MOST_FILLED_LINES:,} lines of text. A map is at most"
                f" {limits.MAP_SIDE} x {limits.MAP_SIDE} hexes."
            )
        return lines

    @cached_property
    def lines(self) -> list[str]:
        refuse_controls(self.text)
        if self.format is None:
            unread.refuse_traveller(self.unchecked_lines)
        return self.unchecked_lines


def refuse_controls(text: str, line: int = 1) -> None:
    """`line` is the one on which the text begins."""
    if control := _CONTROL.search(text):
        line += text.count("\n", 0, control.start())
        raise Unreadable(
            f"Line {line} holds the control character"
            f" U+{ord(control[0]):04X}. Remove it, or save the file as plain text in UTF-8."
        )
