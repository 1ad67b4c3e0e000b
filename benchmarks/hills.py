"""What height and edges cost, against the same maps without them."""

import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import cycle
from random import Random

from benchmarks import servers
from benchmarks.duels import Duel
from benchmarks.figures import Effort, Figure, Target, interleaved, ms, rounded
from benchmarks.mirrored import mirrored
from benchmarks.terrain import random_hexes
from service import limits
from service.formats.documents.built_ins import built_ins
from service.formats.documents.charts import CHART
from service.formats.documents.generated_maps import generate_map
from service.formats.documents.maps import MAP, MOST_EDGES, map_json
from service.formats.games.styles import STYLES
from service.json_values import Json
from service.operations.runtime import prices
from service.rules.hexes import Layout
from service.rules.sight.detection import Hexside
from service.rules.sight.sight import Sight
from service.rules.terrain import Board

_EDGES = "river", "wall", "road", "river+road", "cliff"
_CLIENTS = 2  # a worker runs no more large requests at once
_MAPS = 8


def hilly_map(width: int, height: int, edges: int, seed: str = "hills", relief: int = 6) -> Json:
    map, dice = generate_map(seed, width, height, Layout.ODD_R, relief=relief), Random(seed)
    sides = [(a, b) for a, _ in map.hexes() for b in map.layout.neighbors(a)[:3] if map.keys_at(b)]
    chosen = dice.sample(sides, min(edges, len(sides)))
    given = [{"between": [str(a), str(b)], "terrain": dice.choice(_EDGES)} for a, b in chosen]
    return map_json(map) | {"edges": given}


def figures(effort: Effort) -> Iterator[Figure]:
    yield viewshed(effort)
    yield game(effort)
    yield price(effort)
    yield memory(effort)


def viewshed(effort: Effort) -> Figure:
    side, edges = effort.side, effort.side**2 // 10
    map = hilly_map(side, side, edges)
    measures = [partial(_viewshed_s, _sight(each), side) for each in (map, _flattened(map))]
    interleaved(1, *measures)
    hills, flat = interleaved(effort.rounds, *measures)
    name = f"A {side} x {side} viewshed over hills, with {edges:,} edges"
    return Figure(name, Target(12, "x"), hills / flat, ms(hills), f"{ms(flat)}, the map flat")


def game(effort: Effort) -> Figure:
    """Games end differently over hills, so this is the mean of several."""
    maps = [hilly_map(18, 12, 22, str(n), relief=3) for n in range(min(effort.duels, 8))]
    hills, flat = interleaved(
        min(effort.rounds, 3), partial(_game_s, maps), partial(_game_s, [*map(_flattened, maps)])
    )
    name = "A game between veterans over hills"
    return Figure(name, Target(2, "x"), hills / flat, ms(hills), f"{ms(flat)}, the maps flat")


def price(effort: Effort) -> Figure:
    side = 2 * effort.side
    sight = _sight(hilly_map(side, side, side**2 // 2))
    _viewshed_s(sight, side)
    taken = _viewshed_s(sight, side)
    points = 2 + prices.looking(sight.board, side**2, 1)
    name = f"CPU time for each point of a viewshed over {side} x {side} hills"
    return Figure(name, Target(8, " ms"), 1000 * taken / points, ms(taken), f"{points} points")


def memory(effort: Effort) -> Figure:
    side, count = limits.MAP_SIDE, min(effort.maps // 6, _MAPS)
    maps = [
        hilly_map(side, side, MOST_EDGES, str(n), (6, limits.VALUE)[n % 2]) for n in range(count)
    ]
    units = [
        {"id": str(n), "side": str(n % 2), "hex": str(hex), "ew": 4}
        for n, hex in enumerate(random_hexes(side, side, limits.UNITS))
    ]

    def use(map: Json) -> None:
        id = server.ask("/v1/maps", map)["id"]
        for chart in "TMFHD":
            scene = {"map": id, "chart": chart}
            server.fetch("/v1/visibility", scene | {"firer": {"hex": "0,0", "ew": 4}})
        server.fetch("/v1/detection/matrix", scene | {"units": units})
        server.fetch("/v1/movement", scene | {"unit": {"hex": "0,0", "move": 9}, "to": "199,199"})

    with servers.gravline() as server, ThreadPoolExecutor(_CLIENTS) as clients:
        idle = server.peak_megabytes()
        list(clients.map(use, maps))
        peak = server.peak_megabytes()
    name = f"Worker's peak memory on {count} hilly maps of {side} x {side}, {MOST_EDGES:,} edges"
    return Figure(
        name, Target(300, " MB"), peak, f"{rounded(peak)} MB", f"{rounded(idle)} MB, idle"
    )


def _flattened(map: Json) -> Json:
    return map | {"levels": [], "edges": []}


def _sight(map: Json) -> Sight:
    return Sight(Board(MAP.read(map).value, built_ins(CHART)["T"].value), Hexside.DEFENDER)


def _viewshed_s(sight: Sight, side: int) -> float:
    firers, began = random_hexes(side, side, 30), time.process_time()
    for firer in firers:
        sight.totals_from(firer)
    return (time.process_time() - began) / len(firers)


def _game_s(maps: list[Json]) -> float:
    began = time.process_time()
    for map, chart in zip(maps, cycle("TMFD")):
        setup = mirrored("hills", chart) | {"map": map}
        Duel(setup, "hills").score(STYLES["veteran"], STYLES["veteran"])
    return (time.process_time() - began) / (2 * len(maps))
