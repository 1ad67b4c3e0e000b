"""The worker's thread for webhooks. It is no `Job`: their courier needs no queue or threads."""

import asyncio
import threading
from collections.abc import Iterator
from contextlib import contextmanager

from service.jobs.worker import STOP_S
from service.operations.service import Service


@contextmanager
def delivering(service: Service) -> Iterator[None]:
    stopping = threading.Event()

    async def deliver() -> None:
        if service.settings.webhooks != "off":
            # Imported here, so that only a worker loads aiohttp.
            from service.operations.webhooks.courier import Courier

            await Courier(service).run(stopping.is_set)

    thread = threading.Thread(target=asyncio.run, args=[deliver()], daemon=True)
    thread.start()
    try:
        yield
    finally:
        stopping.set()
        thread.join(STOP_S)
