import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from io import BytesIO

import pytest

from service.api import gates
from tests.support.clients import keyed
from tests.support.servers import eventually

CHECK = {"map": "demo", "chart": "T", "firer": {"hex": "0,0", "ew": 3}, "target": {"hex": "1,1"}}
GENERATE = {"seed": "a", "width": 3, "height": 3}


@pytest.fixture
def client(start_app, database_url):
    return keyed(start_app(database_url, GRAVLINE_MAX_WAITERS="4"))


def test_while_two_costly_requests_run_only_light_ones_get_in(client, monkeypatch):
    monkeypatch.setattr(gates, "_TIMEOUT_S", 0.01)
    work = client.app.wsgi_app.gates.work
    with work.holding(), work.holding():
        client.post("/v1/detection", CHECK)
        busy = client.send("POST", "/v1/maps/generate", GENERATE)
        assert (busy.status_code, busy.json["code"]) == (503, "busy")
        assert busy.headers["Retry-After"] == "2"
        client.get("/v1/maps/demo/image.svg", 503)
        client.post("/v1/detection", status=503, data=b" " * 100_000)
        client.post("/v1/detection", status=413, data=b" " * 3_000_000)
    for _ in range(3):  # a refusal gives its turn back
        client.post("/v1/maps/generate", {"width": "wide"}, 422)
    client.post("/v1/maps/generate", GENERATE)


def test_a_costly_request_waits_its_turn_unless_the_queue_is_full():
    queue = threading.Semaphore(1)
    gate = gates.Gate(1, queue)

    def enter():
        with gate.holding():
            return "in"

    with ThreadPoolExecutor(1) as pool, ExitStack() as held:
        held.enter_context(gate.holding())
        second = pool.submit(enter)
        eventually(lambda: queue._value == 0, 30)
        with pytest.raises(gates.Unavailable):
            enter()
        assert not second.done()
        held.close()
        assert second.result(30) == "in"


def test_a_client_that_is_slow_to_send_holds_up_nobody(client):
    reading, finish = threading.Semaphore(0), threading.Event()

    class Slow(BytesIO):
        def read(self, size=-1):
            reading.release()
            finish.wait(30)
            return super().read(size)

    def upload():
        return client.send("POST", "/v1/maps/generate", input_stream=Slow(b"{" * 100_000))

    with ThreadPoolExecutor(3) as pool:
        uploads = [pool.submit(upload) for _ in range(3)]
        assert all(reading.acquire(timeout=20) for _ in uploads)
        client.post("/v1/maps/generate", GENERATE)
        assert not any(each.done() for each in uploads)
        finish.set()


def test_one_credential_cannot_take_every_seat_for_long_polls(client):
    other, room = keyed(client.app, "other"), client.app.extensions["gravline"].waiting_room
    with ThreadPoolExecutor(4) as pool:
        for _ in range(3):
            pool.submit(client.get, "/v1/changes?wait=25")
        eventually(lambda: len(room.callers) == 3, 30)
        assert client.get("/v1/changes?wait=25")["retry_after_s"] == 2
        pool.submit(other.get, "/v1/changes?wait=25")
        eventually(lambda: len(room.callers) == 4, 30)
        room.close()
    assert len(room.callers) == 0
