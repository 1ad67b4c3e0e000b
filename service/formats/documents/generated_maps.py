"""Generated maps, with the terrain mix that data/terrain-mixes.json gives each planet type."""

from importlib.resources import files

from service.formats.schema import read_json
from service.rules.hexes import Layout
from service.rules.mapgen import Mix, grow_map
from service.rules.terrain import HexMap

_DATA = read_json((files("service") / "data" / "terrain-mixes.json").read_bytes())
DEFAULT_MIX = Mix(**_DATA["default"])
MIXES = {planet_type: Mix(**mix) for planet_type, mix in _DATA["planet_types"].items()}


def generate_map(
    seed: str,
    width: int,
    height: int,
    layout: Layout,
    planet_type: str | None = None,
    relief: int = 0,
) -> HexMap:
    """A type from a user's own planet table, like no type at all, gets the default mix."""
    return grow_map(seed, width, height, layout, MIXES.get(planet_type or "", DEFAULT_MIX), relief)
