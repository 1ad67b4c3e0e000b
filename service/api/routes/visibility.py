"""What a hex sees, and who sees whom."""

from service import limits
from service.api.blueprint import Blueprint
from service.api.calls import Call
from service.api.routes.calculations import CombatantSchema, SceneSchema
from service.formats.fields import Choice, Dict, Id, Int, List, Nested, Text
from service.formats.reports import HexSchema, chat_text
from service.formats.schema import Schema
from service.json_values import Json
from service.operations.calculations import visibility
from service.rules.sight.wording import Direction

blueprint = Blueprint("visibility", "What a hex sees, and who sees whom.")


class VisibilityRequestSchema(SceneSchema):
    firer = Nested(CombatantSchema, "With `to`, its `ew` is that of the watchers.", required=True)
    direction = Choice(
        Direction, "`from`: what this hex sees. `to`: which hexes see it.", load_default="from"
    )


class VisibilitySchema(Schema):
    direction = Text(required=True)
    ew = Int(required=True)
    visible = Int(description="How many totals are within `ew`, the firer's too.", required=True)
    hexes = Int(description="How many hexes the map has, without its holes.", required=True)
    origin = Nested(HexSchema, "The hex of `totals[0][0]`.", required=True)
    totals = List(
        List(Int()),
        description="The terrain total for each hex, by map row and column; -1 for a hole.",
        required=True,
    )
    text = chat_text()


class MatrixUnitSchema(CombatantSchema):
    id = Id(example="r1", required=True)
    side = Id("Units of any other side are enemies.", "red", required=True)


class DetectionMatrixRequestSchema(SceneSchema):
    units = List(Nested(MatrixUnitSchema), limits.UNITS, required=True)


class DetectionMatrixSchema(Schema):
    detects = Dict(
        List(Text()),
        description="For each unit's id, the enemies that it detects, in the order of `units`.",
        required=True,
    )
    ew = Dict(Int(), description="For each unit's id, its EW.", required=True)
    totals = List(
        List(Int()),
        description="`totals[i][j]` is the terrain total from `units[i]` to `units[j]`.",
        required=True,
    )
    text = chat_text()


@blueprint.operation(
    "POST",
    "/visibility",
    body=VisibilityRequestSchema,
    answer=VisibilitySchema,
    cost=2,
    example={"map": "demo", "chart": "T", "firer": {"hex": "3,5", "type": "zeta5"}},
)
def map_visibility(call: Call) -> Json:
    """Find every hex that a unit sees, or that sees it

    Each total is the one that `/v1/detection` gives for that pair of hexes. A hex is seen if its
    total is from 0 to the EW, so one answer can shade the map for any EW.
    """
    return visibility.map_visibility(call.library, call.body)


@blueprint.operation(
    "POST",
    "/detection/matrix",
    body=DetectionMatrixRequestSchema,
    answer=DetectionMatrixSchema,
    cost=5,
    example={
        "map": "demo",
        "chart": "F",
        "units": [
            {"id": "r1", "side": "red", "hex": "3,5", "type": "zeta5"},
            {"id": "b1", "side": "blue", "hex": "6,5", "type": "eta5"},
        ],
    },
)
def detection_matrix(call: Call) -> Json:
    """Find which enemies each unit detects

    Sight is not mutual: a unit may detect an enemy that does not detect it.
    """
    return visibility.detection_matrix(call.library, call.body)
