"""Detection checks and shots as players read them: the arithmetic, and the same in words.

The calculations and the games' events share these, so a shot reads the same everywhere.
"""

from fractions import Fraction
from itertools import groupby

from service.json_values import Json
from service.rules.chat import clipped, counted, listed, plain
from service.rules.combat.ruleset import NO_EFFECT
from service.rules.combat.shot import Combatant, Outcome, Shot, odds
from service.rules.sight.detection import Detection

_STRETCHES_TOLD = 8


def detection_report(detection: Detection) -> Json:
    blocked_at = detection.blocked_at
    return {
        "detected": detection.detected,
        "total": detection.total,
        "ew": detection.ew,
        "distance": detection.distance,
        "blocked_at": blocked_at and blocked_at.json(),
        "line": [
            {
                "hex": {"col": col, "row": row},
                "terrain": terrain.keys,
                "name": terrain.name,
                "value": terrain.detect,
                "total": total,
            }
            for (col, row), terrain, total in detection.line
        ],
        "text": clipped(_detection_text(detection)),
    }


def odds_report(shot: Shot, firer: str | None = None, target: str | None = None) -> Json:
    """`firer` and `target` are the units' names, where they have any."""
    chances = odds(shot)
    lines = [_heading(shot, firer, target)]
    if not shot.reason:
        lines += [_odds_text(shot, chances), _terms_text(shot)]
    return {
        "can_fire": shot.reason is None,
        "reason": shot.reason,
        "detection": detection_report(shot.detection),
        "differential": shot.differential,
        "terms": [term._asdict() for term in shot.terms],
        "column": shot.column,
        "hits_on": sorted(shot.stakes.hits),
        "odds": {name: chance_report(chance) for name, chance in chances.items()},
        "text": clipped("\n".join(lines)),
    }


def fire_report(
    shot: Shot, outcome: Outcome, firer: str | None = None, target: str | None = None
) -> Json:
    report = odds_report(shot, firer, target)
    if not shot.reason:
        result = f"hit, {plain(outcome.effect.text)}" if outcome.hit else "miss"
        heading = f"{_named(shot.firer, firer, 'The unit')} fires on "
        heading += f"{_named(shot.target, target, 'the target')}: {result}."
        report["text"] = clipped("\n".join([heading, _dice_text(shot, outcome), _terms_text(shot)]))
    dice = [*outcome.hit_dice, *outcome.effect_dice]
    roll = sum(outcome.hit_dice) or None
    return report | {"dice": dice, "roll": roll, "hit": outcome.hit, "effect": outcome.effect.id}


def chance_report(chance: Fraction) -> Json:
    return {
        "numerator": chance.numerator,
        "denominator": chance.denominator,
        "percent": round(float(chance) * 100, 2),
    }


def _detection_text(detection: Detection) -> str:
    if not detection.line:
        return f"Detected: both are in hex {detection.firer}, so no terrain counts."
    span = f"From {detection.firer} to {detection.target}"
    span += f" ({counted(detection.distance, 'hex', 'hexes')}) the terrain totals {detection.total}"
    if detection.detected:
        verdict = f"Detected. {span}, within EW {detection.ew}."
    else:
        verdict = f"Not detected. {span}, over EW {detection.ew}."
        verdict += f" Sight fails at {detection.blocked_at}."
    return f"{verdict}\n{_line_text(detection)}"


def _line_text(detection: Detection) -> str:
    hiding = [(t.name, t.detect) for _, t, _ in detection.line if t.detect]
    if not hiding:
        return "The line is open all the way."
    stretches = [(name, value, len(list(run))) for (name, value), run in groupby(hiding)]
    told = [
        f"{value} ({plain(name)})" if hexes == 1 else f"{hexes} x {value} ({plain(name)})"
        for name, value, hexes in stretches[:_STRETCHES_TOLD]
    ]
    if rest := sum(value * hexes for _, value, hexes in stretches[_STRETCHES_TOLD:]):
        told.append(f"{rest} farther on")
    return f"In the way: {' + '.join(told)} = {detection.total}."


def _named(unit: Combatant, name: str | None, nameless: str) -> str:
    name = name or (unit.profile.type and unit.profile.type.upper())
    return f"{plain(name) if name else nameless} at {unit.hex}"


def _heading(shot: Shot, firer: str | None, target: str | None) -> str:
    who, whom = _named(shot.firer, firer, "The unit"), _named(shot.target, target, "the target")
    seen = shot.detection
    if shot.reason == "not_detected":
        return f"{who} cannot fire on {whom}.\n{_detection_text(seen)}"
    if shot.reason == "out_of_range":
        in_hexes = shot.ruleset.range_in == "hexes"
        span = (
            f"it is {seen.distance} hexes away" if in_hexes else f"the terrain totals {seen.total}"
        )
        return (
            f"{who} detects {whom} but cannot fire: {span}, over range {shot.firer.profile.range}."
        )
    return f"{who} can fire on {whom} (terrain {seen.total}, within EW {seen.ew})."


def _terms_text(shot: Shot) -> str:
    terms = ", ".join(f"{value:+} {plain(reason)}" for reason, value in shot.terms if value)
    column = "" if shot.column == shot.differential else f" (column {shot.column:+})"
    return f"Differential {shot.differential:+}{column}: {terms or 'all values are 0'}."


def _needs(shot: Shot) -> str:
    """The totals that hit, with runs drawn together: `6, 8-12`."""
    runs = [
        [total for _, total in run]
        for _, run in groupby(enumerate(sorted(shot.stakes.hits)), lambda pair: pair[1] - pair[0])
    ]
    totals = ", ".join(f"{run[0]}-{run[-1]}" if len(run) > 1 else str(run[0]) for run in runs)
    return f"{shot.stakes.roll} hits on {totals or 'nothing'}"


def _percent(chance: Fraction) -> str:
    return f"{float(chance) * 100:.3g}%"


def _odds_text(shot: Shot, chances: dict[str, Fraction]) -> str:
    effects = [
        f"{_percent(chances[effect.id])} {plain(effect.text)}"
        for effect in shot.ruleset.effects.values()
        if chances[effect.id] and effect.id != NO_EFFECT.id
    ]
    text = f"{_percent(chances['hit'])} to hit ({_needs(shot)})"
    return f"{text}: {listed(effects)}." if effects else f"{text}."


def _thrown(dice: tuple[int, ...]) -> str:
    return " + ".join(map(str, dice))


def _dice_text(shot: Shot, outcome: Outcome) -> str:
    total = f" = {sum(outcome.hit_dice)}" if len(outcome.hit_dice) > 1 else ""
    chance = _percent(odds(shot)["hit"])
    text = f"Rolled {_thrown(outcome.hit_dice)}{total}; {_needs(shot)} ({chance})."
    if outcome.effect_dice:
        cover = shot.stakes.cover
        score = sum(outcome.effect_dice) - cover
        text += f" Effect roll {_thrown(outcome.effect_dice)} - {cover} cover = {score}."
    return text
