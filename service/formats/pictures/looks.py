"""How each terrain key is drawn, in pictures and on the page. No two differ by color alone."""

import hashlib
from collections.abc import Iterable, Sequence
from enum import StrEnum, auto
from typing import NamedTuple

from service.rules.terrain import Chart


class Form(StrEnum):
    GROUND = auto()  # fills its hex
    LINE = auto()  # joins the neighbors that have it
    BUILDINGS = auto()


class Look(NamedTuple):
    form: Form
    color: str
    pattern: str = ""  # ground: a path from the center of a hex, below its label; line: dashes


_DOTS = "m-13 4h1m11-2h1m11 3h1m-19 8h1m12 1h1"
_WAVES = "m-15 3q4-5 8 0t8 0t8 0m-18 10q4-5 8 0t8 0t8 0"
_CLUMPS = "m-15 9c-4-8 3-12 7-9c3-7 13-5 13 2c9-2 12 6 8 9m-20 6c1-6 8-6 10-2c3-2 7-1 7 2"
_PEAKS = "m-16 15l11-18l11 18m-4-7l6-8l9 15"
_TUFTS = "m-13 8h12m-6 0v-8m-3 8l-3-6m9 6l3-6m3 13h12m-6 0v-8m-3 8l-3-6m9 6l3-6"
_HUMPS = "m-16 9q8-15 16 0m-1 6q8-15 16 0"
_PATTERNS = (
    "m-14 13l9-12m0 14l10-14m0 14l9-12",
    "m-12 6h10m-5-5v10m9 0h10m-5-5v10",
    "m0-1l9 9l-9 9l-9-9z",
    "m-14 3h28m-22 9h16",
    "m-10 1v13m10-15v19m10-17v13",
    "m-7 8a7 7 0 1 0 14 0a7 7 0 1 0-14 0",
    "m-7 1l14 14m0-14l-14 14",
    "m-15 11l6-8l6 8l6-8l6 8l6-8",
    "m-7 1h14v14h-14z",
    "m-10 0l10 7l10-7m-20 9l10 7l10-7",
)
_COLORS = (
    "#c9b6e4",
    "#8fd0c4",
    "#f0b8c4",
    "#c7d47f",
    "#a3aec9",
    "#dcc3a0",
    "#cf93b8",
    "#c6e4ef",
    "#b3b0a6",
    "#eda38a",
    "#86b5a1",
)

BARE = Look(Form.GROUND, "#e9e6dc")
"""Under a hex that has only markers."""

# The built-in keys come first, then everyday words that should look like what they are.
_USUAL = {
    word: look
    for words, look in {
        "yellow plains plain clear open": Look(Form.GROUND, "#f4eab4"),
        "orange desert sand": Look(Form.GROUND, "#efbe7d", _DOTS),
        "blue water sea lake ocean": Look(Form.GROUND, "#8cc0e6", _WAVES),
        "green forest woods trees jungle": Look(Form.GROUND, "#88c283", _CLUMPS),
        "brown mountain mountains": Look(Form.GROUND, "#a98467", _PEAKS),
        "red-brown": Look(Form.LINE, "#96301c"),
        "city town village": Look(Form.BUILDINGS, "#2b2f3a"),
        "grass grassland": Look(Form.GROUND, "#d3e6a8"),
        "swamp marsh": Look(Form.GROUND, "#9db8a4", _TUFTS),
        "hill hills": Look(Form.GROUND, "#cdb58a", _HUMPS),
        "snow ice": Look(Form.GROUND, "#eef5fa", _PATTERNS[1]),
        "river": Look(Form.LINE, "#3f8ad6"),
        "road": Look(Form.LINE, "#33363d", "14 7"),
    }.items()
    for word in words.split()
}


def chart_looks(chart: Chart) -> dict[str, Look]:
    """For all of a chart's keys, so that a key looks the same on every map under it."""
    return looks([*chart.by_key, *sorted(chart.ignore)])


def looks(keys: Iterable[str]) -> dict[str, Look]:
    """A look for each key, which depends only on that key and those before it.

    An unknown word picks its color and pattern by its hash, or the next that are free.
    """
    chosen: dict[str, Look] = {}
    taken: set[Look] = set()
    colors: set[str] = set()
    patterns: set[str] = set()
    for key in dict.fromkeys(keys):
        look = _USUAL.get(key)
        if look is None or (look in taken and look.form is Form.GROUND):
            digest = hashlib.sha256(key.encode()).digest()
            color = _free(_COLORS, digest[0], colors) if look is None else look.color
            look = Look(Form.GROUND, color, _free(_PATTERNS, digest[1], patterns))
        taken.add(look)
        patterns.add(look.pattern)
        chosen[key] = look
    return chosen


def _free(options: Sequence[str], wish: int, taken: set[str]) -> str:
    if taken.issuperset(options):
        taken.clear()
    in_turn = (options[(wish + step) % len(options)] for step in range(len(options)))
    choice = next(option for option in in_turn if option not in taken)
    taken.add(choice)
    return choice


def darker(color: str, share: float) -> str:
    return "#" + "".join(f"{int(part * share):02x}" for part in bytes.fromhex(color[1:]))
