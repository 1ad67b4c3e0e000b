"""Geomorphic tiles: maps of one size, laid edge to edge, each either way up."""

from collections.abc import Callable, Sequence
from itertools import chain
from typing import NamedTuple, TypeVar

from service import limits
from service.errors import Invalid, quoted
from service.rules.dice import SeededDice
from service.rules.hexes import Hex, Layout
from service.rules.terrain import HexMap, between

T = TypeVar("T")


class Tile(NamedTuple):
    map: HexMap
    turned: bool


def deal(seed: str, names: Sequence[str], count: int) -> list[tuple[str, bool]]:
    """Each tile's name, and whether it is turned. None comes again until all have been dealt."""
    dice, deck, dealt = SeededDice(seed, "tiles"), list[str](), []
    for _ in range(count):
        deck = deck or list(names)
        dealt.append((deck.pop(dice.die(len(deck)) - 1), dice.die(2) == 2))
    return dealt


def require_fit(tile: Tile, first: HexMap, across: int, down: int) -> None:
    if max(across * first.width, down * first.height) > limits.MAP_SIDE:
        size, most = f"{across * first.width} x {down * first.height}", limits.MAP_SIDE
        raise Invalid(f"Tiles like this make a map of {size}, and the most is {most} x {most}.")
    joined = down > 1 if first.layout.pointy else across > 1
    if misfit := _misfit(tile.map, first, needs_even=joined or tile.turned):
        raise Invalid(f"The tile {quoted(tile.map.name)} does not fit: {misfit}.", code="misfit")


def compose(name: str, tiles: Sequence[Sequence[Tile]]) -> HexMap:
    """From rows of tiles that fit. The map starts at 0,0."""
    width, height = tiles[0][0].map.width, tiles[0][0].map.height
    hilly = any(tile.map.levels for line in tiles for tile in line)
    levels = _joined(tiles, lambda map: map.levels or [[0] * width] * height) if hilly else ()
    edges = {
        between(*(_placed(hex, tile, x, y) for hex in side)): keys
        for y, line in enumerate(tiles)
        for x, tile in enumerate(line)
        for side, keys in tile.map.edges.items()
    }
    layout = _layout_from_zero(tiles[0][0].map)
    return HexMap(name, layout, Hex(0, 0), _joined(tiles, lambda map: map.rows), levels, edges)


def _joined(
    tiles: Sequence[Sequence[Tile]], rows_of: Callable[[HexMap], Sequence[Sequence[T]]]
) -> tuple[tuple[T, ...], ...]:
    rows: list[tuple[T, ...]] = []
    for line in tiles:
        faces = [
            [row[::-1] for row in rows_of(t.map)[::-1]] if t.turned else rows_of(t.map)
            for t in line
        ]
        rows += [tuple(chain(*parts)) for parts in zip(*faces, strict=True)]
    return tuple(rows)


def _placed(hex: Hex, tile: Tile, x: int, y: int) -> Hex:
    """Where a hex of the tile in column x and row y of the tiles comes to lie."""
    map = tile.map
    corner = map.last if tile.turned else map.origin
    return Hex(
        x * map.width + abs(hex.col - corner.col), y * map.height + abs(hex.row - corner.row)
    )


def _misfit(map: HexMap, first: HexMap, *, needs_even: bool) -> str | None:
    if (map.width, map.height) != (first.width, first.height):
        return f"it is {map.width} x {map.height}, and the first is {first.width} x {first.height}"
    if (layout := _layout_from_zero(map)) != (wanted := _layout_from_zero(first)):
        return f"counted from 0,0 its layout is {layout}, and the first's is {wanted}"
    # With an odd number, the shifted rows or columns would change places, and so would every line.
    count, lines = (map.height, "rows") if layout.pointy else (map.width, "columns")
    if needs_even and count % 2:
        return (
            f"it has {count} {lines}, and to be turned or joined that way it needs an even number"
        )
    return None


def _layout_from_zero(map: HexMap) -> Layout:
    """The layout that keeps a map's shape when its first hex becomes 0,0."""
    layout = map.layout
    start = map.origin.row if layout.pointy else map.origin.col
    even = (layout.even + start) % 2
    return Layout(f"{'even' if even else 'odd'}-{'r' if layout.pointy else 'q'}")
