"""crawl.xlsx and crawl.ods were saved by LibreOffice, and list.xlsx by openpyxl."""

import struct
from functools import partial
from zipfile import ZIP_BZIP2

import pytest

from service.errors import Invalid, Refusal, TooLarge, Unreadable
from tests.support import map_files
from tests.support.map_files import hexes_of
from tests.support.servers import ROOT
from tests.support.workbooks import ods, ods_cell, ods_parts, ods_row, xlsx, xlsx_parts, zipped

MAPS = ROOT / "tests/fixtures/maps"
BLUE = '<c t="inlineStr"><is><t>blue</t></is></c>'
imported = partial(map_files.imported, layout="even-q")
either = pytest.mark.parametrize("save", [xlsx, ods])


def excel(rows, strings=""):
    return zipped(xlsx_parts({"Map": rows}, strings))


def calc(rows):
    return zipped(ods_parts({"Map": rows}))


def outcome(file, **options):
    try:
        map, warnings = imported(file, **options)
    except Refusal as refusal:
        return refusal.code, refusal.detail.removeprefix("Sheet 'Map': ")
    return hexes_of(map), warnings


@pytest.mark.parametrize("name", ["crawl.xlsx", "crawl.ods"])
def test_cells_are_read_as_they_are_shown(name):
    """With a hidden first sheet, number formats, a formula, a comment and a far colored cell."""
    file = (MAPS / name).read_bytes()
    map, warnings = imported(file)
    assert hexes_of(map) == {
        (1, 1): "plains",
        (1, 2): "forest+village",
        (2, 1): "hills",
        (2, 10): "deep-water",
    }
    assert warnings[0] == "Sheet 'Key' was read. Name another in `layer`: 'Grid'."
    assert warnings[1].startswith("Cells are merged")
    assert "'hills' (1 hex, first on line 6)" in warnings[-2]
    map, warnings = imported(file, layer=["grid"])
    seas = dict.fromkeys([(4, 1), (5, 1), (6, 1)], "blue")
    assert hexes_of(map) == seas | {(4, 2): "green+city", (6, 2): "brown"}
    assert warnings == ["Line 1: '2020-08-28' was skipped as a title."]
    assert hexes_of(imported(file, layer=["Lookups"])[0]) == {(0, 0): "forest", (0, 1): "hills"}


@pytest.mark.parametrize("format", [None, "xlsx", "csv", "list"])
def test_texts_may_stand_in_their_cells(format):
    map, warnings = imported((MAPS / "list.xlsx").read_bytes(), format=format)
    ground = {(1, 1): "yellow", (2, 1): "blue", (2, 2): "brown", (3, 10): "orange"}
    assert (hexes_of(map), warnings) == (ground | {(1, 2): "green+city"}, [])


@either
@pytest.mark.parametrize(
    "text",
    [
        ",,\nRidge,,\n,blue,green\n,,brown\n",
        "blue,green\n,\ngreen,blue\n",
        "hex,terrain,\n101,blue,a note\n102,,\n",
        "hex,terrain\n101,blue\n101,green\n",
        "blue,,blue,,blue,\n,green,,green,,green\nblue,,blue,,blue,\n",
    ],
)
def test_a_sheet_gives_what_its_csv_gives(save, text):
    rows = [line.split(",") for line in text.splitlines()]
    assert outcome(save({"Map": rows})) == outcome(text)


@either
def test_lines_of_csv_that_landed_in_one_column_are_divided(save):
    assert outcome(save({"Map": [["hex;terrain"], ["0102;blue"]]})) == ({(1, 2): "blue"}, [])


@either
def test_a_refusal_names_the_sheet_its_row_and_the_other_sheets(save):
    key = [["hex", "terrain", "notes"], ["0101", "blue", "two\nlines"], ["none", "green"]]
    file = save({"Key": key, "Blank": []})
    with pytest.raises(Invalid, match=r"Sheet 'Key': Line 3: 'none' .* `layer`: 'Blank'"):
        imported(file)
    for layer, message in [
        (["Blank"], "'Blank' has no text"),
        (["Kye"], "Did you mean 'Key'"),
        (["Key", "Blank"], "one sheet"),
    ]:
        with pytest.raises(Invalid, match=message):
            imported(file, layer=layer)


@pytest.mark.parametrize(
    "file",
    [
        excel(f'<row>{BLUE}<c t="e"><v>#N/A</v></c></row>'),
        excel(f"<row>{BLUE}<c><f>A1</f><v/></c></row>"),
        calc(ods_row(ods_cell("blue") + '<table:table-cell table:formula="of:=A1"/>')),
        calc(ods_row(ods_cell("blue") + '<table:table-cell calcext:value-type="error"/>')),
    ],
    ids=range(4),
)
def test_a_cell_with_no_value_is_refused_among_hexes(file):
    with pytest.raises(Invalid, match="Line 1: a cell holds the error"):
        imported(file, legend={"*": "blue"})


def test_an_error_in_a_lists_notes_does_no_harm():
    rows = [["hex", "terrain", "notes"], ["102", "blue", "#REF!"]]
    assert outcome(xlsx({"Map": rows})) == ({(1, 2): "blue"}, [])


@pytest.mark.parametrize(
    "file",
    [
        calc(
            ods_row(
                ods_cell("blue")
                + ods_cell("green").replace("table:table-cell", "table:covered-table-cell")
                + ods_cell("blue")
            )
        ),
        excel(f'<row>{BLUE}{BLUE.replace("blue", "green")}{BLUE}</row><mergeCell ref="A1:B1"/>'),
    ],
    ids=["ods", "xlsx"],
)
def test_text_under_a_merged_cell_is_not_read(file):
    hexes, (warning,) = outcome(file)
    assert hexes == {(0, 0): "blue", (2, 0): "blue"}
    assert warning.startswith("Cells are merged")


@pytest.mark.parametrize("target", ["book/main.xml", "/book/main.xml"])
def test_the_workbook_is_found_by_its_relationship(target):
    def moved(text):
        return text.replace("xl/", "book/").replace("workbook.xml", "main.xml")

    parts = {moved(name): xml for name, xml in xlsx_parts({"Map": f"<row>{BLUE}</row>"}).items()}
    parts["_rels/.rels"] = parts["_rels/.rels"].replace("xl/workbook.xml", target)
    assert outcome(zipped(parts)) == ({(0, 0): "blue"}, [])


@either
def test_a_cover_sheet_is_not_taken_for_the_map(save):
    file = save({"About": [["Drawn by Ann"], ["Drawn in May"]], "Map": [["blue", "green"]]})
    with pytest.raises(Invalid, match=r"'About' has one column.* `layer`.* 'Map'"):
        imported(file)
    assert outcome(file, layer=["Map"]) == ({(0, 0): "blue", (1, 0): "green"}, [])


@either
def test_a_range_is_of_the_sheets_own_cells(save):
    rows = [["Author", "Ann"], [], ["", "blue", "", "wet"], ["x", "green", "brown"], ["By", "Ann"]]
    hexes = {(0, 0): "blue", (0, 1): "green", (1, 1): "brown"}
    assert outcome(save({"Map": rows}), range="B3:C4") == (hexes, [])


def test_excels_other_spellings_are_read():
    strings = "<si><r><t>green_x0020_</t></r><r><t>+city</t></r><rPh><t>sound</t></rPh></si>"
    rows = (
        '<x:row><x:c r="A1" t="s"><x:v>0</x:v></x:c><x:c><x:v>7.0000000000000009</x:v></x:c>'
        '<x:c t="str"><x:f>""</x:f><x:v/></x:c></x:row>'
    )
    file = excel(rows, strings)
    assert outcome(file, legend={"7": "blue"}) == ({(0, 0): "green+city", (1, 0): "blue"}, [])


def understated(file):
    """The last part claims to unpack to 100 bytes."""
    at = file.rindex(b"PK\x01\x02") + 24
    return file[:at] + struct.pack("<I", 100) + file[at + 4 :]


def declaring(parts, name):
    return zipped(parts | {name: '<!DOCTYPE a [<!ENTITY b "blue">]>' + parts[name]})


@pytest.mark.parametrize(
    ("file", "message"),
    [
        pytest.param(file, message, id=f"{n} {message}")
        for n, (file, message) in enumerate(
            [
                (xlsx({"Map": [["blue"]]})[:-30], "damaged or cut short"),
                (understated(calc(" " * 10**6)), "damaged or cut short"),
                (zipped(ods_parts({"Map": ""}), ZIP_BZIP2), "damaged or cut short"),
                (zipped({"_rels/.rels": xlsx_parts({})["_rels/.rels"]}), "lacks its part"),
                (excel("<row>"), "not well-formed"),
                (excel('<row r="x"/>'), "not a whole number"),
                (excel('<row><c r="1A"/></row>'), "not a cell's address"),
                (excel('<row><c t="s"><v>1</v></c></row>'), "text is missing"),
                (
                    zipped(ods_parts({}) | {"META-INF/manifest.xml": "<encryption-data/>"}),
                    "password",
                ),
                (declaring(ods_parts({"Map": ""}), "content.xml"), "entities"),
                *(
                    (declaring(xlsx_parts({"Map": ""}), name), "entities")
                    for name in xlsx_parts({"Map": ""})
                ),
            ]
        )
    ],
)
def test_a_damaged_workbook_is_refused_with_its_cause(file, message):
    with pytest.raises(Unreadable, match=message):
        imported(file)


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: excel('<row><c r="XFD1048576"><v>1</v></c></row>'), "reaches XFD1048576"),
        (lambda: excel(f'<row r="100001">{BLUE}</row>'), "reaches A100001"),
        (lambda: calc(ods_row(ods_cell("a", 10**9), 10**9)), "1,000,000 cells"),
        (lambda: calc(ods_row(ods_cell("a" * 900, 200), 200)), "2,097,152 characters"),
        (lambda: excel(" " * 2**25), "33,554,432 bytes"),
        (lambda: excel(f"<row>{'<c/>' * 300_000}</row>"), "A row or a tag"),
        (lambda: excel(f'<a b="{"c" * 2**21}"/>'), "more than 1,048,576 bytes"),
        (
            lambda: excel(f'<row r="9999">{BLUE}</row>' + '<mergeCell ref="B1:B9999"/>' * 101),
            "1,000,000 merged cells",
        ),
        (lambda: calc("<a/>" * 500_000), "500,000 XML elements"),
    ],
)
def test_a_small_file_that_would_grow_past_a_limit_is_refused(make, message):
    with pytest.raises(TooLarge, match=message):
        imported(make())
