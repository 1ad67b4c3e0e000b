"""Shots as players read them: the arithmetic, and the same in words.

The calculations and the games' events share these, so a shot reads the same everywhere.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import groupby, zip_longest
from typing import NamedTuple

from msgspec.structs import asdict

from service.json_values import Json
from service.rules.chat import clipped, counted, listed, plain
from service.rules.combat.odds import DESTROYED, hit_chance, odds
from service.rules.combat.ruleset import NO_EFFECT, HitEffect
from service.rules.combat.shot import Combatant, Outcome, Shot, Stakes
from service.rules.sight.detection import Detection
from service.rules.sight.wording import detection_report


class Names(NamedTuple):
    """Of a shot's units, in a game. A calculation's have none."""

    firers: Sequence[str] = ()
    target: str | None = None


_NAMELESS = Names()


def odds_report(shot: Shot, line: Detection, names: Names = _NAMELESS) -> Json:
    report, text = _with_the_line(shot, line), odds_text(shot, names)
    if shot.reason == "not_detected" and not shot.unable:
        text += f"\n{report['detection']['text']}"
    return report | {"text": clipped(text)}


def _with_the_line(shot: Shot, line: Detection) -> Json:
    seen = {"can_fire": not shot.reason, "reason": shot.reason, "detection": detection_report(line)}
    return seen | ({"indirect": True} if shot.indirect else {}) | arithmetic(shot)


def arithmetic(shot: Shot) -> Json:
    return {
        "differential": shot.differential,
        "terms": [asdict(term) for term in shot.terms],
        "column": shot.column,
        "ratio": _ratio(shot),
        **({"pool": shot.pool} if shot.ruleset.firing_table.pool else {}),
        "hits_on": sorted(shot.stakes.column.hits),
        "odds": {name: chance_report(chance) for name, chance in odds(shot).items()},
    }


def fire_report(shot: Shot, line: Detection, outcome: Outcome) -> Json:
    text = odds_report(shot, line)["text"] if shot.reason else fire_text(shot, outcome, _NAMELESS)
    return outcome_json(shot, line, outcome) | {"text": clipped(text)}


def outcome_json(shot: Shot, line: Detection, outcome: Outcome) -> Json:
    effects = [effect.id for effect in outcome.effects]
    return _with_the_line(shot, line) | {
        "dice": [*outcome.hit_dice, *outcome.effect_dice],
        "roll": None if shot.pool else sum(outcome.hit_dice) or None,
        "hit": outcome.hit,
        "effect": effects[0] if effects and not outcome.hits else outcome.effect.id,
        "effects": effects,
    }


def fire_text(shot: Shot, outcome: Outcome, names: Names) -> str:
    firers, whom = _units(shot, names)
    result = result_words(outcome, shot.target.profile.steps - outcome.on_target.damage)
    if suffered := _tallied(effect for effect in outcome.effects if effect.on == "firer"):
        result += f". To the firer{'s' * bool(shot.supports)}: {suffered}"
    verb = f"{'fire' if shot.supports else 'fires'}{' indirectly' * shot.indirect}"
    return f"{listed(firers)} {verb} on {whom}: {result}.\n{roll_text(shot, outcome)}"


def result_words(outcome: Outcome, steps_left: int) -> str:
    """What befell the target."""
    suffered = _tallied(effect for effect in outcome.effects if effect.on == "target")
    words = f"hit, {suffered or plain(outcome.effect.text)}" if outcome.hit else "miss"
    if outcome.on_target.damage and not outcome.on_target.destroys:
        words += f"; {counted(steps_left, 'step')} left" if steps_left > 0 else "; destroyed"
    return words


def _tallied(effects: Iterable[HitEffect]) -> str:
    times = Counter(effect.text for effect in effects)
    return listed([f"{n} x {plain(text)}" if n > 1 else plain(text) for text, n in times.items()])


def chance_report(chance: Fraction) -> Json:
    ways, of = chance.as_integer_ratio()
    return {"numerator": ways, "denominator": of, "percent": round(ways / of * 100, 2)}


def _named(unit: Combatant, name: str | None, nameless: str) -> str:
    name = name or unit.profile.type_label
    return f"{plain(name) if name else nameless} at {unit.hex}"


def _units(shot: Shot, names: Names) -> tuple[list[str], str]:
    """Each firer, and the target."""
    firers = enumerate(zip_longest([shot.firer, *shot.supports], names.firers))
    named = [_named(unit, name, "the unit" if n else "The unit") for n, (unit, name) in firers]
    return named, _named(shot.target, names.target, "the target")


def odds_text(shot: Shot, names: Names) -> str:
    if shot.unable:
        n, alone = shot.unable
        return odds_text(alone, Names(names.firers[n : n + 1], names.target))
    (firers, whom), values = _units(shot, names), shot.firer.profile
    if shot.reason == "not_detected":
        return f"{firers[0]} cannot fire on {whom}{': nobody spots for it' * values.indirect}."
    if shot.reason:
        why = _weakness(shot) if shot.reason == "too_weak" else _overreach(shot)
        if shot.supports and shot.reason == "too_weak" and values.attack:
            return f"{listed(firers)} cannot fire on {whom}: {why}."
        if shot.indirect or shot.total > (values.ew or 0):
            return f"{firers[0]} cannot fire on {whom}: {why}."
        return f"{firers[0]} detects {whom} but cannot fire: {why}."
    sight = "indirectly" if shot.indirect else f"terrain {shot.total}, within EW {values.ew}"
    heading = f"{listed(firers)} can fire on {whom} ({sight})."
    return "\n".join([heading, _chances_text(shot), _terms_text(shot)])


def _overreach(shot: Shot) -> str:
    values = shot.firer.profile
    if values.indirect or shot.ruleset.range_in == "hexes":
        return f"it is {counted(shot.distance, 'hex', 'hexes')} away, over range {values.range}"
    return f"the terrain totals {shot.total}, over range {values.range}"


def _weakness(shot: Shot) -> str:
    table = shot.ruleset.firing_table
    if table.pool:
        return f"{_summed(shot)}, which leaves no dice"
    if not table.ratios:
        return f"differential {shot.differential:+} is below the first column, {table.first:+}"
    if not shot.firer.profile.attack:
        return "its attack is 0"
    return f"{_shifted_ratio(shot)}, which is below the first column, {table.ratios[0].label}"


def _shifted_ratio(shot: Shot) -> str:
    ratio, *shifts = shot.terms
    moved = ", ".join(f"{term.value:+} {plain(term.reason)}" for term in shifts if term.value)
    return f"{ratio.reason}{moved and ', shifted '}{moved}"


def _ratio(shot: Shot) -> str | None:
    ratios = shot.ruleset.firing_table.ratios
    return ratios[shot.column].label if ratios else None


def _summed(shot: Shot) -> str:
    terms = ", ".join(f"{term.value:+} {plain(term.reason)}" for term in shot.terms if term.value)
    return terms or "all values are 0"


def _terms_text(shot: Shot) -> str:
    if ratio := _ratio(shot):
        return f"Column {ratio}: {_shifted_ratio(shot)}."
    if shot.pool:
        most = ", the most allowed" * (shot.pool < shot.differential)
        return f"{counted(shot.pool, 'die', 'dice')}{most}: {_summed(shot)}."
    column = "" if shot.column == shot.differential else f" (column {shot.column:+})"
    return f"Differential {shot.differential:+}{column}: {_summed(shot)}."


@lru_cache(maxsize=256)
def _needs(stakes: Stakes) -> str:
    """The totals that hit, with runs drawn together: `6, 8-12`."""
    runs = [
        [total for _, total in run]
        for _, run in groupby(enumerate(sorted(stakes.column.hits)), lambda pair: pair[1] - pair[0])
    ]
    totals = ", ".join(f"{run[0]}-{run[-1]}" if len(run) > 1 else str(run[0]) for run in runs)
    dice = f"each of {stakes.pool}d{stakes.roll.sides}" if stakes.pool > 1 else stakes.roll
    return f"{dice} hits on {totals or 'nothing'}"


def percent(chance: Fraction) -> str:
    """Only what is certain reads as 100%."""
    value = float(chance) * 100
    if 0 < value < 0.01:
        return "under 0.01%"
    return "over 99.9%" if value > 99.9 and chance < 1 else f"{value:.3g}%"


def _chances_text(shot: Shot) -> str:
    chances = odds(shot)
    possible = [x for x in shot.ruleset.effects.values() if chances[x.id] and x.id != NO_EFFECT.id]

    def told(on: str) -> str:
        return listed([f"{percent(chances[x.id])} {plain(x.text)}" for x in possible if x.on == on])

    text = f"{percent(chances['hit'])} to hit ({_needs(shot.stakes)})"
    text += f": {theirs}." if (theirs := told("target")) else "."
    if DESTROYED not in shot.ruleset.effects and any(x.damage for x in possible):
        steps = counted(shot.target.profile.steps, "step")
        text += f" With {steps}, {percent(chances[DESTROYED])} destroyed."
    if ours := told("firer"):
        text += f"\nTo the firer{'s' * bool(shot.supports)}: {ours}."
    return text


def _thrown(dice: Sequence[int]) -> str:
    return " + ".join(map(str, dice))


def _dice_text(shot: Shot, outcome: Outcome) -> str:
    if shot.pool or len(outcome.hit_dice) == 1:
        rolled = ", ".join(map(str, outcome.hit_dice))
    else:
        rolled = f"{_thrown(outcome.hit_dice)} = {sum(outcome.hit_dice)}"
    text = f"Rolled {rolled}; {_needs(shot.stakes)} ({percent(hit_chance(shot))})."
    if outcome.effect_dice and shot.stakes.column.results:
        text += f" Rolled again for the effect: {_thrown(outcome.effect_dice)}; the worst counts."
    elif outcome.effect_dice and (roll := shot.stakes.target_class.roll):
        cover, dice = shot.stakes.cover, outcome.effect_dice
        throws = [dice[start : start + roll.number] for start in range(0, len(dice), roll.number)]
        sums = [f"{_thrown(throw)} - {cover} cover = {sum(throw) - cover}" for throw in throws]
        text += f" Effect roll {listed(sums)}{'; the worst counts' * (len(sums) > 1)}."
    return text


def roll_text(shot: Shot, outcome: Outcome) -> str:
    if shot.reason:  # only a hazard strikes when it is too weak
        return f"No roll: {_weakness(shot)}."
    return f"{_dice_text(shot, outcome)}\n{_terms_text(shot)}"
