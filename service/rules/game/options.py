"""Everything that one unit may do now, so that a client needs no rules of its own."""

from collections import Counter as Tally
from typing import get_args

from service.json_values import Json
from service.rules.chat import clipped, counted, listed
from service.rules.combat.ruleset import Ruleset
from service.rules.combat.shot import obstacle, odds
from service.rules.combat.wording import chance_report, odds_report
from service.rules.game.paths import Ground
from service.rules.game.permits import UNIT_COMMANDS, some, unit_bar
from service.rules.game.shots import MOST_TARGETS, aim
from service.rules.game.state import Counter, Reaction, Unit
from service.rules.game.views import View
from service.rules.game.wording import described
from service.rules.sight.totals import totals_between
from service.rules.terrain import Board

_OF_THE_ODDS = ("differential", "terms", "column", "hits_on", "odds", "text")


def options(board: Board, ruleset: Ruleset, view: View, unit: Unit) -> Json:
    bars = {command: unit_bar(view, unit, command) for command in UNIT_COMMANDS}
    ground = Ground(board, ruleset, view, unit)
    starts = [] if bars["deploy"] else ground.starts()
    reachable = {} if bars["move"] else ground.reachable()
    if view.pending and not bars["react"]:
        enemies = [view.others[view.pending.unit]]
    else:
        enemies = [] if bars["fire"] else _in_reach(board, ruleset, view, unit)
    stacks = Tally(enemy.hex for enemy in enemies)
    splits = ruleset.splits_fire(unit.profile.weapon)
    targets = [
        _target(board, ruleset, view, unit, enemy, stacks[enemy.hex] if splits else 1)
        for enemy in enemies
    ]
    idle = {"deploy": not starts, "move": not reachable, "fire": not targets}
    commands = [name for name, bar in bars.items() if not bar and not idle.get(name)]
    can = [f"deploy in {counted(len(starts), 'hex', 'hexes')}"] if starts else []
    can += [f"move to {counted(len(reachable), 'hex', 'hexes')}"] if reachable else []
    if targets:
        pairs = zip(enemies, targets, strict=True)
        can.append(f"fire on {some(f'{e.label} ({_percent(t)}% to hit)' for e, t in pairs)}")
    why = bars["deploy" if view.status == "deploying" else "move"]
    text = f"{described(unit)} can {listed(can) or 'do nothing now'}."
    return {
        "unit": unit.id,
        "commands": commands,
        "barred": {name: bar._asdict() for name, bar in bars.items() if bar},
        "deployment": [hex.json() for hex in starts],
        "reachable": [
            {"hex": hex.json(), "cost": cost, "via": via.json()}
            for hex, (cost, via) in reachable.items()
        ],
        "targets": targets,
        "reactions": [] if bars["set_reaction"] else list(get_args(Reaction)),
        "text": clipped(f"{text} {why.detail}" if why and not can else text),
    }


def _percent(target: Json) -> str:
    return f"{target['odds']['hit']['percent']:.3g}"


def _in_reach(board: Board, ruleset: Ruleset, view: View, unit: Unit) -> list[Counter]:
    """A unit fires only at what it detects itself."""
    enemies = [enemy for _, enemy in sorted(view.others.items()) if enemy.on_map]
    if not enemies:
        return []
    lines = totals_between(board, [unit.at], [e.at for e in enemies], view.settings.hexside)
    return [
        enemy
        for enemy, total in zip(enemies, lines[0].tolist(), strict=True)
        if not obstacle(
            ruleset, unit.ew, unit.profile.range, total, board.layout.distance(unit.at, enemy.at)
        )
    ]


def _target(
    board: Board, ruleset: Ruleset, view: View, unit: Unit, enemy: Counter, at_once: int
) -> Json:
    alone, *shared = (
        aim(board, ruleset, view.settings.hexside, unit, enemy, extra)
        for extra in range(min(at_once, MOST_TARGETS))
    )
    report = odds_report(alone, unit.label, enemy.label)
    return {
        "id": enemy.id,
        "hex": enemy.at.json(),
        "distance": alone.detection.distance,
        "total": alone.detection.total,
        **{name: report[name] for name in _OF_THE_ODDS},
        "shared": [
            {
                "targets": count,
                "differential": shot.differential,
                "odds": {name: chance_report(chance) for name, chance in odds(shot).items()},
            }
            for count, shot in enumerate(shared, 2)
        ],
    }
