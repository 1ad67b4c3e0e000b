"""What a hex sees, and who sees whom, as players read it: the totals, and a summary in words."""

from collections.abc import Sequence
from enum import StrEnum
from typing import NamedTuple

import numpy as np

from service.json_values import Json
from service.rules.chat import abridged, clipped, counted, plain
from service.rules.hexes import Hex
from service.rules.sight.detection import Hexside
from service.rules.sight.totals import HOLE, totals_between, totals_from, totals_to
from service.rules.terrain import Board

_WATCHERS_TOLD = 12
_ENEMIES_TOLD = 6


class Direction(StrEnum):
    FROM = "from"
    TO = "to"


class Watcher(NamedTuple):
    id: str
    side: str
    hex: Hex
    ew: int


def visibility_report(
    board: Board, hex: Hex, ew: int, direction: Direction, hexside: Hexside
) -> Json:
    totals = (totals_from if direction is Direction.FROM else totals_to)(board, hex, hexside)
    holes = int(np.count_nonzero(totals == HOLE))
    hexes, visible = totals.size - holes, int(np.count_nonzero(totals <= ew)) - holes
    share = f"{visible} of {counted(hexes, 'hex', 'hexes')}, its own included"
    return {
        "direction": direction.value,
        "ew": ew,
        "visible": visible,
        "hexes": hexes,
        "origin": board.map.origin.json(),
        "totals": totals.tolist(),
        "text": f"From {hex}, EW {ew} sees {share}."
        if direction is Direction.FROM
        else f"EW {ew} sees {hex} from {share}.",
    }


def matrix_report(board: Board, units: Sequence[Watcher], hexside: Hexside) -> Json:
    hexes = [unit.hex for unit in units]
    totals = totals_between(board, hexes, hexes, hexside)
    _, sides = np.unique([unit.side for unit in units], return_inverse=True)
    ews = np.array([unit.ew for unit in units])
    seen = (totals <= ews[:, None]) & (sides != sides[:, None])
    ids = np.array([unit.id for unit in units], dtype=object)
    detects = {unit.id: ids[row].tolist() for unit, row in zip(units, seen, strict=True)}
    return {
        "detects": detects,
        "ew": {unit.id: unit.ew for unit in units},
        "totals": totals.tolist(),
        "text": clipped(_matrix_text(detects)),
    }


def _matrix_text(detects: dict[str, list[str]]) -> str:
    watchers = [(id, enemies) for id, enemies in detects.items() if enemies]
    if not watchers:
        return "No unit detects an enemy."
    verb = "detects" if len(watchers) == 1 else "detect"
    lines = [f"{len(watchers)} of {len(detects)} units {verb} an enemy."]
    for id, enemies in watchers[:_WATCHERS_TOLD]:
        lines.append(f"{plain(id)} detects {abridged(enemies, _ENEMIES_TOLD, plain)}.")
    if len(watchers) > _WATCHERS_TOLD:
        lines.append(f"And {counted(len(watchers) - _WATCHERS_TOLD, 'more unit')}.")
    return "\n".join(lines)
