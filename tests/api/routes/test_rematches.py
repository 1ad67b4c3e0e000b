"""Rematches and standings."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from openskill.models import PlackettLuce

from service.operations.logs.verifying import verify
from service.operations.play.kinds import KINDS
from tests.support.campaigns import ready_to_fight
from tests.support.clubs import enrol, give, ids, match


@pytest.fixture
def roster(owner):
    return enrol(owner, "ada", "bo", "cy", "dee")


def won(game, *winners):
    game.do({"type": "end_game", "winners": winners})
    return game


def ask(client, game, status=201, **body):
    return client.post(f"{game.url}/rematch", body, status)


def seating(client, id):
    return [side.get("player") for side in client.get(f"/v1/games/{id}")["sides"]]


def table(client, ladder="spring"):
    items = client.get(f"/v1/standings?ladder={ladder}")["items"]
    return [(x["player"], x["wins"], x["draws"], x["losses"]) for x in items]


def test_all_who_ask_get_one_rematch_with_new_dice_and_swapped_seats(owner, roster):
    game = match(owner, "ada", "bo", seed="known", external_id="channel")
    assert ask(roster["ada"], game, 409)["code"] == "not_finished"
    game.end()
    with ThreadPoolExecutor() as threads:
        ada, bo = threads.map(ask, [roster["ada"], game.seat("blue")], [game] * 2)
    url = f"/v1/games/{ada['id']}"
    assert ada["id"] == bo["id"] == roster["bo"].get(game.url)["rematch"]
    assert ids(owner.get("/v1/games?external_id=channel")) == [ada["id"], game.created["id"]]
    assert [owner.using(each["token"]).get(url)["side"] for each in (ada, bo)] == ["blue", "red"]
    view = roster["ada"].get(url)
    assert (view["seeded"], view["yet_to_accept"], view["rematch_of"]) == (
        False,
        [],
        game.created["id"],
    )
    assert "rematch" not in roster["bo"].get(f"{game.url}?at=1")
    ask(roster["ada"], game)
    owner.using(ada["token"]).get(url, 401)
    give(roster["bo"], url, "concede")
    assert verify(roster["bo"].send("GET", f"{url}/export").data, KINDS)[1].difference is None


@pytest.mark.parametrize(
    ("teams", "swap", "expected"),
    [
        ("abab", None, ["bo", "ada", "dee", "cy"]),
        ("abab", False, ["ada", "bo", "cy", "dee"]),
        ("abcd", True, ["dee", "ada", "bo", "cy"]),
        ("abbb", None, ["ada", "bo", "cy", "dee"]),
        ("abbb", True, None),
    ],
)
def test_a_swap_moves_each_team_to_the_next_ones_sides(owner, roster, teams, swap, expected):
    game = match(owner, *roster, teams=teams)
    game.end()
    answer = ask(roster["ada"], game, 201 if expected else 422, swap=swap)
    assert expected is None or seating(roster["ada"], answer["id"]) == expected


def test_a_persons_meta_and_the_computer_change_seats_too(owner, roster):
    sides = [
        {"id": "red", "player": "ada", "meta": {"a": 1}},
        {"id": "blue", "computer": "recruit"},
    ]
    game = match(owner, "ada", None, sides=sides)
    game.end()
    view = roster["ada"].get(f"/v1/games/{ask(roster['ada'], game)['id']}")
    assert [(x["computer"], x.get("meta")) for x in view["sides"]] == [
        ("recruit", None),
        (None, {"a": 1}),
    ]
    assert view["yet_to_accept"] == []


def test_a_rematchs_token_plays_one_side_and_ends_with_its_players(owner, roster):
    game = won(match(owner, "ada", "bo"), "red")
    seat = owner.using(ask(roster["ada"], game)["token"])
    seat.get("/v1/inbox", 403)
    seat.get(game.url, 404)
    owner.post("/v1/players/ada/token", status=201)
    seat.get("/v1/me", 401)


def test_an_acceptance_moves_the_inboxs_cursor(owner, roster):
    game = won(match(owner, "ada", "bo"), "red")
    ask(roster["ada"], game)
    before = roster["ada"].get("/v1/inbox")["next"]
    ask(roster["bo"], game)
    inbox = roster["ada"].get("/v1/inbox")
    assert (inbox["items"][0]["yet_to_accept"], inbox["next"] != before) == ([], True)


def test_a_fights_rematch_is_no_fight(owner):
    fight = ready_to_fight(owner).fight("game")
    fight.do({"type": "end_game", "winners": []})
    assert "campaign" not in owner.get(f"/v1/games/{ask(fight.seat('red'), fight)['id']}")


@pytest.mark.parametrize("second", ["bo", "referee", None])
def test_its_clock_and_its_rating_start_once_all_have_asked(owner, roster, second):
    game = won(match(owner, "ada", "bo", ladder="spring", clock={"turn_s": 600}), "red")
    url = f"/v1/games/{ask(roster['ada'], game)['id']}"
    (item,) = roster["bo"].get("/v1/inbox")["items"]
    assert (item["deadline"], item["yet_to_accept"]) == (None, ["red"])
    if second:
        ask(roster.get(second) or game.seat(second), game)
    assert bool(roster["bo"].get("/v1/inbox")["items"][0]["deadline"]) == bool(second)
    give(roster["bo"], url, "concede")
    ask(roster["bo"], game)  # too late to make it count
    assert table(owner)[0] == ("ada", 2 if second else 1, 0, 0)


def test_ratings_follow_the_results_in_the_order_in_which_they_ended(owner, roster):
    last = match(owner, "ada", "bo", ladder="spring")
    won(match(owner, *roster, teams="abab", ladder="spring"), "red", "green")
    won(match(owner, "cy", "dee", ladder="spring"))
    assert len(table(owner)) == 4
    won(last, "blue")
    model = PlackettLuce()
    ada, bo, cy, dee = (model.rating() for _ in roster)
    (ada, cy), (bo, dee) = model.rate([[ada, cy], [bo, dee]])
    (cy,), (dee,) = model.rate([[cy], [dee]], ranks=[1, 1])
    (bo,), (ada,) = model.rate([[bo], [ada]])
    expected = {id: round(x.ordinal(), 2) for id, x in zip(roster, (ada, bo, cy, dee), strict=True)}
    items = roster["dee"].get("/v1/standings?ladder=spring")["items"]
    assert [(x["player"], x["rating"]) for x in items] == sorted(
        expected.items(), key=lambda x: -x[1]
    )
    assert sorted(table(owner)) == [
        ("ada", 1, 0, 1),
        ("bo", 1, 0, 1),
        ("cy", 1, 1, 0),
        ("dee", 0, 1, 1),
    ]


def test_one_who_concedes_loses_though_the_team_wins(owner, roster):
    game = match(owner, *roster, teams="abab", ladder="spring")
    for player in "ada", "bo", "dee":
        give(roster[player], game.url, "concede")
    assert table(owner)[0] == ("cy", 1, 0, 0)
    assert ("ada", 0, 0, 1) in table(owner)


def test_only_this_keys_own_finished_games_on_the_ladder_count(owner, stranger, roster):
    counted = won(match(owner, "ada", "bo", ladder="spring"), "red")
    running = match(owner, "ada", "bo", ladder="spring")
    counted.imported(counted.export())
    won(running.imported(running.export()), "red")
    won(match(owner, "ada", "bo", ladder="autumn"), "red")
    match(owner, "ada", "bo", ladder="spring").do({"type": "end_game", "called_off": True})
    owner.put("/v1/players/ada", {"name": "@everyone"})
    owner.delete("/v1/players/bo")
    assert (table(owner), table(stranger)) == ([("ada", 1, 0, 0), ("bo", 0, 0, 1)], [])
    assert "1. ＠everyone" in owner.get("/v1/standings?ladder=spring")["text"]  # noqa: RUF001
    owner.delete(counted.url)
    assert table(owner) == []


@pytest.mark.parametrize(("swap", "kept"), [(True, None), (False, {"plan": "left"})])
def test_a_units_meta_never_passes_to_the_other_player(owner, swap, kept):
    eve, _ = enrol(owner, "eve", "flo").values()
    units = [
        {"id": "r1", "side": "red", "type": "aza3", "hex": "0,0", "meta": {"plan": "left"}},
        {"id": "b1", "side": "blue", "type": "aza3", "hex": "5,0"},
    ]
    game = match(owner, "eve", "flo", units=units)
    game.do({"type": "end_game", "winners": ["red"]})
    again = eve.post(f"{game.url}/rematch", {"swap": swap}, 201)["id"]
    (red,) = owner.get(f"/v1/games/{again}?side=red")["units"]
    assert red.get("meta") == kept
