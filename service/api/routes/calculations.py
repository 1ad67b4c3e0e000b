"""Detection, fire and movement."""

from typing import Any, ClassVar

from marshmallow import ValidationError, validates_schema

from service import limits
from service.api.blueprint import Blueprint
from service.api.calls import Call
from service.api.responses import in_pieces
from service.formats.declared import Answer, Sometimes, about, schema_of
from service.formats.documents.charts import ChartSchema
from service.formats.documents.maps import MapSchema
from service.formats.documents.rulesets import RulesetSchema
from service.formats.fields import Choice, HexField, Int, List, Name, Nested, Reference, Seed
from service.formats.games.views import ReachableHexSchema
from service.formats.reports import ChatText, DetectionSchema, ShotOddsSchema, ShotSchema
from service.formats.schema import Schema
from service.json_values import Json
from service.operations.calculations import calculations
from service.rules.combat.shot import MOST_FIRERS
from service.rules.combat.units import UnitValues
from service.rules.game.commands import Modifier
from service.rules.hexes import Hex
from service.rules.sight.detection import Hexside

blueprint = Blueprint("calculations", "They store nothing and need no key.")
EXAMPLE_UNIT = {"hex": "3,5", "type": "zeta5"}
_ENEMY = {"hex": "6,5", "type": "eta5"}


class GroundSchema(Schema):
    """What every calculation on a map begins with."""

    map = Reference(MapSchema, "`demo`, a stored map's id, or a map.", required=True)
    chart = Reference(ChartSchema, "`T`, `M`, `F`, `H`, `D`, an id, or a chart.", required=True)
    ruleset = Reference(RulesetSchema, "An id or a ruleset.", load_default="standard")


class SceneSchema(GroundSchema):
    hexside = Choice(Hexside, "Whom a line along hexsides favors.", load_default="defender")


class CombatantSchema(schema_of(UnitValues)):  # type: ignore[misc]
    type = Name("One of the ruleset's unit types. Values given with it override its own.", "zeta5")
    hex = HexField(required=True)


class DetectionRequestSchema(SceneSchema):
    """Check whether one unit detects another

    Totals the terrain along the line, without the firer's hex but with the target's.
    The target is detected if the total is at most the firer's EW.
    """

    example: ClassVar = {"map": "demo", "chart": "F", "firer": EXAMPLE_UNIT, "target": _ENEMY}
    firer = Nested(CombatantSchema, required=True)
    target = Nested(CombatantSchema, required=True)


class OddsRequestSchema(DetectionRequestSchema):
    """Work out a shot's exact odds

    A shot that cannot be taken still shows its terms, and its odds of a hit are 0.
    """

    firer = Nested(CombatantSchema, "This, or `firers`.")
    firers = List(
        Nested(CombatantSchema),
        MOST_FIRERS,
        "With `combined_fire`, they add their attack. The first gives the line, EW and bonuses.",
        fewest=1,
    )
    spotter = Nested(CombatantSchema, "If it detects the target, `indirect` firers need not.")
    modifiers = List(
        Nested(schema_of(Modifier)), 20, "Added to the differential.", load_default=list
    )
    extra_targets = Int(0, limits.VALUE, "Other targets of the same missiles.", load_default=0)

    @validates_schema(skip_on_field_errors=False, pass_original=True)
    def has_a_firer(self, loaded: Json, sent: Any, **_: Any) -> None:
        if isinstance(sent, dict) and (sent.get("firer") is None) == (sent.get("firers") is None):
            raise ValidationError("Give `firer` or `firers`, and not both.", "firer")


class FireRequestSchema(OddsRequestSchema):
    """Roll a shot

    With neither `seed` nor `dice`, the service picks a seed and returns it.
    """

    example = OddsRequestSchema.example | {"seed": "io"}
    seed = Seed()
    dice = List(Int(1, 100), 20, "Rolled at a real table: each die, to hit and then for effect.")


class FireResultSchema(ShotSchema):
    seed: str | None = about("Repeats this shot. Null for given dice.")


class MovementRequestSchema(GroundSchema):
    example: ClassVar = {"map": "demo", "chart": "T", "unit": EXAMPLE_UNIT, "to": "14,5"}
    unit = Nested(CombatantSchema, "Its `hex`, and a `type` or `move` and `class`.", required=True)
    to = HexField("Also find the cheapest way here, which may take several turns.")
    friends = List(
        HexField(), limits.UNITS, "One for each other unit of its side.", load_default=list
    )
    enemies = List(
        HexField(),
        limits.UNITS,
        "They bar their hexes, and have any zones of control.",
        load_default=list,
    )


class StepSchema(Answer):
    hex: Hex
    cost: int = about("The sum of the other three.")
    terrain: int = about("What the hex costs: 0 along a road on an edge.")
    edge: int
    climb: int


class MovementSchema(Answer):
    """`path`, `steps`, `cost` and `turns` come only with `to`, and are null if there is no way."""

    reachable: list[ReachableHexSchema] = about("In one move.")
    path: Sometimes[list[Hex] | None] = about("The hexes to enter.")
    steps: Sometimes[list[StepSchema] | None] = about("What each of them costs.")
    cost: Sometimes[int | None]
    turns: Sometimes[int | None] = about("How many moves that path takes.")
    text: ChatText


blueprint.calculation(
    "/detection", calculations.check_detection, DetectionRequestSchema, DetectionSchema
)
blueprint.calculation("/fire/odds", calculations.fire_odds, OddsRequestSchema, ShotOddsSchema)
blueprint.calculation("/fire", calculations.resolve_fire, FireRequestSchema, FireResultSchema)


@blueprint.operation("POST", "/movement", body=MovementRequestSchema, answer=MovementSchema)
def find_movement(call: Call) -> Json:
    """Find where a unit can move, and the way to a hex

    The costs, climbs, edges, stacking and zones of control are those of a strict game.
    """
    return in_pieces(calculations.movement(call.library, call.body), "reachable")
