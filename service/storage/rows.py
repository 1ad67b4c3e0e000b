"""The plain queries, which are alike for every table."""

from typing import Any

from sqlalchemy import Connection, Table, delete, insert, select, update

from service.storage.pages import Page, page


class Rows:
    """The rows of a table whose columns have the `matching` values."""

    def __init__(self, connection: Connection, table: Table, /, **matching: object) -> None:
        self._connection, self._table, self._matching = connection, table, matching

    def add(self, **values: object) -> None:
        self._connection.execute(insert(self._table), self._matching | values)

    def value(self, column: str) -> Any:
        """That of the first row, or None."""
        statement = select(self._table.c[column]).filter_by(**self._matching)
        return self._connection.scalar(statement.limit(1))

    def page(self, cursor: str | None, limit: int) -> Page:
        statement = select(self._table).filter_by(**self._matching)
        return page(self._connection, self._table, [statement], cursor, limit)

    def change(self, **values: object) -> int:
        """How many there were."""
        statement = update(self._table).filter_by(**self._matching).values(values)
        return self._connection.execute(statement).rowcount

    def remove(self) -> int:
        """How many there were."""
        return self._connection.execute(delete(self._table).filter_by(**self._matching)).rowcount
