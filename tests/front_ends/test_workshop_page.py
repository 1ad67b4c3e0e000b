"""The workshop loses no work, and makes hills, unit types, weather and teams without JSON."""

import re

import pytest
from playwright.sync_api import expect

from tests.front_ends import test_page_workshop
from tests.front_ends.test_page_workshop import DUEL

enter, maker = test_page_workshop.enter, test_page_workshop.maker

HILLY = {
    "name": "Hilly",
    "layout": "odd-r",
    "origin": {"col": 0, "row": 0},
    "rows": ["yellow yellow green yellow yellow", "yellow yellow . yellow yellow"],
    "levels": ["0 2 0 -1 0", "0 1 . 0 0"],
    "edges": [{"between": ["0,0", "1,0"], "terrain": "river+road"}],
}


def click_side(maker, one, other):
    (x0, y0), (x1, y1) = maker.visitor.spot(one), maker.visitor.spot(other)
    maker.page.mouse.click(x0 + 0.4 * (x1 - x0), y0 + 0.4 * (y1 - y0))


def test_a_refused_number_is_not_called_saved_and_leaves_none_of_its_digits(maker):
    maker.load(DUEL)
    maker.press("Chart")
    for label, typed in ("Detect of terrain 3", "150"), ("Move of terrain 3", "1.5"):
        maker.field(label).select_text()
        maker.field(label).press_sequentially(typed)
        expect(maker.status).to_contain_text(f"Not saved. {label} must be a whole number")
        maker.press("Save")
        expect(maker.page.get_by_role("alert")).to_contain_text(label)
        maker.press("Goals", "Chart")
        expect(maker.field(label)).to_have_value("2")
    assert maker.saved()["revision"] == 1


def test_a_renamed_map_is_offered_as_a_copy_and_a_taken_name_is_asked_about(maker):
    def save(name, *answer):
        maker.field("Map's name").fill(name)
        maker.press("Save the map", *answer)
        expect(maker.page.get_by_text("The map is saved.")).to_be_visible()
        return sorted((each["name"], each["revision"]) for each in maker.own("maps"))

    assert save("Vale") == [("Vale", 1)]
    assert save("Dale", "Save a copy") == [("Dale", 1), ("Vale", 1)]
    assert save("Glen", "Write over it") == [("Glen", 2), ("Vale", 1)]
    maker.blank(2, 2)
    assert save("Vale", "Write over it") == [("Glen", 2), ("Vale", 2)]


def test_unsaved_painting_is_replaced_only_on_a_yes(maker):
    maker.blank(2, 1)
    maker.press("Paint", "forests (green)")
    maker.visitor.click("0,0")
    maker.press("Map", "Deal", "Cancel", "Generate", "Cancel", "Leave it blank", "Cancel")
    assert maker.saved()["map"]["rows"] == ["green yellow"]
    maker.press("Deal")
    expect(maker.field("Map's name")).to_have_value("Dealt tiles")


def test_what_one_key_saved_is_not_saved_under_another(maker, server):
    maker.saved()
    maker.press("Forget it")
    expect(maker.status).to_contain_text("Not saved")
    maker.field("API key").fill(server.new_key("other"))
    maker.press("Use this key")
    expect(maker.visitor.button("Forget it")).to_be_visible()
    expect(maker.status).to_contain_text("Not saved")


def test_a_refusal_names_the_unit_as_the_screen_does(maker):
    maker.load(DUEL)
    maker.press("Forces")
    maker.visitor.click("4,1")
    maker.field("Type of b1").select_option("")
    with maker.visitor.failing_requests():
        maker.press("Save")
        expect(maker.page.get_by_role("alert")).to_contain_text("Unit b1, EW: Fill it in")


def test_every_field_outlasts_an_opening_and_a_save(maker):
    row = {"keys": ["yellow", "green", "river", "road"], "detect": 1, "move": 0, "height": 4}
    chart = {"terrain": [row], "sight": {"line": "steps"}, "climb": {"up": 2, "most": 3}}
    sides = [
        {"id": "red", "team": "north"},
        {"id": "blue"},
        {"id": "green", "team": "north", "budget": 30, "may_buy": ["nu3"]},
    ]
    clock = {"turn_s": 77, "strikes": 2}
    maker.load(DUEL | {"map": HILLY, "chart": chart, "sides": sides, "clock": clock})
    (before,) = maker.own("scenarios")
    maker.press("Paint", "Chart", "Rules", "Forces", "Goals", "Try")
    expect(maker.visitor.button("Simulate")).to_be_visible()
    maker.field("Scenario's name").fill("Again")
    after = maker.saved()
    assert after["revision"] == 2
    assert {name: after["map"][name] for name in HILLY} == HILLY
    for name in before.keys() - {"name", "revision", "updated_at", "map"}:
        assert after[name] == before[name], name


@pytest.mark.parametrize("id", ["classic-odds", "kestrel-ridge"])
def test_a_built_in_scenario_is_copied_with_its_ground_and_rules(maker, id):
    def ground(game):
        documents = maker.api(f"games/{maker.api('games', {'scenario': game})['id']}/documents")
        map = documents["map"]
        edges = {(frozenset(each["between"]), each["terrain"]) for each in map["edges"]}
        return map["rows"], map.get("levels"), edges, documents["chart"], documents["ruleset"]

    maker.press("Files")
    maker.page.get_by_label("Stored scenario").select_option(id)
    maker.press("Open the scenario")
    expect(maker.status).to_contain_text("A built-in scenario")
    assert ground(maker.saved()["id"]) == ground(id)


def test_levels_hexsides_and_roads_are_painted_and_go_with_an_erased_hex(maker):
    visitor = maker.visitor
    maker.blank(5, 2)
    maker.press("Paint", "Levels")
    maker.drag("1,0", "4,0")
    visitor.click("2,0")
    maker.press("Lower by 1")
    visitor.click("0,1")
    maker.press("Hexsides", "river")
    for one, other in ("0,0", "1,0"), ("2,1", "3,1"), ("3,1", "2,1"), ("4,0", "4,1"):
        click_side(maker, one, other)
    maker.press("wall")
    visitor.map.focus()
    visitor.press("ArrowDown", "Enter", "ArrowLeft", "Enter")
    maker.press("Roads")
    maker.drag("0,0", "2,0")
    maker.press("Terrain", "Erase the hex")
    visitor.click("4,0")
    map = maker.saved()["map"]
    assert map["levels"] == ["0 1 2 1 .", "-1 0 0 0 0"]
    assert {" ".join(sorted(each["between"])): each["terrain"] for each in map["edges"]} == {
        "0,0 1,0": "river+road",
        "1,0 2,0": "road",
        "3,1 4,1": "wall",
    }


def test_a_unit_type_is_made_fielded_and_aimed_in_sight(maker):
    page = maker.page
    maker.load(DUEL)
    maker.press("Rules", "Make one like it")
    for label, value in ("Name", "Mammoth"), ("EW", "7"), ("Attack", "9"):
        maker.field(f"{label} of the type type-1").fill(value)
    maker.press("Forces")
    maker.visitor.click("0,0")
    maker.field("Type of r1").select_option("type-1")
    unit = maker.api("games", {"scenario": maker.saved()["id"]})["units"][0]
    assert (unit["ew"], unit["attack"]) == (7, 9)
    maker.press("Map", "Try it in Sight")
    page.get_by_label("Tank's type").select_option(label="Mammoth (EW 7)")
    expect(page.locator(".verdict")).to_contain_text("EW 7")


def test_weather_a_clock_teams_a_budget_and_a_ruleset_are_chosen(maker):
    page = maker.page
    maker.load(DUEL)
    maker.press("Rules")
    page.get_by_label("Planet's type").select_option("swamp")
    page.get_by_label("Misty").check()
    page.get_by_label("Time for a turn").select_option(label="1 day")
    maker.press("Forces", "Add a side")
    for side in "red", "green":
        maker.field(f"Team of side {side}").select_option("team-1")
    maker.field("Budget of side green").fill("40")
    scenario = maker.saved()
    assert scenario["planet"] == {"type": "swamp", "traits": ["misty"]}
    assert scenario["clock"]["turn_s"] == 24 * 3600
    game = maker.api("games", {"scenario": scenario["id"]})
    assert [side.get("team") for side in game["sides"]][::2] == ["team-1", "team-1"]
    assert scenario["sides"][2]["budget"] == 40

    maker.visitor.region("Side green").get_by_role("button", name="Remove the side").click()
    maker.press("Rules")
    page.get_by_label("Another ruleset").select_option("classic-odds")
    maker.press("Use it")
    expect(page.get_by_text("2 units became Line infantry")).to_be_visible()
    assert maker.saved()["ruleset"] == "classic-odds"


def test_a_rolled_planet_becomes_a_scenario_whose_traits_can_be_changed(maker):
    page = maker.page
    (planet,) = maker.api("planets/roll", {"seed": "floe", "type": "ice"})["planets"]
    page.goto(f"{maker.api.url}/#planets&seed=floe&type=ice&count=1")
    maker.press(f"Make a hex scenario: {planet['name']}")
    expect(maker.field("Scenario's name")).to_have_value(planet["name"])
    for side in "red", "blue":
        maker.field(f"Budget of side {side}").fill("30")
    scenario = maker.saved()
    assert (scenario["chart"], scenario["planet"]["traits"]) == ("F", planet["traits"])
    maker.press("Rules")
    page.get_by_label(re.compile("^Meteor")).check()
    assert maker.saved()["planet"]["traits"][-1] in ("meteors", {"id": "meteors"})
