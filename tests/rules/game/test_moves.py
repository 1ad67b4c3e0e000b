from itertools import pairwise

import pytest

from tests.support.boards import plains
from tests.support.games import HIT, Table, idle, refused, types, unit, where


def costs(table, id):
    return {where(s["hex"]): s["cost"] for s in table.options("referee", id)["reachable"]}


@pytest.mark.parametrize(
    ("chart", "expected"),
    [
        ("T", [1, 1, 1, 2, 3, 2, 1]),
        ("D", [1, 2, 1, 2, 3, 2, 2]),
        ("H", [1, 1, 1, 1, 2, 1, 1]),
    ],
)
def test_entering_a_hex_costs_its_terrain(chart, expected):
    table = Table(
        "y y o b g m y+c y+r y", unit("r1", "0,0", move=99), idle("b1", "8,0"), chart=chart
    )
    totals = [0, *(costs(table, "r1")[f"{col},0"] for col in range(1, 8))]
    assert [b - a for a, b in pairwise(totals)] == expected


def test_a_path_may_spend_the_whole_allowance_and_no_more():
    table = Table("y g g y y", unit("r1", "0,0", move=4), idle("b1", "4,0"))
    assert refused(table, "red", "move", unit="r1", path=["1,0", "2,0", "3,0"]) == "too_far"
    assert refused(table, "red", "move", unit="r1", to="3,0") == "too_far"
    moved = table.do("red", "move", unit="r1", path=["0,0", "1,0", "2,0"])[0]
    assert (moved["cost"], moved["text"]) == (4, "r1 moves from 0,0 to 2,0 (2 hexes).")


def test_to_finds_the_cheapest_way_round():
    table = Table("y m y y\ny y y y", unit("r1", "0,0", move=3), idle("b1", "3,1"))
    moved = table.do("red", "move", unit="r1", to="2,0")[0]
    assert [where(hex) for hex in moved["path"]] == ["0,1", "1,1", "2,0"]


def test_a_unit_that_can_move_may_always_move_one_hex():
    table = Table("y m y y", unit("r1", "0,0", move=1), idle("b1", "3,0"))
    assert costs(table, "r1") == {"1,0": 3}
    table.do("red", "move", unit="r1", path=["1,0"])
    assert table.hex_of("r1") == "1,0"


def test_militia_cannot_move_at_all():
    table = Table("y y y", unit("r1", "0,0", "l-mil"), idle("b1", "2,0"))
    assert refused(table, "red", "move", unit="r1", to="1,0") == "immobile"
    assert "move" not in table.view("red")["commands"]


def test_a_path_must_be_joined_and_on_the_map():
    table = Table("y y . y y", unit("r1", "0,0"), idle("b1", "4,0"))
    assert refused(table, "red", "move", unit="r1", path=["1,0", "3,0"]) == "broken_path"
    assert refused(table, "red", "move", unit="r1", path=["1,0", "2,0"]) == "off_map"
    assert refused(table, "red", "move", unit="r1", to="9,9") == "off_map"
    assert refused(table, "red", "move", unit="r1", to="0,0") == "already_there"


def test_a_unit_moves_once_in_its_own_sides_turn():
    table = Table(plains(9, 1), idle("r1", "0,0"), idle("b1", "8,0"))
    assert refused(table, "blue", "move", unit="b1", to="7,0") == "not_your_turn"
    assert refused(table, "red", "move", unit="b1", to="7,0") == "not_your_unit"
    table.do("red", "move", unit="r1", to="1,0")
    assert refused(table, "red", "move", unit="r1", to="2,0") == "already_moved"
    table.do("red", "end_turn")
    table.do("blue", "end_turn")
    table.do("red", "move", unit="r1", to="2,0")
    assert (table.view("red")["turn"], table.hex_of("r1")) == (2, "2,0")


def test_a_hex_with_three_units_cannot_be_entered_even_in_passing():
    stack = [unit(f"r{n}", "1,0") for n in (2, 3, 4)]
    table = Table(plains(6, 1), unit("r1", "0,0"), *stack, idle("b1", "5,0"))
    assert refused(table, "red", "move", unit="r1", path=["1,0", "2,0"]) == "hex_full"
    assert table.options("red", "r1")["reachable"] == []
    table.do("red", "move", unit="r4", path=["2,0", "1,0", "2,0"])
    table.do("red", "move", unit="r1", to="3,0")


def test_a_detected_enemys_hex_is_refused_but_a_wreck_is_no_obstacle():
    table = Table(plains(6, 1), unit("r1", "0,0"), idle("b1", "2,0"), idle("b2", "5,0"))
    assert refused(table, "red", "move", unit="r1", to="2,0") == "enemy_hex"
    assert list(costs(table, "r1")) == ["1,0"]
    table.do("red", "fire", unit="r1", target="b1", dice=HIT)
    table.do("red", "move", unit="r1", to="2,0")


def test_a_move_into_an_undetected_enemy_stops_short_is_spent_and_shows_it_for_the_turn():
    table = Table("y y c y", unit("r1", "0,0", ew=2), idle("b1", "2,0"))
    assert "2,0" in costs(table, "r1")
    events = table.do("red", "move", unit="r1", to="3,0")
    assert types(events) == ["moved", "move_stopped", "spotted"]
    assert (table.hex_of("r1"), table.enemies("red")) == ("1,0", ["b1"])
    assert types(table.news("blue")) == ["moved"]
    assert refused(table, "red", "move", unit="r1", to="0,0") == "already_moved"
    assert refused(table, "red", "fire", unit="r1", target="b1") == "not_detected"
    assert types(table.do("red", "end_turn")) == ["turn_started", "contact_lost"]
    assert table.enemies("red") == []
    assert [where(seen["hex"]) for seen in table.view("red")["last_seen"]] == ["2,0"]


def test_a_move_blocked_at_its_first_hex_is_spent_too():
    table = Table("y c", unit("r1", "0,0", ew=2), unit("b1", "1,0"))
    assert types(table.do("red", "move", unit="r1", to="1,0")) == ["move_stopped", "spotted"]
    assert table.unit("r1")["moved"]


def test_a_free_game_lets_any_side_move_anywhere_at_any_time_with_no_reactions():
    table = Table("y y m m m y y", unit("r1", "0,0"), unit("b1", "6,0"), mode="free")
    assert table.view("red")["active_side"] is table.view("red")["turn_limit"] is None
    assert len(table.options("blue", "b1")["reachable"]) == 6
    assert table.enemies("blue") == []
    assert types(table.do("blue", "move", unit="b1", to="1,0")) == ["moved", "spotted"]
    table.do("blue", "move", unit="b1", to="0,0")
    for _ in range(2):
        assert types(table.do("blue", "fire", unit="b1", target="r1")) == ["fired"]
    table.do("red", "move", unit="r1", to="6,0")
    assert refused(table, "blue", "fire", unit="b1", target="r1") == "not_detected"
    assert table.do("blue", "end_turn")[0]["turn"] == 2
