from itertools import pairwise
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from service.errors import Refusal
from service.rules.hexes import Hex, Layout
from tests.support.map_files import Drawn, hexes_of, imported, text_mapper

VALLEY = Path(__file__).parents[2] / "fixtures" / "maps" / "valley.txt"


def test_hexes_keep_their_numbers_and_a_path_marks_those_it_crosses():
    map, warnings = imported(VALLEY.read_bytes())
    assert map.layout == "even-q"
    assert hexes_of(map) == {
        (1, 1): "yellow+red-brown",
        (1, 2): "green+city",
        (2, 1): "blue+red-brown",
        (2, 2): "brown",
        (3, 1): "yellow",
        (3, 2): "orange+red-brown",
    }
    assert warnings == ["Line 14: 'include gnomeyland.txt' was skipped: no other file is read."]


@settings(max_examples=30)
@given(st.lists(st.tuples(st.integers(-4, 4), st.integers(-4, 4)), min_size=2, max_size=2))
def test_a_path_is_an_unbroken_chain_from_end_to_end(ends):
    plain = Drawn({(col, row): "yellow" for col in range(-5, 6) for row in range(-5, 6)})
    path = "-".join(text_mapper(Drawn({end: "x"})).split()[0] for end in ends)
    hexes = hexes_of(imported(f"{text_mapper(plain)}{path} city\n")[0])
    marked = [Hex(*hex) for hex, cell in hexes.items() if cell == "yellow+city"]
    chain = sorted(marked, key=lambda hex: Layout.EVEN_Q.distance(hex, Hex(*ends[0])))
    assert [chain[0], chain[-1]] == ends
    assert all(Layout.EVEN_Q.distance(a, b) == 1 for a, b in pairwise(chain))


def test_a_hex_listed_twice_is_drawn_over_and_one_with_only_a_label_is_empty():
    map, _ = imported('0101 green\n0101 city # the capital\n0102 "Nowhere"\n')
    assert hexes_of(map) == {(1, 1): "green+city", (1, 2): "empty"}


def test_layer_chooses_a_level():
    file = "0101 green\n010101 brown\n"
    map, warnings = imported(file)
    assert hexes_of(map) == {(1, 1): "green"}
    assert "Only level 00" in warnings[0]
    assert hexes_of(imported(file, layer=["01"])[0]) == {(1, 1): "brown"}


def test_a_title_is_reported():
    assert imported("My valley\n0101 green\n0102 blue\n")[1] == [
        "Line 1: 'My valley' is no hex or path, and was skipped."
    ]


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("103 green", "Line 4: '103 green' does not begin with a hex"),
        ('0104 green "High Pass', "Line 4: a label's quotation mark is not closed"),
        ("0101-0103", "Line 4: give the path a type"),
        ("01.01-99999.01 river", "Line 4: the paths cross more than"),
        ("300.01 green", "Line 4: hex 300,1 makes the map 300 x 3"),
    ],
)
def test_a_faulty_line_is_named(line, message):
    with pytest.raises(Refusal, match=message):
        imported(f"0101 green\n0102 blue\n0103 blue\n{line}\n")


def test_a_type_after_a_label_is_kept():
    map, _ = imported('0101 green "Kastell" city\n0102 "Ford" 20 rotate(30) blue\n')
    assert hexes_of(map) == {(1, 1): "green+city", (1, 2): "blue"}
