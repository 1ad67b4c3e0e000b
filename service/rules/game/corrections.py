"""The referee's own commands. Each side learns only what it would see of them.

A correction never ends the game by itself, as that could not be undone: a side that it leaves
with no units goes out when the turn ends.
"""

import dataclasses

from msgspec.structs import replace

from service import limits
from service.errors import Invalid, NotNow, quoted, require_distinct, require_known
from service.json_values import Json
from service.rules.chat import listed, plain
from service.rules.combat.units import profile_of
from service.rules.game import victory
from service.rules.game.contacts import look_after
from service.rules.game.draft import Draft, audience, news
from service.rules.game.setup import complete, crowding, meta_text, new_unit
from service.rules.game.shots import disruption
from service.rules.game.state import IN_PLAY, Counter, Unit
from service.rules.game.wording import described, unit_json

MOST_FIRERS = 2000
"""Each id that has fired is remembered for good, so that its dice are never rolled twice."""

_SET_AS_GIVEN = ("name", "hex", "status", "loaded", "moved", "reaction", "min_percent")


def add_unit(draft: Draft, command: Json) -> None:
    game = draft.game
    unit = new_unit(draft.board, draft.ruleset, draft.settings, command["unit"], "/unit")
    if unit.id in game.units:
        detail = f"The game already has a unit {quoted(unit.id)}. Choose another id."
        raise NotNow(detail, code="id_taken", pointer="/unit/id")
    if len(game.units) >= limits.UNITS:
        detail = f"A game holds {limits.UNITS} units at most, wrecks included. Remove one first."
        raise NotNow(detail, code="too_many_units")
    if len(draft.shots) >= MOST_FIRERS and unit.id not in draft.shots:
        detail = f"{MOST_FIRERS:,} different units have fired. Use the id of a removed one."
        raise NotNow(detail, code="too_many_units", pointer="/unit/id")
    _require_place(draft, None, unit, "/unit/hex")
    game.units[unit.id] = unit
    draft.set_side(unit.side, fielded=True)
    text = f"The referee adds {described(unit)} to {game.sides[unit.side].label}."
    shown = {
        reader: news("unit_added", text, unit=unit_json(seen))
        for reader, seen in _readers(draft, unit, []).items()
    }
    draft.tell_each("unit_added", shown, unit=unit.id)
    look_after(draft, None, unit)


def edit_unit(draft: Draft, command: Json) -> None:
    old = _unit(draft, command)
    new = _edited(draft, old, command)
    _require_place(draft, old, new, "/hex")
    draft.game.units[new.id] = new
    start = len(draft.events)
    watching = draft.onlookers(old)
    if new.hex != old.hex and not new.on_map:
        # Nobody watches a wreck being carried off, so nobody learns where it is now.
        watching, gone = [], watching
        _remove_from_sight(draft, old, gone)
    look_after(draft, old, new)
    sightings, draft.events = draft.events[start:], draft.events[:start]
    watching = [side for side in watching if draft.game.sees(side, new)]
    shown = {}
    for reader, seen in _readers(draft, new, watching).items():
        before, after = unit_json(old if seen is new else old.counter()), unit_json(seen)
        changed = [name for name in after if before.get(name) != after[name]]
        if changed or seen is new:
            text = f"The referee corrects {old.label}: {_changes_text(seen, after, changed)}."
            shown[reader] = news("unit_edited", text, unit=after, changed=changed)
    draft.tell_each("unit_edited", shown, unit=new.id)
    draft.events += sightings


def remove_unit(draft: Draft, command: Json) -> None:
    unit = _unit(draft, command)
    del draft.game.units[unit.id]
    _remove_from_sight(draft, unit, draft.onlookers(unit), *draft.overseers, audience(unit.side))
    look_after(draft, unit, None)


def edit_side(draft: Draft, command: Json) -> None:
    """For a player who joins late, or takes over. Only a new name is anyone else's business."""
    require_known("side", command["side"], draft.settings.order, "/side")
    old = draft.game.sides[command["side"]]
    draft.set_side(old.id, name=command.get("name", old.name), meta=meta_text(command) or old.meta)
    new = draft.game.sides[old.id]
    if new.name != old.name:
        draft.tell_all(news("side_edited", f"{old.label} is now called {new.label}.", side=old.id))
    else:
        story = news("side_edited", f"The referee updates {old.label}.", side=old.id)
        draft.tell(["referee", audience(old.id)], story)


def set_objective(draft: Draft, command: Json) -> None:
    hex, side = command["hex"], command.get("side")
    objectives = [str(objective.hex) for objective in draft.settings.objectives]
    require_known("objective", str(hex), objectives, "/hex")
    draft.game.holders.pop(str(hex), None)
    if side is not None:
        require_known("side", side, draft.settings.order, "/side")
        draft.game.holders[str(hex)] = side
    text = f"The objective at {hex} now belongs to "
    text += f"{draft.game.sides[side].label}." if side else "nobody."
    draft.tell(["referee"], news("objective_set", text, hex=hex.json(), held_by=side))


def end_game(draft: Draft, command: Json) -> None:
    winners = [(f"/winners/{i}", side) for i, side in enumerate(command.get("winners", ()))]
    require_distinct("side", winners)
    for pointer, side in winners:
        require_known("side", side, draft.settings.order, pointer)
    victory.finish(draft, "referee", command.get("winners"), command.get("note"))


def _unit(draft: Draft, command: Json) -> Unit:
    require_known("unit", command["unit"], draft.game.units, "/unit")
    unit, pending = draft.game.units[command["unit"]], draft.game.pending
    if pending and unit.id in (pending.move.unit, *pending.offered):
        detail = f"{unit.label} is part of a paused move. First `pass`, `react` or `undo`."
        raise NotNow(detail, code="move_pending")
    return unit


def _edited(draft: Draft, unit: Unit, command: Json) -> Unit:
    values = {name: value for name, value in command.items() if name != "type"}
    if "unit_type" in command:
        require_known("unit type", command["unit_type"], draft.ruleset.unit_types, "/unit_type")
        profile = profile_of(draft.ruleset, values | {"type": command["unit_type"]}, "")
    else:
        kept = dataclasses.asdict(unit.profile) | {"class": unit.profile.unit_class, "type": None}
        values = {name: value for name, value in kept.items() if value is not None} | values
        profile = dataclasses.replace(profile_of(draft.ruleset, values, ""), type=unit.profile.type)
    fields = {name: command[name] for name in _SET_AS_GIVEN if name in command}
    if "hex" in command:
        draft.board.map.require(command["hex"], "/hex")
    if "status" in command:
        fields["recovers_in"] = disruption(draft, unit) if command["status"] == "disrupted" else 0
    meta = meta_text(command) or unit.meta
    return replace(unit, profile=complete(profile, ""), meta=meta, **fields)


def _require_place(draft: Draft, old: Unit | None, new: Unit, pointer: str) -> None:
    side = draft.game.sides[new.side]
    if side.out and new.status in IN_PLAY:
        raise NotNow(f"{side.label} is out of the game.", code="side_out")
    if new.hex is None and new.status in IN_PLAY and side.ready:
        raise Invalid("Its side has finished deploying, so give the unit a `hex`.", pointer=pointer)
    arrives = old is None or not old.on_map or old.hex != new.hex
    bar = crowding(draft.ruleset, new, draft.game.units.values())
    if bar and arrives and draft.settings.strict:
        raise NotNow(bar.detail, code=bar.code, pointer=pointer)


def _readers(draft: Draft, unit: Unit, onlookers: list[str]) -> dict[str, Counter]:
    """Each audience that is told, with as much of the unit as it may see."""
    others = dict.fromkeys([*draft.overseers, *map(audience, onlookers)], unit.counter())
    return others | {"referee": unit, audience(unit.side): unit}


def _remove_from_sight(draft: Draft, unit: Unit, onlookers: list[str], *others: str) -> None:
    for side in onlookers:
        del draft.game.contacts[side][unit.id]
    if readers := [*others, *map(audience, onlookers)]:
        story = news("unit_removed", f"The referee removes {unit.label}.", unit=unit.id)
        draft.tell(readers, story, unit=unit.id)


def _changes_text(unit: Counter, values: Json, changed: list[str]) -> str:
    words = {**values, "hex": unit.hex, "meta": "changed"}
    told = [f"{name.replace('_', ' ')} {plain(_word(words[name]))}" for name in changed]
    return listed(told) or "no change"


def _word(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return "none" if value is None else str(value)
