"""How many moves it takes to reach a goal, from searches outwards from it."""

from collections import defaultdict
from functools import lru_cache, partial

import numpy as np
from numpy.typing import NDArray

from service import limits
from service.rules.combat.units import Profile
from service.rules.computer.survey import Numbers, Places, Survey
from service.rules.computer.work import POINT, Work
from service.rules.hexes import DIRECTIONS, Hex
from service.rules.movement import ANY_COST, NONE, search, step_table

Costs = NDArray[np.float32]
_Steps = NDArray[np.uint8]
"""`[cell, n]` is what it costs to enter a cell from its neighbor `n`. 0 bars the step."""
_Search = tuple[Hex, str, int, frozenset[Hex]]  # the goal, a class, its dearest step, and plugs

SEARCHES_KEPT = 32
_CLASSES_KEPT, _REACHES_KEPT = 8, 64
_LONGEST_REACH = 8  # in movement points
_NEAR = 32  # in movement points. On a large map, so far round a goal is searched first
_LARGE = 5000  # hexes
_MOST_TERRAIN_TICKS = 15 * POINT  # beyond this, a march is measured in a straight line
_SIDES = len(DIRECTIONS)


class Marches:
    """Threads may share it."""

    def __init__(self, survey: Survey) -> None:
        self.survey = survey
        self._neighbors = survey.board.map.neighbor_cells().astype(np.int32)
        self._steps = lru_cache(_CLASSES_KEPT)(self._steps_of)
        self._reach = lru_cache(_REACHES_KEPT)(self._reach_from)
        self._passes = lru_cache(_CLASSES_KEPT)(self._passes_among)
        self._whole = lru_cache(SEARCHES_KEPT)(self._search)

    def moves(
        self, goal: Hex, unit: Profile, places: Places, work: Work, plugs: frozenset[Hex] = NONE
    ) -> Numbers:
        """From each place, about how many moves it takes: infinity if there is no way.

        It goes round `plugs` if it can.
        """
        survey, move, unit_class = self.survey, unit.move or 1, unit.unit_class
        if survey.terrain_ticks > _MOST_TERRAIN_TICKS:
            return places.distances(survey.place(goal))[:, 0] / move
        _, dearest = self._counted(unit_class, work)
        # A step takes a whole move at most. So a unit that is too slow for some terrain has its
        # own best ways, and all the faster ones of its class share a search.
        key, costs = (goal, unit_class, min(move, dearest), plugs), None
        if len(survey.kinds) > _LARGE and places.distances(survey.place(goal)).max() < _NEAR:
            near = partial(self._search, key, _NEAR)
            costs = work.once((self, key, _NEAR), 1000 + 3 * _NEAR**2, near)[places.cells]
        if costs is None or np.isinf(costs).any():
            ticks = 100 + len(survey.kinds)
            costs = work.once((self, key), ticks, partial(self._whole, key))[places.cells]
        if plugs and np.isinf(costs).all():
            return self.moves(goal, unit, places, work)
        return costs.astype(np.float64) / move

    def reach(self, start: Hex, unit: Profile, work: Work) -> Places:
        """Where a unit could move if nobody were in its way. A long move is cut short."""
        places = self._reach(start, unit.unit_class, min(unit.move or 0, _LONGEST_REACH))
        work.add(30 + len(places.hexes) * (3 + 3 * self.survey.most_step_ticks))
        return places

    def _reach_from(self, start: Hex, unit_class: str, move: int) -> Places:
        return Places(self.survey, list(search(self.survey.board, start, unit_class, move, ())))

    def passes(self, closed: frozenset[Hex], unit_class: str, work: Work) -> frozenset[Hex]:
        """Those of the `closed` hexes that a unit cannot simply walk round."""
        if not closed or self.survey.terrain_ticks > _MOST_TERRAIN_TICKS:
            return NONE
        work.add(20 + 8 * len(closed))
        self._counted(unit_class, work)
        return self._passes(closed, unit_class)

    def _passes_among(self, closed: frozenset[Hex], unit_class: str) -> frozenset[Hex]:
        steps, hexes = self._steps(unit_class)[0], list(closed)
        cells, found = self.survey.board.map.cells(hexes).tolist(), []
        for hex, cell in zip(hexes, cells, strict=True):
            around = self._neighbors[cell].tolist()
            open = [x >= 0 and x not in cells and any(steps[x].data) for x in around]
            # From one neighbor to the next round the ring is two directions further on.
            joined = [
                open[n - 1] and open[n] and bool(steps[around[n - 1], (n + 1) % _SIDES])
                for n in range(_SIDES)
            ]
            if sum(open) - sum(joined) > 1:
                found.append(hex)
        return frozenset(found)

    def _counted(self, unit_class: str, work: Work) -> tuple[_Steps, int]:
        survey = self.survey
        ticks = 3 * survey.terrain_ticks + len(survey.kinds) // 3 + len(survey.board.edges)
        return work.once((self, unit_class), ticks, partial(self._steps, unit_class))

    def _steps_of(self, unit_class: str) -> tuple[_Steps, int]:
        """With the dearest of them."""
        leaving = np.minimum(step_table(self.survey.board, unit_class), limits.VALUE)
        opposite = (np.arange(_SIDES) + _SIDES // 2) % _SIDES
        steps = (leaving[self._neighbors, opposite] * (self._neighbors >= 0)).astype(np.uint8)
        return steps, max(1, int(steps.max()))

    def _search(self, key: _Search, most: int = ANY_COST) -> Costs:
        """By cell, the cost of the way to the goal. Dijkstra's, out to `most`."""
        goal, unit_class, dearest, plugs = key
        start, *closed = self.survey.board.map.cells([goal, *plugs]).tolist()
        table = np.minimum(self._steps(unit_class)[0], dearest)
        table[closed] = 0
        if not table[start].any():  # it cannot be entered, so get next to it
            table[start] = dearest * (self._neighbors[start] >= 0)
        prices, neighbors = table.tobytes(), self._neighbors.ravel().data
        best, offers = [most + 1] * len(table), defaultdict(list, {0: [start]})
        best[start] = 0
        while offers:
            cost = min(offers)
            for cell in offers.pop(cost):
                if best[cell] == cost:
                    for n in range(_SIDES * cell, _SIDES * cell + _SIDES):
                        if (price := prices[n]) and cost + price < best[next := neighbors[n]]:
                            best[next] = cost + price
                            offers[cost + price].append(next)
        costs = np.array(best)
        return np.where(costs > most, np.inf, costs).astype(np.float32)
