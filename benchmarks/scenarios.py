"""Whether the scenarios that we offer are fair, and make both sides fight."""

from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from statistics import median

from benchmarks.baseline_players import sitter
from benchmarks.figures import Effort, Figure, Target
from service.formats.documents.built_ins import built_ins
from service.formats.games.scenarios import SCENARIO
from service.formats.games.styles import STYLES
from service.json_values import Json
from service.operations.play.local_games import BuiltIns, LocalGame, computer_player
from service.operations.simulations.plans import Simulator, planned
from service.rules.computer.player import Computer

Measures = dict[str, float]


def fairness(effort: Effort) -> Iterator[Figure]:
    offered = {id: x.value for id, x in built_ins(SCENARIO).items()}
    with ProcessPoolExecutor() as pool:
        measured = pool.map(partial(measures, games=5 * effort.duels), offered.values())
        by_id = dict(zip(offered, measured, strict=True))
    for name, title, target in (
        ("lead", "Decided games won by a scenario's stronger side", Target(60, "%")),
        ("length", "Turns that its median game lasts", Target(50, "%", at_least=True)),
        ("sitting", "Games won by a side that never moves", Target(25, "%")),
    ):
        values = {id: each[name] for id, each in by_id.items()}
        worst = (min if target.at_least else max)(values.values())
        yield Figure(title, target, worst, ", ".join(f"{k} {x:.0f}" for k, x in values.items()), "")


def measures(scenario: Json, games: int, seed: str = "measuring") -> Measures:
    simulation = planned(BuiltIns(), {"scenario": scenario, "games": games})
    (tally,) = Simulator(simulation.plan, seed).batch(range(games))
    sides = [force.side for force in simulation.lineup.forces]
    return {
        "lead": 100 * max(tally.wins.values()) / tally.decided,
        "length": 100 * median(tally.turns) / simulation.lineup.turn_limit,
        "sitting": max(sitting(scenario, side, games // 4, seed) for side in sides),
    }


def sitting(scenario: Json, side: str, games: int, seed: str) -> float:
    """How often, in percent, this side beats a veteran without moving."""
    rules, wins = LocalGame.start(scenario).rules, 0
    computer = Computer(rules.board, rules.ruleset)
    for number in range(games):
        game = LocalGame.start(scenario | {"seed": f"{seed} {number}"})
        veteran = computer_player(computer, STYLES["veteran"], str(number))
        players = dict.fromkeys(game.state.game.sides, veteran) | {side: sitter(rules, veteran)}
        for _ in game.play(players):
            pass
        assert game.state.game.result
        wins += side in game.state.game.result.winners
    return 100 * wins / games
