"""The worker's part. Keys take turns, a batch at a time, so the job's ids are keys'."""

import logging
from typing import NamedTuple

import msgspec

from service.errors import Unavailable
from service.formats.times import SECOND
from service.operations.service import Service
from service.operations.simulations.plans import added, batch_size, kept_simulator
from service.rules.computer.player import VERSION
from service.rules.simulation.tally import Lineup, Tally
from service.storage import credentials, simulations, usage
from service.storage.database import Connection
from service.storage.pages import Record

_log = logging.getLogger("gravline")

CLAIM = 10 * SECOND
"""A batch is another worker's to take if its own has not been heard from for this long."""
_MOST_TRIES = 10
OTHER_VERSION = "Gravline was upgraded, and its computer now plays differently. Run it again."


class Batch(NamedTuple):
    id: str
    places: range
    seed: str
    plan: bytes


class _Unwanted(Exception):
    """The simulation was cancelled, or another worker has finished this batch."""


def lineup_of(row: Record) -> Lineup:
    return msgspec.json.decode(row.lineup, type=Lineup)


def tallies_of(row: Record) -> list[Tally]:
    return msgspec.json.decode(row.tallies, type=list[Tally])


def due(service: Service) -> list[str]:
    with service.database.read() as connection:
        return simulations.keys_waiting(connection, service.now())


def play(service: Service, key_id: str) -> None:
    batch, heard_at = claim(service, key_id), service.now()
    if batch is None:
        return
    service.queues.nudge("simulations", key_id)

    def keep_claim() -> None:
        nonlocal heard_at
        if (now := service.now()) > heard_at + CLAIM // 4:
            with service.database.write() as connection:
                if not simulations.keep_batch(connection, batch.id, batch.places[0], now + CLAIM):
                    raise _Unwanted
            heard_at = now

    try:
        tallies = kept_simulator(batch.plan, batch.seed).batch(batch.places, keep_claim)
    except _Unwanted:
        return
    except Unavailable:
        raise
    except Exception:
        _log.exception("simulation %s failed", batch.id)
        with service.database.write() as connection:
            _fail(connection, batch.id, "A game could not be played. The host's log says why.")
    else:
        _count(service, batch, tallies)


def claim(service: Service, key_id: str) -> Batch | None:
    with service.database.write() as connection:
        id = simulations.next_of(connection, key_id, now := service.now())
        row = simulations.find(connection, id, lock=True) if id else None
        if row is None or row.failure or not credentials.is_live(connection, key_id):
            return None
        lineup = lineup_of(row)
        if lineup.player_version != VERSION:
            _fail(connection, row.id, OTHER_VERSION)
            return None
        if dropped := simulations.retake_batch(connection, row.id, now, now + CLAIM):
            if dropped.tries > _MOST_TRIES:
                _fail(connection, row.id, "Its workers keep stopping, perhaps for lack of memory.")
                return None
            places = range(dropped.first, dropped.first + dropped.games)
        elif places := range(row.dealt, row.total)[: batch_size(row.game_work)]:
            simulations.add_batch(connection, row.id, places, now + CLAIM)
        else:
            return None
        dealt = max(row.dealt, places.stop)
        simulations.change(connection, row.id, status="running", dealt=dealt, dealt_at=now)
        return Batch(row.id, places, lineup.seed, simulations.plan_of(connection, row.id) or b"")


def _count(service: Service, batch: Batch, more: list[Tally]) -> None:
    """Only whoever removes a batch's row adds its games, so none is counted twice."""
    with service.database.write() as connection:
        row = simulations.find(connection, batch.id, lock=True)
        if not (row and simulations.remove_batches(connection, row.id, first=batch.places[0])):
            return
        tallies = msgspec.json.encode(added(tallies_of(row), more))
        played, grown = row.played + len(batch.places), len(tallies) - len(row.tallies)
        simulations.change(
            connection,
            row.id,
            status="finished" if played == row.total else "running",
            played=played,
            tallies=tallies,
            stored_bytes=row.stored_bytes + grown,
        )
        usage.add(connection, row.key_id, usage.Usage(stored_bytes=grown))


def _fail(connection: Connection, id: str, why: str) -> None:
    simulations.change(connection, id, status="failed", failure=why)
    simulations.remove_batches(connection, id)
