"""Fire: line up a shot, then roll it."""

from collections.abc import Iterator, Sequence
from typing import Literal

from msgspec import Struct

from service.errors import Invalid
from service.rules.combat.ruleset import NO_EFFECT, HitEffect, Ruleset, UnitClass
from service.rules.combat.units import Profile, needed
from service.rules.dice import Dice, Roll
from service.rules.hexes import Hex
from service.rules.terrain import Board

Obstacle = Literal["not_detected", "out_of_range"]


class Combatant(Struct, frozen=True):
    hex: Hex
    profile: Profile


class Term(Struct, frozen=True):
    reason: str
    value: int


class Stakes(Struct, frozen=True):
    """All that the dice are read against."""

    roll: Roll
    hits: frozenset[int]
    target_class: UnitClass
    cover: int


class Shot(Struct, frozen=True):
    ruleset: Ruleset
    firer: Combatant
    target: Combatant
    total: int  # of the terrain along the line
    distance: int
    reason: Obstacle | None  # why it cannot be taken
    terms: tuple[Term, ...]
    differential: int
    column: int
    stakes: Stakes


class Outcome(Struct, frozen=True):
    hit: bool
    effect: HitEffect
    hit_dice: tuple[int, ...] = ()
    effect_dice: tuple[int, ...] = ()


def aim(
    board: Board,
    ruleset: Ruleset,
    firer: Combatant,
    target: Combatant,
    total: int,
    modifiers: Sequence[Term] = (),
    extra_targets: int = 0,
) -> Shot:
    """Everything about a shot that is known before the dice. Every term of a shot is made here."""
    if extra_targets and not ruleset.splits_fire(firer.profile.weapon):
        able = ", ".join(filter(ruleset.splits_fire, ruleset.weapons)) or "none in this ruleset"
        detail = f"This weapon takes one target. Weapons that take more: {able}."
        raise Invalid(detail, pointer="/extra_targets")
    ew = needed(firer.profile.ew, "/firer/ew")
    ground, distance = board[target.hex], board.layout.distance(firer.hex, target.hex)
    terms = (
        Term("firer EW", ew),
        Term("attack", needed(firer.profile.attack, "/firer/attack")),
        *_bonuses(ruleset, firer.profile, target.profile, distance, extra_targets),
        *modifiers,
        Term("target EW", -needed(target.profile.ew, "/target/ew")),
        Term("target defense", -needed(target.profile.defense, "/target/defense")),
        Term(f"cover: {ground.name}", -ground.defense),
    )
    differential = sum([term.value for term in terms])
    table = ruleset.firing_table
    column = table.column(differential)
    target_class = ruleset.classes[target.profile.unit_class]
    stakes = Stakes(table.roll, table.columns[column], target_class, ground.defense)
    reason = obstacle(ruleset, firer.profile, total, distance)
    return Shot(
        ruleset, firer, target, total, distance, reason, terms, differential, column, stakes
    )


def obstacle(ruleset: Ruleset, firer: Profile, total: int, distance: int) -> Obstacle | None:
    """What stops a shot along a line with this terrain total and length, if anything."""
    if total > (firer.ew or 0):
        return "not_detected"
    if firer.range is None or distance <= ruleset.always_in_range:
        return None
    span = distance if ruleset.range_in == "hexes" else total
    return "out_of_range" if span > firer.range else None


def fire(shot: Shot, dice: Dice) -> Outcome:
    """Roll the shot. One that cannot be taken uses no dice."""
    if shot.reason:
        return Outcome(False, NO_EFFECT)
    stakes, target = shot.stakes, shot.stakes.target_class
    to_hit = tuple(dice.roll(stakes.roll))
    if sum(to_hit) not in stakes.hits:
        return Outcome(False, NO_EFFECT, to_hit)
    for_effect = tuple(dice.roll(target.roll)) if target.roll else ()
    return Outcome(True, target.effect(sum(for_effect) - stakes.cover), to_hit, for_effect)


def _bonuses(
    ruleset: Ruleset, firer: Profile, target: Profile, distance: int, extra_targets: int
) -> Iterator[Term]:
    for bonus in ruleset.bonuses:
        applies = (
            bonus.weapon in (None, firer.weapon)
            and (bonus.target_classes is None or target.unit_class in bonus.target_classes)
            and (bonus.max_distance is None or distance <= bonus.max_distance)
            and (firer.active_defense or not bonus.active_defense)
        )
        if not applies:
            continue
        if bonus.per == "own_defense":
            times = needed(firer.defense, "/firer/defense")
        else:
            times = extra_targets if bonus.per == "extra_target" else 1
        if times:
            yield Term(bonus.reason, bonus.value * times)
