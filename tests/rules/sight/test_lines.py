import json
from pathlib import Path

from hypothesis import example, given, settings
from hypothesis import strategies as st
from shapely import LineString, Point, Polygon

from service.rules.sight.lines import line_to

VECTORS = json.loads((Path(__file__).parents[2] / "fixtures/lines.json").read_text())["lines"]


def parts(dq, dr):
    pairs = list(zip(*line_to(dq, dr), strict=True))
    return {
        "crossed": [list(left) for left, right in pairs if left == right],
        "left": [list(left) for left, right in pairs if left != right],
        "right": [list(right) for left, right in pairs if left != right],
    }


def test_lines_equal_the_vectors_computed_with_geos():
    assert len(VECTORS) == 330
    for vector in VECTORS:
        assert {"to": vector["to"], **parts(*vector["to"])} == vector


def stretched(q, r):
    """A plane in which every center and corner has whole coordinates, so GEOS is exact."""
    return 2 * q + r, 3 * r


def hexagon(q, r):
    x, y = stretched(q, r)
    corners = [(0, -2), (1, -1), (1, 1), (0, 2), (-1, 1), (-1, -1)]
    return Polygon([(x + dx, y + dy) for dx, dy in corners])


@settings(max_examples=60)
@given(st.integers(-250, 250), st.integers(-250, 250))
@example(90, 90)
@example(-200, 100)
@example(160, 40)  # grazes a corner every few hexes
@example(0, 199)
def test_long_lines_equal_shapely(dq, dr):
    segment = LineString([(0, 0), stretched(dq, dr)])
    length = max(abs(dq), abs(dr), abs(dq + dr), 1)
    near = {
        (round(dq * n / length) + i, round(dr * n / length) + j)
        for n in range(length + 1)
        for i in range(-2, 3)
        for j in range(-2, 3)
    } - {(0, 0)}
    relations = {hex: segment.relate(hexagon(*hex)) for hex in near}
    crossed = [hex for hex, relation in relations.items() if relation[0] == "1"]
    crossed.sort(key=lambda hex: Point(0, 0).distance(segment.intersection(hexagon(*hex))))
    beside = {hex for hex, relation in relations.items() if relation[1] == "1"}

    line = parts(dq, dr)
    assert [tuple(hex) for hex in line["crossed"]] == crossed
    assert {tuple(hex) for hex in line["left"] + line["right"]} == beside
