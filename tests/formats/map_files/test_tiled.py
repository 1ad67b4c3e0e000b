import json
from pathlib import Path

import pytest

from service.errors import Invalid, Refusal, Unreadable
from service.formats.documents.maps import map_json
from service.formats.map_files.map_file import ImportOptions
from service.formats.map_files.survey import survey_map_file
from tests.support import map_files as files
from tests.support.map_files import Drawn, imported

LAYERS = (Path(__file__).parents[2] / "fixtures" / "maps" / "layers.tmx").read_text("utf-8")
ONE = Drawn({(0, 0): "yellow", (1, 0): "blue"})


def rows(file, **options):
    return map_json(imported(file, **options)[0])["rows"]


def test_visible_layers_merge_and_the_rest_are_reported():
    map, warnings = imported(LAYERS, legend={"10": "city"})
    assert map_json(map)["rows"] == ["yellow green+city .", "blue yellow ."]
    assert map.layout == "odd-r"
    assert [warning.split(",")[0] for warning in warnings] == [
        "Layer 'Secret/Towns' is hidden",
        "Layer 'Notes' holds objects",
    ]


@pytest.mark.parametrize(
    ("layer", "expected"),
    [
        (["ground"], ["yellow green .", "blue yellow ."]),
        (["Détails"], [". 10 .", ". . ."]),
        (["Secret/Towns"], [". . .", ". . 11"]),
        (["Secret"], [". . .", ". . 11"]),
        (["5", "Ground"], ["yellow green .", "blue yellow 11"]),
    ],
)
def test_layer_takes_a_name_a_path_a_group_or_an_id(layer, expected):
    assert rows(LAYERS, layer=layer) == expected


@pytest.mark.parametrize(
    ("layer", "message"), [("Grond", "Did you mean 'Ground'"), ("Towns", "Give one's id: 3, 5")]
)
def test_a_layer_that_is_unknown_or_not_unique_is_refused(layer, message):
    with pytest.raises(Invalid, match=message):
        imported(LAYERS, layer=[layer])


def test_the_legend_goes_by_gid_then_by_class_then_by_star():
    legend = {"1": "orange", "yellow": "brown", "Green": "blue", "*": "."}
    assert rows(LAYERS, legend=legend) == ["orange blue .", ". orange ."]


def test_json_has_groups_and_classes_too():
    layer = {"type": "tilelayer", "name": "In", "width": 2, "height": 1, "data": [5, 9]}
    file = {
        "orientation": "hexagonal",
        "tilesets": [
            {"firstgid": 4, "tiles": [{"id": 1, "class": "green"}]},
            {"firstgid": 9, "tiles": {"0": {"type": "blue"}}},
        ],
        "layers": [{"type": "group", "name": "Out", "layers": [layer]}],
    }
    assert rows(json.dumps(file), layer=["out/in"]) == ["green blue"]


def test_a_dry_run_lists_every_layer_and_its_tiles():
    survey = survey_map_file(LAYERS.encode(), ImportOptions())
    assert [(x["name"], x["visible"], x["used"], x["hexes"]) for x in survey["layers"]] == [
        ("Ground", True, True, 4),
        ("Détails/Towns", True, True, 1),
        ("Secret/Towns", False, False, 1),
    ]
    assert survey["layers"][0]["tiles"][0] == {"gid": 1, "count": 2}
    assert [tuple(word.values()) for word in survey["words"]] == [
        ("1", 2, "Yellow", "yellow", True),
        ("2", 1, "green", "green", True),
        ("10", 1, None, "10", False),
        ("3", 1, "blue", "blue", True),
    ]


def test_a_dry_run_lists_the_layers_of_a_file_that_makes_no_map_yet():
    file = files.tmx(Drawn({(0, 0): "blue", (900, 0): "green"}), infinite=True).encode()
    survey = survey_map_file(file, ImportOptions())
    assert (survey["map"], survey["layers"][0]["hexes"]) == (None, 2)
    assert "from 0,0 to 900,0" in survey["obstacle"]


def test_a_canvas_that_is_too_large_is_cropped_to_its_tiles():
    map, _ = imported(files.tmx(Drawn({(250, 3): "blue"}), "zlib"), legend=files.LEGEND)
    assert (map.origin, map.rows) == ((250, 3), ((("blue",),),))


def test_a_pictures_level_is_not_its_groups():
    level = '<properties><property name="level" value="3"/></properties>'
    layer = '<layer><data encoding="csv">1,1</data></layer>'
    file = f'<map orientation="hexagonal" width="2" height="1"><group>%s{layer}</group></map>'
    assert imported(file % level)[0].levels == ((3, 3),)
    assert imported(file % f"<imagelayer>{level}</imagelayer>")[0].levels == ()


def test_a_layer_drawn_a_hex_away_is_reported():
    shifted = LAYERS.replace('name="Détails"', 'name="Détails" offsetx="32"')
    assert "'Détails/Towns' is drawn 32, 0 pixels away" in imported(shifted)[1][0]


@pytest.mark.parametrize(
    "file",
    [
        LAYERS.replace("UTF-8", "UTF-16").encode("utf-16"),
        LAYERS.replace("UTF-8", "ISO-8859-15").encode("iso-8859-15"),
        LAYERS.replace("<map ", '<map xmlns="urn:tiled" layers="x" ').encode(),
    ],
)
def test_xml_saved_another_way_is_the_same_map(file):
    assert rows(file, layer=["Détails"]) == [". 10 .", ". . ."]


@pytest.mark.parametrize(
    "declaration",
    [
        '<!ENTITY a "1">',
        '<!ENTITY a SYSTEM "other.txt">',
        '<!ATTLIST layer visible CDATA "0">',
    ],
)
def test_entities_are_refused(declaration):
    with pytest.raises(Unreadable, match="Line 2: XML entities"):
        imported(LAYERS.replace('SYSTEM "map.dtd"', f"[{declaration}]"))


def test_a_tileset_named_in_the_file_is_not_opened(tmp_path):
    tileset = tmp_path / "markers.tsx"
    tileset.write_text('<tileset><tile id="0" type="city"/></tileset>')
    assert rows(LAYERS.replace("../markers.tsx", str(tileset)))[0] == "yellow green+10 ."


@pytest.mark.parametrize(
    ("file", "message"),
    [
        (LAYERS.replace("hexagonal", "staggered"), "'staggered', and must be hexagonal"),
        (LAYERS.replace("<map ", '<map staggeraxis="z" '), r"'z' - at `\$.staggeraxis"),
        (LAYERS.replace("1,2,0,", "1,2,"), "Line 14: layer 'Ground' .* 5 tiles .* calls for 6"),
        (LAYERS.replace("1,2,0,", "1,-2,0,"), "Line 14: .* numbers between commas"),
        (LAYERS.replace("1,2,0,", "1,4294967297,0,"), "too large to be a tile's number"),
        (LAYERS.replace("1,2,0,", "1,&a;2,0,"), "Line 16: XML entities"),
        (LAYERS.replace("</group>", "", 1), "Line 39 is not well-formed"),
        (LAYERS.replace('width="3"', 'width="wide"'), r"\$.width"),
        (files.tmx(ONE, "zlib").replace('"zlib"', '"lzma"'), "compression is 'lzma'"),
        (files.tmx(ONE, "zlib").replace('"zlib"', '"zstd"'), "zstd data is damaged"),
        (files.tmx(ONE, "base64").replace("AAA", "A!A"), "base64 data is damaged"),
        ('<?xml version="1.0"?><tileset/>', "holds 'tileset', and not a map"),
        (LAYERS.encode("utf-16"), "Line 1 is not well-formed XML .encoding"),
        (LAYERS.replace("UTF-8", "runes"), "Line 1 is not well-formed XML .*runes"),
        ('{"type": "tileset", "tilewidth": 32}', "not a tileset"),
        ('{"orientation": "hexagonal", "layers": []}', "have no tiles"),
    ],
)
def test_a_faulty_file_is_refused_with_its_cause(file, message):
    with pytest.raises(Refusal, match=message):
        imported(file)
