import pytest

from service.rules.simulation.tally import Force, Lineup, Share, Tally
from service.rules.simulation.wording import verdict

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
