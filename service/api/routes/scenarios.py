"""Scenarios: set-ups that many games start from."""

from flask import Response

from service.api.calls import Call, PageQuerySchema
from service.api.responses import json_answer
from service.api.routes.documents import document_routes, tagged
from service.api.routes.games import blueprint
from service.api.shapes import page_of
from service.formats.fields import Bool
from service.formats.games.requests import NewScenarioSchema
from service.formats.games.scenarios import SCENARIO, ScenarioSchema
from service.formats.schema import Schema
from service.json_values import Json
from service.operations.documents import scenarios


class ScenarioQuerySchema(Schema):
    inline = Bool("Spell out the stored documents that it names, so that it works on any host.")


@blueprint.operation("GET", "/scenarios", query=PageQuerySchema, answer=page_of(ScenarioSchema))
def list_scenarios(call: Call) -> Json:
    """List games that are ready to play

    Start one by its id, or post any item to /v1/games as it is. A read token gets only built-ins.
    """
    return scenarios.listed(call.library, call.query.get("cursor"), call.query["limit"])


@blueprint.operation(
    "GET", "/scenarios/<id>", query=ScenarioQuerySchema, answer=ScenarioSchema, refuses=403
)
def get_scenario(call: Call, id: str) -> Json | Response:
    """Fetch a game that is ready to play, by `id` or `id@revision`"""
    scenario = call.library.get(SCENARIO, id).json()
    if call.query.get("inline"):
        return scenarios.spelled_out(call.library, scenario)
    return tagged(json_answer(scenario), scenario)


document_routes(
    blueprint,
    SCENARIO,
    body=NewScenarioSchema,
    answer=ScenarioSchema,
    prepare=lambda call: scenarios.checked(call.library, call.json),
    reads=False,
    example={
        "name": "Crossroads",
        "description": "Hold the town until help comes.",
        "map": "demo",
        "chart": "T",
        "turn_limit": 8,
        "holding": "occupy",
        "objectives": [{"hex": "18,7", "name": "Town"}],
        "sides": [{"id": "red"}, {"id": "blue"}],
        "units": [
            {"id": "r1", "side": "red", "type": "zeta5", "hex": "2,8"},
            {"id": "b1", "side": "blue", "type": "m-mil", "hex": "18,7"},
            {"id": "b2", "side": "blue", "type": "nu3", "hex": "33,8", "arrives": 3},
        ],
    },
)
