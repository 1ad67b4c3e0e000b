import pytest

from service.rules.game.play.undo import DEPTH
from tests.support.boards import plains
from tests.support.games import HIT, NOON, Table, idle, refused, types, unit, where

RIDGE = "y y y m m m y y y y y"  # nobody sees across it


def views(table):
    return {name: table.view(name) for name in table.names}


def test_a_side_may_undo_only_where_the_game_allows_it():
    table = Table(RIDGE, unit("r1", "0,0"), unit("b1", "10,0"))
    table.do("red", "move", unit="r1", to="1,0")
    assert refused(table, "red", "undo") == "undo_not_allowed"


def test_an_undo_is_whole_and_is_shown_only_to_those_who_saw_the_move():
    units = unit("r1", "0,0"), idle("b1", "10,0"), idle("g1", "2,0")
    table = Table(RIDGE, *units, allow_undo=True, objectives=["1,0"])
    before = views(table)
    table.do("red", "move", unit="r1", to="1,0")
    assert refused(table, "blue", "undo") == "nothing_to_undo"
    table.do("red", "undo")
    assert [types(table.news(side)) for side in ("red", "blue", "green")] == [
        ["undone"],
        [],
        ["undone"],
    ]
    commands = before["referee"]["commands"]
    commands.insert(commands.index("add_unit"), "undo")
    before["referee"]["undoes"] = "the last undo"
    assert views(table) == before
    assert refused(table, "red", "undo") == "nothing_to_undo"


def test_each_view_says_what_its_own_undo_would_take_back():
    table = Table(RIDGE, unit("r1", "0,0", name="Lance"), unit("b1", "10,0"), allow_undo=True)

    def undoes():
        return [table.view(name)["undoes"] for name in ("red", "blue", "referee")]

    assert undoes() == [None, None, None]
    table.do("red", "move", unit="r1", to="1,0")
    assert undoes() == ["the move of Lance to 1,0", None, "the last move (Lance)"]
    table.do("red", "end_turn")
    assert undoes() == [None, None, "the end of the last turn"]
    table.do("referee", "add_unit", unit=unit("b2", "9,0"))
    assert undoes()[2] == "the last added unit (b2)"
    table.do("referee", "remove_unit", unit="b2")
    assert undoes()[2] == "the last removal (b2)"


def test_an_undone_move_leaves_no_sighting_behind():
    table = Table(
        "y m m y g", unit("r1", "0,0", ew=0, move=9), idle("b1", "4,0", ew=2), allow_undo=True
    )
    before = table.view("blue")
    table.do("red", "move", unit="r1", path=["1,0", "2,0", "1,0"])
    assert types(table.news("blue")) == ["spotted", "contact_lost"]
    table.do("red", "undo")
    assert (types(table.news("blue")), table.view("blue")) == (["undone"], before)


@pytest.mark.parametrize(
    ("map", "enemy"),
    [
        ("y y y y", unit("b1", "3,0")),  # it fires
        ("y y y c", unit("b1", "3,0")),  # it fires unseen
        ("y g y g", idle("b1", "3,0")),  # it is spotted
        ("y c y y", idle("b1", "1,0")),  # it is run into
    ],
)
def test_a_move_that_drew_fire_or_showed_something_new_stands(map, enemy):
    table = Table(map, unit("r1", "0,0", ew=2), enemy, allow_undo=True)
    table.do("red", "move", unit="r1", to="1,0")
    assert refused(table, "red", "undo") == "nothing_to_undo"


def test_a_move_stands_once_its_side_has_fired_or_ended_its_turn():
    for command, fields in (("fire", {"unit": "r1", "target": "b1"}), ("end_turn", {})):
        table = Table(plains(6, 1), unit("r1", "0,0"), idle("b1", "5,0"), allow_undo=True)
        table.do("red", "move", unit="r1", to="1,0")
        table.do("red", command, **fields)
        assert refused(table, "red", "undo") == "nothing_to_undo"


def test_a_hidden_command_in_between_does_not_bar_an_undo_and_is_not_undone_by_it():
    table = Table(RIDGE, unit("r1", "0,0"), unit("b1", "10,0"), allow_undo=True)
    table.do("red", "move", unit="r1", to="1,0")
    table.do("blue", "set_reaction", unit="b1", reaction="hold")
    table.do("red", "undo")
    assert (table.hex_of("r1"), table.unit("b1")["reaction"]) == ("0,0", "hold")


def test_the_referee_undoes_any_commands_one_after_another():
    units = unit("r1"), unit("r2", "0,0"), unit("b1", "5,0", reaction="ask"), unit("b2", "5,0")
    table = Table(plains(6, 1), *units)
    games = []
    for name, type, fields in [
        ("red", "deploy", {"unit": "r1", "hex": "0,0"}),
        ("red", "ready", {}),
        ("blue", "ready", {}),
        ("red", "move", {"unit": "r1", "to": "2,0"}),
        ("blue", "react", {"unit": "b1", "dice": HIT}),
        ("red", "fire", {"unit": "r2", "target": "b2", "dice": HIT}),
        ("referee", "remove_unit", {"unit": "r1"}),
        ("referee", "add_unit", {"unit": unit("b3", "4,0")}),
        ("referee", "edit_unit", {"unit": "r2", "ew": 0, "meta": {"a": None}}),
        ("red", "end_turn", {}),
    ]:
        games.append(table.state.game)
        table.do(name, type, **fields)
    while games:
        table.do("referee", "undo")
        assert table.state.game == games.pop()
    assert refused(table, "referee", "undo") == "nothing_to_undo"


def test_the_history_is_bounded():
    table = Table(RIDGE, unit("r1", "0,0"), unit("b1", "10,0"))
    for percent in range(DEPTH + 5):
        table.do("red", "set_reaction", unit="r1", min_percent=percent)
    for _ in range(DEPTH):
        table.do("referee", "undo")
        assert table.news("blue") == []
    assert refused(table, "referee", "undo") == "nothing_to_undo"
    assert table.unit("r1")["min_percent"] == 4


def test_dice_are_never_rewound_even_for_a_unit_removed_and_added_again():
    table = Table(plains(6, 1), unit("r1", "0,0"), unit("b1", "5,0"))
    table.do("red", "fire", unit="r1", target="b1")
    table.do("referee", "undo")
    table.do("red", "fire", unit="r1", target="b1")
    table.do("referee", "remove_unit", unit="r1")
    table.do("referee", "add_unit", unit=unit("r1", "0,0"))
    table.do("red", "fire", unit="r1", target="b1")
    assert table.labels == ["shot/r1/1", "shot/r1/2", "shot/r1/3"]


def test_a_pause_that_is_brought_back_gets_its_whole_time_again():
    units = unit("r1", "0,0"), unit("b1", "5,0", reaction="ask")
    table = Table(plains(6, 1), *units, reaction_timeout_s=60)
    table.do("red", "move", unit="r1", to="1,0")
    table.now += 100
    table.do("referee", "timeout")
    table.do("referee", "undo")
    assert table.rules.standing(table.state).deadline == NOON + 160


def in_a_free_game(b1):
    units = idle("r1", "0,0", ew=0), idle("b1", b1)  # r1 cannot see into the mountains
    return Table("y y m m m y y m m m y", *units, mode="free", allow_undo=True)


@pytest.mark.parametrize(
    ("to", "lookout", "told"), [("1,0", "2,0", "moved"), ("5,0", "7,0", "contact_lost")]
)
def test_a_side_that_missed_a_move_is_not_told_that_it_is_undone(to, lookout, told):
    table = in_a_free_game("10,0")
    table.do("red", "move", unit="r1", to=to)
    assert table.news("blue") == []
    table.do("blue", "move", unit="b1", to=lookout)
    table.do("red", "undo")
    assert types(table.news("blue")) == [told]


def test_an_undo_leaves_a_side_the_sighting_that_it_had_before_the_move():
    table = in_a_free_game("1,0")
    table.do("red", "move", unit="r1", to="5,0")
    table.do("blue", "move", unit="b1", to="10,0")
    table.do("red", "undo")
    assert [(s["id"], where(s["hex"])) for s in table.view("blue")["last_seen"]] == [("r1", "0,0")]
