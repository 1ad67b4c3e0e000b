"""Every branch of every hazard, with scripted dice. A turn must use exactly the dice given."""

import pytest

from service.errors import Invalid
from service.formats.documents.planet_tables import PLANET_TABLE
from tests.support.battles import CALM, Table, types, unit
from tests.support.planets import table_with

HAZE = CALM | {"night": True, "cover_save": 4}
RAIN = HAZE | {"move_modifier": -1}
STORM = CALM | {"night": True, "difficult_terrain": True}
QUIET_FACES = [2, 3, 4, 5, 6]


def attack(strength, ap, template, ignores_cover=False):
    return {"strength": strength, "ap": ap, "template": template, "ignores_cover": ignores_cover}


@pytest.mark.parametrize(
    "trait",
    [
        "airless",
        "biohazard",
        "low-g",
        "high-g",
        "mineral-rich",
        "ancient-ruins",
        "inhabited",
        "ancient-battlefield",
    ],
)
def test_some_traits_call_for_no_roll(trait):
    table = Table(trait, units=[unit("tank", enclosed=True)])
    assert (table.turn(), table.turn(), table.conditions) == ([], [], CALM)


@pytest.mark.parametrize("face", range(1, 7))
def test_there_is_one_geyser_fewer_than_the_die_shows(face):
    assert len(Table("active-tectonics", geyser_die=face).view["setup"]["geysers"]) == face - 1


def test_on_3_to_6_the_ground_is_still_and_the_die_is_shown():
    table = Table("active-tectonics")
    for face in 3, 4, 5, 6:
        (started,) = table.do("start_turn", [face])
        assert (started["dice"], started["rolls"][0]["struck"]) == ([face], False)
        assert f"Active Tectonics (1-2 on a d6): rolled {face}." in started["text"]


@pytest.mark.parametrize("trigger", [1, 2])
def test_tremors_make_terrain_difficult_for_one_turn(trigger):
    table = Table("active-tectonics", geyser_die=6)
    (event,) = table.turn(trigger, 1)
    assert (event["type"], event["result"], event["geysers"]) == ("seismic_event", "tremors", [])
    assert table.conditions == CALM | {"difficult_terrain": True}
    table.turn(3)
    assert table.conditions == CALM


@pytest.mark.parametrize("face", [2, 3, 4])
def test_on_2_to_4_d3_different_geysers_make_small_blasts(face):
    table = Table("active-tectonics", geyser_die=6)
    (event,) = table.turn(2, face, 3, 2, 2, 2)
    assert [geyser["id"] for geyser in event["geysers"]] == ["G2", "G3", "G4"]
    assert event["attack"] == attack(4, 6, "small blast")
    assert table.conditions == CALM
    assert "erupt, each: S4 AP6 small blast." in table.text


def test_no_more_geysers_erupt_than_there_are():
    (event,) = Table("active-tectonics", geyser_die=3).turn(1, 2, 3, 2, 1)
    assert [geyser["id"] for geyser in event["geysers"]] == ["G2", "G1"]


@pytest.mark.parametrize(
    ("face", "expected"), [(5, attack(4, 5, "large blast")), (6, attack(4, None, "template", True))]
)
def test_on_5_or_6_one_geyser_erupts(face, expected):
    table = Table("active-tectonics", geyser_die=6)
    (event,) = table.turn(1, face, 5)
    assert (event["geysers"], event["attack"]) == (table.view["setup"]["geysers"][4:], expected)


@pytest.mark.parametrize("face", range(1, 7))
def test_with_no_geysers_every_seismic_event_is_tremors(face):
    table = Table("active-tectonics", geyser_die=1)
    (event,) = table.turn(1, face)
    assert (event["result"], table.conditions["difficult_terrain"]) == ("tremors", True)


def test_one_meteor_shower_falls_and_then_no_die_is_rolled():
    table = Table("meteors")
    assert not any(table.turn(face) for face in QUIET_FACES)
    (event,) = table.turn(1, 2, 71, 47, 1, 20)
    assert event["type"] == "meteor_shower"
    assert event["impacts"] == table.view["impacts"] == [{"x": 71, "y": 47}, {"x": 1, "y": 20}]
    assert event["attack"] == attack(6, 3, "small blast")
    assert "2 meteors land at (71, 47) and (1, 20), each: S6 AP3 small blast." in table.text
    assert (table.turn(), table.view["impacts"]) == ([], [])


def test_rain_starts_on_a_1_and_lasts_until_another():
    table = Table("rainforest")
    for face in QUIET_FACES:
        assert (table.turn(face), table.conditions) == ([], CALM)
    assert (types(table.turn(1)), table.conditions) == (["rain_started"], RAIN)
    for face in QUIET_FACES:
        assert (table.turn(face), table.conditions) == ([], RAIN)
    assert (types(table.turn(1)), table.conditions) == (["rain_stopped"], CALM)
    assert types(table.turn(1)) == ["rain_started"]


def test_rain_and_gravity_add_up_and_slow_no_bunker():
    units = [unit("foot", "infantry"), unit("tank"), unit("pillbox", "bunker")]
    table = Table("high-g", "rainforest", units=units)
    table.turn(1)
    assert [entry["total_move_modifier"] for entry in table.units.values()] == [-2, -1, 0]
    assert table.text.split("\n") == [
        "Turn 1 on Testworld, a jungle planet.",
        "Night sight is 2d6 x 3 inches (rain), and a target beyond it has a 4+ cover save.",
        "Infantry move 2 inches less (High G -1, rain -1), in runs and assaults too.",
        "Vehicles move 1 inch less (rain -1).",
    ]


def test_mist_never_lifts():
    table = Table("misty")
    assert (table.conditions, table.turn(), table.conditions) == (HAZE, [], HAZE)


@pytest.mark.parametrize(
    ("trait", "name"), [("sandstorms", "sandstorm"), ("blizzards", "blizzard")]
)
def test_a_storm_is_announced_a_turn_ahead_and_lasts_one_turn(trait, name):
    table = Table(trait)
    assert not any(table.turn(face) for face in QUIET_FACES)
    assert (types(table.turn(1)), table.conditions) == (["storm_warning"], CALM)
    assert f"Coming next turn: {name}." in table.text
    assert (types(table.turn(1)), table.conditions) == (["storm", "storm_warning"], STORM)
    assert (types(table.turn(2)), table.conditions) == (["storm"], STORM)
    assert (table.view["weather"], table.view["next_turn"]) == ([name], [])
    assert (table.turn(2), table.conditions) == ([], CALM)


def test_a_storm_in_the_mist_allows_no_shot_beyond_sight():
    table = Table("misty", "sandstorms")
    table.turn(1)
    table.turn(6)
    assert table.conditions == STORM


@pytest.mark.parametrize(
    ("open_topped", "results"),
    [
        (False, "shaken shaken shaken stunned weapon-destroyed immobilized"),
        (True, "shaken shaken stunned weapon-destroyed immobilized wrecked"),
    ],
)
def test_a_malfunction_is_a_glancing_hit(open_topped, results):
    table = Table("strange-radiation", units=[unit("tank", open_topped=open_topped)])
    assert not any(table.turn(face) for face in QUIET_FACES)
    for face, result in enumerate(results.split(), 1):
        (event,) = table.turn(1, face)
        assert (event["type"], event["unit"], event["result"]) == ("malfunction", "tank", result)
        assert event["score"] == face - 2 + open_topped
        assert table.units["tank"]["malfunctions"] == [result]
    assert table.units["tank"]["immobilized"]
    assert table.units["tank"]["status"] == ("wrecked" if open_topped else "active")


def test_radiation_rolls_for_each_vehicle_in_play_that_is_not_organic():
    others = [unit("foot", "infantry"), unit("fort", "bunker"), unit("fex", organic=True)]
    table = Table("strange-radiation", units=[*others, unit("a", open_topped=True), unit("b")])
    assert [event["unit"] for event in table.turn(1, 6, 1, 1)] == ["a", "b"]
    assert [event["unit"] for event in table.turn(1, 1)] == ["b"]
    table.do("remove_unit", unit="b")
    assert table.turn() == []


def test_in_the_cold_only_vehicles_that_stood_still_roll_and_none_on_turn_1():
    table = Table("really-cold", units=[unit("a"), unit("b"), unit("foot", "infantry")])
    assert table.turn() == []
    assert table.turn(moved=["a", "b"]) == []
    assert not any(table.turn(face, moved=["a"]) for face in QUIET_FACES)
    (event,) = table.turn(6, 1)
    assert (event["type"], event["unit"], table.units["b"]["stalled"]) == (
        "vehicle_stalled",
        "b",
        True,
    )
    assert "Stalled, and cannot move this turn: b." in table.text


def test_a_stalled_vehicle_counts_as_not_having_moved_whatever_the_players_say():
    table = Table("really-cold", units=[unit("a")])
    table.turn()
    table.turn(1)
    assert table.turn(2, moved=["a"]) == []
    assert not table.units["a"]["stalled"]
    assert table.turn(moved=["a"]) == []


def test_a_vehicle_wrecked_by_radiation_does_not_go_on_to_stall():
    table = Table("strange-radiation", "really-cold", units=[unit("a", open_topped=True)])
    table.turn(2)
    assert types(table.turn(1, 6)) == ["malfunction"]


def test_an_unknown_unit_among_those_that_moved_is_refused():
    with pytest.raises(Invalid, match="Did you mean 'rhino'"):
        Table("really-cold", units=[unit("rhino")]).turn(moved=["rino"])


def test_a_users_table_can_change_the_odds_and_give_effects_to_a_new_trait():
    edited = table_with(traits__8__hazards__0__die=10, traits__8__hazards__0__up_to=7)
    ash = {"kind": "storm", "name": "ash cloud", "up_to": 3, "conditions": {"move_modifier": -2}}
    edited["traits"].append({"id": "ashfall", "hazards": [ash]})
    table = Table("rainforest", "ashfall", table=PLANET_TABLE.read(edited).value)
    assert table.turn(8, 4) == []
    assert types(table.turn(7, 3)) == ["rain_started", "storm_warning"]
    assert types(table.turn(2, 6)) == ["storm"]
    assert table.conditions == RAIN | {"move_modifier": -3}


def test_no_table_can_make_a_turn_roll_without_end():
    edited = table_with()
    edited["traits"] += [{"id": f"c{n}", "hazards": [{"kind": "cold"}]} for n in range(20)]
    with pytest.raises(Invalid, match="1,020 times a turn"):
        Table(
            *(f"c{n}" for n in range(20)),
            table=PLANET_TABLE.read(edited).value,
            units=[unit(f"v{n}") for n in range(51)],
        )


def test_an_eruption_shows_the_d3_even_when_there_are_fewer_geysers():
    (event,) = Table("active-tectonics", geyser_die=2).turn(1, 4, 3, 1)
    assert "(rolled 4, then 3 on 1d3). Geyser G1" in event["text"]


def test_a_trait_with_two_hazards_says_which_roll_is_which():
    edited = table_with()
    hazards = [{"kind": kind, "conditions": {"night": True}} for kind in ("rain", "storm")]
    edited["traits"].append({"id": "monsoon", "hazards": hazards})
    (started,) = Table("monsoon", table=PLANET_TABLE.read(edited).value).do("start_turn", [2, 3])
    assert started["text"].split("\n")[1:] == [
        "monsoon, rain (1 on a d6): rolled 2.",
        "monsoon, storm (1 on a d6): rolled 3.",
    ]
