"""Whether the scenarios that we offer are fair, make both sides fight, and reward skill.

Each is started by its id, as a player starts it, so its set-up is open.
"""

from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from statistics import median

from benchmarks.baseline_players import sitter
from benchmarks.figures import FULL, Effort, Figure, Target
from service.formats.documents.built_ins import built_ins
from service.formats.games.scenarios import SCENARIO
from service.formats.games.styles import STYLES
from service.operations.play.local_games import BuiltIns, LocalGame, computer_player
from service.operations.simulations.plans import Simulator, planned
from service.rules.computer.player import Computer
from service.rules.simulation.tally import Lineup, Tally

Measures = dict[str, float]


def fairness(effort: Effort) -> Iterator[Figure]:
    offered = built_ins(SCENARIO)
    with ProcessPoolExecutor() as pool:
        measured = pool.map(partial(measures, games=1000 if effort is FULL else 4), offered)
        by_id = dict(zip(offered, measured, strict=True))
    for name, title, target in (
        ("wins", "Games won by a scenario's stronger side", Target(55, "%")),
        ("lead", "Decided games won by that side", Target(60, "%")),
        ("length", "Turns that its median game lasts", Target(50, "%", at_least=True)),
        ("sitting", "Games won by a side that never moves", Target(25, "%")),
        ("skill", "The veteran against the recruit in a classic game", Target(60, "%", True)),
    ):
        values = {id: each[name] for id, each in by_id.items() if name in each}
        worst = (min if target.at_least else max)(values.values())
        yield Figure(title, target, worst, ", ".join(f"{k} {x:.0f}" for k, x in values.items()), "")


def measures(id: str, games: int, seed: str = "measuring") -> Measures:
    lineup, tally = simulated(id, games, seed, {})
    sides, most = [force.side for force in lineup.forces], max(tally.wins.values(), default=0)
    found = {
        "wins": 100 * most / games,
        "lead": 100 * most / max(tally.decided, 1),
        "length": 100 * median(tally.turns) / lineup.turn_limit,
        "sitting": max(sitting(id, side, games // 4, seed) for side in sides),
    }
    if id.startswith("classic-"):
        found["skill"] = 100 - sum(recruit(id, side, games // 4, seed) for side in sides) / 2
    return found


def simulated(id: str, games: int, seed: str, players: dict[str, str]) -> tuple[Lineup, Tally]:
    simulation = planned(BuiltIns(), {"scenario": id, "games": games, "players": players})
    (tally,) = Simulator(simulation.plan, seed).batch(range(games))
    return simulation.lineup, tally


def recruit(id: str, side: str, games: int, seed: str) -> float:
    """What a recruit on this side scores against a veteran, in percent. A draw counts half."""
    _, tally = simulated(id, games, seed, {side: "recruit"})
    return 100 * (tally.wins.get(side, 0) + (games - tally.decided) / 2) / games


def sitting(id: str, side: str, games: int, seed: str) -> float:
    """How often, in percent, this side beats a veteran without moving."""
    rules, wins = LocalGame.start({"scenario": id}).rules, 0
    computer = Computer(rules.board, rules.ruleset)
    for number in range(games):
        game = LocalGame.start({"scenario": id, "seed": f"{seed} {number}"})
        veteran = computer_player(computer, STYLES["veteran"], str(number))
        players = dict.fromkeys(game.state.game.sides, veteran) | {side: sitter(rules, veteran)}
        for _ in game.play(players):
            pass
        assert game.state.game.result
        wins += side in game.state.game.result.winners
    return 100 * wins / games
