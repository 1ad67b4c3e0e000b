import random
from collections import Counter
from itertools import product

import pytest

from service.rules.hexes import Hex, Layout
from service.rules.sight.detection import Hexside
from service.rules.sight.sight import Sight
from tests.support.boards import board, drawn
from tests.support.clients import faults

TILES = [f"tile-{n}" for n in range(1, 7)]


def cells(map):
    return [row.split() for row in map["rows"]]


def random_tile(dice, width, height, layout="odd-r", origin=(0, 0)):
    rows = (" ".join(dice.choices("ybgmc", k=width)) for _ in range(height))
    return drawn("\n".join(rows), layout, origin)


def test_the_tiles_edges_match_either_way_up_and_they_have_the_originals_mix(anyone):
    tiles = [cells(anyone.get(f"/v1/maps/{id}")) for id in TILES]
    for lines in tiles, [list(zip(*tile, strict=True)) for tile in tiles]:
        assert (
            len({tuple(tile[n][::way]) for tile in lines for n in (0, -1) for way in (1, -1)}) == 1
        )
    assert {(len(tile[0]), len(tile)) for tile in tiles} == {(12, 8)}
    colors = Counter(cell.split("+")[0] for tile in tiles for row in tile for cell in row)
    mix = {"yellow": 44, "orange": 19, "blue": 19, "green": 12, "brown": 6}
    assert {c: 100 * colors[c] / colors.total() for c in mix} == pytest.approx(mix, abs=2.5)


@pytest.mark.parametrize("origin", [(0, 0), (1, 1)])
@pytest.mark.parametrize("layout", Layout)
def test_each_tile_keeps_its_own_sight_totals_either_way_up(anyone, layout, origin):
    dice = random.Random(str(layout))
    width, height = (5, 4) if layout.pointy else (4, 5)
    tiles = [
        [
            {"map": random_tile(dice, width, height, layout, origin), "turned": x != y}
            for x in (0, 1)
        ]
        for y in (0, 1)
    ]
    whole = board(anyone.post("/v1/maps/compose", {"tiles": tiles}))
    for y, x in (0, 0), (0, 1), (1, 0), (1, 1):
        alone, places = board(tiles[y][x]["map"]), {}
        for hex, _ in alone.map.hexes():
            col, row = hex.col - origin[0], hex.row - origin[1]
            col, row = (width - 1 - col, height - 1 - row) if x != y else (col, row)
            places[hex] = Hex(x * width + col, y * height + row)
        for a, b in product(places, repeat=2):
            # A line along the tile's border now has a neighbor's hexes beside it.
            if not along_the_border(alone, a, b):
                for side in Hexside:
                    there = Sight(whole, side).line(places[a], places[b], 0)
                    assert there.total == Sight(alone, side).line(a, b, 0).total


def along_the_border(tile, a, b):
    axis = 0 if tile.layout.pointy else 1
    edges = tile.map.origin[axis], tile.map.last[axis]
    return a[axis] == b[axis] and a[axis] in edges


def test_a_seed_deals_all_six_and_the_answer_says_which(anyone, owner):
    dealt = anyone.post("/v1/maps/compose", {"seed": "ganymede"})
    assert sorted(tile["map"] for row in dealt["tiles"] for tile in row) == TILES
    assert (len(cells(dealt)[0]), len(cells(dealt))) == (36, 16)
    assert anyone.post("/v1/maps/compose", {"seed": "ganymede"}) == dealt
    assert anyone.post("/v1/maps/compose", {"seed": "io"})["tiles"] != dealt["tiles"]
    assert anyone.post("/v1/maps/compose", {"tiles": dealt["tiles"]})["rows"] == dealt["rows"]
    assert owner.post("/v1/maps", dealt, 201)["rows"] == dealt["rows"]


@pytest.mark.parametrize(
    ("size", "layout", "cause"),
    [((12, 7), "odd-r", "is 12 x 7"), ((12, 8), "even-r", "its layout is even-r")],
)
def test_a_misfit_is_named(owner, size, layout, cause):
    odd = random_tile(random.Random(0), *size, layout) | {"name": "Odd one"}
    tiles = [[{"map": "tile-1"}, {"map": owner.post("/v1/maps", odd, 201)["id"]}]]
    detail = faults(owner.post("/v1/maps/compose", {"tiles": tiles}, 422))["/tiles/0/1"]
    assert "'Odd one'" in detail
    assert cause in detail


def test_an_odd_number_of_rows_joins_only_side_by_side_and_the_right_way_up(anyone):
    tile = {"map": random_tile(random.Random(0), 4, 3)}
    anyone.post("/v1/maps/compose", {"tiles": [[tile, tile]]})
    for tiles in [[tile], [tile]], [[tile | {"turned": True}]]:
        assert "even number" in anyone.post("/v1/maps/compose", {"tiles": tiles}, 422)["detail"]


@pytest.mark.parametrize(
    ("body", "pointer"),
    [
        ({"tiles": [[{"map": "demo"}] * 6]}, "/tiles/0/0"),
        ({"tiles": [[{"map": "tile-1"}] * 2, [{"map": "tile-1"}]]}, "/tiles/1"),
        ({"tiles": [[{"map": "tile-7"}]]}, "/tiles/0/0/map"),
        ({"tiles": [[{"map": "tile-1"}]], "seed": "x"}, "/seed"),
        ({"across": 17}, "/across"),
    ],
)
def test_what_cannot_be_laid_is_refused(anyone, body, pointer):
    assert list(faults(anyone.post("/v1/maps/compose", body, 422))) == [pointer]
