"""A shot's exact odds. A pool's dice are independent, and any other shot is a pool of one."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from fractions import Fraction
from functools import lru_cache
from operator import attrgetter
from typing import NamedTuple

from service.rules.combat.ruleset import NO_EFFECT, NO_RESULT, Result, Toll
from service.rules.combat.shot import Shot, Stakes
from service.rules.dice import Roll, result_for
from service.rules.editions import SECOND

DESTROYED = "destroyed"
_NEVER = Fraction(0)


class Prospect(NamedTuple):
    """What a unit may expect of a shot. All but `destroyed` count only where it survives."""

    destroyed: float = 0
    damage: float = 0  # the mean number of steps lost
    disrupted: float = 0
    ew_lost: float = 0
    retreats: float = 0


def hit_chance(shot: Shot) -> Fraction:
    stakes = shot.stakes
    return _NEVER if shot.reason else _chance_of(stakes.roll, stakes.column.hits, stakes.pool or 1)


def odds(shot: Shot) -> dict[str, Fraction]:
    """The chance of a `hit`, of being `destroyed`, of each effect at least once, and of `none`."""
    effects = shot.ruleset.effects
    names = "hit", DESTROYED, *effects
    if shot.reason:
        return dict.fromkeys(names, _NEVER) | {NO_EFFECT.id: Fraction(1)}
    chances, destroyed = _chances(shot.stakes, shot.target.profile.steps)
    found = {name: chances.get(name, _NEVER) for name in names}
    # Older rulesets and games may mean something narrower by an effect of this name.
    own = effects.get(DESTROYED)
    if own is None or (own.destroys and shot.ruleset.edition >= SECOND):
        found[DESTROYED] = destroyed
    return found


def prospect(shot: Shot) -> Prospect:
    """The target's."""
    steps = shot.target.profile.steps
    return Prospect() if shot.reason else _prospect(shot.stakes, steps, "on_target")


def backlash(shot: Shot, steps: int) -> Prospect:
    """That of a firer with this many steps."""
    return Prospect() if shot.reason else _prospect(shot.stakes, steps, "on_firer")


@lru_cache(maxsize=4096)
def _chances(stakes: Stakes, steps: int) -> tuple[Mapping[str, Fraction], Fraction]:
    """Those of a hit and of each effect; and that the target is destroyed."""
    results, dice = _results(stakes), stakes.pool or 1
    throws, having = results.total(), Counter[str]()
    for result, count in results.items():
        for id in {effect.id for effect in result.effects}:
            having[id] += count
    chances = {id: _at_least_once(count, throws, dice) for id, count in having.items()}
    chances["hit"] = _chance_of(stakes.roll, stakes.column.hits, dice)
    idle = sum(count for result, count in results.items() if not result.effects)
    chances[NO_EFFECT.id] = Fraction(idle, throws) ** dice
    survivals = _survivals(((x.on_target, count) for x, count in results.items()), dice, steps)
    return chances, 1 - Fraction(sum(survivals), throws**dice)


@lru_cache(maxsize=4096)
def _prospect(stakes: Stakes, steps: int, whose: str) -> Prospect:
    results, dice = _results(stakes), stakes.pool or 1
    tolls = [(getattr(result, whose), count) for result, count in results.items()]
    throws, survivals = results.total() ** dice, _survivals(tolls, dice, steps)

    def survives_with(harm: Callable[[Toll], int]) -> float:
        spared = [(toll, count) for toll, count in tolls if not harm(toll)]
        if len(spared) == len(tolls):
            return 0
        return float((sum(survivals) - sum(_survivals(spared, dice, steps))) / throws)

    return Prospect(
        (throws - sum(survivals)) / throws,
        sum(lost * count for lost, count in enumerate(survivals)) / throws,
        *(survives_with(attrgetter(harm)) for harm in ("disrupts", "ew_loss", "retreat")),
    )


def _survivals(tolls: Iterable[tuple[Toll, int]], dice: int, steps: int) -> list[int]:
    """For each number of steps lost short of the last, how many throws of all the dice give it."""
    survived = [(x.damage, count) for x, count in tolls if not x.kills(steps)]
    # The counts are the coefficients of a polynomial's power. Written as the digits of one integer,
    # in a base that no count reaches, that is the integer's power.
    bits = (sum(count for _, count in survived) ** dice).bit_length()
    one_die, wanted = sum(count << bits * damage for damage, count in survived), 1 << bits * steps
    ways = pow(one_die, dice, wanted)
    return [(ways >> bits * lost) % (1 << bits) for lost in range(steps)]


def _results(stakes: Stakes) -> Counter[Result]:
    """How many throws give each result: of one die for a pool, or else of all the shot's rolls."""
    target, column, totals = stakes.target_class, stakes.column, _ways(stakes.roll)
    each, first, missed = Counter[Result](), Counter[Result](), Counter[Result]()
    if column.results:  # the roll that hit is the first for the effect
        for total, count in totals.items():
            result = result_for(total, column.results).result
            each[result] += count
            (first if total in column.hits else missed)[result] += count
    else:
        hits = sum(totals[total] for total in column.hits)
        for total, count in (_ways(target.roll) if target.roll else {0: 1}).items():
            each[target.result(total - stakes.cover)] += count
        first.update({result: hits * count for result, count in each.items()})
        missed[NO_RESULT] = (totals.total() - hits) * each.total()
    # The worst of several rolls counts, so count the ways in which none is worse than each result.
    ways, firsts, others, again = Counter[Result](), 0, 0, target.rolls - 1
    for result in sorted(each, key=attrgetter("severity")):
        firsts, others = firsts + first[result], others + each[result]
        ways[result] = firsts * others**again - ways.total()
    ways.update({result: count * others**again for result, count in missed.items()})
    return ways


def _at_least_once(ways: int, throws: int, dice: int) -> Fraction:
    return Fraction(throws**dice - (throws - ways) ** dice, throws**dice)


@lru_cache(maxsize=1024)
def _chance_of(roll: Roll, totals: frozenset[int], dice: int) -> Fraction:
    ways = _ways(roll)
    return _at_least_once(sum(ways[total] for total in totals), ways.total(), dice)


@lru_cache(maxsize=64)
def _ways(roll: Roll) -> Counter[int]:
    """How many throws give each total."""
    ways = Counter({0: 1})
    for _ in range(roll.number):
        before, ways = ways, Counter()
        for total, count in before.items():
            for face in range(1, roll.sides + 1):
                ways[total + face] += count
    return ways
