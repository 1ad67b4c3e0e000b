"""CHANGELOG.md's upgrade steps, as a program written for an earlier release would take them."""

import base64
import io
import json
import zipfile
from copy import deepcopy

from service.formats.documents.built_ins import built_ins
from service.formats.games.scenarios import SCENARIO

_REMOVED_SCENARIOS = {f"/v1/scenarios/{id}" for id in ("open-ice", "city-assault", "venus-murk")}

SPEC_BREAKS = {
    "post /v1/scenarios 201/retired is gone",
    "post /v1/planets 201/table has another type",
    "post /v1/battles 201/planet/table has another type",
    "get /v1/games/{id}/documents 200/planet/table has another type",
}
_WORKBOOK_LINK = (
    '<Relationships><Relationship Id="w" Target="xl/workbook.xml" Type="http://schemas.'
    'openxmlformats.org/officeDocument/2006/relationships/officeDocument"/></Relationships>'
)


def upgraded(calls):
    for call in deepcopy(calls):
        if call["path"] in _REMOVED_SCENARIOS:  # it posts the copy that it fetched then
            continue
        if call["method"] == "POST" and (step := _STEPS.get(call["path"])):
            step(call["body"])
        if call["path"].startswith("/v1/maps/import"):
            _map_import(call)
        yield call


def _game(body):
    body.pop("retired", None)
    if "planet" in body:
        body.setdefault("hazards", False)
    if "scenario" not in body:
        body.setdefault("holding", "move")
    elif body["scenario"] in built_ins(SCENARIO):
        body["open_setup"] = False


def _battle(body):
    for unit in body.get("units", ()):
        if unit["kind"] == "vehicle":
            unit.setdefault("enclosed", False)


def _map_import(call):
    call["file"] = base64.b64encode(_saved_again(base64.b64decode(call["file"]))).decode()
    warnings = call["answer"].get("warnings", [])
    for warning in [each for each in warnings if "odd-r was assumed" in each]:
        call["path"] += "&layout=odd-r"
        warnings.remove(warning)


def _saved_again(data):
    """UTF-16 gains its byte order mark, and a workbook the link that spreadsheets write."""
    if data.startswith(b"PK"):
        with zipfile.ZipFile(file := io.BytesIO(data), "a") as archive:
            if "xl/workbook.xml" in archive.namelist() and "_rels/.rels" not in archive.namelist():
                archive.writestr("_rels/.rels", _WORKBOOK_LINK)
        return file.getvalue()
    encoding = json.detect_encoding(data)
    return data.decode(encoding).encode("utf-16") if encoding.startswith("utf-16-") else data


_STEPS = {"/v1/games": _game, "/v1/scenarios": _game, "/v1/battles": _battle}
