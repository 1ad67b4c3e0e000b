"""Red-brown lines and cities on generated land."""

from collections.abc import Collection, Iterable, Mapping
from heapq import heapify, heappop, heappush
from math import isqrt

from service.rules.mapgen.land import PLAIN, RANGE, ROUGH, SEA, Land, Mix
from service.rules.mapgen.noise import FULL, HEX, ranked

_USUAL_SIDE = 24
_EDGE_TOLL = 1600


def trace_lines(land: Land, mix: Mix) -> tuple[set[int], dict[int, int]]:
    """Lines rise in high ground, and wind down to a sea, the map's edge or another line.

    Gives their cells, and the next cell downstream from each.
    """
    downstream, length = _drainage(land)
    wanted = len(land.cells) * mix.lines // 100
    shortest = max(3, min(6, land.side // 4))
    luck = land.noise.draws("springs", len(land.cells)).tolist()
    foothills = land.beside(RANGE)

    def appeal(cell: int) -> int:
        return (min(length[cell], 16) + 6 * (cell in foothills)) * (FULL + int(luck[cell]))

    lines: set[int] = set()
    crowded: set[int] = set()
    for spring in sorted((c for c in length if length[c] >= shortest), key=appeal, reverse=True):
        if len(lines) >= wanted:
            break
        if spring in crowded:
            continue
        course = _course(land, spring, downstream, lines)
        if len(course) >= shortest:
            lines.update(course)
            crowded |= _within(land, course, 4)
    return lines, downstream


def _drainage(land: Land) -> tuple[dict[int, int], dict[int, int]]:
    """For each cell that can hold a line: the next on its easiest way out, and its length."""
    bends = ranked(land.noise.rolling("bends", 2 * HEX, (1, 2))) // 1024
    effort = (10 + land.altitude // 2048 + bends * bends // 8).tolist()
    open_cells = {cell for cell in land.cells if land.colors[cell] not in (SEA, RANGE)}
    inland = open_cells - land.edge  # a line may end on the edge, but not creep along it
    queue = [(effort[cell], cell, cell) for cell in open_cells & land.beside(SEA)]
    # Leaving by the edge costs extra, so that lines would rather cross the map to a sea.
    queue += [(_EDGE_TOLL + effort[cell], cell, cell) for cell in open_cells & land.edge]
    heapify(queue)
    downstream: dict[int, int] = {}
    length: dict[int, int] = {}
    while queue:
        cost, cell, onward = heappop(queue)
        if cell in length:
            continue
        downstream[cell], length[cell] = onward, length.get(onward, 0) + 1
        for other in land.neighbors[cell]:
            if other in inland and other not in length:
                heappush(queue, (cost + effort[other], other, cell))
    return downstream, length


def _course(land: Land, spring: int, downstream: Mapping[int, int], lines: set[int]) -> list[int]:
    course = [spring]
    while lines.isdisjoint(land.neighbors[course[-1]]):
        cell = course[-1]
        if downstream[cell] == cell:
            break
        course.append(downstream[cell])
    return course


def place_cities(land: Land, lines: Collection[int], mix: Mix) -> set[int]:
    """On open ground and well apart, preferably on a shore or beside a line."""
    wanted = (mix.cities * land.side + _USUAL_SIDE // 2) // _USUAL_SIDE
    if not wanted:
        return set()
    luck = land.noise.draws("cities", len(land.cells)).tolist()
    favored = land.beside(SEA) | _within(land, lines, 1)
    outskirts = _within(land, land.edge, 1)

    def appeal(cell: int) -> int:
        return int(luck[cell]) + (cell in favored) * FULL // 4 - (cell in outskirts) * FULL

    sites = [c for c in land.cells if land.colors[c] in (PLAIN, ROUGH) and c not in lines]
    apart = max(2, 3 * isqrt(len(land.cells) // wanted) // 5)
    cities: set[int] = set()
    crowded: set[int] = set()
    for site in sorted(sites, key=appeal, reverse=True):
        if site not in crowded and len(cities) < wanted:
            cities.add(site)
            crowded |= _within(land, [site], apart)
    return cities


def _within(land: Land, cells: Iterable[int], distance: int) -> set[int]:
    reached = rim = set(cells)
    for _ in range(distance):
        rim = {other for cell in rim for other in land.neighbors[cell]} - reached
        reached = reached | rim
    return reached
