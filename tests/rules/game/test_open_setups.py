"""Who is told the enemy's set-up, and what a game that says nothing gets."""

import json

import pytest

from service.operations.logs.verifying import verify
from service.operations.play.kinds import KINDS
from tests.support.games import Match, Table, idle, setup, where

HILLS = "y m m m m y y y"
UNITS = idle("r1", "0,0"), idle("b1", "7,0"), idle("b2", "6,0", arrives=2)


def sightings(view):
    return [(each["id"], where(each["hex"]), each["turn"]) for each in view["last_seen"]]


def test_an_open_setup_tells_the_enemys_units_and_nothing_that_happens_to_them():
    table = Table(HILLS, *UNITS, idle("b3", None, meta={"secret": 1}), open_setup=True)
    before = table.view("red")
    stated = [(u["id"], where(u["hex"]), u["arrives"]) for u in before["stated_units"]]
    assert stated == [("b1", "7,0", None), ("b2", "6,0", 2), ("b3", None, None)]
    assert not {"meta", "reaction"} & {name for unit in before["stated_units"] for name in unit}
    assert sightings(table.view("blue")) == [("r1", "0,0", 0)]
    table.do("blue", "deploy", unit="b3", hex="5,0")
    for side in "red", "blue":
        table.do(side, "ready")
    table.do("red", "end_turn")
    table.do("blue", "move", unit="b1", to="6,0")
    after = table.view("red")
    assert sightings(before) == sightings(after) == [("b1", "7,0", 0)]
    assert (after["stated_units"], table.enemies("red")) == (before["stated_units"], [])


def test_an_enemy_in_sight_is_not_also_last_seen():
    table = Table("y y y y y y y y", *UNITS, open_setup=True)
    assert (table.enemies("red"), table.view("red")["last_seen"]) == (["b1"], [])


def test_only_a_built_in_by_its_id_with_its_own_units_is_open_unasked(owner):
    fetched = owner.get("/v1/scenarios/first-contact")
    stored = owner.post("/v1/scenarios", fetched, 201)["id"]
    for body, is_open in (
        ({"scenario": "first-contact"}, True),
        ({"scenario": "First-Contact@1", "chart": "T"}, True),
        ({"scenario": "first-contact", "open_setup": False}, False),
        ({"scenario": "first-contact", "units": fetched["units"]}, False),
        (fetched, False),
        ({"scenario": fetched}, False),
        ({"scenario": stored}, False),
        ({"scenario": stored, "open_setup": True}, True),
    ):
        view = Match(owner, body).get("red")
        told = len(view["stated_units"]), len(view["last_seen"])
        assert (view["open_setup"], told) == (is_open, (3, 3) if is_open else (0, 0)), body


def test_an_open_game_is_imported_and_verified(owner):
    match = Match(owner, {"scenario": "hold-the-gulf"})
    copy = Match(owner, match.get("referee", "/export"), "/v1/games/import")
    assert copy.get("red")["stated_units"] == match.get("red")["stated_units"] != []
    match.do("red", "concede")
    assert verify(json.dumps(match.get("red", "/export")).encode(), KINDS)[1].difference is None


@pytest.mark.parametrize("stored", [False, True])
def test_a_planet_acts_and_a_unit_holds_the_objective_that_it_starts_on(owner, stored):
    body = setup(HILLS, *UNITS, objectives=["0,0"], planet={"type": "ice", "traits": ["misty"]})
    if stored:
        body = {"scenario": owner.post("/v1/scenarios", body, 201)["id"]}
    view = Match(owner, body).created
    assert (view["hazards"]["now"]["weather"], view["objectives"][0]["held_by"]) == (
        ["mist"],
        "red",
    )
    view = Match(owner, body | {"hazards": False, "holding": "move"}).created
    assert (view["hazards"], view["objectives"][0]["held_by"]) == (None, None)
