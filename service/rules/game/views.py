"""What one caller knows. Options, paths, errors and pictures are made from this alone."""

from msgspec import Struct

from service.rules.game.state import (
    IN_PLAY,
    Counter,
    Game,
    Result,
    Settings,
    Side,
    Sighting,
    State,
    Unit,
)
from service.rules.hexes import Hex
from service.rules.log import FINISHED, Actor


class Pause(Struct, frozen=True):
    """A pending move, as one caller sees it."""

    unit: str
    hex: Hex
    waiting_for: str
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
    last_seen: dict[str, Sighting]
    detections: dict[str, list[str]]  # whom each side sees, for the referee
    holders: dict[str, str] | None
    claimed: tuple[Hex, ...] | None  # the objectives that the side holds, as far as it knows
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

    def undeployed(self, side: str) -> list[Unit]:
        force = (unit for unit in self.own.values() if unit.side == side)
        return [unit for unit in force if unit.hex is None and unit.status in IN_PLAY]


def view_of(state: State, actor: Actor) -> View:
    game, side = state.game, actor.side
    referee, over = actor.role == "referee", game.status == FINISHED
    sees_all = over or (actor.role == "spectator" and game.settings.spectators == "all")
    contacts = game.contacts[side] if side else {}
    own, others = {}, {}
    for id, unit in game.units.items():
        if referee or unit.side == side:
            own[id] = unit
        elif sees_all or id in contacts:
            others[id] = unit.counter()
    sides = {id: game.sides[id] for id in game.settings.order}
    for id, each in sides.items():
        if not (referee or id == side):
            sides[id] = Side(id, each.name, ready=each.ready, out=each.out)
    return View(
        actor=actor,
        settings=game.settings,
        status=game.status,
        turn=game.turn,
        active_side=game.active_side,
        sides=sides,
        own=own,
        others=others,
        last_seen=game.last_seen[side] if side and not over else {},
        detections={id: sorted(seen) for id, seen in game.contacts.items()} if referee else {},
        holders=game.holders if referee or over else None,
        claimed=game.claims[side] if side and game.claims else None,
        pending=pause_of(game, actor),
        result=game.result,
        has_undo=bool(state.history) if referee else side in game.takebacks,
    )


def pause_of(game: Game, actor: Actor) -> Pause | None:
    """Sides that neither move nor are asked do not learn of it."""
    if (pending := game.pending) is None:
        return None
    mover = game.units[pending.move.unit]
    moves = actor.role == "referee" or actor.side == mover.side
    asked = actor.role == "referee" or actor.side == pending.side
    if not (moves or asked or (actor.role == "spectator" and game.settings.spectators == "all")):
        return None
    ahead, offered = pending.move.ahead if moves else None, pending.offered if asked else None
    return Pause(mover.id, mover.at, pending.side, pending.deadline, ahead, offered)
