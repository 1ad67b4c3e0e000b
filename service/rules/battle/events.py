"""A battle's events, and what each does to the state."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

import msgspec

from service.json_values import Json, as_json
from service.rules.battle.state import Battle, Play, Predator, Result, UndoPoint
from service.rules.chat import clipped
from service.rules.log import EVERYONE, Actor, Event

MOST_UNDO = 10
UNDOABLE = {
    "turn_started": ("turn", "the start of turn {}"),
    "player_turn_started": ("side", "the start of {}'s turn"),
    "predator_placed": ("predator", "the placing of {}"),
    "predator_removed": ("predator", "the removal of {}"),
    "unit_removed": ("unit", "the removal of {}"),
    "night_sight": ("unit", "the night sight of {}"),
}
"""The events that open a command: the fact that names its subject, and how an undo words it."""


def event(type: str, text: str, dice: Sequence[int] = (), **facts: Any) -> Event:
    """A battle has no fog: everyone is shown all the facts."""
    plain: Json = as_json(facts | {"dice": dice})
    return Event(type, plain, {EVERYONE: {"type": type, "text": clipped(text), **plain}})


def for_the_briefing(strike: Event) -> Event:
    """Keep an event's words, to say them again for as long as its turn lasts."""
    return replace(strike, facts=strike.facts | {"text": strike.shown[EVERYONE]["text"]})


def given_by(actor: Actor, first: Event) -> Event:
    """Mark the event that opens a command, which is where an undo goes back to."""
    return replace(first, facts=first.facts | {"by": str(actor)})


def evolve(battle: Battle | None, happened: Event) -> Battle:
    facts = happened.facts
    if battle is None:
        return msgspec.convert(facts["battle"], Battle)
    if happened.type == "undone":
        return replace(battle, play=battle.steps[-1].before, steps=battle.steps[:-1])
    if happened.type == "battle_ended":
        return replace(battle, result=msgspec.convert(facts, Result), steps=())
    steps = battle.steps
    if "by" in facts:
        subject = str(facts[UNDOABLE[happened.type][0]])
        steps = (*steps, UndoPoint(happened.type, subject, facts["by"], battle.play))[-MOST_UNDO:]
    if facts["dice"]:
        steps = (*steps[:-1], replace(steps[-1], rolled=True))
    return replace(battle, play=_CHANGES[happened.type](battle.play, facts), steps=steps)


def _turn_started(play: Play, facts: Json) -> Play:
    return replace(
        play,
        turn=facts["turn"],
        player_turns=(),
        storms=(),
        storms_due=(),
        tremors=False,
        strikes=(),
        impacts=(),
        stalled=(),
        malfunctions=(),
        predators=tuple(predator for predator in play.predators if predator.placed),
    )


def _seismic_event(play: Play, facts: Json) -> Play:
    if facts["result"] == "tremors":
        return replace(play, tremors=True)
    return replace(play, strikes=(*play.strikes, facts["text"]))


def _meteor_shower(play: Play, facts: Json) -> Play:
    return replace(
        play,
        showers=(*play.showers, facts["trait"]),
        strikes=(*play.strikes, facts["text"]),
        impacts=(*play.impacts, *((impact["x"], impact["y"]) for impact in facts["impacts"])),
    )


def _malfunction(play: Play, facts: Json) -> Play:
    unit = facts["unit"]
    return replace(
        play,
        malfunctions=(*play.malfunctions, (unit, facts["result"])),
        immobilized=_with(play.immobilized, unit) if facts["immobilized"] else play.immobilized,
        wrecked=_with(play.wrecked, unit) if facts["wrecked"] else play.wrecked,
    )


def _predator_appeared(play: Play, facts: Json) -> Play:
    predator = Predator(facts["predator"], facts["trait"], facts["side"])
    seen = play.predators_seen + 1
    return replace(play, predators=(*play.predators, predator), predators_seen=seen)


def _predator_arrived(play: Play, facts: Json) -> Play:
    at = None if facts["x"] is None else (facts["x"], facts["y"])
    predators = (
        replace(predator, placed=True, at=at) if predator.id == facts["predator"] else predator
        for predator in play.predators
    )
    return replace(play, predators=tuple(predators))


def _with(names: tuple[str, ...], name: str) -> tuple[str, ...]:
    return names if name in names else (*names, name)


_CHANGES: dict[str, Callable[[Play, Json], Play]] = {
    "turn_started": _turn_started,
    "seismic_event": _seismic_event,
    "meteor_shower": _meteor_shower,
    "rain_started": lambda play, facts: replace(play, raining=(*play.raining, facts["trait"])),
    "rain_stopped": lambda play, facts: replace(
        play, raining=tuple(trait for trait in play.raining if trait != facts["trait"])
    ),
    "storm_warning": lambda play, facts: replace(
        play, storms_due=(*play.storms_due, facts["trait"])
    ),
    "storm": lambda play, facts: replace(play, storms=(*play.storms, facts["trait"])),
    "vehicle_stalled": lambda play, facts: replace(
        play, stalled=_with(play.stalled, facts["unit"])
    ),
    "malfunction": _malfunction,
    "predator_appeared": _predator_appeared,
    "predator_placed": _predator_arrived,
    "predator_moved": _predator_arrived,
    "predator_removed": lambda play, facts: replace(
        play, predators=tuple(p for p in play.predators if p.id != facts["predator"])
    ),
    "player_turn_started": lambda play, facts: replace(
        play, player_turns=(*play.player_turns, facts["side"])
    ),
    "night_sight": lambda play, facts: replace(
        play, sight_rolls=play.sight_rolls + bool(facts["dice"])
    ),
    "unit_removed": lambda play, facts: replace(play, removed=(*play.removed, facts["unit"])),
}
