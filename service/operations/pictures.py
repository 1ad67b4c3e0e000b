"""Pictures: what they all share, and those of stored and built-in maps."""

import hashlib
import threading
from collections.abc import Callable
from dataclasses import dataclass
from importlib.metadata import version

import msgspec
from cachetools import LRUCache, cached

from service.errors import Invalid
from service.formats.documents.charts import CHART
from service.formats.documents.document import Document
from service.formats.documents.maps import MAP
from service.formats.pictures.board.looks import chart_looks
from service.formats.pictures.board.maps import map_svg
from service.formats.pictures.board.pieces import Mark, MarkKind
from service.formats.pictures.board.sight import seen_from
from service.formats.pictures.raster import png
from service.json_values import Json
from service.operations.documents.library import Library
from service.operations.runtime import costs, prices
from service.operations.runtime.caches import board_of
from service.rules.chat import counted
from service.rules.sight.detection import Hexside
from service.rules.sight.sight import Sight
from service.rules.terrain import Board, Chart, HexMap

DEFAULT_CHART = "T"
_SVG_POINTS = 5
_RELEASE = version("gravline")  # another may draw differently
_PNG_CACHE_BYTES = 16 * 2**20


@dataclass(frozen=True)
class Picture:
    """One that is not drawn yet, and need never be for a caller who has it already."""

    tag: str
    draw: Callable[[], str]
    points: int

    @classmethod
    def of(cls, source: object, draw: Callable[[], str], points: int = 0) -> "Picture":
        """`source` settles all that `draw` shows, and holds nothing hidden from the caller."""
        tag = hashlib.sha256(msgspec.json.encode([_RELEASE, source])).hexdigest()[:32]
        return cls(tag, draw, points)

    def svg(self) -> str:
        costs.charge(_SVG_POINTS - 1 + self.points)  # its route took 1
        return self.draw()

    def png(self) -> bytes:
        costs.charge(_SVG_POINTS + self.points)
        return cached_png(self.svg())


@cached(
    LRUCache(_PNG_CACHE_BYTES, getsizeof=len),
    key=lambda svg: hashlib.sha256(svg.encode()).digest(),
    lock=threading.Lock(),
)
def cached_png(svg: str) -> bytes:
    """Keyed by the whole SVG, so one caller can never be given another's picture."""
    return png(svg)


def map_picture(library: Library, id: str, query: Json) -> Picture:
    """The map, with what `from` sees and its line `to` a hex if the query asks."""
    map = library.get(MAP, id)
    chart = library.find(CHART, query.get("chart", DEFAULT_CHART), "/chart")
    source = [map.hash, chart.hash, sorted(query.items())]
    return Picture.of(source, lambda: _map_svg(map, chart, query), prices.drawing(map.value))


def _map_svg(map: Document[HexMap], chart: Document[Chart], query: Json) -> str:
    width = query.get("width")
    try:
        board: Board | HexMap = board_of(map, chart)
    except Invalid as misfit:
        if "chart" in query:
            raise Invalid(misfit.detail, code=misfit.code, pointer="/chart") from None
        board = map.value
    if not query.keys() & {"from", "ew", "to"}:
        return map_svg(board, width=width)

    for name in ("from", "ew"):
        if name not in query:
            detail = "To show sight, give both `from` and `ew`, as in `from=3,5&ew=4`."
            raise Invalid(detail, pointer=f"/{name}")
    if not isinstance(board, Board):
        detail = "No built-in chart knows this map's terrain. To show sight, name one that does."
        raise Invalid(detail, pointer="/chart")
    viewer, ew, sight = query["from"], query["ew"], Sight(board, Hexside(query["hexside"]))
    board.map.require(viewer, "/from")
    heights = query["height"], query["target_height"]
    costs.charge(prices.looking(board, board.map.width * board.map.height, max(heights)))
    seen = seen_from(sight, viewer, ew, *heights)
    if "to" in query:
        board.map.require(query["to"], "/to")
        line = sight.line(viewer, query["to"], ew, *heights)
        return map_svg(board, shading=seen, line=line, width=width)
    caption = f"From {viewer} with EW {ew}: {counted(len(seen), 'hex', 'hexes')} seen."
    eye = Mark(MarkKind.VIEWER, [viewer])
    return map_svg(board, caption=caption, shading=seen, marks=[eye], width=width)


def terrain_looks(library: Library, chart: str | Json) -> Json:
    looks = chart_looks(library.find(CHART, chart, "/chart").value)
    return {"looks": [{"key": key, **look._asdict()} for key, look in looks.items()]}
