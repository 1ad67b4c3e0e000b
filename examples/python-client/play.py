"""Plays three turns of Open Ice for both sides. Needs GRAVLINE (the address) and KEY."""

import math
import os
import uuid
from typing import TypeVar

from gravline_client import AuthenticatedClient, models
from gravline_client.api.games import (
    create_game,
    get_game,
    get_scenario,
    get_unit_options,
    send_game_command,
)

Answer = TypeVar("Answer")
Command = models.GameCommandMove | models.GameCommandFire | models.GameCommandEndTurn

client = AuthenticatedClient(os.environ.get("GRAVLINE", "http://127.0.0.1:8000"), os.environ["KEY"])


def ok(answer: Answer | models.Problem | None) -> Answer:
    if isinstance(answer, models.Problem):
        raise SystemExit(f"{answer.code}: {answer.detail}")
    if answer is None:
        raise SystemExit("That was no answer of Gravline's. Check the address in GRAVLINE.")
    return answer


def send(id: str, side: str, command: Command) -> None:
    receipt = send_game_command.sync(
        id, client=client, side=side, body=command, idempotency_key=str(uuid.uuid4())
    )
    for event in ok(receipt).events:
        match event:
            case models.GameEventMoved():
                print(f"{side}: {event.unit} entered {len(event.path)} hexes")
            case models.GameEventFired():
                print(f"{side}: {event.unit} {'hit' if event.hit else 'missed'} {event.target}")
            case _:  # also any type that a later release adds
                print(f"{side}: {event.text}")


def advance(id: str, side: str, unit: str) -> None:
    options: models.UnitOptions = ok(get_unit_options.sync(id, unit, client=client, side=side))
    if hexes := [each.hex_ for each in options.reachable]:
        nearest = min(hexes, key=lambda at: math.hypot(at.col - 12, at.row - 4))
        send(id, side, models.GameCommandMove("move", unit, to=nearest))
    options = ok(get_unit_options.sync(id, unit, client=client, side=side))
    if options.targets:
        send(id, side, models.GameCommandFire("fire", unit=unit, target=options.targets[0].id))


def main() -> None:
    scenario: models.Scenario = ok(get_scenario.sync("first-contact", client=client))
    setup = models.GameSetup.from_dict(scenario.to_dict() | {"seed": "example"})
    id = ok(create_game.sync(client=client, body=setup)).id
    game: models.Game = ok(get_game.sync(id, client=client))
    while (side := game.active_side) and game.turn <= 3:
        view: models.Game = ok(get_game.sync(id, client=client, side=side))
        for unit in view.units:
            if unit.side == side:
                advance(id, side, unit.id)
        view = ok(get_game.sync(id, client=client, side=side))
        if "end_turn" in view.commands:
            send(id, side, models.GameCommandEndTurn("end_turn"))
        game = ok(get_game.sync(id, client=client))
    print(f"Game {id} is {game.status} in turn {game.turn}.")


if __name__ == "__main__":
    main()
