"""A MegaMek board: its size, and then a line for each hex, row by row."""

import re
from functools import cache
from itertools import takewhile
from typing import NamedTuple

from service import limits
from service.errors import Invalid, quoted
from service.formats.map_files.map_file import MapFile
from service.formats.map_files.sketch import Sketch, too_wide
from service.formats.map_files.words import Words, words_of
from service.rules.hexes import Hex, Layout

_LAYOUT = Layout.EVEN_Q
_SIZE = re.compile(r"^[ \t]*+size[ \t]++(\d{1,9})[ \t]++(\d{1,9})\b", re.I | re.M | re.A)
_BODY = re.compile(r"^[ \t]*+(?:hex[ \t]++\d++[ \t]++-?\d|end[ \t]*+$)", re.I | re.M)
_HEX = re.compile(
    r'hex\s++\S++\s++(-?\d{1,4})(?:\s++("[^"]{0,1000}"|[^\s"]{1,1000})|$)', re.I | re.A
)
_END = re.compile(r"end(?:\s|$)", re.I)
_TERRAIN = re.compile(r"([^:]++):\s*+(-?\d{1,9})(?::\s*+(-?\d{1,9})?)?", re.A)
_SKIPPED = re.compile(r"#|(?:size|option|tag|background|description|note)\b|$", re.I)
_NOT_GROUND = re.compile(
    r"foliage_elev|(?:road|bridge)$|bridge_(?:cf|elev)|(?:bldg|fuel_tank|cliff|incline)_|.*fluff"
    r"|deployment_zone|metal_deposit"
)
# The bit of each exit in a mask, clockwise from the north, and its axial step.
_EXITS = {1: (0, -1), 2: (1, -1), 4: (1, 0), 8: (0, 1), 16: (-1, 1), 32: (-1, 0)}
_ALL_EXITS = 63


class _Ground(NamedTuple):
    words: Words
    roads: int  # a mask of the exits of its road and its bridge
    cliffs: int
    has_own_height: bool  # of a wood, a building or a bridge


def owns(file: MapFile) -> bool:
    return bool(_SIZE.search(file.text) and _BODY.search(file.text))


def read(file: MapFile) -> Sketch:
    if not (size := _SIZE.search(file.text)):
        raise Invalid("A MegaMek board needs a line such as `size 16 17`.")
    width, height = int(size[1]), int(size[2])
    if max(width, height) > limits.MAP_SIDE:
        raise too_wide(f"The board is {width} x {height}")
    sketch, board, ground_in = Sketch("megamek", _LAYOUT), dict[Hex, _Ground](), cache(_ground)
    lines = takewhile(lambda line: not _END.match(line), map(str.strip, file.lines))
    for number, line in enumerate(lines, 1):
        match = _HEX.match(line)
        if match and (ground := ground_in((match[2] or "").strip('"'))):
            if len(board) == width * height:
                raise Invalid(f"Line {number} is one hex too many for `size {width} {height}`.")
            # As in MegaMek, a hex goes by its place in the file, and not by its label.
            hex = Hex(len(board) % width + 1, len(board) // width + 1)
            sketch.put(*hex, ground.words, number)
            board[hex], sketch.elevations[hex] = ground, int(match[1])
        elif line[:3].lower() == "hex":
            raise Invalid(f'Line {number}: write a hex as in `hex 0101 0 "woods:1;rough:2" ""`.')
        elif not _SKIPPED.match(line):
            sketch.warn(f"Line {number}: {quoted(line)} is no part of a board, and was skipped.")
    if 0 < len(board) < width * height:
        sketch.warn(
            f"The board has {len(board):,} hexes, and `size {width} {height}` calls for"
            f" {width * height:,}. As in MegaMek, the rest are clear."
        )
        for index in range(len(board), width * height):
            sketch.put(index % width + 1, index // width + 1, ("clear",))
    _add_edges(sketch, board)
    if tall := next((hex for hex, ground in board.items() if ground.has_own_height), None):
        sketch.warn(
            f"The heights of single woods, buildings and bridges, as at {tall}, were left out."
            " A chart gives each terrain one `height`."
        )
    return sketch


def _ground(terrains: str) -> _Ground | None:
    """None if the terrains are malformed."""
    numbers, masks = dict[str, int](), dict[str, int]()
    for terrain in filter(None, map(str.strip, terrains.lower().split(";"))):
        if not (parts := _TERRAIN.fullmatch(terrain)):
            return None
        numbers[parts[1].strip()] = int(parts[2])
        if parts[3]:
            masks[parts[1].strip()] = int(parts[3])
    words = [
        f"{name}-{'minus-' if number < 0 else ''}{abs(number)}"
        for name, number in numbers.items()
        if not _NOT_GROUND.match(name)
    ]
    road, bridge = (masks.get(name, _ALL_EXITS) * (name in numbers) for name in ("road", "bridge"))
    usual = 3 if 3 in (numbers.get("woods"), numbers.get("jungle")) else 2
    has_own_height = numbers.get("foliage_elev", usual) != usual or any(
        map(numbers.get, ("bldg_elev", "bridge_elev", "fuel_tank_elev"))
    )
    cliffs = masks.get("cliff_top", 0)
    return _Ground(words_of("+".join(words) or "clear"), road | bridge, cliffs, has_own_height)


def _add_edges(sketch: Sketch, board: dict[Hex, _Ground]) -> None:
    """A road needs an exit from both hexes. A cliff stands on the upper one."""
    lone = []
    for hex, ground in board.items():
        if not (ground.roads or ground.cliffs):
            continue
        (q, r), is_joined = _LAYOUT.axial(hex), False
        for bit, (dq, dr) in _EXITS.items():
            if (other := _LAYOUT.hex(q + dq, r + dr)) not in board:
                continue
            if ground.cliffs & bit and sketch.elevations[other] < sketch.elevations[hex]:
                sketch.put_edge(hex, other, ("cliff",))
            if ground.roads & bit and board[other].roads & (bit << 3 | bit >> 3) & _ALL_EXITS:
                sketch.put_edge(hex, other, ("road",))
                is_joined = True
        if ground.roads and not is_joined:
            lone.append(hex)
    if lone:
        sketch.warn(f"Roads and bridges that join no other hex, as at {lone[0]}, were left out.")
