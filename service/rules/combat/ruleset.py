"""A ruleset: the firing table, bonuses, hit effects and unit types. All of it comes from data."""

import dataclasses
from bisect import bisect_right
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property, lru_cache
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
    """What a shot does to a unit."""

    id: Name
    text: Annotated[Label, About("How chat text puts it. Default: the id.")] = ""
    destroys: bool = False
    disrupts: bool = False
    ew_loss: Value = 0
    damage: Annotated[Value, About("The steps that it takes. At 0 a unit is destroyed.")] = 0
    retreat: Annotated[Value, About("The hexes that a survivor must go back.")] = 0
    on: Annotated[Literal["target", "firer"], About("Whom it strikes. Default: `target`.")] = (
        "target"
    )


NO_EFFECT = HitEffect("none", "no effect")


class Toll(Struct, frozen=True, order=True):
    """What some effects do to one unit, added up. A worse toll sorts later."""

    destroys: bool = False
    damage: int = 0
    disrupts: bool = False
    retreat: int = 0
    ew_loss: int = 0

    @classmethod
    def of(cls, effects: Sequence[HitEffect]) -> "Toll":
        return cls(
            any(effect.destroys for effect in effects),
            sum(effect.damage for effect in effects),
            any(effect.disrupts for effect in effects),
            sum(effect.retreat for effect in effects),
            sum(effect.ew_loss for effect in effects),
        )

    def kills(self, steps: int) -> bool:
        return self.destroys or self.damage >= steps


NO_TOLL = Toll()


class Result(Struct, frozen=True, cache_hash=True):
    """A cell of a table, or all that a pool's dice show."""

    effects: tuple[HitEffect, ...]  # with repeats, and without `none`
    effect: HitEffect  # the worst of those on the target
    on_target: Toll
    on_firer: Toll

    @classmethod
    def of(cls, effects: Sequence[HitEffect]) -> "Result":
        theirs = [effect for effect in effects if effect.on == "target"]
        return cls(
            tuple(effect for effect in effects if effect.id != NO_EFFECT.id),
            max(set(theirs), key=_severity, default=NO_EFFECT),
            Toll.of(theirs),
            Toll.of([effect for effect in effects if effect.on == "firer"]),
        )

    @property
    def hits(self) -> bool:
        return self.effect.id != NO_EFFECT.id

    @property
    def severity(self) -> tuple[Toll, bool, list[str]]:
        """For the target."""
        return self.on_target, self.hits, [effect.id for effect in self.effects]


def _severity(effect: HitEffect) -> tuple[Toll, bool, str]:
    return Toll.of([effect]), effect.id != NO_EFFECT.id, effect.id


NO_RESULT = Result.of(())


class ResultRow(NamedTuple):
    up_to: int | None  # the highest score for it; the last has none
    result: Result


class UnitClass(Struct, frozen=True, cache_hash=True):
    """How a kind of unit takes a hit: `roll` minus its hex's defense, read on `results`."""

    id: str
    roll: Roll | None  # None when there is only one result
    results: tuple[ResultRow, ...]  # none, if every column of the firing table has its own
    rolls: int = 1  # the worst of them counts

    def result(self, score: int) -> Result:
        return result_for(score, self.results).result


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
    firer_higher: Annotated[bool, About("Only from a higher level than the target's.")] = False


class Ratio(NamedTuple):
    value: Fraction
    label: str  # "3:2"


class Column(Struct, frozen=True, cache_hash=True):
    hits: frozenset[int]  # the totals that hit
    results: tuple[ResultRow, ...] = ()  # if any, these give the effect, from the same roll


class FiringTable:
    """A ratio table's columns are numbered from 0, so that shifts add up as a differential does.

    A pool's are numbered as listed, and `by_class` has the number for each class of target.
    """

    def __init__(
        self,
        roll: Roll,
        columns: Mapping[int, Column],
        ratios: Sequence[Ratio],
        by_class: Mapping[str, int],
        *,
        counts_ew: bool,
        fires_below_first: bool,
    ) -> None:
        self.roll, self.columns, self.ratios = roll, columns, ratios
        self.by_class, self.pool = by_class, bool(by_class)
        self.counts_ew = counts_ew and not ratios and not by_class
        self.fires_below_first = fires_below_first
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
    costs: Mapping[str, int]  # of the unit types that have one
    reactions: bool = True
    zones_of_control: bool = False
    combined_fire: bool = False
    pass_through_friends: bool = False
    edition: int = LATEST

    def as_of(self, edition: int) -> "Ruleset":
        """As it plays in a game that began under that edition of the rules."""
        return self if edition == self.edition else _changed(self, edition=edition)

    def profile(self, type: str | None, values: UnitValues, pointer: str) -> Profile:
        """A unit as callers give it: a type, explicit values, or a type with overrides."""
        if type is None:
            # Where EW is part of every shot, leaving it out is more likely a slip than a 0.
            ew = None if self.firing_table.counts_ew else 0
            blank = Profile(unit_class=next(iter(self.classes)), ew=ew)
            return self.overridden(blank, values, pointer)
        require_known("unit type", type, self.unit_types, f"{pointer}/type")
        return self.overridden(self.unit_types[type], values, pointer)

    def overridden(self, base: Profile, values: UnitValues, pointer: str) -> Profile:
        if values.weapon is not None:
            require_known("weapon", values.weapon, self.weapons, f"{pointer}/weapon")
        if values.unit_class is not None:
            require_known("class", values.unit_class, self.classes, f"{pointer}/class")
        return replace(base, **values.given())

    @cached_property
    def bonuses_by_weapon(self) -> Mapping[str | None, list[Bonus]]:
        weapons = None, *self.weapons
        return {x: [each for each in self.bonuses if each.weapon in (None, x)] for x in weapons}

    def splits_fire(self, weapon: str | None) -> bool:
        """Whether this weapon may fire on several targets in one hex."""
        return any(bonus.per == "extra_target" for bonus in self.bonuses_by_weapon[weapon])


_changed = lru_cache(maxsize=8)(dataclasses.replace)
