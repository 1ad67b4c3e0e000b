"""Limits deep inside a map file or a document."""

import base64
import zlib
from typing import Any

from soak.inputs import Limit
from soak.nodes import Request
from tests.support.workbooks import xlsx_parts, zipped


def _file(format: str, text: str) -> Request:
    return Request(f"/v1/maps/import?format={format}", text.encode())


def _tmx(inside: str) -> Request:
    head = 'orientation="hexagonal" staggeraxis="y" staggerindex="odd" width="200" height="200"'
    tileset = '<tileset firstgid="1" name="t"><tile id="0" type="blue"/></tileset>'
    return _file("tmx", f"<map {head}>{tileset}{inside}</map>")


def _layer(painted: int = 1) -> str:
    tiles = base64.b64encode(zlib.compress((b"\1\0\0\0" * painted).ljust(160_000, b"\0"))).decode()
    data = f'<data encoding="base64" compression="zlib">{tiles}</data>'
    return f'<layer name="a" width="200" height="200">{data}</layer>'


def _painted(count: int) -> Request:
    full, rest = divmod(count, 40_000)
    return _tmx(_layer(40_000) * full + _layer(rest))


def _elements(count: int) -> Request:
    """Each tag counts, and so does every fourth attribute."""
    bare = _tmx(_layer()).body
    return _tmx(_layer() + "<a/>" * (count - bare.count(b"<") - bare.count(b"=") // 4))


def _kept(count: int) -> Request:
    """The first tileset, its tile, the layer and this tileset count too."""
    tiles = "".join(f'<tile id="{n}"/>' for n in range(count - 4))
    return _tmx(f'<tileset firstgid="2" name="u">{tiles}</tileset>{_layer()}')


def _cell(length: int) -> Request:
    return _file("grid", f"blue,blue\nblue,blue{'+'.rjust(length - len('bluecity'))}city\n")


def _workbook_row(size: int) -> Request:
    """The last row is measured to the end of its sheet."""

    def parts(padding: int) -> dict[str, str]:
        cell = '<c t="inlineStr"><is><t>blue</t></is></c>'
        return xlsx_parts({"Map": f"<row>{cell}{' ' * padding}</row>"})

    [bare] = [len(xml) - xml.index("<row>") for xml in parts(0).values() if "<row>" in xml]
    return Request("/v1/maps/import", zipped(parts(size - bare)))


_LIST = "\n0,0,blue\n1,0,green\n"


def _ruleset(dice: str = "1d6", results: int = 1) -> Request:
    on_hit = [*({"up_to": n, "effect": "hurt"} for n in range(1, results)), {"effect": "hurt"}]
    body = {
        "firing_table": {"dice": dice, "columns": [{"differential": 0, "hits": [6]}]},
        "effects": [{"id": "hurt"}],
        "classes": [{"id": "tank", "dice": "1d6", "on_hit": on_hit}],
    }
    return Request("/v1/rulesets", body)


def _table(type: dict[str, Any] | None = None, **parts: Any) -> Request:
    types = [{"id": "rock", "roll_from": 1, "roll_to": 100} | (type or {})]
    return Request("/v1/planet-tables", {"types": types} | parts)


def _hazard(kind: str, **fields: Any) -> Request:
    return _table(traits=[{"id": "t", "hazards": [{"kind": kind, **fields}]}])


def _results(count: int) -> Request:
    return _hazard("tectonics", results=[*({"up_to": n} for n in range(1, count)), {}])


INNER = [
    Limit("a cell's length", 1000, _cell),
    Limit(
        "a list header's line",
        30,
        lambda n: _file("list", "# note\n" * (n - 1) + "col,row,terrain" + _LIST),
    ),
    Limit(
        "a list header's length",
        4000,
        lambda n: _file("list", "col,row,terrain,".ljust(n, "n") + _LIST),
    ),
    Limit("painted tiles", 400_000, _painted),
    Limit("XML elements", 200_000, _elements, 413),
    Limit("TMX layers, chunks and tileset entries", 20_000, _kept, 413),
    Limit("a workbook's row", 2**20, _workbook_row, 413),
    Limit("results on a hit", 50, lambda n: _ruleset(results=n)),
    Limit("dice in a roll", 6, lambda n: _ruleset(f"{n}d6")),
    Limit("a roll's total", 100, lambda n: _ruleset(f"1d{n}")),
    Limit("a trait's effect", 400, lambda n: _table(traits=[{"id": "t", "effect": "e" * n}])),
    Limit(
        "a type's features",
        12,
        lambda n: _table({"scenery": {"features": [f"f{i}" for i in range(n)]}}),
    ),
    Limit("coverage", 50, lambda n: _table({"scenery": {"coverage_percent": n}})),
    Limit("a piece's length", 48, lambda n: _table(pieces=[{"feature": "f", "length": [1, n]}])),
    Limit("a hazard's results", 20, _results),
    Limit("geysers", 20, lambda n: _hazard("tectonics", geyser_dice=f"1d{n}", results=[{}])),
    Limit(
        "meteors", 20, lambda n: _hazard("meteors", meteor_dice=f"1d{n}", attack={"strength": 1})
    ),
    Limit(
        "a planet's yield",
        9999,
        lambda n: Request("/v1/planets", {"type": "ice", "endowment": {"tons_per_turn": n}}),
    ),
]
