"""Tiled's XML, turned into the shape of Tiled's JSON so that one reader serves both."""

from service.errors import TooLarge
from service.formats.map_files import unread
from service.formats.map_files.map_file import XML, MapFile
from service.formats.map_files.sketch import Sketch
from service.formats.map_files.text import WINDOWS
from service.formats.map_files.tiled.layers import read_tiled
from service.formats.map_files.xml_files import Parser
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


def owns(file: MapFile) -> bool:
    return bool(XML.match(file.text))


def read(file: MapFile) -> Sketch:
    if file.raw.count(b"<") + file.raw.count(b"=") // 4 > MOST_ELEMENTS:
        raise TooLarge("The file has too many XML elements. Set Tiled's layer format to CSV.")
    return read_tiled("tmx", _as_json(file), file)


def _as_json(file: MapFile) -> Json:
    xml = file.text.lstrip()  # a pasted file may have blank lines above its declaration
    # Only the declaration can tell one code page from another.
    source = file.raw.lstrip() if file.encoding == WINDOWS else xml
    return _Converter(source, file.text.count("\n", 0, len(file.text) - len(xml))).map


class _Converter:
    def __init__(self, xml: bytes | str, skipped: int) -> None:
        self.map: Json = {}
        self.kept = 0
        self.open: list[tuple[str, Json]] = []  # an element that does not matter has no tag
        self.parser = Parser(skipped)
        self.parser.expat.StartElementHandler = self.start
        self.parser.expat.EndElementHandler = self.end
        self.parser.expat.CharacterDataHandler = self.characters
        self.parser.feed(xml)

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        node: Json = attributes
        if not self.open:
            if tag != "map":
                raise unread.other_xml(tag)
            self.map = node
        elif len(self.open) > MOST_DEPTH:
            raise TooLarge(f"Line {self.parser.line} is nested more than {MOST_DEPTH} deep.")
        else:
            tag, node = self.attach(tag, node)
        if tag:
            for name in ("layers", "tilesets", "tiles", "chunks", "properties", "text", "gids"):
                attributes.pop(name, None)  # these are made from children, never from attributes
        self.open.append((tag, node))

    def attach(self, tag: str, node: Json) -> tuple[str, Json]:
        """Put an element in its parent. Gives the tag and the node that its children go under."""
        above, parent = self.open[-1]
        if (above, tag) in _LISTS:
            self.kept += 1
            if self.kept > MOST_KEPT:
                raise TooLarge(f"The map has over {MOST_KEPT:,} layers, chunks and tileset tiles.")
            parent.setdefault(_LISTS[above, tag], []).append(node)
            if _LISTS[above, tag] == "layers":
                node["type"] = "tilelayer" if tag == "layer" else tag
            node["line"] = self.parser.line
            return tag, node
        if (above, tag) == ("layer", "data"):
            parent.update({name: node.get(name, "") for name in ("encoding", "compression")})
            return tag, parent
        if (above, tag) == ("tile", "properties"):
            return tag, parent
        if (above, tag) == ("properties", "property"):
            if node.get("name", "").lower() == "terrain":
                parent["properties"] = [node]
        elif above in ("data", "chunk") and tag == "tile":
            parent.setdefault("gids", []).append(node.get("gid", "0"))
        return "", node

    def characters(self, text: str) -> None:
        tag, node = self.open[-1]
        if tag in ("data", "chunk") and "gids" not in node:
            node.setdefault("text", []).append(text)

    def end(self, _: str) -> None:
        tag, node = self.open.pop()
        if tag in ("data", "chunk"):
            text = "".join(node.pop("text", []))
            node["data"] = ",".join(node.pop("gids")) if "gids" in node else text
