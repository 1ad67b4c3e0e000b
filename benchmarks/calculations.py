"""The calculation routes over HTTP, with a key and a stored map."""

from collections.abc import Iterator
from functools import partial
from random import Random

from benchmarks import servers
from benchmarks.figures import Effort, Figure, Target, interleaved, per_s
from benchmarks.load import dealt, echoed, rate
from benchmarks.servers import Request
from benchmarks.terrain import random_hexes, random_map
from service.rules.hexes import Hex, Layout

_REQUESTS = 8000
_LONGEST_LINE = 20
_MOVE = 6
_SMALL, _LARGE = 63, 200  # sides of maps, one of ten times the other's area
_TYPES = ("zeta5", "xi2", "eta5", "j-inf", "l-mil")


def figures(effort: Effort) -> Iterator[Figure]:
    side = effort.side
    with servers.gravline() as gravline, servers.echo() as echo:
        map_id = gravline.ask("/v1/maps", random_map(side, side))["id"]
        checks = dealt(list(detections(map_id, side)))
        views = dealt(list(viewsheds(map_id, side)))
        loads = (echo, echoed(checks)), (gravline, checks), (gravline, views)
        for server, scripts in loads:
            server.fetch(*scripts[0][0])
        baseline, detection, visibility = interleaved(
            effort.rounds, *(partial(rate, *load, effort.load_s) for load in loads)
        )
    for name, share, measured in (
        (f"`/v1/detection`, lines of up to {_LONGEST_LINE} hexes", 0.55, detection),
        (f"`/v1/visibility`, {side} x {side}", 0.15, visibility),
    ):
        target = Target(share, "x", at_least=True)
        yield Figure(name, target, measured / baseline, per_s(measured), f"{per_s(baseline)}, echo")


def movement(effort: Effort) -> Iterator[Figure]:
    with servers.gravline() as gravline, servers.echo() as echo:
        small, large = (
            dealt(list(_movements(gravline.ask("/v1/maps", random_map(side, side))["id"], side)))
            for side in (_SMALL, _LARGE)
        )
        loads = (echo, echoed(small)), (gravline, small), (gravline, large)
        for server, scripts in loads:
            server.fetch(*scripts[0][0])
        baseline, on_small, on_large = interleaved(
            effort.rounds, *(partial(rate, *load, effort.load_s) for load in loads)
        )
    yield Figure(
        f"`/v1/movement` with a move of {_MOVE}, on {_SMALL} x {_SMALL}",
        Target(0.4, "x", at_least=True),
        on_small / baseline,
        per_s(on_small),
        f"{per_s(baseline)}, echo",
    )
    yield Figure(
        f"Its time on {_LARGE} x {_LARGE}",
        Target(1.2, "x"),
        on_small / on_large,
        per_s(on_large),
        f"{per_s(on_small)}, on {_SMALL} x {_SMALL}",
    )


def _movements(map_id: str, side: int) -> Iterator[Request]:
    """From hexes away from the edge, which would cut more searches short on the smaller map."""
    for col, row in random_hexes(side - 2 * _MOVE, side - 2 * _MOVE, _REQUESTS):
        unit = {"hex": Hex(col + _MOVE, row + _MOVE).json(), "move": _MOVE}
        yield Request("/v1/movement", {"map": map_id, "chart": "T", "unit": unit})


def detections(map_id: str, side: int) -> Iterator[Request]:
    dice = Random(0)
    for firer in random_hexes(side, side, _REQUESTS):
        target = firer
        while not 0 < Layout.ODD_R.distance(firer, target) <= _LONGEST_LINE:
            target = Hex(dice.randrange(side), dice.randrange(side))
        units = {
            "firer": {"hex": firer.json(), "type": dice.choice(_TYPES)},
            "target": {"hex": target.json()},
        }
        yield Request("/v1/detection", {"map": map_id, "chart": "T"} | units)


def viewsheds(map_id: str, side: int) -> Iterator[Request]:
    dice = Random(0)
    for hex in random_hexes(side, side, _REQUESTS):
        firer = {"hex": hex.json(), "type": dice.choice(_TYPES)}
        asked = {"firer": firer, "direction": dice.choice(["from", "to"])}
        yield Request("/v1/visibility", {"map": map_id, "chart": "T"} | asked)
