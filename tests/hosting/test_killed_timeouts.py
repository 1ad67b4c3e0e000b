"""A clock's timeout is fired once, whether its worker is killed or races another."""

import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest

from service.formats.times import SECOND
from service.operations.logs import playing
from service.operations.play import timeouts
from tests.support.clients import keyed
from tests.support.clubs import enrol, match
from tests.support.games import types
from tests.support.servers import environment

_KILLED_AFTER = """
import os, pkgutil, signal, sys
from service import create_app
from service.operations.play import timeouts

step, id, now = sys.argv[1:]
service = create_app().extensions["gravline"]
service.now = lambda: int(now)
module, name = pkgutil.resolve_name(step.partition(":")[0]), step.partition(":")[2]
real = getattr(module, name)
setattr(module, name, lambda *given: (real(*given), os.kill(os.getpid(), signal.SIGKILL)))
timeouts.fire(service, id)
"""
STEPS = {False: "service.storage.logs:save", True: "service.operations.logs.playing:announce"}


@pytest.fixture
def game(database_url, start_app):
    owner = keyed(start_app(database_url))
    enrol(owner, "ada", "bo")
    return match(owner, "ada", "bo", clock={"turn_s": 600, "on_timeout": "end_turn"})


def late_worker(start_app, database_url):
    """Only workers know that the time has run out, so that reading the game fires nothing."""
    service = start_app(database_url).extensions["gravline"]
    later = service.now() + 601 * SECOND
    service.now = lambda: later
    return service


def outcome(game):
    """How many timeouts there were, and whom the inbox says that play waits for."""
    events = game.seat("spectator").get(f"{game.url}/events")["events"]
    (item,) = game.owner.get("/v1/inbox?player=bo")["items"]
    return types(events).count("timed_out"), item["waiting_for"]


@pytest.mark.parametrize("committed", [False, True])
def test_a_kill_leaves_all_or_nothing(database_url, start_app, game, committed):
    worker, id = late_worker(start_app, database_url), game.created["id"]
    arguments = STEPS[committed], id, str(worker.now())
    env = environment(GRAVLINE_DATABASE_URL=database_url)
    died = subprocess.run([sys.executable, "-c", _KILLED_AFTER, *arguments], env=env, timeout=120)
    assert died.returncode == -signal.SIGKILL
    assert outcome(game) == ((1, ["blue"]) if committed else (0, ["red"]))
    assert (id in timeouts.due(worker)) == (not committed)
    timeouts.fire(worker, id)
    assert outcome(game) == (1, ["blue"])


def test_two_workers_that_have_both_decided_it_fire_it_once(
    database_url, start_app, game, monkeypatch
):
    workers = [late_worker(start_app, database_url) for _ in range(2)]
    decide, both = playing.decide, Barrier(2, timeout=60)
    monkeypatch.setattr(playing, "decide", lambda *given: (decide(*given), both.wait())[0])
    with ThreadPoolExecutor() as threads:
        list(threads.map(timeouts.fire, workers, [game.created["id"]] * 2))
    assert outcome(game) == (1, ["blue"])
