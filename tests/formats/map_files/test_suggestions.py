import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from service.formats.map_files.map_file import ImportOptions
from service.formats.map_files.survey import survey_map_file
from tests.support import map_files as files
from tests.support.map_files import Drawn, hexes_of, imported

BUILT_IN = {*files.GROUND, *files.MARKERS, "road"}


def suggested(file, **options):
    survey = survey_map_file(file.encode(), ImportOptions(**options))
    return survey["suggested_legend"], survey["unrecognized_words"]


def listed(*cells):
    return files.hex_list(Drawn({(col, 0): cell for col, cell in enumerate(cells)}))


@pytest.mark.parametrize(
    ("word", "terrain"),
    [
        ("forest", "green"),
        ("woods-2", "green"),
        ("hills", "orange"),
        ("marshes", "green"),
        ("water-sea", "blue"),
        ("flat-farmland", "yellow"),
        ("flat-forest-deciduous", "green"),
        ("forested-mountains", "green+brown"),
        ("river/plains", "red-brown"),
        ("light-green", "yellow"),
        ("trail", "road"),
    ],
)
def test_a_common_word_gets_its_terrain(word, terrain):
    assert suggested(listed(word, "blue")) == ({word: terrain}, [])


def test_a_strange_word_is_named_and_is_dropped_unless_it_would_leave_a_hole():
    legend, strange = suggested(listed("forest+wolves+road", "void+wolves"))
    assert legend == {"forest": "green", "wolves": ".", "void": "yellow"}
    assert strange == ["wolves", "void"]


def test_the_callers_own_entries_stay():
    own = {"forest": "jungle", "sea+hut": "city", "signpost": "."}
    file = listed("forest", "sea+hut", "hills", "signpost")
    assert suggested(file, legend=own) == (own | {"hills": "orange"}, [])


def test_wesnoths_codes_go_by_their_first_letters_as_bases_or_as_overlays():
    cells = ["dd+dr", "ww+bw|", "gs+fp", "gg+wm", "mm+xm", "ce", "hh+vhh", "zz"]
    file = files.wesnoth(Drawn({(col, 1): cell for col, cell in enumerate(cells, 1)}))
    legend, strange = suggested(file)
    played = ["orange", "blue", "yellow+green", "yellow", "brown", "city", "orange+city", "yellow"]
    assert (list(hexes_of(imported(file, legend=legend)[0]).values()), strange) == (played, ["zz"])


def test_a_tile_goes_by_its_class():
    tiles = [{"id": 0, "type": "Pine Woods"}, {"id": 1, "type": "blue"}, {"id": 2, "type": "sea"}]
    layer = {"width": 4, "height": 1, "data": [1, 2, 3, 4]}
    file = json.dumps(
        {"orientation": "hexagonal", "tilesets": [{"tiles": tiles}], "layers": [layer]}
    )
    expected = {"1": "green", "4": "yellow", "sea": "deep"}
    assert suggested(file, legend={"sea": "deep"}) == (expected, ["4"])


WORDS = st.sampled_from(["blue", "city", "road", "ruin-1", "woods", "Deep Sea", "*", "é", "7"])


@settings(max_examples=60)
@given(st.lists(st.lists(WORDS, min_size=1, max_size=4).map("+".join), min_size=1, max_size=6))
def test_it_leaves_every_hex_with_built_in_terrain_and_all_that_it_had_of_it(cells):
    file = listed(*cells)
    played = hexes_of(imported(file, legend=suggested(file)[0])[0])
    for col, cell in enumerate(cells):
        assert BUILT_IN & set(cell.split("+")) <= set(played[col, 0].split("+")) <= BUILT_IN
