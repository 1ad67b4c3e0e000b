"""Forces that are bought from a budget."""

import re

import pytest

from service.errors import Invalid
from tests.support.classic import classic
from tests.support.games import Table, refused, types, unit

FIELD = "y y y y y y\ny y y y y y"


def market(*units, red=None, **settings):
    sides = [{"id": "red", "budget": 40} | (red or {}), {"id": "blue", "budget": 30}]
    return Table(FIELD, *units, sides=sides, **{"ruleset": classic()} | settings)


def buy(table, side, type, **fields):
    return table.do(side, "buy", unit_type=type, **fields)[0]["unit"]["id"]


def test_a_side_buys_and_sells_in_secret_within_its_budget():
    table = market()
    assert refused(table, "red", "ready") == "no_units"
    giant = buy(table, "red", "giant", name="Tiny")
    assert refused(table, "red", "buy", unit_type="giant") == "over_budget"
    assert refused(table, "red", "buy", unit_type="hero") == "unknown_name"
    buy(table, "red", "gun", hex="0,0")
    assert table.view("red")["sides"][0]["budget_left"] == 0
    assert "buy" not in table.view("red")["commands"]
    assert refused(table, "red", "ready") == "not_deployed"
    assert "sell" in table.options("red", giant)["commands"]
    assert table.do("red", "sell", unit=giant)[0]["budget_left"] == 25
    assert types(table.events("blue")) == ["game_created"]
    assert "budget" not in table.view("blue")["sides"][0]
    table.do("red", "ready")
    assert refused(table, "red", "buy", unit_type="foot") == "already_ready"


def test_only_what_was_bought_can_be_sold_and_only_what_is_listed_bought():
    table = market(unit("r1", "0,0", "giant"), red={"may_buy": ["gun"]})
    assert refused(table, "red", "sell", unit="r1") == "not_bought"
    assert refused(table, "red", "buy", unit_type="foot") == "unknown_name"
    assert table.view("red")["sides"][0]["prices"] == {"gun": 15}
    assert types(table.do("red", "ready")) == ["side_ready"]


def test_ids_do_not_count_the_units():
    def ids(seed):
        table = market(seed=seed)
        return [buy(table, "red", "foot") for _ in range(4)]

    assert all(re.fullmatch("red-[0-9a-f]{6}", id) for id in ids("a"))
    assert len({*ids("a"), *ids("b")}) == 8
    assert ids("a") == ids("a")


def test_a_unit_without_a_name_gets_a_call_sign_that_does_not_count_either():
    table = market(red={"name": "Red", "budget": 1000})
    ids = [buy(table, "red", "foot", name="Tiny"), *(buy(table, "red", "foot") for _ in range(91))]
    names = {each["id"]: each["name"] for each in table.view("red")["units"]}
    given, *drawn, last = (names[id] for id in ids)
    assert (given, last) == ("Tiny", None)
    assert drawn != sorted(drawn) == [f"Red {number}" for number in range(10, 100)]


def test_a_tie_is_broken_by_cost_and_not_by_number():
    table = market()
    buy(table, "red", "giant", hex="0,0")
    buy(table, "blue", "foot", hex="4,0")
    buy(table, "blue", "foot", hex="5,0")
    table.do("referee", "end_game")
    result = table.view("red")["result"]
    assert (result["winners"], result["decided_by"]) == (["red"], "cost")
    assert [score["cost"] for score in result["scores"]] == [25, 20]


def test_the_referee_undoes_a_purchase_and_an_open_set_up_shows_only_the_budget():
    table = market(open_setup=True)
    buy(table, "red", "giant")
    enemy = table.view("blue")["sides"][0]
    assert enemy["budget"] == 40
    assert "budget_left" not in enemy
    table.do("referee", "undo")
    assert table.view("red")["sides"][0]["budget_left"] == 40


def test_a_planet_takes_what_it_bars_off_the_list():
    ruleset = classic(classes=[{"id": "foot"}, {"id": "militia"}])
    ruleset["unit_types"][0]["class"] = "militia"
    table = market(ruleset=ruleset, planet={"type": "ice", "traits": ["airless"]})
    assert table.view("red")["sides"][0]["may_buy"] == ["giant", "gun"]


@pytest.mark.parametrize(
    ("red", "pointer"),
    [
        ({"budget": 9}, "/sides/0/budget"),
        ({"budget": None, "may_buy": ["foot"]}, "/sides/0/budget"),
        ({"may_buy": ["foot", "hero"]}, "/sides/0/may_buy/1"),
        ({"deployment": {"from": "20,20", "to": "21,21"}}, "/sides/0/deployment"),
    ],
)
def test_a_side_that_could_field_nothing_is_refused(red, pointer):
    with pytest.raises(Invalid) as refusal:
        market(red=red)
    assert [fault.pointer for fault in refusal.value.faults] == [pointer]
