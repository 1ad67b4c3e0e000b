"""A battle's opening, the briefing of all that holds this turn, and phrases that texts share."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from service.rules.battle.state import Battle, Geyser, Layout, Play
from service.rules.chat import abridged, clipped, counted, listed, plain
from service.rules.planet import hazards
from service.rules.planet.hazards import Exposure, Gravity, Predators, Weather
from service.rules.planet.rolling import planet_title
from service.rules.planet.table import PredatorPlacement
from service.rules.planet.world import World

KINDS = {"infantry": "infantry", "vehicle": "vehicles", "bunker": "bunkers"}
_MOST_NAMES = 12
_NOTABLE_SHORTFALL = 2  # percentage points of scenery


def opening(world: World, battle: Battle, geyser_dice: list[int]) -> str:
    layout, size = battle.layout, battle.layout.table_size
    heading, *rest = briefing(world, battle).split("\n")
    lines = [
        heading,
        f"The table is {size.width} x {size.depth} inches, with deployment zones"
        f" {size.deployment_depth} deep. Set out {counted(len(layout.terrain), 'piece')} of"
        f" scenery, covering {layout.coverage_percent:g}% of it.",
    ]
    wanted = world.planet.scenery.coverage_percent
    if wanted - layout.coverage_percent > _NOTABLE_SHORTFALL:
        lines.append(f"The planet calls for {wanted}%, but no more of its pieces fit.")
    if geyser_dice:
        modifier = sum(hazard.geyser_modifier for _, hazard in world.hazards(hazards.Tectonics))
        rolled = "+".join(map(str, geyser_dice)) + (f", {modifier:+}" if modifier else "")
        lines.append(f"Geysers (rolled {rolled}): {geysers_text(layout.geysers) or 'none'}.")
    if any(world.hazards(kind) for kind in (hazards.Tectonics, hazards.Meteors, Predators)):
        lines.append(
            "A position is inches from the left edge, then from the top, as the table's picture"
            " shows it. 12 o'clock is toward the top."
        )
    if world.planet.stargate_possible:
        lines.append("This planet may hide a Stargate: agree on whether the table has one.")
    if barred := [unit.label for unit in battle.units if unit.reason]:
        lines.append(f"Not protected, and taking no part: {names(barred)}.")
    return "\n".join([*lines, *rest])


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
    present, now = world.weathers(play), world.conditions(play)
    if now.difficult_terrain:
        causes = names(name for name, weather in present if weather.difficult_terrain)
        yield f"All terrain is difficult ({causes})."
    if now.night:
        causes = names(name for name, weather in present if weather.night)
        sight = world.table.night_sight
        reach = f"{sight.sight_dice} x {sight.times} inches"
        yield f"Night sight is {reach} ({causes}), and {_beyond_sight(now)}."
    for trait in play.storms_due:
        yield f"Coming next turn: {plain(world.by_trait(hazards.Storm)[trait].name)}."


def _movement_lines(world: World, play: Play) -> Iterator[str]:
    terms = [(name, w.move_modifier) for name, w in world.weathers(play) if w.move_modifier]
    kinds_by_terms = defaultdict(list)
    for kind, plural in KINDS.items():
        own = [(t.name, g.move_modifier) for t, g in world.hazards(Gravity) if kind in g.unit_kinds]
        if all_terms := (*own, *(terms if kind in hazards.MOBILE_KINDS else ())):
            kinds_by_terms[all_terms].append(plural)
    for all_terms, kinds in kinds_by_terms.items():
        total = sum(value for _, value in all_terms)
        sum_text = ", ".join(f"{plain(name)} {value:+}" for name, value in all_terms)
        change = _pace(total) if total else "as usual"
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
            where = placement_text(world.predator_placement, battle.layout)
            yield f"This turn, {side} may place {plain(predator.id)} {where}."


def placement_text(placement: PredatorPlacement, layout: Layout) -> str:
    if lairs := layout.lairs(placement):
        kinds = " or ".join(dict.fromkeys(plain(piece.name) for piece in lairs))
        return f"in any {kinds} (numbered {names(str(piece.id) for piece in lairs)})"
    if scatter := placement.scatter_dice:
        return f"anywhere, to scatter {scatter} inches from there"
    return "on any table edge"


def inches(distance: float) -> str:
    return f"{distance:g} {'inch' if distance == 1 else 'inches'}"


def spot(x: float, y: float) -> str:
    return f"({x:g}, {y:g})"


def geysers_text(geysers: Iterable[Geyser]) -> str:
    return listed([f"{geyser.id} {spot(geyser.x, geyser.y)}" for geyser in geysers])


def names(labels: Iterable[str]) -> str:
    """Users' names in a row. A long row is cut, so that what follows it still fits in a chat."""
    return abridged(list(labels), _MOST_NAMES, plain)


def profile_text(beast: Predators) -> str:
    """`WS4 S5 5+ save`."""
    return " ".join(
        f"{value}+ save" if name == "save" else f"{plain(name.upper())}{value}"
        for name, value in beast.profile.items()
    )


def _pace(modifier: int) -> str:
    return f"{inches(abs(modifier))} {'farther' if modifier > 0 else 'less'}"


def weather_text(weather: Weather) -> str:
    effects = ["all terrain is difficult"] if weather.difficult_terrain else []
    if weather.move_modifier:
        effects.append(f"everything moves {_pace(weather.move_modifier)}")
    if weather.night:
        effects.append(f"night sight applies ({_beyond_sight(weather)})")
    return listed(effects) or "nothing changes"


def _beyond_sight(weather: Weather) -> str:
    if weather.cover_save is None:
        return "a target beyond it cannot be shot at"
    return f"a target beyond it has a {weather.cover_save}+ cover save"
