"""A move, hex by hex: what it shows, what it draws, and what stops it.

It is told in legs, and a leg ends only at a shot or a pause. Breaking it anywhere else would
tell an onlooker that something it cannot see had happened there.
"""

from collections.abc import Sequence
from itertools import groupby

from msgspec.structs import replace

from service.rules.game import events
from service.rules.game.commands import Move
from service.rules.game.pieces import Unit
from service.rules.game.play.clocks import end_pause
from service.rules.game.play.contacts import look_along, lose, sighting, spot
from service.rules.game.play.objectives import take_by_moving
from service.rules.game.play.reactions import Watch, is_asked, pause, unpause
from service.rules.game.play.shots import fire_on_mover
from service.rules.game.state.draft import Draft, audience
from service.rules.game.state.state import Takeback, Walk
from service.rules.game.view.paths import Paths
from service.rules.game.view.views import View
from service.rules.hexes import Hex
from service.rules.movement import step_costs


def move(draft: Draft, view: View, unit: Unit, command: Move) -> None:
    paths = Paths(draft.board, draft.ruleset, view, unit)
    path = paths.to(command.to) if command.to else paths.checked(command.path or ())
    if draft.settings.allow_undo:
        remembered = draft.game.last_seen.items()
        sightings = {side: seen[unit.id] for side, seen in remembered if unit.id in seen}
        if not draft.settings.strict:  # those who see it now may have left by the time of an undo
            sightings |= dict.fromkeys(draft.onlookers(unit), sighting(draft, unit))
        draft.game.takebacks[unit.side] = Takeback(unit.id, unit.at, sightings)
    if draft.settings.strict or draft.world:  # even in a free game, the cold asks who moved
        draft.set_unit(unit.id, moved=True)
    _Walker(draft, Walk(unit.id, tuple(path)), resumed=False).run()


def react(draft: Draft, unit: Unit) -> None:
    assert draft.game.pending
    paused = draft.game.pending.move
    end_pause(draft)
    fire_on_mover(draft, unit, draft.game.units[paused.unit])
    _Walker(draft, paused, resumed=True).run()


def resume(draft: Draft, reason: str) -> None:
    """Go on after a `pass` or a `timeout`."""
    assert draft.game.pending
    _Walker(draft, unpause(draft, draft.game.pending, reason), resumed=True).run()


class _Walker:
    def __init__(self, draft: Draft, move: Walk, *, resumed: bool) -> None:
        self.draft, self.move, self.resumed = draft, move, resumed
        self.leg: list[Hex] = []  # entered, but not yet told
        here = (self.unit.at,) if resumed else ()
        ahead = set(move.ahead)
        there = [unit for unit in draft.game.units.values() if unit.hex in ahead]
        self.in_the_way = [unit for unit in there if unit.on_map and unit.id != move.unit]
        self.watch = Watch(draft, self.unit, here + move.ahead)

    @property
    def unit(self) -> Unit:
        return self.draft.game.units[self.move.unit]

    def run(self) -> None:
        going = not self.resumed or self._draw_fire(self.unit.at)
        entered, blockers = self.resumed, []
        while going and self.move.ahead and not (blockers := self._blockers(self.move.ahead[0])):
            hex, entered = self.move.ahead[0], True
            self.move = Walk(self.move.unit, self.move.ahead[1:], (), self.move.absent)
            self.leg.append(hex)
            going = self._draw_fire(hex)
        if self.draft.game.pending:
            return
        self._tell_leg()
        if self.move.ahead and self.unit.on_map:
            self._stop_short(blockers)
        if entered and self.unit.on_map:
            take_by_moving(self.draft, self.unit)

    def _blockers(self, hex: Hex) -> list[Unit]:
        if not (self.in_the_way and self.draft.settings.strict):
            return []
        draft, mover = self.draft, self.unit
        there = [u for u in self.in_the_way if u.hex == hex]
        # Friends can fill the hex only if the referee put them there during a pause.
        full = len(there) >= draft.ruleset.stacking_limit
        return (
            there if full or any(draft.settings.hostile(u.side, mover.side) for u in there) else []
        )

    def _draw_fire(self, hex: Hex) -> bool:
        """Let the enemy react to the mover in this hex. Whether it may then go on."""
        draft = self.draft
        if not (draft.settings.strict and draft.settings.reactions):
            return True
        threats = self.watch.threats(hex, self.move.passed)
        for index, threat in enumerate(threats):
            if self.unit.status != "active":
                break
            if is_asked(draft, self.move, hex, threat.unit):
                self._tell_leg()
                own = [other for other in threats[index:] if other.unit.side == threat.unit.side]
                pause(draft, self.move, [t for t in own if is_asked(draft, self.move, hex, t.unit)])
                return False
            if threat.fires_unasked:
                self._tell_leg()
                fire_on_mover(draft, threat.unit, self.unit)
        return self.unit.status == "active"

    def _tell_leg(self) -> None:
        if not self.leg:
            return
        draft, start, leg = self.draft, self.unit, self.leg
        self.leg = []
        draft.set_unit(start.id, hex=leg[-1])
        cost = None
        if draft.settings.strict:
            costs = step_costs(draft.board, start.at, leg, start.profile.unit_class)
            cost = sum(filter(None, costs))
        moved = replace(events.moved(start, start.at, leg), cost=cost, took_objective=False)
        draft.tell([*draft.overseers, audience(start.side)], moved, unit=start.id)
        look_along(draft, start, [start.at, *leg])
        for side in draft.settings.rivals_of(start.side):
            seen = self.watch.seen_by(side, leg)
            if any(seen) or draft.game.sees(side, start):
                _show(draft, side, start, leg, seen)

    def _stop_short(self, blockers: Sequence[Unit]) -> None:
        draft, unit, next = self.draft, self.unit, self.move.ahead[0]
        enemies = [other for other in blockers if draft.settings.hostile(other.side, unit.side)]
        reason = "enemy_hex" if enemies else "hex_full" if blockers else "disrupted"
        stopped = events.MoveStopped(unit, unit.at, reason, next)
        draft.tell(["referee", audience(unit.side)], stopped)
        spot(draft, unit.side, enemies, "exposed")


def _show(draft: Draft, side: str, unit: Unit, leg: Sequence[Hex], seen: Sequence[bool]) -> None:
    """Tell another side each stretch of the leg that it saw."""
    here, told = unit.at, len(draft.story)
    for visible, steps in groupby(zip(leg, seen, strict=True), key=lambda step: step[1]):
        hexes, known = [hex for hex, _ in steps], draft.game.sees(side, unit)
        if visible:
            if not known:
                here = hexes.pop(0)
                spot(draft, side, [replace(unit, hex=here)])
            if hexes:
                draft.tell([audience(side)], events.moved(unit, here, hexes), side=side)
                here = hexes[-1]
            draft.game.contacts[side][unit.id] = "detected"
        elif known:
            lose(draft, side, [replace(unit, hex=here)])
    takeback = draft.game.takebacks.get(unit.side)
    if takeback and len(draft.story) > told and side not in takeback.witnesses:
        draft.set_takeback(unit.side, witnesses=(*takeback.witnesses, side))
