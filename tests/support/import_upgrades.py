"""CHANGELOG.md's upgrade steps for a recorded call of /v1/maps/import."""

import base64
from codecs import BOM_UTF16_BE, BOM_UTF16_LE
from io import BytesIO
from zipfile import ZipFile

from tests.support.workbooks import xlsx_parts, zipped


def upgrade_import(call):
    file, answer = base64.b64decode(call["file"]), call["answer"]
    if file.startswith(b"PK"):
        file = _with_relationships(file)
    elif 0 in file[:2]:
        file = (BOM_UTF16_LE if file[0] else BOM_UTF16_BE) + file
    call["file"] = base64.b64encode(file).decode()
    if any("as 0101" in said for said in answer["warnings"]):
        call["path"] += "&layout=odd-r"
        answer["warnings"] = [said for said in answer["warnings"] if "as 0101" not in said]


def _with_relationships(file):
    """The recorded .xlsx lacks a part that every spreadsheet program writes."""
    with ZipFile(BytesIO(file)) as archive:
        parts = {name: archive.read(name) for name in archive.namelist()}
    if "xl/workbook.xml" not in parts or "_rels/.rels" in parts:
        return file
    return zipped(parts | {"_rels/.rels": xlsx_parts({})["_rels/.rels"]})
