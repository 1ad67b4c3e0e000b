"""Webhooks that follow a player, and a club that plays through players' tokens alone."""

import json
from urllib.parse import urlsplit

import pytest

from service.jobs.kinds import run_due
from tests.support.boards import drawn
from tests.support.clubs import enrol, give, match
from tests.support.games import unit
from tests.support.receivers import DiscordChannel

CLOCK = {"turn_s": 400, "on_timeout": "end_turn"}


def news(club, receiver, path="/"):
    """What has been sent there since the last call."""
    club.deliver()
    taken = receiver.taken(path)
    receiver.received[:] = [each for each in receiver.received if each.path != path]
    return [json.loads(each.body) for each in taken]


def kinds(club, receiver, path="/"):
    return [message["type"] for message in news(club, receiver, path)]


def test_a_player_is_told_of_its_turn_its_last_quarter_and_the_result(club, receiver):
    ada, bo = enrol(club.owner, "ada", "bo").values()
    club.hook(receiver.url(), by=bo)
    game = match(club.owner, "ada", "bo", clock=CLOCK, name="Derby")
    assert kinds(club, receiver) == []
    give(ada, game.url, "end_turn")
    (message,), (item,) = news(club, receiver), bo.get("/v1/inbox")["items"]
    assert message["type"] == "your_turn"
    assert message["data"] == item | {"player": "bo", "text": message["data"]["text"]}
    give(bo, game.url, "move", unit="blue1", to="6,0")
    club.wait(298)
    assert kinds(club, receiver) == []
    club.wait(3)
    assert kinds(club, receiver) == ["reminder"]
    give(bo, game.url, "set_reaction", unit="blue1", reaction="hold")
    assert kinds(club, receiver) == []
    game.do({"type": "extend", "seconds": 200})
    club.wait(200)
    assert kinds(club, receiver) == ["reminder"]
    give(ada, game.url, "concede")
    (message,) = news(club, receiver)
    assert (message["type"], message["data"]["winners"]) == ("result", ["blue"])


def test_a_notice_is_retried_unchanged_until_it_no_longer_holds(club, receiver):
    ada, _ = enrol(club.owner, "ada", "bo").values()
    club.hook(receiver.url(), player="ada")
    receiver.answer = lambda _: 503
    game = match(club.owner, "ada", "bo")
    for command in {"type": "move", "unit": "red1", "to": "1,0"}, {"type": "end_turn"}:
        club.deliver()
        give(ada, game.url, **command)
        club.wait(10)
    club.deliver()
    first, second = receiver.received
    assert (first.body, first.headers["webhook-id"]) == (second.body, second.headers["webhook-id"])


def test_webhooks_end_with_their_token_or_their_player(club, receiver):
    ada, bo = enrol(club.owner, "ada", "bo").values()
    bo.post("/v1/webhooks", {"url": receiver.url(), "player": "ada"}, 403)
    club.owner.post("/v1/webhooks", {"url": receiver.url(), "player": "cy"}, 422)
    club.hook(receiver.url("/own"), by=ada)
    keys = club.hook(receiver.url("/key"), player="ada")
    club.owner.post("/v1/players/ada/token", status=201)
    assert [each["id"] for each in club.owner.get("/v1/webhooks?player=ada")["items"]] == [
        keys["id"]
    ]
    club.owner.delete("/v1/players/ada")
    assert club.owner.get("/v1/webhooks")["items"] == []


def test_a_players_token_follows_one_game_only_as_its_own_side(club, receiver):
    ada, _ = enrol(club.owner, "ada", "bo").values()
    hook = {"url": receiver.url(), "game": match(club.owner, "ada", "bo").created["id"]}
    assert ada.post("/v1/webhooks", hook, 201)["side"] == "red"
    for wish in {"side": "blue"}, {"role": "referee"}:
        ada.post("/v1/webhooks", hook | wish, 403)


def follow_in_discord(club, receiver, *players):
    receiver.answer = lambda _: 204
    for player in players:
        club.hook(receiver.url(DiscordChannel.PATH), format="discord", player=player)


def posted(club, receiver):
    club.deliver()
    return [json.loads(each.body) for each in receiver.received if urlsplit(each.path).query]


def test_discord_pings_that_player_and_nobody_else(club, receiver):
    club.owner.post("/v1/players", {"id": "ada", "discord_id": "111"}, 201)
    club.owner.post("/v1/players", {"id": "bo", "name": "<@111> @everyone"}, 201)
    follow_in_discord(club, receiver, "ada", "bo")
    game = match(club.owner, "ada", "bo", clock=CLOCK, name="<@222> @here")
    club.deliver()
    game.do({"type": "end_turn"})
    to_ada, to_bo = posted(club, receiver)
    assert to_ada["allowed_mentions"] == {"parse": [], "users": ["111"]}
    assert to_ada["content"].startswith("<@111>, it is your turn")
    assert f"<t:{int(club.seconds()) + 400}:R>" in to_ada["content"]
    assert to_bo["allowed_mentions"] == {"parse": []}
    assert [each["content"].count("@") for each in (to_ada, to_bo)] == [1, 0]


def three_cornered(club, names, reaction):
    """Red's move passes blue's gun. Green is behind a ridge."""
    units = [unit("r1", "0,0", "aza3"), unit("b1", "2,0", "aza3", reaction=reaction)]
    units.append(unit("g1", "9,0", "aza3"))
    ground = drawn("y y y m m m m m y y")
    return match(club.owner, *names, map=ground, units=units, clock=CLOCK, seed="twins")


@pytest.mark.parametrize("pause_s", [5, 350])
def test_a_third_side_learns_of_no_pause_between_two_others(club, receiver, pause_s):
    """In one of two games blue is asked, and takes its time. Green must not tell them apart."""
    twins = []
    for reaction in "ask", "hold":
        names = [f"{color}-{reaction}" for color in ("red", "blue", "green")]
        roster = enrol(club.owner, *names)
        club.hook(receiver.url(f"/{reaction}"), player=names[2])
        twins.append((reaction, three_cornered(club, names, reaction), *roster.values()))

    def all_that_green_knows(reaction, game, _red, _blue, green):
        view = green.get(game.url)
        past = [green.get(f"{game.url}?at={seq + 1}") for seq in range(view["version"])]
        lists = [green.get(f"/v1/{path}") for path in ("inbox", "games", "games?status=open")]
        told = news(club, receiver, f"/{reaction}")
        text = json.dumps([view, past, lists, told, green.get(f"{game.url}/events")])
        for name in game.created["id"], game.created["dice_commitment"], f"-{reaction}":
            text = text.replace(name, "")
        return json.loads(text)

    def alike():
        paused, straight = (all_that_green_knows(*twin) for twin in twins)
        assert paused == straight
        return paused[3]

    for _, game, red, _, _ in twins:
        give(red, game.url, "move", unit="r1", to="1,0")
    _, game, red, blue, _ = twins[0]
    for client in red, blue:
        assert client.get("/v1/inbox")["items"][0]["waiting_for"] == ["blue"]
    alike()
    club.wait(pause_s)
    alike()
    give(blue, game.url, "pass")
    alike()
    for _, game, red, blue, _ in twins:
        give(red, game.url, "end_turn")
        give(blue, game.url, "end_turn")
    assert [message["type"] for message in alike()] == ["your_turn"]


def test_nor_does_a_discord_channel_that_all_three_read(club, receiver):
    ada, bo, _ = enrol(club.owner, "ada", "bo", "cy").values()
    follow_in_discord(club, receiver, "ada", "bo", "cy")
    club.hook(receiver.url("/private"), by=bo)
    game = three_cornered(club, ["ada", "bo", "cy"], "ask")
    club.deliver()
    give(ada, game.url, "move", unit="r1", to="1,0")
    assert kinds(club, receiver, "/private") == ["your_turn"]
    give(bo, game.url, "pass")
    (only,) = posted(club, receiver)
    assert only["content"] == f"ada, it is your turn in {game.created['id']}."


def test_four_players_go_from_a_game_to_the_standings_with_only_their_tokens(club):
    roster = enrol(club.owner, "ada", "bo", "cy", "dee")
    clock = {"turn_s": 600}
    match(
        club.owner,
        *roster,
        teams="abab",
        clock=clock,
        ladder="spring",
        turn_limit=2,
        objectives=["0,0"],
    )
    naps = ["bo"]
    while inboxes := [(id, x) for id, to in roster.items() for x in to.get("/v1/inbox")["items"]]:
        ((id, item),) = [(id, x) for id, x in inboxes if x["side"] in x["waiting_for"]]
        client, url = roster[id], f"/v1/games/{item['id']}"
        if id in naps:
            naps.remove(id)
            club.wait(601)
            run_due(club.service)
        else:
            give(client, url, **client.get(f"{url}/advice")["command"])

    for client in roster.values():
        (item,) = client.get("/v1/games?status=finished")["items"]
        url = f"/v1/games/{item['id']}"
        story = client.get(f"{url}/events?fog=off")["events"]
        assert [event["side"] for event in story if event["type"] == "timed_out"] == ["blue"]
        frames = [client.get(f"{url}?fog=off&at={event['seq']}") for event in story]
        assert {len(frame["units"]) for frame in frames} == {4}
        assert (frames[0]["status"], frames[-1]["winners"]) == ("playing", ["red", "green"])
        client.post(f"{url}/rematch", {}, 201)

    (item,) = roster["bo"].get("/v1/inbox")["items"]
    assert (item["side"], item["waiting_for"], item["yet_to_accept"]) == ("red", ["red"], [])
    assert item["deadline"]
    table = roster["dee"].get("/v1/standings?ladder=spring")["items"]
    assert [(x["player"], x["wins"], x["losses"]) for x in table] == [
        ("ada", 1, 0),
        ("cy", 1, 0),
        ("bo", 0, 1),
        ("dee", 0, 1),
    ]
