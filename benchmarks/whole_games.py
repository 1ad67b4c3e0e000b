"""Whole games in one process, against another engine's."""

import gc
import random
import time
from collections.abc import Callable, Iterator
from functools import partial

import catanatron

from benchmarks.figures import Effort, Figure, Target, interleaved, rounded
from service.operations.play.local_games import LocalGame
from service.rules.combat.odds import hit_chance
from service.rules.game.commands import Command, Deploy, EndTurn, Fire, Move, Ready
from service.rules.log import REFEREE, Actor

_SCENARIOS = "hold-the-gulf", "shelf-ice", "blind-hunt"
_GAMES = 30  # in a round
CATAN_GAMES = 8


def figures(effort: Effort) -> Iterator[Figure]:
    scripted_games()  # fills the boards' viewsheds, as the first games of a simulation do
    gc.freeze()  # as the server does, so that neither side walks all that is imported
    catan, ours = interleaved(
        effort.rounds, partial(_rate, catan_games), partial(_rate, scripted_games)
    )
    yield Figure(
        "Scripted whole games in process",
        Target(0.25, "x", at_least=True),
        ours / catan,
        f"{rounded(ours)} commands/s",
        f"{rounded(catan)} actions/s, Catanatron's random play",
    )


def scripted_games() -> int:
    """How many commands they took."""
    commands = 0
    for seed in map(str, range(_GAMES)):
        game = LocalGame.start({"scenario": _SCENARIOS[int(seed) % 3], "seed": seed})
        for actor, command in _script(game, random.Random(seed)):
            game.step(actor, command)
            commands += 1
    return commands


def _script(game: LocalGame, dice: random.Random) -> Iterator[tuple[Actor, Command]]:
    """Each unit moves to a random hex of its options, then takes the best shot that it has."""
    for side in game.view(REFEREE).sides.values():
        actor = Actor("side", side.id)
        for unit in game.view(actor).undeployed(side.id):
            yield actor, Deploy(unit.id, dice.choice(game.options(actor, unit.id).deployment))
        if not side.ready:
            yield actor, Ready()
    while side := game.view(REFEREE).active_side:
        actor = Actor("side", side)
        for id in game.view(actor).own:
            if hexes := list(game.options(actor, id).reachable):
                yield actor, Move(id, to=dice.choice(hexes))
            if targets := game.options(actor, id).targets:
                yield actor, Fire(id, max(targets, key=lambda t: hit_chance(t.shot)).enemy.id)
        if not game.view(actor).result:
            yield actor, EndTurn()


def catan_games() -> int:
    actions = 0
    for seed in range(1, CATAN_GAMES + 1):
        game = catanatron.Game([catanatron.RandomPlayer(c) for c in catanatron.Color], seed=seed)
        game.play()
        actions += len(game.state.actions)
    return actions


def _rate(play: Callable[[], int]) -> float:
    began = time.process_time()
    return play() / (time.process_time() - began)
