"""Formats that are known and not read. Each is refused by its name, with what to do."""

import re
from itertools import islice

from service.errors import Invalid, Unreadable

_LIST = "List its hexes in a spreadsheet, under the header `hex, terrain`"

_SIGNATURES = {
    (b"PK\x03\x04",): "a workbook or a zip archive. Leave `format` out",
    (b"\xd0\xcf\x11\xe0",): "an Excel 97 workbook (.xls), or one with a password. Save it as CSV",
    (b"\x1f\x8b", b"\x28\xb5\x2f\xfd"): "compressed. Unpack it first",
    (b"\x89PNG", b"\xff\xd8\xff", b"GIF8", b"%PDF"): "a picture. Send the editor's own map file",
    (b"{\\rtf",): "rich text (.rtf). Save it as plain text",
}
_TEXTS = {
    r"(?i)\s*+<(?:!doctype )?html\b": (
        "a web page. Download the map's own file, or copy its table into a spreadsheet"
    ),
    r'\s*+\{.*"(?:topStaggered|infoLayer)"\s*+:': (
        f"a Hex Kit map, whose tiles are pictures and not terrain. {_LIST}"
    ),
    r"\s*+\(function\s*+\(name,\s*+data\)": (
        "Tiled's JavaScript export. In Tiled, save the map as .tmx or export it as JSON"
    ),
    r"(?=.*(?:\}|</map>)[\s`]*+\Z)"
    r'\s*+[^\s<{\[/](?:[^\n]{0,200}+\n){1,10}?[ \t]*+(?:<\?xml|<map\b|\{\s*+"\w++"\s*+:)': (
        "JSON or XML with other text above it. Delete that text"
    ),
    r"[0-9.]++\|File can be loaded in azgaar": (
        f"from Azgaar's Fantasy Map Generator, whose cells are not hexes. {_LIST}"
    ),
    r"\s*+[#\[].*\n[ \t]*+map_(?:data|file)[ \t]*+=": (
        "a Wesnoth scenario. Send its .map file, or only the rows of its `map_data`"
    ),
}
# A hex, and later on its line a world's profile, such as B564500-8.
_WORLD = re.compile(r"\b[0-9]{4}\s[^\"]{0,60}?\b[A-EX][0-9A-Z]{6}-[0-9A-Z]\b")


def refuse_binary(raw: bytes) -> None:
    for starts, what in _SIGNATURES.items():
        if raw.startswith(starts):
            raise Unreadable(f"The file is {what}.")


def refuse_text(text: str) -> None:
    for sign, what in _TEXTS.items():
        if re.match(sign, text, re.DOTALL):
            raise Invalid(f"The file is {what}.")


def refuse_traveller(lines: list[str]) -> None:
    used = (line[:300] for line in lines if line.strip() and not line.startswith("#"))
    sample = list(islice(used, 200))
    if 3 * sum(bool(_WORLD.search(line)) for line in sample) >= max(len(sample), 1):
        raise Invalid(f"The file holds Traveller sector lines: worlds, and no terrain. {_LIST}.")
