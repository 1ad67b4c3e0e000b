"""Ratio tables, results by column, and bonuses for the terrain on the way."""

from copy import deepcopy
from itertools import product

import icepool
import pytest

from tests.support.boards import drawn
from tests.support.clients import faults
from tests.support.games import Table, idle, refused, unit

#                2d6:  2 3 4 5 6 7 8 9 10 11 12; - is no effect, p pinned, x eliminated
CRT = {"1:2": "--------ppx", "1:1": "-----pppxxx", "3:2": "---pppxxxxx", "2:1": "ppppxxxxxxx"}
NAMES = {"-": "none", "p": "pinned", "x": "eliminated"}


def results(letters):
    rows = [{"up_to": letters.rindex(x) + 2, "effect": NAMES[x]} for x in dict.fromkeys(letters)]
    return [*rows[:-1], {"effect": rows[-1]["effect"]}]


RULESET = {
    "firing_table": {
        "dice": "2d6",
        "by": "ratio",
        "columns": [{"ratio": ratio, "results": results(CRT[ratio])} for ratio in sorted(CRT)],
    },
    "effects": [{"id": "pinned", "disrupts": True}, {"id": "eliminated", "destroys": True}],
    "classes": [{"id": "foot"}],
}


def request(attack, defense, row="y y", ruleset=RULESET, **more):
    firer = {"hex": "0,0", "ew": 9, "attack": attack}
    target = {"hex": f"{len(row.split()) - 1},0", "defense": defense}
    scene = {"map": drawn(row), "chart": "T", "ruleset": ruleset}
    return scene | {"firer": firer, "target": target} | more


@pytest.mark.parametrize(
    ("attack", "defense", "row", "shift", "ratio"),
    [
        (2, 1, "y y", 0, "2:1"),
        (4, 2, "y y", 0, "2:1"),
        (5, 3, "y y", 0, "3:2"),
        (4, 3, "y y", 0, "1:1"),
        (1, 9, "y y", 0, "1:2"),
        (1, 0, "y y", 0, "2:1"),
        (9, 1, "y b", 0, "3:2"),  # cover shifts from the last column, not from beyond it
        (1, 9, "y y", 1, "1:1"),
        (2, 2, "y g", 0, "1:2"),
        (2, 2, "y b", 9, "2:1"),
    ],
)
def test_ratio_odds_equal_icepools(anyone, attack, defense, row, shift, ratio):
    shot = anyone.post("/v1/fire/odds", request(attack, defense, row, modifiers=[{"value": shift}]))
    die = (2 @ icepool.d6).map(lambda total: NAMES[CRT[ratio][total - 2]])
    expected = {name: die.probability(name) for name in NAMES.values()}
    expected |= {"hit": 1 - expected["none"], "destroyed": expected["eliminated"]}
    chances = {name: (x["numerator"], x["denominator"]) for name, x in shot["odds"].items()}
    assert chances == {name: chance.as_integer_ratio() for name, chance in expected.items()}
    assert (shot["ratio"], shot["column"]) == (ratio, list(CRT).index(ratio))
    assert sum(term["value"] for term in shot["terms"]) == shot["differential"]
    assert f"Column {ratio}: attack {attack} against defense {defense}" in shot["text"]


@pytest.mark.parametrize(
    ("attack", "defense", "words"),
    [
        (1, 3, "1:3, read as 1:2"),
        (10, 6, "5:3, read as 3:2"),
        (6, 4, "3:2"),
        (2, 0, "1:0, read as 2:1"),
    ],
)
def test_the_text_gives_the_true_ratio_and_the_column(anyone, attack, defense, words):
    text = anyone.post("/v1/fire/odds", request(attack, defense))["text"]
    assert text.endswith(f"attack {attack} against defense {defense} is {words}.")


def with_below_first(word):
    return RULESET | {"firing_table": RULESET["firing_table"] | {"below_first": word}}


@pytest.mark.parametrize(
    ("below_first", "attack", "defense", "shift", "why"),
    [
        ("first", 0, 0, 0, "its attack is 0"),
        ("first", 0, 3, 9, "its attack is 0"),
        ("first", 1, 3, -1, None),
        ("none", 1, 2, 0, None),
        ("none", 1, 3, 0, "is 1:3, which is below the first column, 1:2"),
        ("none", 1, 3, 1, "below the first column"),
        ("none", 1, 1, -2, "below the first column"),
    ],
)
def test_an_attack_that_is_too_weak_is_no_shot(anyone, below_first, attack, defense, shift, why):
    body = request(attack, defense, ruleset=with_below_first(below_first), dice=[6, 6])
    shot = anyone.post("/v1/fire", body | {"modifiers": [{"value": shift}]})
    expected = ("too_weak", "none", []) if why else (None, "eliminated", [6, 6])
    assert (shot["reason"], shot["effect"], shot["dice"]) == expected
    assert (why or "hit") in shot["text"]


@pytest.mark.parametrize(("below_first", "attack"), [("first", 0), ("none", 1)])
def test_a_unit_that_is_too_weak_neither_fires_nor_reacts(below_first, attack):
    values = {"type": None, "ew": 3, "attack": attack, "defense": 3, "move": 3, "min_percent": 0}
    units = unit("r1", "0,0", **values), unit("b1", "4,0", **values)
    table = Table("y y y y y", *units, ruleset=with_below_first(below_first))
    assert table.options("red", "r1")["targets"] == []
    assert refused(table, "red", "fire", unit="r1", target="b1") == "too_weak"
    assert len(table.do("red", "move", unit="r1", to="3,0")) == 1


def test_on_an_airless_world_infantry_that_are_hit_take_the_worse_of_two_results():
    values = {"type": None, "ew": 3, "attack": 2, "defense": 2}
    table = Table(
        "y y",
        idle("r1", "0,0", **values),
        idle("b1", "1,0", **values),
        ruleset=RULESET | {"classes": [{"id": "jump-infantry"}]},
        planet={"type": "ice", "traits": ["airless"]},
    )
    worst = icepool.map(
        lambda a, b: "none" if a < 7 else NAMES[CRT["1:1"][max(a, b) - 2]], *[2 @ icepool.d6] * 2
    )
    odds = table.options("red", "r1")["targets"][0]["odds"]
    for name in NAMES.values():
        chance = odds[name]["numerator"], odds[name]["denominator"]
        assert chance == worst.probability(name).as_integer_ratio()
    shot = table.do("red", "fire", unit="r1", target="b1", dice=[3, 4, 6, 6])[0]
    assert (shot["effect"], "the worst counts" in shot["text"]) == ("eliminated", True)


def test_range_is_in_hexes_unless_the_ruleset_says_terrain(anyone):
    for given, reason in ({}, "out_of_range"), ({"range_in": "terrain"}, None):
        body = request(1, 1, "y y y", RULESET | given)
        body["firer"]["range"] = 1
        assert anyone.post("/v1/fire/odds", body)["reason"] == reason


def test_one_roll_gives_the_result(anyone):
    for dice in product([1, 3, 4, 6], repeat=2):
        shot = anyone.post("/v1/fire", request(1, 1, dice=dice))
        effect = NAMES[CRT["1:1"][sum(dice) - 2]]
        assert (shot["effect"], shot["hit"], shot["dice"]) == (effect, effect != "none", [*dice])


def test_a_game_fires_and_reacts_by_ratio():
    values = {"type": None, "ew": 3, "attack": 2, "defense": 2, "move": 3}
    units = unit("r1", "0,0", **values), unit("b1", "4,0", **values, min_percent=50)
    table = Table("y b y y y", *units, ruleset=RULESET)
    # In the lake it is 1:2, which hits 6 times in 36. In the open it is 1:1: 21 in 36.
    _, shot, *_ = table.do("red", "move", unit="r1", to="3,0", dice=[3, 4])
    assert (shot["hex"]["col"], shot["ratio"], shot["target_status"]) == (2, "1:1", "disrupted")


def test_the_terrain_on_the_way_spoils_the_aim_and_ew_can_be_left_out(anyone):
    ruleset = anyone.get("/v1/rulesets/standard")
    ruleset["firing_table"]["counts_ew"] = False
    ruleset["bonuses"] = [{"reason": "woods", "value": -2, "per": "line_total"}]
    shot = anyone.post("/v1/fire/odds", request(9, 1, "g g b y", ruleset))
    terms = [(term["reason"], term["value"]) for term in shot["terms"] if term["value"]]
    assert terms == [("attack", 9), ("woods", -6), ("target defense", -1)]
    assert (shot["differential"], shot["ratio"]) == (2, None)


@pytest.mark.parametrize(
    ("change", "pointer"),
    [
        ({"ratio": "4:2"}, "/firing_table/columns/2/ratio"),
        ({"ratio": "1:0"}, "/firing_table/columns/0/ratio"),
        ({"ratio": None, "differential": 0}, "/firing_table/columns/0/ratio"),
        ({"hits": [7]}, "/firing_table/columns/0/hits"),
        ({"hits": [7], "results": None}, "/classes/0/on_hit"),
        ({"results": [{"effect": "routed"}]}, "/firing_table/columns/0/results/0/effect"),
        (
            {"results": [{"up_to": 1, "effect": "none"}, {"effect": "pinned"}]},
            "/firing_table/columns/0/results/0/up_to",
        ),
    ],
)
def test_a_table_that_contradicts_itself_is_refused_at_the_fault(owner, change, pointer):
    ruleset = deepcopy(RULESET)
    ruleset["firing_table"]["columns"][0] |= change
    assert list(faults(owner.post("/v1/rulesets", ruleset, 422))) == [pointer]
