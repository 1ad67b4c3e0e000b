"""Which format a file is in, and so which reader it goes to."""

from collections.abc import Callable
from typing import NamedTuple

from service.errors import Invalid
from service.formats.map_files import json_maps
from service.formats.map_files.editors import megamek, text_mapper, wesnoth, worldographer
from service.formats.map_files.map_file import MapFile
from service.formats.map_files.sketch import Sketch
from service.formats.map_files.spreadsheets import grids, lists, ranges, workbooks
from service.formats.map_files.text import WINDOWS
from service.formats.map_files.tiled import tmx


class Reader(NamedTuple):
    formats: tuple[str, ...]  # the values of `format` that may mean it
    owns: Callable[[MapFile], bool]
    read: Callable[[MapFile], Sketch]


# The surest signs come first. A grid has none: any text can be cut into cells.
_READERS = (
    Reader(("worldographer",), worldographer.owns, worldographer.read),
    Reader(("tiled", "tmx"), tmx.owns, tmx.read),
    Reader(("json", "tiled", "tmj"), json_maps.owns, json_maps.read),
    Reader(("csv", "list"), lists.owns, lists.read),
    Reader(("megamek",), megamek.owns, megamek.read),
    Reader(("wesnoth",), wesnoth.owns, wesnoth.read),
    Reader(("textmapper",), text_mapper.owns, text_mapper.read),
    Reader(("csv", "grid"), lambda _: True, grids.read),
)
_WORKBOOKS = ("ods", "xlsx")
FORMATS = sorted({*_WORKBOOKS, *(format for reader in _READERS for format in reader.formats)})

_WITH_LAYERS = ("textmapper", "tmj", "tmx")


def read_sketch(file: MapFile) -> Sketch:
    """By the first reader that owns the file. A `format` that is named gets it in any case."""
    if file.format in _WORKBOOKS or workbooks.owns(file):
        return workbooks.read(file, read_sketch)
    if file.range:
        others_own = (each.owns(file) for each in (worldographer, tmx, json_maps, megamek))
        if file.format not in (None, "csv", "grid", "list") or any(others_own):
            raise Invalid("Only a spreadsheet has cells. Leave `range` out.", pointer="/range")
        sketch = read_sketch(ranges.cropped(file, file.range))
    else:
        sketch = _read_whole(file)
    if file.encoding == WINDOWS and sketch.format != "tmx":
        sketch.warnings.insert(0, "The file is not Unicode, so it was read as Windows-1252.")
    return sketch


def _read_whole(file: MapFile) -> Sketch:
    *others, last = (reader for reader in _READERS if file.format in (None, *reader.formats))
    sketch = next((reader for reader in others if reader.owns(file)), last).read(file)
    if file.layers and sketch.format not in _WITH_LAYERS:
        detail = f"The file was read as `{sketch.format}`, which has no layers. Leave `layer` out."
        raise Invalid(detail, pointer="/layer")
    if sketch.format in ("grid", "textmapper") and "\n" not in file.text:
        sketch.warn("The file is one line. curl's -d drops line breaks: use --data-binary.")
    return sketch
