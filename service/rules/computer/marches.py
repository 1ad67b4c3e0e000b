"""How many moves it takes to reach a goal, from searches outwards from it."""

from collections import defaultdict
from functools import lru_cache, partial
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from service.rules.combat.units import Profile
from service.rules.computer.survey import Numbers, Places, Survey
from service.rules.computer.work import POINT, Work
from service.rules.hexes import DIRECTIONS, Hex
from service.rules.movement import ANY_COST, entry_cost
from service.rules.terrain import Terrain

Costs = NDArray[np.float32]

SEARCHES_KEPT = 32
_CLASSES_KEPT = 8
_NEAR = 32  # in movement points. On a large map, so far round a goal is searched first
_LARGE = 5000  # hexes
_MOST_TERRAIN_TICKS = 15 * POINT  # beyond this, a march is measured in a straight line
_OPEN_GROUND = Terrain((), "", 0, 0, 1)


class _Steps(NamedTuple):
    """For one class, what it costs to enter each kind of terrain, and last a hole. 0 bars it."""

    off_road: NDArray[np.int16]
    from_road: NDArray[np.int16]
    is_road: NDArray[np.bool_]


class Marches:
    """Threads may share it."""

    def __init__(self, survey: Survey) -> None:
        self.survey = survey
        # Axial coordinates in a bordered array, so that every hex has its neighbors at fixed steps.
        q, r = survey.facts[:2] - survey.facts[:2].min(axis=1, keepdims=True) + 1
        pitch = int(r.max()) + 2
        self._slots = q * pitch + r
        self._kinds = np.full((int(q.max()) + 2) * pitch, -1, np.int32)
        self._kinds[self._slots] = survey.kinds
        self._neighbors = [dq * pitch + dr for dq, dr in DIRECTIONS]
        self._steps = lru_cache(_CLASSES_KEPT)(partial(_steps, survey.terrains))
        self._kept: dict[tuple[Hex, str, int], Costs] = {}

    def moves(self, goal: Hex, unit: Profile, places: Places, work: Work) -> Numbers:
        """From each place, about how many moves it takes: infinity if there is no way."""
        survey, move, unit_class = self.survey, unit.move or 1, unit.unit_class
        distances = places.distances(Places(survey, [goal]))[:, 0]
        if survey.terrain_ticks > _MOST_TERRAIN_TICKS:
            return distances / move
        steps = work.once(
            (self, unit_class), 3 * survey.terrain_ticks, partial(self._steps, unit_class)
        )
        # A step takes a whole move at most. So a unit that is too slow for some terrain has its
        # own best ways, and all the faster ones of its class share a search.
        dearest = min(move, int(max(steps.off_road.max(), steps.from_road.max(), 1)))
        key, costs = (goal, unit_class, dearest), None
        if len(survey.kinds) > _LARGE and distances.max() < _NEAR:
            search = partial(self._search, goal, steps, dearest, _NEAR)
            costs = work.once((self, key, _NEAR), 1000 + 3 * _NEAR**2, search)[places.cells]
        if costs is None or np.isinf(costs).any():
            ticks = 100 + len(survey.kinds)
            costs = work.once((self, key), ticks, partial(self._whole, key, steps))[places.cells]
        last_step = min(survey.board[goal].move, move)
        return np.where(distances, costs.astype(np.float64) + last_step, 0) / move

    def _whole(self, key: tuple[Hex, str, int], steps: _Steps) -> Costs:
        if (costs := self._kept.get(key)) is None:
            costs = self._search(key[0], steps, key[2], ANY_COST)
        # Replaced and never changed, since another thread may be reading it.
        others = [each for each in self._kept.items() if each[0] != key]
        self._kept = dict([*others[1 - SEARCHES_KEPT :], (key, costs)])
        return costs

    def _search(self, goal: Hex, steps: _Steps, dearest: int, most: int) -> Costs:
        """By cell, the cost of the hexes between it and the goal. Dijkstra's, out to `most`."""
        off_road, from_road = (np.minimum(x, dearest)[self._kinds].data for x in steps[:2])
        is_road, neighbors = steps.is_road[self._kinds].data, self._neighbors
        start = int(self._slots[self.survey.board.map.cells([goal])[0]])
        best, before = [most + 1] * len(self._kinds), np.full(len(self._kinds), np.inf, np.float32)
        between = before.data
        best[start] = between[start] = 0
        offers = defaultdict(list, {0: [start]})
        while offers:
            cost = min(offers)
            for slot in offers.pop(cost):
                if best[slot] == cost:
                    prices = from_road if is_road[slot] else off_road
                    for step in neighbors:
                        price = prices[next := slot + step]
                        if price and (total := cost + price) < best[next]:
                            best[next], between[next] = total, cost
                            offers[total].append(next)
        costs: Costs = before[self._slots]
        return costs


def _steps(terrains: list[Terrain], unit_class: str) -> _Steps:
    off_road = [entry_cost(_OPEN_GROUND, each, unit_class) or 0 for each in terrains]
    from_road = [entry_cost(each, each, unit_class) or 0 for each in terrains]
    is_road = [any(x.road and x.cost(unit_class) for x in each.going) for each in terrains]
    return _Steps(
        np.array([*off_road, 0], np.int16),
        np.array([*from_road, 0], np.int16),
        np.array([*is_road, False]),
    )
