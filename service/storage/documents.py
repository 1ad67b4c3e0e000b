"""Documents and their immutable revisions."""

import re
from collections.abc import Iterator, Sequence
from typing import Any

from sqlalchemy import bindparam, exists, insert, select

from service.formats.documents.document import Document
from service.json_values import Json
from service.storage.database import Connection, Database, Prepared
from service.storage.rows import Page, Record, Rows, page
from service.storage.tables import documents, needs, revisions

_STORED = re.compile(r"([a-z-]+-[0-9a-f]{16})(?:@([0-9]{1,9}))?")  # no built-in has such an id
_HEAD = select(documents.c.key_id, documents.c.revision, documents.c.hash).where(
    documents.c.kind == bindparam("kind"), documents.c.id == bindparam("id")
)
_LATEST = Prepared(_HEAD)


def head(connection: Connection, kind: str, id: str) -> Record | None:
    """Lock it, and give its owner and its latest revision's number and hash."""
    return connection.execute(_HEAD.with_for_update(), {"kind": kind, "id": id}).first()


def latest(database: Database, kind: str, id: str) -> Any:
    """The same as `head`, with no lock or connection."""
    return database.look_up(_LATEST, {"kind": kind, "id": id})


def save(
    connection: Connection, kind: str, key_id: str | None, document: Document[Any], now: int
) -> None:
    """Add the document's revision, and make it the latest."""
    names, body = {"kind": kind, "id": document.id}, document.json()
    revision = {"revision": document.revision, "hash": document.hash}
    head = revision | {"name": body["name"], "updated_at": now}
    if document.revision == 1:
        Rows(connection, documents, **names).add(**head, key_id=key_id, created_at=now)
    else:
        Rows(connection, documents, **names).change(**head)
    Rows(connection, revisions, **names).add(**revision, body=document.body, created_at=now)
    if rows := [{"needed": id, "needed_revision": at} for id, at in set(_named_in(body))]:
        connection.execute(insert(needs).values(**names, revision=document.revision), rows)


def _named_in(body: Json) -> Iterator[tuple[str, int]]:
    """A scenario names documents, and so do a planet and a planet table's types, inline or not."""
    fields = [body.get(name) for name in ("map", "chart", "ruleset", "planet", "table")]
    for value in (*fields, *(body.get("types") or ()), *(body.get("chart_with") or ())):
        if isinstance(value, dict):
            yield from _named_in(value)
        elif isinstance(value, str) and (named := _STORED.fullmatch(value.strip().lower())):
            yield named[1], int(named[2] or 0)


def needing(connection: Connection, key_id: str, id: str, most: int) -> Sequence[Record]:
    """The key's documents that name it: in their latest revision, or in one that another names."""
    pin, holder = needs.alias(), documents.alias()
    is_named = exists().where(
        (pin.c.needed == needs.c.id) & (pin.c.needed_revision == needs.c.revision),
        *(holder.c[name] == pin.c[name] for name in ("kind", "id", "revision")),
        holder.c.key_id == key_id,
    )
    statement = select(documents.c.id, documents.c.name).where(
        needs.c.needed == id,
        *(documents.c[name] == needs.c[name] for name in ("kind", "id")),
        documents.c.key_id == key_id,
        (needs.c.revision == documents.c.revision) | is_named,
    )
    return connection.execute(statement.distinct().limit(most)).all()


def remove_step(connection: Connection, kind: str, id: str) -> tuple[int, bool]:
    """Delete its oldest revisions. Returns their weight, and whether it went with them."""
    freed, gone = Rows(connection, revisions, kind=kind, id=id).remove_some("body")
    if gone:
        Rows(connection, documents, kind=kind, id=id).remove()
    return freed, gone


def listed(
    connection: Connection, kind: str, key_id: str | None, cursor: str | None, limit: int
) -> Page:
    """The built-ins, and the key's own."""
    statements = [select(documents).filter_by(kind=kind, key_id=owner) for owner in {None, key_id}]
    return page(connection, documents, statements, cursor, limit)
