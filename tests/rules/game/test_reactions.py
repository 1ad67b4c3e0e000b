import pytest

from tests.support.boards import plains
from tests.support.games import HIT, MISS, NOON, Table, idle, refused, types, unit, where


def firers(events):
    return [event["unit"] for event in events if event["type"] == "fired"]


def asking(*more, **settings):
    """r1 has entered the first of three hexes, and b1 is asked."""
    units = [unit("r1", "0,0"), unit("r2", "0,0"), unit("b1", "8,0", reaction="ask"), *more]
    table = Table(plains(9, 2), *units, **settings)
    table.do("red", "move", unit="r1", path=["1,0", "2,0", "3,0"])
    return table


@pytest.mark.parametrize(("chart", "shots"), [("F", 3), ("H", 0)])
def test_a_tank_that_crosses_open_ice_draws_fire_from_across_the_map_and_in_murk_none(chart, shots):
    line = [unit(f"b{row}", f"35,{row}") for row in (1, 3, 5)]
    table = Table(plains(36, 8), unit("r1", "1,1"), *line, chart=chart)
    events = table.do("red", "move", unit="r1", to="1,5")
    distances = [event["detection"]["distance"] for event in events if event["type"] == "fired"]
    assert len(distances) == shots
    assert all(distance > 30 for distance in distances)
    assert table.hex_of("r1") == "1,5"
    assert bool(table.news("blue")) == bool(shots)


def test_enemies_fire_by_best_odds_then_id_until_the_mover_is_destroyed():
    enemies = [unit("b3", "8,0"), unit("b2", "8,0"), unit("b9", "8,0", attack=9), unit("b4", "7,0")]
    table = Table(plains(9, 1), unit("r1", "0,0"), unit("r2", "0,0"), *enemies)
    events = table.do("red", "move", unit="r1", to="3,0", dice=MISS + MISS + HIT)
    assert firers(events) == ["b9", "b2", "b3"]
    assert (table.hex_of("r1"), table.unit("r1")["status"]) == ("1,0", "destroyed")
    assert table.unit("b4")["loaded"]


def test_a_reaction_spends_the_shot_and_the_move_goes_on_after_a_miss():
    table = Table(plains(9, 1), unit("r1", "0,0"), unit("b1", "8,0"))
    events = table.do("red", "move", unit="r1", to="3,0")
    assert types(events) == ["moved", "fired", "moved"]
    assert events[1]["text"].startswith("Reaction fire! b1 at 8,0 fires on r1 at 1,0: miss.")
    assert not table.unit("b1")["loaded"]


def test_disruption_stops_the_move_and_the_fire_and_lasts_through_the_next_turn():
    enemies = [idle("b0", "8,0"), unit("b1", "8,0"), unit("b2", "8,0")]
    table = Table(plains(9, 1), unit("r1", "0,0", "j-inf"), *enemies)
    events = table.do("red", "move", unit="r1", to="3,0", dice=[*HIT, 2, 2])
    assert types(events) == ["moved", "fired", "move_stopped"]
    statuses = []
    for side in ("red", "blue", "red"):
        table.do(side, "end_turn")
        statuses.append(table.unit("r1")["status"])
    assert statuses == ["disrupted", "disrupted", "active"]


@pytest.mark.parametrize(
    ("orders", "fires"),
    [
        ({"attack": 2}, True),  # -2: 10 in 36
        ({"attack": 1}, False),  # -3: 8 in 36
        ({"attack": 1, "min_percent": 22}, True),
        ({"attack": 5, "min_percent": 44}, True),  # +1: 16 in 36
        ({"attack": 6, "min_percent": 50}, True),  # +2: exactly half
        ({"attack": 6, "min_percent": 51}, False),
        ({"attack": 9, "reaction": "hold"}, False),
    ],
)
def test_auto_fires_when_its_chance_reaches_min_percent(orders, fires):
    table = Table(plains(9, 1), unit("r1", "0,0"), unit("b1", "8,0", **orders))
    assert bool(firers(table.do("red", "move", unit="r1", to="1,0"))) == fires


def test_auto_waits_for_the_hex_where_its_chance_is_good_enough():
    table = Table("y g y y y", unit("r1", "0,0", move=5), unit("b1", "4,0", min_percent=70))
    shot = table.do("red", "move", unit="r1", to="3,0")[-1]
    assert where(shot["hex"]) == "3,0"  # active defense adds 4 at one hex


def test_ask_pauses_the_move_and_each_side_sees_only_its_part():
    table = asking(unit("g1", "8,1", reaction="hold"))
    common = {"unit": "r1", "hex": {"col": 1, "row": 0}, "waiting_for": "blue", "expires_at": None}
    ahead = [{"col": 2, "row": 0}, {"col": 3, "row": 0}]
    assert table.view("red")["pending"] == common | {"path": ahead}
    assert table.view("blue")["pending"] == common | {"offered": ["b1"]}
    assert table.view("green")["pending"] is table.view("spectator")["pending"] is None
    assert table.view("red")["commands"] == ["set_reaction", "concede"]
    assert [target["id"] for target in table.options("blue", "b1")["targets"]] == ["r1"]
    assert refused(table, "red", "move", unit="r2", to="1,0") == "move_pending"
    assert refused(table, "red", "end_turn") == "move_pending"
    assert refused(table, "red", "pass") == refused(table, "green", "pass") == "not_asked"


def test_a_pass_is_for_one_hex_and_a_react_fires():
    table = asking()
    assert types(table.do("blue", "pass")) == ["move_resumed", "moved", "move_paused"]
    assert types(table.do("blue", "react", unit="b1")) == ["fired", "moved"]
    assert (table.hex_of("r1"), table.view("red")["pending"]) == ("3,0", None)


def test_after_a_react_that_misses_the_other_units_are_still_offered():
    table = asking(unit("b2", "8,0", reaction="ask"), idle("b3", "8,0"))
    assert refused(table, "blue", "react", unit="b3") == "not_asked"
    table.do("blue", "react", unit="b2")
    assert table.view("blue")["pending"]["offered"] == ["b1"]
    table.do("blue", "react", unit="b1", dice=HIT)
    assert (table.hex_of("r1"), table.view("red")["pending"]) == ("1,0", None)


def test_units_on_auto_keep_their_place_in_the_order_around_one_that_asks():
    table = asking(unit("b2", "8,0", attack=9), unit("b3", "8,0", attack=5))
    assert types(table.news("blue")) == ["moved", "fired", "move_paused"]
    assert firers(table.do("referee", "pass")) == ["b3"]


def test_a_hidden_watcher_that_asks_acts_as_auto():
    table = Table("y y y c", unit("r1", "0,0", ew=2), unit("b1", "3,0", reaction="ask"))
    assert types(table.do("red", "move", unit="r1", to="1,0")) == ["moved", "fired_on"]


def test_a_watcher_is_asked_if_the_mover_detects_it_from_the_hex_just_entered():
    table = Table("y c y c", unit("r1", "0,0"), unit("b1", "3,0", reaction="ask"))
    events = table.do("red", "move", unit="r1", to="2,0")
    assert types(events) == ["moved", "spotted", "move_paused"]


def test_after_the_timeout_a_side_acts_as_auto_for_the_rest_of_the_move():
    table = asking(unit("b2", "8,0", reaction="ask", min_percent=100), reaction_timeout_s=60)
    assert table.rules.standing(table.state).deadline == NOON + 60
    assert table.view("red")["pending"]["expires_at"] == "2027-01-15T08:01:00Z"
    events = table.do("referee", "timeout")
    assert (types(events), firers(events)) == (["move_resumed", "fired", "moved"], ["b1"])
    assert table.rules.standing(table.state).deadline is None


@pytest.mark.parametrize(
    ("side", "hex", "active"), [("blue", "3,0", "red"), ("red", "1,0", "blue")]
)
def test_a_concession_ends_a_pause_while_others_play_on(side, hex, active):
    table = asking(idle("g1", "8,1"))
    table.do(side, "concede")
    view = table.view("referee")
    assert (view["pending"], table.hex_of("r1"), view["active_side"]) == (None, hex, active)
