"""Rate limits: so many points in each window, which opens with a caller's first request."""

import ipaddress
import logging
import math
import threading
import time
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

from cachetools import TTLCache

from service.errors import CannotStart, TooFast
from service.operations.runtime.gates import Who
from service.settings import Rate

_log = logging.getLogger("gravline")

Bucket = Literal["work", "polls", "failures"]

TOKENS_TOGETHER = 20  # times the limit, for all the tokens of one key
_POINTS_PER_FAILURE = 100
_FEWEST_FAILURES = 10
_MOST_WINDOWS = 50_000
_REDIS_TIMEOUT_S = 0.25
REDIS_RETRY_S = 5
_TOO_MANY = {
    "work": "Too many requests.",
    "polls": "Too many polls. Hold each with `wait=25`, or follow all games with /v1/changes.",
    "tokens": "Together, the tokens of this token's key have sent too many requests.",
    "failures": "This credential is not valid, and too many such have come from this address.",
}


@dataclass
class _Window:
    ends: float
    spent: int = 0


class Rates:
    """Counts in Redis while there is one that answers, and otherwise in this process."""

    def __init__(self, rate: Rate | None, redis_url: str) -> None:
        self._rate = rate
        self._lock = threading.Lock()
        # Not the memory store of `limits`, which keeps scanning every caller that it knows.
        self._windows = TTLCache[str, _Window](
            _MOST_WINDOWS, rate.seconds if rate else 0, time.monotonic
        )
        self.shared = _SharedCounts(redis_url) if redis_url else None

    def spend_for(self, bucket: Bucket, who: Who, points: int, paid: int = 0) -> None:
        """A request spends `points` more, having `paid` some already."""
        if self._rate is None:
            return
        # No request costs more than a whole window, or a low limit would close its route.
        points = min(points, self._rate.points - paid)
        if points > 0:
            self.spend(bucket, who.credential, points)
            # The shared count comes last, so a token's refused requests cost the others nothing.
            if who.credential != who.caller:
                self.spend(bucket, who.caller, points, tokens=True)

    def spend(self, bucket: Bucket, who: str, points: int = 1, *, tokens: bool = False) -> None:
        """`who` is an address or a credential's id, never its secret."""
        if self._rate is None:
            return
        most, seconds = self._rate
        if bucket == "failures":
            most = max(most // _POINTS_PER_FAILURE, _FEWEST_FAILURES)
        elif tokens:
            most, who = most * TOKENS_TOGETHER, f"{who}/tokens"
        asked = f"gravline/{most}/{seconds}/{bucket}/{who}", points, most, seconds
        wait_s = self.shared.spend(*asked) if self.shared else None
        if wait_s is None:
            wait_s = self._spend_here(*asked)
        if wait_s:
            raise TooFast(
                f"{_TOO_MANY['tokens' if tokens else bucket]} Try again in {wait_s} s.",
                retry_after_s=wait_s,
            )

    def _spend_here(self, name: str, points: int, most: int, seconds: int) -> int:
        """The seconds to wait: 0 if the points were there."""
        with self._lock:
            try:
                window = self._windows[name]
            except KeyError:
                window = self._windows[name] = _Window(ends=time.monotonic() + seconds)
            window.spent += points
            if window.spent <= most:
                return 0
        return max(1, min(math.ceil(window.ends - time.monotonic()), seconds))


@lru_cache(4096)
def network_of(address: str) -> str:
    """One IPv6 subscriber has a whole /64 to choose addresses from."""
    try:
        parsed = ipaddress.ip_address(address)
    except ValueError:
        return "unknown"
    if isinstance(parsed, ipaddress.IPv6Address):
        return str(parsed.ipv4_mapped or ipaddress.IPv6Network((int(parsed), 64), strict=False))
    return address


class _SharedCounts:
    def __init__(self, url: str) -> None:
        # Imported only when needed: they are slow to load.
        from limits.storage import RedisStorage
        from redis.backoff import NoBackoff
        from redis.retry import Retry

        options = {
            "socket_timeout": _REDIS_TIMEOUT_S,
            "socket_connect_timeout": _REDIS_TIMEOUT_S,
            "retry": Retry(NoBackoff(), 0),
        }
        try:
            self._storage = RedisStorage(url, **options)  # type: ignore[arg-type]
        except ValueError:
            raise CannotStart("GRAVLINE_REDIS_URL must look like redis://host:6379/0.") from None
        self.down = False
        self._next_try = 0.0

    def spend(self, name: str, points: int, most: int, seconds: int) -> int | None:
        """The seconds to wait, or None while Redis is down. It is retried every few seconds."""
        if self.down:
            if time.monotonic() < self._next_try:
                return None
            self._next_try = time.monotonic() + REDIS_RETRY_S
        try:
            wait_s = 0
            if self._storage.incr(name, seconds, points) > most:
                # Redis rounds the time left to the nearest second.
                wait_s = min(round(self._storage.get_expiry(name) - time.time()) + 1, seconds)
        except Exception as error:  # no fault of Redis may fail a request
            self._next_try = time.monotonic() + REDIS_RETRY_S
            if not self.down:
                self.down = True
                _log.warning("Redis failed, so each worker counts for itself: %s", error)
            return None
        if self.down:
            self.down = False
            _log.info("Redis answers again.")
        return wait_s
