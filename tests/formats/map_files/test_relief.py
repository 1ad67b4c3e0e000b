"""Levels and edges, from each format that has them."""

import json

import pytest

from service.errors import Refusal
from service.formats.documents.maps import map_json
from service.formats.map_files.map_file import ImportOptions
from service.formats.map_files.survey import survey_map_file
from tests.support.map_files import Drawn, hexes_of, imported, worldographer_xml, wxx

PARALLEL_ROADS = """\
size 2 2
hex 0101 0 "road:1:09" ""
hex 0201 0 "road:1:09;woods:2" ""
hex 0102 0 "road:1:09" ""
hex 0202 0 "road:1:09;woods:2" ""
end
"""
CRAWL = "0101 green\n0102 green\n0103 blue\n0201 blue\n0101-0105 trail\n0101-0201 river\n"


def ground(file, **options):
    """Less the warnings of words that no chart knows."""
    map, warnings = imported(file, **options)
    edges = {
        f"{a} {b}": "+".join(keys) for side, keys in map.edges.items() for a, b in [sorted(side)]
    }
    said = [warning for warning in warnings if not warning.startswith("No built-in")]
    return map_json(map).get("levels"), edges, said


def board(width, *hexes):
    lines = [f'hex 0000 {level} "{terrain}" ""' for level, terrain in hexes]
    return "\n".join([f"size {width} {len(hexes) // width}", *lines, "end"])


def test_roads_that_run_side_by_side_do_not_join():
    assert ground(PARALLEL_ROADS) == (None, {"1,1 1,2": "road", "2,1 2,2": "road"}, [])
    assert map_json(imported(PARALLEL_ROADS)[0])["rows"] == ["clear woods-2"] * 2


@pytest.mark.parametrize(
    ("middle", "around"),
    [  # clockwise from the north; even columns are the lower ones
        ("2,2", ["2,1", "3,2", "3,3", "2,3", "1,3", "1,2"]),
        ("3,2", ["3,1", "4,1", "4,2", "3,3", "2,2", "2,1"]),
    ],
)
def test_each_bit_of_a_mask_is_one_side_and_a_road_with_no_mask_meets_it(middle, around):
    for bit, neighbor in enumerate(around):
        hexes = {f"{col},{row}": (0, "road:1") for row in (1, 2, 3) for col in (1, 2, 3, 4)}
        hexes[middle] = (0, f"water:2;bridge:1:{2**bit:02}")
        joined = [side for side in ground(board(4, *hexes.values()))[1] if middle in side]
        assert joined == [" ".join(sorted([middle, neighbor]))]


def test_an_exit_that_is_not_met_joins_nothing_and_that_is_said():
    _, edges, (warning,) = ground(board(1, (0, "road:1:08"), (0, "road:1:08")))
    assert (edges, "join no other hex, as at 1,1" in warning) == ({}, True)


def test_a_cliff_counts_only_where_the_ground_drops():
    file = board(1, (-1, "road:1"), (2, "cliff_top:1:09;road:1:01"), (2, ""))
    assert ground(file) == (["-1", "2", "2"], {"1,1 1,2": "road+cliff"}, [])


@pytest.mark.parametrize(
    ("terrain", "is_said"),
    [("woods:3;foliage_elev:3", False), ("woods:1;foliage_elev:1", True), ("bldg_elev:4", True)],
)
def test_a_height_that_no_chart_can_give_is_said_to_be_left_out(terrain, is_said):
    assert any("heights of single" in said for said in ground(board(1, (0, terrain)))[2]) == is_said


def test_too_many_roads_are_refused():
    with pytest.raises(Refusal, match="more than 20,000 hexsides"):
        imported(board(90, *[(0, "road:1")] * 8100))


def test_edges_that_a_legend_or_a_layout_parts_are_said_to_be_left_out():
    _, edges, (warning,) = ground(PARALLEL_ROADS, legend={"woods-2": "."})
    assert (edges, "as between 2,1 and 2,2" in warning) == ({"1,1 1,2": "road"}, True)
    slanted = board(2, (0, ""), (0, "road:1"), (0, "road:1"), (0, ""))
    assert ground(slanted)[1] == {"1,2 2,1": "road"}
    _, edges, warnings = ground(slanted, layout="odd-q")
    assert (edges, "not neighbors" in warnings[-1]) == ({}, True)


def test_a_trail_joins_its_hexes_and_a_river_lies_in_its_own():
    map, warnings = imported(CRAWL)
    assert list(hexes_of(map).values()) == ["green+river", "blue+river", "green", "blue"]
    assert ground(CRAWL)[1] == {"1,1 1,2": "trail", "1,2 1,3": "trail"}
    assert "'trail' on hexsides (first between 1,1 and 1,2)" in warnings[0]
    assert "Line 7: the road joins no hexes" in ground(CRAWL + "0103-0104 road\n")[2][0]


def test_the_legend_and_its_suggestion_reach_edges_but_its_star_does_not():
    survey = survey_map_file(CRAWL.encode(), ImportOptions())
    assert survey["suggested_legend"] == {"trail": "road"}
    assert {each["word"]: each["count"] for each in survey["words"]}["trail"] == 2
    assert set(ground(CRAWL, legend={"trail": "road"})[1].values()) == {"road"}
    assert set(ground(CRAWL, legend={"*": "yellow"})[1].values()) == {"trail"}
    assert ground(CRAWL, legend={"trail": "."}) == (None, {}, [])


def test_our_json_keeps_its_ground():
    edges = [{"between": ["4,7", "3,7"], "terrain": "river+road"}]
    map = {"origin": "3,7", "rows": ["green blue ."], "levels": ["-2 5 ."], "edges": edges}
    assert ground(json.dumps(map)) == (["-2 5 ."], {"3,7 4,7": "river+road"}, [])


def listed(heading, *cells, separator=","):
    lines = [("col", "row", "terrain", heading), *((n, 0, "green", x) for n, x in enumerate(cells))]
    return "".join(separator.join(map(str, line)) + "\n" for line in lines)


@pytest.mark.parametrize("heading", ["level", "Elevation", "HEIGHT"])
@pytest.mark.parametrize("separator", ",; ")
def test_a_lists_column_gives_levels(heading, separator):
    file = listed(heading, "2.0", "", "\u22121", "3", separator=separator)
    assert ground(file) == (["2 0 -1 3"], {}, [])


@pytest.mark.parametrize(
    ("file", "levels"),
    [
        (listed("elevation", 0, 149, 150, -60), "0 1 2 -1"),
        (listed("Elevation (m)", 0, 60), "0 1"),
        (listed("height", 0, "50,5", separator=";"), "0 1"),
    ],
)
def test_heights_that_are_no_levels_need_a_scale(file, levels):
    flat, _, (warning,) = ground(file)
    assert (flat, "Give `elevation_per_level`" in warning) == (None, True)
    assert ground(file, elevation_per_level=100) == ([levels], {}, [])


def test_a_column_of_words_and_a_needless_scale_are_reported():
    assert "column 'height' has no numbers" in ground(listed("height", "low", "high"))[2][0]
    assert "was not used" in ground(listed("notes", 1), elevation_per_level=5)[2][0]


@pytest.mark.parametrize(
    ("file", "message"),
    [
        (listed("level", 1, "l"), "Line 3: 'l' under 'level' is not a number"),
        (listed("level", 1, "nan"), "Line 3: 'nan' under"),
        (listed("level", '"1,200"'), "Line 2: '1,200' may be thousands"),
        (listed("level", "1.200", separator=";"), "Line 2: '1.200' may be thousands"),
        (listed("level", 1) + "0,0,,2\n", "Line 3: hex 0,0 has another 'level'"),
        (listed("level,level", "1,2"), "two columns are headed 'level'"),
        (listed("level", 0, 200), "Hex 1,0 would be at level 100"),
    ],
)
def test_a_faulty_height_is_named(file, message):
    with pytest.raises(Refusal, match=message):
        imported(file, elevation_per_level=2)


def test_worldographers_elevation_needs_a_scale_and_the_gms_is_not_told():
    xml = worldographer_xml(Drawn({(0, row): "green" for row in range(3)}, "odd-q"))
    xml = xml.replace("\t1\t0\t0\t0", "\t9000\t0\t1\t0", 1).replace(
        "\t1\t0\t0\t0", "\t420\t0\t0\t0", 1
    )
    flat, _, warnings = ground(wxx(xml))
    assert (flat, "from 1 to 420, were left out" in warnings[-1]) == (None, True)
    assert ground(wxx(xml), elevation_per_level=200)[0] == [".", "2", "0"]


TMX = """<map orientation="hexagonal" width="5" height="1">
<tileset firstgid="1">
 <tile id="1"><properties>
  <property name="Level" type="int" value="3"/><property name="terrain" value="brown"/>
 </properties></tile>
 <tile id="2"><properties><property name="level" value="easy"/></properties></tile>
</tileset>
<layer name="Ground"><data encoding="csv">1,2,2,3,1</data></layer>
<group name="Hills"><properties><property name="level" type="int" value="1"/></properties>
 <layer name="Low"><data encoding="csv">0,0,1,0,2</data></layer>
</group></map>"""


def tmj():
    def level(value):
        return {"properties": [{"name": "level", "type": "int", "value": value}]}

    tiles = [{"id": 1, "type": "brown"} | level(3), {"id": 2} | level("easy")]
    hills = {"type": "group", "layers": [{"data": [0, 0, 1, 0, 2]}]} | level(1)
    head = {"orientation": "hexagonal", "width": 5, "height": 1, "tilesets": [{"tiles": tiles}]}
    return json.dumps(head | {"layers": [{"data": [1, 2, 2, 3, 1]}, hills]})


@pytest.mark.parametrize("file", [TMX, tmj()], ids=["tmx", "tmj"])
def test_a_hex_is_at_the_level_of_its_topmost_tile_or_of_that_tiles_layer(file):
    levels, _, (warning,) = ground(file)
    assert (levels, warning[:20]) == (["0 3 1 0 3"], "Tile 3 has a `level`")
    assert hexes_of(imported(file)[0])[1, 0] == "brown"
