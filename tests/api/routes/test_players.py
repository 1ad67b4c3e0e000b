"""Players, their tokens, their lists and their inboxes."""

import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support.boards import drawn
from tests.support.clients import faults, keyed
from tests.support.clubs import enrol, give, ids, match, seated
from tests.support.logs import SETUPS, start


@pytest.fixture
def roster(owner):
    return enrol(owner, "ada", "bo", "cy")


def test_a_player_is_added_changed_listed_and_deleted(owner, stranger):
    made = owner.send("POST", "/v1/players", {"id": "Zoë 1", "discord_id": 2**63 - 1})
    url, token = made.headers["Location"], made.json["token"]
    assert owner.get(url)["discord_id"] == "9223372036854775807"
    assert owner.using(token).get("/v1/me")["player"] == "Zoë 1"
    assert owner.post("/v1/players", {"id": "Zoë 1"}, 409)["code"] == "already_exists"
    stranger.post("/v1/players", {"id": "Zoë 1"}, 201)
    changed = owner.put(url, owner.get(url) | {"name": "Zoë"})
    assert (changed["name"], owner.get("/v1/players")["items"]) == ("Zoë", [changed])
    owner.put(url, {"id": "other"}, 422)
    owner.delete(url)
    owner.get(url, 404)
    assert stranger.get(url)["name"] is None


@pytest.mark.parametrize(
    "fault", [{"id": "a/b"}, {"id": ".."}, {"id": " "}, {"discord_id": "1> @everyone"}]
)
def test_an_unusable_id_is_refused(owner, fault):
    problem = owner.post("/v1/players", {"id": "ada"} | fault, 422)
    assert list(faults(problem)) == [f"/{name}" for name in fault]


def test_players_have_a_quota(start_app, database_url):
    owner = keyed(start_app(database_url, GRAVLINE_QUOTA_PLAYERS="2"))
    enrol(owner, "ada", "bo")
    assert owner.post("/v1/players", {"id": "cy"}, 409)["code"] == "over_quota"
    owner.delete("/v1/players/bo")
    enrol(owner, "cy")


@pytest.mark.parametrize("kind", SETUPS)
def test_its_token_sees_what_its_sides_token_does(owner, roster, kind):
    played = start(owner, kind, **seated(kind, "ada", "bo"))
    for path in played.url, f"{played.url}/events":
        as_red = played.seat("red").get(path)
        assert roster["ada"].get(path) == as_red == owner.get(f"{path}?player=ada")
    roster["cy"].get(played.url, 404)
    roster["ada"].get(f"{played.url}?side=blue", 403)
    roster["ada"].get(f"{played.url}?player=bo", 403)
    roster["ada"].get(f"{played.url}?role=referee", 403)
    assert ids(roster["ada"].get("/v1/inbox")) == [played.created["id"]]


@pytest.mark.parametrize("kind", SETUPS)
def test_an_import_seats_its_players_unless_the_original_goes_on(owner, roster, kind):
    played = start(owner, kind, **seated(kind, "ada", "bo"))
    export = played.export()
    copy = played.imported(export)
    copy.seat("red").get(played.url, 404)
    roster["ada"].get(copy.url, 404)  # or she could concede it, and lift the fog
    owner.delete(played.url)
    restored = played.imported(export)
    items = roster["ada"].get("/v1/inbox")["items"]
    assert [(item["id"], item["imported"]) for item in items] == [(restored.created["id"], True)]


@pytest.mark.parametrize("kind", SETUPS)
def test_no_copy_of_a_copy_seats_players_who_are_at_another_of_its_tables(owner, roster, kind):
    def ended_copy(played):
        copy = played.imported(played.export())
        roster["ada"].get(copy.url, 404)
        if copy.created["status"] != "finished":
            copy.do({"type": f"end_{kind}"} | no_winner)
        return copy

    no_winner = {} if kind == "campaign" else {"winners": []}
    original = start(owner, kind, **seated(kind, "ada", "bo"))
    export = original.export()
    ended_copy(ended_copy(ended_copy(original)))
    owner.delete(original.url)
    restored = original.imported(export)
    ended_copy(ended_copy(restored))
    roster["ada"].get(original.imported(export).url, 404)
    assert ids(roster["ada"].get("/v1/inbox")) == [restored.created["id"]]


def test_a_key_must_say_who_it_is(owner, roster):
    game = match(owner, "ada", "bo")
    for path in "", "/events", "/image.svg", "/export", "/options", "/advice", "/visibility":
        assert owner.get(game.url + path, 422)["code"] == "say_who"
    give(owner, game.url, "end_turn", 422)
    owner.get(f"{game.url}?player=", 422)
    owner.get(f"{game.url}?player=cy", 404)
    assert len(owner.get(f"{game.url}?role=referee")["units"]) == 2
    assert len(game.seat("referee").get(game.url)["units"]) == 2
    assert owner.get(match(owner, None, None).url)["role"] == "referee"


def test_one_idempotency_key_serves_each_player_apart(owner, roster):
    game, headers = match(owner, "ada", "bo"), {"Idempotency-Key": "same"}
    for player in "ada", "bo":
        owner.post(f"{game.url}/commands?player={player}", {"type": "end_turn"}, headers=headers)
    assert roster["ada"].get(game.url)["turn"] == 2


def test_a_player_cannot_look_as_a_spectator_who_sees_all(owner, roster):
    roster["ada"].get(f"{match(owner, 'ada', 'bo', spectators='all').url}?role=spectator", 403)


def test_a_player_reaches_only_the_documents_of_its_games(owner, roster):
    used, other = (owner.post("/v1/maps", drawn("y y m m m y"), 201)["id"] for _ in range(2))
    match(owner, "ada", "bo", map=used)
    roster["ada"].get(f"/v1/maps/{used}")
    roster["ada"].get(f"/v1/maps/{other}", 404)
    roster["cy"].get(f"/v1/maps/{used}", 404)
    assert not {used, other} & {*ids(roster["ada"].get("/v1/maps"))}


def test_a_set_up_names_each_player_once_and_only_known_ones(owner, roster):
    for players, code in (("ada", "ada"), "listed_twice"), (("ada", "dee"), "unknown_name"):
        problem = owner.post("/v1/games", SETUPS["game"] | seated("game", *players), 422)
        assert (problem["code"], list(faults(problem))) == (code, ["/sides/1/player"])
    assert "/ladder" in faults(owner.post("/v1/games", SETUPS["game"] | {"ladder": "x"}, 422))


def test_a_replaced_token_stops_and_a_deleted_player_loses_no_game(owner, roster):
    game = match(owner, "ada", "bo")
    ada = owner.using(owner.post("/v1/players/ada/token", status=201)["token"])
    roster["ada"].get("/v1/inbox", 401)
    ada.get(game.url)
    owner.delete("/v1/players/ada")
    ada.get(game.url, 401)
    give(game.seat("red"), game.url, "end_turn")
    (item,) = enrol(owner, "ada")["ada"].get("/v1/inbox")["items"]
    assert (item["id"], item["waiting_for"]) == (game.created["id"], ["blue"])


def test_the_inbox_puts_first_what_waits_and_is_due_soonest(owner, roster):
    theirs, untimed = match(owner, "bo", "ada"), match(owner, "ada", "bo")
    slow, quick = (match(owner, "ada", "cy", clock={"turn_s": s}) for s in (9000, 600))
    match(owner, "ada", "bo").end()
    owner.delete(match(owner, "ada", "bo").url)
    match(owner, "bo", "cy")
    inbox = roster["ada"].get("/v1/inbox")
    assert ids(inbox) == [each.created["id"] for each in (quick, slow, untimed, theirs)]
    assert owner.get("/v1/inbox?player=ada") == inbox
    owner.get("/v1/inbox", 422)
    item, view = inbox["items"][0], roster["ada"].get(quick.url)
    shared = "side", "version", "status", "turn", "waiting_for", "deadline", "winners", "scenario"
    assert [item[name] for name in shared] == [view[name] for name in shared]
    assert (item["side"], item["waiting_for"], item["turn"]) == ("red", ["red"], 1)
    assert [side["player"] for side in item["sides"]] == ["ada", "cy"]


@pytest.mark.parametrize("on_another_worker", [False, True])
def test_a_poll_of_the_inbox_ends_when_something_changes(
    start_app, database_url, on_another_worker
):
    owner = keyed(start_app(database_url))
    roster, game = enrol(owner, "ada", "bo"), match(owner, "ada", "bo")
    cursor, room = (
        roster["bo"].get("/v1/inbox")["next"],
        owner.app.extensions["gravline"].waiting_room,
    )
    if on_another_worker:
        roster["ada"].app = start_app(database_url)
    with ThreadPoolExecutor() as threads:
        poll = threads.submit(roster["bo"].get, f"/v1/inbox?cursor={cursor}&wait=25")
        while not (room.callers or poll.done()):
            time.sleep(0.01)
        give(roster["ada"], game.url, "end_turn")
        assert poll.result(15)["items"][0]["waiting_for"] == ["blue"]


def test_lists_filter_by_player_ladder_and_status(owner, roster):
    games = [
        match(owner, "ada", "bo", ladder="spring", external_id="secret", meta={"a": 1}),
        match(owner, "bo", "cy", ladder="spring"),
        match(owner, "cy", "ada"),
        match(owner, "ada", "bo", units=[{"id": "r1", "side": "red", "type": "aza3"}]),
    ]
    games[0].do({"type": "end_game", "winners": ["blue"]})
    numbers = {game.created["id"]: n for n, game in enumerate(games)}

    def listed(client, query=""):
        return [numbers[id] for id in ids(client.get(f"/v1/games?{query}"))]

    assert listed(roster["ada"]) == listed(owner, "player=ada") == [3, 2, 0]
    assert listed(roster["ada"], "status=open") == [3, 2]
    assert listed(owner, "status=open") == [3, 2, 1]
    assert listed(owner, "ladder=spring") == [1, 0]
    assert listed(roster["ada"], "ladder=spring&status=finished") == [0]
    cursor = owner.get("/v1/games?status=open&limit=2")["next"]
    assert listed(owner, f"status=open&cursor={cursor}") == [1]
    item = roster["ada"].get("/v1/games")["items"][-1]
    assert (item["winners"], item["external_id"], "meta" in item) == (["blue"], None, False)
    roster["ada"].get("/v1/games?player=bo", 403)
    roster["ada"].get("/v1/games?external_id=secret", 403)


def test_views_and_changes_name_the_scenario(owner):
    game = owner.post("/v1/games", {"scenario": "First-Contact"}, 201)
    assert game["scenario"] == owner.get("/v1/changes")["items"][0]["scenario"] == "first-contact"


def test_a_factions_player_plays_its_fights(owner, roster):
    campaign = start(owner, "campaign", **seated("campaign", "ada", "bo"))
    campaign.do({"type": "add_planet", "planet": {"type": "desert", "traits": []}})
    fight = {"campaign": campaign.created["id"], "planet": "p1", "stakes": {}}
    fight["sides"] = [{"id": "north", "faction_id": "blue"}, {"id": "south", "faction_id": "red"}]
    referee = campaign.seat("referee")
    referee.post("/v1/battles", fight | {"ladder": "spring"}, 403)
    referee.post("/v1/battles", fight | {"sides": [{"id": "red", "player": "cy"}]}, 403)
    id = referee.post("/v1/battles", fight, 201)["id"]
    assert roster["ada"].get(f"/v1/battles/{id}")["side"] == "south"
    assert ids(roster["ada"].get("/v1/inbox")) == [campaign.created["id"], id]


def test_a_retired_faction_leaves_its_players_inbox_until_that_is_undone(owner, roster):
    campaign = start(owner, "campaign", **seated("campaign", "ada", "bo"))
    id, ada = campaign.created["id"], roster["ada"]
    cursor = ada.get("/v1/inbox")["next"]
    campaign.do({"type": "retire_faction", "faction": "red"})
    inbox = ada.get(f"/v1/inbox?cursor={cursor}")
    assert (inbox["items"], inbox["next"] != cursor) == ([], True)
    assert ids(roster["bo"].get("/v1/inbox")) == ids(ada.get("/v1/campaigns")) == [id]
    assert ada.get(campaign.url)["side"] == "red"
    campaign.do({"type": "undo"})
    assert ids(ada.get("/v1/inbox")) == [id]


def test_a_faction_that_joins_later_seats_its_player_until_that_is_undone(owner, roster):
    campaign = start(owner, "campaign", **seated("campaign", "ada"))
    campaign.do({"type": "add_faction", "faction": {"id": "green", "player": "ada"}}, 422)
    campaign.do({"type": "add_faction", "faction": {"id": "green", "player": "cy"}})
    assert roster["cy"].get("/v1/inbox")["items"][0]["side"] == "green"
    campaign.do({"type": "undo"})
    assert roster["cy"].get("/v1/inbox")["items"] == []
    roster["cy"].get(campaign.url, 404)
