"""The routes that games, battles and campaigns share."""

from functools import cache
from typing import Any, ClassVar, Literal

from service import limits
from service.api.calls import Call
from service.api.responses import download
from service.api.routes.documents import SpelledMapSchema
from service.api.routes.maps import PictureQuerySchema
from service.api.routing import CREATES, FILE, PageQuerySchema, Resource, Section, Work
from service.formats.declared import Answer, Sometimes, about
from service.formats.documents.document import DocumentKind
from service.formats.documents.maps import MAP
from service.formats.fields import Choice, Id, Int, List, Nested, Text
from service.formats.logs import LogKind, LogStatus, ProgressSchema, SeatRole, TokensSchema
from service.formats.schema import Schema, Tagged, schema_named
from service.json_values import Json
from service.operations.logs import exporting, playing, reading, starting
from service.operations.logs.kind import Kind
from service.rules.declarations import Meta
from service.rules.log import STATUSES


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
    """Replace a token; the old one stops at once"""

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
    original: Sometimes[str] = about("Of an imported copy: the `id` under which it was begun.")
    external_id: Sometimes[str | None]
    meta: Sometimes[Json | None]
    dice: ExportDiceSchema
    documents: Json
    commands: list[Json] = about("Each with `by`, `at`, `command` and `events`.")


_EXPORT_MEDIA = {"application/json": {"schema": ExportSchema}, "application/gzip": {"schema": FILE}}
_TAKES_EXPORT = {"requestBody": {"required": True, "content": _EXPORT_MEDIA}}
EXPORT: Json = {"answer": ExportSchema, "respond": download, "cost": 20}


def log_routes(
    section: Section,
    kind: Kind[Any],
    *,
    view: type[Schema],
    event: Tagged,
    setup_example: Json,
    command_example: Json,
    draw: Work,
    picture_shows: str,
    receipt: type[Schema] = Schema,
) -> Resource:
    """`view` is a ViewSchema. `receipt` holds what `Rules.receipt` adds to a command's answer."""
    title = kind.name.title()
    news: dict[str, Any] = {"version": Int(required=True), "events": List(event, required=True)}
    tokens = Nested(TokensSchema, "Shown only now.", required=True)
    new = schema_named(f"New{title}", view, tokens=tokens)
    slots = {slot: Nested(_pinned_shape(each)) for slot, each in kind.slots.items()}
    pinned = schema_named(f"{title}Documents", **slots)
    moment, fog = (MomentQuerySchema, FogQuerySchema) if kind.has_replays else (Schema, Schema)

    logs = Resource(section, kind.name, access="credential", kind=kind)
    seated = Resource(section, kind.name, access="credential", kind=kind, query=SideQuerySchema)
    logs.create(
        starting.create,
        "Start a {}",
        access="credential" if kind.fought_in else "key",  # a campaign's tokens start its fights
        body=type(kind.setup),
        example=setup_example,
        answer=new,
        cost=10,
    )
    filters = FightsQuerySchema if kind.fought_in else LogsQuerySchema
    logs.list(reading.listed, LogSummarySchema, "List your {}s, newest first", query=filters)
    at = _all(SideQuerySchema, moment)
    logs.get(reading.view, "See a {} as this caller knows it", query=at, answer=view)
    logs.delete(starting.delete, "Delete a {}; only its key may")
    seated.add(
        "send_{}_command",
        "POST /<id>/commands",
        playing.play,
        "Give a command",
        body=kind.command,
        example=command_example,
        answer=schema_named(f"{title}Receipt", receipt, **news),
    )
    polled = schema_named(f"{title}Events", PolledSchema, **news)
    words = "Read, or wait for, the events that this caller can see"
    logs.read(
        "events", reading.events, _all(EventsQuerySchema, fog), polled, words=words, cost="poll"
    )
    words = "Fetch the documents that a {} began with"
    logs.read("documents", reading.documents, SideQuerySchema, pinned, words=words)
    token: Json = {"body": TokenRequestSchema, "answer": ReplacedTokenSchema, "status": 201}
    logs.add("replace_{}_token", "POST /<id>/tokens", starting.replace_token, **token)
    seated.add("export_{}", "GET /<id>/export", exporting.export, "Export a whole {}", **EXPORT)
    logs.add(
        "import_{}",
        "POST /import",
        _import,
        "Go on with an exported {}",
        access="key",
        answer=new,
        cost=50,
        doc=_TAKES_EXPORT,
        **CREATES,
    )
    logs.pictures(draw, _all(SideQuerySchema, PictureQuerySchema, moment), picture_shows)
    return seated


def _import(call: Call) -> Json:
    data = call.raw(limits.EXPORT_BYTES)
    return exporting.import_(call.service, call.caller, call.kind, data, call.retry_of(data))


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
