"""Pictures. Everything is drawn as SVG, and a PNG is that same SVG in pixels."""

from service.formats.pictures.counters import Counter
from service.formats.pictures.frame import MIN_WIDTH
from service.formats.pictures.maps import map_svg
from service.formats.pictures.marks import Mark, MarkKind
from service.formats.pictures.raster import png
from service.formats.pictures.sight import seen_from
from service.formats.pictures.svg import MAX_SIDE

__all__ = ["MAX_SIDE", "MIN_WIDTH", "Counter", "Mark", "MarkKind", "map_svg", "png", "seen_from"]
