"""Prometheus metrics. Each worker counts in memory, and a scrape adds up the node's workers.

The library's own multiprocess mode is fixed at import for the whole process, and writes to
mapped files on every request, which is slow and kills a worker on a full disk.
"""

import os
import threading
import time
from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import suppress
from itertools import accumulate
from pathlib import Path

import msgspec
from prometheus_client.core import (
    CounterMetricFamily,
    GaugeMetricFamily,
    HistogramMetricFamily,
    Metric,
)

from service.api.middleware import RequestRecord
from service.errors import Unavailable
from service.operations.service import Service

_BOUNDS_S = (0.002, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 10, 30)
SHARE_EVERY_S = 1
_GONE_AFTER_S = 10


class _Tally(msgspec.Struct):
    at: float
    requests: list[tuple[str, int, int, int]]  # operation, status, bucket of time, how many
    seconds: dict[str, float]
    waiters: int
    redis_down: bool


class Metrics:
    """Labels are operation ids and statuses, so no caller can add to them."""

    def __init__(self, service: Service, folder: Path | None) -> None:
        self._service = service
        self._file = folder and folder / f"{os.getpid()}-{time.time_ns()}.json"
        self._counting, self._sharing = threading.Lock(), threading.Lock()
        self._requests: defaultdict[tuple[str, int, int], int] = defaultdict(int)
        self._seconds: defaultdict[str, float] = defaultdict(float)

    def observe(self, record: RequestRecord) -> None:
        name = record.operation, record.status, bisect_left(_BOUNDS_S, record.seconds)
        with self._counting:
            self._requests[name] += 1
            self._seconds[record.operation] += record.seconds

    def collect(self) -> Iterator[Metric]:
        tallies = self._tallies()
        answered: Counter[tuple[str, int]] = Counter()
        buckets: defaultdict[str, list[int]] = defaultdict(lambda: [0] * (len(_BOUNDS_S) + 1))
        for tally in tallies:
            for operation, status, bucket, count in tally.requests:
                answered[operation, status] += count
                buckets[operation][bucket] += count
        requests = CounterMetricFamily(
            "gravline_requests", "Requests answered.", labels=["operation", "status"]
        )
        for (operation, status), count in sorted(answered.items()):
            requests.add_metric([operation, str(status)], count)
        times = HistogramMetricFamily(
            "gravline_request_seconds", "Time to make an answer.", labels=["operation"]
        )
        for operation, counts in sorted(buckets.items()):
            bounds = [*(str(float(bound)) for bound in _BOUNDS_S), "+Inf"]
            total = sum(tally.seconds.get(operation, 0) for tally in tallies)
            times.add_metric([operation], list(zip(bounds, accumulate(counts), strict=True)), total)
        yield requests
        yield times
        yield CounterMetricFamily("gravline_worker_starts", "Workers started.", len(tallies))
        live = [tally for tally in tallies if tally.at > time.time() - _GONE_AFTER_S]
        waiters, down = sum(t.waiters for t in live), any(t.redis_down for t in live)
        yield GaugeMetricFamily("gravline_waiters", "Long polls being held.", waiters)
        yield GaugeMetricFamily("gravline_redis_down", "1 while Redis fails a worker.", down)
        with suppress(Unavailable):  # these are from the database, so the same on every node
            nudges, overdue_s = self._service.backlog()
            yield _by_queue("gravline_queued", "Nudges that wait.", nudges)
            words = "How long the oldest work has been due."
            yield _by_queue("gravline_overdue_seconds", words, overdue_s)

    def _own(self) -> _Tally:
        with self._counting:
            requests = [(*name, count) for name, count in self._requests.items()]
            seconds = dict(self._seconds)
        waiters, redis = len(self._service.waiting_room.callers), self._service.rates.shared
        return _Tally(time.time(), requests, seconds, waiters, bool(redis and redis.down))

    def share(self) -> None:
        """Write this worker's counts where the others can read them."""
        if self._file:
            with self._sharing, suppress(OSError):  # on a full disk, the last figures stand
                draft = self._file.with_suffix(".draft")
                draft.write_bytes(msgspec.json.encode(self._own()))
                draft.replace(self._file)

    def _tallies(self) -> list[_Tally]:
        """Read from files, including dead workers', so that a counter never goes down."""
        self.share()
        files = self._file.parent.glob("*.json") if self._file else ()
        return [msgspec.json.decode(f.read_bytes(), type=_Tally) for f in files] or [self._own()]


def _by_queue(name: str, words: str, values: dict[str, float]) -> Metric:
    gauge = GaugeMetricFamily(name, words, labels=["queue"])
    for queue, value in values.items():
        gauge.add_metric([queue], value)
    return gauge
