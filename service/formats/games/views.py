"""A caller's view of a hex game, and a unit's options. These only document answers."""

from typing import Any

from service.formats.declared import answer_fields, answer_schema
from service.formats.fields import Bool, Dict, Int, List, Meta, Nested, Text
from service.formats.logs import FightViewSchema
from service.formats.reports import (
    DIFFERENTIAL,
    ChanceSchema,
    HexSchema,
    TermSchema,
    chat_text,
    ratio_label,
)
from service.formats.schema import Schema, schema_named
from service.rules.combat.units import UnitValues
from service.rules.game.pieces import LeftOut, Score

_REQUIRED: dict[str, Any] = {"required": True}
OR_NULL: dict[str, Any] = _REQUIRED | {"allow_none": True}


def words(description: str | None = None, **options: Any) -> Text:
    return Text(description=description, **_REQUIRED | options)


def number(description: str | None = None, **options: Any) -> Int:
    return Int(description=description, **_REQUIRED | options)


def many(item: Any, description: str | None = None, *, required: bool = True) -> List:
    inner = Nested(item) if isinstance(item, type) else item
    return List(inner, description=description, required=required)


def a_hex(description: str | None = None, **options: Any) -> Nested:
    return Nested(HexSchema, description, **_REQUIRED | options)


def _counter_values() -> type[Schema]:
    """A unit in a game has all but a few."""
    values = answer_fields(UnitValues)
    for name in "unit_class", "ew", "attack", "defense", "move", "active_defense":
        values[name].allow_none = False
    values["class"] = values.pop("unit_class")
    return schema_named("CounterValues", **values)


class GameUnitSchema(_counter_values()):  # type: ignore[misc]
    """Only its own side and the referee get `loaded`, `moved`, its standing order and `meta`."""

    id = words()
    side = words()
    name = words(**OR_NULL)
    hex = a_hex("Null until it is deployed.", **OR_NULL)
    status = words(
        "`active`, `disrupted`, `destroyed`, `withdrawn`, or `reserve` until it arrives."
    )
    type = words(**OR_NULL)
    loaded = Bool("Whether it still has its shot.")
    moved = Bool("Whether it has moved since its side's turn last started.")
    reaction = Text(description="`auto`, `hold` or `ask`.")
    min_percent = Int()
    usual_move = Int(description="If gravity or the weather has changed its `move`.")
    malfunctions = many(Text(), "Such as `stalled` or `shaken`, if any.", required=False)
    arrives = Int(description="For a reinforcement: the turn in which it is due.")
    meta = Meta()


class StatedUnitSchema(_counter_values()):  # type: ignore[misc]
    """A unit as an open set-up gives it, whatever has become of it since."""

    id = words()
    side = words()
    name = words(**OR_NULL)
    hex = a_hex("Where it starts or arrives. Null if its side deploys it.", **OR_NULL)
    status = words("`active`, or `reserve` for a reinforcement.")
    type = words(**OR_NULL)
    arrives = number("The turn in which a reinforcement is due.", **OR_NULL)


class SightingSchema(Schema):
    """An enemy that is out of sight, as it was last seen."""

    id = words()
    side = words()
    name = words(**OR_NULL)
    type = words(**OR_NULL)
    unit_class = words(data_key="class")
    hex = a_hex()
    turn = number("0 if this is where an open set-up starts it.")


class DeploymentAreaSchema(Schema):
    start = Nested(HexSchema, "A rectangle's lowest column and row.", data_key="from")
    to = Nested(HexSchema, "Its highest.")
    hexes = many(HexSchema, "Hexes besides the rectangle's.")


class GameSideSchema(Schema):
    id = words()
    name = words(**OR_NULL)
    ready = Bool("Whether it has finished deploying.", required=True)
    out = words("`conceded` or `eliminated`; null while it plays.", **OR_NULL)
    computer = words("`recruit` or `veteran`, if the computer plays it.", **OR_NULL)
    deployment = Nested(DeploymentAreaSchema, "Shown to that side and the referee.")
    left_out = many(
        answer_schema(LeftOut),
        "Its units that the planet bars, if any. Shown to that side and the referee.",
        required=False,
    )
    sees = many(Text(), "For the referee: the enemies in this side's view.", required=False)
    meta = Meta()


class ObjectiveSchema(Schema):
    hex = a_hex()
    name = words(**OR_NULL)
    points = number()
    held_by = Text(description="Shown to the referee, and to all at the end.", allow_none=True)


class PendingMoveSchema(Schema):
    """A move that waits for one side to `react` or `pass`."""

    unit = words("The mover.")
    hex = a_hex()
    waiting_for = words("The side that is asked.")
    expires_at = words("When its units act as on `auto`.", **OR_NULL)
    path = many(HexSchema, "For the mover's side: the hexes still to enter.", required=False)
    offered = many(Text(), "For the side that is asked: its units that may fire.", required=False)


class ScoreSchema(answer_schema(Score)):  # type: ignore[misc]
    points = Int(description="Of those objectives.")


class GameResultSchema(Schema):
    winners = many(Text(), "Empty for a draw.")
    reason = words("`last_side_standing`, `concession`, `turn_limit` or `referee`.")
    decided_by = words("`objectives` or `units`, if it was won on points.", **OR_NULL)
    scores = many(ScoreSchema)
    note = words("The referee's.", **OR_NULL)


class HexConditionsSchema(Schema):
    """What some weather does, on top of the game's chart."""

    weather = many(Text(), "Such as `mist`, `rain`, `blizzard` or `tremors`. Empty if it is clear.")
    least_detect = number("No hex has a `detect` below this.")
    cover = number("Added to every hex's `defense`.")
    cost = number("Added to the cost of every step.")
    move = number("Added to every unit's `move`, which the view gives with it.")


class GameHazardsSchema(Schema):
    now = Nested(HexConditionsSchema, required=True)
    forecast = Nested(HexConditionsSchema, "Next turn's, if nothing new comes.", required=True)
    geysers = many(HexSchema)
    blasts = many(HexSchema, "Where geysers erupted and meteors landed as this turn started.")


class GameSchema(FightViewSchema):
    status = words("`deploying`, `playing` or `finished`.")
    name = words(**OR_NULL)
    description = words("The briefing.", **OR_NULL)
    victory = words("How this game is won.")
    holding = words("`move` or `occupy`.")
    mode = words("`strict` or `free`.")
    hexside = words()
    spectators = words("`public` or `all`.")
    allow_undo = Bool(required=True)
    reaction_timeout_s = number(**OR_NULL)
    turn = number("From 1; 0 while deploying.")
    turn_limit = number(**OR_NULL)
    active_side = words("Null while deploying, in a free game, and at the end.", **OR_NULL)
    sides = many(GameSideSchema, "In turn order.")
    units = many(GameUnitSchema, "Yours, the enemies in sight, and those that you saw fall.")
    last_seen = many(SightingSchema)
    open_setup = Bool("Whether every side knows the others' units from the start.", required=True)
    stated_units = many(StatedUnitSchema, "In an open set-up, those of every side but yours.")
    objectives = many(ObjectiveSchema)
    claimed = List(
        Nested(HexSchema),
        description="The objectives that your side holds, as far as it knows. Null for a referee"
        " or spectator, and in a game that release 0.1 began.",
        **OR_NULL,
    )
    hazards = Nested(GameHazardsSchema, "Null unless the planet acts.", **OR_NULL)
    pending = Nested(PendingMoveSchema, **OR_NULL)
    result = Nested(GameResultSchema, **OR_NULL)
    commands = many(
        Text(),
        "The commands that you may give now. A unit's options say whether it has a hex to move"
        " to or a target to fire on.",
    )
    undoes = words("What your `undo` would take back, in words. Null if you have none.", **OR_NULL)
    text = chat_text()


class ReachableHexSchema(Schema):
    hex = a_hex()
    cost = number("Of the cheapest path; 0 in a free game.")
    via = a_hex("The hex before it on that path. Follow these back to draw the path.")


class SharedShotSchema(Schema):
    targets = number("How many targets in the hex share the shot, this one included.")
    differential = number()
    odds = Dict(Nested(ChanceSchema), required=True)


class TargetOptionSchema(Schema):
    id = words()
    hex = a_hex()
    distance = number("In hexes.")
    total = number("The terrain total of the line.")
    differential = number(DIFFERENTIAL)
    terms = many(TermSchema, "They sum to `differential`.")
    column = number()
    ratio = ratio_label()
    hits_on = many(Int())
    odds = Dict(Nested(ChanceSchema), description="`hit`, and each effect.", required=True)
    shared = many(SharedShotSchema, "Its odds as one of several `targets`, where that is allowed.")
    text = chat_text()


class BarSchema(Schema):
    code = words("The `code` that the command would be refused with.")
    detail = words()


class UnitOptionsSchema(Schema):
    version = number("Of the view that these are made from. Send it as `expected_version`.")
    unit = words()
    commands = many(Text(), "The commands that this unit can carry out now.")
    barred = Dict(Nested(BarSchema), description="Why not, by command.", required=True)
    deployment = many(HexSchema, "For `deploy`.")
    reachable = many(ReachableHexSchema, "For `move`. An unseen enemy may stop a move short.")
    targets = many(TargetOptionSchema, "For `fire`; or the mover, for `react`.")
    threats = many(
        TargetOptionSchema,
        "With `from`: each known enemy that could fire on the unit there, with that shot's odds.",
        required=False,
    )
    reactions = many(Text(), "For `set_reaction`.")
    text = chat_text()
