"""The soak's own servers: their workers, and one request to them."""

import json
from collections.abc import Iterable, Mapping
from contextlib import closing, suppress
from http.client import HTTPConnection, HTTPMessage
from typing import Any, NamedTuple
from urllib.parse import urlsplit

from benchmarks.servers import web_workers
from service.operations.accounts.keys import create_key
from service.operations.service import Service
from service.settings import Settings
from tests.support.servers import Server

# Counted as usual, but never reached.
SETTINGS = {"GRAVLINE_RATE_LIMIT": "10000000/minute", "GRAVLINE_LOG_LEVEL": "warning"}
_PATIENCE_S = 120


class Request(NamedTuple):
    """A POST, or a GET if it has no body. A dict goes as JSON, and an iterator in chunks."""

    path: str
    body: dict[str, Any] | bytes | Iterable[bytes] | None = None
    headers: Mapping[str, str] = {}
    method: str | None = None


class Answer(NamedTuple):
    status: int
    headers: HTTPMessage
    body: bytes

    @property
    def json(self) -> Any:
        return json.loads(self.body)

    def __str__(self) -> str:
        return f"{self.status} {self.body[:300].decode(errors='replace')}"


def begin(node: Server, secret: str, request: Request) -> HTTPConnection:
    """Send a request, and leave its answer to `finish`."""
    path, body, headers, method = request
    connection = HTTPConnection(urlsplit(node.url).netloc, timeout=_PATIENCE_S)
    sent = json.dumps(body).encode() if isinstance(body, dict) else body
    headers = {"Authorization": f"Bearer {secret}", **headers}
    with suppress(BrokenPipeError, ConnectionResetError):  # it may refuse before it has read all
        connection.request(method or ("GET" if body is None else "POST"), path, sent, headers)
    return connection


def finish(connection: HTTPConnection) -> Answer:
    with closing(connection):
        response = connection.getresponse()
        return Answer(response.status, response.headers, response.read())


def send(node: Server, secret: str, request: Request) -> Answer:
    return finish(begin(node, secret, request))


def workers(node: Server) -> list[int]:
    """The process ids of the node's workers. A node that has stopped has none."""
    return web_workers(node.process.pid) if node.process.poll() is None else []


def opened(database_url: str) -> closing[Service]:
    return closing(Service(Settings.read({"GRAVLINE_DATABASE_URL": database_url})))


def new_keys(database_url: str, count: int) -> list[str]:
    with opened(database_url) as service:
        return [create_key(service, f"club-{n}") for n in range(count)]
