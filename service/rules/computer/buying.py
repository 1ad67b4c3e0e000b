"""Which unit type to buy next: the one that does most for its price on this ground."""

from collections import Counter
from collections.abc import Mapping, Sequence

import numpy as np

from service.rules.combat.units import Profile
from service.rules.computer.exchanges import exchange
from service.rules.computer.intelligence import Intelligence
from service.rules.computer.survey import Numbers, Places

_SPOTS = 24  # hexes round the objectives, against which every type is tried from all over the map
_RIVALS = 4  # types, from the cheapest to the dearest, against which it is tried
_MOST_TYPES = 48
_AGAIN = 0.95  # each unit of a type multiplies the appeal of one more by this
_LITTLE = 0.003  # harm, so that a unit that never fires or is never fired on has a ratio
_WHIM = 0.1
_FIXED = 0.25  # what a unit that cannot move is worth, against a fast one
_FAST = 4  # hexes in a move


def best_buy(known: Intelligence, prices: Mapping[str, int], budget: int, whims: Numbers) -> str:
    """Of `prices`, which are all within the `budget`. `whims` has a number for each."""
    types = known.harms.ruleset.unit_types
    names = sorted(prices, key=lambda name: (prices[name], name))
    names = names[:: -(-len(names) // _MOST_TYPES)]
    costs = np.array([max(prices[name], 1) for name in names])
    # The change from the last purchase is lost, so it counts as spent.
    costs = np.where(budget - costs < costs.min(), max(budget, 1), costs)
    owned = Counter(unit.profile.type for unit in known.view.own.values())
    appeal = _strengths(known, [types[name] for name in names]) / costs
    appeal *= _AGAIN ** np.array([owned[name] for name in names]) * (
        1 + _WHIM * whims[: len(names)]
    )
    return names[int(appeal.argmax())]


def _strengths(known: Intelligence, types: Sequence[Profile]) -> Numbers:
    """A force's strength grows as the square of its numbers, so a unit's is a square root."""
    survey, marks = known.survey, known.survey.landmarks
    goals = [x.hex for x in known.view.settings.objectives] or [marks.hexes[len(marks.hexes) // 2]]
    nearest = marks.distances(Places(survey, goals)).min(axis=1).argsort(kind="stable")
    theirs = [marks.hexes[n] for n in nearest[: 2 * _SPOTS : 2].tolist()]
    ours = marks.hexes[:: len(marks.hexes) // (2 * _SPOTS) + 1]
    rivals = [types[len(types) * (n % _RIVALS) // _RIVALS] for n in range(len(theirs))]
    enemies, spotted, found = Places(survey, theirs, rivals), np.ones(len(theirs), bool), []
    for unit in types:
        fire = exchange(known, survey, enemies, Places(survey, ours, [unit]), spotted)
        speed = min(1, (unit.move or 0) / survey.mean_move / _FAST) ** 0.5
        ratio = (fire.ours.mean() + _LITTLE) / (fire.theirs.mean() + _LITTLE)
        found.append(ratio**0.5 * (_FIXED + (1 - _FIXED) * speed))
        if known.work.points > 100:  # the dearest types go untried
            break
    return np.array(found + [0] * (len(types) - len(found)))
