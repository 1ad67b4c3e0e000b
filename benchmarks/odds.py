"""A move under the enemy's guns, with the standard dice and with the largest."""

from collections.abc import Iterator
from functools import partial
from itertools import count

from benchmarks import servers
from benchmarks.figures import Effort, Figure, Target, interleaved, ms, timed
from benchmarks.servers import Server
from service import limits
from service.formats.documents.built_ins import built_ins
from service.formats.documents.rulesets import RULESET
from service.json_values import Json

_STEPS = 10
_ENEMIES = 20
_SAMPLES = 5  # in a round
MOVE = {"type": "move", "unit": "runner", "path": [f"{n},0" for n in range(1, _STEPS + 1)]}


def percentile_ruleset(variant: int = 0) -> Json:
    """The standard one, with 1d100 to hit and for effect. No two variants share any odds."""
    ruleset = built_ins(RULESET)["standard"].json()
    columns = []
    for differential in range(-40, 41):
        hits = [1 + (total + variant) % 100 for total in range(50 + differential)]
        columns.append({"differential": differential, "hits": hits})
    effects = [effect["id"] for effect in ruleset["effects"]]
    results = [{"up_to": 2 * n, "effect": effects[n % len(effects)]} for n in range(1, 50)]
    on_hit = {"dice": "1d100", "on_hit": [*results, {"effect": "none"}]}
    return ruleset | {
        "firing_table": {"dice": "1d100", "columns": columns},
        "classes": [each | on_hit for each in ruleset["classes"]],
    }


def gauntlet(ruleset: str | Json, enemies: int = _ENEMIES) -> Json:
    """A set-up in which varied enemies weigh a shot at each hex of `MOVE`, but never take it."""
    runner = {"id": "runner", "side": "red", "hex": "0,0", "type": "zeta5", "move": limits.VALUE}
    watchers = [
        {"id": f"b{n}", "side": "blue", "hex": f"{n % 20},{2 + n // 20}", "min_percent": 100}
        | {"ew": 1 + n % 3, "attack": n % 23, "defense": n % 29, "move": 1}
        for n in range(enemies)
    ]
    return {
        "map": {"rows": [" ".join(["yellow"] * 20)] * 15},
        "chart": "T",
        "ruleset": ruleset,
        "sides": [{"id": "red"}, {"id": "blue"}],
        "units": [runner | {"defense": 20}, *watchers],
    }


def figures(effort: Effort) -> Iterator[Figure]:
    variants = count()
    with servers.gravline() as server:
        large, standard = interleaved(
            effort.rounds * _SAMPLES,
            lambda: _first_move(server, percentile_ruleset(next(variants))),
            partial(_first_move, server, "standard"),
        )
    yield Figure(
        f"A {_STEPS}-hex move past {_ENEMIES} enemies, with 1d100 to hit and for effect",
        Target(3, "x"),
        large / standard,
        ms(large),
        f"{ms(standard)}, with 2d6",
    )


def _first_move(server: Server, ruleset: str | Json) -> float:
    id = server.ask("/v1/games", gauntlet(ruleset))["id"]
    return timed(partial(server.fetch, f"/v1/games/{id}/commands", MOVE))()
