"""Detection, fire, movement and visibility."""

from typing import Any, ClassVar

from marshmallow import ValidationError, validates_schema

from service import limits
from service.api.responses import in_pieces
from service.api.routing import Section
from service.formats.declared import Answer, Sometimes, about, schema_of
from service.formats.documents.charts import ChartSchema
from service.formats.documents.maps import MapSchema
from service.formats.documents.rulesets import RulesetSchema
from service.formats.fields import Choice, HexField, Id, Int, List, Name, Nested, Reference, Seed
from service.formats.games.views import ReachableHexSchema
from service.formats.reports import ChatText, DetectionSchema, ShotOddsSchema, ShotSchema
from service.formats.schema import Schema
from service.json_values import Json
from service.operations.calculations.calculations import (
    check_detection,
    find_movement,
    fire_odds,
    resolve_fire,
)
from service.operations.calculations.visibility import detection_matrix, map_visibility
from service.rules.combat.shot import MOST_FIRERS
from service.rules.combat.units import UnitValues
from service.rules.game.commands import Modifier
from service.rules.hexes import Hex
from service.rules.sight.detection import Hexside
from service.rules.sight.wording import Direction

_UNIT = {"hex": "3,5", "type": "zeta5"}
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

    example: ClassVar = {"map": "demo", "chart": "F", "firer": _UNIT, "target": _ENEMY}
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
    """Find where a unit can move, and the way to a hex

    The costs, climbs, edges, stacking and zones of control are those of a strict game.
    """

    example: ClassVar = {"map": "demo", "chart": "T", "unit": _UNIT, "to": "14,5"}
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


class VisibilityRequestSchema(SceneSchema):
    """Find every hex that a unit sees, or that sees it

    Each total is the one that `/v1/detection` gives for that pair of hexes. A hex is seen if its
    total is from 0 to the EW, so one answer can shade the map for any EW.
    """

    example: ClassVar = {"map": "demo", "chart": "T", "firer": _UNIT}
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


CALCULATIONS = Section("calculations", "They store nothing and need no key.")
CALCULATIONS.calculation("/detection", check_detection, DetectionRequestSchema, DetectionSchema)
CALCULATIONS.calculation("/fire/odds", fire_odds, OddsRequestSchema, ShotOddsSchema)
CALCULATIONS.calculation("/fire", resolve_fire, FireRequestSchema, FireResultSchema)
CALCULATIONS.calculation(
    "/movement", find_movement, MovementRequestSchema, MovementSchema, respond=in_pieces
)

VISIBILITY = Section("visibility", "What a hex sees, and who sees whom.")
VISIBILITY.calculation(
    "/visibility", map_visibility, VisibilityRequestSchema, VisibilitySchema, cost=2
)
VISIBILITY.calculation(
    "/detection/matrix",
    detection_matrix,
    DetectionMatrixRequestSchema,
    DetectionMatrixSchema,
    cost=5,
)
