"""A large log is stored and deleted in short steps, unseen, so that others can write meanwhile."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress

from service.errors import Unavailable
from service.formats.times import SECOND
from service.operations.logs.recording import Recording
from service.operations.runtime import quotas
from service.operations.service import Service
from service.storage import logs
from service.storage.database import STEP_BYTES, STEP_ROWS, Connection
from service.storage.keys import Usage
from service.storage.rows import weight

SWEEP_EVERY_S = 60
_SILENT_TIMEOUTS = 6  # an import that takes no step for so many database timeouts has crashed


@contextmanager
def stored_ahead(recording: Recording) -> Iterator[Callable[[Connection], None]]:
    """Store a new log's rows, hidden, except for the last batch.

    Yields the work that adds the log and that batch. If it is not committed, the rows are deleted.
    """
    service, log, batches = recording.seat.service, recording.seat.log, _batches(recording.rows())
    batch, reserved = next(batches), False
    lease = _SILENT_TIMEOUTS * service.settings.database_timeout_s * SECOND
    bodies = {slot: document.body for slot, document in recording.seat.documents.items()}
    log.stored_bytes = weight([log.state, *bodies.values()]) + recording.weight
    usage = Usage(logs=1, stored_bytes=log.stored_bytes)

    def renew(connection: Connection) -> None:
        if reserved and not logs.renew(connection, log.id, service.now() + lease):
            raise Unavailable("Storing it took too long. Send it again.", retry_after_s=2)

    def add(connection: Connection) -> None:
        renew(connection)
        for work in recording.also:
            work(connection)
        quotas.charge(service, connection, log.key_id, usage)
        logs.add(connection, log, bodies)
        logs.append(connection, log.id, batch)

    try:
        for following in batches:
            with service.database.step() as connection:
                renew(connection)
                if not reserved:
                    quotas.charge(service, connection, log.key_id, usage)  # only to refuse early
                    quotas.refund(connection, log.key_id, usage)
                    logs.reserve(connection, log, service.now() + lease)
                    reserved = True
                logs.append(connection, log.id, batch)
            batch = following
        yield add
    finally:
        if reserved:
            sweep_log(service, log.id)


def sweep_log(service: Service, id: str, due_by: int = logs.ANY_TIME) -> None:
    """Delete a hidden log's rows. What an outage or a stop leaves, a later `sweep` finds."""
    more = True
    with suppress(Unavailable):
        while more and not service.closing.is_set():
            with service.database.step() as connection:
                more = logs.sweep(connection, id, due_by)


def sweep(service: Service) -> None:
    """Delete what crashed imports and deletions have left. Any worker may."""
    now = service.now()
    with suppress(Unavailable):
        if not service.closing.is_set():
            for id in service.read(logs.to_sweep, now):
                sweep_log(service, id, now)


def _batches(rows: Iterable[logs.Row]) -> Iterator[list[logs.Row]]:
    batch: list[logs.Row] = []
    size = 0
    for row in rows:
        if len(batch) == STEP_ROWS or size >= STEP_BYTES:
            yield batch
            batch, size = [], 0
        batch.append(row)
        size += len(row[-1])
    yield batch
