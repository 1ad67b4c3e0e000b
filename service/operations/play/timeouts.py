"""Reaction timeouts that fall due with nobody looking."""

from service.operations.logs.playing import time_out
from service.operations.play.games import GAME
from service.operations.service import Service
from service.storage import due as stored


def due(service: Service) -> list[str]:
    with service.database.read() as connection:
        return stored.timeouts(connection, service.now())


def fire(service: Service, id: str) -> None:
    time_out(service, GAME, id)
