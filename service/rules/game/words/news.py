"""Each event of a hex game as its readers are shown it. The rules decide who reads which."""

from collections.abc import Mapping, Sequence
from typing import Any

from service.json_values import Json
from service.rules.chat import clipped, counted, listed, plain, some
from service.rules.combat.odds import hit_chance
from service.rules.combat.shot import Outcome, Shot
from service.rules.combat.wording import fire_report, percent, result_words
from service.rules.game.pieces import Counter, Objective, Result, Side, Sighting, Unit
from service.rules.game.state.state import Game
from service.rules.game.view.views import Pause
from service.rules.game.words import wording
from service.rules.hexes import Hex
from service.rules.sight.detection import Detection
from service.rules.terrain import Board


def story(type: str, text: str, /, **fields: Any) -> Json:
    return {"type": type, "text": clipped(text), **fields}


def game_created(game: Game, board: Board, note: str | None) -> Json:
    settings = game.settings
    text = f"{plain(settings.name)}: a" if settings.name else "A"
    text += f" {settings.mode} game between {listed([s.label for s in game.remaining()])}"
    text += f" on {plain(board.map.name)} ({plain(board.chart.name)})."
    if settings.objectives:
        text += f" It has {counted(len(settings.objectives), 'objective')}."
    if not all(side.ready for side in game.remaining()):
        text += " Deploy your units in secret, then say that you are ready."
    return story("game_created", f"{text} {note}" if note else text, sides=list(settings.order))


def deployed(unit: Unit) -> Json:
    text = f"{unit.label} deploys at {unit.at}."
    return story("deployed", text, unit=unit.id, hex=unit.at.json())


def side_ready(side: Side) -> Json:
    return story("side_ready", f"{side.label} is ready.", side=side.id)


def turn_started(game: Game) -> Json:
    side = game.sides[game.active_side] if game.active_side else None
    text = wording.turn_text(game.turn, game.settings.turn_limit, side)
    return story("turn_started", text, turn=game.turn, active_side=game.active_side)


def reaction_set(unit: Unit) -> Json:
    text = {
        "auto": f"will fire on a moving enemy if its chance to hit is at least {unit.min_percent}%",
        "hold": "will hold its fire when an enemy moves",
        "ask": "will ask before firing on a moving enemy, unless asking would give it away",
    }[unit.reaction]
    orders = {"unit": unit.id, "reaction": unit.reaction, "min_percent": unit.min_percent}
    return story("reaction_set", f"{unit.label} {text}.", **orders)


def moved(unit: Unit, start: Hex, path: Sequence[Hex]) -> Json:
    length = f" ({counted(len(path), 'hex', 'hexes')})" if len(path) > 1 else ""
    text = f"{unit.label} moves from {start} to {path[-1]}{length}."
    if list(path) == [start]:  # a free game lets a piece be put down where it was
        text = f"{unit.label} stays at {start}."
    route = {"from": start.json(), "to": path[-1].json(), "path": [hex.json() for hex in path]}
    return story("moved", text, unit=unit.id, side=unit.side, **route)


def with_objective(told: Json, taken: Objective) -> Json:
    text = f"{told['text']} It takes {wording.objective_name(taken)}."
    return told | {"text": clipped(text), "took_objective": True}


def objective_taken(unit: Unit, objective: Objective) -> Json:
    text = f"{unit.label} occupies {wording.objective_name(objective)}."
    return story("objective_taken", text, unit=unit.id, hex=objective.hex.json())


def unit_arrived(unit: Counter) -> Json:
    text = f"Reinforcements: {wording.described(unit)}."
    return story("unit_arrived", text, unit=wording.unit_json(unit))


def unit_delayed(unit: Unit) -> Json:
    text = f"{unit.label} cannot enter {unit.hex}, and waits a turn."
    return story("unit_delayed", text, unit=unit.id, hex=unit.at.json())


def move_stopped(unit: Unit, next: Hex, reason: str) -> Json:
    why = {"enemy_hex": f"an enemy holds {next}", "hex_full": f"{next} is full"}
    text = f"{unit.label} stops short at {unit.hex}: {why.get(reason, 'it is disrupted')}."
    return story("move_stopped", text, unit=unit.id, hex=unit.at.json(), reason=reason)


def move_paused(mover: Unit, side: Side, pause: Pause, able: Sequence[tuple[Unit, Shot]]) -> Json:
    text = f"{mover.label} halts at {mover.hex} while {side.label} decides whether to fire."
    if pause.offered:
        offers = some(f"{unit.label} ({percent(hit_chance(shot))} to hit)" for unit, shot in able)
        text += f" Able to fire: {offers}. React or pass."
    return story("move_paused", text, pending=wording.pause_json(pause))


def move_resumed(mover: Unit, side: Side, reason: str) -> Json:
    text = f"{side.label} holds fire on {mover.label} at {mover.hex}."
    if reason == "timeout":
        text = f"{side.label} did not answer in time, so its units act on their own."
    return story("move_resumed", text, unit=mover.id, side=side.id, reason=reason)


def spotted(units: Sequence[Counter]) -> Json:
    text = f"Spotted: {some(map(wording.described, units))}."
    return story("spotted", text, units=[wording.unit_json(unit) for unit in units])


def contact_lost(units: Sequence[Counter], remembered: Mapping[str, Sighting]) -> Json:
    text = f"Contact lost: {some(f'{unit.label} (last seen at {unit.hex})' for unit in units)}."
    sightings = [wording.sighting_json(unit.id, remembered[unit.id]) for unit in units]
    return story("contact_lost", text, last_seen=sightings)


def fired(
    firer: Unit,
    target: Unit,
    shot: Shot,
    line: Detection,
    outcome: Outcome,
    *,
    reaction: bool,
    given: bool,
) -> Json:
    """`target` is as the shot left it."""
    report = fire_report(shot, line, outcome, firer.label, target.label)
    text = ("Reaction fire! " if reaction else "") + report.pop("text")
    text += "\nThe dice were rolled at the table." * given
    told = story("fired", text, unit=firer.id, reaction=reaction, **_as_a_target(target), **report)
    return told | {"from": firer.at.json(), "dice_given": given}


def fired_on(target: Unit, outcome: Outcome) -> Json:
    text = (
        f"{target.label} at {target.hex} is fired on by an unseen enemy: {result_words(outcome)}."
    )
    return story(
        "fired_on", text, hit=outcome.hit, effect=outcome.effect.id, **_as_a_target(target)
    )


def _as_a_target(unit: Unit) -> Json:
    return {"target": unit.id, "hex": unit.at.json(), "target_status": unit.status}


def side_out(side: Side) -> Json:
    text = f"{side.label} {'concedes' if side.out == 'conceded' else 'has no units left'}."
    return story("side_out", text, side=side.id, reason=side.out)


def game_ended(result: Result, sides: dict[str, Side]) -> Json:
    text = wording.result_text(result, sides)
    return story("game_ended", text, result=wording.result_json(result))


def command_undone(command: str | None) -> Json:
    if command is None:
        return story("undone", "The referee takes back the last action.", side=None)
    text = f"The referee takes back the last command ({command.replace('_', ' ')})."
    return story("undone", text, side=None, command=command)


def move_undone(side: Side, unit: Unit) -> Json:
    text = f"{side.label} takes back the move of {unit.label}."
    return story("undone", text, side=side.id, command="move", unit=unit.id)


def unit_added(unit: Counter, side: Side) -> Json:
    text = f"The referee adds {wording.described(unit)} to {side.label}."
    return story("unit_added", text, unit=wording.unit_json(unit))


def unit_edited(old: Counter, new: Counter) -> Json:
    before, after = wording.unit_json(old), wording.unit_json(new)
    changed = [name for name in after if before.get(name) != after[name]]
    words = {**after, "hex": new.hex, "meta": "changed"}
    told = [f"{name.replace('_', ' ')} {plain(_word(words[name]))}" for name in changed]
    text = f"The referee corrects {old.label}: {listed(told) or 'no change'}."
    return story("unit_edited", text, unit=after, changed=changed)


def _word(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return "none" if value is None else str(value)


def unit_removed(unit: Unit) -> Json:
    return story("unit_removed", f"The referee removes {unit.label}.", unit=unit.id)


def side_edited(old: Side, new: Side) -> Json:
    if new.computer != old.computer:
        who = f"The computer ({new.computer}) takes over" if new.computer else "The computer leaves"
        renamed = f", now called {new.label}" * (new.name != old.name)
        return story("side_edited", f"{who} {old.label}{renamed}.", side=old.id)
    if new.name == old.name:
        return story("side_edited", f"The referee updates {old.label}.", side=old.id)
    return story("side_edited", f"{old.label} is now called {new.label}.", side=old.id)


def objective_set(hex: Hex, holder: Side | None) -> Json:
    text = f"The objective at {hex} now belongs to {holder.label if holder else 'nobody'}."
    return story("objective_set", text, hex=hex.json(), held_by=holder and holder.id)
