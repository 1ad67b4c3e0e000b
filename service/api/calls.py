"""One request, read and validated: who is calling, with what."""

from collections.abc import Callable, Mapping
from operator import attrgetter
from typing import Any

import msgspec
from flask import Request, Response, current_app, request
from marshmallow import fields
from werkzeug.utils import cached_property
from werkzeug.wsgi import get_content_length

from service import limits
from service.api.middleware import RECORD, RequestRecord
from service.api.routing import Route
from service.errors import Invalid, NotFound, Refusal, TooLarge, Unauthorized, Unreadable
from service.formats.schema import load, read_json
from service.json_values import Json
from service.operations.accounts.access import ANONYMOUS, Caller, identify
from service.operations.documents.library import Library
from service.operations.logs.reading import look
from service.operations.logs.seats import Seat, Ticket
from service.operations.runtime import prices
from service.operations.runtime.costs import Meter, Slot
from service.operations.runtime.gates import LARGE_BYTES, Who
from service.operations.runtime.rates import Bucket, network_of
from service.operations.runtime.retries import Retry
from service.operations.service import Service

_IDEMPOTENCY_KEY_LENGTH = 255
_CUT_SHORT = "The body did not arrive whole. Check its Content-Length or chunks, and send it again."


def current_service() -> Service:
    service: Service = current_app.extensions["gravline"]
    return service


def view_of(route: Route) -> Callable[..., Response]:
    sources = {name: _source(route, name) for name in route.parameters}

    def view(**path: str) -> Response:
        call = Call(route, path)
        result = route.work(**{name: source(call) for name, source in sources.items()})
        return result if isinstance(result, Response) else route.respond(result, route.status)

    return view


def _source(route: Route, name: str) -> Callable[["Call"], Any]:
    if name in route.parts:
        return lambda call: call.path[name]
    if name == "call":
        return lambda call: call
    if hasattr(Call, name) or name in Call.__annotations__:
        return attrgetter(name)
    if name in route.query_shape.fields:
        return lambda call: call.query.get(name)
    if name in getattr(route.body_shape, "fields", ()):
        return lambda call: call.request.get(name)
    raise TypeError(f"Nothing in a request to {route.name} is called {name}.")


class Call:
    """Making one refuses what can be refused before reading a body. That is read when asked for."""

    service: Service
    caller: Caller
    query: Json
    kind: Any

    def __init__(self, route: Route, path: Mapping[str, str]) -> None:
        self.http: Request = request._get_current_object()  # type: ignore[attr-defined]
        self.service, self.kind, self.path = current_service(), route.kind, path
        self._route = route
        self._record: RequestRecord = self.http.environ[RECORD]
        self._record.operation = route.name
        self._data: bytes | None = None
        self._admit()
        if any("\0" in part for part in path.values()):  # PostgreSQL cannot even look for NUL
            raise NotFound("No id holds a NUL character.")
        self.query = self._read_query()
        if self.http.method in ("GET", "HEAD"):
            self._meter.take_slot()  # a request with a body does so once that has arrived

    def _admit(self) -> None:
        rates, route, record = self.service.rates, self._route, self._record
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
        bucket: Bucket = "polls" if route.cost == "poll" else "work"
        self._meter = record.meter = Meter(rates, self.service.gates, who, bucket)
        self._meter.pay(1 if route.cost == "poll" else route.cost)
        if route.access == "key":
            self.caller.require_key()
        elif route.access == "credential":
            self.caller.require_credential()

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
    def sent(self) -> Any:
        """The body as it was sent."""
        return read_json(self.raw())

    @property
    def request(self) -> Json:
        """The body as its schema loads it."""
        assert self._route.body_shape is not None
        return load(self._route.body_shape, self.sent)

    @property
    def ticket(self) -> Ticket[Any]:
        """The game, battle or campaign in the path, and as whom the query asks for it."""
        given, may_say = self.query.get, "side" in self._route.query_shape.known
        said = given("side"), given("role"), given("player")
        at, fog = given("moment"), given("fog") != "off"
        return Ticket(self.kind, self.path["id"], self.caller, *said, may_say, at, fog)

    @property
    def seat(self) -> Seat[Any]:
        return look(self.service, self.ticket)

    def retry_of(self, content: bytes | None = None) -> Retry | None:
        """The Idempotency-Key, bound to `content`: by default the JSON, in any key order."""
        key = self.http.headers.get("Idempotency-Key", "").strip()
        if not key:
            return None
        if len(key) > _IDEMPOTENCY_KEY_LENGTH:
            raise Invalid(f"An Idempotency-Key has at most {_IDEMPOTENCY_KEY_LENGTH} characters.")
        if content is None:
            content = msgspec.json.encode(self.sent, order="sorted")
        side = self.query.get("side", self.caller.side)
        if "player" in self.query:
            side = f"player:{self.query['player']}"
        return Retry.of(self.caller, self.http.path.rstrip("/"), side, key, content)

    retry = property(retry_of)

    @property
    def if_match(self) -> set[str] | None:
        """The tags that the caller will accept, or None for any. Proxies may have weakened them."""
        if "If-Match" not in self.http.headers or self.http.if_match.star_tag:
            return None
        return self.http.if_match.as_set(include_weak=True)

    def _receive(self, most_bytes: int) -> bytes:
        """Straight from the server's stream: Werkzeug's would copy a 100 MB body twice."""
        environ = self.http.environ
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
        scheme, _, secret = self.http.environ.get("HTTP_AUTHORIZATION", "").strip().partition(" ")
        if scheme and scheme.lower() != "bearer":
            raise Unauthorized("Write the header as `Authorization: Bearer YOUR_KEY_OR_TOKEN`.")
        return identify(self.service, secret.strip()) if secret else ANONYMOUS

    def _read_query(self) -> Json:
        """An unknown parameter is refused: a misspelled `side` would show the referee's view."""
        known = self._route.query_shape.known
        if not (known or self.http.query_string):
            return {}
        given: Json = {}
        for name, values in self.http.args.lists():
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
        return load(self._route.query_shape, given)


def _too_large(most_bytes: int) -> TooLarge:
    return TooLarge(f"The body is over the limit of {most_bytes // 2**20} MB.")
