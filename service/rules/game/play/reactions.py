"""Who fires at a moving unit, in what order, and who is asked first."""

from collections.abc import Mapping, Sequence
from fractions import Fraction

from msgspec import Struct
from msgspec.structs import replace

from service.rules.combat.odds import hit_chance
from service.rules.combat.shot import Combatant, aim
from service.rules.game import events
from service.rules.game.pieces import Unit
from service.rules.game.play.clocks import answer_by, end_pause
from service.rules.game.play.contacts import detected
from service.rules.game.state.draft import Draft, audience
from service.rules.game.state.fog import pause_of
from service.rules.game.state.state import Pending, Walk
from service.rules.hexes import Hex
from service.rules.log import REFEREE, SPECTATOR, Actor


class Threat(Struct, frozen=True):
    unit: Unit
    chance: Fraction
    fires_unasked: bool


def threats_to(draft: Draft, move: Walk, hex: Hex, watchers: Mapping[str, int]) -> list[Threat]:
    """Those that will fire at the mover in this hex, or may ask to: by best odds, then id."""
    target, found = Combatant(hex, draft.game.units[move.unit].profile), []
    chances: dict[Combatant, Fraction | None] = {}  # a stack of like units is weighed once
    for id, total in watchers.items():
        unit = draft.game.units[id]
        if unit.reaction == "hold" or not unit.loaded or unit.status != "active":
            continue
        if id in move.passed or (unit.troubles and unit.cannot_fire):
            continue
        if (firer := unit.combatant()) not in chances:
            shot = aim(draft.sight, draft.ruleset, firer, target, total)
            chances[firer] = None if shot.reason else hit_chance(shot)
        if (chance := chances[firer]) is not None:
            fires = chance.numerator * 100 >= unit.min_percent * chance.denominator
            if fires or unit.reaction == "ask":
                found.append(Threat(unit, chance, fires))
    return sorted(found, key=lambda threat: (-threat.chance, threat.unit.id))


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
