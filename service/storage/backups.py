"""All of a database's rows, out of one snapshot or into one transaction.

Tables are read from the database, not from tables.py: a backup holds whatever migration its
database had reached, and is restored at that migration before it is upgraded.
"""

import sqlite3
from collections.abc import Generator, Iterable, Iterator
from contextlib import closing, contextmanager
from importlib.metadata import version
from pathlib import Path

import psycopg
from alembic import command
from alembic.runtime.migration import MigrationContext
from sqlalchemy import MetaData, Table, create_engine, exc, func, insert, inspect, select

from service.errors import Invalid, NotFound, NotNow, Unavailable
from service.formats.backups import Batch, Header, TableOutline, batches, damaged
from service.storage.database import Connection, Database
from service.storage.migrate import alembic_config, is_known, migrated, reason_of
from service.storage.tables import documents, metadata, revisions

_ALEMBIC = "alembic_version"


@contextmanager
def snapshot(database: Database, made_at: str) -> Iterator[tuple[Header, Iterator[Batch]]]:
    """The database at one moment, unmigrated. It holds up no one who writes meanwhile."""
    nothing = NotFound(f"There is no Gravline database at {database}. Check GRAVLINE_DATABASE_URL.")
    if database.is_sqlite and not Path(str(database)).is_file():  # connecting would create it
        raise nothing
    with _explained(f"Cannot read the database at {database}"), database.read() as connection:
        isolation = "" if database.is_sqlite else " ISOLATION LEVEL REPEATABLE READ READ ONLY"
        connection.exec_driver_sql(f"BEGIN{isolation}")
        _lift_timeouts(connection)
        migration = MigrationContext.configure(connection).get_current_revision()
        if migration is None:
            raise nothing
        if not is_known(connection, migration):
            raise Invalid(
                f"The database at {database} was made by a newer Gravline (migration {migration})."
                " Back it up with that release."
            )
        tables, outline = _tables_at(connection, migration), {}
        for name, table in tables.items():
            rows = connection.execute(select(func.count()).select_from(table)).scalar_one()
            outline[name] = TableOutline([str(column.name) for column in table.columns], rows)
        with closing(_content(connection, tables)) as content:
            yield Header(version("gravline"), migration, made_at, outline), content


def _content(connection: Connection, tables: dict[str, Table]) -> Generator[Batch, None, None]:
    for name, table in tables.items():
        if isinstance(driver := connection.connection.driver_connection, psycopg.Connection):
            # A SQLAlchemy cursor fetches so many rows at a time, however large they are.
            query = str(select(table).compile(connection)).encode()
            with driver.cursor() as cursor:
                yield from batches(name, cursor.stream(query, binary=True))
        else:
            yield from batches(name, map(tuple, connection.execute(select(table))))


def load(database: Database, header: Header, content: Iterable[Batch]) -> None:
    """Fill an empty database. If anything fails, `content` included, it stays as it was."""
    with _explained(f"Nothing was restored to {database}"), migrated(database) as connection:
        if not is_known(connection, header.migration):
            raise Invalid(
                f"The backup was made by a newer Gravline ({header.release}, migration"
                f" {header.migration}). Upgrade Gravline to restore it."
            )
        _lift_timeouts(connection)
        _clear(connection, database)
        config = alembic_config(connection)
        command.upgrade(config, header.migration)
        tables = _tables_at(connection, header.migration)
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
    _require_empty(connection, database)  # before locking too, so as not to hold up a live service
    if not database.is_sqlite:
        connection.exec_driver_sql(f"LOCK TABLE {_names(connection)}")
        _require_empty(connection, database)
    metadata.drop_all(connection)
    connection.exec_driver_sql(f"DELETE FROM {_ALEMBIC}")


def _require_empty(connection: Connection, database: Database) -> None:
    # Any document but a built-in belongs to a key, so `keys` would not be empty.
    others = [table for table in metadata.sorted_tables if table not in (documents, revisions)]
    if any(connection.scalar(select(1).select_from(table).limit(1)) for table in others):
        raise NotNow(
            f"The database at {database} already holds data, so nothing was restored."
            " Set GRAVLINE_DATABASE_URL to a new, empty database."
        )


def _names(connection: Connection) -> str:
    quoted = connection.dialect.identifier_preparer.format_table
    return ", ".join(map(quoted, metadata.sorted_tables))


def _tables_at(connection: Connection, migration: str) -> dict[str, Table]:
    """Each after those that it refers to. Only ours, which a scratch database shows by name."""
    engine = create_engine("sqlite://")
    with closing(engine.connect()) as trial:
        command.upgrade(alembic_config(trial), migration)
        ours = [name for name in inspect(trial).get_table_names() if name != _ALEMBIC]
    engine.dispose()
    found = MetaData()
    found.reflect(connection, only=ours)
    return {str(table.name): table for table in found.sorted_tables}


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
