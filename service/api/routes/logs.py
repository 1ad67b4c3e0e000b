"""The routes that games, battles and campaigns share."""

from collections.abc import Callable
from functools import cache
from typing import Any

from flask import Response
from marshmallow import fields

from service import limits
from service.api.blueprint import Blueprint
from service.api.calls import Call, PageQuerySchema
from service.api.responses import created, download
from service.api.routes.documents import SpelledMapSchema
from service.api.routes.pictures import PictureQuerySchema, picture_routes
from service.api.shapes import page_of
from service.formats.documents.document import DocumentKind
from service.formats.documents.maps import MAP
from service.formats.fields import Bool, Choice, Id, Int, List, Meta, Nested, Text
from service.formats.logs import TokensSchema
from service.formats.schema import Schema, Tagged, schema_named
from service.json_values import Json
from service.operations.logs import exporting, playing, reading, starting
from service.operations.logs.kind import Kind
from service.operations.logs.seats import Ticket
from service.operations.pictures import Picture
from service.operations.service import Service
from service.rules.log import STATUSES, State


class SideQuerySchema(Schema):
    side = Id("The referee, or the owning key, acts or looks as this side.")
    role = Choice(["spectator"], "See only what a spectator does, as for a public channel.")


class LogPictureQuerySchema(SideQuerySchema, PictureQuerySchema):
    pass


class WaitQuerySchema(Schema):
    wait = Int(0, limits.WAIT_S, "Hold the request this many seconds for news.", load_default=0)
    limit = Int(1, limits.PAGE, "How many at most.", load_default=limits.PAGE)


class EventsQuerySchema(SideQuerySchema, WaitQuerySchema):
    after = Int(0, 2**31 - 1, "The last `seq` that you have.", load_default=0)


class LogsQuerySchema(PageQuerySchema):
    external_id = Text(limits.NAME_LENGTH)
    status = Choice(STATUSES)


class FightsQuerySchema(LogsQuerySchema):
    campaign = Id("Only this campaign's fights. Default for a campaign's token: its own.")


class PolledSchema(Schema):
    retry_after_s = Int(description="The wait could not be held: ask again after this long.")


class LogSummarySchema(Schema):
    id = Text(required=True)
    kind = Text(description="`game`, `battle` or `campaign`.", required=True)
    external_id = Text(required=True, allow_none=True)
    status = Text(description="In /v1/changes, also `deleted`.", required=True)
    version = Int(description="The referee's, unless a token lists it.", required=True)
    created_at = Text(required=True)
    updated_at = Text(required=True)
    name = Text(description="If it has one.")
    campaign = Text(description="If it is a fight.")
    meta = Meta()


class TokenRequestSchema(Schema):
    role = Choice(["referee", "side", "spectator"], load_default="side")
    side = Id()


class ReplacedTokenSchema(Schema):
    role = Text(required=True)
    side = Text(required=True, allow_none=True)
    token = Text(required=True)


class ExportDiceSchema(Schema):
    commitment = Text(required=True)
    seeded = Bool(required=True)
    from_command = Int(description="Commands before this used an earlier seed.", required=True)
    seed = Text(description="Null until the end.", required=True, allow_none=True)
    salt = Text(required=True, allow_none=True)


class ExportSchema(Schema):
    format = Text(example="gravline-export", required=True)
    format_version = Int(required=True)
    kind = Text(required=True)
    id = Text(required=True)
    status = Text(required=True)
    external_id = Text(allow_none=True)
    meta = fields.Dict(allow_none=True)
    dice = Nested(ExportDiceSchema, required=True)
    documents = fields.Dict(required=True)
    commands = List(
        fields.Dict(), description="Each with `by`, `at`, `command` and `events`.", required=True
    )


_LogPage = page_of(LogSummarySchema)
_EXPORT_BODY = {
    "required": True,
    "content": {
        "application/json": {"schema": ExportSchema},
        "application/gzip": {"schema": {"type": "string", "format": "binary"}},
    },
}


def ticket(call: Call, kind: Kind[State], id: str) -> Ticket[State]:
    """For `reading.look`, in a route whose query is a SideQuerySchema."""
    return Ticket(kind, id, call.caller, call.query.get("side"), "role" in call.query)


def log_routes(
    blueprint: Blueprint,
    kind: Kind[Any],
    *,
    view: type[Schema],
    event: Tagged,
    setup_example: Json,
    command_example: Json,
    draw: Callable[[Service, Ticket[Any], int | None], Picture],
    picture_shows: str,
    receipt: type[Schema] = Schema,
) -> None:
    """`view` is a ViewSchema. `receipt` holds what `Rules.receipt` adds to a command's answer."""
    title, collection = kind.name.title(), f"{kind.name}s"
    news: dict[str, Any] = {"version": Int(required=True), "events": List(event, required=True)}
    new = schema_named(
        f"New{title}", view, tokens=Nested(TokensSchema, "Shown only now.", required=True)
    )
    starts = {"access": "key", "answer": new, "status": 201, "idempotent": True}
    polled = schema_named(f"{title}Events", PolledSchema, **news)
    pinned = _documents_shape(kind)
    route = blueprint.shared(kind.name, access="credential")
    # A campaign's tokens may start and list its fights.
    for_fights = {"access": "credential" if kind.fought_in else "key"}
    filters = FightsQuerySchema if kind.fought_in else LogsQuerySchema

    @route(
        "create_{}",
        "POST",
        body=type(kind.setup),
        example=setup_example,
        cost=10,
        **starts | for_fights,
    )
    def create(call: Call) -> Response:
        """Start a {}"""
        answer = starting.create(call.service, call.caller, kind, call.json, call.retry())
        return created(answer, collection)

    @route("list_{}s", "GET", query=filters, answer=_LogPage, **for_fights)
    def list_all(call: Call) -> Json:
        """List your {}s, newest first"""
        return reading.listed(call.service, call.caller, kind, call.query)

    @route("get_{}", "GET", "/<id>", query=SideQuerySchema, answer=view)
    def get(call: Call, id: str) -> Json:
        """See a {} as this caller knows it"""
        return reading.view(call.service, ticket(call, kind, id))

    @route("delete_{}", "DELETE", "/<id>", status=204)
    def delete(call: Call, id: str) -> None:
        """Delete a {}; only its key may"""
        starting.delete(call.service, ticket(call, kind, id))

    @route(
        "send_{}_command",
        "POST",
        "/<id>/commands",
        body=kind.command,
        query=SideQuerySchema,
        answer=schema_named(f"{title}Receipt", receipt, **news),
        example=command_example,
        idempotent=True,
    )
    def command(call: Call, id: str) -> Json:
        """Give a command"""
        return playing.play(call.service, ticket(call, kind, id), call.json, call.retry())

    @route(
        "get_{}_events", "GET", "/<id>/events", query=EventsQuerySchema, answer=polled, cost="poll"
    )
    def events(call: Call, id: str) -> Json:
        """Read, or wait for, the events that this caller can see"""
        after, limit, wait = (call.query[name] for name in ("after", "limit", "wait"))
        return reading.events(call.service, ticket(call, kind, id), after, limit, wait)

    @route("get_{}_documents", "GET", "/<id>/documents", query=SideQuerySchema, answer=pinned)
    def documents(call: Call, id: str) -> Json:
        """Fetch the documents that a {} began with"""
        return reading.documents(call.service, ticket(call, kind, id))

    @route(
        "replace_{}_token",
        "POST",
        "/<id>/tokens",
        body=TokenRequestSchema,
        answer=ReplacedTokenSchema,
        status=201,
        example={"side": "red"},
        idempotent=True,
    )
    def replace_token(call: Call, id: str) -> Json:
        """Replace a token; the old one stops at once"""
        return starting.replace_token(call.service, ticket(call, kind, id), call.body, call.retry())

    @route("export_{}", "GET", "/<id>/export", query=SideQuerySchema, answer=ExportSchema, cost=20)
    def export(call: Call, id: str) -> Response:
        """Export a whole {}"""
        return download(exporting.export(call.service, ticket(call, kind, id)))

    @route("import_{}", "POST", "/import", doc={"requestBody": _EXPORT_BODY}, cost=50, **starts)
    def import_(call: Call) -> Response:
        """Go on with an exported {}"""
        data = call.raw(limits.EXPORT_BYTES)
        answer = exporting.import_(call.service, call.caller, kind, data, call.retry(data))
        return created(answer, collection)

    def picture(call: Call, id: str) -> Picture:
        return draw(call.service, ticket(call, kind, id), call.query.get("width"))

    picture_routes(
        blueprint, kind.name, picture, query=LogPictureQuerySchema, description=picture_shows
    )


def _documents_shape(kind: Kind[Any]) -> type[Schema]:
    slots = {slot: Nested(_pinned_shape(each)) for slot, each in kind.slots.items()}
    return schema_named(f"{kind.name.title()}Documents", **slots)


@cache
def _pinned_shape(kind: DocumentKind[Any]) -> type[Schema]:
    return schema_named(
        "Pinned" + kind.name.title().replace(" ", ""),
        SpelledMapSchema if kind is MAP else type(kind.schema),
        id=Text(description="Absent for one that was sent inline."),
        revision=Int(),
    )
