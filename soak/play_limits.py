"""Limits that take more than one request to reach: those of play, rates and quotas.

Each check goes up to its limit, and yields what went otherwise than docs/limits.md says.
"""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import count, cycle, repeat
from pathlib import Path
from typing import Any

from service import limits
from soak.exports import IMPORT, Exports
from soak.nodes import SETTINGS, Answer, Request, new_keys, send
from soak.simulation_limits import LONG
from tests.support.receivers import receiving
from tests.support.servers import Server, serving

_SIDES = [{"id": "red"}, {"id": "blue"}]
_CAMPAIGN = {"factions": [{"id": "red"}]}
_TANK = {"side": "red", "hex": "0,0", "ew": 9, "attack": 0, "defense": 0}
_LAIR = {"kind": "predators", "up_to": 6, "profile": {"S": 1}}


class _Log:
    def __init__(self, node: Server, key: str, request: Request) -> None:
        self._node, self._key, self.created = node, key, send(node, key, request)
        assert self.created.status == 201, self.created

    def do(self, type: str, **fields: Any) -> Answer:
        path = f"{self.created.headers['Location']}/commands"
        return send(self._node, self._key, Request(path, {"type": type, **fields}))

    def must(self, type: str, **fields: Any) -> None:
        assert (answer := self.do(type, **fields)).status == 200, answer


def _stops(answers: Iterable[Answer], most: int, code: str) -> Iterator[str]:
    """The first `most` succeed, and the next is refused with this code."""
    for number, answer in zip(range(1, most + 2), answers, strict=False):
        refusal = answer.json["code"] if answer.status >= 400 else None
        if refusal != (code if number > most else None):
            yield f"Number {number}, where {most} are allowed: {answer}"
            return


def _game(node: Server, key: str, units: list[dict[str, Any]], **more: Any) -> _Log:
    setup = {"map": "demo", "chart": "T", "mode": "free", "sides": _SIDES, "units": units}
    return _Log(node, key, Request("/v1/games", setup | more))


def _events(node: Server, key: str) -> Iterator[str]:
    exports = Exports(node, key)
    game = _Log(node, key, Request(IMPORT, exports.make(limits.EVENTS - 2)))
    yield from _stops(map(game.do, repeat("end_turn")), 2, "log_full")
    game.must("end_game")


def _log_bytes(node: Server, key: str) -> Iterator[str]:
    exports = Exports(node, key)
    nearly_full = exports.make(100, limits.LOG_BYTES - exports.command_bytes * 3 // 2)
    game = _Log(node, key, Request(IMPORT, nearly_full))
    yield from _stops(map(game.do, repeat("end_turn")), 1, "log_full")
    game.must("end_game")


def _added_units(node: Server, key: str) -> Iterator[str]:
    game = _game(node, key, [_TANK | {"id": f"u{n}"} for n in range(limits.UNITS - 1)])
    yield from _stops(
        (game.do("add_unit", unit=_TANK | {"id": id}) for id in "ab"), 1, "too_many_units"
    )


def _firers(node: Server, key: str) -> Iterator[str]:
    ruleset = send(node, key, Request("/v1/rulesets/standard")).json
    ruleset["firing_table"]["columns"] = [{"differential": 0, "hits": []}]
    units = [_TANK | {"id": "b", "side": "blue"}, _TANK | {"id": "r"}]
    game = _game(node, key, units, ruleset=ruleset)

    def added() -> Iterator[Answer]:
        for id in map(str, range(2001)):
            yield game.do("add_unit", unit=_TANK | {"id": id})
            game.must("fire", unit=id, target="b")
            game.must("remove_unit", unit=id)

    yield from _stops(added(), 2000, "too_many_units")


def _targets(node: Server, key: str) -> Iterator[str]:
    ids = [f"b{n}" for n in range(11)]
    units = [_TANK | {"id": id, "side": "blue"} for id in ids]
    game = _game(node, key, [_TANK | {"id": "r", "weapon": "missiles"}, *units])
    yield from _stops((game.do("fire", unit="r", targets=ids[:n]) for n in (10, 11)), 1, "invalid")


def _note(node: Server, key: str) -> Iterator[str]:
    ends = (_game(node, key, []).do("end_game", note="n" * length) for length in (500, 501))
    yield from _stops(ends, 1, "invalid")


def _undo_in_a_game(node: Server, key: str) -> Iterator[str]:
    game = _game(node, key, [_TANK | {"id": "r"}])
    for col in range(1, 13):
        game.must("move", unit="r", to=f"{col},0")
    yield from _stops(map(game.do, repeat("undo")), 10, "nothing_to_undo")


def _battle(traits: list[list[dict[str, Any]]], vehicles: int = 0) -> Request:
    """On a planet whose traits have these hazards."""
    table = {
        "types": [{"id": "rock", "roll_from": 1, "roll_to": 100}],
        "traits": [{"id": f"t{n}", "hazards": hazards} for n, hazards in enumerate(traits)],
    }
    planet = {"type": "rock", "traits": [trait["id"] for trait in table["traits"]]}
    units = [{"id": f"v{n}", "side": "red", "kind": "vehicle"} for n in range(vehicles)]
    return Request(
        "/v1/battles", {"planet": planet, "table": table, "sides": _SIDES, "units": units}
    )


def _undo_in_a_battle(node: Server, key: str) -> Iterator[str]:
    battle = _Log(node, key, _battle([], 12))
    for n in range(12):
        battle.must("remove_unit", unit=f"v{n}")
    yield from _stops(map(battle.do, repeat("undo")), 10, "nothing_to_undo")


def _predators(node: Server, key: str) -> Iterator[str]:
    battle = _Log(node, key, _battle([[_LAIR]]))

    def placed() -> Iterator[Answer]:
        while True:
            battle.must("start_turn")
            yield battle.do("place_predator")

    yield from _stops(placed(), 50, "too_many_predators")


def _pieces(node: Server, key: str) -> Iterator[str]:
    """It would take thousands of these to cover half of this table."""
    request = _battle([])
    request.body["table"]["types"][0]["scenery"] = {"features": ["stones"], "coverage_percent": 50}
    request.body["table"]["pieces"] = [{"feature": "stones", "length": [1, 1], "width": [1, 1]}]
    request.body["table_size"] = {"width": 144, "depth": 144}
    if not 0 < (pieces := len(_Log(node, key, request).created.json["setup"]["terrain"])) <= 150:
        yield f"The table has {pieces}."


def _vehicle_rolls(node: Server, key: str) -> Iterator[str]:
    starts = (send(node, key, _battle([[{"kind": "cold"}]] * 4, n)) for n in (250, 251))
    yield from _stops(starts, 1, "invalid")


def _planets(node: Server, key: str) -> Iterator[str]:
    campaign = _Log(node, key, Request("/v1/campaigns", _CAMPAIGN))
    yield from _stops(map(campaign.do, repeat("explore")), 200, "too_many_planets")


def _balance(node: Server, key: str) -> Iterator[str]:
    campaign = _Log(node, key, Request("/v1/campaigns", _CAMPAIGN))
    grants = (campaign.do("grant", faction="red", amount=n) for n in (1_000_000_000, 1))
    yield from _stops(grants, 1, "too_much_gu")


Check = Callable[[Server, str], Iterator[str]]
IN_PLAY: dict[str, Check] = {
    "a log's size": _log_bytes,
    "added units": _added_units,
    "targets": _targets,
    "the closing note": _note,
    "undo in a game": _undo_in_a_game,
    "undo in a battle": _undo_in_a_battle,
    "predators": _predators,
    "pieces of terrain": _pieces,
    "rolls for vehicles": _vehicle_rolls,
    "a campaign's planets": _planets,
    "a balance": _balance,
}
IN_LONG_PLAY: dict[str, Check] = {"a log's events": _events, "units that have fired": _firers}


def rates_and_quotas(folder: Path) -> Iterator[str]:
    """On a node whose settings make them small."""
    keys = iter(new_keys(url := f"sqlite:///{folder}/small.db", 10))
    quotas = {"MB": 1, "DOCUMENTS": 5, "GAMES": 2, "READ_TOKENS": 2}
    settings = {f"GRAVLINE_QUOTA_{name}": str(most) for name, most in quotas.items()}
    with serving(url, 1, GRAVLINE_RATE_LIMIT="200/hour", **settings) as node:

        def stops(secrets: list[str], request: Request, most: int, code: str) -> Iterator[str]:
            answers = (send(node, secret, request) for secret in cycle(secrets))
            return (f"{request.path}: {fault}" for fault in _stops(answers, most, code))

        scenario = Request("/v1/scenarios/shelf-ice")
        yield from stops([next(keys)], scenario, 200, "rate_limited")
        yield from stops([""], scenario, 200, "rate_limited")
        yield from stops([next(keys)], Request("/v1/changes"), 200, "rate_limited")
        failures = [send(node, "gravline_key_0", scenario).status for _ in range(11)]
        if failures != [401] * 10 + [429]:
            yield f"Failed credentials were answered {failures}."
        factions = {"factions": [{"id": f"f{n}"} for n in range(25)]}
        tokens = send(node, next(keys), Request("/v1/campaigns", factions)).json["tokens"]["sides"]
        costly = Request("/v1/maps/generate", {"width": 1, "height": 1})  # 10 points
        yield from stops(list(tokens.values()), costly, 20 * 200 // 10, "rate_limited")

        key = next(keys)
        yield from stops([key], Request("/v1/maps", {"rows": ["blue"]}), 5, "over_quota")
        yield from stops([key], Request("/v1/campaigns", _CAMPAIGN), 2, "over_quota")
        yield from stops([key], Request("/v1/tokens", {}), 2, "over_quota")
        large = {"rows": [" ".join(["k"] * 200)] * 200, "legend": {"k": "k" * 9}}  # 400 KB stored
        yield from stops([next(keys)], Request("/v1/maps", large), 2, "over_quota")


def background_quotas(folder: Path) -> Iterator[str]:
    """On a node with a rate limit that lets them be reached."""
    [key] = new_keys(url := f"sqlite:///{folder}/background.db", 1)
    settings = {"GRAVLINE_WEBHOOKS": "any", "GRAVLINE_QUOTA_SIMULATION_WORK": "200000"}
    with receiving() as receiver, serving(url, 1, **SETTINGS | settings) as node:
        token = _game(node, key, []).created.json["tokens"]["sides"]["red"]
        hooks = (Request("/v1/webhooks", {"url": receiver.url(f"/{n}")}) for n in count())
        yield from _stops(map(partial(send, node, token), hooks), 5, "over_quota")
        yield from _stops(map(partial(send, node, key), hooks), 200 - 5, "over_quota")
        # Each is 80,000 points of work, too many to be played in the meantime.
        yield from _stops(map(partial(send, node, key), repeat(LONG)), 2, "over_quota")
