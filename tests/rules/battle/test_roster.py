import pytest

from service.errors import Invalid, NotNow
from service.formats.documents.planet_tables import PLANET_TABLE
from service.rules.editions import FIRST
from tests.support.battles import Table, unit
from tests.support.planets import table_with


def enrolled(traits, kind, **flags):
    return Table(*traits.split(), units=[unit("u", kind, **flags)]).units["u"]


@pytest.mark.parametrize(
    ("kind", "flags", "airless", "biohazard"),
    [
        ("infantry", {}, False, False),
        ("infantry", {"suited": True}, True, True),
        ("infantry", {"cybernetic": True}, True, False),
        ("infantry", {"enclosed": True}, False, False),
        ("vehicle", {}, True, True),
        ("vehicle", {"enclosed": False}, False, False),
        ("vehicle", {"open_topped": True}, False, False),
        ("vehicle", {"open_topped": True, "enclosed": True}, False, False),
        ("vehicle", {"open_topped": True, "suited": True}, True, True),
        ("bunker", {}, True, True),
    ],
)
def test_airless_and_biohazard_admit_only_the_protected(kind, flags, airless, biohazard):
    for trait, admitted in ("airless", airless), ("biohazard", biohazard):
        entry = enrolled(trait, kind, **flags)
        assert (entry["eligible"], entry["wound_multiplier"]) == (admitted, 2)
        assert entry["reason"] is None if admitted else entry["reason"].startswith(trait.title())


@pytest.mark.parametrize("faction", ["orks", "Tyranids", " NECRONS ", "Ork"])
def test_three_factions_escape_biohazard_but_not_a_lack_of_air(faction):
    safe = enrolled("biohazard", "infantry", faction=faction)
    assert (safe["eligible"], safe["wound_multiplier"]) == (True, 1)
    both = enrolled("airless biohazard", "infantry", faction=faction)
    assert (both["eligible"], both["wound_multiplier"]) == (False, 2)
    assert "Biohazard" not in both["reason"]


def test_under_both_wounds_double_once_and_both_reasons_are_given():
    entry = enrolled("airless biohazard", "infantry", faction="eldar")
    assert entry["wound_multiplier"] == 2
    assert entry["reason"] == (
        "Airless: only units in full suits, cybernetic bodies, enclosed vehicles and bunkers may"
        " take part. Biohazard: only units in full suits, enclosed vehicles and bunkers may take"
        " part."
    )


@pytest.mark.parametrize(("trait", "inches"), [("low-g", 1), ("high-g", -1), ("mineral-rich", 0)])
def test_gravity_changes_the_pace_of_infantry_alone(trait, inches):
    table = Table(trait, units=[unit("foot", "infantry"), unit("tank")])
    assert [entry["move_modifier"] for entry in table.units.values()] == [inches, 0]
    assert all(u["eligible"] and u["wound_multiplier"] == 1 for u in table.units.values())


HIVE = [{"id": "red", "faction": "Tyranid"}, {"id": "blue"}]


def test_radiation_spares_a_tyranid_vehicle_unless_it_is_not_organic():
    units = [unit("fex"), unit("looted", organic=False), unit("cult", faction="cultists")]
    table = Table("strange-radiation", sides=HIVE, units=units)
    table.do("add_unit", unit=unit("late"))
    table.do("add_unit", unit=unit("spore", side="blue", faction="tyranids"))
    (started,) = table.do("start_turn", [6, 6])
    assert [roll["unit"] for roll in started["rolls"]] == ["looted", "cult"]


def test_the_table_says_which_factions_are_organic():
    body = table_with()
    (trait,) = (each for each in body["traits"] if each["id"] == "strange-radiation")
    trait["hazards"][0]["organic_factions"] = ["Slaugth"]
    units = [unit("fex"), unit("worm", faction="slaugth")]
    table = Table("strange-radiation", sides=HIVE, units=units, table=PLANET_TABLE.read(body).value)
    assert [each["organic"] for each in table.units.values()] == [False, True]


@pytest.mark.parametrize(
    ("listed", "edit", "enclosed", "organic"),
    [
        ({"kind": "infantry"}, {"kind": "vehicle"}, True, True),
        ({"open_topped": True}, {"open_topped": False}, True, True),
        ({}, {"open_topped": True}, False, True),
        ({}, {"faction": "orks"}, True, False),
        ({"faction": "orks"}, {"faction": "tyranids"}, True, True),
        ({"faction": "orks"}, {"faction": "tyranids", "organic": False}, True, False),
        ({"enclosed": False, "organic": False}, {"kind": "vehicle", "name": "U"}, False, False),
    ],
)
def test_an_edit_moves_the_flags_that_were_at_their_defaults(listed, edit, enclosed, organic):
    table = Table("strange-radiation", "airless", sides=HIVE, units=[unit("u") | listed])
    table.do("edit_unit", unit="u", **edit)
    entry = table.units["u"]
    assert (entry["enclosed"], entry["eligible"], entry["organic"]) == (enclosed, enclosed, organic)


def test_a_battle_of_the_first_edition_encloses_no_vehicle_by_default():
    table = Table("airless", edition=FIRST, units=[unit("old"), unit("foot", "infantry")])
    table.do("add_unit", unit=unit("late"))
    table.do("edit_unit", unit="foot", kind="vehicle")
    assert [each["eligible"] for each in table.units.values()] == [False] * 3


def test_a_barred_unit_takes_no_part():
    table = Table("airless", "strange-radiation", units=[unit("buggy", open_topped=True)])
    assert table.turn() == []
    with pytest.raises(NotNow, match="barred"):
        table.do("night_sight", unit="buggy", distance=3)


@pytest.mark.parametrize(
    ("setup", "pointer"),
    [
        ({"units": [unit("a"), unit("a")]}, "/units/1/id"),
        ({"units": [unit("a", side="green")]}, "/units/0/side"),
        ({"sides": [{"id": "red"}, {"id": "red"}]}, "/sides/1/id"),
    ],
)
def test_a_faulty_roster_is_pointed_at(setup, pointer):
    with pytest.raises(Invalid) as refusal:
        Table(**setup)
    assert refusal.value.faults[0].pointer == pointer
