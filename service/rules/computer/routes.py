"""The hexes that are weighed for one unit's move, and the ways to them."""

import math
from collections.abc import Mapping, Sequence
from functools import partial
from itertools import compress, islice
from typing import NamedTuple

import numpy as np

from service.rules.computer.goals import CHOICES
from service.rules.computer.intelligence import Intelligence
from service.rules.computer.survey import Counts, Flags
from service.rules.computer.work import POINT
from service.rules.game.pieces import Unit
from service.rules.game.view.paths import Paths
from service.rules.hexes import Hex
from service.rules.movement import NONE, Reach, path_to

MOST_HEXES = 400
_FOR_ONE_REACH = 60 * POINT


class Routes(NamedTuple):
    """In play, the first hex is where the unit stands."""

    hexes: Sequence[Hex]
    before: Counts  # `hexes[before[n]]` is the stop before `hexes[n]`; its own if it takes no move


def routes_of(unit: Unit, known: Intelligence, most: int = MOST_HEXES) -> Routes:
    found = _reachable(unit, known)
    if len(found) > most:
        found = _within_reason(unit, known, found, most)
    hexes = [unit.at, *found]
    number = {hex: n for n, hex in enumerate(hexes)}
    return Routes(hexes, np.array([0, *(number[reach.via] for reach in found.values())]))


def detours(
    unit: Unit, routes: Routes, exposed: Flags, known: Intelligence
) -> tuple[Counts, dict[int, list[Hex]]]:
    """A `before` whose ways cross no `exposed` hex, and the paths to the hexes that have one."""
    found = _reachable(unit, known, frozenset(compress(routes.hexes, exposed)))
    number = {hex: n for n, hex in enumerate(routes.hexes)}
    before, paths = routes.before.copy(), dict[int, list[Hex]]({0: []})
    for hex, reach in found.items():
        if hex in number and (via := number.get(reach.via, -1)) in paths:
            before[number[hex]], paths[number[hex]] = via, [*paths[via], *reach.through, hex]
    return before, paths


def _reachable(
    unit: Unit, known: Intelligence, stops: frozenset[Hex] = NONE
) -> Mapping[Hex, Reach]:
    """A very fast unit on intricate ground considers only part of its move."""
    survey, view = known.survey, known.view
    paths = Paths(survey.board, known.harms.ruleset, view, unit)
    paths.stops |= stops
    each_hex = 3 + 3 * survey.most_step_ticks
    if len(survey.kinds) * each_hex > _FOR_ONE_REACH:
        paths.allowance = min(paths.allowance, math.isqrt(_FOR_ONE_REACH // each_hex // 3))
    found = paths.reachable()
    known.work.add(50 + len(known.friends) + len(view.others) + len(found) * each_hex)
    return found


def _within_reason(
    unit: Unit, known: Intelligence, found: Mapping[Hex, Reach], most: int
) -> Mapping[Hex, Reach]:
    """Keep the nearest hexes, and the ways to near objectives and to a few far hexes."""
    goals = [each.hex for each in known.view.settings.objectives if each.hex in found]
    near = sorted(goals, key=partial(known.survey.board.layout.distance, unit.at))[:CHOICES]
    ends = [hex for hex in goals if hex in near] + list(found)[:: len(found) // 20]
    kept = [*islice(found, most // 2), *(hex for end in ends for hex in path_to(end, found))]
    return {hex: found[hex] for hex in kept if hex in found}
