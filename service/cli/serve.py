"""`gravline serve` and `gravline worker`."""

import logging
import os
import signal
import sys
import time
from contextlib import suppress

import click

from service.cli.json_log import log_as_json
from service.cli.opening import opened
from service.errors import CannotStart
from service.jobs.kinds import JOBS
from service.jobs.worker import delivering, working

_log = logging.getLogger("gravline")

_CORES = min(os.cpu_count() or 1, 4)
_LOOK_EVERY_S = 0.1
_SWITCH_S = 0.0002  # how long a turn waits for a thinking thread, after each use of the database


@click.command()
@click.option("--host", default="127.0.0.1", show_default=True)
@click.option("--port", default=8000, type=click.IntRange(0, 65535), show_default=True)
@click.option(
    "--workers",
    default=_CORES,
    type=click.IntRange(1, 256),
    help="Processes. Default: one for each core, up to 4.",
)
@click.option(
    "--worker/--no-worker",
    "background",
    default=True,
    help="Whether to run `gravline worker` too, for the background work. Default: yes.",
)
@click.option(
    "--guests", is_flag=True, help="Give anyone who asks a small key: GRAVLINE_GUESTS=on."
)
def serve(host: str, port: int, workers: int, background: bool, guests: bool) -> None:
    """Migrate the database, load the built-in documents and serve."""
    if not hasattr(os, "fork"):
        raise CannotStart(
            "`serve` needs Linux or macOS. On Windows use WSL, or `pip install waitress` and run"
            " `waitress-serve --listen=127.0.0.1:8000 --threads=300 --call service:create_app`"
            " beside `gravline worker`."
        )
    from service.cli import server  # gunicorn cannot even be imported on Windows

    if guests:
        os.environ["GRAVLINE_GUESTS"] = "on"
    server.run(host, port, workers, background)


@click.command("worker")
@click.option(
    "--processes",
    default=_CORES,
    type=click.IntRange(0, 256),
    help="For simulations; 0 leaves them to other workers. Default: one for each core, up to 4.",
)
@click.option("--server", type=int, hidden=True, help="Stop once this is no longer the parent.")
def work(processes: int, server: int | None) -> None:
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
