"""Fire: line up a shot, then roll it."""

from collections.abc import Iterator, Sequence
from itertools import chain
from math import gcd
from operator import attrgetter
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from service.errors import Invalid
from service.rules.combat.ruleset import (
    NO_EFFECT,
    Column,
    FiringTable,
    HitEffect,
    Ruleset,
    UnitClass,
)
from service.rules.combat.units import Profile, needed
from service.rules.dice import Dice, Roll, result_for
from service.rules.editions import SECOND
from service.rules.hexes import Hex
from service.rules.terrain import Board

Obstacle = Literal["not_detected", "out_of_range", "too_weak"]


class Combatant(Struct, frozen=True, gc=False):
    hex: Hex
    profile: Profile


class Term(Struct, frozen=True, gc=False):
    reason: str
    value: int


class Stakes(Struct, frozen=True):
    """All that the dice are read against."""

    roll: Roll
    column: Column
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
    """Everything about a shot that is known before the dice."""
    if extra_targets and not ruleset.splits_fire(firer.profile.weapon):
        able = ", ".join(filter(ruleset.splits_fire, ruleset.weapons)) or "none in this ruleset"
        detail = f"This weapon takes one target. Weapons that take more: {able}."
        raise Invalid(detail, pointer="/extra_targets")
    table, distance = ruleset.firing_table, board.layout.distance(firer.hex, target.hex)
    ours, theirs = _strengths(ruleset, firer.profile, target.profile, counts_ew=table.counts_ew)
    terms = (
        *ours,
        *_bonuses(ruleset, firer.profile, target.profile, distance, total, extra_targets),
        *modifiers,
        *theirs,
        *_cover(board, target.hex),
    )
    return _shot(ruleset, firer, target, total, distance, terms, board[target.hex].defense)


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
    if sum(to_hit) not in stakes.column.hits:
        return Outcome(False, NO_EFFECT, to_hit)
    if results := stakes.column.results:  # the roll that hit is the first for the effect
        throws = [dice.roll(stakes.roll) for _ in range(target.rolls - 1)]
        effects = [result_for(sum(throw), results).effect for throw in (to_hit, *throws)]
    else:
        throws = [dice.roll(target.roll) if target.roll else [] for _ in range(target.rolls)]
        effects = [target.effect(sum(throw) - stakes.cover) for throw in throws]
    return Outcome(True, max(effects, key=attrgetter("severity")), to_hit, tuple(chain(*throws)))


def strike(
    board: Board, ruleset: Ruleset, strength: int, target: Combatant, *, cover: bool
) -> Shot:
    """A hazard's attack, which has no EW, range or bonuses."""
    source = Combatant(target.hex, Profile(unit_class="", attack=strength))
    ours, theirs = _strengths(ruleset, source.profile, target.profile, counts_ew=False)
    terms = (*ours, *theirs, *(_cover(board, target.hex) if cover else ()))
    return _shot(ruleset, source, target, 0, 0, terms, board[target.hex].defense * cover)


def _shot(
    ruleset: Ruleset,
    firer: Combatant,
    target: Combatant,
    total: int,
    distance: int,
    terms: tuple[Term, ...],
    cover: int,
) -> Shot:
    table, differential = ruleset.firing_table, sum([term.value for term in terms])
    column, target_class = table.column(differential), ruleset.classes[target.profile.unit_class]
    reason = obstacle(ruleset, firer.profile, total, distance)
    if ruleset.edition < SECOND:
        if table.columns[column].results:
            target_class = replace(target_class, rolls=1)
    elif not reason and _too_weak(table, firer.profile, target.profile, differential):
        reason = "too_weak"
    stakes = Stakes(table.roll, table.columns[column], target_class, cover)
    return Shot(
        ruleset, firer, target, total, distance, reason, terms, differential, column, stakes
    )


def _too_weak(table: FiringTable, firer: Profile, target: Profile, differential: int) -> bool:
    if table.ratios and not firer.attack:
        return True
    if table.fires_below_first:
        return False
    short = bool(table.ratios) and not table.ratios_reached(firer.attack or 0, target.defense or 0)
    return short or differential < table.first


def _cover(board: Board, hex: Hex) -> list[Term]:
    ground, chart = board[hex], board.chart
    own = Term(f"cover: {ground.name}", chart.weather_cover - ground.defense)
    return [own, Term(chart.weather, -chart.weather_cover)] if chart.weather_cover else [own]


def _strengths(
    ruleset: Ruleset, firer: Profile, target: Profile, *, counts_ew: bool
) -> tuple[list[Term], list[Term]]:
    """The terms from the firer's counter, and those from the target's."""
    table, attack = ruleset.firing_table, needed(firer.attack, "/firer/attack")
    counts_ew = counts_ew and not table.ratios
    target_ew = needed(target.ew, "/target/ew") if counts_ew else 0
    defense = needed(target.defense, "/target/defense")
    if table.ratios:
        return [_ratio_term(ruleset, attack, defense)], []
    ours, theirs = [Term("attack", attack)], [Term("target defense", -defense)]
    if counts_ew:
        return [Term("firer EW", firer.ew or 0), *ours], [Term("target EW", -target_ew), *theirs]
    return ours, theirs


def _ratio_term(ruleset: Ruleset, attack: int, defense: int) -> Term:
    """The highest column that the attack reaches, or else the first."""
    table, common = ruleset.firing_table, gcd(attack, defense) or 1
    column = max(table.ratios_reached(attack, defense) - 1, 0)
    heading, ratio = table.ratios[column], f"{attack // common}:{defense // common}"
    if ruleset.edition < SECOND or (defense and attack == heading.value * defense):
        ratio = heading.label
    elif attack and (table.fires_below_first or table.ratios_reached(attack, defense)):
        ratio += f", read as {heading.label}"
    return Term(f"attack {attack} against defense {defense} is {ratio}", column)


def _bonuses(
    ruleset: Ruleset, firer: Profile, target: Profile, distance: int, total: int, extra_targets: int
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
            times = {"shot": 1, "extra_target": extra_targets, "line_total": total}[bonus.per]
        if times:
            yield Term(bonus.reason, bonus.value * times)
