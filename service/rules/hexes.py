"""Hex coordinates. Maps number hexes by column and row; geometry is done on axial (q, r)."""

from enum import StrEnum
from math import sqrt
from typing import NamedTuple

Axial = tuple[int, int]

# Clockwise on the screen, where r grows downwards.
DIRECTIONS: tuple[Axial, ...] = ((1, 0), (0, 1), (-1, 1), (-1, 0), (0, -1), (1, -1))
_new = tuple.__new__  # skips the slow constructor of a named tuple


class Hex(NamedTuple):
    col: int
    row: int

    def __str__(self) -> str:
        return f"{self.col},{self.row}"

    def json(self) -> dict[str, int]:
        return {"col": self[0], "row": self[1]}


class Layout(StrEnum):
    """Which rows are pushed right (`-r`, pointy tops) or columns pushed down (`-q`, flat tops)."""

    ODD_R = "odd-r"
    EVEN_R = "even-r"
    ODD_Q = "odd-q"
    EVEN_Q = "even-q"

    def __init__(self, value: str) -> None:
        self.pointy = value.endswith("r")
        self.even = int(value.startswith("even"))

    def axial(self, hex: Hex) -> Axial:
        col, row = hex
        if self.pointy:
            return col - ((row + self.even) >> 1), row
        return col, row - ((col + self.even) >> 1)

    def hex(self, q: int, r: int) -> Hex:
        if self.pointy:
            return _new(Hex, (q + ((r + self.even) >> 1), r))
        return _new(Hex, (q, r + ((q + self.even) >> 1)))

    def distance(self, start: Hex, end: Hex) -> int:
        (q0, r0), (q1, r1) = self.axial(start), self.axial(end)
        return max(abs(q1 - q0), abs(r1 - r0), abs(q1 - q0 + r1 - r0))

    def neighbors(self, hex: Hex) -> list[Hex]:
        q, r = self.axial(hex)
        return [self.hex(q + dq, r + dr) for dq, dr in DIRECTIONS]

    def point(self, hex: Hex) -> tuple[float, float]:
        """The center of a hex drawn with its corners 1 away. No rule depends on this."""
        q, r = self.axial(hex)
        if self.pointy:
            return sqrt(3) * (q + r / 2), 1.5 * r
        return 1.5 * q, sqrt(3) * (r + q / 2)
