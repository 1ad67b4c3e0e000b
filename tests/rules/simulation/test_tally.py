import pytest

from service.formats.documents.built_ins import built_ins
from service.formats.documents.rulesets import RULESET
from service.operations.play.local_games import BuiltIns
from service.operations.simulations.plans import Simulator, planned, report
from service.rules.simulation.tally import Force, Lineup, Share, Tally
from service.rules.simulation.wording import verdict
from tests.support.boards import plains
from tests.support.games import idle, setup, unit

FORCES = Force("red", "Red", "veteran", {}), Force("blue", "Blue", "veteran", {})


@pytest.mark.parametrize(("part", "whole"), [(81, 263), (0, 20), (1, 29), (7, 7)])
def test_an_intervals_ends_are_just_within_what_luck_explains(part, whole):
    share = Share.of(part, whole)
    assert share.low <= share.value <= share.high > share.low
    for end in share.low, share.high:
        luck = 1.95996 * (end * (1 - end) / whole) ** 0.5
        assert abs(part / whole - end) == pytest.approx(luck, abs=1e-5)


@pytest.mark.parametrize(
    ("wins", "words"),
    [
        ({}, "No game was decided"),
        ({"red": 3, "blue": 7}, "Too few games to tell"),
        ({"red": 30, "blue": 70}, "Favors Blue"),
        ({"red": 104, "blue": 96}, "About even"),
    ],
)
def test_a_lead_is_called_only_when_luck_would_not_explain_it(wins, words):
    lineup = Lineup("", FORCES, (), 200, 8, (), "", 1)
    assert verdict(lineup, Tally(games=200, wins=wins)) == words


def test_allies_share_a_win_and_it_counts_once():
    sides = [{"id": "red", "team": "west"}, {"id": "green", "team": "west"}, {"id": "blue"}]
    units = unit("r1", "0,0"), unit("g1", "1,0"), idle("b1", "9,0", move=0)
    game = setup("y y y m m m m m y y", *units, sides=sides, objectives=["1,0"], turn_limit=1)
    simulation = planned(BuiltIns(), {"scenario": game, "games": 6})
    tallies = Simulator(simulation.plan, "s").batch(range(6))
    (result,) = report(simulation.lineup, tallies)["results"]
    assert result["wins"] == {"red": 6, "green": 6, "blue": 0}
    assert (result["team_wins"], result["draws"]) == ({"west": 6}, 0)
    assert "Favors red and green" in result["text"]


def test_bought_units_are_counted():
    sides = [{"id": id, "budget": 99, "may_buy": ["zeta5"]} for id in ("red", "blue")]
    simulation = planned(BuiltIns(), {"scenario": setup(plains(6, 4), sides=sides), "games": 2})
    (tally,) = Simulator(simulation.plan, "s").batch(range(2))
    each = 99 // built_ins(RULESET)["standard"].value.costs["zeta5"]
    assert [tally.fielded_by(force) for force in simulation.lineup.forces] == [each, each]
    assert sum(map(tally.lost_by, simulation.lineup.forces)) == sum(tally.deaths.values()) / 2 > 0
