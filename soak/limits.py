"""Input at each limit is taken, and just past it is refused, by a worker with little memory."""

import gzip
import re
import resource
import time
from collections.abc import Iterator
from http.client import HTTPException
from pathlib import Path

from benchmarks.figures import ms
from benchmarks.servers import peak_kilobytes
from service import limits
from soak.exports import IMPORT, Exports
from soak.findings import Findings
from soak.inner_inputs import INNER
from soak.inputs import LIMITS
from soak.named_inputs import NAMED
from soak.nodes import SETTINGS, Answer, Request, new_keys, send, workers
from soak.play_limits import IN_LONG_PLAY, IN_PLAY, background_quotas, rates_and_quotas
from soak.simulation_limits import SIMULATIONS, cancel_all
from tests.support.servers import Server, serving

_CAP_MB = 500
_NOT_OF_INPUT = {"TEXT_LENGTH", "IDEMPOTENCY_DAYS", "GUEST_DAYS", "WATCHING"}


class _Worker:
    """Past its cap, the kernel refuses it memory, and its answer is no longer the right one."""

    def __init__(self, node: Server, key: str) -> None:
        self.node, self.key = node, key
        [self.pid] = workers(node)
        self.refusals: dict[str, float] = {}
        for pid in node.process.pid, self.pid:
            resource.prlimit(pid, resource.RLIMIT_DATA, (_CAP_MB * 2**20,) * 2)

    def takes(self, name: str, request: Request) -> Iterator[str]:
        yield from self._expect(f"At {name}", request, (200, 201, 202))

    def refuses(self, name: str, request: Request, status: int) -> Iterator[str]:
        began = time.perf_counter()
        faults = list(self._expect(f"Past {name}", request, (status,)))
        self.refusals[name] = time.perf_counter() - began
        yield from faults

    def _expect(self, name: str, request: Request, statuses: tuple[int, ...]) -> Iterator[str]:
        try:
            answer = send(self.node, self.key, request)
        except (OSError, HTTPException) as error:
            yield f"{name}: {error!r}"
        else:
            if answer.status not in statuses:
                yield f"{name}: {answer}"


def past_the_limits(findings: Findings, folder: Path) -> None:
    """Input at and just past each limit, with RLIMIT_DATA on the worker"""
    [key] = new_keys(url := f"sqlite:///{folder}/gravline.db", 1)
    with serving(url, 1, GRAVLINE_QUOTA_MB="10000", **SETTINGS) as node:
        worker, exports = _Worker(node, key), Exports(node, key)
        faults = [*_small_inputs(worker), *_named_inputs(worker), *_large_imports(worker, exports)]
        faults += _simulations(worker)
        tried = {name.partition(",")[0] for name in worker.refusals} | _NOT_OF_INPUT
        faults += [f"{name} is not tried." for name in vars(limits) if _untried(name, tried)]
        findings.check(f"{len(worker.refusals)} inputs just past a limit are refused", faults)
        slowest = sorted(worker.refusals.items(), key=lambda pair: -pair[1])[:3]
        times = "; ".join(f"{name} {ms(seconds)}" for name, seconds in slowest)
        findings.timing(f"Each within a second. The slowest: {times}", slowest[0][1] < 1)
        largest = exports.make(limits.EVENTS, limits.LOG_BYTES, limits.EXPORT_BYTES)
        forms = {"gzipped": gzip.compress(largest, 1)} | (
            {} if findings.quick else {"plain": largest}
        )
        for form, data in forms.items():
            faults = list(worker.takes("the limits of an import", Request(IMPORT, data)))
            findings.check(f"The largest import allowed is taken, {form}", faults)
        checks = IN_PLAY if findings.quick else IN_PLAY | IN_LONG_PLAY
        findings.check(
            f"Play goes up to each of {len(checks)} limits, and stops there",
            [f"{name}: {fault}" for name, check in checks.items() for fault in check(node, key)],
        )
        if workers(node) == [worker.pid]:
            peak = peak_kilobytes(worker.pid) // 1024
            findings.check(
                f"The worker stays within {_CAP_MB} MB: {peak} MB at its peak",
                [] if peak <= _CAP_MB else ["It went over."],
            )
        else:
            findings.check("The worker survives", [node.log.read_text()[-450:]])
    findings.check(
        "Each rate and quota stops where it is set",
        [*rates_and_quotas(folder), *background_quotas(folder)],
    )


def _untried(name: str, tried: set[str]) -> bool:
    return name.isupper() and name not in tried


def _small_inputs(worker: _Worker) -> Iterator[str]:
    """Taking the one shows that the other is refused for its size alone."""
    for limit in LIMITS + INNER:
        yield from worker.takes(limit.name, limit.request(limit.most))
        yield from worker.refuses(limit.name, limit.request(limit.most + 1), limit.refusal)


def _simulations(worker: _Worker) -> Iterator[str]:
    for name, (taken, refused, status) in SIMULATIONS.items():
        for request in taken:
            yield from worker.takes(name, request)
        yield from worker.refuses(name, refused, status)
        yield from cancel_all(worker.node, worker.key)


def _named_inputs(worker: _Worker) -> Iterator[str]:
    for name, (most, make) in NAMED.items():
        at, past = make(most), make(most + 1)
        answer = send(worker.node, worker.key, at)
        if answer.status >= 500 or _names(answer, most):
            yield f"At {name}: {answer}"
        began = time.perf_counter()
        answer = send(worker.node, worker.key, past)
        worker.refusals[name] = time.perf_counter() - began
        if not _names(answer, most):
            yield f"Past {name}: {answer}"


def _names(answer: Answer, number: int) -> bool:
    if answer.status not in (413, 422):
        return False
    details = [fault["detail"] for fault in [answer.json, *answer.json.get("errors", ())]]
    said = rf"(most|most is|more than|to) ({number}|{number:,})\b"
    return any(re.search(said, detail) for detail in details)


def _large_imports(worker: _Worker, exports: Exports) -> Iterator[str]:
    longest = exports.with_a_command_of(limits.ENTRY_BYTES)
    yield from worker.takes("ENTRY_BYTES", Request(IMPORT, longest))
    for name, *sizes in [
        ("EXPORT_BYTES", limits.EVENTS, limits.LOG_BYTES, limits.EXPORT_BYTES + 1),
        ("LOG_BYTES", limits.EVENTS, limits.LOG_BYTES + 1),
        ("EVENTS", limits.EVENTS + 1),
    ]:
        data = exports.make(*sizes)
        yield from worker.refuses(name, Request(IMPORT, data), 413)
        yield from worker.refuses(f"{name}, gzipped", Request(IMPORT, gzip.compress(data, 1)), 413)
    most = limits.ENTRY_CONTAINERS
    yield from worker.takes("ENTRY_CONTAINERS", Request(IMPORT, exports.of_objects(most)))
    wide = '"\N{GRINNING FACE}"'.encode().replace(b'"', b'"' + b"a" * 95 * 2**20, 1)
    for name, data in {
        "ENTRY_CONTAINERS": exports.of_objects(most + 1),
        "2.6 million tiny commands": exports.of_tiny_commands(2_600_000),
        "8 million documents": exports.of_documents(8_000_000),
        "an id of 95 MB": exports.holding("id", wide),
    }.items():
        yield from worker.refuses(name, Request(IMPORT, gzip.compress(data, 1)), 413)
    too_long = exports.with_a_command_of(limits.ENTRY_BYTES + 1)
    yield from worker.refuses("ENTRY_BYTES", Request(IMPORT, too_long), 413)
