"""The table as a grid of square inches, for finding room on it."""

import numpy as np

from service.rules.battle.state import Box
from service.rules.dice import Dice

_CANDIDATES = 6
_WIDEST_GAP = 2


class FreeSpace:
    def __init__(self, width: int, depth: int) -> None:
        self.whole = Box(0, 0, width, depth)
        self._taken = np.zeros((depth, width), dtype=np.int32)
        self._boxes: list[Box] = []
        self._sum_up()

    def take(self, box: Box) -> None:
        self._taken[box.top : box.bottom, box.left : box.right] = 1
        self._boxes.append(box)
        self._sum_up()

    def _sum_up(self) -> None:
        # A summed-area table, with a free margin so that a gap may reach over the table's edge.
        padded = np.pad(self._taken, (_WIDEST_GAP + 1, _WIDEST_GAP))
        self._sums = padded.cumsum(0).cumsum(1)

    def is_free(self, box: Box) -> bool:
        inside = min(box.left, box.top) >= 0
        inside = inside and box.right <= self.whole.right and box.bottom <= self.whole.bottom
        return inside and not self._taken[box.top : box.bottom, box.left : box.right].any()

    def room_for(self, width: int, depth: int, within: Box, gap: int, dice: Dice) -> Box | None:
        """The most isolated of a few random free places. A single pick would leave clumps."""
        across, down = within.width - width + 1, within.depth - depth + 1
        if across < 1 or down < 1:
            return None
        left, top = within.left + _WIDEST_GAP - gap, within.top + _WIDEST_GAP - gap
        right, bottom = left + width + 2 * gap, top + depth + 2 * gap
        near, far = self._sums[top : top + down], self._sums[bottom : bottom + down]
        rows = far - near
        free = np.flatnonzero(rows[:, right : right + across] == rows[:, left : left + across])
        if not len(free):
            return None
        picks = (divmod(int(free[dice.die(len(free)) - 1]), across) for _ in range(_CANDIDATES))
        places = [Box(within.left + x, within.top + y, width, depth) for y, x in picks]
        return max(places, key=self._clearance)

    def _clearance(self, box: Box) -> int:
        """The squared distance to the nearest piece or edge. Edges count, to keep pieces inland."""
        across = min(box.left, self.whole.right - box.right) if box.width < self.whole.width else 99
        down = min(box.top, self.whole.bottom - box.bottom) if box.depth < self.whole.depth else 99
        nearest = (2 * min(across, down) + _WIDEST_GAP) ** 2
        for other in self._boxes:
            across = max(0, other.left - box.right, box.left - other.right)
            down = max(0, other.top - box.bottom, box.top - other.bottom)
            nearest = min(nearest, across * across + down * down)
        return nearest
