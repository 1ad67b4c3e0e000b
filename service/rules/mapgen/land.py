"""The ground of a generated map: seas in the hollows, ranges on the ridges, forests between."""

from dataclasses import dataclass
from math import isqrt

import numpy as np

from service.rules.hexes import Hex, Layout
from service.rules.mapgen.noise import FULL, HEX, Field, Noise, ranked
from service.rules.terrain import HexMap

SEA, RANGE, FOREST, ROUGH, PLAIN = "blue", "brown", "green", "orange", "yellow"


@dataclass(frozen=True)
class Mix:
    """How much of each terrain a kind of world has. Yellow takes what is left."""

    name: str
    blue: int  # each color in percent of the map
    brown: int
    green: int
    orange: int
    lines: int  # in percent of the map
    cities: int  # on a map of 24 x 24; their number grows with the map's side
    grain: int  # the size of its regions, in percent of the usual


class Land:
    """Hexes are numbered row by row, and called cells."""

    def __init__(self, seed: str, width: int, height: int, layout: Layout, mix: Mix) -> None:
        blank = HexMap(mix.name, layout, Hex(0, 0), (((),) * width,) * height)
        self.cells, self.side = range(width * height), isqrt(width * height)
        self.neighbors: list[list[int]] = (around := blank.neighbor_cells()).tolist()
        self.edge: set[int] = set(np.flatnonzero(around.min(axis=1) < 0).tolist())
        for cell in self.edge:
            self.neighbors[cell] = [other for other in self.neighbors[cell] if other >= 0]
        self.noise = noise = Noise(seed, blank.axials().astype(np.int64))

        # Regions grow slowly with the map, so that a large one still has cover near every hex.
        span = (3 * HEX + HEX * isqrt(3 * self.side // 2)) * mix.grain // 100
        self.altitude = ranked(noise.rolling("altitude", span, (8, 6, 4, 2)))
        # Where a smooth field crosses its middle it draws long, winding bands.
        fold = ranked(noise.rolling("fold", 3 * span // 2, (8, 3, 1)))
        passes = noise.rolling("passes", 3 * HEX, (2, 1))
        ridge = self.altitude // 2 + passes - 4 * abs(fold - FULL // 2)
        groves = noise.rolling("groves", 5 * HEX // 2, (1,))
        rain = ranked(3 * noise.rolling("rain", span, (2, 1)) + 2 * groves)
        soil = ranked(noise.rolling("soil", 2 * span // 3, (4, 4, 3)))

        self.colors = [PLAIN] * len(self.cells)
        self._paint(SEA, mix.blue, -self.altitude)
        self._paint(RANGE, mix.brown, ridge)
        rain[sorted(self.beside(RANGE))] += FULL // 4  # foothills
        self._paint(FOREST, mix.green, rain)
        self._paint(ROUGH, mix.orange, soil)
        self._remove_specks()

    def beside(self, color: str) -> set[int]:
        """The cells that have a neighbor of this color."""
        colored = (cell for cell in self.cells if self.colors[cell] == color)
        return {other for cell in colored for other in self.neighbors[cell]}

    def _paint(self, color: str, percent: int, suitability: Field) -> None:
        """Give a color its share of the map, from the plain cells that suit it best."""
        best_first = np.argsort(-suitability, kind="stable").tolist()
        free = [cell for cell in best_first if self.colors[cell] == PLAIN]
        for cell in free[: (len(self.cells) * percent + 50) // 100]:
            self.colors[cell] = color

    def _remove_specks(self) -> None:
        """A hex with no neighbor of its color takes the commonest color around it."""
        for cell, neighbors in enumerate(self.neighbors):
            around = [self.colors[other] for other in neighbors]
            if len(around) > 2 and self.colors[cell] not in around:
                self.colors[cell] = max(around, key=around.count)
