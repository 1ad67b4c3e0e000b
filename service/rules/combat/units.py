"""The values on a unit's counter, and units as callers give them."""

from collections.abc import Mapping
from typing import Annotated, Any

import msgspec
from msgspec import Struct, field

from service import limits
from service.errors import Invalid
from service.rules.declarations import About, Label, Name

Value = Annotated[int, About(least=0, most=limits.VALUE)]
TypeName = Annotated[Name, About("One of the ruleset's unit types.", example="zeta5")]


class UnitValues(Struct, frozen=True, kw_only=True):
    """The one list of them, which requests, rulesets and views follow. None is a value not given.

    Add new ones at the end: a stored ruleset's hash depends on this order.
    """

    ew: Annotated[Value | None, About("Electronic warfare: how much terrain it sees through.")] = (
        None
    )
    attack: Value | None = None
    defense: Value | None = None
    weapon: Annotated[Name | None, About("One of the ruleset's weapons.", example="particle")] = (
        None
    )
    range: Annotated[
        Value | None, About("In what the ruleset's `range_in` says. Without it: no limit.")
    ] = None
    move: Value | None = None
    unit_class: Annotated[Name | None, About("Default: the ruleset's first.", example="grav")] = (
        field(default=None, name="class")
    )
    active_defense: Annotated[
        bool | None, About("Adds its own defense to a shot at close range.")
    ] = None
    height: Annotated[
        int | None, About("Levels above its hex. It sees from there. Default: 1.", 1, limits.VALUE)
    ] = None
    steps: Annotated[
        int | None, About("How much more damage destroys it. Default: 1.", 1, limits.VALUE)
    ] = None
    indirect: Annotated[bool | None, About("May fire on any enemy that its side detects.")] = None

    def given(self) -> dict[str, Any]:
        values = {name: getattr(self, name) for name in UnitValues.__struct_fields__}
        return {name: value for name, value in values.items() if value is not None}


class Profile(UnitValues, frozen=True, kw_only=True, omit_defaults=True, cache_hash=True):
    """A unit's values, once its type and the ruleset have filled them in."""

    unit_class: str = field(name="unit_class")
    # Through a factory, so that it is always stored: kept exports have it.
    active_defense: bool = field(default_factory=bool)
    height: Annotated[Value, About(least=1)] = 1
    steps: Value = 1
    indirect: bool = False
    type: str | None = None
    type_name: Label | None = None  # if the ruleset gives it one

    @property
    def type_label(self) -> str | None:
        """What people call its type."""
        return self.type_name or (self.type and self.type.upper())


def values_of(loaded: Mapping[str, Any]) -> UnitValues:
    return msgspec.convert(loaded, UnitValues)


def needed(value: int | None, pointer: str) -> int:
    """A value that this calculation cannot do without."""
    if value is None:
        name = pointer.rpartition("/")[2]
        raise Invalid(f"This needs the unit's `{name}`. Give it, or a `type`.", pointer=pointer)
    return value
