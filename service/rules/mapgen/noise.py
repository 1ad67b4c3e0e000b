"""Smooth random fields over a map, in integers."""

import hashlib

import numpy as np
from numpy.typing import NDArray

from service.rules.dice import derived_seed

Field = NDArray[np.int64]
"""A value for each hex, row by row."""

FULL = 1 << 16
HEX = 52  # from one center to the next; rows of hexes are 45 apart
_WHOLE = 256  # of the way from one lattice point to the next


class Noise:
    def __init__(self, seed: str, axials: NDArray[np.int64]) -> None:
        self._seed, (q, r) = seed, axials
        self._x, self._y = HEX * q + HEX // 2 * r, 45 * r

    def draws(self, label: str, count: int) -> Field:
        """Unrelated values below FULL."""
        stream = hashlib.shake_256(derived_seed(self._seed, f"map/{label}").encode())
        return np.frombuffer(stream.digest(2 * count), dtype=">u2").astype(np.int64)

    def rolling(self, label: str, span: int, weights: tuple[int, ...]) -> Field:
        """Value noise below FULL: one octave for each weight, the coarsest `span` across."""
        total: Field = np.zeros_like(self._x)
        for octave, weight in enumerate(weights):
            total += weight * self._octave(f"{label}/{octave}", max(HEX, span >> octave))
        total //= sum(weights)
        return total

    def _octave(self, label: str, span: int) -> Field:
        # The lattice is turned and shifted, or its squares would show as straight coasts.
        turn, shift_x, shift_y = self.draws(f"{label}/lattice", 3).tolist()
        cos, sin = ((63, 16), (60, 25), (56, 33), (52, 39), (33, 56), (25, 60))[turn % 6]
        x, y = (cos * self._x + sin * self._y) // 65, (cos * self._y - sin * self._x) // 65
        col, across = _eased(x - x.min() + shift_x % span, span)
        row, down = _eased(y - y.min() + shift_y % span, span)
        width = int(col.max()) + 2
        values = self.draws(label, width * (int(row.max()) + 2))
        corner = row * width + col
        upper = _blend(values[corner], values[corner + 1], across)
        lower = _blend(values[corner + width], values[corner + width + 1], across)
        return _blend(upper, lower, down)


def _eased(position: Field, span: int) -> tuple[Field, Field]:
    """The lattice point before each position, and a smoothed share of the way to the next."""
    way = position % span * _WHOLE // span
    return position // span, way * way * (3 * _WHOLE - 2 * way) // _WHOLE**2


def _blend(first: Field, second: Field, way: Field) -> Field:
    return (first * (_WHOLE - way) + second * way) // _WHOLE


def ranked(field: Field) -> Field:
    """The same order, spread evenly below FULL."""
    ranks = np.empty_like(field)
    ranks[np.argsort(field, kind="stable")] = np.arange(len(field), dtype=np.int64)
    return ranks * FULL // len(field)
