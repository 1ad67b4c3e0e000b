from collections import Counter
from dataclasses import replace
from fractions import Fraction
from itertools import product
from pathlib import Path

import icepool
import pytest

from service.errors import Invalid
from service.formats.documents.rulesets import RULESET
from service.rules.combat.odds import odds
from service.rules.combat.shot import Combatant, Term, aim, fire
from service.rules.combat.units import values_of
from service.rules.dice import Roll, TableDice
from service.rules.hexes import Hex
from service.rules.sight.detection import Hexside
from service.rules.sight.sight import Sight
from tests.support.boards import STANDARD, board, drawn

# The play aid's firing table, from -10 to +10. Each mark is a total from 2 to 12 that hits.
FIRING_TABLE = """
    ..........x  .........x.  .........xx  ........x.x  ........xx.  ........xxx  .......x.xx
    .......xx.x  .......xxxx  ......xx.xx  ......xxxx.  .....x.xxxx  .....xxx.xx  ....x.xxxxx
    ....xxx.xxx  ....xxxxx.x  ....xxxxxxx  .x..xxxxxxx  ...xxxxxxxx  .x.xxxxxxxx  .xxxxxxxxxx
"""
HITS = {
    differential: {total for total, mark in enumerate(marks, 2) if mark == "x"}
    for differential, marks in enumerate(FIRING_TABLE.split(), -10)
}
CHANCES_IN_36 = [1, 2, 3, 4, 5, 6, 7, 8, 10, 12, 14, 16, 18, 20, 22, 24, 26, 28, 30, 32, 35]
EFFECTS = {
    "grav": lambda score: "destroyed",
    "hover": lambda score: "destroyed",
    "jump-infantry": lambda s: "none" if s <= 2 else "disrupted" if s <= 6 else "destroyed",
    "armored-infantry": lambda s: "none" if s <= 2 else "disrupted" if s <= 7 else "destroyed",
    "militia": lambda s: "disrupted" if s <= 5 else "destroyed",
    "fort": lambda s: "none" if s <= 3 else "ew-1" if s <= 5 else "ew-2" if s <= 7 else "destroyed",
}


def shot(row, firer, target, chart="T", ruleset=STANDARD, **options):
    """From the first hex of a row of hexes to the last."""
    ends = (Hex(0, 0), firer), (Hex(len(row.split()) - 1, 0), target)
    units = [Combatant(hex, ruleset.profile(u.get("type"), values_of(u), "")) for hex, u in ends]
    ground = board(drawn(row), chart)
    line = Sight(ground, Hexside.DEFENDER).line(units[0].hex, units[1].hex, 0)
    return aim(Sight(ground, Hexside.DEFENDER), ruleset, *units, line.total, **options)


def at(differential, unit_class="grav", cover="y"):
    defense = {"y": 0, "b": 1, "g": 2, "c": 3}[cover]
    target = {"ew": 9, "defense": 0, "class": unit_class}
    return shot(
        f"y y {cover}",
        {"ew": 9, "attack": 0},
        target,
        modifiers=[Term("test", differential + defense)],
    )


@pytest.mark.parametrize("differential", range(-12, 13))
def test_every_cell_of_the_firing_table(differential):
    column = max(-10, min(10, differential))
    aimed = at(differential)
    assert (aimed.differential, aimed.column) == (differential, column)
    for dice in product(range(1, 7), repeat=2):
        assert fire(aimed, TableDice(dice)).hit == (sum(dice) in HITS[column])
    assert odds(aimed)["hit"] == Fraction(CHANCES_IN_36[column + 10], 36)


@pytest.mark.parametrize("unit_class", EFFECTS)
@pytest.mark.parametrize(("cover", "defense"), [("y", 0), ("b", 1), ("g", 2), ("c", 3)])
def test_odds_equal_icepools(unit_class, cover, defense):
    two_dice = 2 @ icepool.d6
    effect = (two_dice - defense).map(EFFECTS[unit_class])
    for differential, hits in HITS.items():
        expected = two_dice.is_in(hits).if_else(effect, "none")
        chances = odds(at(differential, unit_class, cover))
        del chances["hit"]
        assert chances == {name: expected.probability(name) for name in chances}
        assert sum(chances.values()) == 1


@pytest.mark.parametrize(("to_hit", "for_effect"), [("1d100", "1d100"), ("3d4", "2d5")])
def test_odds_equal_the_resolver_run_over_every_throw(to_hit, for_effect):
    on_hit = [{"up_to": 1, "effect": "none"}, {"up_to": 5, "effect": "hurt"}, {"effect": "dead"}]
    document = {
        "firing_table": {"dice": to_hit, "columns": [{"differential": 0, "hits": [3, 7, 8, 12]}]},
        "effects": [{"id": "hurt"}, {"id": "dead"}],
        "classes": [{"id": "squad", "dice": for_effect, "on_hit": on_hit}],
    }
    unit = {"ew": 9, "attack": 0, "defense": 0}
    aimed = shot("y y g", unit, unit, ruleset=RULESET.read(document).value)
    rolls = [Roll.read(dice) for dice in (to_hit, for_effect)]
    faces = [range(1, roll.sides + 1) for roll in rolls for _ in range(roll.number)]
    outcomes = [fire(aimed, TableDice(throw)) for throw in product(*faces)]
    ways = Counter(each.effect.id for each in outcomes) + Counter(hit=sum(o.hit for o in outcomes))
    expected = {name: Fraction(count, len(outcomes)) for name, count in ways.items()}
    assert odds(aimed) == expected | {"destroyed": 0}


@pytest.mark.parametrize("unit_class", EFFECTS)
def test_every_effect_roll(unit_class):
    aimed = at(10, unit_class, "g")
    for dice in product(range(1, 7), repeat=2):
        outcome = fire(aimed, TableDice([6, 6, *dice]))
        assert outcome.effect.id == EFFECTS[unit_class](sum(dice) - 2)
        assert outcome.effect_dice == (() if unit_class in ("grav", "hover") else dice)


@pytest.mark.parametrize(
    ("row", "firer", "target_class", "bonus"),
    [
        ("y y y", {"weapon": "particle"}, "hover", 1),
        ("y y y", {"weapon": "particle"}, "jump-infantry", 1),
        ("y y y", {"weapon": "particle"}, "armored-infantry", 1),
        ("y y y", {"weapon": "particle"}, "militia", 1),
        ("y y y", {"weapon": "particle"}, "grav", 0),
        ("y y y", {"weapon": "particle"}, "fort", 0),
        ("y y y", {"weapon": "bolts"}, "grav", 1),
        ("y y y", {"weapon": "bolts"}, "hover", 0),
        ("y", {"weapon": "gatling"}, "grav", 2),
        ("y y", {"weapon": "gatling"}, "grav", 2),
        ("y y y", {"weapon": "gatling"}, "grav", 0),
        ("y y", {"active_defense": True, "defense": 4}, "grav", 4),
        ("y y", {"defense": 4}, "grav", 0),
        ("y y y", {"active_defense": True}, "grav", 0),
        ("y y", {"weapon": "gatling", "active_defense": True, "defense": 3}, "grav", 5),
    ],
)
def test_bonuses(row, firer, target_class, bonus):
    aimed = shot(
        row, {"ew": 4, "attack": 6} | firer, {"ew": 3, "defense": 2, "class": target_class}
    )
    assert aimed.differential == 4 + 6 + bonus - (3 + 2)


def test_only_missiles_take_extra_targets_at_one_less_each():
    assert shot("y y y", {"type": "zeta6"}, {"type": "zeta6"}, extra_targets=2).differential == 0
    with pytest.raises(Invalid, match="missiles"):
        shot("y y y", {"type": "zeta5"}, {"type": "zeta6"}, extra_targets=1)


def test_on_ice_plains_a_short_ranged_tank_hits_across_the_whole_map():
    aimed = shot("y " * 200, {"type": "aza3"}, {"type": "aza3"}, "F")
    assert fire(aimed, TableDice([4, 4])).effect.id == "destroyed"


@pytest.mark.parametrize("chart", "FD")
def test_a_chasm_hides_nothing_but_defends_by_2(chart):
    in_the_open, in_a_chasm = (
        shot(row, {"type": "xi4"}, {"type": "xi4"}, chart) for row in ("y y y", "y y+r y+r")
    )
    assert in_a_chasm.total == 0
    assert in_a_chasm.differential == in_the_open.differential - 2


def test_range_is_compared_with_the_terrain_total_unless_the_ruleset_counts_hexes():
    gatling, in_hexes = {"type": "chi2"}, replace(STANDARD, range_in="hexes")  # EW 4, range 2
    assert shot("y b b", gatling, gatling).reason is None
    assert shot("y b g", gatling, gatling).reason == "out_of_range"
    assert shot("y b g", gatling, gatling, ruleset=in_hexes).reason is None
    assert shot("y y y y", gatling, gatling, ruleset=in_hexes).reason == "out_of_range"


def test_a_detected_neighbor_is_always_in_range_but_an_undetected_one_is_safe():
    assert shot("y c", {"type": "aza3"}, {"type": "aza3"}).reason is None
    assert shot("y c", {"type": "l-mil"}, {"type": "aza3"}).reason == "not_detected"


def test_a_shot_that_cannot_be_taken_uses_no_dice_and_cannot_hit():
    aimed, dice = shot("y c c", {"type": "aza3"}, {"type": "aza3"}), TableDice([6, 6])
    assert (fire(aimed, dice).hit, dice.used, odds(aimed)["hit"]) == (False, [], 0)


def test_the_33_unit_types_equal_the_counters():
    counters = (Path(__file__).parents[2] / "fixtures/counters.csv").read_text().splitlines()[1:]
    assert len(counters) == 33
    assert counters == [
        f"{id},{p.unit_class},{p.ew},{p.attack},{p.weapon},{p.range},{p.defense},{p.move}"
        for id, p in STANDARD.unit_types.items()
        if p.active_defense
    ]
