"""Shots in a game: choosing targets from a view, rolling, and telling each side its share."""

from collections.abc import Sequence

from service.errors import Invalid, NotNow, quoted, require_distinct, require_known
from service.rules.chat import some
from service.rules.combat import shot as combat
from service.rules.combat.ruleset import NO_TOLL
from service.rules.combat.shot import Outcome, Shot, Support, Term, aim
from service.rules.combat.wording import Names, odds_report
from service.rules.dice import TableDice
from service.rules.editions import FIRST
from service.rules.game import events
from service.rules.game.commands import Fire
from service.rules.game.pieces import Counter, Unit
from service.rules.game.play.contacts import look_after
from service.rules.game.play.harm import disruption, harm, retreat, suffer
from service.rules.game.state.draft import Draft, audience
from service.rules.game.view.aiming import places_seen
from service.rules.game.view.views import View
from service.rules.log import GIVEN
from service.rules.sight.detection import Detection

_Aimed = tuple[Unit, Shot, Detection]


def fire(draft: Draft, view: View, firers: Sequence[Unit], command: Fire) -> None:
    named = [(f"/targets/{i}", id) for i, id in enumerate(command.targets or ())]
    named = named or [("/target", command.target or "")]
    require_distinct("target", named)
    targets = [_target(view, id, pointer) for pointer, id in named]
    for firer in firers if len(targets) > 1 else ():
        if not draft.ruleset.splits_fire(firer.profile.weapon):
            detail = f"The weapon of {firer.label} takes one target."
            raise NotNow(detail, code="one_target_only", pointer="/targets")
    if any(target.hex != targets[0].hex for target in targets):
        detail = "The targets of one shot must share a hex."
        raise NotNow(detail, code="targets_apart", pointer="/targets")
    modifiers = [Term(each.reason, each.value) for each in command.modifiers]
    spotters, extra = _spotters(view, firers, command.spotter), len(targets) - 1
    shots = [_line_up(draft, firers, target, spotters, modifiers, extra) for target in targets]
    for (target, shot, line), (pointer, _) in zip(shots, named, strict=True):
        if shot.reason:
            report = odds_report(shot, line, Names([x.label for x in firers], target.label))
            raise NotNow(report["text"], code=shot.reason, pointer=pointer)
    _shoot(draft, firers, shots, False, TableDice(command.dice) if command.dice else None)


def fire_on_mover(draft: Draft, firer: Unit, mover: Unit) -> Outcome:
    return _shoot(draft, [firer], [_line_up(draft, [firer], mover)], reaction=True)[0]


def _shoot(
    draft: Draft,
    firers: Sequence[Unit],
    shots: Sequence[_Aimed],
    reaction: bool,
    given: TableDice | None = None,
) -> list[Outcome]:
    """Spend a shot that is known to be possible. Each target is rolled for separately."""
    for firer in firers if draft.settings.strict else ():
        draft.set_unit(firer.id, loaded=False)
    outcomes = [_roll(draft, firers, aimed, reaction, given) for aimed in shots]
    for (target, _, _), outcome in zip(shots, outcomes, strict=True):
        for firer in firers if outcome.on_firer != NO_TOLL else ():
            harm(draft, firer.id, outcome.on_firer, "own_shot")
            retreat(draft, firer.id, outcome.on_firer.retreat, target.at)
    return outcomes


def _roll(
    draft: Draft, firers: Sequence[Unit], aimed: _Aimed, reaction: bool, given: TableDice | None
) -> Outcome:
    (target, shot, line), firer = aimed, firers[0]
    number = draft.shots[firer.id] = draft.shots.get(firer.id, 0) + 1
    outcome = combat.fire(shot, given or draft.dice(f"shot/{firer.id}/{number}"))
    after = suffer(draft, target, outcome.on_target, disruption(draft, target))
    result = after, after.at, after.status, outcome
    manner = bool(given), tuple(firers) if shot.supports else None, shot.indirect or None
    whole = events.Fired(*result, firer, firer.at, reaction, shot, line, *manner)
    told = [*draft.settings.friends_of(target.side), *draft.onlookers(target)]
    seeing = [side for side in told if all(draft.game.sees(side, unit) for unit in firers)]
    shown: dict[str, events.GameEvent] = dict.fromkeys(draft.overseers, whole)
    for side in told:
        shown[audience(side)] = whole if side in seeing else events.fired_on(after, outcome)
    if draft.settings.strict and draft.settings.edition > FIRST:
        _note_spent(draft, firers, seeing)
    draft.tell_each(
        shown,
        "fired",
        unit=firer.id,
        target=target.id,
        shot=number,
        dice=[*outcome.hit_dice, *outcome.effect_dice],
        effect=outcome.effect.id,
        **({GIVEN: True} if given else {}),
    )
    if after is not target:
        look_after(draft, target, after)
    retreat(draft, target.id, outcome.on_target.retreat, firer.at)
    return outcome


def _note_spent(draft: Draft, firers: Sequence[Unit], seeing: Sequence[str]) -> None:
    saw = {side for side in seeing if draft.settings.hostile(side, firers[0].side)}
    for firer in firers:
        before = draft.game.units[firer.id].seen_firing
        draft.set_unit(firer.id, seen_firing=tuple(sorted(saw.union(before))))


def _line_up(
    draft: Draft,
    firers: Sequence[Unit],
    seen: Counter,
    spotters: Sequence[Unit] = (),
    modifiers: Sequence[Term] = (),
    extra: int = 0,
) -> _Aimed:
    target = draft.game.units[seen.id]
    theirs = target.profile.height, target.profile.unit_class
    line, *others = (
        draft.sight.line(x.at, target.at, x.ew, x.profile.height, *theirs) for x in firers
    )
    supports = [
        Support(x.at, x.profile, own.total) for x, own in zip(firers[1:], others, strict=True)
    ]
    spotted = bool(spotters and places_seen(draft.sight, spotters, [target.place]))
    pair = firers[0].combatant(), target.combatant()
    shot = aim(draft.sight, draft.ruleset, *pair, line.total, extra, spotted, supports, modifiers)
    return target, shot, line


def _spotters(view: View, firers: Sequence[Unit], named: str | None) -> list[Unit]:
    """The units whose detection will do for an indirect shot."""
    if not any(firer.profile.indirect for firer in firers):
        if named is not None:
            raise Invalid("Only an `indirect` unit takes a spotter.", pointer="/spotter")
        return []
    friends = {unit.id: unit for unit in view.friends()}
    if named is None:
        return list(friends.values())
    require_known("friendly unit on the map", named, sorted(friends), "/spotter")
    return [friends[named]]


def _target(view: View, id: str, pointer: str) -> Counter:
    if friend := view.own.get(id) or view.allies.get(id):
        detail = f"{friend.label} is on your own {'side' if id in view.own else 'team'}."
        raise NotNow(detail, code="own_unit", pointer=pointer)
    target = view.others.get(id)
    if target is None:
        in_sight = sorted(unit.id for unit in view.others.values() if unit.on_map)
        # A hidden unit and an unknown id get the same words, or a guess would find the unit.
        hint = f"In sight: {some(map(quoted, in_sight))}." if in_sight else "No enemy is in sight."
        detail = f"Your side detects no such unit. {hint}"
        raise NotNow(detail, code="not_detected", pointer=pointer)
    if not target.on_map:
        raise NotNow(f"{target.label} is {target.status}.", code="unit_lost", pointer=pointer)
    return target
