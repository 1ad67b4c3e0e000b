"""Shots in a game: choosing targets from a view, rolling, and telling each side its share."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from service.errors import NotNow, quoted, require_distinct
from service.rules.chat import some
from service.rules.combat import shot as combat
from service.rules.combat.ruleset import HitEffect
from service.rules.combat.shot import Shot, Term, aim
from service.rules.combat.wording import odds_report
from service.rules.dice import TableDice
from service.rules.editions import FIRST
from service.rules.game import events
from service.rules.game.commands import Fire
from service.rules.game.pieces import Counter, Unit
from service.rules.game.play.contacts import look_after
from service.rules.game.state.draft import Draft, audience
from service.rules.game.view.views import View
from service.rules.log import GIVEN
from service.rules.sight.detection import Detection

_Aimed = tuple[Unit, Shot, Detection]


def fire(draft: Draft, view: View, firer: Unit, command: Fire) -> None:
    named = [(f"/targets/{i}", id) for i, id in enumerate(command.targets or ())]
    named = named or [("/target", command.target or "")]
    require_distinct("target", named)
    targets = [_target(view, id, pointer) for pointer, id in named]
    if len(targets) > 1 and not draft.ruleset.splits_fire(firer.profile.weapon):
        detail = f"The weapon of {firer.label} takes one target."
        raise NotNow(detail, code="one_target_only", pointer="/targets")
    if any(target.hex != targets[0].hex for target in targets):
        detail = "The targets of one shot must share a hex."
        raise NotNow(detail, code="targets_apart", pointer="/targets")
    modifiers = [Term(each.reason, each.value) for each in command.modifiers]
    shots = [_line_up(draft, firer, target, modifiers, len(targets) - 1) for target in targets]
    for (target, shot, line), (pointer, _) in zip(shots, named, strict=True):
        if shot.reason:
            report = odds_report(shot, line, firer.label, target.label)
            raise NotNow(report["text"], code=shot.reason, pointer=pointer)
    _shoot(draft, firer, shots, False, TableDice(command.dice) if command.dice else None)


def fire_on_mover(draft: Draft, firer: Unit, mover: Unit) -> None:
    _shoot(draft, firer, [_line_up(draft, firer, mover)], reaction=True)


def _shoot(
    draft: Draft,
    firer: Unit,
    shots: Sequence[_Aimed],
    reaction: bool,
    given: TableDice | None = None,
) -> None:
    """Spend a shot that is known to be possible. Each target is rolled for separately."""
    if draft.settings.strict:
        draft.set_unit(firer.id, loaded=False)
    for target, shot, line in shots:
        number = draft.shots[firer.id] = draft.shots.get(firer.id, 0) + 1
        outcome = combat.fire(shot, given or draft.dice(f"shot/{firer.id}/{number}"))
        after = suffer(draft, target, outcome.effect, disruption(draft, target))
        result = after, after.at, after.status, outcome
        whole = events.Fired(*result, firer, firer.at, reaction, shot, line, bool(given))
        shown: dict[str, events.GameEvent] = dict.fromkeys(draft.overseers, whole)
        for side in (target.side, *draft.onlookers(target)):
            sees_firer = draft.game.sees(side, firer)
            shown[audience(side)] = whole if sees_firer else events.fired_on(after, outcome)
        if draft.settings.strict and draft.settings.edition > FIRST:
            _note_spent(
                draft, firer, [*draft.settings.friends_of(target.side), *draft.onlookers(target)]
            )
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
        look_after(draft, target, after)


def _note_spent(draft: Draft, firer: Unit, told: Iterable[str]) -> None:
    saw = {side for side in told if firer.id in draft.game.contacts[side]}
    before = draft.game.units[firer.id].seen_firing
    draft.set_unit(firer.id, seen_firing=tuple(sorted(saw.union(before))))


def _line_up(
    draft: Draft, firer: Unit, seen: Counter, modifiers: Sequence[Term] = (), extra: int = 0
) -> _Aimed:
    target, line = draft.game.units[seen.id], draft.sight.line(firer.at, seen.at, firer.ew)
    pair = firer.combatant(), target.combatant()
    return target, aim(draft.board, draft.ruleset, *pair, line.total, modifiers, extra), line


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


def disruption(draft: Draft, unit: Unit) -> int:
    """It lasts until the end of the side's next turn, and a turn under way is not the next."""
    return 2 if draft.game.active_side == unit.side else 1


def suffer(draft: Draft, unit: Unit, effect: HitEffect, recovers_in: int) -> Unit:
    draft.sides_fired_on.append(unit.side)
    if effect.ew_loss:
        draft.set_unit(unit.id, profile=replace(unit.profile, ew=max(0, unit.ew - effect.ew_loss)))
    if effect.destroys:
        draft.set_unit(unit.id, status="destroyed", recovers_in=0)
    elif effect.disrupts:
        draft.set_unit(unit.id, status="disrupted", recovers_in=recovers_in)
    return draft.game.units[unit.id]
