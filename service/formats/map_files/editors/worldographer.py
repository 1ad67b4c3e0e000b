"""A Worldographer map: gzipped XML with a list of tiles for each column, and placed features."""

import math
import re
import zlib
from xml.etree.ElementTree import Element

from service import limits
from service.errors import Invalid, Unreadable, quoted
from service.formats.documents.maps import HOLE
from service.formats.map_files.archives import MOST_UNPACKED, Allowance, inflate
from service.formats.map_files.map_file import MapFile
from service.formats.map_files.sketch import (
    MOST_WORDS_IN_HEX,
    Place,
    Sketch,
    height_in,
    require_few_words,
    too_wide,
)
from service.formats.map_files.words import Words, words_of
from service.formats.map_files.xml_files import elements, whole_number
from service.rules.hexes import Layout

_ROOT = re.compile(rb"[^\w<]*+<(?:[?!].*<)?map\s[^<>]*\bhexOrientation", re.DOTALL)
_LEFT_OUT = {
    "shape": "Shapes, such as rivers and roads, were left out.",
    "terrainAndLocation": "Terrain on further layers was left out.",
    "tiles": "Only the first level was read, and not its closer views or their features.",
    "secret": "Features for the GM only were left out, since players can see the map.",
    "secret tile": "Tiles for the GM only became holes, since players can see the map.",
    "hidden": "Features on hidden layers were left out, since players can see the map.",
    "stray": "Features that lie off the map were left out.",
}


def owns(file: MapFile) -> bool:
    return bool(_ROOT.match(_unpacked(file.raw, 8192).replace(b"\0", b"")))  # UTF-16 or UTF-8


def read(file: MapFile) -> Sketch:
    xml, allowance = _unpacked(file.raw, MOST_UNPACKED + 1), Allowance(file.unpacking)
    allowance.take_bytes(len(xml))
    allowance.take_elements(xml)
    reader = _Reader()
    bare = ["map", "maplayer", "gridandnumbering", "tiles", "shape", "terrainAndLocation"]
    for element in elements(xml, ["terrainmap", "tilerow", "feature"], bare):
        reader.read(element)
    return reader.sketch()


def _unpacked(raw: bytes, most: int) -> bytes:
    if not raw.startswith(b"\x1f\x8b"):
        return raw[:most]
    try:
        return inflate(raw, most)
    except zlib.error:
        raise Unreadable("The file is damaged or cut short. Send it again, unchanged.") from None


def _words(name: str) -> Words:
    words = words_of(name.removeprefix("Classic/"))
    return () if words == ("blank",) else words


class _Reader:
    def __init__(self) -> None:
        self.orientation = self.level = ""
        self.first = (0, 0)  # the numbers printed on the first hex
        self.terrains: dict[str, Words] = {}
        self.width = self.height = self.columns = 0
        self.hexes: dict[Place, Words] = {}  # counted from 0,0
        self.elevations: dict[Place, float] = {}
        self.hidden_layers: set[str] = set()
        self.left_out: set[str] = set()

    def read(self, element: Element) -> None:
        match element.tag:
            case "map":
                self.orientation = element.get("hexOrientation", "")
            case "maplayer":
                if element.get("isVisible") == "false":
                    self.hidden_layers.add(element.get("name", ""))
            case "gridandnumbering":
                col, row = (whole_number(element, f"numberFirst{n}", 0) for n in ("Col", "Row"))
                self.first = col, row
            case "terrainmap":
                require_few_words((element.text or "").count("\t") // 2)
                names = [name.strip() for name in (element.text or "").strip().split("\t")]
                self.terrains = dict(zip(names[1::2], map(_words, names[::2]), strict=False))
            case "tiles" if not self.columns:
                self.level = element.get("viewLevel", "")
                self.width = whole_number(element, "tilesWide", 0)
                self.height = whole_number(element, "tilesHigh", 0)
                if max(self.width, self.height) > limits.MAP_SIDE:
                    raise too_wide(f"The map is {self.width} x {self.height}")
            case "tilerow" if "tiles" not in self.left_out:
                self.add_column(element.text or "")
            case "feature":
                # The file's styles have an empty element of this name too.
                if (location := element.find("location")) is not None:
                    self.add_feature(element, location)
            case other:
                self.left_out.add(other)

    def add_column(self, text: str) -> None:
        lines = text.strip().split("\n", max(self.height, 0))
        # A tile is its terrain's index, its elevation, whether icy, whether for the GM only, ...
        tiles = [line.strip().split("\t", 4) for line in lines]
        is_named = self.terrains.keys() >= {tile[0] for tile in tiles}
        if not is_named or len(tiles) != self.height or self.columns >= self.width:
            raise Unreadable(f"The file is damaged: its column {self.columns + 1} is faulty.")
        for row, tile in enumerate(tiles):
            if tile[3:4] == ["1"]:
                self.left_out.add("secret tile")
                self.hexes[self.columns, row] = ()
            else:
                self.hexes[self.columns, row] = self.terrains[tile[0]]
                self.elevations[self.columns, row] = height_in("".join(tile[1:2])) or 0
        self.columns += 1

    def add_feature(self, feature: Element, location: Element) -> None:
        if feature.get("isGMOnly") == "true":
            self.left_out.add("secret")
        elif feature.get("mapLayer") in self.hidden_layers:
            self.left_out.add("hidden")
        elif location.get("viewLevel", self.level) != self.level:
            self.left_out.add("tiles")
        elif (hex := self.hex_at(location)) in self.hexes:
            words = dict.fromkeys(self.hexes[hex] + _words(feature.get("type", "")))
            if len(words) > MOST_WORDS_IN_HEX:
                raise Invalid(f"A hex has more than {MOST_WORDS_IN_HEX} terrains and features.")
            self.hexes[hex] = tuple(words)
        else:
            self.left_out.add("stray")

    def hex_at(self, location: Element) -> Place:
        """The one with the nearest center. The file draws each hex 300 wide and 300 high."""
        turn = -1 if self.orientation == "ROWS" else 1
        try:
            x, y = [float(location.get(axis, "")) - 150 for axis in "xy"][::turn]
            distances = {}
            for col in math.floor(x / 225), math.floor(x / 225) + 1:
                row = round(down := y / 300 - col % 2 / 2)
                # A regular hex that is 300 wide is only 260 high.
                distances[col, row] = math.hypot(x - 225 * col, (down - row) * 150 * math.sqrt(3))
        except (OverflowError, ValueError):
            raise Unreadable("The file is damaged: a feature's place is not a number.") from None
        col, row = min(distances, key=distances.__getitem__)
        return (col, row) if turn == 1 else (row, col)

    def sketch(self) -> Sketch:
        if self.orientation not in ("COLUMNS", "ROWS"):
            raise Invalid(
                f"The map's hexOrientation is {quoted(self.orientation)}. Only Worldographer's"
                " hex maps, `COLUMNS` or `ROWS`, are read."
            )
        if self.columns != self.width:
            raise Unreadable(
                f"The file is damaged: its tiles are not {self.width} x {self.height}."
            )
        left, top = self.first
        # The second column or row is the shifted one, whatever number it bears.
        if self.orientation == "COLUMNS":
            sketch = Sketch("worldographer", Layout.EVEN_Q if left % 2 else Layout.ODD_Q)
        else:
            sketch = Sketch("worldographer", Layout.EVEN_R if top % 2 else Layout.ODD_R)
            sketch.warn(
                f"For a map in true rows, {sketch.layout} was assumed, with its tiles saved column"
                " by column. Compare the map's picture with Worldographer's."
            )
        for (col, row), words in self.hexes.items():
            sketch.put(left + col, top + row, words or (HOLE,))
            sketch.elevations[left + col, top + row] = self.elevations.get((col, row), 0)
        sketch.needs_scale = True
        sketch.warnings += [said for what, said in _LEFT_OUT.items() if what in self.left_out]
        return sketch
