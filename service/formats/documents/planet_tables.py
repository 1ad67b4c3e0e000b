"""The planet table document: types, traits, hazards, names and scenery pieces."""

from typing import Any

from marshmallow import post_load

from service.errors import Invalid, quoted, require_distinct, require_known
from service.formats.declared import schema_of
from service.formats.documents.document import DocumentKind, DocumentSchema
from service.formats.documents.hazards import HAZARD, check_hazards, value_of
from service.formats.fields import List, Name, Nested, RollField, Text
from service.formats.schema import Schema, load, schema_named
from service.json_values import Json
from service.rules.planet.hex_effects import HexEffects
from service.rules.planet.table import (
    PERCENTILE,
    NightSight,
    PieceKind,
    PieceStyle,
    PlanetTable,
    PlanetType,
    TableSize,
    Trait,
)


class TraitSchema(schema_of(Trait)):  # type: ignore[misc]
    hazards = List(HAZARD, 3, "What it does in a battle: at most one of each kind.")

    @post_load
    def fill_in(self, trait: Json, **_: Any) -> Json:
        return {"id": trait["id"], "name": trait["id"]} | trait


def _with_defaults(schema: type[Schema], description: str | None = None) -> Nested:
    """An object that may be left out, and is then stored with all its defaults."""
    return Nested(schema, description, load_default=lambda: load(schema(), {}))


class PlanetTableSchema(DocumentSchema):
    endowment_dice = RollField(load_default="2d6")
    types = List(
        Nested(schema_of(PlanetType)), 100, "Their ranges cover 1 to 100.", fewest=1, required=True
    )
    traits = List(Nested(TraitSchema), 100, load_default=list)
    colonized_as = Name("The trait whose features a colonized planet has.")
    syllables = List(
        List(Text(16, shortest=0), 200, fewest=1),
        6,
        "A name takes one from each list. With none, planets get catalog numbers.",
        load_default=list,
    )
    pieces = List(
        Nested(schema_of(PieceKind)), 200, "The pieces of each feature.", load_default=list
    )
    default_piece = _with_defaults(schema_of(PieceStyle), "For any other feature.")
    table_size = _with_defaults(schema_named("DefaultTableSize", schema_of(TableSize)))
    night_sight = _with_defaults(schema_of(NightSight))
    hex_games = Nested(schema_of(HexEffects), "What the hazards do in a hex game.")


def _build(body: Json) -> PlanetTable:
    keyed = {}
    for part, key, what in (
        ("types", "id", "planet type"),
        ("traits", "id", "trait"),
        ("pieces", "feature", "feature"),
    ):
        require_distinct(what, ((f"/{part}/{i}/{key}", x[key]) for i, x in enumerate(body[part])))
        keyed[part] = {x[key]: {"name": x[key]} | x for x in body[part]}
    table = value_of(body | keyed, PlanetTable)
    for i, trait in enumerate(body["traits"]):
        check_hazards(trait.get("hazards", []), f"/traits/{i}/hazards")
    for i, entry in enumerate(body["types"]):
        _check_type(table, entry, f"/types/{i}")
    _require_whole_d100(list(table.types.values()))
    if table.colonized_as is not None:
        require_known("trait", table.colonized_as, table.traits, "/colonized_as")
    table.table_size.require_open_ground("/table_size/deployment_depth")
    for i, piece in enumerate(body["pieces"]):
        _check_piece(piece, f"/pieces/{i}")
    _check_piece(body["default_piece"], "/default_piece")
    return table


def _check_type(table: PlanetTable, entry: Json, pointer: str) -> None:
    world = table.types[entry["id"]]
    if ("roll_from" in entry) != ("roll_to" in entry):
        missing = "roll_to" if "roll_from" in entry else "roll_from"
        raise Invalid("Give both `roll_from` and `roll_to`.", pointer=f"{pointer}/{missing}")
    if "roll_to" in entry and world.roll_to < world.roll_from:
        detail = f"The range runs backward, from {world.roll_from} to {world.roll_to}."
        raise Invalid(detail, pointer=f"{pointer}/roll_to")
    rolled = [
        (f"{pointer}/characteristics/{i}/one_of/{j}", trait)
        for i, characteristic in enumerate(world.characteristics)
        for j, trait in enumerate(characteristic.one_of)
    ]
    charted = [(f"{pointer}/chart_with/{i}/trait", x.trait) for i, x in enumerate(world.chart_with)]
    for here, trait in rolled + charted:
        require_known("trait", trait, table.traits, here)
    require_distinct("trait", rolled)
    features = enumerate(world.scenery.features)
    require_distinct("feature", ((f"{pointer}/scenery/features/{i}", x) for i, x in features))
    placement = world.predator_placement
    if (placement.where == "scatter") != (placement.scatter_dice is not None):
        detail = "Give `scatter_dice` when `where` is `scatter`, and only then."
        raise Invalid(detail, pointer=f"{pointer}/predator_placement/scatter_dice")
    if placement.features and placement.where != "terrain":
        detail = "Give `features` only when `where` is `terrain`."
        raise Invalid(detail, pointer=f"{pointer}/predator_placement/features")
    # A misspelled feature would quietly send every predator to the table's edge.
    known = {*table.pieces, *world.scenery.features}
    known.update(*(trait.features for trait in table.traits.values()))
    for i, feature in enumerate(placement.features):
        require_known("feature", feature, known, f"{pointer}/predator_placement/features/{i}")


def _require_whole_d100(types: list[PlanetType]) -> None:
    ranged = sorted((t.roll_from, t.roll_to, i) for i, t in enumerate(types) if t.roll_to)
    covered, last = 0, None
    for low, high, i in ranged:
        pointer = f"/types/{i}/roll_from"
        if low > covered + 1:
            raise _gap(covered + 1, low - 1, pointer)
        if low <= covered:
            both = f"{quoted(last)} and {quoted(types[i].id)}"
            detail = f"The d100 ranges overlap: {both} both take {_span(low, min(high, covered))}."
            raise Invalid(detail, code="d100_overlap", pointer=pointer)
        covered, last = high, types[i].id
    if covered < PERCENTILE:
        pointer = f"/types/{ranged[-1][2]}/roll_to" if ranged else "/types/0/roll_from"
        raise _gap(covered + 1, PERCENTILE, pointer)


def _gap(low: int, high: int, pointer: str) -> Invalid:
    detail = f"The d100 ranges have a gap: no type takes {_span(low, high)}."
    return Invalid(detail, code="d100_gap", pointer=pointer)


def _span(low: int, high: int) -> str:
    return str(low) if low == high else f"{low} to {high}"


def _check_piece(entry: Json, pointer: str) -> None:
    for side in "length", "width":
        if entry[side][0] > entry[side][1]:
            raise Invalid("Give the least first, then the most.", pointer=f"{pointer}/{side}")
    if entry.get("outside_deployment") and (entry.get("crosses_table") or entry.get("spans")):
        detail = "A piece that crosses the table, or spans another, cannot keep out of the zones."
        raise Invalid(detail, pointer=f"{pointer}/outside_deployment")
    if entry.get("single") and entry.get("spans"):
        detail = "There is a bridge for each thing that it spans. Make those `single` instead."
        raise Invalid(detail, pointer=f"{pointer}/single")


PLANET_TABLE = DocumentKind("planet table", PlanetTableSchema(), _build)
