"""What people do to a JSON map or a .tmx before they send it."""

import json
from pathlib import Path

import pytest

from service.errors import Refusal
from service.formats.documents.maps import map_json
from tests.support.map_files import imported

RIDGE = {"layout": "odd-q", "rows": ["blue green", "yellow brown"]}
TMX = (Path(__file__).parents[3] / "docs" / "ridge.tmx").read_text()


@pytest.mark.parametrize("title", ["My map\n", "# My map\n\n", "Here it is, at last:\r\nRidge\r\n"])
@pytest.mark.parametrize("file", [json.dumps(RIDGE), json.dumps(RIDGE, indent=2), TMX])
def test_text_above_the_file_is_refused_and_not_read_as_hexes(title, file):
    with pytest.raises(Refusal, match="other text above it"):
        imported(title + file)


def test_a_name_with_two_values_is_refused():
    with pytest.raises(Refusal, match="'g' is listed twice"):
        imported('{"rows": ["g"], "legend": {"g": "green", "g": "blue"}}')


def test_a_name_repeated_with_its_value_is_harmless():
    map, _ = imported('{"rows": ["g"], "legend": {"g": "green", "g": "green"}}')
    assert map_json(map)["rows"] == ["green"]
