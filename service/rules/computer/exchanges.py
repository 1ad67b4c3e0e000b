"""What enemies and a side's own units could do to each other, from many hexes at once."""

from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from service.rules.combat.units import Profile
from service.rules.computer.intelligence import Intelligence
from service.rules.computer.survey import Counts, Flags, Numbers, Places, Survey
from service.rules.hexes import Hex

_HELPERS = 2  # how many friends a unit counts on to join its attack


class Exchange(NamedTuple):
    """By the enemy's hex, and then by the side's."""

    theirs: Numbers  # the harm of the enemy's shot
    ours: Numbers
    seen: Flags  # the enemy has a line of its own, as a reaction needs
    sees: Flags
    distances: Counts


def exchanges(
    known: Intelligence, enemies: Places, own: Places, spotted: Flags
) -> tuple[Exchange, Exchange]:
    """In this turn's weather, and in that of the enemy's turn."""
    now = exchange(known, known.survey, enemies, own, spotted)
    if (then := known.enemys_turn) is known.survey:
        return now, now
    enemies, own = (Places(then, each.hexes, each.units) for each in (enemies, own))
    return now, exchange(known, then, enemies, own, spotted)


def exchange(
    known: Intelligence, survey: Survey, enemies: Places, own: Places, spotted: Flags
) -> Exchange:
    """`spotted` is for each enemy: whether an indirect unit may fire on it with no line."""
    along, work = known.harms.along, known.work
    lines = survey.lines(enemies, own, work)
    back, nearest_first = lines.back(), lines.distances[:, :1]
    seen, sees = lines.detected, back.detected
    theirs = along(lines, nearest_first, work, spotted=np.logical_or.reduce(seen))
    ours = along(back, nearest_first.T, work, spotted=spotted)
    if known.harms.ruleset.combined_fire and (helpers := _helpers(known, own.hexes[0])):
        # An attack that is poor alone may be good together. Each firer gets its share of that.
        more = sum(x.attack or 0 for x in helpers)
        massed = [replace(x, attack=(x.attack or 0) + more) for x in own.units]
        together = back._replace(starts=Places(survey, own.hexes, massed))
        shared = along(together, nearest_first.T, work, spotted=spotted) / len(helpers) ** 0.5
        ours = np.maximum(ours, (ours + shared) / 2)
    return Exchange(theirs, ours.T, seen, sees.T, lines.distances)


def _helpers(known: Intelligence, hex: Hex) -> list[Profile]:
    """The nearest other units that could still fire on what a unit in `hex` can get at."""
    distance = known.survey.board.layout.distance
    known.work.add(2 * len(known.force))
    ready = sorted(
        (away, x.id, x.profile)
        for x in known.force
        if x.loaded and x.status == "active" and (away := distance(hex, x.at))
        if away <= 1 + (x.profile.move or 0) + (x.profile.range or 0)
    )
    return [profile for _, _, profile in ready[:_HELPERS]]
