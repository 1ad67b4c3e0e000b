"""Setting a battle up, and its commands."""

from service import limits
from service.formats import logs
from service.formats.declared import TypedUnion, schema_of
from service.formats.documents.planet_tables import PlanetTableSchema
from service.formats.documents.planets import PlanetRequestSchema
from service.formats.fields import Id, Int, List, Nested, Reference, Text
from service.formats.logs import CommandSchema, FightSetupSchema
from service.formats.schema import Schema
from service.rules.battle.commands import BattleCommand
from service.rules.battle.state import BattleUnit
from service.rules.planet.table import TABLE_SIDES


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
