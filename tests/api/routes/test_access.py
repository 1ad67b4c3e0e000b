import pytest

from service.operations.accounts.keys import create_key, replace_key, revoke_key
from tests.support.boards import drawn
from tests.support.clients import Client, keyed
from tests.support.databases import everything_in


def test_me_describes_every_kind_of_credential(owner):
    game = owner.post("/v1/games", owner.get("/v1/scenarios/open-ice"), 201)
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

    key.using(replace_key(here, "bot")).get(f"/v1/maps/{map_id}")
    key.get("/v1/me", 401)


def test_the_database_alone_yields_no_key_or_token(database_url, start_app):
    app = start_app(database_url)
    owner, once = keyed(app), {"Idempotency-Key": "1"}
    game = owner.post("/v1/games", owner.get("/v1/scenarios/open-ice"), 201, headers=once)
    read = owner.post("/v1/tokens", {}, 201, headers=once)["token"]
    stored = everything_in(app)
    assert game["id"] in stored
    for secret in owner.secret, read, game["tokens"]["referee"], game["tokens"]["sides"]["red"]:
        assert secret[-40:] not in stored
