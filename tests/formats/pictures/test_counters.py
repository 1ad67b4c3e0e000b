from dataclasses import replace
from itertools import combinations

import pytest

from service.formats.documents.built_ins import built_ins
from service.formats.documents.rulesets import RULESET
from service.formats.pictures import Counter, Mark, MarkKind, map_svg
from service.formats.pictures.counters import counters, face, silhouette
from service.formats.pictures.frame import Grid
from service.formats.pictures.marks import marks, stars_aside
from service.formats.pictures.svg import document, placed
from service.rules.hexes import Hex, Layout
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
    changes = [{}, {"moved": True}, {"fired": True}, {"disrupted": True}, {"troubles": ("x",)}]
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
    full = replace(LANCE, steps=4, moved=True)
    for there in layout.neighbors(HERE)[:3]:
        units = [full] * count + [replace(full, hex=there, side=1)] * count
        first, second = counters(grid, units, (), 3, 1)
        assert len(changed(on(grid, first, second), on(grid, second, first))) < 25


@pytest.mark.parametrize("count", [1, 3, 6])
def test_an_objective_shows_under_any_stack(count):
    grid, goal = Grid(board(plains(3, 3)).map), [Mark(MarkKind.OBJECTIVE, [HERE])]
    stack = counters(grid, [LANCE] * count, [HERE], 1, 1)
    free = on(grid, marks(grid, goal, 1))
    taken = on(grid, marks(grid, goal, 1, [HERE]), stack, stars_aside(grid, goal, 1, [HERE]))
    assert (taken == GOLD).all(axis=2).sum() > 0.4 * (free == GOLD).all(axis=2).sum()
