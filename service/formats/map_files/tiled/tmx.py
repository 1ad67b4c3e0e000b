"""Tiled's XML, turned into the shape of Tiled's JSON so that one reader serves both."""

import re

from service.errors import Invalid, TooLarge, quoted
from service.formats.map_files.map_file import MapFile
from service.formats.map_files.sketch import Sketch
from service.formats.map_files.tiled.layers import read_tiled
from service.formats.map_files.xml_files import feed, new_parser
from service.json_values import Json

MOST_ELEMENTS = 200_000
MOST_KEPT = 20_000  # layers, chunks, and tilesets with their tiles
MOST_DEPTH = 40

# For each parent and child that matter: the list that the child joins in the JSON.
_LISTS = {
    ("map", "tileset"): "tilesets",
    ("tileset", "tile"): "tiles",
    ("data", "chunk"): "chunks",
} | {
    (parent, child): "layers"
    for parent in ("map", "group")
    for child in ("layer", "group", "objectgroup")
}
_FROM_CHILDREN = {*_LISTS.values(), "properties", "text"}  # and never from attributes


def owns(file: MapFile) -> bool:
    return bool(re.match(r"\s*+<(?:\?xml|!|map\b|tileset\b|svg\b)", file.text, re.IGNORECASE))


def read(file: MapFile) -> Sketch:
    if file.raw.count(b"<") + file.raw.count(b"=") // 4 > MOST_ELEMENTS:
        raise TooLarge("The file has too many XML elements. Set Tiled's layer format to CSV.")
    converter = _Converter()
    feed(converter.parser, file.raw)
    return read_tiled("tmx", converter.map, file)


class _Converter:
    def __init__(self) -> None:
        self.map: Json = {}
        self.kept = 0
        self.open: list[tuple[str, Json]] = []  # an element that does not matter has no tag
        self.parser = new_parser(self.start, self.end, self.characters)

    def start(self, tag: str, node: Json) -> None:
        line = self.parser.CurrentLineNumber
        if len(self.open) > MOST_DEPTH:
            raise TooLarge(f"Line {line} is nested more than {MOST_DEPTH} deep.")
        for name in node.keys() & _FROM_CHILDREN:
            del node[name]
        if self.open:
            tag, node = self.attach(tag, node, line)
        elif tag == "map":
            self.map = node
        else:
            raise Invalid(
                f"The file is XML that holds {quoted(tag)}, and not a map. Send Tiled's .tmx file,"
                " or save a workbook as .xlsx, .ods or CSV."
            )
        self.open.append((tag, node))

    def attach(self, tag: str, node: Json, line: int) -> tuple[str, Json]:
        """Put an element in its parent. Gives the tag and the node that its children go under."""
        above, parent = self.open[-1]
        if joins := _LISTS.get((above, tag)):
            self.kept += 1
            if self.kept > MOST_KEPT:
                raise TooLarge(f"The map has over {MOST_KEPT:,} layers, chunks and tileset tiles.")
            parent.setdefault(joins, []).append(node)
            if joins == "layers":
                node["type"] = "tilelayer" if tag == "layer" else tag
            node["line"] = line
            return tag, node
        if (above, tag) == ("layer", "data"):
            parent.update({name: node.get(name, "") for name in ("encoding", "compression")})
            return tag, parent
        if tag == "properties" and above in ("tile", "layer", "group"):
            return tag, parent
        if above == "properties" and node.get("name", "").lower() in ("terrain", "level"):
            parent.setdefault("properties", []).append(node)
        elif tag == "tile":  # in a layer's data, it is one number of the CSV
            self.characters(node.get("gid", "0") + ",")
        return "", node

    def characters(self, text: str) -> None:
        tag, node = self.open[-1]
        if tag in ("data", "chunk"):
            node.setdefault("text", []).append(text)

    def end(self, _: str) -> None:
        tag, node = self.open.pop()
        if tag in ("data", "chunk"):
            node["data"] = "".join(node.pop("text", []))
