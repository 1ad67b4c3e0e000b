"""The planet document, and the step from a rolled, written or bare request to a whole one."""

from typing import Any

import msgspec
from marshmallow import post_load
from msgspec.structs import replace

from service import limits
from service.errors import Invalid, require_distinct, require_known
from service.formats.declared import schema_of
from service.formats.documents.document import DocumentKind, DocumentSchema, values_at
from service.formats.documents.planet_tables import PlanetTableSchema
from service.formats.fields import Bool, Int, List, Name, Nested, Reference, Seed, Text
from service.formats.schema import Schema, load, schema_named
from service.json_values import Json
from service.rules.planet.rolling import Modifier, Planet, PlanetTrait, planet_report, roll_planet
from service.rules.planet.table import MOST_TRAITS, PERCENTILE, PlanetTable, Scenery, Trait

_MOST_TONS = 9999
_WHOLE = frozenset({"seed", "name", "type", "chart", "traits", "endowment", "scenery"})
PlanetTraitSchema = schema_of(PlanetTrait)


class TraitOrId(Reference):
    def __init__(self) -> None:
        super().__init__(PlanetTraitSchema, "A trait's id, or the trait as it was rolled.")
        self._schema = PlanetTraitSchema()

    def _deserialize(self, value: Any, attr: Any, data: Any, **kwargs: Any) -> Any:
        given = super()._deserialize(value, attr, data)
        if isinstance(given, str):
            return {"id": self._schema.fields["id"].deserialize(given)}
        return self._schema.load(given)


class EndowmentSchema(Schema):
    """To set a yield of your own, send `tons_per_turn` alone."""

    dice = List(Int(1, 100), 6)
    offset = Int(-_MOST_TONS, _MOST_TONS, "What the planet's type adds.")
    modifiers = List(Nested(schema_named("EndowmentModifier", schema_of(Modifier))), MOST_TRAITS)
    raw = Int(-2 * _MOST_TONS, 2 * _MOST_TONS, "The sum of the dice, offset and modifiers.")
    tons_per_turn = Int(0, _MOST_TONS, "The yield in GU: `raw`, but at least 0.", required=True)


class RolledPlanetSchema(Schema):
    seed = Seed("Rolls this planet again, given the same `type` and `table`.", required=True)
    name = Text(limits.NAME_LENGTH, required=True)
    type = Name(example="jungle", required=True)
    type_roll = Int(1, PERCENTILE, "The d100; null if the type was given.", allow_none=True)
    chart = Text(limits.NAME_LENGTH, "The chart for a hex game on it.", "T", required=True)
    stargate_possible = Bool(load_default=False)
    traits = List(Nested(PlanetTraitSchema), MOST_TRAITS, required=True)
    endowment = Nested(EndowmentSchema, required=True)
    scenery = Nested(schema_of(Scenery), required=True)
    text = Text(limits.TEXT_LENGTH, "Plain words for a chat window. Always written afresh.")
    table = Text(limits.NAME_LENGTH, "The stored planet table that rolled it, if not `standard`.")


class PlanetSchema(RolledPlanetSchema, DocumentSchema):
    colonized = Bool("A colonized planet has inhabited terrain in battles.", load_default=False)
    table = Reference(  # type: ignore[assignment]
        PlanetTableSchema, "The planet table that it plays by, if not `standard`."
    )

    @post_load
    def spell_out(self, given: Json, **_: Any) -> Json:
        planet = _build(given)
        extras = {name: given[name] for name in ("description", "table") if name in given}
        return planet_report(planet) | {"colonized": planet.colonized} | extras


class PlanetRequestSchema(DocumentSchema):
    """A planet as it was rolled, or any part of one. Whatever is left out is rolled."""

    # A campaign's planet has these.
    ignored = DocumentSchema.ignored | {"owner", "explored_by", "notes", "stargate"}

    seed = Seed()
    name = Text(limits.NAME_LENGTH)
    type = Name(example="jungle")
    type_roll = Int(1, PERCENTILE, allow_none=True)
    chart = Text(limits.NAME_LENGTH)
    stargate_possible = Bool()
    traits = List(TraitOrId(), MOST_TRAITS)
    endowment = Nested(EndowmentSchema)
    scenery = Nested(schema_of(Scenery))
    text = Text(limits.TEXT_LENGTH, "Shows whether its traits were edited.", shortest=0)
    colonized = Bool()
    table = Reference(PlanetTableSchema, "The planet table. Default: `standard`.")


PLANET_REQUEST = PlanetRequestSchema()


def complete_planet(table: PlanetTable, request: Json, fresh_seed: str) -> Json:
    """Roll whatever the request leaves out. If it leaves nothing out, the table is not read."""
    given = load(PLANET_REQUEST, request)
    given.pop("text", None)
    entries = given.get("traits")
    if not (_WHOLE.issubset(given) and all("name" in entry for entry in given["traits"])):
        traits = entries and [_trait(table, x, f"/traits/{i}") for i, x in enumerate(entries)]
        seed = given.get("seed", fresh_seed)
        rolled = planet_report(roll_planet(table, seed, given.get("type"), traits))
        given = rolled | given | {"traits": rolled["traits"]}
    return load(PLANET.schema, given)


def _trait(table: PlanetTable, entry: Json, pointer: str) -> Trait:
    require_known("trait", entry["id"], table.traits, pointer)
    return replace(table.traits[entry["id"]], **entry)


def _build(body: Json) -> Planet:
    require_distinct("trait", ((f"/traits/{i}", x["id"]) for i, x in enumerate(body["traits"])))
    require_distinct("feature", values_at(body, "scenery/features/*"))
    given = body["endowment"]
    shown = given.keys() & {"dice", "offset", "modifiers"}
    endowment = given if shown else {"offset": given["tons_per_turn"]}
    traits = [{"name": trait["id"]} | trait for trait in body["traits"]]
    planet = msgspec.convert(body | {"endowment": endowment, "traits": traits}, Planet)
    if given["tons_per_turn"] != planet.endowment.tons_per_turn:
        raise Invalid(
            f"The dice, offset and modifiers give {planet.endowment.tons_per_turn}."
            " To set a yield of your own, send `endowment` with `tons_per_turn` alone.",
            pointer="/endowment/tons_per_turn",
        )
    return planet


PLANET = DocumentKind("planet", PlanetSchema(), _build)
