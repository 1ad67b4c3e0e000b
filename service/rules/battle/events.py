"""A battle's events, as the log stores them. `changes.py` applies them.

Docstrings and `About`s go into the OpenAPI document. Stored events are read back with these
classes, so a field that is added later needs a default.
"""

from typing import Annotated, Literal

from msgspec import Struct

from service.json_values import as_json
from service.rules.battle.state import Battle, Geyser, Point, Unit
from service.rules.chat import clipped
from service.rules.declarations import About, Typed
from service.rules.log import EVERYONE, Actor, Event
from service.rules.planet.hazards import HazardAttack
from service.rules.planet.rolling import Modifier
from service.rules.planet.strikes import HazardRoll

UNSHOWN = frozenset({"battle", "entry", "by", "text"})
"""The facts that only `evolve` reads. A battle has no fog, so everyone is shown all the others."""

_MaybeX = Annotated[float | None, About("Null if the players gave no position.")]


class Drift(Struct, frozen=True):
    inches: int
    direction: Annotated[int, About("An o'clock: 12 is the top edge, 3 the right.")]
    stopped: Annotated[bool, About("The table's edge cut it short.")]


class _Event(Typed, frozen=True, kw_only=True):
    dice: Annotated[list[int], About("Every die behind it, in the order rolled.")]


class Undoable(_Event, frozen=True, kw_only=True):
    by: str = ""  # who gave the command that it opens; `recorded` sets it


class OfHazard(_Event, frozen=True):
    trait: Annotated[str, About("The trait that brought it about.")]


class _Strike(OfHazard, frozen=True, kw_only=True):
    text: str = ""  # its words, which the briefing repeats all turn; `recorded` sets it


class BattleStarted(_Event, frozen=True):
    """Its dice are those for the number of geysers."""

    battle: Battle


class TurnStarted(Undoable, frozen=True):
    turn: int
    rolls: Annotated[list[HazardRoll], About("The quiet ones too.")]


class SeismicEvent(_Strike, frozen=True):
    result: Annotated[Literal["tremors", "eruption"], About("`tremors` or `eruption`.")]
    geysers: Annotated[list[Geyser], About("Those that erupt.")]
    attack: Annotated[HazardAttack | None, About("What each does.")]


class MeteorShower(_Strike, frozen=True):
    impacts: list[Point]
    attack: Annotated[HazardAttack, About("What each does.")]


class RainStarted(OfHazard, frozen=True):
    """It lasts until `rain_stopped`."""


class RainStopped(OfHazard, frozen=True):
    """This turn is dry already."""


class StormWarning(OfHazard, frozen=True):
    """It comes next turn."""

    name: Annotated[str, About(example="sandstorm")]


class StormArrived(OfHazard, frozen=True, tag="storm"):
    """It lasts for this turn."""

    name: Annotated[str, About(example="sandstorm")]


class VehicleStalled(OfHazard, frozen=True):
    unit: str


class Malfunction(OfHazard, frozen=True):
    unit: str
    modifiers: list[Modifier]
    score: Annotated[int, About("The damage roll and its modifiers.")]
    result: Annotated[str, About(example="weapon-destroyed")]
    immobilized: bool
    wrecked: Annotated[bool, About("If so, it rolls no more.")]


class PredatorAppeared(OfHazard, frozen=True):
    predator: str
    side: Annotated[str, About("Who may place it, during this turn.")]
    placement: Annotated[str, About("`edge`, `terrain` or `scatter`.")]
    pieces: Annotated[list[int], About("For `terrain`: the pieces that will do.")]
    scatter_dice: str | None
    assault_range: Annotated[int, About("In inches.")]
    profile: dict[str, int]


class PredatorPlaced(Undoable, frozen=True):
    predator: str
    x: _MaybeX
    y: float | None
    scatter: Drift | None


class PredatorMoved(_Event, frozen=True):
    predator: str
    x: _MaybeX
    y: float | None
    move: Drift


class PredatorRemoved(Undoable, frozen=True):
    predator: str


class PlayerTurnStarted(Undoable, frozen=True):
    turn: int
    side: str


class UnitRemoved(Undoable, frozen=True):
    unit: str


class _Enrolled(Undoable, frozen=True):
    unit: str
    side: str
    reason: Annotated[str | None, About("Why it may not take part.")]
    entry: Unit


class UnitAdded(_Enrolled, frozen=True):
    """The view has the rest of it."""


class UnitEdited(_Enrolled, frozen=True):
    """The view has the rest of it."""


class UnitMarked(Undoable, frozen=True):
    unit: str
    moved: bool


class PredatorMarked(Undoable, frozen=True):
    predator: str
    engaged: bool


class GeyserPlaced(Undoable, frozen=True):
    geyser: Geyser


class NightSightRolled(Undoable, frozen=True, tag="night_sight"):
    unit: str
    distance: float
    sight: Annotated[int | None, About("In inches. Null in clear weather.")]
    result: Annotated[str, About("`seen`, `cover_save` or `not_seen`.")]
    cover_save: int | None


class Undone(_Event, frozen=True):
    undone: Annotated[str, About("The type of the event that was taken back.")]


class BattleEnded(_Event, frozen=True):
    winners: tuple[str, ...]
    reason: str


HazardEvent = (
    SeismicEvent
    | MeteorShower
    | RainStarted
    | RainStopped
    | StormWarning
    | StormArrived
    | VehicleStalled
    | Malfunction
    | PredatorAppeared
)
UnitEvent = UnitRemoved | UnitAdded | UnitEdited | UnitMarked
PredatorEvent = PredatorPlaced | PredatorRemoved | PredatorMarked
CommandEvent = (
    TurnStarted | PlayerTurnStarted | PredatorEvent | UnitEvent | GeyserPlaced | NightSightRolled
)
"""The first event of a command that can be undone."""
BattleEvent = BattleStarted | CommandEvent | HazardEvent | PredatorMoved | Undone | BattleEnded


def recorded(happened: BattleEvent, words: str, actor: Actor) -> Event:
    """The event as the log stores it."""
    facts, text = as_json(happened), clipped(words)
    type = facts.pop("type")
    shown = {name: value for name, value in facts.items() if name not in UNSHOWN}
    if isinstance(happened, _Strike):
        facts["text"] = text
    if isinstance(happened, Undoable):
        facts["by"] = str(actor)
    return Event(type, facts, {EVERYONE: {"type": type, "text": text, **shown}})
