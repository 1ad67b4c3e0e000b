"""What games, battles and campaigns share: versions, retries, tokens, lists and limits."""

import hashlib
from urllib.parse import quote

import pytest

from service import limits
from tests.support.boards import drawn
from tests.support.clients import faults
from tests.support.games import Match, setup, unit
from tests.support.logs import ROLLS, SETUPS, start

every_kind = pytest.mark.parametrize("kind", SETUPS)


@every_kind
def test_events_are_numbered_from_1_and_paged_by_after(owner, kind):
    played = start(owner, kind)
    receipts = [played.roll() for _ in range(3)]
    events = owner.get(f"{played.url}/events")["events"]
    assert [event["seq"] for event in events] == list(range(1, receipts[-1]["version"] + 1))
    assert events[played.created["version"] :] == [e for r in receipts for e in r["events"]]
    assert owner.get(f"{played.url}/events?after=1&limit=2")["events"] == events[1:3]


@every_kind
def test_a_stale_command_is_refused_and_changes_nothing(owner, kind):
    played = start(owner, kind)
    command = ROLLS[kind] | {"expected_version": played.created["version"]}
    played.do(command)
    before = played.export()
    assert played.do(command, 409)["code"] == "stale_version"
    played.do({"type": "nonsense"}, 422)
    assert played.export() == before


@every_kind
def test_a_resent_command_gets_its_first_answer_before_its_version_is_checked(owner, kind):
    played = start(owner, kind)
    command, once = (
        ROLLS[kind] | {"expected_version": played.created["version"]},
        {"Idempotency-Key": "a"},
    )
    first = played.do(command, headers=once)
    latest = played.roll()["version"]
    assert played.do(command, headers=once) == first
    assert played.do(ROLLS[kind], 422, headers=once)["code"] == "idempotency_key_reused"
    assert owner.get(played.url)["version"] == latest


def test_an_idempotency_key_is_scoped_to_the_acting_side(owner):
    played, once = start(owner), {"Idempotency-Key": "a"}
    for side, id, to in ("red", "r1", "1,0"), ("blue", "hidden", "7,0"):
        move = {"type": "move", "unit": id, "to": to}
        answer = owner.post(f"{played.url}/commands?side={side}", move, headers=once)
        assert answer["events"][0]["unit"] == id


def test_an_idempotency_key_lasts_7_days(owner, service, monkeypatch):
    played, once, now = start(owner), {"Idempotency-Key": "a"}, service.now()
    first = played.roll(headers=once)
    monkeypatch.setattr(service, "now", lambda: now + int(6.99 * 86_400e6))
    assert played.roll(headers=once) == first
    monkeypatch.setattr(service, "now", lambda: now + int(7.01 * 86_400e6))
    assert played.roll(headers=once)["version"] > first["version"]


def test_a_game_keeps_its_revisions_and_its_tokens_reach_only_those(owner):
    kept = owner.post("/v1/maps", SETUPS["game"]["map"], 201)
    other = owner.post("/v1/maps", drawn("y"), 201)
    setup, once = SETUPS["game"] | {"map": kept["id"]}, {"Idempotency-Key": "a"}
    created = owner.post("/v1/games", setup, 201, headers=once)
    red, url = owner.using(created["tokens"]["sides"]["red"]), f"/v1/maps/{kept['id']}"
    owner.put(url, drawn("b"))
    red.get(f"{url}@2", 404)
    red.get(f"/v1/maps/{other['id']}", 404)
    owner.delete(url)
    assert red.get(url) == red.get(f"/v1/games/{created['id']}/documents")["map"] == kept
    assert {item["built_in"] for item in red.get("/v1/maps")["items"]} == {True}
    assert owner.post("/v1/games", setup, 201, headers=once) == created


def test_a_hidden_move_changes_only_the_etags_of_those_who_saw_it(owner):
    played = start(owner)
    tags = {
        who: played.seat(who).send("GET", played.url).headers["ETag"] for who in ("red", "blue")
    }
    played.do({"type": "move", "unit": "hidden", "to": "7,0"})
    statuses = {
        who: played.seat(who).send("GET", played.url, headers={"If-None-Match": tag}).status_code
        for who, tag in tags.items()
    }
    assert statuses == {"red": 304, "blue": 200}


@pytest.mark.parametrize(
    "query", ["side=", "sied=red", "side=green", "side=red&side=blue", "role=", "role=x"]
)
def test_a_slip_in_naming_the_side_never_shows_the_referees_view(owner, query):
    owner.get(f"{start(owner).url}?{query}", 422)


def test_a_side_is_told_which_hexes_it_watches(owner):
    played = start(owner)  # EW 3 sees into the first mountain, but not the second
    assert played.seat("red").get(f"{played.url}/visibility")["seen"] == [[1] * 5 + [0] * 4]
    assert played.seat("spectator").get(f"{played.url}/visibility")["seen"] is None


@pytest.mark.parametrize(
    ("traits", "seen"), [([], [1] * 9), (["misty"], [0, 0, 0, 0, 1, 1, 1, 1, 1])]
)
def test_a_unit_is_told_what_it_would_see_from_a_hex_in_the_weather(owner, traits, seen):
    units = unit("r1", "0,0", ew=2), unit("r2", "0,0", ew=9), unit("b1", "8,0")
    planet = {"type": "jungle", "traits": traits}  # night makes each clear hex count 1
    game = Match(owner, setup({"rows": ["yellow " * 9]}, *units, planet=planet))
    for name in "red", "referee":
        assert game.get(name, "/visibility?unit=r1&from=6,0")["seen"] == [seen]


def test_a_look_from_a_hex_needs_ones_own_unit_and_a_hex_on_the_map(owner):
    played = start(owner)
    url = f"{played.url}/visibility"
    for query, pointer in [
        ("unit=r1", "/from"),
        ("from=0,0", "/unit"),
        ("unit=r1&from=9,0", "/from"),
        ("unit=hidden&from=0,0", "/unit"),  # as unknown as the next
        ("unit=b2&from=0,0", "/unit"),
    ]:
        assert list(faults(played.seat("red").get(f"{url}?{query}", 422))) == [pointer]
    played.seat("spectator").get(f"{url}?unit=r1&from=0,0", 422)


def test_a_key_can_look_as_a_spectator(owner):
    played = start(owner)
    played.roll()
    for route in "", "/events":
        public = owner.get(f"{played.url}{route}?role=spectator")
        assert public == played.seat("spectator").get(played.url + route)
        assert "r1" not in str(public)
    owner.post(f"{played.url}/commands?role=spectator", ROLLS["game"], 403)


def test_a_sides_new_meta_is_news_only_to_that_side(owner):
    played = start(owner)
    before = played.seat("blue").get(played.url)
    played.do({"type": "edit_side", "side": "red", "meta": {"user": "2"}})
    assert played.seat("red").get(played.url)["sides"][0]["meta"] == {"user": "2"}
    assert played.seat("blue").get(played.url) == before
    played.do({"type": "edit_side", "side": "red", "name": "Crimson"})
    assert played.seat("blue").get(played.url)["sides"][0]["name"] == "Crimson"


def test_a_sides_token_cannot_look_as_another(owner):
    played = start(owner)
    assert played.seat("red").get(f"{played.url}?side=red") == owner.get(f"{played.url}?side=red")
    played.seat("red").get(f"{played.url}?side=blue", 403)
    played.seat("spectator").get(f"{played.url}?side=blue", 403)


@every_kind
def test_the_seed_is_committed_at_the_start_and_revealed_at_the_end(owner, kind):
    played = start(owner, kind, seed="a secret seed")
    seen = [played.created, played.roll(), played.export(), owner.get(f"{played.url}/documents")]
    assert "a secret seed" not in str(seen)
    played.end()
    dice = played.seat("spectator").get(played.url)["revealed_dice"]
    digest = hashlib.sha256(f"{dice['salt']}:a secret seed".encode()).hexdigest()
    assert (dice["seed"], digest) == ("a secret seed", played.created["dice_commitment"])


@every_kind
def test_a_replaced_token_stops_at_once(owner, kind):
    played = start(owner, kind)
    played.seat("red").get(played.url)
    token = played.seat("referee").post(f"{played.url}/tokens", {"side": "red"}, 201)["token"]
    played.seat("red").get(played.url, 401)
    assert owner.using(token).get(played.url)["side"] == "red"
    played.seat("blue").get(played.url)


@every_kind
def test_a_bot_finds_a_channels_log_by_external_id_newest_first(owner, stranger, kind):
    old, _, new = (
        start(owner, kind, external_id=channel) for channel in (2**63 + 1, "other", str(2**63 + 1))
    )
    old.end()

    def found(client, query=""):
        page = client.get(f"/v1/{kind}s?external_id={2**63 + 1}{query}")
        return [item["id"] for item in page["items"]]

    assert found(owner) == [new.created["id"], old.created["id"]]
    assert found(owner, "&status=finished") == [old.created["id"]]
    assert found(stranger) == []
    assert "Did you mean 'finished'?" in owner.get(f"/v1/{kind}s?status=finish", 422)["detail"]


@pytest.mark.parametrize("kind", ["game", "campaign"])
def test_a_list_gives_names_also_after_an_import(owner, kind):
    played = start(owner, kind, name="Tharsis")
    played.imported(played.export())
    assert [item["name"] for item in owner.get(f"/v1/{kind}s")["items"]] == ["Tharsis"] * 2


def test_one_cursor_follows_all_of_a_keys_logs(owner, stranger):
    game, battle, campaign = (start(owner, kind) for kind in SETUPS)
    start(stranger)
    feed = owner.get("/v1/changes")
    assert [item["kind"] for item in feed["items"]] == ["game", "battle", "campaign"]
    campaign.roll()
    owner.delete(game.url)
    version = campaign.roll()["version"]
    feed = owner.get(f"/v1/changes?cursor={feed['next']}")
    assert [(i["kind"], i["status"]) for i in feed["items"]] == [
        ("game", "deleted"),
        ("campaign", "playing"),
    ]
    assert feed["items"][1]["version"] == version
    assert owner.get(f"/v1/changes?cursor={feed['next']}") == {"items": [], "next": feed["next"]}
    owner.get(battle.url)


@every_kind
def test_deleting_takes_the_tokens_too(owner, kind):
    played = start(owner, kind)
    owner.delete(played.url)
    owner.get(played.url, 404)
    played.seat("referee").get("/v1/me", 401)
    assert owner.get(f"/v1/{kind}s")["items"] == []


@every_kind
def test_a_full_log_refuses_more_but_can_still_be_ended(owner, kind, monkeypatch):
    played = start(owner, kind)
    monkeypatch.setattr(
        limits, "EVENTS", sum(len(c["events"]) for c in played.export()["commands"])
    )
    assert played.roll(status=409)["code"] == "log_full"
    played.end()
    assert played.imported(played.export()).created["status"] == "finished"


@pytest.mark.parametrize("id", ["/a", "a/b", "a//b", "a b?", "a\nb", "戦車"])
def test_a_unit_with_any_id_has_options(owner, id):
    played = start(owner, units=[{"id": id, "side": "red", "type": "aza3", "hex": "0,0"}])
    assert owner.get(f"{played.url}/units/{quote(id, safe='')}/options")["reachable"]
