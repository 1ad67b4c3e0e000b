"""What a game's screen tells a player, and that each order is the one that was meant."""

import time

import pytest
from playwright.sync_api import expect

from tests.front_ends.browser import PHONE
from tests.front_ends.games import Held, end_turn, happened, join, order, sees, start, told, unit
from tests.front_ends.tables import SMALL_PHONE

SWALLOW_A_TAP = "addEventListener('touchend', (event) => event.preventDefault(), {once: true})"
# Every hex that b1's counter has stood on, in order.
TRACKER = """() => {
  window.track = [];
  new MutationObserver(() => {
    const hex = document.querySelector('.frame [data-unit="b1"]')?.dataset.hex;
    if (hex && hex !== track.at(-1)) track.push(hex);
  }).observe(document.body, {subtree: true, childList: true});
}"""


def test_the_briefing_shows_how_to_win_and_only_a_sides_own_claims(visit, api):
    objectives = [{"hex": "2,2", "name": "Mill", "points": 2}, {"hex": "9,0", "held_by": "blue"}]
    units = [unit("r1", "1,2"), unit("b1", "9,4")]
    game = start(api, units, objectives=objectives, description="<b>Take</b> it.", allow_undo=True)
    red = join(visit, game, "red")
    briefing, claims = red.page.locator(".briefing"), red.page.locator(".objectives li")
    expect(briefing).to_contain_text("<b>Take</b> it.")
    expect(briefing.get_by_text(game["victory"])).to_be_visible()
    order(api, game, "move", unit="r1", to="2,2")
    expect(claims).to_have_text(["Mill at 2,22 pointsyours", "Objective at 9,01 point"])
    red.button("Undo the move of r1 to 2,2").click()
    expect(briefing).to_contain_text("You claim 0 of 2")


def test_the_weather_and_its_forecast_are_shown(visit, api):
    planet = {"type": "swamp", "traits": ["blizzards"]}
    units = [unit("r1", "0,0"), unit("b1", "9,4")]
    game = start(api, units, planet=planet, hazards=True, mode="free")
    for _ in range(100):
        if api(f"games/{game['id']}")["hazards"]["forecast"]["weather"]:
            break
        order(api, game, "end_turn")
    red = join(visit, game, "red", **SMALL_PHONE)
    now, forecast = red.page.get_by_role("group", name="Weather").locator("p").all()
    expect(now).to_have_text("Weather Clear")
    expect(forecast).to_contain_text("Forecast Blizzard every hex hides at least")
    order(api, game, "end_turn")
    expect(now).to_contain_text("Weather Blizzard every hex hides at least")
    assert red.fits_its_screen()


def test_threats_are_shown_only_for_the_hex_that_they_belong_to(visit, api):
    game = start(api, [unit("r1", "1,2", ew=9), unit("b1", "6,2")])
    red = join(visit, game, "red", **PHONE)
    outlook = red.page.locator(".outlook")
    red.button("To the map").tap()
    slow = Held(red, "**/options?from=*")
    red.tap("4,2")
    place = red.button("Move").bounding_box()
    slow.release()
    expect(outlook).to_contain_text("At 4,2, b1 (97.2%) could fire on it.")  # all but a 2
    expect(outlook).to_be_in_viewport(ratio=1)
    assert red.button("Move").bounding_box() == place
    with red.failing_requests():
        red.page.route("**/options?from=*", lambda route: route.abort())
        red.tap("2,2")
        expect(outlook).to_contain_text("cannot be reached")
        expect(outlook).not_to_contain_text("b1")
        expect(red.map.locator('[data-layer="threats"] path')).to_have_count(0)
        red.page.unroute("**/options?from=*")
        expect(outlook).to_contain_text("At 2,2, no enemy in sight could fire on it.")
    expect(outlook).not_to_contain_text("cannot be reached")


def test_one_units_shots_are_never_shown_or_fired_as_anothers(visit, api):
    game = start(api, [unit("r1", "1,2"), unit("r2", "8,0"), unit("b1", "3,2")])
    red = join(visit, game, "red")
    expect(red.button("Fire on b1")).to_be_visible()
    with red.failing_requests():
        red.page.route("**/r2/options", lambda route: route.abort())
        red.click("8,0")
        expect(red.region("Game")).to_contain_text("cannot be reached")
        expect(red.region("Orders")).to_contain_text("r2")
        expect(red.button("Fire on b1")).to_have_count(0)
        red.page.unroute("**/r2/options")
        expect(red.page.locator(".step")).to_contain_text("r2: pick a dotted hex")
    expect(red.region("Game")).not_to_contain_text("cannot be reached")

    slow = Held(red, "**/r1/options")
    red.click("1,2")
    red.click("3,2")  # before r1's options have come
    expect(red.region("Game")).to_contain_text("Loading…")
    slow.release()
    expect(red.page.locator(".step")).to_contain_text("r1 at b1: 97.2% to hit")


def test_a_hint_can_be_followed_and_keeps_up_with_the_game(visit, api):
    game = start(api, [unit("r1", "1,2"), unit("b1", "3,2"), unit("b2", "9,4")])
    red = join(visit, game, "red")
    red.button("Hint").click()
    expect(red.region("Hint")).to_contain_text("Hint: ")
    with red.page.expect_response("**/advice"):
        order(api, game, "set_reaction", unit="r1", reaction="auto")
    expect(red.button("Auto")).to_have_attribute("aria-pressed", "true")
    expect(red.button("Do it")).to_be_visible()
    red.button("Close").click()
    advice = api(f"games/{game['id']}/advice?side=red")
    red.button("Hint").click()
    expect(red.region("Hint")).to_contain_text(advice["text"])
    with red.page.expect_request("**/commands") as sent:
        red.button("Do it").click()
    assert sent.value.post_data_json.items() >= advice["command"].items()


def test_the_enemys_turn_is_played_hex_by_hex_and_can_be_replayed_later(visit, api):
    game = start(api, [unit("r1", "1,2", ew=5), unit("r2", "0,0"), unit("b1", "7,2")])
    order(api, game, "end_turn")
    red = join(visit, game, "red")
    red.page.evaluate(TRACKER)
    order(api, game, "move", unit="b1", path=["6,2", "5,2", "4,2", "3,2"])
    order(api, game, "fire", unit="b1", target="r1")
    order(api, game, "end_turn")
    told(red, "Your turn")
    assert red.page.evaluate("track") == ["6,2", "5,2", "4,2", "3,2"]  # 7,2 is out of sight

    red.page.reload()
    red.button("Replay the enemy's turn").click()
    steps = red.region("Step by step")
    expect(steps).to_be_visible()
    expect(red.button("End turn")).to_have_count(0)
    expect(red.counter("r1")).to_have_attribute("data-state", "active")
    red.click("0,0")
    expect(steps).to_be_hidden()
    expect(red.counter("r1")).to_have_attribute("data-state", "destroyed")
    told(red, "Your turn")


def test_a_hit_on_infantry_explains_all_four_dice_on_a_phones_screen(visit, api):
    units = [unit("r1", "1,2"), unit("b1", "3,2", **{"class": "militia"}), unit("b2", "9,4")]
    game = start(api, units)
    red = join(visit, game, "red", **SMALL_PHONE)
    red.button("Fire on b1").tap()
    shot = red.region("The last shot")
    expect(shot).to_be_in_viewport(ratio=1)
    dice = happened(api, game, "fired")[0]["dice"]
    assert len(dice) == 4
    for purpose, faces in ("to hit", dice[:2]), ("for effect", dice[2:]):
        shown = shot.get_by_role("figure", name=purpose).get_by_role("img").all()
        assert [int(die.get_attribute("aria-label")) for die in shown] == faces
        expect(shot).to_contain_text(f"{faces[0]} + {faces[1]}")
    assert red.fits_its_screen()


def test_an_enemy_out_of_range_calls_for_moving_closer(visit, api):
    red = join(visit, start(api, [unit("r1", "1,2", ew=9, range=2), unit("b1", "6,2")]), "red")
    red.click("6,2")
    expect(red.page.locator(".step")).to_contain_text("beyond r1's range of 2")
    expect(red.page.locator(".step")).not_to_contain_text("EW")


def test_another_devices_command_keeps_a_plan_and_what_is_being_typed(visit, api):
    game = start(api, [unit("r1", "1,2", reaction="auto"), unit("r2", "0,0"), unit("b1", "9,2")])
    red = join(visit, game, "red")
    red.click("3,2")
    least = red.page.get_by_label("Lowest chance to hit")
    least.fill("4")
    order(api, game, "move", unit="r2", to="1,0")
    sees(red, r1="1,2", r2="1,0")
    red.page.keyboard.type("0")
    expect(least).to_have_value("40")
    red.button("Move").click()
    sees(red, r1="3,2", r2="1,0")
    assert [each["min_percent"] for each in happened(api, game, "reaction_set")] == [40]


@pytest.mark.parametrize(
    ("words", "event"), [("Ask", "reaction_set"), ("End turn", "turn_started")]
)
def test_a_click_while_a_percentage_is_on_its_way_is_not_dropped(visit, api, words, event):
    game = start(api, [unit("r1", "1,2", reaction="auto"), unit("b1", "9,2")])
    red = join(visit, game, "red")
    slow = Held(red, "**/commands")
    red.page.get_by_label("Lowest chance to hit").fill("60")
    end_turn(red) if words == "End turn" else red.button(words).click()
    slow.release()
    red.settle()
    assert happened(api, game, "reaction_set")[0]["min_percent"] == 60
    assert len(happened(api, game, event)) == 2


def double_click(visitor, spot):
    """The service answers between the two clicks, as a quick one does."""
    visitor.page.mouse.move(*spot)
    for count in 1, 2:
        visitor.page.mouse.down(click_count=count)
        visitor.page.mouse.up(click_count=count)
        visitor.settle()


def taps(visitor, *touches):
    """Each is (milliseconds, spot, whether it gives a click). The times are told to the browser,
    so a busy machine does not stretch them."""
    browser, began = visitor.page.context.new_cdp_session(visitor.page), time.time()
    for milliseconds, (x, y), clicks in touches:
        if not clicks:
            visitor.page.evaluate(SWALLOW_A_TAP)
        for kind, points in ("touchStart", [{"x": x, "y": y}]), ("touchEnd", []):
            touch = {"type": kind, "touchPoints": points, "timestamp": began + milliseconds / 1000}
            browser.send("Input.dispatchTouchEvent", touch)
        visitor.settle()


def middle(control):
    control.scroll_into_view_if_needed()
    box = control.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def test_a_double_click_deploys_one_unit_and_two_quick_clicks_deploy_two(visit, api):
    game = start(api, [unit("r1"), unit("r2"), unit("r3"), unit("b1", "9,2")])
    red = join(visit, game, "red")
    double_click(red, red.spot("1,2"))
    sees(red, r1="1,2")
    slow = Held(red, "**/commands")
    red.click("0,0")
    red.click("0,0")  # out of impatience
    red.click("2,4")
    slow.release()
    sees(red, r1="1,2", r2="0,0", r3="2,4")


def test_a_double_click_undoes_one_command(visit, api):
    game = start(api, [unit("r1", "1,2"), unit("r2", "0,0"), unit("b1", "9,2")])
    order(api, game, "move", unit="r1", to="2,2")
    order(api, game, "move", unit="r2", to="1,0")
    referee = join(visit, game, "referee")
    double_click(referee, middle(referee.button("Undo the last move (r2)")))
    expect(referee.button("Undo the last move (r1)")).to_be_visible()
    assert len(happened(api, game, "undone")) == 1


@pytest.mark.parametrize(
    ("touches", "presses"),
    [
        ([(0, "button", True), (150, "button", True)], 1),
        ([(0, "button", False), (150, "button", True)], 1),
        ([(0, "title", True), (100, "button", False), (200, "button", True)], 1),
        ([(0, "button", True), (2000, "button", False), (2150, "button", True)], 2),
    ],
    ids=["double", "first lost", "lost after a tap elsewhere", "lost after an earlier press"],
)
def test_a_double_tap_presses_once_even_if_its_first_tap_is_lost(visit, api, touches, presses):
    game = start(api, [unit("r1", "1,2"), unit("b1", "9,2")])
    for row in 3, 4, 3:
        order(api, game, "edit_unit", unit="r1", hex=f"1,{row}")
    referee = join(visit, game, "referee", **PHONE)
    spots = {
        "button": middle(referee.page.get_by_role("button", name="Undo")),
        "title": middle(referee.region("The turn").get_by_role("status")),
    }
    taps(referee, *((when, spots[where], clicks) for when, where, clicks in touches))
    assert len(happened(api, game, "undone")) == presses


@pytest.mark.parametrize("first_clicks", [True, False])
def test_a_double_tap_deploys_one_unit_even_if_its_first_tap_is_lost(visit, api, first_clicks):
    game = start(api, [unit("r1"), unit("r2"), unit("b1", "9,2")])
    red = join(visit, game, "red", **PHONE)
    taps(red, (0, red.spot("1,2"), first_clicks), (150, red.spot("1,2"), True))
    sees(red, r1="1,2")


def test_a_pause_leaves_the_selection_and_a_double_click_reacts_once(visit, api):
    asks = {"reaction": "ask", "attack": 0}
    units = [unit("r1", "4,2", **asks), unit("r2", "4,2", **asks), unit("r3", "0,0")]
    game = start(api, [*units, unit("b1", "7,2", defense=9, ew=9)])
    order(api, game, "end_turn")
    red = join(visit, game, "red")
    red.click("0,0")
    expect(red.region("Orders")).to_contain_text("r3")
    order(api, game, "move", unit="b1", path=["6,2", "5,2"])
    told(red, "React, or let it pass")
    expect(red.region("Orders")).to_contain_text("r3")
    offers = red.page.locator(".step button")
    expect(offers).to_have_count(2)
    double_click(red, middle(offers.last))
    expect(offers).to_have_count(1)
    assert len(happened(api, game, "fired")) == 1
    red.page.reload()
    expect(red.region("Orders")).to_contain_text("r3")


def test_the_referee_adds_edits_and_removes_a_unit_while_play_goes_on(visit, api):
    game = start(api, [unit("r1", "1,2"), unit("b1", "9,2")])
    referee, red = join(visit, game, "referee", **SMALL_PHONE), join(visit, game, "red")
    page = referee.page
    referee.button("Fit the whole map").tap()
    page.get_by_text("Add a unit").tap()
    adding = page.get_by_role("form", name="Add a unit")
    adding.get_by_label("Side").select_option("Blue")
    adding.get_by_label("Type").select_option("zeta5")
    adding.get_by_label("Name").fill("Anvil")
    adding.get_by_label("Hex").fill("over there")
    order(api, game, "move", unit="r1", to="2,2")
    sees(referee, r1="2,2", b1="9,2")
    with referee.failing_requests():
        referee.button("Add the unit").tap()
        expect(page.get_by_role("alert")).to_contain_text("Unit, hex: ")
    expect(page.get_by_role("alert")).not_to_contain_text("/unit")
    referee.button("Dismiss").press("Enter")
    adding.get_by_role("button", name="Pick on the map").tap()
    referee.tap("3,2")
    referee.button("Add the unit").tap()
    expect(red.region("Enemies")).to_contain_text("Anvil ZETA5 at 3,2")
    expect(adding.get_by_label("Name")).to_have_value("")

    referee.region("Units").get_by_role("button", name="Anvil").tap()
    page.get_by_text("Edit Anvil").tap()
    editing = page.get_by_role("form", name="Edit the unit")
    editing.get_by_label("Attack").fill("9")
    order(api, game, "edit_unit", unit="b2", hex="4,2")
    expect(editing.get_by_label("Hex")).to_have_value("4,2")
    assert referee.fits_its_screen()
    referee.button("Save").tap()
    expect(red.region("Enemies")).to_contain_text("attack 9")
    assert happened(api, game, "unit_edited")[-1]["changed"] == ["attack"]

    referee.button("Remove Anvil").tap()
    referee.button("Remove").tap()
    sees(red, r1="2,2")
    expect(red.page.get_by_text("Add a unit")).to_have_count(0)

    page.get_by_text("Who plays").tap()
    page.get_by_role("combobox", name="Red").select_option("recruit")
    expect(red.page.get_by_role("log")).to_contain_text("The computer (recruit) takes over Red")
