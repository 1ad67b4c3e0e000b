"""The workshop: from a map file to a scenario that is saved, simulated, played and passed on."""

import json
import re
from pathlib import Path

import pytest
import requests
from playwright.sync_api import expect

from service.rules.hexes import Layout
from tests.front_ends.test_page_sight import NARROW

RIDGE = Path(__file__).parents[2] / "docs" / "ridge.tmx"
KEY_SHEET = 'Hex Key,Terrain\n0101,Plains\n0102,"Forest, road"\n0201,Hills\n0202,<b>Sink</b>\n'
DUEL = {
    "name": "Duel",
    "map": {"rows": ["y y g y y", "y y y y y"], "legend": {"y": "yellow", "g": "green"}},
    "chart": "T",
    "turn_limit": 3,
    "sides": [{"id": "red", "name": "Red"}, {"id": "blue", "name": "Blue"}],
    "units": [
        {"id": "r1", "side": "red", "type": "zeta5", "hex": "0,0"},
        {"id": "b1", "side": "blue", "type": "nu3", "hex": "4,1"},
    ],
}
DROP = """([name, text]) => {
  const dataTransfer = new DataTransfer();
  dataTransfer.items.add(new File([text], name));
  document.body.dispatchEvent(new DragEvent("drop", {dataTransfer, bubbles: true}));
}"""


class Maker:
    """Someone in the workshop."""

    def __init__(self, visitor, api):
        self.visitor, self.page, self.api = visitor, visitor.page, api
        self.status = self.page.locator(".workshop .status")
        self.field("API key").fill(api.key)
        self.press("Use this key")
        expect(visitor.button("Forget it")).to_be_visible()

    def field(self, label):
        return self.page.get_by_label(label, exact=True)

    def press(self, *names):
        for name in names:
            self.visitor.button(name).click()

    def drop(self, name, text):
        self.page.evaluate(DROP, [name, text])

    def drag(self, start, end):
        self.page.mouse.move(*self.visitor.spot(start))
        self.page.mouse.down()
        self.page.mouse.move(*self.visitor.spot(end))
        self.page.mouse.up()

    def blank(self, width, height):
        self.field("Width").fill(str(width))
        self.field("Height").fill(str(height))
        self.press("Leave it blank")

    def load(self, scenario):
        self.drop("scenario.json", json.dumps(scenario))
        expect(self.field("Scenario's name")).to_have_value(scenario["name"])
        self.visitor.settle()

    def own(self, kind):
        return [item for item in self.api(kind)["items"] if not item["built_in"]]

    def saved(self):
        self.press("Save")
        expect(self.status).to_have_text("Saved.")
        self.visitor.settle()
        (scenario,) = self.own("scenarios")
        return scenario


@pytest.fixture
def enter(visit, api):
    """Each test finds the key's shelves empty."""
    headers = {"Authorization": f"Bearer {api.key}"}
    for kind in "scenarios", "maps", "charts", "simulations":
        for item in api(kind)["items"]:
            if not item.get("built_in"):
                requests.delete(f"{api.url}/v1/{kind}/{item['id']}", headers=headers, timeout=60)
    return lambda **device: Maker(visit("#workshop", **device), api)


@pytest.fixture
def maker(enter):
    return enter()


def test_a_dropped_files_words_are_matched_beside_a_preview_that_outlasts_a_reload(maker):
    page, readout = maker.page, maker.page.locator(".readout")
    maker.drop("key.csv", KEY_SHEET)
    expect(maker.field("Terrain for forest")).to_have_value("green")
    expect(page.locator(".matches li", has_text="<b>sink</b>")).to_contain_text("unknown")
    maker.field("Terrain for hills").select_option("brown")
    maker.field("Terrain for <b>sink</b>").select_option(label="Terrain of its own")
    page.reload()
    expect(maker.field("Terrain for hills")).to_have_value("brown")
    maker.visitor.click("2,1", Layout.EVEN_Q)
    expect(readout).to_have_text("2,1: mountains (brown)")
    expect(maker.field("Terrain for hills")).to_be_focused()

    maker.page.get_by_label("Layout").select_option("even-q")
    maker.press("Use this map", "Add to the chart")
    scenario = maker.saved()
    assert scenario["map"]["rows"] == ["yellow brown", "green+road <b>sink</b>"]
    assert (scenario["map"]["layout"], scenario["map"]["name"]) == ("even-q", "key")
    assert scenario["chart"]["terrain"][-1] == {"keys": ["<b>sink</b>"], "detect": 0}


def test_the_form_gives_what_a_refusal_asks_for(maker):
    use = maker.page.get_by_role("button", name="Use this map")
    maker.drop("key.csv", KEY_SHEET)
    expect(maker.visitor.region("key.csv")).to_contain_text("Choose it below")
    expect(use).to_be_disabled()
    expect(maker.visitor.button("Save")).to_be_disabled()
    maker.page.get_by_label("Layout").select_option("even-q")
    expect(use).to_be_enabled()
    maker.press("Cancel")
    with maker.visitor.failing_requests():
        maker.drop("vale.csv", "Author,Ann\nblue,green\ngreen,blue\n")
        expect(maker.visitor.region("vale.csv")).to_contain_text("may be a title")
    maker.field("Range of cells").fill("A2:B3")
    maker.field("Range of cells").press("Enter")
    expect(use).to_be_enabled()
    maker.press("Use this map")
    assert maker.saved()["map"]["rows"] == ["blue green", "green blue"]


def test_a_tiled_map_is_taken_as_last_matched_even_while_its_preview_is_slow(maker):
    held = []
    maker.field("Choose a map file").set_input_files(RIDGE)
    maker.field("Towns").uncheck()
    expect(maker.field("Terrain for 5")).to_have_count(0)
    maker.page.route("**/maps/import*", lambda route: held.append(route), times=1)
    maker.field("Terrain for 2").select_option("green")
    expect(maker.page.get_by_text("Reading ridge.tmx")).to_be_visible()
    expect(maker.visitor.region("Map")).to_have_class(re.compile("unread"))
    maker.press("Use this map")
    expect(maker.visitor.region("This map, 8 \N{MULTIPLICATION SIGN} 5")).to_be_visible()
    assert maker.saved()["map"]["rows"][2] == "yellow yellow green " + " ".join(["yellow"] * 5)


def test_a_file_that_cannot_be_used_says_why_and_leaves_the_draft(maker):
    maker.load(DUEL)
    with maker.visitor.failing_requests():
        maker.drop("axial.csv", "q,r,terrain\n0,0,green\n")
        expect(maker.visitor.region("axial.csv")).to_contain_text("not axial")
        maker.press("Cancel")
        maker.drop("bad.json", json.dumps(DUEL | {"units": [DUEL["units"][0] | {"hex": "9,9"}]}))
        expect(maker.page.get_by_role("alert")).to_contain_text("Unit r1, hex: Hex 9,9 is off")
    maker.drop("huge.csv", "x" * (2 * 2**20 + 1))
    expect(maker.page.get_by_role("alert")).to_contain_text("larger than 2 MB")
    expect(maker.status).to_have_text("Saved.")
    expect(maker.visitor.counter("r1")).to_have_attribute("data-hex", "0,0")


def test_a_map_is_dealt_or_generated_and_what_falls_off_it_is_named(maker):
    maker.load(DUEL)
    maker.field("Tiles across").fill("3")
    maker.field("Tiles down").fill("1")
    maker.press("Deal")
    expect(maker.visitor.region("This map, 36 \N{MULTIPLICATION SIGN} 8")).to_be_visible()
    for label, value in ("Width", "3"), ("Height", "4"), ("Seed", "fen"):
        maker.field(label).fill(value)
    maker.page.get_by_label("Planet").select_option("swamp")
    maker.press("Generate")
    expect(maker.page.get_by_text("1 unit must be placed again")).to_be_visible()
    asked = {"width": 3, "height": 4, "seed": "fen", "planet_type": "swamp"}
    assert maker.saved()["map"]["rows"] == maker.api("maps/generate", asked)["rows"]
    maker.press("Undo the generated map")
    expect(maker.visitor.counter("b1")).to_have_attribute("data-hex", "4,1")


def test_an_undo_past_the_first_save_still_saves_to_the_same_scenario(maker):
    maker.blank(2, 2)
    first = maker.saved()
    maker.press("Undo the blank map")
    assert maker.saved()["id"] == first["id"]


def test_hexes_are_painted_erased_and_brought_back(maker):
    visitor = maker.visitor
    maker.blank(5, 2)
    maker.press("Paint", "forests (green)")
    maker.drag("0,0", "3,0")  # in one leap
    maker.press("city")
    maker.page.mouse.dblclick(*visitor.spot("1,0"))  # a second click would take it off again
    maker.press("Erase the hex")
    maker.drag("3,1", "4,1")
    maker.press("lakes and seas (blue)")
    visitor.click("3,1")
    visitor.click("0,1")
    visitor.button("Undo the painting of 1 hex").dblclick()
    rows = ["green green+city green green yellow", "yellow yellow yellow blue ."]
    assert maker.saved()["map"]["rows"] == rows


def test_an_edited_chart_is_checked_as_it_is_typed_and_serves_in_sight(maker):
    page = maker.page
    maker.blank(5, 1)
    maker.press("Chart")
    maker.field("Detect of terrain 1").fill("7")
    page.get_by_role("button", name="Undo the change").click()
    expect(maker.field("Detect of terrain 1")).to_have_value("0")
    maker.field("Detect of terrain 1").fill("2")
    maker.press("Add a terrain")
    new = f"terrain {len(maker.api('charts/T')['terrain']) + 1}"
    notice = page.locator('.notice[data-state="failed"]')
    with maker.visitor.failing_requests():
        maker.field(f"Words on the map of {new}").fill("green")
        expect(notice).to_contain_text("forests")
        expect(notice).not_to_contain_text("/")
        maker.field(f"Words on the map of {new}").press_sequentially("house Bog")
        expect(notice).to_have_count(0)
    maker.field(f"Move for hover of {new}").fill("4")
    maker.field(f"{new} is closed to grav").check()
    maker.press("Try it in Sight")
    expect(page.locator(".verdict")).to_contain_text("Terrain 8 is more than EW 4")  # 4 hexes at 2
    assert maker.own("charts") == maker.own("maps") == []

    page.get_by_role("navigation").get_by_role("link", name="Workshop").click()
    maker.press("Chart")
    maker.field("Detect of terrain 1").fill("3")
    maker.press("Save the chart")
    expect(page.get_by_text("The chart is saved.")).to_be_visible()
    page.get_by_role("link", name="Sight").click()
    expect(page.locator(".verdict")).to_contain_text("Terrain 12 is more than EW 4")
    (chart,) = maker.own("charts")
    row = maker.api(f"charts/{chart['id']}")["terrain"][-1]
    assert (row["keys"], row["move_by_class"], row["impassable_to"]) == (
        ["greenhouse", "bog"],
        {"hover": 4},
        ["grav"],
    )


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


def test_a_planets_scenario_is_opened_downloaded_and_loaded_whole(maker):
    planet = {"type": "ice", "seed": "floe", "name": "Floe"}
    original = {name: DUEL[name] for name in ("name", "sides", "units")} | {"planet": planet}
    games = maker.api("games")["items"]
    maker.load(original)
    assert maker.api("games")["items"] == games
    maker.field("Scenario's name").fill("Floe/2")
    maker.press("Files")
    with maker.page.expect_download() as downloaded:
        maker.press("Save and download")
    file = json.loads(downloaded.value.path().read_text())
    game = maker.api("games", original)
    assert file["map"]["rows"] == maker.api(f"games/{game['id']}/documents")["map"]["rows"]
    assert (file["name"], file["planet"], file["units"]) == ("Floe/2", planet, DUEL["units"])

    maker.press("Delete the scenario", "Delete")
    expect(maker.status).to_contain_text("Not saved")
    maker.press("Start afresh", "Replace")
    expect(maker.field("Scenario's name")).to_have_value("Untitled")
    maker.field("Load a scenario file").set_input_files(downloaded.value.path())
    expect(maker.field("Scenario's name")).to_have_value("Floe/2")
    assert maker.saved()["map"] == file["map"]


def test_a_save_keeps_what_is_typed_meanwhile_and_a_second_one_is_not_dropped(maker):
    held, name = [], maker.field("Scenario's name")
    maker.page.route("**/v1/scenarios", lambda route: held.append(route), times=1)
    maker.press("Save")
    expect(maker.page.get_by_text("Saving the scenario")).to_be_visible()
    name.fill("Second")
    maker.press("Save")
    name.press("End")
    name.press_sequentially(" thou")
    held[0].continue_()
    maker.visitor.settle()
    maker.page.keyboard.type("ghts")
    expect(name).to_have_value("Second thoughts")
    expect(maker.status).to_contain_text("Not saved")
    assert [(each["name"], each["revision"]) for each in maker.own("scenarios")] == [
        ("Second thou", 2)
    ]


def test_one_device_never_writes_over_anothers_save_unasked(enter):
    laptop = enter()
    laptop.load(DUEL)
    phone = enter(**NARROW)
    phone.press("Files")
    phone.page.get_by_label("Stored scenario").select_option(label="Duel")
    phone.press("Open the scenario")
    expect(phone.status).to_have_text("Saved.")
    phone.field("Scenario's name").fill("From the phone")
    phone.saved()

    laptop.field("Scenario's name").fill("From the laptop")
    with laptop.visitor.failing_requests():
        laptop.press("Save", "Cancel")
        laptop.visitor.settle()
        assert [each["name"] for each in laptop.own("scenarios")] == ["From the phone"]
        laptop.press("Save", "Write over it")
        expect(laptop.status).to_have_text("Saved.")
    assert [each["name"] for each in laptop.own("scenarios")] == ["From the laptop"]


def test_two_tabs_share_one_draft(maker):
    other = maker.page.context.new_page()
    other.goto(maker.page.url)
    other.get_by_label("Scenario's name").fill("Shared")
    expect(maker.field("Scenario's name")).to_have_value("Shared")


def test_a_file_waits_for_a_key_on_a_host_without_guests(visit, api):
    visitor = visit("#workshop")
    with visitor.failing_requests():
        visitor.page.get_by_label("Choose a map file").set_input_files(RIDGE)
        expect(visitor.region("ridge.tmx")).to_contain_text("take an API key")
    expect(Maker(visitor, api).field("Terrain for 5")).to_be_visible()


def test_every_step_fits_a_narrow_phone_where_a_finger_paints(enter):
    maker = enter(**NARROW)
    maker.load(DUEL)
    maker.press("Paint", "mountains (brown)")
    maker.visitor.tap("1,1")
    assert maker.saved()["map"]["rows"][1] == "yellow brown yellow yellow yellow"
    for step in "Hexsides", "Chart", "Rules", "Forces", "Goals", "Try", "Files", "Map":
        maker.press(step)
        assert maker.visitor.fits_its_screen(), step
    maker.drop("key.csv", KEY_SHEET)
    maker.field("Terrain for hills").focus()
    expect(maker.visitor.map).to_be_in_viewport(ratio=0.99)
    assert maker.visitor.fits_its_screen()
