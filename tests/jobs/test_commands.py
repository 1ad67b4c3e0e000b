"""`gravline serve` and its worker, as real processes."""

import os
import signal

import requests

from tests.support.jobs import descendants, is_running, worker_of
from tests.support.servers import eventually, serving


def started(server, times=1):
    eventually(lambda: server.log.read_text().count("Doing the background work") == times)
    return worker_of(server)


def simulating(worker):
    """huey's consumer first, then its scheduler and its processes."""
    wanted = 2 + min(os.cpu_count(), 4)
    return eventually(lambda: len(found := descendants(worker)) == wanted and found)


def test_the_worker_does_not_outlive_a_killed_server(database_url):
    with serving(database_url) as server:
        worker = started(server)
        family = [worker, *simulating(worker)]
        server.process.kill()
        eventually(lambda: not any(map(is_running, family)))


def test_a_worker_and_its_low_priority_processes_are_replaced_and_stop_with_serve(database_url):
    with serving(database_url) as server:
        worker, key = started(server), {"Authorization": f"Bearer {server.new_key()}"}
        _, *processes = simulating(worker)
        for process in processes:
            assert os.getpriority(os.PRIO_PROCESS, process) > os.getpriority(
                os.PRIO_PROCESS, worker
            )
            os.kill(process, signal.SIGKILL)
        asked, url = {"scenario": "first-contact", "games": 1}, f"{server.url}/v1/simulations"
        id = requests.post(url, json=asked, headers=key).json()["id"]
        eventually(lambda: requests.get(f"{url}/{id}?wait=5", headers=key).json()["played"])
        family = descendants(worker)
        os.kill(worker, signal.SIGKILL)
        eventually(lambda: not any(map(is_running, family)))

        second = started(server, 2)
        assert is_running(second)
        server.process.terminate()
        assert server.process.wait(60) == 0
        assert not is_running(second)
        assert "Traceback" not in server.log.read_text()
