"""The words of each event in a battle."""

from collections import defaultdict
from typing import assert_never

from service.rules.battle import events
from service.rules.battle.briefing import briefing, result_text
from service.rules.battle.phrases import inches, names, profile_text, spot, weather_text
from service.rules.battle.predators import placement_text
from service.rules.battle.state import Battle, BattleUnit, Unit
from service.rules.chat import counted, listed, plain
from service.rules.dice import result_for
from service.rules.planet.hazards import HazardAttack, Meteors, Predators, Rain, Storm, Tectonics
from service.rules.planet.world import World

_NOTABLE_SHORTFALL = 2  # percentage points of scenery
TAKEN_BACK = {
    "turn_started": "the start of turn {subject}",
    "player_turn_started": "the start of {side}'s turn",
    "predator_placed": "the placing of {subject}",
    "predator_removed": "the removal of {subject}",
    "unit_removed": "the removal of {unit}",
    "unit_added": "the arrival of {unit}",
    "unit_edited": "the change to {unit}",
    "unit_marked": "the change to the mark on {unit}",
    "predator_marked": "the change to the mark on {subject}",
    "geyser_placed": "the placing of geyser {subject}",
    "night_sight": "the night sight of {unit}",
}


def describe(world: World, battle: Battle, event: events.BattleEvent) -> str:
    """`battle` is the state before the command that caused the event."""
    match event:
        case events.BattleStarted():
            return _opening(world, battle, event.dice)
        case events.TurnStarted():
            return _turn_started(world, battle, event)
        case events.PlayerTurnStarted():
            return f"Turn {event.turn}, and {plain(battle.side(event.side).label)} to play."
        case events.PredatorPlaced() | events.PredatorMoved():
            return _predator_arrived(world, battle, event)
        case events.PredatorMarked():
            mark = "In an assault, and staying put" if event.engaged else "Free to wander again"
            return f"{mark}: {plain(event.predator)}."
        case events.PredatorRemoved():
            return f"Gone from the battle: {plain(event.predator)}."
        case events.GeyserPlaced(geyser=geyser):
            return f"Geyser {geyser.id} stands at {spot(geyser.x, geyser.y)}."
        case events.NightSightRolled():
            return _night_sight(world, battle, event)
        case events.Undone():
            again = " Given again, it rolls the same dice." * battle.steps[-1].rolled
            return f"Taken back: {last_step(battle)}.{again}"
        case events.BattleEnded():
            outcome = result_text(battle, event.winners)
            return f"The battle is over ({plain(event.reason)}). {outcome}"
    if isinstance(event, events.UnitEvent):
        return _unit(battle, event)
    return _hazard(world, battle, event)


def _unit(battle: Battle, event: events.UnitEvent) -> str:
    match event:
        case events.UnitAdded(entry=unit):
            side = plain(battle.side(unit.side).label)
            return f"Joining the battle for {side}: {plain(unit.label)}.{_ban(unit)}"
        case events.UnitEdited():
            return _unit_edited(battle.unit(event.unit), event.entry)
        case events.UnitMarked():
            mark = "Marked" if event.moved else "No longer marked"
            return f"{mark} as moved this turn: {plain(battle.unit(event.unit).label)}."
        case events.UnitRemoved():
            return f"Removed from the battle: {plain(battle.unit(event.unit).label)}."
    assert_never(event)


def _hazard(world: World, battle: Battle, event: events.HazardEvent) -> str:
    match event:
        case events.SeismicEvent():
            return _seismic_event(world.by_trait(Tectonics)[event.trait], event)
        case events.MeteorShower():
            count, where = len(event.impacts), listed([spot(at.x, at.y) for at in event.impacts])
            rolled = f"rolled {count} on {world.by_trait(Meteors)[event.trait].meteor_dice}"
            fall = f"meteors land at {where}, each" if count > 1 else f"meteor lands at {where}"
            return f"A meteor shower ({rolled}). {count} {fall}: {_attack(event.attack)}."
        case events.RainStarted():
            effects = weather_text(world.by_trait(Rain)[event.trait].conditions)
            return f"The rain starts. Until it stops, {effects}."
        case events.RainStopped():
            return "The rain stops."
        case events.StormWarning():
            effects = weather_text(world.by_trait(Storm)[event.trait].conditions)
            return f"Coming next turn: {plain(event.name)}. In it, {effects}."
        case events.StormArrived():
            effects = weather_text(world.by_trait(Storm)[event.trait].conditions)
            return f"The {plain(event.name)} is here. For this turn, {effects}."
        case events.VehicleStalled():
            return f"Stalled, and cannot move this turn: {plain(battle.unit(event.unit).label)}."
        case events.Malfunction():
            who, what = plain(battle.unit(event.unit).label), plain(event.result.replace("-", " "))
            faces = event.score - sum(term.value for term in event.modifiers)
            terms = "".join(f", {term.value:+} {term.reason}" for term in event.modifiers)
            return f"Malfunction in {who}: {what} (rolled {faces}{terms}, giving {event.score})."
        case events.PredatorAppeared():
            return _predator_appeared(world, battle, event)
    assert_never(event)


def _opening(world: World, battle: Battle, geyser_dice: list[int]) -> str:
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
        spots = listed([f"{g.id} {spot(g.x, g.y)}" for g in layout.geysers]) or "none"
        modifier = sum(hazard.geyser_modifier for _, hazard in world.hazards(Tectonics))
        rolled = "+".join(map(str, geyser_dice)) + (f", {modifier:+}" if modifier else "")
        lines.append(f"Geysers (rolled {rolled}): {spots}.")
    if any(isinstance(h, Tectonics | Meteors | Predators) for _, h in world.all_hazards):
        lines.append(
            "A position is inches from the left edge, then from the top, as the table's picture"
            " shows it. 12 o'clock is toward the top."
        )
    if world.planet.stargate_possible:
        lines.append("This planet may hide a Stargate: agree on whether the table has one.")
    if barred := [unit.label for unit in battle.units if unit.reason]:
        lines.append(f"Not protected, and taking no part: {names(barred)}.")
    return "\n".join([*lines, *rest])


def _ban(unit: Unit) -> str:
    return f" It takes no part. {plain(unit.reason)}" if unit.reason else ""


def _unit_edited(before: Unit, unit: Unit) -> str:
    """An edit may dodge a hazard, so the other sides are told all of it but its `meta`."""
    changes = []
    for name in BattleUnit.__struct_fields__:
        value = getattr(unit, name)
        if name != "meta" and value != getattr(before, name):
            flag = ("" if value else "not ") + name.replace("_", "-")
            lead = "called" if name == "name" else f"of {name}"
            changes.append(flag if isinstance(value, bool) else f"{lead} {plain(value)}")
    what = f", now {listed(changes)}" if changes else ""
    admitted = " It may take part." if before.reason and not unit.reason else ""
    return f"Edited: {plain(before.label)}{what}.{_ban(unit)}{admitted}"


def _turn_started(world: World, battle: Battle, event: events.TurnStarted) -> str:
    by_heading, labels = defaultdict(list), {unit.id: unit.label for unit in battle.units}
    for roll in event.rolls:
        trait, up_to = world.table.traits[roll.trait], roll.up_to
        odds = f"1-{up_to}" if up_to > 1 else "1" if up_to else "no face"
        which = f", {roll.hazard}" if len(trait.hazards) > 1 else ""
        who = f"{plain(labels[roll.unit])} " if roll.unit else ""
        heading = f"{plain(trait.name)}{which} ({odds} on a d{roll.die})"
        by_heading[heading].append(f"{who}rolled {roll.roll}")
    lines = [f"{heading}: {listed(faces)}." for heading, faces in by_heading.items()]
    if lapsed := [predator.id for predator in battle.play.predators if not predator.placed]:
        lines.append(f"Not placed in time, and gone: {names(lapsed)}.")
    return "\n".join([f"Turn {event.turn} begins.", *lines])


def _seismic_event(hazard: Tectonics, event: events.SeismicEvent) -> str:
    _, face, *later_dice = event.dice  # the first die said only that it strikes
    result, rolled = result_for(face, hazard.results), f"rolled {face}"
    if event.attack is None:
        why = "with no geysers to erupt, " if result.attack else ""
        summary = f"{why}tremors make all terrain difficult this turn.".capitalize()
    else:
        where = listed([f"{geyser.id} {spot(geyser.x, geyser.y)}" for geyser in event.geysers])
        who = f"Geysers {where} erupt, each" if len(event.geysers) > 1 else f"Geyser {where} erupts"
        summary = f"{who}: {_attack(event.attack)}."
        if roll := result.geyser_dice:
            rolled += f", then {sum(later_dice[: roll.number])} on {roll}"
    return f"A seismic event ({rolled}). {summary}"


def _attack(attack: HazardAttack) -> str:
    """`S4 AP6 small blast`."""
    ap = "" if attack.ap is None else f" AP{attack.ap}"
    cover = " with no cover save" if attack.ignores_cover else ""
    return f"S{attack.strength}{ap} {plain(attack.template)}{cover}"


def _predator_appeared(world: World, battle: Battle, event: events.PredatorAppeared) -> str:
    hazard, side = world.by_trait(Predators)[event.trait], battle.side(event.side)
    return (
        f"A predator appears, and the choice falls to {plain(side.label)} (rolled {event.dice[-1]}"
        f" on a d{len(battle.sides)}), who may place {event.predator}"
        f" {placement_text(world, battle.layout)} this turn."
        f" It at once assaults any unit within {inches(hazard.assault_range)}."
        f" Profile: {profile_text(hazard)}. {plain(hazard.note)}"
    ).rstrip()


def _predator_arrived(
    world: World, battle: Battle, event: events.PredatorPlaced | events.PredatorMoved
) -> str:
    if isinstance(event, events.PredatorMoved):
        how = f"Move {plain(event.predator)} {_drift(event.move)}"
    else:
        how = f"Now on the table: {plain(event.predator)}"
        how += f", scattered from the chosen spot {_drift(event.scatter)}" if event.scatter else ""
    trait = next(each.trait for each in battle.play.predators if each.id == event.predator)
    reach = inches(world.by_trait(Predators)[trait].assault_range)
    where = (
        "" if event.x is None or event.y is None else f" stands at {spot(event.x, event.y)}, and"
    )
    return f"{how}. It{where} assaults any unit within {reach}."


def _drift(drift: events.Drift) -> str:
    edge = " (the table's edge stops it)" if drift.stopped else ""
    return f"{inches(drift.inches)} toward {drift.direction} o'clock{edge}"


def _night_sight(world: World, battle: Battle, event: events.NightSightRolled) -> str:
    reach = "needs no roll in this weather"
    if event.sight is not None:
        rolled = "+".join(map(str, event.dice))
        reach = f"sees {inches(event.sight)} (rolled {rolled}, x {world.table.night_sight.times})"
    verdict = {
        "seen": "is seen",
        "cover_save": f"may be shot at, but has a {event.cover_save}+ cover save",
        "not_seen": "is not seen, and cannot be shot at",
    }[event.result]
    who = plain(battle.unit(event.unit).label)
    return f"Night sight: {who} {reach}. A target at {inches(event.distance)} {verdict}."


def last_step(battle: Battle) -> str:
    """What an undo would take back."""
    step = battle.steps[-1]
    id = step.subject
    unit = next((unit.label for unit in battle.units if unit.id == id), id)
    side = next((side.label for side in battle.sides if side.id == id), id)
    return plain(TAKEN_BACK[step.event].format(subject=id, unit=unit, side=side))
