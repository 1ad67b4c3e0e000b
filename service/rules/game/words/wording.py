"""A view as callers read it: as JSON, and in words."""

from collections import defaultdict
from collections.abc import Callable
from functools import cache
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import FieldInfo, asdict

from service.json_values import Json
from service.rules.chat import clipped, counted, listed, moment, plain, some
from service.rules.combat.units import UnitValues
from service.rules.declarations import Hint, type_of
from service.rules.game.commands import Buy, Command
from service.rules.game.events import Remembered
from service.rules.game.pieces import (
    IN_PLAY,
    Area,
    Conditions,
    Counter,
    Objective,
    Result,
    Settings,
    Side,
    Sighting,
    Sky,
    Unit,
)
from service.rules.game.view.permits import Objection, against_side, allowed
from service.rules.game.view.views import Pause, View
from service.rules.hexes import Hex

# Stored `unit_edited` events list what changed in this order, so these few stay first.
_VALUES = dict.fromkeys(("unit_class", "ew", "attack", "defense", "move"), "") | {
    field.name: field.encode_name for field in msgspec.structs.fields(UnitValues)
}


def view_json(view: View) -> Json:
    settings = view.settings
    return {
        "name": settings.name,
        "description": settings.description,
        "victory": victory_text(settings),
        "holding": "occupy" if settings.occupy else "move",
        "status": view.status,
        "mode": settings.mode,
        "hexside": settings.hexside.value,
        "spectators": settings.spectators,
        "allow_undo": settings.allow_undo,
        "reaction_timeout_s": settings.reaction_timeout_s,
        "clock": settings.clock and asdict(settings.clock) | {"held": view.clock_held},
        "fog": settings.fog,
        "turn": view.turn,
        "turn_limit": settings.turn_limit,
        "active_side": view.active_side,
        "sides": [_side_json(view, side) for side in view.sides.values()],
        "units": [unit_json(unit) for unit in view.units()],
        "last_seen": [sighting_json(id, view.last_seen[id]) for id in sorted(view.last_seen)],
        "open_setup": settings.open,
        "stated_units": [
            unit_json(unit) | {"arrives": unit.arrives}
            for unit in settings.stated
            if unit.side != view.actor.side
        ],
        "objectives": [
            {"hex": objective.hex.json(), "name": objective.name, "points": objective.points}
            | ({} if view.holders is None else {"held_by": view.holders.get(str(objective.hex))})
            for objective in settings.objectives
        ],
        "claimed": None if view.claimed is None else [hex.json() for hex in view.claimed],
        "hazards": view.sky and shown(view.sky),
        "pending": view.pending and shown(view.pending),
        "result": view.result and result_json(view.result),
        "commands": [type_of(kind) for kind in allowed(view)],
        "text": clipped(_view_text(view)),
    }


def shown(value: Struct) -> Json:
    """Its fields, as their hints say. One that has a default is left out while it is None."""
    json = {}
    for field, convert in _shown_fields(type(value)):
        if (part := getattr(value, field.name)) is not None or field.required:
            json[field.encode_name] = None if part is None else convert(part)
    return json


@cache
def _shown_fields(kind: type[Struct]) -> list[tuple[FieldInfo, Callable[[Any], Any]]]:
    hints = [(field, Hint(field.type)) for field in msgspec.structs.fields(kind)]
    return [(field, _converter(hint)) for field, hint in hints if "unshown" not in hint.notes]


def _converter(hint: Hint) -> Callable[[Any], Any]:
    if "by_id" in hint.notes:
        return lambda value: value.id
    if hint.kind is tuple:
        each = _converter(hint.parts[0])
        return lambda values: [each(value) for value in values]
    return _JSON_OF.get(hint.kind, msgspec.to_builtins)


def command_json(command: Command) -> Json:
    """As a client would send it."""

    def spelled(value: object) -> object:
        if isinstance(value, Hex):
            return value.json()
        return list(map(spelled, value)) if isinstance(value, tuple) else value

    given = {name: spelled(x) for name, x in asdict(command).items() if x not in (None, ())}
    return {"type": type_of(type(command))} | given


def unit_json(unit: Counter) -> Json:
    """Pass `unit.counter()` for anyone but its own side and the referee."""
    json: Json = {
        "id": unit.id,
        "side": unit.side,
        "name": unit.name,
        "hex": unit.hex and unit.hex.json(),
        "status": unit.status,
        "type": unit.profile.type,
        **{key: getattr(unit.profile, name) for name, key in _VALUES.items()},
    }
    if isinstance(unit, Unit):
        json["loaded"], json["moved"] = unit.loaded, unit.moved
        json["reaction"], json["min_percent"] = unit.reaction, unit.min_percent
        if unit.troubles:
            json["malfunctions"] = [trouble.name for trouble in unit.troubles]
        if unit.usual_move is not None:
            json["usual_move"] = unit.usual_move
        if unit.arrives:
            json["arrives"] = unit.arrives
        if unit.paid is not None:
            json["paid"] = unit.paid
        if unit.meta is not None:
            json["meta"] = msgspec.json.decode(unit.meta)
    return json


def sighting_json(id: str, sighting: Sighting) -> Json:
    return {
        "id": id,
        "side": sighting.side,
        "name": sighting.name,
        "type": sighting.type,
        "class": sighting.unit_class,
        "hex": sighting.hex.json(),
        "turn": sighting.turn,
    }


def weather_lines(sky: Sky) -> list[str]:
    lines = [f"This turn, {_weather_text(sky.now)}."] if sky.now.weather else []
    if sky.storms_due:
        lines.append(f"Next turn, {_weather_text(sky.forecast)}.")
    return lines


def _weather_text(now: Conditions) -> str:
    effects = {
        f"every hex hides at least {now.least_detect}": now.least_detect,
        f"every hex gives {now.cover:+} defense": now.cover,
        f"each step costs {now.cost} more": now.cost,
        f"units have {now.move:+} move": now.move,
    }
    felt = listed([words for words, holds in effects.items() if holds]) or "nothing changes"
    return f"{listed([plain(name) for name in now.weather])}: {felt}"


def result_json(result: Result) -> Json:
    scores = [asdict(score) | {"points": score.total} for score in result.scores]
    return asdict(result) | {"winners": list(result.winners), "scores": scores}


def result_text(result: Result, sides: dict[str, Side]) -> str:
    if result.reason == "called_off":
        return "\n".join(filter(None, ["The game is called off.", plain(result.note or "")]))
    left = ("No side", "One side", "One team")[min(len(result.winners), 2)]
    opening = {
        "last_side_standing": f"{left} is left.",
        "concession": "The game is conceded.",
        "turn_limit": "The last turn is over.",
    }.get(result.reason, "The referee ends the game.")
    winners = [sides[id].label for id in result.winners]
    verdict = f"{listed(winners)} {'wins' if len(winners) == 1 else 'win'}"
    verdict += {
        "objectives": " on objectives",
        "units": " on surviving units",
        "cost": " on the cost of surviving units",
    }.get(result.decided_by or "", "")
    any_held = any(score.objectives for score in result.scores)
    scores = [
        f"{sides[score.side].label}: "
        + (f"{counted(score.objectives, 'objective')}, " if any_held else "")
        + ("" if score.points is None else f"{counted(score.points, 'point')}, ")
        + f"{counted(score.units, 'unit')} left"
        + ("." if score.cost is None else f", worth {score.cost}.")
        for score in result.scores
    ]
    lines = [f"{opening} {verdict if winners else 'It is a draw'}.", " ".join(scores)]
    return "\n".join([*lines, plain(result.note)] if result.note else lines)


def victory_text(settings: Settings) -> str:
    """How this game is won."""
    end = f"After turn {settings.turn_limit}" if settings.turn_limit else "If the referee ends it"
    last = f"The last {'team' if settings.teams else 'side'} with units wins."
    tie = "the costliest surviving units" if settings.budgets else "the most surviving units"
    summed = " Allies add theirs up." * bool(settings.teams)
    if not settings.objectives:
        return f"{last} {end}, {tie} win.{summed}"
    most = f"the most of the {len(settings.objectives)} objectives win"
    if settings.has_points:
        most = (
            f"the most of the objectives' {sum(x.points for x in settings.objectives)} points win"
        )
    elif len(settings.objectives) == 1:
        most = "the objective's holder wins"
    how = "start, arrive or end a move" if settings.occupy else "end a move"
    return (
        f"{last} {end}, {most}; in a tie, {tie}.{summed}"
        f" An objective belongs to the last side to {how} on it."
    )


def objective_name(objective: Objective) -> str:
    return plain(objective.name or "") or f"the objective at {objective.hex}"


def explained(objection: Objection, view: View, side: str, unit: Unit | None) -> str:
    labels = {id: each.label for id, each in view.sides.items()}
    return objection.words.format(
        side=labels.get(side),
        active=labels.get(view.active_side or side),
        asked=view.pending and labels[view.pending.side],
        undeployed=some(sorted(each.label for each in view.undeployed(side))),
        unit=unit and unit.label,
        status=unit and unit.status,
        troubles=unit and listed([plain(each.name.replace("-", " ")) for each in unit.troubles]),
    )


def described(unit: Counter) -> str:
    """`Anvil (ZETA5) at 3,5`."""
    kind = plain(unit.profile.type_label or unit.profile.unit_class)
    notes = kind if unit.status == "active" else f"{kind}, {unit.status}"
    for trouble in unit.troubles if isinstance(unit, Unit) and unit.on_map else ():
        notes += f", {plain(trouble.name.replace('-', ' '))}"
    return f"{unit.label} ({notes})" + (f" at {unit.hex}" if unit.hex else "")


def turn_text(turn: int, limit: int | None, active: Side | None) -> str:
    text = f"Turn {turn} of {limit}" if limit else f"Turn {turn}"
    return f"{text}: {active.label} to play." if active else f"{text}."


def _side_json(view: View, side: Side) -> Json:
    json: Json = {"id": side.id, "name": side.name, "ready": side.ready, "out": side.out}
    json["computer"], json["team"] = side.computer, view.settings.team_of(side.id)
    if view.settings.clock:
        json["timeouts"], json["late"] = side.timeouts, side.late
    if side.budget is not None:
        json["budget"], json["may_buy"] = side.budget, sorted(side.prices)
        json["prices"] = dict(sorted(side.prices.items()))
        if view.is_friend(side.id):
            json["budget_left"] = view.budget_left(side.id)
    if side.area is not None:
        json["deployment"] = _area_json(side.area)
    if side.left_out:
        json["left_out"] = [asdict(unit) for unit in side.left_out]
    if side.meta is not None:
        json["meta"] = msgspec.json.decode(side.meta)
    if side.id in view.detections:
        json["sees"] = view.detections[side.id]
    return json


def _area_json(area: Area) -> Json:
    corners = dict(zip(("from", "to"), area.corners or (), strict=False))
    json: Json = {name: hex.json() for name, hex in corners.items()}
    return json | {"hexes": [hex.json() for hex in area.hexes]}


def headline(view: View) -> str:
    """Where the game stands, in one line."""
    if view.result:
        return result_text(view.result, view.sides).partition("\n")[0]
    if view.status == "deploying":
        late = [view.sides[id].label for id in view.waiting_for()]
        return f"Deploying. Waiting for {listed(late)} to be ready."
    active = view.sides[view.active_side] if view.active_side else None
    return turn_text(view.turn, view.settings.turn_limit, active)


def _left_out_lines(view: View) -> list[str]:
    by_reason = defaultdict[str, list[str]](list)
    for side in view.sides.values():
        for unit in side.left_out:
            by_reason[unit.reason].append(plain(unit.name or unit.id))
    return [f"Left out: {some(names)}. {plain(reason)}" for reason, names in by_reason.items()]


def _budget_lines(view: View) -> list[str]:
    side = view.actor.side
    if side is None or not view.sides[side].prices or against_side(view, side, Buy):
        return []
    sale = (f"{plain(type)} ({price})" for type, price in view.for_sale(side).items())
    return [f"{view.budget_left(side)} left to spend, on {some(sale)}."]


def _view_text(view: View) -> str:
    if view.result:
        return result_text(view.result, view.sides)
    lines = [headline(view), *(weather_lines(view.sky) if view.sky else ())]
    if view.settings.clock and view.deadline:
        lines.append(f"Time runs out at {moment(view.deadline)}.")
    if view.sky and view.sky.geysers:
        lines.append(f"Geysers: {some(map(str, view.sky.geysers))}.")
    if view.pending:
        asked = view.sides[view.pending.side].label
        lines.append(f"A move is paused at {view.pending.hex} until {asked} reacts or passes.")
    units = [unit for unit in view.units() if unit.status in IN_PLAY]
    for side in view.sides.values():
        if force := [described(unit) for unit in units if unit.side == side.id]:
            lines.append(f"{side.label}: {some(force)}.")
    if view.turn <= 1:
        lines += _left_out_lines(view)
    lines += _budget_lines(view)
    if due := [unit for unit in view.own.values() if unit.status == "reserve"]:
        due.sort(key=lambda unit: (unit.arrives, unit.id))
        lines.append(f"To come: {some(f'{u.label} at {u.hex} in turn {u.arrives}' for u in due)}.")
    if held := [each for each in view.settings.objectives if each.hex in (view.claimed or ())]:
        lines.append(f"Yours, as far as you know: {some(map(objective_name, held))}.")
    if view.actor.side and view.sides[view.actor.side].out:
        lines.append("Your side is out of the game.")
    elif view.actor.side and view.status == "playing" and not view.enemies():
        lines.append("No enemy is in sight.")
    return "\n".join(lines)


_JSON_OF: dict[type, Callable[[Any], Json]] = {
    Hex: Hex.json,
    Counter: unit_json,
    Remembered: lambda remembered: sighting_json(*remembered),
    Result: result_json,
    Conditions: asdict,
    Pause: shown,
    Sky: shown,
}
