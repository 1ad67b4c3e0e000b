"""Tiled's XML, turned into the shape of Tiled's JSON so that one reader serves both.

Expat is driven directly: it gives line numbers, builds no tree, and fetches nothing.
"""

from typing import Any, NoReturn
from xml.parsers import expat

from service.errors import Invalid, TooLarge, Unreadable, quoted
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


def tmx_as_json(text: str) -> Json:
    if text.count("<") + text.count("=") // 4 > MOST_ELEMENTS:
        raise TooLarge("The file has too many XML elements. Set Tiled's layer format to CSV.")
    start = text.lstrip()  # a pasted file may have blank lines above its declaration
    converter = _Converter(text.count("\n", 0, len(text) - len(start)))
    try:
        converter.parser.Parse(start, True)
    except expat.ExpatError as error:
        raise Unreadable(
            f"Line {error.lineno + converter.skipped} is not well-formed XML:"
            f" {expat.ErrorString(error.code)}. Save the map again from Tiled."
        ) from None
    return converter.map


class _Converter:
    def __init__(self, skipped: int) -> None:
        self.skipped = skipped  # the blank lines above the XML, which the parser does not count
        self.map: Json = {}
        self.kept = 0
        self.open: list[tuple[str, Json]] = []  # an element that does not matter has no tag
        self.parser = expat.ParserCreate()
        self.parser.buffer_text = True
        self.parser.StartElementHandler = self.start
        self.parser.EndElementHandler = self.end
        self.parser.CharacterDataHandler = self.characters
        self.parser.StartDoctypeDeclHandler = self.doctype
        self.parser.SkippedEntityHandler = self.refuse_entities

    @property
    def line(self) -> int:
        return self.parser.CurrentLineNumber + self.skipped

    def doctype(self, name: str, system: str | None, public: str | None, declares: int) -> None:
        if declares:  # old versions of Tiled wrote a bare DOCTYPE, which is harmless
            self.refuse_entities()

    def refuse_entities(self, *_: Any) -> NoReturn:
        raise Unreadable(
            f"Line {self.line}: XML entities and other DOCTYPE declarations are not accepted."
            " Tiled writes none: save the map again from Tiled."
        )

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        node: Json = attributes
        if not self.open:
            if tag != "map":
                raise Invalid(f"The XML holds {quoted(tag)}, not a Tiled map. Send the .tmx file.")
            self.map = node
        elif len(self.open) > MOST_DEPTH:
            raise TooLarge(f"Line {self.line}: the XML is nested more than {MOST_DEPTH} deep.")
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
            node["line"] = self.line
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
