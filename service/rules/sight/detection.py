"""The detection check: total the terrain along the line, and compare it with the firer's EW."""

from enum import StrEnum

from msgspec import Struct

from service.rules.hexes import Hex
from service.rules.sight.lines import line_to
from service.rules.terrain import Board, Terrain

NO_HEX = Terrain(keys=(), name="no hex", detect=0, defense=0, move=0)


class Hexside(StrEnum):
    """Whom a line along hexsides favors."""

    DEFENDER = "defender"
    ATTACKER = "attacker"


class CrossedHex(Struct, frozen=True, gc=False):
    hex: Hex
    terrain: Terrain
    total: int


class Detection(Struct, frozen=True):
    firer: Hex
    target: Hex
    ew: int
    distance: int
    line: list[CrossedHex]
    total: int

    @property
    def detected(self) -> bool:
        return self.total <= self.ew

    @property
    def blocked_at(self) -> Hex | None:
        return None if self.detected else next(x.hex for x in self.line if x.total > self.ew)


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
        steps = (max if hexside is Hexside.DEFENDER else min)(paths, key=_total)
    return Detection(firer, target, ew, layout.distance(firer, target), steps, _total(steps))


def _total(path: list[CrossedHex]) -> int:
    return path[-1].total if path else 0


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
