"""A battle's set-up, and the commands that are not the planet's own doing."""

from dataclasses import replace

from service.errors import Forbidden, Invalid, NotNow, quoted, require_distinct
from service.json_values import Json, as_json
from service.rules.battle import predators
from service.rules.battle.checks import check
from service.rules.battle.conditions import briefing, conditions, result_text
from service.rules.battle.events import MOST_UNDO, UNDOABLE, event, given_by
from service.rules.battle.layout import lay_out
from service.rules.battle.roster import enrolled
from service.rules.battle.state import Battle, Side, Unit
from service.rules.battle.turns import start_turn
from service.rules.battle.wording import inches, names, spot
from service.rules.chat import counted, listed, plain
from service.rules.dice import Streams
from service.rules.log import Actor, Event, Order
from service.rules.planet.hazards import MOST_MARKERS, Meteors, Predators, Tectonics
from service.rules.planet.table import TableSize
from service.rules.planet.world import World

_COVERAGE_POINTS = 2


def begin(world: World, setup: Json, streams: Streams) -> Event:
    size = _table_size(world.table.table_size, setup.get("table_size", {}))
    geysers = 0
    dice: list[int] = []
    for trait, hazard in world.hazards(Tectonics):
        faces = streams(f"setup/{trait.id}/geysers").roll(hazard.geyser_dice)
        geysers, dice = geysers + max(0, sum(faces) + hazard.geyser_modifier), dice + faces
    battle = Battle(
        tuple(Side(**side) for side in setup["sides"]),
        tuple(enrolled(world, Unit(**unit)) for unit in setup["units"]),
        lay_out(world, size, min(geysers, MOST_MARKERS), streams("setup/layout")),
    )
    check(world, battle)
    started = event("battle_started", _opening_text(world, battle, dice), dice)
    facts = {"battle": as_json(battle), "dice": dice}
    return replace(started, facts=facts)  # with the sides' and units' `meta`, which is not shown


def _table_size(usual: TableSize, given: Json) -> TableSize:
    size = replace(usual, **given)
    if "deployment_depth" not in given:
        size = replace(size, deployment_depth=min(size.deployment_depth, size.deepest_zones))
    size.require_open_ground("/table_size/deployment_depth")
    return size


def _opening_text(world: World, battle: Battle, geyser_dice: list[int]) -> str:
    layout, size = battle.layout, battle.layout.table_size
    heading, *rest = briefing(world, battle).split("\n")
    lines = [
        heading,
        f"The table is {size.width} x {size.depth} inches, with deployment zones"
        f" {size.deployment_depth} deep. Set out {counted(len(layout.terrain), 'piece')} of"
        f" scenery, covering {layout.coverage_percent:g}% of it.",
    ]
    wanted = world.planet.scenery.coverage_percent
    if wanted - layout.coverage_percent > _COVERAGE_POINTS:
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


def decide(world: World, battle: Battle, order: Order, streams: Streams) -> list[Event]:
    if battle.result:
        raise NotNow("The battle is over.", code="finished")
    command, actor = order.command, order.actor
    match command["type"]:
        case "start_turn":
            first, *rest = start_turn(world, battle, command.get("moved", []), streams)
        case "start_player_turn":
            first, *rest = _start_player_turn(world, battle, order, streams)
        case "place_predator":
            first, rest = predators.place(world, battle, order, streams), []
        case "remove_predator":
            first, rest = predators.remove(battle, order), []
        case "remove_unit":
            unit = _own_active_unit(battle, order)
            text = f"Removed from the battle: {plain(unit.label)}."
            first, rest = event("unit_removed", text, unit=unit.id), []
        case "night_sight":
            first, rest = _night_sight(world, battle, order, streams), []
        case "undo":
            return [_undo(battle, actor)]
        case "end_battle":
            return [_end(battle, order)]
        case other:
            raise Invalid(f"A battle has no command {quoted(other)}.", pointer="/type")
    return [given_by(actor, first), *rest]


def _start_player_turn(world: World, battle: Battle, order: Order, streams: Streams) -> list[Event]:
    play, own = battle.play, order.actor.side
    if not play.turn:
        raise NotNow("No turn has begun. Send `start_turn` first.", code="no_turn")
    waiting = [side for side in battle.sides if side.id not in play.player_turns]
    side = battle.side(order.command.get("side") or own or (waiting or battle.sides)[0].id, "/side")
    if own not in (None, side.id):
        raise Forbidden("A side starts only its own turn. The referee may start anyone's.")
    if side not in waiting:
        detail = f"{quoted(side.id)} has had its part of turn {play.turn}."
        raise NotNow(f"{detail} Send `start_turn` to begin the next.", code="already_played")
    text = f"Turn {play.turn}, and {plain(side.label)} to play."
    engaged = order.command.get("engaged", [])
    return [
        event("player_turn_started", text, turn=play.turn, side=side.id),
        *predators.wander(
            world, battle, engaged, lambda id: streams(f"wander/{play.turn}/{side.id}/{id}")
        ),
    ]


def _own_active_unit(battle: Battle, order: Order) -> Unit:
    unit = battle.unit(order.command["unit"], "/unit")
    if order.actor.side not in (None, unit.side):
        raise Forbidden(
            f"{quoted(unit.id)} is another side's. Its side or the referee can do this."
        )
    if (status := battle.statuses()[unit.id]) != "active":
        raise NotNow(f"{quoted(unit.id)} is {status}, and takes no part.", code="unit_out_of_play")
    return unit


def _night_sight(world: World, battle: Battle, order: Order, streams: Streams) -> Event:
    unit, distance = _own_active_unit(battle, order), order.command["distance"]
    now, rule = conditions(world, battle.play), world.table.night_sight
    faces, sight, result, save = [], None, "seen", None
    reach, verdict = "needs no roll in this weather", "is seen"
    if now.night:
        faces = streams(f"sight/{battle.play.sight_rolls + 1}").roll(rule.sight_dice)
        sight = sum(faces) * rule.times
        reach = f"sees {inches(sight)} (rolled {'+'.join(map(str, faces))}, x {rule.times})"
        if distance > sight and now.cover_save is None:
            result, verdict = "not_seen", "is not seen, and cannot be shot at"
        elif distance > sight:
            result, save = "cover_save", now.cover_save
            verdict = f"may be shot at, but has a {save}+ cover save"
    return event(
        "night_sight",
        f"Night sight: {plain(unit.label)} {reach}. A target at {inches(distance)} {verdict}.",
        faces,
        unit=unit.id,
        distance=distance,
        sight=sight,
        result=result,
        cover_save=save,
    )


def may_undo(battle: Battle, actor: Actor) -> bool:
    if not battle.steps:
        return False
    last = battle.steps[-1]
    return actor.side is None or (last.by == str(actor) and not last.rolled)


def _undo(battle: Battle, actor: Actor) -> Event:
    """Streams are named by what an undo puts back, so the command would roll the same again."""
    if not battle.steps:
        detail = f"There is nothing to take back. An undo goes back at most {MOST_UNDO} commands."
        raise NotNow(detail, code="nothing_to_undo")
    step = battle.steps[-1]
    if not may_undo(battle, actor):
        if step.rolled:
            detail = "There is nothing to take back. Dice stand, unless the referee undoes them."
            raise NotNow(detail, code="nothing_to_undo")
        raise Forbidden("The last command was not yours. Its giver or the referee can undo it.")
    fact, words = UNDOABLE[step.event]
    labels = {
        "unit": {unit.id: unit.label for unit in battle.units},
        "side": {side.id: side.label for side in battle.sides},
    }
    label = labels.get(fact, {}).get(step.subject, step.subject)
    dice = " Given again, it rolls the same dice." * step.rolled
    return event("undone", f"Taken back: {words.format(plain(label))}.{dice}", undone=step.event)


def _end(battle: Battle, order: Order) -> Event:
    if order.actor.side is not None:
        raise Forbidden("Only the referee can end the battle.")
    winners = {f"/winners/{i}": id for i, id in enumerate(order.command.get("winners", []))}
    for pointer, id in winners.items():
        battle.side(id, pointer)
    require_distinct("side", winners.items())
    ids, reason = tuple(winners.values()), order.command.get("reason", "ended by the referee")
    text = f"The battle is over ({plain(reason)}). {result_text(battle, ids)}"
    return event("battle_ended", text, winners=ids, reason=reason)
