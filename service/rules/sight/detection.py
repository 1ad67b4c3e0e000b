"""The detection check: total the terrain along the line, and compare it with the firer's EW."""

from enum import StrEnum

from msgspec import Struct

from service.rules.hexes import Hex
from service.rules.sight.lines import line_to
from service.rules.terrain import Board, Terrain

NO_HEX = Terrain(keys=(), name="no hex", detect=0, defense=0, move=0)
GROUND = 100  # what ground adds where it blocks: more than any EW


class Hexside(StrEnum):
    """Whom a line along hexsides favors."""

    DEFENDER = "defender"
    ATTACKER = "attacker"


class CrossedHex(Struct, frozen=True, gc=False):
    hex: Hex
    terrain: Terrain
    total: int
    value: int  # what the hex adds, without its edge
    level: int
    line_height: float
    blocks: bool = False
    edge: Terrain | None = None  # on the side by which the line enters
    edge_value: int = 0

    def shelter(self, unit_class: str) -> tuple[int, int]:
        """For a target in it: the line's total, and then the cover of the edge."""
        return self.total, self.edge.cover(unit_class) if self.edge else 0


class Detection(Struct, frozen=True):
    firer: Hex
    target: Hex
    ew: int
    distance: int
    line: list[CrossedHex]
    total: int
    eyes: tuple[int, int] = (1, 1)  # the firer's and the target's: level plus height

    @property
    def edge(self) -> Terrain | None:
        """On the last side crossed. It adds to the target's cover."""
        return self.line[-1].edge if self.line else None

    @property
    def detected(self) -> bool:
        return self.total <= self.ew

    @property
    def blocked_at(self) -> Hex | None:
        return None if self.detected else next(x.hex for x in self.line if x.total > self.ew)


class Tracer(Struct, frozen=True):
    """Follows one line, hex by hex."""

    board: Board
    hexside: Hexside

    def line(
        self,
        firer: Hex,
        target: Hex,
        ew: int,
        firer_height: int = 1,
        target_height: int = 1,
        target_class: str = "",
    ) -> Detection:
        """Count the target's hex but not the firer's, so sight is not mutual.

        The class can only decide between two paths of one total, by the cover of their edges.
        """
        board = self.board
        eyes = board.map.level(firer) + firer_height, board.map.level(target) + target_height
        level = not board.edges and firer_height == target_height <= board.flat_up_to
        count = _count_level if level and board.chart.sight.counts_target else _count
        path, other = _paths(board, firer, target)
        steps = count(board, firer, path, eyes)
        if other:
            choose = max if self.hexside is Hexside.DEFENDER else min
            both = steps, count(board, firer, other, eyes)
            steps = choose(both, key=lambda line: line[-1].shelter(target_class))
        distance, total = board.layout.distance(firer, target), steps[-1].total if steps else 0
        return Detection(firer, target, ew, distance, steps, total, eyes)

    def last_edge(
        self, firer: Hex, target: Hex, firer_height: int, target_height: int, target_class: str
    ) -> Terrain | None:
        """The `edge` of that line, without counting it where the target's hex has no edge."""
        if target not in self.board.edged:
            return None
        return self.line(firer, target, 0, firer_height, target_height, target_class).edge


def _paths(board: Board, firer: Hex, target: Hex) -> tuple[list[Hex], list[Hex]]:
    """The hexes after the firer's. Only a line along hexsides has a second path."""
    layout = board.layout
    (q, r), (target_q, target_r) = layout.axial(firer), layout.axial(target)
    line = line_to(target_q - q, target_r - r)
    left = [layout.hex(q + dq, r + dr) for dq, dr in line.left]
    if line.left is line.right:
        return left, []
    right = [layout.hex(q + dq, r + dr) for dq, dr in line.right]
    return _stand_in(board, left, right), _stand_in(board, right, left)


def _stand_in(board: Board, path: list[Hex], partners: list[Hex]) -> list[Hex]:
    """Without this, a line along the map's edge would see through the missing side."""
    return [hex if board.at(hex) else other for hex, other in zip(path, partners, strict=True)]


def _count_level(board: Board, _: Hex, path: list[Hex], eyes: tuple[int, int]) -> list[CrossedHex]:
    """A quicker `_count`, for a level line on which every hex adds its `detect`."""
    steps, total, height = [], 0, float(eyes[0])
    for hex in path:
        terrain = board.at(hex) or NO_HEX
        total += terrain.detect
        steps.append(CrossedHex(hex, terrain, total, terrain.detect, 0, height))
    return steps


def _count(board: Board, firer: Hex, path: list[Hex], eyes: tuple[int, int]) -> list[CrossedHex]:
    if not path:
        return []
    target, level_of = path[-1], board.map.level
    length = board.layout.distance(firer, target)
    # Heights along the line are multiplied by its length, which keeps them whole.
    steps, total, before, height_before = [], 0, firer, eyes[0] * length
    height = height_before
    for hex in path:
        if eyes[0] != eyes[1]:
            height = _line_height(board, eyes, board.layout.distance(firer, hex), length)
        terrain = board.at(hex) or NO_HEX
        level = 0 if terrain is NO_HEX else level_of(hex)
        clearance = -(-height // length) - level
        blocks = clearance <= 0 and terrain is not NO_HEX
        if hex is target:
            value = board.as_target(terrain)
        else:
            value = GROUND if blocks else terrain.hides(clearance)
        edge, edge_value = board.edge(before, hex) if board.edges else None, 0
        if edge:
            over_side = -(-(height_before + height) // (2 * length))
            edge_value = edge.hides(over_side - max(level, level_of(before)))
        total += value + edge_value
        steps.append(
            CrossedHex(hex, terrain, total, value, level, height / length, blocks, edge, edge_value)
        )
        before, height_before = hex, height
    return steps


def _line_height(board: Board, eyes: tuple[int, int], distance: int, length: int) -> int:
    """At this distance from the firer, times the line's length."""
    start, end = eyes
    if board.chart.sight.line == "slope" or distance == length:
        return start * (length - distance) + end * distance
    height = start if distance == 1 else max(eyes)
    return length * (min(height, end) if distance == length - 1 else height)
