"""Fit each unit type's `cost` from veterans' games, and check the costs on other games."""

import json
import math
import random
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from statistics import mean, median

import click

from benchmarks.cost_model import CostModel, Game
from benchmarks.duels import CHARTS
from benchmarks.mirrored import WIDTH, mirrored
from service.errors import Refusal
from service.formats.documents.rulesets import RULESET, require_playable
from service.formats.games.styles import STYLES
from service.json_values import Json
from service.operations.play.local_games import BuiltIns, LocalGame, computer_player
from service.rules.computer.player import Computer
from service.rules.game.pieces import SURVIVING
from service.rules.hexes import Hex
from service.rules.movement import may_stand
from service.rules.terrain import Board

Costs = Mapping[str, int]
Match = tuple[list[str], list[str]]

MEDIAN_COST = 20
_MOST_UNITS = 12  # of a side
_GAMES_ON_A_MAP = 10
_MAPS_BETWEEN_FITS = 10


class Arena:
    def __init__(self, ruleset: str, charts: Sequence[str]) -> None:
        self.document, self.charts = _named(ruleset), charts
        self.ruleset = BuiltIns().find(RULESET, self.document, "").value
        require_playable(self.ruleset)
        self.mobile = [id for id, each in self.ruleset.unit_types.items() if each.move]

    def play(self, seed: str, chart: str, matches: Sequence[Match], costs: Costs) -> Iterator[Game]:
        """On one map, which is the same from either side."""
        setup, computer = mirrored(seed, chart, units=_MOST_UNITS), None
        setup |= {"chart": _named(chart), "ruleset": self.document}
        board = BuiltIns().board(setup)
        for number, (red, blue) in enumerate(matches):
            units = [
                *self._placed(board, setup, "red", red),
                *self._placed(board, setup, "blue", blue),
            ]
            game = LocalGame.start(setup | {"units": units, "seed": f"{seed} {number}"})
            computer = computer or Computer(game.rules.board, game.rules.ruleset)
            veteran = computer_player(computer, STYLES["veteran"], str(number))
            for _ in game.play({"red": veteran, "blue": veteran}):
                pass
            yield Game(chart, red, blue, _score(game, costs))

    def _placed(self, board: Board, setup: Json, side: str, force: list[str]) -> Iterator[Json]:
        """Near its start, or if it cannot move, near an objective in its side's half."""
        starts = [unit for unit in setup["units"] if unit["side"] == side]
        half = [hex for hex, _ in board.map.hexes() if (hex.col < WIDTH // 2) == (side == "red")]
        goals = [hex for hex in half if str(hex) in setup["objectives"]]
        for start, type in zip(starts, force, strict=False):
            profile = self.ruleset.unit_types[type]
            wanted = [Hex(*map(int, start["hex"].split(",")))] if profile.move else goals
            free = (hex for hex in half if may_stand(board[hex], profile.unit_class))
            _, hex = min((board.layout.distance(hex, x), hex) for hex in free for x in wanted)
            half.remove(hex)
            yield start | {"type": type, "hex": str(hex)}


def _named(document: str) -> str | Json:
    return json.loads(Path(document).read_text()) if document.endswith(".json") else document


def _score(played: LocalGame, costs: Costs) -> float:
    """Red's, with a tie broken by the survivors' cost, as in a game with budgets."""
    game, standings = played.state.game, []
    for side in "red", "blue":
        alive = [x for x in game.units.values() if x.side == side and x.status in SURVIVING]
        held = sum(holder == side for holder in game.holders.values())
        standings.append((bool(alive), held, sum(costs[x.profile.type or ""] for x in alive)))
    red, blue = standings
    return 0.5 if red == blue else float(red > blue)


def _of_one_type(dice: random.Random, type: str, costs: Costs) -> list[str]:
    budget = dice.uniform(3, 6) * median(costs.values())
    return [type] * max(2, min(round(budget / costs[type]), _MOST_UNITS))


def _mixed(dice: random.Random, types: Sequence[str], costs: Costs, price: float) -> list[str]:
    """Of some forces drawn at random, the one nearest the price."""
    size = price / mean(costs[type] for type in types)
    sizes = [max(1, min(round(size * dice.uniform(0.7, 1.3)), _MOST_UNITS)) for _ in range(30)]
    forces = (dice.choices(types, k=each) for each in sizes)
    return min(forces, key=lambda force: abs(sum(costs[type] for type in force) - price))


def _trial(dice: random.Random, arena: Arena, costs: Costs) -> Match:
    """Close games between unlike forces tell the most."""
    ours = _of_one_type(dice, dice.choice(list(costs)), costs)
    price = len(ours) * costs[ours[0]] * math.exp(dice.gauss(0, 0.25))
    theirs = _mixed(dice, arena.mobile, costs, price)
    return (ours, theirs) if dice.random() < 0.5 else (theirs, ours)


def _read(record: Path) -> list[Game]:
    return [Game(*json.loads(line)) for line in record.read_text().splitlines()]


def _keep(record: Path, games: Sequence[Game]) -> None:
    with record.open("a") as file:
        file.writelines(f"{json.dumps(game)}\n" for game in games)


@click.group(help=__doc__)
@click.option("--ruleset", default="standard", help="A built-in's id, or a .json file.")
@click.option("--chart", "charts", multiple=True, default=tuple(CHARTS), help="Likewise.")
@click.pass_context
def main(context: click.Context, ruleset: str, charts: Sequence[str]) -> None:
    try:
        context.obj = Arena(ruleset, charts)
    except (Refusal, OSError) as error:
        raise click.UsageError(str(error)) from None
    if not context.obj.mobile:
        raise click.UsageError("The ruleset has no unit type that can move.")


@main.command()
@click.argument("record", type=click.Path(dir_okay=False, path_type=Path))
@click.option("--games", "wanted", default=3000, help="Play until RECORD holds this many.")
@click.pass_obj
def fit(arena: Arena, record: Path, wanted: int) -> None:
    """Print the costs, and what each type is worth on each chart for its cost."""
    record.touch()
    model, games = CostModel(arena.ruleset), _read(record)
    costs = model.costs(games, MEDIAN_COST)
    while len(games) < wanted:
        number = math.ceil(len(games) / _GAMES_ON_A_MAP)
        if number % _MAPS_BETWEEN_FITS == 0:
            costs = model.costs(games, MEDIAN_COST)
        dice, chart = random.Random(number), arena.charts[number % len(arena.charts)]
        matches = [_trial(dice, arena, costs) for _ in range(_GAMES_ON_A_MAP)]
        played = list(arena.play(f"fitting {number}", chart, matches, costs))
        _keep(record, played)
        games += played
    worth = [model.worth(games, chart) for chart in arena.charts]
    click.echo("\t".join(["type", "cost", *arena.charts]))
    for id, cost in model.costs(games, MEDIAN_COST).items():
        click.echo("\t".join([id, str(cost), *(f"{each[id]:.2f}" for each in worth)]))


@main.command()
@click.argument("record", type=click.Path(dir_okay=False, path_type=Path))
@click.option("--maps", default=40, help="Each type plays on each from both seats.")
@click.pass_obj
def check(arena: Arena, record: Path, maps: int) -> None:
    """Print each mobile type's score against mixed forces, at the ruleset's own costs.

    The maps are new to RECORD. Their games are added to it, for the next fit.
    """
    record.touch()
    first = len(_read(record))
    costs = arena.ruleset.costs
    if unpriced := [type for type in arena.mobile if type not in costs]:
        raise click.UsageError(f"These types have no `cost`: {', '.join(unpriced)}.")
    scores: dict[str, list[float]] = {type: [] for type in arena.mobile}
    for number in range(first, first + maps):
        dice, matches = random.Random(f"checking {number}"), []
        for type in arena.mobile:
            ours = _of_one_type(dice, type, costs)
            theirs = [_mixed(dice, arena.mobile, costs, len(ours) * costs[type]) for _ in range(2)]
            matches += [(ours, theirs[0]), (theirs[1], ours)]
        chart = arena.charts[number % len(arena.charts)]
        games = list(arena.play(f"checking {number}", chart, matches, costs))
        _keep(record, games)
        for type, as_red, as_blue in zip(arena.mobile, games[::2], games[1::2], strict=True):
            scores[type] += [as_red.score, 1 - as_blue.score]
    click.echo(f"type\tscore, which luck moves by about {50 / math.sqrt(2 * maps):.0f} points")
    for type, each in scores.items():
        click.echo(f"{type}\t{mean(each):.0%}")


if __name__ == "__main__":
    main(prog_name="python -m benchmarks.fit_costs")
