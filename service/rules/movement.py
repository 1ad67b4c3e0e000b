"""What a step costs, and the cheapest ways across a board."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from heapq import heappop, heappush

from msgspec import Struct

from service import limits
from service.rules.hexes import Hex
from service.rules.terrain import Board, Terrain


class Reach(Struct, frozen=True, gc=False):
    cost: int
    via: Hex  # the hex before it on the cheapest path


def step_cost(entered: Terrain) -> int:
    return entered.move


def step_costs(board: Board, path: Sequence[Hex]) -> list[int]:
    return [step_cost(board[hex]) for hex in path]


# A move usually follows its unit's options, which asked the very same question.
@lru_cache(maxsize=2)
def reachable(board: Board, start: Hex, move: int, closed: frozenset[Hex]) -> Mapping[Hex, Reach]:
    """Cheapest first, then by fewest hexes. The first step is allowed whatever it costs."""
    grid, layout = board.grid, board.layout
    terrain, (start_q, start_r) = grid.terrain, layout.axial(start)
    # For each hex, the lowest cost offered so far; -1 once it is settled, or if it is closed.
    cheapest = {grid.cell(hex): -1 for hex in closed} | {grid.cell(start): 0}
    found: dict[Hex, Reach] = {}
    frontier = [(0, 0, 0, grid.cell(start), start)]
    while frontier:
        cost, steps, _, cell, via = heappop(frontier)
        if cheapest[cell] < 0:
            continue
        cheapest[cell] = -1
        found[hex := grid.hex(cell)] = Reach(cost, via)
        if cost >= move and steps:  # every step costs something
            continue
        most = move if steps else limits.VALUE
        q, r = layout.axial(hex)
        q, r = q - start_q, r - start_r
        # Of equal paths, the one through hexes nearer the start is the straighter.
        bend = q * q + q * r + r * r
        for step in grid.steps(hex):
            next = cell + step
            if (bound := cheapest.get(next, most)) > cost and (entered := terrain[next]):
                total = cost + step_cost(entered)
                if total <= bound and total <= most:
                    cheapest[next] = total
                    heappush(frontier, (total, steps + 1, bend, next, hex))
    del found[start]
    return found


def path_to(goal: Hex, found: Mapping[Hex, Reach]) -> list[Hex]:
    """The hexes to enter, for a goal that `reachable` found."""
    path = [goal]
    while found[path[-1]].via in found:
        path.append(found[path[-1]].via)
    return path[::-1]
