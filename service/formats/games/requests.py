"""Starting a hex game, and its commands."""

from typing import Any, get_args

from marshmallow import ValidationError, validates_schema

from service import limits
from service.formats.declared import TypedUnion, schema_of
from service.formats.documents.charts import ChartSchema
from service.formats.documents.document import DocumentSchema
from service.formats.documents.maps import MapSchema
from service.formats.documents.planets import PlanetRequestSchema
from service.formats.documents.rulesets import RulesetSchema
from service.formats.fields import (
    Bool,
    Choice,
    HexField,
    Id,
    Int,
    List,
    Name,
    Nested,
    Reference,
    Text,
)
from service.formats.logs import CommandSchema, FightSetupSchema, SideSchema
from service.formats.schema import Schema
from service.json_values import Json
from service.rules.game.commands import Command, NewUnit
from service.rules.game.pieces import LONGEST_WAIT_S, Clock, Level
from service.rules.sight.detection import Hexside

MOST_OBJECTIVES = 100
MOST_AREA_HEXES = 1000
MOST_BUDGET = 1_000_000
MOST_FOR_SALE = 500


COMMAND = TypedUnion("GameCommand", Command, CommandSchema)


class DeploymentSchema(Schema):
    """A rectangle of columns and rows, single hexes, or both. A bare list is read as `hexes`."""

    start = HexField("One corner.", data_key="from", attribute="from")
    to = HexField("The opposite corner.")
    hexes = List(HexField(), MOST_AREA_HEXES)

    def load(self, data: Any, **options: Any) -> Any:
        return super().load({"hexes": data} if isinstance(data, list) else data, **options)

    @validates_schema
    def has_both_corners(self, area: Json, **_: Any) -> None:
        if ("from" in area) != ("to" in area):
            raise ValidationError("Give both corners.", "to" if "from" in area else "from")


class NewSideSchema(SideSchema):
    computer = Choice(get_args(Level), "The computer plays it. In strict games only.")
    deployment = Nested(DeploymentSchema, "Where its units with no `hex` go. Default: anywhere.")
    team = Id("Sides with the same one are allies.")
    budget = Int(1, MOST_BUDGET, "It buys units for up to this much while it deploys.")
    may_buy = List(Name(), MOST_FOR_SALE, "Unit types. Default: all that have a `cost`.", fewest=1)


class OneGameSideSchema(NewSideSchema):
    faction_id = Id("In a fight: the faction that plays it. Default: the one with its `id`.")


class NewObjectiveSchema(Schema):
    """It belongs to the last side to take it. A bare hex is read as `hex`."""

    hex = HexField(required=True)
    name = Text(limits.NAME_LENGTH)
    points = Int(0, limits.VALUE, "The most points win. Default: 1.")
    held_by = Id("The side that holds it at the start. Default: nobody.")

    def load(self, data: Any, **options: Any) -> Any:
        bare = isinstance(data, str) or (isinstance(data, dict) and "col" in data)
        return super().load({"hex": data} if bare else data, **options)


class NewScenarioSchema(DocumentSchema):
    """A game's set-up, without what belongs to one game. Give `map` and `chart`, or a `planet`."""

    name = Text(limits.NAME_LENGTH)
    description = Text(limits.TEXT_LENGTH, "The briefing, which every view has.", shortest=0)
    map = Reference(MapSchema, "A map's id, or the map.")
    chart = Reference(ChartSchema, "A chart's id, or the chart.")
    planet = Reference(
        PlanetRequestSchema,
        "A stored planet's id, or the planet. Unless you give your own, the game takes its"
        " chart, and a map generated from its type and seed.",
    )
    hazards = Bool("Whether the `planet`'s weather, gravity, geysers and so on act. Default: true.")
    ruleset = Reference(RulesetSchema, "A ruleset's id, or the ruleset.", load_default="standard")
    hexside = Choice(Hexside, "Whom a line along hexsides favors. Default: `defender`.")
    mode = Choice(
        ("strict", "free"),
        "`strict` (default) enforces turns, movement and one shot. In `free` any side moves to"
        " any hex at any time, with no reactions; fog and detection still apply.",
    )
    turn_limit = Int(
        1, limits.TURNS, "Default: the ruleset's in a strict game, none in a free one."
    )
    objectives = List(Nested(NewObjectiveSchema), MOST_OBJECTIVES)
    holding = Choice(
        ("move", "occupy"),
        "`occupy` (default): a unit takes an objective by starting, deploying, arriving or ending"
        " a move on it. `move`: only by ending a move there.",
    )
    open_setup = Bool(
        "Tells every side the others' units, start hexes and arrivals. Default: only in a game"
        " from a built-in scenario's id, with that scenario's units."
    )
    allow_undo = Bool("Lets a side undo a move that drew no fire and showed nothing new.")
    reaction_timeout_s = Int(
        1, LONGEST_WAIT_S, "How long a move waits for `react` or `pass`. Default: no limit."
    )
    clock = Nested(schema_of(Clock))
    fog = Bool("`false` shows every unit on the map to all. A shot still needs detection.")
    spectators = Choice(
        ("public", "all"), "`public` (default) shows spectators no units until the end."
    )
    sides = List(Nested(NewSideSchema), limits.SIDES, "The first starts.", fewest=2, required=True)
    units = List(Nested(schema_of(NewUnit)), limits.UNITS, load_default=list)

    @validates_schema
    def has_ground(self, setup: Json, **_: Any) -> None:
        if setup.get("hazards") and not setup.keys() & {"planet", "scenario"}:
            raise ValidationError("Give the `planet` whose hazards are to act.", "planet")
        for name in "map", "chart":
            if not setup.keys() & {name, "planet", "scenario"}:
                raise ValidationError("Give `map` and `chart`, or a `planet`.", name)


class OneGameSchema(NewScenarioSchema, FightSetupSchema):
    @validates_schema
    def has_a_planet(self, setup: Json, **_: Any) -> None:
        if "campaign" in setup and "planet" not in setup:
            raise ValidationError("Say which of the campaign's planets.", "planet")


class GameSetupSchema(OneGameSchema):
    """Give a `scenario`; or `sides`, with `map` and `chart` or a `planet`."""

    scenario = Reference(
        NewScenarioSchema,
        "An id or a scenario. A field beside it replaces its own, and `sides` are merged by id.",
    )
    sides = List(Nested(OneGameSideSchema), limits.SIDES, "Two or more. The first starts.")

    @validates_schema
    def has_sides(self, setup: Json, **_: Any) -> None:
        if "scenario" not in setup and len(setup.get("sides", ())) < 2:
            raise ValidationError(f"Give 2 to {limits.SIDES} sides, or a `scenario`.", "sides")
