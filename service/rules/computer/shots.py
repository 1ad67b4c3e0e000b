"""The best shot that each unit has now."""

from collections import Counter as Tally
from typing import NamedTuple

import numpy as np

from service.rules.computer.harms import harm
from service.rules.computer.intelligence import Intelligence
from service.rules.computer.survey import Counts, Numbers, Places
from service.rules.game import commands as c
from service.rules.game.pieces import Counter, Unit
from service.rules.game.view.options import Target, targets_of
from service.rules.game.view.permits import against_unit

_ON_AN_OBJECTIVE = 1.3  # such an enemy is in the way, so harming it is worth this much more


class Aim(NamedTuple):
    worth: float
    unit: Unit
    enemy: Counter


def best_shots(known: Intelligence) -> list[Aim]:
    """The best first. A weapon that splits its fire may do more against a whole stack."""
    view, survey, enemies, work = known.view, known.survey, known.enemies, known.work
    able = [u for u in known.force if enemies and u.loaded and not against_unit(view, u, c.Fire)]
    if not able:
        return []
    targets, places = [x.profile for x in enemies], Places(survey, [x.at for x in enemies])

    def harms(units: list[Unit], extra_targets: Counts | None = None) -> Numbers:
        lines = survey.lines(Places(survey, [unit.at for unit in units]), places, work)
        # Every unit's nearest enemies come first, so that no unit is left without a target.
        order = lines.distances - lines.distances.min(axis=1, keepdims=True)
        firers = [unit.profile for unit in units]
        return known.harms.along(lines, firers, targets, order, work, extra_targets)

    worth, stacks = harms(able), Tally(places.hexes)
    splits_fire = known.harms.ruleset.splits_fire
    if len(stacks) < len(enemies) and (
        rows := [n for n, unit in enumerate(able) if splits_fire(unit.profile.weapon)]
    ):
        at_once = np.minimum([stacks[hex] for hex in places.hexes], c.MOST_TARGETS)
        shared = harms([able[n] for n in rows], at_once - 1) * at_once
        worth[rows] = np.maximum(worth[rows], shared * (worth[rows] > 0))
    goals = {objective.hex for objective in view.settings.objectives}
    worth *= [_ON_AN_OBJECTIVE if hex in goals else 1 for hex in places.hexes]
    best = zip(worth.max(axis=1).tolist(), able, worth.argmax(axis=1).tolist(), strict=True)
    aims = [Aim(value, unit, enemies[n]) for value, unit, n in best if value > 0]
    return sorted(aims, key=lambda aim: -aim.worth)


def order_to_fire(aim: Aim, known: Intelligence) -> tuple[c.Fire, Target]:
    """At the enemy alone or at its stack, whichever does more harm."""
    unit, rules = aim.unit, (known.survey.board, known.harms.ruleset, known.view)
    others = [x for x in known.enemies if x.hex == aim.enemy.hex and x is not aim.enemy]
    stack = [aim.enemy, *others[: c.MOST_TARGETS - 1]]
    targets = list(targets_of(*rules, unit, stack))
    known.work.add(100 + len(stack) ** 2 * known.harms.shot_ticks)
    target = targets[0]
    # A shared shot is weaker, and may be too weak to be fired at some of the stack.
    can_share = others and [len(x.shared) + 1 for x in targets] == [len(stack)] * len(stack)
    if can_share and harm(target.shared[-1]) * len(stack) > harm(target.shot):
        return c.Fire(unit.id, targets=tuple(sorted(enemy.id for enemy in stack))), target
    return c.Fire(unit.id, aim.enemy.id), target
