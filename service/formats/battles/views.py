"""A battle as it stands. Positions are inches from the table's top left corner."""

from service.formats.documents.planets import PlanetSchema
from service.formats.fields import Bool, Int, List, Meta, Nested, Number, Text
from service.formats.logs import ViewSchema
from service.formats.schema import Schema


class TableSpotSchema(Schema):
    x = Int(description="Inches from the left edge.", required=True)
    y = Int(description="Inches from the top edge.", required=True)


class GeyserSchema(TableSpotSchema):
    id = Text(example="G1", required=True)


class TableAreaSchema(Schema):
    left = Int(description="Inches from the table's left edge to its own.", required=True)
    top = Int(description="Inches from the table's top edge to its own.", required=True)
    width = Int(description="From left to right.", required=True)
    depth = Int(description="From top to bottom.", required=True)


class TerrainPieceSchema(TableAreaSchema):
    id = Int(description="Its number in the picture.", required=True)
    feature = Text(example="low hills", required=True)
    name = Text(example="low hill", required=True)
    shape = Text(
        description="`rectangle`, the `oval` that touches its sides, or a `band` within them.",
        required=True,
    )
    look = Text(description="A hint for drawing it, such as `woods`.", required=True)
    outline = List(
        Nested(TableSpotSchema),
        description="A band's corners: along one side, and back along the other. Else empty.",
        required=True,
    )


class TableDimensionsSchema(Schema):
    width = Int(required=True)
    depth = Int(required=True)
    deployment_depth = Int(required=True)


class TableLayoutSchema(Schema):
    table_size = Nested(TableDimensionsSchema, required=True)
    deployment_zones = List(Nested(TableAreaSchema), required=True)
    terrain = List(Nested(TerrainPieceSchema), description="No two overlap.", required=True)
    coverage_percent = Number(description="What the pieces really cover.", required=True)
    geysers = List(Nested(GeyserSchema), required=True)


class ConditionsSchema(Schema):
    difficult_terrain = Bool("All terrain is difficult.", required=True)
    night = Bool("Night sight applies: in rain, mist and storms.", required=True)
    cover_save = Int(
        description="For a target beyond night sight. Null at night: it cannot be shot at.",
        required=True,
        allow_none=True,
    )
    move_modifier = Int(
        description="Inches, for all that move, on top of their own.", required=True
    )


class BattleSideSchema(Schema):
    id = Text(required=True)
    name = Text(required=True, allow_none=True)
    meta = Meta()


class RosterUnitSchema(Schema):
    id = Text(required=True)
    side = Text(required=True)
    kind = Text(required=True)
    name = Text(required=True, allow_none=True)
    faction = Text(required=True, allow_none=True)
    suited = Bool(required=True)
    cybernetic = Bool(required=True)
    enclosed = Bool(required=True)
    organic = Bool(required=True)
    open_topped = Bool(required=True)
    eligible = Bool("Whether it may take part.", required=True)
    reason = Text(description="Why it may not.", required=True, allow_none=True)
    status = Text(description="`active`, `barred`, `removed` or `wrecked`.", required=True)
    wound_multiplier = Int(description="What each unsaved wound counts as.", required=True)
    move_modifier = Int(description="Inches, from gravity.", required=True)
    total_move_modifier = Int(description="With this turn's weather.", required=True)
    stalled = Bool("It cannot move this turn.", required=True)
    immobilized = Bool("It cannot move again.", required=True)
    malfunctions = List(Text(), description="This turn's results.", required=True)
    meta = Meta()


class PredatorSchema(Schema):
    id = Text(required=True)
    side = Text(description="The side that the dice chose to place it.", required=True)
    placed = Bool(required=True)
    x = Number(description="Null if the players gave no position.", required=True, allow_none=True)
    y = Number(required=True, allow_none=True)


class BattleResultSchema(Schema):
    winners = List(Text(), required=True)
    reason = Text(required=True)


class BattleReceiptSchema(Schema):
    """What every command's answer says of the present turn."""

    turn = Int(description="0 until the first `start_turn`.", required=True)
    conditions = Nested(ConditionsSchema, required=True)
    text = Text(description="All that holds this turn, for a chat window.", required=True)


class BattleSchema(BattleReceiptSchema, ViewSchema):
    """Its `status` is `deploying`, `playing` or `finished`."""

    active_side = Text(description="Set by `start_player_turn`.", required=True, allow_none=True)
    player_turns = List(Text(), description="The sides that have played this turn.", required=True)
    can_undo = Bool("Whether this caller may `undo` now.", required=True)
    planet = Nested(PlanetSchema, required=True)
    setup = Nested(TableLayoutSchema, required=True)
    sides = List(Nested(BattleSideSchema), required=True)
    units = List(Nested(RosterUnitSchema), required=True)
    weather = List(Text(), description="Such as `rain`, `blizzard` or `tremors`.", required=True)
    next_turn = List(Text(), description="The storms that have been announced.", required=True)
    impacts = List(Nested(TableSpotSchema), description="This turn's meteors.", required=True)
    predators = List(Nested(PredatorSchema), required=True)
    result = Nested(BattleResultSchema, required=True, allow_none=True)
