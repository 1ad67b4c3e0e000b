"""Limits at which a valid request is laborious to make. Their refusals must name them instead."""

import json
from collections.abc import Callable
from functools import partial
from typing import Any

from soak.map_files import MAP_FILES
from soak.nodes import Request

_SHOT = {
    "map": "demo",
    "chart": "T",
    "firer": {"hex": "1,1", "type": "zeta5"},
    "target": {"hex": "2,1", "type": "zeta5"},
}


def _list(path: str, field: str, count: int, body: dict[str, Any] | None = None) -> Request:
    """`field` may be dotted, and then leads through the first item of each list."""
    *outer, inner = field.split(".")
    value: dict[str, Any] = {inner: [f"w{n}" for n in range(count)]}
    for name in reversed(outer):
        value = {name: [value]}
    return Request(f"/v1/{path}", (body or {}) | value)


def _file(format: str, text: str) -> Request:
    return Request(f"/v1/maps/import?dry_run=true&format={format}", text.encode())


def _tmx(inside: str) -> Request:
    head = 'orientation="hexagonal" staggeraxis="y" staggerindex="odd" width="1" height="1"'
    return _file("tmx", f"<map {head}>{inside}</map>")


def _layer(width: int = 1) -> str:
    return f'<layer name="a" width="{width}" height="1"><data encoding="csv">1</data></layer>'


def _chunks(count: int) -> Request:
    chunks = "".join(f'<chunk x="{n}" y="0" width="1" height="1">0</chunk>' for n in range(count))
    return _tmx(f'<layer name="a"><data encoding="csv">{chunks}</data></layer>')


def _words(count: int) -> Request:
    words = [f"w{n % count}" for n in range(100 * 100)]
    return _file("grid", "\n".join(",".join(words[n : n + 100]) for n in range(0, 100 * 100, 100)))


def _legend(entries: int, length: int) -> Request:
    legend = {f"w{n}": "y" * length for n in range(entries)}
    return Request("/v1/maps", {"name": "Edge", "rows": ["yellow"], "legend": legend})


def _table_side(inches: int) -> Request:
    body = {"planet": {"type": "desert"}, "sides": [{"id": "red"}]}
    return Request("/v1/battles", body | {"table_size": {"width": inches}})


def _form(*parts: tuple[str, str]) -> Request:
    head = '--edge\r\nContent-Disposition: form-data; name="{}"\r\n\r\n{}\r\n'
    body = "".join(head.format(*part) for part in [("file", "blue"), *parts]) + "--edge--\r\n"
    headers = {"Content-Type": "multipart/form-data; boundary=edge"}
    return Request("/v1/maps/import?dry_run=true", body.encode(), headers)


def _paths(hexes: int) -> Request:
    """A path crosses both of its ends."""
    lines = "0101-0102 road\n" * (hexes // 2 - 1) + f"0101-010{2 + hexes % 2} road\n"
    return _file("textmapper", "0101 yellow\n" + lines)


def _balance(amount: int) -> Request:
    return Request("/v1/campaigns", {"factions": [{"id": "red", "balance": amount}]})


# The numbers are those of docs/limits.md.
NAMED: dict[str, tuple[int, Callable[[int], Request]]] = {
    **{
        f"{path}: {field}": (most, partial(_list, path, field, body=body))
        for path, body, fields in [
            ("fire", _SHOT, {"modifiers": 20, "dice": 20}),
            ("charts", None, {"terrain": 200, "terrain.keys": 100, "ignore": 1000}),
            ("rulesets", None, {"unit_types": 1000, "weapons": 50, "bonuses": 50, "effects": 50}),
            ("planet-tables", None, {"traits": 100, "pieces": 200, "traits.features": 8}),
            ("planet-tables", None, {"traits.hazards": 3}),
            ("planets", None, {"traits": 20}),
            ("battles", {"planet": {}}, {"sides": 8, "units": 500}),
        ]
        for field, most in fields.items()
    },
    **MAP_FILES,
    "legend entries": (1000, lambda n: _legend(n, 1)),
    "a legend entry's length": (1000, lambda n: _legend(1, n)),
    "a side of the table": (144, _table_side),
    "GU": (1_000_000_000, _balance),
    "lines": (100_000, lambda n: _file("grid", "yellow" + "\n" * n)),
    "lines of text": (45_000, lambda n: _file("list", "0101,yellow\n" * n)),
    "a line's length": (120_000, lambda n: _file("grid", "y," * (n // 2) + "y" * (n % 2))),
    "parts of a form": (110, lambda n: _form(*[("layer", "a")] * (n - 1))),
    "a legend as text": (200_000, lambda n: _form(("legend", "{".ljust(n - 1) + "}"))),
    "Text Mapper paths": (50_000, _paths),
    "different words": (5000, _words),
    "JSON containers": (100_000, lambda n: _file("tmj", json.dumps({"layers": [[]] * (n - 2)}))),
    "Tiled layers": (100, lambda n: _tmx(_layer() * n)),
    "Tiled chunks": (10_000, _chunks),
    "Tiled tiles": (1_000_000, lambda n: _tmx(_layer(n))),
    "TMX depth": (40, lambda n: _tmx("<group>" * n + "</group>" * n)),
    "a Text Mapper line": (
        20_000,
        lambda n: _file("textmapper", '0101 y "'.ljust(n - 1, "a") + '"'),
    ),
    "Text Mapper types": (32, lambda n: _file("textmapper", "0101" + " y" * n)),
}
