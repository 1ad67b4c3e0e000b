"""Kinds of position that call for more than the nearest objective and the best shot."""

import pytest

from service.formats.documents.built_ins import built_ins
from service.formats.documents.rulesets import RULESET
from service.formats.games.styles import STYLES
from service.rules.computer.advice import advice_text
from service.rules.computer.player import Computer
from service.rules.game import commands as c
from service.rules.hexes import Hex
from tests.rules.computer.test_player import (
    CLASSIC,
    UNARMED,
    decide,
    levels,
    play_against_nobody,
    take_turn,
    whole_game,
)
from tests.support.boards import plains
from tests.support.games import Table, actor, idle, setup, unit

ROCK = UNARMED | {"defense": 40}
LAKES = {
    "terrain": [
        {"keys": ["yellow"], "detect": 1},
        {"keys": ["blue"], "detect": 1, "impassable": True},
    ]
}
PASS = "\n".join(["y y y y y y y y y y", *["y y y y y y b y y y"] * 3, "y y y y y y y y y y"])


def holders(table, level):
    return [each["held_by"] for each in play_against_nobody(table, level)["objectives"]]


@levels
def test_one_unit_takes_every_undefended_objective(level):
    goals = [{"hex": f"{col},0", "held_by": "blue"} for col in (8, 10, 12)]
    units = unit("r1", "13,0"), idle("b1", "0,0", **ROCK)
    table = Table(plains(14, 1), *units, chart="H", objectives=goals, turn_limit=12)
    assert holders(table, level) == ["red"] * 3


@levels
@pytest.mark.parametrize("plug", [["r7", "r8", "r9"], ["b9"]])
def test_it_goes_round_a_pass_that_is_plugged(level, plug):
    units = unit("r1", "8,4", move=2, ew=1), idle("b1", "0,0", **ROCK)
    plugs = (idle(id, "6,4", **ROCK) for id in plug)
    table = Table(PASS, *units, *plugs, chart=LAKES, objectives=["4,4"], turn_limit=10, seed="s")
    assert holders(table, level) == ["red"]


@pytest.mark.parametrize(
    ("level", "corner"),
    [("recruit", "0,0"), ("veteran", "23,0"), ("commander", "0,15"), ("veteran", "23,15")],
)
def test_a_search_reaches_every_corner_in_one_circuit(level, corner):
    units = unit("r1", "20,8"), idle("b1", corner, defense=0, **UNARMED)
    request = setup(plains(24, 16), *units, chart="H", turn_limit=28, seed="s")
    commands, _ = whole_game(request, {"red": level, "blue": "recruit"})
    assert c.Fire("r1", "b1") in commands


def classic(*units, **settings):
    return Table("y y y\ny y y\ny y y", *units, ruleset=CLASSIC, seed="s", **settings)


@levels
def test_it_combines_attacks_for_a_better_column(level):
    table = classic(
        unit("r1", "0,1", move=0), unit("r2", "2,1", move=0), idle("b1", "1,1", defense=6)
    )
    assert decide(table, level=level).command == c.Fire(units=("r1", "r2"), target="b1")


@levels
def test_it_neither_attacks_at_a_loss_nor_gives_orders_that_nothing_reads(level):
    table = classic(unit("r1", "0,1", move=0), idle("b1", "1,1", defense=12))
    computer = Computer(table.rules.board, table.rules.ruleset)
    assert computer.decide(table.game.view(actor("red")), STYLES[level], "").command == c.EndTurn()


@levels
def test_it_values_damage_that_cannot_kill(level):
    table = classic(unit("r1", "0,1", move=0), idle("b1", "1,1", defense=3, steps=4))
    assert decide(table, level=level).command == c.Fire("r1", "b1")


@levels
def test_it_fires_indirectly_on_what_a_friend_sees(level):
    gun = unit("r1", "0,0", move=0, indirect=True, range=9)
    units = gun, unit("r2", "7,0", move=0, attack=0), idle("b1", "6,0")
    assert c.Fire("r1", "b1") in take_turn(Table("y m m m y y y y", *units, seed="s"), level=level)


@levels
def test_it_leaves_an_allys_objective_to_the_ally(level):
    sides = [{"id": "red", "team": "west"}, {"id": "green", "team": "west"}, {"id": "blue"}]
    units = unit("r1", "3,0"), idle("g1", "2,0"), idle("b1", "15,0", **ROCK)
    table = Table(
        plains(16, 1), *units, chart="H", sides=sides, objectives=["2,0", "6,0"], turn_limit=1
    )
    assert c.Move("r1", Hex(6, 0)) in take_turn(table, level=level)


def bought(chart, level="veteran"):
    types = [
        {"id": "sniper", "ew": 4, "attack": 6, "defense": 2, "move": 4, "cost": 10},
        {"id": "brawler", "ew": 9, "attack": 6, "defense": 2, "move": 4, "range": 2, "cost": 10},
    ]
    ruleset = built_ins(RULESET)["standard"].json() | {"range_in": "hexes", "unit_types": types}
    sides = [{"id": "red", "budget": 35}, {"id": "blue", "budget": 10}]
    table = Table(plains(12, 8), chart=chart, ruleset=ruleset, sides=sides, objectives=["5,4"])
    commands = take_turn(table, level=level)
    assert commands[-1] == c.Ready()
    return [x.unit_type for x in commands if isinstance(x, c.Buy)]


@levels
def test_it_spends_its_budget_on_what_suits_the_world(level):
    murk = {"terrain": [{"keys": ["yellow"], "detect": 4}]}
    assert (bought("F", level), bought(murk, level)) == (["sniper"] * 3, ["brawler"] * 3)


def test_a_commander_tells_its_plan():
    units = unit("r1", "0,0", move=0), unit("r2", "0,1", move=0), idle("b1", "3,0", defense=0)
    table = Table("y y y y\ny y y y", *units)
    text = advice_text(table.game.view(actor("red")), decide(table, level="commander"))
    assert text.endswith("The plan: r1 and r2 fire on b1.")


def test_a_commander_deploys_its_force_by_one_plan():
    """Each objective is in reach of one end of the area alone."""
    sides = [{"id": "red", "deployment": {"from": "0,0", "to": "0,14"}}, {"id": "blue"}]
    units = unit("r1", None, move=2), unit("r2", None, move=2), idle("b1", "9,7", **ROCK)
    goals = ["2,0", "2,14"]
    table = Table(plains(10, 15), *units, chart="H", sides=sides, objectives=goals, turn_limit=1)
    decision = decide(table, level="commander")
    north, south = sorted(step.to.row for step in decision.plan)
    assert north <= 2
    assert south >= 12
    assert advice_text(table.game.view(actor("red")), decision).count(" starts at ") == 2


def test_a_commander_goes_round_by_dead_ground():
    """The gun sees only the hexes next to it, and the shortest way leads through two of them."""
    units = unit("r1", "0,1", move=4), unit("b1", "2,2", move=0, ew=1, attack=20, defense=40)
    table = Table(plains(4, 3), *units, chart="H", objectives=["3,1"], turn_limit=1)
    assert c.Move("r1", path=(Hex(1, 0), Hex(2, 0), Hex(3, 0), Hex(3, 1))) in take_turn(
        table, level="commander"
    )


def test_a_hint_is_never_a_standing_order():
    table = Table("y y y y", unit("r1", "0,0", reaction="ask"), idle("b1", "3,0"), seed="s")
    assert not any(isinstance(command, c.SetReaction) for command in take_turn(table))
