"""The hazards of a planet table: one schema for each kind of effect."""

from typing import Any, TypeVar

import msgspec

from service import limits
from service.errors import Invalid
from service.formats.documents.rulesets import RollField, read_roll
from service.formats.fields import Bool, Choice, Dict, Int, List, Name, Nested, Text
from service.formats.schema import Schema, Tagged, load
from service.json_values import Json
from service.rules.planet import hazards
from service.rules.planet.hazards import MOST_MARKERS, UNIT_KINDS

T = TypeVar("T")

_MOST_RESULTS = 20
_LABEL_LENGTH = 40


def _modifier(description: str | None = None, **options: Any) -> Int:
    return Int(-limits.VALUE, limits.VALUE, description, **options)


class ChanceRollSchema(Schema):
    die = Int(1, 100, "The sides of the die that is rolled each turn.", load_default=6)
    up_to = Int(0, 100, "It strikes on this or less.", load_default=1)


class HazardAttackSchema(Schema):
    strength = Int(0, limits.VALUE, required=True)
    ap = Int(0, limits.VALUE)
    template = Text(_LABEL_LENGTH, load_default="small blast")
    ignores_cover = Bool()


class WeatherSchema(Schema):
    difficult_terrain = Bool()
    night = Bool("Whether units roll for how far they see.")
    cover_save = Int(
        1, limits.VALUE, "For a target beyond night sight. Without it, there is no shot."
    )
    move_modifier = _modifier("Inches, for every unit.")


class ExposureHazardSchema(Schema):
    """Only protected units take part, and wounds count for more."""

    admits = List(
        Choice(["suited", "cybernetic", "enclosed", *UNIT_KINDS]),
        6,
        "A unit needs one of these flags or kinds. `enclosed` counts for vehicles only.",
        required=True,
    )
    exempt_factions = List(Name(), 20, "These escape it altogether.", load_default=list)
    wound_multiplier = Int(1, limits.VALUE, load_default=1)


class GravityHazardSchema(Schema):
    """Some kinds of unit move farther, or less far."""

    move_modifier = _modifier("In inches.", required=True)
    unit_kinds = List(Choice(UNIT_KINDS), 3, load_default=lambda: ["infantry"])


class ResultRowSchema(Schema):
    up_to = Int(-limits.VALUE, 100, "The highest score for it. The last has none.")


class DamageResultSchema(ResultRowSchema):
    result = Name(required=True)
    immobilizes = Bool("The vehicle never moves again.")
    destroys = Bool("The vehicle leaves the battle.")


class RadiationHazardSchema(ChanceRollSchema):
    """Each vehicle that is not organic rolls for a malfunction."""

    damage_dice = RollField(load_default="1d6")
    damage_modifier = _modifier(load_default=0)
    open_topped_modifier = _modifier(load_default=0)
    results = List(Nested(DamageResultSchema), _MOST_RESULTS, fewest=1, required=True)


class SeismicResultSchema(ResultRowSchema):
    attack = Nested(HazardAttackSchema, "What erupting geysers do. Without it: tremors.")
    geyser_dice = RollField("How many geysers erupt. Without it: one.")


class TectonicsHazardSchema(ChanceRollSchema):
    """Geysers are set out, and each turn may bring a seismic event."""

    geyser_dice = RollField("How many geysers are set out.", load_default="1d6")
    geyser_modifier = _modifier(load_default=0)
    result_die = Int(1, 100, load_default=6)
    results = List(Nested(SeismicResultSchema), _MOST_RESULTS, fewest=1, required=True)


class MeteorsHazardSchema(ChanceRollSchema):
    """Attacks land at random spots."""

    meteor_dice = RollField(load_default="1d6")
    attack = Nested(HazardAttackSchema, required=True)
    most_showers = Int(1, 999, "In one battle.", load_default=1)


class MistHazardSchema(Schema):
    """Weather that never lifts."""

    conditions = Nested(WeatherSchema, required=True)


class RainHazardSchema(ChanceRollSchema, MistHazardSchema):
    """Weather that lasts until a later roll stops it."""

    stops_up_to = Int(0, 100, load_default=1)


class StormHazardSchema(ChanceRollSchema, MistHazardSchema):
    """Weather that is announced a turn ahead, and lasts one turn."""

    name = Text(_LABEL_LENGTH, load_default="storm")


class ColdHazardSchema(ChanceRollSchema):
    """Each vehicle that stood still last turn may stall."""


class PredatorsHazardSchema(ChanceRollSchema):
    """A random side may place a beast, as the planet's type says."""

    wander_dice = RollField("Inches moved at the start of each player's turn.", load_default="1d6")
    assault_range = Int(0, limits.VALUE, "In inches.", load_default=6)
    profile = Dict(Int(0, limits.VALUE), 12, "Its characteristics, by name.", required=True)
    note = Text(200, "Said along with the profile.")


_KINDS: dict[str, tuple[type[Schema], type[hazards.Hazard]]] = {
    "exposure": (ExposureHazardSchema, hazards.Exposure),
    "gravity": (GravityHazardSchema, hazards.Gravity),
    "radiation": (RadiationHazardSchema, hazards.Radiation),
    "tectonics": (TectonicsHazardSchema, hazards.Tectonics),
    "meteors": (MeteorsHazardSchema, hazards.Meteors),
    "rain": (RainHazardSchema, hazards.Rain),
    "mist": (MistHazardSchema, hazards.Mist),
    "storm": (StormHazardSchema, hazards.Storm),
    "cold": (ColdHazardSchema, hazards.Cold),
    "predators": (PredatorsHazardSchema, hazards.Predators),
}
HAZARD = Tagged("Hazard", {kind: schema for kind, (schema, _) in _KINDS.items()}, tag="kind")


def defaults(schema: type[Schema]) -> Any:
    """A `load_default` for a nested object all of whose fields have defaults."""
    return lambda: load(schema(), {})


def value_of(entry: Json, shape: type[T]) -> T:
    """Loaded JSON as a rules dataclass. Fields named `*_dice` become rolls."""
    return msgspec.convert(_with_rolls(entry), shape)


def _with_rolls(value: Any, name: str = "") -> Any:
    if isinstance(value, dict):
        return {key: _with_rolls(inner, key) for key, inner in value.items()}
    if isinstance(value, list):
        return [_with_rolls(inner) for inner in value]
    return read_roll(value) if isinstance(value, str) and name.endswith("_dice") else value


def hazard_of(entry: Json, pointer: str) -> hazards.Hazard:
    for name in "up_to", "stops_up_to":
        if entry.get(name, 0) > entry.get("die", 0):
            detail = f"A d{entry['die']} cannot show {entry[name]}. Lower this, or raise `die`."
            raise Invalid(detail, pointer=f"{pointer}/{name}")
    weather = entry.get("conditions", {})
    if "cover_save" in weather and not weather.get("night"):
        detail = "This save is for a target beyond night sight, so it needs `night`."
        raise Invalid(detail, pointer=f"{pointer}/conditions/cover_save")
    _require_rising(entry.get("results", []), f"{pointer}/results")
    for marker in "geyser", "meteor":
        if dice := entry.get(f"{marker}_dice"):
            number, sides = read_roll(dice)
            if (most := number * sides + entry.get("geyser_modifier", 0)) > MOST_MARKERS:
                detail = f"This can give {most} {marker}s. The most is {MOST_MARKERS}."
                raise Invalid(detail, pointer=f"{pointer}/{marker}_dice")
    if not all(0 < len(n) <= _LABEL_LENGTH and n.isprintable() for n in entry.get("profile", ())):
        detail = f"Name each characteristic in 1 to {_LABEL_LENGTH} printable characters."
        raise Invalid(detail, pointer=f"{pointer}/profile")
    return value_of(entry, _KINDS[entry["kind"]][1])


def _require_rising(rows: list[Json], pointer: str) -> None:
    tops = [row.get("up_to") for row in rows]
    for i, top in enumerate(tops):
        here, before = f"{pointer}/{i}/up_to", tops[i - 1] if i else None
        if (top is None) != (i == len(tops) - 1):
            raise Invalid("Give `up_to` for every result but the last.", pointer=here)
        if top is not None and before is not None and top <= before:
            raise Invalid(f"Must be above the {before} before it.", pointer=here)
