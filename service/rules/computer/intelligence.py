"""What a side believes about the enemy, from its view and the events that it was shown."""

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np

from service.json_values import Json
from service.rules.combat.units import Profile
from service.rules.computer.survey import Numbers, Places, Survey
from service.rules.game.pieces import SURVIVING, Sighting
from service.rules.game.view.views import View
from service.rules.hexes import DIRECTIONS, Hex

_LIKELY_PLACES = 14  # for enemies that were never seen
_FADING = 0.7  # of a sighting's weight, each turn
_SPREAD = 6.0  # in hexes: how far from the front such enemies are expected


class Post(NamedTuple):
    """A hex from which an enemy may fire, though none is seen there."""

    hex: Hex
    profile: Profile
    hidden: float  # the chance that one is there now
    coming: float  # that a known one moves there next turn


class Intelligence:
    def __init__(
        self, survey: Survey, forecast: Survey, view: View, recent: Sequence[Json]
    ) -> None:
        self.survey, self.view = survey, view
        self.force = [unit for _, unit in sorted(view.own.items()) if unit.on_map]
        self.enemies = view.enemies()
        self.plays_last = view.actor.side == [s.id for s in view.sides.values() if not s.out][-1]
        # After the last side's turn comes a new game turn, and the enemy moves in its weather.
        self.enemys_turn = forecast if self.plays_last else survey
        self.forecast = forecast
        self.spent = _spent(view, recent)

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

    @cached_property
    def posts(self) -> list[Post]:
        posts = [
            Post(hex, enemy.profile, 0, 1 / len(DIRECTIONS))
            for enemy in self.enemies
            if enemy.status == "active" and enemy.profile.move
            for hex in self._ring(enemy.at, max(1, enemy.profile.move * 2 // 3))
        ]
        for seen in self.sightings:
            profile = self.survey.ruleset.unit_types.get(seen.type or "", self.typical)
            age, move = self.view.turn - seen.turn, profile.move or 0
            hexes = [seen.hex, *(self._ring(seen.hex, 2 + min(age, 2)) if move else ())]
            hidden = self.unwatched(hexes) * (_FADING**age if move else 1)
            posts += [
                Post(hex, profile, chance / max(1, np.count_nonzero(hidden)), 0)
                for hex, chance in zip(hexes, hidden.tolist(), strict=True)
                if chance
            ]
        return posts + self._never_seen()

    def unwatched(self, hexes: Sequence[Hex]) -> Numbers:
        """1 for each hex where the side would not detect an enemy, and otherwise 0."""
        if self.view.status != "playing" or not self.force:
            return np.ones(len(hexes))
        lines = self.survey.lines(self._own_places, Places(self.survey, hexes))
        seen = lines.totals <= np.array([unit.ew for unit in self.force])[:, None]
        return np.where(seen.any(axis=0), 0.0, 1.0)

    @cached_property
    def _own_places(self) -> Places:
        return Places(self.survey, [unit.at for unit in self.force])

    def _never_seen(self) -> list[Post]:
        """As many as would make the forces equal, in hiding just beyond what is fought over."""
        view, marks = self.view, self.survey.landmarks
        unknown = len(view.own) - len(view.others) - len(view.last_seen)
        if not (self.sightings or any(unit.status in SURVIVING for unit in view.others.values())):
            unknown = max(unknown, 1)  # or the game would be over
        if unknown <= 0 or not self.force:
            return []
        goals = [objective.hex for objective in view.settings.objectives]
        front = Places(self.survey, goals) if goals else marks
        q, r = front.q.mean(), front.r.mean()
        # The enemy comes from the far side, and has had as long to march.
        q, r = 2 * q - self._own_places.q.mean(), 2 * r - self._own_places.r.mean()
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
