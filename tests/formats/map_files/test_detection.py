"""One format is never taken for another, and no layout is assumed in silence."""

import gzip
import re
from pathlib import Path

import pytest

import service
from service.errors import Refusal
from service.formats.map_files.assembly import read_map_file
from service.formats.map_files.detection import FORMATS
from service.formats.map_files.map_file import ImportOptions
from service.formats.map_files.survey import survey_map_file
from tests.support.map_files import hexes_of, imported
from tests.support.workbooks import xlsx, zipped

TRAVELLER = "Alpha 0102 B564500-8 N Ag\nBeta 0201 C433420-7 S Ni\ninclude traveller.txt\n"


@pytest.mark.parametrize(
    ("file", "name"),
    [
        pytest.param(file, name, id=name)
        for file, name in [
            ('{"topStaggered": false, "layers": [{"tiles": []}], "infoLayer": []}', "Hex Kit"),
            ('(function(name,data){\n TileMaps[name] = data;\n})("a",\n{});', "Tiled's JavaScript"),
            (TRAVELLER, "Traveller sector lines"),
            ("0102 Alpha B564500-8 Ag\n0201 Beta C433420-7 Ni\n", "Traveller sector"),
            ("Hex\tName\tUWP\n0102\tAlpha\tB564500-8\n", "Traveller"),
            ("1.99|File can be loaded in azgaar.github.io|1|2\n", "Azgaar"),
            ('[scenario]\n  map_data="Gg, Gg\nGg, Gg"\n[/scenario]\n', "Wesnoth scenario"),
            (b"\xd0\xcf\x11\xe0\xa1\xb1", r"\.xls\), or one with a password"),
            (zipped({"xl/workbook.bin": ""}), "xlsb"),
            (zipped({"Index/Document.iwa": ""}), "Numbers"),
            (zipped({"word/document.xml": ""}), "Word"),
            (zipped({"content.xml": "", "properties.xml": ""}), "MapTool"),
            (zipped({"map.csv": "blue"}), "zip archive.* Unpack it"),
            (gzip.compress(b"blue"), "compressed"),
            (b"\x89PNG\r\n", "a picture"),
            ("{\\rtf1 blue green}", "rich text"),
            ('<svg width="9">\n</svg>', "XML that holds 'svg'"),
            ("<!DOCTYPE html><html><br></html>", "a web page"),
            ("<!doctype html>\n<html><br></html>", "web page"),
            ('<?xml version="1.0"?><Workbook/>', "'Workbook'.* as .xlsx"),
            ('<?xml version="1.0"?><office:document/>', "'office:document'.* as .xlsx"),
            ('<?xml version="1.0"?><java/>', "XML that holds 'java'"),
        ]
    ],
)
def test_a_format_that_is_not_read_is_refused_by_its_name(file, name):
    with pytest.raises(Refusal, match=name):
        imported(file)


@pytest.mark.parametrize(
    "file",
    [
        '0102 blue "Alpha B564500-8"\n',
        "hex terrain uwp\n0102 blue B564500-8\n",
        'hex,terrain,notes\n0102,blue,"\nsize 2 2\nend\nmap_data=\nusage=map\n"\n',
    ],
)
def test_another_formats_signs_in_a_label_or_a_note_are_only_text(file):
    assert hexes_of(imported(file, layout="even-q")[0]) == {(1, 2): "blue"}


@pytest.mark.parametrize("format", sorted({*FORMATS} - {"csv", "grid", "list", "ods", "xlsx"}))
def test_a_workbook_is_not_read_as_a_format_that_it_is_not(format):
    with pytest.raises(Refusal, match=r"a workbook|not well-formed"):
        imported(xlsx({"Map": [["blue"]]}), format=format)


@pytest.mark.parametrize("format", ["megamek", "wesnoth", "worldographer", "xlsx", "ods"])
def test_nor_is_a_grid(format):
    with pytest.raises(Refusal):
        imported("blue,yellow\nyellow,blue\n", format=format)


@pytest.mark.parametrize(
    "file",
    [
        b"blue,green\ngreen,blue\n",
        b"col,row,terrain\n1,1,blue\n",
        b'hex,terrain\n"1,1",blue\n',
        b'{"rows": ["blue"]}',
        xlsx({"Map": [["blue", "green"]]}),
    ],
    ids=range(5),
)
def test_an_assumed_layout_is_reported_unless_one_is_given(file):
    document, (warning,) = read_map_file(file, ImportOptions())
    assert document.value.layout == "odd-r"
    assert warning.startswith("The layout odd-r was assumed")
    document, warnings = read_map_file(file, ImportOptions(layout="even-q"))
    assert (document.value.layout, warnings) == ("even-q", [])


@pytest.mark.parametrize(
    "file",
    [
        b"hex,terrain\n0102,blue\n",
        b"hex,terrain\n102,blue\n",
        b"hex,terrain\n01.02,blue\n",
        b"hex,terrain\n'0102,blue\n",
        b"x,y,Hex Key,terrain\n1,2,0102,blue\n",
        xlsx({"Map": [["hex", "terrain"], ["102", "blue"]]}),
    ],
    ids=range(6),
)
def test_a_list_numbered_as_on_paper_needs_its_layout_but_a_dry_run_shows_it(file):
    with pytest.raises(Refusal, match="Give `layout`") as refused:
        read_map_file(file, ImportOptions())
    assert refused.value.code == "ambiguous_file"
    survey = survey_map_file(file, ImportOptions())
    assert (survey["map"]["rows"], survey["obstacle"]) == (["blue"], refused.value.detail)
    map, _ = imported(file, layout="odd-r")
    assert (hexes_of(map), map.layout) == ({(1, 2): "blue"}, "odd-r")


def test_it_is_reported_however_many_other_warnings_there_are():
    file = "col,row,terrain\n1,1,blue\n" + "".join(f"2,{row},\n" for row in range(70))
    assert "was assumed" in read_map_file(file.encode(), ImportOptions())[1][-1]


def test_no_pattern_repeats_a_group_possessively():
    """Debian 12's Python 3.11.2 keeps what the last, failed repeat had read."""
    sources = Path(service.__file__).parent.rglob("*.py")
    possessive = re.compile(r"(?<!\\)\)(?:[*+?]|\{[0-9,]+\})\+")
    assert [path.name for path in sources if possessive.search(path.read_text("utf-8"))] == []
