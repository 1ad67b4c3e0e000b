"""The first view on slow and broken connections, across a reload, on stored maps and on a phone."""

import json
from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect

from tests.front_ends.test_page import agrees, scene

NARROW = {"viewport": {"width": 320, "height": 600}, "has_touch": True, "is_mobile": True}


def fires_with(visitor, dice):
    def loaded(route):
        route.continue_(post_data=json.dumps(route.request.post_data_json | {"dice": dice}))

    visitor.page.route("**/v1/fire", loaded)


def test_venus_chosen_offline_shows_nothing_of_earth_and_mends_itself(visit, api):
    visitor = visit()
    page = visitor.page
    agrees(visitor, api, scene())
    with visitor.failing_requests():
        page.context.set_offline(True)
        page.get_by_role("radio", name="Venus").check()
        expect(visitor.region("The shot")).to_contain_text("cannot be reached")
        expect(page.locator(".verdict, .workings, .running")).to_have_text(["", "", ""])
        expect(visitor.map.locator('[data-layer="line"] *')).to_have_count(0)
        page.context.set_offline(False)
        agrees(visitor, api, scene("H"))
        expect(page.get_by_text("cannot be reached")).to_have_count(0)


def test_a_slow_answer_says_so_and_never_follows_a_later_one(visit, api):
    visitor = visit()
    page, held = visitor.page, []
    agrees(visitor, api, scene())
    page.route("**/fire/odds", lambda route: held.append(route), times=1)
    page.get_by_role("radio", name="Ice").check()
    expect(visitor.region("The shot")).to_contain_text("Working out the odds")
    expect(page.locator(".verdict")).to_be_empty()
    page.get_by_role("radio", name="Venus").check()
    agrees(visitor, api, scene("H"))
    with page.expect_event("requestfinished", lambda request: request == held[0].request):
        held[0].continue_()
    agrees(visitor, api, scene("H"))


def test_f_fires_at_the_hex_shown_and_its_result_stays_with_that_hex(visit, api):
    visitor = visit()
    page, outcome = visitor.page, visitor.page.locator(".outcome")
    visitor.click("17,8")  # which leaves the keyboard's cursor there
    page.mouse.move(*visitor.spot("21,9"))
    agrees(visitor, api, scene("T", "17,8", "21,9"))
    with page.expect_request("**/v1/fire") as sent:
        visitor.press("f")
    assert sent.value.post_data_json["target"]["hex"] == "21,9"
    expect(outcome.get_by_role("img")).to_have_count(2)

    page.mouse.move(*visitor.spot("14,8"))
    expect(page.locator(".verdict")).to_contain_text("At 14,8.")
    expect(outcome).to_be_hidden()
    page.mouse.move(*visitor.spot("21,9"))
    expect(outcome).to_be_visible()


def test_the_scene_outlasts_a_reload_and_another_view_and_opens_from_its_address(visit, api):
    visitor = visit()
    page, wanted = visitor.page, scene("H", "10,6", "13,6", "chi2")
    visitor.click("10,6")
    visitor.button("Target").click()
    visitor.click("13,6")
    page.get_by_role("radio", name="Venus").check()
    page.get_by_label("Tank's type").select_option("chi2")
    agrees(visitor, api, wanted)
    expect(page.locator(".workings")).to_contain_text("a unit with a longer range")
    page.reload()
    agrees(visitor, api, wanted)
    page.get_by_role("link", name="Planets").click()
    page.get_by_role("link", name="Sight").click()
    agrees(visitor, api, wanted)
    agrees(visit("#" + page.url.split("#")[1]), api, wanted)


def test_an_address_with_nonsense_or_anothers_map_opens_the_usual_scene(visit, api):
    private = api("maps", {"rows": ["yellow green"]})["id"]
    visitor = visit(f"#sight&map={private}&tank=99,99&target_type=dragon")
    with visitor.failing_requests():
        expect(visitor.page.get_by_text("belongs to another key")).to_be_visible()
        agrees(visitor, api, scene("T", "16,8", "20,8"))


def test_a_stored_map_and_chart_are_chosen_and_a_world_that_lacks_its_words_says_so(visit, api):
    rows = ["heath heath bog bog heath tor heath"]
    terrain = [{"keys": [key], "detect": n} for n, key in enumerate(["heath", "bog", "tor"])]
    api("maps", {"name": "Moor", "rows": rows})
    api("charts", {"name": "Moorland", "terrain": terrain})
    visitor = visit("#workshop")
    page = visitor.page
    page.get_by_label("API key").fill(api.key)
    visitor.button("Use this key").click()
    expect(visitor.button("Forget it")).to_be_visible()
    page.get_by_role("link", name="Sight").click()
    picker = visitor.region("Another map or chart")
    picker.get_by_label("Map").select_option(label="Moor (yours)")
    picker.get_by_label("Chart").select_option(label="Moorland (yours)")
    with visitor.failing_requests():
        visitor.button("Show").click()
        expect(page.locator(".verdict")).to_contain_text("terrain 4 is within EW 4")  # 1,0 to 5,0
        expect(page.get_by_role("radiogroup")).to_contain_text("Earthno fit")
        page.get_by_role("radio", name="Earth").check()
        expect(visitor.region("The shot")).to_contain_text("heath")
        expect(visitor.region("Map")).to_contain_text("heath")
        expect(page.locator(".verdict")).to_be_empty()
    page.reload()
    expect(picker.get_by_label("Chart").locator("option:checked")).to_have_text("Moorland (yours)")
    page.get_by_role("radio", name="Moorland").check()
    expect(page.locator(".verdict")).to_contain_text("terrain 4 is within EW 4")


@pytest.mark.parametrize("game", ["classic-odds", "classic-pool", "classic-hills"])
def test_another_rulesets_units_aim_and_fire(visit, api, game):
    kind = api(f"rulesets/{game}")["unit_types"][0]["id"]
    ids = {"map": game, "chart": game, "ruleset": game}
    pieces = {"firer": {"hex": "2,5", "type": kind}, "target": {"hex": "3,5", "type": kind}}
    odds = api("fire/odds", ids | pieces)
    visitor = visit(f"#sight&{urlencode(ids)}&tank=2,5&target=3,5")
    hit = f"{odds['odds']['hit']['percent']:.3g}% to hit"
    expect(visitor.page.locator(".verdict strong")).to_have_text(hit)
    expect(visitor.page.locator(".side-view")).to_be_visible()
    visitor.button("Fire").click()
    expect(visitor.page.locator(".outcome").get_by_role("img").first).to_be_visible()


@pytest.fixture
def phone(visit, api):
    visitor = visit("#sight&target=19,8&target_type=a-inf", **NARROW)
    expect(visitor.page.locator(".verdict")).to_contain_text("to hit")
    return visitor


def test_on_a_narrow_phone_all_four_dice_are_on_the_screen_and_explained(phone):
    fires_with(phone, [4, 4, 3, 2])
    phone.button("Fire").evaluate("button => button.scrollIntoView({block: 'end'})")
    phone.button("Fire").tap()
    outcome = phone.page.locator(".outcome")
    expect(outcome.get_by_label("for effect").get_by_role("img")).to_have_count(2)
    expect(outcome).to_contain_text("Effect roll 3 + 2")
    expect(outcome).to_be_in_viewport(ratio=0.99)
    assert phone.fits_its_screen()


def test_every_tab_is_on_a_narrow_phones_screen(phone):
    for tab in phone.page.get_by_role("navigation").get_by_role("link").all():
        expect(tab).to_be_in_viewport(ratio=0.99)


def test_hex_numbers_stay_at_the_edges_of_a_scrolled_map(phone):
    phone.map.scroll_into_view_if_needed()
    assert min(phone.map.evaluate("frame => [frame.scrollLeft, frame.scrollTop]")) > 50
    for ruler, number in ("columns", "19"), ("rows", "8"):
        label = phone.map.locator(f'[data-ruler="{ruler}"]').get_by_text(number, exact=True)
        expect(label).to_be_in_viewport(ratio=0.99)
