"""WSGI middleware: each request's id and address, its common headers, and its record."""

import random
import re
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack
from typing import Any
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from service.api.gates import LARGE_BYTES, Gates
from service.api.responses import ALWAYS

RECORD = "gravline.record"
_REQUEST_ID = re.compile(r"(?!.*gravline_)[\w.:=-]{1,100}", re.ASCII)


def new_request_id() -> str:
    return f"{random.getrandbits(96):024x}"


class RequestRecord:
    """One request, for log and metrics. It holds no secret, and no query, which may hold a seed."""

    operation = "other"
    credential: str | None = None  # its id
    code: str | None = None  # of a problem
    status = 500
    seconds = 0.0

    def __init__(self, environ: WSGIEnvironment, trusted_proxies: int, gates: Gates) -> None:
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
        self.gates = gates
        self.held = ExitStack()  # the gates that it is in, until its answer is made


class Middleware:
    def __init__(
        self,
        app: WSGIApplication,
        trusted_proxies: int,
        observers: list[Callable[[RequestRecord], None]],
    ) -> None:
        self._app, self._trusted_proxies, self._observers = app, trusted_proxies, observers
        self.gates = Gates()

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        began, length = time.perf_counter(), 0
        record = environ[RECORD] = RequestRecord(environ, self._trusted_proxies, self.gates)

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
            record.held.close()
            record.seconds = time.perf_counter() - began
            for observe in self._observers:
                observe(record)
        if length > LARGE_BYTES and record.operation != "other":  # static files keep sendfile
            return self._sending(body, length)
        return body

    def _sending(self, body: Iterable[bytes], length: int) -> Iterator[bytes]:
        """A large answer stays in memory until its client has read it."""
        with self.gates.bytes.holding(length, wait=False):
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
