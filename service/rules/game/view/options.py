"""Everything that one unit may do now, so that a player needs no rules of its own."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import islice
from typing import get_args

from msgspec import Struct
from msgspec.structs import replace

from service.rules.combat.ruleset import Ruleset
from service.rules.combat.shot import MOST_FIRERS, Shot, Support, aim, obstacle
from service.rules.game import commands as c
from service.rules.game.pieces import Counter, Unit
from service.rules.game.view.aiming import Place, hexes_and_heights, places_spotted, totals
from service.rules.game.view.paths import Paths
from service.rules.game.view.permits import Kind, Objection, against_unit
from service.rules.game.view.views import View
from service.rules.hexes import Hex
from service.rules.movement import Reach
from service.rules.sight.sight import Sight
from service.rules.terrain import Board

_KINDS: tuple[Kind, ...] = get_args(c.UnitCommand)
_UNLESS_BOUGHT = tuple(kind for kind in _KINDS if kind is not c.Sell)


class Target(Struct, frozen=True):
    enemy: Counter
    shot: Shot
    shared: list[Shot]  # as one of two targets in its hex, of three, and so on
    units: tuple[Unit, ...] = ()  # all the firers, in combined fire


class Options(Struct, frozen=True, gc=False):
    unit: Unit
    barred: dict[Kind, Objection]
    deployment: list[Hex]
    reachable: Mapping[Hex, Reach]
    targets: list[Target]  # to fire on; or the mover, to react to
    standing_at: Hex | None = None  # in a preview
    threats: list[Target] | None = None  # in a preview: each enemy's shot at the unit
    combined: Sequence[Target] = ()

    @property
    def commands(self) -> list[Kind]:
        choices: dict[Kind, object] = {
            c.Deploy: self.deployment,
            c.Move: self.reachable,
            c.Fire: self.targets or self.combined,
        }
        kinds = _kinds(self.unit)
        return [kind for kind in kinds if kind not in self.barred and choices.get(kind, True)]


def _kinds(unit: Unit) -> tuple[Kind, ...]:
    return _UNLESS_BOUGHT if unit.paid is None else _KINDS


def options(board: Board, ruleset: Ruleset, view: View, unit: Unit) -> Options:
    ruleset = ruleset.as_of(view.settings.edition)
    barred = {}
    for kind in _kinds(unit):
        if why := against_unit(view, unit, kind):
            barred[kind] = why
    if view.pending and c.React not in barred:
        enemies = [view.others[view.pending.unit]]
    else:
        enemies = [] if c.Fire in barred else view.enemies()
    together = ruleset.combined_fire and c.Fire not in barred
    return Options(
        unit,
        barred,
        [] if c.Deploy in barred else Paths(board, ruleset, view, unit).starts(),
        {} if c.Move in barred else Paths(board, ruleset, view, unit).reachable(),
        list(targets_of(board, ruleset, view, unit, enemies)) if enemies else [],
        combined=list(combined_shots(board, ruleset, view, unit)) if together else [],
    )


def preview(board: Board, ruleset: Ruleset, view: View, unit: Unit, hex: Hex) -> Options:
    """With the targets and threats that it would have in `hex`, whoever's turn it is."""
    board.map.require(hex, "/from")
    ruleset, there = ruleset.as_of(view.settings.edition), replace(unit, hex=hex)
    return replace(
        options(board, ruleset, view, unit),
        targets=list(
            targets_of(board, ruleset, replace(view, pending=None), there, view.enemies())
        ),
        combined=list(combined_shots(board, ruleset, view, there)),
        standing_at=hex,
        threats=list(_threats(Sight(board, view.settings.hexside), ruleset, view, there)),
    )


def _threats(sight: Sight, ruleset: Ruleset, view: View, unit: Unit) -> Iterator[Target]:
    enemies = view.enemies()
    lines = [
        (x, total)
        for x, (total,) in zip(enemies, totals(sight, enemies, [unit.place]), strict=True)
    ]
    seeing = {enemy.side for enemy, total in lines if total <= enemy.ew}
    told = {ally for side in seeing for ally in view.settings.friends_of(side)}
    for enemy, total in lines:
        pair = enemy.combatant(), unit.combatant()
        shot = aim(sight, ruleset, *pair, total, spotted=enemy.side in told)
        if enemy.status == "active" and not shot.reason:
            yield Target(enemy, shot, [])


def targets_of(
    board: Board, ruleset: Ruleset, view: View, unit: Unit, enemies: list[Counter]
) -> Iterator[Target]:
    """A unit fires only at what it detects itself, unless it is indirect and not reacting."""
    sight, ours = Sight(board, view.settings.hexside), unit.profile
    hexes, heights = hexes_and_heights(enemies)
    (line,) = sight.capped_totals([unit.at], hexes, ours.height, heights)
    spotted = _spotted(sight, view, unit) if ours.indirect and not view.pending else ()
    for enemy, hex, total in zip(enemies, hexes, line, strict=True):
        seen = bool(spotted) and enemy.place in spotted
        if total > unit.ew and not seen:
            continue
        if obstacle(ruleset, ours, total, board.layout.distance(unit.at, hex), seen):
            continue
        at_once = hexes.count(hex) if ruleset.splits_fire(unit.profile.weapon) else 1
        alone, *shared = (
            aim(sight, ruleset, unit.combatant(), enemy.combatant(), total, extra, seen)
            for extra in range(min(at_once, c.MOST_TARGETS))
        )
        if not alone.reason:
            yield Target(enemy, alone, [shot for shot in shared if not shot.reason])


def combined_shots(board: Board, ruleset: Ruleset, view: View, unit: Unit) -> Iterator[Target]:
    """At each enemy: led by this unit, with its strongest helper, its two strongest, and so on."""
    if not ruleset.combined_fire:
        return
    sight, enemies = Sight(board, view.settings.hexside), view.enemies()
    helpers = [
        x for x in view.own.values() if x.id != unit.id and not against_unit(view, x, c.Fire)
    ]
    helpers.sort(key=lambda helper: (-(helper.profile.attack or 0), helper.id))
    indirect = any(each.profile.indirect for each in (unit, *helpers))
    spotted = _spotted(sight, view, unit) if indirect else ()

    def reaches(firer: Unit, enemy: Counter, total: int) -> bool:
        distance = board.layout.distance(firer.at, enemy.at)
        return not obstacle(ruleset, firer.profile, total, distance, enemy.place in spotted)

    (line,) = totals(sight, [unit], [enemy.place for enemy in enemies])
    for enemy, total in zip(enemies, line, strict=True):
        if not reaches(unit, enemy, total):
            continue
        lines = zip(helpers, totals(sight, helpers, [enemy.place]), strict=True)
        able = ((x, own) for x, (own,) in lines if x.profile.attack and reaches(x, enemy, own))
        firers, supports = [unit], list[Support]()
        for helper, own in islice(able, MOST_FIRERS - 1):
            firers.append(helper)
            supports = [*supports, Support(helper.at, helper.profile, own)]
            pair = unit.combatant(), enemy.combatant()
            shot = aim(sight, ruleset, *pair, total, 0, enemy.place in spotted, supports)
            if not shot.reason:
                yield Target(enemy, shot, [], tuple(firers))


def _spotted(sight: Sight, view: View, unit: Unit) -> Collection[Place]:
    """Where its team detects an enemy. The unit may be imagined in another hex."""
    friends = tuple(unit if each.id == unit.id else each for each in view.friends())
    return places_spotted(sight, friends, tuple(enemy.place for enemy in view.enemies()))
