from concurrent.futures import ThreadPoolExecutor
from unittest.mock import Mock

import pytest
from sqlalchemy import func, select

from service.errors import Invalid, NotFound
from service.jobs.kinds import run_due
from service.operations.accounts import guests, keys
from service.storage import rows
from service.storage.keys import Usage, add_usage
from service.storage.tables import metadata
from tests.support.boards import plains
from tests.support.campaigns import ready_to_fight
from tests.support.clients import Client, keyed
from tests.support.clubs import season
from tests.support.logs import SETUPS, start
from tests.support.routes import example

HOUR = 3600 * 10**6
DAY = 24 * HOUR
HOOK = {"url": "http://127.0.0.1:9/hook"}  # no courier runs here


class Host:
    def __init__(self, app):
        self.app, self.service, self.anyone = app, app.extensions["gravline"], Client(app)

    def ask(self, address="192.0.2.1"):
        return self.anyone.send("POST", "/v1/guests", environ_base={"REMOTE_ADDR": address})

    def guest(self):
        return self.anyone.using(self.ask().json["key"])

    def wait(self, time):
        before = self.service.now
        self.service.now = lambda: before() + time
        self.service.recent_credential.cache_clear()

    def work(self):
        run_due(self.service)
        self.service.recent_credential.cache_clear()

    def rows(self):
        with self.service.database.read() as connection:
            count = select(func.count()).select_from
            return {name: connection.scalar(count(t)) for name, t in metadata.tables.items()}


@pytest.fixture
def hosting(start_app, database_url):
    def start(**settings):
        settings = {"GUESTS": "on", "WEBHOOKS": "any"} | settings
        return Host(start_app(database_url, **{f"GRAVLINE_{n}": v for n, v in settings.items()}))

    return start


@pytest.fixture
def host(hosting):
    return hosting()


def test_guests_are_off_unless_the_host_says(anyone):
    assert anyone.post("/v1/guests", status=403)["code"] == "guests_off"


def test_a_guest_and_its_tokens_are_told_what_they_are(host):
    answer = host.anyone.post("/v1/guests", status=201)
    guest = host.anyone.using(answer["key"])
    for client in guest, start(guest, "game").seat("red"):
        me = client.get("/v1/me")
        assert (me["guest"], me["expires_after_days"]) == (True, 30)
    assert guest.get("/v1/me")["name"] == answer["name"]
    assert answer["expires_after_days"] == 30
    assert keyed(host.app).get("/v1/me")["guest"] is False


def test_guests_are_limited_by_address_and_in_all(hosting):
    host = hosting(GUESTS_PER_ADDRESS="2", GUESTS_IN_ALL="3")
    one_subscriber = [host.ask(f"2001:db8::{n}") for n in range(3)]
    assert [answer.status_code for answer in one_subscriber] == [201, 201, 429]
    assert "your address" in one_subscriber[2].json["detail"]
    assert host.ask("192.0.2.1").status_code == 201
    assert "in all" in host.ask("192.0.2.2").json["detail"]
    host.wait(31 * DAY)
    host.work()
    assert host.ask("2001:db8::1").status_code == 201


def test_a_revoked_guest_gives_up_its_place(hosting):
    host = hosting(GUESTS_PER_ADDRESS="1", GUESTS_IN_ALL="1")
    first = host.ask().json
    assert host.ask().status_code == 429
    keys.revoke_key(host.service, first["name"])
    assert [host.ask().status_code for _ in range(2)] == [201, 429]


def test_two_nodes_never_give_away_the_same_place(hosting):
    nodes = [hosting(GUESTS_IN_ALL="3") for _ in range(2)]
    with ThreadPoolExecutor(8) as pool:
        statuses = list(pool.map(lambda n: nodes[n % 2].ask().status_code, range(16)))
    assert sorted(statuses) == [201] * 3 + [429] * 13


@pytest.mark.parametrize(
    ("held", "path", "body"),
    [
        (Usage(documents=99), "/v1/maps", plains(2, 2)),
        (Usage(logs=49), "/v1/campaigns", SETUPS["campaign"]),
        (Usage(read_tokens=4), "/v1/tokens", {}),
        (Usage(stored_bytes=25 * 2**20 - 600), "/v1/maps", plains(2, 2)),
    ],
)
def test_quotas_are_small_until_the_key_is_kept(host, held, path, body):
    guest = host.guest()
    id = guest.get("/v1/me")["id"]
    with host.service.database.write() as connection:
        add_usage(connection, id, held)
    guest.post(path, body, 201)
    assert guest.post(path, body, 409)["code"] == "over_quota"
    keys.keep_key(host.service, id)
    guest.post(path, body, 201)


def test_play_stops_at_twice_a_guests_quota(host):
    guest = host.guest()
    battle = start(guest, "battle")
    with host.service.database.write() as connection:
        add_usage(connection, guest.get("/v1/me")["id"], Usage(stored_bytes=50 * 2**20))
    path = f"/v1/battles/{battle.created['id']}/commands"
    assert battle.seat("red").post(path, {"type": "start_turn"}, 409)["code"] == "over_quota"


def test_a_guest_never_gets_more_than_other_keys(hosting):
    hosting(QUOTA_READ_TOKENS="0").guest().post("/v1/tokens", {}, 409)


def test_a_guest_simulates_less(host):
    request = {"scenario": "shelf-ice", "games": 5000}
    assert "200,000" in host.guest().post("/v1/simulations", request, 422)["detail"]
    keyed(host.app).post("/v1/simulations", request, 202)


def test_no_webhooks_until_the_key_is_kept(host):
    guest = host.guest()
    game = start(guest, "game")
    senders, request = [guest, game.seat("referee")], HOOK | {"game": game.created["id"]}
    for sender in senders:
        assert sender.post("/v1/webhooks", request, 403)["code"] == "guest"
    keys.keep_key(host.service, guest.get("/v1/me")["name"])
    for sender, side in zip(senders, ("red", "blue"), strict=True):
        sender.post("/v1/webhooks", request | {"side": side}, 201)


def fill(client):
    """Something in every table that a guest can write to."""
    for kind in SETUPS:
        start(client, kind)
    client.delete(f"/v1/games/{start(client, 'game').created['id']}")
    ready_to_fight(client).fight("battle")
    id = client.post("/v1/maps", plains(2, 2), 201, headers={"Idempotency-Key": "a"})["id"]
    client.put(f"/v1/maps/{id}", plains(3, 3))
    chart = client.post("/v1/charts", example("create_chart"), 201)["id"]
    client.post("/v1/planets", {"chart": chart}, 201)
    client.post("/v1/tokens", {}, 201)
    season(client)
    client.post("/v1/simulations", example("create_simulation") | {"games": 1}, 202)


def test_an_unused_guest_goes_from_every_table_and_takes_nobody_else(host):
    fill(keyed(host.app))
    host.work()
    before = host.rows()
    guest = host.guest()
    fill(guest)
    host.work()
    untouched = {name for name, count in host.rows().items() if count == before[name]}
    assert untouched == {"webhooks", "batches"}  # a new table belongs in `fill`
    host.wait(30 * DAY)
    assert guests.due(host.service) == []
    host.wait(2 * HOUR)
    host.work()
    assert host.rows() == before
    guest.get("/v1/me", 401)


@pytest.mark.parametrize("seat", ["key", "read", "red", "spectator"])
def test_any_use_puts_the_end_off(host, seat):
    guest = host.guest()
    game = start(guest, "game")
    others = {"key": guest, "read": guest.using(guest.post("/v1/tokens", {}, 201)["token"])}
    host.wait(29 * DAY)
    (others.get(seat) or game.seat(seat)).get("/v1/me")
    host.wait(30 * DAY)
    assert guests.due(host.service) == []
    host.wait(2 * HOUR)
    assert len(guests.due(host.service)) == 1


def test_use_is_written_once_an_hour(host):
    guest, database = host.guest(), host.service.database
    database.write = Mock(wraps=database.write)
    for _ in range(10):
        host.wait(HOUR // 4 + 1)
        for _ in range(3):
            guest.get("/v1/me")
    assert database.write.call_count == 2


def test_a_guest_that_returns_just_in_time_or_is_kept_stays(host):
    returning, kept = host.guest(), host.guest()
    kept_id = kept.get("/v1/me")["id"]
    host.wait(31 * DAY)
    found = guests.due(host.service)
    assert len(found) == 2
    returning.get("/v1/me")
    keys.keep_key(host.service, kept_id, "Tuesday club")
    for id in found:
        guests.delete(host.service, id)
    assert [key["guest"] for key in keys.list_keys(host.service)] == [True, False]
    assert kept.get("/v1/me")["name"] == "Tuesday club"
    with pytest.raises(Invalid, match="not a guest's"):
        keys.keep_key(host.service, kept_id)


def test_deletion_is_in_short_steps_and_cannot_be_stopped_halfway(host, monkeypatch):
    guest = host.guest()
    id, campaign = guest.get("/v1/me")["id"], start(guest, "campaign")
    monkeypatch.setattr(rows, "STEP_ROWS", 10)
    for _ in range(25):
        guest.post(f"/v1/campaigns/{campaign.created['id']}/commands", {"type": "end_turn"})
    host.wait(31 * DAY)
    monkeypatch.setattr(guests, "STEPS_AT_A_TIME", 1)
    while guests.due(host.service):
        before = host.rows()
        guests.delete(host.service, id)
        assert all(before[name] - left <= 10 for name, left in host.rows().items())
        guest.get("/v1/me", 401)
        with pytest.raises(NotFound):
            keys.keep_key(host.service, id)
    assert host.rows()["events"] == 0
