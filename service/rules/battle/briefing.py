"""The text that says all that holds in the present turn."""

from collections import defaultdict
from collections.abc import Iterator

from service.rules.battle.phrases import beyond_sight, inches, names, pace, profile_text, spot
from service.rules.battle.predators import placement_text
from service.rules.battle.state import Battle, Play
from service.rules.chat import clipped, listed, plain
from service.rules.planet.hazards import MOBILE_KINDS, Exposure, Gravity, Predators, Storm
from service.rules.planet.rolling import planet_title
from service.rules.planet.weather import conditions, weathers
from service.rules.planet.world import World

_KINDS = {"infantry": "infantry", "vehicle": "vehicles", "bunker": "bunkers"}


def briefing(world: World, battle: Battle) -> str:
    play, title = battle.play, plain(planet_title(world.planet))
    if battle.result:
        return f"The battle on {title}, is over. {result_text(battle, battle.result.winners)}"
    lines = [
        *_weather_lines(world, play),
        *_movement_lines(world, play),
        *_wound_lines(world),
        *play.strikes,
        *_vehicle_lines(battle),
        *_predator_lines(world, battle),
    ]
    heading = f"Turn {play.turn} on {title}." if play.turn else f"Before turn 1 on {title}."
    return clipped("\n".join([heading, *(lines or ["Conditions are normal."])]))


def result_text(battle: Battle, winners: tuple[str, ...]) -> str:
    labels = [side.label for side in battle.sides if side.id in winners]
    return f"Won by {names(labels)}." if labels else "No side has won."


def _weather_lines(world: World, play: Play) -> Iterator[str]:
    present, now = weathers(world, play), conditions(world, play)
    if now.difficult_terrain:
        causes = names(name for name, weather in present if weather.difficult_terrain)
        yield f"All terrain is difficult ({causes})."
    if now.night:
        causes = names(name for name, weather in present if weather.night)
        sight = world.table.night_sight
        reach = f"{sight.sight_dice} x {sight.times} inches"
        yield f"Night sight is {reach} ({causes}), and {beyond_sight(now)}."
    for trait in play.storms_due:
        yield f"Coming next turn: {plain(world.by_trait(Storm)[trait].name)}."


def _movement_lines(world: World, play: Play) -> Iterator[str]:
    terms = [(name, w.move_modifier) for name, w in weathers(world, play) if w.move_modifier]
    kinds_by_terms = defaultdict(list)
    for kind, plural in _KINDS.items():
        own = [(t.name, g.move_modifier) for t, g in world.hazards(Gravity) if kind in g.unit_kinds]
        if all_terms := (*own, *(terms if kind in MOBILE_KINDS else ())):
            kinds_by_terms[all_terms].append(plural)
    for all_terms, kinds in kinds_by_terms.items():
        total = sum(value for _, value in all_terms)
        sum_text = ", ".join(f"{plain(name)} {value:+}" for name, value in all_terms)
        change = pace(total) if total else "as usual"
        also = ", in runs and assaults too" if total and "infantry" in kinds else ""
        yield f"{listed(kinds).capitalize()} move {change} ({sum_text}){also}."


def _wound_lines(world: World) -> Iterator[str]:
    harsh = [(trait, h) for trait, h in world.hazards(Exposure) if h.wound_multiplier > 1]
    for trait, hazard in harsh:
        exempt = names(faction.title() for faction in hazard.exempt_factions)
        but = f", except for {exempt}" if exempt else ""
        yield f"{plain(trait.name)}: each unsaved wound counts as {hazard.wound_multiplier}{but}."
    if len(harsh) > 1:
        yield "Wounds are multiplied only once."


def _vehicle_lines(battle: Battle) -> Iterator[str]:
    play, labels = battle.play, {unit.id: unit.label for unit in battle.units}
    active = {unit.id for unit in battle.active_units()}
    by_result = defaultdict(list)
    for unit, result in play.malfunctions:
        by_result[result].append(labels[unit])
    for result, units in by_result.items():
        yield f"Malfunction, {plain(result.replace('-', ' '))}: {names(units)}."
    if stalled := names(labels[unit] for unit in play.stalled if unit in active):
        yield f"Stalled, and cannot move this turn: {stalled}."
    if stuck := names(labels[unit] for unit in play.immobilized if unit in active):
        yield f"Immobilized for the rest of the battle: {stuck}."


def _predator_lines(world: World, battle: Battle) -> Iterator[str]:
    for trait, beast in world.by_trait(Predators).items():
        loose = [p for p in battle.play.predators if p.placed and p.trait == trait]
        if who := names(f"{p.id} at {spot(*p.at)}" if p.at else p.id for p in loose):
            yield (
                f"On the loose, and assaulting any unit within {inches(beast.assault_range)}:"
                f" {who}. Profile: {profile_text(beast)}."
            )
    for predator in battle.play.predators:
        if not predator.placed:
            side = plain(battle.side(predator.side).label)
            where = placement_text(world, battle.layout)
            yield f"This turn, {side} may place {plain(predator.id)} {where}."
