"""Players, the sides that they play, and the ladders that rank them.

Rows are locked in one order: a log, its key, a player, its seat.
"""

import hashlib
from collections.abc import Iterable, Sequence
from typing import Any

from sqlalchemy import ColumnElement, bindparam, func, select, text, update

from service.rules.log import FINISHED
from service.storage.database import Connection, Prepared
from service.storage.rows import Record, Rows
from service.storage.tables import SUMMARY, logs, players, seats

_COUNT_CHANGE = Prepared(
    update(players)
    .where(players.c.id == bindparam("this"))
    .values(changes=players.c.changes + text("1"))
    .returning(players.c.changes)
)
_OWN = (seats.c.key_id == bindparam("key_id")) & (seats.c.player == bindparam("player"))
_INBOX = (
    select(*SUMMARY, seats.c.side)
    .join_from(seats, logs)
    .where(_OWN, seats.c.open == bindparam("open", True))
    .order_by(seats.c.waited_for.desc(), seats.c.deadline.is_(None), seats.c.deadline)
    .order_by(logs.c.created_at, logs.c.id)
    .limit(bindparam("limit"))
)
_NEXT_NOTICE = (
    select(seats.c.noticed, seats.c.notice)
    .where(_OWN, seats.c.noticed > bindparam("after"), seats.c.noticed <= bindparam("last"))
    .order_by(seats.c.noticed)
    .limit(1)
)
_TO_REMIND = (
    select(seats.c.log_id)
    .where(seats.c.remind_at <= bindparam("now"))
    .order_by(seats.c.remind_at)
    .limit(bindparam("most"))
)


def id_of(key_id: str, player: str) -> str:
    """That of the player's row, which is also the topic of its long polls."""
    return "player-" + hashlib.sha256(f"{key_id}/{player}".encode()).hexdigest()[:32]


def find(connection: Connection, key_id: str, player: str) -> Record | None:
    return Rows(connection, players, id=id_of(key_id, player)).first()


def known(connection: Connection, key_id: str, named: Iterable[str]) -> set[str]:
    statement = select(players.c.player).where(players.c.id.in_([id_of(key_id, x) for x in named]))
    return set(connection.scalars(statement))


def count_change(connection: Connection, key_id: str, player: str) -> int | None:
    """Its new change number. None if it has been deleted."""
    row = _COUNT_CHANGE.row(connection, {"this": id_of(key_id, player)})
    return None if row is None else int(row[0])


def seats_of(connection: Connection, log_id: str) -> dict[str, Record]:
    return {row.side: row for row in Rows(connection, seats, log_id=log_id).all()}


def unseat(connection: Connection, key_id: str, player: str, log_id: str, side: str) -> None:
    count_change(connection, key_id, player)
    Rows(connection, seats, log_id=log_id, side=side).remove()


def summary(connection: Connection, log_id: str) -> Any:
    return Rows(connection, logs, id=log_id).first(*(column.name for column in SUMMARY))


def inbox(connection: Connection, key_id: str, player: str, limit: int) -> Sequence[Record]:
    """Those that wait for the player come first; then the nearest deadline; then the oldest."""
    return connection.execute(_INBOX, {"key_id": key_id, "player": player, "limit": limit}).all()


def next_notice(
    connection: Connection, key_id: str, player: str, after: int, last: int
) -> Record | None:
    values = {"key_id": key_id, "player": player, "after": after, "last": last}
    return connection.execute(_NEXT_NOTICE, values).first()


def to_remind(connection: Connection, now: int, most: int) -> set[str]:
    """The logs in which a reminder is due."""
    return set(connection.scalars(_TO_REMIND, {"now": now, "most": most}))


def ladder_size(connection: Connection, key_id: str, ladder: str) -> tuple[int, int | None]:
    """How many of its games have ended, and the last change to one. A new result alters either."""
    statement = select(func.count(), func.max(logs.c.change)).where(*_ended_on(key_id, ladder))
    count, change = connection.execute(statement).one()
    return count, change


def results(connection: Connection, key_id: str, ladder: str) -> Sequence[Record]:
    """In the order in which they ended."""
    statement = select(logs.c.outline, logs.c.progress).where(*_ended_on(key_id, ladder))
    return connection.execute(statement.order_by(logs.c.updated_at, logs.c.change)).all()


def _ended_on(key_id: str, ladder: str) -> list[ColumnElement[bool]]:
    return [logs.c.key_id == key_id, logs.c.ladder == ladder, logs.c.status.concat("") == FINISHED]
