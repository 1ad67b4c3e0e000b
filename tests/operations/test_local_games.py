from fractions import Fraction

import pytest

from service.errors import Invalid, NotNow
from service.operations.play.local_games import LocalGame
from service.rules.combat.odds import hit_chance
from service.rules.game.commands import Fire, Move, SetReaction
from service.rules.hexes import Hex
from tests.support.games import Match, actor, idle, setup, unit

RED = actor("red")
DUEL = setup("y y g y y", unit("r1", "0,0", move=3), idle("b1", "4,0", type="eta5"), seed="s")


def test_options_are_values():
    options = LocalGame.start(DUEL).options(RED, "r1")
    costs = {hex: reach.cost for hex, reach in options.reachable.items()}
    assert costs == {Hex(1, 0): 1, Hex(2, 0): 3}
    (target,) = options.targets
    # 4 EW + 6 attack + 1 for particle against hover, less 3 EW and 3 defense: 24 in 36.
    assert (target.enemy.id, hit_chance(target.shot)) == ("b1", Fraction(24, 36))
    assert options.commands == [Move, Fire, SetReaction]


def test_a_seed_plays_as_it_does_over_http(owner):
    game, served = LocalGame.start(DUEL), Match(owner, DUEL)
    shot = game.give(RED, Fire("r1", "b1"))[0].shown["side:red"]
    assert shot["dice"] == served.do("red", "fire", unit="r1", target="b1")[0]["dice"]


def test_a_refusal_changes_nothing():
    game = LocalGame.start(DUEL)
    before = game.view(RED)
    with pytest.raises(NotNow):
        game.give(RED, Move("r1", to=Hex(3, 0)))
    assert game.view(RED) == before


@pytest.mark.parametrize(
    ("fields", "pointer"),
    [
        ({"map": "map-123"}, "/map"),
        ({"map": None, "chart": None, "planet": "p1", "campaign": "campaign-1"}, "/campaign"),
    ],
)
def test_what_only_a_server_keeps_is_refused(fields, pointer):
    with pytest.raises(Invalid) as refusal:
        LocalGame.start(DUEL | fields)
    assert refusal.value.faults[0].pointer == pointer
