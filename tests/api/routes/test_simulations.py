"""Each test has a database of its own, since `run_due` plays all that is waiting."""

import json
import time
import xml.etree.ElementTree as ET
from collections import Counter
from itertools import count

import pytest
from click.testing import CliRunner

from service.cli import main
from service.jobs.kinds import run_due
from service.operations.accounts.keys import revoke_key
from service.operations.logs.verifying import verify
from service.operations.play.kinds import KINDS
from service.operations.simulations import batches, plans
from tests.support.clients import faults, keyed
from tests.support.games import setup, unit, where
from tests.support.pictures import smallest_letters, words

SKIRMISH = setup(
    "y y g y y y b y\ny m y y g y y y\ny y y y y m y y",
    *(unit(id, hex) for id, hex in {"r1": "0,0", "r2": "0,1", "b1": "7,1", "b2": "7,2"}.items()),
    objectives=["4,1"],
    turn_limit=3,
    name="Skirmish",
)
ASKED = {"scenario": SKIRMISH, "games": 12, "charts": ["T", "H"], "seed": "s"}  # 2 batches
WORK = 24 * 4 * 3  # games, units, turns


@pytest.fixture
def host(start_app, database_url, monkeypatch):
    monkeypatch.setattr(time, "thread_time", lambda: 0)  # so that no batch is paused by chance

    def start(**settings):
        app = start_app(database_url, **settings)
        return keyed(app), app.extensions["gravline"]

    return start


def begun(club, **changes):
    return "/v1/simulations/" + club.post("/v1/simulations", ASKED | changes, 202)["id"]


def finished(club, service, **changes):
    url = begun(club, **changes)
    run_due(service)
    return url, club.get(f"{url}?wait=5")


def key_id(club):
    return club.get("/v1/me")["id"]


def test_the_results_are_those_of_its_games_as_they_import_and_verify(host):
    club, service = host()
    url, answer = finished(club, service, games=5)
    assert (answer["status"], answer["played"], answer["total"]) == ("finished", 10, 10)
    for first, chart, result in zip((1, 6), "TH", answer["results"], strict=True):
        views, shots = [], []
        for number in range(first, first + 5):
            file = club.get(f"{url}/games/{number}/export")
            assert file["documents"]["chart"]["id"] == chart == result["chart"]
            assert verify(json.dumps(file).encode(), KINDS)[1].difference is None
            views.append(club.post("/v1/games/import", file, 201))
            events = club.get(f"/v1/games/{views[-1]['id']}/events")["events"]
            shots += [event for event in events if event["type"] == "fired"]
        winners = Counter(side for view in views for side in view["result"]["winners"])
        lost = [u for view in views for u in view["units"] if u["status"] == "destroyed"]
        assert lost
        assert (Counter(result["wins"]), result["draws"]) == (winners, 5 - winners.total())
        assert result["turns"]["median"] == sorted(view["turn"] for view in views)[2]
        assert Counter(result["unit_losses"]) == Counter(u["id"] for u in lost)
        assert result["losses"]["red"] == sum(u["side"] == "red" for u in lost) / 5
        deaths = {where(each["hex"]): each["units"] for each in result["deaths"]}
        assert deaths == Counter(where(u["hex"]) for u in lost)
        distance = sum(shot["detection"]["distance"] for shot in shots) / len(shots)
        chance = sum(shot["odds"]["hit"]["percent"] for shot in shots) / len(shots)
        assert result["shots"] == {
            "fired": len(shots),
            "hits": sum(shot["hit"] for shot in shots),
            "mean_distance": pytest.approx(distance, abs=0.006),
            "mean_hit_percent": pytest.approx(chance, abs=0.06),
        }
    for number in 0, 11, "x":
        assert "1 to 10" in club.get(f"{url}/games/{number}/export", 404)["detail"]


def test_it_shows_progress_and_the_command_line_agrees(host, tmp_path):
    club, service = host()
    url = begun(club)
    assert club.get(url)["status"] == "queued"
    batches.play(service, key_id(club))
    halfway = club.get(url)
    assert (halfway["status"], [each["games"] for each in halfway["results"]]) == (
        "running",
        [10, 10],
    )
    assert "20 of 24 games so far" in halfway["text"]
    run_due(service)

    (tmp_path / "s.json").write_text(json.dumps(SKIRMISH), "utf-16")
    options = ["--games", "12", "--chart", "T", "--chart", "H", "--seed", "s", "--json"]
    plot = tmp_path / "plot.svg"
    ran = CliRunner().invoke(main, ["simulate", f"{tmp_path}/s.json", *options, "--plot", plot])
    assert json.loads(ran.stdout).items() <= club.get(url).items()
    assert plot.read_text() == club.send("GET", f"{url}/image.svg").text
    assert [each["played"] for each in club.get("/v1/simulations")["items"]] == [24]


def test_a_batch_whose_worker_fell_silent_is_played_again_and_counted_once(host, monkeypatch):
    club, service = host()
    expected, url = finished(club, service)[1]["results"], begun(club)
    play, now = plans.Simulator.play, service.now

    def slowly(*arguments):
        monkeypatch.setattr(plans.Simulator, "play", play)
        run_due(service)
        assert club.get(url)["played"] == 4  # the first batch is still claimed
        monkeypatch.setattr(service, "now", lambda: now() + batches.CLAIM)
        run_due(service)
        assert club.get(url)["status"] == "finished"
        return play(*arguments)

    monkeypatch.setattr(plans.Simulator, "play", slowly)
    batches.play(service, key_id(club))
    assert club.get(url)["results"] == expected


@pytest.mark.parametrize("scenario", [SKIRMISH, "whiteout"])
def test_pausing_after_every_command_changes_no_result(host, monkeypatch, scenario):
    club, service = host()
    asked = {"scenario": scenario, "games": 2, "charts": None}
    expected = finished(club, service, **asked)[1]["results"]
    monkeypatch.setattr(batches, "SLICE_S", 0)
    url = begun(club, **asked)
    batches.play(service, key_id(club))
    assert club.get(url)["played"] == 0
    run_due(service)
    assert club.get(url)["results"] == expected


def test_games_that_cost_more_than_their_estimate_are_charged_as_they_cost(host, monkeypatch):
    club, service = host(GRAVLINE_QUOTA_SIMULATION_WORK=str(3 * WORK))
    begun(club)
    monkeypatch.setattr(time, "thread_time", count().__next__)  # a second, whenever it looks
    batches.play(service, key_id(club))
    refusal = club.post("/v1/simulations", ASKED, 409)
    assert f"It has 1 and {24 * 2 * 750:,}" in refusal["detail"]


def test_exporting_a_game_is_charged_by_its_time(host, monkeypatch):
    club, service = host(GRAVLINE_RATE_LIMIT="1000/hour")
    url, _ = finished(club, service, games=1)
    club.get(f"{url}/games/1/export")
    monkeypatch.setattr(time, "thread_time", count().__next__)
    club.get(f"{url}/games/1/export")
    club.get("/v1/me", 429)


def test_deleting_cancels_it_and_frees_its_work(host):
    club, service = host(GRAVLINE_QUOTA_SIMULATION_WORK=str(WORK))
    assert "/games" in faults(club.post("/v1/simulations", ASKED | {"games": 13}, 422))
    url = begun(club)
    assert club.post("/v1/simulations", ASKED | {"games": 1}, 409)["code"] == "over_quota"
    club.delete(url)
    club.get(url, 404)
    assert batches.due(service) == {}
    begun(club)


def test_deleting_gives_back_all_its_bytes(host):
    club, service = host()
    club.delete(finished(club, service)[0])
    with service.database.read() as connection:
        assert connection.exec_driver_sql("SELECT stored_bytes FROM keys").scalar() == 0


def test_a_revoked_keys_simulation_stops(host):
    club, service = host()
    begun(club)
    revoke_key(service, "club")
    assert batches.due(service) == {}


def test_a_keys_simulations_take_turns(host):
    club, service = host()
    urls = begun(club), begun(club)
    for _ in urls:
        batches.play(service, key_id(club))
    assert [club.get(url)["played"] for url in urls] == [20, 20]


def test_it_keeps_its_own_documents(host):
    club, service = host()
    map = club.post("/v1/maps", SKIRMISH["map"], 201)["id"]
    stored = club.post("/v1/scenarios", SKIRMISH | {"map": map}, 201)["id"]
    url = begun(club, scenario=stored, games=1, players={"blue": "recruit"})
    club.delete(f"/v1/scenarios/{stored}")
    club.delete(f"/v1/maps/{map}")
    run_due(service)
    answer = club.get(url)
    assert (answer["played"], answer["players"]) == (2, {"red": "veteran", "blue": "recruit"})


def test_hazards_act_and_a_rolled_planet_follows_the_seed(host):
    club, service = host()
    planet = {"type": "ice", "traits": ["meteors", "blizzards"]}
    asked = {"scenario": SKIRMISH | {"planet": planet, "hazards": True}, "games": 1}
    files = [club.get(f"{finished(club, service, **asked)[0]}/games/1/export") for _ in range(2)]
    assert files[0]["documents"] == files[1]["documents"]
    assert "hazards_rolled" in {e["type"] for each in files[0]["commands"] for e in each["events"]}
    assert verify(json.dumps(files[0]).encode(), KINDS)[1].difference is None


def test_another_version_of_the_player_mixes_in_no_games(host, monkeypatch):
    club, service = host()
    monkeypatch.setattr(plans, "VERSION", 0)
    url, answer = finished(club, service)
    assert (answer["status"], answer["played"]) == ("failed", 0)
    assert "upgraded" in answer["text"]
    club.get(f"{url}/games/1/export", 409)


def test_a_fault_fails_it_once(host, monkeypatch):
    club, service = host()
    monkeypatch.setattr(plans.Simulator, "game", lambda *_: 1 / 0)
    assert finished(club, service)[1]["status"] == "failed"


def test_names_stay_text(host):
    club, service = host()
    name = "<b>@everyone</b>"
    sides = [{"id": "red", "name": name}, {"id": "blue"}]
    url, answer = finished(club, service, scenario=SKIRMISH | {"name": name, "sides": sides})
    assert not {"<", "@"} & set(answer["text"])
    assert name in ET.fromstring(club.send("GET", f"{url}/image.svg").text).itertext()


def test_the_picture_names_the_favorite_as_written_and_can_be_read_on_a_phone(host):
    club, service = host()
    sides = [{"id": "red", "name": "*Red* Raiders"}, {"id": "blue"}]
    walkover = SKIRMISH | {"sides": sides, "objectives": [{"hex": "0,0", "held_by": "red"}]}
    url, _ = finished(club, service, scenario=walkover | {"turn_limit": 1}, charts=["H"], games=5)
    narrow = club.send("GET", f"{url}/image.svg?width=320").text
    assert {"*Red* Raiders", "Favors *Red* Raiders"} <= set(words(narrow))
    assert smallest_letters(narrow) >= 7


MUD = {"terrain": [{"keys": ["mud"], "name": "mud", "detect": 0, "defense": 0, "move": 1}]}


@pytest.mark.parametrize(
    ("changes", "pointer", "words"),
    [
        ({"scenario": "shelf-icy"}, "/scenario", "shelf-ice"),
        ({"scenario": SKIRMISH | {"mode": "free"}}, "/scenario", "strict"),
        ({"scenario": SKIRMISH | {"units": [unit("r1", "40,0")]}}, "/scenario/units/0/hex", "40,0"),
        ({"scenario": SKIRMISH | {"turn_limit": 3001}}, "/scenario", "12,004 points"),
        (
            {"scenario": SKIRMISH | {"campaign": "c", "planet": "p"}},
            "/scenario/campaign",
            "no part",
        ),
        ({"charts": ["T", "Q"]}, "/charts/1", "'Q'"),
        ({"charts": [MUD]}, "/charts/0", "yellow"),
        ({"players": {"green": "veteran"}}, "/players", "green"),
        ({"players": {"red": "ace"}}, "/players/red", "veteran"),
    ],
)
def test_a_fault_in_the_request_is_named_at_once(owner, changes, pointer, words):
    assert words in faults(owner.post("/v1/simulations", ASKED | changes, 422))[pointer]


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["shelf-icy"], "Did you mean 'shelf-ice'"),
        (["missing.json"], "No such file"),
        (["shelf-ice", "--chart", "Q"], "'Q'"),
        (["shelf-ice", "--plot", "plot.gif"], ".png or .svg"),
    ],
)
def test_the_command_line_names_a_fault(arguments, words):
    ran = CliRunner().invoke(main, ["simulate", *arguments])
    assert isinstance(ran.exception, SystemExit)
    assert words in ran.stderr
