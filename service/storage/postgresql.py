"""Connections to PostgreSQL that give up on a server which has stopped answering."""

import time
from collections.abc import Callable, Generator
from typing import Any

import psycopg


class WatchedConnection(psycopg.Connection[Any]):
    """A frozen server cannot enforce statement_timeout, and its kernel still answers TCP."""

    timeout_s: Callable[[], float | None] = staticmethod(lambda: None)

    def wait(self, gen: Any, *details: Any, **options: Any) -> Any:
        seconds = self.timeout_s()
        return super().wait(self._watched(gen, seconds) if seconds else gen, *details, **options)

    def _watched(self, steps: Generator[Any, Any, Any], seconds: float) -> Generator[Any, Any, Any]:
        """psycopg resumes this ten times a second, even while the server is silent."""
        heard = time.monotonic()
        try:
            wanted = next(steps)
            while True:
                ready = yield wanted
                if not ready and time.monotonic() - heard > seconds:
                    self.pgconn.finish()
                    raise psycopg.OperationalError(f"no answer for {seconds} s")
                wanted = steps.send(ready)
                if ready:
                    heard = time.monotonic()
        except StopIteration as done:
            return done.value
