"""Generating, composing and drawing maps."""

from functools import partial
from typing import Any, ClassVar

from service import limits
from service.api.routes.documents import SpelledMapSchema
from service.api.routing import Resource, Section
from service.formats.declared import Answer, about
from service.formats.documents import generated_maps
from service.formats.documents.charts import ChartSchema
from service.formats.documents.maps import MapSchema
from service.formats.fields import Bool, Choice, HexField, Int, List, Nested, Reference, Seed, Text
from service.formats.pictures.svg import MAX_SIDE, MIN_WIDTH
from service.formats.schema import Schema
from service.operations import pictures
from service.operations.calculations.maps import compose_map, generate_map
from service.rules.hexes import Layout
from service.rules.sight.detection import Hexside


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


class HexLabel(Text):
    """A hex in a query, where the object form cannot be written."""

    def _deserialize(self, value: Any, attr: Any, data: Any, **kwargs: Any) -> Any:
        return HexField().deserialize(value)


class PictureQuerySchema(Schema):
    width = Int(MIN_WIDTH, MAX_SIDE, "In pixels. By default it suits the picture.")


class MapPictureQuerySchema(PictureQuerySchema):
    chart = Text(
        limits.NAME_LENGTH,
        "A chart's id. Default: `T`, or none if `T` does not know the map's terrain.",
        "F",
    )
    viewer = HexLabel(
        None,
        "With `ew`, hatches the hexes that this one cannot see.",
        "3,5",
        data_key="from",
        attribute="from",
    )
    ew = Int(0, limits.VALUE, "The EW of a unit at `from`.", 4)
    to = HexLabel(
        None, "Draws the line from `from` to this hex; over hills, from the side too.", "9,9"
    )
    height = Int(1, limits.VALUE, "Of the unit at `from`.", load_default=1)
    target_height = Int(1, limits.VALUE, "Of a unit that it looks for.", load_default=1)
    hexside = Choice(Hexside, "Whom a line along hexsides favors.", load_default="defender")


class LooksRequestSchema(Schema):
    """Learn how pictures draw each terrain key of a chart"""

    example: ClassVar = {"chart": "T"}
    chart = Reference(ChartSchema, "An id or a chart.", required=True)


class LookSchema(Answer):
    key: str
    form: str = about("`ground`, `line` or `buildings`.")
    color: str = about(example="#88c283")
    pattern: str = about("SVG: a ground's path, a line's dashes, or empty.")
    edge: str = about("On a hexside: `road`, `river`, `wall`, `hedge`, `cliff` or a plain `band`.")


class LooksSchema(Answer):
    looks: list[LookSchema]


MAP_GENERATION = Section("map-generation", "Maps from a seed, or from tiles.")
calculation = partial(MAP_GENERATION.calculation, cost=10)
calculation("/maps/generate", generate_map, GenerateMapRequestSchema, GeneratedMapSchema)
calculation("/maps/compose", compose_map, ComposeMapRequestSchema, ComposedMapSchema)

PICTURES = Section("pictures", "Maps as PNG and SVG.")
Resource(PICTURES, "map").pictures(
    pictures.map_picture,
    MapPictureQuerySchema,
    "The legend says what each color means under the chart. Write hexes as `3,5`.",
)
PICTURES.calculation("/looks", pictures.terrain_looks, LooksRequestSchema, LooksSchema, cost=5)
