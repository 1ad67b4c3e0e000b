"""What a side believes about the enemy, from its view and the events that it was shown."""

from collections.abc import Callable, Sequence
from functools import cached_property, partial
from typing import NamedTuple, TypeVar

import numpy as np

from service.json_values import Json
from service.rules.combat.units import Profile
from service.rules.computer.harms import Harms
from service.rules.computer.marches import Marches
from service.rules.computer.survey import Numbers, Places
from service.rules.computer.work import Work
from service.rules.game.pieces import SURVIVING, Counter, Sighting
from service.rules.game.view.views import View
from service.rules.hexes import DIRECTIONS, Hex

T = TypeVar("T")

_MOST_ENEMIES, _MOST_POSTS = 30, 120  # that one unit heeds: the nearest
_LIKELY_PLACES = 14  # how many posts stand for the enemies that were never seen
_FADING = 0.7  # the share of its weight that a sighting keeps each turn
_SPREAD = 6.0  # in hexes: how widely enemies that were never seen are scattered


class Post(NamedTuple):
    """A hex from which an enemy may fire, though none is seen there."""

    hex: Hex
    profile: Profile
    hidden: float  # the chance that one is there now
    coming: float  # that a known one moves there next turn


class Intelligence:
    """For one decision. `marches` are in the present weather, and `forecast` in the next turn's."""

    def __init__(
        self, marches: Marches, forecast: Marches, harms: Harms, view: View, recent: Sequence[Json]
    ) -> None:
        self.marches, self.forecast, self.harms = marches, forecast, harms
        self.survey, self.view, self.work = marches.survey, view, Work()
        self.work.add(100 + 3 * (len(view.own) + len(view.others) + len(view.last_seen)))
        self.force = [unit for _, unit in sorted(view.own.items()) if unit.on_map]
        self.enemies = view.enemies()
        self.plays_last = view.actor.side == [s.id for s in view.sides.values() if not s.out][-1]
        # After the last side's turn comes a new game turn, and the enemy moves in its weather.
        self.enemys_turn = forecast.survey if self.plays_last else self.survey
        self.spent = _spent(view, recent)
        self._hiding: dict[Sighting, list[Post]] = {}

    @cached_property
    def sightings(self) -> list[Sighting]:
        """Of enemies that may still be about, the newest first."""
        known = sorted(self.view.last_seen.items())
        live = [seen for _, seen in known if not self.view.sides[seen.side].out]
        return sorted(live, key=lambda seen: -seen.turn)

    @cached_property
    def typical(self) -> Profile:
        """An enemy that was never seen is taken to be like the best of one's own."""
        profiles = [unit.profile for _, unit in sorted(self.view.own.items())]
        return max(profiles, key=lambda unit: (unit.ew or 0) + (unit.attack or 0))

    def enemies_near(self, hex: Hex) -> list[Counter]:
        return self._nearest(self.enemies, hex, _MOST_ENEMIES, lambda enemy: enemy.at)

    def posts_near(self, hex: Hex) -> list[Post]:
        posts = []
        for enemy in self.enemies_near(hex):
            posts += self.work.once(("moves", enemy.id), 15, partial(self._next_moves, enemy))
        sightings = self._nearest(self.sightings, hex, _MOST_ENEMIES, lambda seen: seen.hex)
        self._search_round([seen for seen in sightings if seen not in self._hiding])
        for seen in sightings:
            posts += self._hiding[seen]
        return self._nearest(posts + self._never_seen, hex, _MOST_POSTS, lambda post: post.hex)

    def _nearest(self, things: list[T], hex: Hex, most: int, place: Callable[[T], Hex]) -> list[T]:
        if len(things) <= most:
            return things
        self.work.add(40 + len(things) // 2)
        away = Places(self.survey, [hex]).distances(Places(self.survey, [*map(place, things)]))[0]
        return [things[n] for n in away.argsort(kind="stable")[:most].tolist()]

    def _next_moves(self, enemy: Counter) -> list[Post]:
        if enemy.status != "active" or not enemy.profile.move:
            return []
        ring = self._ring(enemy.at, max(1, enemy.profile.move * 2 // 3))
        return [Post(hex, enemy.profile, 0, 1 / len(DIRECTIONS)) for hex in ring]

    def _search_round(self, sightings: list[Sighting]) -> None:
        """Fill `_hiding`: each enemy is where it was seen or near it, in a hex out of sight."""
        if not sightings:
            return
        types, turn = self.harms.ruleset.unit_types, self.view.turn
        profiles = [types.get(seen.type or "", self.typical) for seen in sightings]
        places = [
            [seen.hex, *(self._ring(seen.hex, 2 + min(turn - seen.turn, 2)) if x.move else ())]
            for seen, x in zip(sightings, profiles, strict=True)
        ]
        unwatched = iter(self.unwatched([hex for hexes in places for hex in hexes]).tolist())
        self.work.add(25 * len(sightings))
        for seen, profile, hexes in zip(sightings, profiles, places, strict=True):
            hidden = [hex for hex in hexes if next(unwatched)]
            chance = _FADING ** (turn - seen.turn) if profile.move else 1
            self._hiding[seen] = [Post(hex, profile, chance / len(hidden), 0) for hex in hidden]

    def unwatched(self, hexes: Sequence[Hex]) -> Numbers:
        """1 for each hex where the side would not detect an enemy, and otherwise 0."""
        if self.view.status != "playing" or not self.force:
            return np.ones(len(hexes))
        lines = self.survey.lines(self.own_places, Places(self.survey, hexes), self.work)
        seen = lines.totals <= np.array([unit.ew for unit in self.force])[:, None]
        return np.where(seen.any(axis=0), 0.0, 1.0)

    @cached_property
    def own_places(self) -> Places:
        return Places(self.survey, [unit.at for unit in self.force])

    @cached_property
    def _never_seen(self) -> list[Post]:
        """Assume that the enemy has as many units, and that those unseen hide beyond the front."""
        view, marks = self.view, self.survey.landmarks
        unknown = len(view.own) - len(view.others) - len(view.last_seen)
        if not (self.sightings or any(unit.status in SURVIVING for unit in view.others.values())):
            unknown = max(unknown, 1)  # or the game would be over
        if unknown <= 0 or not self.force:
            return []
        goals = [objective.hex for objective in view.settings.objectives]
        front = Places(self.survey, goals) if goals else marks
        q, r = front.q.mean(), front.r.mean()
        # Expect the enemy as far beyond the front as this side is short of it.
        q, r = 2 * q - self.own_places.q.mean(), 2 * r - self.own_places.r.mean()
        away = (abs(marks.q - q) + abs(marks.r - r) + abs(marks.q - q + marks.r - r)) / 2
        weights = (
            self.unwatched(marks.hexes) * (1 + marks.defense) / (1 + (away / _SPREAD) ** 2) ** 2
        )
        likely = np.argsort(-weights, kind="stable")[:_LIKELY_PLACES]
        total = weights[likely].sum()
        return [
            Post(marks.hexes[n], self.typical, unknown * weights[n] / total, 0)
            for n in likely.tolist()
            if weights[n]
        ]

    def _ring(self, center: Hex, radius: int) -> list[Hex]:
        board = self.survey.board
        q, r = board.layout.axial(center)
        ring = (board.layout.hex(q + radius * dq, r + radius * dr) for dq, dr in DIRECTIONS)
        return [hex for hex in ring if board.at(hex)]


def _spent(view: View, recent: Sequence[Json]) -> set[str]:
    """The enemies that were seen to fire since their side's turn last started."""
    spent, reloaded = set[str](), set[object]()
    for event in reversed(recent):
        if event["type"] == "undone" or len(reloaded) == len(view.sides):
            break
        if event["type"] == "turn_started":
            reloaded.add(event.get("active_side"))
        enemy = view.others.get(str(event.get("unit"))) if event["type"] == "fired" else None
        if enemy and enemy.side not in reloaded:
            spent.add(enemy.id)
    return spent
