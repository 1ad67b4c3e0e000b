import json
import re

import pytest

from service.operations.documents import scenarios
from service.operations.logs.verifying import verify
from service.operations.play.kinds import KINDS
from tests.support.clients import faults
from tests.support.games import Match, setup, unit

DUEL = setup("y y g y y", unit("r1", "0,0"), unit("b1", "4,0"), name="Duel", description="Win.")


def test_every_built_in_starts_by_its_id_or_as_it_is_and_nobody_starts_in_sight(anyone, owner):
    items = anyone.get("/v1/scenarios")["items"]
    assert len(items) == 12
    for item in items:
        assert anyone.get(f"/v1/scenarios/{item['id']}@1").items() <= item.items()
        by_id, whole = (Match(owner, body).get("red") for body in ({"scenario": item["id"]}, item))
        assert (by_id["units"], by_id["description"]) == (whole["units"], item["description"])
        if item.get("fog", True):
            assert {unit["side"] for unit in by_id["units"]} <= {"red"}, item["id"]
        assert {"move", "deploy", "buy"} & set(by_id["commands"])
    assert "'shelf-ice'" in anyone.get("/v1/scenarios/shelf-icy", 404)["detail"]


def test_a_page_of_large_scenarios_ends_early_and_none_is_skipped(owner, monkeypatch):
    own = owner.post("/v1/scenarios", DUEL, 201)["id"]
    every = [item["id"] for item in owner.get("/v1/scenarios")["items"]]
    monkeypatch.setattr(scenarios, "PAGE_BYTES", 2000)
    pages = [owner.get("/v1/scenarios")]
    while pages[-1]["next"]:
        pages.append(owner.get(f"/v1/scenarios?cursor={pages[-1]['next']}"))
    assert [item["id"] for page in pages for item in page["items"]] == every
    assert (len(pages) > 1, every[-1]) == (True, own)


def test_fields_beside_a_scenario_replace_its_own_and_sides_are_merged_by_id(owner):
    sides = [{"id": "red", "name": "Red"}, {"id": "blue", "name": "Blue", "meta": {"n": 1}}]
    id = owner.post("/v1/scenarios", DUEL | {"sides": sides}, 201)["id"]
    owner.put(f"/v1/scenarios/{id}", DUEL | {"sides": sides, "turn_limit": 3})
    changes = {"chart": "H", "name": None, "sides": [{"id": "blue", "name": "Navy", "meta": None}]}
    match = Match(owner, {"scenario": id} | changes)
    view = match.created
    named = [(side["name"], side.get("meta")) for side in view["sides"]]
    assert named == [("Red", None), ("Navy", {"n": 1})]
    assert (view["name"], view["turn_limit"]) == ("Duel", 3)
    assert match.get("red", "/documents")["chart"]["id"] == "H"
    assert Match(owner, {"scenario": f"{id}@1"}).created["turn_limit"] == 20
    slip = owner.post("/v1/games", {"scenario": id, "sides": [{"id": "Blue"}]}, 422)
    assert "Did you mean 'blue'?" in faults(slip)["/sides/0/id"]


def test_a_planet_beside_a_scenario_brings_only_its_chart(owner):
    documents = Match(owner, {"scenario": DUEL, "planet": {"type": "ice"}}).get("red", "/documents")
    assert documents["chart"]["id"] == "F"
    assert documents["map"]["rows"] == ["yellow yellow green yellow yellow"]


def test_a_game_outlives_its_scenario_and_verifies_without_it(owner):
    units = [unit("r1", "0,0"), unit("b1", "4,0", min_percent=100)]  # b1 holds its fire
    id = owner.post("/v1/scenarios", DUEL | {"objectives": ["1,0"], "units": units}, 201)["id"]
    match = Match(owner, {"scenario": id, "sides": [{"id": "red", "name": "Guards"}]})
    owner.delete(f"/v1/scenarios/{id}")
    match.do("red", "move", unit="r1", to="1,0")
    match.do("referee", "end_game")
    _, verdict = verify(json.dumps(match.get("red", "/export")).encode(), KINDS)
    assert (verdict.difference, verdict.commands) == (None, 3)


@pytest.mark.parametrize(
    "fault",
    [
        {"units": [unit("r1", "9,9")]},
        {"units": [unit("r1", "0,0", "zeta9")]},
        {"units": [unit("r1", "0,0"), unit("b1", "0,0")]},
        {"map": "map-0123"},
        {"chart": None},
        {"turn_limit": 0},
    ],
)
def test_a_scenario_is_refused_in_the_words_that_a_game_would_be(owner, fault):
    as_a_game = owner.post("/v1/games", DUEL | fault, 422)
    assert owner.post("/v1/scenarios", DUEL | fault, 422) == as_a_game


@pytest.mark.parametrize("field", ["seed", "external_id", "campaign", "meta"])
def test_what_belongs_to_one_game_is_refused(owner, field):
    problem = owner.post("/v1/scenarios", DUEL | {field: "x"}, 422)
    assert "when you start a game" in faults(problem)[f"/{field}"]


def test_a_spelled_out_scenario_works_under_another_key(owner, stranger):
    def stored(collection, body):
        return owner.post(f"/v1/{collection}", body, 201)["id"]

    table = owner.get("/v1/planet-tables/standard")
    chart = stored("charts", owner.get("/v1/charts/F") | {"name": "Mine"})
    planet = stored("planets", {"chart": chart, "table": stored("planet-tables", table)})
    names = {"map": stored("maps", DUEL["map"]), "chart": None, "planet": planet}
    id = stored("scenarios", DUEL | names)
    stranger.post("/v1/games", owner.get(f"/v1/scenarios/{id}"), 422)
    file = owner.get(f"/v1/scenarios/{id}?inline=true")
    assert file["ruleset"] == "standard"
    copy = stranger.post("/v1/scenarios", file, 201)["id"]
    assert Match(stranger, {"scenario": copy}).get("red", "/documents")["chart"]["name"] == "Mine"
    lost = stored("scenarios", DUEL | {"planet": {"chart": "chart-0123"}})
    problem = owner.get(f"/v1/scenarios/{lost}?inline=1", 422)
    assert "chart cannot be spelled out" in problem["detail"]


@pytest.mark.parametrize("sent", [["x"], "a\0b", "x" * 3000], ids=["list", "control", "long"])
def test_a_briefing_that_does_not_fit_is_refused(owner, sent):
    assert list(faults(owner.post("/v1/games", DUEL | {"description": sent}, 422))) == [
        "/description"
    ]


def test_the_built_ins_cover_five_worlds_on_the_tiles(anyone, owner):
    charts = set()
    for scenario in anyone.get("/v1/scenarios")["items"]:
        game = owner.post("/v1/games", {"scenario": scenario["id"]}, 201)
        pinned = owner.get(f"/v1/games/{game['id']}/documents")
        assert scenario["holding"] == "occupy"
        if not pinned["map"]["description"].startswith("Tiles"):
            continue
        charts.add(pinned["chart"]["id"])
        rows = [
            re.findall(r"(\d)( turned)?", row) for row in pinned["map"]["description"].split(";")
        ]
        tiles = [
            [{"map": f"tile-{n}", "turned": bool(turned)} for n, turned in row] for row in rows
        ]
        assert pinned["map"]["rows"] == anyone.post("/v1/maps/compose", {"tiles": tiles})["rows"]
    assert charts == set("TMFHD")
