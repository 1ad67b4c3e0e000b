"""Simulations: a scenario played many times by the computer."""

from flask import Response

from service import limits
from service.api.blueprint import Blueprint
from service.api.calls import Call, PageQuerySchema
from service.api.responses import created, download
from service.api.routes.logs import ExportSchema
from service.api.routes.pictures import PictureQuerySchema, picture_routes
from service.api.shapes import page_of
from service.formats.fields import Int, whole_number
from service.formats.schema import Schema
from service.formats.simulations import (
    NewSimulationSchema,
    SimulationSchema,
    SimulationSummarySchema,
)
from service.json_values import Json
from service.operations.simulations import serving

blueprint = Blueprint("simulations", "A scenario played many times by the computer.")
route = blueprint.shared("simulation", access="key")


class SimulationQuerySchema(Schema):
    wait = Int(0, limits.WAIT_S, "Hold the request this many seconds for its end.", load_default=0)


@route(
    "create_{}",
    "POST",
    body=NewSimulationSchema,
    answer=SimulationSchema,
    status=202,
    idempotent=True,
    example={"scenario": "first-contact", "games": 20, "charts": ["F", "H"]},
    cost=20,
)
def create(call: Call) -> Response:
    """Start a simulation

    Workers play it in the background. Ask for it again to see its progress and results.
    """
    answer = serving.create(call.service, call.caller, call.body, call.retry())
    return created(answer, "simulations", 202)


@route("list_{}s", "GET", query=PageQuerySchema, answer=page_of(SimulationSummarySchema))
def list_all(call: Call) -> Json:
    """List this key's simulations, newest first"""
    return serving.listed(call.service, call.caller, call.query.get("cursor"), call.query["limit"])


@route("get_{}", "GET", "/<id>", query=SimulationQuerySchema, answer=SimulationSchema, cost="poll")
def get(call: Call, id: str) -> Json:
    """See a simulation's progress, and its results so far"""
    return serving.get(call.service, call.caller, id, call.query["wait"])


@route("delete_{}", "DELETE", "/<id>", status=204)
def delete(call: Call, id: str) -> None:
    """Delete a simulation, and cancel what is left of it"""
    serving.delete(call.service, call.caller, id)


@route(
    "export_simulated_game",
    "GET",
    "/<id>/games/<n>/export",
    answer=ExportSchema,
    cost=20,
    refuses=409,
)
def export(call: Call, id: str, n: str) -> Response:
    """Export one of a simulation's games

    `n` runs from 1, through the first chart's games and then the next's.
    """
    return download(serving.export(call.service, call.caller, id, whole_number(n) or 0))


picture_routes(
    blueprint,
    "simulation",
    lambda call, id: serving.picture(call.service, call.caller, id, call.query.get("width")),
    query=PictureQuerySchema,
    description="The worlds side by side, and where units died on each.",
    access="key",
)
