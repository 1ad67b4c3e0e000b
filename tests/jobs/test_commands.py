"""`gravline serve` and its worker, as real processes."""

import os
import signal

from tests.support.jobs import is_running, worker_of
from tests.support.servers import eventually, serving


def started(server, times=1):
    eventually(lambda: server.log.read_text().count("Doing the background work") == times)
    return worker_of(server)


def test_serve_replaces_a_dead_worker_and_stops_it_with_itself(database_url):
    with serving(database_url) as server:
        os.kill(started(server), signal.SIGKILL)
        second = started(server, 2)
        assert is_running(second)
        server.process.terminate()
        assert server.process.wait(60) == 0
        assert not is_running(second)
        assert "Traceback" not in server.log.read_text()


def test_the_worker_does_not_outlive_a_killed_server(database_url):
    with serving(database_url) as server:
        worker = started(server)
        assert is_running(worker)
        server.process.kill()
        eventually(lambda: not is_running(worker))
