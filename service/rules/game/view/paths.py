"""Where a unit may go, judged by its side's view alone: a refusal never shows a hidden enemy."""

from collections.abc import Iterable, Mapping, Sequence

from service.errors import Invalid, NotNow
from service.rules.combat.ruleset import Ruleset
from service.rules.game.pieces import IN_PLAY, Area, Counter, Unit
from service.rules.game.view.views import View
from service.rules.hexes import Hex
from service.rules.movement import (
    NONE,
    Reach,
    closed_hexes,
    may_stand,
    path_to,
    reachable,
    step_costs,
    zones_of_control,
)
from service.rules.movement_wording import way_text, why_barred
from service.rules.terrain import Board

_ANYWHERE = Area()


def zone_of(board: Board, enemies: Iterable[Counter], mover: Counter) -> frozenset[Hex]:
    """The hexes in which these enemies would end its move. Only an active one has a zone."""
    active = [enemy.at for enemy in enemies if enemy.status == "active" and enemy.hex]
    return zones_of_control(board, active, mover.profile.unit_class)


class Paths:
    """The map as one unit meets it."""

    def __init__(self, board: Board, ruleset: Ruleset, view: View, unit: Unit) -> None:
        self.board, self.unit, self.strict = board, unit, view.settings.strict
        self.area = view.sides[unit.side].area or _ANYWHERE
        self.allowance, self.limit = unit.profile.move or 0, ruleset.stacking_limit
        self.unit_class = unit.profile.unit_class
        team = *view.own.values(), *view.allies.values()
        friends = [u.hex for u in team if u.hex and u.status in IN_PLAY and u.id != unit.id]
        self.hostile = [u.hex for u in view.others.values() if u.hex and u.status in IN_PLAY]
        self.closed = closed_hexes(friends, self.hostile, self.limit) if self.strict else NONE
        """No move ends in these."""
        self.stops = self.crowded = NONE
        if self.strict and ruleset.zones_of_control:
            self.stops = zone_of(board, view.others.values(), unit)
        if ruleset.pass_through_friends:
            self.crowded = self.closed.difference(self.hostile, self.stops)

    def require_open(self, hex: Hex, pointer: str, *, passing: bool = False) -> None:
        self.board.map.require(hex, pointer)
        if hex in self.closed and hex in self.hostile:
            detail = f"An enemy holds {hex}, so it cannot be entered."
            raise NotNow(detail, code="enemy_hex", pointer=pointer)
        if hex in self.closed and not (passing and hex in self.crowded):
            detail = f"Hex {hex} is full: it holds {self.limit} units at most."
            raise NotNow(detail, code="hex_full", pointer=pointer)
        if not self._may_stand(hex):
            detail = f"Hex {hex} is impassable to {self.unit.label}."
            raise NotNow(detail, code="impassable", pointer=pointer)

    def _may_stand(self, hex: Hex) -> bool:
        return not self.strict or may_stand(self.board[hex], self.unit_class)

    def starts(self) -> list[Hex]:
        """Where it may deploy."""
        hexes = self.area.on(self.board)
        return [hex for hex in hexes if hex not in self.closed and self._may_stand(hex)]

    def reachable(self) -> Mapping[Hex, Reach]:
        start = self.unit.at
        if not self.strict:
            return {hex: Reach(0, start) for hex, _ in self.board.map.hexes() if hex != start}
        shut = self.closed - self.crowded if self.crowded else self.closed
        return reachable(
            self.board, start, self.unit_class, self.allowance, shut, self.stops, self.crowded
        )

    def to(self, goal: Hex) -> list[Hex]:
        if self.strict and goal in (found := self.reachable()):
            return path_to(goal, found)
        self.board.map.require(goal, "/to")
        if not self.strict:
            return [goal]
        if goal == self.unit.hex:
            detail = f"{self.unit.label} is already at {goal}."
            raise NotNow(detail, code="already_there", pointer="/to")
        self.require_open(goal, "/to")
        raise NotNow(
            f"{self.unit.label} cannot reach {goal} from {self.unit.hex} with a move of"
            f" {self.allowance}. Its `options` list the hexes that it can reach.",
            code="too_far",
            pointer="/to",
        )

    def checked(self, given: Sequence[Hex]) -> list[Hex]:
        """A caller's own path, which may begin with the unit's hex."""
        skip = int(len(given) > 1 and given[0] == self.unit.hex)
        path, here = list(given[skip:]), self.unit.at
        for index, hex in enumerate(path, skip):
            self.board.map.require(hex, f"/path/{index}")
            if self.strict and self.board.layout.distance(here, hex) != 1:
                detail = f"Hex {hex} is not next to {here}. List every hex, or give `to`."
                raise Invalid(detail, code="broken_path", pointer=f"/path/{index}")
            if index > skip and here in self.stops:
                detail = f"The move ends at {here}, which is next to an enemy."
                raise NotNow(detail, code="zone_of_control", pointer=f"/path/{index}")
            self.require_open(hex, f"/path/{index}", passing=index < len(given) - 1)
            here = hex
        if self.strict:
            self._require_affordable(path, skip)
        return path

    def _require_affordable(self, path: Sequence[Hex], first_index: int) -> None:
        steps = step_costs(self.board, self.unit.at, path, self.unit_class)
        if None in steps:
            index = steps.index(None)
            left = path[index - 1] if index else self.unit.at
            detail = why_barred(self.board, left, path[index], self.unit_class)
            raise NotNow(detail, code="impassable", pointer=f"/path/{index + first_index}")
        costs = list(filter(None, steps))
        if len(path) > 1 and sum(costs) > self.allowance:
            raise NotNow(
                f"That path costs {' + '.join(map(str, costs))} = {sum(costs)},"
                f" and {self.unit.label} has a move of {self.allowance}."
                + way_text(self.board, self.unit.at, path, self.unit_class),
                code="too_far",
                pointer="/path",
            )
