"""A board as the weather makes it: every hex means something else for as long as that lasts."""

from functools import lru_cache

from msgspec.structs import replace

from service.rules.chat import listed
from service.rules.game.pieces import Conditions, Sky
from service.rules.terrain import Board, Chart, Terrain


def as_it_is(board: Board, sky: Sky | None) -> Board:
    return under(board, sky.now) if sky and sky.now.weather else board


@lru_cache(maxsize=16)
def under(board: Board, conditions: Conditions) -> Board:
    if not conditions.weather:
        return board
    chart, weather = board.chart, listed(conditions.weather)
    rows = tuple(_row(row, conditions) for row in chart.terrain)
    name = f"{chart.name}, in {weather}"
    return Board(board.map, Chart(name, rows, chart.ignore, weather, conditions.cover))


def _row(row: Terrain, conditions: Conditions) -> Terrain:
    more = conditions.cost
    going = tuple(
        replace(
            x, move=x.move + more, move_by_class={k: n + more for k, n in x.move_by_class.items()}
        )
        for x in row.going
    )
    detect, defense = max(row.detect, conditions.least_detect), row.defense + conditions.cover
    return replace(row, detect=detect, defense=defense, move=row.move + more, going=going)
