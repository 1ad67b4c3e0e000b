import gzip
import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from service import limits
from tests.support.boards import board, drawn, maps, plains
from tests.support.clients import faults

VISIBILITY, MATRIX = "/v1/visibility", "/v1/detection/matrix"
VALUES = {"name": "Values", "terrain": [{"keys": [f"v{n}"], "detect": n} for n in range(4)]}
ROW = {"map": {"origin": {"col": -2, "row": 7}, "rows": ["v1 v2 . v0 v3"]}, "chart": VALUES}


def unit(id, side, hex, **values):
    return {"id": id, "side": side, "hex": hex, **values}


def test_visibility_gives_each_total_from_the_maps_origin(anyone):
    assert anyone.post(VISIBILITY, ROW | {"firer": {"hex": "-2,7", "ew": 2}}) == {
        "direction": "from",
        "ew": 2,
        "visible": 3,
        "hexes": 4,
        "origin": {"col": -2, "row": 7},
        "totals": [[0, 2, -1, 2, 5]],
        "text": "From -2,7, EW 2 sees 3 of 4 hexes, its own included.",
    }


def test_direction_to_counts_this_hex_and_not_the_watchers(anyone):
    answer = anyone.post(VISIBILITY, ROW | {"firer": {"hex": "-2,7", "ew": 2}, "direction": "TO"})
    assert answer["totals"] == [[0, 1, -1, 3, 3]]
    assert answer["visible"] == 2
    assert answer["text"] == "EW 2 sees -2,7 from 2 of 4 hexes, its own included."


def test_a_type_gives_the_ew(anyone):
    answer = anyone.post(VISIBILITY, ROW | {"firer": {"hex": "-2,7", "type": "Xi2"}})
    assert (answer["ew"], answer["visible"]) == (5, 4)


@pytest.mark.parametrize(("hexside", "total"), [(None, 3), ("defender", 3), ("attacker", 1)])
def test_both_routes_follow_the_hexside_rule(anyone, hexside, total):
    scene = {"map": {"rows": [". v0", "v1 v3", ". v0"]}, "chart": VALUES, "hexside": hexside}
    view = anyone.post(VISIBILITY, scene | {"firer": {"hex": "1,0", "ew": 2}})
    units = [unit("a", "red", "1,0", ew=2), unit("b", "blue", "1,2", ew=2)]
    matrix = anyone.post(MATRIX, scene | {"units": units})
    assert view["totals"][2][1] == matrix["totals"][0][1] == total
    assert matrix["detects"]["a"] == ["b"] * (total <= 2)


def test_the_matrix_lists_only_enemies_and_is_not_mutual(anyone):
    units = [
        unit("scout", "red", "-2,7", ew=2),
        unit("tank", "red", "-1,7", ew=3),
        unit("raider", "blue", "1,7", ew=2),
        unit("fort", "green", "2,7", ew=0),
    ]
    assert anyone.post(MATRIX, ROW | {"units": units}) == {
        "detects": {
            "scout": ["raider"],
            "tank": ["raider", "fort"],
            "raider": ["tank"],
            "fort": ["raider"],
        },
        "ew": {"scout": 2, "tank": 3, "raider": 2, "fort": 0},
        "totals": [[0, 2, 2, 5], [1, 0, 0, 3], [3, 2, 0, 3], [3, 2, 0, 0]],
        "text": "4 of 4 units detect an enemy.\nscout detects raider.\n"
        "tank detects raider and fort.\nraider detects tank.\nfort detects raider.",
    }


@pytest.mark.parametrize("ids", ["", "a", "ab"])
def test_with_no_enemies_nothing_is_detected(anyone, ids):
    answer = anyone.post(MATRIX, ROW | {"units": [unit(id, "red", "1,7", ew=9) for id in ids]})
    assert answer["detects"] == {id: [] for id in ids}
    assert answer["text"] == "No unit detects an enemy."


@settings(max_examples=15)
@given(maps(largest=7), st.sampled_from(["defender", "attacker"]), st.data())
def test_both_routes_agree_with_the_single_check(anyone, document, hexside, data):
    scene = {"map": document, "chart": "T", "hexside": hexside}
    ground = board(document).map
    some_hex = st.sampled_from([hex for hex, _ in ground.hexes()])
    a, b, ew = data.draw(some_hex), data.draw(some_hex), data.draw(st.integers(0, 6))
    firer, target = {"hex": str(a), "ew": ew}, {"hex": str(b), "ew": ew}
    check = anyone.post("/v1/detection", scene | {"firer": firer, "target": target})

    for asked, direction, (col, row) in ((firer, "from", b), (target, "to", a)):
        view = anyone.post(VISIBILITY, scene | {"firer": asked, "direction": direction})
        assert view["totals"][row - ground.origin.row][col - ground.origin.col] == check["total"]
        assert view["visible"] == sum(0 <= total <= ew for row in view["totals"] for total in row)
    units = [unit("a", "red", **firer), unit("b", "blue", **target)]
    detects = anyone.post(MATRIX, scene | {"units": units})["detects"]
    assert detects["a"] == ["b"] * check["detected"]


def test_the_largest_matrix_fits_a_chat_message_and_one_more_unit_is_refused(anyone):
    ids = [f"@everyone {n:054}" for n in range(limits.UNITS + 1)]
    units = [unit(id, "red" if n else "blue", f"{n % 30},0", ew=0) for n, id in enumerate(ids)]
    scene = {"map": plains(30, 1), "chart": "T"}
    answer = anyone.post(MATRIX, scene | {"units": units[:-1]})
    assert answer["detects"] == dict.fromkeys(ids[:-1], ids[:1]) | {ids[0]: ids[1:-1]}
    assert len(answer["text"]) <= limits.TEXT_LENGTH
    assert "@" not in answer["text"]
    assert "and 493 more." in answer["text"]
    assert "500" in faults(anyone.post(MATRIX, scene | {"units": units}, status=422))["/units"]


@pytest.mark.parametrize(
    ("second", "pointer", "words"),
    [
        (unit("a", "blue", "1,7", ew=1), "/units/1/id", "listed twice"),
        (unit("b", "blue", "0,7", ew=1), "/units/1/hex", "hole at 0,7"),
        (unit("b", "blue", "3,7", ew=1), "/units/1/hex", "off the map"),
        (unit("b", "blue", "1,7"), "/units/1/ew", "Give it, or a `type`"),
        (unit("b", "blue", "1,7", type="zeta55"), "/units/1/type", "zeta5"),
        ({"id": "b", "hex": "1,7", "ew": 1}, "/units/1/side", "required"),
    ],
)
def test_a_bad_unit_is_pointed_at(anyone, second, pointer, words):
    body = ROW | {"units": [unit("a", "red", "1,7", ew=1), second]}
    assert words in faults(anyone.post(MATRIX, body, status=422))[pointer]


@pytest.mark.parametrize(
    ("fields", "pointer", "words"),
    [
        ({"firer": {"hex": "0,7", "ew": 1}}, "/firer/hex", "hole at 0,7"),
        ({"firer": {"hex": "1,6", "ew": 1}}, "/firer/hex", "off the map"),
        ({"firer": {"hex": "1,7"}}, "/firer/ew", "Give it, or a `type`"),
        ({"firer": {"hex": "1,7", "ew": 1}, "direction": "form"}, "/direction", "from"),
    ],
)
def test_a_bad_viewshed_request_is_pointed_at(anyone, fields, pointer, words):
    assert words in faults(anyone.post(VISIBILITY, ROW | fields, status=422))[pointer]


def test_a_stored_map_is_its_owners_and_a_new_revision_is_seen_at_once(owner, stranger):
    id = owner.post("/v1/maps", drawn("y y y"), status=201)["id"]
    body = {"map": id, "chart": "T", "firer": {"hex": "0,0", "ew": 0}}
    assert owner.post(VISIBILITY, body)["totals"] == [[0, 0, 0]]
    assert "/map" in faults(stranger.post(VISIBILITY, body, status=422))

    owner.put(f"/v1/maps/{id}", drawn("y . y"))
    assert owner.post(VISIBILITY, body)["totals"] == [[0, -1, 0]]
    assert owner.post(VISIBILITY, body | {"map": f"{id}@1"})["totals"] == [[0, 0, 0]]


def test_a_large_viewshed_is_gzipped_for_a_caller_that_asks(anyone):
    body = {"map": plains(60, 60), "chart": "T", "firer": {"hex": "0,0", "ew": 0}}
    response = anyone.send("POST", VISIBILITY, body, {"Accept-Encoding": "gzip"})
    assert response.headers["Content-Encoding"] == "gzip"
    assert json.loads(gzip.decompress(response.data))["totals"] == [[0] * 60] * 60
