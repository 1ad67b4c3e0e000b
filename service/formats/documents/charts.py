"""The terrain chart document: what each key means on one class of world."""

from typing import Any

import msgspec
from marshmallow import post_load

from service import limits
from service.errors import Invalid, require_distinct
from service.formats.documents.document import DocumentKind, DocumentSchema, values_at
from service.formats.documents.maps import terrain_key
from service.formats.fields import Bool, Choice, Dict, Int, List, Name, Nested, Text, folded
from service.formats.schema import Schema
from service.json_values import Json
from service.rules.terrain import MURK, Chart, Climb, Going, SightRules, Terrain


class TerrainKey(Name):
    def _deserialize(self, value: Any, attr: Any, data: Any, **kwargs: Any) -> str:
        return terrain_key(super()._deserialize(value, attr, data))


class ChartRowSchema(Schema):
    keys = List(TerrainKey(example="green"), 100, fewest=1, required=True)
    name = Text(limits.NAME_LENGTH, "Default: the first key.", "forests")
    detect = Int(0, limits.VALUE, "What the hex adds to a line through or into it.", required=True)
    defense = Int(0, limits.VALUE, "What it adds to a unit in it. Default: `detect`.")
    move = Int(
        0,
        limits.VALUE,
        "What it costs to enter, which is at least 1. On an edge, what it adds to the step.",
        load_default=1,
    )
    impassable = Bool("No unit enters the hex, except along a road.")
    impassable_to = List(Name(), 50, "The same, for these classes only.")
    move_by_class = Dict(
        Int(0, limits.VALUE), 50, "What it costs these classes, in place of `move`."
    )
    road = Bool(
        "A step between two hexes with a road costs this row's `move`, whatever else is there."
        " So does a step across an edge with one, whatever the climb."
    )
    defense_by_class = Dict(
        Int(0, limits.VALUE), 50, "What it adds to these classes, in place of `defense`."
    )
    height = Int(0, limits.VALUE, "In levels. A line that passes higher ignores it. Default: 2.")
    murk = Bool("It counts however high the line passes.")

    @post_load
    def fill_in(self, row: Json, **_: Any) -> Json:
        for field in row.keys() & {"move_by_class", "defense_by_class"}:
            row[field] = {folded(name): n for name, n in row[field].items()}
        return {
            "keys": row["keys"],
            "name": row.get("name", row["keys"][0]),
            "detect": row["detect"],
            "defense": row.get("defense", row["detect"]),
            "move": row["move"],
        } | row


class SightRulesSchema(Schema):
    line = Choice(
        ("slope", "steps"),
        "`slope` (default): straight from eye to eye. `steps`: as high as the higher eye, but no"
        " higher than either eye in the hex next to it.",
    )
    counts_target = Bool("Whether the target's own hex adds to the line. Default: true.")


class ClimbSchema(Schema):
    up = Int(0, limits.VALUE, "What a step costs more for each level up. Default: 1.")
    down = Int(0, limits.VALUE, "The same for each level down. Default: 0.")
    most = Int(0, limits.VALUE, "A step of more levels, up or down, is impassable. Default: any.")


class ChartSchema(DocumentSchema):
    terrain = List(
        Nested(ChartRowSchema),
        200,
        "A hex whose keys are all ignored reads as the first row.",
        fewest=1,
        required=True,
    )
    ignore = List(TerrainKey(), 1000, "Keys that mean nothing on this world.", load_default=list)
    sight = Nested(SightRulesSchema)
    climb = Nested(ClimbSchema)


def _build(body: Json) -> Chart:
    require_distinct("key", [*values_at(body, "terrain/*/keys/*"), *values_at(body, "ignore/*")])
    if all(row.get("road") for row in body["terrain"]):
        raise Invalid("A chart needs a row that is not a road.", pointer="/terrain")
    rows, ignore = tuple(map(_row, body["terrain"])), frozenset(body["ignore"])
    sight, climb = SightRules(**body.get("sight", {})), Climb(**body.get("climb", {}))
    return Chart(body["name"], rows, ignore, sight, climb)


def _row(row: Json) -> Terrain:
    going = msgspec.convert(row, Going)
    if row.get("murk"):
        row = row | {"height": MURK}
    return msgspec.convert(row | {"going": [] if going == Going(going.move) else [row]}, Terrain)


CHART = DocumentKind("chart", ChartSchema(), _build)
