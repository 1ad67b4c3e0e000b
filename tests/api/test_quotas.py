import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from sqlalchemy import func, select

from service.operations.service import Service
from service.storage.keys import Usage, add_usage
from service.storage.rows import ROW_BYTES
from service.storage.tables import answers
from tests.support.boards import plains
from tests.support.clients import keyed

CAMPAIGN = {"factions": [{"id": "red"}]}
SMALL, LARGE = plains(2, 2), plains(200, 200)
EIGHT_DAYS = 8 * 86_400 * 10**6


@pytest.fixture
def member(start_app, database_url):
    """A client with a new key, under these quotas."""

    def start(**quotas):
        app = start_app(database_url, **{f"GRAVLINE_QUOTA_{n}": str(v) for n, v in quotas.items()})
        return keyed(app)

    return start


def database_of(client):
    return client.app.extensions["gravline"].database


def used(client):
    key_id = client.get("/v1/me")["id"]
    with database_of(client).write() as connection:
        return add_usage(connection, key_id, Usage())


def record_lengths(client):
    with database_of(client).read() as connection:
        return connection.scalars(select(func.length(answers.c.sealed))).all()


def once(name):
    return {"headers": {"Idempotency-Key": str(name)}}


def pretend_stored(client, more_bytes):
    key_id = client.get("/v1/me")["id"]
    with database_of(client).write() as connection:
        add_usage(connection, key_id, Usage(stored_bytes=more_bytes))


@pytest.mark.parametrize(
    ("quota", "path", "body"),
    [
        ("DOCUMENTS", "/v1/maps", SMALL),
        ("GAMES", "/v1/campaigns", CAMPAIGN),
        ("READ_TOKENS", "/v1/tokens", {}),
    ],
)
def test_a_full_quota_refuses_one_more_until_one_is_deleted(member, quota, path, body):
    client, other = member(**{quota: 2}), member(**{quota: 2})
    first = client.post(path, body, 201, **once("first"))
    client.post(path, body, 201)
    refused = client.post(path, body, 409, **once("third"))
    assert refused["code"] == "over_quota"
    assert "at most 2 " in refused["detail"]
    assert client.post(path, body, 201, **once("first")) == first
    other.post(path, body, 201)
    client.delete(f"{path}/{first['id']}")
    client.post(path, body, 201, **once("third"))
    client.post(path, body, 409)


def test_requests_that_race_cannot_pass_a_quota_together(member):
    client = member(DOCUMENTS=3)
    with ThreadPoolExecutor(8) as pool:
        found = pool.map(lambda _: client.send("POST", "/v1/maps", SMALL).status_code, range(8))
    assert sorted(found) == [201] * 3 + [409] * 5


def test_revisions_count_as_bytes_and_go_with_their_document(member):
    client = member(MB=1)
    url = f"/v1/maps/{client.post('/v1/maps', SMALL, 201)['id']}"
    one = used(client).stored_bytes
    pretend_stored(client, 2**20 - 2 * one)
    client.put(url, SMALL)
    assert "1 MB" in client.put(url, SMALL, 409)["detail"]
    assert client.get(url)["revision"] == 2
    client.delete(url)
    assert used(client) == Usage(stored_bytes=2**20 - 2 * one)


def test_an_import_weighs_what_the_play_did_and_deleting_gives_it_all_back(member):
    client = member()
    url = f"/v1/campaigns/{client.post('/v1/campaigns', CAMPAIGN, 201)['id']}"
    new = used(client).stored_bytes
    for _ in range(3):
        client.post(f"{url}/commands", {"type": "explore"})
    played = used(client).stored_bytes
    assert played > new + 1000
    copy = client.post("/v1/campaigns/import", client.get(f"{url}/export"), 201)
    assert used(client).stored_bytes == pytest.approx(2 * played, rel=0.01)
    client.delete(url)
    client.delete(f"/v1/campaigns/{copy['id']}")
    assert used(client) == Usage()


def test_play_goes_on_past_the_quota_and_at_twice_it_can_still_be_saved_and_ended(member):
    client = member(MB=1)
    url = f"/v1/campaigns/{client.post('/v1/campaigns', CAMPAIGN, 201)['id']}"
    pretend_stored(client, 2**20)
    client.post("/v1/campaigns", CAMPAIGN, 409)
    version = client.post(f"{url}/commands", {"type": "explore"})["version"]
    pretend_stored(client, 2**20)
    assert client.post(f"{url}/commands", {"type": "explore"}, 409)["code"] == "over_quota"
    assert client.get(url)["version"] == version
    client.get(f"{url}/export")
    client.post(f"{url}/tokens", {"side": "red"}, 201)
    client.post(f"{url}/commands", {"type": "end_campaign"})
    assert client.get(url)["status"] == "finished"


def test_idempotency_records_make_room_by_dropping_the_keys_own_oldest(member):
    client, other = member(MB=1), member(MB=1)
    token = other.post("/v1/tokens", {}, 201, **once("token"))
    made = []
    while len(made) < 2 or len(record_lengths(client)) > len(made):
        made.append(client.post("/v1/maps", LARGE, 201, **once(len(made)))["id"])
        client.delete(f"/v1/maps/{made[-1]}")
        assert len(made) < 20
    lengths = record_lengths(client)
    assert sum(lengths) <= 2**20
    counted = used(client).answer_bytes + used(other).answer_bytes
    assert counted == sum(lengths) + ROW_BYTES * len(lengths)
    assert client.post("/v1/maps", LARGE, 201, **once(len(made) - 1))["id"] == made[-1]
    assert other.post("/v1/tokens", {}, 201, **once("token")) == token


def test_old_idempotency_records_expire_by_themselves(member, monkeypatch):
    client, now = member(), Service.now
    with monkeypatch.context() as patch:
        patch.setattr(Service, "now", lambda self: now(self) - EIGHT_DAYS)
        old = client.post("/v1/tokens", {}, 201, **once("used again"))
        client.post("/v1/tokens", {}, 201, **once("left"))
    new = client.post("/v1/tokens", {}, 201, **once("used again"))
    assert new != old
    member()  # a worker sweeps as it starts
    give_up = time.monotonic() + 30
    while len(lengths := record_lengths(client)) > 1 and time.monotonic() < give_up:
        time.sleep(0.02)
    assert len(lengths) == 1
    assert used(client).answer_bytes == lengths[0] + ROW_BYTES
    assert client.post("/v1/tokens", {}, 201, **once("used again")) == new
