"""The worker's machinery, with jobs that only note what they were given."""

import os
import sqlite3
import threading
from contextlib import closing
from pathlib import Path

import pytest
from huey.consumer import Scheduler

from service.errors import CannotStart, Unavailable
from service.formats.times import SECOND
from service.jobs.kinds import Job
from service.jobs.worker import working
from tests.support.servers import eventually


@pytest.fixture
def service(start_app, database_url):
    return start_app(database_url).extensions["gravline"]


def nothing(service):
    return {}


def test_another_nodes_nudges_are_run_in_order_and_an_id_keeps_its_one_place(
    service, start_app, database_url
):
    other, done = start_app(database_url).extensions["gravline"], []
    for id in "a", 'b"\0', "a", "a", "c":
        other.queues.nudge("turns", id)
    other.queues.nudge("timeouts", "not a turn")
    with working(service, [Job("turns", lambda _, id: done.append(id), nothing)], 0):
        eventually(lambda: len(done) == 3)
    assert done == ["a", 'b"\0', "c"]
    assert service.queues.waiting("timeouts") == ["not a turn"]


def test_the_sweep_at_the_start_finds_what_no_nudge_brought_and_keeps_to_its_time(service):
    later, done = service.now() + 2 * SECOND, {}
    job = Job(
        "turns", lambda _, id: done.update({id: service.now()}), lambda _: {"b": later, "a": 0}
    )
    with working(service, [job], 0):
        eventually(lambda: len(done) == 2)
    assert list(done) == ["a", "b"]
    assert done["b"] >= later


def test_the_next_sweep_tries_again_after_a_fault(service, caplog, monkeypatch):
    monkeypatch.setattr(Scheduler, "periodic_task_seconds", 1)
    tries = []

    def run(_, id):
        tries.append(id)
        raise ValueError("a fault")

    with working(service, [Job("turns", run, lambda _: {"a": 0})], 0):
        eventually(lambda: len(tries) >= 2)
    assert "turns: a failed" in caplog.text


def test_work_that_met_an_outage_is_tried_again_with_no_sweep(service):
    tries = []

    def run(_, id):
        tries.append(id)
        if len(tries) == 1:
            raise Unavailable("The database is down.")

    service.queues.nudge("turns", "a")
    with working(service, [Job("turns", run, nothing)], 0):
        eventually(lambda: tries == ["a", "a"])


def test_a_hanging_id_takes_one_thread_and_its_nudges_are_kept_for_later(service):
    release, begun = threading.Event(), []

    def run(_, id):
        begun.append(id)
        if id == "slow":
            release.wait(60)

    service.queues.nudge("timeouts", "slow")
    with working(service, [Job("timeouts", run, nothing, threads=2)], 0):
        eventually(lambda: begun)
        for id in "slow", "quick":
            service.queues.nudge("timeouts", id)
        eventually(lambda: "quick" in begun)
        assert begun.count("slow") == 1
        release.set()
        eventually(lambda: begun.count("slow") == 2)


def test_a_damaged_queue_fails_no_nudge_and_the_worker_names_the_remedy(start_app, tmp_path):
    Path(f"{tmp_path}/a.db.queue").write_text("not a database" * 100)
    service = start_app(f"sqlite:///{tmp_path}/a.db").extensions["gravline"]
    service.queues.nudge("turns", "a")
    worker = working(service, [Job("turns", print, nothing)], 0)
    with pytest.raises(CannotStart, match=r"a\.db\.queue is damaged, stop the service"), worker:
        pass


def test_an_outage_of_the_queue_is_logged_once_and_followed_by_a_sweep(start_app, tmp_path, caplog):
    service, due, done = start_app(f"sqlite:///{tmp_path}/a.db").extensions["gravline"], {}, []
    service.queues.nudge("turns", "first")
    job = Job("turns", lambda _, id: done.append(id), lambda _: due)
    with working(service, [job], 0), closing(sqlite3.connect(f"{tmp_path}/a.db.queue")) as file:
        eventually(lambda: done and not service.queues.waiting("turns"))
        file.execute("BEGIN EXCLUSIVE")
        eventually(lambda: "Cannot read the queue" in caplog.text)
        due["lost"] = 0
        file.rollback()
        eventually(lambda: "lost" in done, 30)
    assert caplog.text.count("Cannot read") == 1


def test_without_fork_heavy_work_gets_a_thread(service, monkeypatch):
    monkeypatch.delattr(os, "fork")
    done = []
    job = Job("simulations", lambda _, id: done.append(id), lambda _: {"a": 0}, heavy=True)
    with working(service, [job], 1):
        eventually(lambda: done)
