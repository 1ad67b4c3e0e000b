"""Gunicorn's threaded worker, with errors as problems and long polls that let it stop."""

import logging
import select
import socket
import sys
import time
from contextlib import suppress
from typing import Any

import msgspec
from gunicorn.glogging import Logger
from gunicorn.http import errors
from gunicorn.workers.gthread import ThreadWorker

from service.api.middleware import new_request_id
from service.api.problems import FAILED, PROBLEM_JSON, problem, title_of
from service.api.responses import ALWAYS
from service.cli.json_log import log_as_json
from service.operations.service import Service

REQUEST_LINE_BYTES = 8190
HEADERS = 100
HEADER_BYTES = 8190
_LINGER_SILENCE_S = 1
_LINGER_S = 30
_IN_A_ROW = 16  # requests of one connection, before its thread is offered to others

# Gunicorn's own messages would quote the request, and so perhaps a secret.
_REFUSALS: dict[type[Exception], tuple[int, str, str]] = {
    errors.LimitRequestLine: (
        414,
        "too_large",
        f"The URL is over the limit of about {REQUEST_LINE_BYTES:,} bytes.",
    ),
    errors.LimitRequestHeaders: (
        431,
        "too_large",
        f"Send at most {HEADERS} headers, each of at most {HEADER_BYTES:,} bytes.",
    ),
    errors.ExpectationFailed: (417, "unreadable", "Expect may only be 100-continue."),
    errors.InvalidHeader: (400, "unreadable", "A header is malformed, repeated or missing."),
    errors.ParseException: (
        400,
        "unreadable",
        "This is not a well-formed HTTP/1.1 request. Check the URL for spaces, and the headers.",
    ),
}


class JsonLogger(Logger):  # type: ignore[misc]
    def setup(self, cfg: Any) -> None:
        super().setup(cfg)
        log_as_json(cfg.loglevel)
        self.error_log.handlers = [*logging.getLogger().handlers]

    def exception(self, message: str, *details: Any, **options: Any) -> None:
        if isinstance(sys.exception(), BlockingIOError):  # raised when a socket's timeout runs out
            self.info("dropped a client that had stalled")
        else:
            super().exception(message, *details, **options)


class Worker(ThreadWorker):  # type: ignore[misc]
    @property
    def _service(self) -> Service:
        service: Service = self.wsgi.extensions["gravline"]
        return service

    def run(self) -> None:
        try:
            super().run()
        finally:
            self._service.close()

    def handle_exit(self, sig: int, frame: object) -> None:
        super().handle_exit(sig, frame)
        # Deferred, since a signal handler must take no lock.
        self.method_queue.defer(lambda: self._service.waiting_room.close())

    def handle(self, conn: Any) -> Any:
        """A request that has already arrived is served at once, without a trip to the poller."""
        for _ in range(_IN_A_ROW):
            keep = super().handle(conn)
            if keep is not True or not _readable(conn.sock):
                break
        if keep is False:
            _linger(conn.sock)
        return keep

    def handle_error(self, req: Any, client: socket.socket, addr: Any, exc: Exception) -> None:
        request_id = new_request_id()
        extra = {"request_id": request_id}
        refusal = next((r for kind, r in _REFUSALS.items() if isinstance(exc, kind)), None)
        if refusal is None or type(exc).__name__.startswith("InvalidResponse"):
            refusal = FAILED
            self.log.error("request failed", exc_info=exc, extra=extra)
        else:
            self.log.info("unreadable request: %s", type(exc).__name__, extra=extra)
        status, body = refusal[0], msgspec.json.encode(problem(*refusal))
        headers = {
            "Connection": "close",
            "Content-Type": PROBLEM_JSON,
            "Content-Length": len(body),
            "X-Request-Id": request_id,
            **dict(ALWAYS),
        }
        head = "".join(f"{name}: {value}\r\n" for name, value in headers.items())
        with suppress(OSError):
            client.sendall(f"HTTP/1.1 {status} {title_of(status)}\r\n{head}\r\n".encode() + body)


def _readable(client: socket.socket) -> bool:
    poll = select.poll()
    poll.register(client, select.POLLIN)
    return bool(poll.poll(0))


def _linger(client: socket.socket) -> None:
    """Discard what a client is still sending, or closing would lose its unread answer.

    Gunicorn does this for 64 KB only, and in the loop that all other connections wait for.
    """
    give_up = time.monotonic() + _LINGER_S
    with suppress(OSError):
        client.shutdown(socket.SHUT_WR)
        client.settimeout(_LINGER_SILENCE_S)
        while client.recv(65_536) and time.monotonic() < give_up:
            pass
    with suppress(OSError):
        client.shutdown(socket.SHUT_RD)
