"""The worker's part. Callers are served in rotation, a slice of one batch at a time."""

import logging
import time
from typing import NamedTuple

import msgspec

from service.errors import Unavailable
from service.formats.times import SECOND
from service.operations.service import Service
from service.operations.simulations.plans import (
    WORK_A_SECOND,
    Progress,
    added,
    batch_size,
    kept_simulator,
)
from service.rules.computer.player import VERSION
from service.rules.simulation.tally import Lineup, Tally
from service.storage import keys, simulations, tables
from service.storage.database import Connection
from service.storage.queues import Due
from service.storage.rows import Record, Rows

_log = logging.getLogger("gravline")

CLAIM = 10 * SECOND
"""A batch is another worker's to take if its own has not been heard from for this long."""
SLICE_S = 1.0
"""After so much CPU time a batch is paused, even in the middle of a game."""
_MOST_TRIES = 10
OTHER_VERSION = "Gravline was upgraded, and its computer now plays differently. Run it again."


class Batch(NamedTuple):
    id: str
    places: range
    seed: str
    plan: bytes
    progress: Progress | None

    def row(self, connection: Connection) -> Rows:
        return Rows(connection, tables.batches, simulation_id=self.id, first=self.places[0])


def lineup_of(row: Record) -> Lineup:
    return msgspec.json.decode(row.lineup, type=Lineup)


def tallies_of(row: Record) -> list[Tally]:
    return msgspec.json.decode(row.tallies, type=list[Tally])


def due(service: Service) -> Due:
    return service.read(simulations.due)


def play(service: Service, caller: str) -> None:
    if batch := claim(service, caller):
        service.queues.nudge("simulations", caller)  # another process may take the next batch
        try:
            _play_a_slice(service, batch)
        except Unavailable:
            raise
        except Exception:
            _log.exception("simulation %s failed", batch.id)
            with service.database.write() as connection:
                _fail(connection, batch.id, "A game could not be played. The host's log says why.")
    if (at := due(service).get(caller)) is not None:
        service.queues.nudge("simulations", caller, at)


def _play_a_slice(service: Service, batch: Batch) -> None:
    began, heard_at = time.thread_time(), service.now()
    simulator = kept_simulator(batch.plan, batch.seed)
    progress = batch.progress or simulator.start()
    for _ in simulator.play(batch.places, progress):
        if time.thread_time() - began >= SLICE_S:
            break
        if (now := service.now()) > heard_at + CLAIM // 4:
            with service.database.write() as connection:
                if not batch.row(connection).change(until=now + CLAIM):
                    return  # it was cancelled, or another worker has finished this batch
            heard_at = now
    progress.cpu_s += time.thread_time() - began
    _keep(service, batch, progress)


def claim(service: Service, caller: str) -> Batch | None:
    with service.database.write() as connection:
        id = simulations.next_of(connection, caller, now := service.now())
        row = simulations.find(connection, id, lock=True) if id else None
        if row is None or row.failure:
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
            batches = Rows(connection, tables.batches, simulation_id=row.id)
            batches.add(first=places[0], games=len(places), until=now + CLAIM, tries=1)
        else:
            return None
        simulation = Rows(connection, tables.simulations, id=row.id)
        simulation.change(status="running", dealt=max(row.dealt, places.stop), dealt_at=now)
        plan = simulation.value("plan")
    left = dropped and dropped.progress
    progress = msgspec.json.decode(left, type=Progress) if left else None
    return Batch(row.id, places, lineup.seed, plan, progress)


def _keep(service: Service, batch: Batch, progress: Progress) -> None:
    """Pause or count the batch. From now on, its simulation's games are charged as these cost."""
    ended = progress.games == len(batch.places)
    work = int(progress.cpu_s * WORK_A_SECOND / (progress.games + (not ended))) or 1
    paused = None if ended else msgspec.json.encode(progress)
    with service.database.write() as connection:
        if not (row := simulations.find(connection, batch.id, lock=True)):
            return
        if paused:
            batch.row(connection).change(progress=paused, until=0, tries=0)
            Rows(connection, tables.simulations, id=row.id).change(
                game_work=max(work, row.game_work)
            )
        elif batch.row(connection).remove():
            _count(connection, row, progress, work)  # only by whoever removed it, so only once


def _count(connection: Connection, row: Record, batch: Progress, game_work: int) -> None:
    tallies = msgspec.json.encode(added(tallies_of(row), batch.tallies))
    played, grown = row.played + batch.games, len(tallies) - len(row.tallies)
    Rows(connection, tables.simulations, id=row.id).change(
        status="finished" if played == row.total else "running",
        played=played,
        game_work=game_work,
        tallies=tallies,
        stored_bytes=row.stored_bytes + grown,
    )
    keys.add_usage(connection, row.key_id, keys.Usage(stored_bytes=grown))


def _fail(connection: Connection, id: str, why: str) -> None:
    Rows(connection, tables.simulations, id=id).change(status="failed", failure=why)
    Rows(connection, tables.batches, simulation_id=id).remove()
