"""What one caller knows. Options, paths, errors and pictures are made from this alone."""

from msgspec import Struct

from service.rules.game.pieces import (
    IN_PLAY,
    Counter,
    Result,
    Settings,
    Side,
    Sighting,
    Sky,
    Unit,
    waiting_for,
)
from service.rules.hexes import Hex
from service.rules.log import Actor


class Pause(Struct, frozen=True):
    """A pending move, as one caller sees it."""

    unit: str
    hex: Hex
    side: str  # that is asked
    deadline: int | None
    ahead: tuple[Hex, ...] | None  # for the mover
    offered: tuple[str, ...] | None  # for the side that is asked


class View(Struct, frozen=True):
    actor: Actor
    settings: Settings
    status: str
    turn: int
    active_side: str | None
    sides: dict[str, Side]  # in turn order; the others' without their secrets
    own: dict[str, Unit]  # those that this caller commands
    others: dict[str, Counter]
    spent: frozenset[str]  # the enemies in sight that this side saw spend their shots
    last_seen: dict[str, Sighting]
    detections: dict[str, list[str]]  # whom each side sees, for the referee
    holders: dict[str, str] | None
    claimed: tuple[Hex, ...] | None  # the objectives that the side holds, as far as it knows
    sky: Sky | None
    pending: Pause | None
    result: Result | None
    has_undo: bool

    def units(self) -> list[Counter]:
        """By side and id, since the order in which they were listed could hint at others."""
        place = {side: index for index, side in enumerate(self.sides)}
        units = [*self.own.values(), *self.others.values()]
        return sorted(units, key=lambda unit: (place[unit.side], unit.id))

    def enemies(self) -> list[Counter]:
        """Those in sight, by id."""
        return [enemy for _, enemy in sorted(self.others.items()) if enemy.on_map]

    def waiting_for(self) -> list[str]:
        """As far as this caller knows: a third side does not learn of a pause."""
        to_play = self.pending.side if self.pending else self.active_side
        return waiting_for(self.sides.values(), self.status, to_play)

    def undeployed(self, side: str) -> list[Unit]:
        force = (unit for unit in self.own.values() if unit.side == side)
        return [unit for unit in force if unit.hex is None and unit.status in IN_PLAY]
