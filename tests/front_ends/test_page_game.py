"""Hex games, played through the page."""

import re

import pytest
import requests
from playwright.sync_api import expect

from service.rules.hexes import Layout
from tests.front_ends.browser import PHONE
from tests.front_ends.games import end_turn, join, sees, start, told, unit

MARKUP = "<img src=x onerror=alert(1)>"
# Keeps all that a page ever holds, however briefly, until it says who has won.
RECORDER = """() => {
  window.shown = new Set([document.body.outerHTML]);
  new MutationObserver(() => {
    const all = document.body.outerHTML;
    if (!/The game is (over|conceded)|Red wins/.test(all)) shown.add(all);
  }).observe(document.body, {subtree: true, childList: true, attributes: true});
}"""


def ever_shown(visitor):
    return "".join(visitor.page.evaluate("[...shown]"))


def test_two_players_play_to_the_end_and_never_see_an_undetected_unit(visit, api):
    units = [
        unit("r1", name=MARKUP),
        unit("r-hidden", "0,0", name="Skulker"),
        unit("b1", "8,2", name="Hunter"),
        unit("b-hidden", "9,4", name="Lurker"),
    ]
    game = start(api, units, turn_limit=2, allow_undo=True)
    red, blue = join(visit, game, "red"), join(visit, game, "blue", **PHONE)
    for player in red, blue:
        player.page.evaluate(RECORDER)

    told(red, "Deploy your units")
    red.click("1,2")
    sees(red, r1="1,2", **{"r-hidden": "0,0"})
    red.button("Ready").click()
    told(red, "Waiting for Blue")
    blue.button("Ready").tap()
    told(red, "Your turn")
    told(blue, "Red to play")
    sees(blue, b1="8,2", **{"b-hidden": "9,4"})
    # Two hexes around 8,2 and around 9,4 make 18 of the 50.
    expect(blue.map.locator("[data-unseen]")).to_have_attribute("data-unseen", "32")

    red.click("2,3")
    red.button("Move").click()
    sees(red, r1="2,3", **{"r-hidden": "0,0"})
    red.button(f"Undo the move of {MARKUP} to 2,3").click()
    sees(red, r1="1,2", **{"r-hidden": "0,0"})
    red.click("4,2")
    red.click("4,2")
    sees(red, r1="4,2", **{"r-hidden": "0,0"})
    red.button("Ask").click()
    expect(red.button("Ask")).to_have_attribute("aria-pressed", "true")
    red.settle()
    end_turn(red)
    told(blue, "Your turn")
    assert "Hunter" not in ever_shown(red)
    assert "onerror" not in ever_shown(blue)

    blue.tap("8,2")
    expect(blue.region("Orders")).to_contain_text("Hunter")
    blue.tap("5,2")
    blue.button("Move").tap()
    told(blue, "Red may react")
    told(red, "Hunter has halted at 6,2")
    sees(blue, b1="6,2", r1="4,2", **{"b-hidden": "9,4"})
    expect(blue.region("Enemies")).to_contain_text(MARKUP)
    expect(red.region("Orders").get_by_role("heading").first).to_have_text(MARKUP)
    assert blue.fits_its_screen()
    red.button("Let it pass").click()
    told(red, "Hunter has halted at 5,2")
    red.button("Fire on Hunter").click()
    expect(blue.page.get_by_role("log")).to_contain_text("hit, destroyed")
    told(blue, "Your turn")
    end_turn(blue)

    told(red, "Turn 2 of 2")
    sees(blue, **{"b-hidden": "9,4"})
    expect(blue.counter("r1")).to_have_attribute("data-state", "ghost")
    red.click("4,4")
    red.click("4,4")
    sees(red, r1="4,4", **{"r-hidden": "0,0"})
    end_turn(red)
    told(blue, "Your turn")
    expect(blue.counter("r1")).to_have_attribute("data-hex", "4,2")  # where it was last seen
    end_turn(blue)

    for player, friend, secrets in (
        (red, "Skulker", "Lurker|b-hidden"),
        (blue, "Lurker", "Skulker|r-hidden"),
    ):
        told(player, "Red wins")
        sees(player, r1="4,4", **{"r-hidden": "0,0", "b-hidden": "9,4"})
        assert friend in ever_shown(player)
        assert "Turn 2 of 2: Blue to play" in ever_shown(player)
        assert not re.search(secrets, ever_shown(player))
        assert '<img src="x"' not in ever_shown(player)
        expect(player.page.locator("main img")).to_have_count(0)


def test_a_side_moves_fires_and_concedes_by_keyboard_while_others_watch(visit, api):
    game = start(api, [unit("r1", "0,0"), unit("r2", "1,2"), unit("b1", "5,2"), unit("b2", "9,4")])
    red, spectator, referee = (join(visit, game, seat) for seat in ("red", "spectator", "referee"))
    red.tab_to(red.map)
    red.press("Enter", "n")
    expect(red.region("Orders")).to_contain_text("r2")
    expect(red.page.locator(".readout")).to_contain_text("0,0: r1 (Red)")
    red.press("ArrowRight", "ArrowRight", "Enter", "Enter")
    sees(red, r1="0,0", r2="3,2", b1="5,2")
    red.press("ArrowRight", "ArrowRight", "Enter")
    expect(red.page.locator(".step")).to_contain_text("r2 at b1: 97.2% to hit")  # all but a 2
    red.press("Enter")
    expect(red.page.get_by_role("log")).to_contain_text("fires on b1")
    expect(referee.counter("r2")).to_have_attribute("data-hex", "3,2")
    expect(referee.counter("b2")).to_be_visible()
    sees(spectator)

    referee.tab_to(referee.page.get_by_label("Whose view"))
    for side in "Red", "Blue":
        referee.press("ArrowDown")
        expect(referee.page.get_by_text(f"You are {side}")).to_be_visible()
    expect(referee.counter("r1")).to_have_count(0)
    red.settle()
    red.enter("Concede")
    red.press("Tab", "Enter")
    told(spectator, "Blue wins")
    expect(spectator.counter("r1")).to_be_visible()


def test_missiles_share_a_shot_among_enemies_that_have_stacked(visit, api):
    units = [unit("b1", "4,2"), unit("b2", "5,2"), unit("r1", "3,2", weapon="missiles")]
    game = start(api, units, mode="free")
    player = join(visit, game, "referee")
    player.click("5,2")
    expect(player.region("Orders")).to_contain_text("b2")
    player.click("4,2")
    player.button("Stack b2 here").click()
    player.button("Move").click()
    sees(player, b1="4,2", b2="4,2", r1="3,2")
    player.region("Units").get_by_role("button", name="r1").click()
    player.page.get_by_role("button", name="Fire on all 2 at 4,2").click()
    expect(player.page.get_by_role("log").locator('[data-type="fired"]')).to_have_count(2)


def test_unknown_words_look_as_they_do_in_the_games_picture(visit, api):
    words = ["tundra", "heath", "lava", "forest", "jungle", "constructor"]
    chart = {"terrain": [{"keys": [word], "detect": 0} for word in ["unused", *words]]}
    map = {"rows": [" ".join(words[::-1])] * 3}
    game = start(api, [unit("r1", "0,0"), unit("b1", "5,2")], map=map, chart=chart)
    headers = {"Authorization": f"Bearer {api.key}"}
    svg = requests.get(f"{api.url}/v1/games/{game['id']}/image.svg", headers=headers).text
    swatch = r'fill="(#\w+)"[^>]*/?>(?:</path>)?<path d="M0-7([^"]+)"'
    legend = join(visit, game, "referee").page.get_by_role("list", name="Legend")
    assert len(re.findall(swatch, svg)) == len(words)
    assert re.findall(swatch, legend.inner_html()) == re.findall(swatch, svg)


def test_a_long_log_opens_at_its_end_and_can_be_read_back(visit, api):
    game = start(api, [unit("r1", "1,2"), unit("b1", "9,2")], mode="free")
    for _ in range(105):
        version = api(f"games/{game['id']}/commands", {"type": "end_turn"})["version"]
    referee = join(visit, game, "referee")
    entries = referee.page.locator(".log li")
    expect(entries).to_have_count(100)
    referee.button("Show earlier events").click()
    expect(entries).to_have_count(version)
    expect(entries.first).to_have_attribute("data-type", "game_created")


def test_a_key_starts_a_scenario_and_gets_links_that_work(visit, api):
    host = visit("#play", **PHONE)
    invite = host.page.get_by_role("button", name="Invite friends").first
    with host.failing_requests():
        invite.tap()
        expect(host.page.get_by_label("API key")).to_be_focused()
    expect(host.page.get_by_text("This host gives out no guest keys")).to_be_in_viewport()
    host.page.keyboard.type(api.key)
    assert "$KEY" in host.curl("Start a game")
    invite.press("Enter")  # on a fast machine, another tap here would make a double tap
    host.page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    host.button("Copy the link for Blue").tap()
    expect(host.button("Copy the link for Blue")).to_have_text("Copied")
    link = host.page.evaluate("navigator.clipboard.readText()")
    assert host.fits_its_screen()
    assert api.key not in host.page.content() + " ".join(host.urls)

    host.page.get_by_role("link", name="Be the referee").tap()
    expect(host.page.get_by_text("You are the referee")).to_be_visible()
    blue = visit(link.removeprefix(f"{api.url}/"))
    expect(blue.page.get_by_text("You are Blue")).to_be_visible()
    assert link.split("=")[1] not in blue.page.content() + " ".join(blue.urls[1:])

    blue.page.goto(f"{api.url}/#token={api.key}")
    expect(blue.page.get_by_text("does not belong in a link")).to_be_visible()
    assert api.key not in blue.page.url
    with blue.failing_requests():
        blue.page.goto(link[:-1])
        expect(blue.page.get_by_text("Ask for a new one")).to_be_visible()


def test_a_player_on_a_phone_is_led_back_to_the_map_and_to_the_game(visit, api):
    units = [unit(f"r{row}", f"1,{row}") for row in range(5)]
    red = join(visit, start(api, [*units, unit("b1", "9,2")]), "red", **PHONE)
    red.page.evaluate("scrollTo(0, document.body.scrollHeight)")
    red.region("Your units").get_by_role("button", name="r4").tap()
    expect(red.region("Orders")).to_contain_text("r4")
    expect(red.map).to_be_in_viewport(ratio=0.99)

    red.tap("2,4")
    expect(red.page.locator(".readout")).to_contain_text("in reach")
    red.button("Move").tap()
    expect(red.counter("r4")).to_have_attribute("data-hex", "2,4")
    expect(red.page.locator(".readout")).to_have_text(
        "2,4: r4 (Red), EW 2 · attack 20 · defense 1 · move 4 · plains"
    )

    red.page.get_by_role("link", name="Play").tap()
    red.page.get_by_role("link", name="Back to your game").tap()
    told(red, "Your turn")


def test_a_referee_replaces_a_leaked_link(visit, api):
    game = start(api, [unit("r1", "1,2"), unit("b1", "9,2")])
    thief, referee = join(visit, game, "red"), join(visit, game, "referee", **PHONE)
    expect(thief.region("Links to share")).to_have_count(0)
    expect(referee.region("Links to share").locator("b")).to_have_text(["Red", "Blue", "Spectator"])
    link = referee.page.get_by_role("link", name="Open the link for Red")
    with thief.failing_requests():
        referee.enter("Replace the link for Red")
        referee.enter("Replace")
        expect(link).to_be_visible()
        expect(referee.button("Replace the link for Red")).to_be_focused()
        api(f"games/{game['id']}/commands", {"type": "move", "unit": "r1", "to": "2,2"})
        expect(thief.page.locator(".connection")).to_have_text("Disconnected")
    expect(thief.page.get_by_role("alert")).to_contain_text("Ask for a new one")
    expect(thief.page.get_by_role("log")).not_to_contain_text("2,2")
    assert referee.fits_its_screen()
    referee.page.reload()
    red = visit(link.get_attribute("href").removeprefix(f"{api.url}/"))
    sees(red, r1="2,2")


def test_a_bad_connection_loses_nothing_and_repeats_nothing(visit, api):
    game = start(api, [unit("r1", "1,2"), unit("b1", "9,2")])
    command = f"games/{game['id']}/commands"
    red = join(visit, game, "red")
    page, log, keys = red.page, red.page.get_by_role("log"), []

    def lose_the_first_answer(route):
        keys.append(route.request.headers["idempotency-key"])
        answer = route.fetch()
        route.abort() if len(keys) == 1 else route.fulfill(response=answer)

    with red.failing_requests():
        page.route("**/commands", lose_the_first_answer)
        end_turn(red)
        told(red, "Blue to play")
        assert len(keys) == 2
        assert keys[0] == keys[1]
        expect(page.get_by_role("alert")).to_be_empty()
        page.unroute("**/commands")

        page.route("**/events?*", lambda route: route.abort())
        api(command, {"type": "end_turn"})
        expect(page.locator(".connection")).to_have_text("Reconnecting")
        told(red, "Your turn")
        api(command, {"type": "move", "unit": "r1", "to": "2,2"})
        end_turn(red)  # on a view that is out of date
        expect(page.get_by_role("alert")).to_contain_text("Something else happened first")
        page.unroute("**/events?*")
        page.evaluate("dispatchEvent(new Event('online'))")
        expect(page.locator(".connection")).to_have_text("Live")
    sees(red, r1="2,2")
    events = api(f"games/{game['id']}/events?side=red")["events"]
    expect(log.get_by_role("listitem")).to_have_text(
        [each["text"].replace("\n", "") for each in events]
    )
    assert api(f"games/{game['id']}")["active_side"] == "red"


def test_a_slow_connection_spoils_neither_a_deployment_nor_a_move(visit, api):
    game = start(api, [unit("r1"), unit("b1", "9,2")])
    red = join(visit, game, "red")
    red.page.route("**/events?*wait=25", lambda route: None)  # no news comes unasked
    red.page.reload()
    told(red, "Deploy your units")
    api(f"games/{game['id']}/commands?side=blue", {"type": "ready"})
    red.click("1,2")
    sees(red, r1="1,2")
    red.button("Ready").click()
    told(red, "Your turn")

    red.page.route("**/options", lambda route: None)
    red.click("1,2")  # it is chosen already
    red.click("2,2")
    expect(red.button("Move")).to_be_visible()


def test_a_move_made_while_the_page_is_loading_is_not_missed(visit, api):
    game = start(api, [unit("r1", "1,2"), unit("b1", "9,2")])
    red = join(visit, game, "red")

    def move_between_the_view_and_the_log(route):
        answer = route.fetch()
        api(f"games/{game['id']}/commands", {"type": "move", "unit": "r1", "to": "2,2"})
        route.fulfill(response=answer)

    red.page.route(f"**/games/{game['id']}", move_between_the_view_and_the_log, times=1)
    red.page.route("**/events?*wait=25", lambda route: None)  # no further news ever comes
    red.page.reload()
    sees(red, r1="2,2")


def test_a_poll_that_cannot_be_held_comes_back_when_told_and_strange_events_are_shown(visit, api):
    game = start(api, [unit("r1", "1,2"), unit("b1", "9,2")])
    red = join(visit, game, "red")
    version = api(f"games/{game['id']}?side=red")["version"]
    event = {"seq": version + 1, "type": "eclipse", "text": "The sun goes out."}
    busy = {"version": version, "events": [event], "retry_after_s": 600}
    red.page.clock.install()
    red.page.route("**/events?*wait=25", lambda route: route.fulfill(json=busy))
    red.page.reload()
    expect(red.page.get_by_role("log")).to_contain_text("The sun goes out.")
    asked = len(red.urls)
    red.page.clock.run_for("05:00")
    assert [url for url in red.urls[asked:] if "/events" in url] == []
    with red.page.expect_request("**/events?*"):
        red.page.clock.run_for("05:00")


@pytest.mark.parametrize("layout", [Layout.EVEN_R, Layout.ODD_Q, Layout.EVEN_Q])
def test_a_stored_map_of_any_layout_and_origin_is_clicked_and_shaded_rightly(visit, api, layout):
    rows = ["yellow . yellow+city green", "yellow blue+green yellow brown"] * 2
    map = api("maps", {"rows": rows, "layout": layout, "origin": {"col": -3, "row": -1}})
    units = [unit("r1", "-3,0"), unit("b1", "0,2")]
    game = start(api, units, map=map["id"], mode="free")
    red = join(visit, game, "red")
    for hex in "-2,0", "-1,1", "-3,-1":
        red.click(hex, layout)
        red.button("Move").click()
        expect(red.counter("r1")).to_have_attribute("data-hex", hex)
        red.settle()
        sight = api("visibility", {"map": map["id"], "chart": "H", "firer": {"hex": hex, "ew": 2}})
        unseen = str(sight["hexes"] - sight["visible"])
        expect(red.map.locator("[data-unseen]")).to_have_attribute("data-unseen", unseen)
