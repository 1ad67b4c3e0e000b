"""A battle's events, and what each does to the state.

Docstrings and `About`s go into the OpenAPI document. Stored events are read back with these
classes, so a field that is added later needs a default.
"""

from dataclasses import replace
from typing import Annotated, Literal, assert_never

import msgspec
from msgspec import Struct

from service.json_values import as_json
from service.rules.battle.state import (
    Battle,
    Geyser,
    Play,
    Point,
    Predator,
    Result,
    UndoPoint,
    Unit,
)
from service.rules.chat import clipped
from service.rules.declarations import About, Typed, type_of
from service.rules.log import EVERYONE, Actor, Event
from service.rules.planet.rolling import Modifier
from service.rules.planet.strikes import HazardRoll

MOST_UNDO = 10
UNSHOWN = frozenset({"battle", "entry", "by", "text"})
"""The facts that only `evolve` reads. A battle has no fog, so everyone is shown all the others."""

_MaybeX = Annotated[float | None, About("Null if the players gave no position.")]


class StrikeAttack(Struct, frozen=True):
    strength: int
    template: str
    ap: int | None
    ignores_cover: bool


class Drift(Struct, frozen=True):
    inches: int
    direction: Annotated[int, About("An o'clock: 12 is the top edge, 3 the right.")]
    stopped: Annotated[bool, About("The table's edge cut it short.")]


class _Event(Typed, frozen=True, kw_only=True):
    dice: Annotated[list[int], About("Every die behind it, in the order rolled.")]


class _Undoable(_Event, frozen=True, kw_only=True):
    by: str = ""  # who gave the command that it opens; `recorded` sets it


class _OfHazard(_Event, frozen=True):
    trait: Annotated[str, About("The trait that brought it about.")]


class _Strike(_OfHazard, frozen=True, kw_only=True):
    text: str = ""  # its words, which the briefing repeats all turn; `recorded` sets it


class BattleStarted(_Event, frozen=True):
    """Its dice are those for the number of geysers."""

    battle: Battle


class TurnStarted(_Undoable, frozen=True):
    turn: int
    rolls: Annotated[list[HazardRoll], About("The quiet ones too.")]


class SeismicEvent(_Strike, frozen=True):
    result: Annotated[Literal["tremors", "eruption"], About("`tremors` or `eruption`.")]
    geysers: Annotated[list[Geyser], About("Those that erupt.")]
    attack: Annotated[StrikeAttack | None, About("What each does.")]


class MeteorShower(_Strike, frozen=True):
    impacts: list[Point]
    attack: Annotated[StrikeAttack, About("What each does.")]


class RainStarted(_OfHazard, frozen=True):
    """It lasts until `rain_stopped`."""


class RainStopped(_OfHazard, frozen=True):
    """This turn is dry already."""


class StormWarning(_OfHazard, frozen=True):
    """It comes next turn."""

    name: Annotated[str, About(example="sandstorm")]


class StormArrived(_OfHazard, frozen=True, tag="storm"):
    """It lasts for this turn."""

    name: Annotated[str, About(example="sandstorm")]


class VehicleStalled(_OfHazard, frozen=True):
    unit: str


class Malfunction(_OfHazard, frozen=True):
    unit: str
    modifiers: list[Modifier]
    score: Annotated[int, About("The damage roll and its modifiers.")]
    result: Annotated[str, About(example="weapon-destroyed")]
    immobilized: bool
    wrecked: Annotated[bool, About("If so, it rolls no more.")]


class PredatorAppeared(_OfHazard, frozen=True):
    predator: str
    side: Annotated[str, About("Who may place it, during this turn.")]
    placement: Annotated[str, About("`edge`, `terrain` or `scatter`.")]
    pieces: Annotated[list[int], About("For `terrain`: the pieces that will do.")]
    scatter_dice: str | None
    assault_range: Annotated[int, About("In inches.")]
    profile: dict[str, int]


class PredatorPlaced(_Undoable, frozen=True):
    predator: str
    x: _MaybeX
    y: float | None
    scatter: Drift | None


class PredatorMoved(_Event, frozen=True):
    predator: str
    x: _MaybeX
    y: float | None
    move: Drift


class PredatorRemoved(_Undoable, frozen=True):
    predator: str


class PlayerTurnStarted(_Undoable, frozen=True):
    turn: int
    side: str


class UnitRemoved(_Undoable, frozen=True):
    unit: str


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


class PredatorMarked(_Undoable, frozen=True):
    predator: str
    engaged: bool


class GeyserPlaced(_Undoable, frozen=True):
    geyser: Geyser


class NightSightRolled(_Undoable, frozen=True, tag="night_sight"):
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
Update = UnitAdded | UnitEdited | UnitMarked | PredatorMarked | GeyserPlaced
CommandEvent = (
    TurnStarted
    | PlayerTurnStarted
    | PredatorPlaced
    | PredatorRemoved
    | UnitRemoved
    | Update
    | NightSightRolled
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
    if isinstance(happened, _Undoable):
        facts["by"] = str(actor)
    return Event(type, facts, {EVERYONE: {"type": type, "text": text, **shown}})


def evolve(battle: Battle | None, event: Event) -> Battle:
    happened: BattleEvent = msgspec.convert(event.facts | {"type": event.type}, BattleEvent)
    if battle is None and isinstance(happened, BattleStarted):
        return happened.battle
    if battle is None or isinstance(happened, BattleStarted):
        raise ValueError("`battle_started` comes first, and only once")
    steps = battle.steps
    match happened:
        case Undone():
            return battle.undone()
        case BattleEnded():
            return replace(battle, result=Result(happened.winners, happened.reason), steps=())
        case PredatorMoved():
            play = _predator_arrived(battle.play, happened)
        case _OfHazard():
            play = _after_hazard(battle.play, happened)
        case _Undoable():
            play, subject = _after_command(battle.play, happened)
            step = UndoPoint(type_of(type(happened)), subject, happened.by, battle.play)
            battle, step = _rearranged(battle, happened, step)
            steps = (*steps, step)[-MOST_UNDO:]
        case _:
            assert_never(happened)
    if happened.dice:
        steps = (*steps[:-1], replace(steps[-1], rolled=True))
    return replace(battle, play=play, steps=steps)


def _rearranged(battle: Battle, event: CommandEvent, step: UndoPoint) -> tuple[Battle, UndoPoint]:
    """Units and geysers are too many to keep for each undo, so it keeps the one that changes."""
    match event:
        case UnitAdded():
            return replace(battle, units=(*battle.units, event.entry)), step
        case UnitEdited():
            return battle.with_unit(event.entry), replace(step, unit=battle.unit(event.entry.id))
        case GeyserPlaced(geyser=geyser):
            return battle.with_geyser(geyser), replace(step, geyser=battle.geyser(geyser.id))
    return battle, step


def _after_command(play: Play, event: CommandEvent) -> tuple[Play, str]:
    """Also gives the command's subject, for an undo to name."""
    match event:
        case TurnStarted():
            return _turn_started(play, event.turn), str(event.turn)
        case PlayerTurnStarted():
            return replace(play, player_turns=(*play.player_turns, event.side)), event.side
        case PredatorPlaced():
            return _predator_arrived(play, event), event.predator
        case PredatorRemoved():
            others = tuple(other for other in play.predators if other.id != event.predator)
            engaged = _marked(play.engaged, event.predator, on=False)
            return replace(play, predators=others, engaged=engaged), event.predator
        case UnitRemoved():
            return replace(play, removed=(*play.removed, event.unit)), event.unit
        case UnitAdded() | UnitEdited():
            return play, event.unit
        case UnitMarked():
            return replace(play, moved=_marked(play.moved, event.unit, on=event.moved)), event.unit
        case PredatorMarked():
            engaged = _marked(play.engaged, event.predator, on=event.engaged)
            return replace(play, engaged=engaged), event.predator
        case GeyserPlaced():
            return play, event.geyser.id
        case NightSightRolled():
            return replace(play, sight_rolls=play.sight_rolls + bool(event.dice)), event.unit
    assert_never(event)


def _after_hazard(play: Play, event: HazardEvent) -> Play:
    match event:
        case SeismicEvent():
            if event.result == "tremors":
                return replace(play, tremors=True)
            return replace(play, strikes=(*play.strikes, event.text))
        case MeteorShower():
            return replace(
                play,
                showers=(*play.showers, event.trait),
                strikes=(*play.strikes, event.text),
                impacts=(*play.impacts, *((impact.x, impact.y) for impact in event.impacts)),
            )
        case RainStarted():
            return replace(play, raining=(*play.raining, event.trait))
        case RainStopped():
            return replace(play, raining=tuple(t for t in play.raining if t != event.trait))
        case StormWarning():
            return replace(play, storms_due=(*play.storms_due, event.trait))
        case StormArrived():
            return replace(play, storms=(*play.storms, event.trait))
        case VehicleStalled():
            return replace(play, stalled=_with(play.stalled, event.unit))
        case Malfunction():
            return _malfunction(play, event)
        case PredatorAppeared():
            predators = (*play.predators, Predator(event.predator, event.trait, event.side))
            return replace(play, predators=predators, predators_seen=play.predators_seen + 1)
    assert_never(event)


def _turn_started(play: Play, turn: int) -> Play:
    return replace(
        play,
        turn=turn,
        player_turns=(),
        storms=(),
        storms_due=(),
        tremors=False,
        strikes=(),
        impacts=(),
        stalled=(),
        malfunctions=(),
        moved=(),
        predators=tuple(predator for predator in play.predators if predator.placed),
    )


def _malfunction(play: Play, event: Malfunction) -> Play:
    return replace(
        play,
        malfunctions=(*play.malfunctions, (event.unit, event.result)),
        immobilized=_with(play.immobilized, event.unit) if event.immobilized else play.immobilized,
        wrecked=_with(play.wrecked, event.unit) if event.wrecked else play.wrecked,
    )


def _predator_arrived(play: Play, event: PredatorPlaced | PredatorMoved) -> Play:
    if event.x is not None and event.y is None:
        raise ValueError("a position has both `x` and `y`")
    at = None if event.x is None or event.y is None else (event.x, event.y)
    predators = (
        replace(predator, placed=True, at=at) if predator.id == event.predator else predator
        for predator in play.predators
    )
    return replace(play, predators=tuple(predators))


def _with(names: tuple[str, ...], name: str) -> tuple[str, ...]:
    return names if name in names else (*names, name)


def _marked(names: tuple[str, ...], name: str, *, on: bool) -> tuple[str, ...]:
    return _with(names, name) if on else tuple(other for other in names if other != name)
