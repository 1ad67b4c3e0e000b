"""Detection, fire and movement, with nothing stored."""

from service.errors import Fault, Invalid
from service.formats.documents.rulesets import RULESET
from service.json_values import Json
from service.operations.documents.library import Library
from service.operations.runtime import costs, prices
from service.operations.service import new_seed
from service.rules.chat import counted
from service.rules.combat.ruleset import Ruleset
from service.rules.combat.shot import Combatant, Shot, Support, Term, aim, fire
from service.rules.combat.units import needed, values_of
from service.rules.combat.wording import fire_report, odds_report
from service.rules.dice import SeededDice, TableDice
from service.rules.game.words.options_wording import reachable_json
from service.rules.hexes import Hex
from service.rules.movement import NONE, closed_hexes, journey, reachable, zones_of_control
from service.rules.movement_wording import steps_json, way_text
from service.rules.sight.detection import Detection, Hexside
from service.rules.sight.sight import Sight
from service.rules.sight.wording import detection_report
from service.rules.terrain import Board


def scene(library: Library, request: Json) -> tuple[Sight, Ruleset]:
    """What every calculation on a map begins with."""
    ruleset = library.find(RULESET, request["ruleset"], "/ruleset").value
    return Sight(library.board(request), Hexside(request["hexside"])), ruleset


def combatant(board: Board, ruleset: Ruleset, unit: Json, pointer: str) -> Combatant:
    board.map.require(unit["hex"], f"{pointer}/hex")
    return Combatant(unit["hex"], ruleset.profile(unit.get("type"), values_of(unit), pointer))


def check_detection(library: Library, request: Json) -> Json:
    sight, ruleset = scene(library, request)
    firer = combatant(sight.board, ruleset, request["firer"], "/firer")
    target = combatant(sight.board, ruleset, request["target"], "/target")
    return detection_report(_line(sight, firer, target, "/firer"))


def fire_odds(library: Library, request: Json) -> Json:
    shot, line, spotting = _aim(library, request)
    return odds_report(shot, line) | spotting


def resolve_fire(library: Library, request: Json) -> Json:
    if request.get("dice") and "seed" in request:
        raise Invalid("Give `seed` or `dice`, not both.", pointer="/dice")
    shot, line, spotting = _aim(library, request)
    seed = None if request.get("dice") else request.get("seed") or new_seed()
    dice = SeededDice(seed, "fire") if seed else TableDice(request["dice"])
    return fire_report(shot, line, fire(shot, dice)) | spotting | {"seed": seed}


def _line(sight: Sight, viewer: Combatant, target: Combatant, pointer: str) -> Detection:
    ours, theirs = viewer.profile, target.profile
    ew = needed(ours.ew, f"{pointer}/ew")
    return sight.line(viewer.hex, target.hex, ew, ours.height, theirs.height, theirs.unit_class)


def _aim(library: Library, request: Json) -> tuple[Shot, Detection, Json]:
    """The shot, its first firer's line, and what the answer says of a spotter."""
    sight, ruleset = scene(library, request)
    board, given = sight.board, _firers(ruleset, request)
    firers = {at: combatant(board, ruleset, unit, at) for at, unit in given.items()}
    target = combatant(board, ruleset, request["target"], "/target")
    viewers = dict(firers)
    if "spotter" in request:
        viewers["/spotter"] = combatant(board, ruleset, request["spotter"], "/spotter")
    distances = (board.layout.distance(unit.hex, target.hex) for unit in viewers.values())
    costs.charge(prices.tracing(sum(distances)))
    lines = {at: _line(sight, unit, target, at) for at, unit in viewers.items()}
    for at, unit in firers.items():
        needed(unit.profile.attack, f"{at}/attack")
    first, *rest = firers
    line = lines[first]
    try:
        shot = aim(
            sight,
            ruleset,
            firers[first],
            target,
            line.total,
            request["extra_targets"],
            modifiers=[Term(**modifier) for modifier in request["modifiers"]],
            spotted=any(each.detected for each in lines.values()),
            supports=[Support(firers[at].hex, firers[at].profile, lines[at].total) for at in rest],
        )
    except Invalid as refusal:  # the rules call the first of `firers` the firer
        refusal.faults = [Fault(at.replace("/firer", first), why) for at, why in refusal.faults]
        raise
    spotter = lines.get("/spotter")
    return shot, line, {"spotter": detection_report(spotter)} if spotter else {}


def _firers(ruleset: Ruleset, request: Json) -> dict[str, Json]:
    """Each by its pointer."""
    if "firer" in request:
        return {"/firer": request["firer"]}
    if len(request["firers"]) > 1 and not ruleset.combined_fire:
        detail = "This ruleset has no `combined_fire`, so a shot has one firer."
        raise Invalid(detail, code="no_combined_fire", pointer="/firers")
    return {f"/firers/{i}": unit for i, unit in enumerate(request["firers"])}


def find_movement(library: Library, request: Json) -> Json:
    """As in a strict game, with the other units given by their hexes."""
    ruleset = library.find(RULESET, request["ruleset"], "/ruleset").value
    board = library.board(request)
    given = dict(request["unit"])
    # Nothing is fired here, so a class that only the chart knows will do.
    charts_own = given.pop("class") if given.get("class") in board.chart.classes else None
    unit = combatant(board, ruleset, given, "/unit")
    move = needed(unit.profile.move, "/unit/move")
    unit_class = charts_own or unit.profile.unit_class
    for field in "friends", "enemies":
        for index, hex in enumerate(request[field]):
            board.map.require(hex, f"/{field}/{index}")
    costs.charge(prices.searching(board.map, None if "to" in request else move))
    hindrances = _hindrances(board, ruleset, unit_class, request["friends"], request["enemies"])
    found = reachable(board, unit.hex, unit_class, move, *hindrances)
    text = f"From {unit.hex}, a move of {move} reaches {counted(len(found), 'hex', 'hexes')}."
    if "to" not in request:
        return {"reachable": reachable_json(found), "text": text}
    board.map.require(goal := request["to"], "/to")
    way = journey(board, unit.hex, goal, unit_class, move, *hindrances)
    if way:
        text += f" The way to {goal} costs {way.cost}, and takes {counted(way.turns, 'turn')}."
        text += way_text(board, unit.hex, way.path, unit_class)
    return {
        "reachable": reachable_json(found),
        "path": way and [hex.json() for hex in way.path],
        "steps": way and steps_json(board, unit.hex, way.path, unit_class),
        "cost": way and way.cost,
        "turns": way and way.turns,
        "text": text if way else f"{text} There is no way to {goal}.",
    }


def _hindrances(
    board: Board, ruleset: Ruleset, unit_class: str, friends: list[Hex], enemies: list[Hex]
) -> tuple[frozenset[Hex], frozenset[Hex], frozenset[Hex]]:
    """The hexes that a move cannot enter, those that end it, and those that it can only cross."""
    full, held = closed_hexes(friends, (), ruleset.stacking_limit), frozenset(enemies)
    stops = zones_of_control(board, held, unit_class) if ruleset.zones_of_control else NONE
    return (
        (held, stops, full - held) if ruleset.pass_through_friends else (held | full, stops, NONE)
    )
