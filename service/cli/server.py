"""Gunicorn, set up for `gravline serve`."""

import ctypes
import errno
import gc
import os
import resource
import shutil
import socket
import struct
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path
from typing import Any

import click
from gunicorn.app.base import BaseApplication
from gunicorn.arbiter import Arbiter

from service.api.app import attach, routed_app
from service.cli import worker
from service.cli.json_log import WRITE_EVERY_S, RequestLog
from service.cli.opening import opened
from service.errors import CannotStart
from service.jobs.worker import STOP_S
from service.operations.accounts.keys import list_keys
from service.operations.runtime import gates
from service.operations.service import Service

_WORKING_THREADS = 16
_CLIENT_SILENCE_S = 30
_GRACE_S = 25
_RESTART_EVERY_S = 3
_KEEP_ALIVE_S = 75  # longer than proxies keep theirs, so that they are the ones to close


class _Server(BaseApplication):  # type: ignore[misc]
    """All that needs the database is done before the fork, so a worker can start without it."""

    def __init__(self, options: dict[str, Any], first: Service, folder: Path | None) -> None:
        self._options, self._folder = options, folder
        self._settings, self._built_ins = first.settings, first.built_ins
        self._app = routed_app()
        gc.collect()
        gc.freeze()  # so that workers share this memory, and their collectors skip it
        super().__init__()

    def load_config(self) -> None:
        for name, value in self._options.items():
            self.cfg.set(name, value)

    def load(self) -> Any:
        """In each worker, after the fork."""
        service, observers = Service(self._settings, self._built_ins), []
        if self._settings.log_level in ("debug", "info"):
            log = RequestLog()
            observers.append(log.observe)
            service.repeat(log.write, WRITE_EVERY_S)
        return attach(self._app, service, observers, self._folder)


class _MasterWithWorker(Arbiter):  # type: ignore[misc]
    """Gunicorn's, with a `gravline worker` that ends with it, even if it is killed."""

    _process: subprocess.Popen[bytes] | None = None
    _next_start = 0.0

    def manage_workers(self) -> None:
        super().manage_workers()
        ended = self._process is None or self._process.poll() is not None
        if ended and time.monotonic() >= self._next_start:
            if self._process:
                self.log.warning("The background worker has ended. Starting another.")
            self._next_start = time.monotonic() + _RESTART_EVERY_S
            # -P, or a folder named `service` in the current one would be run instead.
            command = [sys.executable, "-P", "-m", "service.cli", "worker"]
            self._process = subprocess.Popen([*command, "--server", str(os.getpid())])

    def stop(self, graceful: bool = True) -> None:
        super().stop(graceful)
        if self._process:
            self._process.terminate()
            with suppress(subprocess.TimeoutExpired):
                self._process.wait(STOP_S + 1)
            self._process.kill()


def gunicorn_options(host: str, port: int, workers: int, max_waiters: int) -> dict[str, Any]:
    return {
        "bind": f"[{host}]:{port}" if ":" in host else f"{host}:{port}",
        "workers": workers,
        "worker_class": "gthread",
        # Threads start only when needed. Long polls and queued requests cannot take them all.
        "threads": max_waiters + gates.QUEUE + _WORKING_THREADS,
        "worker_connections": max_waiters + 1000,
        "control_socket_disable": True,
        "keepalive": _KEEP_ALIVE_S,
        "graceful_timeout": _GRACE_S,
        "limit_request_line": worker.REQUEST_LINE_BYTES,
        "limit_request_fields": worker.HEADERS,
        "limit_request_field_size": worker.HEADER_BYTES,
        # Only GRAVLINE_TRUSTED_PROXIES decides whether forwarding headers are believed.
        "forwarded_allow_ips": "",
    }


def run(host: str, port: int, workers: int, background: bool) -> None:
    _tune_process()
    with _bound(host, port) as listener:
        with opened() as service:
            _greet(service)
        settings, master = service.settings, os.getpid()
        options = gunicorn_options(host, port, workers, settings.max_waiters) | {
            "bind": f"fd://{listener.detach()}",
            "worker_class": worker.Worker,
            "logger_class": worker.JsonLogger,
            "loglevel": settings.log_level,
        }
    folder = Path(tempfile.mkdtemp(prefix="gravline-")) if settings.metrics_token else None
    try:
        (_MasterWithWorker if background else Arbiter)(_Server(options, service, folder)).run()
    finally:
        if folder and os.getpid() == master:  # forked workers exit through here too
            shutil.rmtree(folder, ignore_errors=True)


def _greet(service: Service) -> None:
    click.echo(f"Gravline keeps its data in {service.database}", err=True)
    if service.settings.guests:
        click.echo("Guests are welcome: the page gets its own key.", err=True)
    elif not any(key["revoked_at"] is None for key in list_keys(service)):
        hint = "Calculations need no key. To store maps and games: gravline keys create NAME"
        click.echo(hint, err=True)
    if ignored := service.settings.ignored:
        click.echo(f"Not settings, so ignored: {', '.join(ignored)}", err=True)


def _bound(host: str, port: int) -> socket.socket:
    """Gunicorn would take five seconds and a dozen lines to say that it cannot bind."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    listener = socket.socket(family)
    listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
    try:
        listener.bind((host, port))
    except (OSError, TypeError) as error:
        listener.close()
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            raise CannotStart(f"Port {port} is in use. Choose another with --port.") from None
        reason = getattr(error, "strerror", error)
        raise CannotStart(f"Cannot listen on {host} port {port}: {reason}.") from None
    # Connections inherit these, so a client that stalls cannot keep its thread.
    for option in socket.SO_RCVTIMEO, socket.SO_SNDTIMEO:
        with suppress(OSError):
            listener.setsockopt(socket.SOL_SOCKET, option, struct.pack("ll", _CLIENT_SILENCE_S, 0))
    return listener


def _tune_process() -> None:
    # A full collection stops every thread for tens of ms, and a large answer would cause two.
    gc.set_threshold(5000, 10, 70)  # and most requests then end before any collection
    # A connection is a file, and the usual allowance of 256 or 1,024 is less than a worker takes.
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    with suppress(ValueError, OSError):
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, min(hard, 8192)), hard))
    # glibc gives threads up to 8 heaps for each core, and each stays as large as it ever was.
    if sys.platform == "linux":
        with suppress(AttributeError):
            m_arena_max = -8
            ctypes.CDLL(None).mallopt(m_arena_max, 1)
