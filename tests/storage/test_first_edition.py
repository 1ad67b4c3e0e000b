"""What release 0.2.0 stored under rules and defaults that have changed keeps its meaning."""

import gzip
import json

import pytest

from service.operations import backups
from service.operations.logs.verifying import verify
from service.operations.play.kinds import KINDS
from service.settings import Settings
from tests.support.clients import Client
from tests.support.games import Match
from tests.support.servers import ROOT

FOLDER = ROOT / "tests/fixtures/first_edition"
IDS = json.loads((FOLDER / "ids.json").read_text())


def export(name):
    return json.loads(gzip.decompress((FOLDER / f"{name}.json.gz").read_bytes()))


def difference(export):
    return verify(json.dumps(export).encode(), KINDS)[1].difference


@pytest.fixture
def restored(database_url, start_app):
    with (FOLDER / "old.backup").open("rb") as file:
        settings = Settings.read({"GRAVLINE_DATABASE_URL": database_url})
        backups.restore(settings, file, lambda *_: None)
    return Client(start_app(database_url), IDS["key"])


@pytest.mark.parametrize("name", ["airless-ratio", "geysers", "quiet-planet"])
def test_an_export_verifies_under_its_own_edition_only(name):
    old = export(name)
    assert difference(old) is None
    old["commands"][0]["command"]["edition"] = 2
    assert difference(old) is not None
    old["commands"][0]["command"]["edition"] = 99
    assert "Upgrade Gravline" in difference(old)


def test_a_running_game_plays_on_under_the_old_rules(owner):
    match = Match(owner, export("running"), "/v1/games/import")
    target = match.get("red", "/units/r1/options")["targets"][0]
    assert target["odds"]["lost"]["denominator"] == 6  # one roll, though the world is airless
    assert len(match.do("red", "fire", unit="r1", target="b1")[0]["dice"]) == 1
    match.do("referee", "end_game")
    assert difference(match.get("red", "/export")) is None


def test_a_stored_scenario_keeps_the_old_defaults_and_so_does_a_copy(restored):
    fetched = restored.get(f"/v1/scenarios/{IDS['scenario']}")
    copy = restored.post("/v1/scenarios", fetched, 201)["id"]
    for body in {"scenario": IDS["scenario"]}, fetched, {"scenario": copy}:
        match = Match(restored, body)
        view = match.created
        assert (view["hazards"], view["objectives"][0]["held_by"]) == (None, None)
        assert len(match.get("red", "/units/r2/options")["targets"]) == 2  # beyond 1 hex
    assert restored.get(f"/v1/rulesets/{IDS['ruleset']}")["range_in"] == "terrain"


def test_a_removed_scenario_is_gone_and_its_game_goes_on(restored):
    restored.get("/v1/scenarios/open-ice", 404)
    assert "open-ice" not in [each["id"] for each in restored.get("/v1/scenarios")["items"]]
    path = f"/v1/games/{IDS['game']}"
    assert restored.get(f"{path}?side=red")["last_seen"] == []
    restored.post(f"{path}/commands", {"type": "end_game"})
    assert difference(restored.get(f"{path}/export")) is None


def test_a_stored_simulation_keeps_its_results_and_its_picture(restored):
    path = f"/v1/simulations/{IDS['simulation']}"
    assert (restored.get(path)["status"], restored.get(path)["played"]) == ("finished", 1)
    assert restored.send("GET", f"{path}/image.svg").status_code == 200
