"""Detection, fire and movement, with nothing stored."""

from service.errors import Invalid
from service.formats.documents.rulesets import RULESET
from service.json_values import Json
from service.operations.documents.library import Library
from service.operations.runtime import costs, prices
from service.operations.service import new_seed
from service.rules.chat import counted
from service.rules.combat.ruleset import Ruleset
from service.rules.combat.shot import Combatant, Shot, Term, aim, fire
from service.rules.combat.units import needed, values_of
from service.rules.combat.wording import fire_report, odds_report
from service.rules.dice import SeededDice, TableDice
from service.rules.game.words.options_wording import reachable_json
from service.rules.movement import closed_hexes, journey, reachable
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
    *_, line = _facing(*scene(library, request), request)
    return detection_report(line)


def fire_odds(library: Library, request: Json) -> Json:
    return odds_report(*_aim(library, request))


def resolve_fire(library: Library, request: Json) -> Json:
    if request.get("dice") and "seed" in request:
        raise Invalid("Give `seed` or `dice`, not both.", pointer="/dice")
    shot, line = _aim(library, request)
    if request.get("dice"):
        return fire_report(shot, line, fire(shot, TableDice(request["dice"]))) | {"seed": None}
    seed = request.get("seed") or new_seed()
    return fire_report(shot, line, fire(shot, SeededDice(seed, "fire"))) | {"seed": seed}


def _facing(
    sight: Sight, ruleset: Ruleset, request: Json
) -> tuple[Combatant, Combatant, Detection]:
    firer = combatant(sight.board, ruleset, request["firer"], "/firer")
    target = combatant(sight.board, ruleset, request["target"], "/target")
    ew = needed(firer.profile.ew, "/firer/ew")
    return firer, target, sight.line(firer.hex, target.hex, ew)


def _aim(library: Library, request: Json) -> tuple[Shot, Detection]:
    sight, ruleset = scene(library, request)
    firer, target, line = _facing(sight, ruleset, request)
    modifiers = [Term(**modifier) for modifier in request["modifiers"]]
    extra = request["extra_targets"]
    return aim(sight.board, ruleset, firer, target, line.total, modifiers, extra), line


def movement(library: Library, request: Json) -> Json:
    """As in a strict game, with the other units given by their hexes."""
    ruleset = library.find(RULESET, request["ruleset"], "/ruleset").value
    board = library.board(request)
    given = dict(request["unit"])
    # Nothing is fired here, so a class that only the chart knows will do.
    charts_own = given.pop("class") if given.get("class") in board.chart.classes else None
    unit = combatant(board, ruleset, given, "/unit")
    move, unit_class = (
        needed(unit.profile.move, "/unit/move"),
        charts_own or unit.profile.unit_class,
    )
    for field in "friends", "enemies":
        for index, hex in enumerate(request[field]):
            board.map.require(hex, f"/{field}/{index}")
    costs.charge(prices.searching(board.map, None if "to" in request else move))
    closed = closed_hexes(request["friends"], request["enemies"], ruleset.stacking_limit)
    found = reachable(board, unit.hex, unit_class, move, closed)
    text = f"From {unit.hex}, a move of {move} reaches {counted(len(found), 'hex', 'hexes')}."
    if "to" not in request:
        return {"reachable": reachable_json(found), "text": text}
    board.map.require(goal := request["to"], "/to")
    way = journey(board, unit.hex, goal, unit_class, move, closed)
    if way:
        text += f" The way to {goal} costs {way.cost}, and takes {counted(way.turns, 'turn')}."
    return {
        "reachable": reachable_json(found),
        "path": way and [hex.json() for hex in way.path],
        "cost": way and way.cost,
        "turns": way and way.turns,
        "text": text if way else f"{text} There is no way to {goal}.",
    }
