"""The first view, planets and battles, /docs, and a page on another origin."""

import json
import os
import re
import subprocess
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

from playwright.sync_api import expect

from tests.front_ends.browser import PHONE


def scene(chart="T", tank="18,8", target="26,8", tank_type="zeta5"):
    firer = {"hex": tank, "type": tank_type}
    return {"map": "demo", "chart": chart, "firer": firer, "target": {"hex": target, "type": "nu3"}}


def agrees(visitor, api, asked):
    """The shading and the verdict are those that the API gives for this scene."""
    sight = api("visibility", {name: asked[name] for name in ("map", "chart", "firer")})
    odds = api("fire/odds", asked)
    unseen = str(sight["hexes"] - sight["visible"])
    verdict = visitor.page.locator(".verdict")
    expect(visitor.map.locator("[data-unseen]")).to_have_attribute("data-unseen", unseen)
    expect(verdict).to_contain_text(re.compile(f"[Tt]errain {odds['detection']['total']} is"))
    hit = f"{odds['odds']['hit']['percent']:.3g}% to hit"
    expect(verdict.locator("strong")).to_have_text(
        {None: hit, "not_detected": "Hidden", "out_of_range": "Out of range"}[odds["reason"]]
    )


def run(curl, **variables):
    env = os.environ | variables
    done = subprocess.run(["sh", "-c", curl], env=env, capture_output=True, check=True, timeout=60)
    return json.loads(done.stdout)


def test_the_first_screen_shows_a_tanks_sight_and_follows_the_mouse(visit, api):
    visitor = visit()
    page = visitor.page
    agrees(visitor, api, scene())
    expect(visitor.counter("A")).to_be_in_viewport()
    expect(page.get_by_label("Legend")).to_contain_text("forests")

    page.get_by_role("radio", name="Venus").check()
    agrees(visitor, api, scene("H"))
    expect(page.get_by_label("Legend")).to_contain_text("rough, broken plains")
    expect(visitor.button("Fire")).to_be_disabled()

    visitor.click("10,6")
    page.mouse.move(*visitor.spot("12,6"))
    agrees(visitor, api, scene("H", "10,6", "12,6"))
    page.mouse.move(*visitor.spot("26,8"))
    page.mouse.down()
    page.mouse.move(*visitor.spot("13,6"), steps=4)
    page.mouse.up()
    page.get_by_label("Tank's type").select_option("chi2")
    agrees(visitor, api, scene("H", "10,6", "13,6", "chi2"))
    expect(page.locator(".verdict")).to_contain_text("Out of range")  # 3 of murk, and a range of 2
    assert run(visitor.curl("The line and the odds"))["reason"] == "out_of_range"


def test_the_first_view_works_by_keyboard_and_its_curl_line_repeats_the_shot(visit, api):
    visitor = visit()
    agrees(visitor, api, scene())
    visitor.tab_to(visitor.page.get_by_role("radio", name="Earth"))
    visitor.press("ArrowRight")
    visitor.tab_to(visitor.map)
    visitor.press("Enter")
    expect(visitor.page.locator(".readout")).to_have_text("18,8: ice plains")
    visitor.press("ArrowUp", "ArrowUp", "Enter", "ArrowRight", "ArrowRight", "ArrowRight")
    agrees(visitor, api, scene("F", "18,6", "21,6"))
    expect(visitor.page.locator("#spoken")).to_have_text("21,6: icefall and talus")

    visitor.press("f")
    dice = visitor.page.locator(".outcome").get_by_role("img")
    expect(dice).to_have_count(2)
    shot = run(visitor.curl("The shot"))
    assert [int(die.get_attribute("aria-label")) for die in dice.all()] == shot["dice"]
    expect(visitor.page.locator(".outcome")).to_contain_text("hit" if shot["hit"] else "miss")
    expect(visitor.counter("B")).to_have_attribute("data-hex", "21,6")


def test_on_a_phone_a_finger_places_and_drags_the_units_and_scrolls_the_map(visit, api):
    visitor = visit(**PHONE)
    agrees(visitor, api, scene())
    assert visitor.spot("19,8")[0] - visitor.spot("18,8")[0] >= 30
    visitor.tap("20,9")
    visitor.button("Target").tap()
    visitor.tap("24,7")
    agrees(visitor, api, scene("T", "20,9", "24,7"))

    touch = partial(
        visitor.page.context.new_cdp_session(visitor.page).send, "Input.dispatchTouchEvent"
    )

    def swipe(*hexes):
        for n, (x, y) in enumerate([visitor.spot(hex) for hex in hexes]):
            touch({"type": "touchMove" if n else "touchStart", "touchPoints": [{"x": x, "y": y}]})
        touch({"type": "touchEnd", "touchPoints": []})

    swipe("20,9", "21,9", "22,9", "23,9")
    agrees(visitor, api, scene("T", "23,9", "24,7"))
    scrolled = visitor.map.evaluate("frame => frame.scrollLeft")
    swipe("19,6", "20,6", "21,6", "22,6")
    expect(visitor.map).not_to_have_js_property("scrollLeft", scrolled)
    expect(visitor.counter("B")).to_have_attribute("data-hex", "24,7")
    assert visitor.fits_its_screen()


def test_planets_are_rolled_and_a_battle_is_run_by_keyboard(visit, api):
    visitor = visit("#planets")
    page = visitor.page
    seed = """it's "$HOME" `id` \\ !"""
    planets = api("planets/roll", {"seed": seed, "count": 8})["planets"]
    visitor.tab_to(page.get_by_label("Seed"))
    page.keyboard.type(seed + "\n")
    expect(page.locator(".planet h2")).to_have_text([planet["name"] for planet in planets])
    assert run(visitor.curl("These planets"))["planets"] == planets

    visitor.enter(f"Fight a battle here: {planets[0]['name']}")
    expect(visitor.region("Battle setup")).to_contain_text("takes an API key")
    visitor.tab_to(page.get_by_label("API key"))
    with visitor.failing_requests():
        page.keyboard.type("wrong\n")
        expect(page.get_by_role("alert")).to_contain_text("This key or token is unknown")
    page.get_by_label("API key").fill(api.key)
    visitor.enter("Start the battle")
    visitor.enter("Roll turn 1")
    expect(visitor.button("Roll turn 2")).to_be_focused()
    visitor.settle()
    visitor.press("Enter")
    expect(page.get_by_role("log")).to_contain_text("Turn 2 begins")
    expect(page.get_by_alt_text("The table, 72 by 48")).to_have_js_property("naturalWidth", 1200)
    assert run(visitor.curl("This view"), KEY=api.key)["turn"] == 2
    assert api.key not in page.content() + page.url + " ".join(visitor.urls)


def test_a_battles_link_needs_no_key_and_shows_conditions_and_refusals(visit, api):
    units = [
        {"id": "tank", "side": "red", "kind": "vehicle", "enclosed": True},
        {"id": "mob", "side": "blue", "kind": "infantry", "name": "<b>Mob</b>"},
    ]
    planet = {"type": "swamp", "traits": ["misty", "airless"]}
    sides = [{"id": "red"}, {"id": "blue"}]
    battle = api("battles", {"planet": planet, "sides": sides, "units": units})
    red = visit(f"#token={battle['tokens']['sides']['red']}", **PHONE)
    expect(red.region("Roster")).to_contain_text("<b>Mob</b> barred")
    expect(red.region("Roster")).to_contain_text("tank wounds \N{MULTIPLICATION SIGN} 2")

    api(f"battles/{battle['id']}/commands", {"type": "start_turn"})
    expect(red.region("This turn")).to_contain_text("Turn 1")
    expect(red.region("This turn")).to_contain_text("4+ cover save beyond night sight")
    red.page.get_by_label("Unit").select_option("tank")
    red.page.get_by_label("Distance").fill("40")  # beyond the longest sight, of 36
    red.button("Roll").tap()
    expect(red.page.get_by_role("log")).to_contain_text("but has a 4+ cover save")
    red.settle()
    expect(red.page.get_by_role("button", name="Undo")).to_have_count(0)
    # The page offers only what is allowed, so a command that is not is slipped in on the way.
    undo = '{"type": "undo"}'
    red.page.get_by_label("Distance").fill("40")
    red.page.route("**/commands", lambda route: route.continue_(post_data=undo), times=1)
    with red.failing_requests():
        red.button("Roll").press("Enter")  # another tap so soon would be half of a double one
        expect(red.page.get_by_role("alert")).to_contain_text("There is nothing to take back.")
    red.settle()
    assert red.fits_its_screen()

    api(f"battles/{battle['id']}/commands", {"type": "end_battle", "winners": ["red"]})
    expect(red.region("This turn")).to_have_text("Won by red")


def test_a_predator_is_placed_and_wanders(visit, api):
    table = api("planet-tables/standard")
    predators = next(trait for trait in table["traits"] if trait["id"] == "predators")
    predators["hazards"][0]["up_to"] = 6  # one comes every turn
    planet = {"type": "jungle", "traits": ["predators"]}
    battle = api("battles", {"planet": planet, "table": table, "sides": [{"id": "red"}]})
    api(f"battles/{battle['id']}/commands", {"type": "start_turn"})
    red = visit(f"#token={battle['tokens']['sides']['red']}")
    red.page.get_by_label("From left").fill("0")
    red.page.get_by_label("From top").fill("20.5")
    red.button("Place").click()
    expect(red.region("Predators")).to_contain_text("predator-1 is at 0, 20.5")
    red.settle()
    red.button("red plays").click()
    expect(red.page.get_by_role("log")).to_contain_text("Move predator-1")
    red.settle()
    red.button("Slain").click()
    expect(red.region("Predators")).to_have_count(0)


def test_swagger_ui_renders_the_routes(visit):
    page = visit("docs").page
    expect(page.locator(".info .title")).to_contain_text("Gravline")
    expect(page.locator('[data-path="/v1/fire/odds"]')).to_be_visible()
    expect(page.locator(".info")).to_contain_text("gravline keys create NAME")
    expect(page.locator('[id$="-import_map"] .authorization__btn')).to_be_visible()
    open_route = page.locator(".opblock", has=page.locator('[data-path="/v1/fire/odds"]'))
    expect(open_route.locator(".authorization__btn")).to_have_count(1)
    expect(open_route.locator(".authorization__btn")).to_be_hidden()


CROSS_ORIGIN_CALLS = """async ([url, key]) => {
  const headers = {Authorization: `Bearer ${key}`, "Content-Type": "application/json"};
  const body = JSON.stringify({name: "Ridge", rows: ["yellow green"]});
  const once = {...headers, "Idempotency-Key": "one"};
  const create = () => fetch(`${url}/v1/maps`, {method: "POST", body, headers: once});
  const [first, again] = [await create(), await create()];
  const place = url + first.headers.get("Location");
  const etag = (await fetch(place, {headers})).headers.get("ETag");
  const replace = (name) => fetch(place, {
    method: "PUT", body: body.replace("Ridge", name), headers: {...headers, "If-Match": etag},
  });
  const [fresh, stale] = [await replace("Crest"), await replace("Spur")];
  const refused = await fetch(`${url}/v1/games`, {headers: {Authorization: "Bearer wrong"}});
  return {
    ids: [(await first.json()).id, (await again.json()).id],
    statuses: [first, fresh, stale, refused].map((answer) => answer.status),
    problem: await refused.json(),
  };
}"""


def test_a_page_on_another_origin_calls_the_api_through_cors(visit, api, tmp_path):
    (tmp_path / "index.html").write_text('<!doctype html><link rel="icon" href="data:,">')
    handler = partial(SimpleHTTPRequestHandler, directory=tmp_path)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as site:
        threading.Thread(target=site.serve_forever, daemon=True).start()
        visitor = visit(origin=f"http://127.0.0.1:{site.server_port}")
        site.shutdown()
    with visitor.failing_requests():
        seen = visitor.page.evaluate(CROSS_ORIGIN_CALLS, [api.url, api.key])
    assert seen["statuses"] == [201, 200, 412, 401]
    assert seen["ids"][0] == seen["ids"][1]
    assert seen["problem"]["code"] == "unauthorized"
