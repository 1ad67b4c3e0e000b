"""The referee's own commands. Each side learns only what it would see of them.

A correction never ends the game by itself, as that could not be undone: a side that it leaves
with no units goes out when the turn ends.
"""

from msgspec.structs import replace

from service import limits
from service.errors import Invalid, NotNow, quoted, require_distinct, require_known
from service.rules.game import events, setup
from service.rules.game.commands import EditSide, EditUnit, EndGame, NewUnit
from service.rules.game.pieces import IN_PLAY, SURVIVING, Counter, Unit
from service.rules.game.planet.planet import admitted, with_usual_move
from service.rules.game.play import victory
from service.rules.game.play.contacts import look_after
from service.rules.game.play.harm import disruption
from service.rules.game.state.draft import Draft, audience
from service.rules.hexes import Hex

MOST_FIRERS = 2000
"""Each id that has fired is remembered for good, so that its dice are never rolled twice."""

_SET_AS_GIVEN = ("name", "hex", "status", "loaded", "moved", "reaction", "min_percent")


def add_unit(draft: Draft, given: NewUnit) -> None:
    game = draft.game
    unit = admitted(draft, setup.new_unit(draft, given, "/unit"), "/unit")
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
    shown = {
        reader: events.UnitAdded(seen, game.sides[unit.side])
        for reader, seen in _readers(draft, unit, []).items()
    }
    draft.tell_each(shown, unit=unit.id)
    look_after(draft, None, unit)


def edit_unit(draft: Draft, command: EditUnit) -> None:
    old = _unit(draft, command.unit)
    new = admitted(draft, _edited(draft, with_usual_move(old), command), "/class")
    _require_place(draft, old, new, "/hex")
    draft.game.units[new.id] = new
    start = len(draft.story)
    watching = draft.onlookers(old)
    if new.hex != old.hex and not new.on_map:
        # Units do not watch wrecks, so other sides are not told where this one is put.
        watching, gone = [], watching
        _remove_from_sight(draft, old, gone)
    look_after(draft, old, new)
    sightings, draft.story = draft.story[start:], draft.story[:start]
    watching = [side for side in watching if draft.game.sees(side, new)]
    shown = {}
    for reader, seen in _readers(draft, new, watching).items():
        if seen is new or seen != old.counter():
            shown[reader] = events.UnitEdited(seen, old if seen is new else old.counter())
    draft.tell_each(shown, unit=new.id)
    draft.story += sightings


def remove_unit(draft: Draft, id: str) -> None:
    unit = _unit(draft, id)
    del draft.game.units[unit.id]
    _remove_from_sight(
        draft, unit, draft.onlookers(unit), *draft.overseers_of(unit), audience(unit.side)
    )
    look_after(draft, unit, None)


def edit_side(draft: Draft, command: EditSide) -> None:
    """For a player who joins late, or takes over. Other sides are not told of its `meta`."""
    require_known("side", command.side, draft.settings.order, "/side")
    old = draft.game.sides[command.side]
    draft.set_side(
        old.id, name=command.name or old.name, meta=setup.meta_text(command.meta) or old.meta
    )
    if command.computer == "off":
        draft.set_side(old.id, computer=None)
    elif command.computer:
        setup.require_strict_for_computer(draft.settings, "/computer")
        draft.set_side(old.id, computer=command.computer)
    new = draft.game.sides[old.id]
    if (new.name, new.computer) != (old.name, old.computer):
        draft.tell_all(events.SideEdited(new, old))
    else:
        draft.tell(["referee", audience(old.id)], events.SideEdited(new, old))


def set_objective(draft: Draft, hex: Hex, side: str | None) -> None:
    objectives = [str(objective.hex) for objective in draft.settings.objectives]
    require_known("objective", str(hex), objectives, "/hex")
    draft.game.holders.pop(str(hex), None)
    if side is not None:
        require_known("side", side, draft.settings.order, "/side")
        draft.game.holders[str(hex)] = side
    event = events.ObjectiveSet(hex, draft.game.sides[side] if side else None)
    if draft.settings.fog:
        draft.tell(["referee"], event)
    else:
        draft.tell_all(event)


def end_game(draft: Draft, command: EndGame) -> None:
    winners = [(f"/winners/{i}", side) for i, side in enumerate(command.winners or ())]
    require_distinct("side", winners)
    for pointer, side in winners:
        require_known("side", side, draft.settings.order, pointer)
    if command.called_off:
        victory.finish(draft, "called_off", (), command.note)
        return
    named = command.winners
    allies = [id for side in named or () for id in victory.winning_with(draft, side)]
    winning = None if named is None else list(dict.fromkeys([*named, *allies]))
    victory.finish(draft, "referee", winning, command.note)


def _unit(draft: Draft, id: str) -> Unit:
    require_known("unit", id, draft.game.units, "/unit")
    unit, pending = draft.game.units[id], draft.game.pending
    if pending and unit.id in (pending.move.unit, *pending.offered):
        detail = f"{unit.label} is part of a paused move. First `pass`, `react` or `undo`."
        raise NotNow(detail, code="move_pending")
    return unit


def _edited(draft: Draft, unit: Unit, command: EditUnit) -> Unit:
    ruleset, base = draft.ruleset, unit.profile
    if command.unit_type is not None:
        require_known("unit type", command.unit_type, ruleset.unit_types, "/unit_type")
        base = ruleset.unit_types[command.unit_type]
    profile = ruleset.overridden(base, command, "")
    fields = {
        name: value for name in _SET_AS_GIVEN if (value := getattr(command, name)) is not None
    }
    if command.hex:
        draft.board.map.require(command.hex, "/hex")
    if command.status == "active":  # this is also how the referee mends a malfunction
        fields["troubles"] = ()
    if command.status:
        fields["recovers_in"] = disruption(draft, unit) if command.status == "disrupted" else 0
    if command.status in IN_PLAY and not profile.steps:
        profile = replace(profile, steps=1)
    meta = setup.meta_text(command.meta) or unit.meta
    return replace(unit, profile=setup.complete(profile, ""), meta=meta, **fields)


def _require_place(draft: Draft, old: Unit | None, new: Unit, pointer: str) -> None:
    side = draft.game.sides[new.side]
    if side.out and new.status in SURVIVING:
        raise NotNow(f"{side.label} is out of the game.", code="side_out")
    if new.hex is None and new.status in IN_PLAY and side.ready:
        raise Invalid("Its side has finished deploying, so give the unit a `hex`.", pointer=pointer)
    if old is None or not old.on_map or old.hex != new.hex:
        setup.require_room(draft, new, NotNow, pointer)


def _readers(draft: Draft, unit: Unit, onlookers: list[str]) -> dict[str, Counter]:
    """Each audience that is told, with as much of the unit as it may see."""
    others = dict.fromkeys([*draft.overseers_of(unit), *map(audience, onlookers)], unit.counter())
    return others | {"referee": unit, audience(unit.side): unit}


def _remove_from_sight(draft: Draft, unit: Unit, onlookers: list[str], *others: str) -> None:
    for side in onlookers:
        draft.game.contacts[side].pop(unit.id, None)
    if readers := [*others, *map(audience, onlookers)]:
        draft.tell(readers, events.UnitRemoved(unit), unit=unit.id)
