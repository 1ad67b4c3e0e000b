"""The routes that games, battles and campaigns share."""

from collections.abc import Callable
from typing import Any

from flask import Response
from marshmallow import fields

from service import limits
from service.api.blueprint import Blueprint, View
from service.api.calls import Call, PageQuerySchema
from service.api.responses import created, json_answer
from service.api.routes.documents import SpelledMapSchema
from service.api.routes.pictures import PictureQuerySchema
from service.api.shapes import page_of
from service.formats.documents.maps import MAP
from service.formats.fields import Bool, Choice, Id, Int, List, Meta, Nested, Text
from service.formats.logs import TokensSchema
from service.formats.schema import Schema, Tagged, schema_named
from service.json_values import Json
from service.operations.logs import exporting, playing, reading, starting
from service.operations.logs.kind import Kind
from service.operations.logs.seats import Ticket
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


class PolledSchema(Schema):
    retry_after_s = Int(description="The wait could not be held: ask again after this long.")


class LogSummarySchema(Schema):
    id = Text(required=True)
    kind = Text(description="`game`, `battle` or `campaign`.", required=True)
    external_id = Text(required=True, allow_none=True)
    status = Text(description="In /v1/changes, also `deleted`.", required=True)
    version = Int(description="The referee's.", required=True)
    created_at = Text(required=True)
    updated_at = Text(required=True)
    name = Text(description="If it has one.")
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
_pinned_shapes: dict[str, type[Schema]] = {}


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
    receipt: type[Schema] = Schema,
) -> None:
    """`view` is a ViewSchema. `receipt` holds what `Rules.receipt` adds to a command's answer."""
    noun, title, collection = kind.name, kind.name.title(), f"{kind.name}s"
    news: dict[str, Any] = {"version": Int(required=True), "events": List(event, required=True)}
    new = schema_named(
        f"New{title}", view, tokens=Nested(TokensSchema, "Shown only now.", required=True)
    )
    starts = {"access": "key", "answer": new, "status": 201, "idempotent": True}

    def route(
        name: str, method: str, rule: str, summary: str, **options: Any
    ) -> Callable[[View], View]:
        options.setdefault("access", "credential")
        name, summary = name.format(noun), summary.format(noun)
        return blueprint.operation(
            method, f"/{collection}{rule}", name=name, summary=summary, **options
        )

    @route(
        "create_{}",
        "POST",
        "",
        "Start a {}",
        body=type(kind.setup),
        example=setup_example,
        cost=10,
        **starts,
    )
    def create(call: Call) -> Response:
        return created(
            starting.create(call.service, call.caller, kind, call.json, call.retry()), collection
        )

    @route(
        "list_{}s",
        "GET",
        "",
        "List this key's {}s, newest first",
        access="key",
        query=LogsQuerySchema,
        answer=_LogPage,
    )
    def list_all(call: Call) -> Json:
        return reading.listed(call.service, call.caller, kind, call.query)

    @route(
        "get_{}",
        "GET",
        "/<id>",
        "See a {} as this caller knows it",
        query=SideQuerySchema,
        answer=view,
    )
    def get(call: Call, id: str) -> Json:
        return reading.view(call.service, ticket(call, kind, id))

    @route("delete_{}", "DELETE", "/<id>", "Delete a {}; only its key may", status=204)
    def delete(call: Call, id: str) -> None:
        starting.delete(call.service, ticket(call, kind, id))

    @route(
        "send_{}_command",
        "POST",
        "/<id>/commands",
        "Give a command",
        body=kind.command,
        query=SideQuerySchema,
        answer=schema_named(f"{title}Receipt", receipt, **news),
        example=command_example,
        idempotent=True,
    )
    def command(call: Call, id: str) -> Json:
        return playing.play(call.service, ticket(call, kind, id), call.json, call.retry())

    @route(
        "get_{}_events",
        "GET",
        "/<id>/events",
        "Read, or wait for, the events that this caller can see",
        query=EventsQuerySchema,
        answer=schema_named(f"{title}Events", PolledSchema, **news),
        cost="poll",
    )
    def events(call: Call, id: str) -> Json:
        after, limit, wait = (call.query[name] for name in ("after", "limit", "wait"))
        return reading.events(call.service, ticket(call, kind, id), after, limit, wait)

    @route(
        "get_{}_documents",
        "GET",
        "/<id>/documents",
        "Fetch the documents that a {} began with",
        query=SideQuerySchema,
        answer=_documents_shape(kind),
    )
    def documents(call: Call, id: str) -> Json:
        return reading.documents(call.service, ticket(call, kind, id))

    @route(
        "replace_{}_token",
        "POST",
        "/<id>/tokens",
        "Replace a token; the old one stops at once",
        body=TokenRequestSchema,
        answer=ReplacedTokenSchema,
        status=201,
        example={"side": "red"},
        idempotent=True,
    )
    def replace_token(call: Call, id: str) -> Json:
        return starting.replace_token(call.service, ticket(call, kind, id), call.body, call.retry())

    @route(
        "export_{}",
        "GET",
        "/<id>/export",
        "Export a whole {}",
        query=SideQuerySchema,
        answer=ExportSchema,
        cost=20,
    )
    def export(call: Call, id: str) -> Response:
        response = json_answer(exporting.export(call.service, ticket(call, kind, id)))
        response.headers["Content-Disposition"] = f'attachment; filename="{id}.json"'
        return response

    @route(
        "import_{}",
        "POST",
        "/import",
        "Go on with an exported {}",
        doc={"requestBody": _EXPORT_BODY},
        cost=50,
        **starts,
    )
    def import_(call: Call) -> Response:
        data = call.raw(limits.EXPORT_BYTES)
        return created(
            exporting.import_(call.service, call.caller, kind, data, call.retry(data)), collection
        )


def _documents_shape(kind: Kind[Any]) -> type[Schema]:
    for each in kind.slots.values():
        if each.name not in _pinned_shapes:
            _pinned_shapes[each.name] = schema_named(
                "Pinned" + each.name.title().replace(" ", ""),
                SpelledMapSchema if each is MAP else type(each.schema),
                id=Text(description="Absent for one that was sent inline."),
                revision=Int(),
            )
    slots = {slot: Nested(_pinned_shapes[each.name]) for slot, each in kind.slots.items()}
    return schema_named(f"{kind.name.title()}Documents", **slots)
