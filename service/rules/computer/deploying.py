"""Which unit is deployed next, the hexes that are weighed for it, and a commander's plan."""

from collections.abc import Mapping, Sequence

import numpy as np
from msgspec.structs import replace

from service.rules.computer.commander.actions import Mover
from service.rules.computer.commander.planning import Planner, Step
from service.rules.computer.commander.squads import HEXES_EACH, SQUAD
from service.rules.computer.goals import goal_of
from service.rules.computer.intelligence import Intelligence
from service.rules.computer.routes import Routes
from service.rules.computer.style import Style
from service.rules.computer.survey import Counts
from service.rules.game.pieces import Area, Unit
from service.rules.movement import closed_hexes

Starts = Mapping[str, Counts]
"""By class, the cells in which a unit may be deployed."""


def starts_of(classes: set[str], known: Intelligence, most_ticks: int) -> Starts:
    """Of as many classes as there is work for, and of one that has room at least."""
    view, survey, starts = known.view, known.survey, dict[str, Counts]()
    closed = closed_hexes([x.at for x in known.friends], (), known.harms.ruleset.stacking_limit)
    area = view.sides[view.actor.side or ""].area or Area()
    cells = survey.open_cells(area, list(closed), known.work)
    for unit_class in sorted(classes):
        if known.work.ticks > most_ticks and any(map(len, starts.values())):
            break
        starts[unit_class] = survey.passable(cells, unit_class, known.work)
    return starts


def in_order(waiting: Sequence[Unit], starts: Starts) -> list[Unit]:
    """Those with the fewest hexes to choose from go first, and then the slowest."""
    return sorted(
        (unit for unit in waiting if unit.profile.unit_class in starts),
        key=lambda unit: (len(starts[unit.profile.unit_class]), unit.profile.move, unit.id),
    )


def placed(unit: Unit, starts: Starts, known: Intelligence, most: int) -> tuple[Unit, Routes]:
    """The unit amid its hexes, since a goal needs one to start from. Even a fort has a goal."""
    cells, goals = starts[unit.profile.unit_class], known.survey.place(*known.objectives).cells
    sample = cells[:: len(cells) // most + 1]
    hexes = sorted(known.survey.hexes(np.union1d(sample, goals[np.isin(goals, cells)])))
    marcher = replace(unit.profile, move=unit.profile.move or 1)
    unit = replace(unit, hex=hexes[len(hexes) // 2], profile=marcher)
    return unit, Routes(hexes, np.arange(len(hexes)))


def planned(
    waiting: Sequence[Unit], starts: Starts, known: Intelligence, style: Style, most_ticks: int
) -> tuple[Step, ...]:
    """The next few share out the objectives, and are tried together against the enemy's first turn.

    Empty if the work runs out.
    """
    coming = [placed(unit, starts, known, HEXES_EACH) for unit in waiting[:SQUAD]]
    view = replace(known.view, own=known.view.own | {unit.id: unit for unit, _ in coming})
    staged = Intelligence(known.marches, known.forecast, known.harms, view)
    staged.work, squad = known.work, []
    for unit, routes in coming:
        squad.append(Mover(unit, routes, goal_of(unit, staged)))
        if known.work.ticks > most_ticks:
            return ()
    for unit in known.force[: SQUAD - len(coming)]:
        squad.append(Mover.staying(unit))
    return tuple(Planner(squad, staged, replace(style, instincts={})).plan()[: len(coming)])
