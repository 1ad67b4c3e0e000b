"""Lines between units, with their heights."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

from service.rules.game.pieces import Counter
from service.rules.hexes import Hex
from service.rules.sight.sight import Sight

Place = tuple[Hex, int]
"""A hex, and the height of a unit in it."""

_LINES_AT_ONCE = 1500


def hexes_and_heights(units: Iterable[Counter]) -> tuple[list[Hex], list[int]]:
    """Of units on the map. Each move asks this of every enemy, so `at` is written out."""
    hexes, heights = [], []
    for unit in units:
        assert unit.hex is not None
        hexes.append(unit.hex)
        heights.append(unit.profile.height)
    return hexes, heights


def totals(sight: Sight, watchers: Sequence[Counter], places: Sequence[Place]) -> list[list[int]]:
    """For each watcher, the total of its line to each place."""
    if not places:
        return [[] for _ in watchers]
    hexes, heights = zip(*places, strict=True)
    starts, eyes = hexes_and_heights(watchers)
    return sight.capped_totals(starts, hexes, eyes, heights)


def places_seen(sight: Sight, watchers: Sequence[Counter], places: Iterable[Place]) -> set[Place]:
    """Those that any watcher detects. A place that is found is not looked for again."""
    hidden, found = list(set(places)), set[Place]()
    while watchers and hidden:
        count = max(1, _LINES_AT_ONCE // len(hidden))
        batch, watchers = watchers[:count], watchers[count:]
        for unit, line in zip(batch, totals(sight, batch, hidden), strict=True):
            if min(line) <= (ew := unit.ew):
                found.update([x for x, total in zip(hidden, line, strict=True) if total <= ew])
        hidden = [place for place in hidden if place not in found]
    return found


# The options of each indirect unit of a side ask the very same question.
places_spotted = lru_cache(maxsize=2)(places_seen)
