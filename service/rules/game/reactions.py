"""Who fires at a moving unit, in what order, and who is asked first."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from msgspec.structs import replace

from service.rules.combat.ruleset import Profile
from service.rules.combat.shot import obstacle, odds
from service.rules.game.contacts import detected, totals, within_ew
from service.rules.game.draft import Draft, audience, news
from service.rules.game.permits import some
from service.rules.game.shots import aim
from service.rules.game.state import Move, Pending, Unit
from service.rules.game.views import pause_of
from service.rules.game.wording import pause_json
from service.rules.hexes import Hex
from service.rules.log import REFEREE, SPECTATOR, Actor


class Threat(NamedTuple):
    unit: Unit
    chance: Fraction

    @property
    def keen(self) -> bool:
        """Whether it fires when nobody is asked."""
        return self.chance * 100 >= self.unit.min_percent


class Watch:
    """The enemies' lines to each hex of one path. None of them moves while the mover does."""

    def __init__(self, draft: Draft, mover: Unit, path: Sequence[Hex]) -> None:
        self.draft, self.mover = draft, mover.id
        self.enemies = draft.game.enemies(mover.side)
        lines = totals(draft, [enemy.at for enemy in self.enemies], path)
        self._watchers: dict[Hex, dict[int, int]] = {hex: {} for hex in path}
        rows, columns = within_ew(self.enemies, lines).nonzero()
        found = zip(rows.tolist(), columns.tolist(), lines[rows, columns].tolist(), strict=True)
        for row, column, total in found:
            self._watchers[path[column]][row] = total
        distances = [bonus.max_distance or 0 for bonus in draft.ruleset.bonuses]
        self._far = max(distances, default=0) + 1
        self._chances: dict[tuple[Profile, Profile, int, int], Fraction] = {}

    def sides_seeing(self, hex: Hex) -> set[str]:
        return {self.enemies[row].side for row in self._watchers[hex]}

    def threats(self, hex: Hex) -> list[Threat]:
        """The enemies that could fire at the mover in this hex: by best odds, then id."""
        draft, threats = self.draft, []
        for row, total in self._watchers[hex].items():
            unit = draft.game.units[self.enemies[row].id]
            if unit.reaction == "hold" or not unit.loaded or unit.status != "active":
                continue
            distance = draft.board.layout.distance(unit.at, hex)
            if not obstacle(draft.ruleset, unit.ew, unit.profile.range, total, distance):
                threats.append(Threat(unit, self._chance(unit, hex, distance)))
        return sorted(threats, key=lambda threat: (-threat.chance, threat.unit.id))

    def _chance(self, unit: Unit, hex: Hex, distance: int) -> Fraction:
        """Remembered, since tracing a line for every watcher at every hex would be slow."""
        draft, mover = self.draft, self.draft.game.units[self.mover]
        key = unit.profile, mover.profile, min(distance, self._far), draft.board[hex].defense
        if key not in self._chances:
            target = replace(mover, hex=hex)
            shot = aim(draft.board, draft.ruleset, draft.settings.hexside, unit, target)
            self._chances[key] = odds(shot)["hit"]
        return self._chances[key]


def is_asked(draft: Draft, move: Move, hex: Hex, enemy: Unit) -> bool:
    """A pause would betray a hidden watcher: ask only one seen with the mover in this hex."""
    if enemy.reaction != "ask" or enemy.side in move.absent:
        return False
    mover = replace(draft.game.units[move.unit], hex=hex)
    if draft.game.contacts[mover.side].get(enemy.id) == "exposed":
        return True
    friends = [unit for unit in draft.game.force(mover.side) if unit.id != mover.id]
    return bool(detected(draft, [mover, *friends], [enemy]))


def pause(draft: Draft, move: Move, threats: Sequence[Threat]) -> None:
    """Ask one side about these units of its own."""
    mover, side = draft.game.units[move.unit], draft.game.sides[threats[0].unit.side]
    offered = tuple(threat.unit.id for threat in threats)
    draft.set(pending=Pending(move, side.id, offered, draft.deadline()))
    text = f"{mover.label} halts at {mover.hex} while {side.label} decides whether to fire."
    offers = some(f"{t.unit.label} ({float(t.chance) * 100:.3g}% to hit)" for t in threats)
    shown = {}
    for actor in (REFEREE, SPECTATOR, Actor("side", mover.side), Actor("side", side.id)):
        if seen := pause_of(draft.game, actor):
            words = f"{text} Able to fire: {offers}. React or pass." if seen.offered else text
            shown[str(actor)] = news("move_paused", words, pending=pause_json(seen))
    draft.tell_each("move_paused", shown, unit=mover.id, side=side.id)


def unpause(draft: Draft, pending: Pending, reason: str) -> Move:
    """End a pause in which nobody chose to fire."""
    mover, side = draft.game.units[pending.move.unit], draft.game.sides[pending.side]
    move = pending.move
    if reason == "timeout":
        text = f"{side.label} did not answer in time, so its units act on their own."
        move = replace(move, absent=(*move.absent, side.id))
    else:
        text = f"{side.label} holds fire on {mover.label} at {mover.hex}."
        move = replace(move, passed=move.passed + pending.offered)
    draft.set(pending=None)
    story = news("move_resumed", text, unit=mover.id, side=side.id, reason=reason)
    draft.tell([*draft.overseers, audience(mover.side), audience(side.id)], story)
    return move
