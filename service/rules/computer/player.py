"""The computer's next command. It keeps no memory of the game, so any worker can give it."""

from collections.abc import Sequence
from functools import cache, cached_property, lru_cache, partial
from hashlib import shake_128
from typing import Literal, NamedTuple

import numpy as np
from msgspec import Struct
from msgspec.structs import replace

from service.rules.combat.odds import hit_chance
from service.rules.combat.ruleset import Ruleset
from service.rules.computer.buying import best_buy
from service.rules.computer.commander.planning import Step
from service.rules.computer.commander.squads import next_step
from service.rules.computer.deploying import in_order, placed, planned, starts_of
from service.rules.computer.goals import Goal, goal_of
from service.rules.computer.harms import Harms, harm
from service.rules.computer.intelligence import Intelligence
from service.rules.computer.marches import Marches
from service.rules.computer.routes import MOST_HEXES, Routes, routes_of
from service.rules.computer.shots import Aim, best_shots, order_to_fire
from service.rules.computer.style import Style
from service.rules.computer.survey import Numbers, Places, Survey
from service.rules.computer.weighing import fire_at, weigh
from service.rules.computer.work import POINT
from service.rules.game import commands as c
from service.rules.game.pieces import Conditions, Sky, Unit
from service.rules.game.planet.weather import under
from service.rules.game.view.options import Target, targets_of
from service.rules.game.view.paths import Paths
from service.rules.game.view.permits import against_unit
from service.rules.game.view.views import View
from service.rules.hexes import Hex
from service.rules.sight.detection import Hexside
from service.rules.sight.sight import Sight
from service.rules.terrain import Board

VERSION = 2
"""Raise it whenever a change here, or to the styles, makes the computer play differently."""
WEATHERS_KEPT = 2  # this turn's and the forecast
_CLEAR = Sky()
_WAITING = 0.4  # what a shot may gain, if others are still to come up and join it
_MOST_TERRAINS = 2000  # with more, reading the map again under the forecast is too much work
# In ticks of work, counted from the start of the decision:
_FOR_MOVES = 70 * POINT  # no more units are weighed for a move, or classes for a place to deploy
_FOR_SHOTS = 100 * POINT  # no more shots are weighed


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
    plan: tuple[Step, ...] = ()  # of which the command is the first part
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

    def decide(
        self, view: View, style: Style, seed: str, *, orders: bool = True
    ) -> Decision | None:
        """None if play does not wait for this side. `seed` only varies its whims.

        In a person's place, `orders=False` leaves their standing orders as they are.
        """
        if not (view.settings.strict and view.actor.side in view.waiting_for()):
            return None
        if not self.ruleset.reactions:
            style = replace(style, **style.without_reactions)
        known = self.intelligence(view)
        return replace(_Turn(known, style, seed).next(orders), work=known.work.points)

    def intelligence(self, view: View) -> Intelligence:
        sky, hexside = view.sky or _CLEAR, view.settings.hexside
        now = later = self._marches(sky.now, hexside)
        if sky.forecast != sky.now and len(self.board.meanings) <= _MOST_TERRAINS:
            later = self._marches(sky.forecast, hexside)
        return Intelligence(now, later, self._harms(view.settings.edition), view)


def _marches(board: Board, weather: Conditions, hexside: Hexside) -> Marches:
    return Marches(Survey(Sight(under(board, weather), hexside)))


def way_out(board: Board, ruleset: Ruleset, view: View) -> c.Command:
    """The plainest command that lets play go on, for when `decide` has failed."""
    if view.status != "deploying":
        return c.Pass() if view.pending else c.EndTurn()
    side = view.actor.side or ""
    for unit in view.undeployed(side):
        hexes = Paths(board, ruleset, view, unit).starts()
        return c.Deploy(unit.id, hexes[0]) if hexes else c.Concede()
    if not view.own and (prices := view.for_sale(side)):
        return c.Buy(unit_type=min(prices, key=lambda name: (prices[name], name)))
    return c.Ready()


class _Turn:
    def __init__(self, known: Intelligence, style: Style, seed: str) -> None:
        self.known, self.style, self.seed = known, style, seed
        self.view, self.survey = known.view, known.survey
        self.work, self.clock = known.work, known.clock
        self.rules = known.survey.board, known.harms.ruleset, known.view

    def next(self, orders: bool) -> Decision:
        if self.view.pending:
            return self._answer(self.view.pending.offered or ())
        if orders and self.known.harms.ruleset.reactions and (order := self._orders()):
            return order
        if self.view.status == "deploying":
            return self._deploy() or self._buy() or Decision(c.Ready())
        if self.style.foresight and (decision := self._planned()):
            return decision
        return (
            self._early_shot()
            or self._move()
            or self._last_shot()
            or self._follow_up()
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
        known, waiting = self.known, self.view.undeployed(self.view.actor.side or "")
        if not waiting:
            return None
        starts = starts_of({unit.profile.unit_class for unit in waiting}, known, _FOR_MOVES)
        first, *_ = waiting = in_order(waiting, starts)
        if not len(starts[first.profile.unit_class]):
            return Decision(c.Concede())
        if self.style.foresight:
            plan = planned(waiting, starts, known, self.style, _FOR_MOVES)
            if plan and (hex := plan[0].to):
                return Decision(c.Deploy(first.id, hex), plan=plan if plan[1:] else ())
        choice = self._best_hex(*placed(first, starts, known, MOST_HEXES))
        return Decision(c.Deploy(first.id, choice.hex), choice.prospect)

    def _buy(self) -> Decision | None:
        """Each unit is deployed before the next is bought, so that there is room for them all."""
        side, types = self.view.actor.side or "", self.known.harms.ruleset.unit_types
        if not (prices := self.view.for_sale(side)):
            return None
        starts = starts_of({types[name].unit_class for name in prices}, self.known, _FOR_MOVES)
        prices = {k: x for k, x in prices.items() if len(starts.get(types[k].unit_class, ()))}
        if not prices:
            return None if self.view.own else Decision(c.Concede())
        whims = self._whims(f"buy {len(self.view.own)}", len(prices))
        budget = self.view.budget_left(side)
        return Decision(c.Buy(unit_type=best_buy(self.known, prices, budget, whims)))

    def _planned(self) -> Decision | None:
        """None if there is too much to plan, or only shots that may combine are left."""
        if (found := next_step(self.known, self.style, _FOR_MOVES)) is None:
            return None
        step, plan = found
        if step is None:
            if self.known.harms.ruleset.combined_fire:
                return self._last_shot() or self._follow_up() or Decision(c.EndTurn())
            return Decision(c.EndTurn(), "better_kept" if any(x.covers for x in plan) else None)
        if step.target and step.fires_first:
            return replace(self._fire(Aim(step.shot, step.unit, step.target)), plan=plan)
        id = step.unit.id
        return Decision(c.Move(id, path=step.path) if step.path else c.Move(id, step.to), plan=plan)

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
            if len((routes := routes_of(unit, self.known)).hexes) == 1:
                continue
            choice = self._best_hex(unit, routes)
            if choice.gain > 0:
                return self._go(choice)
            declined.append(choice)
        return None

    def _follow_up(self) -> Decision | None:
        """A unit that chose to stay may now take an objective that a shot has cleared."""
        known, distance = self.known, self.survey.board.layout.distance
        if not (self.style.clearing and any(not unit.loaded for unit in known.force)):
            return None
        taken = {x.at for x in (*known.enemies, *known.friends)}.union(self.view.claimed or ())
        free = sorted(known.objectives - taken)
        for unit in known.force:
            if self.work.ticks > _FOR_SHOTS or against_unit(self.view, unit, c.Move):
                continue
            self.work.add(len(free))
            near = any(distance(unit.at, hex) <= (unit.profile.move or 0) for hex in free)
            if near and len((routes := routes_of(unit, known)).hexes) > 1:
                choice = self._best_hex(unit, routes)
                if choice.gain > 0 and choice.hex in free:
                    return self._go(choice)
        return None

    def _go(self, choice: _Choice) -> Decision:
        move = Decision(c.Move(choice.unit.id, choice.hex), choice.prospect)
        return self._parting_shot(choice) or move

    def _best_hex(self, unit: Unit, routes: Routes) -> _Choice:
        """In play, the hex where the unit stands is not chosen."""
        goal, skip = goal_of(unit, self.known), int(self.view.status == "playing")
        worth, fire = weigh(unit, routes, goal, self.known, self.style)
        worth += self.style.whim * self._whims(unit.id, len(routes.hexes))
        n = skip + int(worth[skip:].argmax())
        numbers = fire.on_the_way[n], fire.next_turn[n], fire.next_turn[0], fire.shot[n]
        return _Choice(
            unit, routes.hexes[n], worth[n] - worth[0], Prospect(goal, *map(float, numbers))
        )

    def _whims(self, subject: str, count: int) -> Numbers:
        """From 0 to 1 for each hex, and the same whenever this is asked again in the turn."""
        label = f"{self.seed}/{self.view.turn}/{subject}".encode()
        return np.frombuffer(shake_128(label).digest(count), np.uint8) / 255.0

    @cached_property
    def _shots(self) -> list[Aim]:
        return best_shots(self.known, self.style)

    def _fire(self, aim: Aim) -> Decision:
        return Decision(*order_to_fire(aim, self.known))

    def _early_shot(self) -> Decision | None:
        """Where attacks combine, only a sure one does not wait for the others to come up."""
        least = self.style.fire_at_once + _WAITING * self.known.harms.ruleset.combined_fire
        return next((self._fire(aim) for aim in self._shots if aim.worth >= least), None)

    def _parting_shot(self, choice: _Choice) -> Decision | None:
        """Fire before moving, if there is no better use for the shot after it."""
        if aim := next((x for x in self._shots if choice.unit.id in x.firers), None):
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
        reacts = self.known.harms.ruleset.reactions and not self.clock.has_last_word
        if not (reacts and self.style.overwatch):
            return 0
        there = Places(self.survey, [hex], [unit.profile])
        fire = fire_at(there, np.zeros(1, np.intp), self.known, self.style)
        return self.style.overwatch * float(fire.watch[0])
