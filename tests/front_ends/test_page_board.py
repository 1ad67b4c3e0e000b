"""What the page's board draws."""

import json
import re
from xml.etree import ElementTree

import requests
from playwright.sync_api import expect

from tests.front_ends.games import join, order, start, unit
from tests.support.servers import ROOT

SHAPES = json.loads((ROOT / "service/data/shapes.json").read_text())
HILLS = {
    "rows": ["yellow yellow green yellow yellow"] * 2,
    "levels": ["0 0 2 0 0", "0 1 3 0 -1"],
    "edges": [
        {"between": ["0,0", "1,0"], "terrain": "river+road"},
        {"between": ["2,1", "3,1"], "terrain": "cliff"},
        {"between": ["3,0", "4,0"], "terrain": "wall"},
    ],
}


def test_the_board_has_the_pictures_colors_for_hills_and_hexsides(visit, api):
    game = start(api, [unit("r1", "0,0"), unit("b1", "4,0")], map=HILLS, chart="F")
    headers = {"Authorization": f"Bearer {api.key}"}
    svg = requests.get(f"{api.url}/v1/games/{game['id']}/image.svg", headers=headers).text
    page = join(visit, game, "referee").page
    ground = page.locator('[data-layer="ground"]').inner_html()
    terrain = next(g for g in ElementTree.fromstring(svg).iter() if b"#4a3520" in _own_paths(g))
    colors = r'(?:fill|stroke)="(#\w+)"'
    assert set(re.findall(colors, _own_paths(terrain).decode())) <= set(re.findall(colors, ground))
    legend = page.get_by_role("list", name="Legend")
    for words in "levels -1 to 3", "river", "road", "cliff", "detect +2 · defense +2 · move +1":
        expect(legend).to_contain_text(words)


def _own_paths(group):
    return b"".join(ElementTree.tostring(node) for node in group if node.tag.endswith("path"))


def test_a_counter_shows_its_name_values_and_marks_under_the_weather(visit, api):
    units = [unit("r1", "1,2", name="Lance", attack=6), unit("b1", "9,2")]
    planet = {"type": "swamp", "traits": ["misty"]}
    game = start(api, units, planet=planet, objectives=[{"hex": "2,2", "points": 7}])
    red = join(visit, game, "red")
    lance = red.counter("r1")
    expect(lance.get_by_text("6-1-4")).to_be_visible()
    expect(lance.locator("text:visible", has_text="Lance")).to_have_count(1)
    expect(lance.locator("[data-mark]")).to_have_count(0)
    order(api, game, "move", unit="r1", to="2,2")
    expect(lance.locator('[data-mark="moved"]')).to_be_visible()
    expect(red.map.locator('[data-objective="2,2"]')).to_have_text("7")
    expect(red.map.locator('[data-weather="mist"]')).to_be_visible()


def test_a_side_named_for_a_color_has_it_and_a_lost_step_is_shown(visit, api):
    sides = [{"id": "blue"}, {"id": "rebels"}, {"id": "yellow"}]
    units = [
        {"id": side["id"], "side": side["id"], "type": "bulwark", "hex": f"{3 * n},0"}
        for n, side in enumerate(sides)
    ]
    game = start(api, units, sides=sides, ruleset="classic-hills")
    full = api(f"games/{game['id']}")["units"][0]["steps"]
    order(api, game, "edit_unit", unit="blue", steps=full - 1)
    referee = join(visit, game, "referee")
    faces = {each["names"][0]: each.get("face", each["color"]) for each in SHAPES["sides"]}
    for id, color in ("blue", "blue"), ("rebels", "red"), ("yellow", "yellow"):
        expect(referee.counter(id).locator(f'[fill="{faces[color]}"]')).not_to_have_count(0)
    for id, steps in ("blue", f"{full - 1}/{full}"), ("rebels", str(full)):
        expect(referee.counter(id).locator("[data-steps]")).to_have_attribute("data-steps", steps)


def test_sight_draws_each_world_as_itself_and_a_hill_from_the_side(visit):
    visitor = visit("#sight&map=classic-hills&tank=3,4&target=12,2")
    side = visitor.page.get_by_role("img", name="The line from the side")
    expect(side).to_have_accessible_name(re.compile("blocked by the ground at 7,3"))
    expect(visitor.region("The shot")).to_contain_text("Blocked by the ground at 7,3.")
    expect(visitor.region("The shot")).to_contain_text("Try a higher hex.")
    assert not re.search(
        r"\b10\d\b", visitor.page.locator(".aside").inner_text() + visitor.map.text_content()
    )
    green = visitor.map.locator('[fill="#88c283"]')
    expect(green).to_have_count(1)
    visitor.page.get_by_role("radio", name="Ice").check()
    expect(green).to_have_count(0)
