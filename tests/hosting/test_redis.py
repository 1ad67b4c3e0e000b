import time

import pytest
import redis

from service.operations.accounts.keys import create_key
from service.operations.runtime import rates
from tests.hosting.nodes import CHECK, frozen
from tests.hosting.services import private_redis
from tests.support.clients import Client
from tests.support.servers import eventually


@pytest.fixture
def shared():
    with private_redis() as running:
        yield running


@pytest.fixture
def start_node(start_app, database_url, shared):
    def start():
        settings = {"GRAVLINE_RATE_LIMIT": "4/hour", "GRAVLINE_REDIS_URL": shared.url}
        return Client(start_app(database_url, **settings))

    return start


def statuses(*clients):
    return [client.send("POST", "/v1/detection", CHECK).status_code for client in clients]


def test_nodes_spend_from_one_count_that_expires_and_holds_no_secret(start_node, shared):
    one, other = start_node(), start_node()
    key = create_key(one.app.extensions["gravline"], "club")
    one, other = one.using(key), other.using(key)
    id = one.get("/v1/me")["id"]
    assert statuses(other, one, other, one, other) == [200, 200, 200, 429, 429]
    assert 3500 < int(one.send("GET", "/v1/me").headers["Retry-After"]) <= 3600
    one.using("gravline_key_wrong").get("/v1/me", 401)
    with redis.Redis.from_url(shared.url, decode_responses=True) as store:
        names = store.keys()
        assert {name.rpartition("/")[2] for name in names} == {id, "127.0.0.1"}
        assert all(store.ttl(name) > 0 for name in names)


def test_a_valkey_url_shares_the_count_too(start_node, start_app, database_url, shared):
    url = shared.url.replace("redis://", "valkey://")
    other = Client(start_app(database_url, GRAVLINE_RATE_LIMIT="4/hour", GRAVLINE_REDIS_URL=url))
    assert statuses(*[start_node()] * 3, other, other) == [200] * 4 + [429]


def test_without_redis_nodes_start_and_count_alone_and_then_share_again(
    start_node, shared, monkeypatch, caplog
):
    monkeypatch.setattr(rates, "REDIS_RETRY_S", 0)
    shared.stop()
    one, other = start_node(), start_node()
    assert statuses(*[one] * 5) == [200] * 4 + [429]
    assert one.get("/readyz") == {"status": "ok"}
    assert caplog.text.count("Redis failed") == 1
    shared.start()
    eventually(lambda: statuses(one) == [200])
    assert statuses(*[other] * 4) == [200] * 3 + [429]


def test_a_redis_that_hangs_is_waited_for_once_and_then_left_alone(start_node, shared, monkeypatch):
    monkeypatch.setattr(rates, "REDIS_RETRY_S", 3600)
    node = start_node()
    assert statuses(node) == [200]
    with frozen(shared.process):
        assert statuses(node) == [200]
    time.sleep(0.2)  # it may yet run what it was sent
    with redis.Redis.from_url(shared.url) as store:
        store.flushall()
        assert statuses(*[node] * 4) == [200] * 3 + [429]
        assert store.keys() == []
