import subprocess
from contextlib import closing

from service.formats.documents.built_ins import built_ins
from service.formats.documents.charts import CHART
from service.operations import service as services
from service.storage.database import Database
from tests.support.clients import Client
from tests.support.databases import everything_in
from tests.support.servers import environment


def test_a_second_start_changes_nothing(database_url, start_app):
    assert everything_in(start_app(database_url)) == everything_in(start_app(database_url))


def test_processes_that_start_together_load_the_built_ins_once(database_url, start_app):
    env = environment(GRAVLINE_DATABASE_URL=database_url)
    rivals = [
        subprocess.Popen(
            ["gravline", "keys", "create", f"bot{n}"], env=env, stdout=subprocess.DEVNULL
        )
        for n in range(4)
    ]
    assert [rival.wait(120) for rival in rivals] == [0] * 4
    charts = Client(start_app(database_url)).get("/v1/charts")["items"]
    assert [(chart["id"], chart["revision"]) for chart in charts] == [
        (id, 1) for id in built_ins(CHART)
    ]


def test_a_corrected_built_in_is_a_new_revision(database_url, start_app, monkeypatch):
    before = Client(start_app(database_url)).get("/v1/charts/T")
    corrected = {"T": CHART.read(before | {"name": "Corrected"})}
    monkeypatch.setattr(
        services, "built_ins", lambda kind: corrected if kind is CHART else built_ins(kind)
    )
    client = Client(start_app(database_url))
    assert client.get("/v1/charts/t") == before | {"name": "Corrected", "revision": 2}
    assert client.get("/v1/charts/t@1") == before


def test_a_heroku_style_url_works_and_its_password_is_never_shown():
    with closing(Database("postgres://ann:p%40ss@127.0.0.1/rules?password=other")) as database:
        assert database.engine.driver == "psycopg"
        assert str(database) == "postgresql://ann:***@127.0.0.1/rules"


def test_sqlite_asks_macos_to_flush_the_disks_own_cache(tmp_path):
    with closing(Database(f"sqlite:///{tmp_path}/a.db")) as database, database.read() as connection:
        assert connection.exec_driver_sql("PRAGMA fullfsync").scalar() == 1
