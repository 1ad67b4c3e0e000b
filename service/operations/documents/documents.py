"""Storing, listing and deleting a key's own documents."""

from collections.abc import Callable, Collection
from typing import Any

from service.errors import Forbidden, Invalid, NotFound, NotNow, Stale, quoted
from service.formats.documents.document import Document, DocumentKind
from service.formats.times import iso
from service.json_values import Json
from service.operations.accounts.access import Caller
from service.operations.documents.library import Library, hidden_from, split_reference
from service.operations.runtime import quotas
from service.operations.runtime.retries import Retry, once, recall
from service.operations.service import Service, new_id
from service.storage import documents
from service.storage.database import Connection
from service.storage.keys import Usage
from service.storage.rows import Record, weight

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

    def store(connection: Connection) -> Json:
        more = Usage(documents=1, stored_bytes=weight([document.body]))
        quotas.charge(service, connection, key_id, more)
        documents.save(connection, kind.name, key_id, document, service.now())
        return document.json() | extras

    return once(service, retry, store)


class OwnDocument:
    """A stored document that its key is about to change."""

    def __init__(self, library: Library, kind: DocumentKind[Any], reference: str) -> None:
        self._service, self._key_id = library.service, library.caller.require_key()
        self._kind = kind.name
        self._id, self._revision = split_reference(reference)
        if self._id in self._service.built_ins.get(kind.name, {}):
            advice = "Fetch it, edit it and POST it as your own."
            raise Forbidden(f"A built-in {kind.name} is read-only. {advice}", code="built_in")

    def revise(self, document: Document[Any], if_match: Collection[str] | None) -> Json:
        """A reference with a revision replaces only that revision, as If-Match would."""
        if self._revision is not None and if_match is None:
            if_match = [tag(self._id, self._revision)]
        with self._service.database.write() as connection:
            document = document.named(self._id, self._lock(connection, if_match) + 1)
            more = Usage(stored_bytes=weight([document.body]))
            quotas.charge(self._service, connection, self._key_id, more)
            documents.save(connection, self._kind, self._key_id, document, self._service.now())
        return document.json()

    def delete(self, if_match: Collection[str] | None) -> None:
        gone = False
        while not gone:  # all its revisions at once could keep other writers out for seconds
            with self._service.database.step() as connection:
                self._lock(connection, if_match)
                self._require_deletable(connection)
                freed, gone = documents.remove_step(connection, self._kind, self._id)
                less = Usage(documents=int(gone), stored_bytes=freed)
                quotas.refund(connection, self._key_id, less)
            if_match = None  # once it has begun, it goes through

    def _lock(self, connection: Connection, if_match: Collection[str] | None) -> int:
        """The latest revision's number."""
        head = documents.head(connection, self._kind, self._id)
        if head is None or head.key_id != self._key_id:
            raise NotFound(f"This key has no {self._kind} with that id.")
        if if_match is not None and (etag := tag(self._id, head.revision)) not in if_match:
            now = f'The {self._kind} is now at revision {head.revision}, with the ETag "{etag}".'
            raise Stale(f"{now} Fetch it again, then retry.")
        return int(head.revision)

    def _require_deletable(self, connection: Connection) -> None:
        if self._revision is not None:
            advice = f"To delete them all, use {quoted(self._id)}."
            raise Invalid(f"One revision cannot be deleted. {advice}")
        if rows := documents.needing(connection, self._key_id, self._id, _MOST_NAMED + 1):
            named = ", ".join(f"{row.id} ({quoted(row.name)})" for row in rows[:_MOST_NAMED])
            more = " and more" if len(rows) > _MOST_NAMED else ""
            detail = f"This {self._kind} is needed by {named}{more}. Change or delete those first."
            raise NotNow(detail, code="in_use")


def listed(library: Library, kind: DocumentKind[Any], cursor: str | None, limit: int) -> Json:
    caller = library.caller
    key_id = None if caller.is_at_a_table or hidden_from(caller, kind) else caller.key_id
    return library.service.read(documents.listed, kind.name, key_id, cursor, limit).json(_summary)


def _summary(row: Record) -> Json:
    named = {"id": row.id, "revision": row.revision, "name": row.name}
    return named | {"built_in": row.key_id is None, "updated_at": iso(row.updated_at)}
