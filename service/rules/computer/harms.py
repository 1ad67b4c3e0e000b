"""What shots are expected to do, for many lines at once."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import islice

import numpy as np

from service import limits
from service.rules.combat.odds import Prospect, backlash, prospect
from service.rules.combat.ruleset import Ruleset
from service.rules.combat.shot import Combatant, Shot, Support, aim
from service.rules.combat.units import Profile
from service.rules.computer.survey import Counts, Flags, Lines, Numbers, Survey
from service.rules.computer.work import POINT, Work
from service.rules.game.commands import MOST_TARGETS

SHOTS_KEPT = 5000
_DISRUPTED, _BLINDED, _DRIVEN_BACK = 0.45, 0.15, 0.15  # as shares of a unit destroyed
_DAMAGED = 0.8  # the same for the share of its steps that it loses, since it still fights
_POOL_TICKS = 100
_PAIRS = limits.UNITS**2  # of a firer and a target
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
        return aim(survey.sight, self.ruleset, firer, target, total, extra_targets, True, supports)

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
        firers, targets = lines.starts.units, lines.ends.units
        found, able = np.zeros(lines.totals.shape), lines.detected
        indirect = None
        if any(x.indirect for x in firers):
            indirect = np.resize([x.indirect for x in firers], len(able))
            able = able | (indirect[:, None] & spotted)
        starts, ends = able.nonzero()
        work.add(30 + found.size // 100 + len(starts) // 8)
        if not len(starts):
            return found
        shots = self._cases(lines, starts, ends, indirect, work) * (MOST_TARGETS * _PAIRS)
        if extra_targets is not None:
            shots += _PAIRS * extra_targets[ends]
        if len(firers) > 1:
            shots += limits.UNITS * _numbers(firers)[starts]
        if len(targets) > 1:
            shots += _numbers(targets)[ends]
        keys = shots.tolist()
        examples = dict(zip(keys, range(len(keys)), strict=True))
        if len(examples) > (most := _MOST_TICKS // self.shot_ticks):
            ranked = np.broadcast_to(order, found.shape)[starts, ends].argsort(kind="stable")
            examples = dict(islice({keys[n]: n for n in ranked.tolist()}.items(), most))
        values = defaultdict[int, float](float)
        for key, n in examples.items():
            values[key] = self._harm(lines, starts.item(n), ends.item(n), key // _PAIRS, work)
        work.add(100 + 2 * len(examples))
        found[starts, ends] = np.fromiter(map(values.__getitem__, keys), np.float64, len(keys))
        return found

    def _cases(
        self, lines: Lines, starts: Counts, ends: Counts, indirect: Flags | None, work: Work
    ) -> Counts:
        """Besides the two units, a shot depends on these facts alone. Each has its own digits."""
        totals, distances = lines.totals[starts, ends], lines.distances[starts, ends]
        reach, cover = distances if self.ruleset.range_in == "hexes" else totals, lines.ends.defense
        ranges = [np.inf if x.range is None else x.range for x in lines.starts.units]
        if indirect is not None:
            reach = np.where(indirect[starts], distances, reach)
        if lines.survey.edges_cover:
            cover = (cover + lines.edge_covers(work) * lines.detected)[starts, ends]
        else:
            cover = cover[ends]
        cases: Counts = cover * (len(self._bands) + 1) + self._bands.searchsorted(distances)
        cases = 2 * cases + (reach > (np.array(ranges)[starts] if ranges[1:] else ranges[0]))
        if self._counts_total:
            cases = (limits.VALUE + 1) * cases + totals * lines.detected[starts, ends]
        if self._counts_height:
            cases = 2 * cases + (lines.starts.level[starts] > lines.ends.level[ends])
        return cases

    def _harm(self, lines: Lines, start: int, end: int, facts: int, work: Work) -> float:
        firers, targets = lines.starts.units, lines.ends.units
        case = firers[start % len(firers)], targets[end % len(targets)], facts
        work.count_once(case, self.shot_ticks)
        if (value := self._kept.get(case)) is None:
            if len(self._kept) >= SHOTS_KEPT:
                self._kept.clear()
            one = Combatant(lines.starts.hexes[start], case[0])
            other = Combatant(lines.ends.hexes[end], case[1])
            total, more = lines.totals.item(start, end), facts % MOST_TARGETS
            shot = self.shot(lines.survey, one, other, total, extra_targets=more)
            value = self._kept[case] = max(0, harm(shot))
        return value


def _numbers(profiles: Sequence[Profile]) -> Counts:
    """Equal profiles get the same number."""
    numbers: dict[Profile, int] = {}
    return np.array([numbers.setdefault(profile, len(numbers)) for profile in profiles])
