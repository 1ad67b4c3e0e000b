from functools import partial

import pytest

from service.errors import Refusal
from tests.support.map_files import hexes_of, imported

HEXES = {(3, 5): "green+city", (10, 12): "blue"}
listing = partial(imported, layout="odd-r")


@pytest.mark.parametrize(
    "file",
    [
        "hex,terrain\n0305,green+city\n1012,blue\n",
        "hex,terrain\n305,green+city\n1012,blue\n",
        "hex,terrain\n305.0,green+city\n1.012E+03,blue\n",
        'hex,terrain\n"=""0305""",green+city\n\'1012,blue\n',
        'hex,terrain\n"3,5",green+city\n"(10, 12)",blue\n',
        "hex;terrain\n3,5;green+city\n10,12;blue\n",
        "hex terrain\n3,5 green + city\n10,12 blue\n",
        "hex terrain\n0305 green+city\n1012 blue\n",
        "hex,terrain\n03.05,green+city\nK12,blue\n",
        "Terrain Type\tNotes\tHex #\ngreen+city\ta town, walled\t0305\nblue\t\t1012\n",
        'hex,terrain,notes\n0305,green+city,"two\nlines"\n1012,blue\n',
        "Hex terrain list\n\n ROW , COL , TERRAIN \n5,3,green+city\n,,\n12,10,blue\n",
        "x,y,color\n3,5,green+city\nx,y,color\n10,12,blue\n10,12,Blue\n",
        "hex,type,terrain\n0305,town,green+city\n# the lake\n1012,lake,blue\n",
        "| hex | terrain |\n|---|---|\n| 0305 | green+city |\n| 1012 | blue |\n",
        "Hex Key,Terrain\n0305,green+city\n1012,blue\n",
        'hex,terrain,"Notes\n(if any)\n"\n0305,green+city,\n1012,blue,a lake\n',
        "hex_key,terrain\n0305,green+city\n1012,blue\n",
        "X_index,Y_index,,Terrain\n03,05,,green+city\n10,12,,blue\n",
        "x_index,y_index,hex,terrain\n2,4,0305,green+city\n9,11,1012,blue\n",
        'hex,terrain\n0305,"Green, City"\n1012,"blue,"\n',
        'hex,terrain\n0305,"green;\ncity"\n1012,blue\n',
        'hex,terrain\n0305,\n0305,green+city\n0305,"city, green"\n1012,blue\n1012, \n',
        "hex,terrain,notes\n0305,green+city,a mill\n,,and its miller\n1012,blue,\n",
        "hex,notes,terrain\n0305,\x00\x1b[1m\x7f,green+city\n1012,a note,blue\n",
        "hex,terrain\x0b0305,green+city\x0c1012,blue\n",
        '"Do not sort, please.",,,,\nSee [[0102]] for the terrain,,,,\nx,y,,HEX #,Terrain,Story\n'
        '03,05,,0305,"green, city","A ""mill"";\n\n# 2|3\n"\n10,12,,1012,blue,\n',
    ],
)
def test_a_list_saved_another_way_is_the_same_map(file):
    map, warnings = listing(file)
    assert (hexes_of(map), map.origin, map.layout, warnings) == (HEXES, (3, 5), "odd-r", [])


@pytest.mark.parametrize(
    "file",
    [
        "305,green+city\n1012,blue\n",
        "03.05,green\n",
        "0101,mill\n0201,\n",
        "0305\tgreen+city\n1012\tblue\n",
        "Feld;Gelände\n0305;green+city\n1012;blue\n",
    ],
)
@pytest.mark.parametrize("block", [None, "A1:B9"])
def test_a_list_with_no_known_header_is_asked_for_one(file, block):
    with pytest.raises(Refusal, match="needs a header line"):
        listing(file, range=block)


def test_a_spreadsheet_may_have_dropped_three_zeros():
    assert hexes_of(listing("hex,terrain\n5,blue\n0,green\n")[0]) == {
        (0, 5): "blue",
        (0, 0): "green",
    }


def test_a_hex_with_no_terrain_is_reported():
    map, warnings = listing("hex,terrain\n0101,blue\n0102,\n")
    assert hexes_of(map) == {(1, 1): "blue"}
    assert warnings == ["Line 3 gives hex 1,2 no terrain, and was skipped."]


@pytest.mark.parametrize(
    ("file", "message"),
    [
        ("hex,terrain\n0101,blue\n\n101,green\n", "Line 4: hex 1,1 has other terrain on line 2"),
        ("hex,terrain\n3,5,green\n", "Line 2: .* more cells"),
        ("hex,terrain\n10105,green\n", "Line 2: '10105' does not say which hex"),
        ("hex,terrain\n3.1,green\n", "Line 2: '3.1' does not say which hex"),
        ("hex,terrain\n305.00,green\n", "Line 2: '305.00' does not say which hex"),
        ("col,row,terrain\n1.5,2,green\n", "Line 2: '1.5' and '2' .* whole numbers"),
        ("col,row,terrain\n1,1,green\n1,900,blue\n", "Line 3: hex 1,900 makes the map 1 x 900"),
        ("col,row,terrain\n1,999999,green\n", "Line 2: .* more than 100,000 from 0"),
        ("hex,terrain,terrain\n0101,blue,green\n", "Line 1: two columns are headed `terrain`"),
        ("col,terrain\n1,green\n2,blue\n", "Line 1: the header .* lacks a column"),
        ("y_index,terrain\n1,green\n", "Line 1: the header .* lacks a column"),
        ("number,terrain\n0101,green\n", "Line 1: the header .* lacks a column"),
        ("Hex Key,Author,Notes\n0101,Ann,a mill\n", "Line 1: .* lacks a column"),
        ("x,y,Author,Notes\n1,1,Ann,a mill\n", "Line 1: .* lacks a column"),
        ("q,r,terrain\n1,1,green\n", "Line 1: .* `col, row, terrain`, in offset .* not axial"),
        ("hex,terrain,notes\n0101,blue,\n0102,gr\x1been,\n", "Line 3 holds the control character"),
        ("hex,terrain,notes\n0101,blue,\n,green,a mill\n", "Line 3: '' does not say which hex"),
        ("hex,terrain\n0101,blue\n,,0102,green\n", "Line 3: '' does not say which hex"),
        ("hex,terrain\x0b0101,blue\x0bnone,green", "Line 3: 'none' does not say which hex"),
        ("hex,notes,terrain\n0101,one\x0btwo,blue\n", "Line 3: 'two' does not say which hex"),
        ("hex terrain\n0101 blue, 0102 green\n", "Line 2: .* one hex or several"),
        ("q,r,tile\n1,1,green\n1,2,blue\n", "Line 1: .* axial"),
        ('hex,terrain\n"1,005",green\n', "Line 2: .* thousands separator"),
        ('hex,terrain\n905,blue\n"1,105",green\n', "Line 3: .* thousands separator"),
        ("hex,terrain\n1.01E+03,green\n", "Line 2: .* does not say which hex"),
        ("row,column,ground\n5,3,green\n12,10,blue\n", "Line 1: .* lacks a column"),
        ("3,5,green\n10,12,blue\n", "Line 1: .* needs a header line"),
        ("0101,green,city\n0102,blue\n0103,blue\n", "Line 1: .* needs a header line"),
        ("00,12,,0012,Grass,,A,A wreck\n00,13,,0013,Wood,,B,A mill\n", "needs a header line"),
        ("hex,terrain\n0101,#REF!\n", "Line 2: a cell holds the error #REF!"),
        ("hex\n0101\n0102\n", "Line 1: the header .* lacks a column"),
        ("0101,green,wood\n0102,blue,lake\n", "Line 1: 0101 may be a row or a hex"),
        ("hex,terrain\n", "no hexes"),
        ("hex terrain", "no hexes"),
        ("hex,terrain\n0101,\n", "no hexes.* Line 2 gives hex 1,1 no terrain"),
    ],
)
def test_what_is_ambiguous_or_wrong_is_refused_by_its_line(file, message):
    with pytest.raises(Refusal, match=message):
        listing(file)


@pytest.mark.parametrize(
    ("file", "warning"),
    [
        ("hex,terrain,marker\n0101,blue,\n0102,green,City\n", "Line 3: column 3, 'marker'"),
        ("hex,terrain,city\n0101,blue,x\n0102,green,\n", "Line 2: column 3, 'city'"),
        ("hex,x,y,terrain\n0101,30,30,blue\n", "Line 2: 'x' and 'y' do not match hex '0101'"),
    ],
)
def test_a_skipped_column_that_matters_is_reported(file, warning):
    assert listing(file)[1][0].startswith(warning)


def listed(hexes):
    return "hex;terrain\n" + "".join(f"{hex};green\n" for hex in hexes.split())


@pytest.mark.parametrize(
    ("hexes", "message"),
    [
        ("3,09 3,1 3,11", "Line 3: '3,1' may be another hex"),
        ("3 3,1 3,2", "Line 2: '3' may be another hex"),
        ("13.01 13", "Line 3: '13' may be another hex"),
        ("3,8 3,9 3,1 3,11", "Line 4: '3,1' may be another hex"),
        ("3,1 3,2 3,3 3,4 3,5 3,6 3,7 3,8 3,9 3,1", "Line 11: '3,1' may be another hex"),
        ("3,2 4,2 3,21 4,21", "Line 2: '3,2' may be another hex"),
    ],
)
def test_hexes_that_a_spreadsheet_saved_as_decimals_are_refused(hexes, message):
    with pytest.raises(Refusal, match=message):
        listing(listed(hexes))


@pytest.mark.parametrize(
    "hexes", ["3,1 3,9 3,10 3,11", "3,1 3,2 3,8 3,9", "3,0 3,1 3,1", "03,01 03,10", "305 100,5"]
)
def test_hexes_that_kept_their_zeros_raise_no_doubt(hexes):
    assert listing(listed(hexes))[1] == []
