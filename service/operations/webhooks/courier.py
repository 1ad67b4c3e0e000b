"""Sends every webhook what it is due, one message at a time, and records how that went.

Attempts share an event loop, so one that hangs holds only a socket. Each round records and leases
in one transaction, so that games meet at most ten such writers a second, however much is sent.
"""

import asyncio
import logging
import random
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import msgspec

from service.errors import Refusal, Unavailable
from service.formats.times import SECOND, iso
from service.json_values import Json
from service.operations.logs import seating
from service.operations.pictures import Picture
from service.operations.service import Service
from service.operations.webhooks.messages import next_message
from service.operations.webhooks.sending import ATTEMPT_S, DELIVERED, Outcome, Sender
from service.storage import webhooks
from service.storage.rows import Record

_log = logging.getLogger("gravline")

ROUND_S = 0.1
_DATABASE_SHARE = 0.05  # of the time
_LONGEST_REST_S = 1
_PICTURE_S = 10
LEASE_S = 30  # for reading, drawing and one attempt
RETRY_DAYS = 3
_MOST_ATTEMPTS = 800  # at once. Each holds a socket, of the 1,024 files that a process may have
_LONGEST_BACKOFF_S = 3600
_FAULT = Outcome("fault", "Gravline could not make the message. Its log has the cause.")


class Courier:
    """Make it inside an event loop. Any number may share a database."""

    def __init__(self, service: Service) -> None:
        self._service = service
        self._sender = Sender(only_public=service.settings.webhooks == "public")
        # Name look-ups use the loop's own threads, and a slow one must not hold up another.
        asyncio.get_running_loop().set_default_executor(ThreadPoolExecutor(_MOST_ATTEMPTS))
        self._reading, self._drawing = ThreadPoolExecutor(2), ThreadPoolExecutor(2)
        self.attempts: dict[asyncio.Task[Json], Record] = {}

    async def run(self, stopping: Callable[[], bool]) -> None:
        try:
            while not stopping():
                began = time.monotonic()
                try:
                    await self.round()
                except Exception as error:
                    if not isinstance(error, Unavailable):
                        _log.exception("webhooks: a round failed")
                    await asyncio.sleep(1)
                # A slow round means a busy database, where games come first.
                took_s = time.monotonic() - began
                await asyncio.sleep(min(max(ROUND_S, took_s / _DATABASE_SHARE), _LONGEST_REST_S))
        finally:
            await self.close()

    async def round(self) -> None:
        """Record the attempts that have ended, and start those that are due."""
        ended = {task: hook for task, hook in self.attempts.items() if task.done()}
        room = _MOST_ATTEMPTS - len(self.attempts) + len(ended)
        records = [(hook, task.result()) for task, hook in ended.items()]
        leased = await asyncio.to_thread(self._record_and_lease, records, room)
        for task in ended:
            del self.attempts[task]
        self.attempts |= {asyncio.create_task(self._attempt(hook)): hook for hook in leased}

    async def close(self) -> None:
        """Hand back what is unfinished, so that the next worker need not wait out its lease."""
        records = [
            (hook, {} if task.cancel() else task.result()) for task, hook in self.attempts.items()
        ]
        await self._sender.close()
        for threads in self._reading, self._drawing:
            threads.shutdown(wait=False, cancel_futures=True)
        with suppress(Unavailable):
            self._record_and_lease(records, 0)

    def _record_and_lease(self, records: list[tuple[Record, Json]], room: int) -> Sequence[Record]:
        service = self._service
        if room:
            seating.remind(service)
        if not (records or (room and service.read(webhooks.any_due, service.now()))):
            return []
        with service.database.write() as connection:
            webhooks.release(connection, records)
            now = service.now()
            return webhooks.lease(connection, now, now + LEASE_S * SECOND, room)

    async def _attempt(self, hook: Record) -> Json:
        """What to change in the webhook's row."""
        loop = asyncio.get_running_loop()
        try:
            message = await loop.run_in_executor(self._reading, next_message, self._service, hook)
            if message.body is None:
                return {"delivered": message.last}
            png = await self._drawn(message.picture) if message.picture else None
            # Another worker may take over once the lease ends, so the attempt must end first.
            if self._service.now() + ATTEMPT_S * SECOND > hook.leased_until:
                return {}
            outcome, last = await self._sender.send(hook, message, png), message.last
        except Refusal:  # the database is away, or the log was just deleted
            return {}
        except Exception:
            _log.exception("webhooks: %s failed", hook.id)
            outcome, last = _FAULT, hook.delivered
        return _after(hook, outcome, last, self._service.now())

    async def _drawn(self, picture: Picture) -> bytes | None:
        """News goes without a picture that takes too long."""
        with suppress(TimeoutError, Unavailable):
            drawing = asyncio.get_running_loop().run_in_executor(self._drawing, picture.png)
            return await asyncio.wait_for(drawing, _PICTURE_S)
        return None


def _after(hook: Record, outcome: Outcome, last: int, now: int) -> Json:
    is_test = hook.test_asked_at is not None
    attempt = {"at": iso(now), "outcome": outcome.code, "status": outcome.status}
    attempt |= {"text": outcome.text, "test": is_test}
    values: Json = {"last_attempt": msgspec.json.encode(attempt)}
    if is_test:
        return values | {"test_asked_at": None}
    if outcome.code == DELIVERED:
        values |= {"delivered": last, "failures": 0, "failing_since": None}
        return values | {"not_before": now + int(outcome.pause_s * SECOND)}
    since = hook.failing_since or now
    backoff_s = min(2**hook.failures, _LONGEST_BACKOFF_S) * random.uniform(0.75, 1)
    values |= {"failures": hook.failures + 1, "failing_since": since}
    values |= {"not_before": now + int(max(backoff_s, outcome.pause_s) * SECOND)}
    if outcome.final:
        values["suspended"] = outcome.text
    elif now - since >= RETRY_DAYS * 86_400 * SECOND:
        values["suspended"] = f"Every attempt for {RETRY_DAYS} days failed. {outcome.text}"
    return values
