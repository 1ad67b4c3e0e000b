"""What shots are expected to do, for many lines at once."""

from collections.abc import Sequence
from functools import partial

import numpy as np

from service import limits
from service.rules.combat.odds import Prospect, backlash, prospect
from service.rules.combat.ruleset import Ruleset
from service.rules.combat.shot import Combatant, Shot, Support
from service.rules.combat.units import Profile
from service.rules.computer.survey import Counts, Flags, Lines, Numbers, Survey
from service.rules.computer.work import POINT, Work
from service.rules.game.commands import MOST_TARGETS
from service.rules.game.view.aiming import shot_at

SHOTS_KEPT = 5000
_DISRUPTED, _BLINDED, _DRIVEN_BACK = 0.45, 0.15, 0.15  # as shares of a unit destroyed
_DAMAGED = 0.8  # the same for the share of its steps that it loses, since it still fights
_POOL_TICKS = 100
_MOST_TICKS = 15 * POINT  # for the different shots of one call

_Case = tuple[Profile, Profile, int]


def harm(shot: Shot) -> float:
    """What a shot is expected to do, in units destroyed, less what it costs those who fire it."""
    steps = (each.profile.steps for each in (shot.firer, *shot.supports))
    lost = sum(_loss(backlash(shot, each), each) for each in steps)
    return _loss(prospect(shot), shot.target.profile.steps) - lost


def _loss(fate: Prospect, steps: int) -> float:
    shaken = _DISRUPTED * fate.disrupted + _BLINDED * fate.ew_lost + _DRIVEN_BACK * fate.retreats
    return fate.destroyed + _DAMAGED * fate.damage / steps + shaken


class Harms:
    """Shots that are alike are worked out once. Threads may share it."""

    def __init__(self, ruleset: Ruleset) -> None:
        self.ruleset = ruleset
        table, bonuses = ruleset.firing_table, ruleset.bonuses
        results = [each.results for each in ruleset.classes.values()]
        rows = max(map(len, results + [column.results for column in table.columns.values()]))
        self.shot_ticks = (
            10
            + len(bonuses)
            + len(table.ratios).bit_length()
            + 2 * len(ruleset.effects)
            + rows * rows // 4
            + _POOL_TICKS * table.pool
        )
        reaches = {x.max_distance for x in bonuses if x.max_distance is not None}
        self._bands = np.array(sorted({ruleset.always_in_range, *reaches}))
        self._counts_total = any(bonus.per == "line_total" for bonus in bonuses)
        self._counts_height = any(bonus.firer_higher for bonus in bonuses)
        self._kept: dict[_Case, float] = {}

    def shot(
        self,
        survey: Survey,
        firer: Combatant,
        target: Combatant,
        total: int,
        *,
        extra_targets: int = 0,
        supports: Sequence[Support] = (),
    ) -> Shot:
        """At a target that the firer's side detects."""
        return shot_at(
            survey.sight, self.ruleset, firer, target, total, extra_targets, True, supports
        )

    def along(
        self,
        lines: Lines,
        order: Counts,
        work: Work,
        *,
        spotted: Flags | bool = False,
        extra_targets: Counts | None = None,
    ) -> Numbers:
        """`harm` along each line, or 0 for a shot that is better not taken.

        `spotted` is for each end: whether an indirect unit may fire on it with no line.
        If there are too many different shots, those whose lines are last in `order` count as 0.
        """
        firers, targets, survey = lines.starts.units, lines.ends.units, lines.survey
        found, detected = np.zeros(lines.totals.shape), lines.detected()
        indirect = np.array([x.indirect for x in firers])
        able = detected | (indirect[:, None] & spotted) if indirect.any() else detected
        starts, ends = able.nonzero()
        work.add(30 + found.size // 100 + len(starts) // 8)
        if not len(starts):
            return found
        firer, target, direct = starts % len(firers), ends % len(targets), detected[starts, ends]
        totals, distances = lines.totals[starts, ends] * direct, lines.distances[starts, ends]
        ranges = np.array([np.inf if x.range is None else x.range for x in firers])[firer]
        in_hexes = self.ruleset.range_in == "hexes" or indirect[firer]
        cover = lines.ends.defense[ends]
        if survey.edges_cover:
            cover = cover + lines.edge_covers(work)[starts, ends] * direct
        # Besides the two units, a shot depends on these facts alone. Each has its own digits.
        cases = cover * (len(self._bands) + 1) + self._bands.searchsorted(distances)
        cases = 2 * cases + (np.where(in_hexes, distances, totals) > ranges)
        if self._counts_total:
            cases = (limits.VALUE + 1) * cases + totals
        if self._counts_height:
            cases = 2 * cases + (lines.starts.level[starts] > lines.ends.level[ends])
        cases = MOST_TARGETS * cases + (0 if extra_targets is None else extra_targets[ends])
        pairs = _numbers(firers)[firer] * limits.UNITS + _numbers(targets)[target]
        shots, which = np.unique(cases * limits.UNITS**2 + pairs, return_inverse=True)
        examples = np.empty(len(shots), np.intp)
        examples[which] = np.arange(len(which))
        if len(shots) > (most := _MOST_TICKS // self.shot_ticks):
            first = np.full(len(shots), np.iinfo(np.intp).max)
            np.minimum.at(first, which, np.broadcast_to(order, found.shape)[starts, ends])
            examples = examples[first.argsort(kind="stable")[:most]]

        def work_out(case: _Case, n: int) -> float:
            if (value := self._kept.get(case)) is None:
                if len(self._kept) >= SHOTS_KEPT:
                    self._kept.clear()
                one = Combatant(lines.starts.hexes[starts[n]], case[0])
                other = Combatant(lines.ends.hexes[ends[n]], case[1])
                total, more = int(lines.totals[starts[n], ends[n]]), case[2] % MOST_TARGETS
                shot = self.shot(survey, one, other, total, extra_targets=more)
                value = self._kept[case] = max(0, harm(shot))
            return value

        chosen = (
            x.tolist() for x in (examples, firer[examples], target[examples], cases[examples])
        )
        values = np.zeros(len(shots))
        values[which[examples]] = [
            work.once(
                case := (firers[a], targets[b], x), self.shot_ticks, partial(work_out, case, n)
            )
            for n, a, b, x in zip(*chosen, strict=True)
        ]
        work.add(100 + 2 * len(examples))
        found[starts, ends] = values[which]
        return found


def _numbers(profiles: Sequence[Profile]) -> Counts:
    """Equal profiles get the same number."""
    numbers: dict[Profile, int] = {}
    return np.array([numbers.setdefault(profile, len(numbers)) for profile in profiles])
