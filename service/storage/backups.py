"""All of a database's rows, out of one snapshot or into one transaction.

Tables are read from the database, not from tables.py: a backup holds whatever migration its
database had reached, and is restored at that migration before it is upgraded.
"""

import sqlite3
from collections.abc import Generator, Iterable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

import psycopg
from alembic import command
from alembic.runtime.migration import MigrationContext
from sqlalchemy import MetaData, Table, create_engine, exc, func, insert, inspect, make_url, select

from service.errors import Invalid, NotFound, NotNow, Unavailable
from service.formats.backups import Batch, Header, Row, TableOutline, batches, damaged
from service.storage.database import Connection, Database
from service.storage.migrate import alembic_config, is_known, migrated, reason_of
from service.storage.tables import documents, metadata, revisions

_ALEMBIC = "alembic_version"


class Snapshot:
    """The database at one moment. It holds up no one who writes meanwhile."""

    def __init__(self, connection: Connection, migration: str) -> None:
        self.migration = migration
        self._connection = connection
        self._tables = _tables_at(connection, migration)

    def outline(self) -> dict[str, TableOutline]:
        return {
            str(table.name): TableOutline([str(c.name) for c in table.columns], self._count(table))
            for table in self._tables
        }

    def batches(self) -> Generator[Batch, None, None]:
        """A table comes after those that it refers to."""
        for table in self._tables:
            yield from batches(str(table.name), self._rows(table))

    def _count(self, table: Table) -> int:
        return self._connection.execute(select(func.count()).select_from(table)).scalar_one()

    def _rows(self, table: Table) -> Iterator[Row]:
        driver = self._connection.connection.driver_connection
        if isinstance(driver, psycopg.Connection):
            # A SQLAlchemy cursor fetches so many rows at a time, however large they are.
            query = str(select(table).compile(self._connection)).encode()
            with driver.cursor() as cursor:
                yield from cursor.stream(query, binary=True)
        else:
            yield from map(tuple, self._connection.execute(select(table)))


def require_file(database_url: str) -> None:
    """Ask before making a Database, which would create a mistyped SQLite path."""
    with suppress(exc.ArgumentError, ValueError):  # Database explains a malformed URL
        url = make_url(database_url.strip())
        path = Path(url.database or "").expanduser()
        if url.get_backend_name() == "sqlite" and not path.is_file():
            raise _nothing_at(path.resolve())


@contextmanager
def snapshot(database: Database) -> Iterator[Snapshot]:
    """Changes nothing: an old database is not migrated."""
    with _explained(f"Cannot read the database at {database}"), database.read() as connection:
        isolation = "" if database.is_sqlite else " ISOLATION LEVEL REPEATABLE READ READ ONLY"
        connection.exec_driver_sql(f"BEGIN{isolation}")
        _lift_timeouts(connection)
        migration = MigrationContext.configure(connection).get_current_revision()
        if migration is None:
            raise _nothing_at(database)
        if not is_known(connection, migration):
            raise Invalid(
                f"The database at {database} was made by a newer Gravline (migration {migration})."
                " Back it up with that release."
            )
        yield Snapshot(connection, migration)


def load(database: Database, header: Header, content: Iterable[Batch]) -> None:
    """Fill an empty database. If anything fails, `content` included, it stays as it was."""
    with (
        _explained(f"Nothing was restored to {database}"),
        migrated(database) as connection,
    ):
        if not is_known(connection, header.migration):
            raise Invalid(
                f"The backup was made by a newer Gravline ({header.release}, migration"
                f" {header.migration}). Upgrade Gravline to restore it."
            )
        _lift_timeouts(connection)
        _clear(connection, database)
        config = alembic_config(connection)
        command.upgrade(config, header.migration)
        tables = {str(table.name): table for table in _tables_at(connection, header.migration)}
        theirs = {name: set(table.columns) for name, table in header.tables.items()}
        if theirs != {name: set(table.columns.keys()) for name, table in tables.items()}:
            raise damaged(f"its tables are not those of migration {header.migration}")
        for batch in content:
            columns = header.tables[batch.table].columns
            rows = [dict(zip(columns, row, strict=True)) for row in batch.rows]
            connection.execute(insert(tables[batch.table]), rows)
        command.upgrade(config, "head")
        if not database.is_sqlite:  # or the first requests are planned as if for empty tables
            connection.exec_driver_sql(f"ANALYZE {_names(connection)}")


def _clear(connection: Connection, database: Database) -> None:
    """Drop this release's tables, if they hold only the built-in documents."""
    if _holds_data(connection):  # asked before locking too, so that a live service is not held up
        raise _not_empty(database)
    if not database.is_sqlite:
        connection.exec_driver_sql(f"LOCK TABLE {_names(connection)}")
        if _holds_data(connection):
            raise _not_empty(database)
    metadata.drop_all(connection)
    connection.exec_driver_sql(f"DELETE FROM {_ALEMBIC}")


def _holds_data(connection: Connection) -> bool:
    # Any document but a built-in belongs to a key, so `keys` would not be empty.
    others = [table for table in metadata.sorted_tables if table not in (documents, revisions)]
    return any(connection.scalar(select(1).select_from(table).limit(1)) for table in others)


def _nothing_at(place: Database | Path) -> NotFound:
    return NotFound(f"There is no Gravline database at {place}. Check GRAVLINE_DATABASE_URL.")


def _not_empty(database: Database) -> NotNow:
    return NotNow(
        f"The database at {database} already holds data, so nothing was restored."
        " Set GRAVLINE_DATABASE_URL to a new, empty database."
    )


def _names(connection: Connection) -> str:
    return ", ".join(
        map(connection.dialect.identifier_preparer.format_table, metadata.sorted_tables)
    )


def _tables_at(connection: Connection, migration: str) -> list[Table]:
    """Only ours, as the host may keep others. Migrating a scratch database gives their names."""
    engine = create_engine("sqlite://")
    with closing(engine.connect()) as trial:
        command.upgrade(alembic_config(trial), migration)
        ours = [name for name in inspect(trial).get_table_names() if name != _ALEMBIC]
    engine.dispose()
    found = MetaData()
    found.reflect(connection, only=ours)
    return found.sorted_tables


def _lift_timeouts(connection: Connection) -> None:
    """Timeouts that suit requests would cut off a large backup, or one sent down a slow pipe."""
    if connection.dialect.name == "postgresql":
        connection.exec_driver_sql("SET LOCAL statement_timeout = 0")
        connection.exec_driver_sql("SET LOCAL idle_in_transaction_session_timeout = 0")


@contextmanager
def _explained(what: str) -> Iterator[None]:
    try:
        yield
    except (Unavailable, exc.SQLAlchemyError, psycopg.Error, sqlite3.Error) as error:
        raise Unavailable(f"{what}: {reason_of(error)}") from None
