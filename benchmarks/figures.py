"""How a figure is taken, and how it is shown."""

import time
from collections.abc import Callable
from dataclasses import dataclass
from statistics import median

HEADING = "| Figure | Target | Result | Measured | Baseline | Met |\n|---|---|---|---|---|---|"


@dataclass(frozen=True)
class Effort:
    rounds: int
    load_s: int  # of each run of wrk
    side: int  # of the map for viewsheds
    maps: int  # in the mix that fills a worker's memory
    events: int  # in the long game
    games: int  # in the full database
    duels: int  # maps for each chart, on which the computer plays from both seats


FULL = Effort(rounds=7, load_s=2, side=100, maps=120, events=10_000, games=10_000, duels=80)
QUICK = Effort(rounds=1, load_s=1, side=30, maps=6, events=200, games=120, duels=1)


@dataclass(frozen=True)
class Target:
    bound: float
    unit: str
    at_least: bool = False

    def __str__(self) -> str:
        return f"at {'least' if self.at_least else 'most'} {self.bound:g}{self.unit}"

    def met_by(self, value: float) -> bool:
        return value >= self.bound if self.at_least else value <= self.bound


@dataclass(frozen=True)
class Figure:
    name: str
    target: Target
    value: float  # in the target's unit
    measured: str
    baseline: str

    def row(self, judged: bool) -> str:
        verdict = "met" if self.target.met_by(self.value) else "**missed**"
        result = rounded(self.value) + self.target.unit
        cells = self.name, str(self.target), result, self.measured, self.baseline
        return f"| {' | '.join(cells)} | {verdict if judged else 'not judged'} |"


def interleaved(rounds: int, *measures: Callable[[], float]) -> list[float]:
    """Each measure's median. They take turns, so that a slow spell falls on all of them."""
    taken: list[list[float]] = [[] for _ in measures]
    for round in range(rounds):
        for turn in range(len(measures)):
            n = (round + turn) % len(measures)
            taken[n].append(measures[n]())
    return [median(values) for values in taken]


def timed(job: Callable[[], object], times: int = 1) -> Callable[[], float]:
    """A measure of the mean seconds that `job` takes."""

    def measure() -> float:
        began = time.perf_counter()
        for _ in range(times):
            job()
        return (time.perf_counter() - began) / times

    return measure


def rounded(value: float) -> str:
    return f"{value:,.0f}" if value >= 100 else f"{value:.3g}"


def ms(seconds: float) -> str:
    return f"{rounded(seconds * 1000)} ms"


def per_s(rate: float) -> str:
    return f"{rounded(rate)} requests/s"
