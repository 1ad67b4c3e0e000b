"""The commands of a hex game. Their schemas, the view's `commands` and the options follow these."""

from typing import Annotated, Literal

from msgspec import Struct

from service import limits
from service.errors import Invalid
from service.rules.combat.shot import MOST_FIRERS
from service.rules.combat.units import TypeName, UnitValues
from service.rules.declarations import About, Filled, Id, Label, Meta, Name, Typed
from service.rules.game.pieces import LONGEST_WAIT_S, Level, Reaction
from service.rules.hexes import Hex

MOST_TARGETS = 10

_UnitId = Annotated[Id, About(example="r1")]
_Reaction = Annotated[
    Reaction,
    About(
        "When an enemy moves: `auto` fires at `min_percent` or better, `hold` never fires, and"
        " `ask` pauses the move for your answer. A unit starts on `auto`."
    ),
]
_Side = Annotated[Id | None, About("For the referee: the side to act for.")]
_Die = Annotated[int, About(least=1, most=100)]
_Percent = Annotated[int, About("The lowest chance to hit at which `auto` fires.", 0, 100, 25)]


def _require_one(command: Typed, first: str, second: str) -> None:
    has_first, has_second = (getattr(command, name) is not None for name in (first, second))
    if has_first == has_second:
        both = ", not both" if has_first else ""
        raise Invalid(f"Give `{first}` or `{second}`{both}.", pointer=f"/{first}")


class _ForAUnit(Typed, frozen=True):
    unit: _UnitId


class _ForASide(Typed, frozen=True):
    side: _Side = None


class Deploy(_ForAUnit, frozen=True):
    """Put a unit in its side's area, or somewhere else in it, before saying `ready`."""

    hex: Hex


class Move(_ForAUnit, frozen=True):
    """Move a unit along `path`, or by the cheapest path `to` a hex."""

    to: Hex | None = None
    path: Annotated[
        tuple[Hex, ...] | None, About("Each hex to enter, in order.", 1, limits.VALUE + 1)
    ] = None

    def __post_init__(self) -> None:
        _require_one(self, "to", "path")


class Modifier(Struct, frozen=True, kw_only=True):
    reason: Annotated[Filled[Label], About(example="veteran crew")] = "modifier"
    value: Annotated[int, About(least=-limits.VALUE, most=limits.VALUE)]


class Fire(Typed, frozen=True):
    """Spend the unit's shot on a `target`, or with missiles on several `targets` in one hex."""

    unit: _UnitId | None = None
    target: Annotated[Id | None, About(example="b1")] = None
    targets: Annotated[tuple[Id, ...] | None, About(least=1, most=MOST_TARGETS)] = None
    modifiers: Annotated[
        tuple[Modifier, ...],
        About("Added to the differential. For a free game or the referee.", most=20),
    ] = ()
    dice: Annotated[
        tuple[_Die, ...],
        About("Rolled at a real table, in order. For a free game or the referee.", most=200),
    ] = ()
    units: Annotated[
        tuple[Id, ...] | None,
        About(
            "For combined fire. The first gives the line, the EW and the bonuses.", 1, MOST_FIRERS
        ),
    ] = None
    spotter: Annotated[
        Id | None, About("For an indirect shot: a friend that detects the target. Default: any.")
    ] = None

    def __post_init__(self) -> None:
        _require_one(self, "unit", "units")
        _require_one(self, "target", "targets")


class React(_ForAUnit, frozen=True):
    """Fire on the paused mover, with one of the units in `pending.offered`."""


class SetReaction(_ForAUnit, frozen=True):
    """Change a unit's standing order, at any time. The enemy is never shown it."""

    reaction: _Reaction | None = None
    min_percent: _Percent | None = None

    def __post_init__(self) -> None:
        if self.reaction is None and self.min_percent is None:
            raise Invalid("Give `reaction`, `min_percent` or both.", pointer="/reaction")


class Sell(_ForAUnit, frozen=True):
    """Give a bought unit back for its whole price, before saying `ready`."""


class Buy(Typed, frozen=True):
    """Buy a unit from your `budget`, in secret, before saying `ready`. The event gives its id."""

    unit_type: TypeName
    hex: Annotated[Hex | None, About("Deploys it there too.")] = None
    name: Label | None = None
    side: _Side = None


class Ready(_ForASide, frozen=True):
    """Finish deploying. Play starts when every side has."""


class Pass(_ForASide, frozen=True):
    """Let the paused move go on to its next hex."""


class EndTurn(_ForASide, frozen=True):
    """End your side's turn. In a free game, end the turn for everyone."""


class Concede(_ForASide, frozen=True):
    """Leave the game, at any time."""


class Undo(Typed, frozen=True):
    """A side takes back its last move, if allowed; the referee, the last command of any kind."""


class _UnitDetails(UnitValues, frozen=True, kw_only=True):
    reaction: _Reaction | None = None
    min_percent: _Percent | None = None
    name: Label | None = None
    meta: Meta | None = None


class NewUnit(_UnitDetails, frozen=True, kw_only=True):
    """A type, or at least `ew`, `attack` and `defense`. With no `move` it stays where it is."""

    id: Annotated[_UnitId, About("Enemies that detect the unit see it.")]
    side: Annotated[Id, About(example="red")]
    type: TypeName | None = None
    arrives: Annotated[
        int | None, About("The turn in which it appears at its `hex`.", 1, limits.TURNS)
    ] = None
    hex: Annotated[
        Hex | None, About("Leave it out to have the unit's side deploy it in secret.")
    ] = None


class AddUnit(Typed, frozen=True):
    """For the referee: bring in a unit."""

    unit: NewUnit


class EditUnit(_UnitDetails, frozen=True, kw_only=True, tag="edit_unit"):
    """For the referee: change the given fields of a unit, and keep the rest."""

    unit: _UnitId
    hex: Hex | None = None
    status: Literal["active", "disrupted", "destroyed"] | None = None
    unit_type: Annotated[
        Name | None,
        About("Takes all of this type's values; those given beside it win.", example="zeta5"),
    ] = None
    loaded: bool | None = None
    moved: bool | None = None


class RemoveUnit(_ForAUnit, frozen=True):
    """For the referee: take a unit out of the game, leaving no wreck."""


class EditSide(Typed, frozen=True):
    """For the referee: rename a side, replace its `meta`, or hand it to the computer and back."""

    side: Id
    name: Label | None = None
    meta: Meta | None = None
    computer: Annotated[
        Literal[Level, "off"] | None, About("Hands the side to the computer. `off` takes it back.")
    ] = None


class SetObjective(Typed, frozen=True):
    """For the referee: say who holds an objective."""

    hex: Hex
    side: Annotated[Id | None, About("Leave it out for nobody.")] = None


class Extend(Typed, frozen=True):
    """For the referee: put the present deadline off."""

    seconds: Annotated[int, About(least=1, most=LONGEST_WAIT_S, example=3600)]


class StartClock(Typed, frozen=True):
    """For the referee: start a clock that was set up as `held`."""


class EndGame(Typed, frozen=True):
    """For the referee: end the game for good."""

    winners: Annotated[
        tuple[Id, ...] | None,
        About("Empty for a draw. Default: score it as at the turn limit.", most=limits.SIDES),
    ] = None
    note: Annotated[str | None, About("Shown to everyone with the result.", most=500)] = None
    called_off: Annotated[bool, About("End it with no result. It counts in no standings.")] = False

    def __post_init__(self) -> None:
        if self.called_off and self.winners:
            raise Invalid("A game that is called off has no `winners`.", pointer="/winners")


UnitCommand = Deploy | Move | Fire | React | SetReaction | Sell
SideCommand = Buy | Ready | Pass | EndTurn | Concede
Correction = AddUnit | EditUnit | RemoveUnit | EditSide | SetObjective | EndGame
Ruling = Correction | Extend | StartClock
Command = UnitCommand | SideCommand | Undo | Ruling
