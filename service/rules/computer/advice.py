"""A decision, and the reason for it, in a player's words."""

from collections.abc import Sequence

from service.rules.chat import clipped, counted, listed, plain
from service.rules.combat.odds import hit_chance
from service.rules.combat.wording import percent
from service.rules.computer.commander.planning import Step
from service.rules.computer.player import Decision, Prospect
from service.rules.game import commands as c
from service.rules.game.view.options import Target
from service.rules.game.view.views import View
from service.rules.game.words.wording import headline, objective_name
from service.rules.hexes import Hex

_NOTABLE = 0.1  # a chance of loss below this is not worth a word
_PLAIN: dict[type[c.Command], str] = {
    c.Pass: "Pass: the shot is poor, and a better one may come.",
    c.Ready: "Say that you are ready: every unit is in place.",
    c.Concede: "One of your units has no hex left to deploy in. Deploy another again, or concede.",
    c.EndTurn: "End your turn: no unit would gain by moving or firing.",
    c.SetReaction: "Give a standing order: a shot that is not used by your next turn is wasted.",
}


def advice_text(view: View, decision: Decision | None) -> str:
    if not view.settings.strict:
        return "Nothing is ever due in a free game. The computer knows only strict ones."
    if decision is None:
        return f"Nothing is due from you now. {headline(view)}"
    text = _order(view, decision)
    return clipped(f"{text} {_plan(view, decision.plan)}" if decision.plan else text)


def _order(view: View, decision: Decision) -> str:
    match decision.command, decision.why:
        case c.Fire(unit=id, units=ids, targets=several), Target() as target:
            who = listed([view.own[each].label for each in ids or (id or "",)])
            whom = f"all {len(several)} at {target.enemy.hex}" if several else target.enemy.label
            chance = percent(hit_chance(target.shared[-1] if several else target.shot))
            why = "beats what they could do apart" if ids else "is its best use of the shot"
            text = f"Fire {who} at {whom}: {chance} to hit {why}."
        case c.React(unit=id), Target() as target:
            chance = percent(hit_chance(target.shot))
            text = f"React with {view.own[id].label}: {chance} to hit, and it reloads next turn."
        case c.Move(unit=id, to=Hex() as hex), Prospect() as prospect:
            text = f"Move {view.own[id].label} to {hex}: {_reasons(view, hex, prospect)}"
        case c.Deploy(unit=id, hex=hex), Prospect() as prospect:
            text = f"Deploy {view.own[id].label} at {hex}: {_reasons(view, hex, prospect)}"
        case c.Move(unit=id, path=(*way, hex)), _:
            by = " then ".join(map(str, way))
            text = f"Move {view.own[id].label} to {hex} by the safer way, through {by}."
        case c.Move(unit=id, to=hex), _:
            text = f"Move {view.own[id].label} to {hex}."
        case c.Deploy(unit=id, hex=hex), _:
            text = f"Deploy {view.own[id].label} at {hex}."
        case c.Buy(unit_type=name), _:
            text = f"Buy one {plain(name)}: it does most for its price on this ground."
        case _, "better_kept":
            text = "End your turn: the shots that you have are worth more kept for reactions."
        case command, _:
            text = _PLAIN[type(command)]
    return text


def _plan(view: View, plan: Sequence[Step]) -> str:
    parts, volleys = [], dict[str, list[Step]]()
    for step in plan:
        if step.target and step.fires_first:
            volleys.setdefault(step.target.label, []).append(step)
    for target, steps in volleys.items():
        parts.append(f"{_who(steps, 'fires', 'fire')} on {target}")
    for step in plan:
        if step.to:
            objective = view.settings.objective_at(step.to)
            place = objective_name(objective) if objective else step.to
            then = (
                f" to fire on {step.target.label}" if step.target and not step.fires_first else ""
            )
            goes = "moves to" if view.status == "playing" else "starts at"
            parts.append(f"{step.unit.label} {goes} {place}{then}")
    if guards := [step for step in plan if step.covers]:
        parts.append(f"{_who(guards, 'keeps its shot', 'keep their shots')} for a reaction")
    return f"The plan: {'; '.join(parts)}."


def _who(steps: Sequence[Step], one: str, several: str) -> str:
    return f"{listed([step.unit.label for step in steps])} {several if steps[1:] else one}"


def _reasons(view: View, hex: Hex, prospect: Prospect) -> str:
    goal, reasons, limit = prospect.goal, [], view.settings.turn_limit
    if objective := view.settings.objective_at(hex):
        verb = "guards" if hex in (view.claimed or ()) else "stands on"
        reasons.append(f"it {verb} {objective_name(objective)}")
    if prospect.shot:
        reasons.append("it has a shot from there")
    if view.status == "playing" and prospect.danger < prospect.danger_before - _NOTABLE:
        reasons.append("it is safer there")
    if goal.objective and not objective:
        left = f", with {counted(limit - view.turn, 'turn')} to go" if limit else ""
        reasons.append(f"it is well placed for {objective_name(goal.objective)}{left}")
    elif not reasons:
        reasons.append("it closes on the enemy" if goal.enemy else "it searches for the enemy")
    risk = prospect.risk_on_the_way
    return (
        f"{listed(reasons)}."
        + f" It may draw fire on the way, with about {risk:.0%} to be lost." * (risk >= _NOTABLE)
    )
