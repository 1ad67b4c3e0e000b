import pytest

from service.formats.documents.built_ins import built_ins
from service.formats.documents.maps import MAP
from service.rules.hexes import Hex
from service.rules.sight.detection import Hexside
from service.rules.sight.sight import Sight
from service.rules.terrain import Board
from tests.support.boards import LEGEND, chart

DEMO = built_ins(MAP)["demo"].value


def test_demo_uses_every_color_and_marker():
    assert (DEMO.width, DEMO.height, DEMO.layout, DEMO.origin) == (36, 16, "odd-r", (0, 0))
    assert {key for keys in DEMO.palette for key in keys} == set(LEGEND.values())


def test_no_hex_of_a_line_stands_alone():
    lines = {hex for hex, keys in DEMO.hexes() if "red-brown" in keys}
    assert all(lines.intersection(DEMO.layout.neighbors(hex)) for hex in lines)


def test_on_ice_a_line_crosses_the_whole_map_for_nothing():
    assert Sight(Board(DEMO, chart("F")), Hexside.DEFENDER).line(Hex(0, 7), Hex(35, 7), 0).detected


@pytest.mark.parametrize("name", "TMFHD")
def test_every_world_has_cover_from_the_middle_of_the_map(name):
    seen = (Sight(Board(DEMO, chart(name)), Hexside.DEFENDER).totals_from(Hex(17, 7)) <= 3).mean()
    assert 0.03 < seen < 0.9
