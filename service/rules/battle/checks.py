"""How the parts of a sound battle fit together."""

from typing import get_args

from service.rules.battle.crossings import MOST_CORNERS
from service.rules.battle.predators import MOST_PREDATORS
from service.rules.battle.roster import check_roster
from service.rules.battle.state import BAND, Battle, Box, Layout, bounds
from service.rules.planet.hazards import MOST_MARKERS, Meteors, Predators, Rain, Storm
from service.rules.planet.table import Look, Shape
from service.rules.planet.world import World
from service.rules.soundness import Inspector, require


def check(world: World, battle: Battle) -> None:
    """As it stands, and as each undo would leave it."""
    inspector = Inspector({"side": {side.id for side in battle.sides}.__contains__})
    while True:
        check_roster(world, battle)
        inspector.inspect(battle)
        _check_layout(battle.layout)
        _check_play(world, battle)
        if not battle.steps:
            return
        battle = battle.undone()


def _check_layout(layout: Layout) -> None:
    size = layout.table_size
    require("its table size", size.deployment_depth <= size.deepest_zones)
    for piece in layout.terrain:
        across = 0 <= piece.left < piece.right <= size.width
        down = 0 <= piece.top < piece.bottom <= size.depth
        require("a piece of terrain", across, down, piece.look in get_args(Look))
        if piece.shape == BAND:
            box = Box(piece.left, piece.top, piece.width, piece.depth)
            cornered = len(piece.outline) in range(4, MOST_CORNERS + 1, 2)
            require("a band of terrain", cornered and bounds(piece.outline) == box)
        else:
            require("a piece of terrain", piece.shape in get_args(Shape), not piece.outline)
    for number, geyser in enumerate(layout.geysers, 1):
        require("a geyser", size.holds(geyser.x, geyser.y), geyser.id == f"G{number}")


def _check_play(world: World, battle: Battle) -> None:
    play, size = battle.play, battle.layout.table_size
    ids = {predator.id for predator in play.predators}
    for traits, kind in (play.raining, Rain), (play.storms, Storm), (play.storms_due, Storm):
        distinct = len(set(traits)) == len(traits)
        require("its weather", distinct, world.by_trait(kind).keys() >= set(traits))
    require("a shower", world.by_trait(Meteors).keys() >= set(play.showers))
    few = len(play.impacts) <= MOST_MARKERS * len(world.traits)
    require("a meteor", few, *(size.holds(*impact) for impact in play.impacts))
    hurt = [*(unit for unit, _ in play.malfunctions), *play.stalled, *play.immobilized]
    named = {*hurt, *play.wrecked, *play.moved, *play.removed}
    require("a mark", named <= {unit.id for unit in battle.units}, ids.issuperset(play.engaged))
    require("a predator", len(ids) == len(play.predators) <= MOST_PREDATORS + len(world.traits))
    for predator in play.predators:
        on_table = size.holds(*predator.at or (0, 0))
        require("a predator", on_table, predator.trait in world.by_trait(Predators))
