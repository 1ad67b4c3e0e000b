"""Reading the hazards of a planet table, and the checks that span several of their fields."""

from typing import Any, TypeVar

import msgspec

from service.errors import Invalid
from service.formats.declared import REQUEST_FIELDS, TypedUnion
from service.formats.documents.rulesets import RollField, read_roll
from service.json_values import Json
from service.rules.dice import Roll
from service.rules.planet.hazards import LABEL_LENGTH, MOST_MARKERS, Hazard

T = TypeVar("T")

REQUEST_FIELDS[Roll] = RollField
HAZARD = TypedUnion("Hazard", Hazard, tag="kind")


def value_of(entry: Json, shape: type[T]) -> T:
    """Loaded JSON as a value of the rules. Fields named `*_dice` become rolls."""
    return msgspec.convert(_with_rolls(entry), shape)


def _with_rolls(value: Any, name: str = "") -> Any:
    if isinstance(value, dict):
        return {key: _with_rolls(inner, key) for key, inner in value.items()}
    if isinstance(value, list):
        return [_with_rolls(inner) for inner in value]
    return read_roll(value) if isinstance(value, str) and name.endswith("_dice") else value


def check_hazard(entry: Json, pointer: str) -> None:
    """The checks go by the fields' names, so they also hold for a new kind that shares them."""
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
    if not all(0 < len(n) <= LABEL_LENGTH and n.isprintable() for n in entry.get("profile", ())):
        detail = f"Name each characteristic in 1 to {LABEL_LENGTH} printable characters."
        raise Invalid(detail, pointer=f"{pointer}/profile")


def _require_rising(rows: list[Json], pointer: str) -> None:
    tops = [row.get("up_to") for row in rows]
    for i, top in enumerate(tops):
        here, before = f"{pointer}/{i}/up_to", tops[i - 1] if i else None
        if (top is None) != (i == len(tops) - 1):
            raise Invalid("Give `up_to` for every result but the last.", pointer=here)
        if top is not None and before is not None and top <= before:
            raise Invalid(f"Must be above the {before} before it.", pointer=here)
