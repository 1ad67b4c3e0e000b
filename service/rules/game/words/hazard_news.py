"""A planet's doings as players are shown them."""

from collections.abc import Sequence

from service.json_values import Json, as_json
from service.rules.chat import counted, listed, plain, some
from service.rules.combat.shot import Outcome, Shot
from service.rules.combat.wording import result_words, roll_text
from service.rules.game.pieces import Sky, Trouble, Unit
from service.rules.game.words.news import fired_on, story
from service.rules.game.words.wording import sky_json, weather_lines
from service.rules.hexes import Hex
from service.rules.planet.hazards import HazardAttack
from service.rules.planet.strikes import HazardRoll
from service.rules.planet.world import World


def hazards_rolled(world: World, rolls: Sequence[HazardRoll]) -> Json:
    told = (
        plain(world.table.traits[each.trait].name)
        + (f" on {plain(each.unit)}" if each.unit else "")
        + f" {each.roll}{' (strikes)' * each.struck}"
        for each in sorted(rolls, key=lambda each: not each.struck)
    )
    return story("hazards_rolled", f"The planet rolls: {some(told)}.", rolls=as_json(rolls))


def weather_changed(before: Sky, sky: Sky) -> Json:
    over = [plain(name) for name in before.now.weather if name not in sky.now.weather]
    lines = [f"No more {listed(over)}."] * bool(over) + weather_lines(sky)
    return story("weather_changed", "\n".join(lines) or "The sky is clear.", hazards=sky_json(sky))


def blast(source: str, attack: HazardAttack, hexes: Sequence[Hex], radius: int) -> Json:
    one, many = (
        ("meteor lands", "meteors land")
        if source == "meteor"
        else ("geyser erupts", "geysers erupt")
    )
    text = f"{counted(len(hexes), one, many)} at {listed([str(hex) for hex in hexes])}:"
    text += f" strength {attack.strength} against each unit there{' or next to it' * radius}"
    text += ", whatever its cover." if attack.ignores_cover else "."
    fields = {"hexes": [hex.json() for hex in hexes], "radius": radius, "strength": attack.strength}
    return story("blast", text, hazard=source, **fields)


def struck(target: Unit, source: str, outcome: Outcome, shot: Shot | None = None) -> Json:
    """The `shot` is for a reader who may know the dice."""
    text = f"A {source} strikes at {target.label} at {target.hex}: {result_words(outcome)}."
    text += f"\n{roll_text(shot, outcome)}" if shot else ""
    return fired_on(target, outcome) | story("fired_on", text, hazard=source)


def malfunction(unit: Unit, trouble: Trouble) -> Json:
    stopped = ["move"] * trouble.stops_move + ["fire"] * trouble.stops_fire
    text = f"{unit.label} at {unit.hex}: {plain(trouble.name.replace('-', ' '))}."
    if stopped and unit.on_map:
        text += f" It cannot {' or '.join(stopped)} {'again' if trouble.lasts else 'this turn'}."
    return story("malfunction", text, unit=unit.id, result=trouble.name, status=unit.status)
