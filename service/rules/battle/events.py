"""A battle's events, as the log stores them, and what each does to the state.

Docstrings and `About`s go into the OpenAPI document. Stored events are read back with these
classes, so a field that is added later needs a default.
"""

from copy import copy
from typing import Annotated, Literal

from msgspec import Struct
from msgspec.structs import replace

from service.rules.battle import state
from service.rules.battle.state import Battle, Geyser, Play, Point, Predator, Unit
from service.rules.declarations import About, Typed, type_of
from service.rules.planet.hazards import HazardAttack
from service.rules.planet.rolling import Modifier
from service.rules.planet.strikes import HazardRoll

UNSHOWN = frozenset({"battle", "entry", "by", "text"})
"""The facts that only `evolve` reads. A battle has no fog, so everyone is shown all the others."""
TAKEN_BACK = {
    "turn_started": "the start of turn {subject}",
    "player_turn_started": "the start of {side}'s turn",
    "predator_placed": "the placing of {subject}",
    "predator_removed": "the removal of {subject}",
    "unit_removed": "the removal of {unit}",
    "unit_added": "the arrival of {unit}",
    "unit_edited": "the change to {unit}",
    "unit_marked": "the change to the mark on {unit}",
    "predator_marked": "the change to the mark on {subject}",
    "geyser_placed": "the placing of geyser {subject}",
    "night_sight": "the night sight of {unit}",
}
_SUBJECTS = ("unit", "predator", "side", "turn")  # an undo names the first that its event has


class Drift(Struct, frozen=True):
    inches: int
    direction: Annotated[int, About("An o'clock: 12 is the top edge, 3 the right.")]
    stopped: Annotated[bool, About("The table's edge cut it short.")]


class _Event(Typed, frozen=True, kw_only=True):
    dice: Annotated[list[int], About("Every die behind it, in the order rolled.")]

    def change(self, play: Play) -> None:
        """What it does to a copy of the battle's `play`."""


class _Undoable(_Event, frozen=True, kw_only=True):
    by: str = ""  # who gave the command that it opens; `Draft.tell` sets it


class _OfHazard(_Event, frozen=True):
    trait: Annotated[str, About("The trait that brought it about.")]


class Striking(_OfHazard, frozen=True, kw_only=True):
    text: str = ""  # its words, which the briefing repeats all turn; `Draft.tell` sets it


class BattleStarted(_Event, frozen=True):
    """Its dice are those for the number of geysers."""

    battle: Battle


class TurnStarted(_Undoable, frozen=True):
    turn: int
    rolls: Annotated[list[HazardRoll], About("The quiet ones too.")]

    def change(self, play: Play) -> None:
        play.turn, play.tremors = self.turn, False
        play.storms = play.storms_due = play.strikes = play.impacts = ()
        play.player_turns = play.stalled = play.malfunctions = play.moved = ()
        play.predators = tuple(predator for predator in play.predators if predator.placed)


class SeismicEvent(Striking, frozen=True):
    result: Annotated[Literal["tremors", "eruption"], About("`tremors` or `eruption`.")]
    geysers: Annotated[list[Geyser], About("Those that erupt.")]
    attack: Annotated[HazardAttack | None, About("What each does.")]

    def change(self, play: Play) -> None:
        if self.result == "tremors":
            play.tremors = True
        else:
            play.strikes += (self.text,)


class MeteorShower(Striking, frozen=True):
    impacts: list[Point]
    attack: Annotated[HazardAttack, About("What each does.")]

    def change(self, play: Play) -> None:
        play.showers += (self.trait,)
        play.strikes += (self.text,)
        play.impacts += tuple((impact.x, impact.y) for impact in self.impacts)


class RainStarted(_OfHazard, frozen=True):
    """It lasts until `rain_stopped`."""

    def change(self, play: Play) -> None:
        play.raining += (self.trait,)


class RainStopped(_OfHazard, frozen=True):
    """This turn is dry already."""

    def change(self, play: Play) -> None:
        play.raining = _marked(play.raining, self.trait, on=False)


class StormWarning(_OfHazard, frozen=True):
    """It comes next turn."""

    name: Annotated[str, About(example="sandstorm")]

    def change(self, play: Play) -> None:
        play.storms_due += (self.trait,)


class StormArrived(_OfHazard, frozen=True, tag="storm"):
    """It lasts for this turn."""

    name: Annotated[str, About(example="sandstorm")]

    def change(self, play: Play) -> None:
        play.storms += (self.trait,)


class VehicleStalled(_OfHazard, frozen=True):
    unit: str

    def change(self, play: Play) -> None:
        play.stalled = _marked(play.stalled, self.unit)


class Malfunction(_OfHazard, frozen=True):
    unit: str
    modifiers: list[Modifier]
    score: Annotated[int, About("The damage roll and its modifiers.")]
    result: Annotated[str, About(example="weapon-destroyed")]
    immobilized: bool
    wrecked: Annotated[bool, About("If so, it rolls no more.")]

    def change(self, play: Play) -> None:
        play.malfunctions += ((self.unit, self.result),)
        if self.immobilized:
            play.immobilized = _marked(play.immobilized, self.unit)
        if self.wrecked:
            play.wrecked = _marked(play.wrecked, self.unit)


class PredatorAppeared(_OfHazard, frozen=True):
    predator: str
    side: Annotated[str, About("Who may place it, during this turn.")]
    placement: Annotated[str, About("`edge`, `terrain` or `scatter`.")]
    pieces: Annotated[list[int], About("For `terrain`: the pieces that will do.")]
    scatter_dice: str | None
    assault_range: Annotated[int, About("In inches.")]
    profile: dict[str, int]

    def change(self, play: Play) -> None:
        play.predators += (Predator(self.predator, self.trait, self.side),)
        play.predators_seen += 1


class _Positioned(_Event, frozen=True):
    predator: str
    x: Annotated[float | None, About("Null if the players gave no position.")]
    y: float | None

    def change(self, play: Play) -> None:
        if self.x is not None and self.y is None:
            raise ValueError("a position has both `x` and `y`")
        at = None if self.x is None or self.y is None else (self.x, self.y)
        play.predators = tuple(
            replace(each, placed=True, at=at) if each.id == self.predator else each
            for each in play.predators
        )


class PredatorPlaced(_Positioned, frozen=True):
    scatter: Drift | None
    by: str = ""  # as for any `_Undoable`


class PredatorMoved(_Positioned, frozen=True):
    move: Drift


class PredatorRemoved(_Undoable, frozen=True):
    predator: str

    def change(self, play: Play) -> None:
        play.predators = tuple(each for each in play.predators if each.id != self.predator)
        play.engaged = _marked(play.engaged, self.predator, on=False)


class PlayerTurnStarted(_Undoable, frozen=True):
    turn: int
    side: str

    def change(self, play: Play) -> None:
        play.player_turns += (self.side,)


class UnitRemoved(_Undoable, frozen=True):
    unit: str

    def change(self, play: Play) -> None:
        play.removed += (self.unit,)


class _Enrolled(_Undoable, frozen=True):
    unit: str
    side: str
    reason: Annotated[str | None, About("Why it may not take part.")]
    entry: Unit


class UnitAdded(_Enrolled, frozen=True):
    """The view has the rest of it."""


class UnitEdited(_Enrolled, frozen=True):
    """The view has the rest of it."""


class UnitMarked(_Undoable, frozen=True):
    unit: str
    moved: bool

    def change(self, play: Play) -> None:
        play.moved = _marked(play.moved, self.unit, on=self.moved)


class PredatorMarked(_Undoable, frozen=True):
    predator: str
    engaged: bool

    def change(self, play: Play) -> None:
        play.engaged = _marked(play.engaged, self.predator, on=self.engaged)


class GeyserPlaced(_Undoable, frozen=True):
    geyser: Geyser


class NightSightRolled(_Undoable, frozen=True, tag="night_sight"):
    unit: str
    distance: float
    sight: Annotated[int | None, About("In inches. Null in clear weather.")]
    result: Annotated[str, About("`seen`, `cover_save` or `not_seen`.")]
    cover_save: int | None

    def change(self, play: Play) -> None:
        play.sight_rolls += bool(self.dice)


class Undone(_Event, frozen=True):
    undone: Annotated[str, About("The type of the event that was taken back.")]


class BattleEnded(_Event, frozen=True):
    winners: tuple[str, ...]
    reason: str


_Weather = RainStarted | RainStopped | StormWarning | StormArrived
_OfVehicle = VehicleStalled | Malfunction
HazardEvent = SeismicEvent | MeteorShower | _Weather | _OfVehicle | PredatorAppeared
_OfUnit = UnitRemoved | UnitAdded | UnitEdited | UnitMarked
_OfPredator = PredatorPlaced | PredatorRemoved | PredatorMarked
CommandEvent = (
    TurnStarted | PlayerTurnStarted | _OfPredator | _OfUnit | GeyserPlaced | NightSightRolled
)
"""The first event of a command that can be undone."""
BattleEvent = BattleStarted | CommandEvent | HazardEvent | PredatorMoved | Undone | BattleEnded


def evolve(battle: Battle, event: BattleEvent) -> Battle:
    steps = battle.steps
    if isinstance(event, CommandEvent):
        steps = (*steps, _undo_point(battle, event))[-state.MOST_UNDO :]
    match event:
        case Undone():
            return battle.undone()
        case BattleEnded():
            return replace(battle, result=state.Result(event.winners, event.reason), steps=())
        case UnitAdded():
            battle = replace(battle, units=(*battle.units, event.entry))
        case UnitEdited(entry=changed) | GeyserPlaced(geyser=changed):
            battle = battle.with_one(changed)
    if event.dice:
        steps = (*steps[:-1], replace(steps[-1], rolled=True))
    event.change(play := copy(battle.play))
    return replace(battle, play=play, steps=steps)


def _undo_point(battle: Battle, event: CommandEvent) -> state.UndoPoint:
    """Of the units and geysers it saves only the one that changes, to stay small."""
    unit = battle.unit(event.entry.id) if isinstance(event, UnitEdited) else None
    geyser = battle.geyser(event.geyser.id) if isinstance(event, GeyserPlaced) else None
    named = (getattr(event, name) for name in _SUBJECTS if hasattr(event, name))
    kind, subject = type_of(type(event)), geyser.id if geyser else str(next(named))
    return state.UndoPoint(kind, subject, event.by, battle.play, unit=unit, geyser=geyser)


def _marked(names: tuple[str, ...], name: str, *, on: bool = True) -> tuple[str, ...]:
    if on:
        return names if name in names else (*names, name)
    return tuple(other for other in names if other != name)
