"""Fair fights: generated maps that are the same from either side, with equal forces."""

import random

from service.formats.documents.generated_maps import generate_map
from service.formats.documents.maps import map_json
from service.json_values import Json
from service.rules.hexes import Layout

WIDTH, HEIGHT = 18, 12
_TYPES = ("zeta5", "zeta7", "zeta6", "siga3", "rhu1", "nu3", "del2", "lia5", "ota2", "chi2")


def mirrored(
    seed: str,
    chart: str,
    width: int = WIDTH,
    height: int = HEIGHT,
    units: int = 4,
    objectives: int = 4,
    relief: int = 0,
) -> Json:
    """The east half is the west one turned round, and so are the units and the objectives."""
    dice = random.Random(seed)
    map = map_json(generate_map(seed, width // 2, height, Layout.ODD_R, relief=relief))
    for grid in map.keys() & {"rows", "levels"}:
        west = [row.split() for row in map[grid]]
        map[grid] = [" ".join(a + b[::-1]) for a, b in zip(west, west[::-1], strict=True)]
    map.pop("edges", None)

    def both(col: int, row: int) -> tuple[str, str]:
        return f"{col},{row}", f"{width - 1 - col},{height - 1 - row}"

    starts = dice.sample([(col, row) for col in (0, 1) for row in range(height)], units)
    force = [(dice.choice(_TYPES), both(*start)) for start in starts]
    rows = dice.sample(range(height), -(-objectives // 2))
    goals = [hex for row in rows for hex in both(width // 2 - dice.randint(1, 3), row)]
    return {
        "map": map,
        "chart": chart,
        "turn_limit": 8,
        "objectives": goals[:objectives],
        "sides": [{"id": "red"}, {"id": "blue"}],
        "units": [
            {"id": f"{side}-{n}", "side": side, "type": type, "hex": hexes[seat]}
            for seat, side in enumerate(("red", "blue"))
            for n, (type, hexes) in enumerate(force)
        ],
    }
