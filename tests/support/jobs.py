"""For tests of the worker's processes."""

import subprocess


def _listed(*columns):
    listing = subprocess.check_output(["ps", "-A", "-ww", *(f"-o{c}=" for c in columns)], text=True)
    return [line.split(maxsplit=len(columns) - 1) for line in listing.splitlines()]


def is_running(pid):
    return any(int(id) == pid and state[0] != "Z" for id, state in _listed("pid", "stat"))


def descendants(pid):
    pairs, found = [(int(id), int(parent)) for id, parent in _listed("pid", "ppid")], [pid]
    for each in found:
        found += [id for id, parent in pairs if parent == each]
    return [id for id in found[1:] if is_running(id)]


def worker_of(server):
    """The id of the background worker that this `gravline serve` started, if it has one."""
    for id, parent, command in _listed("pid", "ppid", "args"):
        if int(parent) == server.process.pid and "--server" in command:
            return int(id)
    return None
