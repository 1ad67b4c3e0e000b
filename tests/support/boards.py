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


HILL_ROWS = {
    "field": {"detect": 0},
    "wood": {"detect": 2, "move": 2, "defense_by_class": {"foot": 4}},
    "scrub": {"detect": 1, "height": 1, "move": 0},
    "marsh": {"detect": 5, "height": 0, "move": 3, "impassable_to": ["tank"]},
    "tower": {"detect": 1, "height": 4, "move": 3},
    "haze": {"detect": 1, "murk": True},
    "hedge": {"detect": 1, "height": 1, "move": 0, "defense_by_class": {"foot": 7}},
    "wall": {"detect": 7, "height": 3, "impassable": True},
    "river": {"detect": 0, "defense": 2, "move": 2, "move_by_class": {"foot": 1}},
    "road": {"detect": 3, "move": 1, "road": True},
    "rail": {"detect": 0, "move": 2, "road": True, "impassable_to": ["foot"]},
}


def hill_chart(**rules):
    return {"terrain": [{"keys": [key]} | row for key, row in HILL_ROWS.items()]} | rules


def hill_map(dice, width, height, layout="odd-r", levels=(-1, 0, 0, 0, 1, 2, 4), edged=0.3):
    """A map document for `hill_chart`, with holes, at a random origin."""
    cells = "field field field wood scrub marsh wood+tower marsh+wood+haze road wood+road . ."
    sides = "hedge wall river road river+road wall+rail hedge+tower hedge+river"
    rows = [dice.choices(cells.split(), k=width) for _ in range(height)]
    rows[0][0] = rows[-1][-1] = "field"
    document = {
        "layout": str(layout),
        "origin": f"{dice.randint(-9, 9)},{dice.randint(-9, 9)}",
        "rows": [" ".join(row) for row in rows],
        "levels": [
            " ".join(x if x == "." else str(dice.choice(levels)) for x in row) for row in rows
        ],
    }
    map = MAP.read(document).value
    pairs = ((a, b) for a, _ in map.hexes() for b in map.layout.neighbors(a)[:3] if map.keys_at(b))
    document["edges"] = [
        {"between": [str(a), str(b)], "terrain": dice.choice(sides.split())}
        for a, b in pairs
        if dice.random() < edged
    ]
    return document


def under(map_document, chart_document):
    return Board(MAP.read(map_document).value, CHART.read(chart_document).value)
