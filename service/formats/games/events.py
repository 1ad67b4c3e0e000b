"""The events of a hex game, as callers are shown them. These only document answers."""

from service.formats.declared import answer_schema
from service.formats.fields import Bool, Int, Nested, Text
from service.formats.games.views import (
    OR_NULL,
    GameHazardsSchema,
    GameResultSchema,
    GameUnitSchema,
    PendingMoveSchema,
    SightingSchema,
    a_hex,
    many,
    number,
    words,
)
from service.formats.logs import EventSchema
from service.formats.reports import HexSchema, ShotSchema
from service.formats.schema import Schema, Tagged
from service.rules.declarations import snake_case
from service.rules.planet.strikes import HazardRoll


class _GameEvent(EventSchema):
    """Each subclass is named after its `type`."""


class GameCreated(_GameEvent):
    """The first event, for everyone."""

    sides = many(Text(), "In turn order.")


class Deployed(_GameEvent):
    """One of your units is placed."""

    unit = words()
    hex = a_hex()


class SideReady(_GameEvent):
    """A side has finished deploying."""

    side = words()


class TurnStarted(_GameEvent):
    """The active side's units reload and may move. The last side's may have recovered."""

    turn = number()
    active_side = words("Null in a free game.", **OR_NULL)


class _EndOfAMove(Schema):
    took_objective = Bool("For your own unit: whether its move has now ended on an objective.")


class Moved(_GameEvent, _EndOfAMove):
    """A stretch of a move, as far as you saw it. A shot or a pause ends a stretch."""

    unit = words()
    side = words()
    start = a_hex(data_key="from")
    to = a_hex()
    path = many(HexSchema, "The hexes entered.")
    cost = Int(description="Of this stretch, in a strict game. Enemies are not told.")


class MoveStopped(_GameEvent):
    """Your unit ends its move short."""

    unit = words()
    hex = a_hex()
    reason = words("`enemy_hex`, `hex_full` or `disrupted`.")


class MovePaused(_GameEvent):
    """A move waits for one side to `react` or `pass`."""

    pending = Nested(PendingMoveSchema, required=True)


class MoveResumed(_GameEvent, _EndOfAMove):
    """A pause ends without a `react`."""

    unit = words("The mover.")
    side = words("The side that was asked.")
    reason = words("`pass` or `timeout`.")


class Spotted(_GameEvent):
    """Enemies come into your side's view."""

    units = many(GameUnitSchema)


class ContactLost(_GameEvent):
    """Enemies leave your side's view."""

    last_seen = many(SightingSchema)


class _OnATarget(Schema):
    target = words()
    hex = a_hex("The target's.")
    target_status = words("After the shot.")


class Fired(_GameEvent, _OnATarget, _EndOfAMove, ShotSchema):
    """A shot whose firer and target you both see, with its arithmetic and dice."""

    unit = words("The firer.")
    start = a_hex(data_key="from")
    reaction = Bool("Whether it was fired at a moving unit.", required=True)
    dice_given = Bool("Whether the dice were rolled at a real table.")


class FiredOn(_GameEvent, _OnATarget):
    """A shot from a unit that you do not see, or a hazard's attack. You learn only the outcome."""

    hazard = Text(description="`geyser`, `meteor` or `predator`, if it was no unit.")
    hit = Bool(required=True)
    effect = words("`none` on a miss.")


class ReactionSet(_GameEvent):
    """One of your units has a new standing order."""

    unit = words()
    reaction = words()
    min_percent = number()


class HazardsRolled(_GameEvent):
    """Shown to the referee alone: every roll for the planet as a game turn starts."""

    rolls = many(answer_schema(HazardRoll))


class WeatherChanged(_GameEvent):
    """The weather or its forecast is new. Contacts that are lost or made follow at once."""

    hazards = Nested(GameHazardsSchema, required=True)


class Blast(_GameEvent):
    """Each unit within `radius` of one of these hexes is attacked."""

    hazard = words("`geyser` or `meteor`.")
    hexes = many(HexSchema)
    radius = number()
    strength = number()


class Malfunction(_GameEvent):
    """One of your vehicles stalls or breaks down. Others learn only of one that is wrecked."""

    unit = words()
    result = words("`stalled`, or a result of the planet table's, such as `shaken`.")
    status = words()


class UnitArrived(_GameEvent):
    """One of your reinforcements appears. An enemy's arrives as `spotted`."""

    unit = Nested(GameUnitSchema, required=True)


class UnitDelayed(_GameEvent):
    """One of your reinforcements cannot enter its hex, and tries again next turn."""

    unit = words()
    hex = a_hex()


class ObjectiveTaken(_GameEvent):
    """With `holding: "occupy"`, one of your units starts or arrives on an objective."""

    unit = words()
    hex = a_hex()


class UnitAdded(_GameEvent):
    """The referee gives you a unit. An enemy's new unit arrives as `spotted`."""

    unit = Nested(GameUnitSchema, required=True)


class UnitEdited(_GameEvent):
    """The referee corrects a unit that you see."""

    unit = Nested(GameUnitSchema, "As it is now.", required=True)
    changed = many(Text(), "The fields that differ.")


class UnitRemoved(_GameEvent):
    """The referee takes away a unit that you see."""

    unit = words()


class SideEdited(_GameEvent):
    """A side's name, `computer` or `meta` has changed. Fetch the view again."""

    side = words()


class ObjectiveSet(_GameEvent):
    """Shown to the referee alone."""

    hex = a_hex()
    held_by = words(**OR_NULL)


class Undone(_GameEvent):
    """Something that you saw is taken back. Fetch the view again."""

    side = words("The side that took back its move; null for the referee.", **OR_NULL)
    command = Text(description="What was undone, if you may know.")
    unit = Text(description="The unit whose move a side took back.")


class SideOut(_GameEvent):
    """A side leaves the game. Any units that it has are withdrawn, if others play on."""

    side = words()
    reason = words("`conceded` or `eliminated`.")


class GameEnded(_GameEvent):
    """The last event. Every view now shows every unit, and the seed."""

    result = Nested(GameResultSchema, required=True)


_BY_TYPE = {snake_case(event.__name__): event for event in _GameEvent.__subclasses__()}
EVENT = Tagged("GameEvent", _BY_TYPE, fallback=EventSchema)
