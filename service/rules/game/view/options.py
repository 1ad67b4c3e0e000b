"""Everything that one unit may do now, so that a player needs no rules of its own."""

from collections.abc import Iterator, Mapping
from typing import get_args

from msgspec import Struct
from msgspec.structs import replace

from service.rules.combat.ruleset import Ruleset
from service.rules.combat.shot import Shot, aim, obstacle
from service.rules.game import commands as c
from service.rules.game.pieces import Counter, Unit
from service.rules.game.view.paths import Paths
from service.rules.game.view.permits import Kind, Objection, against_unit
from service.rules.game.view.views import View
from service.rules.hexes import Hex
from service.rules.movement import Reach
from service.rules.sight.sight import Sight
from service.rules.terrain import Board

_KINDS: tuple[Kind, ...] = get_args(c.UnitCommand)


class Target(Struct, frozen=True):
    enemy: Counter
    shot: Shot
    shared: list[Shot]  # as one of two targets in its hex, of three, and so on


class Options(Struct, frozen=True):
    unit: Unit
    barred: dict[Kind, Objection]
    deployment: list[Hex]
    reachable: Mapping[Hex, Reach]
    targets: list[Target]  # to fire on; or the mover, to react to
    standing_at: Hex | None = None  # in a preview
    threats: list[Target] | None = None  # in a preview: each enemy's shot at the unit

    @property
    def commands(self) -> list[Kind]:
        choices: dict[Kind, object] = {
            c.Deploy: self.deployment,
            c.Move: self.reachable,
            c.Fire: self.targets,
        }
        kinds = _kinds(self.unit)
        return [kind for kind in kinds if kind not in self.barred and choices.get(kind, True)]


def _kinds(unit: Unit) -> list[Kind]:
    return [kind for kind in _KINDS if kind is not c.Sell or unit.paid is not None]


def options(board: Board, ruleset: Ruleset, view: View, unit: Unit) -> Options:
    ruleset = ruleset.as_of(view.settings.edition)
    barred = {kind: why for kind in _kinds(unit) if (why := against_unit(view, unit, kind))}
    if view.pending and c.React not in barred:
        enemies = [view.others[view.pending.unit]]
    else:
        enemies = [] if c.Fire in barred else view.enemies()
    return Options(
        unit,
        barred,
        [] if c.Deploy in barred else Paths(board, ruleset, view, unit).starts(),
        {} if c.Move in barred else Paths(board, ruleset, view, unit).reachable(),
        list(targets_of(board, ruleset, view, unit, enemies)) if enemies else [],
    )


def preview(board: Board, ruleset: Ruleset, view: View, unit: Unit, hex: Hex) -> Options:
    """With the targets and threats that it would have in `hex`, whoever's turn it is."""
    board.map.require(hex, "/from")
    ruleset = ruleset.as_of(view.settings.edition)
    there, enemies = replace(unit, hex=hex), view.enemies()
    able = [enemy for enemy in enemies if enemy.status == "active"]
    lines = Sight(board, view.settings.hexside).capped_totals([enemy.at for enemy in able], [hex])
    shots = (
        Target(enemy, aim(board, ruleset, enemy.combatant(), there.combatant(), total), [])
        for enemy, (total,) in zip(able, lines, strict=True)
    )
    return replace(
        options(board, ruleset, view, unit),
        targets=list(targets_of(board, ruleset, view, there, enemies)),
        standing_at=hex,
        threats=[threat for threat in shots if not threat.shot.reason],
    )


def targets_of(
    board: Board, ruleset: Ruleset, view: View, unit: Unit, enemies: list[Counter]
) -> Iterator[Target]:
    """A unit fires only at what it detects itself."""
    hexes = [enemy.at for enemy in enemies]
    (totals,) = Sight(board, view.settings.hexside).capped_totals([unit.at], hexes)
    for enemy, hex, total in zip(enemies, hexes, totals, strict=True):
        if obstacle(ruleset, unit.profile, total, board.layout.distance(unit.at, hex)):
            continue
        at_once = hexes.count(hex) if ruleset.splits_fire(unit.profile.weapon) else 1
        alone, *shared = (
            aim(board, ruleset, unit.combatant(), enemy.combatant(), total, extra_targets=extra)
            for extra in range(min(at_once, c.MOST_TARGETS))
        )
        if not alone.reason:
            yield Target(enemy, alone, [shot for shot in shared if not shot.reason])
