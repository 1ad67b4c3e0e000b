"""A battle as it stands. Positions are inches from the table's top left corner."""

from service.formats.declared import answer_fields, answer_schema
from service.formats.documents.planets import PlanetSchema
from service.formats.fields import Bool, Choice, Int, List, Meta, Nested, Number, Text
from service.formats.logs import FightViewSchema
from service.formats.schema import Schema, schema_named
from service.rules.battle.state import Box, Geyser, Piece, Point, Result, Unit
from service.rules.planet.hazards import Weather
from service.rules.planet.table import TableSize

TableSpotSchema = schema_named("TableSpot", **answer_fields(Point))
TableAreaSchema = schema_named("TableArea", **answer_fields(Box))
TerrainPieceSchema = schema_named("TerrainPiece", **answer_fields(Piece, {Point: TableSpotSchema}))
TableDimensionsSchema = schema_named("TableDimensions", **answer_fields(TableSize))
ConditionsSchema = schema_named("Conditions", **answer_fields(Weather))
BattleResultSchema = schema_named("BattleResult", **answer_fields(Result))


class TableLayoutSchema(Schema):
    table_size = Nested(TableDimensionsSchema, required=True)
    deployment_zones = List(Nested(TableAreaSchema), required=True)
    terrain = List(Nested(TerrainPieceSchema), description="No two overlap.", required=True)
    coverage_percent = Number(description="What the pieces really cover.", required=True)
    geysers = List(Nested(answer_schema(Geyser)), required=True)


class BattleSideSchema(Schema):
    id = Text(required=True)
    name = Text(required=True, allow_none=True)
    faction = Text(allow_none=True)
    player = Text()
    faction_id = Text(description="In a fight: the campaign's faction that plays it.")
    meta = Meta()


class RosterUnitSchema(answer_schema(Unit)):  # type: ignore[misc]
    eligible = Bool("Whether it may take part.", required=True)
    status = Choice(["active", "barred", "removed", "wrecked"], required=True)
    total_move_modifier = Int(description="With this turn's weather.", required=True)
    moved = Bool("It is marked as having moved this turn.")
    stalled = Bool("It cannot move this turn.", required=True)
    immobilized = Bool("It cannot move again.", required=True)
    malfunctions = List(Text(), description="This turn's results.", required=True)
    meta = Meta()


class PredatorSchema(Schema):
    id = Text(required=True)
    side = Text(description="The side that the dice chose to place it.", required=True)
    placed = Bool(required=True)
    engaged = Bool("It is marked as being in an assault, and stays put.")
    x = Number(description="Null if the players gave no position.", required=True, allow_none=True)
    y = Number(required=True, allow_none=True)


class BattleReceiptSchema(Schema):
    """What every command's answer says of the present turn."""

    turn = Int(description="0 until the first `start_turn`.", required=True)
    conditions = Nested(ConditionsSchema, required=True)
    text = Text(description="All that holds this turn, for a chat window.", required=True)


class BattleSchema(BattleReceiptSchema, FightViewSchema):
    """Its `status` is `deploying`, `playing` or `finished`."""

    active_side = Text(description="Set by `start_player_turn`.", required=True, allow_none=True)
    player_turns = List(Text(), description="The sides that have played this turn.", required=True)
    can_undo = Bool("Whether this caller may `undo` now.", required=True)
    undoes = Text(description="What `undo` would take back, in words.", allow_none=True)
    planet = Nested(PlanetSchema, required=True)
    setup = Nested(TableLayoutSchema, required=True)
    sides = List(Nested(BattleSideSchema), required=True)
    units = List(Nested(RosterUnitSchema), required=True)
    weather = List(Text(), description="Such as `rain`, `blizzard` or `tremors`.", required=True)
    next_turn = List(Text(), description="The storms that have been announced.", required=True)
    impacts = List(Nested(TableSpotSchema), description="This turn's meteors.", required=True)
    predators = List(Nested(PredatorSchema), required=True)
    result = Nested(BattleResultSchema, required=True, allow_none=True)
