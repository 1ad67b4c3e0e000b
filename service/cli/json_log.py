"""The server's log: one JSON object on each line of standard error, without secrets."""

import logging
import os
import re
import select
import time
from collections import deque
from contextlib import suppress
from datetime import UTC, datetime

import msgspec

from service.api.middleware import RequestRecord

_SECRET = re.compile(r"(gravline_[a-z]+_)\w+|(://[^/:@\s]*:)[^/@\s]+(?=@)")
WRITE_EVERY_S = 0.1
_MOST_UNWRITTEN = 20_000
_STDERR = 2


def _masked(text: str) -> str:
    """Hide keys, tokens and URLs' passwords, and replace what UTF-8 cannot hold."""
    return _SECRET.sub(r"\1\2***", text).encode(errors="replace").decode()


class _JsonFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        line = {
            "at": datetime.fromtimestamp(record.created, UTC),
            "level": record.levelname.lower(),
            "message": _masked(record.getMessage()),
            "pid": record.process,
        }
        if request_id := getattr(record, "request_id", None):
            line["request_id"] = request_id
        if record.exc_info:
            line["traceback"] = _masked(self.formatException(record.exc_info))
        return msgspec.json.encode(line).decode()


def log_as_json(level: str) -> None:
    """Our lines from `level` up, and libraries' warnings."""
    handler = logging.StreamHandler()
    handler.setFormatter(_JsonFormatter())
    logging.basicConfig(handlers=[handler], level=logging.WARNING, force=True)
    logging.captureWarnings(True)
    logging.getLogger("gravline").setLevel(level.upper())


class RequestLog:
    """A request only joins a queue, so a slow or full log never holds it up.

    The QueueHandler of `logging` would do the same, at a much higher cost for each request.
    """

    def __init__(self) -> None:
        self._unwritten: deque[tuple[float, RequestRecord]] = deque(maxlen=_MOST_UNWRITTEN)

    def observe(self, record: RequestRecord) -> None:
        if record.status != 200 or record.path not in ("/healthz", "/readyz", "/metrics"):
            self._unwritten.append((time.time(), record))

    def write(self) -> None:
        pid, batch = os.getpid(), bytearray()
        for _ in range(len(self._unwritten)):
            line = _line(*self._unwritten.popleft(), pid)
            # Workers share one pipe, where larger writes could be interleaved.
            if len(batch) + len(line) > select.PIPE_BUF:
                _send(batch)
            batch += line
        _send(batch)


def _line(at: float, record: RequestRecord, pid: int) -> bytes:
    line = {
        "at": datetime.fromtimestamp(at, UTC),
        "level": "info",
        "message": "request",
        "pid": pid,
        "request_id": record.id,
        "method": record.method[:20],
        "path": record.path,
        "operation": record.operation,
        "status": record.status,
        "code": record.code,
        "ms": round(record.seconds * 1000, 1),
        "address": record.address,
        "credential": record.credential,
    }
    encoded = msgspec.json.encode(line) + b"\n"
    return _masked(encoded.decode()).encode() if b"gravline_" in encoded else encoded


def _send(batch: bytearray) -> None:
    if batch:
        with suppress(OSError):
            os.write(_STDERR, batch)
        batch.clear()
