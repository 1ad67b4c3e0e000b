import re

import pytest

from service.errors import Refusal
from service.formats.documents.maps import map_json
from tests.support.map_files import imported

CLEAN = "yellow,orange+red-brown,green\nblue,,green+city\nblue,brown,yellow\n"
ROWS = ["yellow orange+red-brown green", "blue . green+city", "blue brown yellow"]
SPACED = "\n".join(ROWS) + "\n"


def read(file, **options):
    map, warnings = imported(file, **options)
    return map_json(map)["rows"], tuple(map.origin), warnings


def headed(top, side, text=CLEAN, separator=","):
    lines = text.splitlines()
    if side:
        lines = [f"{label}{separator}{line}" for label, line in zip(side, lines, strict=True)]
    return "\n".join([top, *lines, ""])


@pytest.mark.parametrize(
    "file",
    [
        CLEAN,
        SPACED,
        CLEAN.replace(",", " , "),
        CLEAN.replace("+", " + "),
        SPACED.replace("+", " + "),
        CLEAN.replace("\n", ",,\n") + ",,,,\n,,,,\n",
        CLEAN.replace("\n", "\n\n"),
        CLEAN.replace("\n", "\r\r\n"),
        CLEAN.replace("red-brown", "Red Brown"),
        CLEAN.replace("red-brown", "red\u2013brown"),
        CLEAN.replace("blue", "\u00a0\uff42\uff4c\uff55\uff45\u200b"),
        CLEAN.replace("blue,", '"blue" ,'),
        CLEAN + "\x1a",
        "\n".join("| " + line.replace(",", " | ") + " |" for line in CLEAN.splitlines()),
        SPACED.replace("\nblue .", "\n\tblue ."),
        "yellow orange+red-brown green\n   blue     .    green+city\nblue   brown   yellow\n",
    ],
)
def test_a_grid_saved_another_way_is_the_same_map(file):
    assert read(file) == (ROWS, (0, 0), [])


@pytest.mark.parametrize(
    "file",
    [
        "Ridge\n" + CLEAN,
        "Ridge,,\n,,\n" + CLEAN,
        "Ridge, north side\n" + CLEAN.replace(",", ";"),
        "Ridge\n" + CLEAN + "Ridge\n",
        "Ridge\n=====\n" + CLEAN,
        "# Exported: 2020-08-28\n# Source: sheet 1\n" + CLEAN,
        "Hex terrain map\n" + CLEAN,
        "2024 campaign\n" + CLEAN,
        "RIDGE MAP\n" + CLEAN.upper(),
        "The Ridge map\n\n" + SPACED,
        "Map of the green valley\n\n" + SPACED,
        "my first map\n\n" + SPACED,
        "Greenland,,\n,,\n" + headed(",0,1,2", "012"),
    ],
)
def test_a_title_is_skipped_with_a_warning_that_names_its_line(file):
    rows, origin, warnings = read(file)
    assert (rows, origin) == (ROWS, (0, 0))
    assert warnings[0].startswith("Line 1:")
    assert "skipped" in warnings[0]


def test_a_note_below_the_grid_is_not_read_as_hexes():
    rows, _, warnings = read(CLEAN + ",,\nDrawn by Ann,,\n", legend={"*": "blue"})
    assert len(rows) == 3
    assert warnings == ["Line 5: 'Drawn by Ann' was skipped as a title."]


@pytest.mark.parametrize(
    ("file", "origin"),
    [
        (headed("A,B,C", ""), (0, 0)),
        (headed("c,d,e", ""), (2, 0)),
        (headed("1,2,3", ""), (1, 0)),
        (headed("Column1,Column2,Column3", ""), (1, 0)),
        (headed(",A,B,C", "123"), (0, 1)),
        (headed(",01,02,03", ["07", "08", "09"]), (1, 7)),
        (headed("row/col,-1,0,1", ["-3", "-2", "-1"]), (-1, -3)),
        (headed("hex,4.0,5.0,6.0", ["1.0", "2.0", "3.0"]), (4, 1)),
        (headed("4,5,6", "123"), (4, 1)),
        (headed(",1,2,3", "ABC"), (1, 0)),
        (headed("", "567"), (0, 5)),
        (headed("  4 5 6", "123", SPACED, " "), (4, 1)),
        (headed(",,4,5,6", [",1", ",2", ",3"]), (4, 1)),
    ],
)
def test_headers_set_the_origin(file, origin):
    assert read(file) == (ROWS, origin, [])


def test_a_column_of_remarks_is_not_read_as_hexes():
    file = headed(",0,1,2,Notes", "012", CLEAN.replace("city", "city,walled"))
    assert read(file) == (ROWS, (0, 0), ["Line 1: the column 'Notes' was skipped."])


def test_numbered_rows_go_where_their_numbers_say():
    assert read(",1,2\n4,blue,green\n,,\n2,brown,\n")[:2] == (
        ["brown .", ". .", "blue green"],
        (1, 2),
    )


@pytest.mark.parametrize(
    ("file", "rows"),
    [
        ("green\nblue,brown\n", ["green .", "blue brown"]),
        (",,volcano\nblue,brown,blue\n", [". . volcano", "blue brown blue"]),
        ("sea,sea,sea\n\nblue,brown,blue\n", ["sea sea sea", "blue brown blue"]),
        ("volcano,.\nblue,brown\n", ["volcano .", "blue brown"]),
        (",blue\n,green\n", [". blue", ". green"]),
        ("blue,green\n.,\ngreen,blue\n", ["blue green", ". .", "green blue"]),
        ("blue\ngreen\n", ["blue", "green"]),
        ("g,y,b\ny,y,g\n", ["g y b", "y y g"]),
        ("2,2,1\n1,3,3\n", ["2 2 1", "1 3 3"]),
        ("# ~ ~\n~ # #\n", ["# ~ ~", "~ # #"]),
        ("#ff0000,#00ff00\n#00ff00,#ff0000\n", ["#ff0000 #00ff00", "#00ff00 #ff0000"]),
        ("Deep Water,Dry Hills\nDry Hills,Bog\n", ["deep-water dry-hills", "dry-hills bog"]),
    ],
)
def test_an_odd_first_row_or_column_that_is_terrain_is_kept(file, rows):
    assert read(file)[:2] == (rows, (0, 0))


def test_headers_are_told_from_terrain_that_is_numbers_or_letters_too():
    assert read(",1,2,3\n1,2,2,1\n2,1,3,3\n")[:2] == (["2 2 1", "1 3 3"], (1, 1))
    assert read("A,B,C\ng,y,b\ny,y,g\n")[:2] == (["g y b", "y y g"], (0, 0))
    assert read("1,2,3\n3,1,2\n", range="A1:C2")[:2] == (["1 2 3", "3 1 2"], (0, 0))


@pytest.mark.parametrize(
    ("file", "message"),
    [
        ("blue,,green\nblue,,green\n", "Line 1: an empty column inside the grid"),
        (CLEAN + "\nblue,green\n", "Line 4: a blank line may end the grid"),
        ("blue\t\tgreen\nyellow+city\tgreen\n", "Line 1: .* may be an empty cell"),
        ("blue,green\n,\ngreen,blue\n", "Line 2: an empty row inside the grid"),
        ("1,2,3\n1,1,2\n2,2,1\n", "Line 1: '1 2 3' may be a header or terrain"),
        (CLEAN + "blue,green;blue,blue\n", "Line 4: .* one separator"),
        ('blue,"green\nblue,brown\n', "Line 1: a quotation mark"),
        ("blue green brown\nblue  brown\n", "Line 2: .* may be an empty cell"),
        (headed(",1,2,3", "122"), "Line 4: row 2 is also on line 3"),
        (headed(",1,2,3", ["1", "", "3"]), "Line 3: '' stands where a row number should"),
        (headed(",1,2,2", "123"), "Line 1: .* two columns alike"),
        (headed(",1,2", "123"), "Line 2: 'green' is in a column with no number"),
        ("blue," * 200 + "blue\n", "Line 1: hex 200,0 makes the map 201 x 1"),
        ("blue,blue\n" * 201, "Line 201: hex 0,200 makes the map 2 x 201"),
        ("blue,blue\nblue,a+b+c+d+e+f+g+h+i\n", "on line 2 .* at most 8"),
        (",,\n,,\n", "no hexes"),
    ],
)
def test_what_is_ambiguous_or_wrong_is_refused_by_its_line(file, message):
    with pytest.raises(Refusal, match=message):
        imported(file)


def test_a_grid_starts_at_its_first_line_with_text():
    assert read(",,\n" + CLEAN) == (ROWS, (0, 0), [])


def test_an_empty_column_on_its_left_is_reported():
    rows, origin, (warning,) = read(",blue,green\n,green,blue\n")
    assert (rows, origin) == ([". blue green", ". green blue"], (0, 0))
    assert warning.startswith("The first column is empty")


def test_a_file_that_lost_its_line_breaks_is_reported():
    assert "--data-binary" in read(CLEAN.replace("\n", ""))[2][0]


@pytest.mark.parametrize("line_end", ["\x0b", "\x0c", "\x85", "\u2028", "\n\x0c"])
def test_a_word_processors_line_ends_divide_rows(line_end):
    assert read(SPACED.replace("\n", line_end))[:2] == (ROWS, (0, 0))


@pytest.mark.parametrize(
    ("file", "origin"),
    [
        (headed(",4,5,6", "123") + ",4,5,6\n", (4, 1)),
        (headed("A,B,C", "") + "A,B,C\n", (0, 0)),
        (",4,5,6,\n" + "".join(f"{n},{x},{n}\n" for n, x in enumerate(CLEAN.split(), 1)), (4, 1)),
        (headed('"","V1","V2","V3"', "123"), (1, 1)),
        (headed(",Spalte 4,Spalte 5,Spalte 6", ["Zeile 1", "Zeile 2", "Zeile 3"]), (4, 1)),
        (headed(",04xx,05xx,06xx", ["xx01", "xx02", "xx03"]), (4, 1)),
        (headed("", ["1:", "2:", "3:"], SPACED, " "), (0, 1)),
        ("".join(f"+---+---+\n|{x.replace(',', '|')}|\n" for x in CLEAN.split()), (0, 0)),
        (headed("| |4|5|6|\n|:-|:-:|--|--|", "123", CLEAN.replace(",", "|"), "|"), (4, 1)),
    ],
)
def test_labels_and_rules_round_a_grid_are_not_hexes(file, origin):
    assert read(file)[:2] == (ROWS, origin)


@pytest.mark.parametrize(
    "file",
    [
        "hill1,hill2,hill3\nsea1,sea2,sea3\n",
        "hill1,hill2,hill3\n",
        "g,y,b\n--,--,--\ng,--,b\n",
        "^^,~~\n--,~~\n~~,^^\n",
        "g,m\nb,o\n",
        "g,g,volcano\ny,y,y\ng,y,crater\n",
        "blue,.,blue,.\n.,blue,.,blue\nblue,.,blue,.\n.,blue,.,blue\n",
    ],
)
def test_terrain_that_only_resembles_them_is_kept(file):
    assert read(file)[:2] == (file.replace(",", " ").splitlines(), (0, 0))


@pytest.mark.parametrize(
    ("file", "message"),
    [
        ("blue,,blue,,blue,\n,green,,green,,green\nblue,,blue,,blue,\n", "Line 1: .* merged cells"),
        (
            ",Column A,,Column B,,Column C\nRow A,AA,,AB,,AC\n,,,,,\nRow B,,BA,,BB,,BC\n,,,,,\n"
            "Row C,CA,,CB,,CC\n",
            "Line 1: .* staggered",
        ),
        ("y,g,b,,y,plain\nb,g,y,,g,wood\ng,g,y\n", "Line 1: an empty column"),
        ("y,g,b\nb,g,y\ny,yellow\ng,green\n", "Line 3: 'y yellow' may be a title, a note or"),
        ("y = yellow\ng = green\n\ny g b\nb g y\n", "Line 1: 'y = yellow' may be"),
        ("green,0101\nblue,0102\nblue,0201\n", "Line 1: .* needs a header line"),
        (headed(",G,H,J", "123"), "Line 1: 'G H J' may be"),
        ("1,y,g\n2,g,g\nl3,b,y\n", "Line 3: 'l3 b y' may be"),
        ("blue,green,A\ngreen,green,B\nblue,blue,C\n", "Line 1: the column 'A B C'"),
    ],
)
def test_a_drawing_that_would_read_as_another_map_is_refused(file, message):
    with pytest.raises(Refusal, match=message):
        imported(file, legend={"*": "yellow"})


def test_a_tile_number_may_have_been_saved_as_a_decimal():
    legend = {"5": "blue", "7": "green", "*": "yellow"}
    assert read("7,7.0,5\n5,,5\n", legend=legend)[0] == ["green green blue", "blue . blue"]


@pytest.mark.parametrize(
    ("file", "line"),
    [
        (CLEAN + "\n" + CLEAN, 4),
        (SPACED + "  \n\n" + SPACED, 4),
        ("blue\ngreen\n\nblue\n", 3),
        ((CLEAN + "\n" + CLEAN).replace("\n", "\n\n"), 6),
    ],
)
def test_a_blank_line_that_may_divide_two_grids_is_reported(file, line):
    (warning,) = read(file)[2]
    assert warning.startswith(f"Line {line} is blank")


def test_a_blank_line_between_numbered_rows_leaves_no_doubt():
    assert read(headed(",0,1,2", "012").replace("\n2", "\n\n2")) == (ROWS, (0, 0), [])


@pytest.mark.parametrize("legend", [{}, {"*": "yellow"}])
@pytest.mark.parametrize(
    ("above", "grid", "below", "line"),
    [
        ("ridgemap,,\n", CLEAN, "", 1),
        ("Swamp,,\n", CLEAN.title(), "", 1),
        ("Green,,\n", CLEAN, "", 1),
        ("```csv\n", CLEAN, "", 1),
        ("sep=;\n", CLEAN.replace(",", ";"), "", 1),
        (",The Ridge,\n", CLEAN, "", 1),
        ("Ridge, north side\n", CLEAN, "", 1),
        ("Author:,Ann,\nDate:,2020-08-28,\n", CLEAN, "", 1),
        ("west,middle,east\n" * 2, CLEAN, "", 1),
        ("Info,Info,Info\n", CLEAN, "", 1),
        ("Green City\n", "yellow green\nblue yellow\n", "", 1),
        ("map of the green valley\n", SPACED, "", 1),
        ("", CLEAN, "A,B,C\n", 4),
        ("", CLEAN, "1,2,3\n", 4),
        ("", SPACED, "Drawn by Ann\n", 4),
    ],
)
def test_an_odd_line_is_refused_and_each_remedy_settles_it(above, grid, below, line, legend):
    file = above + grid + below
    with pytest.raises(Refusal, match=f"Line {line}: .* `# `.* `range`") as refused:
        imported(file, legend=legend)
    assert refused.value.code == "ambiguous_file"
    clean, top = read(grid)[0], above.count("\n")
    marked = [re.sub("(?m)^(?=.)", "# ", text) for text in (above, below)]
    assert read(marked[0] + grid + marked[1])[0] == clean
    assert read(file, range=f"A{top + 1}:Z{top + len(clean)}") == (clean, (0, 0), [])
    everything = re.search(r"give (\S+)\.$", refused.value.detail)[1]
    assert len(read(file, range=everything)[0]) == file.count("\n")


@pytest.mark.parametrize("height", [1, 2, 3, 9])
@pytest.mark.parametrize("below", ["blue,green\n", "blue,green,blue\n"])
def test_a_line_of_several_cells_is_never_dropped(below, height):
    rows = read("swamp,marsh\n" + below * height)[0]
    assert (len(rows), rows[0].split()[:2]) == (height + 1, ["swamp", "marsh"])


@pytest.mark.parametrize(
    ("file", "block", "rows", "origin"),
    [
        (
            'A "title\nx,blue,green,y\nx,green,blue,y\n',
            "b2:c3",
            ["blue green", "green blue"],
            (0, 0),
        ),
        (SPACED, "$C$3:$B$2", [". green+city", "brown yellow"], (0, 0)),
        ("blue,green\n,\ngreen,blue\n", "A1:B3", ["blue green", ". .", "green blue"], (0, 0)),
        ("Deep Water,x\nblue,x\n", "A1:A2", ["deep-water", "blue"], (0, 0)),
        ("By,Ann\n" + headed(",4,5,6", "123"), "A2:D99", ROWS, (4, 1)),
        ("\n" * 40 + "x,col,row,terrain\nx,3,4,blue\nTotal,1\n", "B41:D42", ["blue"], (3, 4)),
    ],
)
def test_a_range_names_the_cells_to_read(file, block, rows, origin):
    assert read(file, range=block)[:2] == (rows, origin)


@pytest.mark.parametrize(
    ("file", "block", "message"),
    [
        (CLEAN, "B3", "two opposite corners"),
        (CLEAN, "A0:B2", "two opposite corners"),
        (CLEAN, "E1:F9", "no text in 'E1:F9'"),
        (CLEAN, "A7:F9", "no text in"),
        ('{"rows": ["blue"]}', "A1:B2", "Only a spreadsheet"),
        ("x\nx\nblue,#N/A\n", "A3:B3", "Line 3: a cell holds the error"),
    ],
)
def test_a_faulty_range_is_refused(file, block, message):
    with pytest.raises(Refusal, match=message):
        imported(file, range=block)


@pytest.mark.parametrize("edge", ["sea,sea,sea\nblue,sea,blue\n", "sea,blue,reef\n", "sea,.\n"])
def test_an_edge_that_looks_like_terrain_is_not_reported(edge):
    assert read(CLEAN + edge, legend={"*": "yellow"})[2] == []


@pytest.mark.parametrize("slip", ["", "n/a", "#DIV/0!", "about 1"])
@pytest.mark.parametrize("row", [0, 1, 2])
def test_a_damaged_row_number_is_refused_in_whichever_row_it_is(slip, row):
    side = ["1", "2", "3"]
    side[row] = slip
    with pytest.raises(Refusal, match=f"Line {row + 2}: .* where a row number should"):
        imported(headed(",3,4,5", side))
