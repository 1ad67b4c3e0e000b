"""One player against another, from both seats."""

from collections.abc import Callable

from benchmarks.baseline_players import random_player, rusher, waiter
from service.formats.games.styles import STYLES
from service.json_values import Json
from service.operations.play.local_games import LocalGame, Player, computer_player
from service.rules.computer.player import Computer
from service.rules.computer.style import Style
from service.rules.game.rules import HexGame

Entrant = Style | Callable[[HexGame, str], Player]

CHARTS = "TMFHD"
OPPONENTS: dict[str, Entrant] = {
    "random play": random_player,
    "a waiter": waiter,
    "`recruit`": STYLES["recruit"],
    "a rush": rusher,
}


class Duel:
    def __init__(self, setup: Json, seed: str) -> None:
        self.setup, self.seed = setup, seed
        self.rules = LocalGame.start(setup).rules
        self.computer = Computer(self.rules.board, self.rules.ruleset)

    def score(self, ours: Entrant, theirs: Entrant) -> float:
        """The mean of two games: 1 for a win and a half for a draw."""
        total = 0.0
        for seat in "red", "blue":
            game = LocalGame.start(self.setup | {"seed": f"{self.seed} {seat}"})
            settings = game.state.game.settings
            players = {
                side: self._player(theirs if settings.hostile(side, seat) else ours)
                for side in settings.order
            }
            for _ in game.play(players):
                pass
            result = game.state.game.result
            assert result
            total += seat in result.winners if result.winners else 0.5
        return total / 2

    def _player(self, entrant: Entrant) -> Player:
        if isinstance(entrant, Style):
            return computer_player(self.computer, entrant, self.seed)
        return entrant(self.rules, self.seed)
