"""One request, read and validated: who is calling, with what."""

from collections.abc import Mapping
from typing import Any, Literal

import msgspec
from flask import Request, current_app, request
from marshmallow import fields
from werkzeug.utils import cached_property
from werkzeug.wsgi import get_content_length

from service import limits
from service.api.middleware import RECORD, RequestRecord
from service.errors import Invalid, NotFound, Refusal, TooLarge, Unauthorized, Unreadable
from service.formats.fields import Int, Text
from service.formats.schema import Schema, Tagged, load, read_json
from service.json_values import Json
from service.operations.accounts.access import ANONYMOUS, Caller, identify
from service.operations.documents.library import Library
from service.operations.runtime import prices
from service.operations.runtime.costs import Meter, Slot
from service.operations.runtime.gates import LARGE_BYTES, Who
from service.operations.runtime.rates import network_of
from service.operations.runtime.retries import Retry
from service.operations.service import Service

_IDEMPOTENCY_KEY_LENGTH = 255
_CUT_SHORT = "The body did not arrive whole. Check its Content-Length or chunks, and send it again."


class PageQuerySchema(Schema):
    limit = Int(1, limits.PAGE, "How many items at most.", load_default=50)
    cursor = Text(200, "The `next` of the page before.")


def current_service() -> Service:
    service: Service = current_app.extensions["gravline"]
    return service


class Call:
    """`body` and `query` are validated when first read, and raise a Refusal then."""

    caller: Caller
    query: Json
    _meter: Meter

    def __init__(
        self, name: str, body: Schema | Tagged | None, query: Schema, cost: int | Literal["poll"]
    ) -> None:
        self.request: Request = request._get_current_object()  # type: ignore[attr-defined]
        self.service = current_service()
        self._polls, self._points = (True, 1) if cost == "poll" else (False, cost)
        self._record: RequestRecord = self.request.environ[RECORD]
        self._record.operation = name
        self._data: bytes | None = None
        self._body_shape, self._query_shape = body, query

    def admit(self, access: str, path: Mapping[str, str]) -> None:
        """Identify the caller, and refuse what can be refused before reading a body."""
        rates, record = self.service.rates, self._record
        try:
            self.caller = self._identify()
        except Unauthorized:
            # Only failures are held to this limit, so valid callers at that address go on.
            rates.spend("failures", self.address)
            raise
        record.credential = self.caller.id
        credential = self.caller.id or self.address
        # All guests from one address queue as one caller, or more keys would buy more work.
        who = Who(self.caller.guest_address or self.caller.key_id or credential, credential)
        self._meter = Meter(rates, self.service.gates, who, "polls" if self._polls else "work")
        record.meter = self._meter
        self._meter.pay(self._points)
        if access == "key":
            self.caller.require_key()
        elif access == "credential":
            self.caller.require_credential()
        if any("\0" in part for part in path.values()):  # PostgreSQL cannot even look for NUL
            raise NotFound("No id holds a NUL character.")
        self.query = self._read_query()
        if self.request.method in ("GET", "HEAD"):
            self._meter.take_slot()  # a request with a body does so once that has arrived

    @property
    def address(self) -> str:
        return network_of(self._record.address)

    @property
    def library(self) -> Library:
        return Library(self.service, self.caller)

    def raw(self, most_bytes: int = limits.BODY_BYTES) -> bytes:
        """The body's bytes, whatever its Content-Type."""
        if self._data is None:
            self._data = self._receive(most_bytes)
            self._meter.pay(prices.transfer(len(self._data)))
            self._meter.take_slot(Slot.COSTLY if len(self._data) > LARGE_BYTES else Slot.NONE)
        return self._data

    @cached_property  # Werkzeug's: before Python 3.12, that of functools has one lock for all
    def json(self) -> Any:
        """The body as it was sent."""
        return read_json(self.raw())

    @property
    def body(self) -> Json:
        """The body as its schema loads it."""
        assert self._body_shape is not None
        return load(self._body_shape, self.json)

    def retry(self, content: bytes | None = None) -> Retry | None:
        """The Idempotency-Key, bound to `content`: by default the JSON, in any key order."""
        key = self.request.headers.get("Idempotency-Key", "").strip()
        if not key:
            return None
        if len(key) > _IDEMPOTENCY_KEY_LENGTH:
            raise Invalid(f"An Idempotency-Key has at most {_IDEMPOTENCY_KEY_LENGTH} characters.")
        if content is None:
            content = msgspec.json.encode(self.json, order="sorted")
        side = self.query.get("side", self.caller.side)
        if "player" in self.query:
            side = f"player:{self.query['player']}"
        return Retry.of(self.caller, self.request.path.rstrip("/"), side, key, content)

    @property
    def if_match(self) -> set[str] | None:
        """The tags that the caller will accept, or None for any. Proxies may have weakened them."""
        if "If-Match" not in self.request.headers or self.request.if_match.star_tag:
            return None
        return self.request.if_match.as_set(include_weak=True)

    def _receive(self, most_bytes: int) -> bytes:
        """Straight from the server's stream: Werkzeug's would copy a 100 MB body twice."""
        environ = self.request.environ
        read = environ["wsgi.input"].read
        chunked = "HTTP_TRANSFER_ENCODING" in environ and "wsgi.input_terminated" in environ
        length = most_bytes if chunked else get_content_length(environ) or 0
        if length > most_bytes:
            raise _too_large(most_bytes)
        try:
            data: bytes = read(LARGE_BYTES + 1) if chunked else b""  # a small one needs no gate
            if not chunked or len(data) > LARGE_BYTES:
                if length > LARGE_BYTES:
                    self._meter.make_room(length)
                data += read(length + 1 - len(data) if chunked else length)
        except Refusal:
            raise
        except Exception:  # each server has its own errors for a stall or a broken chunk
            raise Unreadable(_CUT_SHORT) from None
        if len(data) > most_bytes:
            raise _too_large(most_bytes)
        if len(data) < length and not chunked:
            raise Unreadable(_CUT_SHORT)
        return data

    def _identify(self) -> Caller:
        scheme, _, secret = (
            self.request.environ.get("HTTP_AUTHORIZATION", "").strip().partition(" ")
        )
        if scheme and scheme.lower() != "bearer":
            raise Unauthorized("Write the header as `Authorization: Bearer YOUR_KEY_OR_TOKEN`.")
        return identify(self.service, secret.strip()) if secret else ANONYMOUS

    def _read_query(self) -> Json:
        """An unknown parameter is refused: a misspelled `side` would show the referee's view."""
        known = self._query_shape.known
        if not (known or self.request.query_string):
            return {}
        given: Json = {}
        for name, values in self.request.args.lists():
            # `_` is jQuery's cache buster. An empty value counts as absent, except where
            # absence could show more.
            if name == "_" or (values == [""] and name not in ("side", "player", "role", "at")):
                continue
            if isinstance(known.get(name), fields.List):
                given[name] = values
            elif len(set(values)) > 1:
                raise Invalid("Give this query parameter once.", pointer=f"/{name[:60]}")
            else:
                given[name] = values[0]
        return load(self._query_shape, given)


def _too_large(most_bytes: int) -> TooLarge:
    return TooLarge(f"The body is over the limit of {most_bytes // 2**20} MB.")
