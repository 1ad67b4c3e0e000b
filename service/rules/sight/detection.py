"""The detection check: total the terrain along the line, and compare it with the firer's EW."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from service.rules.hexes import Hex
from service.rules.sight.lines import line_to
from service.rules.terrain import Board, Terrain

NO_HEX = Terrain(keys=(), name="no hex", detect=0, defense=0, move=0)


class Hexside(StrEnum):
    """Whom a line along hexsides favors."""

    DEFENDER = "defender"
    ATTACKER = "attacker"


class CrossedHex(NamedTuple):
    hex: Hex
    terrain: Terrain
    total: int


@dataclass(frozen=True)
class Detection:
    firer: Hex
    target: Hex
    ew: int
    distance: int
    line: list[CrossedHex]

    @property
    def total(self) -> int:
        return self.line[-1].total if self.line else 0

    @property
    def detected(self) -> bool:
        return self.total <= self.ew

    @property
    def blocked_at(self) -> Hex | None:
        return next((step.hex for step in self.line if step.total > self.ew), None)


def detect(board: Board, firer: Hex, target: Hex, ew: int, hexside: Hexside) -> Detection:
    """Count the target's hex but not the firer's, so sight is not mutual."""
    layout = board.layout
    (q, r), (target_q, target_r) = layout.axial(firer), layout.axial(target)
    line = line_to(target_q - q, target_r - r)
    left = [layout.hex(q + dq, r + dr) for dq, dr in line.left]
    if line.left is line.right:
        steps = _count(board, left)
    else:
        right = [layout.hex(q + dq, r + dr) for dq, dr in line.right]
        paths = (
            _count(board, _stand_in(board, left, right)),
            _count(board, _stand_in(board, right, left)),
        )
        choose = max if hexside is Hexside.DEFENDER else min
        steps = choose(paths, key=lambda path: path[-1].total if path else 0)
    return Detection(firer, target, ew, layout.distance(firer, target), steps)


def _stand_in(board: Board, path: list[Hex], partners: list[Hex]) -> list[Hex]:
    """Without this, a line along the map's edge would see through the missing side."""
    return [hex if board.at(hex) else other for hex, other in zip(path, partners, strict=True)]


def _count(board: Board, path: list[Hex]) -> list[CrossedHex]:
    steps, total = [], 0
    for hex in path:
        terrain = board.at(hex) or NO_HEX
        total += terrain.detect
        steps.append(CrossedHex(hex, terrain, total))
    return steps
