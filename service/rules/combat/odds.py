"""A shot's exact odds. The two rolls are independent, so each is counted alone."""

from collections import Counter
from collections.abc import Mapping
from fractions import Fraction
from functools import lru_cache
from operator import attrgetter

from service.rules.combat.ruleset import NO_EFFECT, HitEffect
from service.rules.combat.shot import Shot, Stakes
from service.rules.dice import Roll, result_for

_NEVER = Fraction(0)


def hit_chance(shot: Shot) -> Fraction:
    return _NEVER if shot.reason else _chance_of(shot.stakes.roll, shot.stakes.column.hits)


def odds(shot: Shot) -> dict[str, Fraction]:
    """The chance of a `hit`, then of each effect. `none` includes a miss."""
    chances = {NO_EFFECT.id: Fraction(1)} if shot.reason else _chances(shot.stakes)
    return {name: chances.get(name, _NEVER) for name in ("hit", *shot.ruleset.effects)}


@lru_cache(maxsize=4096)
def _chances(stakes: Stakes) -> Mapping[str, Fraction]:
    hit, target = _chance_of(stakes.roll, stakes.column.hits), stakes.target_class
    each, first = Counter[HitEffect](), Counter[HitEffect]()
    if results := stakes.column.results:  # the roll that hit is the first for the effect
        for total, count in _ways(stakes.roll).items():
            effect = result_for(total, results).effect
            each[effect] += count
            first[effect] += count * (total in stakes.column.hits)
    else:
        for total, count in (_ways(target.roll) if target.roll else {0: 1}).items():
            each[target.effect(total - stakes.cover)] += count
        first = each
    # The worst of several rolls counts, so count the ways in which none is worse than each effect.
    ways, firsts, others = Counter[str](), 0, 0
    for effect in sorted(each, key=attrgetter("severity")):
        firsts, others = firsts + first[effect], others + each[effect]
        ways[effect.id] = firsts * others ** (target.rolls - 1) - ways.total()
    chances = {id: hit * count / ways.total() for id, count in ways.items() if count}
    return chances | {"hit": hit, NO_EFFECT.id: 1 - hit + chances.get(NO_EFFECT.id, _NEVER)}


@lru_cache(maxsize=1024)
def _chance_of(roll: Roll, totals: frozenset[int]) -> Fraction:
    ways = _ways(roll)
    return Fraction(sum(ways[total] for total in totals), roll.sides**roll.number)


@lru_cache(maxsize=64)
def _ways(roll: Roll) -> Mapping[int, int]:
    """How many throws give each total."""
    ways = Counter({0: 1})
    for _ in range(roll.number):
        before, ways = ways, Counter()
        for total, count in before.items():
            for face in range(1, roll.sides + 1):
                ways[total + face] += count
    return ways
