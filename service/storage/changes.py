"""Each key counts the changes to its logs, so that one cursor follows them all."""

from collections.abc import Sequence

from sqlalchemy import BindParameter, bindparam, select, text, update

from service.storage.database import Connection, Prepared
from service.storage.rows import Record
from service.storage.tables import KEPT, SUMMARY, keys, logs, players, simulations

_NEXT = Prepared(
    update(keys)
    .where(keys.c.id == bindparam("key_id"))
    .values(changes=keys.c.changes + text("1"))
    .returning(keys.c.changes)
)
_TOPICS: BindParameter[str] = bindparam("topics", expanding=True)
_ENDED = simulations.c.status.in_(["finished", "failed"])
_NUMBERS = (
    select(logs.c.id, logs.c.change)
    .where(logs.c.id.in_(_TOPICS))
    .union_all(
        select(keys.c.id, keys.c.changes).where(keys.c.id.in_(_TOPICS)),
        select(players.c.id, players.c.changes).where(players.c.id.in_(_TOPICS)),
        select(simulations.c.id, text("1")).where(simulations.c.id.in_(_TOPICS), _ENDED),
    )
)


def next_number(connection: Connection, key_id: str) -> int:
    """The key's row stays locked until commit, so numbers become visible in order.

    Take it after the log's own lock, never before.
    """
    number: int = _NEXT.row(connection, {"key_id": key_id})[0]
    return number


def lock(connection: Connection, key_id: str) -> None:
    """As `next_number` does, for work that changes no log."""
    connection.execute(select(keys.c.id).filter_by(id=key_id).with_for_update(key_share=True))


def numbers(connection: Connection, topics: list[str]) -> Sequence[Record]:
    """(id, change number) of each log, key and player. A simulation's is 1 once it ends."""
    return connection.execute(_NUMBERS, {"topics": topics}).all()


def since(connection: Connection, key_id: str, number: int, limit: int) -> Sequence[Record]:
    statement = select(*SUMMARY).where(logs.c.key_id == key_id, logs.c.change > number)
    return connection.execute(statement.order_by(logs.c.change).limit(limit)).all()


def deadlines(connection: Connection, key_id: str) -> Sequence[Record]:
    """The key's logs whose timeouts come first."""
    statement = select(*logs.c["id", "kind", "deadline"]).filter_by(key_id=key_id)
    timed = statement.where(logs.c.deadline.is_not(None), KEPT)
    return connection.execute(timed.order_by(logs.c.deadline).limit(20)).all()
