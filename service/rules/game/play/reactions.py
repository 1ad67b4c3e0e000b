"""Who fires at a moving unit, in what order, and who is asked first."""

from collections.abc import Sequence
from fractions import Fraction

from msgspec import Struct
from msgspec.structs import replace

from service.rules.combat.odds import hit_chance
from service.rules.combat.shot import Combatant
from service.rules.game import events
from service.rules.game.pieces import Unit
from service.rules.game.play.clocks import answer_by, end_pause
from service.rules.game.play.contacts import Enemies, detected
from service.rules.game.state.draft import Draft, audience
from service.rules.game.state.fog import pause_of
from service.rules.game.state.state import Pending, Walk
from service.rules.game.view.aiming import shot_at
from service.rules.hexes import Hex
from service.rules.log import REFEREE, SPECTATOR, Actor


class Threat(Struct, frozen=True):
    unit: Unit
    chance: Fraction
    fires_unasked: bool


class Watch:
    """The enemies' lines to each hex of one path. Make it anew if one of them is harmed."""

    def __init__(self, draft: Draft, mover: Unit, path: Sequence[Hex]) -> None:
        self.draft, self.mover = draft, mover.id
        self.watchers: dict[Hex, list[tuple[Unit, int]]] = {}  # of the hexes that have any
        self.enemies = enemies = Enemies(draft, mover.side)
        hexes, height = list(dict.fromkeys(path)), mover.profile.height
        lines = draft.sight.capped_totals(enemies.hexes, hexes, enemies.heights, height)
        for enemy, line in zip(enemies.units, lines, strict=True):
            if line and min(line) <= (ew := enemy.profile.ew or 0):
                for hex, total in zip(hexes, line, strict=True):
                    if total <= ew:
                        self.watchers.setdefault(hex, []).append((enemy, total))

    def seen_by(self, side: str, hexes: Sequence[Hex]) -> list[bool]:
        if not self.draft.settings.fog:
            return [True] * len(hexes)
        team = self.draft.settings.friends_of(side)
        return [any(enemy.side in team for enemy, _ in self.watchers.get(x, ())) for x in hexes]

    def threats(self, hex: Hex, passed: Sequence[str]) -> list[Threat]:
        """Those that will fire at the mover in this hex, or may ask to: by best odds, then id."""
        draft, threats = self.draft, []
        target = Combatant(hex, draft.game.units[self.mover].profile)
        chances: dict[Combatant, Fraction | None] = {}  # a stack of like units is weighed once
        for enemy, total in self.watchers.get(hex, ()):
            unit = draft.game.units[enemy.id]  # it may have fired since the move began
            if unit.reaction == "hold" or not unit.loaded or unit.status != "active":
                continue
            if unit.id in passed or (unit.troubles and unit.cannot_fire):
                continue
            if (firer := unit.combatant()) not in chances:
                shot = shot_at(draft.sight, draft.ruleset, firer, target, total)
                chances[firer] = None if shot.reason else hit_chance(shot)
            if (chance := chances[firer]) is not None:
                fires = chance.numerator * 100 >= unit.min_percent * chance.denominator
                if fires or unit.reaction == "ask":
                    threats.append(Threat(unit, chance, fires))
        return sorted(threats, key=lambda threat: (-threat.chance, threat.unit.id))


def is_asked(draft: Draft, move: Walk, hex: Hex, enemy: Unit) -> bool:
    """A pause would give a hidden unit away, so one is asked only if the mover's side sees it."""
    if enemy.reaction != "ask" or enemy.side in move.absent:
        return False
    if draft.game.sides[enemy.side].answer_s == 0:
        return False
    mover = replace(draft.game.units[move.unit], hex=hex)
    if draft.game.contacts[mover.side].get(enemy.id) == "exposed":
        return True
    friends = [unit for unit in draft.game.force(mover.side) if unit.id != mover.id]
    return bool(detected(draft, [mover, *friends], [enemy]))


def pause(draft: Draft, move: Walk, threats: Sequence[Threat]) -> None:
    """Ask one side about these units of its own."""
    mover, side = draft.game.units[move.unit], draft.game.sides[threats[0].unit.side]
    offered = tuple(threat.unit.id for threat in threats)
    draft.set(pending=Pending(move, side.id, offered, answer_by(draft, side.id)))
    able, shown = tuple((threat.unit, threat.chance) for threat in threats), {}
    for actor in (REFEREE, SPECTATOR, Actor("side", mover.side), Actor("side", side.id)):
        if seen := pause_of(draft.game, actor):
            shown[str(actor)] = events.MovePaused(seen, mover, side, able if seen.offered else ())
    draft.tell_each(shown, unit=mover.id, side=side.id)


def unpause(draft: Draft, pending: Pending, reason: str) -> Walk:
    """End a pause in which nobody chose to fire."""
    mover, side = draft.game.units[pending.move.unit], draft.game.sides[pending.side]
    move = pending.move
    if reason == "timeout":
        move = replace(move, absent=(*move.absent, side.id))
    else:
        move = replace(move, passed=move.passed + pending.offered)
    end_pause(draft, timed_out=reason == "timeout")
    resumed = events.MoveResumed(mover, side, reason)
    draft.tell([*draft.overseers, audience(mover.side), audience(side.id)], resumed)
    return move
