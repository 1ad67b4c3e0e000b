"""Reaction timeouts that fall due with nobody looking."""

from service.operations.logs.playing import time_out
from service.operations.play.games import GAME
from service.operations.service import CLOCKS_DIFFER_BY, Service
from service.storage import due as stored
from service.storage import logs
from service.storage.queues import LOOK_AHEAD, Due


def due(service: Service) -> Due:
    return service.read(stored.timeouts, service.now() + LOOK_AHEAD)


def fire(service: Service, id: str) -> None:
    time_out(service, GAME, id)
    log = logs.find(service.database, id)
    if log and log.deadline and log.deadline <= service.now() + CLOCKS_DIFFER_BY:
        service.queues.nudge("timeouts", id, log.deadline)  # a faster clock sent it early
