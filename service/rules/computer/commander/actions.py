"""All that each unit of a squad could do this turn, and what each action would risk and gain."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple, Self

import numpy as np

from service.rules.computer.commander.imagining import Foes
from service.rules.computer.commander.instincts import (
    felt,
    of_the_enemy,
    of_the_ground,
    of_the_march,
)
from service.rules.computer.exchanges import exchanges
from service.rules.computer.goals import Goal
from service.rules.computer.intelligence import Intelligence
from service.rules.computer.routes import Routes, detours
from service.rules.computer.style import Style
from service.rules.computer.survey import Counts, Flags, Numbers, Places
from service.rules.computer.weighing import ground_worth, worst_on_the_way
from service.rules.game import commands as c
from service.rules.game.pieces import Unit
from service.rules.game.view.permits import against_unit
from service.rules.hexes import Hex

KEEPS = -1  # in place of a target
_EXPOSED, _WORTH_A_DETOUR = 0.1, 0.01  # chances of being lost to a reaction
_TARGETS = 2  # a unit chooses among this many from each hex: its best


class Mover(NamedTuple):
    unit: Unit
    routes: Routes
    goal: Goal | None  # None if it does not move

    @classmethod
    def staying(cls, unit: Unit) -> Self:
        return cls(unit, Routes([unit.at], np.zeros(1, np.intp)), None)


class Actions(NamedTuple):
    """A *place* is a hex for one unit. An action is a place, and a use for the unit's shot."""

    hexes: list[Hex]  # by place
    stays: Flags  # by place: where the unit stands now
    there: Numbers  # by place: its worth, apart from fire
    appeal: Numbers  # by place: what instinct makes of it, less the march from there to the goal
    on_the_way: Numbers  # by place and foe: the foe's best reaction
    paths: dict[int, list[Hex]]  # by place, if a way is safer than the cheapest
    theirs: Numbers  # by place and foe's place: the foe's shot next turn
    ours: Numbers  # by place and foe's place: the unit's reaction, or its next shot
    noticed: Numbers  # by place: the chance that a foe sees the unit there
    unit: Counts  # by action, as are the rest: its number in the squad
    place: Counts
    target: Counts  # a foe, or KEEPS
    before: Numbers  # and by foe: the harm done before anything moves
    after: Numbers  # and by foe: the harm done from the new place
    keeps: Numbers  # the chance that the shot is still there for a reaction


def actions_of(
    squad: Sequence[Mover],
    foes: Foes,
    known: Intelligence,
    style: Style,
    instinct: Mapping[str, float],
) -> Actions:
    """Each unit's first action is to do nothing."""
    sizes = np.array([len(x.routes.hexes) for x in squad])
    homes = sizes.cumsum() - sizes
    hexes = [hex for x in squad for hex in x.routes.hexes]
    own = Places(known.survey, hexes, [x.unit.profile for x in squad for _ in x.routes.hexes])
    spotted = known.spotted(foes.seen, len(foes.first) - len(foes.seen))[foes.owner]
    now, later = exchanges(known, Places(known.survey, foes.hexes, foes.profiles), own, spotted)
    shots, seen = now.ours[foes.first].T, now.seen[foes.first]

    rows: list[tuple[int, int, int, int]] = []  # unit, place, target, and the place fired from
    best = np.argsort(-shots[:, : len(foes.seen)], axis=1, kind="stable")[:, :_TARGETS]
    good = np.take_along_axis(shots, best, axis=1) > 0
    targets = [x[y].tolist() for x, y in zip(best, good, strict=True)]
    armed = np.array(
        [x.unit.loaded and not against_unit(known.view, x.unit, c.Fire) for x in squad]
    )
    for n, home in enumerate(homes.tolist()):
        for place in range(home, home + sizes[n]):
            rows.append((n, place, KEEPS, place))
            for start in dict.fromkeys((home, place)) if armed[n] else ():
                rows += [(n, place, target, start) for target in targets[start]]
    unit, place, target, start = np.array(rows).T
    known.work.add(300 + 3 * len(hexes) + len(rows) * (10 + len(foes.first)) // 10)

    harm = shots[start] * (target[:, None] == np.arange(len(foes.first)))
    at_once = (start == homes[unit])[:, None]
    # A unit that moves with its shot in hand fires at whatever it finds.
    found = shots * (np.arange(len(foes.first)) >= len(foes.seen))
    finds = (found > 0) @ foes.presence
    keeps = (target == KEEPS) * armed[unit]
    found = (found / np.maximum(finds, 1)[:, None])[place] * keeps[:, None]
    there, appeal = np.hstack([_ground(x, known, style, instinct) for x in squad])
    theirs, ours = later.theirs.T * foes.able[foes.owner], (later.ours * later.sees).T
    noticed = 1 - (1 - foes.presence[:, None] * seen).prod(axis=0)
    stays = np.isin(np.arange(len(hexes)), homes)
    if style.instincts:
        marks = of_the_enemy(now.distances.T, foes, theirs, ours) | {"noticed": noticed}
        appeal += felt(instinct, marks | of_the_ground(own, stays, known))
    reactions = np.split(now.theirs[foes.first] * seen, homes[1:], axis=1)
    paths: dict[int, list[Hex]] = {}
    for n, (mover, home) in enumerate(zip(squad, homes.tolist(), strict=True)):
        reactions[n], safer = _ways(mover, reactions[n], foes.presence * foes.loaded, known)
        paths |= {home + place: path for place, path in safer.items()}
    return Actions(
        hexes=hexes,
        stays=stays & (known.view.status == "playing"),
        there=there,
        appeal=appeal,
        on_the_way=np.hstack(reactions).T,
        paths=paths,
        theirs=theirs,
        ours=ours,
        noticed=noticed,
        unit=unit,
        place=place,
        target=target,
        before=harm * at_once,
        after=(harm + found) * ~at_once,
        keeps=keeps * (1 - np.minimum(finds, 1))[place] * known.harms.ruleset.reactions,
    )


def _ways(
    mover: Mover, reactions: Numbers, loaded: Numbers, known: Intelligence
) -> tuple[Numbers, dict[int, list[Hex]]]:
    """Each foe's best reaction on the way to each hex, and the paths by dead ground."""
    unit, routes, _ = mover
    direct, exposed = worst_on_the_way(reactions, routes.before), loaded @ reactions > _EXPOSED
    if not (mover.goal and exposed[1:].any() and known.view.status == "playing"):
        return direct, {}
    before, paths = detours(unit, routes, exposed, known)
    around = worst_on_the_way(reactions, before)
    gains = loaded @ (direct - around)
    safer = [n for n in paths if gains[n] > _WORTH_A_DETOUR]
    direct[:, safer] = around[:, safer]
    return direct, {n: paths[n] for n in safer}


def _ground(
    mover: Mover, known: Intelligence, style: Style, instinct: Mapping[str, float]
) -> tuple[Numbers, Numbers]:
    """Each place's `there` and `appeal`."""
    unit, routes, goal = mover
    safe = np.zeros(len(routes.hexes))
    if goal is None:
        return safe, safe
    places = Places(known.survey, routes.hexes, [unit.profile])
    ground = ground_worth(unit, places, routes.before, safe, goal, known, style)
    marks = of_the_march(unit, places, goal, ground.moves, known) if style.instincts else {}
    return ground.worth, felt(instinct, marks) - ground.pull * ground.moves
