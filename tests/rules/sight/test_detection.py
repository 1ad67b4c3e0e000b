import pytest
from hypothesis import given
from hypothesis import strategies as st

from service.rules.hexes import Hex, Layout
from service.rules.sight.detection import Hexside
from service.rules.sight.sight import Sight
from service.rules.terrain import Board, HexMap
from tests.support.boards import board, drawn, maps, plains


def check(ground, firer, target, ew=3, hexside=Hexside.DEFENDER):
    return Sight(ground, hexside).line(Hex(*firer), Hex(*target), ew)


def test_the_targets_hex_counts_and_the_firers_does_not_so_sight_is_not_mutual():
    ground = board(drawn("c y b y"))
    assert check(ground, (0, 0), (3, 0)).total == 1
    assert check(ground, (3, 0), (0, 0)).total == 4


def test_a_total_equal_to_ew_detects_and_one_more_does_not():
    ground = board(drawn("y g b b y"))
    assert check(ground, (0, 0), (2, 0)).detected
    beyond = check(ground, (0, 0), (4, 0))
    assert (beyond.detected, beyond.blocked_at) == (False, (3, 0))
    assert [step.total for step in beyond.line] == [2, 3, 4, 4]


def test_in_the_firers_own_hex_the_total_is_zero():
    own = check(board(drawn("c")), (0, 0), (0, 0), ew=0)
    assert (own.detected, own.total, own.line) == (True, 0, [])


@pytest.mark.parametrize("layout", Layout)
def test_on_venus_plains_an_ew_3_tank_sees_exactly_3_hexes(layout):
    ground = board(plains(11, 11, layout=layout), "H")
    seen = {hex for hex, _ in ground.map.hexes() if check(ground, (5, 5), hex).detected}
    assert seen == {hex for hex, _ in ground.map.hexes() if layout.distance(Hex(5, 5), hex) <= 3}
    assert len(seen) == 37


def test_on_ice_plains_a_tank_sees_across_the_largest_map():
    assert check(board(plains(200, 200), "F"), (0, 0), (199, 199), ew=0).detected


def test_along_a_hexside_the_defender_takes_the_larger_path_and_the_attacker_the_smaller():
    ground = board(
        drawn("""
        y y
         g b
        y y
         y g
        y y""")
    )
    # Whole paths: 2 + 0 on the left and 1 + 2 on the right, not the larger of each pair.
    assert check(ground, (1, 0), (1, 4)).total == 3
    assert check(ground, (1, 0), (1, 4), hexside=Hexside.ATTACKER).total == 2


@pytest.mark.parametrize("hexside", Hexside)
@pytest.mark.parametrize(
    ("layout", "picture", "firer", "target"),
    [
        ("odd-r", "y\ng\ny", (0, 0), (0, 2)),  # left edge
        ("even-r", "y\ng\ny", (0, 0), (0, 2)),  # right edge
        ("odd-q", "y g y", (0, 0), (2, 0)),  # top edge
        ("even-q", "y g y", (0, 0), (2, 0)),  # bottom edge
        ("odd-r", "y y\n. g\ny y", (1, 0), (1, 2)),  # beside a hole
    ],
)
def test_a_missing_hex_beside_the_line_is_not_seen_through(layout, picture, firer, target, hexside):
    assert check(board(drawn(picture, layout)), firer, target, hexside=hexside).total == 2


def test_a_hole_on_the_line_counts_nothing():
    assert check(board(drawn("y . b")), (0, 0), (2, 0)).total == 1


@given(maps(8), st.data(), st.sampled_from(Hexside), st.sampled_from(Layout))
def test_totals_survive_translation_rotation_mirroring_and_relabeling(
    document, data, hexside, layout
):
    ground = board(document, "D")
    hexes = dict(ground.map.hexes())
    firer, target = (data.draw(st.sampled_from(sorted(hexes))) for _ in range(2))
    dq, dr = data.draw(st.tuples(st.integers(-20, 20), st.integers(-20, 20)))
    total = Sight(ground, hexside).line(firer, target, 0).total

    def moved(hex, turns, mirrored):
        q, r = ground.layout.axial(hex)
        q, r = (r, q) if mirrored else (q, r)
        for _ in range(turns):
            q, r = -r, q + r
        return layout.hex(q + dq, r + dr)

    for change in [(turns, mirrored) for turns in range(6) for mirrored in (False, True)]:
        cells = {moved(hex, *change): keys for hex, keys in hexes.items()}
        cols, rows = (range(min(axis), max(axis) + 1) for axis in zip(*cells, strict=True))
        grid = tuple(tuple(cells.get((col, row), ()) for col in cols) for row in rows)
        other = Board(HexMap("", layout, Hex(cols[0], rows[0]), grid), ground.chart)
        assert (
            Sight(other, hexside).line(moved(firer, *change), moved(target, *change), 0).total
            == total
        )
