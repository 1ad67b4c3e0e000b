"""Storing, listing and deleting a key's own documents."""

from collections.abc import Callable, Collection
from typing import Any

from service.errors import Forbidden, Invalid, NotFound, NotNow, Stale, quoted
from service.formats.documents.document import Document, DocumentKind
from service.formats.times import iso
from service.json_values import Json
from service.operations.accounts.access import Caller
from service.operations.documents.library import hidden_from, split_reference
from service.operations.runtime import quotas
from service.operations.runtime.retries import Retry, once, recall
from service.operations.service import Service, new_id
from service.storage import documents
from service.storage.database import Connection
from service.storage.usage import Usage, weight

_MOST_NAMED = 10  # in one refusal


def tag(id: str, revision: int) -> str:
    """A revision's ETag, without its quotes."""
    return f"{id}@{revision}"


def create(
    service: Service,
    caller: Caller,
    kind: DocumentKind[Any],
    read: Callable[[], tuple[Document[Any], Json]],
    retry: Retry | None,
) -> Json:
    """`read` gives the document and any further fields of the answer. A retry skips it."""
    key_id = caller.require_key()
    if first := recall(service, retry):
        return first
    document, extras = read()
    document = document.named(new_id(kind.name), 1)

    def store() -> Json:
        more = Usage(documents=1, stored_bytes=weight([document.body]))
        quotas.charge(service, connection, key_id, more)
        documents.save(connection, kind.name, key_id, document, service.now())
        return document.json() | extras

    with service.database.write() as connection:
        return once(service, connection, retry, store)


def revise(
    service: Service,
    caller: Caller,
    kind: DocumentKind[Any],
    reference: str,
    read: Callable[[], Document[Any]],
    if_match: Collection[str] | None,
) -> Json:
    """A reference with a revision replaces only that revision, as If-Match would."""
    key_id = caller.require_key()
    id, revision = split_reference(reference)
    if revision is not None and if_match is None:
        if_match = [tag(id, revision)]
    _refuse_built_in(service, kind, id)
    document = read()
    with service.database.write() as connection:
        document = document.named(id, _lock_own(connection, key_id, kind, id, if_match) + 1)
        quotas.charge(service, connection, key_id, Usage(stored_bytes=weight([document.body])))
        documents.save(connection, kind.name, key_id, document, service.now())
    return document.json()


def delete(
    service: Service,
    caller: Caller,
    kind: DocumentKind[Any],
    reference: str,
    if_match: Collection[str] | None,
) -> None:
    key_id = caller.require_key()
    id, revision = split_reference(reference)
    _refuse_built_in(service, kind, id)
    gone = False
    while not gone:  # all its revisions at once could keep other writers out for seconds
        with service.database.step() as connection:
            _lock_own(connection, key_id, kind, id, if_match)
            if revision is not None:
                detail = f"One revision cannot be deleted. To delete them all, use {quoted(id)}."
                raise Invalid(detail)
            _require_unused(connection, key_id, kind, id)
            freed, gone = documents.remove_step(connection, kind.name, id)
            quotas.refund(connection, key_id, Usage(documents=int(gone), stored_bytes=freed))
        if_match = None  # once it has begun, it goes through


def listed(
    service: Service, caller: Caller, kind: DocumentKind[Any], cursor: str | None, limit: int
) -> Json:
    key_id = None if caller.log_id or hidden_from(caller, kind) else caller.key_id
    with service.database.read() as connection:
        rows, next = documents.listed(connection, kind.name, key_id, cursor, limit)
    items = [
        {
            "id": row.id,
            "revision": row.revision,
            "name": row.name,
            "built_in": row.key_id is None,
            "updated_at": iso(row.updated_at),
        }
        for row in rows
    ]
    return {"items": items, "next": next}


def _refuse_built_in(service: Service, kind: DocumentKind[Any], id: str) -> None:
    if id in service.built_ins.get(kind.name, {}):
        detail = f"A built-in {kind.name} is read-only. Fetch it, edit it and POST it as your own."
        raise Forbidden(detail, code="built_in")


def _require_unused(connection: Connection, key_id: str, kind: DocumentKind[Any], id: str) -> None:
    if rows := documents.needing(connection, key_id, id, _MOST_NAMED + 1):
        named = ", ".join(f"{row.id} ({quoted(row.name)})" for row in rows[:_MOST_NAMED])
        more = " and more" if len(rows) > _MOST_NAMED else ""
        detail = f"This {kind.name} is needed by {named}{more}. Change or delete those first."
        raise NotNow(detail, code="in_use")


def _lock_own(
    connection: Connection,
    key_id: str,
    kind: DocumentKind[Any],
    id: str,
    if_match: Collection[str] | None,
) -> int:
    """The latest revision's number."""
    head = documents.head(connection, kind.name, id, lock=True)
    if head is None or head.key_id != key_id:
        raise NotFound(f"This key has no {kind.name} with that id.")
    revision: int = head.revision
    if if_match is not None and tag(id, revision) not in if_match:
        raise Stale(
            f'The {kind.name} is now at revision {revision}, with the ETag "{tag(id, revision)}".'
            " Fetch it again, then retry."
        )
    return revision
