"""Takes a unit along some hexes, and tells each team what it saw of that."""

from collections.abc import Sequence
from itertools import groupby

from msgspec.structs import replace

from service.rules.game import events
from service.rules.game.pieces import Unit
from service.rules.game.play.contacts import look_along, lose, spot
from service.rules.game.play.reactions import Watch
from service.rules.game.state.draft import Draft, audience

Stretch = events.Moved | events.Retreated


def travel(draft: Draft, unit: Unit, leg: Stretch, watch: Watch | None = None) -> None:
    """`leg` is as the unit's own side is told it. `watch` must cover its path."""
    watch = watch or Watch(draft, unit, leg.path)
    draft.set_unit(unit.id, hex=leg.to)
    draft.tell([*draft.overseers, audience(unit.side)], leg, unit=unit.id)
    look_along(draft, unit, [unit.at, *leg.path], watch.enemies)
    for side in draft.settings.rivals_of(unit.side):
        if watch.watchers or unit.id in draft.game.contacts[side] or not draft.settings.fog:
            _show(draft, side, unit, leg, watch.seen_by(side, leg.path))


def _show(draft: Draft, side: str, unit: Unit, whole: Stretch, seen: Sequence[bool]) -> None:
    """Tell another team each stretch of the leg that it saw."""
    here, told = unit.at, len(draft.story)
    for visible, steps in groupby(zip(whole.path, seen, strict=True), key=lambda step: step[1]):
        hexes, known = [hex for hex, _ in steps], draft.game.sees(side, unit)
        if visible:
            if not known:
                here = hexes.pop(0)
                spot(draft, side, [replace(unit, hex=here)])
            if hexes:
                part = type(whole)(unit, unit.side, here, hexes[-1], tuple(hexes))
                draft.tell([audience(side)], part, side=side)
                here = hexes[-1]
            draft.game.contacts[side][unit.id] = "detected"
        elif known:
            lose(draft, side, [replace(unit, hex=here)])
    takeback = draft.game.takebacks.get(unit.side)
    if takeback and len(draft.story) > told and side not in takeback.witnesses:
        draft.set_takeback(unit.side, witnesses=(*takeback.witnesses, side))
