"""One key's use of the computer must not hold up another key's opponent."""

import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from itertools import cycle
from pathlib import Path
from statistics import quantiles
from typing import NamedTuple

from benchmarks.figures import ms
from service import limits
from service.formats.games.styles import STYLES
from service.json_values import Json
from soak.findings import Findings
from soak.nodes import Request, new_keys, send
from tests.support.servers import Server, serving

_SLOWER = 5  # times the idle p95, at most
_LONGEST_GAP_S = 2
_TURNS = 80  # timed beside each load, and as many without it
_PAST_A_WINDOW_S = 70  # of the rate limit
_PATIENCE_S = 120
_END_TURN = {"type": "end_turn"}
_DUEL = {"scenario": "first-contact", "seed": "a", "sides": [{"id": "blue", "computer": "veteran"}]}


class _Key(NamedTuple):
    node: Server
    secret: str

    def ask(self, path: str, body: Json | None = None, method: str | None = None) -> Json:
        answer = send(self.node, self.secret, Request(path, body, method=method))
        assert answer.status < 300, f"{path}: {answer}"
        return answer.json if answer.body else {}

    def start(self, things: str, body: Json) -> str:
        return f"/v1/{things}/{self.ask(f'/v1/{things}', body)['id']}"

    def wait_for_red(self, game: str, after: int, stop: threading.Event) -> Iterator[float]:
        """The times at which the referee hears of events, until the computer's turn is over."""
        give_up = time.monotonic() + _PATIENCE_S
        while not stop.is_set():
            assert time.monotonic() < give_up, f"The computer is stuck in {game}."
            for event in self.ask(f"{game}/events?after={after}&wait=1")["events"]:
                yield time.monotonic()
                after, kind = event["seq"], (event["type"], event.get("active_side"))
                if kind == ("turn_started", "red") or event["type"] == "game_ended":
                    return


class _Load(NamedTuple):
    """`clients` each repeat their job. `done` grows as the service works on the load."""

    done: Callable[[], int]
    clients: tuple[Callable[[threading.Event], None], ...] = ()
    gaps: list[float] | None = None  # the silence before each of the computer's events
    least_s: float = 0


def _armies(side: int, red: int, blue: int, **more: object) -> Json:
    """On open ground, from opposite edges, with every `move` from 1 to 20. Blue plays first.

    The units have the standing orders that the computer would give, so it starts by thinking.
    """
    units = [
        {"id": f"{name}{n}", "side": name, "type": "zeta5", "move": 1 + n % 20, "defense": 99}
        | {"reaction": "auto", "min_percent": STYLES["veteran"].react_percent}
        | {"hex": f"{n % side},{abs(edge - n // side)}"}
        for name, count, edge in (("red", red, 0), ("blue", blue, side - 1))
        for n in range(count)
    ]
    middle = [f"{side * n // 5},{side // 2}" for n in range(1, 5)]
    return {
        "map": {"rows": [" ".join(["yellow"] * side)] * side},
        "chart": "H",  # so hazy that they must march to find each other
        "sides": [{"id": "blue", "computer": "veteran"}, {"id": "red"}],
        "units": units,
        "objectives": [{"hex": hex} for hex in middle],
        "turn_limit": 1000,
        **more,
    }


def _largest(**more: object) -> Json:
    return _armies(limits.MAP_SIDE, 1, limits.UNITS - 1, **more)


def _games(key: _Key, setup: Json, count: int) -> _Load:
    """Red only ends its turns, so the computer always has more to do."""
    games = [key.start("games", setup) for _ in range(count)]
    each = cycle(games)

    def end_a_turn(stop: threading.Event) -> None:
        answer = send(key.node, key.secret, Request(f"{next(each)}/commands?side=red", _END_TURN))
        assert answer.status == 200 or answer.json["code"] == "not_your_turn", answer
        stop.wait(0.5)

    return _Load(lambda: sum(_version(key, game) for game in games), (end_a_turn,))


def _largest_games(keys: list[_Key], quick: bool) -> _Load:
    return _games(keys[0], _largest(), 2 if quick else 4)


def _advice(keys: list[_Key], quick: bool) -> _Load:
    given: list[Json] = []

    def client(key: _Key) -> Callable[[threading.Event], None]:
        game = key.start("games", _largest(sides=[{"id": "blue"}, {"id": "red"}]))

        def ask(stop: threading.Event) -> None:
            answer = send(key.node, key.secret, Request(f"{game}/advice"))
            assert answer.status in (200, 429), answer
            if answer.status == 200:
                given.append(answer.json)
            stop.wait(int(answer.headers.get("Retry-After", 0)))

        return ask

    return _Load(given.__len__, tuple(map(client, keys)))


def _simulation(keys: list[_Key], quick: bool) -> _Load:
    """Few points by the estimate, and much work in fact."""
    scenario = _armies(limits.MAP_SIDE, 20, 20, turn_limit=2 if quick else 20)
    url = keys[0].start("simulations", {"scenario": scenario, "games": 100})
    small = {"scenario": "first-contact", "games": 1}
    finished: list[str] = []

    def beside_it(stop: threading.Event) -> None:
        other = keys[1].start("simulations", small)
        while keys[1].ask(f"{other}?wait=1")["status"] != "finished":
            assert keys[0].ask(url)["status"] != "finished", "The small one waited for the large."
        finished.append(other)
        stop.wait(2)

    return _Load(finished.__len__, (beside_it,))


def _many_games(keys: list[_Key], quick: bool) -> _Load:
    return _games(keys[0], _armies(100, 1, 100), 8 if quick else 60)


def _long_turns(keys: list[_Key], quick: bool) -> _Load:
    key, gaps = keys[0], list[float]()

    def play(stop: threading.Event) -> None:
        game, after = key.start("games", _armies(60, 100, 100)), 0
        while True:
            heard = time.monotonic()
            for at in key.wait_for_red(game, after, stop):
                gaps.append(at - heard)
                heard = at
            if stop.is_set() or key.ask(game)["status"] == "finished":
                return
            after = _version(key, game)
            key.ask(f"{game}/commands?side=red", _END_TURN)

    return _Load(gaps.__len__, (play,), gaps, 0 if quick else _PAST_A_WINDOW_S)


def _version(key: _Key, game: str) -> int:
    return key.ask(f"{game}/events?limit=1")["version"]


_LOADS: dict[str, Callable[[list[_Key], bool], _Load]] = {
    "Four games of 499 computer units on 200 x 200": _largest_games,
    "Two callers asking for advice in such games": _advice,
    "A simulation of long games on 200 x 200": _simulation,
    "60 games of one key": _many_games,
    "Turns of 100 units": _long_turns,
}


def beside_loads(findings: Findings, folder: Path) -> None:
    """With default settings, some keys keep the computer busy while another plays against it"""
    secrets = new_keys(url := f"sqlite:///{folder}/gravline.db", 3 * len(_LOADS))
    with serving(url, 1, GRAVLINE_RATE_LIMIT="", GRAVLINE_LOG_LEVEL="warning") as node:
        turns = 2 if findings.quick else _TURNS
        for name, prepare in _LOADS.items():
            other, *heavy = (_Key(node, secrets.pop()) for _ in range(3))  # with all their points
            _turn(other)  # waits for the worker, and warms its caches
            idle = [_turn(other) for _ in range(turns // 2)]
            with _running(load := prepare(heavy, findings.quick)):
                loaded = [_turn(other) for _ in range(turns // 2)]
                before, give_up = load.done(), time.monotonic() + _PATIENCE_S
                loaded += [_turn(other) for _ in range(turns // 2)]
                time.sleep(load.least_s)
                while not (worked := load.done() > before) and time.monotonic() < give_up:
                    loaded.append(_turn(other))
            _delete_all(heavy)
            idle += [_turn(other) for _ in range(turns // 2)]
            findings.check(
                f"{name}: another key starts games and is answered, and the load goes on too",
                [] if worked else ["The load made no progress."],
            )
            _judge(findings, idle, loaded, load)


def _judge(findings: Findings, idle: list[float], loaded: list[float], load: _Load) -> None:
    before, during = (quantiles(times, n=20, method="inclusive")[-1] for times in (idle, loaded))
    findings.timing(
        f"Its opponent's p95 rises at most {_SLOWER}x: {during / before:.2f}x, {ms(during)} against"
        f" {ms(before)}. The slowest of {len(loaded)} takes {ms(max(loaded))}",
        during <= _SLOWER * before,
    )
    if load.gaps:
        gap = max(load.gaps)
        findings.timing(
            f"No silence among {len(load.gaps):,} events is over {_LONGEST_GAP_S} s: {ms(gap)}",
            gap <= _LONGEST_GAP_S,
        )


def _turn(key: _Key) -> float:
    """The seconds from ending a turn in a new game until the computer has played its own."""
    game = key.start("games", _DUEL)
    after, began = _version(key, game), time.monotonic()
    key.ask(f"{game}/commands?side=red", _END_TURN)
    return max(key.wait_for_red(game, after, threading.Event())) - began


@contextmanager
def _running(load: _Load) -> Iterator[None]:
    stop = threading.Event()

    def repeat(job: Callable[[threading.Event], None]) -> None:
        while not stop.is_set():
            job(stop)

    with ThreadPoolExecutor() as pool:
        clients = [pool.submit(repeat, job) for job in load.clients]
        try:
            yield
        finally:
            stop.set()
        for client in clients:
            client.result()


def _delete_all(keys: list[_Key]) -> None:
    for key in keys:
        for things in "games", "simulations":
            path = f"/v1/{things}?limit={limits.PAGE}"
            listing = send(key.node, key.secret, Request(path))
            if listing.status == 429:  # it spent all on advice, and its game needs no computer
                break
            for item in listing.json["items"]:
                key.ask(f"/v1/{things}/{item['id']}", method="DELETE")
