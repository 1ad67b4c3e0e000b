"""The best shot that each unit has now."""

from collections import Counter as Tally
from typing import NamedTuple

import numpy as np

from service.rules.combat.odds import backlash, prospect
from service.rules.combat.shot import MOST_FIRERS, Shot, Support, obstacle
from service.rules.computer.harms import harm
from service.rules.computer.intelligence import Intelligence
from service.rules.computer.style import Style
from service.rules.computer.survey import Counts, Lines, Numbers
from service.rules.computer.work import POINT
from service.rules.game import commands as c
from service.rules.game.pieces import Counter, Unit
from service.rules.game.view.options import Target, targets_of
from service.rules.game.view.permits import against_unit

_FOR_VOLLEYS = 15 * POINT


class Aim(NamedTuple):
    worth: float
    unit: Unit
    enemy: Counter
    volley: tuple[tuple[str, ...], Shot] | None = None  # all the firers, if they are several

    @property
    def firers(self) -> tuple[str, ...]:
        return self.volley[0] if self.volley else (self.unit.id,)


def best_shots(known: Intelligence, style: Style) -> list[Aim]:
    """The best first. A weapon that splits its fire may do more against a whole stack."""
    view, survey, enemies, work = known.view, known.survey, known.enemies, known.work
    able = [u for u in known.force if enemies and u.loaded and not against_unit(view, u, c.Fire)]
    if not able:
        return []
    places, spotted = known.places_of(enemies), known.spotted(enemies)

    def harms(lines: Lines, extra_targets: Counts | None = None) -> Numbers:
        # Every unit's nearest enemies come first, so that no unit is left without a target.
        order = lines.distances - lines.distances.min(axis=1, keepdims=True)
        return known.harms.along(lines, order, work, spotted=spotted, extra_targets=extra_targets)

    lines = survey.lines(known.places_of(able), places, work)
    worth, stacks = harms(lines), Tally(places.hexes)
    splits_fire = known.harms.ruleset.splits_fire
    if len(stacks) < len(enemies) and (
        rows := [n for n, unit in enumerate(able) if splits_fire(unit.profile.weapon)]
    ):
        at_once = np.minimum([stacks[hex] for hex in places.hexes], c.MOST_TARGETS)
        splitting = known.places_of([able[n] for n in rows])
        shared = harms(survey.lines(splitting, places, work), at_once - 1) * at_once
        worth[rows] = np.maximum(worth[rows], shared * (worth[rows] > 0))
    prizes = known.prizes(places.hexes, style)
    worth *= prizes
    best = zip(worth.max(axis=1).tolist(), able, worth.argmax(axis=1).tolist(), strict=True)
    aims = [Aim(value, unit, enemies[n]) for value, unit, n in best if value > 0]
    if style.holding and any(effect.retreat for effect in known.harms.ruleset.effects.values()):
        aims = [aim for each in aims if (aim := _with_ground(each, known, style)).worth > 0]
    aims.sort(key=lambda aim: -aim.worth)
    volley = known.harms.ruleset.combined_fire and _best_volley(
        known, style, able, lines, worth, prizes
    )
    return [volley, *aims] if volley else aims


def _with_ground(aim: Aim, known: Intelligence, style: Style) -> Aim:
    firer, target, survey = aim.unit.combatant(), aim.enemy.combatant(), known.survey
    if known.objectives.isdisjoint((firer.hex, target.hex)):
        return aim
    known.work.add(known.harms.shot_ticks)
    line = survey.lines(known.places_of([aim.unit]), known.places_of([aim.enemy]), known.work)
    shot = known.harms.shot(survey, firer, target, int(line.totals[0, 0]))
    return aim._replace(worth=aim.worth + style.holding * _ground_won(shot, known))


def _ground_won(shot: Shot, known: Intelligence) -> float:
    """How many objectives the enemy may be driven off, less those that the firers may be."""
    holders = (x for x in (shot.firer, *shot.supports) if x.hex in known.objectives)
    lost = sum(backlash(shot, x.profile.steps).retreats for x in holders)
    return prospect(shot).retreats * (shot.target.hex in known.objectives) / 2 - lost


def _best_volley(
    known: Intelligence,
    style: Style,
    able: list[Unit],
    lines: Lines,
    alone: Numbers,
    prizes: Numbers,
) -> Aim | None:
    """The combined attack that gains most over what its firers could do apart."""
    harms, apart, best, most = known.harms, alone.max(axis=1), None, 0.0
    indirect = np.array([x.profile.indirect for x in able])[:, None]
    in_sight = lines.detected | (indirect & known.spotted(known.enemies))
    limit = known.work.ticks + _FOR_VOLLEYS
    for n in lines.distances.min(axis=0).argsort(kind="stable").tolist():
        if known.work.ticks > limit:
            break
        enemy, totals, distances = known.enemies[n], lines.totals[:, n], lines.distances[:, n]
        known.work.add(20 + 2 * len(able))
        firers = [
            k
            for k in in_sight[:, n].nonzero()[0].tolist()
            if able[k].profile.attack
            and not obstacle(harms.ruleset, able[k].profile, totals[k], distances[k], True)
        ]
        # Those with least else to do join first, and the strongest of them before the others.
        firers.sort(key=lambda k: (apart[k] - alone[k, n], -(able[k].profile.attack or 0)))
        for size in range(2, min(len(firers), MOST_FIRERS) + 1):
            group = sorted(firers[:size], key=lambda k: -alone[k, n])
            first, *rest = (Support(able[k].at, able[k].profile, int(totals[k])) for k in group)
            shot = harms.shot(
                known.survey, first, enemy.combatant(), first.total, supports=tuple(rest)
            )
            known.work.add(size * harms.shot_ticks)
            worth = harm(shot) * prizes[n] + style.holding * _ground_won(shot, known)
            if (gain := worth - apart[group].sum()) > most:
                ids = tuple(able[k].id for k in group)
                best, most = Aim(worth, able[group[0]], enemy, (ids, shot)), gain
    return best


def order_to_fire(aim: Aim, known: Intelligence) -> tuple[c.Fire, Target]:
    """At the enemy alone or at its stack, whichever does more harm."""
    if aim.volley:
        return c.Fire(units=aim.volley[0], target=aim.enemy.id), Target(
            aim.enemy, aim.volley[1], []
        )
    unit, rules = aim.unit, (known.survey.board, known.harms.ruleset, known.view)
    others = [x for x in known.enemies if x.hex == aim.enemy.hex and x is not aim.enemy]
    stack = [aim.enemy, *others[: c.MOST_TARGETS - 1]]
    targets = list(targets_of(*rules, unit, stack))
    known.work.add(100 + len(stack) ** 2 * known.harms.shot_ticks)
    target = targets[0]
    # A shared shot is weaker, and may be too weak to be fired at some of the stack.
    can_share = others and [len(x.shared) + 1 for x in targets] == [len(stack)] * len(stack)
    if can_share and harm(target.shared[-1]) * len(stack) > harm(target.shot):
        return c.Fire(unit=unit.id, targets=tuple(sorted(enemy.id for enemy in stack))), target
    return c.Fire(unit=unit.id, target=aim.enemy.id), target
