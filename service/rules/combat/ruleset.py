"""A ruleset: the firing table, bonuses, hit effects and unit types. All of it comes from data."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from service.errors import require_known
from service.rules.combat.units import Profile, UnitValues
from service.rules.dice import Roll


class Effect(Struct, frozen=True):
    """What a hit does to a unit."""

    id: str
    text: str
    destroys: bool = False
    disrupts: bool = False
    ew_loss: int = 0


NO_EFFECT = Effect("none", "no effect")


class UnitClass(Struct, frozen=True, cache_hash=True):
    """How a kind of unit takes a hit: `roll` minus its hex's defense, read on `results`."""

    id: str
    roll: Roll | None  # None when there is only one result
    results: tuple[tuple[int | None, Effect], ...]  # (highest score, effect); the last has no top

    def effect(self, score: int) -> Effect:
        return next(effect for top, effect in self.results if top is None or score <= top)


@dataclass(frozen=True)
class Bonus:
    """Adds `value` to the differential, times `per`, when every condition that it has holds."""

    reason: str
    value: int
    per: Literal["shot", "own_defense", "extra_target"]
    weapon: str | None = None
    target_classes: frozenset[str] | None = None
    max_distance: int | None = None
    active_defense: bool = False


@dataclass(frozen=True)
class FiringTable:
    roll: Roll
    columns: Mapping[int, frozenset[int]]  # differential -> the totals that hit; no gaps

    def column(self, differential: int) -> int:
        return max(min(self.columns), min(differential, max(self.columns)))


@dataclass(frozen=True, eq=False)
class Ruleset:
    name: str
    firing_table: FiringTable
    bonuses: tuple[Bonus, ...]
    weapons: tuple[str, ...]
    effects: Mapping[str, Effect]
    classes: Mapping[str, UnitClass]  # the first is that of a unit that names none
    unit_types: Mapping[str, Profile]
    range_in: Literal["terrain", "hexes"]
    always_in_range: int
    stacking_limit: int
    reaction_min_percent: int
    turn_limit: int

    def profile(self, type: str | None, values: UnitValues, pointer: str) -> Profile:
        """A unit as callers give it: a type, explicit values, or a type with overrides."""
        if type is None:
            return self.overridden(Profile(unit_class=next(iter(self.classes))), values, pointer)
        require_known("unit type", type, self.unit_types, f"{pointer}/type")
        return self.overridden(self.unit_types[type], values, pointer)

    def overridden(self, base: Profile, values: UnitValues, pointer: str) -> Profile:
        if values.weapon is not None:
            require_known("weapon", values.weapon, self.weapons, f"{pointer}/weapon")
        if values.unit_class is not None:
            require_known("class", values.unit_class, self.classes, f"{pointer}/class")
        return replace(base, **values.given())

    def splits_fire(self, weapon: str | None) -> bool:
        """Whether this weapon may fire on several targets in one hex."""
        return any(b.per == "extra_target" and b.weapon in (None, weapon) for b in self.bonuses)
