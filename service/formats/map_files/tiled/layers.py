"""A Tiled map's layers: listing them, choosing among them and merging them."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache

import numpy as np

from service import limits
from service.errors import Invalid, TooLarge, Unreadable, quoted, unknown
from service.formats.map_files.map_file import MapFile
from service.formats.map_files.sketch import Sketch, require_few_words, too_wide
from service.formats.map_files.tiled.document import Chunk, Layer, TiledMap, tiled_map
from service.formats.map_files.tiled.gids import Gids, read_gids
from service.formats.map_files.words import Words, plain
from service.json_values import Json

MOST_TILES = 1_000_000  # 4 MB unpacked, over all layers and chunks, empty tiles included
MOST_MERGED = 400_000  # painted tiles in the layers read
MOST_CHUNKS = 10_000
MOST_LAYERS = 100


@dataclass(eq=False)
class _Placed:
    """A layer, with what it inherits from its groups."""

    layer: Layer
    name: str  # its path, such as Land/Forests
    visible: bool
    offset: tuple[float, float]
    shown_by: list[Layer]  # it is read if `layer` names one: itself, or a group that shows it


def read_tiled(format: str, data: Json, file: MapFile) -> Sketch:
    map = tiled_map(data)
    sketch = Sketch(format, map.layout(), classes=map.classes())
    everything = _flatten(map)
    layers = [placed for placed in everything if placed.layer.type == "tilelayer"]
    file.unpacking(_count_tiles(map, layers))
    named = {_find(everything, name) for name in file.layers}
    # A layer that is named is read even if hidden. A group stands for the layers that it shows.
    chosen = {p for p in layers if (named.intersection(p.shown_by) if named else p.visible)}
    painted, listed = [], 0
    for placed in layers:
        tiles = _tiles(map, placed)
        gids, counts = np.unique(tiles[2], return_counts=True)
        listed += len(gids)
        require_few_words(listed)
        sketch.layers.append(_describe(placed, placed in chosen, gids, counts))
        if placed in chosen and len(gids):
            painted.append(tiles)
    for warning in _warnings(map, everything, chosen, bool(named)):
        sketch.warn(warning)
    try:
        _merge(sketch, map, painted)
    except Invalid as obstacle:
        sketch.obstacle = obstacle
    return sketch


def _flatten(map: TiledMap) -> list[_Placed]:
    """Bottom layer first, as Tiled draws them."""
    found: list[_Placed] = []

    def visit(group: _Placed, prefix: str) -> None:
        for layer in group.layer.layers:
            offset = group.offset[0] + layer.offsetx, group.offset[1] + layer.offsety
            name, visible = prefix + layer.name, group.visible and layer.visible
            shown_by = [layer, *group.shown_by] if layer.visible else [layer]
            found.append(_Placed(layer, name, visible, offset, shown_by))
            if len(found) > MOST_LAYERS:
                raise TooLarge(f"The map has more than {MOST_LAYERS} layers and groups.")
            visit(found[-1], f"{name}/")

    visit(_Placed(Layer(layers=map.layers), "", True, (0, 0), []), "")
    return found


def _chunks(map: TiledMap, layer: Layer) -> list[Chunk]:
    if layer.chunks or (map.infinite and not str(layer.data or "").strip()):
        return layer.chunks
    width, height = layer.width or map.width, layer.height or map.height
    return [Chunk(layer.x, layer.y, width, height, layer.data, layer.line)]


def _count_tiles(map: TiledMap, layers: list[_Placed]) -> int:
    """By the stated sizes, so that too many are refused before any is unpacked."""
    chunks = [chunk for placed in layers for chunk in _chunks(map, placed.layer)]
    if len(chunks) > MOST_CHUNKS:
        raise TooLarge(f"The map has more than {MOST_CHUNKS:,} chunks. Delete unused layers.")
    if (tiles := sum(chunk.width * chunk.height for chunk in chunks)) > MOST_TILES:
        raise TooLarge(
            f"The layers unpack to {tiles:,} tiles, and the most is {MOST_TILES:,}. Crop the map"
            f" to {limits.MAP_SIDE} x {limits.MAP_SIDE}, or delete unused layers."
        )
    return tiles


def _find(everything: list[_Placed], name: str) -> Layer:
    """The tile layer or group with this path, or else this name, or else this id."""
    choices = [placed for placed in everything if placed.layer.type in ("tilelayer", "group")]
    folded = plain(name).lower()
    matches = (
        [p for p in choices if plain(p.name).lower() == folded]
        or [p for p in choices if plain(p.layer.name).lower() == folded]
        or [p for p in choices if str(p.layer.id) == folded]
    )
    if not matches:
        detail = unknown("tile layer", name, {placed.name[:100] for placed in choices})
        raise Invalid(detail, code="unknown_name", pointer="/layer")
    if len(matches) > 1:
        ids = ", ".join(str(placed.layer.id) for placed in matches)
        detail = f"Several layers are named {quoted(name)}. Give one's id: {ids}."
        raise Invalid(detail, pointer="/layer")
    return matches[0].layer


def _tiles(map: TiledMap, placed: _Placed) -> Gids:
    """Three rows: the column, the row and the gid of each painted tile."""
    layer, found, painted = placed.layer, [np.empty((3, 0), np.int64)], 0
    for chunk in _chunks(map, layer):
        try:
            count = chunk.width * chunk.height
            gids = read_gids(chunk.data, layer.encoding.lower(), layer.compression.lower(), count)
        except ValueError as error:
            where = f"Line {chunk.line}: layer" if chunk.line else "Layer"
            raise Unreadable(f"{where} {quoted(placed.name)} cannot be read: {error}.") from None
        at = np.flatnonzero(gids)
        painted += len(at)
        if painted > limits.MAP_SIDE**2:
            raise too_wide(f"Layer {quoted(placed.name)} has {painted:,} tiles or more")
        if len(at):
            rows, cols = np.divmod(at, chunk.width)
            found.append(np.array([cols + chunk.x, rows + chunk.y, gids[at]]))
    return np.concatenate(found, axis=1)


def _describe(placed: _Placed, chosen: bool, gids: Gids, counts: Gids) -> Json:
    tiles = sorted(zip(gids.tolist(), counts.tolist(), strict=True), key=lambda pair: -pair[1])
    return {
        "id": None if placed.layer.id is None else str(placed.layer.id),
        "name": placed.name,
        "visible": placed.visible,
        "used": chosen,
        "hexes": int(counts.sum()),
        "tiles": [{"gid": gid, "count": count} for gid, count in tiles],
    }


def _warnings(
    map: TiledMap, everything: list[_Placed], chosen: set[_Placed], named: bool
) -> Iterator[str]:
    for placed in everything:
        name, (x, y) = quoted(placed.name), placed.offset
        if placed in chosen:
            if 2 * abs(x) > map.tilewidth or 2 * abs(y) > map.tileheight:
                yield f"Layer {name} is drawn {x:g}, {y:g} pixels away. Its tiles were not moved."
        elif not named and placed.layer.type == "tilelayer":
            yield f"Layer {name} is hidden, and was left out. Name it in `layer` to read it."
        elif not named and placed.layer.type == "objectgroup":
            yield f"Layer {name} holds objects, and was left out. Only tiles are read."


def _merge(sketch: Sketch, map: TiledMap, painted: list[Gids]) -> None:
    if not painted:
        raise Invalid("The layers read have no tiles. Name another in `layer`: see `dry_run`.")
    if sum(tiles.shape[1] for tiles in painted) > MOST_MERGED:
        raise Invalid(f"The layers read have over {MOST_MERGED:,} tiles. Name fewer in `layer`.")
    left, top = np.min([tiles[:2].min(axis=1) for tiles in painted], axis=0).tolist()
    right, bottom = np.max([tiles[:2].max(axis=1) for tiles in painted], axis=0).tolist()
    if max(right - left, bottom - top) >= limits.MAP_SIDE:
        raise too_wide(f"The tiles run from {left},{top} to {right},{bottom}")
    # A finite map keeps its empty margins, unless only they would make it too large.
    if not map.infinite and all(0 < side <= limits.MAP_SIDE for side in (map.width, map.height)):
        sketch.reach(0, 0)
        sketch.reach(map.width - 1, map.height - 1)
    stack = np.zeros((bottom - top + 1, right - left + 1, len(painted)), np.uint32)
    for depth, (cols, rows, gids) in enumerate(painted):
        stack[rows - top, cols - left, depth] = gids
    # Equal gids share one string, and equal hexes one tuple, to save memory.
    word = cache(str)
    shared: dict[Words, Words] = {}
    for row, piles in enumerate(stack, top):
        for col, pile in enumerate(piles.tolist(), left):
            if words := tuple([word(gid) for gid in dict.fromkeys(pile) if gid]):
                sketch.put(col, row, shared.setdefault(words, words))
