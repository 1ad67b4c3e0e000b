"""Detection and fire between two units, with nothing stored."""

from service.errors import Invalid
from service.formats.documents.rulesets import RULESET
from service.json_values import Json
from service.operations.library import Library
from service.operations.service import new_seed
from service.rules.combat.ruleset import Ruleset
from service.rules.combat.shot import Combatant, Shot, Term, aim, fire
from service.rules.combat.units import needed, profile_of
from service.rules.combat.wording import detection_report, fire_report, odds_report
from service.rules.dice import SeededDice, TableDice
from service.rules.sight.detection import Hexside, detect
from service.rules.terrain import Board


def scene(library: Library, request: Json) -> tuple[Board, Ruleset, Hexside]:
    """What every calculation on a map begins with."""
    ruleset = library.find(RULESET, request["ruleset"], "/ruleset").value
    return library.board(request), ruleset, Hexside(request["hexside"])


def combatant(board: Board, ruleset: Ruleset, unit: Json, pointer: str) -> Combatant:
    board.map.require(unit["hex"], f"{pointer}/hex")
    return Combatant(unit["hex"], profile_of(ruleset, unit, pointer))


def check_detection(library: Library, request: Json) -> Json:
    board, ruleset, hexside = scene(library, request)
    firer = combatant(board, ruleset, request["firer"], "/firer")
    target = combatant(board, ruleset, request["target"], "/target")
    ew = needed(firer.profile.ew, "/firer/ew")
    return detection_report(detect(board, firer.hex, target.hex, ew, hexside))


def fire_odds(library: Library, request: Json) -> Json:
    return odds_report(_aim(library, request))


def resolve_fire(library: Library, request: Json) -> Json:
    if request.get("dice") and "seed" in request:
        raise Invalid("Give `seed` or `dice`, not both.", pointer="/dice")
    shot = _aim(library, request)
    if request.get("dice"):
        return fire_report(shot, fire(shot, TableDice(request["dice"]))) | {"seed": None}
    seed = request.get("seed") or new_seed()
    return fire_report(shot, fire(shot, SeededDice(seed, "fire"))) | {"seed": seed}


def _aim(library: Library, request: Json) -> Shot:
    board, ruleset, hexside = scene(library, request)
    return aim(
        board,
        ruleset,
        combatant(board, ruleset, request["firer"], "/firer"),
        combatant(board, ruleset, request["target"], "/target"),
        hexside,
        [Term(**modifier) for modifier in request["modifiers"]],
        request["extra_targets"],
    )
