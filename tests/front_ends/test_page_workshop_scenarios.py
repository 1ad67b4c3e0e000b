"""The workshop gives a scenario its forces, rules and planet without JSON, and tries it out."""

import re

from playwright.sync_api import expect

from tests.front_ends.workshop import DUEL


def test_forces_areas_and_objectives_outlast_a_reload_and_are_played(maker):
    page, visitor = maker.page, maker.visitor
    red, blue = (visitor.region(f"Side {id}") for id in ("red", "blue"))
    maker.blank(6, 4)
    maker.press("Try")
    expect(page.get_by_text("Red and Blue have no units.")).to_be_visible()
    maker.press("Add forces")
    red.get_by_role("button", name="Add a unit").dblclick()
    maker.field("Type of r1").select_option("zeta5")
    red.get_by_role("button", name="Draw its area").click()
    maker.drag("0,0", "1,1")
    visitor.click("1,1")
    blue.get_by_role("button", name="Add a unit").click()
    visitor.click("5,3")
    maker.drag("5,3", "4,2")
    maker.field("Attack of b1").fill("9")
    maker.press("Goals")
    visitor.click("3,1")
    maker.field("Points of the objective at 3,1").fill("2")
    maker.field("Turns").fill("6")
    maker.field("Briefing").fill("Take the ford.")  # and the field is never left
    page.reload()
    expect(maker.field("Briefing")).to_have_value("Take the ford.")

    maker.press("Try", "Play as Red")
    expect(page).to_have_url(re.compile("#game=.*side=red"))
    (scenario,) = maker.own("scenarios")
    assert (scenario["chart"], scenario["turn_limit"]) == ("T", 6)
    assert scenario["sides"][0]["deployment"] == {"hexes": ["0,0", "1,0", "0,1"]}
    assert scenario["objectives"] == [{"hex": "3,1", "points": 2}]
    assert scenario["units"] == [
        {"id": "r1", "side": "red", "type": "zeta5"},
        {"id": "b1", "side": "blue", "type": "aza3", "hex": "4,2", "attack": 9},
    ]
    game = maker.api("games/" + re.search("game=([^&]+)", page.url)[1])
    assert game["description"] == "Take the ford."
    assert [side.get("computer") for side in game["sides"]] == [None, "veteran"]


def test_a_refusal_names_the_unit_as_the_screen_does(maker):
    maker.load(DUEL)
    maker.press("Forces")
    maker.visitor.click("4,1")
    maker.field("Type of b1").select_option("")
    with maker.visitor.failing_requests():
        maker.press("Save")
        expect(maker.page.get_by_role("alert")).to_contain_text("Unit b1, EW: Fill it in")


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


GROUND = """async ([planets, table]) => {
  const {groundOf} = await import("./web/workshop/opening.js");
  return Promise.all(planets.map(async (each) => (await groundOf(each, table)).parts.map.rows));
}"""


def test_a_planets_map_has_cities_only_if_a_game_on_it_would(visit, api):
    wild = {"type": "temperate", "seed": "floe", "traits": []}
    planets = [wild, wild | {"colonized": True}, wild | {"traits": ["ancient-ruins"]}]
    maps = visit("#workshop").page.evaluate(GROUND, [planets, api("planet-tables/standard")])
    assert ["city" in " ".join(rows) for rows in maps] == [False, True, True]
    for planet, rows in zip(planets, maps, strict=True):
        game = api("games", {"planet": planet, "sides": DUEL["sides"], "units": DUEL["units"]})
        assert rows == api(f"games/{game['id']}/documents")["map"]["rows"]


def test_a_simulation_is_followed_through_a_failure_and_belongs_to_its_draft(maker):
    page, fair = maker.page, maker.visitor.region("Is it fair?")
    maker.load(DUEL)
    maker.press("Try")
    maker.field("Games").fill("10")
    maker.field("Venus").check()
    with maker.visitor.failing_requests():
        page.route("**/simulations/*", lambda route: route.abort())
        maker.visitor.button("Simulate").dblclick()
        expect(fair).to_contain_text("cannot be reached")
        page.unroute("**/simulations/*")
        expect(page.get_by_alt_text("where units died")).to_have_js_property("naturalWidth", 1200)
    expect(fair).not_to_contain_text("cannot be reached")
    (summary,) = maker.api("simulations")["items"]
    venus = maker.api(f"simulations/{summary['id']}")["results"][1]
    wins = [f"{10 * venus['wins'][side]}%" for side in ("red", "blue")]
    expect(page.get_by_label("Wins: Venus").locator("b")).to_have_text(wins)

    maker.press("Goals")
    maker.visitor.click("2,0")
    maker.press("Try")
    expect(fair).to_contain_text("of an earlier draft")
    expect(page.get_by_alt_text("where units died")).to_have_count(0)


def test_a_long_simulation_shows_its_progress_after_a_reload_and_is_cancelled(maker):
    maker.load(DUEL | {"turn_limit": 20})
    maker.press("Try")
    maker.field("Games").fill("10000")
    maker.press("Simulate")
    expect(maker.field("Games played")).to_have_attribute("max", "10000")
    maker.page.reload()
    expect(maker.field("Games played")).to_have_attribute("value", re.compile("^[1-9]"))
    with maker.visitor.failing_requests():  # a poll may cross the deletion
        maker.press("Cancel")
        expect(maker.visitor.button("Simulate")).to_be_visible()
        maker.visitor.settle()
    assert maker.api("simulations")["items"] == []
