"""Tiled's XML, turned into the shape of Tiled's JSON so that one reader serves both."""

import re
from itertools import count
from xml.etree.ElementTree import Element, TreeBuilder

from service.errors import Invalid, TooLarge, quoted
from service.formats.map_files.map_file import MapFile
from service.formats.map_files.sketch import Sketch
from service.formats.map_files.tiled.layers import read_tiled
from service.formats.map_files.xml_files import feed, new_parser
from service.json_values import Json

MOST_ELEMENTS = 200_000
MOST_KEPT = 20_000  # layers, chunks, and tilesets with their tiles
MOST_DEPTH = 40

_LAYERS = {"layer": "tilelayer", "group": "group", "objectgroup": "objectgroup"}  # JSON's `type`
_KEPT = {*_LAYERS, "chunk", "tileset"}
_HOLDERS = {"data", "properties"}


def owns(file: MapFile) -> bool:
    return bool(re.match(r"\s*+<(?:\?xml|!|map\b|tileset\b|svg\b)", file.text, re.IGNORECASE))


def read(file: MapFile) -> Sketch:
    if file.raw.count(b"<") + file.raw.count(b"=") // 4 > MOST_ELEMENTS:
        raise TooLarge("The file has too many XML elements. Set Tiled's layer format to CSV.")
    return read_tiled("tmx", _as_json(_map_in(file.raw)), file)


def _map_in(xml: bytes) -> Element:
    """With only the elements that matter, since a tree takes many times the memory of its text."""
    tree, kept = TreeBuilder(), count(1)
    path: list[tuple[str, bool]] = []  # each open element, and whether it is in the tree

    def start(tag: str, attrib: dict[str, str]) -> None:
        line = parser.CurrentLineNumber
        if not path and tag != "map":
            raise Invalid(
                f"The file is XML that holds {quoted(tag)}, and not a map. Send Tiled's .tmx file,"
                " or save a workbook as .xlsx, .ods or CSV."
            )
        if len(path) > MOST_DEPTH:
            raise TooLarge(f"Line {line} is nested more than {MOST_DEPTH} deep.")
        if is_kept := tag in _KEPT or (tag == "tile" and path[-1][0] == "tileset"):
            attrib["line"] = str(line)
            if next(kept) > MOST_KEPT:
                raise TooLarge(f"The map has over {MOST_KEPT:,} layers, chunks and tileset tiles.")
        elif tag == "tile":  # in a layer's data, it is one number of the CSV
            tree.data(attrib.get("gid", "0") + ",")
        is_named = tag == "property" and attrib.get("name", "").lower() in ("terrain", "level")
        matters = not path or (path[-1][1] and (is_kept or is_named or tag in _HOLDERS))
        path.append((tag, matters))
        if matters:
            tree.start(tag, attrib)

    parser = new_parser(start, lambda tag: path.pop()[1] and tree.end(tag), tree.data)
    feed(parser, xml)
    return tree.close()


def _as_json(part: Element) -> Json:
    if part.tag == "tileset":
        return part.attrib | {"tiles": [_as_json(tile) for tile in part.findall("tile")]}
    data = next(part.iterfind("data"), part)  # a chunk holds its tiles itself
    children = {
        "data": data.text or "",
        "chunks": [_as_json(chunk) for chunk in data.findall("chunk")],
        "layers": [_as_json(x) | {"type": _LAYERS[x.tag]} for x in part if x.tag in _LAYERS],
        "tilesets": [_as_json(tileset) for tileset in part.findall("tileset")],
        "properties": [each.attrib for each in part.findall("properties/*")],
    }
    return data.attrib | part.attrib | children
