"""What a step costs, and the cheapest ways across a board."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import lru_cache
from itertools import pairwise

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from service import limits
from service.rules.hexes import Hex
from service.rules.terrain import Board, Terrain

ANY_COST = 2 * limits.VALUE**2 * limits.MAP_SIDE**2
# A search's marks. Most hexes cost the same from any side, so their first offer is their best.
_OFFERED, _SETTLED = 1, 2
NONE: frozenset[Hex] = frozenset()
_NO_ROAD = Terrain((), "", 0, 0, 1)

Parts = tuple[int | None, int | None, int | None]


class Reach(Struct, frozen=True, gc=False):
    cost: int
    via: Hex  # the last hex before it on the cheapest path in which the unit could stop
    through: tuple[Hex, ...] = ()  # the crowded hexes after that one


class Journey(Struct, frozen=True):
    path: list[Hex]  # the hexes to enter
    cost: int
    turns: int


def step_cost(board: Board, left: Hex, entered: Hex, unit_class: str) -> int | None:
    """None if a unit of this class cannot take the step."""
    if not board.uneven:
        return entry_cost(board[left], board[entered], unit_class)
    parts = step_parts(board, left, entered, unit_class)
    return None if None in parts else sum(filter(None, parts))


def step_parts(board: Board, left: Hex, entered: Hex, unit_class: str) -> Parts:
    """What the hex, the edge and the climb each cost. None for one that bars the step."""
    edge = board.edge(left, entered)
    if edge and (by_road := _road_cost(edge, unit_class)):
        return 0, by_road + board.chart.weather_cost, 0
    toll = _toll(edge, unit_class) if edge else 0
    climb = board.chart.climb.cost(board.map.level(entered) - board.map.level(left))
    return entry_cost(board[left], board[entered], unit_class), toll, climb


def _toll(edge: Terrain, unit_class: str) -> int | None:
    tolls = [row.toll(unit_class) for row in edge.going if not row.road]
    return None if None in tolls else max(filter(None, tolls), default=0)


def step_table(board: Board, unit_class: str) -> NDArray[np.int32]:
    """`[cell, n]` is the `step_cost` from a cell to `map.neighbor_cells()[cell, n]`, or else 0."""
    map, terrains = board.map, list(board.meanings.values())
    numbers = {keys: n for n, keys in enumerate(board.meanings)}
    # The last of each list stands for a hole, and for what is off the map.
    kinds = np.array([*(numbers.get(keys, -1) for row in map.rows for keys in row), -1])
    off_road = np.array([*(entry_cost(_NO_ROAD, x, unit_class) or 0 for x in terrains), 0])
    roads = np.array([*(_road_cost(x, unit_class) or 0 for x in terrains), 0])
    neighbors, levels = map.neighbor_cells(), map.cell_levels()
    left, entered = kinds[:-1, None], kinds[neighbors]
    costs = np.where(roads[left] * roads[entered], roads[entered], off_road[entered]) * (left >= 0)

    span = int(np.ptp(levels))
    climbs = [board.chart.climb.cost(rise) for rise in range(-span, span + 1)]
    climb = np.array([-1 if x is None else x for x in climbs])
    climb = climb[levels[neighbors] - levels[:, None] + span]
    costs = np.where((costs > 0) & (climb >= 0), costs + climb, 0)

    by_keys = {edge.keys: edge for edge in board.edges.values()}
    crossings = {
        keys: (
            _road_cost(edge, unit_class) or 0,
            -1 if (n := _toll(edge, unit_class)) is None else n,
        )
        for keys, edge in by_keys.items()
    }
    road, toll = np.array([crossings[x.keys] for x in board.edges.values()], int).reshape(-1, 2).T
    ends = map.cells([hex for side in board.edges for hex in side]).reshape(-1, 2).T
    for one, other in ends, ends[::-1]:
        step = one, (neighbors[one] == other[:, None]).argmax(axis=1)
        crossed = np.where((costs[step] > 0) & (toll >= 0), costs[step] + toll, 0)
        costs[step] = np.where(road, road + board.chart.weather_cost, crossed)
    return costs.astype(np.int32)


def entry_cost(left: Terrain, entered: Terrain, unit_class: str) -> int | None:
    """The part of `step_cost` that depends only on what is in the two hexes."""
    if not entered.going:
        return entered.move
    by_road = _road_cost(entered, unit_class)
    if by_road and _road_cost(left, unit_class):
        return by_road
    costs = [row.cost(unit_class) for row in entered.going if not row.road]
    return None if None in costs else max(filter(None, costs))


def _road_cost(terrain: Terrain, unit_class: str) -> int | None:
    roads = (row.cost(unit_class) for row in terrain.going if row.road)
    return min(filter(None, roads), default=None)


def may_stand(terrain: Terrain, unit_class: str) -> bool:
    """A bridge will do, since a step from another like it is allowed."""
    return entry_cost(terrain, terrain, unit_class) is not None


def step_costs(board: Board, start: Hex, path: Sequence[Hex], unit_class: str) -> list[int | None]:
    return [step_cost(board, a, b, unit_class) for a, b in pairwise([start, *path])]


def extra_costs(board: Board, start: Hex, path: Sequence[Hex], unit_class: str) -> tuple[int, int]:
    """The parts of a way's cost that are for climbing, and for edges other than roads."""
    if not board.uneven:
        return 0, 0
    parts = [step_parts(board, *step, unit_class) for step in pairwise([start, *path])]
    return sum(climb or 0 for *_, climb in parts), sum(edge or 0 for hex, edge, _ in parts if hex)


def zones_of_control(board: Board, enemies: Iterable[Hex], unit_class: str) -> frozenset[Hex]:
    """The hexes next to these, unless the edge between them is impassable to this class."""

    def is_open(edge: Terrain | None) -> bool:
        return not edge or _toll(edge, unit_class) is not None or bool(_road_cost(edge, unit_class))

    return frozenset(
        hex
        for enemy in enemies
        for hex in board.layout.neighbors(enemy)
        if board.at(hex) and is_open(board.edge(enemy, hex))
    )


# A move usually follows its unit's options, which asked the very same question.
@lru_cache(maxsize=2)
def reachable(
    board: Board,
    start: Hex,
    unit_class: str,
    move: int,
    closed: frozenset[Hex],
    stops: frozenset[Hex] = NONE,
    crowded: frozenset[Hex] = NONE,
) -> Mapping[Hex, Reach]:
    """In one move: cheapest first, then by fewest hexes.

    It enters no `closed` hex, ends in the first of `stops`, and ends in no `crowded` hex.
    """
    found = search(board, start, unit_class, move, closed, stops=stops) if move else {}
    return _passing(found, crowded) if crowded else found


def _passing(found: dict[Hex, Reach], crowded: frozenset[Hex]) -> dict[Hex, Reach]:
    for hex, reach in found.items():
        if reach.via in crowded and (before := found.get(reach.via)):
            found[hex] = Reach(reach.cost, before.via, (*before.through, reach.via))
    return {hex: reach for hex, reach in found.items() if hex not in crowded}


def journey(
    board: Board,
    start: Hex,
    goal: Hex,
    unit_class: str,
    move: int,
    closed: frozenset[Hex],
    stops: frozenset[Hex] = NONE,
    crowded: frozenset[Hex] = NONE,
) -> Journey | None:
    """The cheapest way, over as many turns as it takes. None if there is no way."""
    if goal == start:
        return Journey([], 0, 0)
    found = reachable(board, start, unit_class, move, closed, stops, crowded)
    if goal not in found and move and goal not in closed | crowded:
        found = search(board, start, unit_class, ANY_COST, closed | (stops & crowded), goal)
        found = _passing(found, crowded)
    if goal not in found:
        return None
    path, turns, spent, before = path_to(goal, found), 1, 0, 0
    for reach in filter(None, map(found.get, path)):
        leg, before = reach.cost - before, reach.cost
        if reach.through and leg > move:  # no move gets across that crowd, so go round them all
            return journey(board, start, goal, unit_class, move, closed | crowded, stops)
        if spent and (spent + leg > move or reach.via in stops):
            turns, spent = turns + 1, 0
        spent += leg
    return Journey(path, found[goal].cost, turns)


def search(
    board: Board,
    start: Hex,
    unit_class: str,
    move: int,
    closed: Collection[Hex],
    goal: Hex | None = None,
    stops: frozenset[Hex] = NONE,
) -> dict[Hex, Reach]:
    """Dijkstra's, until `goal` is found. The first step is allowed whatever it costs."""
    grid, uneven = board.grid, board.uneven
    terrain, (start_q, start_r) = grid.terrain, board.layout.axial(start)
    marks = bytearray(len(terrain))
    for hex in closed:
        marks[grid.cell(hex)] = _SETTLED
    marks[grid.cell(start)] = _OFFERED
    found: dict[Hex, Reach] = {}
    # By cost. Every step costs something, so the cheapest list is whole, and a sort beats a heap.
    offers = defaultdict(list, {0: [(0, 0, grid.cell(start), start)]})
    while offers and goal not in found:
        cost, settled = min(offers), []
        for steps, _, cell, via in sorted(offers.pop(cost)):
            if marks[cell] != _SETTLED:
                marks[cell] = _SETTLED
                hex, q, r, around = grid[cell]
                found[hex] = Reach(cost, via)
                if not steps or (cost < move and not (stops and hex in stops)):
                    q, r = q - start_q, r - start_r
                    # Of equal paths, the one through hexes nearer the start is the straighter.
                    settled.append((steps + 1, q * q + q * r + r * r, cell, hex, around))
        most = move if cost else ANY_COST
        for steps, bend, cell, hex, around in sorted(settled):
            for step in around:
                if not marks[next := cell + step] and (entered := terrain[next]):
                    price: int | None = entered.move
                    if entered.going or (uneven and next in grid.edged):
                        price = step_cost(board, hex, grid[next][0], unit_class)
                    elif uneven:
                        climb = board.chart.climb.cost(grid.levels[next] - grid.levels[cell])
                        price = None if climb is None else entered.move + climb
                    else:
                        marks[next] = _OFFERED
                    if price and cost + price <= most:
                        offers[cost + price].append((steps, bend, next, hex))
    del found[start]
    return found


def closed_hexes(friends: Sequence[Hex], enemies: Iterable[Hex], limit: int) -> frozenset[Hex]:
    """Those with an enemy, and those that friends have filled to the stacking `limit`."""
    if len(friends) - len(set(friends)) < limit - 1:  # too few share a hex to fill one
        return frozenset(enemies)
    return frozenset(enemies).union(hex for hex, n in Counter(friends).items() if n >= limit)


def path_to(goal: Hex, found: Mapping[Hex, Reach]) -> list[Hex]:
    """The hexes to enter, for a goal that `reachable` found."""
    path = []
    while reach := found.get(goal):
        path += [goal, *reversed(reach.through)]
        goal = reach.via
    return path[::-1]
