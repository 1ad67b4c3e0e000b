"""Shots as players read them: the arithmetic, and the same in words.

The calculations and the games' events share these, so a shot reads the same everywhere.
"""

from fractions import Fraction
from functools import lru_cache
from itertools import groupby

from msgspec.structs import asdict

from service.json_values import Json
from service.rules.chat import clipped, listed, plain
from service.rules.combat.odds import hit_chance, odds
from service.rules.combat.ruleset import NO_EFFECT
from service.rules.combat.shot import Combatant, Outcome, Shot, Stakes
from service.rules.sight.detection import Detection
from service.rules.sight.wording import detection_report


def odds_report(
    shot: Shot, line: Detection, firer: str | None = None, target: str | None = None
) -> Json:
    """`firer` and `target` are the units' names, where they have any."""
    report = _with_the_line(shot, line)
    text = odds_text(shot, firer, target)
    if shot.reason == "not_detected":
        text += f"\n{report['detection']['text']}"
    return report | {"text": clipped(text)}


def _with_the_line(shot: Shot, line: Detection) -> Json:
    seen = {"can_fire": not shot.reason, "reason": shot.reason, "detection": detection_report(line)}
    return seen | arithmetic(shot)


def arithmetic(shot: Shot) -> Json:
    return {
        "differential": shot.differential,
        "terms": [asdict(term) for term in shot.terms],
        "column": shot.column,
        "ratio": _ratio(shot),
        "hits_on": sorted(shot.stakes.column.hits),
        "odds": {name: chance_report(chance) for name, chance in odds(shot).items()},
    }


def fire_report(
    shot: Shot,
    line: Detection,
    outcome: Outcome,
    firer: str | None = None,
    target: str | None = None,
) -> Json:
    if shot.reason:
        report = odds_report(shot, line, firer, target)
    else:
        text = clipped(fire_text(shot, outcome, firer, target))
        report = _with_the_line(shot, line) | {"text": text}
    dice = [*outcome.hit_dice, *outcome.effect_dice]
    roll = sum(outcome.hit_dice) or None
    return report | {"dice": dice, "roll": roll, "hit": outcome.hit, "effect": outcome.effect.id}


def fire_text(shot: Shot, outcome: Outcome, firer: str | None, target: str | None) -> str:
    who, whom = _named(shot.firer, firer, "The unit"), _named(shot.target, target, "the target")
    return f"{who} fires on {whom}: {result_words(outcome)}.\n{roll_text(shot, outcome)}"


def result_words(outcome: Outcome) -> str:
    return f"hit, {plain(outcome.effect.text)}" if outcome.hit else "miss"


def chance_report(chance: Fraction) -> Json:
    ways, of = chance.as_integer_ratio()
    return {"numerator": ways, "denominator": of, "percent": round(ways / of * 100, 2)}


def _named(unit: Combatant, name: str | None, nameless: str) -> str:
    name = name or (unit.profile.type and unit.profile.type.upper())
    return f"{plain(name) if name else nameless} at {unit.hex}"


def odds_text(shot: Shot, firer: str | None, target: str | None) -> str:
    who, whom = _named(shot.firer, firer, "The unit"), _named(shot.target, target, "the target")
    values = shot.firer.profile
    if shot.reason == "not_detected":
        return f"{who} cannot fire on {whom}."
    if shot.reason == "out_of_range":
        span = f"the terrain totals {shot.total}"
        if shot.ruleset.range_in == "hexes":
            span = f"it is {shot.distance} hexes away"
        return f"{who} detects {whom} but cannot fire: {span}, over range {values.range}."
    if shot.reason == "too_weak":
        return f"{who} detects {whom} but cannot fire: {_weakness(shot)}."
    heading = f"{who} can fire on {whom} (terrain {shot.total}, within EW {values.ew})."
    return "\n".join([heading, _chances_text(shot), _terms_text(shot)])


def _weakness(shot: Shot) -> str:
    table = shot.ruleset.firing_table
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


def _terms_text(shot: Shot) -> str:
    if ratio := _ratio(shot):
        return f"Column {ratio}: {_shifted_ratio(shot)}."
    terms = ", ".join(f"{term.value:+} {plain(term.reason)}" for term in shot.terms if term.value)
    column = "" if shot.column == shot.differential else f" (column {shot.column:+})"
    return f"Differential {shot.differential:+}{column}: {terms or 'all values are 0'}."


@lru_cache(maxsize=256)
def _needs(stakes: Stakes) -> str:
    """The totals that hit, with runs drawn together: `6, 8-12`."""
    runs = [
        [total for _, total in run]
        for _, run in groupby(enumerate(sorted(stakes.column.hits)), lambda pair: pair[1] - pair[0])
    ]
    totals = ", ".join(f"{run[0]}-{run[-1]}" if len(run) > 1 else str(run[0]) for run in runs)
    return f"{stakes.roll} hits on {totals or 'nothing'}"


def percent(chance: Fraction) -> str:
    return f"{float(chance) * 100:.3g}%"


def _chances_text(shot: Shot) -> str:
    chances = odds(shot)
    effects = [
        f"{percent(chances[effect.id])} {plain(effect.text)}"
        for effect in shot.ruleset.effects.values()
        if chances[effect.id] and effect.id != NO_EFFECT.id
    ]
    text = f"{percent(chances['hit'])} to hit ({_needs(shot.stakes)})"
    return f"{text}: {listed(effects)}." if effects else f"{text}."


def _thrown(dice: tuple[int, ...]) -> str:
    return " + ".join(map(str, dice))


def _dice_text(shot: Shot, outcome: Outcome) -> str:
    total = f" = {sum(outcome.hit_dice)}" if len(outcome.hit_dice) > 1 else ""
    chance = percent(hit_chance(shot))
    text = f"Rolled {_thrown(outcome.hit_dice)}{total}; {_needs(shot.stakes)} ({chance})."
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
