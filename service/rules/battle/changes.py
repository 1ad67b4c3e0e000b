"""What each of a battle's events does to its state."""

from copy import copy
from typing import assert_never

import msgspec
from msgspec.structs import replace

from service.rules.battle import events
from service.rules.battle.state import Battle, Play, Predator, Result, UndoPoint
from service.rules.declarations import type_of
from service.rules.log import Event

MOST_UNDO = 10
_SUBJECTS = ("unit", "predator", "side", "turn")  # an undo names the first that its event has


def evolve(battle: Battle | None, event: Event) -> Battle:
    happened: events.BattleEvent = msgspec.convert(
        event.facts | {"type": event.type}, events.BattleEvent
    )
    if battle is None and isinstance(happened, events.BattleStarted):
        return happened.battle
    if battle is None or isinstance(happened, events.BattleStarted):
        raise ValueError("`battle_started` comes first, and only once")
    if isinstance(happened, events.Undone):
        return battle.undone()
    if isinstance(happened, events.BattleEnded):
        return replace(battle, result=Result(happened.winners, happened.reason), steps=())
    steps = battle.steps
    if isinstance(happened, events.Undoable):
        steps = (*steps, _undo_point(battle, happened))[-MOST_UNDO:]
    if happened.dice:
        steps = (*steps[:-1], replace(steps[-1], rolled=True))
    return _applied(replace(battle, play=copy(battle.play), steps=steps), happened)


def _undo_point(battle: Battle, event: events.CommandEvent) -> UndoPoint:
    """Of the units and geysers it saves only the one that changes, to stay small."""
    unit = battle.unit(event.entry.id) if isinstance(event, events.UnitEdited) else None
    geyser = battle.geyser(event.geyser.id) if isinstance(event, events.GeyserPlaced) else None
    named = (getattr(event, name) for name in _SUBJECTS if hasattr(event, name))
    subject = geyser.id if geyser else str(next(named))
    return UndoPoint(type_of(type(event)), subject, event.by, battle.play, unit=unit, geyser=geyser)


def _applied(
    battle: Battle, event: events.CommandEvent | events.HazardEvent | events.PredatorMoved
) -> Battle:
    """Changes the battle's `play` in place, so that must be a copy."""
    play = battle.play
    match event:
        case events.UnitAdded():
            return replace(battle, units=(*battle.units, event.entry))
        case events.UnitEdited():
            return battle.with_unit(event.entry)
        case events.GeyserPlaced():
            return battle.with_geyser(event.geyser)
        case events.TurnStarted():
            play.turn, play.tremors = event.turn, False
            play.storms = play.storms_due = play.strikes = play.impacts = ()
            play.player_turns = play.stalled = play.malfunctions = play.moved = ()
            play.predators = tuple(predator for predator in play.predators if predator.placed)
        case events.PlayerTurnStarted():
            play.player_turns += (event.side,)
        case events.UnitRemoved():
            play.removed += (event.unit,)
        case events.UnitMarked():
            play.moved = _marked(play.moved, event.unit, on=event.moved)
        case events.NightSightRolled():
            play.sight_rolls += bool(event.dice)
        case events.OfHazard():
            _after_hazard(play, event)
        case _:
            _after_predator(play, event)
    return battle


def _after_hazard(play: Play, event: events.HazardEvent) -> None:
    match event:
        case events.SeismicEvent() if event.result == "tremors":
            play.tremors = True
        case events.SeismicEvent():
            play.strikes += (event.text,)
        case events.MeteorShower():
            play.showers += (event.trait,)
            play.strikes += (event.text,)
            play.impacts += tuple((impact.x, impact.y) for impact in event.impacts)
        case events.RainStarted():
            play.raining += (event.trait,)
        case events.RainStopped():
            play.raining = _marked(play.raining, event.trait, on=False)
        case events.StormWarning():
            play.storms_due += (event.trait,)
        case events.StormArrived():
            play.storms += (event.trait,)
        case events.VehicleStalled():
            play.stalled = _marked(play.stalled, event.unit)
        case events.Malfunction():
            play.malfunctions += ((event.unit, event.result),)
            if event.immobilized:
                play.immobilized = _marked(play.immobilized, event.unit)
            play.wrecked = _marked(play.wrecked, event.unit) if event.wrecked else play.wrecked
        case events.PredatorAppeared():
            play.predators += (Predator(event.predator, event.trait, event.side),)
            play.predators_seen += 1
        case _:
            assert_never(event)


def _after_predator(play: Play, event: events.PredatorEvent | events.PredatorMoved) -> None:
    match event:
        case events.PredatorPlaced() | events.PredatorMoved():
            if event.x is not None and event.y is None:
                raise ValueError("a position has both `x` and `y`")
            at = None if event.x is None or event.y is None else (event.x, event.y)
            play.predators = tuple(
                replace(each, placed=True, at=at) if each.id == event.predator else each
                for each in play.predators
            )
        case events.PredatorMarked():
            play.engaged = _marked(play.engaged, event.predator, on=event.engaged)
        case events.PredatorRemoved():
            play.predators = tuple(each for each in play.predators if each.id != event.predator)
            play.engaged = _marked(play.engaged, event.predator, on=False)
        case _:
            assert_never(event)


def _marked(names: tuple[str, ...], name: str, *, on: bool = True) -> tuple[str, ...]:
    if on:
        return names if name in names else (*names, name)
    return tuple(other for other in names if other != name)
