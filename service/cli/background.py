"""`gravline worker`, and the one that `gravline serve` keeps beside it."""

import logging
import os
import signal
import subprocess
import sys
import time
from contextlib import suppress

import click

from service.cli.json_log import log_as_json
from service.cli.opening import opened
from service.jobs.kinds import JOBS
from service.jobs.webhooks import delivering
from service.jobs.worker import STOP_S, working

_log = logging.getLogger("gravline")

_LOOK_EVERY_S = 0.1
_SWITCH_S = 0.0002  # how long a turn waits for a thinking thread, after each use of the database
_RESTART_EVERY_S = 3


@click.command()
@click.option(
    "--processes",
    default=min(os.cpu_count() or 1, 4),
    type=click.IntRange(0, 256),
    help="For simulations; 0 leaves them to other workers. Default: one for each core, up to 4.",
)
@click.option("--server", type=int, hidden=True, help="Stop once this is no longer the parent.")
def worker(processes: int, server: int | None) -> None:
    """Do the background work alone: the computer's turns, timeouts, simulations and webhooks."""
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    sys.setswitchinterval(_SWITCH_S)
    with suppress(KeyboardInterrupt), opened() as service:
        log_as_json(service.settings.log_level)
        with working(service, JOBS, processes) as healthy, delivering(service):
            _log.info("Doing the background work of %s", service.database)
            with suppress(KeyboardInterrupt):
                while server in (None, os.getppid()):
                    time.sleep(_LOOK_EVERY_S)
                    if not healthy():
                        raise click.ClickException("The process that runs simulations has ended.")
            signal.signal(signal.SIGTERM, signal.SIG_IGN)  # after Ctrl-C, the server sends it too


class ServersWorker:
    """A child process that ends with this one, even if this one is killed."""

    def __init__(self) -> None:
        self._process: subprocess.Popen[bytes] | None = None
        self._next_start = 0.0

    def keep_running(self) -> None:
        ended = self._process is None or self._process.poll() is not None
        if ended and time.monotonic() >= self._next_start:
            if self._process:
                _log.warning("The background worker has ended. Starting another.")
            self._next_start = time.monotonic() + _RESTART_EVERY_S
            # -P, or a folder named `service` in the current one would be run instead.
            command = [sys.executable, "-P", "-m", "service.cli", "worker"]
            self._process = subprocess.Popen([*command, "--server", str(os.getpid())])

    def stop(self) -> None:
        if self._process:
            self._process.terminate()
            with suppress(subprocess.TimeoutExpired):
                self._process.wait(STOP_S + 1)
            self._process.kill()
