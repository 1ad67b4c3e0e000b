"""WSGI middleware: each request's id and address, its common headers, and its record."""

import random
import re
import time
from collections.abc import Callable, Iterable, Iterator
from typing import Any
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from service.api.responses import ALWAYS
from service.operations.runtime.costs import Meter
from service.operations.runtime.gates import LARGE_BYTES, Who
from service.operations.service import Service

RECORD = "gravline.record"
_REQUEST_ID = re.compile(r"(?!.*gravline_)[\w.:=-]{1,100}", re.ASCII)


def new_request_id() -> str:
    return f"{random.getrandbits(96):024x}"


class RequestRecord:
    """One request, for log and metrics. It holds no secret, and no query, which may hold a seed."""

    operation = "other"
    credential: str | None = None  # its id
    code: str | None = None  # of a problem
    meter: Meter | None = None  # once its caller is known
    status = 500
    seconds = 0.0

    def __init__(self, environ: WSGIEnvironment, trusted_proxies: int) -> None:
        given = environ.get("HTTP_X_REQUEST_ID")
        self.id: str = given if given and _REQUEST_ID.fullmatch(given) else new_request_id()
        self.method: str = environ["REQUEST_METHOD"]
        self.path: str = environ.get("PATH_INFO", "")[:200]
        self.address: str = environ.get("REMOTE_ADDR", "")
        if trusted_proxies:
            # Each trusted proxy appends its client's address. Earlier entries may be forged.
            hops = environ.get("HTTP_X_FORWARDED_FOR", "").split(",")
            if len(hops) >= trusted_proxies:
                self.address = _without_port(hops[-trusted_proxies].strip()[:60]) or self.address


class Middleware:
    def __init__(
        self,
        app: WSGIApplication,
        service: Service,
        observers: list[Callable[[RequestRecord], None]],
    ) -> None:
        self._app, self._observers = app, observers
        self._trusted_proxies, self._gates = service.settings.trusted_proxies, service.gates

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        began, length = time.perf_counter(), 0
        record = environ[RECORD] = RequestRecord(environ, self._trusted_proxies)

        def start(status: str, headers: list[tuple[str, str]], *failure: Any) -> Any:
            nonlocal length
            record.status = int(status[:3])
            for name, value in headers:
                if name == "Content-Length":
                    length = int(value)
            return start_response(
                status, [*headers, *ALWAYS, ("X-Request-Id", record.id)], *failure
            )

        try:
            body = self._app(environ, start)
        finally:
            if record.meter:
                record.meter.close()
            record.seconds = time.perf_counter() - began
            for observe in self._observers:
                observe(record)
        if length > LARGE_BYTES and record.meter:  # static files have none, and keep sendfile
            return self._sending(body, length, record.meter.who)
        return body

    def _sending(self, body: Iterable[bytes], length: int, who: Who) -> Iterator[bytes]:
        """A large answer stays in memory until its client has read it."""
        with self._gates.bytes.holding(who, length, wait=False):
            try:
                yield from body
            finally:
                if hasattr(body, "close"):
                    body.close()


def _without_port(hop: str) -> str:
    """Some load balancers write 192.0.2.1:5678 or [2001:db8::1]:5678."""
    if hop.startswith("["):
        return hop[1:].partition("]")[0]
    return hop.partition(":")[0] if hop.count(":") == 1 else hop
