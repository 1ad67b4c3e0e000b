"""The computer's levels, from data/computer.json. One that is `like` another starts from it."""

from importlib.resources import files

import msgspec

from service.formats.schema import read_json
from service.rules.computer.style import Style
from service.rules.game.pieces import Level

_DATA = read_json((files("service") / "data" / "computer.json").read_bytes())
STYLES = msgspec.convert(
    {level: _DATA.get(own.pop("like", None), {}) | own for level, own in _DATA.items()},
    dict[Level, Style],
)
