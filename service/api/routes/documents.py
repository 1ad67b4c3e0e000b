"""The routes that every kind of stored document has."""

from collections.abc import Callable
from typing import Any

from flask import Response

from service.api.blueprint import Blueprint, header
from service.api.calls import Call, PageQuerySchema
from service.api.responses import created, json_answer
from service.api.shapes import page_of
from service.formats.declared import Answer
from service.formats.documents.built_ins import built_ins
from service.formats.documents.charts import CHART
from service.formats.documents.document import Document, DocumentKind
from service.formats.documents.maps import MAP, MapSchema
from service.formats.documents.planet_tables import PLANET_TABLE
from service.formats.documents.rulesets import RULESET, require_playable
from service.formats.fields import Int, Nested, Text
from service.formats.reports import HexSchema
from service.formats.schema import Schema, refuse_repeats, schema_named
from service.json_values import Json
from service.operations.documents import documents
from service.operations.runtime import costs, prices

blueprint = Blueprint(
    "documents", "Maps, charts, rulesets and planet tables: built in, or your own."
)

_IF_MATCH = {"parameters": [header("If-Match", "Refuse with 412 unless this is the current ETag.")]}


class DocumentSummarySchema(Answer):
    id: str
    revision: int
    name: str
    built_in: bool
    updated_at: str


_DocumentPage = page_of(DocumentSummarySchema)


def stored(schema: type[Schema]) -> type[Schema]:
    """The shape of a document in answers."""
    return schema_named(
        "Stored" + schema.__name__.removesuffix("Schema"),
        schema,
        id=Text(required=True),
        revision=Int(description="`id@revision` names this revision for good.", required=True),
    )


def tagged(response: Response, document: Json) -> Response:
    response.set_etag(documents.tag(document["id"], document["revision"]))
    return response


def document_routes(
    blueprint: Blueprint,
    kind: DocumentKind[Any],
    *,
    example: Json,
    answer: type[Schema] | None = None,
    body: type[Schema] | None = None,
    prepare: Callable[[Call], Json] | None = None,
    check: Callable[[Any], None] = lambda _: None,
    reads: bool = True,
) -> None:
    """`prepare` turns a request of the shape `body` into the whole document.

    `check` refuses a value that still opens, but should not be stored.
    Without `reads`, the kind has its own routes to list and fetch.
    """
    body, answer = body or type(kind.schema), answer or stored(type(kind.schema))
    writes = {"access": "key", "body": body, "answer": answer, "example": example, "cost": 5}
    route = blueprint.shared(kind.name)

    def read(call: Call) -> Document[Any]:
        costs.charge(prices.checking(len(call.raw())))
        document = kind.read(prepare(call) if prepare else call.json)
        refuse_repeats(call.raw())
        check(document.value)
        return document

    @route("create_{}", "POST", status=201, **writes)
    def create(call: Call) -> Response:
        """Store a {}"""
        new = documents.create(
            call.service, call.caller, kind, lambda: (read(call), {}), call.retry()
        )
        return tagged(created(new, kind.collection), new)

    @route("replace_{}", "PUT", "/<id>", doc=_IF_MATCH, **writes)
    def replace(call: Call, id: str) -> Response:
        """Store a new revision of a {}"""
        new = documents.OwnDocument(call.library, kind, id).revise(read(call), call.if_match)
        return tagged(json_answer(new), new)

    @route("delete_{}", "DELETE", "/<id>", access="key", status=204, refuses=409, doc=_IF_MATCH)
    def delete(call: Call, id: str) -> None:
        """Delete a {} that no other document names; games keep theirs"""
        documents.OwnDocument(call.library, kind, id).delete(call.if_match)

    if not reads:
        return

    @route("list_{}s", "GET", query=PageQuerySchema, answer=_DocumentPage)
    def list_all(call: Call) -> Json:
        """List {}s"""
        cursor, limit = call.query.get("cursor"), call.query["limit"]
        return documents.listed(call.service, call.caller, kind, cursor, limit)

    @route("get_{}", "GET", "/<id>", answer=answer)
    def get(call: Call, id: str) -> Response:
        """Fetch a {}, by `id` or `id@revision`"""
        document = call.library.get(kind, id).json()
        return tagged(json_answer(document), document)


class SpelledMapSchema(MapSchema):
    """A map as answers give it: rows at full width, and no legend."""

    origin = Nested(HexSchema, required=True)  # type: ignore[assignment]

    class Meta:
        exclude = ("legend",)


StoredMapSchema = schema_named("StoredMap", stored(SpelledMapSchema))

_RIDGE = {
    "name": "Ridge",
    "rows": ["yellow orange+red-brown g", "blue . g+city"],
    "legend": {"g": "green"},
}
_COIN_FLIP = {
    "name": "Coin flip",
    "firing_table": {"dice": "1d6", "columns": [{"differential": 0, "hits": [4, 5, 6]}]},
    "effects": [{"id": "wrecked", "destroys": True}],
    "classes": [{"id": "tank", "on_hit": [{"effect": "wrecked"}]}],
}
_MOOR = {
    "name": "Moor",
    "terrain": [{"keys": ["heath"], "detect": 0}, {"keys": ["bog"], "detect": 1}],
}

document_routes(blueprint, MAP, example=_RIDGE, answer=StoredMapSchema)
document_routes(blueprint, CHART, example=_MOOR)
document_routes(blueprint, RULESET, example=_COIN_FLIP, check=require_playable)
document_routes(blueprint, PLANET_TABLE, example=built_ins(PLANET_TABLE)["standard"].json())
