"""Detection for a whole map or a whole force, with nothing stored."""

from threading import Lock

from service.errors import require_distinct
from service.json_values import Json
from service.operations.calculations.calculations import combatant, scene
from service.operations.documents.library import Library
from service.operations.runtime import costs, prices
from service.rules.combat.units import needed
from service.rules.sight.wording import Direction, Watcher, matrix_report, visibility_report

# Each of these takes megabytes while it runs. A worker's threads share one core, so running one at
# a time bounds that at little cost. With two locks, a viewshed does not wait behind a matrix.
_viewshed_lock, _matrix_lock = Lock(), Lock()


def map_visibility(library: Library, request: Json) -> Json:
    sight, ruleset = scene(library, request)
    firer = combatant(sight.board, ruleset, request["firer"], "/firer")
    ew = needed(firer.profile.ew, "/firer/ew")
    heights, map = (firer.profile.height, request["target_height"]), sight.board.map
    costs.charge(prices.looking(sight.board, map.width * map.height, max(heights)))
    with _viewshed_lock:
        return visibility_report(sight, firer.hex, ew, Direction(request["direction"]), *heights)


def detection_matrix(library: Library, request: Json) -> Json:
    sight, ruleset = scene(library, request)
    require_distinct(
        "unit id", ((f"/units/{n}/id", unit["id"]) for n, unit in enumerate(request["units"]))
    )
    costs.charge(prices.matrix(len(request["units"])))
    watchers = []
    for n, given in enumerate(request["units"]):
        unit = combatant(sight.board, ruleset, given, f"/units/{n}")
        ew = needed(unit.profile.ew, f"/units/{n}/ew")
        watchers.append(Watcher(given["id"], given["side"], unit.hex, ew, unit.profile.height))
    tallest = max((watcher.height for watcher in watchers), default=1)
    costs.charge(prices.looking(sight.board, len(watchers) ** 2, tallest))
    with _matrix_lock:
        return matrix_report(sight, watchers)
