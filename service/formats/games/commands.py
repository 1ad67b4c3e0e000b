"""The commands of a hex game."""

from typing import Any

from marshmallow import ValidationError, validates_schema

from service import limits
from service.formats.fields import Bool, Choice, HexField, Id, List, Meta, Name, Nested, Text
from service.formats.games.setup import NewUnitSchema, OrdersSchema
from service.formats.logs import CommandSchema
from service.formats.schema import Tagged
from service.formats.units import UnitValuesSchema
from service.json_values import Json
from service.rules.game.shots import MOST_TARGETS


def _require_one(command: Json, first: str, second: str) -> None:
    if (first in command) == (second in command):
        both = ", not both" if first in command else ""
        raise ValidationError(f"Give `{first}` or `{second}`{both}.", first)


class _ForAUnit(CommandSchema):
    unit = Id(example="r1", required=True)


class _ForASide(CommandSchema):
    side = Id("For the referee: the side to act for.")


class Deploy(_ForAUnit):
    """Put a unit in its side's area, or somewhere else in it, before saying `ready`."""

    hex = HexField(required=True)


class Ready(_ForASide):
    """Finish deploying. Play starts when every side has."""


class Move(_ForAUnit):
    """Move a unit along `path`, or by the cheapest path `to` a hex."""

    to = HexField()
    path = List(HexField(), limits.VALUE + 1, "Each hex to enter, in order.", fewest=1)

    @validates_schema
    def has_a_way(self, command: Json, **_: Any) -> None:
        _require_one(command, "to", "path")


class Fire(_ForAUnit):
    """Spend the unit's shot on a `target`, or with missiles on several `targets` in one hex."""

    target = Id(example="b1")
    targets = List(Id(), MOST_TARGETS, fewest=1)

    @validates_schema
    def has_a_target(self, command: Json, **_: Any) -> None:
        _require_one(command, "target", "targets")


class SetReaction(_ForAUnit, OrdersSchema):
    """Change a unit's standing order, at any time. The enemy is never shown it."""

    @validates_schema
    def has_an_order(self, command: Json, **_: Any) -> None:
        if "reaction" not in command and "min_percent" not in command:
            raise ValidationError("Give `reaction`, `min_percent` or both.", "reaction")


class React(_ForAUnit):
    """Fire on the paused mover, with one of the units in `pending.offered`."""


class Pass(_ForASide):
    """Let the paused move go on to its next hex."""


class EndTurn(_ForASide):
    """End your side's turn. In a free game, end the turn for everyone."""


class Concede(_ForASide):
    """Leave the game, at any time."""


class Undo(CommandSchema):
    """A side takes back its last move, if allowed; the referee, the last command of any kind."""


class AddUnit(CommandSchema):
    """For the referee: bring in a unit."""

    unit = Nested(NewUnitSchema, required=True)


class EditUnit(_ForAUnit, UnitValuesSchema, OrdersSchema):
    """For the referee: change the given fields of a unit, and keep the rest."""

    hex = HexField()
    name = Text(limits.NAME_LENGTH)
    status = Choice(("active", "disrupted", "destroyed"))
    unit_type = Name("Takes all of this type's values; those given beside it win.", "zeta5")
    loaded = Bool()
    moved = Bool()
    meta = Meta()


class RemoveUnit(_ForAUnit):
    """For the referee: take a unit out of the game, leaving no wreck."""


class EditSide(CommandSchema):
    """For the referee: rename a side or replace its `meta`, as when another player takes over."""

    side = Id(required=True)
    name = Text(limits.NAME_LENGTH)
    meta = Meta()


class SetObjective(CommandSchema):
    """For the referee: say who holds an objective."""

    hex = HexField(required=True)
    side = Id("Leave it out for nobody.")


class EndGame(CommandSchema):
    """For the referee: end the game for good."""

    winners = List(Id(), limits.SIDES, "Empty for a draw. Default: score it as at the turn limit.")
    note = Text(500, "Shown to everyone with the result.")


COMMAND = Tagged(
    "GameCommand",
    {
        "deploy": Deploy,
        "ready": Ready,
        "move": Move,
        "fire": Fire,
        "set_reaction": SetReaction,
        "react": React,
        "pass": Pass,
        "end_turn": EndTurn,
        "concede": Concede,
        "undo": Undo,
        "add_unit": AddUnit,
        "edit_unit": EditUnit,
        "remove_unit": RemoveUnit,
        "edit_side": EditSide,
        "set_objective": SetObjective,
        "end_game": EndGame,
    },
)
