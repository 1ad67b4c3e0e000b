"""Games are played while workers are killed and the database comes and goes."""

import os
import random
import signal
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager, ExitStack, contextmanager, nullcontext, suppress
from dataclasses import dataclass, field
from functools import partial
from http.client import HTTPException
from pathlib import Path

from benchmarks.servers import background_workers
from soak import audit, deliveries, outages
from soak.findings import Findings
from soak.nodes import SETTINGS, Request, new_keys, send, workers
from soak.players import Players
from tests.hosting.services import private_postgresql, private_redis
from tests.support.receivers import Receiver, receiving
from tests.support.servers import Server, gravline, serving

Outage = Callable[[], AbstractContextManager[None]]

_WORKERS = 2
_CLIENTS_PER_KEY = 5
_COMMANDS_PER_GAME = 10  # fewer than the average, so that play outlasts the faults
_PATIENCE_S = 60


def on_postgresql(findings: Findings, folder: Path) -> None:
    """Two nodes on PostgreSQL, which is stopped once and crashed once"""
    with private_postgresql() as postgresql, private_redis() as redis:
        url = postgresql.new_database()
        with _nodes(url, 2, GRAVLINE_REDIS_URL=redis.url) as nodes:
            stops = [partial(outages.stopped, postgresql, crash) for crash in (False, True)]
            _play_through(findings, folder, nodes, stops)


def on_sqlite(findings: Findings, folder: Path) -> None:
    """One node on SQLite, which another program locks"""
    file = folder / "gravline.db"
    with _nodes(f"sqlite:///{file}", 1, GRAVLINE_DATABASE_TIMEOUT_S="2") as nodes:
        _play_through(findings, folder, nodes, [partial(outages.locked, file)])


def on_a_full_disk(findings: Findings, folder: Path, mount: bool = True) -> None:
    """One node on SQLite, whose disk fills"""
    (disk := folder / "disk").mkdir()
    file = disk / "gravline.db"
    with (
        outages.small_disk(disk) if mount else nullcontext(False) as mounted,
        _nodes(f"sqlite:///{file}", 1) as nodes,
    ):
        if mounted:
            findings.note("The disk is a small tmpfs.")
            full = partial(outages.filled, disk)
        else:
            findings.note("No tmpfs is mounted, so RLIMIT_FSIZE stands in for a full disk.")
            full = partial(outages.capped, nodes[0], file)
        _play_through(findings, folder, nodes, [full])


@contextmanager
def _nodes(url: str, count: int, **settings: str) -> Iterator[list[Server]]:
    with ExitStack() as stack:
        start = partial(
            serving, url, _WORKERS, wait=False, GRAVLINE_WEBHOOKS="any", **SETTINGS | settings
        )
        nodes = [stack.enter_context(start()) for _ in range(count)]
        for node in nodes:
            node.wait_until_up()
        yield nodes


@dataclass
class _Havoc:
    nodes: list[Server]
    key: str
    backup: Path
    receiver: Receiver
    heard: int = 0  # deliveries, at the last kill of a background worker
    killed: int = 0
    senders_killed: int = 0
    outage_faults: list[str] = field(default_factory=list)
    recovery_faults: list[str] = field(default_factory=list)

    def kill(self, every: bool = False) -> None:
        """One of a node's web workers, or every one. Its background worker too, once it sends."""
        node = random.choice(self.nodes)
        pids = workers(node)
        pids = pids if every else random.sample(pids, min(len(pids), 1))
        if pids and len(self.receiver.received) > self.heard:
            pids += background_workers(node.process.pid)
            self.heard, self.senders_killed = len(self.receiver.received), self.senders_killed + 1
        for pid in pids:
            with suppress(ProcessLookupError):
                os.kill(pid, signal.SIGKILL)
                self.killed += 1

    def back_up(self) -> None:
        gravline("backup", self.backup, GRAVLINE_DATABASE_URL=self.nodes[0].database_url)

    def suffer(self, outage: Outage) -> None:
        with outage():
            self.outage_faults += self._until(503)
            self.kill(every=True)  # their successors must start without the database
            self.outage_faults += self._until(503)
        self.recovery_faults += self._until(201)

    def _until(self, status: int) -> Iterator[str]:
        """Write to each node until it gives this status. A disk may have a little room left."""
        request = Request("/v1/maps", {"rows": ["yellow " * 200] * 50})
        for node in self.nodes:
            give_up, answer = time.monotonic() + _PATIENCE_S, None
            while node.process.poll() is None and time.monotonic() < give_up:
                with suppress(OSError, HTTPException):
                    answer = send(node, self.key, request)
                    if answer.status == status or answer.status not in (201, 503):
                        break
                time.sleep(0.1)
            if node.process.poll() is not None:
                yield f"A node stopped: {node.log.read_text()[-450:]}"
            elif answer is None or answer.status != status:
                yield f"A node gave {answer or 'no answer'}, not {status}."
            elif status == 503 and "Retry-After" not in answer.headers:
                yield "A 503 had no Retry-After."


def _play_through(
    findings: Findings, folder: Path, nodes: list[Server], outages: list[Outage]
) -> None:
    with receiving(deliveries.unreliable) as receiver:
        _play(findings, folder, nodes, outages, receiver)


def _play(
    findings: Findings, folder: Path, nodes: list[Server], outages: list[Outage], receiver: Receiver
) -> None:
    clients, games = (10, 30) if findings.quick else (50, 200)
    probe, *keys = new_keys(nodes[0].database_url, 1 + clients // _CLIENTS_PER_KEY)
    players, havoc = (
        Players(nodes, keys, games, receiver),
        _Havoc(nodes, probe, folder / "backup", receiver),
    )
    deliveries.wait_for_a_worker(nodes[0], probe, receiver)
    kills = [havoc.kill] * (1 if findings.quick else 4)
    steps = [step for each in outages for step in (*kills, partial(havoc.suffer, each))]
    steps += [*kills, havoc.back_up]
    late = []
    with ThreadPoolExecutor(1) as background:
        playing = background.submit(players.play_all, clients)
        try:
            # By progress, not by the clock, so that they strike mid-play on any machine.
            for number, step in enumerate(steps, 1):
                due = games * _COMMANDS_PER_GAME * number / len(steps)
                while players.commands < due and not players.over.wait(0.01):
                    pass
                if players.over.is_set():
                    late.append(f"Play was over before fault {number} of {len(steps)}.")
                    break
                step()
            playing.result()
        finally:
            players.over.set()
    retries = ", ".join(f"{count:,} {why}" for why, count in sorted(players.retries.items()))
    findings.note(f"Sent again: {retries or 'nothing'}.")
    findings.check(
        f"{clients} clients finish {games} games while {havoc.killed} workers are killed,"
        f" {havoc.senders_killed} of them background workers",
        players.faults + late,
    )
    findings.check("An outage answers 503 with Retry-After", havoc.outage_faults)
    findings.check("It recovers by itself", [*havoc.recovery_faults, *_not_whole(nodes, probe)])
    _audit(findings, players, havoc.backup)


def _not_whole(nodes: list[Server], key: str) -> Iterator[str]:
    for node in nodes:
        if (count := len(workers(node))) != _WORKERS:
            yield f"A node has {count} workers, not {_WORKERS}."
        elif (ready := send(node, key, Request("/readyz"))).status != 200:
            yield f"/readyz gave {ready}"


def _audit(findings: Findings, players: Players, backup: Path) -> None:
    node, copy = players.nodes[0], f"sqlite:///{backup}.db"
    findings.check("Every log folds to its snapshot", list(audit.unfolded(node.database_url)))
    findings.check(
        f"None of {players.commands:,} acknowledged commands is lost or repeated",
        [fault for game in players.games for fault in audit.lost_or_repeated(node, game)],
    )
    findings.check("Every fight is settled once", list(audit.unsettled(node, players)))
    undelivered, tries = (
        list(deliveries.missing_or_out_of_order(players)),
        players.receiver.received,
    )
    findings.check(
        f"No delivery is missing or out of order: {len(tries):,} tries,"
        f" {sum(each.status != 204 for each in tries):,} of them refused",
        undelivered,
    )
    restored = gravline("restore", backup, GRAVLINE_DATABASE_URL=copy)
    findings.check(
        "A backup made during play restores, and its logs fold",
        [restored.stderr] if restored.returncode else list(audit.unfolded(copy)),
    )
