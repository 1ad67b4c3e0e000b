"""The heaviest things that one caller may ask for. Each sets itself up on a node, with a key."""

import gzip
import random
from collections.abc import Callable
from itertools import count
from typing import Any, NamedTuple

import msgspec

from benchmarks import odds
from service import limits
from soak.exports import IMPORT, Exports
from soak.nodes import Answer, Request, send
from tests.support import map_files, workbooks
from tests.support.servers import Server

_SIDE = limits.MAP_SIDE
_OPEN_MAP = {"rows": [" ".join(["yellow"] * _SIDE)] * _SIDE}
_SIDES = [{"id": "red"}, {"id": "blue"}]


class Load(NamedTuple):
    """So many clients each do `job` over and over. It succeeds with an answer of this status."""

    clients: int
    job: Callable[[], Answer]
    status: int = 200


def _start(node: Server, key: str, setup: dict[str, Any]) -> str:
    answer = send(node, key, Request("/v1/games", setup))
    assert answer.status == 201, answer
    return answer.headers["Location"]


def _repeating(node: Server, key: str, request: Request) -> Callable[[], Answer]:
    return lambda: send(node, key, request)


def _largest_game(node: Server, key: str, red: int, **more: Any) -> str:
    """The largest map, with all the units allowed. Every unit sees every other."""
    hexes = random.Random(0).sample(range(_SIDE**2), limits.UNITS)
    units = [
        {"id": f"u{n}", "side": "red" if n < red else "blue", "type": "zeta5", "min_percent": 100}
        | {"hex": f"{hex % _SIDE},{hex // _SIDE}", "move": limits.VALUE}
        for n, hex in enumerate(hexes)
    ]
    setup = {"map": _OPEN_MAP, "chart": "T", "sides": _SIDES, "units": units}
    return _start(node, key, setup | more)


def _moving(node: Server, key: str, game: str, move: dict[str, Any]) -> Callable[[], Answer]:
    def job() -> Answer:
        answer = send(node, key, Request(f"{game}/commands", move))
        if answer.status == 200:
            send(node, key, Request(f"{game}/commands", {"type": "undo"}))
        return answer

    return job


def percentile_moves(node: Server, key: str) -> Load:
    game = _start(node, key, odds.gauntlet(odds.percentile_ruleset()))
    return Load(1, _moving(node, key, game, odds.MOVE))


def percentile_options(node: Server, key: str) -> Load:
    game = _start(node, key, odds.gauntlet(odds.percentile_ruleset(), 200))
    return Load(10, _repeating(node, key, Request(f"{game}/units/runner/options")))


def longest_moves(node: Server, key: str) -> Load:
    path = [f"{n % 20},{n // 20 % 2}" for n in [*range(1, 20), *range(39, 19, -1), 0] * 2]
    setup = odds.gauntlet("standard", 260)
    move = odds.MOVE | {"path": path}
    games = [_moving(node, key, _start(node, key, setup), move) for _ in range(10)]

    def job() -> Answer:
        moving = games.pop()  # so that no two clients move in one game
        try:
            return moving()
        finally:
            games.append(moving)

    return Load(len(games), job)


def imports(node: Server, key: str, events: int = 49_000) -> Load:
    data = Exports(node, key).make(events)

    def job() -> Answer:
        answer = send(node, key, Request(IMPORT, data))
        if answer.status == 201:
            deleted = send(node, key, Request(answer.headers["Location"], method="DELETE"))
            assert deleted.status == 204, deleted
        return answer

    return Load(1, job, 201)


def generated_maps(node: Server, key: str) -> Load:
    request = Request("/v1/maps/generate", {"width": _SIDE, "height": _SIDE})
    return Load(70, _repeating(node, "", request))


def free_options(node: Server, key: str) -> Load:
    game = _largest_game(node, key, limits.UNITS - 1, mode="free")
    return Load(50, _repeating(node, key, Request(f"{game}/units/u0/options")))


def new_maps(node: Server, key: str) -> Load:
    words = [f"w{n}" for n in range(100)]
    rng, names = random.Random(0), count()
    rows = [" ".join("+".join(rng.sample(words, 8)) for _ in range(_SIDE)) for _ in range(_SIDE)]
    chart = {"terrain": [{"keys": [word], "detect": n % 3} for n, word in enumerate(words)]}
    body = {"chart": chart, "firer": {"hex": "0,0", "ew": 3}, "target": {"hex": "9,9"}}

    def job() -> Answer:
        map = {"name": str(next(names)), "rows": rows}
        return send(node, "", Request("/v1/detection", msgspec.json.encode(body | {"map": map})))

    return Load(10, job)


def routes(node: Server, key: str) -> Load:
    unit = {"hex": "100,100", "move": limits.VALUE}
    body = {"map": _OPEN_MAP, "chart": "T", "unit": unit, "to": "0,0"}
    return Load(20, _repeating(node, "", Request("/v1/movement", msgspec.json.encode(body))))


def sheets(node: Server, key: str) -> Load:
    file = workbooks.xlsx({"Map": map_files.random_map(_SIDE, _SIDE).table("")})
    return Load(20, _repeating(node, key, Request("/v1/maps/import?dry_run=true", file)))


def pictures(node: Server, key: str) -> Load:
    game = _largest_game(node, key, limits.UNITS - 1)
    return Load(10, _repeating(node, key, Request(f"{game}/image.svg?side=red")))


def unchanged_pictures(node: Server, key: str) -> Load:
    path = f"{_largest_game(node, key, limits.UNITS - 1)}/image.svg?side=red"
    held = {"If-None-Match": send(node, key, Request(path)).headers["ETag"]}
    return Load(10, _repeating(node, key, Request(path, None, held)), 304)


def tiny_commands(node: Server, key: str) -> Load:
    data = gzip.compress(Exports(node, key).of_tiny_commands(2_600_000), 1)
    return Load(4, _repeating(node, key, Request(IMPORT, data)), 413)


def many_documents(node: Server, key: str) -> Load:
    data = gzip.compress(Exports(node, key).of_documents(8_000_000), 1)
    return Load(4, _repeating(node, key, Request(IMPORT, data)), 413)


LOADS: dict[str, Callable[[Server, str], Load]] = {
    "1d100 moves past 20 enemies": percentile_moves,
    "1d100 options against 200 enemies": percentile_options,
    "80-hex moves past 260 enemies": longest_moves,
    "Importing 49,000 events of 8 sides, and deleting them": imports,
    "Keyless 200 x 200 generated maps": generated_maps,
    "Free-mode options on 200 x 200": free_options,
    "Keyless detection on new 200 x 200 maps of all-different hexes": new_maps,
    "Keyless routes across 200 x 200": routes,
    "Reading 200 x 200 workbooks": sheets,
    "A side's picture of 500 units on 200 x 200": pictures,
    "That picture's 304": unchanged_pictures,
    "Exports of 2.6 million tiny commands": tiny_commands,
    "Exports of 8 million documents": many_documents,
}
