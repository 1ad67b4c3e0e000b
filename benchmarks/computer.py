"""How well the veteran plays, and how fast."""

import gc
import time
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from statistics import mean

from msgspec.structs import replace

from benchmarks.duels import CHARTS, OPPONENTS, Duel
from benchmarks.figures import Effort, Figure, Target, interleaved, ms, rounded
from benchmarks.mirrored import mirrored
from benchmarks.whole_games import CATAN_GAMES, catan_games
from service.formats.games.styles import STYLES
from service.json_values import Json
from service.operations.play.local_games import BuiltIns, LocalGame, computer_player
from service.operations.simulations.plans import Simulator, planned
from service.rules.computer.player import Computer
from service.rules.game.commands import EndTurn
from service.rules.log import Actor
from service.rules.movement import ANY_COST, reachable, search
from tests.support.crowds import COSTLIEST

_TARGETS = {"random play": 90, "a waiter": 80, "`recruit`": 65, "a rush": 65}
_GAMES = 10  # in a round


def strength(effort: Effort) -> Iterator[Figure]:
    with ProcessPoolExecutor() as pool:
        duels = list(pool.map(_scores, range(effort.duels * len(CHARTS))))
    for name, target in _TARGETS.items():
        by_chart = {
            chart: 100 * mean(scores[name] for scores in duels[n :: len(CHARTS)])
            for n, chart in enumerate(CHARTS)
        }
        yield Figure(
            f"The veteran's score against {name}",
            Target(target, "%", at_least=True),
            mean(by_chart.values()),
            f"{2 * len(duels):,} games",
            "a draw is half",
        )
        yield Figure(
            "The same, on its worst chart",
            Target(50, "%", at_least=True),
            min(by_chart.values()),
            ", ".join(f"{chart} {score:.0f}" for chart, score in by_chart.items()),
            "",
        )


def _scores(number: int) -> dict[str, float]:
    duel = Duel(mirrored(f"measuring {number}", CHARTS[number % len(CHARTS)]), str(number))
    return {name: duel.score(STYLES["veteran"], foe) for name, foe in OPPONENTS.items()}


def speed(effort: Effort) -> Iterator[Figure]:
    plan = planned(BuiltIns(), {"scenario": "shelf-ice", "games": 1}).plan
    simulator, places = Simulator(plan, "speed"), iter(range(0, 10**6, _GAMES))

    def veterans() -> float:
        first, began = next(places), time.process_time()
        simulator.batch(range(first, first + _GAMES))
        return _GAMES / (time.process_time() - began)

    def catan() -> float:
        began = time.process_time()
        catan_games()
        return CATAN_GAMES / (time.process_time() - began)

    gc.freeze()
    theirs, ours = interleaved(effort.rounds, catan, veterans)
    yield Figure(
        "Veterans' games of shelf-ice, on one core",
        Target(0.35, "x", at_least=True),
        ours / theirs,
        f"{rounded(ours)} games/s",
        f"{rounded(theirs)} games/s, Catanatron's random play",
    )
    # The large map is three times as far across, so its game gets the turns to come to blows.
    usual, large = mirrored("size", "D"), mirrored("size", "D", 58, 38, 40) | {"turn_limit": 12}
    small, big = interleaved(effort.rounds, *(partial(_slowest_turn, x) for x in (usual, large)))
    yield Figure(
        "A game's slowest turn, with ten times the units and the area",
        Target(100, "x"),
        big / small,
        f"{ms(big)}, 40 a side",
        f"{ms(small)}, 4 a side",
    )
    yield _costliest(effort)


def _costliest(effort: Effort) -> Figure:
    """Against one search of the largest map, as a unit's `journey` may need."""
    games = {name: LocalGame.start(make()) for name, make in COSTLIEST.items()}
    board = games["499 against 1"].rules.board

    def one_search() -> float:
        began = time.process_time()
        search(board, board.map.origin, "grav", ANY_COST, ())
        return time.process_time() - began

    decisions = (partial(_first_decision, game) for game in games.values())
    baseline, *taken = interleaved(effort.rounds, one_search, *decisions)
    slowest, name = max(zip(taken, games, strict=True))
    return Figure(
        "The costliest decision at the limits of size, by a new computer",
        Target(10, "x"),
        slowest / baseline,
        f"{ms(slowest)}, {name}",
        f"{ms(baseline)}, one search of 200 x 200",
    )


def _first_decision(game: LocalGame) -> float:
    # No shot is good enough to take at once, so it weighs moves as well as shots.
    style, view = replace(STYLES["veteran"], fire_at_once=99), game.view(Actor("side", "red"))
    reachable.cache_clear()
    began = time.process_time()
    Computer(game.rules.board, game.rules.ruleset).decide(view, style, "")
    return time.process_time() - began


def _slowest_turn(setup: Json) -> float:
    game = LocalGame.start(setup | {"seed": "size"})
    player = computer_player(Computer(game.rules.board, game.rules.ruleset), STYLES["veteran"], "")
    slowest, began = 0.0, time.process_time()
    for played in game.play({"red": player, "blue": player}):
        slowest = max(slowest, time.process_time() - began)
        if isinstance(played.command, EndTurn):
            began = time.process_time()
    return slowest
