"""A Tiled map's layers: listing them, choosing among them and merging them."""

from collections import Counter
from collections.abc import Iterator
from functools import cache
from itertools import islice

import numpy as np

from service import limits
from service.errors import Invalid, TooLarge, Unreadable, quoted, unknown
from service.formats.map_files.map_file import MapFile
from service.formats.map_files.sketch import Sketch, height_in, require_few_words, too_wide
from service.formats.map_files.tiled.document import (
    Chunk,
    Layer,
    Property,
    TiledMap,
    level_among,
    tiled_map,
)
from service.formats.map_files.tiled.gids import Gids, read_gids
from service.formats.map_files.words import Words, plain
from service.json_values import Json

MOST_TILES = 1_000_000  # 4 MB unpacked, over all layers and chunks, empty tiles included
MOST_MERGED = 400_000  # painted tiles in the layers read
MOST_CHUNKS = 10_000
MOST_LAYERS = 100


def read_tiled(format: str, data: Json, file: MapFile) -> Sketch:
    map = tiled_map(data)
    classes = {str(gid): name for gid, tile in map.tiles().items() if (name := tile.terrain)}
    sketch = Sketch(format, map.layout(), classes=classes)
    everything = list(islice(_flatten(map.layers, Layer(), ""), MOST_LAYERS + 1))
    if len(everything) > MOST_LAYERS:
        raise TooLarge(f"The map has more than {MOST_LAYERS} layers and groups.")
    layers = [layer for layer in everything if layer.type == "tilelayer"]
    file.unpacking(_count_tiles(map, layers))
    # A layer that is named is read even if hidden. A group stands for the layers that it shows.
    named, visible = {_find(everything, name) for name in file.layer}, _shown(map.layers)
    chosen = named.union(*(_shown(group.layers) for group in named)) or visible
    painted, listed = dict[Layer, Gids](), 0
    for layer in layers:
        tiles = _tiles(map, layer)
        gids, sizes = np.unique(tiles[2], return_counts=True)
        counts = Counter(dict(zip(gids.tolist(), sizes.tolist(), strict=True)))
        listed += len(counts)
        require_few_words(listed)
        sketch.layers.append(
            {
                "id": None if layer.id is None else str(layer.id),
                "name": layer.path,
                "visible": layer in visible,
                "used": layer in chosen,
                "hexes": counts.total(),
                "tiles": [{"gid": gid, "count": count} for gid, count in counts.most_common()],
            }
        )
        if layer in chosen and counts:
            painted[layer] = tiles
    _warn(sketch, map, everything, chosen, bool(named))
    try:
        _merge(sketch, map, list(painted.values()))
        _read_levels(sketch, map, painted)
    except Invalid as obstacle:
        sketch.obstacle = obstacle
    return sketch


def _flatten(layers: list[Layer], group: Layer, prefix: str) -> Iterator[Layer]:
    """Bottom layer first, as Tiled draws them. Each takes on its group's path, offset and level."""
    for layer in layers:
        layer.path = prefix + layer.name
        layer.offsetx += group.offsetx
        layer.offsety += group.offsety
        level = level_among(layer.properties + group.properties)
        layer.properties = [level] if level else []
        yield layer
        yield from _flatten(layer.layers, layer, f"{layer.path}/")


def _shown(layers: list[Layer]) -> set[Layer]:
    visible = {layer for layer in layers if layer.visible}
    return visible.union(*(_shown(group.layers) for group in visible))


def _chunks(map: TiledMap, layer: Layer) -> list[Chunk]:
    if layer.chunks or (map.infinite and not str(layer.data or "").strip()):
        return layer.chunks
    width, height = layer.width or map.width, layer.height or map.height
    return [Chunk(layer.x, layer.y, width, height, layer.data, layer.line)]


def _count_tiles(map: TiledMap, layers: list[Layer]) -> int:
    """By the stated sizes, so that too many are refused before any is unpacked."""
    chunks = [chunk for layer in layers for chunk in _chunks(map, layer)]
    if len(chunks) > MOST_CHUNKS:
        raise TooLarge(f"The map has more than {MOST_CHUNKS:,} chunks. Delete unused layers.")
    if (tiles := sum(chunk.width * chunk.height for chunk in chunks)) > MOST_TILES:
        raise TooLarge(
            f"The layers unpack to {tiles:,} tiles, and the most is {MOST_TILES:,}. Crop the map"
            f" to {limits.MAP_SIDE} x {limits.MAP_SIDE}, or delete unused layers."
        )
    return tiles


def _find(everything: list[Layer], name: str) -> Layer:
    """The tile layer or group with this path, or else this name, or else this id."""
    choices = [layer for layer in everything if layer.type in ("tilelayer", "group")]
    folded = plain(name).lower()
    matches = (
        [p for p in choices if plain(p.path).lower() == folded]
        or [p for p in choices if plain(p.name).lower() == folded]
        or [p for p in choices if str(p.id) == folded]
    )
    if not matches:
        detail = unknown("tile layer", name, {layer.path[:100] for layer in choices})
        raise Invalid(detail, code="unknown_name", pointer="/layer")
    if len(matches) > 1:
        ids = ", ".join(str(layer.id) for layer in matches)
        detail = f"Several layers are named {quoted(name)}. Give one's id: {ids}."
        raise Invalid(detail, pointer="/layer")
    return matches[0]


def _tiles(map: TiledMap, layer: Layer) -> Gids:
    """Three rows: the column, the row and the gid of each painted tile."""
    found, painted = [np.empty((3, 0), np.int64)], 0
    for chunk in _chunks(map, layer):
        try:
            count = chunk.width * chunk.height
            gids = read_gids(chunk.data, layer.encoding.lower(), layer.compression.lower(), count)
        except ValueError as error:
            where = f"Line {chunk.line}: layer" if chunk.line else "Layer"
            raise Unreadable(f"{where} {quoted(layer.path)} cannot be read: {error}.") from None
        at = np.flatnonzero(gids)
        painted += len(at)
        if painted > limits.MAP_SIDE**2:
            raise too_wide(f"Layer {quoted(layer.path)} has {painted:,} tiles or more")
        if len(at):
            rows, cols = np.divmod(at, chunk.width)
            found.append(np.array([cols + chunk.x, rows + chunk.y, gids[at]]))
    return np.concatenate(found, axis=1)


def _warn(
    sketch: Sketch, map: TiledMap, layers: list[Layer], chosen: set[Layer], named: bool
) -> None:
    for layer in layers:
        name, x, y = f"Layer {quoted(layer.path)}", layer.offsetx, layer.offsety
        if layer.type == "tilelayer" and layer in chosen:
            if 2 * abs(x) > map.tilewidth or 2 * abs(y) > map.tileheight:
                sketch.warn(f"{name} is drawn {x:g}, {y:g} pixels away. Its tiles were not moved.")
        elif not named and layer.type == "tilelayer":
            sketch.warn(f"{name} is hidden, and was left out. Name it in `layer` to read it.")
        elif not named and layer.type == "objectgroup":
            sketch.warn(f"{name} holds objects, and was left out. Only tiles are read.")


def _read_levels(sketch: Sketch, map: TiledMap, painted: dict[Layer, Gids]) -> None:
    """A hex is at the level of its topmost tile that has one: its own, or else its layer's."""

    def level_of(owner: str, properties: list[Property]) -> float | None:
        if not (level := level_among(properties)):
            return None
        if (height := height_in(str(level.value).strip())) is None:
            sketch.warn(f"{owner} has a `level` that is not a number, which was left out.")
        return height

    levels = {gid: level_of(f"Tile {gid}", tile.properties) for gid, tile in map.tiles().items()}
    own = {gid: level for gid, level in levels.items() if level is not None}
    for layer, tiles in painted.items():
        usual = level_of(f"Layer {quoted(layer.path)}", layer.properties)
        if own or usual is not None:
            for col, row, gid in zip(*tiles.tolist(), strict=True):
                if (level := own.get(gid, usual)) is not None:
                    sketch.elevations[col, row] = level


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
