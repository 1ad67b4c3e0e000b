"""Roads and impassable ground, previews, and rulings made at a real table."""

import json

import pytest

from service.operations.logs.verifying import verify
from service.operations.play import games
from service.operations.play.kinds import KINDS
from tests.support.clients import faults
from tests.support.games import HIT, Match, idle, setup, unit, where

CHART = {
    "terrain": [
        {"keys": ["clear"], "detect": 0, "move": 2, "move_by_class": {"Hover": 1}},
        {"keys": ["lake"], "detect": 0, "impassable": True},
        {"keys": ["bog"], "detect": 0, "impassable_to": ["grav"]},
        {"keys": ["road"], "detect": 0, "road": True},
    ]
}
MAP = {"rows": ["clear+road lake+road clear+road clear clear", "clear lake bog clear clear"]}


def causeway(*units, **settings):
    return setup(MAP, *units, idle("b1", "4,1"), chart=CHART, **settings)


def costs(answer):
    return {where(step["hex"]): step["cost"] for step in answer["reachable"]}


@pytest.mark.parametrize(
    ("type", "expected"),
    [
        ("zeta5", {"1,0": 1, "2,0": 2, "0,1": 2, "3,0": 4}),
        ("eta5", {"1,0": 1, "2,0": 2, "0,1": 1, "3,0": 3, "2,1": 3, "3,1": 4, "4,0": 4}),
    ],
)
def test_the_calculation_and_a_game_agree(anyone, owner, type, expected):
    asked = {"map": MAP, "chart": CHART, "unit": {"hex": "0,0", "type": type}, "enemies": ["4,1"]}
    alone = anyone.post("/v1/movement", asked)
    match = Match(owner, causeway(unit("r1", "0,0", type)))
    assert alone["reachable"] == match.get("red", "/units/r1/options")["reachable"]
    assert (costs(alone), "path" in alone) == (expected, False)
    assert match.do("red", "move", unit="r1", to="3,0")[0]["cost"] == expected["3,0"]


def test_there_is_no_way_past_a_full_hex_or_for_a_unit_that_cannot_move(anyone):
    asked = {"map": MAP, "chart": CHART, "unit": {"hex": "0,0", "move": 2}, "to": "3,0"}
    way = anyone.post("/v1/movement", asked | {"friends": ["1,0"] * 2})
    assert (list(map(where, way["path"])), way["cost"], way["turns"]) == (
        ["1,0", "2,0", "3,0"],
        4,
        2,
    )
    for change in {"friends": ["1,0"] * 3}, {"unit": {"hex": "0,0", "move": 0}}:
        none = anyone.post("/v1/movement", asked | change)
        assert (none["path"], none["cost"], none["turns"]) == (None, None, None)
    assert "/unit/move" in faults(
        anyone.post("/v1/movement", asked | {"unit": {"hex": "0,0"}}, 422)
    )


def test_a_game_keeps_units_off_impassable_ground(owner):
    assert owner.post("/v1/games", causeway(unit("r1", "2,1")), 422)["code"] == "impassable"
    afloat = [{"id": "red", "deployment": ["1,1", "2,1"]}, {"id": "blue"}]
    assert owner.post("/v1/games", causeway(unit("r1"), sides=afloat), 422)["code"] == "no_room"
    match = Match(owner, causeway(unit("r1")))
    starts = {where(hex) for hex in match.get("red", "/units/r1/options")["deployment"]}
    assert starts & {"1,0", "1,1", "2,1"} == {"1,0"}
    assert match.do("red", "deploy", unit="r1", hex="1,1", status=409)["code"] == "impassable"
    match.do("red", "deploy", unit="r1", hex="0,1")
    for side in match.sides:
        match.do(side, "ready")
    for way in {"to": "1,1"}, {"path": ["1,0"]}:  # the bridge is entered only from its road
        assert match.do("red", "move", unit="r1", status=409, **way)["code"] == "impassable"
    legend = match.clients["red"].send("GET", f"{match.url}/image.svg").text
    for words in "impassable", "road, move 1", "move 2 (hover 1)", "move 1 (no grav)":
        assert f"· {words}<" in legend


def test_a_preview_gives_the_shots_both_ways_that_a_calculation_does(anyone, owner):
    body = setup(
        "y y m g y y", unit("r1", "0,0"), idle("r2", "3,0"), idle("b1", "5,0", type="psi5")
    )
    match = Match(owner, body)
    match.do("red", "end_turn")
    preview = match.get("red", "/units/r1/options?from=2,0")
    ours, theirs = {"hex": "2,0", "type": "zeta5"}, {"hex": "5,0", "type": "psi5"}
    for field, firer, target in ("targets", ours, theirs), ("threats", theirs, ours):
        scene = {"map": body["map"], "chart": "T", "firer": firer, "target": target}
        shots = [(shot["id"], shot["odds"]) for shot in preview[field]]
        assert shots == [("b1", anyone.post("/v1/fire/odds", scene)["odds"])]
    assert "threats" not in match.get("red", "/units/r1/options")
    assert match.get("red", "/units/r1/options?from=9,9", 422)["code"] == "off_map"


def test_all_options_are_those_of_each_unit_and_come_in_pages_when_large(owner, monkeypatch):
    match = Match(owner, causeway(unit("r1", "0,0"), unit("r2", "3,0")))
    each = [match.get("referee", f"/units/{id}/options") for id in ("b1", "r1", "r2")]
    assert match.get("referee", "/options")["items"] == each
    assert [item["unit"] for item in match.get("red", "/options")["items"]] == ["r1", "r2"]
    monkeypatch.setattr(games, "MOST_CHOICES", 1)
    first = match.get("red", "/options")
    rest = match.get("red", f"/options?cursor={first['next']}")
    assert [[item["unit"] for item in page["items"]] for page in (first, rest)] == [["r1"], ["r2"]]
    assert rest["next"] is None


@pytest.mark.parametrize(("mode", "giver"), [("free", "red"), ("strict", "referee")])
def test_real_dice_and_modifiers_are_told_and_verify_as_given(owner, mode, giver):
    match = Match(owner, causeway(unit("r1", "0,0"), mode=mode))
    shot = {"unit": "r1", "target": "b1", "modifiers": [{"reason": "aimed", "value": 3}]}
    assert match.do(giver, "fire", dice=[4], status=422, **shot)["code"] == "not_enough_dice"
    fired = match.do(giver, "fire", dice=HIT, **shot)[0]
    assert (fired["dice"], fired["dice_given"], fired["differential"]) == (HIT, True, 5)
    assert "+3 aimed" in fired["text"]
    assert "rolled at the table" in fired["text"]
    export = match.get("referee", "/export")
    _, verdict = verify(json.dumps(export).encode(), KINDS)
    assert (verdict.difference, verdict.rolls, verdict.given_rolls) == (None, 0, 1)
    del export["commands"][1]["events"][0]["facts"]["dice_given"]  # to pass it off as the seed's
    assert "dice_given" in verify(json.dumps(export).encode(), KINDS)[1].difference


@pytest.mark.parametrize("ruling", [{"dice": HIT}, {"modifiers": [{"value": 9}]}])
def test_a_side_in_a_strict_game_rolls_the_services_dice(owner, ruling):
    match = Match(owner, causeway(unit("r1", "0,0")))
    refusal = match.do("red", "fire", unit="r1", target="b1", status=403, **ruling)
    assert refusal["code"] == "referee_only"


def test_movement_takes_a_class_that_only_the_chart_knows(anyone):
    rows = [{"keys": ["bog"], "detect": 0, "move_by_class": {"foot": 2}, "impassable_to": ["cart"]}]
    asked = {"map": {"rows": ["bog bog bog"]}, "chart": {"terrain": rows}}

    def reach(unit_class, status=200):
        walker = {"hex": "0,0", "move": 4, "class": unit_class}
        return anyone.post("/v1/movement", asked | {"unit": walker}, status)

    assert (costs(reach("Foot")), costs(reach("cart"))) == ({"1,0": 2, "2,0": 4}, {})
    assert "/unit/class" in faults(reach("horse", 422))


@pytest.mark.parametrize(
    ("area", "hovers", "tanks", "fits"),
    [
        (["0,1", "1,1"], 2, 1, True),
        (["0,1", "1,1"], 2, 2, False),  # each class alone would fit, and the lake holds nobody
        (["0,1", "2,1"], 3, 3, True),  # the hovers must leave the clear hex to the tanks
        (["0,1", "2,1"], 2, 4, False),
    ],
)
def test_a_force_is_refused_unless_all_of_it_can_deploy_at_once(owner, area, hovers, tanks, fits):
    force = [unit(f"r{n}", type=x) for n, x in enumerate(["eta5"] * hovers + ["zeta5"] * tanks)]
    sides = [{"id": "red", "deployment": area}, {"id": "blue"}]
    answer = owner.post("/v1/games", causeway(*force, sides=sides), 201 if fits else 422)
    assert answer.get("code") == (None if fits else "no_room")
