"""A commander's turn: squad by squad, each planned again after every command."""

from service.rules.computer.commander.actions import Mover
from service.rules.computer.commander.planning import Planner, Step
from service.rules.computer.goals import goal_of
from service.rules.computer.intelligence import Intelligence
from service.rules.computer.routes import routes_of
from service.rules.computer.style import Style
from service.rules.game import commands as c
from service.rules.game.pieces import Unit
from service.rules.game.view.permits import against_unit

SQUAD = 6  # units, at most
HEXES_EACH = 130  # weighed for one of them


def next_step(
    known: Intelligence, style: Style, most_ticks: int
) -> tuple[Step | None, tuple[Step, ...]] | None:
    """What to do now, if anything, and the plan that it is part of. None if the work runs out."""
    squads, plan = _squads(known), tuple[Step, ...]()
    # Squads go in order, so those before the last that has moved are done but for their shots.
    start = max((n for n, x in enumerate(squads) if any(unit.moved for unit in x)), default=0)
    for n in [*range(start, len(squads)), *range(start)]:
        moving = {x.id for x in squads[n] if n >= start and not against_unit(known.view, x, c.Move)}
        if not (moving or (known.enemies and any(unit.loaded for unit in squads[n]))):
            continue
        squad = []
        for unit in squads[n]:
            squad.append(_mover(unit, unit.id in moving, known))
            if known.work.ticks > most_ticks:
                return None
        plan = tuple(Planner(squad, known, style).plan())
        if step := _first(plan, known.harms.ruleset.combined_fire):
            return step, plan
    return None, plan


def _squads(known: Intelligence) -> list[list[Unit]]:
    """By id, and counting lost units too, so that none changes its squad during a turn."""
    units = [unit for _, unit in sorted(known.view.own.items())]
    count = -(-len(units) // SQUAD)
    parts = (units[len(units) * n // count : len(units) * (n + 1) // count] for n in range(count))
    return [squad for part in parts if (squad := [unit for unit in part if unit.on_map])]


def _mover(unit: Unit, moves: bool, known: Intelligence) -> Mover:
    if not moves:
        return Mover.staying(unit)
    goal = goal_of(unit, known)
    return Mover(unit, routes_of(unit, known, HEXES_EACH), goal)


def _first(plan: tuple[Step, ...], combined_fire: bool) -> Step | None:
    """Shots come first, since each may clear the way. Those that may combine wait for the moves."""
    shots = [x for x in plan if x.fires_first and (x.to or not combined_fire)]
    if shots:
        return max(shots, key=lambda step: step.shot)
    return max((x for x in plan if x.to), key=lambda step: step.shot - step.risk, default=None)
