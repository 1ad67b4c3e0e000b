"""One line, all that a hex sees, and who sees whom, as players read them."""

from collections.abc import Sequence
from enum import StrEnum
from itertools import groupby
from typing import NamedTuple

import numpy as np

from service.json_values import Json
from service.rules.chat import abridged, clipped, counted, plain
from service.rules.hexes import Hex
from service.rules.sight.detection import Detection
from service.rules.sight.sight import HOLE, Sight

_STRETCHES_TOLD = 8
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


def detection_report(detection: Detection) -> Json:
    blocked_at = detection.blocked_at
    return {
        "detected": detection.detected,
        "total": detection.total,
        "ew": detection.ew,
        "distance": detection.distance,
        "blocked_at": blocked_at and blocked_at.json(),
        "line": [
            {
                "hex": step.hex.json(),
                "terrain": step.terrain.keys,
                "name": step.terrain.name,
                "value": step.terrain.detect,
                "total": step.total,
            }
            for step in detection.line
        ],
        "text": clipped(_detection_text(detection)),
    }


def visibility_report(sight: Sight, hex: Hex, ew: int, direction: Direction) -> Json:
    totals = sight.totals_from(hex) if direction is Direction.FROM else sight.totals_to(hex)
    holes = int(np.count_nonzero(totals == HOLE))
    hexes, visible = totals.size - holes, int(np.count_nonzero(totals <= ew)) - holes
    share = f"{visible} of {counted(hexes, 'hex', 'hexes')}, its own included"
    return {
        "direction": direction.value,
        "ew": ew,
        "visible": visible,
        "hexes": hexes,
        "origin": sight.board.map.origin.json(),
        "totals": totals.tolist(),
        "text": f"From {hex}, EW {ew} sees {share}."
        if direction is Direction.FROM
        else f"EW {ew} sees {hex} from {share}.",
    }


def matrix_report(sight: Sight, units: Sequence[Watcher]) -> Json:
    hexes = [unit.hex for unit in units]
    totals = sight.totals(hexes, hexes)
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


def _detection_text(detection: Detection) -> str:
    if not detection.line:
        return f"Detected: both are in hex {detection.firer}, so no terrain counts."
    span = f"From {detection.firer} to {detection.target}"
    span += f" ({counted(detection.distance, 'hex', 'hexes')}) the terrain totals {detection.total}"
    if detection.detected:
        verdict = f"Detected. {span}, within EW {detection.ew}."
    else:
        verdict = f"Not detected. {span}, over EW {detection.ew}."
        verdict += f" Sight fails at {detection.blocked_at}."
    return f"{verdict}\n{_line_text(detection)}"


def _line_text(detection: Detection) -> str:
    hiding = [(x.terrain.name, x.terrain.detect) for x in detection.line if x.terrain.detect]
    if not hiding:
        return "The line is open all the way."
    stretches = [(name, value, len(list(run))) for (name, value), run in groupby(hiding)]
    told = [
        f"{value} ({plain(name)})" if hexes == 1 else f"{hexes} x {value} ({plain(name)})"
        for name, value, hexes in stretches[:_STRETCHES_TOLD]
    ]
    if rest := sum(value * hexes for _, value, hexes in stretches[_STRETCHES_TOLD:]):
        told.append(f"{rest} farther on")
    return f"In the way: {' + '.join(told)} = {detection.total}."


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
