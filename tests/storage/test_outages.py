"""A command's statements go straight to SQLite's driver, whose errors must still be a 503."""

import sqlite3
from contextlib import closing

import pytest
from sqlalchemy import event

from tests.support.clients import keyed
from tests.support.logs import start

FIRE = {"type": "fire", "unit": "r1", "target": "b1"}


@pytest.fixture
def owner(start_app, tmp_path):
    return keyed(start_app(f"sqlite:///{tmp_path}/gravline.db", GRAVLINE_DATABASE_TIMEOUT_S="1"))


def commands_of(game):
    return f"/v1/games/{game.created['id']}/commands?side=red"


def test_a_file_that_another_program_has_locked_is_an_outage(owner, tmp_path):
    url = commands_of(start(owner, "game"))
    with closing(sqlite3.connect(tmp_path / "gravline.db")) as other:
        other.execute("BEGIN IMMEDIATE")
        assert owner.post(url, FIRE, 503)["code"] == "unavailable"
    owner.post(url, FIRE)


def test_a_failure_at_the_last_statement_leaves_nothing_of_the_command(owner):
    game = start(owner, "game")
    before, engine = game.export(), owner.app.extensions["gravline"].database.engine

    def fail():
        raise OSError

    def break_saving(connection, *_):
        connection.create_function("fail", 0, fail)
        connection.execute(
            "CREATE TEMP TRIGGER IF NOT EXISTS broken AFTER UPDATE ON logs BEGIN SELECT fail(); END"
        )

    event.listen(engine, "checkout", break_saving)
    owner.post(commands_of(game), FIRE, 503)
    event.remove(engine, "checkout", break_saving)
    engine.dispose()
    assert game.export() == before
    owner.post(commands_of(game), FIRE)  # a row left behind would clash with this one's
