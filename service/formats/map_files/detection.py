"""Which format a file is in, and so which reader it goes to."""

from service.errors import Invalid
from service.formats.map_files import json_maps
from service.formats.map_files.editors import megamek, text_mapper, wesnoth, worldographer
from service.formats.map_files.map_file import WINDOWS, MapFile
from service.formats.map_files.sketch import Sketch
from service.formats.map_files.spreadsheets import cells, grids, lists, workbooks
from service.formats.map_files.tiled import tmx

# Each reader has `owns` and `read`, and the values of `format` that may mean it. The surest signs
# come first. A grid has none, and is last: any text can be cut into cells.
_READERS = {
    worldographer: ("worldographer",),
    tmx: ("tiled", "tmx"),
    json_maps: ("json", "tiled", "tmj"),
    lists: ("csv", "list"),
    megamek: ("megamek",),
    wesnoth: ("wesnoth",),
    text_mapper: ("textmapper",),
    grids: ("csv", "grid"),
}
_WORKBOOKS = ("ods", "xlsx")
FORMATS = sorted(set(_WORKBOOKS).union(*_READERS.values()))

_WITH_LAYERS = ("textmapper", "tmj", "tmx")


def read_sketch(file: MapFile) -> Sketch:
    """By the first reader that owns the file. A `format` that is named gets it in any case."""
    if file.format in _WORKBOOKS or workbooks.owns(file):
        return workbooks.read(file, read_sketch)
    if file.range:
        others_own = (each.owns(file) for each in (worldographer, tmx, json_maps, megamek))
        if file.format not in (None, "csv", "grid", "list") or any(others_own):
            raise Invalid("Only a spreadsheet has cells. Leave `range` out.", pointer="/range")
    part = cells.cropped(file, file.range) if file.range else file
    *others, last = (each for each, formats in _READERS.items() if part.format in (None, *formats))
    sketch: Sketch = next((reader for reader in others if reader.owns(part)), last).read(part)
    if file.layer and sketch.format not in _WITH_LAYERS:
        detail = f"The file was read as `{sketch.format}`, which has no layers. Leave `layer` out."
        raise Invalid(detail, pointer="/layer")
    if sketch.format in ("grid", "textmapper") and "\n" not in part.text:
        sketch.warn("The file is one line. curl's -d drops line breaks: use --data-binary.")
    if file.encoding == WINDOWS and sketch.format != "tmx":
        sketch.warnings.insert(0, "The file is not Unicode, so it was read as Windows-1252.")
    return sketch
