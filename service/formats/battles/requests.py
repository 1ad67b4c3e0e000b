"""Setting a battle up, and its commands."""

from service import limits
from service.formats.documents.planet_tables import PlanetTableSchema
from service.formats.documents.planets import PlanetRequestSchema
from service.formats.fields import (
    Bool,
    Choice,
    Id,
    Int,
    List,
    Meta,
    Nested,
    Number,
    Reference,
    Text,
)
from service.formats.logs import CommandSchema, SetupSchema, SideSchema
from service.formats.schema import Schema, Tagged
from service.rules.battle.predators import MOST_PREDATORS
from service.rules.planet.hazards import UNIT_KINDS
from service.rules.planet.table import TABLE_SIDES

_LONGEST = TABLE_SIDES[1]


class BattleUnitSchema(Schema):
    id = Id(example="rhino", required=True)
    side = Id(example="red", required=True)
    kind = Choice(UNIT_KINDS, required=True)
    name = Text(limits.NAME_LENGTH, "How chat text calls it. Default: the id.")
    faction = Text(limits.NAME_LENGTH, "Some factions escape some hazards.", "orks")
    suited = Bool("It wears full suits.")
    cybernetic = Bool("It has cybernetic bodies.")
    enclosed = Bool("A sealed vehicle.")
    organic = Bool("A living vehicle, which radiation leaves alone.")
    open_topped = Bool("A vehicle whose malfunctions are worse.")
    meta = Meta()


class TableSizeSchema(Schema):
    """In inches. What is left out comes from the planet table: 72 x 48, with zones 12 deep."""

    width = Int(*TABLE_SIDES, "From left to right.")
    depth = Int(*TABLE_SIDES, "From top to bottom, as the picture shows it.")
    deployment_depth = Int(0, _LONGEST, "From each long edge.")


class BattleSetupSchema(SetupSchema):
    planet = Reference(
        PlanetRequestSchema,
        "A stored planet's id, or a planet: `{type, traits}` will do.",
        required=True,
    )
    campaign = Id("With this, `planet` is the id of one of that campaign's planets.")
    table = Reference(PlanetTableSchema, "The planet table. Default: the planet's, or `standard`.")
    table_size = Nested(TableSizeSchema)
    sides = List(Nested(SideSchema), limits.SIDES, fewest=1, required=True)
    units = List(Nested(BattleUnitSchema), limits.UNITS, load_default=list)


class StartTurnSchema(CommandSchema):
    """Begin the next game turn, and roll for all that the planet calls for."""

    moved = List(Id(), limits.UNITS, "The vehicles that moved last turn. The others may stall.")


class StartPlayerTurnSchema(CommandSchema):
    """Begin one side's part of the turn. Predators wander."""

    side = Id("Default: your own; for the referee, the next that has not played.")
    engaged = List(Id(), MOST_PREDATORS, "Predators that are in an assault, and stay put.")


class PlacePredatorSchema(CommandSchema):
    """Put a new predator on the table, or say where one now stands."""

    predator = Id("Default: the one that is waiting.", "predator-1")
    x = Number(0, _LONGEST, "Inches from the left edge. Without it, no position is kept.")
    y = Number(0, _LONGEST, "Inches from the top edge.")


class RemovePredatorSchema(CommandSchema):
    """Take a predator off the table, or decline to place it."""

    predator = Id(example="predator-1", required=True)


class RemoveBattleUnitSchema(CommandSchema):
    """Take a unit out of the battle, so that it rolls no more."""

    unit = Id(required=True)


class RollNightSightSchema(CommandSchema):
    """Roll how far a unit sees, against the distance to its target."""

    unit = Id(required=True)
    distance = Number(0, 2 * _LONGEST, "In inches.", 20, required=True)


class UndoBattleCommandSchema(CommandSchema):
    """Take back the last command. If it rolled dice, only the referee may."""


class EndBattleSchema(CommandSchema):
    """For the referee. A finished battle never reopens."""

    winners = List(Id(), limits.SIDES)
    reason = Text(limits.NAME_LENGTH)


BATTLE_COMMAND = Tagged(
    "BattleCommand",
    {
        "start_turn": StartTurnSchema,
        "start_player_turn": StartPlayerTurnSchema,
        "place_predator": PlacePredatorSchema,
        "remove_predator": RemovePredatorSchema,
        "remove_unit": RemoveBattleUnitSchema,
        "night_sight": RollNightSightSchema,
        "undo": UndoBattleCommandSchema,
        "end_battle": EndBattleSchema,
    },
)
