"""Formats that are known and not read. Each is refused by its name, with what to do."""

import re
from collections.abc import Collection
from itertools import islice

from service.errors import Invalid, Refusal, Unreadable

_SAVE = "Save it as .xlsx, .ods or CSV"
_OWN_FILE = "Send the editor's own map file"
_LIST = "List its hexes in a spreadsheet, under the header `hex, terrain`"

_SIGNATURES = {
    (b"PK\x03\x04",): "a workbook or a zip archive. Leave `format` out",
    (b"\xd0\xcf\x11\xe0",): f"an Excel 97 workbook (.xls), or one with a password. {_SAVE}",
    (b"\x1f\x8b", b"\x28\xb5\x2f\xfd"): "compressed. Unpack it first",
    (b"\x89PNG", b"\xff\xd8\xff", b"GIF8", b"%PDF"): f"a picture. {_OWN_FILE}",
    (b"{\\rtf",): "rich text (.rtf). Save it as plain text",
}
_ARCHIVES = {  # by a file that each holds
    "xl/workbook.bin": f"an Excel binary workbook (.xlsb). {_SAVE}",
    "index/document.iwa": "from Apple Numbers or Pages. Export it to Excel or CSV",
    "word/document.xml": "a Word document. Copy its table into a spreadsheet",
    "properties.xml": f"a MapTool map or campaign, which holds pictures and no terrain. {_LIST}",
    "moduledata": f"a VASSAL module, which holds pictures and no terrain. {_LIST}",
}
_XML_ROOTS = {
    "tileset": "a Tiled tileset. Send the map that uses it",
    "svg": f"a picture (.svg). {_OWN_FILE}",
    "Workbook": f"an Excel 2003 XML workbook. {_SAVE}",
    "office:document": f"a flat OpenDocument file (.fods). {_SAVE}",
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
    r"(?=.*(?:\}|</map>)\s*+\Z)"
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


def refuse_archive(names: Collection[str], *, is_workbook: bool) -> None:
    if what := next((what for name, what in _ARCHIVES.items() if name in names), None):
        raise Unreadable(f"The file is {what}.")
    if not is_workbook:
        raise Unreadable("The file is a zip archive. Unpack it, and send the map's own file.")


def other_xml(root: str) -> Refusal:
    what = _XML_ROOTS.get(root, f"XML that holds {root[:60]!r}, and not a map. Send the .tmx file")
    return Invalid(f"The file is {what}.")


def refuse_text(text: str) -> None:
    for sign, what in _TEXTS.items():
        if re.match(sign, text, re.DOTALL):
            raise Invalid(f"The file is {what}.")


def refuse_traveller(lines: list[str]) -> None:
    used = (line[:300] for line in lines if line.strip() and not line.startswith("#"))
    sample = list(islice(used, 200))
    if 3 * sum(bool(_WORLD.search(line)) for line in sample) >= max(len(sample), 1):
        raise Invalid(f"The file holds Traveller sector lines: worlds, and no terrain. {_LIST}.")
