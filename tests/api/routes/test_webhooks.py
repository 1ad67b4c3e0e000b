"""Making and managing webhooks. Nothing here sends: tests/webhooks does."""

import json

import pytest

from service.errors import CannotStart
from service.operations.webhooks import managing
from service.settings import Settings
from tests.support.clients import faults, keyed
from tests.support.databases import everything_in
from tests.support.logs import start
from tests.support.old_data import migrate_again

URL = "https://user:password@receiver.invalid:8443/path-secret?query=secret"
DISCORD = "https://discord.com/api/webhooks/1234/secret"


def make(client, status=201, **fields):
    return client.post("/v1/webhooks", {"url": URL} | fields, status)


def listed(client, query=""):
    return [each["id"] for each in client.get(f"/v1/webhooks{query}")["items"]]


def test_the_secret_is_shown_once_and_the_url_only_by_its_host(owner):
    played = start(owner)
    made = make(owner, game=played.created["id"])
    assert made.pop("secret").startswith("whsec_")
    assert made == owner.get(f"/v1/webhooks/{made['id']}") == owner.get("/v1/webhooks")["items"][0]
    assert (made["host"], made["status"]) == ("receiver.invalid", "active")
    assert not any(word in json.dumps(made) for word in ("secret", "password", "8443"))
    assert not any(word in json.dumps(played.export()) for word in ("receiver", "whsec_"))


def test_one_that_is_sent_again_is_made_once(owner):
    again = {"headers": {"Idempotency-Key": "one"}}
    first, second = (owner.post("/v1/webhooks", {"url": URL}, 201, **again) for _ in range(2))
    assert first == second
    assert listed(owner) == [first["id"]]


def test_the_same_url_for_the_same_news_is_the_same_webhook(owner, stranger, monkeypatch):
    monkeypatch.setattr(managing, "MOST_FOR_A_KEY", 5)
    one, another = (start(owner).created["id"] for _ in range(2))
    wanted = [{}, {"game": one}, {"game": one, "side": "red"}, {"game": another}]
    wanted.append({"game": one, "url": URL + "2"})
    made = [make(owner, **fields) for fields in wanted]
    assert [make(owner, **fields) for fields in wanted] == made
    assert listed(owner) == [each["id"] for each in made]
    assert make(stranger)["id"] not in listed(owner)


def test_a_referee_may_list_all_that_follow_its_table_but_manages_only_its_own(owner):
    played, other = start(owner), start(owner).created["id"]
    referee, red = played.seat("referee"), played.seat("red")
    keys = make(owner, game=played.created["id"], role="referee")["id"]
    own, reds = make(referee)["id"], make(red)["id"]
    make(owner, game=other)
    make(owner)
    assert listed(referee) == [own]
    assert sorted(listed(referee, "?all=true")) == sorted([keys, own, reds])
    referee.get(f"/v1/webhooks?all=true&game={other}", 404)
    referee.delete(f"/v1/webhooks/{keys}", 404)
    red.get("/v1/webhooks?all=true", 403)


def test_a_token_never_holds_the_secret_of_anothers_webhook(owner):
    battle = start(owner, "battle")  # its sides are all shown the same
    reds = make(battle.seat("red"))
    assert make(battle.seat("red")) == reds
    assert make(battle.seat("blue"), 409)["code"] == "already_followed"
    keys = make(owner, battle=battle.created["id"])
    assert (keys["id"], listed(battle.seat("red"))) == (reds["id"], [])
    assert keys["secret"] != reds["secret"]
    make(battle.seat("red"), 409)


@pytest.mark.parametrize(
    ("url", "format"),
    [
        (DISCORD, "discord"),
        ("https://Canary.DiscordApp.com/api/v10/webhooks/1/a?thread_id=2", "discord"),
        ("https://discord.com.invalid/api/webhooks/1/a", "standard"),
        ("https://receiver.invalid/api/webhooks/1/a", "standard"),
    ],
)
def test_a_discord_url_sets_the_format(owner, url, format):
    for fields in {}, {"format": "standard"}:
        assert make(owner, url=url, game=start(owner).created["id"], **fields)["format"] == format


def test_a_discord_url_needs_a_log_and_a_sides_consent(owner):
    assert "A Discord channel needs" in make(owner, 422, url=DISCORD)["detail"]
    assert "secrets" in make(start(owner).seat("red"), 422, url=DISCORD)["detail"]


@pytest.mark.parametrize(
    ("who", "asked", "gets"),
    [
        ("key", {}, ("spectator", None)),
        ("key", {"role": "referee"}, ("referee", None)),
        ("key", {"side": "blue"}, ("side", "blue")),
        ("key", {"side": "green"}, 422),
        ("key", {"side": "red", "role": "referee"}, 422),
        ("referee", {}, ("spectator", None)),
        ("referee", {"side": "blue"}, ("side", "blue")),
        ("red", {}, ("side", "red")),
        ("red", {"side": "red", "format": "discord"}, ("side", "red")),
        ("red", {"format": "discord"}, 422),
        ("red", {"side": "blue"}, 403),
        ("red", {"role": "referee"}, 403),
        ("red", {"role": "spectator"}, 403),
        ("spectator", {}, 403),
    ],
)
def test_who_may_follow_as_whom(owner, who, asked, gets):
    played = start(owner)
    client = owner if who == "key" else played.seat(who)
    if isinstance(gets, int):
        make(client, gets, game=played.created["id"], **asked)
        assert listed(owner) == []
    else:
        made = make(client, game=played.created["id"], **asked)
        assert (made["role"], made["side"]) == gets


def test_a_token_follows_only_its_own_log_and_a_key_only_its_own(owner, stranger):
    played, other = start(owner), start(owner).created["id"]
    assert make(played.seat("referee"))["game"] == played.created["id"]
    for client, fields in [
        (played.seat("red"), {"game": other}),
        (stranger, {"game": other}),
        (owner, {"battle": other}),
        (owner, {"side": "red"}),
        (owner, {"format": "discord"}),
    ]:
        assert list(faults(make(client, 422, **fields))) == [f"/{next(iter(fields))}"]
    assert "/battle" in faults(make(owner, 422, game=other, battle=other))


def test_a_tokens_webhooks_end_with_it_and_a_logs_with_the_log(owner):
    played = start(owner)
    id = played.created["id"]
    reds, blues = (make(played.seat(side))["id"] for side in ("red", "blue"))
    keys, changes = make(owner, url=URL + "2", game=id, side="red")["id"], make(owner)["id"]
    assert listed(played.seat("red")) == [reds]
    assert listed(owner, f"?game={id}") == [reds, blues, keys]
    owner.post(f"{played.url}/tokens", {"side": "red"}, 201)
    assert listed(owner) == [blues, keys, changes]
    owner.delete(played.url)
    assert listed(owner) == [changes]


def test_a_token_and_a_key_have_limits(owner, monkeypatch):
    monkeypatch.setattr(managing, "MOST_FOR_A_KEY", 6)
    played = start(owner)
    first, *_ = [make(played.seat("red"), url=f"{URL}{n}") for n in range(5)]
    assert "A token may have 5" in make(played.seat("red"), 409)["detail"]
    make(owner)
    assert "A key may have 6" in make(played.seat("blue"), 409)["detail"]
    played.seat("red").delete(f"/v1/webhooks/{first['id']}")
    make(played.seat("blue"))


@pytest.mark.parametrize(
    "url",
    [
        *("secret", "/secret", "https:///secret", "ftp://a.invalid/secret", "file:///secret"),
        *("https://a.invalid:99999/secret", "https://[secret/", "https://a b.invalid/secret"),
        *("http://a.invalid/secret", "https://localhost/secret", "https://a.localhost./secret"),
        *("https://127.0.0.1/secret", "https://[::1]/secret", "https://10.0.0.1/secret"),
        "https://a.invalid/secret".ljust(2001, "x"),
    ],
    ids=lambda url: url[:40],
)
def test_a_bad_url_is_refused_and_not_repeated(owner, url):
    problem = make(owner, 422, url=url)
    assert list(faults(problem)) == ["/url"]
    assert "secret" not in json.dumps(problem)


def test_a_host_can_turn_them_off_and_their_owners_can_still_delete_them(start_app, database_url):
    before = keyed(start_app(database_url))
    path = f"/v1/webhooks/{make(before)['id']}"
    after = keyed(start_app(database_url, GRAVLINE_WEBHOOKS="off")).using(before.secret)
    assert make(after, 403)["code"] == "webhooks_off"
    after.post(f"{path}/test", status=403)
    after.delete(path)
    assert "receiver.invalid" not in everything_in(after.app)


def test_the_setting_is_checked_and_a_clients_own_variables_still_pass():
    with pytest.raises(CannotStart, match="one of public, any, off"):
        Settings.read({"GRAVLINE_WEBHOOKS": "on"})
    assert Settings.read({"GRAVLINE_WEBHOOK_URL": "x"}).ignored == ("GRAVLINE_WEBHOOK_URL",)


def test_discord_urls_of_an_earlier_release_go_on_unless_they_would_tell_secrets_or_repeat(owner):
    game, other = (start(owner).created["id"] for _ in range(2))
    stored = [
        ({"game": game}, "discord", "active"),
        ({"game": game, "side": "red"}, "discord", "suspended"),
        ({"game": game, "side": "blue", "format": "discord"}, "discord", "active"),
        ({"game": other}, "discord", "suspended"),
        ({"game": other, "format": "discord"}, "discord", "active"),
        ({}, "standard", "suspended"),
    ]
    for number, (fields, _, _) in enumerate(stored):
        make(owner, url=f"https://old.invalid/{number}", **fields)
    make(owner, game=game)
    as_it_was = f"UPDATE webhooks SET url = '{DISCORD}' WHERE url != '{URL}'"
    migrate_again(owner.app, "0008_send_discord_its_own_format", as_it_was)
    now = [(each["format"], each["status"]) for each in owner.get("/v1/webhooks")["items"]]
    assert now == [*(row[1:] for row in stored), ("standard", "active")]
