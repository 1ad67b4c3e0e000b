"""The visibility engine, in process."""

import gc
from collections.abc import Iterator
from itertools import cycle

import hexutil

from benchmarks.figures import Effort, Figure, Target, interleaved, ms, timed
from benchmarks.terrain import random_hexes, random_map
from service.formats.documents.built_ins import built_ins
from service.formats.documents.charts import CHART
from service.formats.documents.maps import MAP
from service.rules.hexes import Hex
from service.rules.sight.detection import Hexside
from service.rules.sight.sight import Sight
from service.rules.terrain import Board


def figures(effort: Effort) -> Iterator[Figure]:
    side = effort.side
    board = Board(MAP.read(random_map(side, side)).value, built_ins(CHART)["T"].value)
    firers = cycle(random_hexes(side, side, 1000))
    forces = cycle([random_hexes(side, side, 100, seed) for seed in range(21)])
    # hexutil is fastest from the center, and so is Gravline; only hexutil is given that place.
    center = _doubled(Hex(side // 2, side // 2))
    is_open = {_doubled(hex) for hex, _ in board.map.hexes()}.__contains__

    measures = (
        timed(lambda: Sight(board, Hexside.DEFENDER).totals_from(next(firers)), 100),
        timed(lambda: Sight(board, Hexside.DEFENDER).totals(next(forces), next(forces)), 30),
        timed(lambda: center.field_of_view(is_open, 2 * side)),
    )
    interleaved(1, *measures)  # both sides build their tables
    gc.freeze()  # hexutil's is so large that collecting it would slow every later figure
    viewshed, matrix, field_of_view = interleaved(effort.rounds, *measures)

    yield Figure(
        f"Warm {side} x {side} viewshed, times faster",
        Target(300, "x", at_least=True),
        field_of_view / viewshed,
        ms(viewshed),
        f"{ms(field_of_view)}, hexutil's yes/no `field_of_view` on the open map",
    )
    yield Figure(
        "100 against 100 units on that map",
        Target(5, "x"),
        matrix / viewshed,
        ms(matrix),
        f"{ms(viewshed)}, one viewshed",
    )


def _doubled(hex: Hex) -> hexutil.Hex:
    return hexutil.Hex(2 * hex.col + hex.row % 2, hex.row)
