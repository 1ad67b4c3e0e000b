"""What a commander has learned by play, of the turns that its plans do not reach.

Each instinct has a weight for each circumstance. Their sum, in the present circumstances, is what
one more of the thing that the instinct names is worth.
"""

import math
from collections import defaultdict
from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from service.rules.computer.commander.imagining import Foes
from service.rules.computer.goals import Goal
from service.rules.computer.intelligence import Intelligence
from service.rules.computer.style import Style
from service.rules.computer.survey import SMALL, Counts, Flags, Numbers, Places
from service.rules.game.pieces import Unit

Marks = dict[str, NDArray[Any]]
"""For each hex, how much it has of the things that instincts name."""

_FAR, _FAR_ENEMY = 8, 12  # in hexes: beyond these, distance makes no difference
_MOST_COVER = 3
_USUAL = 4  # units, or objectives


def instincts(known: Intelligence, style: Style) -> dict[str, float]:
    left, objectives = known.clock.turns_left, len(known.objectives)
    held = len(known.view.claimed or ()) / objectives if objectives else 0.5
    circumstances = (  # in the order of each instinct's weights
        1,
        left == 0,
        left == 1,
        left == 2,
        known.view.turn == 1,
        math.tanh(known.advantage / 2),
        known.plays_last - 0.5,
        2 * known.survey.murk - 1,
        not objectives,
        1 - known.manning,
        _size(len(known.friends)),
        2 * held - 1,
        _size(objectives or _USUAL),
    )
    weights = np.reshape([*style.instincts.values()], (-1, len(circumstances))) @ circumstances
    return defaultdict(float, zip(style.instincts, weights.tolist(), strict=True))


def felt(instinct: Mapping[str, float], marks: Marks) -> Numbers | float:
    return sum(instinct[name] * values for name, values in marks.items())


def _size(count: int) -> float:
    """Nothing was learned of larger games."""
    return math.log(min(count, 3 * _USUAL) / _USUAL)


def of_the_march(
    unit: Unit, places: Places, goal: Goal, moves: Numbers, known: Intelligence
) -> Marks:
    """Of one unit's hexes, the first being where it stands. `moves` are from each to its goal."""
    left, away = known.clock.turns_left, places.distances(known.own_places)
    itself = np.array([friend.id == unit.id for friend in known.friends])
    friend = away[:, ~itself].min(axis=1, initial=_FAR)
    known.work.add(100 + away.size // 40)
    found: Marks = {
        "progress": (moves[0] - moves).clip(-2, 2),
        "stride": away[:, itself.argmax()].clip(max=_FAR),
        "to a friend": friend,
        "stacked": friend == 0,
    }
    if goal.objective:
        found |= {"one move away": moves <= 1, "late": (moves - left + 2).clip(0, 2)}
    return found


def of_the_ground(places: Places, stays: Flags, known: Intelligence) -> Marks:
    """Of a whole squad's hexes."""
    survey, work = known.survey, known.work
    found: Marks = {
        "defense": places.defense.clip(max=_MOST_COVER),
        "concealment": places.detect.clip(max=_MOST_COVER),
        "staying": stays,
    }
    if len(survey.kinds) <= SMALL:  # on a larger map these lines would cost as much as the plan
        viewers = Places(survey, survey.landmarks.hexes, [known.typical])
        found["exposure"] = survey.lines(viewers, places, work).detected.mean(axis=0)
    if known.objectives:
        lines = survey.lines(places, Places(survey, known.front.hexes, [known.typical]), work)
        ours = np.array([hex in (known.view.claimed or ()) for hex in lines.ends.hexes])
        on, shots = lines.distances == 0, known.harms.along(lines, lines.distances, work)
        found |= {
            "taking": (on @ ~ours) & ~stays,
            "holding": on @ ours,
            "to an objective": lines.distances.min(axis=1, initial=_FAR),
            "guarding": shots.sum(axis=1) / len(ours) ** 0.5,
        }
    return found


def of_the_enemy(away: Counts, foes: Foes, theirs: Numbers, ours: Numbers) -> Marks:
    """Of a whole squad's hexes. Arrays are by those, and then by foe's place."""
    first, presence, away = foes.first, foes.presence, away[:, foes.first]
    reach = np.array([1 + (foes.profiles[n].move or 0) for n in first.tolist()])
    return {
        "to the enemy": away.clip(max=_FAR_ENEMY) @ presence / (presence.sum() or 1),
        "in its reach": ((away <= reach) @ presence).clip(max=2),
        "under fire": (theirs[:, first] @ presence).clip(max=1),
        "threatened": (theirs @ (foes.moves * presence[foes.owner])).clip(max=1),
        "best shot": (ours[:, first] * presence).max(axis=1, initial=0),
    }
