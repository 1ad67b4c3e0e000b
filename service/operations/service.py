"""One running Gravline: what every use case is given."""

import secrets
import threading
import time
from collections.abc import Callable
from functools import partial
from typing import Any, Concatenate, ParamSpec, TypeVar, get_args

from cachetools import TTLCache, cached

from service.errors import Unavailable
from service.formats.documents.built_ins import built_ins
from service.formats.documents.charts import CHART
from service.formats.documents.document import Document, DocumentKind
from service.formats.documents.maps import MAP
from service.formats.documents.planet_tables import PLANET_TABLE
from service.formats.documents.rulesets import RULESET
from service.formats.games.scenarios import SCENARIO
from service.formats.times import SECOND
from service.operations.runtime.gates import Gates
from service.operations.runtime.rates import Rates
from service.operations.runtime.waiting import WaitingRoom
from service.settings import Settings
from service.storage import documents, due, keys, tables
from service.storage.database import Connection, Database
from service.storage.migrate import migrated
from service.storage.queues import Queue, Queues
from service.storage.rows import Rows

CLOCKS_DIFFER_BY = SECOND
"""At most, between the machines of one service."""
# A revoked key or read token works at most this much longer in another worker.
_CREDENTIAL_CACHE_S = 3
_BUILT_IN_KINDS: tuple[DocumentKind[Any], ...] = (CHART, MAP, RULESET, PLANET_TABLE, SCENARIO)

BuiltIns = dict[str, dict[str, Document[Any]]]
P = ParamSpec("P")
T = TypeVar("T")


class Service:
    """Opening one migrates the database and loads the built-in documents, unless given those."""

    def __init__(self, settings: Settings, built_ins: BuiltIns | None = None) -> None:
        self.settings = settings
        self.database = Database(settings.database_url, settings.database_timeout_s)
        self.queues = Queues(self.database, lambda: self.now())
        self.closing = threading.Event()
        briefly = cached(
            TTLCache(10_000, _CREDENTIAL_CACHE_S, time.monotonic), lock=threading.Lock()
        )
        self.recent_credential = briefly(partial(keys.find, self.database))
        self.waiting_room = WaitingRoom(self.database, settings.max_waiters, lambda: self.now())
        self.rates = Rates(settings.rate_limit, settings.redis_url)
        self.gates = Gates()
        self._threads: list[threading.Thread] = []
        self.built_ins = built_ins or self._prepare_database()
        self.database.expect_prompt_answers()

    def now(self) -> int:
        """Microseconds since 1970."""
        return time.time_ns() // 1000

    def read(self, query: Callable[Concatenate[Connection, P], T], *a: P.args, **k: P.kwargs) -> T:
        """Run one query, on a connection of its own."""
        with self.database.read() as connection:
            return query(connection, *a, **k)

    def require_ready(self) -> None:
        if self.waiting_room.closed.is_set():
            raise Unavailable("This node is stopping.", retry_after_s=2)
        with self.database.read() as connection:
            Rows(connection, tables.keys).value("id")

    def backlog(self) -> tuple[dict[str, float], dict[str, float]]:
        """By queue: how many nudges wait, and for how many seconds its oldest work has been due."""
        waits = self.read(due.longest_waits, self.now())
        return (
            {queue: len(self.queues.waiting(queue)) for queue in get_args(Queue)},
            {queue: wait / SECOND for queue, wait in waits.items()},
        )

    def repeat(self, work: Callable[[], None], every_s: float) -> None:
        """Do `work` in a thread: now, at each interval, and a last time as the service closes."""

        def run() -> None:
            work()
            while not self.closing.wait(every_s):
                work()
            work()

        self._threads.append(threading.Thread(target=run, daemon=True))
        self._threads[-1].start()

    def close(self) -> None:
        self.closing.set()
        self.waiting_room.close()
        for thread in self._threads:
            thread.join(2)
        self.queues.close()
        self.database.close()

    def _prepare_database(self) -> BuiltIns:
        # Read first: a worker may start while others serve, and migrating locks the database.
        shipped = {kind.name: built_ins(kind) for kind in _BUILT_IN_KINDS}
        with migrated(self.database) as connection:
            return {
                kind.name: {
                    id.lower(): self._install(connection, kind, id, document)
                    for id, document in shipped[kind.name].items()
                }
                for kind in _BUILT_IN_KINDS
            }

    def _install(
        self, connection: Connection, kind: DocumentKind[Any], id: str, document: Document[Any]
    ) -> Document[Any]:
        """A built-in that a release has corrected becomes a new revision; the old ones stay."""
        same = Rows(connection, tables.revisions, kind=kind.name, id=id, hash=document.hash)
        if revision := same.value("revision"):
            return document.named(id, revision)
        head = documents.head(connection, kind.name, id)
        document = document.named(id, head.revision + 1 if head else 1)
        documents.save(connection, kind.name, None, document, self.now())
        return document


def new_id(kind: str) -> str:
    return f"{kind.replace(' ', '-')}-{secrets.token_hex(8)}"


def new_seed() -> str:
    """For a calculation whose caller gave none. It is shown, so it need be no secret."""
    return secrets.token_hex(8)
