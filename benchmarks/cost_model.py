"""The prices under which forces of equal price win equally often.

A force is as strong as the sum of its prices, and the log-odds of a win are proportional to the
log of the two forces' ratio. A price's log is linear in the type's values, plus a small part of its
own, so each game also tells something of the types that resemble those in it.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from service.rules.combat.ruleset import Ruleset

Numbers = NDArray[np.float64]

_VALUES = "ew", "attack", "defense", "range", "move", "steps", "height", "indirect"
# Before any game: how far each is likely to move a price's log.
_OF_A_VALUE, _OF_A_KIND, _OF_ITS_OWN = 0.4, 0.3, 0.08
_ON_ONE_CHART = 0.5  # times those, from the price on all charts
_STEEPNESS = 3.0  # a first guess, in log-odds for each log of the ratio


class Game(NamedTuple):
    chart: str
    red: list[str]  # the types of its units
    blue: list[str]
    score: float  # red's: 1 for a win and a half for a draw


class CostModel:
    def __init__(self, ruleset: Ruleset) -> None:
        self.types, profiles = list(ruleset.unit_types), ruleset.unit_types.values()
        # Only a `range` is better for being absent.
        farthest = 1 + max(each.range or 0 for each in profiles)
        values = np.array(
            [
                [farthest if x.range is None and name == "range" else getattr(x, name) or 0]
                for x in profiles
                for name in _VALUES
            ],
            float,
        ).reshape(len(self.types), -1)
        values = (values - values.mean(axis=0)) / values.std(axis=0).clip(1e-9)
        kinds = [
            [x.unit_class == name for name in ruleset.classes]
            + [x.weapon == name for name in ruleset.weapons]
            + [not x.move]
            for x in profiles
        ]
        own = np.eye(len(self.types))
        # Scaled so that every weight is expected to be about 1.
        self._features = np.hstack(
            [_OF_A_VALUE * values, _OF_A_KIND * np.array(kinds), _OF_ITS_OWN * own]
        )

    def costs(self, games: Sequence[Game], median: int) -> dict[str, int]:
        prices = self._prices(self._on_all_charts(games))
        scaled = (prices * median / np.median(prices)).round().clip(1)
        return dict(zip(self.types, map(int, scaled), strict=True))

    def worth(self, games: Sequence[Game], chart: str) -> dict[str, float]:
        """Each type's worth on this chart, over its price. The median type's is 1."""
        overall = self._on_all_charts(games)
        here = self._fit([x for x in games if x.chart == chart], overall, _ON_ONE_CHART)
        ratios = self._prices(here) / self._prices(overall)
        return dict(zip(self.types, (ratios / np.median(ratios)).tolist(), strict=True))

    def _on_all_charts(self, games: Sequence[Game]) -> Numbers:
        guess = np.append(np.zeros(self._features.shape[1]), [np.log(_STEEPNESS), 0])
        return self._fit(games, guess, 1)

    def _prices(self, weights: Numbers) -> Numbers:
        return np.exp(self._features @ weights[:-2])

    def _fit(self, games: Sequence[Game], guess: Numbers, spread: float) -> Numbers:
        """The likeliest weights, by Fisher scoring.

        The last two are the log of the steepness, and red's gain from moving first.
        """
        if not games:
            return guess
        red = np.array([[game.red.count(id) for id in self.types] for game in games])
        blue = np.array([[game.blue.count(id) for id in self.types] for game in games])
        scores, weights = np.array([game.score for game in games]), guess
        for _ in range(40):
            prices, steepness = self._prices(weights), np.exp(weights[-2])
            ours, theirs = red @ prices, blue @ prices
            lead = steepness * np.log(ours / theirs)
            chances = 1 / (1 + np.exp(-lead - weights[-1]))
            shares = (red / ours[:, None] - blue / theirs[:, None]) * prices
            slopes = np.column_stack([steepness * shares @ self._features, lead, lead * 0 + 1])
            pull = slopes.T @ (scores - chances) - (weights - guess) / spread**2
            certainty = slopes.T * (chances * (1 - chances)) @ slopes
            step = np.linalg.solve(certainty + np.eye(len(guess)) / spread**2, pull)
            weights = weights + step / 2  # whole steps can overshoot
        return weights
