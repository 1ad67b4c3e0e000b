"""Shots with the standard dice, and with the largest dice, pools and groups of firers."""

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
from service.rules.combat.shot import MOST_FIRERS, MOST_POOL_DICE

_STEPS = 10
_ENEMIES = 20
_SAMPLES = 5  # in a round
_SHOTS = 20  # in a sample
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
    yield from _large_shots(effort)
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


def _large_shots(effort: Effort) -> Iterator[Figure]:
    with servers.gravline() as server:
        rulesets = [server.ask("/v1/rulesets", each)["id"] for each in shot_rulesets()]
        standard, *large = interleaved(
            effort.rounds * _SAMPLES,
            *(timed(partial(server.fetch, "/v1/fire", x), _SHOTS) for x in shots(*rulesets)),
        )
    names = f"a pool of {MOST_POOL_DICE} dice", f"{MOST_FIRERS} firers"
    for name, taken in zip(names, large, strict=True):
        baseline = f"{ms(standard)}, one firer with 2d6"
        yield Figure(
            f"`/v1/fire` with {name}", Target(3, "x"), taken / standard, ms(taken), baseline
        )


def shot_rulesets() -> tuple[Json, Json]:
    """The standard one with combined fire, and one in which each face of a pool's dice differs."""
    standard = built_ins(RULESET)["standard"].json()
    effects = [{"id": f"loss-{n}", "damage": n, "retreat": n % 2} for n in range(1, 7)]
    rows: list[Json] = [{"up_to": n, "effect": f"loss-{n}"} for n in range(1, 6)]
    table = {"dice": "1d6", "by": "pool", "columns": [{"results": [*rows, {"effect": "loss-6"}]}]}
    pool = {"firing_table": table, "effects": [*standard["effects"], *effects]}
    return standard | {"combined_fire": True}, standard | pool


def shots(combined: str, pool: str) -> tuple[Json, Json, Json]:
    """One with 2d6, one with the largest pool, and one with the most firers."""
    firers = [{"hex": f"{3 + n % 2},{3 + n // 2}", "type": "xi4"} for n in range(MOST_FIRERS)]
    target = {"hex": "9,5", "type": "j-inf"}
    shot = {"map": "demo", "chart": "F", "ruleset": combined, "target": target}
    largest = {"firer": firers[0] | {"attack": limits.VALUE}, "target": target | {"steps": 60}}
    return (
        shot | {"firer": firers[0]},
        shot | largest | {"ruleset": pool},
        shot | {"firers": firers},
    )


def _first_move(server: Server, ruleset: str | Json) -> float:
    id = server.ask("/v1/games", gauntlet(ruleset))["id"]
    return timed(partial(server.fetch, f"/v1/games/{id}/commands", MOVE))()
