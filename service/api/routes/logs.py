"""The routes that games, battles and campaigns share."""

from collections.abc import Callable
from functools import cache, partial
from typing import Any, ClassVar, Literal

from flask import Response

from service import limits
from service.api.blueprint import Blueprint, View
from service.api.calls import Call, PageQuerySchema
from service.api.responses import created, download
from service.api.routes.documents import SpelledMapSchema
from service.api.routes.pictures import PictureQuerySchema, picture_routes
from service.api.shapes import page_of
from service.formats.declared import Answer, Sometimes, about
from service.formats.documents.document import DocumentKind
from service.formats.documents.maps import MAP
from service.formats.fields import Choice, Id, Int, List, Nested, Text
from service.formats.logs import LogKind, LogStatus, ProgressSchema, SeatRole, TokensSchema
from service.formats.schema import Schema, Tagged, schema_named
from service.json_values import Json
from service.operations.logs import exporting, playing, reading, starting
from service.operations.logs.kind import Kind
from service.operations.logs.seats import Ticket
from service.operations.pictures import Picture
from service.operations.service import Service
from service.rules.declarations import Meta
from service.rules.log import STATUSES, State


class SideQuerySchema(Schema):
    side = Id("The referee, or the owning key, acts or looks as this side.")
    player = Id("Or as the side of this player.")
    role = Choice(
        ["spectator", "referee"],
        "Or in this role. Anyone may look as a `spectator`. Where players are seated, a key must"
        " give one of these three.",
    )


class FogQuerySchema(Schema):
    fog = Choice(["on", "off"], "After the end, `off` tells all, numbered as for the referee.")


class MomentQuerySchema(FogQuerySchema):
    moment = Int(1, 2**31 - 1, "As it was after the command of this `seq`.", data_key="at")


class WaitQuerySchema(Schema):
    wait = Int(0, limits.WAIT_S, "Hold the request this many seconds for news.", load_default=0)
    limit = Int(1, limits.PAGE, "How many at most.", load_default=limits.PAGE)


class EventsQuerySchema(SideQuerySchema, WaitQuerySchema):
    after = Int(0, 2**31 - 1, "The last `seq` that you have.", load_default=0)


class LogsQuerySchema(PageQuerySchema):
    external_id = Text(limits.NAME_LENGTH)
    status = Choice([*STATUSES, "open"], "`open` is any but `finished`.")
    player = Id("Only this player's, as it sees them. A player's token lists its own.")


class FightsQuerySchema(LogsQuerySchema):
    campaign = Id("Only this campaign's fights. Default for a campaign's token: its own.")
    ladder = Id("Only this ladder's.")


class PolledSchema(Answer):
    retry_after_s: Sometimes[int] = about("The wait could not be held: ask again after this long.")


class ListedSideSchema(Answer):
    id: str
    player: str | None
    team: str | None


class LogSummarySchema(ProgressSchema):
    id: str
    kind: LogKind
    external_id: str | None
    status: Literal[LogStatus, "deleted"] = about("`deleted` only among a key's changes.")
    version: int = about("The referee's, unless it is listed for a token or a player.")
    turn: int
    sides: list[ListedSideSchema]
    side: Sometimes[str] = about("The player's or the faction's own.")
    created_at: str
    updated_at: str
    name: Sometimes[str] = about("If it has one.")
    campaign: Sometimes[str] = about("If it is a fight.")
    meta: Sometimes[Meta]


class TokenRequestSchema(Schema):
    example: ClassVar = {"side": "red"}
    role = Choice(["referee", "side", "spectator"], load_default="side")
    side = Id()


class ReplacedTokenSchema(Answer):
    role: SeatRole
    side: str | None
    token: str


class ExportDiceSchema(Answer):
    commitment: str
    seeded: bool
    from_command: int = about("Commands before this used an earlier seed.")
    seed: str | None = about("Null until the end.")
    salt: str | None


class ExportSchema(Answer):
    format: str = about(example="gravline-export")
    format_version: int
    kind: LogKind
    id: str
    status: LogStatus
    external_id: Sometimes[str | None]
    meta: Sometimes[Json | None]
    dice: ExportDiceSchema
    documents: Json
    commands: list[Json] = about("Each with `by`, `at`, `command` and `events`.")


_LogPage = page_of(LogSummarySchema)
_EXPORT_MEDIA = {
    "application/json": {"schema": ExportSchema},
    "application/gzip": {"schema": {"type": "string", "format": "binary"}},
}
_TAKES_EXPORT = {"requestBody": {"required": True, "content": _EXPORT_MEDIA}}


def ticket(call: Call, kind: Kind[State], id: str) -> Ticket[State]:
    """For `reading.look`, in a route whose query is a SideQuerySchema."""
    given = call.query.get
    said, fog = (given("side"), given("role"), given("player")), given("fog") != "off"
    return Ticket(kind, id, call.caller, *said, must_say=True, at=given("moment"), fog=fog)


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
) -> Callable[..., Callable[[View], View]]:
    """`view` is a ViewSchema. `receipt` holds what `Rules.receipt` adds to a command's answer.

    It returns the decorator for this kind's own GETs.
    """
    title, collection = kind.name.title(), f"{kind.name}s"
    news: dict[str, Any] = {"version": Int(required=True), "events": List(event, required=True)}
    new = schema_named(
        f"New{title}", view, tokens=Nested(TokensSchema, "Shown only now.", required=True)
    )
    polled = schema_named(f"{title}Events", PolledSchema, **news)
    slots = {slot: Nested(_pinned_shape(each)) for slot, each in kind.slots.items()}
    setup, pinned = type(kind.setup), schema_named(f"{title}Documents", **slots)
    route = blueprint.shared(kind.name, access="credential")
    make = partial(route, method="POST", status=201)
    # A campaign's tokens may start and list its fights.
    starter = "credential" if kind.fought_in else "key"
    moment, fog = (MomentQuerySchema, FogQuerySchema) if kind.has_replays else (Schema, Schema)
    filters = FightsQuerySchema if kind.fought_in else LogsQuerySchema

    @make("create_{}", access=starter, body=setup, answer=new, example=setup_example, cost=10)
    def create(call: Call) -> Response:
        """Start a {}"""
        answer = starting.create(call.service, call.caller, kind, call.json, call.retry())
        return created(answer, collection)

    @route("list_{}s", "GET", query=filters, answer=_LogPage)
    def list_all(call: Call) -> Json:
        """List your {}s, newest first"""
        return reading.listed(call.service, call.caller, kind, call.query)

    @route("get_{}", "GET", "/<id>", query=_all(SideQuerySchema, moment), answer=view)
    def get(call: Call, id: str) -> Json:
        """See a {} as this caller knows it"""
        return reading.view(call.service, ticket(call, kind, id))

    @route("delete_{}", "DELETE", "/<id>", status=204)
    def delete(call: Call, id: str) -> None:
        """Delete a {}; only its key may"""
        starting.delete(call.service, Ticket(kind, id, call.caller))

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
        "get_{}_events",
        "GET",
        "/<id>/events",
        query=_all(EventsQuerySchema, fog),
        answer=polled,
        cost="poll",
    )
    def events(call: Call, id: str) -> Json:
        """Read, or wait for, the events that this caller can see"""
        after, limit, wait = (call.query[name] for name in ("after", "limit", "wait"))
        return reading.events(call.service, ticket(call, kind, id), after, limit, wait)

    @route("get_{}_documents", "GET", "/<id>/documents", query=SideQuerySchema, answer=pinned)
    def documents(call: Call, id: str) -> Json:
        """Fetch the documents that a {} began with"""
        return reading.documents(call.service, ticket(call, kind, id))

    @make(
        "replace_{}_token", rule="/<id>/tokens", body=TokenRequestSchema, answer=ReplacedTokenSchema
    )
    def replace_token(call: Call, id: str) -> Json:
        """Replace a token; the old one stops at once"""
        asked = Ticket(kind, id, call.caller)
        return starting.replace_token(call.service, asked, call.body, call.retry())

    @route("export_{}", "GET", "/<id>/export", query=SideQuerySchema, answer=ExportSchema, cost=20)
    def export(call: Call, id: str) -> Response:
        """Export a whole {}"""
        return download(exporting.export(call.service, ticket(call, kind, id)))

    @make("import_{}", rule="/import", access="key", answer=new, doc=_TAKES_EXPORT, cost=50)
    def import_(call: Call) -> Response:
        """Go on with an exported {}"""
        data = call.raw(limits.EXPORT_BYTES)
        answer = exporting.import_(call.service, call.caller, kind, data, call.retry(data))
        return created(answer, collection)

    def picture(call: Call, id: str) -> Picture:
        return draw(call.service, ticket(call, kind, id), call.query.get("width"))

    picture_routes(
        blueprint,
        kind.name,
        picture,
        query=_all(SideQuerySchema, PictureQuerySchema, moment),
        description=picture_shows,
    )
    return partial(blueprint.operation, "GET", access="credential", query=SideQuerySchema)


def _all(*queries: type[Schema]) -> type[Schema]:
    return type("QuerySchema", queries, {})


@cache
def _pinned_shape(kind: DocumentKind[Any]) -> type[Schema]:
    return schema_named(
        "Pinned" + kind.name.title().replace(" ", ""),
        SpelledMapSchema if kind is MAP else type(kind.schema),
        id=Text(description="Absent for one that was sent inline."),
        revision=Int(),
    )
