"""Generates both example clients as their READMEs say, and runs them against a live server."""

import json
import re
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
import requests

from tests.front_ends.relay import relay
from tests.support.servers import ROOT, environment

FROM_THE_FUTURE = {"seq": 99, "type": "eclipse", "at": "2030-01-01T00:00:00Z", "text": "Dark."}

# Each line marked `wrong` must be refused, and no other.
TYPESCRIPT_CHECKS = """\
import type { components, operations } from "./gravline.js";
type S = components["schemas"];
export function read(game: S["GameEvent"], battle: S["BattleEvent"], order: S["GameCommand"]) {
  if (game.type === "moved") game.path.length;
  if (game.type === "moved") game.hit; // wrong
  game.path; // wrong
  game.type === "mvoed"; // wrong
  if (battle.type === "vehicle_stalled") battle.unit.length;
  if (battle.type === "rain_started") battle.unit; // wrong
  if (order.type === "fire") order.target;
  if (order.type === "fire") order.to; // wrong
}
export const orders: S["GameCommand"][] = [
  { type: "move", unit: "r1", to: "3,5" },
  { type: "move", to: "3,5" }, // wrong
  { type: "move", unit: "r1", target: "b1" }, // wrong
  { type: "teleport" }, // wrong
];
export function wait(view: S["Game"], item: S["LogSummary"], me: S["Credential"]) {
  view.status === "finished";
  view.status === "finsihed"; // wrong
  item.status === "playing";
  item.status === "palying"; // wrong
  me.role === "spectator";
  me.role === "spectater"; // wrong
}
export const looks: operations["get_game"]["parameters"]["query"][] = [
  { role: "referee" },
  { role: "refree" }, // wrong
];
export const lists: operations["list_games"]["parameters"]["query"][] = [
  { status: "open" },
  { status: "opne" }, // wrong
];
export const turn: S["BattleCommand"] = { type: "start_turn" };
export const spend: S["CampaignCommand"] = { type: "spend" }; // wrong
export const defaultsMayBeLeftOut: S["OddsRequest"] = {
  map: { rows: ["green"] }, chart: "T", firer: { hex: "0,0" }, target: { hex: "0,0" },
};
"""
PYTHON_CHECKS = """\
from gravline_client import AuthenticatedClient, models
from gravline_client.api.games import get_game, list_games, send_game_command as send
def read(receipt: models.GameReceipt, client: AuthenticatedClient) -> None:
    event = receipt.events[0]
    print(event.seq, event.type_, event.text)
    print(event.path)  # wrong
    if isinstance(event, models.GameEventMoved):
        print(event.path[0].col)
        print(event.hit)  # wrong
    send.sync("id", client=client, body=models.GameCommandMove("move", "r1", to="3,5"))
    send.sync("id", client=client, body={"type": "end_turn"})  # wrong
    models.GameCommandMove("fire", "r1")  # wrong
    models.GameCommandMove("move", "r1", target="b1")  # wrong
def narrow(order: models.GameCommandMove | models.GameCommandFire) -> None:
    if order.type_ == "fire":
        print(order.target)
        print(order.to)  # wrong
def wait(view: models.Game, item: models.LogSummary, me: models.Credential) -> None:
    print(view.status == "finished", item.status == "playing", me.role == "spectator")
    print(view.status == "finsihed")  # wrong
    print(item.status == "palying")  # wrong
    print(me.role == "spectater")  # wrong
def look(client: AuthenticatedClient) -> None:
    get_game.sync("id", client=client, role="referee")
    get_game.sync("id", client=client, role="refree")  # wrong
    list_games.sync(client=client, status="open")
    list_games.sync(client=client, status="opne")  # wrong
"""
PYTHON_FILES = """\
import io
from gravline_client.api.map_import import import_map
from gravline_client.api.pictures import draw_map_png, draw_map_svg
from gravline_client.types import File
from play import client, ok
map = ok(import_map.sync(client=client, body=File(io.BytesIO(b"yellow,green\\nblue,brown"))))
print(map.rows)
for draw in (draw_map_png, draw_map_svg):
    print(ok(draw.sync(map.id, client=client)).payload.read(4))
"""


def run(folder, *command, check=True, **variables):
    env = environment(**variables)
    done = subprocess.run(command, cwd=folder, env=env, capture_output=True, text=True, timeout=600)
    assert not (check and done.returncode), done.stdout + done.stderr
    return done.stdout + done.stderr


def build(example, folder, server, key):
    """Run the README's commands, and return all that they printed."""
    left_over = (ROOT / "examples" / example / ".gitignore").read_text().replace("/", "").split()
    skip = shutil.ignore_patterns(*left_over, ".*", "node_modules", "dist")
    shutil.copytree(ROOT / "examples" / example, folder, ignore=skip)
    [commands] = re.findall(r"```sh\n(.*?)```", (folder / "README.md").read_text(), re.S)
    quiet = {"npm_config_audit": "false", "PIP_DISABLE_PIP_VERSION_CHECK": "1"}
    return run(folder, "bash", "-ec", commands, GRAVLINE=server.url, KEY=key, **quiet)


@pytest.fixture(scope="module")
def key(server):
    return server.new_key()


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("clients")


@pytest.fixture(scope="module")
def printed(folder, server, key):
    """By language. A failure is raised only in the tests that ask for that language's `result`."""
    with ThreadPoolExecutor() as pool:
        return {
            language: pool.submit(build, f"{language}-client", folder / language, server, key)
            for language in ("typescript", "python")
        }


@pytest.fixture
def typescript(folder, printed):
    printed["typescript"].result()
    return folder / "typescript"


@pytest.fixture
def python(folder, printed):
    printed["python"].result()
    return folder / "python"


@pytest.fixture(scope="module")
def document(server):
    return requests.get(f"{server.url}/openapi.json", timeout=60).json()


def operation_ids(document):
    items = document["paths"].values()
    return {item[verb]["operationId"] for item in items for verb in item if verb != "parameters"}


def marked_wrong(name, source):
    lines = enumerate(source.splitlines(), 1)
    return {(name, str(number)) for number, line in lines if line.endswith(" wrong")}


@pytest.mark.parametrize("language", ["typescript", "python"])
def test_the_script_plays_a_game_and_reports_what_the_server_recorded(
    language, printed, server, key
):
    output = printed[language].result()
    id, status, turn = re.search(r"Game (\S+) is (\w+) in turn (\d+)", output).groups()
    assert (status, turn) == ("playing", "4") or (status == "finished" and int(turn) > 1)
    address, headers = f"{server.url}/v1/games/{id}/events", {"Authorization": f"Bearer {key}"}
    events = requests.get(address, headers=headers, timeout=60).json()["events"]
    shots = [event for event in events if event["type"] == "fired" and not event["reaction"]]
    assert shots
    for shot in shots:
        assert f"{shot['unit']} {'hit' if shot['hit'] else 'missed'} {shot['target']}" in output
    first = next(event for event in events if event["type"] == "moved")
    assert f"red: {first['unit']} entered {len(first['path'])} hexes" in output


@pytest.mark.parametrize(
    ("language", "command"),
    [("typescript", ["node", "dist/play.js"]), ("python", [".venv/bin/python", "play.py"])],
)
def test_the_script_survives_events_and_fields_from_a_later_release(
    language, command, folder, printed, server, key
):
    def from_a_later_release(answer):
        body = answer.json()
        if "events" in body:
            body["events"] = [each | {"mood": 1} for each in [FROM_THE_FUTURE, *body["events"]]]
        return json.dumps(body | {"weather": "fine"} if "version" in body else body).encode()

    def story(output):
        return re.findall(r"^(?:red|blue): (.*)", output, re.M)

    usual = story(printed[language].result())
    with relay(server, from_a_later_release) as address:
        told = story(run(folder / language, *command, GRAVLINE=address, KEY=key))
    assert told[0] == "Dark."
    assert [line for line in told if line != "Dark."] == usual


def test_typescript_has_every_operation_and_schema(typescript, printed, document):
    assert not re.search(r"⚠|✘", printed["typescript"].result())
    types = (typescript / "gravline.d.ts").read_text()
    deliveries = {item["post"]["operationId"] for item in document["webhooks"].values()}
    assert set(re.findall(r'operations\["(\w+)"\]', types)) == operation_ids(document) | deliveries
    assert set(re.findall(r"^ {8}(\w+): ", types, re.M)) >= set(document["components"]["schemas"])


def test_python_has_every_operation_and_schema(python, document):
    package = python / "gravline_client"
    modules = {file.stem for file in package.glob("api/*/[a-z]*.py")}
    assert modules == operation_ids(document)
    classes = set(re.findall(r'"(\w+)"', (package / "models/__init__.py").read_text()))
    schemas = document["components"]["schemas"]
    assert classes >= {name for name, schema in schemas.items() if "properties" in schema}


def test_typescript_narrows_commands_and_events_on_their_type(typescript):
    (typescript / "checks.ts").write_text(TYPESCRIPT_CHECKS)
    output = run(typescript, "npx", "tsc", "--noEmit", "--skipLibCheck", check=False)
    refused = set(re.findall(r"^(\S+)\((\d+),\d+\): error", output, re.M))
    assert refused == marked_wrong("checks.ts", TYPESCRIPT_CHECKS), output


def test_mypy_passes_the_script_and_narrows_commands_and_events(python):
    (python / "checks.py").write_text(PYTHON_CHECKS)
    options = ["--strict", "--follow-imports=silent", "--python-executable=.venv/bin/python"]
    output = run(
        python, sys.executable, "-m", "mypy", *options, "play.py", "checks.py", check=False
    )
    refused = set(re.findall(r"^(\S+):(\d+): error", output, re.M))
    assert refused == marked_wrong("checks.py", PYTHON_CHECKS), output


def test_the_python_client_sends_files_and_fetches_pictures(python, server, key):
    output = run(python, ".venv/bin/python", "-c", PYTHON_FILES, GRAVLINE=server.url, KEY=key)
    assert output.splitlines() == ["['yellow green', 'blue brown']", r"b'\x89PNG'", "b'<svg'"]
