"""Steps, retreats, zones of control, and combined and indirect fire, in play."""

import pytest

from service.rules.hexes import Hex
from tests.support.boards import drawn, hill_chart
from tests.support.classic import BACK, EXCHANGE, HIT, PIN, REPULSE, ROUT, classic
from tests.support.games import Table, actor, refused, types, unit, where

FIELD = "y y y y y y\ny y y y y y\ny y y y y y"


def foot(id, hex, **values):
    return unit(id, hex, "foot", **values)


def table_of(map, *units, fog=True, **rules):
    return Table(map, *units, ruleset=classic(**rules), fog=fog)


def reach(table, id):
    return {where(step["hex"]): step for step in table.options("red", id)["reachable"]}


def test_without_reactions_nobody_fires_on_a_mover_and_there_are_no_orders():
    table = table_of(FIELD, foot("r1", "0,0"), foot("b1", "5,0", reaction="ask"))
    assert types(table.do("red", "move", unit="r1", to="3,0")) == ["moved"]
    assert refused(table, "red", "set_reaction", unit="r1", reaction="hold") == "no_reactions"
    assert "set_reaction" not in table.view("red")["commands"]


def test_without_fog_all_see_the_map_but_a_shot_needs_detection():
    units = foot("r1", "0,0"), foot("b1", "4,0"), foot("b2", "5,0", arrives=2)
    table = table_of("y m m y y y", *units, fog=False)
    assert table.enemies("red") == ["b1"]
    assert [each["id"] for each in table.view("spectator")["units"]] == ["r1", "b1"]
    assert refused(table, "red", "fire", unit="r1", target="b1") == "not_detected"
    table.do("referee", "edit_unit", unit="b2", attack=9)
    assert not table.news("spectator")
    table.do("red", "end_turn")
    table.do("blue", "move", unit="b1", to="3,0")
    assert types(table.news("red")) == types(table.news("spectator")) == ["moved"]


def test_without_fog_a_side_that_left_before_play_still_sees_the_map():
    table = table_of(FIELD, foot("r1", "0,0"), foot("b1", "5,0"), foot("g1", None), fog=False)
    table.do("green", "concede")
    for side in "red", "blue":
        assert not table.enemies("green")
        table.do(side, "ready")
    assert table.enemies("green") == ["r1", "b1"]


def test_damage_takes_steps_and_whoever_sees_the_unit_sees_them():
    table = table_of(
        FIELD, foot("r1", "0,0"), foot("r2", "0,1"), foot("b1", "2,0"), foot("b2", "5,2")
    )
    (shot,) = table.do("red", "fire", unit="r1", target="b1", dice=HIT)
    assert (shot["target_steps"], table.unit("b1", "red")["steps"]) == (1, 1)
    (shot,) = table.do("red", "fire", unit="r2", target="b1", dice=HIT)
    assert (shot["target_steps"], shot["target_status"]) == (0, "destroyed")
    table.do("referee", "edit_unit", unit="b1", status="active")
    assert table.unit("b1")["steps"] == 1


@pytest.mark.parametrize(
    ("map", "others", "rules", "end"),
    [
        (FIELD, [], {}, "3,0"),  # the lowest row
        ("y y y y y y\ny y y y y y\ny y y g y y", [], {}, "3,2"),  # the best cover
        (FIELD, [foot("b2", "3,0")], {}, "3,1"),  # a full hex
        (FIELD, [foot("r2", "3,0")], {}, "3,1"),
        (FIELD, [foot("r2", "4,0")], {}, "3,0"),
        (FIELD, [foot("r2", "4,0")], {"zones_of_control": True}, "3,2"),
    ],
)
def test_where_a_unit_retreats_to(map, others, rules, end):
    table = table_of(map, foot("r1", "1,1"), foot("b1", "2,1"), *others, **rules)
    events = table.do("red", "fire", unit="r1", target="b1", dice=BACK)
    assert (types(events), table.hex_of("b1")) == (["fired", "retreated"], end)


@pytest.mark.parametrize(
    ("map", "move", "end"),
    [
        ("y y y y", 4, ("3,0", 3)),
        ("y y y", 4, ("2,0", 2)),
        ("y y", 4, ("1,0", 1)),
        ("y y y y", 0, ("1,0", 1)),
    ],
)
def test_each_hex_that_a_unit_cannot_retreat_costs_a_step(map, move, end):
    table = table_of(map, foot("r1", "0,0"), foot("b1", "1,0", steps=3, move=move))
    table.do("red", "fire", unit="r1", target="b1", dice=ROUT)
    assert (table.hex_of("b1"), table.unit("b1")["steps"]) == end


def test_an_unseen_enemy_bars_a_retreat_and_is_not_shown():
    units = foot("r1", "0,0"), foot("b1", "1,0", ew=0), foot("r2", "2,0")
    table = table_of("y y c", *units)
    table.do("red", "fire", unit="r1", target="b1", dice=BACK)
    assert types(table.news("blue")) == ["fired", "unit_harmed"]
    assert table.news("blue")[1]["text"] == "b1 at 1,0 cannot retreat: 1 step left."
    assert table.enemies("blue") == ["r1"]


def test_a_firer_does_not_follow_a_retreat_out_of_its_sight():
    table = table_of(
        "y y m y", foot("r1", "0,0", ew=1), foot("b1", "1,0", steps=1), foot("b2", "3,0")
    )
    events = table.do("red", "fire", unit="r1", target="b1", dice=ROUT)
    assert (types(events), table.unit("b1")["status"]) == (["fired", "contact_lost"], "destroyed")
    assert [where(each["hex"]) for each in table.view("red")["last_seen"]] == ["1,0"]


def test_a_retreat_ends_a_move_draws_no_reaction_and_takes_no_objective():
    units = foot("r1", "0,0"), foot("b1", "4,0", reaction="ask"), foot("b2", "5,0", reaction="ask")
    table = Table("y y y y y y", *units, ruleset=classic(reactions=True), objectives=["1,0"])
    table.do("red", "move", unit="r1", to="3,0")
    table.do("blue", "pass")
    assert types(table.do("blue", "react", unit="b1", dice=BACK)) == ["fired", "retreated"]
    view = table.view("referee")
    assert (table.hex_of("r1"), view["pending"], view["objectives"][0]["held_by"]) == (
        "1,0",
        None,
        None,
    )


def test_an_exchange_strikes_each_firer_and_an_unseen_firers_loss_stays_hidden():
    units = foot("r1", "1,0"), foot("r2", "0,0"), foot("b1", "2,0", ew=0), foot("b2", "5,0", ew=0)
    table = table_of("c y y y y y", *units)
    shot, *losses = table.do("red", "fire", units=["r1", "r2"], target="b1", dice=EXCHANGE)
    assert (shot["ratio"], shot["units"]) == ("2:1", ["r1", "r2"])
    assert [(each["unit"], each["steps"]) for each in losses] == [("r1", 1), ("r2", 1)]
    assert not any(table.unit(id)["loaded"] for id in ("r1", "r2"))
    assert types(table.news("blue")) == ["fired_on", "unit_harmed"]
    assert "r2" not in str(table.events("blue"))
    assert not table.game.view(actor("blue")).spent


def test_a_repulsed_firer_retreats_from_its_target():
    table = table_of("y y y y", foot("r1", "1,0"), foot("b1", "2,0"))
    table.do("red", "fire", unit="r1", target="b1", dice=REPULSE)
    assert (table.hex_of("r1"), table.hex_of("b1")) == ("0,0", "2,0")


def test_a_watcher_that_its_own_reaction_destroys_no_longer_stops_the_mover():
    units = foot("r1", "0,0", ew=0), foot("b1", "2,1", steps=1), foot("b2", "5,1", reaction="hold")
    table = table_of("y y y y y y\n. . c . . y", *units, reactions=True, zones_of_control=True)
    table.do("red", "move", unit="r1", path=["1,0", "2,0", "3,0"], dice=EXCHANGE)
    assert (table.hex_of("r1"), table.unit("b1")["status"]) == ("3,0", "destroyed")


def test_the_options_offer_a_combined_shot_that_no_unit_can_take_alone():
    ruleset = classic()
    ruleset["firing_table"]["below_first"] = "none"
    units = [foot(f"r{n}", f"0,{n}", attack=n + 1) for n in range(3)]
    table = Table(FIELD, *units, foot("b1", "3,1", defense=8), ruleset=ruleset)
    options = table.options("red", "r0")
    assert not options["targets"]
    assert "fire" in options["commands"]
    assert [each["units"] for each in options["combined"]] == [["r0", "r2"], ["r0", "r2", "r1"]]
    assert refused(table, "red", "fire", units=["r0", "r1"], target="b1") == "too_weak"
    assert refused(table, "red", "fire", units=["r0", "b1"], target="b1") == "not_your_unit"
    (shot,) = table.do("red", "fire", units=["r0", "r2"], target="b1")
    assert shot["odds"] == options["combined"][0]["odds"]
    assert refused(table, "red", "fire", units=["r1", "r2"], target="b1") == "shot_spent"
    alone = table_of(FIELD, *units, foot("b1", "3,1"), combined_fire=False)
    assert refused(alone, "red", "fire", units=["r1", "r2"], target="b1") == "no_combined_fire"


def test_a_move_ends_next_to_an_active_enemy():
    units = foot("r1", "0,0"), foot("r2", "0,1"), foot("b1", "2,1")
    table = table_of("y y y y y\ny . y . .", *units, zones_of_control=True)
    assert sorted(reach(table, "r1")) == ["1,0", "2,0"]
    assert refused(table, "red", "move", unit="r1", path=["1,0", "2,0", "3,0"]) == "zone_of_control"
    table.do("red", "fire", unit="r2", target="b1", dice=PIN)
    assert sorted(reach(table, "r1")) == ["1,0", "2,0", "3,0", "4,0"]


def test_an_undetected_enemys_zone_is_shown_only_by_stopping_a_move():
    def start():
        units = foot("r1", "0,0", ew=0), foot("b1", "2,1")
        return table_of("y y y y y\n. . c . .", *units, zones_of_control=True)

    assert "4,0" in reach(start(), "r1")
    assert types(start().do("red", "move", unit="r1", to="2,0")) == ["moved"]
    _, stopped, spotted = start().do("red", "move", unit="r1", to="4,0")
    assert (stopped["reason"], where(stopped["hex"])) == ("zone_of_control", "2,0")
    assert [each["id"] for each in spotted["units"]] == ["b1"]


def test_no_zone_reaches_across_an_impassable_side():
    walls = [{"between": ["2,1", hex], "terrain": "wall"} for hex in ("2,0", "3,0")]
    map = {"rows": ["field field field field field", ". . field . ."], "edges": walls}
    units = foot("r1", "0,0"), foot("b1", "2,1")
    table = Table(map, *units, chart=hill_chart(), ruleset=classic(zones_of_control=True))
    table.do("red", "move", unit="r1", to="4,0")
    assert table.hex_of("r1") == "4,0"


def test_a_unit_crosses_full_hexes_and_goes_back_if_it_is_stopped_in_one():
    friends = [foot(f"r{n}", f"{n},0", ew=0) for n in (0, 2, 3)]
    table = table_of("y y y y c", *friends, foot("b1", "4,0"), pass_through_friends=True)
    table.do("referee", "edit_unit", unit="r0", move=9)
    far = reach(table, "r0")
    assert sorted(far) == ["1,0", "4,0"]
    assert [where(hex) for hex in far["4,0"]["through"]] == ["2,0", "3,0"]
    assert refused(table, "red", "move", unit="r0", to="2,0") == "hex_full"
    assert refused(table, "red", "move", unit="r0", path=["1,0", "2,0"]) == "hex_full"
    events = table.do("red", "move", unit="r0", path=["1,0", "2,0", "3,0", "4,0"])
    assert types(events) == ["moved", "move_stopped", "spotted", "moved"]
    assert table.hex_of("r0") == "1,0"


def test_the_way_back_outlasts_a_pause():
    units = foot("r1", "0,0"), foot("r2", "1,0"), foot("b1", "4,0", reaction="ask")
    table = table_of("y y y y y", *units, pass_through_friends=True, reactions=True)
    table.do("red", "move", unit="r1", to="2,0")
    table.do("blue", "react", unit="b1", dice=PIN)
    assert (table.hex_of("r1"), table.unit("r1")["status"]) == ("0,0", "disrupted")


def test_an_indirect_unit_fires_on_what_its_side_detects_but_never_reacts_so():
    units = unit("r1", "0,0", "gun"), foot("r2", "3,0", reaction="hold"), foot("b1", "5,0", ew=0)
    table = table_of("y m m c y y y y", *units, foot("b2", "7,0", ew=0), reactions=True)
    targets = table.options("red", "r1")["targets"]
    assert [(each["id"], each["indirect"], each["total"]) for each in targets] == [("b1", True, 0)]
    assert refused(table, "red", "fire", unit="r1", target="b2") == "out_of_range"
    assert refused(table, "red", "fire", unit="r1", target="b1", spotter="r1") == "not_detected"
    assert refused(table, "red", "fire", unit="r2", target="b1", spotter="r1") == "invalid"
    table.do("red", "end_turn")
    assert types(table.do("blue", "move", unit="b1", to="4,0")) == ["moved"]
    table.do("blue", "end_turn")
    (shot,) = table.do("red", "fire", unit="r1", target="b1", spotter="r2", dice=HIT)
    assert shot["indirect"]
    assert types(table.news("blue")) == ["fired_on"]


def test_without_fog_an_indirect_shot_still_needs_a_spotter():
    units = unit("r1", "0,0", "gun"), foot("b1", "4,0"), unit("b2", "5,0", "gun")
    table = table_of("y m m y y y", *units, fog=False)
    assert not table.options("red", "r1")["targets"]
    assert refused(table, "red", "fire", unit="r1", target="b1") == "not_detected"
    assert not table.options("red", "r1", Hex(0, 0))["threats"]


def test_a_tall_unit_is_seen_over_a_wood_that_hides_its_neighbor():
    units = foot("r1", "0,0", ew=0), foot("b1", "3,0"), unit("b2", "3,0", "giant", height=4)
    table = table_of("y y g y", *units, stacking_limit=2)  # the line to b2 is 3 high at the wood
    assert table.enemies("red") == ["b2"]
    assert types(table.do("red", "fire", unit="r1", target="b2")) == ["fired"]
    table.do("referee", "edit_unit", unit="b2", height=1)
    assert table.enemies("red") == []


def test_a_hill_hides_a_mover_and_its_climb_and_a_river_are_explained():
    river = [{"between": ["3,0", "4,0"], "terrain": "river"}]
    map = drawn("y y y y y y") | {"levels": ["0 0 2 0 0 0"], "edges": river}
    table = table_of(map, foot("r1", "0,0", move=9), foot("b1", "4,0"))
    assert table.enemies("red") == []
    moved, spotted = table.do("red", "move", unit="r1", to="2,0")
    assert moved["text"].endswith("That costs 4, with 2 for climbing.")
    assert (moved["climb_cost"], spotted["type"]) == (2, "spotted")
    assert types(table.news("blue")) == ["spotted"]
    (target,) = table.options("red", "r1")["targets"]
    (shot,) = table.do("red", "fire", unit="r1", target="b1")
    assert {"reason": "cover: river", "value": -1} in shot["terms"] == target["terms"]
