"""Whether play can go on from a state: a new battle's, or one from an imported file."""

from collections.abc import Iterator
from typing import get_args

from service import limits
from service.errors import Invalid, require_distinct, require_known
from service.rules.battle.crossings import MOST_CORNERS
from service.rules.battle.layout import MOST_PIECES
from service.rules.battle.predators import MOST_PREDATORS
from service.rules.battle.roster import require_few_rolls
from service.rules.battle.state import BAND, MOST_UNDO, Battle, Box, Layout, Piece, bounds
from service.rules.log import is_id
from service.rules.planet.hazards import MOST_MARKERS, Meteors, Predators, Rain, Storm
from service.rules.planet.table import TABLE_SIDES, Look, Shape
from service.rules.planet.world import World

_MOST_MODIFIER = 9999


def check(world: World, battle: Battle) -> None:
    """As it stands, and as each undo would leave it."""
    require_distinct("side", ((f"/sides/{i}/id", x.id) for i, x in enumerate(battle.sides)))
    require_distinct("unit", ((f"/units/{i}/id", x.id) for i, x in enumerate(battle.units)))
    sides = {side.id for side in battle.sides}
    for i, unit in enumerate(battle.units):
        require_known("side", unit.side, sides, f"/units/{i}/side")
    require_few_rolls(world, battle, "/units")
    for part, sound in _parts(world, battle, sides):
        if not sound:
            raise Invalid(f"The battle's events do not hold together: see its {part}.")
    if battle.steps:
        check(world, battle.undone())


def _parts(world: World, battle: Battle, sides: set[str]) -> Iterator[tuple[str, bool]]:
    yield "undos", len(battle.steps) <= MOST_UNDO
    yield "sides", 0 < len(sides) <= limits.SIDES and all(map(is_id, sides))
    yield "units", len(battle.units) <= limits.UNITS
    for unit in battle.units:
        in_range = max(abs(unit.move_modifier), abs(unit.wound_multiplier)) <= _MOST_MODIFIER
        yield "units", is_id(unit.id) and in_range
    yield "result", battle.result is None or sides.issuperset(battle.result.winners)
    yield from _layout_parts(battle.layout)
    yield from _play_parts(world, battle, sides)


def _layout_parts(layout: Layout) -> Iterator[tuple[str, bool]]:
    size, (least, most) = layout.table_size, TABLE_SIDES
    yield "table size", least <= size.width <= most and least <= size.depth <= most
    yield "table size", 0 <= size.deployment_depth <= size.deepest_zones
    yield "terrain", len(layout.terrain) <= MOST_PIECES
    for piece in layout.terrain:
        yield "terrain", 0 <= piece.left < piece.right <= size.width
        yield "terrain", 0 <= piece.top < piece.bottom <= size.depth
        yield "terrain", piece.look in get_args(Look) and _shaped(piece)
        yield "terrain", 0 < piece.id <= MOST_PIECES and is_id(piece.name)
    yield "geysers", len(layout.geysers) <= MOST_MARKERS
    for number, geyser in enumerate(layout.geysers, 1):
        yield "geysers", size.holds(geyser.x, geyser.y) and geyser.id == f"G{number}"


def _shaped(piece: Piece) -> bool:
    if piece.shape != BAND:
        return piece.shape in get_args(Shape) and not piece.outline
    box = Box(piece.left, piece.top, piece.width, piece.depth)
    return len(piece.outline) in range(4, MOST_CORNERS + 1, 2) and bounds(piece.outline) == box


def _play_parts(world: World, battle: Battle, sides: set[str]) -> Iterator[tuple[str, bool]]:
    play, units = battle.play, {unit.id for unit in battle.units}
    size, ids = battle.layout.table_size, {predator.id for predator in play.predators}
    yield "turns", 0 <= play.turn <= limits.EVENTS and sides.issuperset(play.player_turns)
    for traits, kind in (play.raining, Rain), (play.storms, Storm), (play.storms_due, Storm):
        distinct = len(set(traits)) == len(traits)
        yield "weather", distinct and world.by_trait(kind).keys() >= set(traits)
    yield "meteors", world.by_trait(Meteors).keys() >= set(play.showers)
    yield "meteors", len(play.impacts) <= MOST_MARKERS * len(world.traits)
    yield "meteors", all(size.holds(*impact) for impact in play.impacts)
    yield "strikes", all(play.strikes)
    hurt = (unit for unit, _ in play.malfunctions)
    yield "vehicles", units >= {*hurt, *play.stalled, *play.immobilized, *play.wrecked}
    yield "marks", units.issuperset(play.moved) and ids.issuperset(play.engaged)
    yield "removed units", units.issuperset(play.removed)
    yield "predators", len(ids) == len(play.predators) <= MOST_PREDATORS + len(world.traits)
    for predator in play.predators:
        yield "predators", is_id(predator.id) and size.holds(*predator.at or (0, 0))
        yield "predators", predator.side in sides and predator.trait in world.by_trait(Predators)
