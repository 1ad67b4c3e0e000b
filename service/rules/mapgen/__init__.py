"""Maps made from a seed. `formats/documents/generated_maps.py` picks a planet type's mix.

A seed gives the same map on every platform and in every release, so all of this is integer
arithmetic on hashes, and any change to what it draws breaks that promise.
"""

from service.rules.hexes import Hex, Layout
from service.rules.mapgen.land import Land, Mix
from service.rules.mapgen.markers import place_cities, trace_lines
from service.rules.mapgen.relief import raise_land
from service.rules.terrain import HexMap, Keys

__all__ = ["Mix", "grow_map"]


def grow_map(
    seed: str, width: int, height: int, layout: Layout, mix: Mix, relief: int = 0
) -> HexMap:
    land = Land(seed, width, height, layout, mix)
    lines, downstream = trace_lines(land, mix)
    cities = place_cities(land, lines, mix)
    shared: dict[Keys, Keys] = {}
    cells = []
    for cell, color in enumerate(land.colors):
        keys = (color,) + ("red-brown",) * (cell in lines) + ("city",) * (cell in cities)
        cells.append(shared.setdefault(keys, keys))
    spans = [slice(start, start + width) for start in range(0, len(cells), width)]
    levels = raise_land(land, lines, downstream, relief) if relief else []
    level_rows = tuple(tuple(levels[span]) for span in spans) if any(levels) else ()
    return HexMap(mix.name, layout, Hex(0, 0), tuple(tuple(cells[x]) for x in spans), level_rows)
