"""A move, hex by hex: what it shows, what it draws, and what stops it.

It is told in legs, and a leg ends only at a shot or a pause. Breaking it anywhere else would
tell an onlooker that something it cannot see had happened there.
"""

from collections.abc import Sequence
from itertools import groupby

from msgspec.structs import replace

from service.json_values import Json
from service.rules.chat import counted
from service.rules.game.contacts import look_along, lose, sighting, spot
from service.rules.game.draft import Draft, audience, news
from service.rules.game.paths import Ground
from service.rules.game.reactions import Watch, is_asked, pause, unpause
from service.rules.game.shots import shoot
from service.rules.game.state import Move, Takeback, Unit
from service.rules.game.views import View
from service.rules.hexes import Hex


def move(draft: Draft, view: View, unit: Unit, command: Json) -> None:
    ground = Ground(draft.board, draft.ruleset, view, unit)
    path = ground.path_to(command["to"]) if "to" in command else ground.checked(command["path"])
    if draft.settings.allow_undo:
        remembered = draft.game.last_seen.items()
        sightings = {side: seen[unit.id] for side, seen in remembered if unit.id in seen}
        if not draft.settings.strict:  # those who see it now may have left by the time of an undo
            sightings |= dict.fromkeys(draft.onlookers(unit), sighting(draft, unit))
        draft.game.takebacks[unit.side] = Takeback(unit.id, unit.at, sightings)
    if draft.settings.strict:
        draft.set_unit(unit.id, moved=True)
    _Walk(draft, Move(unit.id, tuple(path)), resumed=False).run()


def react(draft: Draft, view: View, unit: Unit, command: Json) -> None:
    assert draft.game.pending
    paused = draft.game.pending.move
    draft.set(pending=None)
    shoot(draft, unit, [draft.game.units[paused.unit]], reaction=True)
    _Walk(draft, paused, resumed=True).run()


def resume(draft: Draft, reason: str) -> None:
    """Go on after a `pass` or a `timeout`."""
    assert draft.game.pending
    _Walk(draft, unpause(draft, draft.game.pending, reason), resumed=True).run()


class _Walk:
    def __init__(self, draft: Draft, move: Move, *, resumed: bool) -> None:
        self.draft, self.move, self.resumed = draft, move, resumed
        self.leg: list[Hex] = []  # entered, but not yet told
        here = (self.unit.at,) if resumed else ()
        self.watch = Watch(draft, self.unit, here + move.ahead)

    @property
    def unit(self) -> Unit:
        return self.draft.game.units[self.move.unit]

    def run(self) -> None:
        going = not self.resumed or self._run_the_gauntlet(self.unit.at)
        entered, blockers = self.resumed, []
        while going and self.move.ahead and not (blockers := self._blockers(self.move.ahead[0])):
            hex, entered = self.move.ahead[0], True
            self.move = replace(self.move, ahead=self.move.ahead[1:], passed=())
            self.leg.append(hex)
            going = self._run_the_gauntlet(hex)
        if self.draft.game.pending:
            return
        self._tell_leg()
        if self.move.ahead and self.unit.on_map:
            self._stop_short(blockers)
        if entered and self.unit.on_map:
            self._take_objective()

    def _blockers(self, hex: Hex) -> list[Unit]:
        draft, mover = self.draft, self.unit
        if not draft.settings.strict:
            return []
        there = [u for u in draft.game.units.values() if u.hex == hex and u.on_map and u != mover]
        # Friends can fill the hex only if the referee put them there during a pause.
        full = len(there) >= draft.ruleset.stacking_limit
        return there if full or any(unit.side != mover.side for unit in there) else []

    def _run_the_gauntlet(self, hex: Hex) -> bool:
        """Let the enemy react to the mover in this hex. Whether it may then go on."""
        draft = self.draft
        if not draft.settings.strict:
            return True
        threats = [t for t in self.watch.threats(hex) if t.unit.id not in self.move.passed]
        for index, threat in enumerate(threats):
            if self.unit.status != "active":
                break
            if is_asked(draft, self.move, hex, threat.unit):
                self._tell_leg()
                own = [other for other in threats[index:] if other.unit.side == threat.unit.side]
                pause(draft, self.move, [t for t in own if is_asked(draft, self.move, hex, t.unit)])
                return False
            if threat.keen:
                self._tell_leg()
                shoot(draft, threat.unit, [self.unit], reaction=True)
        return self.unit.status == "active"

    def _tell_leg(self) -> None:
        if not self.leg:
            return
        draft, start, leg = self.draft, self.unit, self.leg
        self.leg = []
        draft.set_unit(start.id, hex=leg[-1])
        story = moved(start, start.at, leg)
        if draft.settings.strict:
            story["cost"] = sum(draft.board[hex].move for hex in leg)
        draft.tell([*draft.overseers, audience(start.side)], story, unit=start.id)
        look_along(draft, start, [start.at, *leg])
        seeing = [self.watch.sides_seeing(hex) for hex in leg]
        for side in draft.settings.order:
            if side != start.side:
                _show(draft, side, start, leg, [side in sides for sides in seeing])

    def _stop_short(self, blockers: Sequence[Unit]) -> None:
        draft, unit, next = self.draft, self.unit, self.move.ahead[0]
        enemies = [other for other in blockers if other.side != unit.side]
        if enemies:
            reason, why = "enemy_hex", f"an enemy holds {next}"
        elif blockers:
            reason, why = "hex_full", f"{next} is full"
        else:
            reason, why = "disrupted", "it is disrupted"
        text = f"{unit.label} stops short at {unit.hex}: {why}."
        story = news("move_stopped", text, unit=unit.id, hex=unit.at.json(), reason=reason)
        draft.tell(["referee", audience(unit.side)], story)
        spot(draft, unit.side, enemies, "exposed")

    def _take_objective(self) -> None:
        draft, unit = self.draft, self.unit
        if any(objective.hex == unit.hex for objective in draft.settings.objectives):
            former = draft.game.holders.get(str(unit.hex))
            draft.set_takeback(unit.side, took_objective=True, former_holder=former)
            draft.game.holders[str(unit.hex)] = unit.side


def _show(draft: Draft, side: str, unit: Unit, leg: Sequence[Hex], seen: Sequence[bool]) -> None:
    """Tell another side each stretch of the leg that it saw."""
    here, told = unit.at, len(draft.events)
    for visible, steps in groupby(zip(leg, seen, strict=True), key=lambda step: step[1]):
        hexes, known = [hex for hex, _ in steps], draft.game.sees(side, unit)
        if visible:
            if not known:
                here = hexes.pop(0)
                spot(draft, side, [replace(unit, hex=here)])
            if hexes:
                draft.tell([audience(side)], moved(unit, here, hexes), side=side)
                here = hexes[-1]
            draft.game.contacts[side][unit.id] = "detected"
        elif known:
            lose(draft, side, [replace(unit, hex=here)])
    takeback = draft.game.takebacks.get(unit.side)
    if takeback and len(draft.events) > told and side not in takeback.witnesses:
        draft.set_takeback(unit.side, witnesses=(*takeback.witnesses, side))


def moved(unit: Unit, start: Hex, path: Sequence[Hex]) -> Json:
    length = f" ({counted(len(path), 'hex', 'hexes')})" if len(path) > 1 else ""
    text = f"{unit.label} moves from {start} to {path[-1]}{length}."
    if list(path) == [start]:  # a free game lets a piece be put down where it was
        text = f"{unit.label} stays at {start}."
    route = {"from": start.json(), "to": path[-1].json(), "path": [hex.json() for hex in path]}
    return news("moved", text, unit=unit.id, side=unit.side, **route)
