"""One line, all that a hex sees, and who sees whom, as players read them."""

from collections.abc import Sequence
from enum import StrEnum
from itertools import groupby
from typing import NamedTuple

import numpy as np

from service.json_values import Json
from service.rules.chat import abridged, clipped, counted, plain
from service.rules.hexes import Hex
from service.rules.sight.detection import GROUND, CrossedHex, Detection
from service.rules.sight.sight import HOLE, Sight

_STRETCHES_TOLD = 8
_SEEN_OVER_TOLD = 4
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
    height: int = 1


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
                "value": step.value,
                "total": step.total,
                "level": step.level,
                "line_height": step.line_height,
                "blocks": step.blocks,
                "edge": step.edge
                and {"terrain": step.edge.keys, "name": step.edge.name, "value": step.edge_value},
            }
            for step in detection.line
        ],
        "text": clipped(_detection_text(detection)),
    }


def visibility_report(
    sight: Sight, hex: Hex, ew: int, direction: Direction, height: int, other_height: int
) -> Json:
    viewshed = sight.totals_from if direction is Direction.FROM else sight.totals_to
    totals = viewshed(hex, height, other_height)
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
    hexes, heights = [unit.hex for unit in units], [unit.height for unit in units]
    totals = sight.totals(hexes, hexes, heights, heights)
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
    span += f" ({counted(detection.distance, 'hex', 'hexes')})"
    if detection.total >= GROUND and (hill := next((x for x in detection.line if x.blocks), None)):
        return f"Not detected. {span} sight is {_blocked_text(detection, hill)}"
    span += f" the terrain totals {detection.total}"
    if detection.detected:
        verdict = f"Detected. {span}, within EW {detection.ew}."
    else:
        verdict = f"Not detected. {span}, over EW {detection.ew}."
        verdict += f" Sight fails at {detection.blocked_at}."
    return f"{verdict}\n{_line_text(detection)}{_seen_over_text(detection)}"


def _blocked_text(detection: Detection, hill: CrossedHex) -> str:
    text = f"blocked by the ground at {hill.hex}."
    text += f"\nThat hex is at level {hill.level}, and the line passes at {hill.line_height:.4g}."
    if detection.blocked_at != hill.hex:
        text += f" Before it, the terrain passes EW {detection.ew} at {detection.blocked_at}."
    return text


def _seen_over_text(detection: Detection) -> str:
    passed = []
    for step in detection.line:
        if step.edge and step.edge_value < step.edge.detect:
            passed.append(f"{plain(step.edge.name)} before {step.hex}")
        if step.value < step.terrain.detect and step.hex != detection.target:
            passed.append(f"{plain(step.terrain.name)} at {step.hex}")
    return f"\nSeen over: {abridged(passed, _SEEN_OVER_TOLD, str)}." if passed else ""


def _line_text(detection: Detection) -> str:
    hiding = []
    for step in detection.line:
        if step.edge and step.edge_value:
            hiding.append((step.edge.name, step.edge_value))
        if step.value:
            under = step.value < step.terrain.detect
            hiding.append(
                (f"above {step.terrain.name}" if under else step.terrain.name, step.value)
            )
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
