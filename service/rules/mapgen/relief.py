"""Levels for generated land: seas lie lowest, ranges highest, and lines never run uphill."""

from collections.abc import Collection, Mapping

import numpy as np

from service.rules.mapgen.land import RANGE, SEA, Land
from service.rules.mapgen.noise import FULL, HEX

_SMOOTHINGS = 2


def raise_land(
    land: Land, lines: Collection[int], downstream: Mapping[int, int], highest: int
) -> list[int]:
    """By cell, from 0 to `highest`."""
    colors = np.array(land.colors)
    dry, knolls = colors != SEA, land.noise.rolling("knolls", 4 * HEX, (2, 1))
    heights = land.altitude + knolls + FULL * (colors == RANGE)
    # Where a neighbor is missing, the hex itself stands in.
    around = np.array([[cell] * (7 - len(x)) + x for cell, x in enumerate(land.neighbors)])
    for _ in range(_SMOOTHINGS):
        heights = (heights * dry)[around].sum(axis=1) // 7
    heights *= dry

    for cell in sorted(lines):
        while (onward := downstream[cell]) in lines and heights[onward] > heights[cell]:
            heights[onward], cell = heights[cell], onward

    heights -= heights.min()
    heights += heights * heights // FULL  # plains are broad, and peaks are steep
    levels: list[int] = (heights * (highest + 1) // (heights.max() + 1)).tolist()
    return levels
