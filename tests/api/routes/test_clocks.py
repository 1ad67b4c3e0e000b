"""Deadlines in stored games, and whole games with teams, budgets and classic rules."""

import json
import random

from service.formats.times import SECOND
from service.jobs.kinds import run_due
from service.operations.logs.verifying import verify
from service.operations.play import timeouts
from service.operations.play.games import GAME
from tests.support.boards import plains
from tests.support.classic import classic
from tests.support.clients import Client, keyed
from tests.support.games import Match, idle, setup, types, unit

DAY = 24 * 3600


def timed(owner, **clock):
    # Mountains part them, so that a turn played by the computer cannot end the game.
    units = idle("r1", "0,0", move=1), idle("b1", "11,0")
    return Match(
        owner, setup("y y y m m m m m m y y y", *units, clock={"turn_s": DAY} | clock, seed="a")
    )


def wait(service, monkeypatch, seconds):
    later = service.now() + seconds * SECOND
    monkeypatch.setattr(service, "now", lambda: later)


def verdict_on(match):
    return verify(json.dumps(match.get("referee", "/export")).encode(), {"game": GAME})[1]


def test_a_deadline_that_passes_in_an_outage_fires_once(start_app, database_url, monkeypatch):
    first = start_app(database_url)
    match = timed(keyed(first), on_timeout="end_turn")
    assert match.get("red")["active_side"] == "red"
    first.extensions["gravline"].close()
    second = start_app(database_url)
    service = second.extensions["gravline"]
    match.clients = {name: Client(second, client.secret) for name, client in match.clients.items()}
    wait(service, monkeypatch, 10 * DAY)
    assert list(timeouts.due(service)) == [match.created["id"]]
    for _ in range(2):
        timeouts.fire(service, match.created["id"])
    wait(service, monkeypatch, DAY - 1)
    events = match.get("spectator", "/events")["events"]
    assert types(events)[2:] == ["timed_out", "turn_started"]
    wait(service, monkeypatch, 2)
    run_due(service)
    assert types(match.get("spectator", "/events")["events"]).count("timed_out") == 2
    match.do("red", "concede")
    assert verdict_on(match).difference is None


def test_a_deadline_that_passed_before_an_import_costs_nobody_the_game(
    start_app, database_url, monkeypatch
):
    app = start_app(database_url)
    owner, service = keyed(app), app.extensions["gravline"]
    export = timed(owner, on_timeout="concede").get("referee", "/export")
    wait(service, monkeypatch, 90 * DAY)
    copy = Match(owner, export, "/v1/games/import")
    wait(service, monkeypatch, DAY - 1)
    assert copy.get("red")["waiting_for"] == ["red"]
    wait(service, monkeypatch, 2)
    assert copy.get("red")["winners"] == ["blue"]
    assert verdict_on(copy).difference is None


def test_the_computer_finishes_a_late_turn_and_hands_the_side_back(
    start_app, database_url, monkeypatch
):
    app = start_app(database_url)
    match, service = timed(keyed(app)), app.extensions["gravline"]
    wait(service, monkeypatch, DAY + 1)
    run_due(service)
    view = match.get("red")
    assert (view["active_side"], view["units"][0]["reaction"]) == ("blue", "hold")
    red = view["sides"][0]
    assert (red["computer"], red["late"], red["timeouts"]) == (None, False, 1)
    match.do("blue", "end_turn")
    run_due(service)
    assert match.get("red")["active_side"] == "red"


def test_teams_buy_their_forces_and_play_a_classic_game_by_options_alone(owner):
    sides = [
        {"id": id, "team": team, "budget": 25, "deployment": {"from": f"{col},0", "to": f"{col},3"}}
        for id, team, col in [("red", "a", 0), ("blue", "b", 4), ("white", "a", 1)]
    ]
    rules = classic(reactions=True, zones_of_control=True, pass_through_friends=True)
    settings = {"ruleset": rules, "clock": {"turn_s": DAY}, "turn_limit": 2, "seed": "a"}
    match = Match(
        owner, setup(plains(5, 4), unit("b1", "3,1", "hero", steps=5), sides=sides, **settings)
    )
    dice, rounds = random.Random(1), 0
    while match.play(dice):
        rounds += 1
        assert rounds < 100
    verdict = verdict_on(match)
    assert (verdict.difference, verdict.reworded) == (None, 0)
    assert verdict.rolls
    copy = Match(owner, match.get("referee", "/export"), "/v1/games/import")
    assert copy.get("white", "/events") == match.get("white", "/events")
