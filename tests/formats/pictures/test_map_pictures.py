import re
from itertools import combinations
from math import dist
from xml.etree import ElementTree

import numpy as np
import pytest
from hypothesis import given, settings

from service.formats.documents.built_ins import built_ins
from service.formats.documents.charts import CHART
from service.formats.documents.maps import MAP
from service.formats.pictures.board import ground
from service.formats.pictures.board.grid import Grid, labels
from service.formats.pictures.board.looks import looks
from service.formats.pictures.board.maps import map_svg
from service.formats.pictures.board.pieces import Counter, Mark, MarkKind, counter, short
from service.formats.pictures.board.sight import seen_from, shade
from service.formats.pictures.svg import MAX_SIDE, MIN_WIDTH, document, placed, text, text_width
from service.rules.hexes import Hex, Layout
from service.rules.sight.detection import Hexside
from service.rules.sight.sight import Sight
from service.rules.terrain import Board
from tests.support.boards import board, chart, drawn, maps, plains
from tests.support.pictures import SVG, changed, pixels, size, words

DEMO = built_ins(MAP)["demo"].value
DEFENDER = Hexside.DEFENDER
YELLOW = (0xF4, 0xEA, 0xB4)
COLORS = ["yellow", "orange", "blue", "green", "brown"]


def tile(markup, side=64):
    return pixels(document(side, side, [placed(markup, side / 2, side / 2)], title="tile"))


def deuteranopia(rgb):
    """Machado, Oliveira and Fernandes (2009), at full severity."""
    matrix = [[0.367, 0.861, -0.228], [0.280, 0.673, 0.047], [-0.012, 0.043, 0.969]]
    return 255 * ((rgb / 255) ** 2.2 @ np.transpose(matrix)).clip(0, 1) ** (1 / 2.2)


@pytest.mark.parametrize("layout", Layout)
def test_neighbors_are_drawn_one_hex_apart_and_inside_the_frame(layout):
    grid = Grid(MAP.read(plains(5, 4, layout=layout, origin=(-3, 1))).value)
    hexes = [hex for hex, _ in grid.map.hexes()]
    for a, b in combinations(hexes, 2):
        touching = dist(grid.center(a), grid.center(b)) == pytest.approx(52, abs=0.1)
        assert touching == (layout.distance(a, b) == 1)
    corners = np.array([np.add(grid.center(hex), c) for hex in hexes for c in grid.corners])
    assert corners.min(axis=0).tolist() == [0, 0]
    assert corners.max(axis=0).tolist() == [grid.width, grid.height]


@given(maps(largest=7))
@settings(max_examples=25)
def test_every_hex_has_its_own_color_and_a_hole_has_none(source):
    map = MAP.read(source).value
    grid, key_looks = Grid(map), looks([*COLORS, "red-brown", "city"])
    drawing = ground.ground(grid, key_looks, 1)
    picture = pixels(document(grid.width, grid.height, [drawing], title="ground"))
    for row in range(map.origin.row, map.origin.row + map.height):
        for col in range(map.origin.col, map.origin.col + map.width):
            keys, (x, y) = map.keys_at(Hex(col, row)), grid.center(Hex(col, row))
            around = picture[y - 20 : y + 20, x - 20 : x + 20].reshape(-1, 3)
            shares = {
                key: (around == list(bytes.fromhex(key_looks[key].color[1:]))).all(axis=1).mean()
                for key in COLORS
            }
            assert [key for key in COLORS if shares[key] > 0.15] == list(keys[:1])


def test_the_png_has_label_pixels_in_every_hex():
    picture = pixels(map_svg(board(plains(6, 1))))
    on_map = np.argwhere((picture[: len(picture) * 2 // 3] == YELLOW).all(axis=2))
    (top, left), (bottom, right) = on_map.min(axis=0), on_map.max(axis=0)
    height, width = bottom - top, (right - left) / 6
    for col in range(6):
        inside = slice(round(left + (col + 0.15) * width), round(left + (col + 0.85) * width))
        label = picture[top + height // 5 : top + height * 2 // 5, inside]
        blank = picture[top + height // 2 : top + height * 7 // 10, inside]
        assert (label.max(axis=2) < 140).sum() > 20
        assert (blank == YELLOW).all()


@pytest.mark.parametrize("layout", Layout)
@pytest.mark.parametrize("shape", [(36, 16), (20, 20), (12, 40), (50, 30), (63, 63)])
def test_maps_of_ordinary_sizes_have_a_label_in_every_hex_by_default(layout, shape):
    commas = map_svg(board(plains(*shape, layout=layout))).count("m1 6l-1 1.5")
    assert commas == shape[0] * shape[1]


def test_no_two_hexes_look_as_if_they_had_the_same_label():
    def label(hex):
        grid = Grid(MAP.read(plains(1, 1, origin=hex)).value)
        return pixels(document(52, 60, [labels(grid, 1)], title="label")).tobytes()

    hexes = [(n, 0) for n in range(-1, 10)] + [(1, 110), (11, 10), (111, 0)]
    assert len({label(hex) for hex in hexes}) == len(hexes)


def test_a_large_map_has_labels_at_round_numbers_that_stay_clear_past_99():
    assert {"10,100", "20,140"} <= set(words(map_svg(board(plains(30, 150)))))


@pytest.mark.parametrize("letters", ["AÉłő", "ΩλέΔ", "ЖяїЁ"])
@pytest.mark.parametrize("weight", ["normal", "bold"])
def test_the_bundled_font_draws_latin_greek_and_cyrillic(letters, weight):
    # The font lacks the first of these, and draws a box.
    shapes = [tile(text(-15, 10, each, 30, bold=weight == "bold")) for each in "日 " + letters]
    assert len({shape.tobytes() for shape in shapes}) == len(shapes)


@pytest.mark.parametrize("name", ["Ridge of the Old Mammoth", "ЖЕЛЕЗНЫЙ ШТОРМ", "Ωμέγα 2000"])
def test_words_are_no_wider_than_estimated(name):
    ink = changed(tile("", 700), tile(text(-340, 0, name, 30), 700))
    assert 0.8 < np.ptp(ink[:, 0]) / text_width(name, 30) < 1.02


def test_the_legend_says_what_colors_mean_under_the_chosen_chart():
    ice, earth = (words(map_svg(Board(DEMO, chart(name)))) for name in "FT")
    assert ice[ice.index("deep chasm") + 1] == "detect 0 · defense 2 · move 2"
    assert ice[ice.index("city") + 1] == "no effect"
    assert earth[earth.index("city") + 1] == "detect 3 · defense 3 · move 2"
    assert "forests" in earth
    assert "forests" not in ice


def test_the_legend_leaves_out_terrain_that_the_map_lacks():
    assert "mountains" not in words(map_svg(board(drawn("y g"))))


def test_a_map_without_a_chart_lists_its_words_up_to_a_limit():
    map = MAP.read({"rows": [" ".join(f"word{n:02}" for n in range(40))]}).value
    assert {"word00", "word22", "and 17 more"} <= set(words(map_svg(map)))


def test_strange_words_keep_their_looks_and_share_neither_color_nor_pattern():
    keys = ["heath", "bog", "tor", "lava", "glass", "fen", "ash", "moss", "ruins", "scree"]
    chosen = looks(keys)
    assert len({look.color for look in chosen.values()}) == len(keys)
    assert len({look.pattern for look in chosen.values()}) == len(keys)
    assert looks(keys[:3]).items() <= chosen.items()


def test_synonyms_on_one_map_differ():
    chosen = looks(["green", "forest", "jungle"])
    assert len({look.pattern for look in chosen.values()}) == 3


def test_terrain_can_be_told_apart_without_red_and_green():
    tiles = [deuteranopia(tile(ground.swatch(look))) for look in looks(COLORS).values()]
    for a, b in combinations(tiles, 2):
        assert abs(a[14, 32] - b[14, 32]).max() > 25  # their ground
        patterns = [abs(each - each[14, 32]).max(axis=2)[18:48, 12:52] > 30 for each in (a, b)]
        assert (patterns[0] != patterns[1]).sum() > 25


def test_twelve_sides_have_twelve_shapes():
    blank = tile("")
    shapes = [{tuple(at) for at in changed(blank, tile(counter(side)))} for side in range(12)]
    assert all(len(a ^ b) > 200 for a, b in combinations(shapes, 2))


@pytest.mark.parametrize(
    ("rows", "joined"), [("y+r y+r", True), ("y+r y", False), ("y+r y+road", False)]
)
def test_a_line_crosses_the_hexside_between_two_hexes_that_hold_it(rows, joined):
    grid = Grid(MAP.read(drawn(rows)).value)
    drawing = ground.ground(grid, looks(["yellow", "red-brown", "road"]), 1)
    picture = pixels(document(grid.width, grid.height, [drawing], title="ground"))
    assert (picture[30, 52].tolist() == [0x96, 0x30, 0x1C]) == joined


def test_thousands_of_markers_are_drawn_plainly():
    crowded = MAP.read(drawn("\n".join(["g+m+r+c " * 75] * 75))).value
    svg = map_svg(crowded)
    assert svg.count("crispEdges") == 3
    assert len(svg) < 250 * 75 * 75


@given(maps(largest=6))
@settings(max_examples=25)
def test_shading_agrees_with_the_detection_check(source):
    world = board(source)
    hexes = [hex for hex, _ in world.map.hexes()]
    for hexside in Hexside:
        detected = {hex for hex in hexes if Sight(world, hexside).line(hexes[0], hex, 2).detected}
        assert seen_from(Sight(world, hexside), hexes[0], 2) == detected


def test_fog_hatches_what_is_not_seen_and_keeps_its_hue():
    grid = Grid(MAP.read(drawn("y y g b m")).value)
    terrain = [*ground.ground(grid, looks(COLORS), 1)]
    clear, fogged = (
        pixels(document(grid.width, grid.height, [terrain, fog], title="fog"))[12:22]
        for fog in ("", shade(grid, {Hex(0, 0)}, 1))
    )
    assert (clear[:, 16:36] == fogged[:, 16:36]).all()
    for x in range(68, grid.width, 52):
        before, after = (each[:, x : x + 20].reshape(-1, 3) for each in (clear, fogged))
        assert np.ptp(before, axis=0).max() == 0
        assert np.ptp(after, axis=0).max() > 30
        tone = after.mean(axis=0)
        assert abs(tone / tone.sum() - before[0] / before[0].sum()).max() < 0.02


def test_a_line_shows_its_running_total_and_where_it_is_blocked():
    world = board(drawn("y y b y g g y", origin=(50, 50)))
    line = Sight(world, DEFENDER).line(Hex(50, 50), Hex(56, 50), 2)
    said = words(map_svg(world, line=line))
    assert "From 50,50 to 56,50: total 5 against EW 2. Blocked at 54,50." in said
    assert sorted(word for word in said if re.fullmatch(r"\d", word)) == ["1", "3", "5"]
    assert "blocked here" in said


def test_a_line_to_the_firers_own_hex_is_drawn():
    world = board(plains(2, 2))
    said = words(map_svg(world, line=Sight(world, DEFENDER).line(Hex(1, 1), Hex(1, 1), 0)))
    assert "From 1,1 to 1,1: total 0 against EW 0. Detected." in said


def test_every_unit_of_a_stack_is_named():
    stack = [Counter(Hex(1, 1), name) for name in ("a", "b", "c", "d", "e", "f")]
    three, six = (words(map_svg(board(plains(3, 3)), counters=stack[:n])) for n in (3, 6))
    assert {"a", "b", "c"} <= set(three)
    assert {"a", "b", "c", "+3", "1,1: a, b, c, d, e, f"} <= set(six)


@pytest.mark.parametrize(
    ("label", "room", "shown"),
    [
        ("Whippet", 9, "Whippet"),
        ("red-tank-12", 9, "red-ta…12"),
        ("2nd Rifle Company", 9, "2nd Rifl…"),
        ("red-tank-12", 3, "r12"),
        ("scout", 3, "sco"),
    ],
)
def test_a_long_label_is_shortened_but_keeps_its_number(label, room, shown):
    assert short(label, room) == shown


def test_each_state_and_mark_has_a_look_and_a_legend_of_its_own():
    at = Hex(0, 0)
    extras = {
        "Red": {"counters": [Counter(at, "a")], "sides": [(0, "Red", None)]},
        "disrupted": {"counters": [Counter(at, "a", badges=["disrupted"])]},
        "last seen": {"counters": [Counter(at, "a", ghost=True)]},
        "objective": {"marks": [Mark(MarkKind.OBJECTIVE, [at])]},
        "deployment area": {"marks": [Mark(MarkKind.DEPLOYMENT, [at], side=1)]},
    }
    pictures = {name: map_svg(board(plains(1, 1)), width=320, **e) for name, e in extras.items()}
    assert all(name in words(svg) for name, svg in pictures.items())
    for a, b in combinations([pixels(svg)[:135] for svg in pictures.values()], 2):
        assert len(changed(a, b)) > 100


def test_names_stay_text():
    name = '<image href="/x"/>&"\''
    world = board(plains(2, 2) | {"name": name})
    unit = Counter(Hex(0, 0), name + "\x00\x0b\ufffe\ud800\u202e")
    svg = map_svg(world, caption=name, counters=[unit], sides=[(0, name, None)])
    tags = {node.tag.removeprefix(SVG) for node in ElementTree.fromstring(svg).iter()}
    assert tags <= {"svg", "title", "rect", "g", "path", "circle", "text"}
    assert sum(name in word for word in words(svg)) == 4
    assert pixels(svg).shape[1] == size(svg)[0]


@pytest.mark.parametrize("shape", [(1, 1), (200, 1), (1, 200), (30, 150), (90, 90)])
@pytest.mark.parametrize("width", [None, MIN_WIDTH, MAX_SIDE])
def test_a_picture_has_the_width_asked_for_and_is_never_too_large(shape, width):
    drawn_width, height = size(map_svg(board(plains(*shape)), width=width))
    assert max(drawn_width, height) <= MAX_SIDE
    assert width in (None, drawn_width)


def test_the_longest_legend_still_leaves_room_for_the_map():
    keys = [f"{n}{'W' * 60}" for n in range(30)]
    world = Board(
        MAP.read({"rows": [" ".join(keys)] * 40}).value,
        CHART.read({"terrain": [{"keys": [key], "detect": 1} for key in keys]}).value,
    )
    units = [Counter(Hex(n, 0), "W" * 64, n % 8, ["disrupted"], n > 9) for n in range(30)]
    sides = [(n, key, None) for n, key in enumerate(keys[:8])]
    line = Sight(world, DEFENDER).line(Hex(0, 0), Hex(9, 9), 1)
    for width in (MIN_WIDTH, MAX_SIDE):
        svg = map_svg(world, counters=units, sides=sides, line=line, shading=(), width=width)
        assert size(svg)[1] <= MAX_SIDE
        assert "scale(-" not in svg
