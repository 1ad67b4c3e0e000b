"""The ruleset document: firing table, bonuses, hit effects and unit types."""

from collections.abc import Collection, Mapping
from dataclasses import replace

from msgspec import convert, structs

from service import limits
from service.errors import Invalid, require_distinct, require_known
from service.formats.declared import schema_of
from service.formats.documents.document import DocumentKind, DocumentSchema
from service.formats.documents.firing_tables import (
    FiringTableSchema,
    firing_table,
    read_results,
    results_field,
)
from service.formats.fields import (
    Bool,
    Choice,
    Int,
    List,
    Name,
    Nested,
    RollField,
    Text,
    read_roll,
)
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
        require_distinct(what, ((f"/{part}/{i}/id", x["id"]) for i, x in enumerate(body[part])))
    require_distinct("weapon", ((f"/weapons/{i}", x) for i, x in enumerate(body["weapons"])))
    effects = _effects(body["effects"])
    table = firing_table(body["firing_table"], effects, [x["id"] for x in body["classes"]])
    classes = {
        entry["id"]: _unit_class(entry, table, effects, f"/classes/{i}")
        for i, entry in enumerate(body["classes"])
    }
    ruleset = Ruleset(
        name=body["name"],
        firing_table=table,
        bonuses=tuple(
            _bonus(entry, body["weapons"], classes, f"/bonuses/{i}")
            for i, entry in enumerate(body["bonuses"])
        ),
        weapons=tuple(body["weapons"]),
        effects=effects,
        classes=classes,
        unit_types={},
        range_in=body["range_in"],
        always_in_range=body["always_in_range"],
        stacking_limit=body["stacking_limit"],
        reaction_min_percent=body["reaction_min_percent"],
        turn_limit=body["turn_limit"],
        reactions=body.get("reactions", True),
        zones_of_control=body.get("zones_of_control", False),
        combined_fire=body.get("combined_fire", False),
        pass_through_friends=body.get("pass_through_friends", False),
        costs={x["id"]: x["cost"] for x in body["unit_types"] if "cost" in x},
    )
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
    if len(results) <= 1:
        return UnitClass(entry["id"], None, results)
    if "dice" not in entry:
        raise Invalid(
            "Several results need `dice` to choose among them.", pointer=f"{pointer}/dice"
        )
    return UnitClass(entry["id"], read_roll(entry["dice"]), results)


def _bonus(entry: Json, weapons: Collection[str], classes: Collection[str], pointer: str) -> Bonus:
    if "weapon" in entry:
        require_known("weapon", entry["weapon"], weapons, f"{pointer}/weapon")
    for i, name in enumerate(entry.get("target_classes", ())):
        require_known("class", name, classes, f"{pointer}/target_classes/{i}")
    return convert(entry, Bonus)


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
