"""Simple players to measure the computer against. Like it, they know only their view."""

import math
import random
from collections.abc import Sequence
from functools import cache

from service.operations.play.local_games import Player
from service.rules.combat.odds import hit_chance
from service.rules.game.commands import Command, EndTurn, Fire, Move
from service.rules.game.planet.weather import as_it_is
from service.rules.game.rules import HexGame
from service.rules.game.view.options import Options, options
from service.rules.game.view.views import View
from service.rules.hexes import Hex
from service.rules.movement import ANY_COST, search


def random_player(rules: HexGame, seed: str) -> Player:
    """Each unit moves to any hex that it can, and fires at any target that it has."""
    dice = random.Random(seed)

    def choose(view: View) -> Command:
        for unit in _choices(rules, view):
            if unit.targets:
                return Fire(unit.unit.id, dice.choice(unit.targets).enemy.id)
            if unit.reachable:
                return Move(unit.unit.id, dice.choice(list(unit.reachable)))
        return EndTurn()

    return choose


def rusher(rules: HexGame, seed: str) -> Player:
    """Takes its best shots, and goes straight for the objectives, where it stays."""
    return _Marcher(rules, waits=False)


def waiter(rules: HexGame, seed: str) -> Player:
    """The same, but each unit stays put until it must leave to arrive in the last turn."""
    return _Marcher(rules, waits=True)


def sitter(rules: HexGame, deploys: Player) -> Player:
    """Never moves. It takes its best shots from where `deploys` has put it."""

    def choose(view: View) -> Command:
        if view.status == "deploying":
            return deploys(view)
        return _best_shot(_choices(rules, view)) or EndTurn()

    return choose


class _Marcher:
    def __init__(self, rules: HexGame, *, waits: bool) -> None:
        self.rules, self.waits = rules, waits
        self.costs = cache(self._costs)

    def __call__(self, view: View) -> Command:
        choices = _choices(self.rules, view)
        if shot := _best_shot(choices):
            return shot
        goals = self._goals(view)
        for each in choices:
            if each.reachable:
                unit, costs = each.unit, self.costs(goals[each.unit.id])
                needed = math.ceil(costs[unit.at] / (unit.profile.move or 1))
                early = needed < (view.settings.turn_limit or 0) - view.turn
                nearest = min(each.reachable, key=costs.__getitem__)
                # It leaves with a turn to spare for rough ground, and then waits one move away.
                early = early or (needed == 1 and view.turn != view.settings.turn_limit)
                if costs[nearest] < costs[unit.at] and not (self.waits and early):
                    return Move(unit.id, nearest)
        return EndTurn()

    def _goals(self, view: View) -> dict[str, Hex]:
        """Each objective gets its nearest unit, and units left over go to their nearest."""
        objectives = [objective.hex for objective in view.settings.objectives]
        force = [unit for unit in view.own.values() if unit.on_map]
        pairs = sorted((self.costs(hex)[u.at], u.id, hex) for u in force for hex in objectives)
        goals: dict[str, Hex] = {}
        for _, id, hex in pairs:
            if id not in goals and hex not in goals.values():
                goals[id] = hex
        for _, id, hex in pairs:
            goals.setdefault(id, hex)
        return goals

    def _costs(self, goal: Hex) -> dict[Hex, int]:
        board = self.rules.board
        found = search(board, goal, "grav", ANY_COST, ())
        to_goal = {hex: x.cost - board[hex].move + board[goal].move for hex, x in found.items()}
        return to_goal | {goal: 0}


def _best_shot(choices: Sequence[Options]) -> Fire | None:
    for each in choices:
        if each.targets:
            best = max(each.targets, key=lambda target: hit_chance(target.shot))
            return Fire(each.unit.id, best.enemy.id)
    return None


def _choices(rules: HexGame, view: View) -> list[Options]:
    able = (unit for unit in view.own.values() if unit.on_map and (unit.loaded or not unit.moved))
    board = as_it_is(rules.board, view.sky)
    return [options(board, rules.ruleset, view, unit) for unit in able]
