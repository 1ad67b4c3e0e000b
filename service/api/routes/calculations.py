"""Detection, fire and movement."""

from service import limits
from service.api.blueprint import Blueprint
from service.api.calls import Call
from service.api.responses import in_pieces
from service.formats.declared import schema_of
from service.formats.documents.charts import ChartSchema
from service.formats.documents.maps import MapSchema
from service.formats.documents.rulesets import RulesetSchema
from service.formats.fields import Choice, HexField, Int, List, Nested, Reference, Seed, Text
from service.formats.games.views import ReachableHexSchema
from service.formats.reports import (
    DetectionSchema,
    HexSchema,
    ShotOddsSchema,
    ShotSchema,
    chat_text,
)
from service.formats.schema import Schema
from service.formats.units import ProfileSchema
from service.json_values import Json
from service.operations.calculations import calculations
from service.rules.game.commands import Modifier
from service.rules.sight.detection import Hexside

blueprint = Blueprint("calculations", "They store nothing and need no key.")


class GroundSchema(Schema):
    """What every calculation on a map begins with."""

    map = Reference(MapSchema, "`demo`, a stored map's id, or a map.", required=True)
    chart = Reference(ChartSchema, "`T`, `M`, `F`, `H`, `D`, an id, or a chart.", required=True)
    ruleset = Reference(RulesetSchema, "An id or a ruleset.", load_default="standard")


class SceneSchema(GroundSchema):
    hexside = Choice(Hexside, "Whom a line along hexsides favors.", load_default="defender")


class CombatantSchema(ProfileSchema):
    hex = HexField(required=True)


class DetectionRequestSchema(SceneSchema):
    firer = Nested(CombatantSchema, required=True)
    target = Nested(CombatantSchema, required=True)


class OddsRequestSchema(DetectionRequestSchema):
    modifiers = List(
        Nested(schema_of(Modifier)), 20, "Added to the differential.", load_default=list
    )
    extra_targets = Int(0, limits.VALUE, "Other targets of the same missiles.", load_default=0)


class FireRequestSchema(OddsRequestSchema):
    seed = Seed()
    dice = List(Int(1, 100), 20, "Rolled at a real table: each die, to hit and then for effect.")


class FireResultSchema(ShotSchema):
    seed = Text(
        description="Repeats this shot. Null for given dice.", required=True, allow_none=True
    )


class MovementRequestSchema(GroundSchema):
    unit = Nested(CombatantSchema, "Its `hex`, and a `type` or `move` and `class`.", required=True)
    to = HexField("Also find the cheapest way here, which may take several turns.")
    friends = List(
        HexField(), limits.UNITS, "One for each other unit of its side.", load_default=list
    )
    enemies = List(HexField(), limits.UNITS, "These hexes cannot be entered.", load_default=list)


class MovementSchema(Schema):
    """`path`, `cost` and `turns` come only with `to`, and are null if there is no way."""

    reachable = List(Nested(ReachableHexSchema), description="In one move.", required=True)
    path = List(Nested(HexSchema), description="The hexes to enter.", allow_none=True)
    cost = Int(allow_none=True)
    turns = Int(description="How many moves that path takes.", allow_none=True)
    text = chat_text()


_EXAMPLE = {
    "map": "demo",
    "chart": "F",
    "firer": {"hex": "3,5", "type": "zeta5"},
    "target": {"hex": "6,5", "type": "eta5"},
}


@blueprint.operation(
    "POST", "/detection", body=DetectionRequestSchema, answer=DetectionSchema, example=_EXAMPLE
)
def check_detection(call: Call) -> Json:
    """Check whether one unit detects another

    Totals the terrain along the line, without the firer's hex but with the target's.
    The target is detected if the total is at most the firer's EW.
    """
    return calculations.check_detection(call.library, call.body)


@blueprint.operation(
    "POST", "/fire/odds", body=OddsRequestSchema, answer=ShotOddsSchema, example=_EXAMPLE
)
def fire_odds(call: Call) -> Json:
    """Work out a shot's exact odds

    A shot that cannot be taken still shows its terms, and its odds of a hit are 0.
    """
    return calculations.fire_odds(call.library, call.body)


@blueprint.operation(
    "POST",
    "/fire",
    body=FireRequestSchema,
    answer=FireResultSchema,
    example=_EXAMPLE | {"seed": "io"},
)
def resolve_fire(call: Call) -> Json:
    """Roll a shot

    With neither `seed` nor `dice`, the service picks a seed and returns it.
    """
    return calculations.resolve_fire(call.library, call.body)


@blueprint.operation(
    "POST",
    "/movement",
    body=MovementRequestSchema,
    answer=MovementSchema,
    example={"map": "demo", "chart": "T", "unit": {"hex": "3,5", "type": "zeta5"}, "to": "14,5"},
)
def find_movement(call: Call) -> Json:
    """Find where a unit can move, and the way to a hex

    The costs, roads, impassable ground and stacking are those of a strict game.
    """
    return in_pieces(calculations.movement(call.library, call.body), "reachable")
