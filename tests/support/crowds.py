"""Games at the limits of size, each as costly for the computer as one kind of work can make it."""

import random

from service import limits
from service.formats.games.requests import MOST_OBJECTIVES
from service.formats.games.styles import STYLES
from tests.support.planets import with_odds

SIDE = limits.MAP_SIDE
_MOST = 50  # classes, bonuses, effects, or results on a hit
_CLASSES = [f"c{n}" for n in range(_MOST)]
_GROUND = ["yellow"] * 6 + ["orange", "green", "blue", "brown"]
_BLIZZARD = {"type": "ice", "seed": "p", "traits": ["blizzards"], "table": with_odds(up_to=3)}


def crowd(red, blue, *, side=SIDE, gap=None, objectives=MOST_OBJECTIVES, **values):
    """Two blocks of units, `gap` columns apart or else at the edges. Each value is a list from
    which every unit draws its own."""
    dice = random.Random("crowd")
    values = {"move": range(1, 21), "type": ["zeta5", "siga3", "rhu1", "nu3", "lia5"]} | values
    values["min_percent"] = [STYLES["veteran"].react_percent]  # so that it has no orders to give
    depth = -(-max(red, blue) // side)
    west = 0 if gap is None else (side - gap) // 2 - depth
    units = [
        {"id": f"{name}-{n:03}", "side": name, "hex": f"{col + n // side},{n % side}"}
        | {key: dice.choice(choices) for key, choices in values.items() if choices}
        for name, count, col in (("red", red, west), ("blue", blue, side - west - depth))
        for n in range(count)
    ]
    goals = dice.sample(range(side * side), objectives)
    return {
        "map": {"rows": [" ".join(dice.choices(_GROUND, k=side)) for _ in range(side)]},
        "chart": "T",
        "seed": "crowd",
        "turn_limit": 100,
        "sides": [{"id": "red"}, {"id": "blue"}],
        "objectives": [f"{cell % side},{cell // side}" for cell in goals],
        "units": units,
    }


def varied(red, blue, **options):
    """No two units are alike, and they see far."""
    numbers = {"ew": range(60, 100), "attack": range(100), "defense": range(100), "range": [99]}
    return crowd(red, blue, **numbers | options)


def _intricate(red, blue, *, kinds, **options):
    """With every class, the longest tables, and `kinds` different hexes of eight terrains each."""
    dice, keys = random.Random("intricate"), [f"t{n}" for n in range(200)]
    hexes = ["+".join(dice.sample(keys, limits.KEYS_PER_HEX)) for _ in range(kinds)]
    terrain = [
        {"keys": [key], "name": key, "detect": 0, "defense": n % 99, "road": n % 5 == 1}
        | {"move_by_class": {name: 1 + (dice.random() < 0.02) for name in _CLASSES}}
        for n, key in enumerate(keys)
    ]
    results = [{"up_to": 2 * n, "effect": f"e{n}"} for n in range(_MOST - 1)] + [{"effect": "e0"}]
    ruleset = {
        "stacking_limit": limits.UNITS,
        "firing_table": {
            "dice": "6d16",
            "columns": [{"differential": n, "hits": list(range(40, 90))} for n in range(-99, 100)],
        },
        "bonuses": [
            {"reason": "near", "value": 1, "per": "line_total", "max_distance": 4 * n}
            for n in range(_MOST - 1)
        ]
        + [{"reason": "shared", "value": -1, "per": "extra_target"}],
        "effects": [{"id": f"e{n}", "ew_loss": n} for n in range(_MOST)],
        "classes": [{"id": name, "dice": "6d16", "on_hit": results} for name in _CLASSES],
    }
    game = varied(red, blue, **{"type": [], "class": _CLASSES} | options)
    rows = [" ".join(dice.choices(hexes, k=SIDE)) for _ in range(SIDE)]
    return game | {"map": {"rows": rows}, "chart": {"terrain": terrain}, "ruleset": ruleset}


def _stormy(game):
    return game | {"planet": _BLIZZARD, "hazards": True}


def _deploying(game):
    return game | {"units": [unit | {"hex": None} for unit in game["units"]]}


def _stacked(game):
    """Ten to a hex, so that weapons can split their fire."""
    return game | {"units": [unit | {"hex": unit["hex"][:-1] + "0"} for unit in game["units"]]}


def _by_ratio(game):
    ratios = [f"1:{n}" for n in range(99, 1, -1)] + [f"{n}:1" for n in range(1, 100)]
    columns = [{"ratio": ratio, "hits": [40]} for ratio in ratios]
    table = {"dice": "6d16", "by": "ratio", "columns": columns}
    return game | {"ruleset": game["ruleset"] | {"firing_table": table}}


COSTLIEST = {
    "499 against 1": lambda: crowd(499, 1),
    "499 on patrol": lambda: crowd(499, 1, objectives=0),
    "250 a side, in sight": lambda: varied(250, 250, gap=8),
    "250 a side, fast, in weather": lambda: _stormy(varied(250, 250, gap=30, move=[99])),
    "499 deploying": lambda: _deploying(_intricate(499, 1, kinds=1000)),
    "the longest tables": lambda: _stormy(_intricate(250, 250, kinds=2000, gap=30, move=[99])),
    "stacks, by ratio": lambda: _stacked(_by_ratio(_intricate(250, 250, kinds=50, gap=8))),
    "no two hexes alike": lambda: _stormy(_intricate(250, 250, kinds=10**5, gap=30, move=[99])),
}
