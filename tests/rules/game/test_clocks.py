"""Time limits for turns, deployments and answers."""

import pytest

from service.errors import Invalid
from tests.support.games import NOON, Table, actor, idle, refused, types, unit

FIELD = "y y y y y y y y y"


def timed(*more, settings=None, **clock):
    units = unit("r1", "0,0"), unit("r2", "0,0"), unit("b1", "8,0", reaction="ask"), *more
    return Table(FIELD, *units, clock={"turn_s": 100} | clock, **settings or {})


def deadline(table, name="referee"):
    found = table.rules.standing(table.state, actor(name)).deadline
    return found and found - NOON


def at(table, seconds, name, type, /, **fields):
    table.now = NOON + seconds
    return table.do(name, type, **fields)


def run_out(table, late=0):
    return at(table, deadline(table) + late, "referee", "timeout")


def test_each_turn_has_its_whole_time_however_late_the_last_one_ended():
    table = timed(on_timeout="end_turn")
    assert deadline(table, "blue") == deadline(table, "spectator") == 100
    table.now += 99
    assert refused(table, "referee", "timeout") == "not_asked"
    assert types(run_out(table, late=5000)) == ["timed_out", "turn_started"]
    assert table.news("spectator")[0]["side"] == "red"
    assert deadline(table) == 5200


def test_the_clock_stops_in_a_pause_and_the_answers_of_one_turn_share_their_time():
    table = timed()
    at(table, 30, "red", "move", unit="r1", to="2,0")
    assert deadline(table) == deadline(table, "spectator") == 130
    assert types(table.news("spectator")) == ["deadline_changed"]
    at(table, 110, "blue", "pass")  # which pauses again in the next hex
    assert deadline(table) == 130
    assert "timed_out" not in types(run_out(table))
    assert (deadline(table), table.view("red")["sides"][1]["timeouts"]) == (200, 0)
    table.do("referee", "edit_unit", unit="b1", loaded=True)
    assert types(table.do("red", "move", unit="r2", to="1,0")) == ["moved", "fired"]
    table.do("red", "end_turn")
    table.do("blue", "end_turn")
    at(table, 140, "red", "move", unit="r2", to="0,0")
    assert deadline(table) == 240


def test_a_reaction_timeout_is_for_each_pause():
    table = timed(settings={"reaction_timeout_s": 10})
    at(table, 30, "red", "move", unit="r1", to="2,0")
    at(table, 39, "blue", "pass")
    assert deadline(table) == 49
    at(table, 45, "blue", "pass")
    assert deadline(table) == 115


def test_a_third_team_is_shown_no_deadline_but_its_own():
    table = timed(idle("g1", "7,0"))
    names = "referee", "red", "blue", "green", "spectator"
    assert [deadline(table, name) for name in names] == [100, 100, None, None, None]
    at(table, 30, "red", "move", unit="r1", to="1,0")
    assert [deadline(table, name) for name in names] == [130, 130, 130, None, None]
    assert table.rules.standing(table.state, actor("green")).waiting_for == ["red"]
    table.do("referee", "extend", seconds=5)
    assert [len(table.news(name)) for name in names] == [1, 1, 1, 0, 0]


def test_the_computer_finishes_a_late_turn_and_timeouts_in_a_row_concede():
    table = timed(strikes=2)

    def round(red_is_late):
        if red_is_late:
            run_out(table)
            assert (table.rules.standing(table.state).computer_turn.side, deadline(table)) == (
                "red",
                None,
            )
        table.do("red", "end_turn")
        assert not table.rules.standing(table.state).computer_turn
        table.do("blue", "end_turn")
        return table.view("blue")["sides"][0]["timeouts"]

    assert [round(True), round(False), round(True)] == [1, 0, 1]
    assert types(run_out(table)) == ["timed_out", "side_out", "game_ended"]
    assert table.view("red")["result"]["winners"] == ["blue"]


def test_a_late_deployment_is_finished_by_the_computer():
    table = timed(unit("r3"), on_timeout="end_turn")
    at(table, 50, "blue", "ready")
    assert deadline(table) == 100
    assert [(each["side"], each["then"]) for each in run_out(table)] == [("red", "computer")]
    assert table.rules.standing(table.state).computer_turn.side == "red"
    table.do("red", "deploy", unit="r3", hex="1,0")
    at(table, 120, "red", "ready")
    assert (deadline(table), table.rules.standing(table.state).computer_turn) == (220, None)


def test_sides_that_run_out_together_draw():
    table = timed(unit("r3"), on_timeout="concede")
    run_out(table)
    assert table.view("red")["result"]["winners"] == []


def test_the_computers_own_sides_have_no_deadline():
    table = timed(settings={"sides": [{"id": "red", "computer": "recruit"}, {"id": "blue"}]})
    assert deadline(table) is None
    assert refused(table, "referee", "extend", seconds=1) == "no_clock"
    at(table, 500, "referee", "edit_side", side="red", computer="off")
    assert deadline(table) == 600


def test_the_referee_extends_a_deadline_and_an_undone_timeout_gives_the_whole_time():
    table = timed(on_timeout="end_turn")
    assert refused(table, "red", "extend", seconds=50) == "referee_only"
    at(table, 10, "referee", "extend", seconds=50)
    assert (deadline(table), types(table.news("blue"))) == (150, ["deadline_changed"])
    at(table, 20, "referee", "undo")
    assert deadline(table) == 100
    run_out(table)
    at(table, 110, "referee", "undo")
    view = table.view("red")
    assert (deadline(table), view["active_side"], view["sides"][0]["timeouts"]) == (210, "red", 0)


def test_a_held_clock_runs_only_once_it_is_started():
    table = timed(held=True)
    table.do("red", "move", unit="r1", to="1,0")
    assert deadline(table) is None
    at(table, 900, "referee", "start_clock")
    assert deadline(table) == 1000
    at(table, 950, "blue", "pass")
    assert deadline(table) == 1050
    assert refused(table, "referee", "start_clock") == "no_clock"


def test_a_free_game_has_no_clock():
    with pytest.raises(Invalid, match="strict"):
        timed(settings={"mode": "free"})
