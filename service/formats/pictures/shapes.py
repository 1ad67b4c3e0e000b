"""The board's colors and shapes, from data/shapes.json. The page draws with the same file."""

from importlib.resources import files

import msgspec

SOURCE = (files("service") / "data" / "shapes.json").read_bytes()
SHAPES = msgspec.json.decode(SOURCE)
COLORS: dict[str, str] = SHAPES["colors"]
