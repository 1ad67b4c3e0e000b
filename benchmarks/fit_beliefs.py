"""Fit where a commander expects unseen enemies: `python -m benchmarks.fit_beliefs GAMES`.

Veterans play the tuning games. Each hidden enemy's true hex is one choice among all that could hide
it, and the weights are those that make these choices likeliest. It prints them for computer.json.
"""

import json
import sys
from collections import defaultdict
from collections.abc import Iterator

import numpy as np

from benchmarks.family import member
from service.formats.games.styles import STYLES
from service.operations.play.local_games import LocalGame, computer_player
from service.rules.computer.commander.beliefs import hiding_places, suspects
from service.rules.computer.player import Computer
from service.rules.computer.survey import Numbers
from service.rules.game.commands import Move

Choice = tuple[Numbers, int]  # each hex's clues, and the hex that it was
_PRIOR = 1.0  # how strongly weights are drawn to 0


def choices(number: int) -> Iterator[tuple[str, Choice]]:
    game = LocalGame.start(member("tuning", number)[1] | {"seed": str(number)})
    computer = Computer(game.rules.board, game.rules.ruleset)
    player = computer_player(computer, STYLES["veteran"], str(number))
    for n, played in enumerate(game.play(dict.fromkeys(game.state.game.sides, player))):
        view = game.view(played.actor)
        if n % 2 or not isinstance(played.command, Move) or played.actor.side != view.active_side:
            continue
        known = computer.intelligence(view)
        if not (known.friends and (places := hiding_places(known)).hexes):
            continue
        enemies = game.state.game.enemies(played.actor.side or "")
        hidden = [x for x in enemies if x.id not in view.others and x.at in places.hexes]
        for each in suspects(known, places):
            for unit in hidden:
                if each.id == (unit.id if unit.id in view.last_seen else None):
                    yield each.case, (each.clues, places.hexes.index(unit.at))


def fitted(made: list[Choice]) -> Numbers:
    """By Newton's method, with short steps."""
    weights = np.zeros(made[0][0].shape[1])
    for _ in range(25):
        slope, curve = -_PRIOR * weights, _PRIOR * np.eye(len(weights))
        for clues, chosen in made:
            chances = np.exp((scores := clues @ weights) - scores.max())
            chances /= chances.sum()
            centered = clues - chances @ clues
            slope += centered[chosen]
            curve += centered.T * chances @ centered
        step = np.linalg.solve(curve, slope)
        weights += step / max(1, abs(step).max())
    return weights


def main(games: int) -> None:
    by_case = defaultdict[str, list[Choice]](list)
    for number in range(games):
        for case, choice in choices(number):
            by_case[case].append(choice)
    for case, made in sorted(by_case.items()):
        print(f'"{case}": {json.dumps(fitted(made).round(2).tolist())},')


if __name__ == "__main__":
    main(int(sys.argv[1]))
