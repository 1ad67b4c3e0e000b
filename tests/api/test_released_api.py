"""A program written against a release keeps working, once it has taken the upgrade steps.

If a test here fails, mend the code. The fixtures of a version that is out are never made again.
"""

import gzip
import json
from copy import deepcopy

import pytest
import yaml

from service.operations.logs.verifying import verify
from service.operations.play.kinds import KINDS
from service.operations.service import Service
from tests.fixtures.releases import transcript
from tests.fixtures.releases.make import FOLDER, RELEASES, unpacked
from tests.support import contract
from tests.support.clients import keyed
from tests.support.compatibility import SpecComparison, changed_fields
from tests.support.upgrades import SPEC_BREAKS, upgraded

SALTED = {"dice_commitment", "commitment", "salt"}


@pytest.mark.parametrize("release", RELEASES)
def test_a_recorded_client_gets_the_same_answers(release, database_url, start_app, monkeypatch):
    monkeypatch.setattr(Service, "now", lambda _: transcript.NOW)
    client = keyed(start_app(database_url))
    recorded = unpacked(release, "transcript.json.gz")
    for call, response in transcript.replay(
        recorded | {"calls": upgraded(release, recorded["calls"])}, client
    ):
        changes = list(changed_fields(call["answer"], response.json, SALTED))
        assert (response.status_code, changes) == (call["status"], []), (call["path"], call["body"])


@pytest.mark.parametrize("release", RELEASES)
def test_the_exports_of_a_recorded_client_verify(release):
    calls = unpacked(release, "transcript.json.gz")["calls"]
    exports = [call["answer"] for call in calls if "/export" in call["path"]]
    assert {export["kind"] for export in exports} == set(KINDS)
    for export in exports:
        _, verdict = verify(json.dumps(export).encode(), KINDS)
        assert (verdict.difference, verdict.commands) == (None, len(export["commands"]))


@pytest.mark.parametrize("release", RELEASES)
def test_the_spec_keeps_all_that_a_release_offered(release):
    text = gzip.decompress((FOLDER / release / "openapi.yaml.gz").read_bytes())
    breaks = SpecComparison(yaml.load(text, yaml.CSafeLoader), contract.spec()).breaks()
    assert set(breaks) - SPEC_BREAKS == set()


@pytest.mark.parametrize(
    ("path", "value", "told"),
    [
        ("paths|/v1/fire|post", None, "post /v1/fire is gone"),
        ("components|schemas|GameCommandMove|properties|to", None, "Move/to is gone"),
        ("components|schemas|GameUnit|properties|loaded", None, "/loaded is gone"),
        ("components|schemas|GameEventMoved|properties|path", None, "Moved/path is gone"),
        ("components|schemas|NewSide|required", ["id", "name"], "/name is now required"),
        ("components|schemas|Score|required", ["side"], "is no longer always given"),
        ("components|schemas|NewUnit|properties|ew|maximum", 9, "/ew has a tighter maximum"),
        ("components|schemas|GameSetup|properties|mode|enum", ["free"], "takes fewer values"),
        ("components|schemas|Score|properties|units|type", "string", "/units has another type"),
        ("paths|/v1/games/{id}/events|get|parameters", [], "?/wait is gone"),
    ],
)
def test_a_break_in_the_spec_is_noticed(path, value, told):
    broken = parent = deepcopy(contract.spec())
    *steps, last = path.split("|")
    for step in steps:
        parent = parent[step]
    del parent[last]
    if value is not None:
        parent[last] = value
    assert any(told in found for found in SpecComparison(contract.spec(), broken).breaks())


def test_an_answer_may_gain_fields_and_be_reworded_but_lose_or_change_nothing():
    then = {"text": "Hit.", "commands": ["move"], "dice": [4, 5], "hit": True}
    grown = then | {"text": "A hit!", "commands": ["dig", "move"], "more": 1}
    assert list(changed_fields(then, grown)) == []
    for change in {"dice": [4, 6]}, {"dice": [4]}, {"hit": 1}, {"commands": []}, {"text": None}:
        assert list(changed_fields(then, then | change))
    assert list(changed_fields(then, {"text": "", "commands": ["move"], "dice": [4, 5]}))
