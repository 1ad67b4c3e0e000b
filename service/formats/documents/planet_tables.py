"""The planet table document: types, traits, hazards, names and scenery pieces."""

from functools import partial
from typing import Any

import msgspec
from marshmallow import post_load

from service.errors import Invalid, quoted, require_distinct
from service.formats.declared import TypedUnion, schema_of
from service.formats.documents.document import (
    DocumentKind,
    DocumentSchema,
    require_all_known,
    require_rising,
    values_at,
)
from service.formats.fields import List, Name, Nested, RollField, Text
from service.formats.schema import Schema, load, schema_named
from service.json_values import Json
from service.rules.dice import Roll
from service.rules.planet.hazards import LABEL_LENGTH, MOST_MARKERS, Hazard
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

_HAZARD = TypedUnion("Hazard", Hazard, tag="kind")


class TraitSchema(schema_of(Trait)):  # type: ignore[misc]
    hazards = List(_HAZARD, 3, "What it does in a battle: at most one of each kind.")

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
    for part, what in ("types", "planet type"), ("traits", "trait"), ("pieces", "feature"):
        key = "feature" if part == "pieces" else "id"
        require_distinct(what, values_at(body, f"{part}/*/{key}"))
        keyed[part] = {x[key]: {"name": x[key]} | x for x in body[part]}
    table = msgspec.convert(_with_rolls(body | keyed), PlanetTable)
    for pointer, trait in values_at(body, "traits/*"):
        require_distinct("hazard", values_at(trait, "hazards/*/kind", pointer))
    for pointer, hazard in values_at(body, "traits/*/hazards/*"):
        _check_hazard(hazard, pointer)
    for pointer, entry in values_at(body, "types/*"):
        _check_type(table, entry, pointer)
    _require_whole_d100(list(table.types.values()))
    require_all_known("trait", values_at(body, "colonized_as"), table.traits)
    table.table_size.require_open_ground("/table_size/deployment_depth")
    for pointer, piece in *values_at(body, "pieces/*"), *values_at(body, "default_piece"):
        _check_piece(piece, pointer)
    return table


def _check_type(table: PlanetTable, entry: Json, pointer: str) -> None:
    world = table.types[entry["id"]]
    if ("roll_from" in entry) != ("roll_to" in entry):
        missing = "roll_to" if "roll_from" in entry else "roll_from"
        raise Invalid("Give both `roll_from` and `roll_to`.", pointer=f"{pointer}/{missing}")
    if "roll_to" in entry and world.roll_to < world.roll_from:
        detail = f"The range runs backward, from {world.roll_from} to {world.roll_to}."
        raise Invalid(detail, pointer=f"{pointer}/roll_to")
    at = partial(values_at, entry, pointer=pointer)
    require_all_known("trait", at("characteristics/*/one_of/*"), table.traits)
    require_all_known("trait", at("chart_with/*/trait"), table.traits)
    require_distinct("trait", at("characteristics/*/one_of/*"))
    require_distinct("feature", at("scenery/features/*"))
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
    require_all_known("feature", at("predator_placement/features/*"), known)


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


def _with_rolls(value: Any, name: str = "") -> Any:
    """Fields named `*_dice` become rolls."""
    if isinstance(value, dict):
        return {key: _with_rolls(inner, key) for key, inner in value.items()}
    if isinstance(value, list):
        return [_with_rolls(inner) for inner in value]
    return Roll.read(value) if isinstance(value, str) and name.endswith("_dice") else value


def _check_hazard(entry: Json, pointer: str) -> None:
    """Each check applies to every kind of hazard that has the fields that it reads."""
    for name in "up_to", "stops_up_to":
        if entry.get(name, 0) > entry.get("die", 0):
            detail = f"A d{entry['die']} cannot show {entry[name]}. Lower this, or raise `die`."
            raise Invalid(detail, pointer=f"{pointer}/{name}")
    weather = entry.get("conditions", {})
    if "cover_save" in weather and not weather.get("night"):
        detail = "This save is for a target beyond night sight, so it needs `night`."
        raise Invalid(detail, pointer=f"{pointer}/conditions/cover_save")
    require_rising(entry.get("results", []), f"{pointer}/results")
    for marker in "geyser", "meteor":
        if dice := entry.get(f"{marker}_dice"):
            number, sides = Roll.read(dice)
            if (most := number * sides + entry.get("geyser_modifier", 0)) > MOST_MARKERS:
                detail = f"This can give {most} {marker}s. The most is {MOST_MARKERS}."
                raise Invalid(detail, pointer=f"{pointer}/{marker}_dice")
    if not all(0 < len(n) <= LABEL_LENGTH and n.isprintable() for n in entry.get("profile", ())):
        detail = f"Name each characteristic in 1 to {LABEL_LENGTH} printable characters."
        raise Invalid(detail, pointer=f"{pointer}/profile")


PLANET_TABLE = DocumentKind("planet table", PlanetTableSchema(), _build)
