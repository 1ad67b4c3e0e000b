"""The game's screen as a table: its layout, what it asks first, and a club's games."""

import re

import pytest
from playwright.sync_api import expect

from tests.front_ends.games import Held, happened, join, order, sees, start, told, unit
from tests.front_ends.tables import answer, link

LAPTOP = {"viewport": {"width": 1366, "height": 700}}
PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}
PAIR = [unit("r1", "1,2"), unit("b1", "9,2")]


def as_host(visit, api, address):
    host = visit(address)
    host.page.get_by_label("API key").fill(api.key)
    host.button("Use this key").click()
    return host


def test_on_a_laptop_the_map_is_the_screen_and_holds_still(visit, api):
    red = join(visit, api("games", {"scenario": "classic-odds"}), "red", **LAPTOP)
    for part in red.map, red.page.get_by_role("log"), red.button("End turn"):
        expect(part).to_be_in_viewport(ratio=0.99)
    assert red.map.bounding_box()["height"] > 0.7 * 700
    assert red.page.evaluate("document.documentElement.scrollHeight") == 700
    place = red.spot("3,5")
    red.click("3,5")
    expect(red.page.locator(".outlook")).to_contain_text("At 3,5")
    assert red.spot("3,5") == place


def test_on_a_phone_a_prompt_is_in_sight_and_the_map_comes_back(visit, api):
    units = [unit("r1", "1,2", ew=40, reaction="ask"), unit("b1", "30,2", ew=40)]
    game = start(api, units, map={"rows": ["yellow " * 32] * 5})
    order(api, game, "end_turn")
    red = join(visit, game, "red", **PHONE)
    red.page.evaluate("scrollTo(0, document.body.scrollHeight)")
    order(api, game, "move", unit="b1", to="29,2")
    for prompt in red.button("Let it pass"), red.page.locator(".step button"):
        expect(prompt).to_be_in_viewport(ratio=1)
    red.button("Let it pass").tap()
    told(red, "Blue to play")
    order(api, game, "end_turn")
    told(red, "Your turn")
    red.map.scroll_into_view_if_needed()
    expect(red.counter("r1")).to_be_in_viewport()
    assert red.fits_its_screen()


def test_a_planned_move_shows_what_the_unit_would_see_and_a_far_click_says_why_not(visit, api):
    red = join(visit, start(api, PAIR), "red")
    red.click("4,2")
    # It sees two hexes: 1 + 6 + 12.
    expect(red.map.locator("[data-glimpse]")).to_have_attribute("data-glimpse", "19")
    red.click("8,0")
    expect(red.page.locator(".step")).to_contain_text("8,0 is out of r1's reach")
    expect(red.map.locator("[data-glimpse]")).to_have_count(0)


def test_what_a_unit_would_see_is_cut_short_by_night(visit, api):
    night = {"chart": "T", "planet": {"type": "jungle", "traits": ["misty"]}}
    red = join(visit, start(api, PAIR, **night), "red")
    red.click("4,2")
    # By day it would see all 50 hexes. At night each counts 1.
    expect(red.map.locator("[data-glimpse]")).to_have_attribute("data-glimpse", "19")


def test_a_double_click_moves_while_an_earlier_order_is_on_its_way(visit, api):
    red = join(visit, start(api, [*PAIR, unit("r2", "0,0")]), "red")
    slow = Held(red, "**/commands")
    red.page.mouse.dblclick(*red.spot("2,2"))
    slow.wait()
    red.click("0,0")
    red.page.mouse.dblclick(*red.spot("2,0"))
    slow.release()
    sees(red, r1="2,2", r2="2,0")


def test_ending_a_turn_warns_of_units_that_have_not_acted(visit, api):
    game = start(api, [*PAIR, unit("r2", "0,0", name="Idler #2")])
    order(api, game, "move", unit="r1", to="2,2")
    red = join(visit, game, "red")
    red.button("End turn").click()
    expect(red.page.get_by_role("dialog").locator("p")).to_have_text(
        "Idler #2 has neither moved nor fired."
    )
    red.button("Cancel").click()
    order(api, game, "move", unit="r2", to="1,0")
    expect(red.page.get_by_role("log")).to_contain_text("Idler #2 moves")
    sees(red, r1="2,2", r2="1,0")
    red.button("End turn").click()
    told(red, "Blue to play")


def test_a_host_who_plays_is_asked_before_the_fog_is_lifted(visit, api):
    host = as_host(visit, api, f"#game={start(api, PAIR)['id']}&side=red")
    picker = host.page.get_by_label("Whose view")
    picker.select_option("blue")
    host.button("Cancel").click()
    expect(picker).to_have_value("red")
    sees(host, r1="1,2")
    picker.select_option("")
    host.button("Lift the fog").click()
    sees(host, r1="1,2", b1="9,2")


def test_a_question_goes_with_the_view_that_asked_it(visit, api):
    game = start(api, PAIR)
    red = join(visit, game, "red")
    red.button("Concede").click()
    expect(red.page.get_by_role("dialog")).to_be_visible()
    red.page.evaluate("location.hash = 'campaigns'")
    expect(red.page.get_by_role("dialog")).to_have_count(0)
    assert api(f"games/{game['id']}")["status"] == "playing"


def test_an_undone_shot_is_struck_out_and_what_came_before_is_not(visit, api):
    game = start(api, [unit("r1", "1,2"), unit("b1", "3,2"), unit("b2", "9,4")])
    order(api, game, "move", unit="r1", to="2,2")
    order(api, game, "fire", unit="r1", target="b1")
    order(api, game, "undo")
    struck = join(visit, game, "red").page.locator("[data-undone]")
    expect(struck).to_have_text([re.compile("fires on b1")])


def test_a_turn_of_only_a_sighting_is_played_back(visit, api):
    game = start(api, [unit("r1", "1,2"), unit("b1", "4,2")])
    order(api, game, "end_turn")
    red = join(visit, game, "red")
    red.page.clock.install(time=0)
    red.page.clock.pause_at(3600)
    order(api, game, "move", unit="b1", to="3,2")
    expect(red.region("Step by step")).to_contain_text("Spotted: b1")


def test_a_finished_game_is_stepped_through_without_fog_and_played_again(visit, api):
    game = start(api, PAIR)
    order(api, game, "move", unit="r1", to="2,2")
    order(api, game, "end_turn")
    order(api, game, "move", unit="b1", to="8,0")
    referee, red = join(visit, game, "referee"), join(visit, game, "red")
    referee.button("End the game").click()
    referee.page.get_by_label("Blue won").check()
    referee.button("End it").click()
    told(red, "Blue wins")
    red.page.get_by_label("Moment of the game").fill("1")
    sees(red, r1="1,2", b1="9,2")
    red.page.get_by_role("log").get_by_text("b1 moves").click()
    sees(red, r1="2,2", b1="8,0")
    red.button("Step back").click()
    sees(red, r1="2,2", b1="9,2")
    expect(red.region("Enemies")).to_contain_text("at 9,2")
    red.button("Rematch").click()
    expect(red.page.get_by_text("You are Blue")).to_be_visible()
    sees(red, b1="9,2")


def test_on_a_phone_a_moments_words_neither_cover_nor_move_the_slider(visit, api):
    game = start(api, [unit("r1", "1,2"), unit("b1", "3,2"), unit("b2", "9,4")])
    order(api, game, "fire", unit="r1", target="b1")
    order(api, game, "end_game", winners=["red"])
    red = visit(link(game, "red"), **PHONE)
    back, words = red.button("Step back"), red.region("The last shot")
    expect(words).to_contain_text("Red")
    place = back.bounding_box()
    red.page.touchscreen.tap(place["x"] + 9, place["y"] + place["height"] - 4)
    expect(words).to_contain_text("fires on b1")
    assert back.bounding_box() == place
    assert words.bounding_box()["y"] >= place["y"] + place["height"]


@pytest.mark.parametrize("words", ["2 together", "Fire on b1 with r1 and r2"])
def test_two_units_fire_together(visit, api, words):
    units = [
        {"id": id, "side": side, "type": "line", "hex": hex}
        for id, side, hex in [("r1", "red", "2,2"), ("r2", "red", "4,2"), ("b1", "blue", "3,2")]
    ]
    game = api("games", {"scenario": "classic-odds", "units": units})
    red = join(visit, game, "red")
    red.click("3,2")
    red.page.get_by_role("button", name=words).click()
    if "together" in words:
        red.button("Fire").click()
    expect(red.page.get_by_role("log").locator('[data-type="fired"]')).to_have_count(1)
    assert happened(api, game, "fired")[0]["units"] == ["r1", "r2"]


def test_an_indirect_unit_fires_on_what_another_detects(visit, api):
    game = start(api, [unit("r1", "1,2", indirect=True), unit("r2", "7,2"), unit("b1", "9,2")])
    red = join(visit, game, "red")
    red.click("9,2")
    expect(red.page.locator(".step")).to_contain_text(re.compile("r1 at b1: .* to hit, indirect"))
    red.click("9,2")
    expect(red.region("The last shot")).to_contain_text("r1 at 1,2 fires indirectly on b1")


def test_allies_share_their_sight_and_their_win_but_not_their_units(visit, api):
    sides = [{"id": "red", "team": "a"}, {"id": "blue"}, {"id": "green", "team": "a"}]
    game = start(api, [*PAIR, unit("r2", "7,2") | {"id": "g1", "side": "green"}], sides=sides)
    red = join(visit, game, "red", **PHONE)
    sees(red, r1="1,2", g1="7,2", b1="9,2")
    for region, id in ("Your units", "r1"), ("Allies", "g1"), ("Enemies", "b1"):
        expect(red.region(region).locator("b")).to_have_text([id])
    order(api, game, "concede", side="blue")
    told(red, "red and green win")


def test_the_referee_starts_a_held_clock_and_gives_more_time(visit, api):
    referee = join(visit, start(api, PAIR, clock={"turn_s": 7200, "held": True}), "referee")
    timer = referee.page.get_by_role("timer")
    expect(timer).to_have_count(0)
    referee.button("Start the clock").click()
    expect(timer).to_have_text(re.compile(r"(1 h 5\d|2 h 0) min left"))
    expect(referee.button("Start the clock")).to_have_count(0)
    answer(referee, "More time", "Give more time", {"Add": "3"})
    expect(timer).to_have_text(re.compile(r"(4 h 5\d|5 h 0) min left"))


def test_a_staked_game_ends_only_on_the_referees_word_which_pays_the_stakes(visit, api):
    factions = [{"id": side, "balance": 10} for side in ("red", "blue")]
    campaign = api("campaigns", {"factions": factions})["id"]
    api(f"campaigns/{campaign}/commands", {"type": "add_planet", "planet": {"type": "ice"}})
    game = start(api, PAIR, campaign=campaign, planet="p1", stakes={"gu": 3})
    referee = join(visit, game, "referee")
    referee.button("End the game").click()
    outcomes = referee.page.get_by_role("radiogroup", name="Who won?").locator("label")
    expect(outcomes).to_have_text(["Red won", "Blue won", "A draw", "Call it off, with no result"])
    referee.page.get_by_label("Blue won").check()
    referee.button("End it").click()
    told(referee, "Blue wins")
    assert [each["balance"] for each in api(f"campaigns/{campaign}")["factions"]] == [7, 13]


def test_players_are_seated_buy_a_force_and_find_their_turn_and_standing(visit, api):
    api("players", {"id": "bo", "name": "Bo"})
    host = as_host(visit, api, "#play")
    host.page.get_by_text("Your players").click()
    host.page.get_by_label("Player's name").fill("Ada")
    host.button("Add the player").click()
    link = host.page.get_by_role("link", name="Open the link for Ada").get_attribute("href")
    ada = visit(link.removeprefix(f"{api.url}/"), **PHONE)
    expect(ada.region("Under way")).to_contain_text("Nothing")

    host.button("Set up First Contact").click()
    host.page.get_by_label("Red is played by").select_option(label="Ada")
    host.page.get_by_label("Blue is played by").select_option(label="Bo")
    host.page.get_by_label("Points to buy with").first.fill("500")
    host.page.get_by_label("Time for a turn").select_option(label="3 days")
    host.page.get_by_label("Counts in the standings of").fill("spring")
    host.button("Start the game").click()
    host.page.get_by_role("link", name="Be the referee").click()
    told(host, "Waiting for Red")

    expect(ada.region("Under way")).to_contain_text("Your turn")
    expect(ada.page.get_by_role("timer")).to_contain_text("days left")
    ada.page.get_by_role("link", name="First Contact").click()
    buy = ada.page.get_by_role("button", name=re.compile("^Buy ")).last
    price = int(buy.text_content().split()[-1])
    ada.button("To the shop").tap()
    expect(ada.region("Buy your force")).to_be_in_viewport(ratio=0.99)
    buy.click()
    told(ada, f"{500 - price} points left · 1 unit to place")
    expect(buy).to_be_in_viewport(ratio=0.9)  # neither the page nor the list has jumped
    ada.button("Place on the map").tap()
    expect(ada.map).to_be_in_viewport(ratio=0.99)
    ada.page.get_by_role("button", name="Sell").click()
    told(ada, "500 points left")
    assert ada.fits_its_screen()

    host.button("End the game").click()
    host.page.get_by_label("Red won").check()
    host.button("End it").click()
    told(ada, "Red wins")
    ada.page.get_by_role("link", name="Your games").click()
    expect(ada.region("Finished")).to_contain_text("You won")
    expect(ada.region("Finished")).to_contain_text("You against Bo")
    names = ada.region("Standings of spring").locator("td:nth-child(2)")
    expect(names).to_have_text(["Ada", "Bo"])
    assert len({name.bounding_box()["width"] for name in names.all()}) == 1  # they form a column
    host.page.get_by_role("link", name="Play", exact=True).click()
    expect(host.region("Your games")).to_contain_text("Ada won")
