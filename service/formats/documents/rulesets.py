"""The ruleset document: firing table, bonuses, hit effects and unit types."""

from collections.abc import Mapping
from dataclasses import fields, replace

from msgspec import convert, structs

from service import limits
from service.errors import Invalid, require_distinct
from service.formats.declared import schema_of
from service.formats.documents.document import (
    DocumentKind,
    DocumentSchema,
    require_all_known,
    values_at,
)
from service.formats.documents.firing_tables import (
    FiringTableSchema,
    firing_table,
    read_results,
    results_field,
)
from service.formats.fields import Bool, Choice, Int, List, Name, Nested, RollField, Text
from service.formats.schema import Schema
from service.json_values import Json
from service.rules.combat.ruleset import (
    NO_EFFECT,
    NO_TOLL,
    Bonus,
    FiringTable,
    HitEffect,
    Ruleset,
    Toll,
    UnitClass,
)
from service.rules.combat.shot import obstacle
from service.rules.combat.units import Profile, UnitValues, values_of
from service.rules.dice import Roll

MOST_COST = 100_000


class UnitClassSchema(Schema):
    id = Name(required=True)
    dice = RollField("Rolled after a hit, minus the hex's defense. Needed for several results.")
    on_hit = results_field("In rising order. Not needed if every column has `results`.")


class UnitTypeSchema(schema_of(UnitValues)):  # type: ignore[misc]
    """It needs `attack` and `defense`. Without `ew`, that is 0."""

    id = Name(required=True)
    name = Text(limits.NAME_LENGTH, "What players call it.")
    cost = Int(1, MOST_COST, "In points. Without it, the type cannot be bought.")


class RulesetSchema(DocumentSchema):
    range_in = Choice(["terrain", "hexes"], "What `range` is compared with.", load_default="hexes")
    always_in_range = Int(0, 999, "A detected target this near is in range.", load_default=1)
    stacking_limit = Int(1, limits.UNITS, "The most units in one hex of a game.", load_default=3)
    reaction_min_percent = Int(0, 100, "The default standing order's threshold.", load_default=25)
    turn_limit = Int(1, 999, "The default length of a strict game.", load_default=20)
    firing_table = Nested(FiringTableSchema, required=True)
    weapons = List(Name(), 50, load_default=list)
    bonuses = List(Nested(schema_of(Bonus)), 50, load_default=list)
    effects = List(
        Nested(schema_of(HitEffect)), 50, "`none` always exists.", fewest=1, required=True
    )
    classes = List(
        Nested(UnitClassSchema), 50, "The first is the default.", fewest=1, required=True
    )
    unit_types = List(Nested(UnitTypeSchema), 1000, load_default=list)
    reactions = Bool("Whether units fire on an enemy as it moves. Default: true.")
    zones_of_control = Bool("Whether a move ends next to an active enemy.")
    combined_fire = Bool("Whether several units may add their attack to one shot.")
    pass_through_friends = Bool("Whether a move may cross a hex that is full of friends.")


def _build(body: Json) -> Ruleset:
    for part, what in ("effects", "effect"), ("classes", "class"), ("unit_types", "unit type"):
        require_distinct(what, values_at(body, f"{part}/*/id"))
    require_distinct("weapon", values_at(body, "weapons/*"))
    effects = _effects(body["effects"])
    table = firing_table(body["firing_table"], effects, [x["id"] for x in body["classes"]])
    classes = {
        x["id"]: _unit_class(x, table, effects, at) for at, x in values_at(body, "classes/*")
    }
    require_all_known("weapon", values_at(body, "bonuses/*/weapon"), body["weapons"])
    require_all_known("class", values_at(body, "bonuses/*/target_classes/*"), classes)
    built: Json = {
        "firing_table": table,
        "bonuses": convert(body["bonuses"], tuple[Bonus, ...]),
        "weapons": tuple(body["weapons"]),
        "effects": effects,
        "classes": classes,
        "costs": {x["id"]: x["cost"] for x in body["unit_types"] if "cost" in x},
        "unit_types": {},
    }
    ruleset = Ruleset(**{x.name: body[x.name] for x in fields(Ruleset) if x.name in body} | built)
    blank = Profile(unit_class=next(iter(classes)), ew=0)
    unit_types = {
        entry["id"]: structs.replace(
            ruleset.overridden(blank, values_of(entry), f"/unit_types/{i}"),
            type=entry["id"],
            type_name=entry.get("name"),
        )
        for i, entry in enumerate(body["unit_types"])
    }
    return replace(ruleset, unit_types=unit_types)


def _effects(entries: list[Json]) -> dict[str, HitEffect]:
    effects = {}
    for i, entry in enumerate(entries):
        effect = effects[entry["id"]] = HitEffect(**{"text": entry["id"]} | entry)
        harms = Toll.of([effect]) != NO_TOLL
        if effect.id == "hit" or (effect.id == NO_EFFECT.id and harms):
            detail = f"The odds use `{effect.id}` for something else. Give this effect another id."
            raise Invalid(detail, pointer=f"/effects/{i}/id")
    effects.setdefault(NO_EFFECT.id, NO_EFFECT)
    return effects


def _unit_class(
    entry: Json, table: FiringTable, effects: Mapping[str, HitEffect], pointer: str
) -> UnitClass:
    if "on_hit" not in entry and not all(column.results for column in table.columns.values()):
        detail = "Give `on_hit`, since a column of the firing table has no `results`."
        raise Invalid(detail, pointer=f"{pointer}/on_hit")
    results = read_results(entry.get("on_hit", []), effects, f"{pointer}/on_hit")
    if len(results) > 1 and "dice" not in entry:
        detail = "Several results need `dice` to choose among them."
        raise Invalid(detail, pointer=f"{pointer}/dice")
    return UnitClass(entry["id"], Roll.read(entry["dice"]) if len(results) > 1 else None, results)


def require_playable(ruleset: Ruleset) -> None:
    """For one that is being stored. Those in older databases and exports open without this."""
    table, types = ruleset.firing_table, list(ruleset.unit_types.values())
    for i, profile in enumerate(types):
        for name in "attack", "defense":
            if getattr(profile, name) is None:
                detail = f"Every unit in a game needs `{name}`. Give it, even if it is 0."
                raise Invalid(detail, pointer=f"/unit_types/{i}/{name}")
    for i, effect in enumerate(ruleset.effects.values()):
        if effect.id == "destroyed" and not (effect.destroys and effect.on == "target"):
            detail = "In the odds, `destroyed` is the end of the target. Give this another id."
            raise Invalid(detail, pointer=f"/effects/{i}/id")
    hitting = [column for column in table.columns.values() if column.hits]
    if not hitting:
        raise Invalid("No total of any column hits the target.", pointer="/firing_table/columns")
    rows = [row for each in ruleset.classes.values() for row in each.results]
    if not any(column.results for column in hitting) and not any(x.result.hits for x in rows):
        raise Invalid("A hit has no effect on any class.", pointer="/classes/0/on_hit")
    if types and not any(_could_fire(ruleset, profile) for profile in types):
        name = "range" if obstacle(ruleset, types[0], total=0, distance=1) else "attack"
        detail = "No unit type could ever fire: each has an `attack` or a `range` of 0."
        raise Invalid(detail, pointer=f"/unit_types/0/{name}")


def _could_fire(ruleset: Ruleset, profile: Profile) -> bool:
    table = ruleset.firing_table
    aided = any(bonus.value > 0 for bonus in ruleset.bonuses_by_weapon[profile.weapon])
    unarmed = not profile.attack and (table.ratios or (table.pool and not aided))
    # Enemies never share a hex.
    return not unarmed and not obstacle(ruleset, profile, total=0, distance=1)


RULESET = DocumentKind("ruleset", RulesetSchema(), _build)
