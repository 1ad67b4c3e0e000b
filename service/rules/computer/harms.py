"""What shots are expected to do, for many lines at once."""

from collections.abc import Sequence
from functools import partial

import numpy as np

from service import limits
from service.rules.combat.odds import odds
from service.rules.combat.ruleset import Ruleset
from service.rules.combat.shot import Combatant, Shot, aim
from service.rules.combat.units import Profile
from service.rules.computer.survey import Counts, Lines, Numbers
from service.rules.computer.work import POINT, Work
from service.rules.game.commands import MOST_TARGETS

SHOTS_KEPT = 5000
_DISRUPTED, _BLINDED = 0.45, 0.15  # as shares of a unit destroyed
_MOST_TICKS = 15 * POINT  # for the different shots of one call

_Case = tuple[Profile, Profile, int]


def harm(shot: Shot) -> float:
    """What a shot is expected to do, in units destroyed."""
    chances = odds(shot)
    return sum(
        float(chances[id])
        * (1 if x.destroys else _DISRUPTED * x.disrupts + _BLINDED * bool(x.ew_loss))
        for id, x in shot.ruleset.effects.items()
    )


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
        )
        reaches = {x.max_distance for x in bonuses if x.max_distance is not None}
        self._bands = np.array(sorted({ruleset.always_in_range, *reaches}))
        self._counts_total = any(bonus.per == "line_total" for bonus in bonuses)
        self._kept: dict[_Case, float] = {}

    def along(
        self,
        lines: Lines,
        firers: Sequence[Profile],
        targets: Sequence[Profile],
        order: Counts,
        work: Work,
        extra_targets: Counts | None = None,
    ) -> Numbers:
        """`harm` along each line. One firer may stand for every start, or one target for every end.

        If there are too many different shots, those whose lines are last in `order` count as 0.
        """
        found = np.zeros(lines.totals.shape)
        starts, ends = (lines.totals <= np.array([x.ew for x in firers])[:, None]).nonzero()
        work.add(30 + found.size // 100 + len(starts) // 8)
        if not len(starts):
            return found
        firer, target = starts % len(firers), ends % len(targets)
        totals, distances = lines.totals[starts, ends], lines.distances[starts, ends]
        extra = np.zeros_like(ends) if extra_targets is None else extra_targets[ends]
        ranges = np.array([np.inf if x.range is None else x.range for x in firers])[firer]
        # Besides the two units, a shot depends on these alone.
        facts = (
            lines.ends.defense[ends],
            self._bands.searchsorted(distances),
            (distances if self.ruleset.range_in == "hexes" else totals) > ranges,
            totals * self._counts_total,
            extra,
        )
        cases = np.ravel_multi_index(facts, (2**16, len(self._bands) + 1, 2, 2**8, MOST_TARGETS))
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
                total, more = int(totals[n]), int(extra[n])
                shot = aim(lines.board, self.ruleset, one, other, total, extra_targets=more)
                value = self._kept[case] = harm(shot)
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
