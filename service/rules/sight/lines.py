"""The hexes on the straight line between two centers, in integers only."""

from functools import lru_cache
from typing import NamedTuple

from service.rules.hexes import DIRECTIONS, Axial


class Line(NamedTuple):
    """Offsets from the start, in order and without it.

    The two paths are the same object unless the line runs along hexsides. Then they have the
    same length, and differ where the line passes between a pair of hexes.
    """

    left: tuple[Axial, ...]
    right: tuple[Axial, ...]


@lru_cache(maxsize=1024)
def line_to(dq: int, dr: int) -> Line:
    """Every hex whose inside the line crosses; one touched only at a corner is left out."""
    (uq, ur), (vq, vr), a, b = _sextant(dq, dr)

    def offsets(steps: list[tuple[int, int]]) -> tuple[Axial, ...]:
        return tuple((i * uq + j * vq, i * ur + j * vr) for i, j in steps)

    if a == b:
        left = [(n - n // 2, n // 2) for n in range(1, a + b + 1)]
        return Line(offsets(left), offsets([(j, i) for i, j in left]))
    crossed = offsets(_crossed(a, b))
    return Line(crossed, crossed)


def _sextant(dq: int, dr: int) -> tuple[Axial, Axial, int, int]:
    """Two neighboring directions u and v, and a, b >= 0 such that the offset is a*u + b*v."""
    for u, v in zip(DIRECTIONS, DIRECTIONS[1:] + DIRECTIONS[:1], strict=True):
        a, b = dq * v[1] - dr * v[0], dr * u[0] - dq * u[1]
        if a >= 0 and b >= 0:
            break
    return u, v, a, b


def _crossed(a: int, b: int) -> list[tuple[int, int]]:
    # The cross product a*j - b*i measures how far hex (i, j) lies beside the line. On that
    # scale a hex's farthest corner lies reach / 3 from its center.
    length, reach = a + b, a + b + max(a, b)
    steps = []
    for ring in range(1, length + 1):
        below = b * ring // length
        # Of two hexes in one ring, the line enters the one nearer its minor direction first.
        for j in (below + 1, below) if a > b else (below, below + 1):
            if 3 * abs(length * j - b * ring) < reach:
                steps.append((ring - j, j))
    return steps
