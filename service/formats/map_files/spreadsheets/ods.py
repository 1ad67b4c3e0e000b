"""A sheet of an OpenDocument workbook, as LibreOffice saves one."""

from xml.etree.ElementTree import Element

from service.errors import Unreadable
from service.formats.map_files.archives import Archive
from service.formats.map_files.spreadsheets.sheet import NO_VALUE, Sheet, address
from service.formats.map_files.xml_files import elements, whole_number

_MANIFEST = "meta-inf/manifest.xml"
_BLANKS = {"s": " ", "tab": "\t", "line-break": "\n"}


def owns(archive: Archive) -> bool:
    return "mimetype" in archive.parts and b"opendocument.spreadsheet" in archive.read("mimetype")


def read(archive: Archive, sheet: Sheet) -> None:
    if _MANIFEST in archive.parts and b"encryption-data" in archive.read(_MANIFEST):
        raise Unreadable("The workbook has a password. Save it without one.")
    hiding_styles, reading, row = set[str](), False, 0
    for element in elements(archive.read("content.xml"), ["style", "table-row"], ["table"]):
        if element.tag == "style":
            if any(each.get("table:display") == "false" for each in element):
                hiding_styles.add(element.get("style:name", ""))
        elif element.tag == "table":
            shown = element.get("table:style-name") not in hiding_styles
            reading = sheet.is_next(element.get("table:name", ""), shown)
        elif reading:
            down = _count(element, "rows-repeated")
            _read_row(element, row, down, sheet)
            row += down


def _read_row(cells: Element, row: int, down: int, sheet: Sheet) -> None:
    col = 0
    for cell in cells:
        across, text = _count(cell, "columns-repeated"), _text(cell)
        if cell.tag == "covered-table-cell":
            sheet.merged = sheet.merged or address(col, row)
        elif cell.get("calcext:value-type") == "error" or (
            "table:formula" in cell.attrib and not (text or len(cell))
        ):
            sheet.put(col, row, NO_VALUE, across, down)
        else:
            sheet.put(col, row, text, across, down)
        col += across


def _count(element: Element, what: str) -> int:
    name = f"table:number-{what}"
    return max(whole_number(element, name, 1), 1) if name in element.attrib else 1


def _text(cell: Element) -> str:
    """As it is shown. A comment's paragraphs lie deeper, and are left out."""
    paragraphs = cell.findall("p")
    for paragraph in paragraphs:
        for inner in paragraph.iter():
            inner.text = _BLANKS.get(inner.tag, inner.text)
    shown = "\n".join("".join(paragraph.itertext()) for paragraph in paragraphs)
    return shown or cell.get("office:string-value") or cell.get("office:value", "")
