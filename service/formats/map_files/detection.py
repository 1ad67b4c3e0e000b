"""Which format a file is in, and so which reader it goes to."""

import re
from collections.abc import Sequence, Set

from service.errors import Invalid, quoted
from service.formats.map_files.grids import read_grid
from service.formats.map_files.json_maps import json_object, read_document
from service.formats.map_files.lists import NEEDS, find_columns, guess_columns, read_list
from service.formats.map_files.sketch import Sketch
from service.formats.map_files.text import lines_of
from service.formats.map_files.text_mapper import is_text_mapper, read_text_mapper
from service.formats.map_files.tiled import read_tiled
from service.formats.map_files.tmx import tmx_as_json

# `csv` is a grid or a list, `tiled` is tmx or tmj, and `json` is ours or Tiled's.
FORMATS = ("csv", "grid", "json", "list", "textmapper", "tiled", "tmj", "tmx")

_XML = re.compile(r"\s*+<(?:\?xml|!|map\b|tileset\b|html\b)", re.IGNORECASE)
_JSON = re.compile(r"(?:\s*+//.*+)*+\s*+(?:\{|/\*|\[\s*+[\[\]{\"0-9])")
_TITLED = re.compile(r'(?:.{0,200}+\n){1,10}?(?=[ \t]*+(?:<\?xml|<map\b|\{\s*+"\w++"\s*+:))')


def read_sketch(text: str, format: str | None, layers: Sequence[str], known: Set[str]) -> Sketch:
    title = _title_of(text) if format in (None, "json", "tiled", "tmj", "tmx") else ""
    # The title's line breaks stay, so that errors name the file's own lines.
    sketch = _read("\n" * title.count("\n") + text[len(title) :], format, layers, known)
    if title:
        sketch.warnings.insert(0, f"Line 1: {quoted(title.strip())} was skipped as a title.")
    return sketch


def _title_of(text: str) -> str:
    """The lines above JSON or XML, which would otherwise be read as a spreadsheet with them."""
    if _XML.match(text) or _JSON.match(text) or not text.rstrip().endswith(("}", "</map>")):
        return ""
    return match[0] if (match := _TITLED.match(text)) else ""


def _read(text: str, format: str | None, layers: Sequence[str], known: Set[str]) -> Sketch:
    if format == "tmx" or (format in (None, "tiled") and _XML.match(text)):
        return read_tiled("tmx", tmx_as_json(text), layers)
    if format in ("json", "tiled", "tmj") or (format is None and _JSON.match(text)):
        data = json_object(text)
        is_tiled = "rows" not in data and not data.keys().isdisjoint({"layers", "tilewidth"})
        if is_tiled or format in ("tiled", "tmj"):
            return read_tiled("tmj", data, layers)
        sketch = read_document(data)
    else:
        sketch = _read_lines(lines_of(text), format, layers, known)
    if layers and sketch.format != "textmapper":
        detail = f"The file was read as `{sketch.format}`, which has no layers. Leave `layer` out."
        raise Invalid(detail, pointer="/layer")
    return sketch


def _read_lines(
    lines: list[str], format: str | None, layers: Sequence[str], known: Set[str]
) -> Sketch:
    if format == "grid":
        return read_grid(lines, known)
    if format != "textmapper" and (columns := find_columns(lines)):
        return read_list(lines, columns, known)
    if format == "textmapper" or (format is None and is_text_mapper(lines)):
        return read_text_mapper(lines, layers)
    if columns := guess_columns(lines):
        return read_list(lines, columns, known)
    if format == "list":
        raise Invalid(NEEDS)
    return read_grid(lines, known)
