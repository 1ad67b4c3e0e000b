"""The worker's machinery, with jobs that only note what they were given."""

import os
import signal
import threading
from pathlib import Path

import pytest

from service.jobs import dispatcher
from service.jobs.job import Job
from service.jobs.worker import working
from tests.support import jobs
from tests.support.servers import eventually


@pytest.fixture
def service(start_app, database_url, monkeypatch):
    monkeypatch.setattr(dispatcher, "SWEEP_EVERY_S", 0.02)
    return start_app(database_url).extensions["gravline"]


def nothing(service):
    return []


def test_nudges_from_another_node_are_run_in_order(service, start_app, database_url):
    other, done = start_app(database_url).extensions["gravline"], []
    for id in "a", 'b"\0', "c":
        other.queues.nudge("turns", id)
    other.queues.nudge("timeouts", "not a turn")
    with working(service, [Job("turns", lambda _, id: done.append(id), nothing)], 0, int):
        eventually(lambda: len(done) == 3)
    assert done == ["a", 'b"\0', "c"]
    assert service.queues.waiting("timeouts") == ["not a turn"]


def test_the_sweep_finds_what_no_nudge_brought_and_tries_again_after_a_fault(service, caplog):
    tries = []

    def run(_, id):
        tries.append(id)
        if len(tries) == 1:
            raise ValueError("a fault")

    with working(service, [Job("turns", run, lambda _: ["a"] * (len(tries) < 2))], 0, int):
        eventually(lambda: len(tries) >= 2)
    assert "turns: a failed" in caplog.text


def test_a_hanging_id_takes_one_thread_and_its_nudges_are_kept_for_later(service):
    release, begun = threading.Event(), []

    def run(_, id):
        begun.append(id)
        if id == "slow":
            release.wait(60)

    for id in "slow", "slow", "slow", "quick":
        service.queues.nudge("timeouts", id)
    with working(service, [Job("timeouts", run, nothing, threads=2)], 0, int):
        eventually(lambda: "quick" in begun)
        assert begun.count("slow") == 1
        release.set()
        eventually(lambda: begun.count("slow") == 2)


def test_a_broken_queue_fails_no_nudge_and_loses_no_work(start_app, tmp_path, caplog):
    Path(f"{tmp_path}/a.db.queue").write_text("not a database" * 100)
    service, done = start_app(f"sqlite:///{tmp_path}/a.db").extensions["gravline"], []
    service.queues.nudge("turns", "a")
    with working(service, [Job("turns", lambda _, id: done.append(id), lambda _: ["a"])], 0, int):
        eventually(lambda: done)
    assert caplog.text.count("The queue of turns failed") == 1


def test_heavy_work_runs_at_low_priority_in_a_process_that_is_replaced_if_killed(
    service, tmp_path, caplog
):
    def process(name):
        note = tmp_path / name
        service.queues.nudge("simulations", str(note))
        return int(eventually(lambda: note.exists() and note.read_text()))

    with working(service, [Job("simulations", jobs.note_pid, nothing, heavy=True)], 1, int):
        first = process("first")
        assert os.getpriority(os.PRIO_PROCESS, first) > os.getpriority(os.PRIO_PROCESS, 0)
        os.kill(first, signal.SIGKILL)
        service.queues.nudge("simulations", str(tmp_path / "lost"))
        eventually(lambda: "failed" in caplog.text)
        second = process("second")
    assert second not in (first, os.getpid())
    assert not jobs.is_running(second)
