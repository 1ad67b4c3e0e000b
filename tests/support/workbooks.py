"""Writes .xlsx and .ods workbooks, from sheets of text or from their own XML."""

import io
import re
from itertools import groupby, product
from string import ascii_uppercase
from xml.sax.saxutils import escape, quoteattr
from zipfile import ZIP_DEFLATED, ZipFile

_COLUMNS = ["".join(name) for size in (1, 2) for name in product(ascii_uppercase, repeat=size)]
_OFFICE = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
_NUMBER = re.compile(r"-?[1-9][0-9]*|0")


def zipped(parts, method=ZIP_DEFLATED):
    with ZipFile(file := io.BytesIO(), "w", method, compresslevel=1) as archive:
        for name, text in parts.items():
            archive.writestr(name, text)
    return file.getvalue()


def xlsx(sheets):
    """`sheets` gives each name its rows of text. As in Excel, texts are shared."""
    shared = {}

    def cell(col, row, text):
        if _NUMBER.fullmatch(text):
            return f'<c r="{_COLUMNS[col]}{row}"><v>{text}</v></c>'
        return (
            f'<c r="{_COLUMNS[col]}{row}" t="s"><v>{shared.setdefault(text, len(shared))}</v></c>'
        )

    def line(row, texts):
        cells = (cell(col, row, text) for col, text in enumerate(texts) if text)
        return f'<row r="{row}">{"".join(cells)}</row>'

    xml = {name: "".join(line(*each) for each in enumerate(s, 1)) for name, s in sheets.items()}
    return zipped(xlsx_parts(xml, "".join(f"<si><t>{escape(text)}</t></si>" for text in shared)))


def xlsx_parts(sheets, strings=""):
    """`sheets` gives each name the XML of its rows."""
    parts = {"xl/sharedStrings.xml": f"<sst>{strings}</sst>"}
    links = f'<Relationship Id="s" Type="{_OFFICE}/sharedStrings" Target="sharedStrings.xml"/>'
    names = ""
    for n, (name, rows) in enumerate(sheets.items()):
        parts[f"xl/worksheets/{n}.xml"] = f"<worksheet><sheetData>{rows}</sheetData></worksheet>"
        links += f'<Relationship Id="r{n}" Type="{_OFFICE}/worksheet" Target="worksheets/{n}.xml"/>'
        names += f'<sheet name={quoteattr(name)} sheetId="{n + 1}" r:id="r{n}"/>'
    book = f'<Relationship Id="b" Type="{_OFFICE}/officeDocument" Target="xl/workbook.xml"/>'
    return parts | {
        "_rels/.rels": f"<Relationships>{book}</Relationships>",
        "xl/workbook.xml": f'<workbook xmlns:r="{_OFFICE}"><sheets>{names}</sheets></workbook>',
        "xl/_rels/workbook.xml.rels": f"<Relationships>{links}</Relationships>",
    }


def ods(sheets):
    """As in LibreOffice, equal neighbors are written once, and empty cells fill the sheet."""

    def line(texts, down):
        cells = (ods_cell(text, len(list(run))) for text, run in groupby(texts))
        return ods_row("".join(cells) + ods_cell("", 16_384 - len(texts)), down)

    def table(rows):
        lines = (line(texts, len(list(run))) for texts, run in groupby(rows))
        return "".join(lines) + line([], 2**20 - len(rows))

    return zipped(ods_parts({name: table(rows) for name, rows in sheets.items()}))


def ods_cell(text, across=1):
    repeat = f' table:number-columns-repeated="{across}"' * (across != 1)
    paragraph = f"<text:p>{escape(text)}</text:p>" if text else ""
    return f"<table:table-cell{repeat}>{paragraph}</table:table-cell>"


def ods_row(cells, down=1):
    repeat = f' table:number-rows-repeated="{down}"' * (down != 1)
    return f"<table:table-row{repeat}>{cells}</table:table-row>"


def ods_parts(sheets):
    """`sheets` gives each name the XML of its rows."""
    tables = (
        f"<table:table table:name={quoteattr(n)}>{x}</table:table>" for n, x in sheets.items()
    )
    return {
        "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
        "content.xml": f"<office:document-content>{''.join(tables)}</office:document-content>",
    }
