"""What all formats share: decoding, detection, the legend and the limits."""

import json

import pytest

from service.errors import Invalid, Refusal, TooLarge, Unreadable
from service.formats.documents.maps import map_json
from service.formats.map_files.map_file import ImportOptions, MapFile, unmetered
from service.formats.map_files.survey import survey_map_file
from tests.support import map_files as files
from tests.support.map_files import imported

DOCUMENT = {"name": "Ridge", "layout": "odd-q", "rows": ["g w", "."], "legend": {"g": "green"}}


def rows(file, **options):
    return map_json(imported(file, **options)[0])["rows"]


def decode(raw):
    return MapFile(raw=raw, known=set(), unpacking=unmetered).text


def tiled(*layers):
    return json.dumps({"orientation": "hexagonal", "layers": layers})


def test_a_legend_gives_words_whole_cells_and_all_others_their_terrain():
    legend = {"Deep Water": "blue", "wood": "Green", "wood+hut": "city", "x": ".", "*": "yellow"}
    file = "deep water,wood+x,wood+hut,.\nx,sand,WOOD+sand,sand\n"
    assert rows(file, legend=legend) == ["blue green city .", ". yellow green+yellow yellow"]


def test_a_legend_may_make_dots_terrain():
    assert rows(". ^\n^ .\n", legend={".": "yellow", "^": "brown"})[0] == "yellow brown"


def test_an_entry_that_star_may_have_stood_in_for_is_reported():
    _, warnings = imported("wood,sand\nsand,wood\n", legend={"wod": "green", "*": "yellow"})
    assert warnings == ["The file has nothing for these entries of the legend: 'wod'."]


@pytest.mark.parametrize(
    ("legend", "message"),
    [
        ({"a": "green city"}, "%2B"),
        ({"a": 3}, "as a string"),
        ({"a": "green", "A": "blue"}, "listed twice"),
        ({"*": "."}, "The legend leaves no hexes"),
    ],
)
def test_a_faulty_legend_is_refused(legend, message):
    with pytest.raises(Invalid, match=message):
        imported("a,a\n", legend=legend)


def test_an_unknown_word_is_kept_with_its_count_its_line_and_a_suggestion():
    map, warnings = imported("blue,blue,green city\ngren,gren,blue\n")
    assert map.rows[1][0] == ("gren",)
    assert "'green-city' (1 hex, first on line 1). Did you mean 'green+city'?" in warnings[0]
    assert "'gren' (2 hexes, first on line 2). Did you mean 'green'?" in warnings[1]


def test_a_dry_run_lists_words_that_need_a_legend_before_they_fit():
    survey = survey_map_file(b"0101 a b c d e f g h i\n0102 a\n", ImportOptions())
    assert (survey["map"], len(survey["words"]), survey["words"][0]["count"]) == (None, 9, 2)
    assert "at most 8" in survey["obstacle"]


def test_our_json_keeps_its_name_and_margins_unless_options_say_otherwise():
    map, _ = imported(json.dumps(DOCUMENT), legend={"w": "blue"})
    assert (map.name, map.layout, map_json(map)["rows"]) == (
        "Ridge",
        "odd-q",
        ["green blue", ". ."],
    )
    map, warnings = imported(json.dumps(DOCUMENT), name="Vale", layout="even-r")
    assert (map.name, map.layout) == ("Vale", "even-r")
    assert warnings[0] == "The file's layout is odd-q. It was read as even-r."


def test_format_overrules_detection():
    file = "0101 green\n0102 blue\n"
    assert imported(file)[0].layout == "even-q"
    assert survey_map_file(file.encode(), ImportOptions(format="grid"))["format"] == "grid"
    assert rows("hex,terrain\nblue,blue\nterrain,hex\n", format="grid")[0] == "hex terrain"


def test_windows_1252_is_assumed_aloud():
    map, warnings = imported("blue,blue\nforêt,blue\n".encode("cp1252"))
    assert map.rows[1][0] == ("forêt",)
    assert warnings[0] == "The file is not Unicode, so it was read as Windows-1252."


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32"])
@pytest.mark.parametrize(
    "text", ["g,~\n", "~", "green|yellow|blue\n", "≈ . ^ ≈ ^\n" * 400, "🌲 ~ blue\n", "лес;森\n"]
)
def test_unicode_is_read_as_it_is_however_unlike_prose(text, encoding):
    assert decode(text.encode(encoding)) == text


def test_one_accent_at_the_end_of_a_large_file_is_noticed():
    text = "blue,green\n" * 5000 + "½|forêt"
    assert decode(text.encode("cp1252")) == text


@pytest.mark.parametrize(
    ("declared", "saved", "name"),
    [
        ("windows-1251", "cp1251", "Лес"),
        ("ISO-8859-2", "iso-8859-2", "Łąka"),
        ("windows-1252", "cp1252", "Forêt"),
        ("KOI8-R", "koi8-r", "Лес"),
        ("UTF-16", "utf-16", "Лес"),
    ],
)
def test_xml_is_read_as_it_declares(declared, saved, name):
    tmx = files.tmx(files.random_map(2, 2)).replace("UTF-8", declared).replace("Ground", name)
    assert survey_map_file(tmx.encode(saved), ImportOptions())["layers"][0]["name"] == name


def test_accents_are_one_word_however_they_are_composed():
    assert rows("fore\u0302t,for\u00eat\n", legend={"FORÊT": "green"}) == ["green green"]


@pytest.mark.parametrize(
    ("file", "message"),
    [
        (b" \r\n", "is empty"),
        (b"blue,green\nblue,gr\x00een\n", "Line 2 holds the control character U.0000"),
        (b"blue\r\n\x81\n", "not UTF-8, UTF-16 or Windows-1252"),
        ("blue\nblue".encode("utf-16-le"), "control character U.0000.* in UTF-8"),
        ("blue\nblue".encode("utf-16")[:-1], "in UTF-8|as UTF-8"),
        (b"\xef\xbb\xbfblue\nfor\xeat\n", "as UTF-8"),
        (b'{"rows": [\n"blue",\n]}', "JSON is malformed: trailing comma.* \\(byte 19"),
        (b'// mine\n{"rows": ["blue"]}', "JSON is malformed.* \\(byte 0"),
    ],
)
def test_an_unreadable_file_is_refused_with_its_cause(file, message):
    with pytest.raises(Unreadable, match=message):
        imported(file)


def test_layer_is_refused_where_there_are_none():
    with pytest.raises(Invalid, match="no layers"):
        imported("blue,green\n", layer=["Ground"])


@pytest.mark.parametrize("compression", ["gzip", "zlib", "zstd"])
def test_data_is_not_unpacked_past_the_size_of_its_layer(compression):
    data = files.packed([1] * 100_000, compression)
    layer = {"width": 2, "height": 2, "encoding": "base64", "compression": compression}
    with pytest.raises(Refusal, match="more than the 4 tiles"):
        imported(tiled(layer | {"data": data}))


@pytest.mark.parametrize(
    ("file", "message"),
    [
        pytest.param(file, message, id=message)
        for file, message in [
            (tiled({"width": 50_000, "height": 50_000}), "2,500,000,000 tiles"),
            (tiled(*[{"width": 200, "height": 200, "visible": False}] * 26), "1,040,000 tiles"),
            (tiled(*[{"chunks": [{"width": 100, "height": 100}] * 51}] * 2), "1,020,000 tiles"),
            (tiled({"chunks": [{}] * 10_001}), "10,000 chunks"),
            (tiled(*[{}] * 101), "100 layers"),
            (tiled({"width": 100, "height": 60, "data": list(range(6000))}), "different words"),
            ("<map>" + "<group>" * 50, "nested more than"),
            ("<map>" + "<a/>" * 200_001, "too many XML elements"),
            ("[" + "[]," * 100_001, "JSON lists and objects"),
            ("blue\n" + "\n" * 100_001, "100,000 lines"),
            ("0101 blue\n" * 45_001, "45,000 lines of text"),
            ("<map>" + "<layer/>" * 20_001, "20,000 layers, chunks and tileset tiles"),
            ("blue," * 30_000, "Line 1 has more than"),
            ("b" * (2**21 + 1), "at most 2,097,152 bytes"),
        ]
    ],
)
def test_a_file_past_a_limit_is_refused(file, message):
    with pytest.raises(TooLarge, match=message):
        imported(file)


@pytest.mark.parametrize(
    ("layers", "side", "message"), [(11, 200, "over 400,000 tiles"), (1, 201, "has 40,401 tiles")]
)
def test_too_many_painted_tiles_are_refused_before_they_are_merged(layers, side, message):
    layer = {"width": side, "height": side, "encoding": "base64", "compression": "zlib"}
    with pytest.raises(Invalid, match=message):
        imported(tiled(*[layer | {"data": files.packed([1] * side**2, "zlib")}] * layers))
