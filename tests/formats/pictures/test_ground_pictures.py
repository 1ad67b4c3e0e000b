"""Hills, hexsides, worlds, weather and the side view."""

import json
import random
from itertools import combinations

import numpy as np
import pytest

from service.formats.documents.built_ins import built_ins
from service.formats.documents.charts import CHART
from service.formats.pictures.board import ground
from service.formats.pictures.board.grid import Grid
from service.formats.pictures.board.looks import chart_looks
from service.formats.pictures.board.maps import map_svg
from service.formats.pictures.board.sight import side_view
from service.formats.pictures.svg import MAX_SIDE, document
from service.rules.hexes import Hex, Layout
from service.rules.sight.detection import Hexside
from service.rules.sight.sight import Sight
from tests.support.boards import board, chart, drawn, hill_chart, hill_map, plains, under
from tests.support.pictures import changed, pixels, size, words


def painted(source):
    world = board(source)
    grid = Grid(world.map)
    drawing = ground.ground(grid, chart_looks(world.chart), 1)
    return grid, pixels(document(grid.width, grid.height, [drawing], title="ground"))


def rgb(look):
    return list(bytes.fromhex(look.color[1:]))


def line_over(rows, levels, ew=9, **more):
    world = board(drawn(rows) | {"levels": [levels]} | more)
    return world, Sight(world, Hexside.DEFENDER).line(Hex(0, 0), world.map.last, ew)


def test_higher_ground_is_a_deeper_shade_and_each_step_has_a_contour():
    _, picture = painted(plains(5, 1) | {"levels": ["-1 -1 0 1 3"]})
    tones = [picture[25, x].sum() for x in range(26, 260, 52)]
    assert tones[0] == tones[1] > tones[2] > tones[3] > tones[4]
    contours = [(picture[25, x - 4 : x + 4].max(axis=1) < 130).sum() for x in range(52, 260, 52)]
    assert 0 == contours[0] < contours[1] == contours[2] < contours[3]


@pytest.mark.parametrize("layout", Layout)
def test_a_river_lies_on_its_hexside_and_a_road_joins_only_its_two_hexes(layout):
    flat, here = plains(3, 3, layout=layout), Hex(1, 1)
    grid, bare = painted(flat)
    for there in layout.neighbors(here):
        one, other = np.array(grid.center(here)), np.array(grid.center(there))
        for key, (least, most) in {"river": (3, 7), "road": (26, 45)}.items():
            edges = [{"between": [str(here), str(there)], "terrain": key}]
            ink = changed(bare, painted(flat | {"edges": edges})[1]) + 0.5 - (one + other) / 2
            assert least < abs(ink @ (other - one) / 52).max() < most
            assert abs(ink.mean(axis=0)).max() < 1.5


@pytest.mark.parametrize(("levels", "lower"), [("2 0", 1), ("0 2", -1)])
def test_a_cliffs_teeth_point_downhill(levels, lower):
    slope = plains(2, 1) | {"levels": [levels]}
    cliff = slope | {"edges": [{"between": ["0,0", "1,0"], "terrain": "cliff"}]}
    xs = lower * (changed(painted(slope)[1], painted(cliff)[1])[:, 0] - 52)
    assert xs.max() > 7 > -xs.min()


def test_each_kind_of_edge_has_a_sign_and_a_legend_of_its_own():
    kinds = ["river", "wall", "cliff", "road", "river+road", "green", "brown"]
    maps = [plains(2, 1) | {"edges": [{"between": ["0,0", "1,0"], "terrain": x}]} for x in kinds]
    for one, other in combinations([painted(map)[1] for map in maps], 2):
        assert len(changed(one, other)) > 60
    said = words(map_svg(board(maps[1])))
    assert said[said.index("wall") + 1] == "detect +2 · defense +2 · move +1"
    assert {"river", "road"} <= set(words(map_svg(board(maps[4]).map)))


def test_the_ice_world_has_no_green_or_sand_and_a_copy_of_its_chart_looks_the_same():
    ice = chart_looks(chart("F"))
    for key in "yellow", "orange", "green", "brown":
        red, green, blue = rgb(ice[key])
        assert blue >= green >= red
    copy = CHART.read(json.loads(built_ins(CHART)["F"].body) | {"name": "Hoth"}).value
    assert chart_looks(copy) == ice


@pytest.mark.parametrize("id", built_ins(CHART))
def test_no_two_rows_of_a_built_in_chart_differ_by_color_alone(id):
    rows, looks = chart(id).terrain, chart_looks(chart(id))
    for one, other in combinations([looks[row.keys[0]] for row in rows], 2):
        assert one._replace(color="") != other._replace(color="")


def test_a_color_is_drawn_as_what_its_row_is_called():
    rows = [{"keys": ["orange"], "name": "Marsh", "detect": 0}]
    marsh = CHART.read({"terrain": [{"keys": ["marsh"], "detect": 0}]}).value
    assert chart_looks(CHART.read({"terrain": rows}).value)["orange"] == chart_looks(marsh)["marsh"]


def test_each_weather_looks_different_on_the_map():
    skies = [[], ["mist"], ["rain"], ["blizzard"], ["sandstorm"], ["tremors"], ["<ion> gale"]]
    pictures = [map_svg(board(plains(8, 8)), weather=sky, width=400) for sky in skies]
    assert all(sky[0] in words(svg) for sky, svg in zip(skies[1:], pictures[1:], strict=True))
    for one, other in combinations([pixels(svg)[60:300] for svg in pictures], 2):
        assert len(changed(one, other)) > 200


@pytest.mark.parametrize(("rows", "ew"), [("y y y y y", 3), ("y g y y y", 1)])
def test_a_line_that_the_ground_blocks_says_so_and_gives_no_number_for_it(rows, ew):
    world, line = line_over(rows, "0 0 2 0 0", ew)
    said = words(map_svg(world, line=line))
    assert {"From 0,0 to 4,0: blocked by the ground at 2,0.", "From the side"} <= set(said)
    assert not any(str(line.total) in word or "100" in word for word in said)


def test_the_side_view_shows_a_line_passing_over_a_wood_or_through_it():
    def wood_and_line(levels):
        world, line = line_over("y y y g y y y y y", levels)
        parts, height = side_view(world, line, chart_looks(world.chart), 576, 20)
        picture = pixels(document(576, round(height), [parts], title="side"))
        column = picture[45:-50, 36 + 3 * 60 + 9]  # inside the wood, beside its pattern
        green = np.flatnonzero(column[:, 1] - column[:, 2] > 15)
        dark = np.flatnonzero(column.max(axis=1) < 60)
        return green[0], dark[dark != green[0] - 1][0]

    treetops, line = wood_and_line("4 0 0 0 0 0 0 0 0")
    assert line < treetops
    treetops, line = wood_and_line("0 0 0 0 0 0 0 0 1")
    assert line > treetops


def test_the_side_view_names_the_hex_that_blocks_however_narrow_it_is():
    for col in range(1, 29):
        world, line = line_over("y " * col + "g " + "y " * (29 - col), "0 " * 29 + "1", ew=1)
        parts, height = side_view(world, line, chart_looks(world.chart), 300, 11)
        assert f"{col},0" in words(document(300, round(height), [parts], title="side"))


def test_a_flat_line_has_no_side_view():
    world, line = line_over("y g y", "0 0 0")
    assert "From the side" not in words(map_svg(world, line=line))


@pytest.mark.parametrize("layout", Layout)
def test_any_line_over_hills_holes_and_edges_is_drawn(layout):
    dice = random.Random(str(layout))
    world = under(hill_map(dice, 7, 6, layout, levels=(-99, -1, 0, 0, 2, 99)), hill_chart())
    hexes = [hex for hex, _ in world.map.hexes()]
    for _ in range(15):
        firer, target = dice.sample(hexes, 2)
        line = Sight(world, Hexside.DEFENDER).line(firer, target, 3, dice.randint(1, 3))
        svg = map_svg(world, line=line, width=dice.choice([320, MAX_SIDE]))
        assert "From the side" in words(svg)
        assert size(svg)[1] <= MAX_SIDE
        assert "scale(-" not in svg
