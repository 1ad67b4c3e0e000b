"""The computer in stored games. `run_due` stands in for the worker."""

import json
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from itertools import count

import pytest

from benchmarks.mirrored import mirrored
from service import limits
from service.formats.games.styles import STYLES
from service.formats.times import SECOND
from service.jobs.kinds import JOBS, run_due
from service.jobs.worker import working
from service.operations.accounts.keys import revoke_key
from service.operations.logs.verifying import verify
from service.operations.play import computer_turns
from service.operations.play.games import GAME
from service.operations.play.local_games import LocalGame, computer_player
from service.operations.runtime import quotas, waiting
from service.rules.computer.player import Computer, Decision
from service.rules.game import commands as c
from service.rules.game.words.wording import command_json
from service.rules.hexes import Hex
from tests.support.boards import plains
from tests.support.campaigns import ready_to_fight
from tests.support.clients import Client, keyed
from tests.support.games import Match, idle, setup, unit
from tests.support.servers import eventually

RED, BLUE = {"id": "red"}, {"id": "blue", "computer": "veteran"}
BOTH = [RED | {"computer": "recruit"}, BLUE]
METRICS_TOKEN = "sixteen-letters!"


@pytest.fixture
def app(start_app, database_url):
    """This test's own, since a worker plays every game in its database."""
    return start_app(database_url, GRAVLINE_METRICS_TOKEN=METRICS_TOKEN)


@pytest.fixture
def service(app):
    return app.extensions["gravline"]


def skip(service, seconds):
    before = service.now
    service.now = lambda: before() + seconds * SECOND


def apart(sides=(RED, BLUE), **settings):
    """Mountains hide the sides from each other and neither can move, so nobody wins early."""
    units = idle("r1", "0,0", move=0), unit("b1", "10,0", move=0)
    fixed = {"sides": list(sides), "turn_limit": 3}
    return setup("y y y m m m y y y y y", *units, **fixed | settings)


def blues_turn(owner, **settings):
    match = Match(owner, apart(**settings))
    match.do("red", "end_turn")
    return match


def given(match):
    return [entry["command"] for entry in match.get("referee", "/export")["commands"][1:]]


def kinds(match):
    return [command["type"] for command in given(match)]


def at(match):
    view = match.get("referee")
    return view["turn"], view["active_side"]


def key_id(client):
    return client.get("/v1/me")["id"]


def test_it_is_nudged_and_plays_its_turn_and_then_waits(owner, service):
    match = Match(owner, apart())
    assert service.queues.waiting("turns") == []
    match.do("red", "end_turn")
    assert service.queues.waiting("turns") == [key_id(owner)]
    run_due(service)
    assert at(match) == (2, "red")
    entries = match.get("referee", "/export")["commands"][2:]
    assert {entry["by"]["side"] for entry in entries} == {"blue"}


@pytest.mark.parametrize("chart", ["T", "F"])
def test_a_seeded_game_goes_as_it_does_with_no_server_and_verifies(owner, service, chart):
    body = mirrored("live", chart) | {"sides": BOTH, "seed": "same"}
    match = Match(owner, body)
    run_due(service)
    local = LocalGame.start(body)
    computer = Computer(local.rules.board, local.rules.ruleset)
    players = {s["id"]: computer_player(computer, STYLES[s["computer"]], "same") for s in BOTH}
    assert given(match) == [command_json(played.command) for played in local.play(players)]
    export = match.get("red", "/export")
    assert export["status"] == "finished"
    assert verify(json.dumps(export).encode(), {"game": GAME})[1].difference is None


def test_it_deploys_without_waiting_for_the_other_side(owner, service):
    sides = [
        RED | {"deployment": {"from": "0,0", "to": "1,0"}},
        BLUE | {"deployment": {"from": "7,0", "to": "8,0"}},
    ]
    match = Match(owner, setup(plains(9, 1), unit("r1"), unit("b1"), sides=sides))
    run_due(service)
    assert (kinds(match)[0], kinds(match)[-1]) == ("deploy", "ready")
    match.do("red", "deploy", unit="r1", hex="0,0")
    match.do("red", "ready")
    assert at(match) == (1, "red")


def test_it_answers_a_reaction_that_it_is_asked_for(owner, service):
    units = unit("r1", "0,0", defense=99), unit("b1", "8,0", reaction="ask")
    match = Match(owner, setup(plains(9, 1), *units, sides=[RED, BLUE], seed="asked"))
    match.do("red", "move", unit="r1", to="3,0")
    assert match.get("red")["pending"]
    run_due(service)
    assert not match.get("red")["pending"]
    assert kinds(match)[1] in ("react", "pass")


def test_its_move_waits_for_a_persons_answer_and_goes_on_after_a_timeout(owner, service):
    units = (
        unit("r1", "0,0", reaction="ask", ew=30),
        unit("b1", "8,0", ew=0),
        unit("b2", "8,0", ew=0, move=0),
    )
    body = setup(plains(9, 1), *units, objectives=["7,0"], turn_limit=1, reaction_timeout_s=30)
    match = Match(owner, body | {"sides": [BLUE, RED], "seed": "slow"})
    run_due(service)
    assert match.get("red")["pending"]["waiting_for"] == "red"
    skip(service, 31)
    run_due(service)
    assert "timeout" in kinds(match)
    assert at(match) == (1, "red")


def test_a_side_is_handed_over_and_taken_back(owner, service):
    match = blues_turn(owner, sides=[RED, {"id": "blue"}])
    run_due(service)
    assert at(match) == (1, "blue")
    match.do("referee", "edit_side", side="blue", computer="recruit")
    run_due(service)
    assert at(match) == (2, "red")
    match.do("red", "end_turn")
    match.do("referee", "edit_side", side="blue", computer="off")
    computer_turns.play(service, key_id(owner), "turns")  # as the nudge would
    assert at(match) == (2, "blue")


def test_an_imported_game_goes_on_and_a_deleted_one_does_not(owner, service):
    match = blues_turn(owner)
    copy = Match(owner, match.get("referee", "/export"), "/v1/games/import")
    owner.delete(match.url)
    computer_turns.play(service, key_id(owner), "turns")
    assert computer_turns.due(service, "turns") == {}
    assert at(copy) == (2, "red")


def test_after_an_undo_it_waits_half_a_minute_even_if_the_referee_corrects_more(owner, service):
    match = blues_turn(owner)
    run_due(service)
    match.do("referee", "undo")
    skip(service, 20)
    match.do("referee", "edit_unit", unit="r1", name="Renamed")
    computer_turns.play(service, key_id(owner), "turns")
    assert at(match) == (1, "blue")
    skip(service, 11)
    run_due(service)
    assert at(match) == (2, "red")


def test_handing_over_ends_that_wait_and_so_does_a_persons_turn(owner, service):
    match = blues_turn(owner)
    match.do("referee", "undo")
    match.do("red", "end_turn")
    run_due(service)
    assert at(match) == (2, "red")
    match.do("referee", "undo")
    match.do("referee", "edit_side", side="blue", computer="veteran")
    run_due(service)
    assert at(match) == (2, "red")


def test_what_it_thought_of_is_dropped_if_another_worker_was_quicker(owner, service, monkeypatch):
    body = mirrored("twice", "T") | {"sides": [BLUE, RED], "seed": "twice"}
    expected = Match(owner, body)
    run_due(service)
    match, decide = Match(owner, body), Computer.decide

    def overtaken(*question, **options):
        monkeypatch.undo()
        run_due(service)  # which would wait for ever, if thinking held the database's lock
        return decide(*question, **options)

    monkeypatch.setattr(Computer, "decide", overtaken)
    computer_turns.play(service, key_id(owner), "turns")
    assert given(match) == given(expected)


def broken(*_):
    raise ZeroDivisionError


@pytest.mark.parametrize(
    "decide",
    [
        broken,
        lambda *_: None,
        lambda *_: Decision(c.Move("r1", to=Hex(1, 0))),
        lambda *_: Decision(c.SetReaction("b1", "auto")),
    ],
    ids=["fault", "no command", "refused", "changes nothing"],
)
def test_a_failure_ends_its_turn_and_is_logged(owner, service, monkeypatch, caplog, decide):
    match = blues_turn(owner)
    monkeypatch.setattr(Computer, "decide", decide)
    run_due(service)
    assert kinds(match) == ["end_turn", "end_turn"]
    assert f"for blue failed in {match.created['id']}" in caplog.text


def test_if_it_cannot_even_end_its_turn_it_concedes(owner, service, monkeypatch):
    match = blues_turn(owner)
    monkeypatch.setattr(Computer, "decide", broken)
    monkeypatch.setattr(computer_turns, "way_out", broken)
    run_due(service)
    assert match.get("red")["result"]["winners"] == ["red"]


def test_a_game_of_computers_gives_way_and_is_never_in_a_persons_queue(owner, service, monkeypatch):
    monkeypatch.setattr(computer_turns, "SLICE_S", 0)
    games = [Match(owner, apart(BOTH)) for _ in range(3)]
    assert (service.queues.waiting("turns"), computer_turns.due(service, "turns")) == ([], {})
    for _ in range(4):
        computer_turns.play(service, key_id(owner), "computer_games")
    assert [len(given(game)) for game in games] == [2, 1, 1]


def test_many_games_of_one_key_are_not_all_served_before_another_keys_first(
    owner, stranger, service, monkeypatch
):
    many = [blues_turn(owner) for _ in range(12)]
    one, decide, served = blues_turn(stranger, seed="other"), Computer.decide, []

    def noted(computer, view, style, seed, **options):
        served.append(seed)
        return decide(computer, view, style, seed, **options)

    monkeypatch.setattr(Computer, "decide", noted)
    with working(service, [replace(JOBS[0], threads=1)], 0):
        eventually(lambda: all(at(match) == (2, "red") for match in [one, *many]))
    assert list(dict.fromkeys(served)).index("other") == 1


def test_the_guests_from_one_address_have_one_place_in_the_queue(start_app, database_url):
    app = start_app(database_url, GRAVLINE_GUESTS="on")
    service, anyone = app.extensions["gravline"], Client(app)
    games = [blues_turn(anyone.using(anyone.post("/v1/guests", {}, 201)["key"])) for _ in range(3)]
    assert service.queues.waiting("turns") == ["127.0.0.1"]
    run_due(service)
    assert [at(game) for game in games] == [(2, "red")] * 3


def test_a_game_that_is_deleted_in_mid_thought_stops_and_the_keys_next_goes_on(
    owner, service, monkeypatch
):
    doomed, kept = Match(owner, apart(BOTH, turn_limit=999)), Match(owner, apart(BOTH))
    decide, thoughts = Computer.decide, []

    def deleting(*question, **options):
        thoughts.append(owner.delete(doomed.url))
        return decide(*question, **options)

    with monkeypatch.context() as patch:
        patch.setattr(Computer, "decide", deleting)
        computer_turns.play(service, key_id(owner), "computer_games")
    assert len(thoughts) == 1
    run_due(service)
    assert kept.get("referee")["status"] == "finished"


def test_it_pays_for_its_time_without_using_up_its_opponents_points(
    start_app, database_url, skip_ahead, monkeypatch
):
    monkeypatch.setattr(time, "thread_time", count(step=1 / 16).__next__)  # 15 points a command
    app = start_app(database_url, GRAVLINE_RATE_LIMIT="60/hour")
    service, owner = app.extensions["gravline"], keyed(app)
    endless = Match(owner, apart(BOTH, turn_limit=999))
    run_due(service)
    assert endless.get("referee")["status"] == "playing"
    live = blues_turn(owner)
    run_due(service)
    assert (at(live), len(given(endless))) == ((2, "red"), 4)
    skip(service, 3601)
    skip_ahead(3601)
    run_due(service)
    assert len(given(endless)) == 8


def test_at_the_default_limit_it_may_think_without_a_pause(start_app, database_url, monkeypatch):
    """A whole minute of a core, in one window."""
    monkeypatch.setattr(time, "thread_time", count(step=2).__next__)
    app = start_app(database_url, GRAVLINE_RATE_LIMIT="")
    endless = Match(keyed(app), apart(BOTH, turn_limit=999))
    run_due(app.extensions["gravline"])
    assert 60 <= 2 * len(given(endless)) <= 80


def test_over_the_quota_it_waits_until_there_is_room(owner, service, monkeypatch):
    match = blues_turn(owner)
    monkeypatch.setattr(quotas, "PLAY_GOES_ON_TO", 0)
    run_due(service)
    assert kinds(match) == ["end_turn"]
    monkeypatch.undo()
    skip(service, 61)
    run_due(service)
    assert at(match) == (2, "red")


def test_a_full_log_stops_it_and_the_referee_can_still_end_the_game(owner, service, monkeypatch):
    monkeypatch.setattr(limits, "EVENTS", 30)
    match = Match(owner, apart(BOTH, turn_limit=999))
    run_due(service)
    skip(service, 3600)
    assert computer_turns.due(service, "computer_games") == {}
    assert match.get("referee")["status"] == "playing"
    match.do("referee", "end_game")


def test_it_stops_with_a_revoked_key(owner, service):
    id, key = blues_turn(owner).created["id"], key_id(owner)
    revoke_key(service, "owner")
    assert computer_turns.due(service, "turns") == {}
    computer_turns.play(service, key, "turns")
    with service.database.read() as connection:
        assert computer_turns.logs.find(connection, id).commands == 2


def test_a_long_poll_need_not_wait_for_the_watchers_round(
    owner, service, start_app, database_url, monkeypatch
):
    monkeypatch.setattr(waiting, "LOOK_EVERY_S", 600)
    monkeypatch.setattr(waiting, "HURRY_FOR_S", 600)
    match, worker = blues_turn(owner), start_app(database_url).extensions["gravline"]
    with ThreadPoolExecutor(1) as pool:
        poll = pool.submit(match.get, "red", f"/events?wait=25&after={match.get('red')['version']}")
        eventually(lambda: service.waiting_room.callers)
        run_due(worker)
        assert poll.result(20)["events"]


def test_the_metrics_show_a_turn_that_no_worker_has_taken(app, owner, service):
    def metrics():
        text = Client(app, METRICS_TOKEN).send("GET", "/metrics").text
        pairs = (line.split() for line in text.splitlines() if 'queue="turns"' in line)
        return {name.partition("{")[0]: float(value) for name, value in pairs}

    blues_turn(owner)
    skip(service, 100)
    assert metrics() == {"gravline_queued": 1, "gravline_overdue_seconds": pytest.approx(100, 0.2)}
    run_due(service)
    assert metrics()["gravline_overdue_seconds"] == 0


def test_a_fight_that_the_computer_ends_is_settled(owner, service):
    campaign, prize = ready_to_fight(owner), [{"hex": "5,0", "held_by": "blue"}]
    fight = campaign.fight(**apart(turn_limit=1, objectives=prize, mode="strict"))
    campaign.seat("red").post(f"{fight.url}/commands", {"type": "end_turn"})
    assert campaign.view["fights"][0]["status"] == "playing"
    run_due(service)
    assert campaign.balances() == {"red": 7, "blue": 13, "green": 10}
    assert campaign.view["planets"][0]["owner"] == "blue"
