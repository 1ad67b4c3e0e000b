"""No request reads more rows because its key has stored more.

SQLite counts the steps of each query, so this needs no clock. It has no statistics here, as on a
real host, and chooses among indexes by their columns alone.
"""

from contextlib import closing

import pytest
from sqlalchemy import event, insert, select

from service import create_app
from service.jobs.kinds import JOBS
from service.storage.tables import answers, documents, logs, tokens
from tests.support import contract
from tests.support.clients import keyed
from tests.support.logs import SETUPS, start
from tests.support.routes import example, kind_for, request_for

COPIES = 1000  # a query that passed over them would take a few steps for each
DOCUMENTS = ("map", "chart", "ruleset", "planet_table", "planet")


@pytest.fixture(scope="module")
def hoarder(tmp_path_factory):
    url = f"sqlite:///{tmp_path_factory.mktemp('crowded')}/gravline.db"
    settings = {"GRAVLINE_RATE_LIMIT": "off", "GRAVLINE_GUESTS": "on"}
    app = create_app({"GRAVLINE_DATABASE_URL": url} | settings)
    with closing(app.extensions["gravline"]) as service:
        owner = keyed(app, "hoarder")
        owner.post("/v1/tokens", {}, 201, headers={"Idempotency-Key": "kept"})
        for kind in SETUPS:
            start(owner, kind).end()
        for noun in DOCUMENTS:
            owner.post(f"/v1/{noun.replace('_', '-')}s", example(f"create_{noun}"), 201)
        with service.database.write() as connection:
            copy_rows(connection, logs, "id", "external_id")
            copy_rows(connection, documents, "id")
            copy_rows(connection, tokens, "id", "hash")
            copy_rows(connection, answers, "scope")
        yield owner


def copy_rows(connection, table, *unique):
    rows = connection.execute(select(table).where(table.c.key_id.is_not(None))).mappings().all()
    copies = [
        {**row, **{name: f"{row[name]}-{n}" for name in unique}, "created_at": row.created_at + n}
        for row in rows
        for n in range(COPIES)
    ]
    connection.execute(insert(table), copies)


def steps(client, method, path, body=None):
    def send(_):
        response = client.send(method, path, body, {"Idempotency-Key": f"{method} {path}"})
        assert response.status_code < 300, response.text

    return steps_of(send, client.app.extensions["gravline"])


def steps_of(work, service):
    taken = []

    def count(connection, *_):
        connection.set_progress_handler(lambda: taken.append(1), 1)

    event.listen(service.database.engine, "checkout", count)
    work(service)
    event.remove(service.database.engine, "checkout", count)
    return len(taken)


@pytest.mark.parametrize("operation_id", contract.operations())
def test_no_route_passes_over_what_the_key_has_stored(hoarder, operation_id):
    method, path, body = request_for(operation_id, hoarder, start(hoarder, kind_for(operation_id)))
    query = "?limit=5" if operation_id.startswith("list_") else ""
    assert steps(hoarder, method, path + query, body) < 2 * COPIES


@pytest.mark.parametrize(
    "query",
    [
        "external_id=channel",
        "status=deploying",
        "status=finished",
        "external_id=channel&status=finished",
        "external_id=channel&status=playing",
        "cursor=9.z",
        "status=open",
        "ladder=spring",
        "ladder=spring&status=finished",
        "player=ada",
        "player=ada&status=open",
        "player=ada&status=finished&ladder=spring",
        "campaign=campaign-1",
        "campaign=campaign-1&status=playing",
        "campaign=campaign-1&status=deploying",
    ],
)
def test_nor_does_a_search_for_games(hoarder, query):
    assert steps(hoarder, "GET", f"/v1/games?limit=5&{query}") < 2 * COPIES


@pytest.mark.parametrize("job", JOBS, ids=lambda job: job.queue)
def test_nor_does_the_workers_sweep(hoarder, job):
    assert steps_of(job.due, hoarder.app.extensions["gravline"]) < COPIES


def test_nor_a_list_whose_newest_games_were_deleted(hoarder):
    with hoarder.app.extensions["gravline"].database.write() as connection:
        connection.execute(logs.update().where(logs.c.kind == "battle").values(status="deleted"))
    assert steps(hoarder, "GET", "/v1/battles?limit=5") < 2 * COPIES


def test_reading_a_fifth_of_the_rows_would_be_noticed(hoarder):
    assert steps(hoarder, "GET", "/v1/games?limit=200") > 2 * COPIES
