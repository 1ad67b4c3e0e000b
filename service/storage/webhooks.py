"""Webhooks. One is due while what it follows is ahead of it: a command writes nothing here."""

from collections.abc import Sequence
from itertools import groupby
from typing import Any

from sqlalchemy import bindparam, case, delete, exists, func, insert, select, update

from service.rules.log import FINISHED
from service.storage.database import Connection
from service.storage.rows import Record
from service.storage.tables import LIVE, events, keys, logs, seats, webhooks

_ITS_EVENTS = (events.c.log_id == webhooks.c.log_id) & (events.c.audience == webhooks.c.audience)
_ITS_KEY = keys.c.id == webhooks.c.key_id
_KEYS_CHANGES = select(keys.c.changes).where(_ITS_KEY).scalar_subquery()
_HAS_EVENTS = exists().where(_ITS_EVENTS, events.c.seq == webhooks.c.delivered + 1)
_ITS_SEATS = (seats.c.key_id == webhooks.c.key_id) & (seats.c.player == webhooks.c.player)
_LAST_NOTICE = select(func.max(seats.c.noticed)).where(_ITS_SEATS).scalar_subquery()
_BEHIND = case(
    (webhooks.c.player.is_not(None), webhooks.c.delivered < _LAST_NOTICE),
    (webhooks.c.log_id.is_(None), webhooks.c.delivered < _KEYS_CHANGES),
    else_=_HAS_EVENTS,
)
_READY = webhooks.c.suspended.is_(None) & (webhooks.c.not_before <= bindparam("now"))
_DUE = (
    select(webhooks.c.id)
    .where(webhooks.c.leased_until <= bindparam("now"))
    .where(webhooks.c.test_asked_at.is_not(None) | (_READY & _BEHIND))
    .where(exists().where(_ITS_KEY, LIVE))
    .order_by(webhooks.c.not_before)
    .limit(bindparam("most"))
)
_THROUGH = case(
    (webhooks.c.through > webhooks.c.delivered, webhooks.c.through),
    (webhooks.c.player.is_not(None), _LAST_NOTICE),
    (webhooks.c.log_id.is_(None), _KEYS_CHANGES),
    else_=select(func.max(events.c.seq)).where(_ITS_EVENTS).scalar_subquery(),
)
# Built once, since on SQLite every game waits while they run.
_LOCK_DUE = _DUE.with_for_update(of=webhooks, skip_locked=True)
_LEASE = (
    update(webhooks)
    .where(webhooks.c.id.in_(bindparam("ids", expanding=True)))
    .values(through=func.coalesce(_THROUGH, 0))
    .returning(webhooks)
)
_RELEASE = update(webhooks).filter_by(id=bindparam("this"), leased_until=bindparam("lease"))


def add(connection: Connection, start: int, **values: Any) -> Record:
    """It sends what comes after the seq, or change number, `start`."""
    values |= {"delivered": start, "through": start, "not_before": 0, "leased_until": 0}
    return connection.execute(insert(webhooks).returning(webhooks), values | {"failures": 0}).one()


def every(connection: Connection, **matching: str | None) -> Sequence[Record]:
    """Oldest first, with the suspended ones last."""
    order = webhooks.c.suspended.is_not(None), webhooks.c.created_at
    return connection.execute(select(webhooks).filter_by(**matching).order_by(*order)).all()


def change(connection: Connection, values: dict[str, Any], **matching: Any) -> Record | None:
    statement = update(webhooks).filter_by(**matching).values(values).returning(webhooks)
    return connection.execute(statement).first()


def remove_spent(connection: Connection, key_id: str) -> int:
    """Those that have delivered all of a finished log."""
    finished = exists().where(logs.c.id == webhooks.c.log_id, logs.c.status == FINISHED)
    statement = delete(webhooks).where(webhooks.c.key_id == key_id, finished, ~_HAS_EVENTS)
    return connection.execute(statement).rowcount


def any_due(connection: Connection, now: int) -> bool:
    return connection.execute(_DUE, {"now": now, "most": 1}).first() is not None


def lease(connection: Connection, now: int, until: int, most: int) -> Sequence[Record]:
    """Take those that are due, and fix how far each will send."""
    ids = connection.scalars(_LOCK_DUE, {"now": now, "most": most}).all()
    return connection.execute(_LEASE, {"ids": ids, "leased_until": until}).all() if ids else []


def release(connection: Connection, ended: Sequence[tuple[Record, dict[str, Any]]]) -> None:
    """End each lease with its changes, unless it ran out and another worker has taken over."""
    rows = [
        values | {"leased_until": 0, "this": hook.id, "lease": hook.leased_until}
        for hook, values in ended
    ]
    for _, alike in groupby(sorted(rows, key=sorted), key=sorted):  # by the columns that they set
        connection.execute(_RELEASE, list(alike))
