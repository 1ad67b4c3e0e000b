"""The count of a decision's work, and what the computer does when it runs out."""

import pytest
from msgspec.structs import replace

from service.formats.games.styles import STYLES
from service.operations.play.local_games import LocalGame
from service.rules.computer.player import Computer
from service.rules.computer.work import MOST_WORK
from service.rules.game import commands as c
from service.rules.hexes import Hex
from tests.support.crowds import COSTLIEST, SIDE, crowd, varied
from tests.support.games import actor, idle, unit

VETERAN = STYLES["veteran"]
SLOW_TO_FIRE = replace(VETERAN, fire_at_once=99)


def computer_for(game):
    return Computer(game.rules.board, game.rules.ruleset)


def decide(game, side="red", style=VETERAN, computer=None):
    return (computer or computer_for(game)).decide(game.view(actor(side)), style, "whim")


@pytest.mark.parametrize("name", COSTLIEST)
def test_at_the_limits_of_size_a_decision_is_within_the_cap_and_is_allowed(name):
    game = LocalGame.start(COSTLIEST[name]())
    computer, state = computer_for(game), game.state
    for style in SLOW_TO_FIRE, STYLES["commander"]:
        game.state = state
        decision = decide(game, style=style, computer=computer)
        assert 1 < decision.work <= MOST_WORK
        assert isinstance(decision.command, c.Move | c.Fire | c.Deploy)
        assert game.step(actor("red"), decision.command)


def test_hundreds_of_units_that_may_react_are_within_the_cap():
    game = LocalGame.start(varied(1, 499, gap=2, reaction=["ask"]))
    mover = game.state.game.units["red-000"]
    game.give(actor("red"), c.Move(mover.id, Hex(mover.at.col, 1)))
    decision = decide(game, "blue")
    assert isinstance(decision.command, c.React)
    assert 1 < decision.work <= MOST_WORK


def test_a_decision_in_a_built_in_scenario_costs_a_few_points():
    game = LocalGame.start({"scenario": "first-contact", "seed": "few"})
    assert 1 <= decide(game, game.state.game.waiting_for()[0]).work <= 5


def test_neither_the_command_nor_its_work_depends_on_what_was_decided_before():
    game = LocalGame.start(varied(40, 40, side=80, gap=8))
    used = computer_for(game)
    for _ in range(8):
        decision = decide(game, style=SLOW_TO_FIRE, computer=used)
        assert decision == decide(game, style=SLOW_TO_FIRE)
        game.give(actor("red"), decision.command)


def test_the_work_tells_nothing_of_hidden_enemies():
    few, many = crowd(20, 1, side=60, move=[5]), crowd(1, 200, side=60)
    many = few | {"units": few["units"][:20] + many["units"][1:]}
    assert decide(LocalGame.start(few)) == decide(LocalGame.start(many))


def test_when_the_count_runs_out_the_last_unit_still_gets_its_move():
    """Each guard would stay, and weighing one costs a search of the whole map."""
    guards = [unit(f"r{n:02}", f"0,{5 * n}", move=33) for n in range(20)]
    posts = [{"hex": guard["hex"], "held_by": "red"} for guard in guards]
    request = crowd(1, 1) | {
        "map": {"rows": [" ".join(["yellow"] * SIDE)] * SIDE},
        "chart": "H",
        "units": [*guards, unit("r99", "100,100"), idle("b1", "199,199")],
        "objectives": [*posts, "102,100"],
        "turn_limit": 1,
    }
    game, decisions = LocalGame.start(request), []
    computer = computer_for(game)
    while decision := decide(game, computer=computer):
        game.give(actor("red"), decision.command)
        decisions.append(decision)
    moves = [each.command for each in decisions if isinstance(each.command, c.Move)]
    assert moves[-1] == c.Move("r99", Hex(102, 100))
    assert 1 < len(moves) < len(guards) / 2
    assert max(each.work for each in decisions) < MOST_WORK / 4
