"""How each terrain key is drawn, from data/looks.json. No two looks differ by color alone."""

import hashlib
from collections.abc import Iterable, Sequence
from importlib.resources import files
from typing import Literal, NamedTuple

import msgspec

from service.formats.pictures.svg import COLORS
from service.rules.terrain import Chart


class Look(NamedTuple):
    form: Literal["ground", "line", "buildings"]  # a line joins the neighbors that have it
    color: str
    pattern: str = ""  # ground: a path from the center of a hex, below its label; line: dashes
    edge: str = "band"  # its style as a line or on a hexside: one of the shapes' `lines`


BARE = Look("ground", COLORS["bare"])
"""Under a hex that has only markers."""

LOOKS = msgspec.json.decode((files("service") / "data" / "looks.json").read_bytes())
_KNOWN = {
    word: Look(row["form"], row["color"], row["pattern"], row.get("edge", "band"))
    for row in LOOKS["known"]
    for word in row["words"]
}


def chart_looks(chart: Chart) -> dict[str, Look]:
    """For all of a chart's keys, so that a key looks the same on every map under it.

    A key may be a mere color, so rows' names come first. A copy of a chart keeps those.
    """
    chosen = looks([*chart.by_key, *sorted(chart.ignore)])
    for row in chart.terrain:
        named = _KNOWN.get(row.name.lower().removesuffix(" ground"))
        if named and named not in chosen.values() and named.form == chosen[row.keys[0]].form:
            chosen[row.keys[0]] = named
    worlds = (LOOKS["worlds"][row.name] for row in chart.terrain if row.name in LOOKS["worlds"])
    world: dict[str, dict[str, str]] = next(worlds, {})
    for key in world.keys() & chosen:
        chosen[key] = _KNOWN[world[key]["like"]]._replace(color=world[key]["color"])
    for key, row in chart.by_key.items():
        if any(going.road for going in row.going):
            chosen[key] = chosen[key]._replace(edge="road")
    return chosen


def looks(keys: Iterable[str]) -> dict[str, Look]:
    """A look for each key, which depends only on that key and those before it.

    An unknown word picks its color and pattern by its hash, or the next that are free.
    """
    chosen: dict[str, Look] = {}
    taken: set[Look] = set()
    colors: set[str] = set()
    patterns: set[str] = set()
    for key in dict.fromkeys(keys):
        look = _KNOWN.get(key)
        if look is None or (look in taken and look.form == "ground"):
            digest = hashlib.sha256(key.encode()).digest()
            color = _free(LOOKS["spare_colors"], digest[0], colors) if look is None else look.color
            pattern = _free(LOOKS["spare_patterns"], digest[1], patterns)
            look = (look or BARE)._replace(color=color, pattern=pattern)
        taken.add(look)
        patterns.add(look.pattern)
        chosen[key] = look
    return chosen


def _free(options: Sequence[str], start: int, taken: set[str]) -> str:
    """Take the first unused option from `start` on. When all are used, all are free again."""
    if taken.issuperset(options):
        taken.clear()
    in_turn = (options[(start + step) % len(options)] for step in range(len(options)))
    choice = next(option for option in in_turn if option not in taken)
    taken.add(choice)
    return choice
