"""The fields that describe a hex-game unit, wherever a request takes one."""

from service.formats.declared import schema_of
from service.formats.fields import Name
from service.rules.combat.units import UnitValues


class UnitValuesSchema(schema_of(UnitValues)):  # type: ignore[misc]
    pass


class ProfileSchema(UnitValuesSchema):
    """A type, explicit values, or a type with overrides."""

    type = Name("One of the ruleset's unit types.", "zeta5")
