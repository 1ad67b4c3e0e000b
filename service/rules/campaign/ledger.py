"""Entries in the ledger. Nothing else changes a balance."""

from service.errors import NotNow
from service.rules.campaign import events
from service.rules.campaign.state import Faction
from service.rules.chat import plain
from service.rules.log import Event

_VERBS = {
    events.Income: "collects",
    events.Spent: "spends",
    events.Granted: "is granted",
    events.Staked: "stakes",
    events.Won: "wins",
    events.Refunded: "gets back",
}


def entry(
    kind: type[events.LedgerEntry],
    turn: int,
    faction: Faction,
    amount: int,
    reason: str | None,
    **more: object,
) -> Event:
    """Refuses to take a balance below zero."""
    balance = faction.balance + amount
    if balance < 0:
        detail = f"{faction.id!r} has {faction.balance} GU, and cannot pay {-amount}."
        raise NotNow(detail, code="not_enough_gu")
    verb = _VERBS.get(kind, "gives back" if amount < 0 else "gets back")
    sum_text = f"{faction.balance} {'-' if amount < 0 else '+'} {abs(amount)} = {balance} GU"
    text = f"{plain(faction.name)} {verb} {abs(amount)} GU, so has {sum_text}"
    text += f" ({plain(reason)})." if reason else "."
    shown = {"faction": faction.id, "amount": amount, "balance": balance, "turn": turn}
    return events.recorded(kind(faction.id, amount), text, **shown, reason=reason, **more)
