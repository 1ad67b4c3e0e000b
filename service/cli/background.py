"""`gravline worker`."""

import logging
import os
import signal
import sys
import time
from contextlib import suppress

import click

from service.cli.json_log import log_as_json
from service.cli.opening import opened
from service.jobs.kinds import JOBS
from service.jobs.worker import delivering, working

_log = logging.getLogger("gravline")

_LOOK_EVERY_S = 0.1
_SWITCH_S = 0.0002  # how long a turn waits for a thinking thread, after each use of the database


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
