"""Dice. Seeded dice are a published function of the seed, so they never change between releases."""

import hashlib
import hmac
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple, Protocol, TypeVar

from service.errors import Invalid

T = TypeVar("T")
HIGHEST_TOTAL = 100  # of a roll in a document


class Roll(NamedTuple):
    """Some dice to throw together, such as 2d6."""

    number: int
    sides: int

    @classmethod
    def read(cls, text: str) -> "Roll":
        return cls(*map(int, text.split("d")))

    def __str__(self) -> str:
        return f"{self.number}d{self.sides}"


class _Row(Protocol):
    @property
    def up_to(self) -> int | None: ...


Row = TypeVar("Row", bound=_Row)


def result_for(score: int, rows: Sequence[Row]) -> Row:
    """Read a result table, whose last row takes all higher scores."""
    return next(row for row in rows if row.up_to is None or score <= row.up_to)


class Dice(ABC):
    """A stream of dice that remembers what it has shown."""

    def __init__(self) -> None:
        self.used: list[int] = []

    @abstractmethod
    def _next(self, sides: int) -> int: ...

    def die(self, sides: int) -> int:
        self.used.append(self._next(sides))
        return self.used[-1]

    def roll(self, roll: Roll) -> list[int]:
        return [self.die(roll.sides) for _ in range(roll.number)]

    def choice(self, options: Sequence[T]) -> T:
        return options[self.die(len(options)) - 1]


class SeededDice(Dice):
    """HMAC-SHA256 of `label:counter` under the seed. Each label is a stream of its own."""

    def __init__(self, seed: str, label: str) -> None:
        super().__init__()
        self._seed, self._label, self._counter = seed.encode(), label, 0

    def _next(self, sides: int) -> int:
        # Draws from the last, incomplete run of faces are thrown away, or low faces would gain.
        fair = 2**32 - 2**32 % sides
        while True:
            digest = hmac.digest(self._seed, f"{self._label}:{self._counter}".encode(), "sha256")
            self._counter += 1
            draw = int.from_bytes(digest[:4], "big")
            if draw < fair:
                return draw % sides + 1


class TableDice(Dice):
    """Dice that were thrown at a real table, used in order."""

    def __init__(self, faces: Iterable[int]) -> None:
        super().__init__()
        self._faces = list(faces)

    def _next(self, sides: int) -> int:
        index = len(self.used)
        if index == len(self._faces):
            raise Invalid(
                f"The rules call for another d{sides} after the {index} given."
                " Send every die of each roll, one number for each die.",
                code="not_enough_dice",
                pointer="/dice",
            )
        if not 1 <= self._faces[index] <= sides:
            detail = f"A d{sides} cannot show {self._faces[index]}. Give each die, not their total."
            raise Invalid(detail, pointer=f"/dice/{index}")
        return self._faces[index]


Streams = Callable[[str], Dice]
"""Opens the stream of dice with a given label, from its start. Use each label once."""


def streams(seed: str) -> Streams:
    return lambda label: SeededDice(seed, label)


def derived_seed(seed: str, label: str) -> str:
    """A seed of its own for one part of a larger thing. It tells nothing of its parent."""
    return hmac.digest(seed.encode(), f"seed/{label}".encode(), "sha256").hex()[:16]


def commitment(salt: str, seed: str) -> str:
    """Published before play, to show afterwards that the seed was not swapped."""
    return hashlib.sha256(f"{salt}:{seed}".encode()).hexdigest()
