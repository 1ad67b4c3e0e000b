"""A move, hex by hex: what it shows, what it draws, and what stops it.

It is told in legs, and a leg ends only at a shot or a pause. Breaking it anywhere else would
tell an onlooker that something it cannot see had happened there.
"""

from collections.abc import Sequence

from msgspec.structs import replace

from service.rules.combat.ruleset import NO_TOLL
from service.rules.game import events
from service.rules.game.commands import Move
from service.rules.game.pieces import Unit
from service.rules.game.play.clocks import end_pause
from service.rules.game.play.contacts import spot
from service.rules.game.play.legs import Watch, travel
from service.rules.game.play.objectives import take_by_moving
from service.rules.game.play.reactions import is_asked, pause, threats_to, unpause
from service.rules.game.play.shots import fire_on_mover
from service.rules.game.state.draft import Draft, audience
from service.rules.game.state.state import Takeback, Walk
from service.rules.game.view.paths import Paths, zone_of
from service.rules.game.view.views import View
from service.rules.hexes import Hex
from service.rules.movement import extra_costs, step_costs


def move(draft: Draft, view: View, unit: Unit, command: Move) -> None:
    paths = Paths(draft.board, draft.ruleset, view, unit)
    path = paths.to(command.to) if command.to else paths.checked(command.path or ())
    if draft.settings.allow_undo:
        remembered = draft.game.last_seen.items()
        sightings = {side: seen[unit.id] for side, seen in remembered if unit.id in seen}
        if not draft.settings.strict:  # those who see it now may have left by the time of an undo
            sightings |= dict.fromkeys(draft.onlookers(unit), unit.sighting(draft.game.turn))
        draft.game.takebacks[unit.side] = Takeback(unit.id, unit.at, sightings)
    if draft.settings.strict or draft.world:  # even in a free game, the cold asks who moved
        draft.set_unit(unit.id, moved=True)
    _Walker(draft, Walk(unit.id, tuple(path)), resumed=False).run()


def react(draft: Draft, unit: Unit) -> None:
    assert draft.game.pending
    paused = draft.game.pending.move
    end_pause(draft)
    walker = _Walker(draft, paused, resumed=True)
    walker.be_fired_on(unit)
    walker.run()


def resume(draft: Draft, reason: str) -> None:
    """Go on after a `pass` or a `timeout`."""
    assert draft.game.pending
    _Walker(draft, unpause(draft, draft.game.pending, reason), resumed=True).run()


class _Walker:
    def __init__(self, draft: Draft, move: Walk, *, resumed: bool) -> None:
        self.draft, self.move, self.resumed = draft, move, resumed
        self.leg: list[Hex] = []  # entered, but not yet told
        self.here = self.unit.at  # the last hex that it has entered
        self.driven_back = False
        self.strict = draft.settings.strict
        self._survey(standing=resumed)

    @property
    def unit(self) -> Unit:
        return self.draft.game.units[self.move.unit]

    def _survey(self, *, standing: bool) -> None:
        """Find the units that concern the path ahead, and any hex that it is `standing` in."""
        draft, mover, ahead = self.draft, self.unit, self.move.ahead
        self.watch = Watch(draft, mover, (self.here, *ahead) if standing else ahead)
        self.in_the_way: dict[Hex, list[Unit]] = {}
        self.zones: dict[Hex, list[Unit]] = {}
        if not self.strict:
            return
        hexes = set(ahead)
        for unit in draft.game.units.values():
            if unit.hex in hexes and unit.on_map and unit.id != mover.id:
                self.in_the_way.setdefault(unit.at, []).append(unit)
        for enemy in self.watch.enemies if draft.ruleset.zones_of_control else ():
            for hex in zone_of(draft.board, [enemy], mover):
                self.zones.setdefault(hex, []).append(enemy)

    def run(self) -> None:
        going = not self.resumed or self._draw_fire()
        entered, blockers = self.resumed, []
        while going and self.move.ahead and not (entered and self.here in self.zones):
            if self.move.ahead[0] in self.in_the_way and (blockers := self._blockers()):
                break
            self._step()
            entered, going = True, self.here not in self.watch.watchers or self._draw_fire()
        if self.draft.game.pending:
            return
        self._tell_leg()
        if not (unit := self.unit).on_map:
            return
        if self.move.ahead and not self.driven_back:
            self._stop_short(blockers)
        if self.move.way_back and unit.hex == self.here:
            back = events.moved(unit, self.here, self.move.way_back)
            travel(self.draft, unit, replace(back, took_objective=False))
        if entered and not self.driven_back:
            take_by_moving(self.draft, self.unit)

    def _blockers(self) -> list[Unit]:
        draft, side, there = self.draft, self.unit.side, self.in_the_way[self.move.ahead[0]]
        if any(draft.settings.hostile(unit.side, side) for unit in there):
            return there
        # A path was checked against friends, but the referee may have added one during a pause.
        crosses = draft.ruleset.pass_through_friends and len(self.move.ahead) > 1
        return there if len(there) >= draft.ruleset.stacking_limit and not crosses else []

    def _step(self) -> None:
        move, hex = self.move, self.move.ahead[0]
        full = len(self.in_the_way.get(hex, ())) >= self.draft.ruleset.stacking_limit
        way_back = (self.here, *move.way_back) if full else ()
        self.move, self.here = Walk(move.unit, move.ahead[1:], (), move.absent, way_back), hex
        self.leg.append(hex)

    @property
    def _halted(self) -> bool:
        return self.driven_back or self.unit.status != "active"

    def _draw_fire(self) -> bool:
        """Let the enemy react to the mover in the hex that it is in. Whether it may then go on."""
        draft, hex = self.draft, self.here
        if not (self.strict and draft.settings.reactions):
            return True
        watchers = {} if self.driven_back else self.watch.watchers.get(hex, {})
        threats = threats_to(draft, self.move, hex, watchers)
        for index, threat in enumerate(threats):
            if self._halted:
                break
            if is_asked(draft, self.move, hex, threat.unit):
                self._tell_leg()
                own = [other for other in threats[index:] if other.unit.side == threat.unit.side]
                pause(draft, self.move, [t for t in own if is_asked(draft, self.move, hex, t.unit)])
                return False
            if threat.fires_unasked:
                self._tell_leg()
                self.be_fired_on(threat.unit)
        return not self._halted

    def be_fired_on(self, firer: Unit) -> None:
        outcome = fire_on_mover(self.draft, firer, self.unit)
        self.driven_back = outcome.on_target.retreat > 0
        if outcome.on_firer != NO_TOLL:
            self._survey(standing=True)

    def _tell_leg(self) -> None:
        draft, unit, leg, self.leg = self.draft, self.unit, tuple(self.leg), []
        if not leg:
            return
        cost = climb = edges = None
        if self.strict:
            way = draft.board, unit.at, leg, unit.profile.unit_class
            cost, (climb, edges) = sum(filter(None, step_costs(*way))), extra_costs(*way)
        stretch = unit, unit.side, unit.at, leg[-1], leg
        moved = events.Moved(*stretch, cost, climb or None, edges or None, took_objective=False)
        travel(draft, unit, moved, self.watch)

    def _stop_short(self, blockers: Sequence[Unit]) -> None:
        draft, unit = self.draft, self.unit
        enemies = [other for other in blockers if draft.settings.hostile(other.side, unit.side)]
        if blockers:
            reason = "enemy_hex" if enemies else "hex_full"
        elif unit.status == "disrupted":
            reason = "disrupted"
        else:
            reason, enemies = "zone_of_control", self.zones[self.here]
            if any(draft.game.sees(unit.side, enemy) for enemy in enemies):
                enemies = []  # one that it sees explains the halt, so the others stay hidden
        stopped = events.MoveStopped(unit, unit.at, reason, self.move.ahead[0])
        draft.tell(["referee", audience(unit.side)], stopped)
        spot(draft, unit.side, enemies, "exposed")
