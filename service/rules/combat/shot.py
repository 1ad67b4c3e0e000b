"""Fire: line up a shot, then roll it or work out its exact odds."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from typing import Literal, NamedTuple

from service.errors import Invalid
from service.rules.combat.ruleset import NO_EFFECT, Effect, Profile, Ruleset, UnitClass
from service.rules.combat.units import needed
from service.rules.dice import Dice, Roll
from service.rules.hexes import Hex
from service.rules.sight.detection import Detection, Hexside, detect
from service.rules.terrain import Board


class Combatant(NamedTuple):
    hex: Hex
    profile: Profile


class Term(NamedTuple):
    reason: str
    value: int


class Stakes(NamedTuple):
    """All that the dice are read against."""

    roll: Roll
    hits: frozenset[int]
    target_class: UnitClass
    cover: int


@dataclass(frozen=True)
class Shot:
    ruleset: Ruleset
    firer: Combatant
    target: Combatant
    detection: Detection
    reason: Literal["not_detected", "out_of_range"] | None  # why it cannot be taken
    terms: tuple[Term, ...]
    differential: int
    column: int
    stakes: Stakes


@dataclass(frozen=True)
class Outcome:
    hit: bool
    effect: Effect
    hit_dice: tuple[int, ...] = ()
    effect_dice: tuple[int, ...] = ()


def aim(
    board: Board,
    ruleset: Ruleset,
    firer: Combatant,
    target: Combatant,
    hexside: Hexside,
    modifiers: Sequence[Term] = (),
    extra_targets: int = 0,
) -> Shot:
    """Everything about a shot that is known before the dice. Both hexes must be on the map."""
    if extra_targets and not ruleset.splits_fire(firer.profile.weapon):
        able = ", ".join(filter(ruleset.splits_fire, ruleset.weapons)) or "none in this ruleset"
        detail = f"This weapon takes one target. Weapons that take more: {able}."
        raise Invalid(detail, pointer="/extra_targets")
    ew = needed(firer.profile.ew, "/firer/ew")
    detection = detect(board, firer.hex, target.hex, ew, hexside)
    ground = board[target.hex]
    terms = (
        Term("firer EW", ew),
        Term("attack", needed(firer.profile.attack, "/firer/attack")),
        *_bonuses(ruleset, firer.profile, target.profile, detection.distance, extra_targets),
        *modifiers,
        Term("target EW", -needed(target.profile.ew, "/target/ew")),
        Term("target defense", -needed(target.profile.defense, "/target/defense")),
        Term(f"cover: {ground.name}", -ground.defense),
    )
    differential = sum(term.value for term in terms)
    table = ruleset.firing_table
    column = table.column(differential)
    target_class = ruleset.classes[target.profile.unit_class]
    stakes = Stakes(table.roll, table.columns[column], target_class, ground.defense)
    reason = obstacle(ruleset, ew, firer.profile.range, detection.total, detection.distance)
    return Shot(ruleset, firer, target, detection, reason, terms, differential, column, stakes)


def obstacle(
    ruleset: Ruleset, ew: int, reach: int | None, total: int, distance: int
) -> Literal["not_detected", "out_of_range"] | None:
    """What stops a shot along a line with this terrain total and length, if anything."""
    if total > ew:
        return "not_detected"
    if reach is None or distance <= ruleset.always_in_range:
        return None
    return "out_of_range" if (distance if ruleset.range_in == "hexes" else total) > reach else None


def fire(shot: Shot, dice: Dice) -> Outcome:
    """Roll the shot. One that cannot be taken uses no dice."""
    if shot.reason:
        return Outcome(False, NO_EFFECT)
    thrown: list[tuple[int, ...]] = []

    def throw(roll: Roll) -> int:
        thrown.append(tuple(dice.roll(roll)))
        return sum(thrown[-1])

    hit, effect = _resolve(shot.stakes, throw)
    return Outcome(hit, effect, *thrown)


def odds(shot: Shot) -> dict[str, Fraction]:
    """The chance of a `hit`, then of each effect. `none` includes a miss."""
    chances = {NO_EFFECT.id: Fraction(1)} if shot.reason else _chances(shot.stakes)
    return {name: chances.get(name, Fraction(0)) for name in ("hit", *shot.ruleset.effects)}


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


def _resolve(stakes: Stakes, throw: Callable[[Roll], int]) -> tuple[bool, Effect]:
    if throw(stakes.roll) not in stakes.hits:
        return False, NO_EFFECT
    roll = stakes.target_class.roll
    return True, stakes.target_class.effect(throw(roll) - stakes.cover if roll else 0)


class _NeedsRoll(Exception):
    def __init__(self, roll: Roll) -> None:
        self.roll = roll


@lru_cache(maxsize=4096)
def _chances(stakes: Stakes) -> Mapping[str, Fraction]:
    """Run the resolver itself over every total, so that odds cannot drift from real shots."""
    chances: dict[str, Fraction] = {}

    def explore(totals: tuple[int, ...], chance: Fraction) -> None:
        waiting = list(totals)

        def throw(roll: Roll) -> int:
            if not waiting:
                raise _NeedsRoll(roll)
            return waiting.pop(0)

        try:
            hit, effect = _resolve(stakes, throw)
        except _NeedsRoll as needs:
            for total, share in _totals(needs.roll).items():
                explore((*totals, total), chance * share)
            return
        for name in ("hit", effect.id) if hit else (effect.id,):
            chances[name] = chances.get(name, Fraction(0)) + chance

    explore((), Fraction(1))
    return chances


@lru_cache(maxsize=64)
def _totals(roll: Roll) -> Mapping[int, Fraction]:
    ways = Counter({0: 1})
    for _ in range(roll.number):
        before, ways = ways, Counter()
        for total, count in before.items():
            for face in range(1, roll.sides + 1):
                ways[total + face] += count
    return {total: Fraction(count, roll.sides**roll.number) for total, count in ways.items()}
