"""Fire: line up a shot, then roll it."""

from collections.abc import Iterable, Sequence
from itertools import chain
from math import gcd
from operator import attrgetter
from typing import Literal

from msgspec import Struct
from msgspec.structs import asdict, replace

from service.errors import Invalid
from service.rules.combat.ruleset import NO_RESULT, Column, Result, Ruleset, UnitClass
from service.rules.combat.units import Profile, needed
from service.rules.dice import Dice, Roll, result_for
from service.rules.editions import SECOND
from service.rules.hexes import Hex
from service.rules.sight.sight import Sight
from service.rules.terrain import Board, Terrain

Obstacle = Literal["not_detected", "out_of_range", "too_weak"]

MOST_FIRERS = 10
MOST_POOL_DICE = 20  # keeps the odds' denominators exact in JavaScript


class Combatant(Struct, frozen=True, gc=False):
    hex: Hex
    profile: Profile


class Support(Combatant, frozen=True, gc=False):
    """A unit that adds its attack to another's shot."""

    total: int  # of its own line to the target


class Term(Struct, frozen=True, gc=False):
    reason: str
    value: int


class Stakes(Struct, frozen=True, gc=False):
    """All that the dice are read against."""

    roll: Roll
    column: Column
    target_class: UnitClass
    cover: int
    pool: int  # how many dice are each read alone; 0 on any other table


class Shot(Struct, frozen=True):
    ruleset: Ruleset
    firer: Combatant
    target: Combatant
    total: int  # of the terrain along the line
    distance: int
    reason: Obstacle | None  # why it cannot be taken
    terms: tuple[Term, ...]
    differential: int
    column: int
    stakes: Stakes
    indirect: bool = False  # the firer has no line of its own
    supports: Sequence[Support] = ()
    unable: tuple[int, "Shot"] | None = None  # which firer cannot fire, and its shot alone

    @property
    def pool(self) -> int:
        return self.stakes.pool


class Outcome(Result, frozen=True):
    """A result, with the dice that gave it."""

    hit: bool
    hit_dice: tuple[int, ...]
    effect_dice: tuple[int, ...]


def aim(
    sight: Sight,
    ruleset: Ruleset,
    firer: Combatant,
    target: Combatant,
    total: int,
    extra_targets: int = 0,
    spotted: bool = False,
    supports: Sequence[Support] = (),
    modifiers: Sequence[Term] = (),
) -> Shot:
    """Everything about a shot that is known before the dice.

    `spotted` is whether the firers' side detects the target: all that an indirect unit needs.
    """
    board, ours, theirs = sight.board, firer.profile, target.profile
    if extra_targets:
        _require_splitting(ruleset, [firer, *supports])
    indirect = spotted and ours.indirect and total > (ours.ew or 0)
    if indirect:
        total, edge = 0, None
    else:
        edge = sight.last_edge(firer.hex, target.hex, ours.height, theirs.height, theirs.unit_class)
    distance = board.layout.distance(firer.hex, target.hex)
    added = _bonuses(board, ruleset, firer, target, distance, total, extra_targets)
    added += modifiers
    cover = _cover(board, target, edge)
    counts_ew = ruleset.firing_table.counts_ew
    shot = _shot(ruleset, firer, supports, target, total, distance, added, cover, counts_ew)
    if indirect:
        shot = replace(shot, indirect=True)
    return _checked(board, shot, spotted) if supports else shot


def obstacle(
    ruleset: Ruleset, firer: Profile, total: int, distance: int, spotted: bool = False
) -> Obstacle | None:
    """What stops a shot along a line with this terrain total and length, if anything."""
    if total > (firer.ew or 0) and not (spotted and firer.indirect):
        return "not_detected"
    if firer.range is None or distance <= ruleset.always_in_range:
        return None
    span = distance if firer.indirect or ruleset.range_in == "hexes" else total
    return "out_of_range" if span > firer.range else None


def strike(
    board: Board, ruleset: Ruleset, strength: int, target: Combatant, *, cover: bool
) -> Shot:
    """A hazard's attack, which has no EW, range or bonuses."""
    source = Combatant(target.hex, Profile(unit_class="", attack=strength))
    terms = _cover(board, target, None) if cover else []
    return _shot(ruleset, source, (), target, 0, 0, [], terms, counts_ew=False)


def fire(shot: Shot, dice: Dice) -> Outcome:
    """Roll the shot. One that cannot be taken uses no dice."""
    if shot.reason:
        return _outcome(NO_RESULT, False, ())
    stakes, target, rows = shot.stakes, shot.stakes.target_class, shot.stakes.column.results
    if stakes.pool:
        faces = dice.roll(Roll(stakes.pool, stakes.roll.sides))
        shown = {face: result_for(face, rows).result.effects for face in set(faces)}
        result = Result.of([effect for face in faces for effect in shown[face]])
        return _outcome(result, result.hits, faces)
    to_hit = dice.roll(stakes.roll)
    if sum(to_hit) not in stakes.column.hits:  # it may still cost the firer
        return _outcome(result_for(sum(to_hit), rows).result if rows else NO_RESULT, False, to_hit)
    if rows:  # the roll that hit is the first for the effect
        throws = [dice.roll(stakes.roll) for _ in range(target.rolls - 1)]
        results = [result_for(sum(throw), rows).result for throw in (to_hit, *throws)]
    else:
        throws = [dice.roll(target.roll) if target.roll else [] for _ in range(target.rolls)]
        results = [target.result(sum(throw) - stakes.cover) for throw in throws]
    return _outcome(max(results, key=attrgetter("severity")), True, to_hit, chain(*throws))


def _outcome(result: Result, hit: bool, to_hit: Iterable[int], more: Iterable[int] = ()) -> Outcome:
    return Outcome(**asdict(result), hit=hit, hit_dice=tuple(to_hit), effect_dice=tuple(more))


def _shot(
    ruleset: Ruleset,
    firer: Combatant,
    supports: Sequence[Support],
    target: Combatant,
    total: int,
    distance: int,
    added: list[Term],
    cover: list[Term],
    counts_ew: bool,
) -> Shot:
    table, ours, theirs = ruleset.firing_table, firer.profile, target.profile
    attack = needed(ours.attack, "/firer/attack")
    target_ew = needed(theirs.ew, "/target/ew") if counts_ew else 0
    defense = needed(theirs.defense, "/target/defense")
    if table.ratios:
        attacks = [attack, *(each.profile.attack or 0 for each in supports)]
        terms = [_ratio_term(ruleset, attacks, defense), *added]
        attack = sum(attacks)
    else:
        terms = [Term("firer EW", ours.ew or 0)] if counts_ew else []
        terms.append(Term("attack", attack))
        for each in supports:
            terms.append(Term(f"attack from {each.hex}", each.profile.attack or 0))
        terms += added
        if counts_ew:
            terms.append(Term("target EW", -target_ew))
        terms.append(Term("target defense", -defense))
    differential = shelter = 0
    for term in cover:
        shelter -= term.value
    terms += cover
    for term in terms:
        differential += term.value

    target_class, pool = ruleset.classes[theirs.unit_class], 0
    if table.pool:
        column, pool = table.by_class[theirs.unit_class], max(0, min(differential, MOST_POOL_DICE))
        weak, target_class = not pool, replace(target_class, rolls=1)
    elif ruleset.edition < SECOND:
        column, weak = table.column(differential), False
        if table.columns[column].results:
            target_class = replace(target_class, rolls=1)
    else:
        column, weak = table.column(differential), bool(table.ratios) and not ours.attack
        if not table.fires_below_first:
            short = bool(table.ratios) and not table.ratios_reached(attack, defense)
            weak = weak or short or differential < table.first
    reason = obstacle(ruleset, ours, total, distance) or ("too_weak" if weak else None)
    stakes = Stakes(table.roll, table.columns[column], target_class, shelter, pool)
    figures = tuple(terms), differential, column
    return Shot(ruleset, firer, target, total, distance, reason, *figures, stakes, False, supports)


def _checked(board: Board, shot: Shot, spotted: bool) -> Shot:
    """Each support needs sight and range of its own, though alone it may be too weak."""
    ruleset, target = shot.ruleset, shot.target
    if shot.reason in ("not_detected", "out_of_range"):
        return shot
    for n, each in enumerate(shot.supports, 1):
        distance = board.layout.distance(each.hex, target.hex)
        reason = obstacle(ruleset, each.profile, each.total, distance, spotted)
        if not reason and ruleset.firing_table.ratios and not each.profile.attack:
            reason = "too_weak"
        if reason:
            alone = replace(shot, firer=each, total=each.total, distance=distance, supports=())
            return replace(shot, reason=reason, unable=(n, replace(alone, reason=reason)))
    return shot


def _require_splitting(ruleset: Ruleset, firers: Sequence[Combatant]) -> None:
    if not all(ruleset.splits_fire(firer.profile.weapon) for firer in firers):
        able = ", ".join(filter(ruleset.splits_fire, ruleset.weapons)) or "none in this ruleset"
        detail = f"This weapon takes one target. Weapons that take more: {able}."
        raise Invalid(detail, pointer="/extra_targets")


def _cover(board: Board, target: Combatant, edge: Terrain | None) -> list[Term]:
    ground, chart, unit_class = board[target.hex], board.chart, target.profile.unit_class
    terms = [Term(f"cover: {ground.name}", chart.weather_cover - ground.cover(unit_class))]
    if chart.weather_cover:
        terms.append(Term(chart.weather, -chart.weather_cover))
    if edge and (cover := edge.cover(unit_class)):
        terms.append(Term(f"cover: {edge.name}", -cover))
    return terms


def _ratio_term(ruleset: Ruleset, attacks: Sequence[int], defense: int) -> Term:
    """The highest column that the attack reaches, or else the first."""
    table, attack = ruleset.firing_table, sum(attacks)
    reached, common = table.ratios_reached(attack, defense), gcd(attack, defense) or 1
    column = max(reached - 1, 0)
    heading, ratio = table.ratios[column], f"{attack // common}:{defense // common}"
    if ruleset.edition < SECOND or (defense and attack == heading.value * defense):
        ratio = heading.label
    elif attack and (table.fires_below_first or reached):
        ratio += f", read as {heading.label}"
    summed = f"{' + '.join(map(str, attacks))} = " if len(attacks) > 1 else ""
    return Term(f"attack {summed}{attack} against defense {defense} is {ratio}", column)


def _bonuses(
    board: Board,
    ruleset: Ruleset,
    firer: Combatant,
    target: Combatant,
    distance: int,
    total: int,
    extra_targets: int,
) -> list[Term]:
    ours, terms = firer.profile, []
    for bonus in ruleset.bonuses_by_weapon[ours.weapon]:
        applies = (
            (bonus.max_distance is None or distance <= bonus.max_distance)
            and (bonus.target_classes is None or target.profile.unit_class in bonus.target_classes)
            and (ours.active_defense or not bonus.active_defense)
            and (not bonus.firer_higher or board.map.level(firer.hex) > board.map.level(target.hex))
        )
        if not applies:
            continue
        if bonus.per == "own_defense":
            times = needed(ours.defense, "/firer/defense")
        else:
            times = {"shot": 1, "extra_target": extra_targets, "line_total": total}[bonus.per]
        if times:
            terms.append(Term(bonus.reason, bonus.value * times))
    return terms
