"""A file's words for terrain, in the one spelling that a legend is matched against."""

import re
import unicodedata
from functools import cache
from importlib.resources import files

from service import limits
from service.formats.documents.built_ins import built_ins
from service.formats.documents.charts import CHART
from service.formats.schema import read_json

Words = tuple[str, ...]
"""What a file says of one hex, before the legend: words, or the gids of tiles."""

TERRAIN_WORDS = read_json((files("service") / "data" / "terrain-words.json").read_bytes())

LONGEST_CELL = 1000
_MOST_PARTS = 32
_TYPOGRAPHY = str.maketrans(
    dict.fromkeys("\u2010\u2011\u2012\u2013\u2014\u2212", "-")
    | dict.fromkeys("\u00ad\u200b\u200c\u200d\u200e\u200f\u2060\ufeff", "")
)
_SPACES = re.compile(r"\s+")


def plain(text: str) -> str:
    """Undo what keyboards and autocorrection do to a short text."""
    if text.isascii() or len(text) > 2 * limits.ID_LENGTH:  # normalizing can take quadratic time
        return text.strip()
    return unicodedata.normalize("NFKC", text).translate(_TYPOGRAPHY).strip()


def words_of(cell: str) -> Words:
    """`Deep Water + City` is ("deep-water", "city")."""
    if len(cell) > limits.ID_LENGTH and (len(cell) > LONGEST_CELL or cell.count("+") > _MOST_PARTS):
        return (cell[:LONGEST_CELL].replace("+", "-"),)  # too long for a key, and refused as such
    words = (_SPACES.sub("-", plain(part).lower()) for part in cell.split("+"))
    return tuple(dict.fromkeys(filter(None, words))) or (("+",) if "+" in cell else ())


@cache
def built_in_keys() -> frozenset[str]:
    charts = [document.value for document in built_ins(CHART).values()]
    return frozenset(key for chart in charts for key in (*chart.by_key, *chart.ignore))
