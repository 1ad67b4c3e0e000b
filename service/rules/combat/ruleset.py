"""A ruleset: the firing table, bonuses, hit effects and unit types. All of it comes from data."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

from service.rules.dice import Roll


@dataclass(frozen=True)
class Effect:
    """What a hit does to a unit."""

    id: str
    text: str
    destroys: bool = False
    disrupts: bool = False
    ew_loss: int = 0


NO_EFFECT = Effect("none", "no effect")


@dataclass(frozen=True)
class UnitClass:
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


@dataclass(frozen=True)
class Profile:
    """The values on a unit's counter. None is a value that was not given."""

    unit_class: str
    type: str | None = None
    ew: int | None = None
    attack: int | None = None
    defense: int | None = None
    move: int | None = None
    weapon: str | None = None
    range: int | None = None
    active_defense: bool = False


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

    def splits_fire(self, weapon: str | None) -> bool:
        """Whether this weapon may fire on several targets in one hex."""
        return any(b.per == "extra_target" and b.weapon in (None, weapon) for b in self.bonuses)
