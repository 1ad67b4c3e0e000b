"""Running totals of what each key stores, so that a quota costs one row to check."""

from collections.abc import Iterable
from typing import NamedTuple

from sqlalchemy import bindparam, update

from service.storage.database import Connection, Prepared
from service.storage.tables import keys

ROW_BYTES = 200
"""About what a row and its indexes take beside its body, so that tiny rows are not free."""


class Usage(NamedTuple):
    documents: int = 0
    logs: int = 0
    read_tokens: int = 0
    stored_bytes: int = 0
    answer_bytes: int = 0
    players: int = 0


_MORE = [f"more_{name}" for name in Usage._fields]
_ADD = Prepared(
    update(keys)
    .where(keys.c.id == bindparam("key_id"))
    .values({name: keys.c[name] + bindparam(f"more_{name}") for name in Usage._fields})
    .returning(*(keys.c[name] for name in Usage._fields), keys.c.guest_until)
)


def add(connection: Connection, key_id: str, more: Usage) -> Usage:
    """The new totals. This locks the key's row: do it after any other lock, never before."""
    return add_for_quota(connection, key_id, more)[0]


def add_for_quota(connection: Connection, key_id: str, more: Usage) -> tuple[Usage, bool]:
    """As `add`, and whether the key is a guest's."""
    *totals, guest_until = _ADD.row(connection, dict(zip(_MORE, more, strict=True), key_id=key_id))
    return Usage(*totals), guest_until is not None


def weight(bodies: Iterable[bytes]) -> int:
    return sum(ROW_BYTES + len(body) for body in bodies)
