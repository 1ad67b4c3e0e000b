"""Hex games with fog of war."""

from typing import ClassVar, get_args

from flask import Response

from service import limits
from service.api.blueprint import Blueprint
from service.api.calls import Call
from service.api.responses import created, in_pieces
from service.api.routes.logs import SideQuerySchema, log_routes, ticket
from service.api.routes.pictures import HexLabel
from service.api.shapes import page_of
from service.errors import Invalid
from service.formats.declared import Answer, about
from service.formats.fields import Bool, Choice, Id, Int, Text
from service.formats.games.events import EVENT
from service.formats.games.views import GameSchema, UnitOptionsSchema
from service.formats.schema import Schema
from service.json_values import Json
from service.operations.play import games
from service.operations.play.advice import advice
from service.operations.play.games import GAME
from service.operations.play.rematches import rematch
from service.rules.game.pieces import Level

blueprint = Blueprint("games", "Hex games with fog of war.")

read = log_routes(
    blueprint,
    GAME,
    view=GameSchema,
    event=EVENT,
    setup_example={
        "map": "demo",
        "chart": "F",
        "sides": [{"id": "red"}, {"id": "blue"}],
        "units": [
            {"id": "r1", "side": "red", "type": "zeta5", "hex": "2,8"},
            {"id": "b1", "side": "blue", "type": "nu3", "hex": "33,8"},
        ],
    },
    command_example={"type": "move", "unit": "r1", "to": "3,8"},
    draw=games.picture,
    picture_shows="This caller's view. A side's picture darkens what none of its units detects.",
)


class UnitOptionsQuerySchema(SideQuerySchema):
    at = HexLabel(
        None,
        "Give its `targets` as if it stood in this hex, and the `threats` to it there.",
        "3,5",
        data_key="from",
    )


class OptionsQuerySchema(SideQuerySchema):
    cursor = Text(limits.ID_LENGTH, "The `next` of the page before.")


class GameOptionsSchema(page_of(UnitOptionsSchema)):  # type: ignore[misc]
    version = Int(required=True)


@read("/games/<id>/options", query=OptionsQuerySchema, answer=GameOptionsSchema, cost=2)
def get_game_options(call: Call, id: str) -> Json:
    """List the options of all your units, by id

    `next` is null unless they come to more than 20,000 hexes.
    """
    page = games.all_options(call.service, ticket(call, GAME, id), call.query.get("cursor", ""))
    return page | {"items": [in_pieces(each, "reachable") for each in page["items"]]}


@read(
    "/games/<id>/units/<path:unit>/options", query=UnitOptionsQuerySchema, answer=UnitOptionsSchema
)
def get_unit_options(call: Call, id: str, unit: str) -> Json:
    """List all that a unit may do now

    Reachable hexes with costs, and targets with odds, as the unit's side knows them.
    """
    found = games.unit_options(call.service, ticket(call, GAME, id), unit, call.query.get("at"))
    return in_pieces(found, "reachable")


class RematchRequestSchema(Schema):
    example: ClassVar = {"swap": True}
    swap = Bool("Each team's players take the next team's sides. Default: if teams are of a size.")


class RematchSchema(Answer):
    id: str
    side: str | None = about("Yours in the rematch. Null for the referee.")
    token: str = about("For that seat, in place of any earlier one. Shown only now.")


@blueprint.operation(
    "POST",
    "/games/<id>/rematch",
    access="credential",
    body=RematchRequestSchema,
    query=SideQuerySchema,
    answer=RematchSchema,
    status=201,
    cost=10,
)
def rematch_game(call: Call, id: str) -> Response:
    """Ask for a rematch, or accept it

    A game has one, which the first to ask makes. Its clock and its rating start once every person
    in it has asked, or the referee has.
    """
    asked, swap = ticket(call, GAME, id), call.body.get("swap")
    return created(rematch(call.service, asked, swap, call.retry()), "games")


class AdviceQuerySchema(SideQuerySchema):
    level = Choice(get_args(Level), "A `commander` adds its plan.", load_default="veteran")


class AdviceSchema(Answer):
    version: int
    side: str | None = about("Whom it is for.")
    command: Json | None = about("Post it to `/commands` as it is. Null if nothing is due.")
    text: str = about("The command and the reason for it.")


@read("/games/<id>/advice", query=AdviceQuerySchema, answer=AdviceSchema, cost=10)
def get_game_advice(call: Call, id: str) -> Json:
    """Ask what the computer would do next, and why

    It knows only what your side knows. A referee is advised for the side that play waits for.
    """
    return advice(call.service, ticket(call, GAME, id), call.query["level"])


class GameVisibilityQuerySchema(SideQuerySchema):
    unit = Id("With `from`: only what this unit of yours would detect there. Never null.")
    hex = HexLabel(None, "Where that `unit` would stand.", "3,5", data_key="from")


class GameVisibilitySchema(Answer):
    version: int
    seen: list[list[int]] | None = about(
        "For each map row, 1 where the side would detect an enemy, and otherwise 0."
        " Null for a referee or spectator, before and after play, and past the limit for hills."
    )


@read(
    "/games/<id>/visibility", query=GameVisibilityQuerySchema, answer=GameVisibilitySchema, cost=5
)
def get_game_visibility(call: Call, id: str) -> Json:
    """See which hexes a side watches, to shade its map"""
    asked, unit, hex = ticket(call, GAME, id), call.query.get("unit"), call.query.get("hex")
    if unit and hex:
        return games.visibility_from(call.service, asked, unit, hex)
    if unit or hex:
        raise Invalid("Give both `unit` and `from`.", pointer="/from" if unit else "/unit")
    return games.visibility(call.service, asked)
