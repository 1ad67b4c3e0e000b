import json
import logging
import re
import socket
from http.client import HTTPConnection, HTTPResponse
from urllib.parse import urlsplit

import pytest
import requests
from prometheus_client.parser import text_string_to_metric_families

from service.errors import CannotStart
from service.operations.calculations import calculations
from service.settings import DEFAULTS, Rate, Settings
from tests.support.clients import Client
from tests.support.databases import empty_database
from tests.support.servers import ROOT, eventually, gravline, serving

TOKEN = "a-token-for-metrics"
CHECK = {"map": "demo", "chart": "T", "firer": {"hex": "0,0", "ew": 3}, "target": {"hex": "1,1"}}


@pytest.fixture(scope="module")
def node(tmp_path_factory):
    with (
        empty_database(tmp_path_factory.mktemp("node")) as url,
        serving(url, 2, GRAVLINE_METRICS_TOKEN=TOKEN) as running,
    ):
        yield running


def logged(node, request_id):
    """Every line after the two of greeting must be JSON."""
    lines = [json.loads(line) for line in node.log.read_text().split("\n")[2:-1]]
    return [line for line in lines if line.get("request_id") == request_id]


def samples(node, name):
    text = requests.get(f"{node.url}/metrics", headers={"Authorization": f"Bearer {TOKEN}"}).text
    families = text_string_to_metric_families(text)
    return {
        tuple(s.labels.values()): s.value for f in families for s in f.samples if s.name == name
    }


def raw(node, request, then_close=False):
    with socket.create_connection(("127.0.0.1", urlsplit(node.url).port), 30) as connection:
        connection.sendall(request)
        if then_close:
            connection.shutdown(socket.SHUT_WR)
        response = HTTPResponse(connection)
        response.begin()
        return response, json.loads(response.read())


def test_each_answer_has_its_own_request_id_or_the_callers_if_that_is_plain(anyone):
    def id_for(given=None):
        headers = {"X-Request-Id": given} if given else {}
        return anyone.send("GET", "/nowhere", headers=headers).headers["X-Request-Id"]

    assert id_for() != id_for()
    assert id_for("bot-1:42") == "bot-1:42"
    for unfit in '"quoted"', "x" * 101, "gravline_key_0123":
        assert len(id_for(unfit)) == 24


def test_a_failure_is_logged_under_the_id_that_its_caller_sees(app, monkeypatch, caplog):
    monkeypatch.setattr(calculations, "detection_report", lambda *_: 1 / 0)
    with caplog.at_level(logging.ERROR):
        response = app.test_client().post("/v1/detection", json=CHECK)
    assert (response.status_code, response.json["code"]) == (500, "internal_error")
    assert [record.request_id for record in caplog.records] == [response.headers["X-Request-Id"]]


def test_the_log_greets_the_host_and_then_is_json_without_secrets(node):
    key = node.new_key()
    headers = {"Authorization": f"Bearer {key}", "Idempotency-Key": "hush-1"}
    id = requests.get(f"{node.url}/v1/me", headers=headers).json()["id"]
    token = requests.post(f"{node.url}/v1/tokens", headers=headers).json()["token"]
    raw(node, f"GET /v1/me HTTP/1.1\r\nAuthorization {key}\r\n\r\n".encode())
    answer = requests.get(f"{node.url}/v1/maps/{token}?seed=hush-2", headers=headers)
    (line,) = eventually(lambda: logged(node, answer.headers["X-Request-Id"]), 30)
    expected = {"method": "GET", "operation": "get_map", "status": 422, "code": "invalid"}
    assert line == line | expected | {"credential": id, "address": "127.0.0.1"}
    log = node.log.read_text()
    assert log.startswith("Gravline keeps its data in ")
    assert "gravline keys create NAME" in log
    assert not any(secret in log for secret in (key[-20:], token[-20:], "hush", TOKEN))


def test_metrics_are_off_by_default_and_otherwise_need_their_own_token(
    owner, start_app, database_url
):
    assert "GRAVLINE_METRICS_TOKEN" in owner.get("/metrics", 404)["detail"]
    client = Client(start_app(database_url, GRAVLINE_METRICS_TOKEN=TOKEN))
    client.get("/metrics", 401)
    client.using("é" + TOKEN).get("/metrics", 401)
    assert "gravline_waiters 0.0" in client.using(TOKEN).send("GET", "/metrics").text


def test_metrics_add_up_both_workers_under_labels_that_callers_cannot_choose(node):
    eventually(lambda: samples(node, "gravline_worker_starts_total") == {(): 2}, 30)
    ids = []

    def both_have_served():
        answer = requests.get(f"{node.url}/v1/charts/no-{len(ids)}")
        requests.get(f"{node.url}/no-{len(ids)}")
        ids.append(answer.headers["X-Request-Id"])
        return len({line["pid"] for id in ids for line in logged(node, id)}) == 2

    eventually(both_have_served, 30)
    eventually(
        lambda: samples(node, "gravline_requests_total").get(("get_chart", "404")) == len(ids), 30
    )
    assert samples(node, "gravline_request_seconds_count")["get_chart",] == len(ids)
    assert "no-" not in str(samples(node, "gravline_requests_total"))


@pytest.mark.parametrize(
    ("status", "sent"),
    [
        (400, b"hello\r\n\r\n"),
        (400, b"GET /v1/maps/my map HTTP/1.1\r\nHost: a\r\n\r\n"),
        (400, b"POST /v1/fire HTTP/1.1\r\nHost: a\r\nContent-Length: many\r\n\r\n"),
        (400, b"POST /v1/fire HTTP/1.1\r\nHost: a\r\nContent-Length: 9\r\n\r\n{}"),
        (400, b"POST /v1/fire HTTP/1.1\r\nHost: a\r\nTransfer-Encoding: chunked\r\n\r\nzz\r\n"),
        (400, b"POST /v1/fire HTTP/1.1\r\nHost: a\r\nTransfer-Encoding: morse\r\n\r\n"),
        (414, b"GET /" + b"a" * 9000 + b" HTTP/1.1\r\nHost: a\r\n\r\n"),
        (417, b"POST /v1/fire HTTP/1.1\r\nHost: a\r\nExpect: victory\r\n\r\n"),
        (431, b"GET / HTTP/1.1\r\nHost: a\r\nCookie: " + b"a" * 2_000_000 + b"\r\n\r\n"),
        (431, b"GET / HTTP/1.1\r\nHost: a\r\n" + b"A: b\r\n" * 101 + b"\r\n"),
    ],
    ids=lambda value: str(value)[:70],
)
def test_malformed_http_is_answered_with_a_problem(node, status, sent):
    response, problem = raw(node, sent, then_close=True)
    assert response.status == problem["status"] == status
    assert response.headers["Content-Type"] == "application/problem+json"
    assert response.headers["Access-Control-Allow-Origin"] == "*"
    assert eventually(lambda: logged(node, response.headers["X-Request-Id"]), 30)


def test_requests_sent_without_a_pause_are_all_answered_in_order(node):
    """Each is larger than one read of the socket, so the next is always waiting there."""
    body = json.dumps(CHECK).ljust(10_000)
    head = f"POST /v1/detection HTTP/1.1\r\nHost: a\r\nContent-Length: {len(body)}\r\n"
    sent = "".join(f"{head}X-Request-Id: burst-{n}\r\n\r\n{body}" for n in range(40))
    with socket.create_connection(("127.0.0.1", urlsplit(node.url).port), 30) as connection:
        connection.sendall(sent.encode())
        connection.shutdown(socket.SHUT_WR)
        with connection.makefile() as file:
            answers = file.read()
    assert re.findall(r"X-Request-Id: burst-(\d+)", answers) == [str(n) for n in range(40)]
    assert answers.count('"distance":2') == 40


@pytest.mark.parametrize("headers", [{}, {"Connection": "close"}])
@pytest.mark.parametrize("chunked", [False, True])
def test_a_client_that_sends_all_of_a_huge_body_first_can_read_its_413(node, headers, chunked):
    pieces = [b" " * 2**20] * 30
    connection = HTTPConnection("127.0.0.1", urlsplit(node.url).port, timeout=60)
    connection.request("POST", "/v1/fire", pieces if chunked else b"".join(pieces), headers)
    assert json.loads(connection.getresponse().read())["code"] == "too_large"
    connection.close()


@pytest.mark.parametrize("padding", [0, 65_536, 2**21 - len(json.dumps(CHECK))])
def test_a_body_in_chunks_is_read_whole_up_to_the_limit(node, padding):
    pieces = iter([b" " * padding, json.dumps(CHECK).encode()])
    assert requests.post(f"{node.url}/v1/detection", data=pieces).json()["distance"] == 2


@pytest.mark.parametrize(
    ("name", "value", "advice"),
    [
        ("RATE_LIMIT", "fast", "like 600/minute"),
        ("RATE_LIMIT", "0/minute", "like 600/minute"),
        ("MAX_WAITERS", "-1", "from 0 to 2000"),
        ("QUOTA_MB", "2GB", "a whole number"),
        ("TRUSTED_PROXIES", "10.0.0.1", "from 0 to 10"),
        ("LOG_LEVEL", "loud", "one of debug"),
        ("METRICS_TOKEN", "hush", "at least 16"),
        ("REDIS_URL", "http://:hush@127.0.0.1", "like redis://"),
        ("DATABASE_URL", "mysql://a:hush@127.0.0.1/c", "mysql is not supported"),
        ("DB_URL", "hush", "Did you mean GRAVLINE_DATABASE_URL?"),
        ("RATELIMIT", "off", "Did you mean GRAVLINE_RATE_LIMIT?"),
    ],
)
def test_a_bad_setting_is_named_with_its_fix(start_app, database_url, name, value, advice):
    with pytest.raises(CannotStart) as refused:
        start_app(database_url, **{f"GRAVLINE_{name}": value})
    assert str(refused.value).startswith(f"GRAVLINE_{name} ")
    assert advice in str(refused.value)
    assert "hush" not in str(refused.value)


def test_the_variables_of_clients_and_of_kubernetes_do_not_stop_a_start():
    others = ["API_KEY", "BASE_URL", "KEY", "PORT", "READ_TOKEN", "SERVICE_HOST", "TOKEN", "URL"]
    variables = {f"GRAVLINE_{name}": "x" for name in others}
    settings = Settings.read(variables | {"GRAVLINE_RATE_LIMIT": "5 per Second"})
    assert (settings.ignored, settings.rate_limit) == (tuple(variables), Rate(5, 1))


def test_a_port_in_use_is_one_line(node):
    port = urlsplit(node.url).port
    done = gravline("serve", "--port", port, GRAVLINE_DATABASE_URL=node.database_url)
    assert done.returncode == 1
    assert done.stderr == f"Error: Port {port} is in use. Choose another with --port.\n"


def test_the_hosting_page_gives_every_setting_with_its_default():
    page = (ROOT / "docs/hosting.md").read_text()
    for name, default in DEFAULTS.items():
        assert f"| `GRAVLINE_{name}` | {default and f'`{default}`'}" in page
