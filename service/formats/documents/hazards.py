"""Reading the hazards of a planet table, and the checks that span several of their fields."""

from typing import Any, TypeVar

import msgspec

from service.errors import Invalid, require_distinct
from service.formats.declared import TypedUnion
from service.formats.documents.document import require_rising
from service.formats.fields import read_roll
from service.json_values import Json
from service.rules.planet.hazards import LABEL_LENGTH, MOST_MARKERS, Hazard

T = TypeVar("T")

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


def check_hazards(entries: list[Json], pointer: str) -> None:
    require_distinct("hazard", ((f"{pointer}/{i}/kind", x["kind"]) for i, x in enumerate(entries)))
    for i, entry in enumerate(entries):
        _check(entry, f"{pointer}/{i}")


def _check(entry: Json, pointer: str) -> None:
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
            number, sides = read_roll(dice)
            if (most := number * sides + entry.get("geyser_modifier", 0)) > MOST_MARKERS:
                detail = f"This can give {most} {marker}s. The most is {MOST_MARKERS}."
                raise Invalid(detail, pointer=f"{pointer}/{marker}_dice")
    if not all(0 < len(n) <= LABEL_LENGTH and n.isprintable() for n in entry.get("profile", ())):
        detail = f"Name each characteristic in 1 to {LABEL_LENGTH} printable characters."
        raise Invalid(detail, pointer=f"{pointer}/profile")
