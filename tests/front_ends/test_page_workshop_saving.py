"""The workshop loses no work, and calls nothing saved that is not."""

import json

import pytest
from playwright.sync_api import expect

from tests.front_ends.tables import SMALL_PHONE
from tests.front_ends.workshop import DUEL

HILLY = {
    "name": "Hilly",
    "layout": "odd-r",
    "origin": {"col": 0, "row": 0},
    "rows": ["yellow yellow green yellow yellow", "yellow yellow . yellow yellow"],
    "levels": ["0 2 0 -1 0", "0 1 . 0 0"],
    "edges": [{"between": ["0,0", "1,0"], "terrain": "river+road"}],
}


def test_an_undo_past_the_first_save_still_saves_to_the_same_scenario(maker):
    maker.blank(2, 2)
    first = maker.saved()
    maker.press("Undo the blank map")
    assert maker.saved()["id"] == first["id"]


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


def test_a_renamed_scenario_is_offered_as_a_copy_which_later_saves_go_to(maker):
    maker.load(DUEL)
    maker.field("Scenario's name").fill("Brawl")
    maker.press("Save", "Save a copy")
    expect(maker.status).to_have_text("Saved.")
    maker.press("Goals")
    maker.field("Turns").fill("9")
    maker.press("Save")
    expect(maker.status).to_have_text("Saved.")
    stored = {each["name"]: each["turn_limit"] for each in maker.own("scenarios")}
    assert stored == {"Duel": 3, "Brawl": 9}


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
    after = maker.saved("Write over it")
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


def test_a_planets_scenario_is_opened_downloaded_and_loaded_whole(maker):
    planet = {"type": "ice", "seed": "floe", "name": "Floe"}
    original = {name: DUEL[name] for name in ("name", "sides", "units")} | {"planet": planet}
    games = maker.api("games")["items"]
    maker.load(original)
    assert maker.api("games")["items"] == games
    maker.field("Scenario's name").fill("Floe/2")
    maker.press("Files")
    with maker.page.expect_download() as downloaded:
        maker.press("Save and download", "Write over it")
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
    phone = enter(**SMALL_PHONE)
    phone.press("Files")
    phone.page.get_by_label("Stored scenario").select_option(label="Duel")
    phone.press("Open the scenario")
    expect(phone.status).to_have_text("Saved.")
    for device, words in (phone, "From the phone"), (laptop, "From the laptop"):
        device.press("Goals")
        device.field("Briefing").fill(words)
    phone.saved()
    with laptop.visitor.failing_requests():
        laptop.press("Save", "Cancel")
        laptop.visitor.settle()
        assert [each["description"] for each in laptop.own("scenarios")] == ["From the phone"]
        laptop.press("Save", "Write over it")
        expect(laptop.status).to_have_text("Saved.")
    assert [each["description"] for each in laptop.own("scenarios")] == ["From the laptop"]


def test_two_tabs_share_one_draft(maker):
    other = maker.page.context.new_page()
    other.goto(maker.page.url)
    other.get_by_label("Scenario's name").fill("Shared")
    expect(maker.field("Scenario's name")).to_have_value("Shared")
