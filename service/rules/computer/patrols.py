"""A search of the whole map. It follows a timetable, since nothing remembers what was seen."""

import math

import numpy as np

from service.rules.combat.units import Profile
from service.rules.computer.survey import Survey
from service.rules.hexes import Hex

_GOLDEN = 0.618  # steps of this share of a circuit visit all its parts evenly
_PACE = 0.9  # the share of a move that a patrol expects to use


def patrol(survey: Survey, unit: Profile, rank: int, turn: int) -> Hex:
    """Where a side's `rank`th unit is due: the middle of the map, and then round a circuit."""
    map, marks = survey.board.map, survey.landmarks
    short, long = sorted((map.width, map.height))
    speed = _PACE * max(1, (unit.move or 1) / survey.mean_move)
    travelled, along, across = turn * speed - long / 2, long / 2, short / 2
    if travelled > 0:
        sees = max(1, min((unit.ew or 0) / (survey.mean_detect or 0.01), long / 4))
        along, across = _on_the_circuit(long, short, sees, rank * _GOLDEN, travelled)
    x, y = (along, across) if long == map.width else (across, along)
    hex = Hex(map.origin.col + int(x), map.origin.row + int(y))
    if survey.board.at(hex):
        return hex
    return min(marks.hexes, key=lambda mark: map.layout.distance(mark, hex))


def _on_the_circuit(
    long: int, short: int, sees: float, lead: float, travelled: float
) -> tuple[float, float]:
    """Up and down lanes that are two sights apart. Each lap shifts them, to look behind cover."""
    lanes = 2 * math.ceil(short / (4 * sees))
    ends = np.resize([0, long - 1, long - 1, 0], 2 * lanes + 1)
    lane = np.append(np.arange(lanes).repeat(2), 0) * short / lanes
    reached = np.append(0, np.cumsum(abs(np.diff(ends)) + abs(np.diff(lane))))
    lap, part = divmod(travelled + lead * reached[-1], reached[-1])
    shift = (0.5 + (lap - int(lead)) * _GOLDEN) % 1 * short / lanes
    return float(np.interp(part, reached, ends)), float(np.interp(part, reached, lane)) + shift
