import pytest

from tests.support.boards import drawn, plains
from tests.support.clients import faults

DUEL = {
    "map": drawn("y b y+r g"),
    "chart": "T",
    "firer": {"hex": "0,0", "type": "zeta5"},
    "target": {"hex": "3,0", "type": "j-inf"},
}


def test_a_detection_check_shows_every_hex_all_the_way_to_the_target(anyone):
    answer = anyone.post("/v1/detection", DUEL | {"firer": {"hex": "0,0", "ew": 0}})
    assert answer.pop("text") == (
        "Not detected. From 0,0 to 3,0 (3 hexes) the terrain totals 3, over EW 0."
        " Sight fails at 1,0.\nIn the way: 1 (lakes and seas) + 2 (forests) = 3."
    )
    line = [
        (1, ["blue"], "lakes and seas", 1, 1),
        (2, ["yellow", "red-brown"], "plains and farmland", 0, 1),
        (3, ["green"], "forests", 2, 3),
    ]
    assert answer == {
        "detected": False,
        "total": 3,
        "ew": 0,
        "distance": 3,
        "blocked_at": {"col": 1, "row": 0},
        "line": [
            {
                "hex": {"col": col, "row": 0},
                "terrain": keys,
                "name": name,
                "value": value,
                "total": total,
                "level": 0,
                "line_height": 1,
                "blocks": False,
                "edge": None,
            }
            for col, keys, name, value, total in line
        ],
    }


@pytest.mark.parametrize(("chart", "total"), [("T", 3), ("M", 5), ("F", 1), ("H", 5), ("D", 2)])
def test_one_map_means_something_different_on_each_world(anyone, chart, total):
    assert anyone.post("/v1/detection", DUEL | {"chart": chart})["total"] == total


@pytest.mark.parametrize(
    ("layout", "distance"), [("odd-r", 2), ("even-r", 1), ("odd-q", 2), ("even-q", 1)]
)
def test_odd_and_even_refer_to_the_real_numbers(anyone, layout, distance):
    # The even layouts push line -2 toward the diagonal neighbor, wherever the map begins.
    units = {"firer": {"hex": "-2,-2", "ew": 1}, "target": {"hex": "-1,-1"}}
    for origin in (-3, -3), (-2, -2):
        request = {"map": plains(4, 4, layout=layout, origin=origin), "chart": "H"} | units
        assert anyone.post("/v1/detection", request)["distance"] == distance


def test_hexes_past_99_are_unambiguous(anyone):
    units = {"firer": {"hex": "11,1", "ew": 1}, "target": {"hex": "1,111"}}
    answer = anyone.post("/v1/detection", {"map": plains(30, 150), "chart": "T"} | units)
    assert "From 11,1 to 1,111 (110 hexes)" in answer["text"]


def test_the_terms_sum_to_the_differential(anyone):
    answer = anyone.post("/v1/fire/odds", DUEL | {"modifiers": [{"reason": "ace", "value": 2}]})
    assert [term["value"] for term in answer["terms"]] == [4, 6, 1, 2, -4, -6, -2]
    assert (answer["differential"], answer["column"], answer["can_fire"]) == (1, 1, True)
    assert answer["odds"]["hit"] == {"numerator": 4, "denominator": 9, "percent": 44.44}
    # 16 in 36 to hit, then 9 or more on 2d6 (10 in 36) to beat the forest's 2.
    assert answer["odds"]["destroyed"] == {"numerator": 10, "denominator": 81, "percent": 12.35}


def test_dice_from_a_real_table_are_used_in_order(anyone):
    answer = anyone.post("/v1/fire", DUEL | {"dice": [5, 6, 2, 3, 6]})
    assert (answer["dice"], answer["hit"], answer["effect"]) == ([5, 6, 2, 3], True, "disrupted")
    assert (answer["roll"], answer["seed"]) == (11, None)
    assert answer["text"].startswith("ZETA5 at 0,0 fires on J-INF at 3,0: hit, disrupted.")
    miss = anyone.post("/v1/fire", DUEL | {"dice": [1, 2]})
    assert (miss["hit"], miss["effect"]) == (False, "none")


def test_a_seed_gives_the_published_dice_and_a_picked_seed_repeats(anyone):
    assert anyone.post("/v1/fire", DUEL | {"seed": "gravline"})["dice"][:2] == [5, 5]
    first = anyone.post("/v1/fire", DUEL)
    assert anyone.post("/v1/fire", DUEL | {"seed": first["seed"]}) == first


@pytest.mark.parametrize(
    ("override", "reason"), [({"ew": 2}, "not_detected"), ({"range": 2}, "out_of_range")]
)
def test_a_shot_that_cannot_be_taken_is_a_200_with_no_roll(anyone, override, reason):
    answer = anyone.post("/v1/fire", DUEL | {"firer": DUEL["firer"] | override})
    assert (answer["can_fire"], answer["reason"], answer["dice"]) == (False, reason, [])


@pytest.mark.parametrize(
    ("change", "pointer", "words"),
    [
        ({"dice": [5, 6]}, "/dice", "another d6"),
        ({"dice": [11]}, "/dice/0", "not their total"),
        ({"dice": [1, 1], "seed": "x"}, "/dice", "not both"),
        ({"firer": {"hex": "0,0", "ew": 3}}, "/firer/attack", "`attack`"),
        ({"target": {"hex": "9,0", "type": "xi2"}}, "/target/hex", "runs from 0,0 to 3,0"),
        ({"map": drawn(". y y y")}, "/firer/hex", "hole"),
        ({"firer": {"hex": "0,0", "type": "zeta"}}, "/firer/type", "Did you mean 'zeta"),
        ({"firer": {"hex": "0,0", "type": "xi2", "weapon": "bolt"}}, "/firer/weapon", "'bolts'"),
        ({"chart": "Q"}, "/chart", "D, F, H, M, T"),
        ({"map": "dmeo"}, "/map", "'demo'"),
        ({"map": {"rows": ["yellow"], "layuot": "odd-q"}}, "/map/layuot", "'layout'"),
        ({"hexside": "defendor"}, "/hexside", "'defender'"),
    ],
)
def test_a_bad_shot_names_the_field_and_the_fix(anyone, change, pointer, words):
    assert words in faults(anyone.post("/v1/fire", DUEL | change, 422))[pointer]


def test_text_stays_short_and_plain_on_a_long_line_with_hostile_names(anyone):
    rows = [{"keys": [key], "name": f"@everyone <b>{key * 80}", "detect": 1} for key in "ab"]
    request = DUEL | {
        "map": {"rows": ["a b " * 100]},
        "chart": {"terrain": rows},
        "firer": {"hex": "0,0", "ew": 99, "attack": 1},
        "target": {"hex": "90,0", "type": "xi2"},
        "modifiers": [{"reason": "@here " * 16, "value": 1}] * 20,
    }
    for route in "fire/odds", "fire":
        answer = anyone.post(f"/v1/{route}", request)
        for text in answer["text"], answer["detection"]["text"]:
            assert len(text) <= 2000
            assert not set(text) & set("@<")
