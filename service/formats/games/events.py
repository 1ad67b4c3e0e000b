"""The events of a hex game, as callers are shown them. These only document answers."""

from service.formats.fields import Bool, Int, Nested, Text
from service.formats.games.views import (
    OR_NULL,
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


class GameCreated(EventSchema):
    """The first event, for everyone."""

    sides = many(Text(), "In turn order.")


class Deployed(EventSchema):
    """One of your units is placed."""

    unit = words()
    hex = a_hex()


class SideReady(EventSchema):
    """A side has finished deploying."""

    side = words()


class TurnStarted(EventSchema):
    """The active side's units reload and may move. The last side's may have recovered."""

    turn = number()
    active_side = words("Null in a free game.", **OR_NULL)


class Moved(EventSchema):
    """A stretch of a move, as far as you saw it. A shot or a pause ends a stretch."""

    unit = words()
    side = words()
    start = a_hex(data_key="from")
    to = a_hex()
    path = many(HexSchema, "The hexes entered.")
    cost = Int(description="Of this stretch, in a strict game. Enemies are not told.")


class MoveStopped(EventSchema):
    """Your unit ends its move short."""

    unit = words()
    hex = a_hex()
    reason = words("`enemy_hex`, `hex_full` or `disrupted`.")


class MovePaused(EventSchema):
    """A move waits for one side to `react` or `pass`."""

    pending = Nested(PendingMoveSchema, required=True)


class MoveResumed(EventSchema):
    """A pause ends without a `react`."""

    unit = words("The mover.")
    side = words("The side that was asked.")
    reason = words("`pass` or `timeout`.")


class Spotted(EventSchema):
    """Enemies come into your side's view."""

    units = many(GameUnitSchema)


class ContactLost(EventSchema):
    """Enemies leave your side's view."""

    last_seen = many(SightingSchema)


class _OnATarget(Schema):
    target = words()
    hex = a_hex("The target's.")
    target_status = words("After the shot.")


class Fired(EventSchema, _OnATarget, ShotSchema):
    """A shot whose firer and target you both see, with its arithmetic and dice."""

    unit = words("The firer.")
    start = a_hex(data_key="from")
    reaction = Bool("Whether it was fired at a moving unit.", required=True)


class FiredOn(EventSchema, _OnATarget):
    """A shot from a unit that you do not see. You learn only the outcome."""

    hit = Bool(required=True)
    effect = words("`none` on a miss.")


class ReactionSet(EventSchema):
    """One of your units has a new standing order."""

    unit = words()
    reaction = words()
    min_percent = number()


class UnitAdded(EventSchema):
    """The referee gives you a unit. An enemy's new unit arrives as `spotted`."""

    unit = Nested(GameUnitSchema, required=True)


class UnitEdited(EventSchema):
    """The referee corrects a unit that you see."""

    unit = Nested(GameUnitSchema, "As it is now.", required=True)
    changed = many(Text(), "The fields that differ.")


class UnitRemoved(EventSchema):
    """The referee takes away a unit that you see."""

    unit = words()


class SideEdited(EventSchema):
    """A side's name or `meta` has changed. Fetch the view again."""

    side = words()


class ObjectiveSet(EventSchema):
    """Shown to the referee alone."""

    hex = a_hex()
    held_by = words(**OR_NULL)


class Undone(EventSchema):
    """Something that you saw is taken back. Fetch the view again."""

    side = words("The side that took back its move; null for the referee.", **OR_NULL)
    command = Text(description="What was undone, if you may know.")
    unit = Text(description="The unit whose move a side took back.")


class SideOut(EventSchema):
    """A side leaves the game. Any units that it has are withdrawn, if others play on."""

    side = words()
    reason = words("`conceded` or `eliminated`.")


class GameEnded(EventSchema):
    """The last event. Every view now shows every unit, and the seed."""

    result = Nested(GameResultSchema, required=True)


EVENT = Tagged(
    "GameEvent",
    {
        "game_created": GameCreated,
        "deployed": Deployed,
        "side_ready": SideReady,
        "turn_started": TurnStarted,
        "moved": Moved,
        "move_stopped": MoveStopped,
        "move_paused": MovePaused,
        "move_resumed": MoveResumed,
        "spotted": Spotted,
        "contact_lost": ContactLost,
        "fired": Fired,
        "fired_on": FiredOn,
        "reaction_set": ReactionSet,
        "unit_added": UnitAdded,
        "unit_edited": UnitEdited,
        "unit_removed": UnitRemoved,
        "side_edited": SideEdited,
        "objective_set": ObjectiveSet,
        "undone": Undone,
        "side_out": SideOut,
        "game_ended": GameEnded,
    },
    fallback=EventSchema,
)
