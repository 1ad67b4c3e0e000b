"""The computer's levels, from data/computer.json."""

from importlib.resources import files

import msgspec

from service.rules.computer.style import Style
from service.rules.game.pieces import Level

STYLES = msgspec.json.decode(
    (files("service") / "data" / "computer.json").read_bytes(), type=dict[Level, Style]
)
