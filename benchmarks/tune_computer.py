"""Tune a level's weights by play: `python -m benchmarks.tune_computer LEVEL ROUNDS`.

Each round nudges every weight up or down at random, and plays that style and its opposite against
the level below (SPSA). It prints the result as it goes, for data/computer.json. The benchmarks
have other games.
"""

import math
import random
import sys
from itertools import pairwise
from typing import Any, TypeVar

import msgspec
from msgspec.structs import asdict, replace

from benchmarks.duels import Duel
from benchmarks.family import member
from service.formats.games.styles import STYLES
from service.rules.computer.style import Foresight, Style

_FIXED = {"whim", "free_danger"}  # for variety; unused with reactions
_AT_MOST_ONE = {"early", "patience", "loaded", "reloaded", "prudence"}
_NUDGE, _STEP = 0.45, 0.05  # of a weight's logarithm

_Part = TypeVar("_Part", bound=msgspec.Struct)


def _scaled(part: _Part, logs: dict[str, float]) -> _Part:
    changed: dict[str, Any] = {}
    for name, value in asdict(part).items():
        if isinstance(value, msgspec.Struct):
            changed[name] = _scaled(value, logs)
        elif name == "instincts":
            changed[name] = {
                instinct: [
                    round(x * math.exp(logs[f"{instinct} {n}"]), 3) for n, x in enumerate(row)
                ]
                for instinct, row in value.items()
            }
        elif isinstance(value, float) and name not in _FIXED:
            most = 1 if name in _AT_MOST_ONE else math.inf
            changed[name] = round(min(value * math.exp(logs[name]), most), 3)
    return replace(part, **changed)


def main(level: str, rounds: int) -> None:
    below, first = next((a, b) for (_, a), (name, b) in pairwise(STYLES.items()) if name == level)
    dice = random.Random(0)
    logs = dict.fromkeys(Style.__struct_fields__ + Foresight.__struct_fields__, 0.0)
    logs |= {f"{name} {n}": 0.0 for name, row in first.instincts.items() for n in range(len(row))}
    for number in range(rounds):
        nudges = {name: dice.choice((-_NUDGE, _NUDGE)) for name in logs}
        duel = Duel(member("tuning", number)[1], str(number))
        up, down = (
            duel.score(_scaled(first, {k: x + sign * nudges[k] for k, x in logs.items()}), below)
            for sign in (1, -1)
        )
        for name, nudge in nudges.items():
            logs[name] += math.copysign(_STEP, nudge) * (up - down) * (1 - number / rounds / 2)
        if (number + 1) % 200 == 0 or number + 1 == rounds:
            print(number + 1, msgspec.json.encode(_scaled(first, logs)).decode(), flush=True)


if __name__ == "__main__":
    main(sys.argv[1], int(sys.argv[2]))
