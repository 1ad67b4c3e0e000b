"""Levels and edges, as a client meets them."""

import json
import random

import pytest

from service.formats.documents.maps import MAP, MOST_EDGES
from service.operations.logs.verifying import verify
from service.operations.play.kinds import KINDS
from service.rules.hexes import Hex, Layout
from service.rules.movement import step_cost
from service.rules.sight.detection import Hexside
from service.rules.sight.sight import Sight
from tests.support.boards import hill_chart, hill_map, under
from tests.support.clients import faults

VALLEY = {
    "rows": ["yellow green yellow yellow yellow yellow"],
    "levels": ["3 0 0 0 2 0"],
    "edges": [{"between": ["2,0", "3,0"], "terrain": "wall"}],
}
SCENE = {"map": VALLEY, "chart": "T"}
SQUARE = {"rows": ["yellow yellow yellow", "yellow ."]}


def edge(one, other, terrain="river"):
    return {"between": [one, other], "terrain": terrain}


def detection(client, firer, target, **values):
    units = {"firer": {"hex": firer, "ew": 1} | values, "target": {"hex": target}}
    return client.post("/v1/detection", SCENE | units)


def test_a_map_is_stored_in_one_spelling_and_can_be_sent_back(owner):
    given = SQUARE | {
        "levels": [" +1  -2 0 ", "99"],
        "edges": [edge({"col": 1, "row": 0}, "0001", "Bridge")],
        "legend": {"bridge": "river+road"},
    }
    stored = owner.get(f"/v1/maps/{owner.post('/v1/maps', given, 201)['id']}")
    assert stored["levels"] == ["1 -2 0", "99 . ."]
    assert stored["edges"] == [edge("1,0", "0,1", "river+road")]
    assert MAP.read(stored).hash == MAP.read(given).hash


def test_levels_of_0_and_no_edges_are_the_flat_map():
    assert MAP.read(SQUARE | {"levels": ["0 0 0", "0"], "edges": []}) == MAP.read(SQUARE)


@pytest.mark.parametrize(
    ("ground", "pointer", "told"),
    [
        ({"levels": ["0 0 0"]}, "/levels", "each of the 2 rows, not 1"),
        ({"levels": ["0 0", "0"]}, "/levels/0", "Give 3 levels"),
        ({"levels": ["0 0 0", "0 . . 0"]}, "/levels/1", "not 4"),
        ({"levels": ["0 0 100", "0"]}, "/levels/0", "-99 to 99"),
        ({"levels": ["0 . 0", "0"]}, "/levels/0", "whole number"),
        ({"levels": ["0 0 0", "0 2"]}, "/levels/1", "hole"),
        ({"edges": [edge("0,0", "2,0")]}, "/edges/0/between", "share no side"),
        ({"edges": [edge("0,0", "0,0")]}, "/edges/0/between", "share no side"),
        ({"edges": [edge("0,1", "1,1")]}, "/edges/0/between/1", "hole at 1,1"),
        ({"edges": [edge("3,0", "2,0")]}, "/edges/0/between/0", "off the map"),
        ({"edges": [edge("0,0", "1,0"), edge("1,0", "0,0")]}, "/edges/1/between", "Edge 0 already"),
        ({"edges": [edge("0,0", "1,0", ".")]}, "/edges/0/terrain", "needs terrain"),
        ({"edges": [edge("0,0", "1,0", "low wall")]}, "/edges/0/terrain", "one word"),
        ({"edges": [edge("0,0", "1,0", "rivr")]}, "", "between 0,0 and 1,0"),
        ({"edges": [edge("0,0", "1,0")] * (MOST_EDGES + 1)}, "/edges", "20000 items"),
        (
            {
                "edges": [edge("0,0", "1,0", "x")] * 4000,
                "legend": {"x": "+".join(c * 64 for c in "abcdefgh")},
            },
            "/edges",
            "Use shorter keys",
        ),
    ],
)
def test_bad_ground_gets_a_pointer(anyone, ground, pointer, told):
    request = {"map": SQUARE | ground, "chart": "T", "firer": {"hex": "0,0", "ew": 1}}
    problem = anyone.post("/v1/visibility", request, 422)
    assert [fault["pointer"] for fault in problem["errors"]] == [f"/map{pointer}"]
    assert told in problem["errors"][0]["detail"]


def test_a_detection_says_what_was_seen_over(anyone):
    answer = detection(anyone, "0,0", "4,0")
    assert (answer["detected"], answer["total"]) == (True, 0)
    assert [step["line_height"] for step in answer["line"]] == [3.75, 3.5, 3.25, 3]
    assert answer["line"][2]["edge"] == {"terrain": ["wall"], "name": "wall", "value": 0}
    assert answer["text"].endswith("Seen over: forests at 1,0 and wall before 3,0.")


def test_a_detection_says_which_hill_blocked(anyone):
    answer = detection(anyone, "3,0", "5,0")
    assert (answer["total"], answer["blocked_at"]) == (100, {"col": 4, "row": 0})
    assert [(step["level"], step["blocks"]) for step in answer["line"]] == [(2, True), (0, False)]
    assert "blocked by the ground at 4,0" in answer["text"]
    assert "100" not in answer["text"]


def test_an_edge_is_a_term_of_the_line(anyone):
    assert detection(anyone, "3,0", "1,0")["text"].endswith("2 (wall) + 2 (forests) = 4.")


def test_viewsheds_and_the_matrix_know_both_heights(anyone):
    request = SCENE | {"firer": {"hex": "3,0", "ew": 1}}
    assert anyone.post("/v1/visibility", request)["totals"][0][5] == 100
    for direction in "from", "to":
        tall = request | {"target_height": 4, "direction": direction}
        assert anyone.post("/v1/visibility", tall)["totals"][0][5] == 0
    units = [
        {"id": "low", "side": "red", "hex": "3,0", "ew": 1},
        {"id": "tall", "side": "red", "hex": "3,0", "ew": 1, "height": 4},
        {"id": "far", "side": "blue", "hex": "5,0", "ew": 1},
    ]
    detects = anyone.post("/v1/detection/matrix", SCENE | {"units": units})["detects"]
    assert detects == {"low": [], "tall": ["far"], "far": ["tall"]}


@pytest.mark.parametrize("layout", Layout)
def test_a_tile_keeps_its_ground_either_way_up(anyone, layout):
    tile = hill_map(random.Random(str(layout)), 4, 4, layout)
    flat = tile | {"levels": [], "edges": []}
    tiles = [[{"map": flat}, {"map": tile}], [{"map": tile, "turned": True}, {"map": flat}]]
    alone = under(tile, hill_chart())
    whole = under(anyone.post("/v1/maps/compose", {"tiles": tiles}), hill_chart())
    assert len(whole.edges) == 2 * len(alone.edges) > 0
    own, (col, row) = [hex for hex, _ in alone.map.hexes()], alone.map.origin
    upright = [Hex(4 + hex.col - col, hex.row - row) for hex in own]
    turned = [Hex(3 - hex.col + col, 7 - hex.row + row) for hex in own]

    def steps(board, hexes):
        pairs = ((a, b) for a in hexes for b in hexes if board.layout.distance(a, b) == 1)
        sight = Sight(board, Hexside.DEFENDER)
        return [(step_cost(board, *x, "foot"), sight.line(*x, 0).total) for x in pairs]

    for laid in upright, turned:
        assert list(map(whole.map.level, laid)) == list(map(alone.map.level, own))
        assert steps(whole, laid) == steps(alone, own)


def test_tiles_with_too_many_edges_together_are_refused(anyone):
    tile = hill_map(random.Random(1), 20, 20, edged=1)
    problem = anyone.post("/v1/maps/compose", {"tiles": [[{"map": tile}] * 6] * 6}, 422)
    assert list(faults(problem)) == ["/tiles"]


@pytest.mark.parametrize("planet_type", ["temperate", "ice", "desert"])
def test_relief_raises_ranges_above_plains_in_gentle_steps(anyone, planet_type):
    request = {"seed": "io", "planet_type": planet_type}
    flat, hilly = (anyone.post("/v1/maps/generate", request | {"relief": n}) for n in (0, 4))
    assert {field: hilly[field] for field in hilly.keys() - {"levels"}} == flat
    map = MAP.read(hilly).value

    def levels(key):
        return [map.level(hex) for hex, keys in map.hexes() if key in keys]

    assert {level for row in map.levels for level in row} == {0, 1, 2, 3, 4}
    assert not any(levels("blue"))
    ranges, plains = levels("brown"), levels("yellow")
    assert sum(ranges) / len(ranges) > 1 + sum(plains) / len(plains)
    pairs = ((a, b) for a, _ in map.hexes() for b in map.layout.neighbors(a) if map.keys_at(b))
    rises = [abs(map.level(a) - map.level(b)) for a, b in pairs]
    assert sum(rise <= 1 for rise in rises) > 0.95 * len(rises)


def test_ground_lasts_from_a_scenario_through_a_game_to_its_export(owner):
    units = [
        {"id": "r1", "side": "red", "hex": "3,0", "type": "zeta5"},
        {"id": "b1", "side": "blue", "hex": "5,0", "type": "zeta5"},
    ]
    setup = SCENE | {"sides": [{"id": "red"}, {"id": "blue"}], "units": units}
    scenario = owner.post("/v1/scenarios", setup, 201)["id"]
    game = owner.post("/v1/games", {"scenario": scenario, "seed": "io"}, 201)
    url, red = f"/v1/games/{game['id']}", owner.using(game["tokens"]["sides"]["red"])
    assert [unit["id"] for unit in red.get(url)["units"]] == ["r1"]
    red.post(f"{url}/commands", {"type": "move", "unit": "r1", "to": "4,0"})
    assert {unit["id"] for unit in red.get(url)["units"]} == {"r1", "b1"}

    owner.post(f"{url}/commands", {"type": "end_game"})
    export = owner.get(f"{url}/export")
    assert verify(json.dumps(export).encode(), KINDS)[1].difference is None
    again = owner.post("/v1/games/import", export, 201)["id"]
    map = owner.get(f"/v1/games/{again}/documents")["map"]
    assert {field: map[field] for field in VALLEY} == VALLEY


@pytest.mark.parametrize(("count", "walled_rows"), [(63, 0), (5, 200)])
def test_too_much_hilly_ground_to_shade_is_left_unshaded(owner, count, walled_rows):
    walls = [
        {"between": [f"{col},{row}", f"{col + 1},{row}"], "terrain": "wall"}
        for row in range(walled_rows)
        for col in range(0, 200, 2)
    ]
    map = {"rows": ["yellow " * 200] * 200, "levels": ["0 1 " * 100] * 200, "edges": walls}
    units = [{"id": f"r{n}", "side": "red", "type": "aza3", "hex": f"{n},0"} for n in range(count)]
    units.append({"id": "b", "side": "blue", "type": "aza3", "hex": "0,199"})
    setup = {"map": map, "chart": "T", "sides": [{"id": "red"}, {"id": "blue"}], "units": units}
    url = f"/v1/games/{owner.post('/v1/games', setup, 201)['id']}"
    assert owner.get(f"{url}/visibility?side=red")["seen"] is None
    assert owner.get(f"{url}/visibility?side=blue")["seen"][199][0] == 1
