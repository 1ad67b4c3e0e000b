"""docker-compose.yml, read by Compose and run as plain processes. No image is built."""

import json
import os
import re
import shutil
import socket
import subprocess
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from functools import partial
from types import SimpleNamespace

import pytest
import requests

from service.api.problems import title_of
from service.settings import DEFAULTS
from tests.hosting.nodes import CAMPAIGN, CHECK, COMPUTERS, METRICS, ask, metric
from tests.hosting.services import private_postgresql, private_redis
from tests.support import contract
from tests.support.jobs import worker_of
from tests.support.servers import ROOT, environment, eventually, free_port, serving

SETTINGS = METRICS | {"GRAVLINE_RATE_LIMIT": "200/hour"}


def program(name):
    found = shutil.which(name, path=f"{os.environ['PATH']}{os.pathsep}/usr/sbin")
    assert found, f"Install {name}"
    return found


def compose(**variables):
    command = [program("docker-compose"), "--env-file", os.devnull, "config", "--format", "json"]
    env = {"PATH": os.environ["PATH"], **variables}
    done = subprocess.run(command, cwd=ROOT, env=env, capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")
    return json.loads(done.stdout)


def listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@contextmanager
def proxy(service, nodes, folder):
    """The committed file, on a free port. An upstream stands in for Docker's name server."""
    (mount,), (published,), port = service["volumes"], service["ports"], free_port()
    site = (ROOT / mount["source"]).read_text()
    for old, new in {
        f"listen {published['target']};": f"listen 127.0.0.1:{port};",
        "set $nodes gravline:8000;": "set $nodes nodes;",
        "resolver 127.0.0.11 valid=5s ipv6=off;": "",
    }.items():
        assert old in site
        site = site.replace(old, new)
    servers = "".join(f"server {node.url.removeprefix('http://')} max_fails=0;" for node in nodes)
    scratch = "".join(
        f"{use}_temp_path {use};" for use in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    )
    (folder / "nginx.conf").write_text(
        "daemon off; master_process off; pid nginx.pid; user root; events {}"
        f" http {{ access_log off; {scratch} upstream nodes {{ {servers} }}\n{site} }}"
    )
    command = [program("nginx"), "-p", folder, "-c", "nginx.conf", "-e", "stderr"]
    with subprocess.Popen(command) as process:
        try:
            eventually(lambda: process.poll() is not None or listening(port))
            assert process.poll() is None
            yield SimpleNamespace(url=f"http://127.0.0.1:{port}")
        finally:
            process.terminate()


@pytest.fixture(scope="module")
def hosted(tmp_path_factory):
    services = compose(**SETTINGS)["services"]
    with private_postgresql() as postgresql, private_redis() as redis, ExitStack() as stack:
        url = postgresql.new_database()
        here = {"GRAVLINE_DATABASE_URL": url, "GRAVLINE_REDIS_URL": redis.url}
        migrate, node = services["migrate"], services["gravline"]
        subprocess.run(
            migrate["command"], env=environment(**migrate["environment"] | here), check=True
        )
        options = [*node["command"][2:], "--host", "127.0.0.1"]
        nodes = [
            stack.enter_context(
                serving(url, 2, False, options, **without_url(node["environment"] | here))
            )
            for _ in range(node["deploy"]["replicas"])
        ]
        for each in nodes:
            each.wait_until_up()
        front = stack.enter_context(
            proxy(services["proxy"], nodes, tmp_path_factory.mktemp("proxy"))
        )
        worker = services["worker"]
        env = environment(**worker["environment"] | here)
        start_worker = partial(subprocess.Popen, worker["command"], env=env)
        key = nodes[0].new_key()
        yield SimpleNamespace(url=front.url, nodes=nodes, key=key, start_worker=start_worker)


def without_url(settings):
    return {name: value for name, value in settings.items() if name != "GRAVLINE_DATABASE_URL"}


def test_only_the_proxy_can_be_reached_from_outside_and_by_default_only_from_this_machine():
    config = compose()
    services = config["services"]
    assert [name for name, service in services.items() if "ports" in service] == ["proxy"]
    assert [port["host_ip"] for port in services["proxy"]["ports"]] == ["127.0.0.1"]
    assert config["networks"]["inside"]["internal"]
    assert not config["networks"]["outside"].get("internal")
    calling_out = {name for name, service in services.items() if "outside" in service["networks"]}
    assert calling_out == {"proxy", "worker"}  # the worker sends the webhooks
    assert all("inside" in service["networks"] for service in services.values())
    assert [volume["type"] for volume in services["postgres"]["volumes"]] == ["volume"]


def test_nodes_wait_for_the_migration_and_get_every_setting_and_any_password():
    services = compose(POSTGRES_PASSWORD="p@ss/word")["services"]
    node = services["gravline"]
    assert node["depends_on"]["migrate"]["condition"] == "service_completed_successfully"
    assert node["environment"].keys() == {"PGPASSWORD", *(f"GRAVLINE_{name}" for name in DEFAULTS)}
    passwords = (
        node["environment"]["PGPASSWORD"],
        services["postgres"]["environment"]["POSTGRES_PASSWORD"],
    )
    assert passwords == ("p@ss/word", "p@ss/word")


def test_the_image_copies_only_what_its_context_holds_and_does_not_run_as_root():
    dockerfile = (ROOT / "Dockerfile").read_text()
    copied = {
        n for line in re.findall(r"^COPY (\w.*) \S+$", dockerfile, re.M) for n in line.split()
    }
    assert copied == set(re.findall(r"^!(.*)$", (ROOT / ".dockerignore").read_text(), re.M))
    assert all((ROOT / name).exists() for name in copied)
    assert re.search(r"^USER [1-9]", dockerfile, re.M)


def test_the_images_health_check_tells_a_node_from_something_else(hosted):
    command = re.search(r"^HEALTHCHECK.*\n +CMD (.*)", (ROOT / "Dockerfile").read_text(), re.M)[1]
    command = command.replace("8000", hosted.nodes[0].url.rpartition(":")[2])

    def passes(text):
        return not subprocess.run(
            json.loads(text), env=environment(), capture_output=True
        ).returncode

    assert passes(command)
    assert not passes(command.replace("/healthz", "/nowhere"))


def test_play_and_long_polls_go_through_the_proxy_to_both_nodes(hosted):
    created = ask(hosted, hosted.key, "POST", "/v1/campaigns", CAMPAIGN, 201)
    url, red = f"/v1/campaigns/{created['id']}", created["tokens"]["sides"]["red"]
    with ThreadPoolExecutor(1) as pool:
        poll = pool.submit(
            ask, hosted, red, "GET", f"{url}/events?wait=25&after={created['version']}"
        )
        eventually(lambda: any(metric(node, "gravline_waiters") for node in hosted.nodes))
        for _ in range(4):
            ask(hosted, hosted.key, "POST", f"{url}/commands", {"type": "explore"})
        assert poll.result(15)["events"]
    assert len(ask(hosted, red, "GET", url)["planets"]) == 4
    commands = 'gravline_requests_total{operation="send_campaign_command"'
    eventually(lambda: [metric(node, commands) for node in hosted.nodes] == [2, 2])

    padded = json.dumps(ask(hosted, hosted.key, "GET", f"{url}/export")) + " " * 3 * 2**20
    headers = {"Authorization": f"Bearer {hosted.key}"}
    assert (
        requests.post(f"{hosted.url}/v1/campaigns/import", padded, headers=headers).status_code
        == 201
    )


def test_the_worker_and_not_the_nodes_plays_the_computer(hosted):
    url = f"/v1/games/{ask(hosted, hosted.key, 'POST', '/v1/games', COMPUTERS, 201)['id']}"
    assert not any(map(worker_of, hosted.nodes))
    assert metric(hosted.nodes[0], 'gravline_queued{queue="computer_games"}') == 1
    with hosted.start_worker() as worker:
        try:
            eventually(lambda: not metric(hosted.nodes[0], "gravline_overdue_seconds"))
        finally:
            worker.terminate()
    assert worker.returncode == 0
    assert ask(hosted, hosted.key, "GET", url)["status"] == "finished"


def test_one_rate_limit_covers_all_workers_whatever_address_a_client_claims(hosted):
    def generate(number):
        body = {"seed": "a", "width": 3, "height": 3}
        claim = f"198.51.100.{number}"
        return ask(hosted, None, "POST", "/v1/maps/generate", body, None, X_Forwarded_For=claim)

    assert [generate(number).status_code for number in range(22)] == [200] * 20 + [429] * 2


def assert_problem(response, status):
    assert response.status_code == response.json()["status"] == status
    assert response.headers["Content-Type"] == "application/problem+json"
    said = response.json()
    assert said.keys() >= set(contract.spec()["components"]["schemas"]["Problem"]["required"])
    assert said["title"] == title_of(status)
    assert response.headers["Access-Control-Allow-Origin"] == "*"


def test_what_the_proxy_refuses_is_a_problem_too(hosted):
    assert_problem(requests.post(f"{hosted.url}/v1/maps", b" " * 3 * 2**20), 413)
    assert_problem(
        ask(hosted, METRICS["GRAVLINE_METRICS_TOKEN"], "GET", "/metrics", status=None), 404
    )
    assert_problem(requests.get(f"{hosted.url}/v1/me", headers={"Cookie": "a" * 20_000}), 400)
    assert_problem(requests.get(f"{hosted.url}/{'a' * 20_000}"), 400)
    assert_problem(requests.request("TRACE", f"{hosted.url}/v1/me"), 400)


def test_one_node_carries_on_alone_and_with_none_the_proxy_answers_503(hosted):
    """Last, since it stops the nodes."""
    first, second = (node.process for node in hosted.nodes)
    first.terminate()
    first.wait(60)
    for _ in range(4):
        ask(hosted, hosted.key, "POST", "/v1/detection", CHECK)
    second.terminate()
    second.wait(60)
    response = ask(hosted, hosted.key, "POST", "/v1/detection", CHECK, None)
    assert_problem(response, 503)
    assert response.headers["Retry-After"] == "2"
