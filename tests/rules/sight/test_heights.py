"""Worked totals and a slow oracle hold the single check, which holds the fast methods."""

import json
import random
from fractions import Fraction
from itertools import product
from pathlib import Path

import numpy as np
import pytest

from service import limits
from service.rules.game.pieces import Conditions
from service.rules.game.planet import weather
from service.rules.hexes import Hex, Layout
from service.rules.sight.detection import Hexside
from service.rules.sight.lines import line_to
from service.rules.sight.sight import Sight
from tests.support.boards import HILL_ROWS, hill_chart, hill_map, under

SCENES = json.loads((Path(__file__).parents[2] / "fixtures" / "heights.json").read_text())["scenes"]
RULES = [{"line": x, "counts_target": y} for x in ("slope", "steps") for y in (True, False)]


def hexes(board):
    return [hex for hex, _ in board.map.hexes()]


@pytest.mark.parametrize("scene", SCENES)
def test_the_worked_totals(scene):
    board = under(scene["map"], scene["chart"])
    for firer, ours, target, theirs, hexside, total in scene["lines"]:
        sight = Sight(board, Hexside(hexside))
        firer, target = (Hex(*map(int, label.split(","))) for label in (firer, target))
        assert sight.line(firer, target, 0, ours, theirs).total == total
        assert sight.totals([firer], [target], ours, theirs).tolist() == [[total]]


def oracle(map, rules, floor, firer, ours, target, theirs):
    """Each path's total and its last side's cover for foot, from the chart's JSON, in fractions."""
    layout, length = map.layout, map.layout.distance(firer, target)
    z0, z1 = map.level(firer) + ours, map.level(target) + theirs

    def height(hex):
        d = layout.distance(firer, hex)
        if hex in (firer, target) or rules["line"] == "slope":
            return Fraction(z0 * (length - d) + z1 * d, length)
        return min([max(z0, z1)] + [z0] * (d == 1) + [z1] * (d == length - 1))

    def hiding(rows, level, line):
        counted = (x for x in rows if x.get("murk") or level + x.get("height", 2) >= line)
        return max((x["detect"] for x in counted), default=0)

    (q, r), (target_q, target_r) = layout.axial(firer), layout.axial(target)
    both = [[layout.hex(q + a, r + b) for a, b in x] for x in line_to(target_q - q, target_r - r)]
    for path, partners in both, both[::-1]:
        total, cover, before = 0, 0, firer
        for own, partner in zip(path, partners, strict=True):
            hex = own if map.keys_at(own) else partner
            rows = [HILL_ROWS[key] for key in map.keys_at(hex)]
            if hex == target:
                total += max(floor, *(x["detect"] for x in rows)) * rules["counts_target"]
            elif rows and map.level(hex) >= height(hex):
                total += 100
            elif rows:
                total += max(floor, hiding(rows, map.level(hex), height(hex)))
            keys = map.edges.get((before, hex)) or map.edges.get((hex, before), ())
            side = [HILL_ROWS[key] for key in keys if not HILL_ROWS[key].get("road")]
            if side:
                level = max(map.level(before), map.level(hex))
                total += hiding(side, level, Fraction(height(before) + height(hex), 2))
            covers = [
                x.get("defense_by_class", {}).get("foot", x.get("defense", x["detect"]))
                for x in side
            ]
            cover, before = max(covers, default=0), hex
        yield total, cover


@pytest.mark.parametrize("floor", [0, 2])
@pytest.mark.parametrize(("layout", "rules"), list(zip(Layout, RULES, strict=True)))
def test_the_single_check_equals_the_oracle(layout, rules, floor):
    dice = random.Random(f"{layout} {floor}")
    board = under(hill_map(dice, 8, 7, layout), hill_chart(sight=rules))
    if floor:
        board = weather.under(board, Conditions(("mist",), least_detect=floor, cover=1))
    every = hexes(board)
    for _ in range(300):
        firer, target, hexside = *dice.choices(every, k=2), dice.choice(list(Hexside))
        ours, theirs = dice.choices([1, 1, 2, 6], k=2)
        choose = max if hexside is Hexside.DEFENDER else min
        line = Sight(board, hexside).line(firer, target, 0, ours, theirs, "foot")
        expected = choose(oracle(board.map, rules, floor, firer, ours, target, theirs))
        assert (line.total, line.edge.cover("foot") if line.edge else 0) == expected


def assert_agree(sight, firers, targets, ours, theirs):
    lines = [
        [sight.line(a, b, 0, x, y, "foot") for b, y in zip(targets, theirs, strict=True)]
        for a, x in zip(firers, ours, strict=True)
    ]
    totals = [[line.total for line in row] for row in lines]
    assert sight.totals(firers, targets, ours, theirs).tolist() == totals
    covers = [[line.edge.cover("foot") if line.edge else 0 for line in row] for row in lines]
    assert sight.edge_covers(firers, targets, ours, theirs, "foot").tolist() == covers
    capped = sight.capped_totals(firers, targets, ours, theirs)
    assert (np.minimum(capped, 100) == np.minimum(totals, 100)).all()
    edges = [
        sight.last_edge(firers[0], b, ours[0], y, "foot")
        for b, y in zip(targets, theirs, strict=True)
    ]
    assert edges == [line.edge for line in lines[0]]


def assert_viewsheds_agree(sight, hex, ours, theirs):
    every, map = hexes(sight.board), sight.board.map
    out, back = sight.totals_from(hex, ours, theirs), sight.totals_to(hex, ours, theirs)
    for viewshed, matrix in (
        (out, sight.totals([hex], every, ours, theirs)),
        (back, sight.totals(every, [hex], theirs, ours)),
    ):
        expected = np.full((map.height, map.width), -1)
        expected.flat[map.cells(every)] = matrix.ravel()
        assert (viewshed == expected).all()


@pytest.mark.parametrize(("layout", "rules"), list(product(Layout, RULES)))
def test_the_fast_methods_equal_the_single_check(layout, rules):
    dice = random.Random(f"{layout} {rules}")
    for size, ground in (
        ((7, 6), {}),
        ((2, 5), {}),
        ((1, 4), {}),
        ((4, 4), {"levels": [0], "edged": 0}),
    ):
        board = under(hill_map(dice, *size, layout, **ground), hill_chart(sight=rules))
        every, sight = hexes(board), Sight(board, dice.choice(list(Hexside)))
        assert_agree(sight, every, every, *(dice.choices([1, 2, 9], k=len(every)) for _ in "ab"))
        assert_agree(
            sight, every[:9], every, [2] * len(every[:9]), dice.choices([1, 3], k=len(every))
        )
        assert_viewsheds_agree(sight, dice.choice(every), *dice.choices([1, 3], k=2))


@pytest.mark.parametrize("rules", RULES)
@pytest.mark.parametrize("tallest", [1, 2, 3])
def test_on_a_flat_map_only_a_tall_unit_sees_over_a_wood(rules, tallest):
    rows = ["field wood field wood", "wood field . wood", "field wood wood wood"]
    board = under({"rows": rows}, hill_chart(sight=rules))
    every, sight = hexes(board), Sight(board, Hexside.DEFENDER)
    total = sight.line(Hex(0, 0), Hex(2, 0), 0, tallest, tallest).total
    assert total == (0 if tallest > 2 else 2)
    assert_agree(sight, every, every, [tallest] * len(every), [1] * len(every))
    assert_viewsheds_agree(sight, Hex(1, 0), tallest, 1)


@pytest.mark.parametrize(("layout", "rules"), [("odd-r", RULES[0]), ("even-q", RULES[2])])
def test_they_agree_across_the_largest_and_steepest_map(layout, rules):
    dice, side, most = random.Random(layout), limits.MAP_SIDE, limits.VALUE
    document = hill_map(dice, side, side, layout, range(-most, most + 1), edged=0.05)
    board = under(document, hill_chart(sight=rules))
    every, sight = hexes(board), Sight(board, Hexside.DEFENDER)
    some = [every[-1], *dice.sample(every, 60)]
    heights = [dice.randint(1, most) for _ in some]
    assert_agree(sight, [every[0], some[1]], some, [most, 1], heights)
    assert_viewsheds_agree(sight, every[0], most, 1)
