"""Map files at and past the limits of each packed or sized format."""

import gzip
from collections.abc import Callable
from functools import partial

from soak.nodes import Request
from tests.support import map_files, workbooks
from tests.support.workbooks import ods_cell, ods_parts, ods_row, xlsx_parts, zipped

_Parts = Callable[[dict[str, str]], dict[str, str]]


def _file(raw: bytes) -> Request:
    return Request("/v1/maps/import?dry_run=true", raw)


def _filled(parts: _Parts, filler: str, measure: Callable[[str], int], size: int) -> Request:
    """A workbook with one empty sheet, brought up to a size."""
    empty = sum(map(measure, parts({"Map": ""}).values()))
    return _file(zipped(parts({"Map": filler * (size - empty)})))


def _elements(xml: str) -> int:
    return max(xml.count("<") - xml.count("</"), xml.count("=") // 2)


def _excel(rows: str, strings: str = "") -> Request:
    return _file(zipped(xlsx_parts({"Map": rows}, strings)))


def _calc(rows: str) -> Request:
    return _file(zipped(ods_parts({"Map": rows})))


def _corner(cells: int) -> Request:
    """1,000,000 is 100 columns of 10,000 rows, and 1,000,001 is 101 of 9,901."""
    column, width = ("CW", 101) if cells % 100 else ("CV", 100)
    return _excel(f'<row><c r="{column}{cells // width}"><v>1</v></c></row>')


def _one_text_shared(characters: int) -> Request:
    whole, rest = divmod(characters, 1000)
    strings = "".join(f"<si><t>{'a' * length}</t></si>" for length in (1000, rest))
    return _excel(
        "".join(f'<row><c t="s"><v>{n}</v></c></row>' for n in [0] * whole + [1]), strings
    )


def _wide(cell: str, width: int) -> map_files.Drawn:
    return map_files.Drawn({(col + 1, row + 1): cell for col in range(width) for row in range(40)})


def _worldographer(unpacked: int) -> Request:
    xml = map_files.worldographer_xml(map_files.random_map(2, 2)).replace("utf-16", "utf-8")
    return _file(gzip.compress(xml.encode().ljust(unpacked), 1))


def _features(count: int) -> Request:
    cell = "+".join(f"w{n}" for n in range(count))
    return _file(map_files.wxx(map_files.worldographer_xml(map_files.Drawn({(0, 0): cell}))))


_WIDE_FILES: dict[str, Callable[[int], bytes]] = {
    ".xlsx": lambda n: workbooks.xlsx({"Map": _wide("blue", n).table("")}),
    ".ods": lambda n: workbooks.ods({"Map": _wide("blue", n).table("")}),
    "Worldographer": lambda n: map_files.wxx(map_files.worldographer_xml(_wide("blue", n))),
    "MegaMek": lambda n: map_files.megamek(_wide("woods-1", n)).encode(),
    "Wesnoth": lambda n: map_files.wesnoth(_wide("gg", n)).encode(),
}
# The numbers are those of docs/limits.md.
MAP_FILES: dict[str, tuple[int, Callable[[int], Request]]] = {
    **{
        f"{name}: width": (200, lambda n, write=write: _file(write(n)))
        for name, write in _WIDE_FILES.items()
    },
    ".xlsx: unpacked": (32 * 2**20, partial(_filled, xlsx_parts, " ", len)),
    ".ods: unpacked": (32 * 2**20, partial(_filled, ods_parts, " ", len)),
    "Worldographer: unpacked": (32 * 2**20, _worldographer),
    ".ods: elements": (500_000, partial(_filled, ods_parts, "<a/>", _elements)),
    ".xlsx: cells": (1_000_000, _corner),
    ".ods: cells": (1_000_000, lambda n: _calc(ods_row(ods_cell("a", n)))),
    ".xlsx: rows": (100_000, lambda n: _excel(f'<row r="{n}"><c><v>1</v></c></row>')),
    ".ods: rows": (100_000, lambda n: _calc(ods_row(ods_cell("a"), n))),
    ".xlsx: characters": (2 * 2**20, _one_text_shared),
    "Worldographer: features in a hex": (32, _features),
}
