"""Predators: who places them and where, and how they wander."""

from service.errors import Forbidden, Invalid, NotNow, require_known
from service.json_values import Json
from service.rules.battle.events import event
from service.rules.battle.state import Battle, Layout, Piece, Predator
from service.rules.battle.wording import inches, names, profile_text, spot
from service.rules.chat import plain
from service.rules.dice import Dice, Roll, Streams
from service.rules.log import Event, Order
from service.rules.planet.hazards import Predators
from service.rules.planet.world import World

MOST_PREDATORS = 50  # on the table at once
EDGE_INCHES = 2  # a base that touches the edge has its center this near
_SINES = (0, 0.5, 0.866, 1, 0.866, 0.5, 0, -0.5, -0.866, -1, -0.866, -0.5)  # of each o'clock

Spot = tuple[float, float]


def appearance(world: World, battle: Battle, id: str, trait: str, dice: Dice) -> Event:
    hazard, side = world.by_trait(Predators)[trait], dice.choice(battle.sides)
    placement, lairs = world.predator_placement, _lairs(world, battle.layout)
    text = (
        f"A predator appears, and the choice falls to {plain(side.label)} (rolled {dice.used[-1]}"
        f" on a d{len(battle.sides)}), who may place {id} {placement_text(world, battle.layout)}"
        f" this turn. It at once assaults any unit within {inches(hazard.assault_range)}."
        f" Profile: {profile_text(hazard)}. {plain(hazard.note)}"
    )
    return event(
        "predator_appeared",
        text.rstrip(),
        dice.used,
        trait=trait,
        predator=id,
        side=side.id,
        placement=_where(world, battle.layout),
        pieces=[piece.id for piece in lairs],
        scatter_dice=placement.scatter_dice and str(placement.scatter_dice),
        assault_range=hazard.assault_range,
        profile=hazard.profile,
    )


def _lairs(world: World, layout: Layout) -> list[Piece]:
    placement = world.predator_placement
    if placement.where != "terrain":
        return []
    return [p for p in layout.terrain if p.feature in (placement.features or [p.feature])]


def _where(world: World, layout: Layout) -> str:
    """A table without the terrain that they lurk in sends them to its edges."""
    where = world.predator_placement.where
    return "edge" if where == "terrain" and not _lairs(world, layout) else where


def placement_text(world: World, layout: Layout) -> str:
    if lairs := _lairs(world, layout):
        kinds = " or ".join(dict.fromkeys(plain(piece.name) for piece in lairs))
        return f"in any {kinds} (numbered {names(str(piece.id) for piece in lairs)})"
    if scatter := world.predator_placement.scatter_dice:
        return f"anywhere, to scatter {scatter} inches from there"
    return "on any table edge"


def place(world: World, battle: Battle, order: Order, streams: Streams) -> Event:
    """Put a new predator on the table, or say where one has got to."""
    command, layout = order.command, battle.layout
    predator, at = _named(battle, order), _spot(layout, command)
    scatter, dice = None, []
    text = f"Now on the table: {plain(predator.id)}"
    if not predator.placed:
        _require_chooser(battle, predator, order)
        if sum(other.placed for other in battle.play.predators) >= MOST_PREDATORS:
            detail = f"The table holds at most {MOST_PREDATORS} predators. Remove one first."
            raise NotNow(detail, code="too_many_predators")
        if at and not _allowed(world, layout, at):
            detail = f"{spot(*at)} will not do. Place it {placement_text(world, layout)}."
            raise Invalid(detail, code="wrong_placement", pointer="/x")
        if roll := world.predator_placement.scatter_dice:
            stream = streams(f"{predator.id}/scatter")
            scatter, at = _drift(layout, at, roll, stream)
            dice = stream.used
            text += f", scattered from the chosen spot {_drift_text(scatter)}"
    x, y = at or (None, None)
    text += _arrival_text(world, predator, at)
    return event("predator_placed", text, dice, predator=predator.id, x=x, y=y, scatter=scatter)


def remove(battle: Battle, order: Order) -> Event:
    predator = _named(battle, order)
    if not predator.placed:
        _require_chooser(battle, predator, order)
    text = f"Gone from the battle: {plain(predator.id)}."
    return event("predator_removed", text, predator=predator.id)


def wander(world: World, battle: Battle, engaged: list[str], streams: Streams) -> list[Event]:
    known = {predator.id for predator in battle.play.predators}
    for i, id in enumerate(engaged):
        require_known("predator", id, known, f"/engaged/{i}")
    events = []
    for predator in battle.play.predators:
        if not predator.placed or predator.id in engaged:
            continue
        roll, dice = world.by_trait(Predators)[predator.trait].wander_dice, streams(predator.id)
        move, at = _drift(battle.layout, predator.at, roll, dice)
        x, y = at or (None, None)
        text = f"Move {plain(predator.id)} {_drift_text(move)}{_arrival_text(world, predator, at)}"
        events.append(
            event("predator_moved", text, dice.used, predator=predator.id, x=x, y=y, move=move)
        )
    return events


def _named(battle: Battle, order: Order) -> Predator:
    predators = {predator.id: predator for predator in battle.play.predators}
    waiting = [id for id, predator in predators.items() if not predator.placed]
    id = order.command.get("predator") or next(iter(waiting), None)
    if id is None or not predators:
        detail = "No predator is waiting to be placed." if predators else "There is no predator."
        raise NotNow(detail, code="no_predator")
    require_known("predator", id, predators, "/predator")
    return predators[id]


def _require_chooser(battle: Battle, predator: Predator, order: Order) -> None:
    if order.actor.side not in (None, predator.side):
        chooser = battle.side(predator.side, "").label
        raise Forbidden(f"The dice gave {predator.id} to {chooser}, who places or declines it.")


def _spot(layout: Layout, command: Json) -> Spot | None:
    if "x" not in command and "y" not in command:
        return None
    for name, most in ("x", layout.table_size.width), ("y", layout.table_size.depth):
        if name not in command:
            raise Invalid("Give both `x` and `y`, or neither.", pointer=f"/{name}")
        if command[name] > most:
            raise Invalid(f"The table ends at {most} inches.", pointer=f"/{name}")
    return command["x"], command["y"]


def _allowed(world: World, layout: Layout, at: Spot) -> bool:
    (x, y), size = at, layout.table_size
    match _where(world, layout):
        case "edge":
            return min(x, y, size.width - x, size.depth - y) <= EDGE_INCHES
        case "terrain":
            return any(piece.holds(x, y) for piece in _lairs(world, layout))
    return True


def _drift(layout: Layout, start: Spot | None, roll: Roll, dice: Dice) -> tuple[Json, Spot | None]:
    """Some inches toward a random o'clock, 12 being the top edge. It stops at the table's edge."""
    distance, hour = sum(dice.roll(roll)), dice.die(len(_SINES))
    drift = {"inches": distance, "direction": hour, "stopped": False}
    if start is None:
        return drift, None
    steps = distance * _SINES[hour % 12], -distance * _SINES[(hour + 3) % 12]
    sides = layout.table_size.width, layout.table_size.depth
    share = min(
        ((side if step > 0 else 0) - begin) / step
        for begin, step, side in zip(start, steps, sides, strict=True)
        if step
    )
    x, y = (abs(round(b + step * min(share, 1), 1)) for b, step in zip(start, steps, strict=True))
    return drift | {"stopped": share < 1}, (x, y)


def _drift_text(drift: Json) -> str:
    edge = " (the table's edge stops it)" if drift["stopped"] else ""
    return f"{inches(drift['inches'])} toward {drift['direction']} o'clock{edge}"


def _arrival_text(world: World, predator: Predator, at: Spot | None) -> str:
    reach = inches(world.by_trait(Predators)[predator.trait].assault_range)
    where = f". It stands at {spot(*at)}, and" if at else ". It"
    return f"{where} assaults any unit within {reach}."
