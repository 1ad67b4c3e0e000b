import gzip
import json
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from io import BytesIO

import pytest

from service import limits
from service.operations.runtime import gates
from service.operations.runtime.gates import Gates, Who
from service.rules.computer.player import Computer
from service.rules.game.rules import HexGame
from tests.support.clients import Client, keyed
from tests.support.logs import start
from tests.support.servers import eventually

CHECK = {"map": "demo", "chart": "T", "firer": {"hex": "0,0", "ew": 3}, "target": {"hex": "1,1"}}
GENERATE = {"seed": "a", "width": 3, "height": 3}
ANN, BOB, CAT = (Who(name, name) for name in ("ann", "bob", "cat"))


@pytest.fixture
def client(start_app, database_url):
    return keyed(start_app(database_url, GRAVLINE_MAX_WAITERS="4"))


def test_while_two_costly_requests_run_only_light_ones_get_in(client, monkeypatch):
    monkeypatch.setattr(gates, "TIMEOUT_S", 0.01)
    work = client.app.extensions["gravline"].gates.costly
    with work.holding(ANN), work.holding(BOB):
        client.post("/v1/detection", CHECK)
        busy = client.send("POST", "/v1/maps/generate", GENERATE)
        assert (busy.status_code, busy.json["code"]) == (503, "busy")
        assert busy.headers["Retry-After"] == "2"
        client.get("/v1/maps/demo/image.svg", 503)
        client.post("/v1/detection", status=503, data=b" " * 100_000)
        client.post("/v1/detection", status=413, data=b" " * 3_000_000)
    for _ in range(3):  # a refusal gives its slot back
        client.post("/v1/maps/generate", {"width": "wide"}, 422)
    client.post("/v1/maps/generate", GENERATE)


def test_a_key_and_its_tokens_hold_one_costly_slot_and_leave_the_other(client, monkeypatch):
    monkeypatch.setattr(gates, "TIMEOUT_S", 0.01)
    id, token = client.get("/v1/me")["id"], client.post("/v1/tokens", {}, 201)["token"]
    with client.app.extensions["gravline"].gates.costly.holding(Who(id, id)):
        for each in client, client.using(token):
            each.post("/v1/maps/generate", GENERATE, 503)
        for each in keyed(client.app, "other"), client.using(None):
            each.post("/v1/maps/generate", GENERATE)


def test_one_key_works_on_one_state_at_a_time_and_others_on_theirs(client, monkeypatch):
    monkeypatch.setattr(gates, "TIMEOUT_S", 0.01)
    id, game, other = client.get("/v1/me")["id"], start(client), start(keyed(client.app, "other"))
    with client.app.extensions["gravline"].gates.light.holding(Who(id, id)):
        game.seat("red").get(game.url, 503)
        game.roll(status=503)
        client.get(f"{game.url}/events")
        other.roll()
    game.roll()


def test_a_large_log_waits_for_the_bulky_slot_and_a_small_one_does_not(client, monkeypatch):
    monkeypatch.setattr(gates, "TIMEOUT_S", 0.01)
    game = start(client)
    with client.app.extensions["gravline"].gates.bulky.holding(ANN):
        export = game.export()
        game.imported(export)
        padded = json.dumps(export).encode().ljust(limits.BODY_BYTES + 1)
        for data in padded, gzip.compress(padded):
            client.post("/v1/games/import", status=503, data=data)
        monkeypatch.setattr(limits, "BODY_BYTES", 100)
        client.get(f"{game.url}/export", 503)


def served(waiters):
    """The order in which these are served, if they come in this order while Ann is."""
    worker, order = Gates(), []

    def enter(who):
        with worker.bulky.holding(who):
            order.append(who)

    with ThreadPoolExecutor(len(waiters)) as pool, ExitStack() as held:
        held.enter_context(worker.bulky.holding(ANN))
        sent = []
        for who in waiters:
            sent.append(pool.submit(enter, who))
            eventually(lambda: len(worker.queue) + sum(each.done() for each in sent) == len(sent))
    refused = [who for who, each in zip(waiters, sent, strict=True) if each.exception()]
    assert (worker.queue, worker.bulky.held) == ([], {})
    return order, refused


def test_turns_go_round_the_callers_and_then_round_their_tokens():
    token = Who("ann", "token")
    order, _ = served([ANN, ANN, token, BOB, BOB, CAT])
    assert order == [BOB, CAT, token, BOB, ANN, ANN]


def test_a_full_queue_drops_the_latest_of_whoever_has_most_in_it(monkeypatch):
    monkeypatch.setattr(gates, "QUEUE", 3)
    assert served([ANN, ANN, ANN, ANN, BOB, CAT]) == ([BOB, CAT, ANN], [ANN] * 3)


def test_one_callers_largest_upload_keeps_out_only_its_own_and_other_huge_ones(monkeypatch):
    monkeypatch.setattr(gates, "TIMEOUT_S", 0.01)
    gate = Gates().bytes
    with gate.holding(ANN, limits.EXPORT_BYTES), gate.holding(BOB, limits.BODY_BYTES):
        for who, size in (ANN, limits.BODY_BYTES), (CAT, limits.EXPORT_BYTES):
            with pytest.raises(gates.Unavailable), gate.holding(who, size):
                pass


def test_a_slow_command_holds_up_no_other_key_and_yields_to_another_workers(
    client, start_app, database_url, monkeypatch
):
    game, other = start(client), start(keyed(client.app, "other"))
    elsewhere = Client(start_app(database_url), client.secret)
    deciding, finish, decide = threading.Event(), threading.Event(), HexGame.decide

    def slow_at_first(*details):
        if not deciding.is_set():
            deciding.set()
            assert finish.wait(30)
        return decide(*details)

    monkeypatch.setattr(HexGame, "decide", slow_at_first)
    with ThreadPoolExecutor(1) as pool:
        slow = pool.submit(game.do, {"type": "move", "unit": "r1", "to": "3,0"})
        assert deciding.wait(30)
        other.roll()
        elsewhere.post(f"{game.url}/commands", {"type": "move", "unit": "r1", "to": "1,0"})
        finish.set()
        assert slow.result()["events"][0]["from"] == {"col": 1, "row": 0}


def test_two_callers_advice_keeps_nobody_from_starting_a_game(client, monkeypatch):
    thinking, finish = threading.Semaphore(0), threading.Event()

    def slowly(*_, **__):
        thinking.release()
        assert finish.wait(30)

    monkeypatch.setattr(Computer, "decide", slowly)
    monkeypatch.setattr(gates, "TIMEOUT_S", 1)
    askers = [keyed(client.app, name) for name in ("ann", "bob")]
    with ThreadPoolExecutor(2) as pool:
        asked = [pool.submit(each.get, f"{start(each).url}/advice") for each in askers]
        try:
            assert all(thinking.acquire(timeout=20) for _ in asked)
            start(client)
        finally:
            finish.set()
    assert [each.result()["command"] for each in asked] == [None, None]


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


def test_one_key_and_its_tokens_cannot_take_every_seat_for_long_polls(client):
    other, room = keyed(client.app, "other"), client.app.extensions["gravline"].waiting_room
    game = start(client)
    with ThreadPoolExecutor(4) as pool:
        for _ in range(3):
            pool.submit(client.get, "/v1/changes?cursor=1&wait=25")
        eventually(lambda: len(room.callers) == 3, 30)
        assert client.get("/v1/changes?cursor=1&wait=25")["retry_after_s"] == 2
        assert game.seat("red").get(f"{game.url}/events?after=99&wait=25")["retry_after_s"] == 2
        pool.submit(other.get, "/v1/changes?wait=25")
        eventually(lambda: len(room.callers) == 4, 30)
        room.close()
    assert len(room.callers) == 0
