"""The computer's next command. It keeps no memory of the game, so any worker can give it."""

import math
from collections.abc import Mapping, Sequence
from hashlib import shake_128
from itertools import islice
from typing import Literal

import numpy as np
from msgspec import Struct
from msgspec.structs import replace

from service.json_values import Json
from service.rules.combat.odds import hit_chance
from service.rules.combat.ruleset import Ruleset
from service.rules.computer.goals import Goal, goal_of
from service.rules.computer.intelligence import Intelligence
from service.rules.computer.style import Style
from service.rules.computer.survey import Numbers, Places, Survey, harm
from service.rules.computer.weighing import Clock, Fire, fire_at, weigh
from service.rules.game import commands as c
from service.rules.game.pieces import Conditions, Sky, Unit
from service.rules.game.planet.weather import under
from service.rules.game.view.options import Target, options, targets_of
from service.rules.game.view.paths import Paths
from service.rules.game.view.permits import against_unit
from service.rules.game.view.views import View
from service.rules.hexes import Hex
from service.rules.movement import Reach, path_to
from service.rules.terrain import Board

VERSION = 1
"""Raise it whenever a change here, or to the styles, makes the computer play differently."""
EVENTS_READ = 100
"""How many of the side's latest events `decide` is to be given."""
_CLEAR = Sky()
_MOST_HEXES = 400  # weighed for one unit


class Prospect(Struct, frozen=True):
    """Why a hex was chosen. Each number is for that hex, or for where the unit stood."""

    goal: Goal
    risk_on_the_way: float
    danger: float
    danger_before: float
    shot: float


class Decision(Struct, frozen=True):
    command: c.Command
    why: Target | Prospect | Literal["better_kept"] | None = None
    work: int = 1  # in points, from 1 to `work.MOST_WORK`. It rests on the side's view alone


class Computer:
    """For games on one board. Keep it for many commands: it remembers what it has worked out."""

    def __init__(self, board: Board, ruleset: Ruleset) -> None:
        self.board, self.ruleset = board, ruleset
        self._surveys: dict[object, Survey] = {}

    def decide(
        self, view: View, recent: Sequence[Json], style: Style, seed: str
    ) -> Decision | None:
        """None if play does not wait for this side. `seed` only varies its whims."""
        side = view.actor.side
        if not (side and view.settings.strict and view.must_act(side)):
            return None
        sky = view.sky or _CLEAR
        now, later = self._survey(view, sky.now), self._survey(view, sky.forecast)
        return _Turn(Intelligence(now, later, view, recent[-EVENTS_READ:]), style, seed).next()

    def _survey(self, view: View, weather: Conditions) -> Survey:
        if (key := (weather, view.settings.hexside)) not in self._surveys:
            self._surveys[key] = Survey(under(self.board, weather), self.ruleset, key[1])
        return self._surveys[key]


def way_out(board: Board, ruleset: Ruleset, view: View) -> c.Command:
    """The plainest command that lets play go on, for when `decide` has failed."""
    if view.status != "deploying":
        return c.Pass() if view.pending else c.EndTurn()
    for unit in view.undeployed(view.actor.side or ""):
        hexes = Paths(board, ruleset, view, unit).starts()
        return c.Deploy(unit.id, hexes[0]) if hexes else c.Concede()
    return c.Ready()


class _Turn:
    def __init__(self, known: Intelligence, style: Style, seed: str) -> None:
        self.known, self.style, self.seed = known, style, seed
        self.view, self.survey = known.view, known.survey
        self.rules = known.survey.board, known.survey.ruleset, known.view
        view, limit = self.view, self.view.settings.turn_limit
        left = math.inf if limit is None else limit - view.turn
        self.clock = Clock(left, left == 0 and known.plays_last)

    def next(self) -> Decision:
        if self.view.pending:
            return self._answer(self.view.pending.offered or ())
        if self.view.status == "deploying":
            return self._deploy() or self._orders() or Decision(c.Ready())
        return (
            self._best_shot(self.style.fire_at_once)
            or self._move()
            or self._last_shot()
            or self._orders()
            or Decision(c.EndTurn(), "better_kept" if self._shots() else None)
        )

    def _answer(self, offered: Sequence[str]) -> Decision:
        shots = [(t, id) for id in offered for t in options(*self.rules, self.view.own[id]).targets]
        least = (self.style.react_percent or 0) / 100
        for target, id in sorted(shots, key=lambda shot: -harm(shot[0].shot)):
            if hit_chance(target.shot) >= least:
                return Decision(c.React(id), target)
        return Decision(c.Pass())

    def _orders(self) -> Decision | None:
        """`ask` would only keep the other player waiting."""
        for unit in self.known.force:
            percent = self.style.react_percent
            if unit.reaction != "auto" or percent not in (None, unit.min_percent):
                return Decision(c.SetReaction(unit.id, "auto", percent))
        return None

    def _deploy(self) -> Decision | None:
        """Units that cannot move go first, since they must stand where they are needed."""
        waiting = self.view.undeployed(self.view.actor.side or "")
        if not waiting:
            return None
        # One of each class is asked, and the class with the least choice is served first.
        kinds = {unit.profile.unit_class: unit for unit in waiting}
        starts = {kind: Paths(*self.rules, unit).starts() for kind, unit in kinds.items()}
        unit = min(waiting, key=lambda u: (len(starts[u.profile.unit_class]), u.profile.move, u.id))
        if not (hexes := starts[unit.profile.unit_class]):
            return Decision(c.Concede())
        goals = {objective.hex for objective in self.view.settings.objectives}
        hexes = sorted({*hexes[:: len(hexes) // _MOST_HEXES + 1], *goals.intersection(hexes)})
        # A goal needs a hex to start from, and even a fort should be put near one.
        marcher = replace(unit.profile, move=unit.profile.move or 1)
        placed = replace(unit, hex=hexes[len(hexes) // 2], profile=marcher)
        hex, prospect = self._best_hex(placed, hexes, list(range(len(hexes))), math.inf)
        return Decision(c.Deploy(unit.id, hex), prospect)

    def _move(self) -> Decision | None:
        """Units move in order, so those before the last that moved have chosen to stay."""
        force = self.known.force
        start = max((n + 1 for n, unit in enumerate(force) if unit.moved), default=0)
        for unit in force[start:]:
            if against_unit(self.view, unit, c.Move):
                continue
            found = self._within_reason(Paths(*self.rules, unit).reachable())
            hexes = [unit.at, *found]
            number = {hex: n for n, hex in enumerate(hexes)}
            before = [0, *(number[reach.via] for reach in found.values())]
            hex, prospect = self._best_hex(unit, hexes, before, self.clock.turns_left + 1)
            if hex != unit.at:
                return self._parting_shot(unit, hex, prospect) or Decision(
                    c.Move(unit.id, hex), prospect
                )
        return None

    def _within_reason(self, found: Mapping[Hex, Reach]) -> Mapping[Hex, Reach]:
        """For a very fast unit: the nearest hexes, and the ways to objectives and the farthest."""
        if len(found) <= _MOST_HEXES:
            return found
        ends = [
            objective.hex for objective in self.view.settings.objectives if objective.hex in found
        ]
        ends += list(found)[:: len(found) // 20]
        kept = [*islice(found, _MOST_HEXES // 2), *(h for end in ends for h in path_to(end, found))]
        return {hex: found[hex] for hex in kept}

    def _best_hex(
        self, unit: Unit, hexes: list[Hex], before: list[int], turns: float
    ) -> tuple[Hex, Prospect]:
        goal = goal_of(unit, self.known, turns)
        worth, fire = weigh(unit, hexes, np.array(before), goal, self.known, self.style, self.clock)
        n = int((worth + self.style.whim * self._whims(unit, len(hexes))).argmax())
        numbers = fire.on_the_way[n], fire.next_turn[n], fire.next_turn[0], fire.shot[n]
        return hexes[n], Prospect(goal, *map(float, numbers))

    def _whims(self, unit: Unit, count: int) -> Numbers:
        """From 0 to 1 for each hex, and the same whenever this is asked again in the turn."""
        label = f"{self.seed}/{self.view.turn}/{unit.id}".encode()
        return np.frombuffer(shake_128(label).digest(count), np.uint8) / 255.0

    def _shots(self, units: Sequence[Unit] | None = None) -> list[tuple[float, Unit, Target]]:
        """Each unit's best, and the best first."""
        shots, enemies = [], self.known.enemies
        for unit in (self.known.force if units is None else units) if enemies else ():
            if unit.loaded and not against_unit(self.view, unit, c.Fire):
                targets = [(self._worth(t), t) for t in targets_of(*self.rules, unit, enemies)]
                if targets and (best := max(targets, key=lambda each: each[0]))[0] > 0:
                    shots.append((best[0], unit, best[1]))
        return sorted(shots, key=lambda shot: -shot[0])

    def _worth(self, target: Target) -> float:
        """Missiles may do more against a whole stack. One that holds an objective must go first."""
        whole_stack = harm(target.shared[-1]) * (len(target.shared) + 1) if target.shared else 0
        in_the_way = self.view.settings.objective_at(target.enemy.hex) is not None
        return max(harm(target.shot), whole_stack) * (1.3 if in_the_way else 1)

    def _fire(self, unit: Unit, target: Target) -> Decision:
        if target.shared and harm(target.shared[-1]) * (len(target.shared) + 1) > harm(target.shot):
            stack = [enemy.id for enemy in self.known.enemies if enemy.hex == target.enemy.hex]
            return Decision(c.Fire(unit.id, targets=tuple(stack[: c.MOST_TARGETS])), target)
        return Decision(c.Fire(unit.id, target.enemy.id), target)

    def _best_shot(self, least: float) -> Decision | None:
        return next((self._fire(u, t) for worth, u, t in self._shots() if worth >= least), None)

    def _parting_shot(self, unit: Unit, hex: Hex, prospect: Prospect) -> Decision | None:
        """Fire before moving, if there is no better use for the shot after it."""
        for worth, _, target in self._shots([unit]):
            later = max(prospect.shot, self._kept(unit, hex))
            if worth > later * (1 - prospect.risk_on_the_way):
                return self._fire(unit, target)
        return None

    def _last_shot(self) -> Decision | None:
        worthwhile = ((u, t) for worth, u, t in self._shots() if worth > self._kept(u, u.at))
        return next((self._fire(unit, target) for unit, target in worthwhile), None)

    def _kept(self, unit: Unit, hex: Hex) -> float:
        """What the unit's shot is worth if it is kept for a reaction there."""
        if self.clock.has_last_word or not self.style.overwatch:
            return 0
        here = Places(self.survey, [hex])
        fire: Fire = fire_at(unit, here, np.zeros(1, np.intp), self.known, self.style)
        return self.style.overwatch * float(fire.watch[0])
