import pytest

from tests.support.games import Table, idle, refused, types, unit, where

RIDGE = "y y y m m m y y y y y"  # nobody sees across it


@pytest.fixture
def table():
    return Table(
        RIDGE, unit("r1", "0,0"), idle("b1", "2,0"), idle("b2", "10,0"), objectives=["4,0"]
    )


@pytest.mark.parametrize(
    ("type", "fields"),
    [
        ("add_unit", {"unit": unit("b2", "0,0")}),
        ("edit_unit", {"unit": "r1", "ew": 9}),
        ("remove_unit", {"unit": "b2"}),
        ("edit_side", {"side": "red", "name": "Crimson", "meta": {"user": "2"}}),
        ("set_objective", {"hex": "4,0", "side": "red"}),
        ("end_game", {}),
    ],
)
def test_only_the_referee_corrects(table, type, fields):
    assert refused(table, "red", type, **fields) == "referee_only"


def test_an_added_unit_is_told_to_its_side_and_to_those_who_detect_it(table):
    table.do("referee", "add_unit", unit=unit("b3", "9,0", meta={"token": 7}))
    assert (table.news("blue")[0]["unit"]["meta"], table.news("red")) == ({"token": 7}, [])
    table.do("referee", "add_unit", unit=unit("r2", "7,0"))
    assert types(table.news("red")) == ["unit_added", "spotted"]
    assert types(table.news("blue")) == ["spotted"]
    assert refused(table, "referee", "add_unit", unit=unit("r2", "8,0")) == "id_taken"
    assert refused(table, "referee", "add_unit", unit=unit("r3", "9,0")) == "enemy_hex"
    assert refused(table, "referee", "add_unit", unit=unit("r3")) == "invalid"


def test_a_game_holds_five_hundred_units_at_most():
    table = Table("y", *(unit(f"r{n}", "0,0") for n in range(500)), mode="free")
    assert refused(table, "referee", "add_unit", unit=unit("b1", "0,0")) == "too_many_units"


def test_an_edit_changes_what_is_given_and_keeps_the_rest(table):
    before = table.unit("b1")
    (edited,) = table.do("referee", "edit_unit", unit="b1", ew=5, loaded=False, hex="1,0")
    changes = {"ew": 5, "loaded": False, "hex": {"col": 1, "row": 0}}
    assert table.unit("b1") == edited["unit"] == before | changes
    assert edited["text"] == "The referee corrects b1: hex 1,0, ew 5 and loaded no."
    assert table.news("red")[0]["changed"] == ["hex", "ew"]
    table.do("referee", "edit_unit", unit="b1", unit_type="a-inf", attack=9)
    after = table.unit("b1")
    assert (after["class"], after["ew"], after["attack"]) == ("armored-infantry", 3, 9)


def test_an_edit_of_secrets_is_not_told_to_the_enemy(table):
    table.do("referee", "edit_unit", unit="b1", reaction="ask", moved=True, meta={"a": 1})
    assert table.news("red") == []


def test_a_unit_edited_out_of_sight_is_remembered_as_it_was(table):
    table.do("referee", "edit_unit", unit="b1", hex="9,0", name="Secret")
    (lost,) = table.news("red")
    assert [(where(s["hex"]), s["name"]) for s in lost["last_seen"]] == [("2,0", None)]


def test_the_referee_destroys_and_revives(table):
    table.do("referee", "edit_unit", unit="b1", status="destroyed")
    assert (table.unit("b1", "red")["status"], table.enemies("blue")) == ("destroyed", [])
    table.do("referee", "edit_unit", unit="b1", status="disrupted")
    assert (table.unit("b1", "red")["status"], table.enemies("blue")) == ("disrupted", ["r1"])


def test_a_unit_removed_unseen_is_still_remembered(table):
    table.do("referee", "edit_unit", unit="b1", hex="9,0")
    table.do("referee", "remove_unit", unit="b1")
    assert table.news("red") == []
    assert [sighting["id"] for sighting in table.view("red")["last_seen"]] == ["b1"]


def test_a_side_that_corrections_leave_with_nothing_goes_out_when_the_turn_ends(table):
    table.do("referee", "remove_unit", unit="r1")
    assert table.view("blue")["status"] == "playing"
    assert table.do("red", "end_turn")[-1]["result"]["winners"] == ["blue"]


def test_the_units_of_a_paused_move_cannot_be_corrected_but_its_way_can_be_blocked(table):
    table.do("blue", "set_reaction", unit="b1", reaction="ask")
    table.do("red", "move", unit="r1", path=["1,0", "0,0"])
    for id in ("r1", "b1"):
        assert refused(table, "referee", "remove_unit", unit=id) == "move_pending"
    for n in (2, 3, 4):
        table.do("referee", "add_unit", unit=unit(f"r{n}", "0,0"))
    assert table.do("referee", "pass")[-1]["reason"] == "hex_full"


def test_the_referee_scores_the_game_or_names_the_winners(table):
    table.do("referee", "set_objective", hex="4,0", side="red")
    assert table.news("red") == []
    assert refused(table, "referee", "end_game", winners=["reed"]) == "unknown_name"
    assert table.do("referee", "end_game")[0]["result"]["winners"] == ["red"]
    other = Table(RIDGE, unit("r1", "0,0"), unit("b1", "9,0"))
    (ended,) = other.do("referee", "end_game", winners=["blue"], note="@everyone out of time")
    assert ended["result"]["winners"] == ["blue"]
    assert "@" not in ended["text"]


def test_changed_values_are_listed_in_the_order_that_kept_exports_have():
    table = Table("y y", unit("r1", "0,0", "a-inf"), unit("b1", "1,0"))
    (edited,) = table.do("referee", "edit_unit", unit="r1", unit_type="nu3", active_defense=False)
    values = ["class", "ew", "attack", "defense", "move", "weapon", "range", "active_defense"]
    assert edited["changed"] == ["type", *values]
