"""The ground that a side watches, for shading a map."""

import numpy as np
from numpy.typing import NDArray

from service import limits
from service.rules.game.view.views import View
from service.rules.sight.sight import Sight, work_over_hills
from service.rules.terrain import Board


def too_much_to_watch(board: Board, view: View) -> bool:
    """Where height matters, each unit's line to each hex is read hex by hex."""
    if not _has_fog(view):
        return False
    tall = sum(unit.profile.height > board.flat_up_to for unit in view.friends())
    return work_over_hills(board, tall * board.map.width * board.map.height) > limits.WATCHING


def _has_fog(view: View) -> bool:
    return view.actor.side is not None and view.status == "playing" and view.settings.fog


def watched(board: Board, view: View) -> NDArray[np.bool_] | None:
    """By map row and column: would the team detect an enemy of height 1 there?

    None without fog, and where there is `too_much_to_watch`.
    """
    if not _has_fog(view) or too_much_to_watch(board, view):
        return None
    watchers = sorted(view.friends(), key=lambda u: u.ew)
    seen = np.zeros((board.map.height, board.map.width), dtype=bool)
    for place, ew in {unit.place: unit.ew for unit in watchers}.items():
        totals = Sight(board, view.settings.hexside).totals_from(*place)
        seen |= (totals >= 0) & (totals <= ew)
    return seen
