"""A decision, and the reason for it, in a player's words."""

from service.rules.chat import clipped, counted, listed
from service.rules.combat.odds import hit_chance
from service.rules.combat.wording import percent
from service.rules.computer.player import Decision, Prospect
from service.rules.game import commands as c
from service.rules.game.view.options import Target
from service.rules.game.view.views import View
from service.rules.game.words.wording import headline, objective_name
from service.rules.hexes import Hex

_NOTABLE = 0.1  # a chance of loss below this is not worth a word


def advice_text(view: View, decision: Decision | None) -> str:
    if not view.settings.strict:
        return "Nothing is ever due in a free game. The computer knows only strict ones."
    if decision is None:
        return f"Nothing is due from you now. {headline(view)}"
    match decision.command, decision.why:
        case c.Fire(unit=id, targets=several), Target() as target:
            whom = f"all {len(several)} at {target.enemy.hex}" if several else target.enemy.label
            chance = percent(hit_chance(target.shared[-1] if several else target.shot))
            text = (
                f"Fire {view.own[id].label} at {whom}: {chance} to hit is its best use of the shot."
            )
        case c.React(unit=id), Target() as target:
            chance = percent(hit_chance(target.shot))
            text = f"React with {view.own[id].label}: {chance} to hit, and it reloads next turn."
        case c.Move(unit=id, to=Hex() as hex), Prospect() as prospect:
            text = f"Move {view.own[id].label} to {hex}: {_reasons(view, hex, prospect)}"
        case c.Deploy(unit=id, hex=hex), Prospect() as prospect:
            text = f"Deploy {view.own[id].label} at {hex}: {_reasons(view, hex, prospect)}"
        case c.SetReaction(unit=id, min_percent=least), _:
            text = f"Have {view.own[id].label} fire on a mover at {least}% or better:"
            text += " a shot that is not used by your next turn is wasted."
        case c.Pass(), _:
            text = "Pass: the shot is poor, and a better one may come."
        case c.Ready(), _:
            text = "Say that you are ready: every unit is in place."
        case c.Concede(), _:
            text = (
                "One of your units has no hex left to deploy in. Deploy another again, or concede."
            )
        case _, "better_kept":
            text = "End your turn: the shots that you have are worth more kept for reactions."
        case _:
            text = "End your turn: no unit would gain by moving or firing."
    return clipped(text)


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
