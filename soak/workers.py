"""Workers are killed in mid-turn and in mid-simulation."""

import json
import os
import random
import signal
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from pathlib import Path
from threading import Event

from benchmarks.mirrored import mirrored
from benchmarks.servers import background_workers, children
from service.formats.games.styles import STYLES
from service.json_values import Json
from service.operations.play.local_games import LocalGame, computer_player
from service.rules.computer.player import Computer
from service.rules.game.commands import EndTurn
from service.rules.game.words.wording import command_json
from soak import audit
from soak.findings import Findings
from soak.nodes import SETTINGS, Request, new_keys, send
from tests.hosting.services import private_postgresql
from tests.support.servers import Server, gravline, serving

_CHARTS = "DFHMT"
_CLIENTS = 2
_BETWEEN_GAMES_S = 0.5  # or they would leave the simulation no time
_PATIENCE_S = 300


def on_sqlite(findings: Findings, folder: Path) -> None:
    """One node on SQLite, whose worker is killed again and again"""
    _play_through(findings, folder, f"sqlite:///{folder}/gravline.db", 1)


def on_postgresql(findings: Findings, folder: Path) -> None:
    """Two nodes on PostgreSQL, whose workers are killed again and again"""
    with private_postgresql() as postgresql:
        _play_through(findings, folder, postgresql.new_database(), 2)


class _Host:
    def __init__(self, nodes: list[Server]) -> None:
        self.nodes, (self.key,) = nodes, new_keys(nodes[0].database_url, 1)

    def ask(self, path: str, body: Json | None = None) -> Json:
        answer = send(random.choice(self.nodes), self.key, Request(path, body))
        assert answer.status < 300, f"{path}: {answer}"
        return answer.json

    def wait_for(self, path: str, **wanted: object) -> Json:
        """Until the answer has one of these values."""
        give_up = time.monotonic() + _PATIENCE_S
        while not any((answer := self.ask(path)).get(k) == v for k, v in wanted.items()):
            assert time.monotonic() < give_up, f"{path} is stuck."
            time.sleep(0.05)
        return answer


def _play_through(findings: Findings, folder: Path, url: str, count: int) -> None:
    kills, simulated = (2, 80) if findings.quick else (10, 1000)
    with ExitStack() as stack:
        host = _Host([stack.enter_context(serving(url, **SETTINGS)) for _ in range(count)])
        asked = {"scenario": mirrored("soak", "T"), "games": simulated, "seed": "soak"}
        simulation = f"/v1/simulations/{host.ask('/v1/simulations', asked)['id']}"
        enough, numbers, struck = Event(), iter(range(10**6)), []
        with ThreadPoolExecutor(_CLIENTS) as clients:
            playing = [clients.submit(_play, host, numbers, enough) for _ in range(_CLIENTS)]
            try:
                # A short turn may end just before its kill, which then does not count.
                while sum(in_turn for in_turn, _ in struck) < kills and len(struck) < 5 * kills:
                    struck.append(_kill(host, simulation, len(struck)))
            finally:
                enough.set()
            games = dict(game for each in playing for game in each.result())
        results = host.wait_for(simulation, status="finished")["results"]
        in_turn, in_simulation = (sum(column) for column in zip(*struck, strict=True))
        findings.check(
            f"{len(games)} games and a simulation finish through {len(struck)} kills:"
            f" {in_turn} in mid-turn, {in_simulation} in mid-simulation",
            [] if in_turn and in_simulation else ["The kills came at the wrong times."],
        )
        findings.check(
            "Each game has just the commands that it has with no server",
            [fault for id, body in games.items() for fault in _differences(host, id, body)],
        )
        findings.check("Every log folds to its snapshot", list(audit.unfolded(url)))
    findings.check(
        f"The results of {simulated:,} games are those of `gravline simulate`",
        [] if results == _simulated_alone(folder, asked) else [json.dumps(results)],
    )


def _play(host: _Host, numbers: Iterator[int], enough: Event) -> list[tuple[str, Json]]:
    """In every other game red is a person, who only ends turns."""
    games = []
    while not enough.wait(_BETWEEN_GAMES_S):
        number = next(numbers)
        body = mirrored(f"soak-{number}", _CHARTS[number % 5]) | {"seed": str(number)}
        for side in body["sides"][number % 2 :]:
            side["computer"] = "veteran"
        games.append((id := host.ask("/v1/games", body)["id"], body))
        url, person = f"/v1/games/{id}", {"active_side": "red"} if number % 2 else {}
        while host.wait_for(url, status="finished", **person)["status"] != "finished":
            host.ask(f"{url}/commands?side=red", {"type": "end_turn"})
    return games


def _kill(host: _Host, simulation: str, number: int) -> tuple[bool, bool]:
    """Once the worker is at work. Whether a turn was half played, and a simulation under way."""
    node, give_up = host.nodes[number % len(host.nodes)], time.monotonic() + _PATIENCE_S
    before = host.ask(simulation)["played"]
    while True:
        assert time.monotonic() < give_up, "The worker did not come back."
        now = host.ask(simulation)
        if workers := background_workers(node.process.pid):
            over = now["status"] == "finished"
            if over or (children(workers[0]) and now["played"] > before):
                break
        time.sleep(0.1)
    while not _in_mid_turn(host) and time.monotonic() < give_up:
        time.sleep(0.01)
    with suppress(ProcessLookupError):
        os.kill(workers[0], signal.SIGKILL)
    in_turn = _in_mid_turn(host)
    while workers[0] in background_workers(node.process.pid):
        time.sleep(0.05)
    return in_turn, not over


def _in_mid_turn(host: _Host) -> bool:
    for game in host.ask("/v1/games?status=playing")["items"]:
        view = host.ask(f"/v1/games/{game['id']}")
        if any(unit["moved"] and unit["side"] == view["active_side"] for unit in view["units"]):
            return True
    return False


def _differences(host: _Host, id: str, body: Json) -> Iterator[str]:
    game = LocalGame.start(body)
    computer = computer_player(
        Computer(game.rules.board, game.rules.ruleset), STYLES["veteran"], body["seed"]
    )
    players = {
        s["id"]: computer if "computer" in s else lambda *_: EndTurn() for s in body["sides"]
    }
    expected = [command_json(played.command) for played in game.play(players)]
    kept = [entry["command"] for entry in host.ask(f"/v1/games/{id}/export")["commands"][1:]]
    if kept != expected:
        yield f"{id} has {len(kept)} commands, which are not the {len(expected)} expected."


def _simulated_alone(folder: Path, asked: Json) -> list[Json]:
    (file := folder / "scenario.json").write_text(json.dumps(asked["scenario"]))
    done = gravline("simulate", file, "--games", asked["games"], "--seed", asked["seed"], "--json")
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)["results"]
