"""What each release stored and exported must open in every later one.

If a test here fails, mend the code, or add a migration. The fixtures of a version that is out
are never made again.
"""

from importlib.metadata import version

import pytest

from service.operations import backups
from service.operations.logs.verifying import verify
from service.operations.play.kinds import KINDS
from service.operations.service import Service
from service.settings import Settings
from tests.fixtures.releases.make import FOLDER, RELEASES, repeat, unpacked
from tests.support.clients import Client
from tests.support.compatibility import changed_fields

LOGS = [
    f"{kind}-{end}" for kind in ("game", "battle", "campaign") for end in ("running", "finished")
]


def recorded(release):
    return unpacked(release, "answers.json.gz")


def changes(then, now, *ignored):
    return list(changed_fields(then, now, ignored))


def verdict_on(client, path):
    _, verdict = verify(client.send("GET", f"{path}/export").data, KINDS)
    assert verdict.difference is None
    return verdict


@pytest.fixture(params=RELEASES)
def restored(request, database_url, start_app, monkeypatch):
    record = recorded(request.param)
    monkeypatch.setattr(Service, "now", lambda _: record["now"])  # idempotency records expire
    settings = Settings.read({"GRAVLINE_DATABASE_URL": database_url})
    with (FOLDER / request.param / "gravline.backup").open("rb") as file:
        backups.restore(settings, file, lambda *_: None)
    return Client(start_app(database_url), record["key"]), record


def test_this_release_has_its_fixtures():
    assert version("gravline") in RELEASES, "Run: python -m tests.fixtures.releases.make"


def test_a_kept_backup_gives_every_answer_that_it_gave_then(restored):
    owner, record = restored
    # The retry goes first, so that the views would show it if it took effect again.
    retries = [call for call in record["calls"] if call["retry"]]
    assert retries
    for call in retries + record["calls"]:
        if "_read_" in call["secret"] and call["path"].startswith("/v1/scenarios/scenario-"):
            owner.using(call["secret"]).get(call["path"], 403)  # only the key reads these
            call["secret"] = owner.secret
        assert changes(call["answer"], repeat(owner, call)) == [], call["path"]


def test_its_lists_tell_what_its_views_do(restored):
    owner, record = restored
    items = {item["id"]: item for item in owner.get("/v1/changes")["items"]}
    for log in record["logs"].values():
        view = owner.get(log["path"])
        for name in "turn", "waiting_for", "deadline", "winners", "imported":
            assert items[view["id"]][name] == view[name], (log["path"], name)
        assert view["imported"] is False


def test_its_games_are_replayed_to_the_views_that_it_gave(restored):
    owner, record = restored
    answers = {(call["secret"], call["path"]): call["answer"] for call in record["calls"]}
    log = record["logs"]["game-running"]
    for command in log["ending"]:
        owner.post(f"{log['path']}/commands", command)
    for log in record["logs"]["game-running"], record["logs"]["game-finished"]:
        for token in log["tokens"]["sides"].values():
            then, client = answers[token, log["path"]], owner.using(token)
            assert changes(then, client.get(f"{log['path']}?at={then['version']}")) == []
            assert client.get(f"{log['path']}?at=1&fog=off")["status"] != "finished"


def test_a_kept_backup_plays_on_with_the_same_dice_and_verifies(restored):
    owner, record = restored
    assert owner.get(record["logs"]["game-running"]["path"])["pending"]["waiting_for"] == "blue"
    for call in record["later_calls"]:
        assert changes(call["answer"], repeat(owner, call), "at") == [], call["body"]
    for name, log in record["logs"].items():
        verdict = verdict_on(owner, log["path"])
        assert (verdict.commands > 0, verdict.unverifiable_commands) == (True, 0), name


@pytest.mark.parametrize("name", [name for name in LOGS if name.endswith("finished")])
@pytest.mark.parametrize("release", RELEASES)
def test_a_kept_export_verifies(release, name):
    file, verdict = verify((FOLDER / release / f"{name}.json.gz").read_bytes(), KINDS)
    assert (verdict.difference, verdict.commands) == (None, len(file.commands))


@pytest.mark.parametrize("name", LOGS)
@pytest.mark.parametrize("release", RELEASES)
def test_a_kept_export_is_imported_and_played_to_its_end(owner, release, name):
    record = recorded(release)
    log, data = record["logs"][name], (FOLDER / release / f"{name}.json.gz").read_bytes()
    collection = log["path"].rpartition("/")[0]
    created = owner.post(f"{collection}/import", status=201, data=data)
    path = f"{collection}/{created['id']}"
    answers = {(call["secret"], call["path"]): call["answer"] for call in record["calls"]}
    for side, token in log["tokens"]["sides"].items():
        player = owner.using(created["tokens"]["sides"][side])
        events = answers[token, f"{log['path']}/events"]
        assert changes(events, player.get(f"{path}/events")) == []
        anew = {"id", "created_at", "seeded", "dice_commitment", "imported"}
        view = {k: v for k, v in answers[token, log["path"]].items() if k not in anew}
        assert changes(view, player.get(path)) == []
    for command in log["ending"]:
        owner.post(f"{path}/commands", command)
    assert verdict_on(owner, path).commands > 0
