"""Where each unit is headed: an objective, an enemy, or ground that nobody has searched."""

import math
from typing import NamedTuple

import numpy as np

from service.rules.computer.intelligence import Intelligence
from service.rules.computer.patrols import patrol
from service.rules.game.pieces import Objective, Unit
from service.rules.hexes import Hex
from service.rules.movement import may_stand

CHOICES = 4  # a unit chooses among this many objectives: the nearest
_CLAIMED = 0.6  # the appeal of an objective that its side holds, against one that it does not
_SHARED = 0.35  # each unit that is headed for an objective multiplies its appeal by this


class Goal(NamedTuple):
    hex: Hex
    objective: Objective | None = None
    enemy: bool = False


def goal_of(unit: Unit, known: Intelligence) -> Goal:
    return _objective(unit, known) or _quarry(unit, known)


def _objective(unit: Unit, known: Intelligence) -> Goal | None:
    """Objectives are dealt out to the units that can be there soonest."""
    survey, view = known.survey, known.view
    objectives = [objective for objective in view.settings.objectives if objective.points]
    if not objectives:
        return None
    # The order of the rows must not depend on whose goal is asked for, or two could swap for ever.
    force, places = known.friends, known.own_places
    if unit not in force:  # it is being deployed
        force = sorted([*force, unit], key=lambda each: each.id)
        places = known.places_of(force)
    asked = force.index(unit)
    distances = places.distances(survey.place(*[objective.hex for objective in objectives]))
    moves = distances / np.array([each.profile.move or 1e-9 for each in force])[:, None]
    if len(objectives) > CHOICES:
        moves[asked, np.argsort(moves[asked], kind="stable")[CHOICES:]] = np.inf
    # A side with too few units to guard them all must keep moving on to those that it lacks.
    guarding = _CLAIMED * known.manning**2
    worth = np.array(
        [x.points * (guarding if x.hex in (view.claimed or ()) else 1) for x in objectives]
    )
    known.work.add(100 + len(force) + moves.size // 40)
    turns = known.clock.turns_left + 1 if view.status == "playing" else math.inf
    appeal = (moves <= turns) * worth / (1 + moves)
    while np.count_nonzero(appeal[asked]):
        taker, taken = divmod(int(appeal.argmax()), len(objectives))
        known.work.add(8 + appeal.size // 3000)
        if taker != asked:
            appeal[taker] = 0
            appeal[:, taken] *= _SHARED
            continue
        objective, here = objectives[taken], survey.place(unit.at)
        if may_stand(survey.board[objective.hex], unit.profile.unit_class) and math.isfinite(
            known.marches.moves(objective.hex, unit.profile, here, known.work)[0]
        ):
            return Goal(objective.hex, objective)
        appeal[asked, taken] = 0
    return None


def _quarry(unit: Unit, known: Intelligence) -> Goal:
    """The nearest enemy in sight, or else the nearest lead, or else the next stop of a patrol."""
    survey, view = known.survey, known.view
    leads = [enemy.at for enemy in known.enemies] or [x for x in known.quarry if x != unit.hex]
    known.work.add(100 + len(leads))
    if leads:
        nearest = min(leads, key=lambda hex: survey.board.layout.distance(unit.at, hex))
        return Goal(nearest, enemy=True)
    return Goal(patrol(survey, unit.profile, sorted(view.own).index(unit.id), view.turn))
