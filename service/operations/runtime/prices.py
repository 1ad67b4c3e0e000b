"""The points that work costs by its size, for `costs.charge`. docs/limits.md lists them.

Ordinary sizes cost nothing extra. A price rests only on what its payer may know, since a caller
can count its points.
"""

from collections import Counter
from collections.abc import Callable, Iterable

from service.rules.game.pieces import Unit
from service.rules.game.view.views import View
from service.rules.game.view.watched import too_much_to_watch
from service.rules.sight.sight import work_over_hills
from service.rules.terrain import Board, HexMap

PAGE_OF_OPTIONS = 100  # at most, since a page ends when it is full
_POINT_S = 0.004
_KB = 1024


def _point_per(step: int) -> Callable[[int], int]:
    return lambda size: size // step


transfer = _point_per(64 * _KB)  # of a body, an unzipped file or an export
checking = _point_per(4 * _KB)  # of a caller's document or map file
opening = _point_per(32 * _KB)  # of a stored document that this worker has not used lately
unpacking = _point_per(2000)  # XML elements, cells or tiles of a map file
tracing = _point_per(600)  # hexes on the lines of a shot's firers and spotter
planets = _point_per(20)
starting = _point_per(25)  # units
calling_off = _point_per(2)  # fights
importing = _point_per(20)  # events
deleting = _point_per(200)  # events
replaying = _point_per(200)  # events
ledger = _point_per(1000)  # events
rating = _point_per(20)  # games


def board(map: HexMap) -> int:
    return (len(map.palette) + len(set(map.edges.values()))) // 400 + len(map.edges) // 1000


def looking(board: Board, lines: int, tallest: int) -> int:
    """Where height matters, each hex of each line is read. `tallest` is of the units on them."""
    return work_over_hills(board, lines) // 2_000_000 if tallest > board.flat_up_to else 0


def generating(width: int, height: int) -> int:
    return 5 * (width * height // 1000)


def drawing(map: HexMap) -> int:
    return 5 * ((map.width * map.height * (2 if map.levels else 1) + len(map.edges)) // 1000)


def viewsheds(board: Board, view: View) -> int:
    """All that a side's units and its allies' see."""
    if too_much_to_watch(board, view):
        return 0
    heights = [unit.profile.height for unit in view.friends()] if view.actor.side else []
    lines = len(heights) * board.map.width * board.map.height
    return lines // 40_000 + looking(board, lines, max(heights, default=1))


def options(
    map: HexMap, view: View, units: Iterable[Unit], *, threats: bool = False, combined: bool = False
) -> int:
    """With `threats`, each enemy's shot is weighed too; with `combined` fire, each friend's."""
    anywhere = not view.settings.strict or view.status == "deploying"
    forces = Counter(unit.side for unit in view.units())
    hexes = enemies = lines = 0
    for unit in units:
        hexes += _within(map, None if anywhere else unit.profile.move or 0)
        enemies += (others := forces.total() - forces[unit.side])
        lines += others * (forces[unit.side] if combined or unit.profile.indirect else 0)
    return hexes // 500 + (2 * enemies if threats else enemies) // 25 + lines // 2000


def searching(map: HexMap, move: int | None) -> int:
    """For the cheapest paths within a move, or with None across the whole map."""
    return _within(map, move) // 500


def _within(map: HexMap, steps: int | None) -> int:
    hexes = map.width * map.height
    return hexes if steps is None else min(hexes, 3 * steps * (steps + 1))


def composing(hexes: int, edges: int) -> int:
    return hexes // 1000 + edges // 100


def matrix(units: int) -> int:
    return units**2 // 10_000


def computing(cpu_s: float) -> int:
    """Time that the computer has taken. One busy core stays within the default rate limit."""
    return int(cpu_s / _POINT_S)
