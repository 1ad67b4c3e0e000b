import re

import pytest

from service.errors import Invalid
from service.formats.documents.planet_tables import PLANET_TABLE
from service.formats.documents.planets import PLANET, complete_planet
from service.rules.planet.rolling import planet_report, roll_planet, roll_planets
from tests.support.planets import STANDARD, STANDARD_DOCUMENT, table_with


def completed(**request):
    return complete_planet(STANDARD, request, "fresh")


def test_the_standard_table_has_17_traits_and_can_be_posted_back():
    assert (len(STANDARD.types), len(STANDARD.traits)) == (7, 17)
    assert PLANET_TABLE.read(STANDARD_DOCUMENT.json()).hash == STANDARD_DOCUMENT.hash


def test_a_new_type_needs_only_an_id_and_a_range():
    table = PLANET_TABLE.read({"types": [{"id": "Ocean", "roll_from": 1, "roll_to": 100}]})
    planet = roll_planet(table.value, "x")
    assert (planet.type, planet.chart, planet.traits) == ("ocean", "T", ())
    assert re.fullmatch(r"GL-\d{4}", planet.name)
    assert PLANET_TABLE.read(table.json()).hash == table.hash


def test_a_type_without_a_range_comes_up_only_when_asked_for():
    table = table_with()
    table["types"].insert(0, {"id": "ocean"})
    value = PLANET_TABLE.read(table).value
    assert roll_planet(value, "x", "ocean").type == "ocean"
    assert roll_planets(value, "x", 200) == roll_planets(STANDARD, "x", 200)


@pytest.mark.parametrize(
    ("path", "value", "pointer", "words"),
    [
        ("types/0/roll_to", 12, "types/1/roll_from", "gap: no type takes 13 to 15"),
        ("types/0/roll_from", 2, None, "gap: no type takes 1."),
        ("types/6/roll_to", 99, None, "gap: no type takes 100"),
        ("types/0/roll_to", 17, "types/1/roll_from", "'jungle' both take 16 to 17"),
        ("types/1/roll_to", 3, None, "runs backward"),
        ("types/1/roll_to", None, None, "Give both"),
        ("types/1/id", "ICE", "types/5/id", "'ice' is listed twice"),
        ("traits/1/id", "airless", None, "listed twice"),
        ("types/0/characteristics/0/one_of/0", "airles", None, "Did you mean 'airless'"),
        ("types/0/characteristics/3/one_of/0", "low-g", None, "'low-g' is listed twice"),
        ("types/3/chart_with/0/trait", "foggy", None, "Unknown trait"),
        ("types/0/scenery/coverage_percent", 90, None, "from 0 to 50"),
        ("types/4/predator_placement/scatter_dice", None, None, "Give `scatter_dice`"),
        ("types/3/predator_placement/features/0", "marsh", None, "Did you mean 'marshes'"),
        ("types/1/predator_placement/features", ["marshes"], None, "only when `where`"),
        (
            "traits/8/hazards/0/conditions/night",
            False,
            "traits/8/hazards/0/conditions/cover_save",
            "needs `night`",
        ),
        ("colonized_as", "settled", None, "Unknown trait"),
        ("traits/3/hazards/0/kind", "tectonic", None, "Did you mean 'tectonics'"),
        ("traits/3/hazards/0/up_to", 7, None, "A d6 cannot show 7"),
        ("traits/3/hazards/0/geyser_dice", "5d6", None, "29 geysers"),
        ("traits/3/hazards/0/results/1/up_to", 1, None, "above the 1 before it"),
        ("traits/3/hazards/0/results/3/up_to", 6, None, "but the last"),
        ("traits/7/hazards/0/profile", {"\0": 1}, None, "printable"),
        ("pieces/0/length", [9, 4], None, "least first"),
        ("table_size/deployment_depth", 24, None, "at most 20 deep"),
    ],
)
def test_a_faulty_table_is_told_its_real_fault(path, value, pointer, words):
    with pytest.raises(Invalid) as refusal:
        PLANET_TABLE.read(table_with(**{path.replace("/", "__"): value}))
    (fault,) = refusal.value.faults
    assert fault.pointer == f"/{pointer or path}"
    assert words in fault.detail


def test_a_rolled_planet_is_stored_as_it_is_whatever_table_rolled_it():
    other = PLANET_TABLE.read({"types": [{"id": "ocean", "roll_from": 1, "roll_to": 100}]}).value
    for planet in [*roll_planets(STANDARD, "x", 30), roll_planet(other, "x")]:
        rolled = planet_report(planet)
        document = PLANET.read(completed(**rolled))
        assert document.json() == rolled | {"colonized": False}
        assert document.value == planet


def test_a_bare_request_is_rolled_and_keeps_its_name():
    assert completed()["seed"] == "fresh"
    named = completed(seed="ganymede", name="Home")
    assert named["endowment"] == planet_report(roll_planet(STANDARD, "ganymede"))["endowment"]
    assert named["text"].startswith("Home, a swamp planet")


def test_a_written_planet_gets_its_chart_and_yield_from_the_table():
    planet = completed(type=" Swamp", traits=["Misty", "mineral-rich"], colonized=True)
    assert (planet["chart"], planet["type_roll"], planet["colonized"]) == ("H", None, True)
    assert planet["endowment"]["raw"] == sum(planet["endowment"]["dice"]) - 6 + 5
    assert completed(type="volcano", traits=[])["traits"] == []


def test_colonizing_adds_nothing_to_the_yield():
    assert completed(colonized=True)["endowment"] == completed()["endowment"]


def test_a_yield_may_be_set_outright_but_not_against_its_own_dice():
    planet = completed(endowment={"tons_per_turn": 40})
    assert PLANET.read(planet).value.endowment.tons_per_turn == 40
    planet["endowment"]["tons_per_turn"] = 41
    with pytest.raises(Invalid, match="`tons_per_turn` alone"):
        completed(**planet)


@pytest.mark.parametrize(
    ("traits", "words"), [(["misty", "mysty"], "Did you mean"), (["misty", "Misty"], "twice")]
)
def test_a_written_planets_faulty_trait_is_pointed_at(traits, words):
    with pytest.raises(Invalid, match=words) as refusal:
        completed(type="swamp", traits=traits)
    assert refusal.value.faults[0].pointer == "/traits/1"
