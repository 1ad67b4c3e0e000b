import json
import sqlite3
import subprocess
import sys

import pytest
import requests
from click.testing import CliRunner

from service.cli import main
from tests.support.clients import Client
from tests.support.logs import start
from tests.support.servers import environment, serving


@pytest.fixture
def run(database_url):
    return lambda *arguments: CliRunner(env={"GRAVLINE_DATABASE_URL": database_url}).invoke(
        main, arguments
    )


def test_keys_are_made_listed_and_revoked(run, database_url, start_app):
    key = run("keys", "create", "club bot").stdout.removesuffix("\n")
    me = Client(start_app(database_url), key).get("/v1/me")
    listing = run("keys", "list").stdout
    assert listing.startswith(me["id"])
    assert listing.endswith("active   club bot\n")
    assert key not in listing
    assert run("keys", "revoke", "club bot").exit_code == 0
    Client(start_app(database_url), key).get("/v1/me", 401)


def test_replacing_a_key_says_what_it_ended_unless_it_was_only_lost(run, database_url, start_app):
    owner = Client(start_app(database_url), run("keys", "create", "bot").stdout.strip())
    game = start(owner)
    owner.post("/v1/webhooks", {"url": "https://receiver.invalid"}, 201)
    for options, said, token, hook in [
        (["--keep-tokens"], "Tokens ended: 0. Webhooks suspended: 0.\n", 200, "active"),
        ([], "Tokens ended: 4. Webhooks suspended: 1.\n", 401, "suspended"),
    ]:
        done = run("keys", "replace", "bot", *options)
        assert done.stderr == said
        game.seat("red").get(game.url, token)
        assert owner.using(done.stdout.strip()).get("/v1/webhooks")["items"][0]["status"] == hook


def test_a_server_takes_guests_whom_the_host_can_keep(run, database_url):
    with serving(database_url, options=["--guests", "--no-worker"]) as server:
        name = requests.post(f"{server.url}/v1/guests", timeout=30).json()["name"]
    assert run("keys", "list").stdout.endswith(f"guest    {name}\n")
    assert run("keys", "keep", name, "--name", "Ada").exit_code == 0
    assert run("keys", "list").stdout.endswith("active   Ada\n")


def test_revoking_never_guesses(run):
    for _ in range(2):
        run("keys", "create", "bot")
    assert "Several keys" in run("keys", "revoke", "bot").stderr
    assert "Did you mean 'bot'" in run("keys", "revoke", "bots").stderr
    assert "revoked" not in run("keys", "list").stdout


def test_a_first_start_says_where_the_data_is_and_how_to_make_a_key(tmp_path):
    with serving("", XDG_DATA_HOME=str(tmp_path), HOME=str(tmp_path)) as server:
        assert requests.get(f"{server.url}/v1/maps/demo", timeout=30).status_code == 200
        (database,) = tmp_path.rglob("gravline.db")
        assert str(database) in server.log.read_text()
        assert "gravline keys create NAME" in server.log.read_text()


AS_ON_WINDOWS = """
import os, sys
sys.modules.update(dict.fromkeys(["fcntl", "grp", "pwd", "resource", "termios"]))
del os.fork
from service.cli import main
for line in sys.argv[1:-1]:
    main(line.split(), standalone_mode=False)
main(sys.argv[-1:])
"""


def test_without_unix_all_commands_but_serve_work_and_it_says_what_to_use(owner, tmp_path):
    played = start(owner)
    played.end()
    (tmp_path / "game.json").write_text(json.dumps(played.export()))
    lines = ["migrate", "backup b", "restore b", "keys create a", "verify game.json"]
    lines += ["worker --server 0", "serve"]  # a worker whose server is gone stops at once
    done = subprocess.run(
        [sys.executable, "-c", AS_ON_WINDOWS, *lines],
        env=environment(GRAVLINE_DATABASE_URL=f"sqlite:///{tmp_path}/gravline.db"),
        cwd=tmp_path,
        capture_output=True,
        text=True,
    )
    assert "gravline_key_" in done.stdout, done.stderr
    assert "Verified" in done.stdout
    assert "Doing the background work" in done.stderr
    assert done.returncode == 1
    assert done.stderr.splitlines()[-1].startswith(
        "Error: `serve` needs Linux or macOS. On Windows"
    )


def test_an_old_sqlite_is_named_in_one_line(tmp_path, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 34, 1))
    runner = CliRunner(env={"GRAVLINE_DATABASE_URL": f"sqlite:///{tmp_path}/gravline.db"})
    (line,) = runner.invoke(main, ["migrate"]).stderr.splitlines()
    assert "needs SQLite 3.35 or later" in line
