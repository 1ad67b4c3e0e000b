from dataclasses import replace
from itertools import combinations

import pytest

from service.formats.documents.built_ins import built_ins
from service.formats.documents.rulesets import RULESET
from service.formats.pictures.board.grid import Grid
from service.formats.pictures.board.maps import map_svg
from service.formats.pictures.board.pieces import (
    SIDES,
    Counter,
    Mark,
    MarkKind,
    face,
    pieces,
    side_places,
    silhouette,
)
from service.formats.pictures.game import view_svg
from service.formats.pictures.svg import document, placed, symbol
from service.operations.play.local_games import LocalGame
from service.rules.hexes import Hex, Layout
from service.rules.log import REFEREE
from tests.support.boards import board, plains
from tests.support.pictures import changed, pixels, words

HERE = Hex(1, 1)
LANCE = Counter(HERE, "Lance", unit_class="grav", values="6-4-3")
GOLD = (0xFF, 0xD8, 0x3B)


def on(grid, *parts):
    return pixels(document(grid.width, grid.height, parts, title="pieces"))


def test_each_class_of_a_built_in_ruleset_has_a_silhouette_of_its_own():
    for ruleset in built_ins(RULESET).values():
        names = [*ruleset.value.classes, "unheard-of"]
        assert len({silhouette(name) for name in names}) == len(names)
    assert silhouette("heavy-tank") == silhouette("tank")


def test_every_mark_changes_the_counter_in_its_own_way():
    changes = [{}, *({"badges": [x]} for x in ("moved", "fired", "disrupted", "malfunction"))]
    changes += [{"steps": 1, "lost_steps": 1}, {"steps": 8, "lost_steps": 1}]
    changes += [{"steps": n} for n in (1, 2, 5, 8, 12)] + [{"team": n} for n in range(4)]
    faces = [placed(face(replace(LANCE, **each), 2), 60, 60, 2) for each in changes]
    for one, other in combinations([pixels(document(120, 120, x, title="")) for x in faces], 2):
        assert len(changed(one, other)) > 40


@pytest.mark.parametrize(
    ("width", "shown"), [(1200, {"Lance", "6-4-3"}), (760, {"Lance"}), (360, {"Lan"})]
)
def test_a_counter_shows_as_much_as_there_is_room_for(width, shown):
    said = words(map_svg(board(plains(20, 4)), counters=[LANCE], width=width))
    assert {"Lance", "Lan", "6-4-3"} & set(said) == shown
    assert "1,1: Lance" in said


@pytest.mark.parametrize("layout", [Layout.ODD_R, Layout.ODD_Q])
@pytest.mark.parametrize("count", [1, 2, 4])
def test_counters_in_neighboring_hexes_do_not_cover_each_other_even_when_enlarged(layout, count):
    grid = Grid(board(plains(3, 3, layout=layout)).map)
    full = replace(LANCE, steps=4, badges=["moved"])
    for there in layout.neighbors(HERE)[:3]:
        units = [full] * count + [replace(full, hex=there, side=1)] * count
        first, second = pieces(grid, units, (), 3, 1)
        assert len(changed(on(grid, first, second), on(grid, second, first))) < 25


@pytest.mark.parametrize("count", [1, 3, 6])
def test_an_objective_shows_under_any_stack(count):
    grid, goal = Grid(board(plains(3, 3)).map), [Mark(MarkKind.OBJECTIVE, [HERE])]
    free = on(grid, pieces(grid, (), goal, 1, 1))
    taken = on(grid, pieces(grid, [LANCE] * count, goal, 1, 1))
    assert (taken == GOLD).all(axis=2).sum() > 0.4 * (free == GOLD).all(axis=2).sum()


def pictured(sides, *units):
    listed = [{"id": f"u{n}", "hex": f"{2 * n},1"} | unit for n, unit in enumerate(units)]
    setup = {"map": plains(7, 3), "chart": "T", "ruleset": "classic-pool", "mode": "free"}
    play = LocalGame.start(setup | {"sides": [{"id": id} for id in sides], "units": listed})
    return view_svg(play.rules.board, play.rules.ruleset, play.view(REFEREE))


@pytest.mark.parametrize(("left", "lost"), [(4, 0), (3, 1), (1, 3)])
def test_a_counter_shows_the_steps_that_it_lacks_of_its_types(left, lost):
    assert built_ins(RULESET)["classic-pool"].value.unit_types["rifles"].steps == 4
    svg = pictured(["a", "b"], {"side": "a", "type": "rifles", "steps": left})
    # The legend has three steps, and one that is lost.
    assert svg.count(symbol("step")) == left + 3
    assert svg.count(symbol("lost-step")) == lost + bool(lost)
    assert ("steps lost" in words(svg)) == bool(lost)


def test_many_steps_are_written_as_a_number():
    assert "3/8" in words(document(9, 9, face(replace(LANCE, steps=3, lost_steps=5), 2), ""))


@pytest.mark.parametrize(
    ("ids", "colors"),
    [
        (["north", "south", "east"], ["red", "blue", "green"]),
        (["blue", "red"], ["blue", "red"]),
        (["north", "Red", "white"], ["blue", "red", "white"]),
        (["grey", "gray"], ["gray", "red"]),
    ],
)
def test_a_side_has_the_color_that_its_id_names_and_the_others_take_the_rest(ids, colors):
    assert [SIDES[place]["names"][0] for place in side_places(ids).values()] == colors


def test_a_white_side_is_white_with_dark_letters():
    svg = pictured(["red", "blue", "white"], {"side": "white", "type": "rifles"})
    assert "#00705a" not in svg  # the third side's green
    white = replace(LANCE, side=side_places(["white"])["white"], unit_class=None)
    drawn = pixels(document(100, 100, placed(face(white, 2), 50, 50, 2), ""))[35:80, 20:80]
    assert (drawn == 255).all(axis=2).mean() > 0.5
    assert (drawn < 60).all(axis=2).mean() > 0.1
