"""What a veteran would do next in a player's place."""

from service.errors import Forbidden
from service.formats.games.styles import STYLES
from service.json_values import Json
from service.operations.logs.reading import latest_events, look
from service.operations.logs.seats import Ticket
from service.operations.play.games import computer_for
from service.operations.runtime import costs, prices
from service.operations.service import Service
from service.rules.computer.advice import advice_text
from service.rules.computer.player import EVENTS_READ
from service.rules.game.state.fog import view_of
from service.rules.game.state.state import State
from service.rules.game.words.wording import command_json
from service.rules.log import REFEREE, SPECTATOR, Actor

_SEED = "advice"  # not the game's, of which no answer may give a hint


def advice(service: Service, ticket: Ticket[State]) -> Json:
    """The referee is advised for the side that play waits for, from what that side knows."""
    seat = look(service, ticket)
    game, actor = seat.state.game, seat.actor
    if actor == SPECTATOR:
        raise Forbidden("A spectator commands no units.")
    if actor == REFEREE and (side := game.waiting_for()):
        actor = Actor("side", side)
    view = view_of(seat.state, actor)
    if actor.side and view.settings.strict and view.must_act(actor.side):
        costs.charge(prices.advising(seat.documents["map"].value, view))
    with service.database.read() as connection:
        recent = latest_events(connection, seat.log, str(actor), EVENTS_READ)
    decision = computer_for(seat.documents).decide(view, recent, STYLES["veteran"], _SEED)
    return {
        "version": seat.version,
        "side": actor.side,
        "command": decision and command_json(decision.command),
        "text": advice_text(view, decision),
    }
