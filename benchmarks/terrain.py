"""Seeded maps to measure on."""

from random import Random

from service.json_values import Json
from service.rules.hexes import Hex

_WEIGHTS = {
    "yellow": 50,
    "orange": 12,
    "blue": 12,
    "green": 14,
    "brown": 6,
    "yellow+red-brown": 4,
    "green+city": 2,
}


def random_cells(width: int, height: int, seed: int = 0) -> list[list[str]]:
    dice = Random(seed)
    return [dice.choices(list(_WEIGHTS), list(_WEIGHTS.values()), k=width) for _ in range(height)]


def random_map(width: int, height: int, seed: int = 0, layout: str = "odd-r") -> Json:
    return {"layout": layout, "rows": [" ".join(row) for row in random_cells(width, height, seed)]}


def random_hexes(width: int, height: int, count: int, seed: int = 0) -> list[Hex]:
    dice = Random(seed)
    return [Hex(dice.randrange(width), dice.randrange(height)) for _ in range(count)]
