"""The computer's next command. It keeps no memory of the game, so any worker can give it."""

import math
from collections.abc import Mapping, Sequence
from functools import cache, cached_property, lru_cache, partial
from hashlib import shake_128
from itertools import islice
from typing import Literal, NamedTuple

import numpy as np
from msgspec import Struct
from msgspec.structs import replace

from service.rules.combat.odds import hit_chance
from service.rules.combat.ruleset import Ruleset
from service.rules.computer.goals import CHOICES, Goal, goal_of
from service.rules.computer.harms import Harms, harm
from service.rules.computer.intelligence import Intelligence
from service.rules.computer.marches import Marches
from service.rules.computer.shots import Aim, best_shots, order_to_fire
from service.rules.computer.style import Style
from service.rules.computer.survey import Counts, Numbers, Places, Survey
from service.rules.computer.weighing import Clock, Fire, fire_at, weigh
from service.rules.computer.work import POINT
from service.rules.game import commands as c
from service.rules.game.pieces import Area, Conditions, Sky, Unit
from service.rules.game.planet.weather import under
from service.rules.game.view.options import Target, targets_of
from service.rules.game.view.paths import Paths
from service.rules.game.view.permits import against_unit
from service.rules.game.view.views import View
from service.rules.hexes import Hex
from service.rules.movement import Reach, path_to
from service.rules.sight.detection import Hexside
from service.rules.sight.sight import Sight
from service.rules.terrain import Board

VERSION = 2
"""Raise it whenever a change here, or to the styles, makes the computer play differently."""
WEATHERS_KEPT = 2  # this turn's and the forecast
_CLEAR = Sky()
_MOST_HEXES = 400  # weighed for one unit
_LARGE_FORCE = 20  # units
_MOST_TERRAINS = 2000  # with more, reading the map again under the forecast is too much work
# In ticks of work, counted from the start of the decision:
_FOR_MOVES = 70 * POINT  # no more units are weighed for a move, or classes for a place to deploy
_FOR_SHOTS = 100 * POINT  # no more shots are weighed
_FOR_ONE_REACH = 60 * POINT  # and for one search of the hexes that a unit can reach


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


class _Choice(NamedTuple):
    """The best hex for a unit, of those to which it can be sent."""

    unit: Unit
    hex: Hex
    gain: float  # over staying where it is
    prospect: Prospect


class Computer:
    """For games on one board. Keep it for many commands: it remembers what it has worked out."""

    def __init__(self, board: Board, ruleset: Ruleset) -> None:
        self.board, self.ruleset = board, ruleset
        self._harms = cache(lambda edition: Harms(ruleset.as_of(edition)))
        self._marches = lru_cache(WEATHERS_KEPT)(partial(_marches, board))

    def decide(self, view: View, style: Style, seed: str) -> Decision | None:
        """None if play does not wait for this side. `seed` only varies its whims."""
        if not (view.settings.strict and view.actor.side in view.waiting_for()):
            return None
        sky, hexside = view.sky or _CLEAR, view.settings.hexside
        now = later = self._marches(sky.now, hexside)
        if sky.forecast != sky.now and len(self.board.meanings) <= _MOST_TERRAINS:
            later = self._marches(sky.forecast, hexside)
        known = Intelligence(now, later, self._harms(view.settings.edition), view)
        decision = _Turn(known, style, seed).next()
        return replace(decision, work=known.work.points)


def _marches(board: Board, weather: Conditions, hexside: Hexside) -> Marches:
    return Marches(Survey(Sight(under(board, weather), hexside)))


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
        self.work = known.work
        self.rules = known.survey.board, known.harms.ruleset, known.view
        view, limit = self.view, self.view.settings.turn_limit
        left = math.inf if limit is None else limit - view.turn
        self.clock = Clock(left, left == 0 and known.plays_last)

    def next(self) -> Decision:
        if self.view.pending:
            return self._answer(self.view.pending.offered or ())
        if self.view.status == "deploying":
            return self._deploy() or self._orders() or Decision(c.Ready())
        # A large force gets its standing orders first, or it would be weighed again before each.
        return (
            (self._orders() if len(self.known.force) > _LARGE_FORCE else None)
            or self._best_shot(self.style.fire_at_once)
            or self._move()
            or self._last_shot()
            or self._orders()
            or Decision(c.EndTurn(), "better_kept" if self._shots else None)
        )

    def _answer(self, offered: Sequence[str]) -> Decision:
        assert self.view.pending
        mover, shots = [self.view.others[self.view.pending.unit]], []
        for id in offered:
            if self.work.ticks > _FOR_SHOTS:
                break
            self.work.add(200 + self.known.harms.shot_ticks)
            shots += [(target, id) for target in targets_of(*self.rules, self.view.own[id], mover)]
        least = (self.style.react_percent or 0) / 100
        for target, id in sorted(shots, key=lambda shot: -harm(shot[0].shot)):
            if hit_chance(target.shot) >= least:
                return Decision(c.React(id), target)
        return Decision(c.Pass())

    def _orders(self) -> Decision | None:
        """Every unit reacts by a standing order, so that the other player need not wait."""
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
        first, starts = waiting[0], dict[str, Counts]()
        area, closed = self.view.sides[first.side].area, Paths(*self.rules, first).closed
        cells = self.survey.open_cells(area or Area(), list(closed), self.work)
        for unit_class in sorted({unit.profile.unit_class for unit in waiting}):
            if not starts or self.work.ticks <= _FOR_MOVES:
                starts[unit_class] = self.survey.passable(cells, unit_class, self.work)
        # The class with the fewest hexes to choose from is served first.
        unit = min(
            (unit for unit in waiting if unit.profile.unit_class in starts),
            key=lambda u: (len(starts[u.profile.unit_class]), u.profile.move, u.id),
        )
        if not len(cells := starts[unit.profile.unit_class]):
            return Decision(c.Concede())
        goals = self.survey.board.map.cells([x.hex for x in self.view.settings.objectives])
        sample = cells[:: len(cells) // _MOST_HEXES + 1]
        hexes = sorted(self.survey.hexes(np.union1d(sample, goals[np.isin(goals, cells)])))
        # A goal needs a hex to start from, and even a fort should be put near one.
        marcher = replace(unit.profile, move=unit.profile.move or 1)
        placed = replace(unit, hex=hexes[len(hexes) // 2], profile=marcher)
        choice = self._best_hex(placed, hexes, list(range(len(hexes))), math.inf)
        return Decision(c.Deploy(unit.id, choice.hex), choice.prospect)

    def _move(self) -> Decision | None:
        """Units move in order, so those before the last that moved have chosen to stay."""
        force, declined = self.known.force, list[_Choice]()
        start = max((n + 1 for n, unit in enumerate(force) if unit.moved), default=0)
        for unit in force[start:]:
            if against_unit(self.view, unit, c.Move):
                continue
            if declined and self.work.ticks > _FOR_MOVES:
                # Only a move records how far the turn has got, and ending the turn would strand
                # the other units. So of the units weighed last, the one that loses least moves.
                return self._go(max(declined[len(declined) // 2 :], key=lambda each: each.gain))
            if not (found := self._within_reason(unit, self._reachable(unit))):
                continue
            hexes = [unit.at, *found]
            number = {hex: n for n, hex in enumerate(hexes)}
            before = [0, *(number[reach.via] for reach in found.values())]
            choice = self._best_hex(unit, hexes, before, self.clock.turns_left + 1)
            if choice.gain > 0:
                return self._go(choice)
            declined.append(choice)
        return None

    def _go(self, choice: _Choice) -> Decision:
        move = Decision(c.Move(choice.unit.id, choice.hex), choice.prospect)
        return self._parting_shot(choice) or move

    def _reachable(self, unit: Unit) -> Mapping[Hex, Reach]:
        """A very fast unit on intricate ground considers only part of its move."""
        paths, each_hex = Paths(*self.rules, unit), 3 + 3 * self.survey.most_step_ticks
        if len(self.survey.kinds) * each_hex > _FOR_ONE_REACH:
            paths.allowance = min(paths.allowance, math.isqrt(_FOR_ONE_REACH // each_hex // 3))
        found = paths.reachable()
        self.work.add(50 + len(self.view.own) + len(self.view.others) + len(found) * each_hex)
        return found

    def _within_reason(self, unit: Unit, found: Mapping[Hex, Reach]) -> Mapping[Hex, Reach]:
        """Keep the nearest hexes, and the ways to near objectives and to a few far hexes."""
        if len(found) <= _MOST_HEXES:
            return found
        goals = [each.hex for each in self.view.settings.objectives if each.hex in found]
        near = sorted(goals, key=partial(self.survey.board.layout.distance, unit.at))[:CHOICES]
        ends = [hex for hex in goals if hex in near] + list(found)[:: len(found) // 20]
        kept = [*islice(found, _MOST_HEXES // 2), *(h for end in ends for h in path_to(end, found))]
        return {hex: found[hex] for hex in kept}

    def _best_hex(self, unit: Unit, hexes: list[Hex], before: list[int], turns: float) -> _Choice:
        """In play, the first of `hexes` is where the unit stands, and is not chosen."""
        goal, skip = goal_of(unit, self.known, turns), int(self.view.status == "playing")
        worth, fire = weigh(unit, hexes, np.array(before), goal, self.known, self.style, self.clock)
        worth += self.style.whim * self._whims(unit, len(hexes))
        n = skip + int(worth[skip:].argmax())
        numbers = fire.on_the_way[n], fire.next_turn[n], fire.next_turn[0], fire.shot[n]
        return _Choice(unit, hexes[n], worth[n] - worth[0], Prospect(goal, *map(float, numbers)))

    def _whims(self, unit: Unit, count: int) -> Numbers:
        """From 0 to 1 for each hex, and the same whenever this is asked again in the turn."""
        label = f"{self.seed}/{self.view.turn}/{unit.id}".encode()
        return np.frombuffer(shake_128(label).digest(count), np.uint8) / 255.0

    @cached_property
    def _shots(self) -> list[Aim]:
        return best_shots(self.known)

    def _fire(self, aim: Aim) -> Decision:
        return Decision(*order_to_fire(aim, self.known))

    def _best_shot(self, least: float) -> Decision | None:
        return next((self._fire(aim) for aim in self._shots if aim.worth >= least), None)

    def _parting_shot(self, choice: _Choice) -> Decision | None:
        """Fire before moving, if there is no better use for the shot after it."""
        if aim := next((aim for aim in self._shots if aim.unit is choice.unit), None):
            later = max(choice.prospect.shot, self._kept(choice.unit, choice.hex))
            if aim.worth > later * (1 - choice.prospect.risk_on_the_way):
                return self._fire(aim)
        return None

    def _last_shot(self) -> Decision | None:
        """With no work left to ask whether a shot is better kept, it is taken."""
        for aim in self._shots:
            if self.work.ticks > _FOR_SHOTS or aim.worth > self._kept(aim.unit, aim.unit.at):
                return self._fire(aim)
        return None

    def _kept(self, unit: Unit, hex: Hex) -> float:
        """What the unit's shot is worth if it is kept for a reaction there."""
        if self.clock.has_last_word or not self.style.overwatch:
            return 0
        here = Places(self.survey, [hex])
        fire: Fire = fire_at(unit, here, np.zeros(1, np.intp), self.known, self.style)
        return self.style.overwatch * float(fire.watch[0])
