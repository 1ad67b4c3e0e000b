"""Units as callers give them: a type, explicit values, or a type with overrides."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from service.errors import Invalid, require_known
from service.rules.combat.ruleset import Profile, Ruleset

_VALUES = ("ew", "attack", "defense", "move", "weapon", "range", "active_defense")


def profile_of(ruleset: Ruleset, given: Mapping[str, Any], pointer: str) -> Profile:
    """Look up `type`, and lay the other given values over it."""
    if "type" in given:
        require_known("unit type", given["type"], ruleset.unit_types, f"{pointer}/type")
        base = ruleset.unit_types[given["type"]]
    else:
        base = Profile(unit_class=next(iter(ruleset.classes)))
    overrides = {name: given[name] for name in _VALUES if name in given}
    if "weapon" in given:
        require_known("weapon", given["weapon"], ruleset.weapons, f"{pointer}/weapon")
    if "class" in given:
        require_known("class", given["class"], ruleset.classes, f"{pointer}/class")
        overrides["unit_class"] = given["class"]
    return replace(base, **overrides) if overrides else base


def needed(value: int | None, pointer: str) -> int:
    """A value that this calculation cannot do without."""
    if value is None:
        name = pointer.rpartition("/")[2]
        raise Invalid(f"This needs the unit's `{name}`. Give it, or a `type`.", pointer=pointer)
    return value
