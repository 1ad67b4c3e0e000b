"""Predators: who places them and where, and how they wander."""

from collections.abc import Sequence

from service.errors import Forbidden, Invalid, NotNow, require_known
from service.rules.battle import events
from service.rules.battle.events import Drift
from service.rules.battle.phrases import names, spot
from service.rules.battle.state import Battle, Layout, Piece, Predator
from service.rules.chat import plain
from service.rules.dice import Dice, Roll, Streams
from service.rules.log import Actor
from service.rules.planet.hazards import Predators
from service.rules.planet.world import World

MOST_PREDATORS = 50  # on the table at once
EDGE_INCHES = 2  # how near to an edge a predator counts as "on" it
_SINES = (0, 0.5, 0.866, 1, 0.866, 0.5, 0, -0.5, -0.866, -1, -0.866, -0.5)  # of each o'clock

Spot = tuple[float, float]
Coordinates = tuple[float | None, float | None]


def appearance(
    world: World, battle: Battle, id: str, trait: str, dice: Dice
) -> events.PredatorAppeared:
    hazard, scatter = world.by_trait(Predators)[trait], world.predator_placement.scatter_dice
    where, lairs = world.predator_placement.where, _lairs(world, battle.layout)
    return events.PredatorAppeared(
        trait,
        predator=id,
        side=dice.choice(battle.sides).id,
        placement="edge" if where == "terrain" and not lairs else where,
        pieces=[piece.id for piece in lairs],
        scatter_dice=str(scatter) if scatter else None,
        assault_range=hazard.assault_range,
        profile=hazard.profile,
        dice=dice.used,
    )


def _lairs(world: World, layout: Layout) -> list[Piece]:
    """The terrain that predators lurk in. If the table lacks it, they are placed on an edge."""
    placement = world.predator_placement
    if placement.where != "terrain":
        return []
    return [p for p in layout.terrain if p.feature in (placement.features or [p.feature])]


def placement_text(world: World, layout: Layout) -> str:
    if lairs := _lairs(world, layout):
        kinds = " or ".join(dict.fromkeys(plain(piece.name) for piece in lairs))
        return f"in any {kinds} (numbered {names(str(piece.id) for piece in lairs)})"
    if scatter := world.predator_placement.scatter_dice:
        return f"anywhere, to scatter {scatter} inches from there"
    return "on any table edge"


def place(
    world: World, battle: Battle, actor: Actor, id: str | None, given: Coordinates, streams: Streams
) -> events.PredatorPlaced:
    """Put a new predator on the table, or say where one has got to."""
    layout, predator, (x, y) = battle.layout, named(battle, id), given
    require_on_table(layout, x, y)
    at = None if x is None or y is None else (x, y)
    scatter, dice = None, []
    if not predator.placed:
        _require_chooser(battle, predator, actor)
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
    x, y = at or (None, None)
    return events.PredatorPlaced(predator.id, x, y, scatter, dice=dice)


def remove(battle: Battle, actor: Actor, id: str) -> events.PredatorRemoved:
    predator = named(battle, id)
    if not predator.placed:
        _require_chooser(battle, predator, actor)
    return events.PredatorRemoved(predator.id, dice=[])


def wander(
    world: World, battle: Battle, engaged: Sequence[str], streams: Streams
) -> list[events.PredatorMoved]:
    known = {predator.id for predator in battle.play.predators}
    for i, id in enumerate(engaged):
        require_known("predator", id, known, f"/engaged/{i}")
    moves = []
    for predator in battle.play.predators:
        if not predator.placed or predator.id in engaged or predator.id in battle.play.engaged:
            continue
        roll, dice = world.by_trait(Predators)[predator.trait].wander_dice, streams(predator.id)
        move, at = _drift(battle.layout, predator.at, roll, dice)
        x, y = at or (None, None)
        moves.append(events.PredatorMoved(predator.id, x, y, move, dice=dice.used))
    return moves


def named(battle: Battle, id: str | None) -> Predator:
    predators = {predator.id: predator for predator in battle.play.predators}
    waiting = [id for id, predator in predators.items() if not predator.placed]
    id = id or next(iter(waiting), None)
    if id is None or not predators:
        detail = "No predator is waiting to be placed." if predators else "There is no predator."
        raise NotNow(detail, code="no_predator")
    require_known("predator", id, predators, "/predator")
    return predators[id]


def _require_chooser(battle: Battle, predator: Predator, actor: Actor) -> None:
    if actor.side not in (None, predator.side):
        chooser = battle.side(predator.side).label
        raise Forbidden(f"The dice gave {predator.id} to {chooser}, who places or declines it.")


def require_on_table(layout: Layout, x: float | None, y: float | None) -> None:
    size = layout.table_size
    for inches, most, pointer in (x, size.width, "/x"), (y, size.depth, "/y"):
        if inches is None and (x, y) != (None, None):
            raise Invalid("Give both `x` and `y`, or neither.", pointer=pointer)
        if inches and inches > most:
            raise Invalid(f"The table ends at {most} inches.", pointer=pointer)


def _allowed(world: World, layout: Layout, at: Spot) -> bool:
    if lairs := _lairs(world, layout):
        return any(piece.holds(*at) for piece in lairs)
    (x, y), size = at, layout.table_size
    on_an_edge = min(x, y, size.width - x, size.depth - y) <= EDGE_INCHES
    return on_an_edge or world.predator_placement.where == "scatter"


def _drift(layout: Layout, start: Spot | None, roll: Roll, dice: Dice) -> tuple[Drift, Spot | None]:
    """Some inches toward a random o'clock, 12 being the top edge. It stops at the table's edge."""
    distance, hour = sum(dice.roll(roll)), dice.die(len(_SINES))
    if start is None:
        return Drift(distance, hour, stopped=False), None
    steps = distance * _SINES[hour % 12], -distance * _SINES[(hour + 3) % 12]
    sides = layout.table_size.width, layout.table_size.depth
    share = min(  # of the move that fits on the table
        ((side if step > 0 else 0) - begin) / step
        for begin, step, side in zip(start, steps, sides, strict=True)
        if step
    )
    x, y = (abs(round(b + step * min(share, 1), 1)) for b, step in zip(start, steps, strict=True))
    return Drift(distance, hour, stopped=share < 1), (x, y)
