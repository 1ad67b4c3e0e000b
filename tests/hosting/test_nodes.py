import os
import random
import signal
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing

import psycopg
import pytest

from benchmarks.servers import web_workers
from tests.hosting.nodes import CAMPAIGN, CHECK, METRICS, ask, frozen, metric
from tests.hosting.services import private_postgresql
from tests.support.boards import drawn, plains
from tests.support.clients import Client, keyed
from tests.support.games import idle, setup
from tests.support.servers import eventually, gravline, serving


@pytest.fixture(scope="module")
def postgresql():
    with private_postgresql(log_statement="ddl") as running:
        yield running


@pytest.fixture(scope="module")
def nodes(postgresql):
    """Two, started together on an empty database."""
    url, logged = postgresql.new_database(), len(postgresql.log.read_text())
    with ExitStack() as stack:
        both = [stack.enter_context(serving(url, wait=False, **METRICS)) for _ in range(2)]
        for node in both:
            node.wait_until_up()
        assert postgresql.log.read_text()[logged:].count("CREATE TABLE keys") == 1
        yield both


@pytest.fixture(scope="module")
def key(nodes):
    return nodes[0].new_key()


def new_game(node, key):
    body = setup(plains(9, 1), idle("r1", "0,0"), idle("b1", "8,0"), turn_limit=3)
    game = ask(node, key, "POST", "/v1/games", body, 201)
    return f"/v1/games/{game['id']}", game["tokens"]


def test_workers_that_start_together_migrate_once(postgresql, start_app):
    url, logged = postgresql.new_database(), len(postgresql.log.read_text())
    with ThreadPoolExecutor(4) as pool:
        apps = list(pool.map(start_app, [url] * 4))
    assert postgresql.log.read_text()[logged:].count("CREATE TABLE keys") == 1
    assert [Client(app).get("/v1/maps/demo")["revision"] for app in apps] == [1] * 4


def test_two_nodes_serve_one_game_in_turn_and_a_retry_on_the_other_happens_once(nodes, key):
    (url, tokens), turn = new_game(nodes[0], key), 0
    while (view := ask(nodes[turn % 2], key, "GET", url))["status"] != "finished":
        command = "POST", f"{url}/commands", {"type": "end_turn"}
        side = tokens["sides"][view["active_side"]]
        first = ask(nodes[turn % 2], side, *command, Idempotency_Key=str(turn))
        turn += 1
        assert ask(nodes[turn % 2], side, *command, Idempotency_Key=str(turn - 1)) == first
    assert turn == 6
    one, other = (ask(node, key, "GET", f"{url}/export") for node in nodes)
    assert one == other
    assert len(one["commands"]) == 1 + 6


def test_commands_that_race_across_nodes_all_count_once(nodes, key):
    url = f"/v1/campaigns/{ask(nodes[0], key, 'POST', '/v1/campaigns', CAMPAIGN, 201)['id']}"
    numbers = random.Random(0).sample([*range(12)] * 2, 24)

    def explore(place):
        sent = "POST", f"{url}/commands", {"type": "explore"}
        return ask(nodes[place % 2], key, *sent, Idempotency_Key=str(numbers[place]))["version"]

    with ThreadPoolExecutor(8) as pool:
        assert len(set(pool.map(explore, range(24)))) == 12
    assert len(ask(nodes[1], key, "GET", url)["planets"]) == 12


def test_a_new_revision_and_a_deletion_are_seen_at_once_on_the_other_node(nodes, key):
    id = ask(nodes[0], key, "POST", "/v1/maps", drawn("y y"), 201)["id"]
    check = "POST", "/v1/detection", CHECK | {"map": id, "target": {"hex": "1,0"}}
    assert ask(nodes[1], key, *check)["line"][0]["terrain"] == ["yellow"]
    ask(nodes[0], key, "PUT", f"/v1/maps/{id}", drawn("y g"))
    assert ask(nodes[1], key, *check)["line"][0]["terrain"] == ["green"]
    ask(nodes[0], key, "DELETE", f"/v1/maps/{id}", status=204)
    ask(nodes[1], key, *check, 422)


def test_revocations_reach_the_other_node(nodes, key):
    one, other = nodes
    url, tokens = new_game(one, key)
    reader, leaked = ask(one, key, "POST", "/v1/tokens", {}, 201), one.new_key("leaked")
    for secret in tokens["sides"]["red"], reader["token"], leaked:
        ask(other, secret, "GET", "/v1/me")
    ask(one, key, "POST", f"{url}/tokens", {"side": "red"}, 201)
    ask(other, tokens["sides"]["red"], "GET", "/v1/me", status=401)
    ask(one, key, "DELETE", f"/v1/tokens/{reader['id']}", status=204)
    gravline("keys", "revoke", "leaked", GRAVLINE_DATABASE_URL=one.database_url)
    for secret in reader["token"], leaked:
        eventually(
            lambda s=secret: ask(other, s, "GET", "/v1/me", status=None).status_code == 401, 10
        )


def test_a_long_poll_on_one_node_hears_of_a_command_on_the_other(nodes, key):
    url, tokens = new_game(nodes[0], key)
    view = ask(nodes[1], tokens["spectator"], "GET", url)
    with ThreadPoolExecutor(1) as pool:
        path = f"{url}/events?wait=25&after={view['version']}"
        poll = pool.submit(ask, nodes[1], tokens["spectator"], "GET", path)
        eventually(lambda: metric(nodes[1], "gravline_waiters") == 1)
        ask(nodes[0], key, "POST", f"{url}/commands", {"type": "end_game"})
        assert poll.result(15)["events"][0]["seq"] == view["version"] + 1


def test_migrate_prepares_a_database_and_a_newer_one_is_refused_in_one_line(postgresql):
    url = postgresql.new_database()
    assert gravline("migrate", GRAVLINE_DATABASE_URL=url).returncode == 0
    with psycopg.connect(url) as connection:
        assert connection.execute("UPDATE alembic_version SET version_num = '9999'").rowcount == 1
    done = gravline("serve", "--port", "0", GRAVLINE_DATABASE_URL=url)
    (line,) = done.stderr.splitlines()
    assert done.returncode == 1
    assert "made by a newer Gravline (migration 9999)" in line


def assert_unavailable(response):
    assert (response.status_code, response.headers["Retry-After"]) == (503, "2")


def test_a_node_outlives_its_database_and_a_worker_killed_meanwhile():
    with private_postgresql() as postgresql, serving(postgresql.new_database()) as node:
        key = node.new_key()
        url, _ = new_game(node, key)
        postgresql.stop()
        with_password = node.database_url.replace("@", ":hush@")
        done = gravline("serve", "--port", "0", GRAVLINE_DATABASE_URL=with_password)
        (line,) = done.stderr.splitlines()
        assert line.startswith("Error: Cannot use the database at postgresql://gravline:***@")
        assert "hush" not in line

        (worker,) = web_workers(node.process.pid)
        os.kill(worker, signal.SIGKILL)
        eventually(lambda: set(web_workers(node.process.pid)) - {worker})
        ask(node, None, "GET", "/healthz")
        ask(node, None, "POST", "/v1/detection", CHECK)
        assert_unavailable(ask(node, None, "GET", "/readyz", status=None))
        assert_unavailable(ask(node, key, "GET", url, status=None))

        postgresql.start()
        ask(node, None, "GET", "/readyz")
        ask(node, key, "GET", url)


def test_a_database_that_hangs_is_an_outage_too(start_app):
    with private_postgresql() as postgresql:
        client = keyed(start_app(postgresql.new_database(), GRAVLINE_DATABASE_TIMEOUT_S="1"))
        client.post("/v1/campaigns", CAMPAIGN, 201)
        with ThreadPoolExecutor(2) as pool, frozen(postgresql.process):
            asked = ("POST", "/v1/campaigns", CAMPAIGN), ("GET", "/readyz")
            for answer in [pool.submit(client.send, *each) for each in asked]:
                assert_unavailable(answer.result(30))
            Client(client.app).post("/v1/detection", CHECK)
        assert len(client.get("/v1/campaigns")["items"]) == 1


def test_a_lock_that_is_never_released_and_a_read_only_database_are_outages(postgresql, start_app):
    url = postgresql.new_database()
    client = keyed(start_app(url, GRAVLINE_DATABASE_TIMEOUT_S="1"))
    with psycopg.connect(url) as rival:
        rival.execute("SELECT 1 FROM keys FOR UPDATE")
        assert_unavailable(client.send("POST", "/v1/campaigns", CAMPAIGN))
    client.post("/v1/campaigns", CAMPAIGN, 201)
    standby = start_app(f"{url}?options=-cdefault_transaction_read_only%3Don")
    assert_unavailable(Client(standby, client.secret).send("POST", "/v1/campaigns", CAMPAIGN))
    assert len(client.get("/v1/campaigns")["items"]) == 1


def test_a_locked_or_full_sqlite_file_is_an_outage_that_loses_nothing(start_app, tmp_path):
    app = start_app(f"sqlite:///{tmp_path}/a.db", GRAVLINE_DATABASE_TIMEOUT_S="1")
    client, service = keyed(app), app.extensions["gravline"]
    with closing(sqlite3.connect(tmp_path / "a.db")) as rival:
        rival.execute("BEGIN IMMEDIATE")
        assert_unavailable(client.send("POST", "/v1/campaigns", CAMPAIGN))
    with service.database.read() as connection:  # the pool's latest, so the next request's too
        connection.exec_driver_sql("PRAGMA max_page_count = 1")
    assert_unavailable(client.send("POST", "/v1/maps", plains(200, 200)))
    stored = {item["id"] for item in client.get("/v1/maps")["items"]}
    assert stored == service.built_ins["map"].keys()
