"""An .xlsx or .ods workbook: one of its sheets, read as its CSV would be.

Workbook libraries lay out a whole sheet before its size can be asked, and a few kilobytes can
make that gigabytes. So xlsx.py and ods.py hand each cell to a `Sheet`, which measures it first.
"""

from collections.abc import Callable
from dataclasses import replace

from service.errors import Invalid, Refusal, Unreadable, quoted, unknown
from service.formats.map_files.archives import Archive
from service.formats.map_files.map_file import MapFile
from service.formats.map_files.sketch import Sketch
from service.formats.map_files.spreadsheets import ods, xlsx
from service.formats.map_files.spreadsheets.sheet import Sheet


def owns(file: MapFile) -> bool:
    return file.format in (None, "csv", "grid", "list") and file.raw.startswith(b"PK\x03\x04")


def read(file: MapFile, read_csv: Callable[[MapFile], Sketch]) -> Sketch:
    sheet = _sheet(file)
    named = f"Sheet {quoted(sheet.name)}"
    others = ", ".join([quoted(name) for name, shown in sheet.others.items() if shown][:10])
    choice = f" Name another in `layer`: {others}." if others and not file.layer else ""
    if not sheet.rows:
        raise Invalid(f"{named} has no text. The colors of cells are not read.{choice}")
    file.unpacking(sheet.width * sheet.height)
    format = file.format if file.format in ("grid", "list") else "csv"
    try:
        csv = sheet.csv().encode("utf-8-sig")
        sketch = read_csv(replace(file, raw=csv, format=format, layer=()))
    except Refusal as refusal:
        detail = f"{named}: {refusal.detail}{choice}"
        raise type(refusal)(detail, code=refusal.code, faults=refusal.faults) from None
    if choice and sheet.width == 1 and sketch.format == "grid" and not file.range:
        detail = f"{named} has one column, and may be a cover. Name the map's sheet in `layer`."
        raise Invalid(f"{detail} The others are {others}.", code="ambiguous_file", pointer="/layer")
    if sheet.merged:
        said = f"Cells are merged, as at {sheet.merged}. Only the first of each block has its text."
        sketch.warnings.insert(0, said)
    if choice:
        sketch.warnings.insert(0, f"{named} was read.{choice}")
    return sketch


def _sheet(file: MapFile) -> Sheet:
    if len(file.layer) > 1:
        raise Invalid("For a workbook, `layer` is the name of one sheet.", pointer="/layer")
    archive = Archive(file.raw, file.unpacking)
    sheet = Sheet(file.layer[0] if file.layer else None)
    if ods.owns(archive):
        ods.read(archive, sheet)
    elif xlsx.owns(archive):
        xlsx.read(archive, sheet)
    else:
        raise Unreadable(
            "The file is a zip archive, and no .xlsx or .ods workbook. Unpack it, or put its hexes"
            " in such a workbook. Numbers, .xlsb, Word, MapTool and VASSAL files are not read."
        )
    if sheet.name is None and sheet.wanted is not None:
        detail = unknown("sheet", sheet.wanted, list(sheet.others)[:1000])
        raise Invalid(detail, code="unknown_name", pointer="/layer")
    if sheet.name is None:
        raise Invalid("The workbook shows no sheet of cells. Name a hidden one in `layer`.")
    return sheet
