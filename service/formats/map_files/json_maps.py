"""JSON files: Tiled's, and Gravline's own map document."""

import re
import unicodedata
from functools import cache

from service.errors import Invalid, TooLarge
from service.formats.documents.maps import MAP
from service.formats.map_files.map_file import MapFile
from service.formats.map_files.sketch import Sketch
from service.formats.map_files.tiled.layers import read_tiled
from service.formats.map_files.words import words_of
from service.formats.schema import read_json, refuse_repeats

MOST_CONTAINERS = 100_000

_START = re.compile(r"(?:\s*+//.*+){0,1000}\s*+(?:\{|/\*|\[\s*+[\[\]{\"0-9])")


def owns(file: MapFile) -> bool:
    return bool(_START.match(file.text))


def read(file: MapFile) -> Sketch:
    if file.text.count("[") + file.text.count("{") > MOST_CONTAINERS:
        raise TooLarge(f"The file has more than {MOST_CONTAINERS:,} JSON lists and objects.")
    data = read_json(raw := file.text.encode())
    if not isinstance(data, dict):
        raise Invalid('A JSON map is an object, as in {"rows": ["yellow green", "blue brown"]}.')
    refuse_repeats(raw)
    is_tiled = "rows" not in data and not data.keys().isdisjoint({"layers", "tilewidth"})
    if is_tiled or file.format in ("tiled", "tmj"):
        return read_tiled("tmj", data, file)
    document = MAP.read(data)
    about = {
        name: unicodedata.normalize("NFC", text)
        for name, text in document.json().items()
        if name in ("name", "description")
    }
    map, words_in = document.value, cache(words_of)
    sketch = Sketch("json", map.layout if data.get("layout") else None, about)
    sketch.reach(*map.origin)
    sketch.reach(*map.last)
    for (col, row), keys in map.hexes():
        sketch.put(col, row, words_in("+".join(keys)))
    for row, levels in enumerate(map.levels, map.origin.row):
        sketch.elevations |= {(col, row): n for col, n in enumerate(levels, map.origin.col)}
    for side, keys in map.edges.items():
        sketch.put_edge(*side, words_in("+".join(keys)))
    return sketch
