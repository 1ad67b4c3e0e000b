"""What the computer does in positions where the right play is plain. Strength is benchmarked."""

import random

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from service.errors import Invalid
from service.formats.documents.built_ins import built_ins
from service.formats.documents.maps import MAP
from service.formats.documents.rulesets import RULESET
from service.formats.games.styles import STYLES
from service.operations.play.local_games import LocalGame, computer_player
from service.rules.computer.advice import advice_text
from service.rules.computer.player import Computer, way_out
from service.rules.game import commands as c
from service.rules.game.words.wording import command_json
from service.rules.hexes import Hex
from tests.support.boards import hill_chart, hill_map, maps, plains
from tests.support.games import HIT, Table, actor, give, idle, setup, unit
from tests.support.planets import with_odds

levels = pytest.mark.parametrize("level", STYLES)
UNARMED = {"attack": 0, "range": 0, "ew": 0, "move": 0}


def decide(table, side="red", level="veteran"):
    computer, view = Computer(table.rules.board, table.rules.ruleset), table.game.view(actor(side))
    return computer.decide(view, STYLES[level], "whim", orders=False)


def take_turn(table, side="red", level="veteran"):
    """The commands that it gave."""
    commands = []
    while decision := decide(table, side, level):
        commands.append(decision.command)
        give(table, side, command_json(decision.command))
    return commands


def play_against_nobody(table, level):
    while not table.state.game.result:
        take_turn(table, "red", level) or table.do("blue", "end_turn")
    return table.view("referee")


def whole_game(request, levels):
    game = LocalGame.start(request)
    computer = Computer(game.rules.board, game.rules.ruleset)
    players = {side: computer_player(computer, STYLES[x], "whim") for side, x in levels.items()}
    return [played.command for played in game.play(players)], game.state.game


@levels
@pytest.mark.parametrize("move", [1, 2, 5])
def test_with_no_contacts_it_takes_undefended_objectives_in_time(level, move):
    map = "y y y g y y y m m m y\ny y y y y y y m m m y\ny g y y y y y m m m y"
    units = unit("r1", "0,0", move=move), unit("r2", "0,2", move=move), idle("b1", "10,1")
    table = Table(map, *units, objectives=["5,0", "5,2"], turn_limit=7)
    assert [each["held_by"] for each in play_against_nobody(table, level)["objectives"]] == [
        "red",
        "red",
    ]


@levels
def test_with_no_objectives_it_seeks_out_a_hidden_enemy(level):
    units = unit("r1", "0,0"), idle("b1", "15,7", **UNARMED)
    table = Table(plains(16, 8), *units, chart="H", seed="hunt", turn_limit=20)
    assert table.enemies("red") == []
    assert play_against_nobody(table, level)["result"]["winners"] == ["red"]


@levels
def test_a_wreck_draws_nothing(level):
    def after(*more):
        units = unit("r1", "4,0"), idle("b1", "15,0", **UNARMED), *more
        table = Table("y y y y y y y y y y y y m m m y", *units, objectives=["8,0"], turn_limit=2)
        if more:
            table.do("red", "fire", unit="r1", target="b2", dice=HIT)
        table.do("red", "end_turn")
        table.do("blue", "end_turn")
        return take_turn(table, level=level)

    assert after(idle("b2", "0,0", defense=6)) == after()
    assert c.Move("r1", Hex(8, 0)) in after()


@levels
def test_it_takes_the_better_of_two_shots(level):
    units = unit("r1", "2,0"), idle("b1", "0,0", defense=9), idle("b2", "4,0", defense=0)
    shots = [x for x in take_turn(Table("y y y y y", *units), level=level) if type(x) is c.Fire]
    assert shots == [c.Fire("r1", "b2")]


def test_a_veteran_goes_round_by_dead_ground_where_a_recruit_crosses_the_open():
    """The watcher's EW is so poor that it sees nothing in the lakes."""
    map = "b b b b b b b\nb y y y y y b\ny y y y y y y\ny y y y y y y"
    units = unit("r1", "0,1", move=3), unit("b1", "3,3", attack=12, defense=20, move=0, ew=0)
    shots = {}
    for level in STYLES:
        table = Table(map, *units, objectives=["6,1"], turn_limit=4)
        assert play_against_nobody(table, level)["objectives"][0]["held_by"] == "red"
        shots[level] = sum(e["type"] == "fired" and e["unit"] == "b1" for e in table.events("blue"))
    assert shots["recruit"] > shots["veteran"] == 0


def test_a_veteran_keeps_a_hopeless_shot_until_its_target_leaves_the_city():
    map = "\n".join(["y y y y y y y y"] * 2 + ["y y y y y y+c y y"] + ["y y y y y y y y"] * 2)
    units = unit("r1", "0,2", move=0), idle("b1", "5,2", defense=12)
    assert c.Fire("r1", "b1") in take_turn(Table(map, *units), level="recruit")
    assert c.Fire("r1", "b1") not in take_turn(Table(map, *units))


def test_a_veteran_keeps_nothing_back_when_no_enemy_will_move_again():
    units = idle("r1", "5,0", defense=8), unit("b1", "0,0", move=0)
    table = Table("y y y y y y+c\ny y y y y y", *units, turn_limit=1)
    table.do("red", "end_turn")
    assert c.Fire("b1", "r1") in take_turn(table, "blue")


@pytest.mark.parametrize(("defense", "answer"), [(0, c.React("b1")), (30, c.Pass())])
def test_it_answers_a_move_that_was_waiting_when_it_took_over(defense, answer):
    table = Table("y y y y", unit("r1", "0,0", defense=defense), unit("b1", "3,0", reaction="ask"))
    table.do("red", "move", unit="r1", to="1,0")
    assert decide(table, "red") is None
    assert decide(table, "blue").command == answer


@levels
def test_it_deploys_what_cannot_move_on_the_objective(level):
    units = unit("r1", type="m-mil"), unit("r2"), idle("b1", "8,0")
    sides = [{"id": "red", "deployment": {"from": "0,0", "to": "4,0"}}, {"id": "blue"}]
    options = {"sides": sides, "objectives": ["2,0"], "holding": "occupy", "turn_limit": 3}
    table = Table("y y y y y m m m y", *units, **options)
    assert c.Deploy("r1", Hex(2, 0)) in take_turn(table, level=level)


def test_a_veteran_sets_out_before_a_forecast_blizzard_would_make_it_late():
    """From the chasm, the objective is one move away, but two in a blizzard."""

    def first_move(storm):
        planet = {"type": "ice", "seed": "p", "traits": ["blizzards"]}
        table = Table(
            "m y y y+r y y y y y y y y",
            unit("r1", "0,0", move=6),
            idle("b1", "11,0", defense=20),
            chart=None,
            planet=planet,
            hazards=True,
            objectives=["8,0"],
            turn_limit=2,
            fixed={"turn/1/blizzards/storm": [1 if storm else 6]},
        )
        take_turn(table)
        return table.state.game.units["r1"].at.col

    assert (first_move(storm=False), first_move(storm=True)) == (3, 5)


@levels
@pytest.mark.parametrize(("lair", "heading"), [("1,5", -1), ("39,5", 1)])
def test_in_an_open_set_up_it_makes_for_a_fort_that_it_has_never_seen(level, lair, heading):
    units = unit("r1", "20,5", move=2), idle("b1", lair, **UNARMED)
    table = Table(plains(41, 11), *units, chart="H", open_setup=True)
    for turn in range(1, 6):
        take_turn(table, level=level)
        table.do("blue", "end_turn")
        assert (table.state.game.units["r1"].at.col - 20) * heading >= turn


@pytest.mark.parametrize("when", [{}, {"arrives": 2}])
def test_a_veteran_fears_a_hidden_gun_by_its_stated_values(when):
    """The gun is hidden on its mountain, and sees the whole plain."""

    def danger(attack):
        gun = unit("b1", "6,0", move=0, attack=attack, ew=9, range=9, **when)
        units = unit("r1", "0,0", ew=0, defense=12, move=1), gun, idle("b2", "7,0", **UNARMED)
        table = Table("y y y y y y m m", *units, objectives=["2,0"], turn_limit=2, open_setup=True)
        assert table.enemies("red") == []
        return decide(table).why.danger

    assert danger(attack=12) > 2 * danger(attack=0) > 0


def test_it_fires_at_one_of_a_stack_if_a_shared_shot_is_too_weak_for_another():
    columns = [{"ratio": ratio, "hits": [1, 2, 3, 4]} for ratio in ("1:1", "2:1", "3:1")]
    table = {"dice": "1d6", "by": "ratio", "below_first": "none", "columns": columns}
    ruleset = built_ins(RULESET)["standard"].json() | {"firing_table": table}
    firer = unit("r1", "0,0", weapon="missiles", attack=6, move=0)
    units = firer, idle("b1", "2,0", defense=1), idle("b2", "2,0", defense=9)
    assert c.Fire("r1", "b1") in take_turn(Table("y y y", *units, ruleset=ruleset))


def test_the_way_out_is_always_allowed():
    table = Table("y y y y", unit("r1"), unit("b1", "3,0", reaction="ask"), turn_limit=1)
    while side := next(iter(table.state.game.waiting_for()), None):
        view = table.game.view(actor(side))
        give(table, side, command_json(way_out(table.rules.board, table.rules.ruleset, view)))
    assert table.state.game.result.reason == "turn_limit"


ODDS_TABLE = built_ins(RULESET)["standard"].json() | {
    "range_in": "hexes",
    "stacking_limit": 1,
    "firing_table": {
        "dice": "1d6",
        "by": "ratio",
        "columns": [
            {"ratio": "1:2", "results": [{"up_to": 5, "effect": "none"}, {"effect": "ew-2"}]},
            {
                "ratio": "1:1",
                "results": [{"up_to": 3, "effect": "disrupted"}, {"effect": "destroyed"}],
            },
        ],
    },
}
CLASSIC = ODDS_TABLE | {
    "reactions": False,
    "zones_of_control": True,
    "combined_fire": True,
    "pass_through_friends": True,
    "bonuses": [{"reason": "above", "value": 1, "firer_higher": True}],
    "effects": [
        *ODDS_TABLE["effects"],
        {"id": "repulsed", "damage": 1, "on": "firer"},
        {"id": "driven", "damage": 1, "retreat": 1},
    ],
    "firing_table": {
        "dice": "1d6",
        "by": "ratio",
        "columns": [
            {"ratio": "1:2", "results": [{"up_to": 4, "effect": "repulsed"}, {"effect": "driven"}]},
            {"ratio": "1:1", "results": [{"up_to": 5, "effect": "none"}, {"effect": "driven"}]},
            {"ratio": "2:1", "results": [{"up_to": 1, "effect": "none"}, {"effect": "driven"}]},
        ],
    },
}
CLIFFS = {
    "terrain": [
        {"keys": ["yellow", "orange"], "name": "flat", "detect": 0, "defense": 0, "move": 1},
        {"keys": ["red-brown"], "name": "road", "detect": 0, "defense": 0, "move": 1, "road": True},
        {
            "keys": ["brown"],
            "name": "cliff",
            "detect": 9,
            "defense": 0,
            "move": 1,
            "impassable": True,
        },
        {
            "keys": ["blue"],
            "name": "sea",
            "detect": 0,
            "defense": 0,
            "move": 9,
            "impassable_to": ["hover"],
        },
        {"keys": ["green", "city"], "name": "wood", "detect": 1, "defense": 99, "move": 3},
    ]
}
TRAITS = [
    "blizzards",
    "strange-radiation",
    "really-cold",
    "meteors",
    "active-tectonics",
    "predators",
]


@st.composite
def odd_games(draw):
    hilly, dice = draw(st.booleans()), random.Random(draw(st.integers(0, 999)))
    map = hill_map(dice, 7, 5) if hilly else draw(maps(8))
    col, row = MAP.read(map).value.origin
    cells = [(x, y, w) for y, line in enumerate(map["rows"]) for x, w in enumerate(line.split())]
    hexes = draw(st.permutations([f"{col + x},{row + y}" for x, y, word in cells if word != "."]))
    units = [
        unit(
            id,
            draw(st.sampled_from([hex, None])),
            draw(st.sampled_from(["zeta6", "eta5", "m-mil"])),
        )
        | draw(st.sampled_from([{}, {"move": 99}, {"ew": 0}, {"reaction": "ask"}, UNARMED]))
        | draw(st.sampled_from([{}, {}, {"steps": 3}, {"indirect": True}, {"height": 2}]))
        for id, hex in zip(["r1", "b1", "r2", "g1", "b2", "r3"], hexes, strict=False)
    ]
    units += [unit("b9", hexes[0], arrives=2)] * draw(st.booleans())
    planet = {"type": "ice", "seed": "p", "traits": TRAITS, "table": with_odds(up_to=2)}
    goals = draw(st.lists(st.sampled_from(hexes), max_size=6, unique=True))
    return setup(
        map,
        *units,
        chart=hill_chart() if hilly else draw(st.sampled_from([*"TMFHD", CLIFFS, CLIFFS])),
        ruleset=draw(st.sampled_from(["standard", ODDS_TABLE, CLASSIC])),
        objectives=[{"hex": hex, "points": draw(st.integers(0, 3))} for hex in goals],
        holding=draw(st.sampled_from(["move", "occupy"])),
        turn_limit=3,
        seed="odd",
        **draw(st.sampled_from([{}, {"planet": planet, "hazards": True}])),
    )


@settings(max_examples=30)
@given(odd_games(), st.lists(st.sampled_from(list(STYLES)), min_size=3, max_size=3))
def test_on_any_map_chart_and_ruleset_its_commands_are_allowed_and_repeat(request, chosen):
    try:
        sides = LocalGame.start(request).state.game.sides
    except Invalid:
        assume(False)
    levels = dict(zip(sides, chosen, strict=False))
    commands, game = whole_game(request, levels)
    assert game.result
    # A worker has no memory of the commands before, and must choose the same.
    again = LocalGame.start(request)

    def afresh(view):
        computer = Computer(again.rules.board, again.rules.ruleset)
        decision = computer.decide(view, STYLES[levels[view.actor.side]], "whim")
        assert advice_text(view, decision).endswith(".")
        return decision.command

    assert [each.command for each in again.play(dict.fromkeys(sides, afresh))] == commands
