import pytest

from service.errors import Forbidden, Invalid, NotNow
from tests.support.battles import BLUE, RED, Table, types, unit


def test_both_sides_marks_count_when_either_starts_the_turn():
    tanks = [unit("r1"), unit("r2"), unit("b1", side="blue"), unit("b2", side="blue")]
    table = Table("really-cold", units=tanks)
    table.turn()
    table.do("mark", by=BLUE, unit="b1", moved=True)
    assert table.do("mark", by=RED, unit="b1", moved=True) == []
    table.do("mark", by=RED, unit="r2", moved=True)
    table.do("mark", by=RED, unit="r2", moved=False)
    assert [id for id, each in table.units.items() if each["moved"]] == ["b1"]
    table.turn(1, 1, by=RED, moved=["r1"])
    assert [id for id, each in table.units.items() if each["stalled"]] == ["r2", "b2"]
    assert not any(each["moved"] for each in table.units.values())
    table.do("undo")
    assert table.units["b1"]["moved"]


def test_a_turn_that_both_name_is_rolled_once():
    table = Table()
    table.do("start_turn", by=RED, turn=1)
    for turn, why in (1, "has already been rolled"), (3, "must wait for turn 2"):
        with pytest.raises(NotNow, match=why):
            table.do("start_turn", by=BLUE, turn=turn)
    assert table.view["turn"] == 1


def test_an_engaged_predator_stays_put_until_the_mark_is_lifted():
    table = Table("predators")
    while not table.view["predators"]:
        table.do("start_turn")
    with pytest.raises(NotNow):
        table.do("mark", predator="predator-1", engaged=True)
    table.do("place_predator", x=30, y=0)
    table.do("mark", by=BLUE, predator="predator-1", engaged=True)
    assert table.view["predators"][0]["engaged"]
    assert types(table.do("start_player_turn")) == ["player_turn_started"]
    table.do("mark", by=RED, predator="predator-1", engaged=False)
    assert "predator_moved" in types(table.do("start_player_turn"))


@pytest.mark.parametrize("fields", [{}, {"moved": True}, {"unit": "r1", "engaged": True}])
def test_a_mark_is_on_a_unit_or_on_a_predator(fields):
    with pytest.raises(Invalid, match="Give `unit` and `moved`"):
        Table(units=[unit("r1")]).do("mark", **fields)


def test_the_planet_judges_an_added_or_edited_unit():
    table = Table("airless")
    table.do("add_unit", by=RED, unit=unit("squad", "infantry"))
    assert table.units["squad"]["status"] == "barred"
    (told,) = table.do("edit_unit", by=RED, unit="squad", suited=True)
    assert told["text"] == "Edited: squad, now suited. It may take part."
    assert table.units["squad"]["status"] == "active"
    with pytest.raises(Forbidden):
        table.do("edit_unit", by=BLUE, unit="squad", suited=False)
    with pytest.raises(Forbidden):
        table.do("add_unit", by=BLUE, unit=unit("spy"))
    with pytest.raises(Invalid):
        table.do("add_unit", unit=unit("squad"))
    assert table.reloaded() == table.state
    table.do("undo")
    assert table.units["squad"]["status"] == "barred"
    table.do("undo")
    assert table.units == {}


def test_an_open_topped_vehicle_is_never_enclosed(owner):
    buggy = unit("buggy", enclosed=True, open_topped=True)
    planet = {"type": "lifeless-rock", "traits": ["airless"]}
    setup = {"planet": planet, "sides": [{"id": "red"}], "units": [buggy, unit("a", enclosed=True)]}
    battle = owner.post("/v1/battles", setup, 201)
    assert [each["eligible"] for each in battle["units"]] == [False, True]
    table = Table("airless", units=[unit("tank", enclosed=True)])
    table.do("add_unit", unit=buggy)
    table.do("edit_unit", unit="tank", open_topped=True)
    assert [each["eligible"] for each in table.units.values()] == [False, False]


def test_a_unit_has_its_sides_faction_unless_it_names_one():
    units = [unit("boyz", "infantry"), unit("allies", "infantry", faction="eldar")]
    table = Table("biohazard", sides=[{"id": "red", "faction": "orks"}], units=units)
    table.do("add_unit", unit=unit("more", "infantry"))
    assert [each["eligible"] for each in table.units.values()] == [True, False, True]


def test_a_geyser_is_put_where_it_really_stands():
    table = Table("active-tectonics", geyser_die=6)
    before = table.view["setup"]["geysers"]
    table.do("place_geyser", by=BLUE, geyser="G1", x=10.2, y=47)
    assert table.view["setup"]["geysers"] == [{"id": "G1", "x": 10, "y": 47}, *before[1:]]
    table.rules.check(table.state)
    with pytest.raises(Invalid):
        table.do("place_geyser", geyser="G1", x=10, y=49)
    table.do("undo")
    assert table.view["setup"]["geysers"] == before
