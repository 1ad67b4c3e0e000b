"""Simulations, and the batches of their games that workers are playing."""

from sqlalchemy import BigInteger, ColumnElement, case, func, literal, select, update

from service.storage.database import Connection
from service.storage.due import CALLER
from service.storage.queues import Due
from service.storage.rows import Page, Record, page
from service.storage.tables import LIVE, UNFINISHED, batches, keys, simulations

_ALL_BUT_THE_PLAN = [column for column in simulations.c if column is not simulations.c.plan]
_LIVE = (keys.c.id == simulations.c.key_id) & LIVE


def find(connection: Connection, id: str, *, lock: bool = False) -> Record | None:
    """Lock a simulation before its batches, and both before its key."""
    statement = select(*_ALL_BUT_THE_PLAN).filter_by(id=id)
    return connection.execute(statement.with_for_update() if lock else statement).first()


def listed(connection: Connection, key_id: str, cursor: str | None, limit: int) -> Page:
    columns = simulations.c["id", "status", "played", "created_at", "lineup"]
    statement = select(*columns).filter_by(key_id=key_id)
    return page(connection, simulations, [statement], cursor, limit, newest_first=True)


def unfinished(connection: Connection, key_id: str) -> tuple[int, int]:
    """How many the key has, and the work that is left in them."""
    left = (simulations.c.total - simulations.c.played) * simulations.c.game_work
    statement = select(func.count(), func.sum(left)).where(simulations.c.key_id == key_id)
    count, work = connection.execute(statement.where(UNFINISHED)).one()
    return count, int(work or 0)


def _playable_from() -> ColumnElement[int]:
    """At once if it has games to deal, or else when the first claim on a batch runs out."""
    claimed = select(func.min(batches.c.until)).where(batches.c.simulation_id == simulations.c.id)
    at_once = simulations.c.dealt < simulations.c.total, literal(0, BigInteger)
    return case(at_once, else_=claimed.scalar_subquery())


def due(connection: Connection) -> Due:
    """By caller."""
    statement = select(CALLER, func.min(_playable_from())).where(_LIVE, UNFINISHED)
    return {id: at for id, at in connection.execute(statement.group_by(CALLER)) if at is not None}


def next_of(connection: Connection, caller: str, now: int) -> str | None:
    """Of its simulations with games that nobody is playing, the one that waited longest."""
    playable = _LIVE, UNFINISHED, CALLER.in_([caller]), _playable_from() <= now
    statement = select(simulations.c.id).where(*playable).order_by(simulations.c.dealt_at)
    id: str | None = connection.scalar(statement.limit(1))
    return id


def retake_batch(connection: Connection, id: str, now: int, until: int) -> Record | None:
    """One that was paused, or whose worker has gone quiet."""
    ours = batches.c.simulation_id == id
    first = select(func.min(batches.c.first)).where(ours, batches.c.until <= now).correlate(None)
    statement = update(batches).where(ours, batches.c.first == first.scalar_subquery())
    statement = statement.values(until=until, tries=batches.c.tries + 1)
    return connection.execute(statement.returning(batches)).first()
