"""A hex game in this process, with no server or database.

game = LocalGame.start({"map": "demo", "chart": "F", "sides": ..., "units": ...})
hexes = game.options(red, "r1").reachable
game.step(red, Move("r1", to=min(hexes)))
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import NamedTuple, Self, TypeVar

from service.errors import Invalid, NotFound, unknown
from service.formats.documents.built_ins import built_ins
from service.formats.documents.document import Document, DocumentKind
from service.json_values import Json
from service.operations.documents.library import Library
from service.operations.play.games import GAME, rules_for
from service.operations.service import new_seed
from service.rules.computer.player import Computer
from service.rules.computer.style import Style
from service.rules.dice import Streams, streams
from service.rules.game.commands import Command
from service.rules.game.dispatch import commander
from service.rules.game.events import Told
from service.rules.game.rules import HexGame
from service.rules.game.state.fog import view_of
from service.rules.game.state.state import State
from service.rules.game.view.options import Options, options
from service.rules.game.view.views import View
from service.rules.log import Actor, Order
from service.rules.playthrough import Playthrough

T = TypeVar("T")


Player = Callable[[View], Command]
"""Chooses a side's next command from its view."""


class Played(NamedTuple):
    actor: Actor
    command: Command
    story: Sequence[Told]


def computer_player(computer: Computer, style: Style, seed: str) -> Player:
    def choose(view: View) -> Command:
        decision = computer.decide(view, style, seed)
        assert decision
        return decision.command

    return choose


class LocalGame(Playthrough[State]):
    rules: HexGame

    @classmethod
    def start(cls, request: Json, dice: Streams | None = None, at: int = 0) -> Self:
        """From what POST /v1/games takes, with built-in or inline documents."""
        if request.get("campaign"):
            raise Invalid("A campaign is kept by a server. Give the planet.", pointer="/campaign")
        _, setup, documents = GAME.prepare(BuiltIns(), request)
        rules = rules_for(documents)
        dice = dice or streams(setup.get("seed") or new_seed())
        return cls(rules, dice, rules.begin(GAME.for_rules(setup) | {"at": at}, dice))

    def step(self, actor: Actor, command: Command) -> Sequence[Told]:
        """As `give`, but faster, since nothing is recorded."""
        self.state, story = self.rules.step(self.state, Order(command, actor, 0), self.dice)
        return story

    def play(self, players: Mapping[str, Player]) -> Iterator[Played]:
        """Play to the end, with one player for each side."""
        while sides := self.state.game.waiting_for():
            actor = Actor("side", sides[0])
            command = players[sides[0]](self.view(actor))
            yield Played(actor, command, self.step(actor, command))

    def view(self, actor: Actor) -> View:
        return view_of(self.state, actor)

    def options(self, actor: Actor, unit: str) -> Options:
        board = self.rules.board_in(self.state)
        return options(board, self.rules.ruleset, *commander(self.state, actor, unit))


class BuiltIns(Library):
    """The documents that can be named with no server."""

    def __init__(self) -> None:
        pass  # it has no service and no caller

    def get(self, kind: DocumentKind[T], reference: str) -> Document[T]:
        shipped = {id.lower(): each.named(id, 1) for id, each in built_ins(kind).items()}
        if reference.lower() not in shipped:
            raise NotFound(unknown(kind.name, reference, shipped))
        return shipped[reference.lower()]
