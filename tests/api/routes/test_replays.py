"""`?at=` and `?fog=off`. A past moment is held to the view that was fetched at the time."""

import json

import pytest
from sqlalchemy import func, select

from service.operations.logs import replays
from service.storage import tables
from tests.support.logs import start

READERS = ("red", "blue", "spectator", "referee")


def moments_of(service, game):
    with service.database.read() as connection:
        ours = tables.moments.c.log_id == game.created["id"]
        return connection.scalar(select(func.count()).where(ours))


@pytest.fixture
def story(owner, monkeypatch):
    """A finished game, and each reader's views of it by version."""
    monkeypatch.setattr(replays, "_LEAST_STRIDE", 1)
    game = start(owner, external_id="secret", meta={"of": "secret"})
    seen = {reader: {} for reader in READERS}
    round = [
        {"type": "move", "unit": "hidden", "to": "7,0"},
        {"type": "fire", "unit": "r1", "target": "b1"},
        {"type": "move", "unit": "b1", "to": "1,0"},
        {"type": "undo"},
        {"type": "move", "unit": "hidden", "to": "8,0"},
        {"type": "edit_unit", "unit": "r1", "hex": "0,0", "meta": {"again": "secret"}},
        {"type": "end_turn"},
    ]
    for command in [None, *round * 7, {"type": "end_game"}]:
        if command:
            game.do(command)
        for reader in READERS:
            view = game.seat(reader).get(game.url)
            seen[reader].setdefault(view["version"], view)
    return game, seen


def test_each_moment_is_the_view_that_was_given_then(story, service):
    game, seen = story
    kept = moments_of(service, game)
    for reader, views in seen.items():
        for seq in range(1, max(views) + 1):
            then = views[min(version for version in views if version >= seq)]
            assert game.seat(reader).get(f"{game.url}?at={seq}") == then
        game.seat(reader).get(f"{game.url}?at={max(views) + 1}", 422)
    assert moments_of(service, game) == kept > 2
    game.owner.delete(game.url)
    assert moments_of(service, game) == 0


def test_an_imported_game_gets_its_moments_when_first_replayed(story, service):
    game, seen = story
    copy = game.imported(game.export())
    assert moments_of(service, copy) == 0
    for version, then in seen["blue"].items():
        again = copy.seat("blue").get(f"{copy.url}?at={version}")
        assert again == then | {name: again[name] for name in ("id", "created_at", "imported")}
        assert moments_of(service, copy) > 2


def test_after_the_end_everyone_gets_the_whole_story_without_meta(story):
    game, _ = story
    told = game.seat("referee").get(f"{game.url}/events")
    assert "secret" in json.dumps(told)
    for reader in READERS:
        client = game.seat(reader)
        whole = client.get(f"{game.url}/events?fog=off")
        assert [(x["seq"], x["text"]) for x in whole["events"]] == [
            (x["seq"], x["text"]) for x in told["events"]
        ]
        first = client.get(f"{game.url}?fog=off&at=1")
        assert [unit["id"] for unit in first["units"]] == ["r1", "b1", "hidden"]
        assert (first["role"], first["commands"]) == (client.get(game.url)["role"], [])
        assert "secret" not in json.dumps([whole, first, client.get(f"{game.url}?fog=off")])


def test_pictures_go_back_too_and_the_fog_lifts_only_at_the_end(owner):
    game = start(owner)
    red, picture = game.seat("red"), f"{game.url}/image.svg"
    then = {who: game.seat(who).send("GET", picture).text for who in ("red", "referee")}
    game.do({"type": "move", "unit": "r1", "to": "1,0"})
    assert red.send("GET", f"{picture}?at=1").text == then["red"] != red.send("GET", picture).text
    for path in game.url, f"{game.url}/events", picture:
        red.get(f"{path}?fog=off", 403)
    game.end()
    assert red.send("GET", f"{picture}?at=1&fog=off").text == then["referee"] != then["red"]
