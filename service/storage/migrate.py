"""Bring a database up to this release's tables."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import exc, func, select

from service.errors import CannotStart, Unavailable
from service.storage.database import Connection, Database, take_turns

_STARTUP_LOCK = 0x677261766C696E65  # "gravline"


@contextmanager
def migrated(database: Database) -> Iterator[Connection]:
    """Migrate, and yield the same transaction. Processes that start together take turns."""
    if database.is_sqlite:
        _require_sqlite_in(Path(str(database)).parent)
    try:
        with database.write() as connection:
            take_turns(connection, _STARTUP_LOCK)
            _upgrade(connection, database)
            yield connection
    except (Unavailable, exc.DBAPIError) as error:
        raise CannotStart(f"Cannot use the database at {database}: {reason_of(error)}") from None


def reason_of(error: Exception) -> str:
    """The driver's own words, in one line and without SQL."""
    cause = error.__cause__ or error if isinstance(error, Unavailable) else error
    return str(getattr(cause, "orig", cause)).strip().splitlines()[0]


def alembic_config(connection: Connection) -> Config:
    # A wheel carries the migrations inside the package; a checkout has them at its top.
    packaged = Path(__file__).parent / "migrations"
    folder = packaged if packaged.is_dir() else Path(__file__).parents[2] / "migrations"
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(folder).replace("%", "%%"))
    return config


def is_known(connection: Connection, migration: str) -> bool:
    scripts = ScriptDirectory.from_config(alembic_config(connection))
    return any(script.revision == migration for script in scripts.walk_revisions())


def _require_sqlite_in(folder: Path) -> None:
    if sqlite3.sqlite_version_info < (3, 35):  # the first with RETURNING
        raise CannotStart(
            f"Gravline needs SQLite 3.35 or later, and this Python has {sqlite3.sqlite_version}."
            " Use a newer Python, or set GRAVLINE_DATABASE_URL to a PostgreSQL database."
        )
    try:
        folder.mkdir(parents=True, exist_ok=True, mode=0o700)
    except OSError as error:
        detail = f"Cannot make the database's folder {folder}: {error.strerror}."
        raise CannotStart(detail) from None


def _upgrade(connection: Connection, database: Database) -> None:
    current = MigrationContext.configure(connection).get_current_revision()
    if current is not None and not is_known(connection, current):
        raise CannotStart(
            f"The database at {database} was made by a newer Gravline (migration {current})."
            " Upgrade Gravline, or restore a backup made by this release into an empty database."
        )
    if current is None and not database.is_sqlite:
        encoding = connection.scalar(select(func.current_setting("server_encoding")))
        if encoding not in ("UTF8", "SQL_ASCII"):  # SQL_ASCII stores UTF-8 as it comes
            raise CannotStart(
                f"The database at {database} is in {encoding}, which cannot hold every name."
                " Make one with: createdb --encoding UTF8 --locale C --template template0 NAME"
            )
    command.upgrade(alembic_config(connection), "head")
