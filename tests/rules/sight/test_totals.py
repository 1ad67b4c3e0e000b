"""The single check is the oracle: test_lines.py holds it to an outside geometry."""

import gc
import random
import tracemalloc
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from service import limits
from service.rules.hexes import Hex, Layout
from service.rules.sight.detection import Hexside
from service.rules.sight.sight import Sight, bytes_kept
from service.rules.terrain import Board, Chart, HexMap, Terrain
from tests.support.boards import board, drawn, maps

SIDE = limits.MAP_SIDE
NUMBERS = Chart(
    "Each key is its own value",
    tuple(Terrain((str(n),), str(n), n, 0, 1) for n in range(limits.VALUE + 1)),
    frozenset(),
)


def rough(width, height, layout=Layout.ODD_R, origin=(0, 0), holes=0.1, lowest=0):
    """Random values up to 99, so that one wrong hex is all but sure to change a total."""
    dice = random.Random(f"{width} {height} {layout}")

    def keys(x, y):
        corner = x in (0, width - 1) and y in (0, height - 1)
        hole = not corner and dice.random() < holes
        return () if hole else (str(dice.randint(lowest, limits.VALUE)),)

    rows = tuple(tuple(keys(x, y) for x in range(width)) for y in range(height))
    return Board(HexMap("Rough", layout, Hex(*origin), rows), NUMBERS)


def hexes(ground):
    return [hex for hex, _ in ground.map.hexes()]


def corners(ground):
    (col, row), width, height = ground.map.origin, ground.map.width, ground.map.height
    return [Hex(col + x, row + y) for x in (0, width - 1) for y in (0, height - 1)]


def checked(ground, firers, targets, hexside):
    return [[Sight(ground, hexside).line(a, b, 0).total for b in targets] for a in firers]


def as_grid(ground, totals):
    """Totals for `hexes(ground)`, laid out by row and column with -1 for holes."""
    each = iter(totals)
    return [[next(each) if keys else -1 for keys in row] for row in ground.map.rows]


def assert_all_agree(ground, hexside):
    every = hexes(ground)
    expected = np.array(checked(ground, every, every, hexside))
    assert Sight(ground, hexside).totals(every, every).tolist() == expected.tolist()
    for n, hex in enumerate(every):
        assert Sight(ground, hexside).totals_from(hex).tolist() == as_grid(ground, expected[n])
        assert Sight(ground, hexside).totals_to(hex).tolist() == as_grid(ground, expected[:, n])


def test_the_targets_hex_counts_and_the_firers_does_not():
    ground = rough(5, 1, holes=0)
    a, b, c, d, e = (terrain.detect for terrain in ground.rows[0])
    here = Hex(1, 0)
    assert Sight(ground, Hexside.DEFENDER).totals_from(here).tolist() == [
        [a, 0, c, c + d, c + d + e]
    ]
    assert Sight(ground, Hexside.DEFENDER).totals_to(here).tolist() == [[b, 0, b, c + b, d + c + b]]


def test_a_hole_is_minus_one_and_hides_nothing():
    assert Sight(board(drawn("y . y")), Hexside.DEFENDER).totals_from(Hex(0, 0)).tolist() == [
        [0, -1, 0]
    ]


def test_no_firers_or_no_targets_make_an_empty_matrix():
    ground, two = rough(2, 1), [Hex(0, 0), Hex(1, 0)]
    assert Sight(ground, Hexside.DEFENDER).totals([], two).shape == (0, 2)
    assert Sight(ground, Hexside.DEFENDER).totals(two, []).shape == (2, 0)


@settings(max_examples=60)
@given(maps(largest=6), st.sampled_from("TMFHD"), st.sampled_from(Hexside))
def test_viewsheds_matrix_and_single_check_agree_on_every_hex(document, chart, hexside):
    assert_all_agree(board(document, chart), hexside)


@pytest.mark.parametrize("hexside", Hexside)
@pytest.mark.parametrize("layout", Layout)
@pytest.mark.parametrize("origin", [(0, 0), (-3, -limits.COORDINATE + 1)])
def test_they_agree_on_rough_ground_full_of_holes(origin, layout, hexside):
    assert_all_agree(rough(7, 7, layout, origin, holes=0.3), hexside)


@pytest.mark.parametrize("layout", Layout)
@pytest.mark.parametrize("size", [(SIDE, 1), (1, SIDE), (SIDE, 2), (2, SIDE)])
def test_they_agree_along_thin_maps(size, layout):
    ground = rough(*size, layout, origin=(-7, 5))
    every, end = hexes(ground), corners(ground)[-1]
    some = every[::7]
    for hexside in Hexside:
        matrix = Sight(ground, hexside).totals([end], every)
        assert matrix[:, ::7].tolist() == checked(ground, [end], some, hexside)
        assert Sight(ground, hexside).totals_from(end).tolist() == as_grid(ground, matrix[0])


@pytest.mark.parametrize("layout", Layout)
def test_they_agree_across_the_largest_map(layout):
    """From the corners, which gives every offset. The viewshed and the matrix share no table for
    most lines, so they check each other on all, and the slow single check takes a sample."""
    ground = rough(SIDE, SIDE, layout, origin=(limits.COORDINATE - SIDE + 1, -101))
    every = hexes(ground)
    for corner, hexside in zip(corners(ground), [*Hexside] * 2, strict=True):
        out = Sight(ground, hexside).totals([corner], every)
        back = Sight(ground, hexside).totals(every, [corner])
        assert Sight(ground, hexside).totals_from(corner).tolist() == as_grid(ground, out[0])
        assert Sight(ground, hexside).totals_to(corner).tolist() == as_grid(ground, back[:, 0])
        assert out[:, ::499].tolist() == checked(ground, [corner], every[::499], hexside)


@pytest.mark.parametrize("layout", [Layout.ODD_R, Layout.EVEN_Q])
def test_the_highest_values_on_the_longest_lines_do_not_overflow(layout):
    ground = rough(SIDE, SIDE, layout, holes=0, lowest=limits.VALUE)
    corner, every = Hex(0, 0), hexes(ground)
    far = every[-SIDE:] + every[SIDE - 1 :: SIDE]
    [expected] = checked(ground, [corner], far, Hexside.DEFENDER)
    assert max(expected) > 2**15
    assert Sight(ground, Hexside.DEFENDER).totals([corner], far).tolist() == [expected]
    for viewshed in (Sight.totals_from, Sight.totals_to):
        grid = viewshed(Sight(ground, Hexside.DEFENDER), corner)
        assert [grid[hex.row, hex.col] for hex in far] == expected


def test_a_matrix_too_large_for_one_batch_keeps_its_order():
    ground = rough(60, 40)
    dice = random.Random(1)
    firers, targets = dice.choices(hexes(ground), k=251), dice.choices(hexes(ground), k=249)
    matrix = Sight(ground, Hexside.ATTACKER).totals(firers, targets)
    assert matrix[::10, ::8].tolist() == checked(
        ground, firers[::10], targets[::8], Hexside.ATTACKER
    )


@pytest.mark.parametrize("hexside", Hexside)
@pytest.mark.parametrize("size", [(9, 7), (40, 30)])  # viewsheds are kept for the first only
def test_a_games_totals_are_exact_as_far_as_any_ew_reaches(size, hexside):
    ground = rough(*size, Layout.EVEN_Q, origin=(-3, 4))
    some, beyond = hexes(ground)[:50], limits.VALUE + 1
    expected = np.minimum(checked(ground, some, some, hexside), beyond)
    for _ in "first", "from what is kept":
        assert (
            np.minimum(Sight(ground, hexside).capped_totals(some, some), beyond) == expected
        ).all()


def test_many_threads_may_ask_of_a_new_board_at_once():
    ground, twin = rough(40, 40), rough(40, 40)
    some = hexes(ground)[::23]

    def ask(on, hex):
        return (
            Sight(on, Hexside.DEFENDER).totals_to(hex).tolist(),
            Sight(on, Hexside.DEFENDER).totals([hex], some).tolist(),
        )

    with ThreadPoolExecutor(16) as threads:
        answers = list(threads.map(ask, [ground] * len(some), some))
    assert answers == [ask(twin, hex) for hex in some]


def memory_kept(size, layout):
    """In bytes: a board's allowance, and what sight checks keep while it lives and after."""

    def look_around(ground, viewers):
        for hexside in Hexside:
            Sight(ground, hexside).capped_totals(viewers, [Hex(0, 0)])

    look_around(rough(2, 2, layout), [Hex(1, 1)])  # builds the tables that all boards share
    ground = rough(*size, layout)
    viewers, allowed = hexes(ground)[:1000], bytes_kept(ground)
    tracemalloc.start()
    try:
        look_around(ground, viewers)
        gc.collect()
        alive = tracemalloc.get_traced_memory()[0]
        del ground
        gc.collect()
        return allowed, alive, tracemalloc.get_traced_memory()[0]
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize("layout", [Layout.ODD_R, Layout.EVEN_Q])
@pytest.mark.parametrize("size", [(1, 1), (SIDE, 1), (1, SIDE), (30, 70), (SIDE, SIDE)])
def test_a_cache_of_boards_can_weigh_what_is_kept_for_each(size, layout):
    allowed, alive, _ = memory_kept(size, layout)
    assert allowed / 2 < alive <= allowed


def test_what_is_kept_for_a_board_dies_with_it():
    _, alive, dead = memory_kept((9, 9), Layout.ODD_R)
    assert dead < alive / 10
