"""Idempotency-Key: a request that is sent again gets its first answer, and happens once."""

import hmac
import secrets
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field

import msgspec
from cryptography.hazmat.primitives.ciphers.aead import AESGCM

from service import limits
from service.errors import Invalid, Unavailable
from service.formats.times import SECOND
from service.json_values import Json
from service.operations.accounts.access import Caller
from service.operations.service import Service
from service.storage import idempotency, tables
from service.storage.database import Connection
from service.storage.rows import Rows

KEPT_FOR = limits.IDEMPOTENCY_DAYS * 86_400 * SECOND
_NONCE_BYTES = 12
_BETWEEN_BATCHES_S = 0.2
EXPIRE_EVERY_S = 600


@dataclass(frozen=True)
class Retry:
    """Everything is keyed by the caller's raw credential, which is never stored.

    So the database alone yields neither the tokens in an answer nor a guessable seed in a request.
    """

    key_id: str
    scope: str
    fingerprint: str
    cipher_key: bytes = field(repr=False)
    guest: bool

    @classmethod
    def of(cls, caller: Caller, route: str, side: str | None, key: str, content: bytes) -> "Retry":
        def keyed(purpose: bytes, message: bytes) -> bytes:
            return hmac.digest(caller.secret.encode(), purpose + message, "sha256")

        scope = msgspec.json.encode([route, side, key])
        return cls(
            caller.key_id or "",
            keyed(b"scope", scope).hex(),
            keyed(b"body", content).hex(),
            keyed(b"seal", scope),
            caller.is_guest,
        )

    def seal(self, answer: Json) -> bytes:
        nonce = secrets.token_bytes(_NONCE_BYTES)
        return nonce + AESGCM(self.cipher_key).encrypt(nonce, msgspec.json.encode(answer), None)


def recall(service: Service, retry: Retry | None) -> Json | None:
    """The first answer, if any. Ask before work that might fail when it is repeated."""
    return service.read(_first_answer, retry, service.now()) if retry else None


def once(service: Service, retry: Retry | None, work: Callable[[Connection], Json]) -> Json:
    """Do `work` and record its answer in one transaction, unless that has been done."""
    while True:
        with service.database.write() as connection:
            if retry is None:
                return work(connection)
            now = service.now()
            if idempotency.claim(connection, retry.key_id, retry.scope, retry.fingerprint, now):
                answer = work(connection)
                most = service.settings.of_key(retry.guest).quota_mb * 2**20
                idempotency.fill(connection, retry.key_id, retry.scope, retry.seal(answer), most)
                return answer
            if (first := _first_answer(connection, retry, now)) is not None:
                return first
            # This locks the key, so it commits before `work` locks a log.
            idempotency.forget(connection, retry.scope, now - KEPT_FOR)


def expire(service: Service) -> None:
    """Drop old records in batches, so that other writers get their turn. Any worker may."""
    with suppress(Unavailable):
        while not service.closing.is_set():
            with service.database.write() as connection:
                if not idempotency.expire(connection, service.now() - KEPT_FOR):
                    return
            service.closing.wait(_BETWEEN_BATCHES_S)


def _first_answer(connection: Connection, retry: Retry, now: int) -> Json | None:
    row = Rows(connection, tables.answers, scope=retry.scope).first()
    if row is None or row.created_at < now - KEPT_FOR:
        return None
    if row.fingerprint != retry.fingerprint:
        raise Invalid(
            "This Idempotency-Key was used for a different request. Use a new key for each one.",
            code="idempotency_key_reused",
        )
    nonce, sealed = row.sealed[:_NONCE_BYTES], row.sealed[_NONCE_BYTES:]
    answer: Json = msgspec.json.decode(AESGCM(retry.cipher_key).decrypt(nonce, sealed, None))
    return answer
