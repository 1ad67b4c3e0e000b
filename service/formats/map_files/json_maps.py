"""JSON files: Tiled's, and Gravline's own map document."""

import re
import unicodedata
from functools import cache
from typing import Any

from service.errors import Invalid, TooLarge, Unreadable
from service.formats.documents.maps import MAP
from service.formats.map_files.map_file import JSON, MapFile
from service.formats.map_files.sketch import Sketch
from service.formats.map_files.text import refuse_controls
from service.formats.map_files.tiled.layers import read_tiled
from service.formats.map_files.words import Words, words_of
from service.formats.schema import read_json, refuse_repeats
from service.json_values import Json

MOST_CONTAINERS = 100_000


def owns(file: MapFile) -> bool:
    return bool(JSON.match(file.text))


def read(file: MapFile) -> Sketch:
    data = _json_object(file.text)
    is_tiled = "rows" not in data and not data.keys().isdisjoint({"layers", "tilewidth"})
    if is_tiled or file.format in ("tiled", "tmj"):
        return read_tiled("tmj", data, file)
    return _read_document(data)


def _json_object(text: str) -> Json:
    refuse_controls(text)
    if text.count("[") + text.count("{") > MOST_CONTAINERS:
        raise TooLarge(f"The file has more than {MOST_CONTAINERS:,} JSON lists and objects.")
    raw = text.encode()
    try:
        data: Any = read_json(raw)
    except Unreadable as error:
        if not (byte := re.search(r" \(byte (\d+)\)", error.detail)):
            raise
        line = raw.count(b"\n", 0, int(byte[1])) + 1
        raise Unreadable(f"Line {line}: {error.detail.replace(byte[0], '')}") from None
    if not isinstance(data, dict):
        raise Invalid('A JSON map is an object, as in {"rows": ["yellow green", "blue brown"]}.')
    refuse_repeats(raw)
    return data


def _read_document(data: Json) -> Sketch:
    document = MAP.read(data)
    about = {
        name: unicodedata.normalize("NFC", text)
        for name, text in document.json().items()
        if name in ("name", "description")
    }
    map = document.value
    sketch = Sketch("json", map.layout if data.get("layout") else None, about)
    sketch.reach(*map.origin)
    sketch.reach(*map.last)

    @cache
    def words(keys: Words) -> Words:
        return words_of("+".join(keys))

    for (col, row), keys in map.hexes():
        sketch.put(col, row, words(keys))
    return sketch
