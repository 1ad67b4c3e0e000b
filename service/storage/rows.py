"""The queries that are alike for every table: by columns' values, in pages, and in steps."""

import re
from collections.abc import Callable, Iterable, Sequence
from functools import cache
from heapq import merge
from operator import attrgetter
from typing import Any, NamedTuple

from sqlalchemy import Row, Select, Table, bindparam, delete, func, literal, select, tuple_, update

from service.errors import Invalid
from service.json_values import Json
from service.storage.database import STEP_BYTES, STEP_ROWS, Connection

Record = Row[*tuple[Any, ...]]
Query = Select[*tuple[Any, ...]]
ROW_BYTES = 200
"""About what a row and its indexes take beside its body, so that tiny rows are not free."""
_CURSOR = re.compile(r"([0-9]{1,18})\.([\w-]+)", re.ASCII)  # the last row's creation time and id
_BAD_CURSOR = "Use the `next` of an earlier answer as the cursor."


class Page(NamedTuple):
    rows: Sequence[Record]
    next: str | None

    def json(self, item: Callable[[Record], Json]) -> Json:
        return {"items": [item(row) for row in self.rows], "next": self.next}


class Rows:
    """The rows of a table whose columns have the `matching` values."""

    def __init__(self, connection: Connection, table: Table, /, **matching: object) -> None:
        self._connection, self._table, self._matching = connection, table, matching

    def add(self, **values: object) -> None:
        self._connection.execute(self._table.insert(), self._matching | values)

    def all(self, *columns: str) -> Sequence[Record]:
        """With only these columns, if any are named."""
        rows: Sequence[Record] = self._run(select, columns).all()
        return rows

    def first(self, *columns: str) -> Record | None:
        row: Record | None = self._run(_select_one, columns).first()
        return row

    def value(self, column: str) -> Any:
        """That of the first row, or None."""
        return self._run(_select_one, (column,)).scalar()

    def page(self, cursor: str | None, limit: int) -> Page:
        statement = select(self._table).filter_by(**self._matching)
        return page(self._connection, self._table, [statement], cursor, limit)

    def change(self, **values: object) -> int:
        """How many there were."""
        return int(self._run(update, **values).rowcount)

    def save(self, **values: object) -> None:
        """Change the row, or add it if there is none."""
        if not self.change(**values):
            self.add(**values)

    def remove(self) -> int:
        """How many there were."""
        return int(self._run(delete).rowcount)

    def remove_some(self, body: str) -> tuple[int, bool]:
        """Delete one step's worth, in order. Their weight, and whether they were the last."""
        table, matching, freed = self._table, self._matching, 0
        order = [column for column in table.primary_key if column.name not in matching]
        sizes = select(func.length(table.c[body]) + ROW_BYTES, *order).filter_by(**matching)
        found = self._connection.execute(sizes.order_by(*order).limit(STEP_ROWS + 1)).all()
        for count, (size, *key) in enumerate(found):
            if count == STEP_ROWS or freed >= STEP_BYTES:
                earlier = tuple_(*order) < tuple(key)
                self._connection.execute(delete(table).filter_by(**matching).where(earlier))
                return freed, False
            freed += size
        self.remove()
        return freed, True

    def _run(self, verb: Any, columns: tuple[str, ...] = (), /, **values: object) -> Any:
        nulls = tuple((name, value is None) for name, value in self._matching.items())
        given = {f"its_{name}": x for name, x in self._matching.items() if x is not None}
        statement = _statement(verb, self._table, columns, nulls)
        return self._connection.execute(statement, given | values)


@cache
def _statement(
    verb: Any, table: Table, columns: tuple[str, ...], nulls: tuple[tuple[str, bool], ...]
) -> Any:
    """Building a statement takes longer than running it, so each is built once."""
    matching: dict[str, Any] = {
        name: None if null else bindparam(f"its_{name}") for name, null in nulls
    }
    return verb(*table.c[columns] if columns else [table]).filter_by(**matching)


def _select_one(*what: Any) -> Query:
    return select(*what).limit(1)


def weight(bodies: Iterable[bytes]) -> int:
    return sum(ROW_BYTES + len(body) for body in bodies)


def number_cursor(cursor: str | None) -> int:
    """For lists that are numbered already."""
    if cursor is not None and not re.fullmatch(r"[0-9]{1,18}", cursor):
        raise Invalid(_BAD_CURSOR, pointer="/cursor")
    return int(cursor or 0)


def page(
    connection: Connection,
    table: Table,
    statements: Sequence[Query],
    cursor: str | None,
    limit: int,
    *,
    newest_first: bool = False,
) -> Page:
    """The rows of all `statements`, merged. One statement with an OR would sort all its rows."""
    order = table.c.created_at, table.c.id
    if cursor is not None:
        if not (match := _CURSOR.fullmatch(cursor)):
            raise Invalid(_BAD_CURSOR, pointer="/cursor")
        last = tuple_(literal(int(match[1]), table.c.created_at.type), literal(match[2]))
        onward = tuple_(*order) < last if newest_first else tuple_(*order) > last
        statements = [statement.where(onward) for statement in statements]
    way = [column.desc() if newest_first else column for column in order]
    parts = [connection.execute(each.order_by(*way).limit(limit + 1)).all() for each in statements]
    rows = list(merge(*parts, key=attrgetter("created_at", "id"), reverse=newest_first))
    next = f"{rows[limit - 1].created_at}.{rows[limit - 1].id}" if len(rows) > limit else None
    return Page(rows[:limit], next)
