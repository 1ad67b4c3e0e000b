"""Maps from a seed, or from tiles."""

from typing import ClassVar

from service import limits
from service.api.blueprint import Blueprint
from service.api.routes.documents import SpelledMapSchema
from service.formats.documents import generated_maps
from service.formats.documents.maps import MapSchema, map_json
from service.formats.fields import Bool, Choice, Int, List, Nested, Reference, Seed, Text
from service.formats.schema import Schema
from service.json_values import Json
from service.operations.calculations.tiles import compose_map
from service.operations.documents.library import Library
from service.operations.runtime import costs, prices
from service.operations.service import new_seed
from service.rules.hexes import Layout

blueprint = Blueprint("map-generation", "Maps from a seed, or from tiles.")


class GenerateMapRequestSchema(Schema):
    """Generate a map

    Seas, ranges and forests, with red-brown lines and a few cities. Nothing is stored: send the
    answer as it is to `POST /v1/maps`, or as the `map` of a calculation.
    """

    example: ClassVar = {"seed": "ganymede", "width": 24, "height": 12, "planet_type": "ice"}
    seed = Seed("The same request gives the same map in every release. Default: a new seed.")
    width = Int(1, limits.MAP_SIDE, "Columns.", load_default=36)
    height = Int(1, limits.MAP_SIDE, "Rows.", load_default=16)
    layout = Choice(Layout, load_default="odd-r")
    planet_type = Choice(
        generated_maps.MIXES, "Sets the mix of terrain. Default: some of everything."
    )
    relief = Int(0, limits.VALUE, "The highest level. It changes no terrain.", load_default=0)
    name = Text(limits.NAME_LENGTH, "Default: named for the planet type.")


class GeneratedMapSchema(SpelledMapSchema):
    seed = Text(description="Makes this map again.", required=True)


def generate_map(library: Library, asked: Json) -> Json:
    seed = asked.get("seed") or new_seed()
    size, layout = (asked["width"], asked["height"]), Layout(asked["layout"])
    costs.charge(prices.generating(*size))
    map = generated_maps.generate_map(
        seed, *size, layout, asked.get("planet_type"), asked["relief"]
    )
    return map_json(map) | {"name": asked.get("name", map.name), "seed": seed}


class TileSchema(Schema):
    map = Reference(MapSchema, "`tile-1` to `tile-6`, a stored map's id, or a map.", required=True)
    turned = Bool("Upside down.")


class ComposeMapRequestSchema(Schema):
    """Lay tiles edge to edge

    Give `tiles`, or have the six built-in ones dealt. They are 12 x 8, and match in any order,
    either way up. Nothing is stored: send the answer as it is to `POST /v1/maps`, or as a `map`.
    """

    example: ClassVar = {"tiles": [[{"map": "tile-1"}, {"map": "tile-4", "turned": True}]]}
    tiles = List(
        List(Nested(TileSchema), limits.TILES, fewest=1),
        limits.TILES,
        "Rows of tiles, all of one size and layout.",
        fewest=1,
    )
    seed = Seed("Deals the same tiles in every release. Default: a new seed.")
    across = Int(1, 16, "How many to deal in each row. Default: 3.")
    down = Int(1, limits.TILES, "How many rows to deal. Default: 2.")
    name = Text(limits.NAME_LENGTH, load_default="Composed map")


class ComposedMapSchema(SpelledMapSchema):
    seed = Text(description="If the tiles were dealt.")
    tiles = List(List(Nested(TileSchema)), description="If they were dealt: which, and how.")


blueprint.calculation(
    "/maps/generate", generate_map, GenerateMapRequestSchema, GeneratedMapSchema, 10
)
blueprint.calculation("/maps/compose", compose_map, ComposeMapRequestSchema, ComposedMapSchema, 10)
