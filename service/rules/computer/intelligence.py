"""What a side believes about the enemy, from its view alone."""

from collections.abc import Callable, Sequence
from functools import cached_property, partial
from itertools import chain, compress
from typing import NamedTuple, TypeVar

import numpy as np
from msgspec.structs import replace

from service.rules.combat.shot import Combatant
from service.rules.combat.units import Profile
from service.rules.computer.harms import Harms, harm
from service.rules.computer.marches import Marches
from service.rules.computer.style import Style
from service.rules.computer.survey import Flags, Numbers, Places
from service.rules.computer.work import Work
from service.rules.game.pieces import SURVIVING, Counter, StatedUnit, Unit
from service.rules.game.view.views import View
from service.rules.hexes import DIRECTIONS, Hex
from service.rules.movement import closed_hexes

T = TypeVar("T")

_MOST_ENEMIES, _MOST_POSTS = 30, 120  # that one unit heeds: the nearest
_LIKELY_PLACES = 14  # how many posts stand for the enemies that were never seen
_FRESH = 2  # a lead is followed for this many turns
_FADING = 0.7  # the share of its weight that a sighting keeps each turn
_HOPELESS = 0.1  # an enemy in the way is gone round if a shot would do less
_REPLIES = 7
_SPREAD = 6.0  # in hexes: how widely enemies that were never seen are scattered


class Clock(NamedTuple):
    turns_left: float  # of this side's, after the present one
    has_last_word: bool  # no enemy moves again


class Post(NamedTuple):
    """A hex from which an enemy may fire, though none is seen there."""

    hex: Hex
    profile: Profile
    hidden: float  # the chance that one is there now
    coming: float  # that a known one moves there next turn
    enemy: str = ""  # that one's id


class Lead(NamedTuple):
    """Where an enemy that is out of sight was last seen, or where an open set-up puts it."""

    id: str
    hex: Hex
    profile: Profile
    age: int  # in turns
    seen: bool


class Intelligence:
    """For one decision. `marches` are in the present weather, and `forecast` in the next turn's."""

    def __init__(self, marches: Marches, forecast: Marches, harms: Harms, view: View) -> None:
        self.marches, self.forecast, self.harms = marches, forecast, harms
        self.survey, self.view, self.work = marches.survey, view, Work()
        heeded = len(view.own) + len(view.allies) + len(view.others) + len(view.last_seen)
        self.work.add(100 + 3 * heeded + len(view.settings.stated))
        self.objectives = frozenset([each.hex for each in view.settings.objectives])
        self.force = [unit for _, unit in sorted(view.own.items()) if unit.on_map]
        self.friends = sorted(view.friends(), key=lambda unit: unit.id)  # the allies' too
        self.enemies, side = view.enemies(), view.actor.side or ""
        order = [each.id for each in view.sides.values() if not each.out]
        after = order[order.index(side) + 1 :]
        self.plays_last = not any(view.settings.hostile(side, other) for other in after)
        left = np.inf if view.settings.turn_limit is None else view.settings.turn_limit - view.turn
        self.clock = Clock(left, left == 0 and self.plays_last)
        # After the last side's turn comes a new game turn, and the enemy moves in its weather.
        self.enemys_turn = forecast.survey if self.plays_last else self.survey
        self._hiding: dict[str, list[Post]] = {}

    @cached_property
    def leads(self) -> list[Lead]:
        """Of enemies that may still be about, the newest first."""
        view, types, leads = self.view, self.harms.ruleset.unit_types, []
        for id, seen in sorted(view.last_seen.items()):
            if not view.sides[seen.side].out:
                stated = self._stated.get(id)
                profile = stated.profile if stated else types.get(seen.type or "", self.typical)
                leads.append(Lead(id, seen.hex, profile, view.turn - seen.turn, seen.turn > 0))
        leads += [
            Lead(unit.id, unit.hex, unit.profile, max(0, view.turn - unit.arrives), seen=False)
            for unit in self._stated.values()
            if unit.hex and unit.arrives and unit.id not in view.last_seen
        ]
        return sorted(leads, key=lambda lead: lead.age)

    @cached_property
    def _stated(self) -> dict[str, StatedUnit]:
        """The enemies of an open set-up that are out of sight, and in play by the next turn."""
        view = self.view
        return {
            unit.id: unit
            for unit in view.settings.stated
            if view.settings.hostile(unit.side, view.actor.side or "")
            and not view.sides[unit.side].out
            and unit.id not in view.others
            and (unit.arrives or 0) <= view.turn + 1
        }

    @cached_property
    def typical(self) -> Profile:
        """An unknown enemy is taken to be like the best that is stated, or of one's own."""
        units = self._stated or self.view.own
        profiles = [units[id].profile for id in sorted(units)]
        best = max(profiles, key=lambda unit: (unit.ew or 0) + (unit.attack or 0))
        return best if best.steps else replace(best, steps=1)  # it may be a wreck by now

    @cached_property
    def manning(self) -> float:
        """The share of the objectives that the side has a unit for."""
        objectives = sum(bool(each.points) for each in self.view.settings.objectives)
        return min(1, len(self.friends) / (objectives or 1))

    def plugs(self, unit: Unit) -> frozenset[Hex]:
        """The passes that are closed to a unit by others that may never leave them."""
        goals, ruleset = self.objectives, self.harms.ruleset
        self.work.add(len(goals) // 4 + len(self.friends))
        staying = [
            x.at
            for x in self.friends
            if x.id != unit.id and not ruleset.pass_through_friends
            if not x.profile.move or x.hex in goals
        ]
        closed = closed_hexes(staying, (), ruleset.stacking_limit).union(
            x.at for x in self.enemies_near(unit.at)
        )
        closed |= {lead.hex for lead in self.leads[:_MOST_ENEMIES] if lead.seen}
        passes = self.marches.passes(closed, unit.profile.unit_class, self.work)
        return passes.difference(
            x.at for x in self.enemies if x.at in passes and self._can_harm(unit, x)
        )

    def _can_harm(self, unit: Unit, enemy: Counter) -> bool:
        self.work.add(self.harms.shot_ticks)
        firer = Combatant(enemy.at, unit.profile)
        return harm(self.harms.shot(self.survey, firer, enemy.combatant(), 0)) > _HOPELESS

    def spotted(self, enemies: Sequence[Counter], others: int = 0) -> Flags:
        """For each, whether an indirect unit may fire on it; and then no, for so many `others`."""
        found = np.zeros(len(enemies) + others, np.bool_)
        if enemies and any(unit.profile.indirect for unit in self.force):
            lines = self.survey.lines(self.own_places, self.places_of(enemies), self.work)
            found[: len(enemies)] = lines.detected.any(axis=0)
        return found

    def prizes(self, hexes: Sequence[Hex], style: Style) -> Numbers:
        """What it is worth to harm an enemy in each. One on an objective is in the way."""
        return np.array([1 + style.clearing * (hex in self.objectives) for hex in hexes])

    def places_of(self, units: Sequence[Counter]) -> Places:
        return Places(self.survey, [x.at for x in units], [x.profile for x in units])

    @cached_property
    def advantage(self) -> float:
        """How many more units the side has than it believes the enemy to have."""
        unseen = sum(x.seen for x in self.leads) + max(0, self.unaccounted_for)
        return len(self.friends) - len(self.enemies) - unseen

    def replies(self, enemy: Counter) -> list[Hex]:
        """Some of the hexes to which it could move: the best for an attack, and a few others."""
        return self.work.once(("replies", enemy.id), 50, partial(self._replies, enemy))

    def _replies(self, enemy: Counter) -> list[Hex]:
        if enemy.status != "active" or not enemy.profile.move:
            return []
        places = self.marches.reach(enemy.at, enemy.profile, self.work)
        away = places.distances(self.own_places).min(axis=1)
        self.work.add(len(away) * len(self.friends) // 40)
        # With reactions, to come near is to be fired on, so cover counts for more.
        appeal = places.defense * (3 if self.harms.ruleset.reactions else 1) - away
        ranked = np.argsort(-appeal, kind="stable")
        ranked = ranked[away[ranked] > 0]
        rest = ranked[_REPLIES:]
        chosen = [*ranked[:_REPLIES], *rest[:: len(rest) // _REPLIES + 1]]
        return [places.hexes[n] for n in chosen]

    def enemies_near(self, hex: Hex) -> list[Counter]:
        return self._nearest(self.enemies, hex, _MOST_ENEMIES, lambda enemy: enemy.at)

    def posts_near(self, hex: Hex) -> list[Post]:
        posts = []
        for enemy in self.enemies_near(hex):
            posts += self.work.once(("moves", enemy.id), 15, partial(self._next_moves, enemy))
        leads = self._nearest(self.leads, hex, _MOST_ENEMIES, lambda lead: lead.hex)
        self._search_round([lead for lead in leads if lead.id not in self._hiding])
        for lead in leads:
            posts += self._hiding[lead.id]
        return self._nearest(posts + self._never_seen, hex, _MOST_POSTS, lambda post: post.hex)

    def _nearest(self, things: list[T], hex: Hex, most: int, place: Callable[[T], Hex]) -> list[T]:
        if len(things) <= most:
            return things
        self.work.add(40 + len(things) // 2)
        away = self.survey.place(hex).distances(Places(self.survey, [*map(place, things)]))[0]
        return [things[n] for n in away.argsort(kind="stable")[:most].tolist()]

    def _next_moves(self, enemy: Counter) -> list[Post]:
        if enemy.status != "active" or not enemy.profile.move:
            return []
        if not self.harms.ruleset.reactions:
            return [Post(hex, enemy.profile, 0, 0, enemy.id) for hex in self.replies(enemy)]
        ring = self.survey.ring(enemy.at, max(1, enemy.profile.move * 2 // 3))
        return [Post(hex, enemy.profile, 0, 1 / len(DIRECTIONS)) for hex in ring]

    def _search_round(self, leads: list[Lead]) -> None:
        """Fill `_hiding`: each enemy is at its lead or near it, in a hex out of sight."""
        if not leads:
            return
        places = [
            [x.hex, *(self.survey.ring(x.hex, 2 + min(x.age, 2)) if x.profile.move else ())]
            for x in leads
        ]
        unwatched = iter(self.unwatched(Places(self.survey, [*chain(*places)])).tolist())
        self.work.add(25 * len(leads))
        for lead, hexes in zip(leads, places, strict=True):
            hidden = [hex for hex in hexes if next(unwatched)]
            self._hiding[lead.id] = [
                Post(hex, lead.profile, _still_near(lead) / len(hidden), 0) for hex in hidden
            ]

    @cached_property
    def quarry(self) -> list[Hex]:
        """Where to hunt if no enemy is in sight: fresh leads, and stated units that cannot move."""
        fresh = [lead.hex for lead in self.leads if lead.age <= _FRESH]
        fixed = [x.hex for x in self.leads if not (x.seen or x.profile.move)][:_MOST_ENEMIES]
        there = self.unwatched(Places(self.survey, fixed)) if fixed else ()
        return [*fresh, *compress(fixed, there)]

    def unwatched(self, places: Places) -> Flags:
        """Whether the side would fail to detect an enemy in each."""
        if self.view.status != "playing" or not self.friends:
            return np.ones(len(places.hexes), np.bool_)
        if places.heights != self.typical.height:
            places = Places(self.survey, places.hexes, [self.typical])
        lines = self.survey.lines(self.own_places, places, self.work)
        hidden: Flags = ~np.logical_or.reduce(lines.detected)
        return hidden

    @cached_property
    def own_places(self) -> Places:
        return self.places_of(self.friends)

    @cached_property
    def _never_seen(self) -> list[Post]:
        """Enemies with no lead, or that have left their start, hide beyond the front."""
        marks, unknown = self.survey.landmarks, self.unaccounted_for
        if unknown <= 0 or not self.friends:
            return []
        near = (1 + (marks.away_from(self.beyond_the_front) / _SPREAD) ** 2) ** 2
        weights = self.unwatched(marks) * (1 + marks.defense) / near
        likely = (-weights).argsort(kind="stable")[:_LIKELY_PLACES]
        chances, typical = weights[likely].tolist(), self.typical
        total = sum(chances)
        return [
            Post(marks.hexes[n], typical, unknown * chance / total, 0)
            for n, chance in zip(likely.tolist(), chances, strict=True)
            if chance
        ]

    @property
    def front(self) -> Places:
        """The objectives, or else the whole map."""
        goals = [objective.hex for objective in self.view.settings.objectives]
        return self.survey.place(*goals) if goals else self.survey.landmarks

    @property
    def beyond_the_front(self) -> Numbers:
        """Where to expect the enemy: as far beyond it as this side is short of it."""
        return 2 * self.front.middle() - self.own_places.middle()

    @cached_property
    def unaccounted_for(self) -> float:
        """How many. Unless the set-up is open, the enemy is taken to have as many units."""
        view = self.view
        if not view.settings.fog and view.status == "playing":
            return 0
        if view.settings.stated and not view.settings.budgets:
            placeless = self._stated.keys() - {lead.id for lead in self.leads}
            return len(placeless) + sum(1 - _still_near(x) for x in self.leads if not x.seen)
        unknown = len(view.own) + len(view.allies) - len(view.others) - len(view.last_seen)
        if self.leads or any(unit.status in SURVIVING for unit in view.others.values()):
            return unknown
        return max(unknown, 1)  # or the game would be over


def _still_near(lead: Lead) -> float:
    """The chance that the enemy has not left."""
    return _FADING**lead.age if lead.profile.move else 1
