"""A sheet of an Excel workbook."""

import posixpath
import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime, timedelta
from xml.etree.ElementTree import Element

from service.errors import Unreadable, quoted
from service.formats.map_files.archives import Archive
from service.formats.map_files.spreadsheets.sheet import NO_VALUE, Sheet, place_of
from service.formats.map_files.xml_files import elements, whole_number

_ESCAPED = re.compile(r"_x(00[0-9A-F]{2})_")
_DIGITS = re.compile(r"0{1,9}(?:\.(0{1,9}))?")  # a number format such as 00.00
_DATE = re.compile(r'(?:"[^"]*+"|\[[^]]*+]|\\.|[^"[\\dmyhs])*[dmyhs]', re.IGNORECASE)
_BUILT_IN_FORMATS = {"2": "0.00"} | {str(id): "ymd" for id in (*range(14, 23), 45, 46, 47)}


def owns(archive: Archive) -> bool:
    parts = archive.parts.keys()
    return "_rels/.rels" in parts and parts.isdisjoint(("xl/workbook.bin", "word/document.xml"))


def read(archive: Archive, sheet: Sheet) -> None:
    book = next((path for _, kind, path in _links(archive, "") if kind == "officeDocument"), "")
    links = list(_links(archive, book))
    by_id = {id: path for id, kind, path in links if kind == "worksheet"}  # and not a chart
    by_kind = {kind: path for _, kind, path in links}
    path, values = None, _Values()
    for element in elements(archive.read(book), (), ["workbookPr", "sheet"]):
        id = next((value for name, value in element.items() if name.endswith(":id")), "")
        if element.get("date1904") in ("1", "true"):
            values.day_0 = datetime(1904, 1, 1)
        shown = element.get("state", "visible") == "visible"
        if id in by_id and sheet.is_next(element.get("name", ""), shown):
            path = by_id[id]
    if path:
        if (strings := by_kind.get("sharedStrings", "")).lower() in archive.parts:
            shared = elements(archive.read(strings), ["si"])
            values.strings = {str(index): _text(each) for index, each in enumerate(shared)}
        if (styles := by_kind.get("styles", "")).lower() in archive.parts:
            values.formats = _formats(archive.read(styles))
        _read_cells(archive.read(path), values, sheet)


def _links(archive: Archive, part: str) -> Iterator[tuple[str, str, str]]:
    """The id, kind and path of each part that this one refers to. The package has no name."""
    folder, name = posixpath.split(part)
    xml = archive.read(posixpath.join(folder, "_rels", f"{name}.rels"))
    for link in elements(xml, (), ["Relationship"]):
        path = posixpath.normpath(posixpath.join("/", folder, link.get("Target", "")))
        yield link.get("Id", ""), link.get("Type", "").rpartition("/")[2], path.lstrip("/")


def _formats(xml: bytes) -> dict[str, str]:
    """Each style's number format."""
    codes, styles = dict(_BUILT_IN_FORMATS), list[str]()
    of_cells = False  # named styles come first
    for element in elements(xml, (), ["numFmt", "cellXfs", "xf"]):
        id = element.get("numFmtId", "")
        if element.tag == "numFmt":
            codes[id] = element.get("formatCode", "")[:99]
        elif element.tag == "cellXfs":
            of_cells = True
        elif of_cells:
            styles.append(codes.get(id, ""))
    return {str(index): code for index, code in enumerate(styles) if code}


def _read_cells(xml: bytes, values: "_Values", sheet: Sheet) -> None:
    row = -1
    for element in elements(xml, ["row"], ["mergeCell"]):
        if element.tag == "mergeCell":
            first, _, last = element.get("ref", "").partition(":")
            sheet.merge(_place(first), _place(last or first))
            continue
        col, row = -1, max(whole_number(element, "r", row + 2) - 1, 0)
        for cell in element.findall("c"):
            col, row = _place(cell.get("r", "")) if "r" in cell.attrib else (col + 1, row)
            text, kind = values.shown_in(cell), cell.get("t")
            if kind == "e" or (not text and kind != "str" and cell.find("f") is not None):
                text = NO_VALUE
            sheet.put(col, row, text)


def _place(name: str) -> tuple[int, int]:
    if not (place := place_of(name)):
        raise Unreadable(f"The workbook is damaged: {quoted(name)} is not a cell's address.")
    return place


def _text(string: Element) -> str:
    """In one piece, or in runs that each have their own font."""
    text = "".join(run.findtext("t", "") for run in (string, *string.findall("r")))
    return _ESCAPED.sub(lambda code: chr(int(code[1], 16)), text)


class _Values:
    def __init__(self) -> None:
        self.strings: dict[str, str] = {}
        self.formats: dict[str, str] = {}
        self.day_0 = datetime(1899, 12, 30)

    def shown_in(self, cell: Element) -> str:
        if (inline := cell.find("is")) is not None:
            return _text(inline)
        kind, value = cell.get("t", "n"), cell.findtext("v", "").strip()
        if not value:
            return ""
        if kind == "s":
            if value not in self.strings:
                raise Unreadable("The workbook is damaged: a cell's text is missing.")
            return self.strings[value]
        if kind == "b":
            return "FALSE" if value == "0" else "TRUE"
        if kind == "n":
            with suppress(OverflowError, ValueError):
                return self.number(float(value), self.formats.get(cell.get("s", "0"), ""))
        return value

    def number(self, number: float, format: str) -> str:
        """Of the formats, only dates and zeros can change which hex a number stands for."""
        if _DATE.match(format):
            moment = self.day_0 + timedelta(seconds=round(number * 86_400))
            return str(moment).removesuffix(" 00:00:00")
        if digits := _DIGITS.fullmatch(format):
            padded = f"{number:0{len(format) + (number < 0)}.{len(digits[1] or '')}f}"
            if float(padded) == number:
                return padded
        return f"{number:.15g}"
