"""The shapes of a battle: its set-up, commands, events and view."""

from typing import Literal

from service import limits
from service.formats import declared, logs
from service.formats.declared import Answer, Sometimes, TypedUnion, about, answer_fields, schema_of
from service.formats.documents.planet_tables import PlanetTableSchema
from service.formats.documents.planets import PlanetRequestSchema, PlanetSchema
from service.formats.fields import Id, Int, List, Nested, Reference, Text
from service.formats.logs import CommandSchema, FightSetupSchema, FightViewSchema, event_union
from service.formats.reports import TermSchema
from service.formats.schema import Schema, schema_named
from service.json_values import Json
from service.rules.battle.commands import BattleCommand
from service.rules.battle.events import UNSHOWN, BattleEvent
from service.rules.battle.state import BattleUnit, Box, Geyser, Piece, Point, Result, Unit
from service.rules.declarations import Meta, Typed
from service.rules.planet.hazards import HazardAttack, Weather
from service.rules.planet.rolling import Modifier
from service.rules.planet.table import TABLE_SIDES, TableSize


class TableSizeSchema(Schema):
    """In inches. What is left out comes from the planet table: 72 x 48, with zones 12 deep."""

    width = Int(*TABLE_SIDES, "From left to right.")
    depth = Int(*TABLE_SIDES, "From top to bottom, as the picture shows it.")
    deployment_depth = Int(0, TABLE_SIDES[1], "From each long edge.")


class SideSchema(logs.SideSchema):
    faction = Text(limits.NAME_LENGTH, "That of its units that name none.", "orks")
    faction_id = Id("In a fight: the campaign's faction that plays it. Default: the side's `id`.")


class BattleSetupSchema(FightSetupSchema):
    planet = Reference(
        PlanetRequestSchema,
        "A stored planet's id, or a planet: `{type, traits}` will do.",
        required=True,
    )
    table = Reference(PlanetTableSchema, "The planet table. Default: the planet's, or `standard`.")
    table_size = Nested(TableSizeSchema)
    sides = List(Nested(SideSchema), limits.SIDES, fewest=1, required=True)
    units = List(Nested(schema_of(BattleUnit)), limits.UNITS, load_default=list)


BATTLE_COMMAND = TypedUnion("BattleCommand", BattleCommand, CommandSchema)

TableSpotSchema = schema_named("TableSpot", **answer_fields(Point))
TableAreaSchema = schema_named("TableArea", **answer_fields(Box))
TerrainPieceSchema = schema_named("TerrainPiece", **answer_fields(Piece, {Point: TableSpotSchema}))
TableDimensionsSchema = schema_named("TableDimensions", **answer_fields(TableSize))
ConditionsSchema = schema_named("Conditions", **answer_fields(Weather))
BattleResultSchema = schema_named("BattleResult", **answer_fields(Result))
_AttackSchema = schema_named("StrikeAttack", **answer_fields(HazardAttack))
_KNOWN: declared.Known = {Point: TableSpotSchema, Modifier: TermSchema, HazardAttack: _AttackSchema}


class TableLayoutSchema(Answer):
    table_size = Nested(TableDimensionsSchema, required=True)
    deployment_zones = List(Nested(TableAreaSchema), required=True)
    terrain = List(Nested(TerrainPieceSchema), description="No two overlap.", required=True)
    coverage_percent: float = about("What the pieces really cover.")
    geysers: list[Geyser]


class BattleSideSchema(Answer):
    id: str
    name: str | None
    faction: Sometimes[str | None]
    player: Sometimes[str]
    faction_id: Sometimes[str] = about("In a fight: the campaign's faction that plays it.")
    meta: Sometimes[Meta]


class RosterUnitSchema(declared.answer_schema(Unit), Answer):  # type: ignore[misc]
    eligible: bool = about("Whether it may take part.")
    status: Literal["active", "barred", "removed", "wrecked"]
    total_move_modifier: int = about("With this turn's weather.")
    moved: Sometimes[bool] = about("It is marked as having moved this turn.")
    stalled: bool = about("It cannot move this turn.")
    immobilized: bool = about("It cannot move again.")
    malfunctions: list[str] = about("This turn's results.")
    meta: Sometimes[Meta]


class PredatorSchema(Answer):
    id: str
    side: str = about("The side that the dice chose to place it.")
    placed: bool
    engaged: Sometimes[bool] = about("It is marked as being in an assault, and stays put.")
    x: float | None = about("Null if the players gave no position.")
    y: float | None


class BattleReceiptSchema(Answer):
    """What every command's answer says of the present turn."""

    turn: int = about("0 until the first `start_turn`.")
    conditions = Nested(ConditionsSchema, required=True)
    text: str = about("All that holds this turn, for a chat window.")


class BattleSchema(BattleReceiptSchema, FightViewSchema):
    """Its `status` is `deploying`, `playing` or `finished`."""

    active_side: str | None = about("Set by `start_player_turn`.")
    player_turns: list[str] = about("The sides that have played this turn.")
    can_undo: bool = about("Whether this caller may `undo` now.")
    undoes: Sometimes[str | None] = about("What `undo` would take back, in words.")
    planet: PlanetSchema
    setup: TableLayoutSchema
    sides: list[BattleSideSchema]
    units: list[RosterUnitSchema]
    weather: list[str] = about("Such as `rain`, `blizzard` or `tremors`.")
    next_turn: list[str] = about("The storms that have been announced.")
    impacts = List(Nested(TableSpotSchema), description="This turn's meteors.", required=True)
    predators: list[PredatorSchema]
    result = Nested(BattleResultSchema, required=True, allow_none=True)


def _shown(kind: type[Typed]) -> Json:
    return {name: x for name, x in answer_fields(kind, _KNOWN).items() if name not in UNSHOWN}


BATTLE_EVENT = event_union("BattleEvent", BattleEvent, _shown)
