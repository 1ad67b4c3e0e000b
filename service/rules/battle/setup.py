"""Starting a battle: its roster, and its table."""

from msgspec.structs import replace

from service.json_values import Json
from service.rules.battle.checks import check
from service.rules.battle.events import BattleStarted
from service.rules.battle.layout import lay_out
from service.rules.battle.roster import enrolled, unsealed
from service.rules.battle.state import Battle, BattleUnit, Side
from service.rules.dice import Streams
from service.rules.editions import SECOND
from service.rules.planet.strikes import geyser_count
from service.rules.planet.table import TableSize
from service.rules.planet.world import World


def begin(world: World, setup: Json, streams: Streams) -> BattleStarted:
    size = _table_size(world.table.table_size, setup.get("table_size", {}))
    geysers, dice = geyser_count(world, streams)
    sides = tuple(_side(side) for side in setup["sides"])
    layout = lay_out(world, size, geysers, streams("setup/layout"))
    battle = Battle(sides, (), layout, edition=setup["edition"])
    units = [BattleUnit(**unit) for unit in setup["units"]]
    if battle.edition >= SECOND:  # older set-ups are judged with the flags that they recorded
        units = [unsealed(unit) for unit in units]
    battle = replace(battle, units=tuple(enrolled(world, battle, unit) for unit in units))
    check(world, battle)
    return BattleStarted(battle, dice=dice)


def _side(given: Json) -> Side:
    """Who plays it is no concern of the rules."""
    return Side(**{name: given[name] for name in Side.__struct_fields__ if name in given})


def _table_size(usual: TableSize, given: Json) -> TableSize:
    size = replace(usual, **given)
    if "deployment_depth" not in given:
        size = replace(size, deployment_depth=min(size.deployment_depth, size.deepest_zones))
    size.require_open_ground("/table_size/deployment_depth")
    return size
