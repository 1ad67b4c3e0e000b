from tests.support.boards import plains
from tests.support.games import Table, idle, unit


def table(*more, **settings):
    return Table(plains(4, 1), idle("r1", "0,0"), idle("b1", "3,0"), *more, **settings)


def test_a_game_that_leaves_nobody_standing_says_so():
    game = table()
    for id in ("r1", "b1"):
        game.do("referee", "remove_unit", unit=id)
    assert game.do("red", "end_turn")[-1]["text"].startswith("No side is left. It is a draw.")


def test_a_side_that_is_out_is_told_so_while_others_play_on():
    game = table(idle("g1", "2,0"))
    game.do("blue", "concede")
    assert game.view("blue")["text"] == "Turn 1 of 20: red to play.\nYour side is out of the game."


def test_a_piece_put_down_where_it_was_stays():
    assert table(mode="free").do("red", "move", unit="r1", to="0,0")[0]["text"] == (
        "r1 stays at 0,0."
    )


def test_a_unit_with_a_blank_name_is_called_by_its_id():
    game = table(idle("r2", "0,0", name=" "))
    assert game.do("red", "move", unit="r2", to="1,0")[0]["text"] == "r2 moves from 0,0 to 1,0."


def test_a_type_is_called_by_its_name_and_without_one_by_its_id():
    game = Table(
        plains(4, 1),
        unit("r1", "0,0", "scout"),
        unit("b1", "3,0", "mortar"),
        ruleset="classic-hills",
    )
    assert "Spotted: b1 (Mortar crawler) at 3,0." in [each["text"] for each in game.events("red")]
    game.do("referee", "edit_unit", unit="r1", unit_type="lancer")
    assert "red: r1 (Lancer walker) at 0,0." in game.view("red")["text"]
    assert "red: r1 (ZETA5) at 0,0." in table().view("red")["text"]
