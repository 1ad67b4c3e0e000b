from dataclasses import replace

from service.formats.times import SECOND
from service.jobs.kinds import JOBS, run_due
from service.jobs.worker import working
from service.storage import logs
from tests.support.boards import plains
from tests.support.clients import keyed
from tests.support.games import Match, setup, unit
from tests.support.servers import eventually


def test_a_timeout_fires_when_it_is_due_with_nobody_looking(start_app, database_url):
    app = start_app(database_url)
    service = app.extensions["gravline"]
    units = unit("r1", "0,0"), unit("b1", "8,0", reaction="ask")
    match = Match(keyed(app), setup(plains(9, 1), *units, reaction_timeout_s=30))
    match.do("red", "move", unit="r1", to="3,0")
    asked = service.now()

    def commands_after(seconds):
        service.now = lambda: asked + seconds * SECOND
        run_due(service)
        with service.database.read() as connection:
            return logs.find(connection, match.created["id"]).commands

    assert [commands_after(seconds) for seconds in (20, 31, 99)] == [2, 3, 3]


def test_a_running_worker_fires_one_long_before_its_next_sweep(start_app, database_url):
    app = start_app(database_url)
    service = app.extensions["gravline"]
    units = unit("r1", "0,0"), unit("b1", "8,0", reaction="ask")
    match = Match(keyed(app), setup(plains(9, 1), *units, reaction_timeout_s=1))

    def commands():
        with service.database.read() as connection:
            return logs.find(connection, match.created["id"]).commands

    unswept = [replace(job, due=lambda _: {}) for job in JOBS]
    with working(service, unswept, 0):
        match.do("red", "move", unit="r1", to="3,0")
        eventually(lambda: commands() == 3)
