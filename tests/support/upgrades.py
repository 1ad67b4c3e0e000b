"""CHANGELOG.md's upgrade steps, as a program written for an earlier release would take them."""

from service.formats.documents.built_ins import built_ins
from service.formats.games.scenarios import SCENARIO
from tests.support.import_upgrades import upgrade_import

_REMOVED_SCENARIOS = {f"/v1/scenarios/{id}" for id in ("open-ice", "city-assault", "venus-murk")}
_TYPES_THEN = {"hold-the-gulf": {"r3": "del1", "b5": "siga3"}, "whiteout": {"r4": "chi2"}}

SPEC_BREAKS = {
    "post /v1/games/import body/status takes fewer values",  # enums of all that exports hold
    "post /v1/games/import body/kind takes fewer values",
    "post /v1/rulesets 201/classes/*/on_hit/*/effect has another type",
    "post /v1/rulesets 201/firing_table/columns/*/results/*/effect has another type",
    "post /v1/scenarios 201/retired is gone",
    "get /v1/scenarios 200/items/*/retired is gone",
    "post /v1/planets 201/table has another type",
    "post /v1/battles 201/planet/table has another type",
    "get /v1/games/{id}/documents 200/planet/table has another type",
    "the schema Error, which generated clients name, is gone",  # no operation used these two
    "the schema PaginationMetadata, which generated clients name, is gone",
}


def upgraded(release, calls):
    """It changes them in place."""
    if release not in ("0.1.0", "0.2.0"):
        yield from calls
        return
    for call in calls:
        if call["path"] in _REMOVED_SCENARIOS:  # it posts the copy that it fetched then
            continue
        if call["method"] == "POST" and (step := _STEPS.get(call["path"])):
            step(call["body"])
        if call["path"].startswith("/v1/maps/import"):
            upgrade_import(call)
        yield call


def _game(body):
    body.pop("retired", None)
    if "planet" in body:
        body.setdefault("hazards", False)
    if "scenario" not in body:
        body.setdefault("holding", "move")
    elif body["scenario"] in built_ins(SCENARIO):
        body["open_setup"] = False
        if types := _TYPES_THEN.get(body["scenario"]):
            units = built_ins(SCENARIO)[body["scenario"]].json()["units"]
            body["units"] = [x | {"type": types.get(x["id"], x["type"])} for x in units]
        if body["scenario"] == "first-contact":
            *towns, station = built_ins(SCENARIO)["first-contact"].json()["objectives"]
            body["objectives"] = [*towns, station | {"hex": "10,7"}]


def _battle(body):
    for unit in body.get("units", ()):
        if unit["kind"] == "vehicle":
            unit.setdefault("enclosed", False)


_STEPS = {"/v1/games": _game, "/v1/scenarios": _game, "/v1/battles": _battle}
