import pytest

from service.formats.documents.generated_maps import generate_map
from service.formats.documents.maps import map_json
from service.rules.hexes import Layout
from tests.support.clients import faults

PATH = "/v1/maps/generate"


def test_every_field_of_the_request_shapes_the_map(anyone):
    asked = {"seed": 7, "width": "9", "height": 5, "layout": "even-q", "planet_type": " Ice "}
    expected = map_json(generate_map("7", 9, 5, Layout.EVEN_Q, "ice"))
    assert anyone.post(PATH, asked | {"name": "Floe"}) == expected | {"name": "Floe", "seed": "7"}


def test_an_empty_request_gives_a_new_map_and_the_seed_that_repeats_it(anyone):
    first, second = anyone.post(PATH), anyone.post(PATH)
    assert (len(first["rows"][0].split()), len(first["rows"])) == (36, 16)
    assert first["rows"] != second["rows"]
    assert anyone.post(PATH, {"seed": first["seed"]}) == first


def test_a_generated_map_can_be_used_and_stored_as_it_is(owner):
    map = owner.post(PATH, {"seed": "io", "width": 6, "height": 4})
    units = {"firer": {"hex": "0,0", "ew": 99}, "target": {"hex": "5,3"}}
    assert owner.post("/v1/detection", {"map": map, "chart": "D"} | units)["detected"]
    assert owner.post("/v1/maps", map, 201)["rows"] == map["rows"]


@pytest.mark.parametrize(
    ("field", "value", "hint"),
    [
        ("width", 0, "1 to 200"),
        ("height", 201, "1 to 200"),
        ("layout", "odd", "odd-"),
        ("planet_type", "jungel", "'jungle'"),
    ],
)
def test_a_bad_field_is_named_with_its_fix(anyone, field, value, hint):
    assert hint in faults(anyone.post(PATH, {field: value}, 422))[f"/{field}"]
