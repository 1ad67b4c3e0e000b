"""The fit finds the prices that made its games."""

import random

import pytest

from benchmarks.cost_model import CostModel, Game
from service.formats.documents.built_ins import built_ins
from service.formats.documents.rulesets import RULESET

TRUE = {"line": 16, "guards": 32, "horse": 24, "guns": 10}


def test_the_fit_recovers_known_prices_and_a_bargain_on_one_chart():
    dice, games = random.Random(0), []
    for chart in "ABCDE" * 200:
        worth = TRUE | {"guns": 16 if chart == "A" else 9}
        red, blue = ([dice.choice(list(TRUE))] * dice.randint(2, 6) for _ in range(2))
        odds = (sum(map(worth.get, red)) / sum(map(worth.get, blue))) ** 4 * 1.3
        games.append(Game(chart, red, blue, odds / (1 + odds)))
    model = CostModel(built_ins(RULESET)["classic-odds"].value)
    assert model.costs(games, 20) == pytest.approx(TRUE, rel=0.1)
    assert model.worth(games, "A")["guns"] > 1.2 > 1 > model.worth(games, "B")["guns"]
