"""A commander's plan: one action for each unit of a squad, tried together against the replies.

Plans are played out by their odds and not by dice, so that luck cannot favor one of them.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from service.rules.computer.commander.actions import KEEPS, Mover, actions_of
from service.rules.computer.commander.imagining import imagine
from service.rules.computer.commander.instincts import instincts
from service.rules.computer.intelligence import Intelligence
from service.rules.computer.style import Foresight, Style
from service.rules.computer.survey import Counts, Numbers
from service.rules.computer.weighing import stake
from service.rules.game.pieces import Counter, Unit
from service.rules.hexes import Hex

_SHORTLIST = 7  # of a unit's actions: this many of its best, and as many of its best shots
_TEMPTING = 0.15  # a reaction this good is taken, and so spares the units that follow
_UNSEEN = 0.25  # how much an enemy reckons with a unit that it does not see
_CLAIM, _LOST = 0.85, 0.08  # the chance of holding an objective that is claimed, or is not
_LEFT_ALONE = 0.55  # of keeping an empty one through the enemy's last turn


class Step(NamedTuple):
    """One unit's part in a plan."""

    unit: Unit
    to: Hex | None
    path: tuple[Hex, ...]  # if it is not the cheapest
    target: Counter | None
    fires_first: bool
    shot: float
    risk: float  # of being lost on the way
    covers: bool  # it keeps its shot, and an enemy may come into its sights


class Planner:
    def __init__(self, squad: Sequence[Mover], known: Intelligence, style: Style) -> None:
        assert style.foresight
        self.foresight: Foresight = style.foresight
        if known.advantage <= 0 and not known.view.claimed:
            style = replace(style, deadline=self.foresight.desperation)
        self.squad, self.known, self.style, self.clock = squad, known, style, known.clock
        foes = self.foes = imagine(known, self.foresight, squad[0].unit.at)
        self.instinct = instincts(known, style)
        self.actions = actions_of(squad, foes, known, style, self.instinct)
        self.moving = foes.moves > 0
        # An enemy with no reason to choose is as likely to stay as to go anywhere else.
        self.habit = np.where(self.moving, foes.moves, self.foresight.staying)
        self.prizes = known.prizes([foes.hexes[n] for n in foes.first], style)
        self.cells = known.survey.board.map.cells(self.actions.hexes)
        self.fires_first = np.asarray(self.actions.before.any(axis=1))
        self.stake = stake(style, known.clock, bool(known.view.settings.objectives))
        self.stake *= 1 + self.foresight.prudence * np.tanh(known.advantage / 2)

    def plan(self) -> list[Step]:
        """Improve a cautious plan and an attack, a unit at a time, and take the better."""
        unit, target = self.actions.unit, self.actions.target
        idle = np.unique(unit, return_index=True)[1]
        alone = self._worth(self._varied(idle, np.arange(len(unit))))
        shortlist, careful, attack = [], [], []
        for n, nothing in enumerate(idle):
            (own,) = (unit == n).nonzero()
            own = own[np.argsort(-alone[own], kind="stable")]
            moves_first = own[(target[own] != KEEPS) & ~self.fires_first[own]]
            firing = own[target[own] != KEEPS]
            shortlist += [nothing, *own[:_SHORTLIST], *moves_first[:_SHORTLIST], *firing[:2]]
            careful.append(own[0])
            attack.append(firing[0] if len(firing) else own[0])
        starts = dict.fromkeys([tuple(careful), tuple(attack)])
        improved = [self._improved(np.array(x), np.unique(shortlist)) for x in starts]
        _, plan = max(improved, key=lambda each: each[0])
        return [self._step(action) for action in plan.tolist()]

    def _varied(self, plan: Counts, actions: Counts) -> Counts:
        """The plan with each of these actions in place of its unit's."""
        plans = np.tile(plan, (len(actions), 1))
        plans[np.arange(len(actions)), self.actions.unit[actions]] = actions
        return plans

    def _improved(self, plan: Counts, actions: Counts) -> tuple[float, Counts]:
        for _ in self.squad:
            plans = self._varied(plan, actions)
            worths = self._worth(plans)
            if (plan == (plan := plans[worths.argmax()])).all():
                break
        return worths.max(), plan

    def _worth(self, plans: Counts) -> Numbers:
        """Of each plan. Arrays here are by unit, then by plan, then by foe or foe's place."""
        actions, foes, chosen = self.actions, self.foes, plans.T
        places = actions.place[chosen]
        self.known.work.add(300 + plans.size * (20 + len(foes.owner)) // 40)
        alive = foes.presence * (1 - actions.before[chosen]).prod(axis=0)
        loaded, arrives = self.style.loaded * foes.loaded, np.empty(chosen.shape)
        for n, reactions in enumerate(actions.on_the_way[places]):
            arrives[n] = (1 - alive * loaded * reactions).prod(axis=1)
            loaded = np.where(reactions > _TEMPTING, loaded * self.foresight.reloaded, loaded)
            alive = alive * (1 - arrives[n, :, None] * actions.after[chosen[n]])
        killed, instinct = (foes.presence - alive) @ self.prizes, self.instinct
        worth: Numbers = (1 + instinct["kills"]) * killed
        losses = np.zeros(chosen.shape)
        if len(foes.owner) and not self.clock.has_last_word:
            losses, reactions, next_shots = self._replies(chosen, arrives, alive)
            killed += self.foresight.overwatch * reactions
            worth += (self.foresight.overwatch + instinct["reactions"]) * reactions
            worth += (self.foresight.next_shot + instinct["next shots"]) * next_shots
        holds = arrives * (1 - losses / 2)
        worth += (
            actions.there[places] * holds
            + actions.appeal[places]
            - (self.stake - instinct["losses on the way"]) * (1 - arrives)
            - (self.stake - instinct["losses in reply"]) * arrives * losses
            + instinct["kept shots"] * actions.keeps[chosen]
            + instinct["first shots"] * self.fires_first[chosen]
        ).sum(axis=0)
        for n in range(1, len(places)):
            stacked = self.cells[places[n]] == self.cells[places[:n]]
            worth -= self.foresight.stacking * stacked.sum(axis=0)
        if self.clock.turns_left or not self.known.view.settings.objectives:
            return worth
        lead = self.known.advantage + killed - (1 - arrives * (1 - losses)).sum(axis=0)
        finish = self.foresight.finish + instinct["finish"]
        return worth + finish * self._ending(places, holds, lead)

    def _replies(self, chosen: Counts, arrives: Numbers, alive: Numbers) -> tuple[Numbers, ...]:
        """Each unit's chance of loss in the enemy's turn; the harm of reactions; of next shots."""
        actions, foes, foresight = self.actions, self.foes, self.foresight
        places, present = actions.place[chosen], arrives[:, :, None]
        shots, ours = actions.theirs[places] * present, actions.ours[places]
        reactions = ours * self.moving * (present * actions.keeps[chosen][:, :, None])
        gets_there = (1 - reactions).prod(axis=0)
        aware = (_UNSEEN + (1 - _UNSEEN) * actions.noticed[places])[:, :, None]
        appeal = (aware * shots).max(axis=0) - (aware * reactions).sum(axis=0)
        goes = self.habit * np.exp(foresight.cunning * appeal)
        goes *= (alive / np.add.reduceat(goes, foes.first, axis=1))[:, foes.owner]
        there = goes * gets_there
        # Each enemy has one shot, and most likely takes its best.
        liking = shots * shots
        liking *= liking
        fired = there / (liking.sum(axis=0) + 1e-12)
        losses = 1 - np.exp(-foresight.danger * (liking * shots * fired).sum(axis=2))
        next_shots = ((ours * there).sum(axis=2).clip(max=0.6) * arrives * (1 - losses)).sum(axis=0)
        return losses, (goes - there).sum(axis=1), next_shots * (self.clock.turns_left > 0)

    def _ending(self, places: Counts, holds: Numbers, lead: Numbers) -> Numbers:
        """From -1 to 1, how sure a last turn makes of winning. Only a gamble helps a lost cause."""
        view = self.known.view
        objectives, hexes = view.settings.objectives, self.actions.hexes
        squad = {x.unit.id for x in self.squad}
        guarded = {x.hex for x in self.known.friends if x.id not in squad}
        margin = 0.6 * np.tanh(lead) * min((x.points for x in objectives if x.points), default=1)
        doubt = np.full(len(lead), 0.2)
        self.known.work.add(len(objectives) * (30 + places.size // 100))
        for each in objectives:
            claimed = each.hex in (view.claimed or ())
            chance = _CLAIM if claimed else _LOST
            if not (self.clock.has_last_word or each.hex in guarded):
                chance *= _LEFT_ALONE
            takes = np.array([hex == each.hex for hex in hexes])
            takes = takes & (claimed | ~self.actions.stays)
            ours = 1 - (1 - chance) * (1 - takes[places] * holds).prod(axis=0)
            margin += each.points * (2 * ours - 1)
            doubt += 4 * each.points**2 * ours * (1 - ours)
        found: Numbers = np.tanh(margin / np.sqrt(doubt))
        return found

    def _step(self, action: int) -> Step:
        actions, foes = self.actions, self.foes
        place, target = actions.place[action], actions.target[action]
        return Step(
            unit=self.squad[actions.unit[action]].unit,
            to=None if actions.stays[place] else actions.hexes[place],
            path=tuple(actions.paths.get(place, ())),
            target=None if target == KEEPS else foes.seen[target],
            fires_first=bool(self.fires_first[action]),
            shot=float((actions.before[action] + actions.after[action]) @ foes.presence),
            risk=float(1 - (1 - foes.presence * foes.loaded * actions.on_the_way[place]).prod()),
            covers=bool(actions.keeps[action] and (actions.ours[place] * self.moving).any()),
        )
