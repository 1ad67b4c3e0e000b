"""A hex game's events as the log stores them, with the JSON that each reader is shown."""

from collections.abc import Callable, Iterable
from functools import cache
from typing import Any

import msgspec

from service.json_values import Json
from service.rules.chat import clipped
from service.rules.combat.wording import outcome_json
from service.rules.declarations import Hint, Typed, type_of
from service.rules.game import events as e
from service.rules.game.pieces import Counter, Objective, Result, Sky
from service.rules.game.view.views import Pause
from service.rules.game.words import wording
from service.rules.game.words.sentences import changed_fields, sentence
from service.rules.hexes import Hex
from service.rules.log import Event

_JSON_OF: dict[type, Callable[[Any], Any]] = {
    Hex: Hex.json,
    Counter: wording.unit_json,
    e.Remembered: lambda remembered: wording.sighting_json(*remembered),
    Pause: wording.pause_json,
    Sky: wording.sky_json,
    Result: wording.result_json,
}


def recorded(story: Iterable[e.Told]) -> list[Event]:
    events: list[Event] = []
    for told in story:
        shown: dict[str, Json] = {}
        made: dict[int, Json] = {}  # most readers are told the very same event
        for reader, event in told.to.items():
            if isinstance(event, e.MoveTookObjective):
                _end_on(event.objective, reader, events)
            else:
                shown[reader] = made[id(event)] = made.get(id(event)) or event_json(event)
        if shown:
            events.append(Event(told.type or next(iter(shown.values()))["type"], told.facts, shown))
    return events


def _end_on(objective: Objective, reader: str, events: list[Event]) -> None:
    """A move that paused in its last hex has no `moved` left, so the pause's end tells of it."""
    seen = [n for n, event in enumerate(events) if reader in event.shown]
    moves = [n for n in seen if events[n].type == "moved"]
    n = (moves or [n for n in seen if events[n].type in ("move_resumed", "fired")])[-1]
    end = events[n].shown[reader]
    text = clipped(f"{end['text']} It takes {wording.objective_name(objective)}.")
    shown = {**events[n].shown, reader: end | {"text": text, "took_objective": True}}
    events[n] = Event(events[n].type, events[n].facts, shown)


def event_json(event: e.GameEvent) -> Json:
    json: Json = {"type": type_of(type(event))}
    if isinstance(event, e.Fired):
        json |= outcome_json(event.shot, event.line, event.outcome)
    elif isinstance(event, e.FiredOn):
        effects = [effect.id for effect in event.outcome.effects if effect.on == "target"]
        json |= {"effects": effects} if len(effects) > 1 else {}
    elif isinstance(event, e.UnitEdited):
        json["changed"] = changed_fields(event)
    if isinstance(event, (e.Fired, e.FiredOn)) and event.outcome.on_target.damage:
        json["target_steps"] = event.target.profile.steps
    json["text"] = clipped(sentence(event))
    for field, convert in _shown_fields(type(event)):
        if (value := getattr(event, field.name)) is not None:
            json[field.encode_name] = convert(value)
        elif field.required:
            json[field.encode_name] = None
    return json


@cache
def _shown_fields(
    kind: type[Typed],
) -> list[tuple[msgspec.structs.FieldInfo, Callable[[Any], Any]]]:
    hints = [(field, Hint(field.type)) for field in msgspec.structs.fields(kind)]
    return [(field, _converter(hint)) for field, hint in hints if "unshown" not in hint.notes]


def _converter(hint: Hint) -> Callable[[Any], Any]:
    if "by_id" in hint.notes:
        return lambda value: value.id
    if hint.kind is tuple:
        each = _converter(Hint(hint.arguments[0]))
        return lambda values: [each(value) for value in values]
    return _JSON_OF.get(hint.kind, msgspec.to_builtins)
