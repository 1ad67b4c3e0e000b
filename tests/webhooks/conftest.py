import asyncio
import socket

import pytest

from service.formats.times import SECOND
from service.operations.webhooks.courier import Courier
from tests.support.clients import keyed
from tests.support.receivers import receiving


@pytest.fixture(autouse=True)
def names(monkeypatch):
    """Stands in for DNS: `names[host] = [address, ...]`. Any other name is unknown."""
    known = {}

    def look_up(host, port, *_, **__):
        if host not in known and host != "127.0.0.1":
            raise socket.gaierror(socket.EAI_NONAME, "unknown")
        return [
            (socket.AF_INET6, socket.SOCK_STREAM, 6, "", (ip, port, 0, 0))
            if ":" in ip
            else (socket.AF_INET, socket.SOCK_STREAM, 6, "", (ip, port))
            for ip in known.get(host, [host])
        ]

    monkeypatch.setattr(socket, "getaddrinfo", look_up)
    return known


@pytest.fixture(autouse=True)
def dialed(monkeypatch):
    """The addresses that were connected to. Any but 127.0.0.1 is refused, with nothing sent."""
    addresses, connect = [], socket.socket.connect

    def stub(self, address):
        addresses.append(address[0])
        if address[0] != "127.0.0.1":
            raise ConnectionRefusedError
        return connect(self, address)

    monkeypatch.setattr(socket.socket, "connect", stub)
    return addresses


class Club:
    """A key on a service of its own, whose clock and courier the test moves."""

    def __init__(self, app):
        self.owner, self.service = keyed(app), app.extensions["gravline"]
        self._now = self.service.now()
        self.service.now = lambda: self._now

    def seconds(self):
        return self._now / SECOND

    def wait(self, seconds):
        self._now += int(seconds * SECOND)

    def hook(self, url, by=None, **fields):
        return (by or self.owner).post("/v1/webhooks", {"url": url, **fields}, 201)

    def shown(self, hook):
        return self.owner.get(f"/v1/webhooks/{hook['id']}")

    def ask(self, hook, what):
        status = 202 if what == "test" else 200
        return self.owner.post(f"/v1/webhooks/{hook['id']}/{what}", status=status)

    def deliver(self):
        """Until nothing is due."""

        async def rounds():
            courier = Courier(self.service)
            await courier.round()
            while courier.attempts:
                await asyncio.wait(courier.attempts)
                await courier.round()
            await courier.close()

        asyncio.run(rounds())


@pytest.fixture
def club_with(start_app, database_url):
    return lambda setting: Club(start_app(database_url, GRAVLINE_WEBHOOKS=setting))


@pytest.fixture
def club(club_with):
    return club_with("any")


@pytest.fixture
def receiver():
    with receiving() as running:
        yield running
