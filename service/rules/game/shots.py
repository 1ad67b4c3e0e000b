"""Shots in a game: choosing targets from a view, rolling, and telling each side its share."""

from collections.abc import Sequence
from dataclasses import replace

from service.errors import NotNow, quoted, require_distinct
from service.json_values import Json
from service.rules.chat import plain
from service.rules.combat import shot as combat
from service.rules.combat.ruleset import Effect, Ruleset
from service.rules.combat.shot import Combatant, Outcome, Shot
from service.rules.combat.wording import fire_report, odds_report
from service.rules.game.contacts import look_after
from service.rules.game.draft import Draft, audience, news
from service.rules.game.permits import some
from service.rules.game.state import Counter, Unit
from service.rules.game.views import View
from service.rules.sight.detection import Hexside
from service.rules.terrain import Board

MOST_TARGETS = 10


def aim(
    board: Board,
    ruleset: Ruleset,
    hexside: Hexside,
    firer: Counter,
    target: Counter,
    extra: int = 0,
) -> Shot:
    pair = Combatant(firer.at, firer.profile), Combatant(target.at, target.profile)
    return combat.aim(board, ruleset, *pair, hexside, extra_targets=extra)


def fire(draft: Draft, view: View, firer: Unit, command: Json) -> None:
    named = [(f"/targets/{i}", id) for i, id in enumerate(command.get("targets", ()))]
    named = named or [("/target", command["target"])]
    require_distinct("target", named)
    targets = [_target(view, id, pointer) for pointer, id in named]
    if len(targets) > 1 and not draft.ruleset.splits_fire(firer.profile.weapon):
        detail = f"The weapon of {firer.label} takes one target."
        raise NotNow(detail, code="one_target_only", pointer="/targets")
    if any(target.hex != targets[0].hex for target in targets):
        detail = "The targets of one shot must share a hex."
        raise NotNow(detail, code="targets_apart", pointer="/targets")
    shot = aim(draft.board, draft.ruleset, draft.settings.hexside, firer, targets[0])
    if shot.reason:
        detail = odds_report(shot, firer.label, targets[0].label)["text"]
        raise NotNow(detail, code=shot.reason, pointer=named[0][0])
    shoot(draft, firer, [draft.game.units[target.id] for target in targets], reaction=False)


def shoot(draft: Draft, firer: Unit, targets: Sequence[Unit], *, reaction: bool) -> None:
    """Spend a shot that is known to be possible. Each target is rolled for separately."""
    if draft.settings.strict:
        draft.set_unit(firer.id, loaded=False)
    hexside, extra = draft.settings.hexside, len(targets) - 1
    for target in targets:
        shot = aim(draft.board, draft.ruleset, hexside, firer, target, extra)
        number = draft.shots[firer.id] = draft.shots.get(firer.id, 0) + 1
        outcome = combat.fire(shot, draft.dice(f"shot/{firer.id}/{number}"))
        _suffer(draft, target, outcome.effect)
        draft.tell_each(
            "fired",
            _stories(draft, firer, target, shot, outcome, reaction),
            unit=firer.id,
            target=target.id,
            shot=number,
            dice=[*outcome.hit_dice, *outcome.effect_dice],
            effect=outcome.effect.id,
        )
        look_after(draft, target, draft.game.units[target.id])


def _target(view: View, id: str, pointer: str) -> Counter:
    if id in view.own:
        detail = f"{view.own[id].label} is on your own side."
        raise NotNow(detail, code="own_unit", pointer=pointer)
    target = view.others.get(id)
    if target is None:
        in_sight = sorted(unit.id for unit in view.others.values() if unit.on_map)
        # The same words whatever was asked for, so that no client can read a difference into them.
        hint = f"In sight: {some(map(quoted, in_sight))}." if in_sight else "No enemy is in sight."
        detail = f"Your side detects no such unit. {hint}"
        raise NotNow(detail, code="not_detected", pointer=pointer)
    if not target.on_map:
        raise NotNow(f"{target.label} is {target.status}.", code="unit_lost", pointer=pointer)
    return target


def disruption(draft: Draft, unit: Unit) -> int:
    """It lasts until the end of the side's next turn, and a turn under way is not the next."""
    return 2 if draft.game.active_side == unit.side else 1


def _suffer(draft: Draft, unit: Unit, effect: Effect) -> None:
    if effect.ew_loss:
        draft.set_unit(unit.id, profile=replace(unit.profile, ew=max(0, unit.ew - effect.ew_loss)))
    if effect.destroys:
        draft.set_unit(unit.id, status="destroyed", recovers_in=0)
    elif effect.disrupts:
        draft.set_unit(unit.id, status="disrupted", recovers_in=disruption(draft, unit))


def _stories(
    draft: Draft, firer: Unit, target: Unit, shot: Shot, outcome: Outcome, reaction: bool
) -> dict[str, Json]:
    after = draft.game.units[target.id]
    about = {"target": target.id, "hex": target.at.json(), "target_status": after.status}
    report = fire_report(shot, outcome, firer.label, target.label)
    text = ("Reaction fire! " if reaction else "") + report.pop("text")
    whole = news("fired", text, unit=firer.id, reaction=reaction, **about, **report)
    whole["from"] = firer.at.json()
    result = f"hit, {plain(outcome.effect.text)}" if outcome.hit else "miss"
    text = f"{target.label} at {target.hex} is fired on by an unseen enemy: {result}."
    part = news("fired_on", text, hit=outcome.hit, effect=outcome.effect.id, **about)
    stories = dict.fromkeys(draft.overseers, whole)
    for side in (target.side, *draft.onlookers(target)):
        stories[audience(side)] = whole if draft.game.sees(side, firer) else part
    return stories
