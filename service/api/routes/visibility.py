"""What a hex sees, and who sees whom."""

from typing import ClassVar

from service import limits
from service.api.blueprint import Blueprint
from service.api.routes.calculations import EXAMPLE_UNIT, CombatantSchema, SceneSchema
from service.formats.declared import Answer, about
from service.formats.fields import Choice, Id, Int, List, Nested
from service.formats.reports import ChatText
from service.operations.calculations.visibility import detection_matrix, map_visibility
from service.rules.hexes import Hex
from service.rules.sight.wording import Direction

blueprint = Blueprint("visibility", "What a hex sees, and who sees whom.")


class VisibilityRequestSchema(SceneSchema):
    """Find every hex that a unit sees, or that sees it

    Each total is the one that `/v1/detection` gives for that pair of hexes. A hex is seen if its
    total is from 0 to the EW, so one answer can shade the map for any EW.
    """

    example: ClassVar = {"map": "demo", "chart": "T", "firer": EXAMPLE_UNIT}
    firer = Nested(CombatantSchema, "With `to`, its `ew` is that of the watchers.", required=True)
    direction = Choice(
        Direction, "`from`: what this hex sees. `to`: which hexes see it.", load_default="from"
    )
    target_height = Int(
        1, limits.VALUE, "Of a unit at the other end of each line, in any hex.", load_default=1
    )


class VisibilitySchema(Answer):
    direction: str
    ew: int
    visible: int = about("How many totals are within `ew`, the firer's too.")
    hexes: int = about("How many hexes the map has, without its holes.")
    origin: Hex = about("The hex of `totals[0][0]`.")
    totals: list[list[int]] = about("Each hex's terrain total, by row and column; -1 for a hole.")
    text: ChatText


class MatrixUnitSchema(CombatantSchema):
    id = Id(example="r1", required=True)
    side = Id("Units of any other side are enemies.", "red", required=True)


class DetectionMatrixRequestSchema(SceneSchema):
    """Find which enemies each unit detects

    Sight is not mutual: a unit may detect an enemy that does not detect it.
    """

    example: ClassVar = {
        "map": "demo",
        "chart": "F",
        "units": [
            {"id": "r1", "side": "red", "hex": "3,5", "type": "zeta5"},
            {"id": "b1", "side": "blue", "hex": "6,5", "type": "eta5"},
        ],
    }
    units = List(Nested(MatrixUnitSchema), limits.UNITS, required=True)


class DetectionMatrixSchema(Answer):
    detects: dict[str, list[str]] = about("The enemies that each unit detects, in `units`' order.")
    ew: dict[str, int] = about("For each unit's id, its EW.")
    totals: list[list[int]] = about(
        "`totals[i][j]` is the terrain total from `units[i]` to `units[j]`."
    )
    text: ChatText


blueprint.calculation(
    "/visibility", map_visibility, VisibilityRequestSchema, VisibilitySchema, cost=2
)
blueprint.calculation(
    "/detection/matrix", detection_matrix, DetectionMatrixRequestSchema, DetectionMatrixSchema, 5
)
