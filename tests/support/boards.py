"""Boards drawn as text."""

from hypothesis import strategies as st

from service.formats.documents.built_ins import built_ins
from service.formats.documents.charts import CHART
from service.formats.documents.maps import MAP
from service.formats.documents.rulesets import RULESET
from service.rules.hexes import Layout
from service.rules.terrain import Board

LEGEND = {
    "y": "yellow",
    "o": "orange",
    "b": "blue",
    "g": "green",
    "m": "brown",
    "r": "red-brown",
    "c": "city",
}
STANDARD = built_ins(RULESET)["standard"].value


def chart(name):
    return built_ins(CHART)[name].value


def drawn(picture, layout="odd-r", origin=(0, 0)):
    """A map document from lines of LEGEND's letters, such as `y g+c . m`."""
    return {
        "layout": str(layout),
        "origin": {"col": origin[0], "row": origin[1]},
        "rows": picture.strip().splitlines(),
        "legend": LEGEND,
    }


def plains(width, height, **options):
    return drawn("\n".join(["y " * width] * height), **options)


def board(document, chart_name="T"):
    return Board(MAP.read(document).value, chart(chart_name))


@st.composite
def maps(draw, largest=12):
    """Map documents in any layout, at any origin, with holes."""
    width, height = draw(st.integers(1, largest)), draw(st.integers(1, largest))
    cell = st.sampled_from(["y", "y", "o", "b", "g", "m", "y+r", "g+c", "."])
    rows = [draw(st.lists(cell, min_size=width, max_size=width)) for _ in range(height)]
    if all(word == "." for row in rows for word in row):
        rows[0][0] = "y"
    origin = draw(st.tuples(st.integers(-9, 9), st.integers(-9, 9)))
    return drawn("\n".join(map(" ".join, rows)), draw(st.sampled_from(Layout)), origin)
