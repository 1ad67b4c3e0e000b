"""A board as the weather makes it: every hex means something else for as long as that lasts."""

import dataclasses
from functools import lru_cache

from msgspec.structs import replace

from service.rules.chat import listed
from service.rules.game.pieces import Conditions, Sky
from service.rules.terrain import MURK, Board, Terrain


def as_it_is(board: Board, sky: Sky | None) -> Board:
    return under(board, sky.now) if sky and sky.now.weather else board


@lru_cache(maxsize=16)
def under(board: Board, conditions: Conditions) -> Board:
    if not conditions.weather:
        return board
    chart, weather = board.chart, listed(conditions.weather)
    changed = dataclasses.replace(
        chart,
        name=f"{chart.name}, in {weather}",
        terrain=tuple(_row(row, conditions) for row in chart.terrain),
        weather=weather,
        weather_cover=conditions.cover,
        weather_cost=conditions.cost,
        fair=chart,
    )
    return Board(board.map, changed, fair=board)


def _row(row: Terrain, conditions: Conditions) -> Terrain:
    def dearer(move: int) -> int:
        return max(move, 1) + conditions.cost

    going = tuple(
        replace(
            x, move=dearer(x.move), move_by_class={k: dearer(n) for k, n in x.move_by_class.items()}
        )
        for x in row.going
    )
    floor, cover = conditions.least_detect, conditions.cover
    if floor >= row.detect:
        row = replace(row, detect=floor, height=MURK)
    elif floor and row.height < MURK:
        row = replace(row, taller=((MURK, floor),))
    return replace(
        row,
        defense=row.defense + cover,
        defense_by_class={k: n + cover for k, n in row.defense_by_class.items()},
        move=dearer(row.move),
        going=going,
    )
