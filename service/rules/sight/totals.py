from service.rules.hexes import Hex
from service.rules.sight.detection import Hexside
from service.rules.sight.sight import Sight, Totals
from service.rules.terrain import Board


def totals_from(board: Board, firer: Hex, hexside: Hexside) -> Totals:
    return Sight(board, hexside).totals_from(firer)
