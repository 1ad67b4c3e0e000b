"""The routes that every kind of stored document has, and those of planets."""

from collections.abc import Callable
from typing import Any, ClassVar

from flask import Response

from service import limits
from service.api.calls import Call
from service.api.responses import created, json_answer
from service.api.routing import Resource, Section
from service.formats.declared import Answer
from service.formats.documents.built_ins import built_ins
from service.formats.documents.charts import CHART
from service.formats.documents.document import Document, DocumentKind
from service.formats.documents.maps import MAP, MapSchema
from service.formats.documents.planet_tables import PLANET_TABLE, PlanetTableSchema
from service.formats.documents.planets import PLANET, PlanetRequestSchema, RolledPlanetSchema
from service.formats.documents.rulesets import RULESET, require_playable
from service.formats.fields import Int, Name, Nested, Reference, Seed, Text
from service.formats.reports import HexSchema
from service.formats.schema import Schema, refuse_repeats, schema_named
from service.json_values import Json
from service.operations.calculations.planets import revised_planet, roll_planets, whole_planet
from service.operations.documents import documents
from service.operations.documents.library import Library
from service.operations.runtime import costs, prices
from service.operations.runtime.retries import Retry


class DocumentSummarySchema(Answer):
    id: str
    revision: int
    name: str
    built_in: bool
    updated_at: str


def stored(schema: type[Schema]) -> type[Schema]:
    """The shape of a document in answers."""
    return schema_named(
        "Stored" + schema.__name__.removesuffix("Schema"),
        schema,
        id=Text(required=True),
        revision=Int(description="`id@revision` names this revision for good.", required=True),
    )


class SpelledMapSchema(MapSchema):
    """A map as answers give it: rows at full width, and no legend."""

    origin = Nested(HexSchema, required=True)  # type: ignore[assignment]

    class Meta:
        exclude = ("legend",)


StoredMapSchema = schema_named("StoredMap", stored(SpelledMapSchema))


class PlanetRollRequestSchema(Schema):
    """Roll planets

    Nothing is stored. A planet's own `seed` rolls it again, given the same `type` and `table`.
    """

    example: ClassVar = {"seed": "ganymede", "count": 2}
    seed = Seed("The first planet's seed. The others get seeds of their own from it.")
    count = Int(1, limits.PLANETS_PER_ROLL, load_default=1)
    type = Name("Skips the d100.", "jungle")
    table = Reference(PlanetTableSchema, "An id or a planet table.", load_default="standard")


class PlanetRollSchema(Answer):
    planets: list[RolledPlanetSchema]


def tagged(document: Json, status: int) -> Response:
    response = created(document, status) if status == 201 else json_answer(document, status)
    response.set_etag(documents.tag(document["id"], document["revision"]))
    return response


def write_routes(
    section: Section,
    kind: DocumentKind[Any],
    body: type[Schema],
    answer: type[Schema],
    example: Json,
    prepare: Callable[[Call], Json] = lambda call: call.sent,
) -> None:
    """`prepare` turns a request of the shape `body` into the whole document."""

    def read(call: Call) -> Document[Any]:
        costs.charge(prices.checking(len(call.raw())))
        document = kind.read(prepare(call))
        refuse_repeats(call.raw())
        if kind is RULESET:  # one that still opens may not be fit to store
            require_playable(document.value)
        return document

    def create(call: Call, retry: Retry | None) -> Json:
        return documents.create(call.service, call.caller, kind, lambda: (read(call), {}), retry)

    def replace(call: Call, id: str, if_match: set[str] | None) -> Json:
        return documents.OwnDocument(call.library, kind, id).revise(read(call), if_match)

    def delete(library: Library, id: str, if_match: set[str] | None) -> None:
        documents.OwnDocument(library, kind, id).delete(if_match)

    own = Resource(section, kind.name, access="key")
    writes = {"body": body, "answer": answer, "example": example, "cost": 5, "respond": tagged}
    own.create(create, "Store a {}", **writes)
    own.replace(replace, "Store a new revision of a {}", **writes)
    own.delete(delete, "Delete a {} that no other document names; games keep theirs", refuses=409)


def _routes(section: Section, kind: DocumentKind[Any], example: Json, **options: Any) -> None:
    def get(library: Library, id: str) -> Json:
        return library.get(kind, id).json()

    body = options.pop("body", type(kind.schema))
    answer = StoredMapSchema if kind is MAP else stored(type(kind.schema))
    write_routes(section, kind, body, answer, example, **options)
    readable = Resource(section, kind.name, kind=kind)
    readable.list(documents.listed, DocumentSummarySchema, "List {}s")
    readable.get(get, "Fetch a {}, by `id` or `id@revision`", answer=answer, respond=tagged)


def _whole_planet(call: Call) -> Json:
    if id := call.path.get("id"):
        return revised_planet(call.library, id, call.sent)
    return whole_planet(call.library, call.sent)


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
_MIRE = {"name": "Mire", "type": "swamp", "traits": ["misty", "predators"]}

DOCUMENTS = Section("documents", "Maps, charts, rulesets and planet tables: built in, or your own.")
_routes(DOCUMENTS, MAP, _RIDGE)
_routes(DOCUMENTS, CHART, _MOOR)
_routes(DOCUMENTS, RULESET, _COIN_FLIP)
_routes(DOCUMENTS, PLANET_TABLE, built_ins(PLANET_TABLE)["standard"].json())

PLANETS = Section("planets", "Planets, rolled and stored.")
PLANETS.calculation("/planets/roll", roll_planets, PlanetRollRequestSchema, PlanetRollSchema)
_routes(PLANETS, PLANET, _MIRE, body=PlanetRequestSchema, prepare=_whole_planet)
