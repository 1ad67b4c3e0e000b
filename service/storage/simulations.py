"""Simulations, and the batches of their games that workers are playing."""

from typing import Any

from sqlalchemy import (
    BigInteger,
    ColumnElement,
    case,
    delete,
    func,
    insert,
    literal,
    select,
    update,
)

from service.storage.database import Connection
from service.storage.due import CALLER
from service.storage.pages import Page, Record, page
from service.storage.queues import Due
from service.storage.tables import UNFINISHED, batches, keys, simulations

_ALL_BUT_THE_PLAN = [column for column in simulations.c if column is not simulations.c.plan]
_LIVE = (keys.c.id == simulations.c.key_id) & keys.c.revoked_at.is_(None)


def add(connection: Connection, **values: Any) -> None:
    connection.execute(insert(simulations).values(values))


def find(connection: Connection, id: str, *, lock: bool = False) -> Record | None:
    """Lock a simulation before its batches, and both before its key."""
    statement = select(*_ALL_BUT_THE_PLAN).filter_by(id=id)
    return connection.execute(statement.with_for_update() if lock else statement).first()


def plan_of(connection: Connection, id: str) -> bytes | None:
    plan: bytes | None = connection.scalar(select(simulations.c.plan).filter_by(id=id))
    return plan


def change(connection: Connection, id: str, **values: Any) -> None:
    connection.execute(update(simulations).filter_by(id=id).values(values))


def remove(connection: Connection, id: str) -> None:
    connection.execute(delete(simulations).filter_by(id=id))


def listed(connection: Connection, key_id: str, cursor: str | None, limit: int) -> Page:
    names = "id", "status", "played", "created_at", "lineup"
    statement = select(*(simulations.c[name] for name in names)).filter_by(key_id=key_id)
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


def add_batch(connection: Connection, id: str, places: range, until: int) -> None:
    values = {"first": places[0], "games": len(places), "until": until, "tries": 1}
    connection.execute(insert(batches).values(simulation_id=id, **values))


def retake_batch(connection: Connection, id: str, now: int, until: int) -> Record | None:
    """One that was paused, or whose worker has gone quiet."""
    ours = batches.c.simulation_id == id
    first = select(func.min(batches.c.first)).where(ours, batches.c.until <= now).correlate(None)
    statement = update(batches).where(ours, batches.c.first == first.scalar_subquery())
    statement = statement.values(until=until, tries=batches.c.tries + 1)
    return connection.execute(statement.returning(batches)).first()


def keep_batch(connection: Connection, id: str, first: int, until: int) -> bool:
    statement = update(batches).filter_by(simulation_id=id, first=first).values(until=until)
    return bool(connection.execute(statement).rowcount)


def pause_batch(connection: Connection, id: str, first: int, progress: bytes) -> None:
    statement = update(batches).filter_by(simulation_id=id, first=first)
    connection.execute(statement.values(progress=progress, until=0, tries=0))


def remove_batches(connection: Connection, id: str, **matching: int) -> bool:
    statement = delete(batches).filter_by(simulation_id=id, **matching)
    return bool(connection.execute(statement).rowcount)
