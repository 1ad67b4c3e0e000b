"""A wide family of generated games, so that no player is tuned or measured on one shape of game."""

import random
from collections.abc import Callable

from benchmarks.duels import CHARTS
from benchmarks.mirrored import HEIGHT, WIDTH, mirrored
from service.formats.documents.built_ins import built_ins
from service.formats.documents.charts import CHART
from service.json_values import Json

_Dice = random.Random


def member(name: str, number: int) -> tuple[str, Json]:
    """A part of the family, and a game of it. Parts and charts come round in turn."""
    part, chart = list(PARTS)[number % len(PARTS)], CHARTS[number % len(CHARTS)]
    seed = f"{name} {number}"
    return part, PARTS[part](seed, chart, _Dice(f"family {seed}"))


def _sized(units: tuple[int, int], objectives: tuple[int, int]) -> Callable[..., Json]:
    def make(seed: str, chart: str, dice: _Dice, relief: int = 0) -> Json:
        counts = {"units": dice.randint(*units), "objectives": dice.randint(*objectives)}
        return mirrored(seed, chart, relief=relief, **counts) | {"turn_limit": dice.randint(6, 10)}

    return make


_usual = _sized((3, 5), (2, 5))


def _unequal(seed: str, chart: str, dice: _Dice) -> Json:
    """The smaller side starts with every objective."""
    game = _sized((4, 6), (2, 5))(seed, chart, dice)
    held = [{"hex": hex, "held_by": "blue"} for hex in game["objectives"]]
    return game | {"units": game["units"][: -dice.randint(1, 2)], "objectives": held}


def _passes(seed: str, chart: str, dice: _Dice) -> Json:
    """Two long lakes with two gaps in each."""
    game, gaps = _usual(seed, chart, dice), dice.sample(range(HEIGHT), 2)
    rows = [row.split() for row in game["map"]["rows"]]
    for row in set(range(HEIGHT)).difference(gaps):
        rows[row][4] = rows[HEIGHT - 1 - row][WIDTH - 5] = "lake"
    own = built_ins(CHART)[chart].json()
    lake = {"keys": ["lake"], "name": "lake", "detect": 1, "impassable": True}
    game["map"]["rows"] = [" ".join(row) for row in rows]
    return game | {"chart": own | {"terrain": [*own["terrain"], lake]}}


def _weather(seed: str, chart: str, dice: _Dice) -> Json:
    planet = {"type": "ice", "seed": seed, "traits": ["blizzards"]}
    return _usual(seed, chart, dice) | {"planet": planet}


def _reinforcements(seed: str, chart: str, dice: _Dice) -> Json:
    game, turn = _usual(seed, chart, dice), dice.randint(2, 4)
    late = ("-0", "-1")
    units = [x | {"arrives": turn} if x["id"].endswith(late) else x for x in game["units"]]
    return game | {"units": units}


def _teams(seed: str, chart: str, dice: _Dice) -> Json:
    game = _sized((4, 6), (2, 5))(seed, chart, dice)
    sides = [{"id": team + n, "team": team} for n in ("", "2") for team in ("red", "blue")]
    units = [x | {"side": x["side"] + "2" * (int(x["id"][-1]) % 2)} for x in game["units"]]
    return game | {"sides": sides, "units": units}


# Their number shares no factor with that of the charts, so each part meets every chart.
PARTS: dict[str, Callable[[str, str, _Dice], Json]] = {
    "no objectives": _sized((2, 5), (0, 0)),
    "one objective": _sized((2, 5), (1, 1)),
    "many objectives": _sized((2, 5), (6, 9)),
    "few units": _sized((1, 2), (1, 7)),
    "many units": _sized((7, 12), (2, 9)),
    "unequal forces": _unequal,
    "passes and lakes": _passes,
    "hills": lambda seed, chart, dice: _usual(seed, chart, dice, relief=3),
    "weather": _weather,
    "reinforcements": _reinforcements,
    "teams": _teams,
}
