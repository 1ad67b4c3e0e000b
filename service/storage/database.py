"""Connections and transactions, alike on SQLite and PostgreSQL."""

import sqlite3
import threading
import time
from collections.abc import Callable, Generator, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import psycopg
from sqlalchemy import URL, Connection, Select, UpdateBase, create_engine, event, exc, make_url
from sqlalchemy.dialects import sqlite

from service.errors import CannotStart, Unavailable

__all__ = ["STEP_BYTES", "STEP_ROWS", "Connection", "Database", "Prepared", "take_turns"]

_TIMEOUT_S = 10
_CONNECTIONS = 10
_LONGEST_PAUSE_S = 0.1  # as long as SQLite lets another process sleep before it tries again
STEP_ROWS, STEP_BYTES = 500, 2**20  # what one `step` should write at most
# PostgreSQL's internal errors include being read-only, as after a failover.
_OUTAGES = exc.OperationalError, exc.InterfaceError, exc.InternalError, exc.TimeoutError

Values = Mapping[str, Any]


class Prepared:
    """A statement that most requests run. On SQLite it skips SQLAlchemy, so converts no types."""

    def __init__(self, statement: Select[*tuple[Any, ...]] | UpdateBase) -> None:
        self.statement = statement
        # By position: sqlite3 lets another thread in for each parameter that it binds by name.
        compiled = statement.compile(dialect=sqlite.dialect(paramstyle="qmark"))
        self._sqlite, self._names = str(compiled), compiled.positiontup or []

    def sqlite_row(self, driver: sqlite3.Connection, values: Values) -> Any:
        return driver.execute(self._sqlite, [values[name] for name in self._names]).fetchone()

    def row(self, connection: Connection, values: Values) -> Any:
        """Its one row, or None."""
        if isinstance(driver := connection.connection.driver_connection, sqlite3.Connection):
            return self.sqlite_row(driver, values)
        return connection.execute(self.statement, values).first()

    def run(self, connection: Connection, each: Sequence[Values]) -> None:
        if isinstance(driver := connection.connection.driver_connection, sqlite3.Connection):
            driver.executemany(self._sqlite, [[row[name] for name in self._names] for row in each])
        elif each:
            connection.execute(self.statement, each)


class _WatchedConnection(psycopg.Connection[Any]):
    """Gives up on a frozen PostgreSQL, which enforces no timeout and still answers TCP."""

    timeout_s: Callable[[], float | None] = staticmethod(lambda: None)

    def wait(self, gen: Any, *details: Any, **options: Any) -> Any:
        seconds = self.timeout_s()
        return super().wait(self._watched(gen, seconds) if seconds else gen, *details, **options)

    def _watched(self, steps: Generator[Any, Any, Any], seconds: float) -> Generator[Any, Any, Any]:
        """psycopg resumes this ten times a second, even while the server is silent."""
        heard = time.monotonic()
        try:
            wanted = next(steps)
            while True:
                ready = yield wanted
                if not ready and time.monotonic() - heard > seconds:
                    self.pgconn.finish()
                    raise psycopg.OperationalError(f"no answer for {seconds} s")
                wanted = steps.send(ready)
                if ready:
                    heard = time.monotonic()
        except StopIteration as done:
            return done.value


class Database:
    """Make it after any fork. It connects when first used."""

    def __init__(self, url: str, timeout_s: int = _TIMEOUT_S) -> None:
        self.url = _read_url(url)
        self.is_sqlite = self.url.get_backend_name() == "sqlite"
        self._timeout_s = timeout_s
        self._answer_timeout_s: int | None = None
        self._begin = "BEGIN"  # on PostgreSQL
        self.engine = create_engine(
            self.url,
            isolation_level="AUTOCOMMIT",  # leaves BEGIN to `write`
            hide_parameters=True,  # so that no seed reaches a log
            pool_size=_CONNECTIONS,
            max_overflow=0,
            pool_timeout=timeout_s,
            pool_use_lifo=True,
            pool_pre_ping=not self.is_sqlite,
            connect_args={"timeout": timeout_s} if self.is_sqlite else {},
        )
        if self.is_sqlite:
            event.listen(self.engine, "connect", _prepare_sqlite)
        else:
            event.listen(self.engine, "do_connect", self._connect_watched)
        # SQLite makes a second writer sleep and retry. With a lock, it starts without delay.
        self._writing = threading.Lock() if self.is_sqlite else None
        self._reader: sqlite3.Connection | None = None
        self._reading = threading.Lock()

    def __str__(self) -> str:
        """Where the data is, without any password."""
        if self.is_sqlite:
            return str(self.url.database)
        return self.url.set(drivername="postgresql", query={}).render_as_string(hide_password=True)

    def expect_prompt_answers(self) -> None:
        """From now on, a slow answer is an outage. Call it after migrating, which may be slow."""
        self._answer_timeout_s = self._timeout_s
        # A node that freezes must not keep its games locked.
        idle = f"idle_in_transaction_session_timeout = '{6 * self._timeout_s}s'"
        self._begin = f"BEGIN; SET LOCAL {idle}"

    def look_up(self, query: Prepared, values: Values) -> Any:
        """Its row or None. On SQLite it skips the pool, which costs more than the query."""
        if self.is_sqlite:
            # On any error, fall through to the pool, which waits for locks and reports outages.
            with self._reading, suppress(sqlite3.Error):
                if self._reader is None:
                    self._reader = sqlite3.connect(str(self), timeout=0, check_same_thread=False)
                return query.sqlite_row(self._reader, values)
        with self.read() as connection:
            return query.row(connection, values)

    @contextmanager
    def read(self) -> Iterator[Connection]:
        """No transaction: each statement sees what is committed when it runs."""
        try:
            with self.engine.connect() as connection:
                yield connection
        except (*_OUTAGES, sqlite3.OperationalError) as error:
            raise _unavailable() from error

    @contextmanager
    def write(self) -> Iterator[Connection]:
        """One transaction. On SQLite it is the only writer; on PostgreSQL, lock what you read."""
        if self._writing and not self._writing.acquire(timeout=self._timeout_s):
            raise _unavailable() from TimeoutError("other writers kept the database busy")
        try:
            with self.read() as connection, connection.begin():
                driver = connection.connection.driver_connection
                if isinstance(driver, sqlite3.Connection):
                    driver.execute("BEGIN IMMEDIATE")  # directly, as `Prepared` does
                else:
                    connection.exec_driver_sql(self._begin)
                yield connection
        finally:
            if self._writing:
                self._writing.release()

    @contextmanager
    def step(self) -> Iterator[Connection]:
        """One of many short transactions. On SQLite it then pauses, so that others can write."""
        with self.write() as connection:
            began = time.monotonic()
            yield connection
        if self.is_sqlite:
            time.sleep(min(time.monotonic() - began, _LONGEST_PAUSE_S))

    def close(self) -> None:
        with self._reading:
            if self._reader:
                self._reader.close()
                self._reader = None
        self.engine.dispose()

    def _connect_watched(
        self, dialect: object, record: object, details: list[Any], options: dict[str, Any]
    ) -> _WatchedConnection:
        options.setdefault("connect_timeout", min(5, self._timeout_s))
        # A prepared statement belongs to one server connection, which PgBouncer shares out.
        options |= {"prepare_threshold": None, "client_encoding": "utf8"}
        connection = _WatchedConnection.connect(*details, **options)
        connection.timeout_s = lambda: self._answer_timeout_s
        return connection


def take_turns(connection: Connection, lock: int) -> None:
    """Wait for any other transaction that has asked for this lock. SQLite has but one writer."""
    if connection.dialect.name == "postgresql":
        connection.exec_driver_sql(f"SELECT pg_advisory_xact_lock({lock})")


def _unavailable() -> Unavailable:
    detail = "The database is not available, or its disk is full. Send the request again shortly."
    return Unavailable(detail, retry_after_s=2)


def _read_url(text: str) -> URL:
    hint = (
        "GRAVLINE_DATABASE_URL must look like sqlite:///path/to.db or postgresql://user@host/name"
    )
    try:
        url = make_url(text.strip())
    except (exc.ArgumentError, ValueError):
        raise CannotStart(f"{hint}.") from None
    backend = url.get_backend_name()
    if backend in ("postgres", "postgresql"):
        return url.set(drivername="postgresql+psycopg")
    if backend != "sqlite":
        raise CannotStart(f"{hint}; {backend} is not supported.")
    if not url.database or url.database == ":memory:":
        raise CannotStart(f"{hint}; workers cannot share a database in memory.")
    return url.set(drivername="sqlite", database=str(Path(url.database).expanduser().resolve()))


def _prepare_sqlite(connection: sqlite3.Connection, _: object) -> None:
    give_up = time.monotonic() + _TIMEOUT_S
    while True:
        try:
            connection.execute("PRAGMA journal_mode = WAL")
            break
        except sqlite3.OperationalError as error:
            # The switch ignores the busy timeout when two processes open a new file together.
            if error.sqlite_errorcode & 0xFF != sqlite3.SQLITE_BUSY or time.monotonic() > give_up:
                raise
            time.sleep(0.02)
    connection.execute("PRAGMA synchronous = FULL")  # an acknowledged command survives power loss
    connection.execute("PRAGMA fullfsync = ON")  # on macOS, plain fsync stops at the disk's cache
    connection.execute("PRAGMA foreign_keys = ON")
