"""A request for each limit, made to any size."""

import json
from collections.abc import Callable
from typing import Any, NamedTuple

from service import limits
from service.api.calls import _IDEMPOTENCY_KEY_LENGTH
from service.cli.worker import HEADER_BYTES, HEADERS, REQUEST_LINE_BYTES
from service.formats.games import requests as games
from service.formats.pictures.svg import MAX_SIDE
from service.rules.campaign.state import MOST_FACTIONS
from service.rules.game.pieces import LONGEST_WAIT_S
from soak.nodes import Request

_OWN_HEADERS = 3  # Host, Accept-Encoding and Authorization


class Limit(NamedTuple):
    name: str  # of the constant, where it has one in service/limits.py
    most: int
    request: Callable[[int], Request]
    refusal: int = 422


def _map(**fields: Any) -> Request:
    return Request("/v1/maps", {"name": "Edge", "rows": ["yellow"]} | fields)


def _game(**fields: Any) -> Request:
    sides = [{"id": "red"}, {"id": "blue"}]
    return Request("/v1/games", {"map": "demo", "chart": "T", "sides": sides} | fields)


def _padded(size: int) -> bytes:
    return b'{"count": 1}'.ljust(size)


def _chunks(data: bytes) -> list[bytes]:
    return [data[start : start + 65_536] for start in range(0, len(data), 65_536)]


def _grid(width: int, height: int) -> list[str]:
    return [" ".join(["yellow"] * width)] * height


def _map_of_bytes(size: int) -> Request:
    """Each hex takes its key's length, and a space unless it ends its row."""
    hexes = limits.MAP_SIDE**2
    each, longer = divmod(size + limits.MAP_SIDE, hexes)
    keys = ["k" * (each - (n >= longer)) for n in range(hexes)]
    starts = range(0, hexes, limits.MAP_SIDE)
    return _map(rows=[" ".join(keys[start : start + limits.MAP_SIDE]) for start in starts])


def _map_file(text: str) -> Request:
    return Request("/v1/maps/import?dry_run=true", text.encode())


def _map_file_of_bytes(size: int) -> Request:
    return _map_file(json.dumps({"name": "Edge", "rows": ["yellow"]}).ljust(size))


def _units(count: int, **more: Any) -> list[dict[str, Any]]:
    return [{"id": f"u{n}", "side": ("red", "blue")[n % 2], **more} for n in range(count)]


def _ids(count: int) -> list[dict[str, str]]:
    return [{"id": f"s{n}"} for n in range(count)]


def _hexes(count: int) -> list[str]:
    return [f"{n % 40},{n // 40}" for n in range(count)]


def _wide_game(**fields: Any) -> Request:
    return _game(map={"rows": _grid(40, 40)}, **fields)


def _matrix(count: int) -> Request:
    units = _units(count, hex="1,1", ew=4)
    return Request("/v1/detection/matrix", {"map": "demo", "chart": "T", "units": units})


def _movement(enemies: int) -> Request:
    body = {"map": "demo", "chart": "T", "unit": {"hex": "0,0", "move": 1}}
    return Request("/v1/movement", body | {"enemies": ["1,1"] * enemies})


def _battle(count: int) -> Request:
    body = {"planet": {"type": "desert"}, "sides": [{"id": "red"}, {"id": "blue"}]}
    return Request("/v1/battles", body | {"units": _units(count, kind="infantry")})


def _tiles(across: int) -> Request:
    tile = {"map": {"rows": _grid(2, 2)}}
    return Request("/v1/maps/compose", {"tiles": [[tile] * across]})


def _nested(depth: int) -> Any:
    return {"a": _nested(depth - 1)} if depth else 0


def _url(length: int) -> Request:
    return Request("/v1/me?_=".ljust(length - len("GET  HTTP/1.1"), "0"))


def _header(length: int) -> Request:
    return Request("/v1/me", None, {"X-Long": "0" * (length - len("X-Long: \r\n"))})


def _headers(count: int) -> Request:
    return Request("/v1/me", None, {f"X-{n}": "0" for n in range(count - _OWN_HEADERS)})


def _ours(name: str, request: Callable[[int], Request], refusal: int = 422) -> Limit:
    return Limit(name, getattr(limits, name.partition(",")[0]), request, refusal)


_ROLL = "/v1/planets/roll"
LIMITS = [
    _ours("BODY_BYTES", lambda n: Request(_ROLL, _padded(n)), 413),
    _ours("BODY_BYTES, chunked", lambda n: Request(_ROLL, _chunks(_padded(n))), 413),
    _ours("BODY_BYTES, a map file", _map_file_of_bytes, 413),
    _ours("MAP_SIDE, wide", lambda n: _map(rows=_grid(n, limits.MAP_SIDE))),
    _ours("MAP_SIDE, high", lambda n: _map(rows=_grid(limits.MAP_SIDE, n))),
    _ours("MAP_SIDE, a map file", lambda n: _map_file("\n".join(_grid(limits.MAP_SIDE, n)))),
    _ours("MAP_SIDE, generated", lambda n: Request("/v1/maps/generate", {"width": n})),
    _ours("MAP_TEXT_BYTES", _map_of_bytes),
    _ours("COORDINATE", lambda n: _map(origin={"col": n, "row": 0})),
    _ours("KEYS_PER_HEX", lambda n: _map(rows=["+".join(f"k{i}" for i in range(n))])),
    _ours("NAME_LENGTH", lambda n: _map(name="n" * n)),
    _ours("ID_LENGTH", lambda n: _game(sides=[{"id": "i" * n}, {"id": "blue"}])),
    _ours("SEED_LENGTH", lambda n: _game(seed="s" * n)),
    _ours("VALUE", lambda n: _game(units=_units(1, type="zeta5", ew=n))),
    _ours("META_BYTES", lambda n: _game(meta={"a": "m" * (n - len('{"a":""}'))})),
    _ours("META_DEPTH", lambda n: _game(meta=_nested(n))),
    _ours("PLANETS_PER_ROLL", lambda n: Request(_ROLL, {"count": n})),
    _ours("UNITS, a game", lambda n: _game(units=_units(n, type="zeta5"))),
    _ours("UNITS, a battle", _battle),
    _ours("UNITS, a matrix", _matrix),
    _ours("UNITS, a movement", _movement),
    _ours("SIDES", lambda n: _game(sides=_ids(n))),
    _ours("TILES", _tiles),
    _ours("PAGE", lambda n: Request(f"/v1/games?limit={n}")),
    _ours("WAIT_S", lambda n: Request(f"/v1/changes?cursor=0&wait={n}")),
    Limit("objectives", games.MOST_OBJECTIVES, lambda n: _wide_game(objectives=_hexes(n))),
    Limit(
        "deployment hexes",
        games.MOST_AREA_HEXES,
        lambda n: _wide_game(sides=[{"id": "red", "deployment": _hexes(n)}, {"id": "blue"}]),
    ),
    Limit("TURNS", limits.TURNS, lambda n: _game(turn_limit=n)),
    Limit("reaction_timeout_s", LONGEST_WAIT_S, lambda n: _game(reaction_timeout_s=n)),
    Limit("factions", MOST_FACTIONS, lambda n: Request("/v1/campaigns", {"factions": _ids(n)})),
    Limit("picture width", MAX_SIDE, lambda n: Request(f"/v1/maps/demo/image.png?width={n}")),
    Limit(
        "Idempotency-Key",
        _IDEMPOTENCY_KEY_LENGTH,
        lambda n: _game()._replace(headers={"Idempotency-Key": "k" * n}),
    ),
    Limit("URL", REQUEST_LINE_BYTES, _url, 414),
    Limit("header length", HEADER_BYTES, _header, 431),
    Limit("headers", HEADERS, _headers, 431),
]
