import pytest

from service.operations.accounts import access
from service.operations.accounts.keys import create_key, replace_key, revoke_key
from tests.support.boards import drawn
from tests.support.clients import Client, keyed
from tests.support.databases import everything_in
from tests.support.logs import start
from tests.support.routes import example


def test_me_describes_every_kind_of_credential(owner):
    game = owner.post("/v1/games", owner.get("/v1/scenarios/first-contact"), 201)
    read = owner.post("/v1/tokens", {"name": "vtt"}, 201)["token"]

    def me(secret):
        answer = owner.using(secret).get("/v1/me")
        return answer["role"], answer["name"], answer["side"], answer.get("game")

    assert me(owner.secret) == ("key", "owner", None, None)
    assert me(read) == ("read", "vtt", None, None)
    assert me(game["tokens"]["sides"]["red"]) == ("side", None, "red", game["id"])
    assert me(game["tokens"]["spectator"]) == ("spectator", None, None, game["id"])


@pytest.mark.parametrize(
    "header", ["Bearer nonsense", "Bearer gravline_key_0", "Basic YTpi", "Bearer é"]
)
def test_a_bad_credential_is_refused_even_where_none_is_needed(anyone, header):
    response = anyone.send("GET", "/v1/charts", headers={"Authorization": header})
    assert (response.status_code, response.headers["WWW-Authenticate"]) == (401, "Bearer")


def test_a_read_token_reads_until_it_is_revoked(owner, stranger):
    url = f"/v1/maps/{owner.post('/v1/maps', drawn('y'), 201)['id']}"
    issued = owner.post("/v1/tokens", {}, 201)
    browser = owner.using(issued.pop("token"))
    assert owner.get("/v1/tokens")["items"] == [issued]
    stranger.delete(f"/v1/tokens/{issued['id']}", 404)
    browser.get(url)
    owner.delete(f"/v1/tokens/{issued['id']}")
    browser.get(url, 401)


def test_a_revoked_key_and_its_tokens_stop_in_another_worker_within_5_seconds(
    database_url, start_app, skip_ahead
):
    here, there = start_app(database_url).extensions["gravline"], start_app(database_url)
    key = Client(there, create_key(here, "bot"))
    map_id = key.post("/v1/maps", drawn("y"), 201)["id"]
    token = key.using(key.post("/v1/tokens", {}, 201)["token"])
    token.get("/v1/me")
    revoke_key(here, "bot")
    skip_ahead(5)
    key.get("/v1/me", 401)
    token.get("/v1/me", 401)

    key.using(replace_key(here, "bot")[0]).get(f"/v1/maps/{map_id}")
    key.get("/v1/me", 401)


def test_a_read_token_reaches_no_stored_scenario(owner, anyone):
    url = f"/v1/scenarios/{owner.post('/v1/scenarios', example('create_scenario'), 201)['id']}"
    browser = owner.using(owner.post("/v1/tokens", {}, 201)["token"])
    for spelling in url, f"{url}@1", f"{url}@2", f"{url}?inline=true":
        browser.get(spelling, 403)
    assert browser.get("/v1/scenarios") == anyone.get("/v1/scenarios")
    browser.get("/v1/scenarios/first-contact")


def test_replacing_a_key_ends_its_tokens_and_nobody_elses(database_url, start_app):
    app = start_app(database_url, GRAVLINE_QUOTA_READ_TOKENS="1")
    leaked, other = keyed(app, "leaked"), start(keyed(app, "other"))
    game, read = start(leaked), leaked.using(leaked.post("/v1/tokens", {}, 201)["token"])
    secret, ended, _ = replace_key(app.extensions["gravline"], "leaked")
    assert ended == 5
    for client in leaked, read, *map(game.seat, ("referee", "spectator", "red", "blue")):
        client.get("/v1/me", 401)
    other.seat("red").get(other.url)
    owner = leaked.using(secret)
    owner.post("/v1/tokens", {}, 201)
    owner.using(owner.post(f"{game.url}/tokens", {"side": "red"}, 201)["token"]).get(game.url)


def test_a_request_that_began_before_a_key_was_replaced_gains_no_access(owner, monkeypatch):
    service, game = owner.app.extensions["gravline"], start(owner)
    hook = owner.post("/v1/webhooks", {"url": "https://receiver.invalid/1"}, 201)
    referee = game.seat("referee")
    known = {each.secret: access.identify(service, each.secret) for each in (owner, referee)}
    replace_key(service, known[owner.secret].id)
    monkeypatch.setattr("service.api.calls.identify", lambda _, secret: known[secret])
    owner.get("/v1/me")
    owner.post("/v1/tokens", {}, 401)
    owner.post(f"/v1/webhooks/{hook['id']}/resume", status=401)
    for client in owner, referee:
        client.post("/v1/webhooks", {"url": "https://receiver.invalid/2"}, 401)


def test_the_database_alone_yields_no_key_or_token(database_url, start_app):
    app = start_app(database_url)
    owner, once = keyed(app), {"Idempotency-Key": "1"}
    game = owner.post("/v1/games", owner.get("/v1/scenarios/first-contact"), 201, headers=once)
    read = owner.post("/v1/tokens", {}, 201, headers=once)["token"]
    stored = everything_in(app)
    assert game["id"] in stored
    for secret in owner.secret, read, game["tokens"]["referee"], game["tokens"]["sides"]["red"]:
        assert secret[-40:] not in stored
