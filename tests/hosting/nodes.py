"""What the tests of several nodes share."""

import os
import signal
from contextlib import contextmanager
from pathlib import Path

import requests

COMPUTERS = {
    "map": "demo",
    "chart": "T",
    "turn_limit": 2,
    "sides": [{"id": side, "computer": "recruit"} for side in ("red", "blue")],
    "units": [
        {"id": "r1", "side": "red", "type": "zeta5", "hex": "0,0"},
        {"id": "b1", "side": "blue", "type": "zeta5", "hex": "20,10"},
    ],
}
CHECK = {"map": "demo", "chart": "T", "firer": {"hex": "0,0", "ew": 3}, "target": {"hex": "1,1"}}
CAMPAIGN = {"factions": [{"id": "red"}]}
METRICS = {"GRAVLINE_METRICS_TOKEN": "a-token-for-metrics"}


def ask(node, secret, method, path, body=None, status=200, **headers):
    """`status=None` gives the response itself, whatever it is."""
    if secret:
        headers["Authorization"] = f"Bearer {secret}"
    headers = {name.replace("_", "-"): value for name, value in headers.items()}
    response = requests.request(method, node.url + path, json=body, headers=headers, timeout=90)
    if status is None:
        return response
    assert response.status_code == status, response.text
    return response.json() if response.content else None


def metric(node, name):
    text = ask(node, METRICS["GRAVLINE_METRICS_TOKEN"], "GET", "/metrics", status=None).text
    return sum(float(line.split()[-1]) for line in text.splitlines() if line.startswith(name))


def children(process):
    return [
        int(pid)
        for pid in Path(f"/proc/{process.pid}/task/{process.pid}/children").read_text().split()
    ]


@contextmanager
def frozen(process):
    """A server of ours, and its children, keep their connections but answer nothing."""
    process.send_signal(signal.SIGSTOP)
    pids = children(process)  # a stopped parent reaps none, so these ids stay theirs
    try:
        for pid in pids:
            os.kill(pid, signal.SIGSTOP)
        yield
    finally:
        for pid in pids:
            os.kill(pid, signal.SIGCONT)
        process.send_signal(signal.SIGCONT)
