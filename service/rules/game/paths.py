"""Where a unit may go, judged by its side's view alone: a refusal is never a probe."""

import heapq
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from service.errors import Invalid, NotNow
from service.rules.combat.ruleset import Ruleset
from service.rules.game.permits import Bar
from service.rules.game.state import Area, Unit
from service.rules.game.views import View
from service.rules.hexes import Hex
from service.rules.terrain import Board


class Reach(NamedTuple):
    cost: int
    via: Hex  # the hex before it on the cheapest path


class Ground:
    """The map as one unit meets it."""

    def __init__(self, board: Board, ruleset: Ruleset, view: View, unit: Unit) -> None:
        self.board, self.unit, self.strict = board, unit, view.settings.strict
        self.area = view.sides[unit.side].area or Area()
        self.allowance, self.limit = unit.profile.move or 0, ruleset.stacking_limit
        friends = Counter(u.at for u in view.own.values() if u.on_map and u.id != unit.id)
        self.full = {hex for hex, count in friends.items() if count >= self.limit}
        self.hostile = {enemy.at for enemy in view.others.values() if enemy.on_map}

    def bar(self, hex: Hex) -> Bar | None:
        if self.strict and hex in self.hostile:
            return Bar("enemy_hex", f"An enemy holds {hex}, so it cannot be entered.")
        if self.strict and hex in self.full:
            return Bar("hex_full", f"Hex {hex} is full: it holds {self.limit} units at most.")
        return None

    def require_open(self, hex: Hex, pointer: str) -> None:
        self.board.map.require(hex, pointer)
        if bar := self.bar(hex):
            raise NotNow(bar.detail, code=bar.code, pointer=pointer)

    def starts(self) -> list[Hex]:
        """Where it may deploy."""
        return [hex for hex in self.area.on(self.board) if not self.bar(hex)]

    def reachable(self, goal: Hex | None = None) -> dict[Hex, Reach]:
        """Cheapest first, then by fewest hexes. With a `goal`, stop once it is reached."""
        start, layout = self.unit.at, self.board.layout
        if not self.strict:
            return {hex: Reach(0, start) for hex, _ in self.board.map.hexes() if hex != start}
        closed = self.full | self.hostile
        found: dict[Hex, Reach] = {}
        frontier = [(0, 0, 0.0, start, start)]
        x0, y0 = layout.point(start)
        while frontier and goal not in found:
            cost, steps, _, hex, via = heapq.heappop(frontier)
            if hex in found:
                continue
            found[hex] = Reach(cost, via)
            x, y = layout.point(hex)
            # Of equal paths, the one through hexes nearer the start is the straighter.
            bend = round((x - x0) ** 2 + (y - y0) ** 2)
            for next in layout.neighbors(hex):
                if next in found or next in closed or (terrain := self.board.at(next)) is None:
                    continue
                if cost + terrain.move <= self.allowance or hex == start:
                    heapq.heappush(frontier, (cost + terrain.move, steps + 1, bend, next, hex))
        found.pop(start, None)
        return found

    def path_to(self, goal: Hex) -> list[Hex]:
        self.board.map.require(goal, "/to")
        if not self.strict:
            return [goal]
        if goal == self.unit.hex:
            detail = f"{self.unit.label} is already at {goal}."
            raise NotNow(detail, code="already_there", pointer="/to")
        self.require_open(goal, "/to")
        found = self.reachable(goal)
        if goal not in found:
            raise NotNow(
                f"{self.unit.label} cannot reach {goal} from {self.unit.hex} with a move of"
                f" {self.allowance}. Its `options` list the hexes that it can reach.",
                code="too_far",
                pointer="/to",
            )
        path = [goal]
        while found[path[-1]].via != self.unit.hex:
            path.append(found[path[-1]].via)
        return path[::-1]

    def checked(self, given: Sequence[Hex]) -> list[Hex]:
        """A caller's own path, which may begin with the unit's hex."""
        skip = int(len(given) > 1 and given[0] == self.unit.hex)
        path, here = list(given[skip:]), self.unit.at
        for index, hex in enumerate(path, skip):
            self.board.map.require(hex, f"/path/{index}")
            if self.strict and self.board.layout.distance(here, hex) != 1:
                detail = f"Hex {hex} is not next to {here}. List every hex, or give `to`."
                raise Invalid(detail, code="broken_path", pointer=f"/path/{index}")
            self.require_open(hex, f"/path/{index}")
            here = hex
        costs = [self.board[hex].move for hex in path]
        if self.strict and len(path) > 1 and sum(costs) > self.allowance:
            raise NotNow(
                f"That path costs {' + '.join(map(str, costs))} = {sum(costs)},"
                f" and {self.unit.label} has a move of {self.allowance}.",
                code="too_far",
                pointer="/path",
            )
        return path
