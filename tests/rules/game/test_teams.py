"""Allies share their sight, their hexes and their victory."""

import pytest

from service.errors import Invalid
from tests.support.games import HIT, Table, idle, refused, types, unit

RIDGE = "y y y m m m y y y y y"  # nobody sees across it


def teams(**team_of):
    return [{"id": id} | ({"team": team} if team else {}) for id, team in team_of.items()]


SIDES = teams(red="west", blue=None, white="west")


def test_allies_share_sight_and_know_each_others_units_but_for_meta():
    units = idle("r1", "0,0"), idle("w1", "7,0", meta={"a": 1}), idle("b1", "9,0")
    table = Table(RIDGE, *units, sides=SIDES)
    assert table.enemies("red") == ["b1", "w1"]
    ally = table.unit("w1", "white")
    assert ally.pop("meta")
    assert table.unit("w1", "red") == ally
    table.do("referee", "edit_unit", unit="w1", meta={"a": 2})
    assert not table.news("red")
    table.do("referee", "add_unit", unit=idle("w2", "6,0", meta={"a": 3}))
    assert types(table.news("red")) == ["unit_added"]
    assert "meta" not in str(table.events("red"))
    table.do("red", "end_turn")
    table.do("blue", "move", unit="b1", to="10,0")
    assert types(table.news("red")) == ["moved"]
    assert table.news("red") == table.news("white")
    table.do("white", "concede")
    assert types(table.news("red")) == ["side_out", "contact_lost"]


def test_allies_stack_together_never_fire_on_each_other_and_command_only_their_own():
    units = unit("r1", "0,0"), unit("r2", "0,0"), unit("w1", "1,0"), unit("w2", "1,0")
    table = Table(RIDGE, *units, unit("b1", "9,0"), sides=SIDES)
    assert types(table.do("red", "move", unit="r1", to="1,0")) == ["moved"]
    assert refused(table, "red", "move", unit="r2", to="1,0") == "hex_full"
    assert refused(table, "red", "fire", unit="r2", target="w1") == "own_unit"
    assert refused(table, "red", "move", unit="w1", to="2,0") == "not_your_unit"
    assert not table.options("red", "r2")["targets"]


@pytest.mark.parametrize(("concedes", "winners"), [(False, ["red", "white"]), (True, ["red"])])
def test_a_side_that_is_out_wins_with_its_team_unless_it_conceded(concedes, winners):
    table = Table("y y y", idle("r1", "0,0"), idle("w1", "1,0"), idle("b1", "2,0"), sides=SIDES)
    table.do("red", "end_turn")
    if concedes:
        table.do("white", "concede")
    else:
        table.do("blue", "fire", unit="b1", target="w1", dice=HIT)
    assert table.view("red")["sides"][2]["out"]
    assert not table.view("red")["result"]
    table.do("blue", "concede")
    assert table.view("red")["result"]["winners"] == winners


@pytest.mark.parametrize(
    ("objectives", "winners", "by"),
    [
        ([("0,0", 2), ("1,0", 2), ("9,0", 3)], ["red", "white"], "objectives"),
        ([("0,0", 1), ("1,0", 1), ("9,0", 3)], ["blue"], "objectives"),
        ([], ["red", "white"], "units"),
    ],
)
def test_points_and_units_are_summed_by_team(objectives, winners, by):
    goals = [{"hex": hex, "points": points} for hex, points in objectives]
    units = unit("r1", "0,0"), unit("w1", "1,0"), unit("b1", "9,0")
    table = Table(RIDGE, *units, sides=SIDES, objectives=goals)
    assert len(table.view("red")["claimed"]) == (2 if goals else 0)
    table.do("referee", "end_game")
    result = table.view("blue")["result"]
    assert (result["winners"], result["decided_by"]) == (winners, by)


def test_a_winner_that_the_referee_names_brings_its_allies():
    table = Table(RIDGE, sides=SIDES)
    table.do("referee", "end_game", winners=["white"])
    assert sorted(table.view("blue")["result"]["winners"]) == ["red", "white"]


def test_a_game_needs_two_teams():
    with pytest.raises(Invalid, match="two teams"):
        Table(RIDGE, sides=teams(red="a", blue="a"))


def test_a_team_called_as_another_side_is_not_its_ally():
    table = Table("y y", idle("r1", "0,0"), idle("b1", "1,0"), sides=teams(red="blue", blue=None))
    assert table.options("red", "r1")["targets"]
