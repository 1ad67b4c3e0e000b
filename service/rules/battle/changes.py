"""What each of a battle's events does to its state."""

from dataclasses import replace
from typing import assert_never

import msgspec

from service.rules.battle import events
from service.rules.battle.state import Battle, Play, Predator, Result, UndoPoint
from service.rules.declarations import type_of
from service.rules.log import Event

MOST_UNDO = 10


def evolve(battle: Battle | None, event: Event) -> Battle:
    happened: events.BattleEvent = msgspec.convert(
        event.facts | {"type": event.type}, events.BattleEvent
    )
    if battle is None and isinstance(happened, events.BattleStarted):
        return happened.battle
    if battle is None or isinstance(happened, events.BattleStarted):
        raise ValueError("`battle_started` comes first, and only once")
    steps = battle.steps
    match happened:
        case events.Undone():
            return battle.undone()
        case events.BattleEnded():
            return replace(battle, result=Result(happened.winners, happened.reason), steps=())
        case events.PredatorMoved():
            play = _predator_arrived(battle.play, happened)
        case events.OfHazard():
            play = _after_hazard(battle.play, happened)
        case events.Undoable():
            play, subject = _after_command(battle.play, happened)
            step = UndoPoint(type_of(type(happened)), subject, happened.by, battle.play)
            battle, step = _rearranged(battle, happened, step)
            steps = (*steps, step)[-MOST_UNDO:]
        case _:
            assert_never(happened)
    if happened.dice:
        steps = (*steps[:-1], replace(steps[-1], rolled=True))
    return replace(battle, play=play, steps=steps)


def _rearranged(
    battle: Battle, event: events.CommandEvent, step: UndoPoint
) -> tuple[Battle, UndoPoint]:
    """Apply a change to a unit or a geyser. The undo point saves only that one, to stay small."""
    match event:
        case events.UnitAdded():
            return replace(battle, units=(*battle.units, event.entry)), step
        case events.UnitEdited():
            return battle.with_unit(event.entry), replace(step, unit=battle.unit(event.entry.id))
        case events.GeyserPlaced(geyser=geyser):
            return battle.with_geyser(geyser), replace(step, geyser=battle.geyser(geyser.id))
    return battle, step


def _after_command(play: Play, event: events.CommandEvent) -> tuple[Play, str]:
    """Also gives the command's subject, for an undo to name."""
    match event:
        case events.TurnStarted():
            return _turn_started(play, event.turn), str(event.turn)
        case events.PlayerTurnStarted():
            return replace(play, player_turns=(*play.player_turns, event.side)), event.side
        case events.PredatorPlaced():
            return _predator_arrived(play, event), event.predator
        case events.PredatorRemoved():
            others = tuple(other for other in play.predators if other.id != event.predator)
            engaged = _marked(play.engaged, event.predator, on=False)
            return replace(play, predators=others, engaged=engaged), event.predator
        case events.UnitRemoved():
            return replace(play, removed=(*play.removed, event.unit)), event.unit
        case events.UnitAdded() | events.UnitEdited():
            return play, event.unit
        case events.UnitMarked():
            return replace(play, moved=_marked(play.moved, event.unit, on=event.moved)), event.unit
        case events.PredatorMarked():
            engaged = _marked(play.engaged, event.predator, on=event.engaged)
            return replace(play, engaged=engaged), event.predator
        case events.GeyserPlaced():
            return play, event.geyser.id
        case events.NightSightRolled():
            return replace(play, sight_rolls=play.sight_rolls + bool(event.dice)), event.unit
    assert_never(event)


def _after_hazard(play: Play, event: events.HazardEvent) -> Play:
    match event:
        case events.SeismicEvent():
            if event.result == "tremors":
                return replace(play, tremors=True)
            return replace(play, strikes=(*play.strikes, event.text))
        case events.MeteorShower():
            return replace(
                play,
                showers=(*play.showers, event.trait),
                strikes=(*play.strikes, event.text),
                impacts=(*play.impacts, *((impact.x, impact.y) for impact in event.impacts)),
            )
        case events.RainStarted():
            return replace(play, raining=(*play.raining, event.trait))
        case events.RainStopped():
            return replace(play, raining=tuple(t for t in play.raining if t != event.trait))
        case events.StormWarning():
            return replace(play, storms_due=(*play.storms_due, event.trait))
        case events.StormArrived():
            return replace(play, storms=(*play.storms, event.trait))
        case events.VehicleStalled():
            return replace(play, stalled=_with(play.stalled, event.unit))
        case events.Malfunction():
            return _malfunction(play, event)
        case events.PredatorAppeared():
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


def _malfunction(play: Play, event: events.Malfunction) -> Play:
    return replace(
        play,
        malfunctions=(*play.malfunctions, (event.unit, event.result)),
        immobilized=_with(play.immobilized, event.unit) if event.immobilized else play.immobilized,
        wrecked=_with(play.wrecked, event.unit) if event.wrecked else play.wrecked,
    )


def _predator_arrived(play: Play, event: events.PredatorPlaced | events.PredatorMoved) -> Play:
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
