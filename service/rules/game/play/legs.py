"""Takes a unit along some hexes, and tells each team what it saw of that."""

from collections.abc import Sequence
from itertools import groupby

from msgspec.structs import replace

from service.rules.game import events
from service.rules.game.pieces import Unit
from service.rules.game.play.contacts import detected, lose, spot
from service.rules.game.state.draft import Draft, audience
from service.rules.game.view.aiming import hexes_and_heights
from service.rules.hexes import Hex

Stretch = events.Moved | events.Retreated


class Watch:
    """The enemies' lines to each hex of one path. Make it anew if one of them is harmed."""

    def __init__(self, draft: Draft, mover: Unit, path: Sequence[Hex]) -> None:
        self.enemies = draft.game.enemies(mover.side)
        self.hexes, self.heights = hexes_and_heights(self.enemies)
        self.watchers: dict[Hex, dict[str, int]] = {}
        """For each hex that is seen: the ids of those that see it, and their lines' totals."""
        lines = draft.sight.capped_totals(self.hexes, path, self.heights, mover.profile.height)
        for enemy, line in zip(self.enemies, lines, strict=True):
            if min(line) <= (ew := enemy.profile.ew or 0):
                for hex, total in zip(path, line, strict=True):
                    if total <= ew:
                        self.watchers.setdefault(hex, {})[enemy.id] = total


def travel(draft: Draft, unit: Unit, leg: Stretch, watch: Watch | None = None) -> None:
    """`leg` is as the unit's own side is told it. `watch` must cover its path."""
    watch, fog = watch or Watch(draft, unit, leg.path), draft.settings.fog
    draft.set_unit(unit.id, hex=leg.to)
    draft.tell([*draft.overseers, audience(unit.side)], leg, unit=unit.id)
    if fog and watch.enemies:
        _look_along(draft, unit, [leg.start, *leg.path], watch)
    for side in draft.settings.rivals_of(unit.side):
        if watch.watchers or unit.id in draft.game.contacts[side] or not fog:
            friends = draft.settings.friends_of(side)
            team = {enemy.id for enemy in watch.enemies if enemy.side in friends}
            seen = [not (fog and team.isdisjoint(watch.watchers.get(x, ()))) for x in leg.path]
            _show(draft, side, unit, leg, seen)


def _look_along(draft: Draft, mover: Unit, hexes: Sequence[Hex], watch: Watch) -> None:
    """What a unit's side saw while it went through these hexes, the first being its start."""
    by_hex = draft.sight.capped_totals(hexes, watch.hexes, mover.profile.height, watch.heights)
    if min(map(min, by_hex)) > (ew := mover.ew):
        return
    known = draft.game.contacts[mover.side]
    lines = zip(watch.enemies, map(min, *by_hex), by_hex[-1], strict=True)
    glimpsed = [(enemy, last <= ew) for enemy, least, last in lines if least <= ew]
    if new := [enemy for enemy, _ in glimpsed if enemy.id not in known]:
        spot(draft, mover.side, new)
    if gone := [enemy for enemy, still in glimpsed if not still and known[enemy.id] == "detected"]:
        # An enemy that the mover was first to see is seen by no friend, so do not look for it.
        friends = [unit for unit in draft.game.force(mover.side) if unit.id != mover.id]
        first_seen = {enemy.id for enemy in new}
        kept = detected(draft, friends, [enemy for enemy in gone if enemy.id not in first_seen])
        lose(draft, mover.side, [enemy for enemy in gone if enemy.place not in kept])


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
