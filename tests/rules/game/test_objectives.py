"""Points, first holders, occupying, what a side believes that it holds, and reinforcements."""

import pytest

from service.errors import Invalid
from tests.support.games import HIT, Table, idle, refused, types, unit, where

OPEN = "y y y y y y y y"
RIDGE = "y y y m m m y y y y y"  # nobody sees across it


def claimed(table, side):
    return [where(hex) for hex in table.view(side)["claimed"]]


def holders(table):
    return [objective["held_by"] for objective in table.view("referee")["objectives"]]


def test_the_most_points_beat_the_most_objectives():
    goals = [{"hex": f"{col},0", "held_by": "red"} for col in (1, 2)]
    goals.append({"hex": "6,0", "held_by": "blue", "points": 3})
    table = Table(OPEN, idle("r1", "0,0"), idle("b1", "7,0"), objectives=goals, turn_limit=1)
    assert "After turn 1, the most of the objectives' 5 points win" in table.view("red")["victory"]
    table.do("red", "end_turn")
    (ended,) = table.do("blue", "end_turn")
    scores = [(score["objectives"], score["points"]) for score in ended["result"]["scores"]]
    assert (ended["result"]["winners"], scores) == (["blue"], [(2, 2), (1, 3)])


@pytest.mark.parametrize(("holding", "held"), [("move", [None] * 3), ("occupy", ["red"] * 3)])
def test_with_occupy_a_unit_takes_what_it_starts_deploys_or_arrives_on(holding, held):
    red = unit("r1", "0,0", "m-mil"), unit("r2", None, "m-mil"), unit("r3", "2,0", arrives=1)
    table = Table(RIDGE, *red, idle("b1", "9,0"), objectives=["0,0", "1,0", "2,0"], holding=holding)
    table.do("red", "deploy", unit="r2", hex="1,0")
    for side in "red", "blue":
        table.do(side, "ready")
    assert holders(table) == held
    assert len(claimed(table, "red")) == types(table.news("red")).count("objective_taken")
    assert len(claimed(table, "red")) == held.count("red")
    assert types(table.news("blue")) == ["side_ready", "turn_started"]


def test_only_the_end_of_a_move_takes_an_objective_and_only_its_side_is_told():
    goals = [{"hex": "1,0"}, {"hex": "2,0", "name": "Mast"}]
    table = Table(OPEN, unit("r1", "0,0"), idle("b1", "7,0"), objectives=goals)
    (moved,) = table.do("red", "move", unit="r1", to="2,0")
    assert (moved["took_objective"], moved["text"][-14:]) == (True, "It takes Mast.")
    assert "took_objective" not in table.news("blue")[0]
    assert (claimed(table, "red"), claimed(table, "blue")) == (["2,0"], [])
    assert "Yours, as far as you know: Mast." in table.view("red")["text"]


@pytest.mark.parametrize("answer", [{"type": "pass"}, {"type": "react", "unit": "b1"}])
def test_a_move_that_pauses_on_the_objective_takes_it_when_it_ends(answer):
    table = Table(OPEN, unit("r1", "0,0"), unit("b1", "7,0", reaction="ask"), objectives=["1,0"])
    assert table.do("red", "move", unit="r1", to="1,0")[0]["took_objective"] is False
    table.do("blue", answer["type"], unit=answer.get("unit"))
    assert [event["took_objective"] for event in table.news("red")] == [True]
    assert "took_objective" not in table.news("blue")[0]


def test_a_claim_outlasts_an_unseen_loss_and_ends_when_an_enemy_is_seen_there():
    goal = {"hex": "6,0", "held_by": "red"}
    table = Table(RIDGE, idle("r1", "0,0", move=12), idle("b1", "9,0"), objectives=[goal])
    table.do("red", "end_turn")
    table.do("blue", "move", unit="b1", to="6,0")
    assert (holders(table), claimed(table, "red")) == (["blue"], ["6,0"])
    table.do("blue", "end_turn")
    table.do("red", "move", unit="r1", to="4,0")
    assert (table.enemies("red"), claimed(table, "red")) == (["b1"], [])


def test_an_undone_move_gives_both_sides_their_claims_back():
    goal = {"hex": "1,0", "held_by": "blue"}
    table = Table(OPEN, unit("r1", "0,0"), idle("b1", "7,0"), objectives=[goal], allow_undo=True)
    table.do("red", "move", unit="r1", to="1,0")
    assert (claimed(table, "red"), claimed(table, "blue")) == (["1,0"], [])
    table.do("red", "undo")
    assert (claimed(table, "red"), claimed(table, "blue")) == ([], ["1,0"])


def test_a_reinforcement_is_unknown_until_its_sides_turn_and_waits_while_its_hex_is_held():
    table = Table(OPEN, idle("r1", "5,0"), idle("b1", "7,0"), idle("b2", "6,0", arrives=1))
    assert table.enemies("red") == ["b1"]
    assert "To come: b2 at 6,0 in turn 1." in table.view("blue")["text"]
    table.do("red", "move", unit="r1", to="6,0")
    table.do("red", "end_turn")
    assert types(table.news("blue")) == ["turn_started", "unit_delayed"]
    assert types(table.news("red")) == ["turn_started"]
    assert refused(table, "blue", "move", unit="b2", to="5,0") == "not_arrived"
    table.do("blue", "end_turn")
    table.do("red", "move", unit="r1", to="5,0")
    assert types(table.do("red", "end_turn")) == ["turn_started", "spotted"]
    assert {"move", "fire"} <= set(table.options("blue", "b2")["commands"])


def test_a_side_with_units_to_come_is_not_eliminated():
    table = Table(OPEN, unit("r1", "0,0"), idle("b1", "7,0"), idle("b2", "6,0", arrives=3))
    table.do("red", "fire", unit="r1", target="b1", dice=HIT)
    table.do("red", "end_turn")
    assert (table.unit("b1")["status"], table.view("red")["active_side"]) == ("destroyed", "blue")


@pytest.mark.parametrize(
    ("late", "settings", "pointer"),
    [
        (unit("b2", None, arrives=2), {}, "/units/1/hex"),
        (unit("b2", "3,0", arrives=5), {"turn_limit": 4}, "/units/1/arrives"),
        (
            unit("b2", "3,0"),
            {"objectives": [{"hex": "1,0", "held_by": "x"}]},
            "/objectives/0/held_by",
        ),
    ],
)
def test_a_set_up_that_cannot_be_played_is_refused(late, settings, pointer):
    with pytest.raises(Invalid) as refusal:
        Table(OPEN, unit("r1", "0,0"), late, **settings)
    assert refusal.value.faults[0].pointer == pointer
