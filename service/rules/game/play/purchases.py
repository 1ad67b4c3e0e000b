"""Buying a force from a budget, in secret."""

from msgspec.structs import replace

from service import limits
from service.errors import NotNow, require_known
from service.rules.game import events
from service.rules.game.commands import Buy, NewUnit
from service.rules.game.pieces import Unit
from service.rules.game.planet.planet import admitted
from service.rules.game.play.turns import deploy
from service.rules.game.setup import new_unit
from service.rules.game.state.draft import Draft
from service.rules.game.view.views import View

_SERIALS = 16**6
_CALL_NUMBERS = range(10, 100)


def buy(draft: Draft, view: View, side: str, command: Buy) -> None:
    type, prices, left = command.unit_type, view.sides[side].prices, view.budget_left(side)
    require_known("unit type for sale", type, sorted(prices), "/unit_type")
    if prices[type] > left:
        detail = f"That costs {prices[type]}, and {view.sides[side].label} has {left} left."
        raise NotNow(detail, code="over_budget", pointer="/unit_type")
    if len(draft.game.units) >= limits.UNITS:  # only if the referee has added some
        raise NotNow(f"A game holds {limits.UNITS} units at most.", code="too_many_units")
    name = command.name or _call_sign(draft, view, side)
    given = NewUnit(id=_new_id(draft, view, side), side=side, type=type, name=name)
    unit = admitted(draft, new_unit(draft, given, ""), "/unit_type")
    unit = draft.game.units[unit.id] = replace(unit, paid=prices[type])
    draft.set_side(side, fielded=True)
    bought = events.UnitBought(unit, prices[type], left - prices[type])
    draft.tell_owner(unit, bought, events.UnitBought(unit.counter(), prices[type]))
    if command.hex:
        deploy(draft, view, unit, command.hex)


def sell(draft: Draft, view: View, unit: Unit) -> None:
    del draft.game.units[unit.id]
    sold = events.UnitSold(unit, view.budget_left(unit.side) + (unit.paid or 0))
    draft.tell_owner(unit, sold, events.UnitSold(unit))


def _new_id(draft: Draft, view: View, side: str) -> str:
    """Drawn, since a running number would tell an enemy how many there are."""
    dice = draft.dice(f"setup/buy/{side}/{len(view.units_of(side))}")
    while True:
        id = f"{side[: limits.ID_LENGTH - 7]}-{dice.die(_SERIALS) - 1:06x}"
        if id not in draft.game.units:
            return id


def _call_sign(draft: Draft, view: View, side: str) -> str | None:
    """Such as "Red 47", which is drawn as the id is. None once the side has used them all."""
    own, word = view.units_of(side), view.sides[side].label[: limits.NAME_LENGTH - 3]
    free = sorted({f"{word} {number}" for number in _CALL_NUMBERS} - {unit.name for unit in own})
    return draft.dice(f"setup/name/{side}/{len(own)}").choice(free) if free else None
