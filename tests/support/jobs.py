"""For tests of the worker's processes."""

import os
import subprocess
from pathlib import Path


def note_pid(service, path):
    """A heavy job, which a new process must be able to import."""
    Path(path).write_text(str(os.getpid()))


def _listed(*columns):
    listing = subprocess.check_output(["ps", "-A", "-ww", *(f"-o{c}=" for c in columns)], text=True)
    return [line.split(maxsplit=len(columns) - 1) for line in listing.splitlines()]


def is_running(pid):
    return any(int(id) == pid and state[0] != "Z" for id, state in _listed("pid", "stat"))


def worker_of(server):
    """The id of the background worker that this `gravline serve` started, if it has one."""
    for id, parent, command in _listed("pid", "ppid", "args"):
        if int(parent) == server.process.pid and "--server" in command:
            return int(id)
    return None
