"""A ruleset: the firing table, bonuses, hit effects and unit types. All of it comes from data."""

import dataclasses
from bisect import bisect_right
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from typing import Annotated, Literal, NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from service import limits
from service.errors import require_known
from service.rules.combat.units import Profile, UnitValues, Value
from service.rules.declarations import About, Filled, Label, Name
from service.rules.dice import Roll, result_for
from service.rules.editions import LATEST


class HitEffect(Struct, frozen=True):
    """What a hit does to a unit."""

    id: Name
    text: Annotated[Label, About("How chat text puts it. Default: the id.")] = ""
    destroys: bool = False
    disrupts: bool = False
    ew_loss: Value = 0

    @property
    def severity(self) -> tuple[bool, bool, int, bool, str]:
        return self.destroys, self.disrupts, self.ew_loss, self.id != NO_EFFECT.id, self.id


NO_EFFECT = HitEffect("none", "no effect")


class ResultRow(NamedTuple):
    up_to: int | None  # the highest score for it; the last has none
    effect: HitEffect


class UnitClass(Struct, frozen=True, cache_hash=True):
    """How a kind of unit takes a hit: `roll` minus its hex's defense, read on `results`."""

    id: str
    roll: Roll | None  # None when there is only one result
    results: tuple[ResultRow, ...]  # none, if every column of the firing table has its own
    rolls: int = 1  # the worst of them counts

    def effect(self, score: int) -> HitEffect:
        return result_for(score, self.results).effect


class Bonus(Struct, frozen=True):
    """Adds `value` to the differential, times `per`, when every condition that it has holds."""

    reason: Label
    value: Annotated[int, About(least=-limits.VALUE, most=limits.VALUE)]
    per: Annotated[
        Filled[Literal["shot", "own_defense", "extra_target", "line_total"]],
        About("What `value` is multiplied by."),
    ] = "shot"
    weapon: Annotated[Name | None, About("Only with this weapon.")] = None
    target_classes: Annotated[
        tuple[Name, ...] | None, About("Only against these classes.", most=50)
    ] = None
    max_distance: Annotated[int | None, About("Only within this many hexes.", 0, 999)] = None
    active_defense: Annotated[bool, About("Only for a firer with active defense.")] = False


class Ratio(NamedTuple):
    value: Fraction
    label: str  # "3:2"


class Column(Struct, frozen=True, cache_hash=True):
    hits: frozenset[int]  # the totals that hit
    results: tuple[ResultRow, ...] = ()  # if any, these give the effect, from the same roll


class FiringTable:
    """A ratio table's columns are numbered from 0, so that shifts add up as a differential does."""

    def __init__(
        self,
        roll: Roll,
        columns: Mapping[int, Column],
        ratios: Sequence[Ratio],
        *,
        counts_ew: bool,
        fires_below_first: bool,
    ) -> None:
        self.roll, self.columns, self.ratios = roll, columns, ratios
        self.counts_ew, self.fires_below_first = counts_ew, fires_below_first
        self.first, self._last = min(columns), max(columns)  # with no gap between

    def column(self, differential: int) -> int:
        return max(self.first, min(differential, self._last))

    def ratios_reached(self, attack: int, defense: int) -> int:
        return bisect_right(
            self.ratios, 0, key=lambda x: x.value.numerator * defense - attack * x.value.denominator
        )


@dataclass(frozen=True, eq=False)
class Ruleset:
    name: str
    firing_table: FiringTable
    bonuses: tuple[Bonus, ...]
    weapons: tuple[str, ...]
    effects: Mapping[str, HitEffect]
    classes: Mapping[str, UnitClass]  # the first is that of a unit that names none
    unit_types: Mapping[str, Profile]
    range_in: Literal["terrain", "hexes"]
    always_in_range: int
    stacking_limit: int
    reaction_min_percent: int
    turn_limit: int
    edition: int = LATEST

    def as_of(self, edition: int) -> "Ruleset":
        """As it plays in a game that began under that edition of the rules."""
        return self if edition == self.edition else _as_of(self, edition)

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


@lru_cache(maxsize=8)
def _as_of(ruleset: Ruleset, edition: int) -> Ruleset:
    return dataclasses.replace(ruleset, edition=edition)
