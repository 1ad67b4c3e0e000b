"""Keeps up whom each side sees, and tells a side whenever that changes.

Only the lines that a change can affect are looked at again.
"""

from collections.abc import Iterable, Sequence

from service import limits
from service.rules.game import events
from service.rules.game.pieces import Counter, Known, Unit
from service.rules.game.state.draft import Draft, audience
from service.rules.game.view.aiming import Place, places_seen


def detected(draft: Draft, watchers: Sequence[Unit], targets: Iterable[Counter]) -> set[Place]:
    """The targets' places that the watchers see. Without fog, that is all of them."""
    places = [target.place for target in targets]
    return places_seen(draft.sight, watchers, places) if draft.settings.fog else set(places)


def look(draft: Draft, side: str, targets: Sequence[Unit], was: Counter | None = None) -> None:
    """Look again at these enemies. `was` is one of them as it stood before it changed."""
    if not targets:
        return
    known = draft.game.contacts[side]
    found = detected(draft, draft.game.force(side), targets)
    spot(draft, side, [unit for unit in targets if unit.place in found and unit.id not in known])
    lost = [
        unit for unit in targets if unit.place not in found and known.get(unit.id) == "detected"
    ]
    lose(draft, side, [was if was and was.id == unit.id else unit for unit in lost])


def look_around(draft: Draft, side: str) -> None:
    look(draft, side, draft.game.enemies(side))


def look_after(draft: Draft, old: Unit | None, new: Unit | None) -> None:
    """Bring sight up to date once a unit has appeared, gone, jumped or changed its EW or height."""
    unit = new or old
    if unit is None or draft.game.status != "playing":
        return
    before, after = (state if state and state.on_map else None for state in (old, new))
    if after and (before is None or before.place != after.place):
        for side in draft.settings.rivals_of(unit.side):
            if draft.game.contacts[side].get(unit.id) == "exposed":
                draft.game.contacts[side][unit.id] = "detected"
            look(draft, side, [after], was=old)
    if (before and (before.place, before.ew)) != (after and (after.place, after.ew)):
        enemies = draft.game.enemies(unit.side)
        then, now = (detected(draft, [u] if u else [], enemies) for u in (before, after))
        if differ := then ^ now:
            look(draft, unit.side, [enemy for enemy in enemies if enemy.place in differ])


def spot(draft: Draft, side: str, units: Sequence[Counter], how: Known = "detected") -> None:
    fresh = [unit.counter() for unit in units if unit.id not in draft.game.contacts[side]]
    for unit in units:
        draft.game.contacts[side][unit.id] = how
        draft.game.last_seen[side].pop(unit.id, None)
    if fresh:
        fresh.sort(key=lambda unit: unit.id)
        draft.tell([audience(side)], events.Spotted(tuple(fresh)), side=side)


def lose(draft: Draft, side: str, units: Sequence[Counter]) -> None:
    """`units` are as the side last saw them."""
    if not units:
        return
    units, remembered = sorted(units, key=lambda unit: unit.id), draft.game.last_seen[side]
    for unit in units:
        del draft.game.contacts[side][unit.id]
        remembered[unit.id] = unit.sighting(draft.game.turn)
    lost = tuple(events.Remembered(unit.id, remembered[unit.id]) for unit in units)
    draft.tell([audience(side)], events.ContactLost(lost), side=side)
    # Units that the referee removed unseen are remembered too, so the oldest must make room.
    if (extra := len(remembered) - limits.UNITS) > 0:
        for id in sorted(remembered, key=lambda id: (remembered[id].turn, id))[:extra]:
            del remembered[id]
