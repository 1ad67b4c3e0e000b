"""Tune the veteran's weights by play: `python -m benchmarks.tune_computer ROUNDS`.

Each round nudges every weight up or down at random, and plays that style and its opposite on one
game (SPSA). It prints the result as it goes, for data/computer.json. The benchmark has other maps.
"""

import math
import random
import sys

import msgspec
from msgspec.structs import replace

from benchmarks.duels import Duel
from benchmarks.family import member
from service.formats.games.styles import STYLES
from service.rules.computer.style import Style

_FIXED = {"own_unit", "whim", "free_danger", "foresight"}
_AT_MOST_ONE = {"early", "patience", "loaded"}
_NUDGE, _STEP = 0.45, 0.03  # of a weight's logarithm


def main(rounds: int) -> None:
    dice, first = random.Random(0), STYLES["veteran"]
    logs = {
        name: math.log(getattr(first, name))
        for name in Style.__struct_fields__
        if name not in _FIXED
    }

    def style(nudges: dict[str, float]) -> Style:
        values = {name: round(math.exp(x + nudges.get(name, 0)), 3) for name, x in logs.items()}
        values |= {name: min(values[name], 1) for name in _AT_MOST_ONE}
        return replace(first, **values | {"react_percent": min(round(values["react_percent"]), 99)})

    for number in range(rounds):
        nudges = {name: dice.choice((-_NUDGE, _NUDGE)) for name in logs}
        up, down = style(nudges), style({name: -x for name, x in nudges.items()})
        duel = Duel(member("tuning", number)[1], str(number))
        foe = dice.choice([STYLES["recruit"], None])
        gain = duel.score(up, foe) - duel.score(down, foe) if foe else 2 * duel.score(up, down) - 1
        for name, nudge in nudges.items():
            logs[name] += math.copysign(_STEP, nudge) * gain * (1 - number / rounds / 2)
        if (number + 1) % 200 == 0:
            print(number + 1, msgspec.json.encode(style({})).decode(), flush=True)


if __name__ == "__main__":
    main(int(sys.argv[1]))
