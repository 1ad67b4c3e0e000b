"""What is large is stored and deleted in steps: unseen until whole, and gone after a crash."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import pytest
from sqlalchemy import event, func, select

from service.errors import Unavailable
from service.operations.logs import steps
from service.storage import keys, logs, tables
from tests.support.clients import Client, keyed
from tests.support.databases import everything_in
from tests.support.logs import start

ROWS = 4
TWO_MINUTES = 120 * 10**6


@pytest.fixture
def owner(start_app, database_url, monkeypatch):
    monkeypatch.setattr(steps, "STEP_ROWS", ROWS)
    monkeypatch.setattr("service.storage.rows.STEP_ROWS", ROWS)
    return keyed(start_app(database_url, GRAVLINE_QUOTA_GAMES="2"))


@pytest.fixture
def service(owner):
    return owner.app.extensions["gravline"]


@pytest.fixture
def played(owner):
    played = start(owner)
    for _ in range(5):
        played.roll()
    return played


def rows(service):
    with service.database.read() as connection:
        counts = (select(func.count()).select_from(t) for t in (tables.commands, tables.events))
        return sum(map(connection.scalar, counts))


def before_each_step(service, monkeypatch, act):
    step, taken = service.database.step, []

    @contextmanager
    def watched():
        taken.append(1)
        act(len(taken))
        with step() as connection:
            yield connection

    monkeypatch.setattr(service.database, "step", watched)


def outage_from(step):
    def act(number):
        if number >= step:
            raise Unavailable("The database is gone.")

    return act


def test_an_import_is_unseen_until_whole_and_others_write_meanwhile(
    owner, service, played, monkeypatch
):
    export, seen = played.export(), []

    def look(_):
        owner.post("/v1/tokens", {}, 201)
        seen.append((rows(service), owner.get("/v1/games"), owner.get("/v1/changes")))

    with monkeypatch.context() as patch:
        before_each_step(service, patch, look)
        again = played.imported(export)
    *during, _ = seen
    assert len(during) > 3
    assert during == [(seen[0][0] + ROWS * n, *seen[0][1:]) for n in range(len(during))]
    assert again.export()["commands"] == export["commands"]
    for who in "referee", "red", "blue", "spectator":
        old, new = (each.seat(who).get(f"{each.url}/events") for each in (played, again))
        assert old == new
    assert [item["id"] for item in owner.get("/v1/changes")["items"]][1:] == [again.created["id"]]


def test_a_crashed_import_is_swept_away_once_its_time_is_up(owner, service, played, monkeypatch):
    export, before = played.export(), everything_in(owner.app)
    with monkeypatch.context() as patch:
        before_each_step(service, patch, outage_from(3))
        owner.post("/v1/games/import", export, 503)
    left = everything_in(owner.app)
    steps.sweep(service)  # it might be another worker's, and still under way
    assert everything_in(owner.app) == left != before
    later = service.now() + TWO_MINUTES
    monkeypatch.setattr(service, "now", lambda: later)
    assert len(owner.get("/v1/changes")["items"]) == 1
    steps.sweep(service)
    assert everything_in(owner.app) == before


def test_an_import_that_a_sweep_has_begun_on_is_never_shown(owner, service, played, monkeypatch):
    export, before = played.export(), everything_in(owner.app)

    def sweep_a_little(number):
        if number == 4:
            with service.database.write() as connection:
                (id,) = logs.to_sweep(connection, service.now() + TWO_MINUTES)
                assert logs.sweep(connection, id, service.now() + TWO_MINUTES)

    before_each_step(service, monkeypatch, sweep_a_little)
    owner.post("/v1/games/import", export, 503)
    assert everything_in(owner.app) == before


def test_an_import_that_loses_its_room_or_to_a_twin_leaves_nothing(
    owner, service, played, monkeypatch, start_app, database_url
):
    export, twins, one = played.export(), [], rows(service)
    elsewhere = Client(start_app(database_url), owner.secret)
    once = {"headers": {"Idempotency-Key": "import"}}

    def twin(number):
        if number == 2:
            with ThreadPoolExecutor(1) as pool:
                sent = pool.submit(elsewhere.post, "/v1/games/import", export, 201, **once)
                twins.append(sent.result())

    for options, status in (once, 201), ({}, 409):
        with monkeypatch.context() as patch:
            before_each_step(service, patch, twin)
            answer = owner.post("/v1/games/import", export, status, **options)
        assert answer == twins[-1] or answer["code"] == "over_quota"
        assert rows(service) == 2 * one
        owner.delete(f"/v1/games/{twins[-1]['id']}")
        once["headers"]["Idempotency-Key"] += "!"


def test_a_deleted_log_is_gone_at_once_and_a_sweep_ends_what_a_crash_left(
    owner, service, played, monkeypatch
):
    before = rows(service)
    with monkeypatch.context() as patch:
        before_each_step(service, patch, outage_from(2))
        owner.delete(played.url)
    owner.get(played.url, 404)
    assert rows(service) == before - ROWS
    steps.sweep(service)
    assert rows(service) == 0
    assert [item["status"] for item in owner.get("/v1/changes")["items"]] == ["deleted"]
    with service.database.read() as connection:
        assert logs.to_sweep(connection, service.now()) == []


def test_a_documents_many_revisions_are_deleted_in_steps_and_all_refunded(owner, service):
    url = f"/v1/maps/{owner.post('/v1/maps', {'rows': ['blue']}, 201)['id']}"
    for _ in range(2 * ROWS):
        owner.put(url, {"rows": ["green"]})
    owner.delete(url, 412, headers={"If-Match": '"other"'})
    owner.get(f"{url}@1")
    commits = []
    event.listen(service.database.engine, "commit", commits.append)
    owner.delete(url)
    assert len(commits) >= 3
    owner.get(url, 404)
    id = owner.get("/v1/me")["id"]
    with service.database.write() as connection:
        assert keys.add_usage(connection, id, keys.Usage()) == keys.Usage()
