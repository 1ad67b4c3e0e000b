"""The workshop reads, makes and paints maps, and edits charts."""

import json
import re
from pathlib import Path

from playwright.sync_api import expect

from service.rules.hexes import Layout
from tests.front_ends.tables import SMALL_PHONE
from tests.front_ends.workshop import DUEL, Maker

RIDGE = Path(__file__).parents[2] / "docs" / "ridge.tmx"
KEY_SHEET = 'Hex Key,Terrain\n0101,Plains\n0102,"Forest, road"\n0201,Hills\n0202,<b>Sink</b>\n'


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


def test_a_file_waits_for_a_key_on_a_host_without_guests(visit, api):
    visitor = visit("#workshop")
    with visitor.failing_requests():
        visitor.page.get_by_label("Choose a map file").set_input_files(RIDGE)
        expect(visitor.region("ridge.tmx")).to_contain_text("take an API key")
    expect(Maker(visitor, api).field("Terrain for 5")).to_be_visible()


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


def click_side(maker, one, other):
    (x0, y0), (x1, y1) = maker.visitor.spot(one), maker.visitor.spot(other)
    maker.page.mouse.click(x0 + 0.4 * (x1 - x0), y0 + 0.4 * (y1 - y0))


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


def test_every_step_fits_a_narrow_phone_where_a_finger_paints(enter):
    maker = enter(**SMALL_PHONE)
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
