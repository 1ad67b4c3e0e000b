"""Detection for a whole map or a whole force, with nothing stored."""

from threading import Lock

from service.errors import require_distinct
from service.json_values import Json
from service.operations.calculations.calculations import combatant, scene
from service.operations.documents.library import Library
from service.operations.runtime import costs, prices
from service.rules.combat.units import needed
from service.rules.sight.wording import Direction, Watcher, matrix_report, visibility_report

# Each of these takes megabytes while it runs. A worker's threads share one core, so taking turns
# bounds that at little cost. There are two, so that a dragged token does not wait behind a matrix.
_viewshed_turn, _matrix_turn = Lock(), Lock()


def map_visibility(library: Library, request: Json) -> Json:
    board, ruleset, hexside = scene(library, request)
    firer = combatant(board, ruleset, request["firer"], "/firer")
    ew = needed(firer.profile.ew, "/firer/ew")
    with _viewshed_turn:
        return visibility_report(board, firer.hex, ew, Direction(request["direction"]), hexside)


def detection_matrix(library: Library, request: Json) -> Json:
    board, ruleset, hexside = scene(library, request)
    require_distinct(
        "unit id", ((f"/units/{n}/id", unit["id"]) for n, unit in enumerate(request["units"]))
    )
    costs.charge(prices.matrix(len(request["units"])))
    watchers = []
    for n, given in enumerate(request["units"]):
        unit = combatant(board, ruleset, given, f"/units/{n}")
        ew = needed(unit.profile.ew, f"/units/{n}/ew")
        watchers.append(Watcher(given["id"], given["side"], unit.hex, ew))
    with _matrix_turn:
        return matrix_report(board, watchers, hexside)
