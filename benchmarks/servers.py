"""Servers of one worker on loopback, which last as long as a `with` block."""

import json
import os
import re
import socket
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from dataclasses import dataclass, replace
from http.client import HTTPConnection
from pathlib import Path
from tempfile import TemporaryDirectory, TemporaryFile
from typing import Any, NamedTuple

from click import ClickException

HOST = "127.0.0.1"
_RATE_LIMIT = "10000000/minute"  # counted as usual, but never reached
_START_S = 60


class Request(NamedTuple):
    """A POST, or a GET if it has no body."""

    path: str
    body: Any = None


@dataclass(frozen=True)
class Server:
    port: int
    pid: int
    key: str = "none"

    @property
    def headers(self) -> dict[str, str]:
        return {"Authorization": f"Bearer {self.key}", "Content-Type": "application/json"}

    def fetch(self, path: str, body: Any = None) -> bytes:
        with closing(HTTPConnection(HOST, self.port, timeout=120)) as connection:
            method, sent = ("GET", None) if body is None else ("POST", json.dumps(body).encode())
            connection.request(method, path, sent, self.headers)
            response = connection.getresponse()
            answer = response.read()
        if response.status // 100 != 2:
            raise ClickException(f"{method} {path} gave {response.status}: {answer[:500]!r}")
        return answer

    def ask(self, path: str, body: Any = None) -> Any:
        return json.loads(self.fetch(path, body))

    def peak_megabytes(self) -> float:
        [worker] = web_workers(self.pid)
        return peak_kilobytes(worker) / 1024


def children(pid: int) -> list[int]:
    """The ids of a process's children, as Linux lists them."""
    return [int(id) for id in Path(f"/proc/{pid}/task/{pid}/children").read_text().split()]


def web_workers(pid: int) -> list[int]:
    """Those of a server's children that answer requests."""
    return [child for child in children(pid) if child not in background_workers(pid)]


def background_workers(pid: int) -> list[int]:
    found = []
    for child in children(pid):
        with suppress(OSError):  # it has just ended
            if b"\0--server\0" in Path(f"/proc/{child}/cmdline").read_bytes():
                found.append(child)
    return found


def peak_kilobytes(pid: int) -> int:
    """The most that a process has ever had resident, as Linux reports it."""
    [kilobytes] = re.findall(r"VmHWM:\s*(\d+)", Path(f"/proc/{pid}/status").read_text())
    return int(kilobytes)


@contextmanager
def gravline(workers: int | None = None, **settings: str) -> Iterator[Server]:
    """`gravline serve` with its default settings, on a new SQLite database with one key.

    With `workers`, so many background workers of one process each take the place of its own.
    """
    with TemporaryDirectory(prefix="gravline-bench-") as folder:
        env = {name: text for name, text in os.environ.items() if not name.startswith("GRAVLINE_")}
        env["GRAVLINE_DATABASE_URL"] = f"sqlite:///{folder}/gravline.db"
        env["GRAVLINE_RATE_LIMIT"] = _RATE_LIMIT
        env |= settings
        command = [sys.executable, "-m", "service.cli"]
        key = subprocess.check_output([*command, "keys", "create", "bench"], env=env, text=True)
        own = "--worker" if workers is None else "--no-worker"
        with ExitStack() as stack:
            for _ in range(workers or 0):
                worker = [*command, "worker", "--processes", "1"]
                process = subprocess.Popen(worker, env=env | {"GRAVLINE_LOG_LEVEL": "warning"})
                stack.callback(stack.enter_context(process).terminate)
            serve = [*command, "serve", own, "--workers", "1", "--port"]
            yield replace(stack.enter_context(_serving(serve, env)), key=key.strip())


@contextmanager
def echo() -> Iterator[Server]:
    with _serving([sys.executable, "-m", "benchmarks.echo"], dict(os.environ)) as server:
        yield server


@contextmanager
def _serving(command: list[str], env: dict[str, str]) -> Iterator[Server]:
    """Run `command` with a free port as its last argument."""
    with socket.create_server((HOST, 0)) as probe:
        port = probe.getsockname()[1]
    with (
        TemporaryFile("w+") as log,
        subprocess.Popen([*command, str(port)], env=env, stdout=log, stderr=log) as process,
    ):
        try:
            server = Server(port, process.pid)
            if not _comes_up(server, process):
                log.seek(0)
                raise ClickException(f"{' '.join(command)} did not start:\n{log.read()[-3000:]}")
            yield server
        finally:
            process.terminate()


def _comes_up(server: Server, process: subprocess.Popen[bytes]) -> bool:
    deadline = time.monotonic() + _START_S
    while process.poll() is None and time.monotonic() < deadline:
        with suppress(ConnectionError):
            server.fetch("/healthz")
            return True
        time.sleep(0.05)
    return False
