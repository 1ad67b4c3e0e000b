"""The real `gravline serve` on a free loopback port, and docs pages run against it."""

import os
import re
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path

import pytest
import requests

from service.operations.accounts.keys import create_key
from service.operations.service import Service
from service.settings import Settings

ROOT = Path(__file__).parents[2]


def environment(**settings):
    """Ours, without any settings of the developer's own, and with this Python's `gravline`."""
    inherited = {k: v for k, v in os.environ.items() if not k.startswith("GRAVLINE_")}
    inherited.pop("PYTHONDONTWRITEBYTECODE", None)  # or each process compiles the service again
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    return inherited | {"PATH": path, "GRAVLINE_RATE_LIMIT": "off"} | settings


def gravline(*arguments, **settings):
    """Run the command line to its end."""
    command = ["gravline", *map(str, arguments)]
    env = environment(**settings)
    return subprocess.run(command, env=env, capture_output=True, text=True, timeout=120)


def eventually(condition, seconds=60):
    """The first true value that `condition()` gives."""
    give_up = time.monotonic() + seconds
    while not (found := condition()):
        assert time.monotonic() < give_up
        time.sleep(0.05)
    return found


def free_port():
    with socket.socket() as listener:
        listener.bind(("127.0.0.1", 0))
        return listener.getsockname()[1]


@dataclass
class Server:
    url: str
    database_url: str
    process: subprocess.Popen
    log: Path

    def new_key(self, name="test"):
        settings = Settings.read({"GRAVLINE_DATABASE_URL": self.database_url})
        with closing(Service(settings)) as service:
            return create_key(service, name)

    def wait_until_up(self):
        give_up = time.monotonic() + 90
        while self.process.poll() is None and time.monotonic() < give_up:
            try:
                requests.get(f"{self.url}/healthz", timeout=60).raise_for_status()
                return
            except requests.ConnectionError:
                time.sleep(0.05)
        raise AssertionError(f"The server did not start:\n{self.log.read_text()}")


@contextmanager
def serving(database_url, workers=1, wait=True, options=(), **settings):
    port = free_port()
    command = ["gravline", "serve", "--port", str(port), "--workers", str(workers), *options]
    env = environment(GRAVLINE_DATABASE_URL=database_url, **settings)
    with tempfile.TemporaryDirectory() as folder, open(f"{folder}/log", "w") as log:
        process = subprocess.Popen(command, env=env, cwd=folder, stdout=log, stderr=log)
        try:
            server = Server(f"http://127.0.0.1:{port}", database_url, process, Path(log.name))
            if wait:
                server.wait_until_up()
            yield server
        finally:
            process.terminate()
            process.wait(60)


def run_page(page, server, folder):
    """Run a page's ```sh blocks as one script, and return what each printed.

    The script runs in `folder`, beside a link to docs/, with GRAVLINE and KEY set. A ```text
    block straight after one is its promised output, and is checked; a line `...` skips any lines.
    """
    missing = [tool for tool in ("bash", "curl", "jq", "openssl") if not shutil.which(tool)]
    if missing and not os.environ.get("CI"):
        pytest.skip(f"The docs' commands need {', '.join(missing)}.")
    text = (ROOT / page).read_text().replace("http://127.0.0.1:8000", server.url)
    blocks = re.findall(r"^```sh\n(.*?)^```\n(?:\s*```text\n(.*?)^```)?", text, re.M | re.S)
    assert blocks, f"{page} has no sh blocks"
    (Path(folder) / "docs").symlink_to(ROOT / "docs")
    script = "set -euo pipefail\n" + "printf '\\0'\n".join(commands for commands, _ in blocks)
    env = environment(
        GRAVLINE=server.url, KEY=server.new_key(), GRAVLINE_DATABASE_URL=server.database_url
    )
    done = subprocess.run(
        ["bash", "-c", script], cwd=folder, env=env, capture_output=True, text=True, timeout=180
    )
    assert done.returncode == 0, done.stdout + done.stderr
    printed = done.stdout.split("\0")
    for (commands, promised), output in zip(blocks, printed, strict=True):
        if promised:
            parts = re.split(r"^\.\.\.$", promised, flags=re.M)
            pattern = ".*".join(re.escape(part.strip()) for part in parts)
            assert re.fullmatch(pattern, output.strip(), re.S), f"{commands}\nprinted:\n{output}"
    return printed
