"""What the computer would do next in a player's place."""

from service.errors import Forbidden
from service.formats.games.styles import STYLES
from service.json_values import Json
from service.operations.logs.seats import Seat
from service.operations.play.games import computer_for
from service.operations.runtime import costs
from service.rules.computer.advice import advice_text
from service.rules.game.pieces import Level
from service.rules.game.state.fog import view_of
from service.rules.game.state.state import State
from service.rules.game.words.wording import command_json
from service.rules.log import REFEREE, SPECTATOR, Actor

_SEED = "advice"  # not the game's, of which no answer may give a hint


def advice(seat: Seat[State], level: Level = "veteran") -> Json:
    """The referee is advised for the side that play waits for, from what that side knows."""
    game, actor = seat.state.game, seat.actor
    if actor == SPECTATOR:
        raise Forbidden("A spectator commands no units.")
    if actor == REFEREE and (sides := game.waiting_for()):
        actor = Actor("side", sides[0])
    view = view_of(seat.state, actor)
    computer = computer_for(seat.documents)
    with costs.thinking():
        decision = computer.decide(view, STYLES[level], _SEED, orders=False)
    costs.owe(decision.work if decision else 0)  # counted, not timed: a time could tell a secret
    return {
        "version": seat.version,
        "side": actor.side,
        "command": decision and command_json(decision.command),
        "text": advice_text(view, decision),
    }
