from service.formats.times import SECOND
from service.jobs.kinds import run_due
from service.storage import logs
from tests.support.boards import plains
from tests.support.clients import keyed
from tests.support.games import Match, setup, unit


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
