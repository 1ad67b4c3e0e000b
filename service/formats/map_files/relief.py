"""A map's `levels` and `edges`, from what its file says of height and of hexsides."""

import math
from collections.abc import Set
from functools import cache

from service import limits
from service.errors import Invalid, quoted
from service.formats.documents.maps import HOLE, spell
from service.formats.map_files.legend import Legend
from service.formats.map_files.sketch import Sketch
from service.formats.map_files.words import built_in_keys
from service.json_values import Json

Place = tuple[int, int]


def levels(sketch: Sketch, kept: Set[Place], warnings: list[str]) -> Json:
    """`kept` are the hexes that the legend leaves. A flat map has no levels."""
    given = {hex: height for hex, height in sketch.elevations.items() if height and hex in kept}
    if not (given and sketch.box):
        if sketch.scale:
            warnings.append("The file gives no heights, so `elevation_per_level` was not used.")
        return {}
    are_levels = all(x == int(x) and abs(x) <= limits.VALUE for x in set(given.values()))
    if not sketch.scale and (sketch.needs_scale or not are_levels):
        heights = {given.get(hex, 0) for hex in kept}
        if len(heights) > 1:
            warnings.append(
                f"The elevations, from {min(heights):g} to {max(heights):g}, were left out. Give"
                " `elevation_per_level` to make levels of them."
            )
        return {}
    found = {hex: math.floor(height / (sketch.scale or 1) + 0.5) for hex, height in given.items()}
    if far := next((hex for hex, level in found.items() if abs(level) > limits.VALUE), None):
        raise Invalid(
            f"Hex {far[0]},{far[1]} would be at level {found[far]:,}, and levels run from"
            f" -{limits.VALUE} to {limits.VALUE}. Give a larger `elevation_per_level`.",
            pointer="/elevation_per_level",
        )
    left, top, right, bottom = sketch.box
    cols = range(left, right + 1)
    rows = [
        " ".join([str(found.get((col, row), 0)) if (col, row) in kept else HOLE for col in cols])
        for row in range(top, bottom + 1)
    ]
    return {"levels": rows} if any(found.values()) else {}


def edges(sketch: Sketch, legend: Legend, kept: Set[Place], warnings: list[str]) -> Json:
    assert sketch.layout
    found, lost, keys_of = [], [], cache(legend.read_edge)
    strange: dict[str, str] = {}
    for (one, other), words in sketch.edges.items():
        if not (keys := keys_of(words)):
            continue
        where = f"between {one} and {other}"
        if one in kept and other in kept and sketch.layout.distance(one, other) == 1:
            found.append({"between": [str(one), str(other)], "terrain": spell(keys)})
            for key in set(keys) - built_in_keys():
                strange.setdefault(key, where)
        else:
            lost.append(where)
    if lost:
        warnings.append(
            f"Terrain on {len(lost):,} of the hexsides, as {lost[0]}, was left out: under this"
            " legend and layout their hexes are not neighbors."
        )
    if strange:
        warnings.append(
            f"No built-in chart knows {quoted(', '.join(sorted(strange)))} on hexsides (first"
            f" {next(iter(strange.values()))}). Give it terrain with `legend`, or use a chart"
            " that lists it."
        )
    return {"edges": found} if found else {}
