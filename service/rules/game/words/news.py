"""A hex game's events as the log stores them, with the JSON that each reader is shown."""

from collections.abc import Iterable

from service.json_values import Json
from service.rules.chat import clipped
from service.rules.combat.wording import outcome_json
from service.rules.declarations import type_of
from service.rules.game import events as e
from service.rules.game.pieces import Objective
from service.rules.game.words.sentences import changed_fields, sentence
from service.rules.game.words.wording import objective_name, shown
from service.rules.log import Event


def recorded(story: Iterable[e.Told]) -> list[Event]:
    events: list[Event] = []
    for told in story:
        to: dict[str, Json] = {}
        made: dict[int, Json] = {}  # most readers are told the very same event
        for reader, event in told.to.items():
            if isinstance(event, e.MoveTookObjective):
                _end_on(event.objective, reader, events)
            else:
                to[reader] = made[id(event)] = made.get(id(event)) or event_json(event)
        if to:
            events.append(Event(told.type or next(iter(to.values()))["type"], told.facts, to))
    return events


def _end_on(objective: Objective, reader: str, events: list[Event]) -> None:
    """A move that paused in its last hex has no `moved` left, so the pause's end tells of it."""
    seen = [n for n, event in enumerate(events) if reader in event.shown]
    moves = [n for n in seen if events[n].type == "moved"]
    n = (moves or [n for n in seen if events[n].type in ("move_resumed", "fired")])[-1]
    end = events[n].shown[reader]
    text = clipped(f"{end['text']} It takes {objective_name(objective)}.")
    to = {**events[n].shown, reader: end | {"text": text, "took_objective": True}}
    events[n] = Event(events[n].type, events[n].facts, to)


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
    return json | shown(event)
