"""Detection and fire between two units."""

from service import limits
from service.api.blueprint import Blueprint
from service.api.calls import Call
from service.formats.documents.charts import ChartSchema
from service.formats.documents.maps import MapSchema
from service.formats.documents.rulesets import RulesetSchema
from service.formats.fields import Choice, HexField, Int, List, Nested, Reference, Seed, Text
from service.formats.reports import DetectionSchema, ShotOddsSchema, ShotSchema
from service.formats.schema import Schema
from service.formats.units import ProfileSchema
from service.json_values import Json
from service.operations import calculations
from service.rules.sight.detection import Hexside

blueprint = Blueprint("calculations", "Detection and fire. They store nothing and need no key.")


class SceneSchema(Schema):
    """What every calculation on a map begins with."""

    map = Reference(MapSchema, "`demo`, a stored map's id, or a map.", required=True)
    chart = Reference(ChartSchema, "`T`, `M`, `F`, `H`, `D`, an id, or a chart.", required=True)
    ruleset = Reference(RulesetSchema, "An id or a ruleset.", load_default="standard")
    hexside = Choice(Hexside, "Whom a line along hexsides favors.", load_default="defender")


class CombatantSchema(ProfileSchema):
    hex = HexField(required=True)


class DetectionRequestSchema(SceneSchema):
    firer = Nested(CombatantSchema, required=True)
    target = Nested(CombatantSchema, required=True)


class ModifierSchema(Schema):
    reason = Text(limits.NAME_LENGTH, example="veteran crew", load_default="modifier")
    value = Int(-limits.VALUE, limits.VALUE, required=True)


class OddsRequestSchema(DetectionRequestSchema):
    modifiers = List(Nested(ModifierSchema), 20, "Added to the differential.", load_default=list)
    extra_targets = Int(0, limits.VALUE, "Other targets of the same missiles.", load_default=0)


class FireRequestSchema(OddsRequestSchema):
    seed = Seed()
    dice = List(Int(1, 100), 20, "Rolled at a real table: each die, to hit and then for effect.")


class FireResultSchema(ShotSchema):
    seed = Text(
        description="Repeats this shot. Null for given dice.", required=True, allow_none=True
    )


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
