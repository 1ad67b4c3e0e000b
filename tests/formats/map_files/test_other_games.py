"""MegaMek's, Wesnoth's and Worldographer's maps."""

import gzip

import pytest

from service.errors import Refusal
from service.formats.documents.maps import map_json
from tests.support.map_files import Drawn, feature, hexes_of, imported, worldographer_xml, wxx

BOARD = """\
size 2 2
hex 0101 0 "" ""
hex 0201 1 "woods:1" ""
hex 0102 0 "water:1" ""
hex 0202 2 "" ""
end
"""
WESNOTH = """\
Gg, Gg, Gg, Gg, Gg
Gg, 1 Kh, Gg, Gs^Fp, Gg
Gg, Hh, Mm, Ww, Gg
Gg, Gg, Gg^Vh, 2 Kh, Gg
Gg, Gg, Gg, Gg, Gg
"""
WORLD = """\
<?xml version='1.1' encoding='utf-16'?>
<map type="WORLD" hexOrientation="COLUMNS">
<terrainmap>Flat Farmland\t0\tBlank\t2\tClassic/Water Sea\t1</terrainmap>
<tiles viewLevel="WORLD" tilesWide="3" tilesHigh="2">
<tilerow>\n0\t1\tZ\n0\t1\tZ\n</tilerow>
<tilerow>\n1\t1\tZ\n0\t1\tZ\n</tilerow>
<tilerow>\n1\t1\tZ\n2\t1\tZ\n</tilerow>
</tiles>
</map>
"""
WORLD_ROWS = ["flat-farmland water-sea water-sea", "flat-farmland flat-farmland ."]


def read(file, **options):
    """Less the warnings of words that no chart knows."""
    map, warnings = imported(file, **options)
    said = [warning for warning in warnings if not warning.startswith("No built-in")]
    return map.layout, tuple(map.origin), map_json(map)["rows"], said


@pytest.mark.parametrize(
    "file",
    [
        BOARD,
        BOARD.upper().replace("\n", "\r\n"),
        '# Mine\noption exit_roads false\ndescription "hex terrain"\n' + BOARD + 'note 0101 "a"\n',
        BOARD.replace("0201", "9999").removesuffix("end\n"),
        BOARD.replace("woods:1", "foliage_elev:2;woods:1:09;ground_fluff:1:3;bldg_cf:15;"),
    ],
)
def test_a_board_keeps_its_printed_numbers_and_its_levels(file):
    assert read(file) == ("even-q", (1, 1), ["clear woods-1", "water-1 clear"], [])
    assert imported(file)[0].levels == ((0, 1), (0, 2))


def test_a_loosely_written_board_loads_as_in_megamek():
    file = (
        'size 2 2\nhex 0101 0 "woods:1;deployment_zone:1" ""\nhex 0201 1 "metal_deposit:2" ""\n'
        "hex 0102 0\nend\nhex made with an editor\n"
    )
    *map, warnings = read(file)
    assert map == ["even-q", (1, 1), ["woods-1 clear", "clear clear"]]
    assert imported(file)[0].levels == ((0, 1), (0, 0))
    assert "has 3 hexes, and `size 2 2` calls for 4" in warnings[0]


@pytest.mark.parametrize(
    "file",
    [
        WESNOTH,
        WESNOTH.replace(", ", "      ,\t"),
        WESNOTH.replace(", ", ";"),
        WESNOTH.replace(" ", "\xa0"),
        WESNOTH.replace("2 Kh", "2 east_keep Kh"),
        "".join('"' + line.replace(", ", '","') + '"\n' for line in WESNOTH.splitlines()),
        "border_size=0\nusage=map\n\nKh, Gg, Gs^Fp\nHh, Mm, Ww\nGg, Gg^Vh, Kh\n",
    ],
)
def test_a_wesnoth_map_loses_its_border_and_its_starts(file):
    assert read(file) == ("even-q", (1, 1), ["kh gg gs+fp", "hh mm ww", "gg gg+vh kh"], [])


def test_plain_codes_are_wesnoths_only_by_the_header_or_the_format():
    plain = "Gg, Gg, Gg\nGg, Hh, Gg\nGg, Gg, Gg\n"
    with pytest.raises(Refusal, match="`format=wesnoth` or `format=grid`"):
        read(plain)
    assert read(plain, format="grid")[:3] == ("odd-r", (0, 0), ["gg gg gg", "gg hh gg", "gg gg gg"])
    assert read(plain, format="wesnoth") == ("even-q", (1, 1), ["hh"], [])
    assert read("usage=map\n\n" + plain) == ("even-q", (1, 1), ["hh"], [])


def test_a_numbered_spreadsheet_of_wesnoths_codes_is_a_grid():
    file = ",1,2,3,4,5,6,7,8,9\n" + "".join(f"{n}{',Gs^Fp' * 9}\n" for n in range(1, 10))
    assert hexes_of(imported(file)[0])[9, 9] == "gs^fp"


@pytest.mark.parametrize(
    "file",
    [wxx(WORLD), WORLD.encode("utf-16"), gzip.compress(WORLD.replace("16", "8").encode())],
    ids=["as saved", "unpacked", "in UTF-8"],
)
def test_worldographers_tiles_run_down_the_columns(file):
    assert read(file) == ("odd-q", (0, 0), WORLD_ROWS, [])


def test_a_tile_for_the_gm_only_is_a_hole():
    file = WORLD.replace("1\t1\tZ\n0\t1\tZ", "1\t-3\t0\t1\t0\tZ\n0\t1\t1\t0\t1\tZ")
    *_, rows, (warning,) = read(wxx(file))
    assert rows == ["flat-farmland . water-sea", WORLD_ROWS[1]]
    assert warning.startswith("Tiles for the GM only")


def test_true_rows_are_assumed_aloud():
    *map, (warning,) = read(wxx(WORLD.replace("COLUMNS", "ROWS")))
    assert map == ["odd-r", (0, 0), WORLD_ROWS]
    assert "odd-r was assumed" in warning


@pytest.mark.parametrize(
    ("x", "y", "hex"),
    [(825, 900, (3, 2)), (290, 150, (0, 0)), (310, 150, (1, 0)), (235, 10, (1, -1))],
)
def test_a_feature_joins_the_hex_that_it_lies_in(x, y, hex):
    """Hex 0,0 has its eastern corner at 300,150, and the next one at 225,0."""
    sea = Drawn({(col, row): "blue" for col in range(5) for row in range(4)})
    map, warnings = imported(wxx(worldographer_xml(sea, feature("City", x, y + (y == 150)))))
    assert hexes_of(map) == sea.hexes | ({hex: "blue+city"} if hex in sea.hexes else {})
    assert warnings == ["Features that lie off the map were left out."] * (hex not in sea.hexes)


@pytest.mark.parametrize(
    ("more", "warning"),
    [
        (feature("Lair", 150, 150, 'isGMOnly="true"'), "Features for the GM only"),
        (
            '<maplayer name="Plot" isVisible="false"/>'
            + feature("Lair", 150, 150, 'mapLayer="Plot"'),
            "Features on hidden layers",
        ),
        (feature("Inn", 150, 150, level="KINGDOM"), "Only the first level"),
        ('<tiles tilesWide="900"><tilerow>9</tilerow></tiles>', "Only the first level"),
        ("<shapes><shape/></shapes>", "Shapes, such as rivers"),
        ("<extraTerrain><terrainAndLocation/></extraTerrain>", "Terrain on further layers"),
    ],
)
def test_what_is_left_out_of_a_worldographer_map_is_reported(more, warning):
    *_, rows, (said,) = read(wxx(WORLD.replace("</map>", f"{more}</map>")))
    assert rows == WORLD_ROWS
    assert said.startswith(warning)


@pytest.mark.parametrize(
    ("file", "message"),
    [
        pytest.param(file, message, id=message)
        for file, message in [
            ("size 0 0\nend\n", "no hexes. It was read as `megamek`"),
            (BOARD.replace("2 2", "3 1"), "Line 5 is one hex too many"),
            (BOARD.replace("woods:1", "woods"), "Line 3: write a hex as in"),
            (BOARD.replace('1 "woods:1"', "high"), "Line 3: write a hex as in"),
            (WESNOTH.replace("Mm, ", ""), "Line 3 is not 5 codes"),
            (WESNOTH.replace("Mm", "Mountain"), "Line 3 is not 5 codes .*format=grid"),
            (wxx(WORLD)[:-20], "damaged or cut short"),
            (wxx(WORLD.replace('Wide="3"', 'Wide="4"')), "its tiles are not 4 x 2"),
            (wxx(WORLD.replace('High="2"', 'High="1"')), "its column 1 is faulty"),
            (wxx(WORLD.replace("\n2\t", "\n5\t")), "its column 3 is faulty"),
            (wxx(WORLD.replace("COLUMNS", "SQUARE")), "hexOrientation is 'SQUARE'"),
            (wxx(WORLD.replace("<map", '<!DOCTYPE map [<!ENTITY a "b">]><map')), "entities"),
            (
                wxx(WORLD.replace("</map>", feature("A", float("inf"), 0) + "</map>")),
                "not a number",
            ),
            (wxx(WORLD + " " * 2**24), "more than 33,554,432 bytes"),
        ]
    ],
)
def test_a_faulty_file_is_refused_with_its_cause(file, message):
    with pytest.raises(Refusal, match=message):
        imported(file)
