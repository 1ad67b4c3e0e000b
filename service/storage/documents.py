"""Documents and their immutable revisions."""

from typing import Any

from sqlalchemy import bindparam, delete, func, insert, select, update

from service.formats.documents.document import Document
from service.storage.database import STEP_BYTES, STEP_ROWS, Connection, Database, Prepared
from service.storage.pages import Page, Record, page
from service.storage.tables import documents, revisions
from service.storage.usage import ROW_BYTES

_HEAD = select(documents.c.key_id, documents.c.revision, documents.c.hash).where(
    documents.c.kind == bindparam("kind"), documents.c.id == bindparam("id")
)
_LATEST = Prepared(_HEAD)
_REVISION = (
    revisions.c.kind == bindparam("kind"),
    revisions.c.id == bindparam("id"),
    revisions.c.revision == bindparam("revision"),
)
_HASH = select(revisions.c.hash).where(*_REVISION)
_BODY = select(revisions.c.body).where(*_REVISION)


def head(connection: Connection, kind: str, id: str, *, lock: bool = False) -> Record | None:
    """The owner, and the latest revision's number and hash."""
    statement = _HEAD.with_for_update() if lock else _HEAD
    return connection.execute(statement, {"kind": kind, "id": id}).first()


def latest(database: Database, kind: str, id: str) -> Any:
    """The same as `head`, for a caller with no connection."""
    return database.look_up(_LATEST, {"kind": kind, "id": id})


def hash_of(connection: Connection, kind: str, id: str, revision: int) -> str | None:
    found: str | None = connection.scalar(_HASH, {"kind": kind, "id": id, "revision": revision})
    return found


def body_of(connection: Connection, kind: str, id: str, revision: int) -> bytes | None:
    found: bytes | None = connection.scalar(_BODY, {"kind": kind, "id": id, "revision": revision})
    return found


def revision_with(connection: Connection, kind: str, id: str, hash: str) -> int | None:
    found: int | None = connection.scalar(
        select(revisions.c.revision).filter_by(kind=kind, id=id, hash=hash)
    )
    return found


def save(
    connection: Connection, kind: str, key_id: str | None, document: Document[Any], now: int
) -> None:
    """Add the document's revision, and make it the latest."""
    names = {"kind": kind, "id": document.id}
    revision = {"revision": document.revision, "hash": document.hash}
    head = revision | {"name": document.json()["name"], "updated_at": now}
    if document.revision == 1:
        connection.execute(insert(documents).values(**names, **head, key_id=key_id, created_at=now))
    else:
        connection.execute(update(documents).filter_by(**names).values(head))
    connection.execute(
        insert(revisions).values(**names, **revision, body=document.body, created_at=now)
    )


def remove_step(connection: Connection, kind: str, id: str) -> tuple[int, bool]:
    """Delete its oldest revisions. Returns their weight, and whether it went with them."""
    ours = revisions.c.kind == kind, revisions.c.id == id
    sizes = select(revisions.c.revision, func.length(revisions.c.body) + ROW_BYTES).where(*ours)
    oldest = connection.execute(sizes.order_by(revisions.c.revision).limit(STEP_ROWS + 1)).all()
    freed = 0
    for count, (revision, weight) in enumerate(oldest):
        if count == STEP_ROWS or freed >= STEP_BYTES:
            connection.execute(delete(revisions).where(*ours, revisions.c.revision < revision))
            return freed, False
        freed += weight
    connection.execute(delete(documents).filter_by(kind=kind, id=id))
    return freed, True


def listed(
    connection: Connection, kind: str, key_id: str | None, cursor: str | None, limit: int
) -> Page:
    """The built-ins, and the key's own."""
    statements = [select(documents).filter_by(kind=kind, key_id=owner) for owner in {None, key_id}]
    return page(connection, documents, statements, cursor, limit)
