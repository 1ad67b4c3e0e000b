"""One caller's heavy requests must not hold up another's."""

import threading
import time
from collections import Counter
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from itertools import count
from pathlib import Path
from statistics import quantiles
from urllib.parse import urlsplit

from click import ClickException

from benchmarks import servers
from benchmarks.figures import ms, timed
from benchmarks.games import Drill
from soak.findings import Findings
from soak.loads import LOADS, Load, imports
from soak.nodes import SETTINGS, new_keys
from tests.support.servers import Server, serving

_SLOWER = 5  # times the idle p95, at most
_PAUSE_S = 0.01  # between the bystander's commands
_COMMANDS_PER_START = 60
_GIVE_UP_S = 180


def beside_loads(findings: Findings, folder: Path) -> None:
    """One caller sends heavy requests to a worker on SQLite, while another key plays"""
    heavy, other = new_keys(url := f"sqlite:///{folder}/gravline.db", 2)
    with serving(url, 1, **SETTINGS) as node:
        bystander, commands = _Bystander(node, other), 8 if findings.quick else 240
        bystander.play(8)  # warms the caches
        for name, prepare in LOADS.items():
            load = _brief(prepare, node, heavy) if findings.quick else prepare(node, heavy)
            _measure(findings, name, load, bystander, commands)


def _brief(prepare: Callable[[Server, str], Load], node: Server, key: str) -> Load:
    """Only to check that it runs."""
    load = imports(node, key, 500) if prepare is imports else prepare(node, key)
    return load._replace(clients=min(load.clients, 2))


class _Bystander:
    def __init__(self, node: Server, key: str) -> None:
        self._server = servers.Server(urlsplit(node.url).port, node.process.pid, key)
        self._game = Drill(self._server, 20)
        self._widths = count(400)  # no PNG comes from the cache
        self.faults: list[str] = []
        self.slowest_other = 0.0

    def play(self, commands: int, until: threading.Event | None = None) -> list[float]:
        """The times of its commands. Between them it starts games and fetches small pictures."""
        times: list[float] = []
        began = time.monotonic()
        while time.monotonic() - began < _GIVE_UP_S:
            if len(times) >= commands and (until is None or until.is_set()):
                break
            try:
                if len(times) % _COMMANDS_PER_START == 1:
                    self._others()
                times.append(timed(self._game.command)())
            except ClickException as refusal:
                self.faults.append(refusal.message)
                times.append(_GIVE_UP_S)
            time.sleep(_PAUSE_S)
        return times

    def _others(self) -> None:
        picture = f"{self._game.url}/image.%s?side=red&width={next(self._widths)}"
        for job in (
            lambda: Drill(self._server, 4),
            lambda: self._server.fetch(picture % "svg"),
            lambda: self._server.fetch(picture % "png"),
        ):
            self.slowest_other = max(self.slowest_other, timed(job)())


def _measure(
    findings: Findings, name: str, load: Load, bystander: _Bystander, commands: int
) -> None:
    answered, stop = threading.Event(), threading.Event()

    def client() -> Counter[int]:
        statuses: Counter[int] = Counter()
        while not stop.is_set():
            try:
                answer = load.job()
            finally:
                answered.set()
            statuses[answer.status] += 1
            stop.wait(int(answer.headers.get("Retry-After", 0)))
        return statuses

    idle = bystander.play(commands // 4)
    bystander.slowest_other = 0
    with ThreadPoolExecutor(load.clients) as pool:
        clients = [pool.submit(client) for _ in range(load.clients)]
        try:
            loaded = bystander.play(commands, answered)
        finally:
            stop.set()
    slowest_other = bystander.slowest_other
    idle += bystander.play(commands // 4)  # on both sides, so that a slow spell falls on both

    statuses = sum((each.result() for each in clients), Counter[int]())
    faults, bystander.faults = bystander.faults, []
    if not statuses[load.status] or statuses.keys() - {load.status, 503}:
        faults.append(f"The load itself was answered {dict(statuses)}.")
    findings.check(
        f"{name}, {load.clients} at once: the other key's requests all succeed."
        f" Its slowest start or picture takes {ms(slowest_other)}",
        faults,
    )
    before, during = (quantiles(times, n=20, method="inclusive")[-1] for times in (idle, loaded))
    findings.timing(
        f"Its commands' p95 rises at most {_SLOWER}x: {during / before:.2f}x, {ms(during)} against"
        f" {ms(before)}. The slowest of {len(loaded)} takes {ms(max(loaded))}",
        during <= _SLOWER * before,
    )
