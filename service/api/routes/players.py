"""Players, their inboxes, and the standings."""

from typing import ClassVar

from flask import Response
from marshmallow import ValidationError, validates_schema

from service import limits
from service.api.blueprint import Blueprint
from service.api.calls import Call, PageQuerySchema
from service.api.responses import created
from service.api.routes.logs import LogSummarySchema, PolledSchema, WaitQuerySchema
from service.api.shapes import page_of
from service.formats.declared import Answer, about
from service.formats.fields import Id, Text
from service.formats.reports import ChatText
from service.formats.schema import Schema
from service.json_values import Json
from service.operations.accounts import players
from service.operations.logs import reading
from service.operations.play.kinds import KINDS
from service.operations.play.standings import standings

blueprint = Blueprint("players", "One token for a person, what waits for them, and how they rank.")
route = blueprint.shared("player", access="key")


class PlayerChangeSchema(Schema):
    """What it leaves out is cleared."""

    example: ClassVar = {"name": "Ada"}
    ignored = frozenset({"created_at", "token"})
    id = Id("It cannot be changed.")
    name = Text(limits.NAME_LENGTH)
    discord_id = Text(20, "The user whom its notices ping in a Discord channel.")

    @validates_schema
    def has_usable_ids(self, player: Json, **_: object) -> None:
        if "/" in (id := player.get("id", "-")) or not id.strip("."):
            raise ValidationError("It goes in a URL, so it has no `/` and is not only dots.", "id")
        if not ((digits := player.get("discord_id", "0")).isascii() and digits.isdecimal()):
            raise ValidationError("A Discord user's id is a string of digits.", "discord_id")


class PlayerRequestSchema(PlayerChangeSchema):
    example: ClassVar = {"id": "ada", "name": "Ada"}
    id = Id("Your own name for the player, such as a Discord user's id.", required=True)


class PlayerSchema(Answer):
    id: str
    name: str | None
    discord_id: str | None
    created_at: str


class PlayerWithTokenSchema(PlayerSchema):
    token: str = about("Shown only now.")


@route("create_{}", "POST", body=PlayerRequestSchema, answer=PlayerWithTokenSchema, status=201)
def create(call: Call) -> Response:
    """Add a player

    Its token plays each side, and each faction, whose `player` it is.
    """
    answer = players.create(call.service, call.caller, call.body, call.retry())
    return created(answer, "players")


@route("list_{}s", "GET", query=PageQuerySchema, answer=page_of(PlayerSchema))
def list_all(call: Call) -> Json:
    """List this key's players"""
    return players.listed(call.service, call.caller, call.query.get("cursor"), call.query["limit"])


@route("get_{}", "GET", "/<id>", answer=PlayerSchema, access="credential")
def get(call: Call, id: str) -> Json:
    """See a player; a player's token sees its own"""
    return players.get(call.service, call.caller, id)


@route("replace_{}", "PUT", "/<id>", body=PlayerChangeSchema, answer=PlayerSchema)
def replace(call: Call, id: str) -> Json:
    """Change a player's name and Discord id"""
    return players.replace(call.service, call.caller, id, call.body)


@route("delete_{}", "DELETE", "/<id>", status=204)
def delete(call: Call, id: str) -> None:
    """Delete a player, with its token and webhooks

    Its games and results stay. A new player with the same id has them again.
    """
    players.delete(call.service, call.caller, id)


@route("replace_{}_token", "POST", "/<id>/token", answer=PlayerWithTokenSchema, status=201)
def replace_token(call: Call, id: str) -> Json:
    """Replace a player's token; the old one stops at once"""
    return players.replace_token(call.service, call.caller, id, call.retry())


class InboxQuerySchema(WaitQuerySchema):
    cursor = Text(200, "The `next` of your last answer: `wait` until something has changed since.")
    player = Id("Whose, if a key asks.")


class InboxSchema(PolledSchema):
    items: list[LogSummarySchema]
    next: str = about("The next poll's `cursor`.")


@blueprint.operation(
    "GET", "/inbox", access="credential", query=InboxQuerySchema, answer=InboxSchema, cost="poll"
)
def get_inbox(call: Call) -> Json:
    """See a player's open games, battles and campaigns

    Those that wait for the player come first, the nearest deadline first. Each answer is the whole
    inbox, up to `limit`.
    """
    return reading.inbox(call.service, call.caller, KINDS, call.query)


class StandingsQuerySchema(Schema):
    ladder = Id("As the games' set-ups name it.", "spring", required=True)


class StandingSchema(Answer):
    player: str
    name: str | None
    played: int
    wins: int
    draws: int
    losses: int
    rating: float = about("OpenSkill's cautious estimate of its skill, which starts at 0.")


class StandingsSchema(Answer):
    items: list[StandingSchema]
    text: ChatText


@blueprint.operation(
    "GET",
    "/standings",
    access="credential",
    query=StandingsQuerySchema,
    answer=StandingsSchema,
    cost=5,
)
def get_standings(call: Call) -> Json:
    """Read a ladder's table, best first

    For the key and its players. An imported game never counts, nor one that was called off.
    """
    return standings(call.service, call.caller, call.query["ladder"])
