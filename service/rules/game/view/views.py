"""What one caller knows. Options, paths, errors and pictures are made from this alone."""

from operator import attrgetter
from typing import Annotated

from msgspec import Struct, field

from service.rules.declarations import About
from service.rules.game.pieces import (
    IN_PLAY,
    SURVIVING,
    Counter,
    Result,
    Settings,
    Side,
    Sighting,
    Sky,
    Unit,
    on_the_map,
    waiting_for,
)
from service.rules.hexes import Hex
from service.rules.log import Actor

_ID = attrgetter("id")


class Pause(Struct, frozen=True):
    """A move that waits for one side to `react` or `pass`, as one caller sees it."""

    unit: Annotated[str, About("The mover.")]
    hex: Hex
    side: Annotated[str, About("The side that is asked.")] = field(name="waiting_for")
    expires_at: Annotated[str | None, About("When its units act as on `auto`.")]
    path: Annotated[
        tuple[Hex, ...] | None, About("For the mover's side: the hexes still to enter.")
    ] = None
    offered: Annotated[
        tuple[str, ...] | None, About("For the side that is asked: its units that may fire.")
    ] = None


class View(Struct, frozen=True, gc=False):
    actor: Actor
    settings: Settings
    status: str
    turn: int
    active_side: str | None
    sides: dict[str, Side]  # in turn order; the others' without their secrets
    own: dict[str, Unit]  # those that this caller commands
    others: dict[str, Counter]  # enemies, or all that a spectator sees
    spent: frozenset[str]  # the enemies in sight that this side saw spend their shots
    last_seen: dict[str, Sighting]
    detections: dict[str, list[str]]  # whom each side sees, for the referee
    holders: dict[str, str] | None
    claimed: tuple[Hex, ...] | None  # the objectives that the side holds, as far as it knows
    sky: Sky | None
    pending: Pause | None
    result: Result | None
    has_undo: bool
    allies: dict[str, Unit] = field(default_factory=dict)
    deadline: int | None = None
    clock_held: bool = False

    def units(self) -> list[Counter]:
        """By side and id, since the order in which they were listed could hint at others."""
        place = {side: index for index, side in enumerate(self.sides)}
        units = [*self.own.values(), *self.allies.values(), *self.others.values()]
        return sorted(units, key=lambda unit: (place[unit.side], unit.id))

    def friends(self) -> list[Unit]:
        """Its own and its allies' units on the map."""
        return on_the_map((*self.own.values(), *self.allies.values()), self.sides)

    def enemies(self) -> list[Counter]:
        """Those in sight, by id."""
        return sorted(on_the_map(self.others.values(), self.sides), key=_ID) if self.others else []

    def waiting_for(self) -> list[str]:
        """As far as this caller knows: a third side does not learn of a pause."""
        to_play = self.pending.side if self.pending else self.active_side
        return waiting_for(self.sides.values(), self.status, to_play)

    def is_friend(self, side: str) -> bool:
        """Whether the caller knows that side's units as its own."""
        mine = self.actor.side
        return self.actor.role == "referee" or bool(mine and not self.settings.hostile(mine, side))

    def units_of(self, side: str) -> list[Unit]:
        """For the caller's own side or an ally."""
        return [unit for unit in (*self.own.values(), *self.allies.values()) if unit.side == side]

    def has_fielded(self, side: str) -> bool:
        return any(unit.status in SURVIVING for unit in self.units_of(side))

    def budget_left(self, side: str) -> int:
        return (self.sides[side].budget or 0) - sum(unit.paid or 0 for unit in self.units_of(side))

    def for_sale(self, side: str) -> dict[str, int]:
        """The types that it can buy now, with their prices."""
        if len(self.units_of(side)) >= self.settings.most_units_of_a_buyer:
            return {}
        left, prices = self.budget_left(side), self.sides[side].prices
        return {type: price for type, price in sorted(prices.items()) if price <= left}

    def undeployed(self, side: str) -> list[Unit]:
        force = (unit for unit in self.own.values() if unit.side == side)
        return [unit for unit in force if unit.hex is None and unit.status in IN_PLAY]
