"""Long polls. Two apps on one database stand for two workers."""

import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support.clients import Client, keyed
from tests.support.logs import start


@pytest.fixture
def game(database_url, start_app):
    return start(keyed(start_app(database_url)))


@pytest.fixture
def waiting(database_url, start_app):
    """Sends a GET to the other worker, and returns its future once it is being held."""
    app = start_app(database_url, GRAVLINE_MAX_WAITERS="1")
    room = app.extensions["gravline"].waiting_room

    def wait(secret, path):
        before = len(room.callers)
        future = pool.submit(Client(app, secret).send, "GET", f"{path}&wait=25")
        while not future.done() and len(room.callers) == before:
            time.sleep(0.01)
        return future

    with ThreadPoolExecutor() as pool:
        yield wait
        room.close()


def red_waits(game, waiting):
    red = game.seat("red")
    return waiting(red.secret, f"{game.url}/events?after={red.get(game.url)['version']}")


def test_a_wait_ends_with_news_for_that_caller_and_not_with_a_hidden_move(game, waiting):
    poll = red_waits(game, waiting)
    game.do({"type": "move", "unit": "hidden", "to": "7,0"})
    time.sleep(0.6)  # three looks of the other worker's watcher
    assert not poll.done()
    game.roll()
    assert [event["type"] for event in poll.result(15).json["events"]] == ["fired"]


def test_a_wait_with_no_news_ends_empty(game):
    version = game.created["version"]
    assert game.owner.get(f"{game.url}/events?after={version}&wait=1") == {
        "version": version,
        "events": [],
    }
    game.owner.get(f"{game.url}/events?wait=26", 422)


def test_a_key_waits_for_any_of_its_logs(game, waiting):
    poll = waiting(game.owner.secret, f"/v1/changes?cursor={game.owner.get('/v1/changes')['next']}")
    battle = start(game.owner, "battle")
    assert [item["id"] for item in poll.result(15).json["items"]] == [battle.created["id"]]


def test_a_poll_over_the_cap_is_told_when_to_ask_again(game, waiting):
    held = red_waits(game, waiting)
    assert red_waits(game, waiting).result(15).json["retry_after_s"] > 0
    assert not held.done()


def test_a_token_that_is_replaced_while_it_waits_learns_nothing_more(game, waiting):
    poll = red_waits(game, waiting)
    game.owner.post(f"{game.url}/tokens", {"side": "red"}, 201)
    game.roll()
    assert poll.result(15).status_code == 401


def test_deleting_a_game_ends_its_waits(game, waiting):
    poll = waiting(game.owner.secret, f"{game.url}/events?after={game.created['version']}")
    game.owner.delete(game.url)
    assert poll.result(15).status_code == 404


def test_a_waiting_bot_moves_an_overdue_reaction_on(owner):
    units = [
        {"id": "r1", "side": "red", "type": "aza3", "hex": "0,0"},
        {"id": "b1", "side": "blue", "type": "aza3", "hex": "3,0", "reaction": "ask"},
    ]
    game = start(owner, mode="strict", reaction_timeout_s=3, units=units)
    paused = game.do({"type": "move", "unit": "r1", "to": "1,0"})
    assert paused["events"][-1]["type"] == "move_paused"
    feed = owner.get("/v1/changes")
    if feed["items"][0]["version"] == paused["version"]:
        feed = owner.get(f"/v1/changes?cursor={feed['next']}&wait=25")
    assert feed["items"][0]["version"] > paused["version"]
