"""What a step costs, and the cheapest ways across a board."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import lru_cache
from itertools import pairwise

from msgspec import Struct

from service import limits
from service.rules.hexes import Hex
from service.rules.terrain import Board, Terrain

ANY_COST = limits.VALUE * limits.MAP_SIDE**2
# A search's marks. Most hexes cost the same from any side, so their first offer is their best.
_OFFERED, _SETTLED = 1, 2


class Reach(Struct, frozen=True, gc=False):
    cost: int
    via: Hex  # the hex before it on the cheapest path


class Journey(Struct, frozen=True):
    path: list[Hex]  # the hexes to enter
    cost: int
    turns: int


def step_cost(board: Board, left: Hex, entered: Hex, unit_class: str) -> int | None:
    """None if a unit of this class cannot take the step."""
    return entry_cost(board[left], board[entered], unit_class)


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


# A move usually follows its unit's options, which asked the very same question.
@lru_cache(maxsize=2)
def reachable(
    board: Board, start: Hex, unit_class: str, move: int, closed: frozenset[Hex]
) -> Mapping[Hex, Reach]:
    """In one move: cheapest first, then by fewest hexes."""
    return search(board, start, unit_class, move, closed) if move else {}


def journey(
    board: Board, start: Hex, goal: Hex, unit_class: str, move: int, closed: frozenset[Hex]
) -> Journey | None:
    """The cheapest way, over as many turns as it takes. None if there is no way."""
    if goal == start:
        return Journey([], 0, 0)
    found = reachable(board, start, unit_class, move, closed)
    if goal not in found and move and goal not in closed:
        found = search(board, start, unit_class, ANY_COST, closed, goal)
    if goal not in found:
        return None
    path, turns, spent, before = path_to(goal, found), 1, 0, 0
    for hex in path:
        step, before = found[hex].cost - before, found[hex].cost
        if spent and spent + step > move:
            turns, spent = turns + 1, 0
        spent += step
    return Journey(path, found[goal].cost, turns)


def search(
    board: Board,
    start: Hex,
    unit_class: str,
    move: int,
    closed: Collection[Hex],
    goal: Hex | None = None,
) -> dict[Hex, Reach]:
    """Dijkstra's, until `goal` is found. The first step is allowed whatever it costs."""
    grid = board.grid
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
                if cost < move or not steps:
                    q, r = q - start_q, r - start_r
                    # Of equal paths, the one through hexes nearer the start is the straighter.
                    settled.append((steps + 1, q * q + q * r + r * r, cell, hex, around))
        most = move if cost else ANY_COST
        for steps, bend, cell, hex, around in sorted(settled):
            for step in around:
                if not marks[next := cell + step] and (entered := terrain[next]):
                    price: int | None = entered.move
                    if entered.going:
                        price = step_cost(board, hex, grid[next][0], unit_class)
                    else:
                        marks[next] = _OFFERED
                    if price and cost + price <= most:
                        offers[cost + price].append((steps, bend, next, hex))
    del found[start]
    return found


def closed_hexes(friends: Iterable[Hex], enemies: Iterable[Hex], limit: int) -> frozenset[Hex]:
    """Those with an enemy, and those that friends have filled to the stacking `limit`."""
    stacks = sorted(friends)
    full = [hex for n, hex in enumerate(stacks[limit - 1 :]) if stacks[n] == hex]
    return frozenset([*full, *enemies])


def path_to(goal: Hex, found: Mapping[Hex, Reach]) -> list[Hex]:
    """The hexes to enter, for a goal that `reachable` found."""
    path = [goal]
    while found[path[-1]].via in found:
        path.append(found[path[-1]].via)
    return path[::-1]
