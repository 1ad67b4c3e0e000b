import hashlib
from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from service.formats.documents.built_ins import built_ins
from service.formats.documents.generated_maps import DEFAULT_MIX, MIXES, generate_map
from service.formats.documents.maps import MAP, map_json
from service.formats.documents.planet_tables import PLANET_TABLE
from service.rules.hexes import Layout
from service.rules.terrain import Board
from tests.support.boards import chart

TYPES = [None, *MIXES]


def samples(planet_type):
    return [generate_map(str(n), 36, 16, layout, planet_type) for n, layout in enumerate(Layout)]


def holding(map, key):
    return {hex for hex, keys in map.hexes() if key in keys}


def regions(map, hexes):
    left = set(hexes)
    while left:
        region = [left.pop()]
        for hex in region:
            joined = left.intersection(map.layout.neighbors(hex))
            left -= joined
            region += joined
        yield region


@pytest.mark.parametrize(
    ("request_", "digest"),
    [
        (("ganymede", 36, 16, "odd-r", None), "d13fa21ea6efee2b"),
        (("Ио", 7, 5, "even-q", None), "f90c3448c8771755"),
        (("0", 1, 1, "odd-q", None), "c685a2c9bab235cc"),
        (("long", 200, 3, "even-r", None), "8cd4ad21e371879b"),
        (("wide", 70, 70, "odd-q", None), "7fe5627e770226d6"),
        (("io", 24, 18, "odd-r", "lifeless-rock"), "d0779871f0d5c7d8"),
        (("io", 24, 18, "even-r", "jungle"), "b08b37d112502741"),
        (("io", 24, 18, "odd-q", "temperate"), "4586041f9cc88f3f"),
        (("io", 24, 18, "even-q", "swamp"), "75e9b305d5a03cf5"),
        (("io", 24, 18, "odd-r", "desert"), "553323fd1179b043"),
        (("io", 24, 18, "even-r", "ice"), "624f71a2bf72cc64"),
        (("io", 24, 18, "odd-q", "volcano"), "1cba5e1f3c730eaa"),
    ],
)
def test_a_seed_gives_the_same_map_in_every_release(request_, digest):
    seed, width, height, layout, planet_type = request_
    rows = map_json(generate_map(seed, width, height, Layout(layout), planet_type))["rows"]
    assert hashlib.sha256("\n".join(rows).encode()).hexdigest()[:16] == digest


def test_other_seeds_give_other_maps():
    assert len({generate_map(str(n), 10, 10, Layout.ODD_R).rows for n in range(20)}) == 20


@given(
    st.text(max_size=5),
    st.integers(1, 12),
    st.integers(1, 12),
    st.sampled_from(Layout),
    st.sampled_from(TYPES),
)
@settings(max_examples=60)
def test_any_size_gives_a_whole_map_that_every_chart_reads(seed, width, height, layout, kind):
    map = generate_map(seed, width, height, layout, kind)
    assert (map.width, map.height, map.layout) == (width, height, layout)
    assert len(list(map.hexes())) == width * height
    assert MAP.read(map_json(map)).value == map
    for name in "TMFHD":
        Board(map, chart(name))


def test_every_standard_planet_type_has_a_mix():
    table = built_ins(PLANET_TABLE)["standard"].json()
    assert set(MIXES) == {each["id"] for each in table["types"]}


def test_a_users_own_planet_type_gets_the_default_mix():
    assert generate_map("a", 9, 9, Layout.ODD_R, "crystal") == generate_map("a", 9, 9, Layout.ODD_R)


@pytest.mark.parametrize("planet_type", TYPES)
def test_the_colors_follow_the_mix(planet_type):
    mix = MIXES.get(planet_type, DEFAULT_MIX)
    for map in samples(planet_type):
        count = Counter(keys[0] for _, keys in map.hexes())
        for color in ("blue", "brown", "green", "orange"):
            assert 100 * count[color] / (36 * 16) == pytest.approx(getattr(mix, color), abs=3)


@pytest.mark.parametrize("planet_type", TYPES)
def test_terrain_lies_in_regions(planet_type):
    for map in samples(planet_type):
        colors = {keys[0] for keys in map.palette}
        sizes = [len(region) for color in colors for region in regions(map, holding(map, color))]
        assert len(sizes) < 70
        assert sizes.count(1) <= 3


@pytest.mark.parametrize("planet_type", TYPES)
def test_lines_are_long_and_run_overland_to_a_sea_or_the_edge(planet_type):
    for map in samples(planet_type):
        lines = holding(map, "red-brown")
        assert lines
        assert lines.isdisjoint(holding(map, "blue") | holding(map, "brown"))
        for line in regions(map, lines):
            around = {map.keys_at(other) for hex in line for other in map.layout.neighbors(hex)}
            assert len(line) >= 6
            assert around & {("blue",), ()}


@pytest.mark.parametrize("planet_type", TYPES)
def test_a_few_cities_stand_apart_on_open_ground(planet_type):
    for map in samples(planet_type):
        cities = holding(map, "city")
        assert 2 <= len(cities) <= 6
        assert {map.keys_at(hex) for hex in cities} <= {("yellow", "city"), ("orange", "city")}
        assert all(map.layout.distance(a, b) > 4 for a in cities for b in cities - {a})


@pytest.mark.parametrize(
    ("request_", "digest"),
    [
        ((24, 18, Layout.ODD_R, "temperate", 5), "8e258a4badcc5c1b"),
        ((9, 40, Layout.EVEN_Q, None, 99), "49a60ac3ae8dfa75"),
    ],
)
def test_a_seed_gives_the_same_relief_in_every_release(request_, digest):
    levels = map_json(generate_map("io", *request_))["levels"]
    assert hashlib.sha256("\n".join(levels).encode()).hexdigest()[:16] == digest
