"""Maps generated from a seed or put together from tiles, with nothing stored."""

from itertools import product

from service.errors import Invalid, under
from service.formats.documents import generated_maps
from service.formats.documents.maps import MAP, MOST_EDGES, map_json
from service.json_values import Json
from service.operations.documents.library import Library
from service.operations.runtime import costs, prices
from service.operations.service import new_seed
from service.rules.hexes import Layout
from service.rules.mapgen import tiles

DECK = [f"tile-{number}" for number in range(1, 7)]
"""A seed must deal the same map in every release, so this never changes."""


def generate_map(library: Library, request: Json) -> Json:
    seed = request.get("seed") or new_seed()
    size, layout = (request["width"], request["height"]), Layout(request["layout"])
    costs.charge(prices.generating(*size))
    map = generated_maps.generate_map(
        seed, *size, layout, request.get("planet_type"), request["relief"]
    )
    return map_json(map) | {"name": request.get("name", map.name), "seed": seed}


def compose_map(library: Library, request: Json) -> Json:
    if "tiles" in request:
        if extra := sorted(request.keys() & {"seed", "across", "down"}):
            raise Invalid(f"Give `tiles` or `{extra[0]}`, not both.", pointer=f"/{extra[0]}")
        return _laid(library, request["tiles"], request["name"])
    seed, across = request.get("seed") or new_seed(), request.get("across", 3)
    dealt = tiles.deal(seed, DECK, across * request.get("down", 2))
    chosen = [{"map": name, "turned": turned} for name, turned in dealt]
    rows = [chosen[start : start + across] for start in range(0, len(chosen), across)]
    return _laid(library, rows, request["name"]) | {"seed": seed, "tiles": rows}


def _laid(library: Library, rows: list[list[Json]], name: str) -> Json:
    for y, row in enumerate(rows):
        if len(row) != len(rows[0]):
            detail = f"Each row needs as many tiles as the first, which has {len(rows[0])}."
            raise Invalid(detail, code="misfit", pointer=f"/tiles/{y}")

    laid: list[list[tiles.Tile]] = [[] for _ in rows]
    for y, x in product(range(len(rows)), range(len(rows[0]))):
        map = library.find(MAP, rows[y][x]["map"], f"/tiles/{y}/{x}/map").value
        laid[y].append(tiles.Tile(map, rows[y][x].get("turned", False)))
        # Checked as they come, so that nothing more is read after a tile that is too large.
        with under(f"/tiles/{y}/{x}"):
            tiles.require_fit(laid[y][x], laid[0][0].map, len(rows[0]), len(rows))
    maps = [tile.map for row in laid for tile in row]
    if (edges := sum(len(map.edges) for map in maps)) > MOST_EDGES:
        detail = f"These tiles have {edges:,} edges, and a map has at most {MOST_EDGES:,}."
        raise Invalid(detail, pointer="/tiles")
    costs.charge(prices.composing(sum(map.width * map.height for map in maps), edges))
    return MAP.read(map_json(tiles.compose(name, laid))).json()
