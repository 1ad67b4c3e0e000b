"""A MegaMek board: its size, and then a line for each hex, row by row."""

import re
from functools import cache
from itertools import takewhile

from service import limits
from service.errors import Invalid, quoted
from service.formats.map_files.map_file import MapFile
from service.formats.map_files.sketch import Sketch, too_wide
from service.formats.map_files.words import Words, words_of
from service.rules.hexes import Layout

_SIZE = re.compile(r"^[ \t]*+size[ \t]++(\d{1,9})[ \t]++(\d{1,9})\b", re.I | re.M | re.A)
_BODY = re.compile(r"^[ \t]*+(?:hex[ \t]++\d++[ \t]++-?\d|end[ \t]*+$)", re.I | re.M)
_HEX = re.compile(
    r'hex\s++\S++\s++(-?\d{1,4})(?:\s++("[^"]{0,1000}"|[^\s"]{1,1000})|$)', re.I | re.A
)
_END = re.compile(r"end(?:\s|$)", re.I)
_TERRAIN = re.compile(r"([^:]++):\s*+(-?\d{1,9})(?::.*)?", re.A)
_SKIPPED = re.compile(r"#|(?:size|option|tag|background|description|note)\b|$", re.I)
_NOT_GROUND = re.compile(
    r"foliage_elev|bridge_(?:cf|elev)|(?:bldg|fuel_tank|cliff|incline)_|.*fluff"
    r"|deployment_zone|metal_deposit"
)


def owns(file: MapFile) -> bool:
    return bool(_SIZE.search(file.text) and _BODY.search(file.text))


def read(file: MapFile) -> Sketch:
    if not (size := _SIZE.search(file.text)):
        raise Invalid("A MegaMek board needs a line such as `size 16 17`.")
    width, height = int(size[1]), int(size[2])
    if max(width, height) > limits.MAP_SIDE:
        raise too_wide(f"The board is {width} x {height}")
    sketch, count, uneven = Sketch("megamek", Layout.EVEN_Q), 0, False
    words_in = cache(_words)
    lines = takewhile(lambda line: not _END.match(line), map(str.strip, file.lines))
    for number, line in enumerate(lines, 1):
        hex = _HEX.match(line)
        if hex and (words := words_in(int(hex[1]), (hex[2] or "").strip('"'))):
            if count == width * height:
                raise Invalid(f"Line {number} is one hex too many for `size {width} {height}`.")
            # As in MegaMek, a hex goes by its place in the file, and not by its label.
            sketch.put(count % width + 1, count // width + 1, words, number)
            count, uneven = count + 1, uneven or int(hex[1]) != 0
        elif line[:3].lower() == "hex":
            raise Invalid(f'Line {number}: write a hex as in `hex 0101 0 "woods:1;rough:2" ""`.')
        elif not _SKIPPED.match(line):
            sketch.warn(f"Line {number}: {quoted(line)} is no part of a board, and was skipped.")
    if 0 < count < width * height:
        sketch.warn(
            f"The board has {count:,} hexes, and `size {width} {height}` calls for"
            f" {width * height:,}. As in MegaMek, the rest are clear."
        )
        for index in range(count, width * height):
            sketch.put(index % width + 1, index // width + 1, words_in(0, ""))
    if uneven:
        sketch.warn(
            "Heights became words such as `level-1`. They do not affect sight unless a chart"
            " values them."
        )
    return sketch


def _words(level: int, terrains: str) -> Words:
    """Empty if the terrains are malformed."""
    ground = []
    for terrain in filter(None, map(str.strip, terrains.lower().split(";"))):
        if not (parts := _TERRAIN.fullmatch(terrain)):
            return ()
        if not _NOT_GROUND.match(parts[1]):
            ground.append(_numbered(parts[1], int(parts[2])))
    height = [_numbered("level", level)] if level else []
    return words_of("+".join([*(ground or ["clear"]), *height]))


def _numbered(name: str, level: int) -> str:
    return f"{name.strip()}-{'minus-' if level < 0 else ''}{abs(level)}"
