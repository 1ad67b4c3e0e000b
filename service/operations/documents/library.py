"""Finding documents: inline, built in, the key's own, or pinned by a token's game."""

import re
from dataclasses import dataclass
from functools import lru_cache, partial
from typing import Any, TypeVar

from service import limits
from service.errors import Forbidden, Invalid, NotFound, under, unknown
from service.formats.documents.charts import CHART
from service.formats.documents.document import Document, DocumentKind
from service.formats.documents.maps import MAP
from service.formats.games.scenarios import SCENARIO
from service.json_values import Json
from service.operations.accounts.access import Caller
from service.operations.runtime.caches import board_of, inline_document, stored_document
from service.operations.service import Service
from service.rules.terrain import Board
from service.storage import documents, logs, players, tables
from service.storage.database import Database
from service.storage.rows import Rows

T = TypeVar("T")
_REFERENCE = re.compile(r"([a-z0-9-]{1,64})(?:@([0-9]{1,9}))?")


@lru_cache(1024)
def split_reference(reference: str) -> tuple[str, int | None]:
    """`id` or `id@revision`. Anything else gives an id that no document has."""
    match = _REFERENCE.fullmatch(reference.strip().lower())
    return (match[1], int(match[2]) if match[2] else None) if match else ("", None)


def hidden_from(caller: Caller, kind: DocumentKind[Any]) -> bool:
    """A read token is for players' browsers, and a scenario shows where every unit starts."""
    return caller.role == "read" and kind is SCENARIO


def pinned(
    database: Database, log_id: str, slot: str, pin: logs.Pin, kind: DocumentKind[T]
) -> Document[T]:
    fetch = partial(_body, database, tables.pins, log_id=log_id, slot=slot)
    return stored_document(kind, pin.hash, fetch).named(pin.id, pin.revision)


@dataclass(slots=True)
class Library:
    """The documents that one caller may read."""

    service: Service
    caller: Caller

    def find(self, kind: DocumentKind[T], reference: str | Json, pointer: str) -> Document[T]:
        """A document that a request names or holds at `pointer`."""
        if not isinstance(reference, str):
            with under(pointer):
                return inline_document(kind, reference)
        try:
            return self.get(kind, reference)
        except NotFound as missing:
            raise Invalid(missing.detail, code="unknown_name", pointer=pointer) from None

    def board(self, request: Json) -> Board:
        """The request's `map`, read under its `chart`."""
        map = self.find(MAP, request["map"], "/map")
        return board_of(map, self.find(CHART, request["chart"], "/chart"))

    def get(self, kind: DocumentKind[T], reference: str) -> Document[T]:
        """A document by the id in a URL. Another key's is a 404, as if it did not exist."""
        id, revision = split_reference(reference)
        built_ins: dict[str, Document[T]] = self.service.built_ins.get(kind.name, {})
        built_in = built_ins.get(id)
        if built_in and revision in (None, built_in.revision):
            return built_in
        if self.caller.is_at_a_table and not built_in:
            found = self._pinned(kind, id, revision)
        else:
            found = self._stored(kind, built_in.id or id if built_in else id, revision)
        if found:
            return found
        detail = unknown(kind.name, reference, [str(each.id) for each in built_ins.values()])
        if self.caller.role == "anonymous":
            detail += " A stored one needs its key or a token."
        elif not (self.caller.is_at_a_table or hidden_from(self.caller, kind)):
            detail += f" GET /v1/{kind.collection} lists the ids of this key's own."
        raise NotFound(detail)

    def _stored(self, kind: DocumentKind[T], id: str, revision: int | None) -> Document[T] | None:
        database = self.service.database
        head = documents.latest(database, kind.name, id)
        if head is None or head[0] not in (None, self.caller.key_id):
            return None
        owner, latest, hash = head
        if owner and hidden_from(self.caller, kind):
            raise Forbidden("A read token reaches only the built-in scenarios. Use the API key.")
        number = latest if revision is None else revision
        names: Json = {"kind": kind.name, "id": id, "revision": number}
        if number != latest:
            with database.read() as connection:
                hash = Rows(connection, tables.revisions, **names).value("hash")
        if hash is None:
            raise NotFound(f"The {kind.name} {id} has revisions 1 to {latest}, not {number}.")
        fetch = partial(_body, database, tables.revisions, **names)
        return stored_document(kind, hash, fetch).named(id, number)

    def _pinned(self, kind: DocumentKind[T], id: str, revision: int | None) -> Document[T] | None:
        for log_id, outline in self._outlines():
            for slot, pin in outline.pins.items():
                if (pin.kind, pin.id) == (kind.name, id) and revision in (None, pin.revision):
                    return pinned(self.service.database, log_id, slot, pin, kind)
        return None

    def _outlines(self) -> list[tuple[str, logs.Outline]]:
        """Of the token's own log, or of those in a player's inbox."""
        caller, database = self.caller, self.service.database
        if caller.player:
            rows = self.service.read(players.inbox, str(caller.key_id), caller.player, limits.PAGE)
            return [(row.id, logs.read_outline(row.outline)) for row in rows]
        log = logs.find(database, str(caller.log_id))
        return [(log.id, log.outline)] if log else []


def _body(database: Database, table: Any, **matching: object) -> bytes:
    with database.read() as connection:
        body: bytes | None = Rows(connection, table, **matching).value("body")
    if body is None:
        raise NotFound("It has just been deleted.")
    return body
