"""The ground that a side watches, for shading a map."""

import numpy as np
from numpy.typing import NDArray

from service.rules.game.view.views import View
from service.rules.sight.sight import Sight
from service.rules.terrain import Board


def watched(board: Board, view: View) -> NDArray[np.bool_] | None:
    """By map row and column: would the team detect an enemy of height 1 there? None without fog."""
    if view.actor.side is None or view.status != "playing" or not view.settings.fog:
        return None
    watchers = sorted(view.friends(), key=lambda u: u.ew)
    seen = np.zeros((board.map.height, board.map.width), dtype=bool)
    for place, ew in {unit.place: unit.ew for unit in watchers}.items():
        totals = Sight(board, view.settings.hexside).totals_from(*place)
        seen |= (totals >= 0) & (totals <= ew)
    return seen
